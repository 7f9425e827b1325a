//! `history`, and `bench --baseline` with a git revision.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Ran, Workdir};

const FORMAT_1: &str = include_str!("../fixtures/format-1/results.json");

/// Commits everything, in a repository that is made if there is none.
fn commit(workdir: &Workdir) {
    let steps =
        ["init -q", "add -A", "-c user.name=test -c user.email=test@example.org commit -qm change"];
    for step in steps {
        let status =
            Command::new("git").args(step.split(' ')).current_dir(workdir.path("")).status();
        assert!(status.unwrap().success(), "{step}");
    }
}

/// The stored run, as if measured at this commit, with so many times the work on its first row.
fn run_at(commit: &str, factor: u64) -> String {
    let mut results: Value = serde_json::from_str(FORMAT_1).unwrap();
    results["machine"]["commit"] = json!(commit);
    let scanned = &mut results["rows"][0]["work"]["scanned"];
    *scanned = json!(scanned.as_u64().unwrap() * factor);
    results.to_string()
}

#[test]
fn every_version_in_git_is_plotted_and_the_commits_of_a_move_are_named() {
    let workdir = Workdir::new();
    workdir.run("history").refuses("name the runs' folders");
    for text in [&run_at("aaaaaaa0", 1), "damaged", &run_at("bbbbbbb0", 1), &run_at("ccccccc0", 2)]
    {
        commit(workdir.write("reports/results.json", text));
    }
    let ran = workdir.run("history").exits(0).prints("Something moved at 1 step in 3 runs.");
    let ran = ran.prints("Between bbbbbbb and ccccccc:").prints("cells scanned");
    assert!(ran.err.contains("left out") && ran.err.contains("damaged"));
    let plot = workdir.read("reports/local/history/history-ice-work-1.svg");
    assert_eq!(plot.matches("<title>dijkstra at ").count(), 3);
}

#[test]
fn folders_are_taken_in_their_order_and_nothing_of_a_run_is_replaced() {
    let workdir = Workdir::new();
    workdir.write("b/results.json", &run_at("aa", 3)).write("<a>/results.json", &run_at("aa", 1));
    workdir.run("report b").exits(0);
    let before = workdir.tree("b");
    let found = workdir.run("history b <a> --out b --json").exits(0).json();
    assert_eq!(found["runs"], json!(["b", "<a>"]));
    assert!(found["moves"][0]["factor"].as_f64() < Some(0.34));
    assert!(before.iter().all(|(name, text)| workdir.read(&format!("b/{name}")) == *text));
    assert!(!workdir.read("b/history.html").contains("and <a>"));
    workdir.run("history b").refuses("at least two runs");
    workdir.run("history b <a> --solver nobody").refuses("no row has the solver 'nobody'");
}

/// The repository's crate stands for a solver's: its binary passes on to a real worker.
#[test]
#[cfg(target_os = "linux")]
fn a_revision_is_built_once_outside_the_checkout() {
    let (workdir, cache) = (Workdir::new(), Workdir::new());
    let main = format!(
        "fn main() {{ std::process::Command::new({:?}).args(std::env::args().skip(1)).status().unwrap(); }}",
        env!("CARGO_BIN_EXE_slidebench")
    );
    workdir.write("Cargo.toml", "[package]\nname = \"mine\"\nedition = \"2021\"\n");
    commit(workdir.write("src/main.rs", &main));
    commit(workdir.write("src/main.rs", "broken"));
    let race = |revision: &str| {
        let race = "bench laser --family maze --size 20 --solver ray-bfs --tolerance 1000 --json";
        let mut command = workdir.command(&format!("{race} --baseline={revision} --out"));
        Ran::of(
            command.arg(cache.path("out")).env("XDG_CACHE_HOME", cache.path("")).output().unwrap(),
        )
    };
    let first = race("HEAD~1").exits(0);
    assert!(first.err.contains("Compiling mine"));
    assert_eq!(first.json()["baseline"]["binary"], "HEAD~1");
    race("HEAD").refuses("does not build");
    assert!(!race("HEAD~1").exits(0).err.contains("building commit"));
    race("--all").refuses("neither a file nor a revision");
    assert_eq!(workdir.read("src/main.rs"), "broken");
    assert!(!workdir.path("target").exists() && !workdir.path("Cargo.lock").exists());
}
