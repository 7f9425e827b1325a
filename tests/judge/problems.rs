//! The files in `problems/`, and their programs.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::problem_flaws::FLAWS;
use crate::{Workdir, can_build, judged, right, turn};

/// The most cells of an input that can be taken in at a glance.
const SMALL: u64 = 30;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("problems")
}

/// A workdir with a copy of `problems/`.
pub fn workdir() -> Option<Workdir> {
    let workdir = Workdir::new();
    for entry in walkdir::WalkDir::new(folder()) {
        let path = entry.unwrap().into_path();
        if let Ok(text) = fs::read_to_string(&path) {
            workdir.write(path.strip_prefix(folder()).unwrap().to_str().unwrap(), &text);
        }
    }
    (can_build("right.cpp") && can_build("wrong.py")).then_some(workdir)
}

/// The cells of all the cases of a finding, which must be exactly what a judge would send.
fn cells(workdir: &Workdir, problem: &str, entry: &Value) -> u64 {
    let file = entry["file"].as_str().unwrap();
    let shown = |case: u64| {
        workdir
            .run(&format!("show {file} --puzzle {problem}.toml --case {case} --json"))
            .exits(0)
            .json()
    };
    let area = |case: u64| {
        let size = shown(case)["size"].clone();
        size["width"].as_u64().unwrap() * size["height"].as_u64().unwrap()
    };
    (1..=shown(1)["cases"].as_u64().unwrap()).map(area).sum()
}

#[test]
#[ignore = "takes a minute"]
fn every_shipped_wrong_program_is_caught_on_a_small_input() {
    let Some(workdir) = workdir() else { return };
    let _turn = turn();
    let names: Vec<String> = workdir
        .tree("")
        .keys()
        .filter_map(|name| Some(name.strip_suffix(".toml")?.to_owned()))
        .collect();
    assert_eq!(names.len(), 12);
    for name in names {
        // A slow machine must not turn a wrong answer into a time limit.
        let entry = judged(
            &workdir,
            &format!("{name}.toml {name}/wrong.py --seed 1 --cases 20000 --time-limit 1m"),
        );
        assert_eq!(entry["verdict"], "wrong-answer", "{name}");
        assert!(cells(&workdir, &name, &entry) <= SMALL, "{entry}");
    }
}

#[test]
#[ignore = "takes three minutes"]
fn all_the_common_mistakes_are_caught_on_problem_files() {
    let Some(workdir) = workdir() else { return };
    let _turn = turn();
    for flaw in FLAWS {
        let edit = |text: String, (old, new): &(&str, &str)| {
            assert!(text.contains(old), "{}: no {old:?}", flaw.name);
            text.replace(old, new)
        };
        workdir.write(
            "flawed.cpp",
            &flaw.edits.iter().fold(workdir.read(&format!("{}/right.cpp", flaw.problem)), edit),
        );
        let started = std::time::Instant::now();
        let entry = judged(
            &workdir,
            &format!("{}.toml flawed.cpp --seed 1 --out {}", flaw.problem, flaw.name),
        );
        let seconds = started.elapsed().as_secs_f64();
        assert!(
            !["passed", "build-error"].contains(&entry["verdict"].as_str().unwrap()),
            "{}",
            flaw.name
        );
        let cells = cells(&workdir, flaw.problem, &entry);
        println!(
            "{seconds:5.1} s {cells:8} cells  {} {}: {}",
            flaw.problem, flaw.name, entry["verdict"]
        );
        assert!(!flaw.is_small || cells <= SMALL, "{entry}");
    }
}

#[test]
#[ignore = "takes half a minute"]
fn the_files_for_ice_and_laser_agree_with_the_built_in_puzzles() {
    let Some(workdir) = workdir() else { return };
    let _turn = turn();
    for name in ["ice", "laser"] {
        workdir.run(&format!("suite export {name}.toml --format oj --out {name}-of-file")).exits(0);
        workdir.run(&format!("suite export {name} --format oj --out {name}-built-in")).exits(0);
        // Each route holds the other's tests against its own rules and answers.
        for args in [format!("{name} {name}-of-file"), format!("{name}.toml {name}-built-in")] {
            let tests = workdir.run(&format!("suite score {args} --json")).json()["tests"]
                .as_array()
                .unwrap()
                .clone();
            assert!(tests.len() > 20);
            for test in tests {
                assert!(
                    test["illegal"].is_null()
                        && test["bad_answer"].is_null()
                        && test["unchecked"] == false,
                    "{test}"
                );
            }
        }
    }
    workdir.write("other.cpp", right("laser.cpp"));
    let entry = judged(&workdir, "laser.toml other.cpp --cases 0");
    assert!(
        entry["verdict"] == "passed" && entry["complete"] == true && entry["uncompared"] == 0,
        "{entry}"
    );
}
