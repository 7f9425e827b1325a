//! Tests of the built binary, as a user would run it.

#[cfg(target_os = "linux")]
mod baseline;
mod bench;
mod compare;
mod fuzz;
mod history;
mod hunt;
mod keeping;
mod limits;
mod parameters;
#[cfg(target_os = "linux")]
mod profile;
mod published;
mod queries;
mod report;
mod scenarios;
mod shards;
mod show;
mod slides;
mod solve;
mod suite;
mod workdir;

use workdir::{Ran, Workdir};

const ICE: &str = "4 3\nT57R\nH0E0\n0000\n";
const LASER: &str = "3 2\nC*C\n...\n";
