//! Tests of the commands that run outside programs, on real ones.
//!
//! A test whose compiler is missing says that it skips, and fails if `SLIDEBENCH_NO_SKIP` is set.
//! The long ones are ignored: `cargo test -- --include-ignored` runs them too. `.ci/common` shares
//! them out between the two scripts.

#![cfg(target_os = "linux")]

mod building;
mod checkers;
mod clues;
mod flaws;
mod gppc;
mod manual;
mod problem_commands;
mod problem_flaws;
mod problems;
mod references;
mod rules;
mod setters;
mod unchecked;
mod unruly;
mod verdicts;
mod walls;
#[path = "../cli/workdir.rs"]
mod workdir;

use std::io::Write;
use std::process::Command;
use std::sync::{Mutex, MutexGuard};

use serde_json::Value;
use workdir::Workdir;

/// The right programs, by the name that each is saved under.
const RIGHT: [(&str, &str); 9] = [
    ("laser.rs", include_str!("programs/laser.rs.txt")),
    ("laser.c", include_str!("programs/laser.c")),
    ("laser.cpp", include_str!("programs/laser.cpp")),
    ("laser.py", include_str!("programs/laser.py")),
    ("laser.java", include_str!("programs/laser.java")),
    ("laser.js", include_str!("programs/laser.js")),
    ("ice.cpp", include_str!("programs/ice.cpp")),
    ("ice.py", include_str!("programs/ice.py")),
    ("ice.java", include_str!("programs/ice.java")),
];

fn right(name: &str) -> &'static str {
    RIGHT.iter().find(|(other, _)| *other == name).unwrap().1
}

/// A right program with some text replaced.
fn edited(name: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(right(name).to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{name} has no {old:?}");
        text.replace(old, new)
    })
}

fn has_tool(tool: &str) -> bool {
    let has =
        Command::new(tool).arg("--version").output().is_ok_and(|output| output.status.success());
    assert!(has || std::env::var_os("SLIDEBENCH_NO_SKIP").is_none(), "{tool} is missing");
    if !has {
        // Written past the test harness, which hides what a passing test prints.
        std::io::stderr()
            .write_all(format!("skipped: {tool} is not installed\n").as_bytes())
            .unwrap();
    }
    has
}

fn can_build(name: &str) -> bool {
    let tools = [
        ("rs", "rustc"),
        ("c", "gcc"),
        ("cpp", "g++"),
        ("py", "python3"),
        ("java", "javac"),
        ("js", "node"),
        ("mjs", "node"),
    ];
    has_tool(tools.iter().find(|(ending, _)| name.rsplit('.').next() == Some(ending)).unwrap().1)
}

/// The judge uses every core, so these tests take turns.
fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// The one program's entry in the JSON, after a check that the exit code fits its verdict.
fn judged(workdir: &Workdir, args: &str) -> Value {
    let ran = workdir.run(&format!("judge {args} --json"));
    assert!(ran.code != 2, "{}", ran.err);
    let entry = ran.json()["programs"][0].clone();
    ran.exits(match entry["verdict"].as_str().unwrap() {
        "passed" => 0,
        "unchecked" => 3,
        _ => 1,
    });
    entry
}
