//! `bench --profile`, under the real valgrind.

use serde_json::Value;

use crate::{Ran, Workdir};

const RACE: &str = "bench laser --family rooms --size 200 --profile";

fn profile_of(results: &Value, solver: &str) -> Value {
    let rows = results["rows"].as_array().unwrap();
    rows.iter().find(|row| row["solver"] == solver).unwrap()["profile"].clone()
}

#[test]
fn without_valgrind_it_says_how_to_install_it() {
    let workdir = Workdir::new();
    Ran::of(workdir.command(RACE).env("PATH", "").output().unwrap())
        .refuses("apt install valgrind");
    assert!(!workdir.path("reports").exists());
}

#[test]
#[ignore = "needs valgrind"]
fn the_solve_alone_is_counted_and_the_same_in_any_company() {
    let workdir = Workdir::new();
    let two = workdir.run(&format!("{RACE} --solver dijkstra --solver bitboard")).exits(0);
    let two = two.prints("What differs most on rooms at 200x200: dijkstra has").prints("vectors");
    assert!(two.out.lines().any(|line| line.contains('%') && line.contains("Dijkstra")));
    let both: Value = serde_json::from_str(&workdir.read("reports/local/results.json")).unwrap();
    let kept = workdir.read("reports/local/profiles/callgrind.out.laser-rooms-200x200-dijkstra");
    assert!(kept.starts_with("# callgrind format") && !kept.contains("serde_json"));
    assert!(workdir.read("reports/local/results.csv").contains(",instructions,l1_misses,"));

    let alone = workdir.run(&format!("{RACE} --solver bitboard --json")).exits(0).json();
    let [alone, among] = [&alone, &both].map(|results| profile_of(results, "bitboard"));
    let count = |profile: &Value| profile["instructions"].as_f64().unwrap();
    assert!((count(&alone) / count(&among) - 1.0).abs() < 0.001, "{alone} {among}");
    assert!(alone["l1_misses"].as_u64() > Some(0) && alone["mispredictions"].as_u64() > Some(0));
    assert_eq!(workdir.tree("reports/local/profiles").len(), 1, "the earlier run's file is gone");
}

#[test]
#[ignore = "needs valgrind"]
fn a_program_is_counted_without_its_start_beside_the_named_solver() {
    // Both answer 0, and the second first runs a fixed loop of many million instructions.
    let source = |turns: u32| {
        format!(
            "#include <stdio.h>\nint main() {{ for (volatile int i = 0; i < {turns}; i++);\n\
             while (getchar() != EOF); puts(\"0\"); }}"
        )
    };
    let workdir = Workdir::new();
    let board = format!("100 100\nCC{}\n{}", ".".repeat(98), (".".repeat(100) + "\n").repeat(99));
    workdir.write("a.c", &source(0)).write("b.c", &source(3_000_000)).write("board.in", &board);
    let race =
        "bench laser --input board.in --program a.c --program b.c --solver ray-bfs --profile";
    let results = workdir.run(&format!("{race} --json")).exits(0).json();
    for program in ["a.c", "b.c"] {
        let count = profile_of(&results, program)["instructions"].as_u64().unwrap();
        assert!((50_000..500_000).contains(&count), "{program}: {count} for 10,000 cells");
    }
    let own = results["rows"].as_array().unwrap().iter().filter(|row| row["solver"] == "ray-bfs");
    let clocks: Vec<_> =
        own.map(|row| (row["clock"].as_str(), row["profile"].is_object())).collect();
    assert_eq!(clocks, [(Some("whole-process"), true), (Some("in-process"), true)]);
}

#[test]
#[ignore = "needs valgrind"]
fn two_builds_are_both_counted_and_one_that_cannot_be_is_no_pass() {
    let (workdir, binary) = (Workdir::new(), env!("CARGO_BIN_EXE_slidebench"));
    let race = format!("{RACE} --solver ray-bfs --tolerance 1000 --baseline");
    let same = workdir.run(&format!("{race} {}", shell_words::quote(binary))).exits(0);
    same.prints("No regressions").prints("Instructions were held to 1% on 1 row.");
    let mut strip = std::process::Command::new("strip");
    assert!(strip.args([binary, "-o"]).arg(workdir.path("old")).status().unwrap().success());
    assert!(workdir.run(&format!("{race} old")).exits(3).err.contains("stripped"));
}
