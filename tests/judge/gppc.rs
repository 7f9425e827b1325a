//! Walking programs: plain ones, and entries of the GPPC.

use serde_json::Value;

use crate::{Workdir, has_tool, judged, turn};

const RIGHT: &str = include_str!("programs/walk.py");
const CUTS_CORNERS: [&str; 2] = [" and (x, to[1]) in free and (to[0], y) in free", ""];

/// A folder with the right program in it, after one edit. It is `None` without Python.
fn with_entry([old, new]: [&str; 2]) -> Option<Workdir> {
    assert!(RIGHT.contains(old));
    let workdir = Workdir::new();
    workdir.write("entry/run.py", &RIGHT.replacen(old, new, 1)).write("entry/result.csv", "mine");
    workdir.write("a.in", "3 3\nS#.\n...\n..G\n");
    has_tool("python3").then_some(workdir)
}

fn on_one_board(edit: [&str; 2]) -> Option<Value> {
    Some(judged(&with_entry(edit)?, "walk --gppc 'python3 entry/run.py' --input a.in"))
}

#[test]
fn a_right_entry_passes_and_its_folder_is_left_alone() {
    let Some(workdir) = with_entry(["", ""]) else { return };
    for program in ["--gppc 'python3 entry/run.py'", "entry/run.py"] {
        assert_eq!(judged(&workdir, &format!("walk {program} --input a.in"))["verdict"], "passed");
    }
    assert!(workdir.tree("entry").keys().eq(["result.csv", "run.py"]));
    assert_eq!(workdir.read("entry/result.csv"), "mine");
    workdir.run("judge ice --gppc entry/run.py").refuses("--gppc is for the puzzle walk");
}

#[test]
#[ignore = "takes long"]
fn an_entry_is_judged_by_its_routes_and_not_by_its_word() {
    let _turn = turn();
    let Some(illegal) = on_one_board(CUTS_CORNERS) else { return };
    assert!(
        illegal["got"].as_str().unwrap().starts_with("an illegal route: it cuts the corner of")
    );
    assert!(illegal["board"].as_str().unwrap().starts_with("2 2\n"), "{illegal}");
    let longer = on_one_board(["DIAGONAL = math.sqrt(2)", "DIAGONAL = 3"]).unwrap();
    assert_eq!([longer["expected"].to_string(), longer["got"].to_string()], ["1.414214", "2.0"]);
    let silent = on_one_board(["print(x, y, to_x", "str((x, y, to_x"]).unwrap();
    assert_eq!(silent["verdict"], "crash");
    let forgetful =
        on_one_board(["if goal in parents and goal != start", "if goal > start"]).unwrap();
    assert_eq!(forgetful["verdict"], "wrong-answer");
}

#[test]
#[ignore = "takes long"]
fn a_finding_is_saved_as_a_map_and_a_scenario() {
    let _turn = turn();
    let Some(workdir) = with_entry(CUTS_CORNERS) else { return };
    let entry = judged(&workdir, "walk entry/run.py --seed 1");
    assert_eq!(entry["behaves_like"], "cuts-corners", "{entry}");
    let entry = judged(&workdir, "walk --gppc 'python3 entry/run.py' --input a.in");
    let scenario = entry["file"].as_str().unwrap().replace(".in", ".map.scen");
    let ran = workdir.run(&format!("solve {scenario} --puzzle walk")).exits(0);
    assert!(ran.out.lines().count() == 3 && !ran.err.contains("warning"), "{}", ran.err);
}

#[test]
#[ignore = "takes long"]
fn bench_has_an_entry_on_a_clock_of_its_own() {
    let command = "bench walk --gppc 'python3 entry/run.py' --solver jps --family rooms --size 20 --queries 20";
    let Some(workdir) = with_entry(["", ""]) else { return };
    workdir.run(&format!("{command} --out a")).exits(0).prints("self-reported");
    let results: Value = serde_json::from_str(&workdir.read("a/results.json")).unwrap();
    let [ours, entry] = [0, 1].map(|row| &results["rows"][row]);
    assert_eq!(
        [&ours["clock"], &entry["clock"], &entry["status"]],
        ["in-process", "self-reported", "ok"]
    );
    assert_eq!((&entry["index_bytes"], &entry["boards_hash"]), (&420.into(), &ours["boards_hash"]));
    let wrong = with_entry(CUTS_CORNERS).unwrap().run(&format!("{command} --json")).exits(1).json();
    assert_eq!(wrong["rows"][1]["status"], "bad-route");
}
