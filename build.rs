//! Records the compiler, the profile and the commit, for the results file.

use std::env;
use std::path::Path;
use std::process::Command;

/// What a measurement depends on. Edits elsewhere, such as a fresh report, leave a commit clean.
const SOURCES: [&str; 7] =
    ["src", "crates", "generators", "benches", "build.rs", "Cargo.toml", "Cargo.lock"];

fn output(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program).args(args).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn commit() -> Option<String> {
    // Without this test, a copy unpacked inside another repository would claim that one's commit.
    if !Path::new(".git").exists() {
        return None;
    }
    let hash = output("git", &["rev-parse", "--short=12", "HEAD"])?;
    let status = ["--no-optional-locks", "status", "--porcelain", "--"];
    if output("git", &[&status[..], &SOURCES].concat())?.is_empty() {
        return Some(hash);
    }
    // Committing the changes makes the sources clean without touching them.
    let head_log = output("git", &["rev-parse", "--git-path", "logs/HEAD"])?;
    if Path::new(&head_log).exists() {
        println!("cargo::rerun-if-changed={head_log}");
    }
    Some(format!("{hash}-dirty"))
}

fn main() {
    for source in SOURCES.iter().filter(|source| Path::new(source).exists()) {
        println!("cargo::rerun-if-changed={source}");
    }
    let compiler = env::var("RUSTC").ok().and_then(|rustc| output(&rustc, &["--version"]));
    let facts = [
        ("COMPILER", compiler),
        ("COMMIT", commit()),
        ("PROFILE", env::var("PROFILE").ok()),
        ("TARGET", env::var("TARGET").ok()),
    ];
    for (name, value) in facts {
        println!("cargo::rustc-env=SLIDEBENCH_{name}={}", value.as_deref().unwrap_or("unknown"));
    }
}
