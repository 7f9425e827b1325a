//! Users' files and folders: loading boards, problem files and tests, and naming what is saved.
//!
//! Nothing here prints. What a user should hear of goes to a [`Notify`].

mod board;
mod bytes;
mod error;
pub(crate) mod findings;
mod given;
mod map_search;

mod notice;
mod polygon;
mod puzzle;
mod scenario;
mod test_folder;
mod test_names;
mod walk;

pub(crate) use board::{BoardFile, BoardLoader};
pub(crate) use bytes::{STDIN, bytes_of, name_of};
pub(crate) use error::LoadError;
pub(crate) use notice::Notice;
pub(crate) use puzzle::{is_problem_file, load_puzzle, parse_problem};
pub(crate) use scenario::{Given, ScenarioMap};
pub(crate) use test_folder::{Tests, tests_of};
pub(crate) use walk::first_foreign_file;
