//! `fuzz`.

use serde_json::json;

use crate::Workdir;

#[test]
fn a_pass_says_what_it_covered_and_writes_nothing() {
    let workdir = Workdir::new();
    let ran = workdir.run("fuzz --cases 500 --seed 3").exits(0);
    let ran = ran
        .prints("ice: 167 boards")
        .prints("% solvable")
        .prints("stairs")
        .prints("--seed 3 --cases 500");
    assert!(!ran.out.contains("requeues-ties"), "specimens run only when named");
    assert!(!workdir.path("findings").exists());
}

#[test]
fn a_finding_is_saved_and_its_command_reproduces_it() {
    let workdir = Workdir::new();
    let args = "fuzz --solver one-count-per-cell --cases 2000 --seed 1 --out \"my $finds\"";
    workdir.run(args).exits(1).prints("The right route:").prints("To reproduce: ");
    let found = workdir.run(&format!("{args} --json")).exits(1).json();
    let finding = &found["findings"][0];
    assert_eq!(
        [&found["seed"], &found["cases"], &finding["expected"], &finding["got"]],
        [1, 2000, 1, 2]
    );
    assert_eq!(
        [&finding["puzzle"], &finding["solver"], &finding["kind"]],
        ["laser", "one-count-per-cell", "wrong-answer"]
    );
    let file = finding["file"].as_str().unwrap();
    assert_eq!(json!(workdir.read(file)), finding["board"]);
    assert_eq!(workdir.read(&file.replace(".in", ".ans")), "1\n");

    let (_, again) = finding["reproduce"].as_str().unwrap().split_once(" fuzz ").unwrap();
    let again = workdir.run(&format!("fuzz {again} --json")).exits(1).json();
    assert_eq!(again["findings"][0]["kind"], finding["kind"]);
    workdir.run(&format!("fuzz --input '{file}'")).exits(0);
}

#[test]
fn the_jobs_do_not_change_the_output() {
    let workdir = Workdir::new();
    let on = |jobs| {
        workdir
            .run(&format!(
                "fuzz --solver never-improves --solver dial --cases 999 --seed 9 --jobs {jobs}"
            ))
            .exits(1)
            .out
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_timed_run_with_its_own_seed_can_be_repeated() {
    let workdir = Workdir::new();
    let first = workdir.run("fuzz laser --time 100ms --json").exits(0);
    let (seed, cases) = (&first.json()["seed"], &first.json()["cases"]);
    assert!(first.err.contains(&format!("--seed {seed}")));
    assert_eq!(
        workdir.run(&format!("fuzz laser --seed {seed} --cases {cases} --json")).out,
        first.out
    );
}

#[test]
fn unusable_arguments_are_refused() {
    let workdir = Workdir::new();
    workdir.run("fuzz --cases 0").refuses("--cases");
    workdir.run("fuzz --jobs 1000000").refuses("--jobs");
    workdir.run("fuzz --time 10").refuses("such as 500ms");
    workdir.run("fuzz --time 1s --cases 5").refuses("cannot be used with");
}

#[test]
fn a_finding_that_cannot_be_saved_is_still_shown() {
    let workdir = Workdir::new();
    let ran = workdir
        .write("file", "")
        .run("fuzz --solver edge-is-wall --cases 200 --out file/x")
        .exits(2);
    assert!(ran.prints("Shrunk to").err.contains("cannot write file"));
}

#[test]
fn every_small_board_is_answered_rightly() {
    let workdir = Workdir::new();
    // For n cells: the shapes, times the places of the ends, times the terrain of the other cells.
    let count = |most: u64, ends: fn(u64) -> u64, terrains: u64| -> u64 {
        let shapes = |n: u64| (1..=n).filter(|width| n.is_multiple_of(*width)).count() as u64;
        (2..=most).map(|n| shapes(n) * ends(n) * terrains.pow(n as u32 - 2)).sum()
    };
    let cases =
        |args: &str| workdir.run(&format!("fuzz {args} --json")).exits(0).json()["cases"].clone();
    assert_eq!(cases("laser --exhaustive 9"), count(9, |n| n * (n - 1) / 2, 2));
    assert_eq!(cases("ice --exhaustive 5"), count(5, |n| n * (n - 1), 5));
    workdir
        .run("fuzz --exhaustive 2")
        .exits(0)
        .prints("No findings in 10 boards. That is every board of up to 2 cells (ice over 019RH");
    workdir.run("fuzz laser --exhaustive 6 --solver one-count-per-cell").exits(1);
    workdir.run("fuzz laser --exhaustive 5 --solver one-count-per-cell").exits(0);
    workdir.run("fuzz ice --exhaustive 20").refuses("which is the limit");
}

#[test]
fn a_run_that_leaves_out_a_puzzle_cannot_tell() {
    let ran = Workdir::new().run("fuzz --cases 1 --seed 1").exits(3);
    assert!(ran.err.contains("could not tell: no board of laser was tried"), "{}", ran.err);
}
