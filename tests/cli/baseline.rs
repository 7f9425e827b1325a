//! `bench --baseline`. A script stands for the other build, and edits what a real worker replies.

use std::os::unix::fs::PermissionsExt;

use crate::{Ran, Workdir};

const RACE: &str = "bench laser --family maze --size 20 --solver ray-bfs";

fn against(script: &str, flags: &str) -> (Workdir, Ran) {
    let workdir = Workdir::new();
    let binary = shell_words::quote(env!("CARGO_BIN_EXE_slidebench"));
    workdir.write(
        "old",
        &format!("#!/bin/sh\n{}\n", script.replace("WORKER", &format!("{binary} \"$@\""))),
    );
    std::fs::set_permissions(workdir.path("old"), PermissionsExt::from_mode(0o755)).unwrap();
    let ran = workdir.run(&format!("{RACE} --baseline old {flags}"));
    (workdir, ran)
}

#[test]
fn both_builds_are_timed_in_the_same_rounds_by_fresh_processes() {
    let (workdir, ran) =
        against("echo started >> starts; echo chatter; exec WORKER", "--json --tolerance 1000");
    let results = ran.exits(0).json();
    let [new, old] = &results["rows"].as_array().unwrap()[..] else { panic!("{results}") };
    assert_eq!([&new["solver"], &old["solver"]], ["ray-bfs", "ray-bfs@baseline"]);
    assert_eq!((&new["work"], &new["boards_hash"]), (&old["work"], &old["boards_hash"]));
    let rounds = |row: &serde_json::Value| row["samples_ns"].as_array().unwrap().len();
    assert!(rounds(new) >= 8 && rounds(new) == rounds(old));
    assert!(workdir.read("starts").lines().count() >= rounds(old));
    assert!(workdir.read("reports/local/README.md").contains("## Against the baseline"));
}

#[test]
#[ignore = "takes long"]
fn a_faster_or_leaner_baseline_makes_a_regression() {
    let edited =
        |edit: &str, flags: &str| against(&format!("WORKER | sed -u -E '{edit}'"), flags).1;
    let instant = r#"s/"elapsed":\{[^}]*\}/"elapsed":{"secs":0,"nanos":64}/"#;
    let found = edited(instant, "--json").exits(1).json();
    assert_eq!(found["baseline"]["regressions"][0], "laser/maze/20x20/ray-bfs");
    edited(r#"s/"peak_bytes":[0-9]+/"peak_bytes":1/"#, "--tolerance 1000")
        .exits(1)
        .prints("peak memory");
    let endless = r#"s/"elapsed":\{"secs":0/"elapsed":{"secs":9000/"#;
    edited(endless, "").exits(0).prints("No regressions and 1 improvement");
    edited(endless, "--sensitivity 0 --tolerance 1").exits(3).prints("Could not tell");
}

#[test]
#[ignore = "takes long"]
fn a_worker_that_hangs_is_ended() {
    let (_, ran) = against(r#"sed -u '/^."time"/d' | WORKER"#, "--json");
    let results = ran.json();
    assert_eq!([&results["rows"][0]["status"], &results["rows"][1]["status"]], ["ok", "crash"]);
}

#[test]
fn a_binary_that_cannot_take_part_gets_a_clear_error() {
    against("echo 'error: unrecognized subcommand' >&2; exit 2", "").1.refuses("too old");
    against(r#"echo 'slidebench-worker {"version": 99}'"#, "").1.refuses("too new");
    against("WORKER | sed -u s/ray-bfs/other/", "").1.refuses("none of the solvers laser/ray-bfs");
    against("WORKER < /dev/null", "").1.refuses("ended in the middle");
    Workdir::new()
        .run(&format!("{RACE} --baseline absent"))
        .refuses("absent is neither a file nor a revision");
}
