//! `bench` and `compare`.

use serde_json::{Value, json};

use crate::{Desk, ICE};

const FORMAT_1: &str = include_str!("../fixtures/format-1/results.json");

#[test]
fn a_run_prints_what_it_saves_and_redraws_the_same() {
    let desk = Desk::new();
    let ran = desk
        .run("bench laser --family maze --size 60 --solver ray-bfs --solver dijkstra --json")
        .exits(0);
    assert_eq!(ran.out, desk.read("reports/local/results.json"));
    assert_eq!(ran.err.contains("debug build"), cfg!(debug_assertions));
    let results = ran.json();
    assert_eq!((&results["format"], &results["sampler"]), (&json!(1), &json!("interleaved")));
    for fact in ["processor", "compiler", "profile", "commit"] {
        assert!(results["machine"][fact].is_string(), "{fact}");
    }
    let (row, other) = (&results["rows"][0], &results["rows"][1]);
    assert_eq!(
        [&row["puzzle"], &row["workload"], &row["solver"], &row["status"]],
        ["laser", "maze", "ray-bfs", "ok"]
    );
    for number in [
        "/width",
        "/height",
        "/median_ns",
        "/peak_bytes",
        "/work/scanned",
        "/work/expanded",
        "/work/pushed",
    ] {
        assert!(row.pointer(number).unwrap().as_u64().unwrap() > 0, "{number}");
    }
    let rounds = |row: &Value| row["samples_ns"].as_array().unwrap().len();
    assert!(rounds(row) >= 8 && rounds(row) == rounds(other));

    let files = ["README.md", "index.html", "results.csv", "plots/laser-ranking.svg"];
    let drawn = files.map(|name| desk.read(&format!("reports/local/{name}")));
    desk.write("copy/results.json", &ran.out).run("report copy").exits(0);
    assert_eq!(files.map(|name| desk.read(&format!("copy/{name}"))), drawn);
}

#[test]
fn a_wrong_solver_on_a_file_is_a_finding() {
    let desk = Desk::new();
    let ran = desk.write("my board", ICE).run("bench --input 'my board' --solver prints-infinity --solver holes-are-rocks --solver column-vs-height");
    ran.exits(1).prints("ice my board 4x3").prints("column-vs-height is wrong on 1 workload");
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let desk = Desk::new();
    desk.write("README.md", "mine")
        .run("bench --out .")
        .refuses("README.md is not part of a report");
    desk.write("new/results.json", r#"{"format": 9}"#).run("bench --out new").refuses("newer");
    desk.run("bench --out README.md/below").refuses("cannot write README.md");
    assert_eq!(desk.read("README.md"), "mine");
}

#[test]
fn names_that_cannot_run_together_are_refused() {
    let desk = Desk::new();
    desk.run("bench --solver dial --family maze").refuses("different puzzles");
    desk.run("bench ice --size 5").refuses("too small for the ice family 'stairs'");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_rows() {
    use std::process::{Command, Stdio};
    let desk = Desk::new();
    // Each try waits longer, until a workload has had the time to finish.
    for seconds in [1, 4, 16] {
        let mut child = desk
            .command("bench laser --solver ray-bfs --out kept")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(std::time::Duration::from_secs(seconds));
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        let code = child.wait().unwrap().code();
        if desk.path("kept/results.json").exists() {
            let results: Value = serde_json::from_str(&desk.read("kept/results.json")).unwrap();
            assert_eq!(
                (code, &results["complete"], &results["rows"][0]["status"]),
                (Some(130), &json!(false), &json!("ok"))
            );
            return;
        }
    }
    panic!("no rows were kept");
}

fn compare_after(edit: impl Fn(&mut Value)) -> crate::Ran {
    let mut new: Value = serde_json::from_str(FORMAT_1).unwrap();
    edit(&mut new);
    Desk::new()
        .write("old/results.json", FORMAT_1)
        .write("new/results.json", &new.to_string())
        .run("compare old new")
}

fn scale(value: &mut Value, factor: f64) {
    match value {
        Value::Array(values) => values.iter_mut().for_each(|value| scale(value, factor)),
        _ => *value = json!((value.as_f64().unwrap() * factor) as u64),
    }
}

#[test]
fn compare_gates_on_time_and_on_work() {
    let times = |factor: f64| {
        compare_after(|new| {
            ["median_ns", "samples_ns"]
                .iter()
                .for_each(|key| scale(&mut new["rows"][0][key], factor))
        })
    };
    times(1.1).exits(0).prints("No regressions and 0 improvements");
    times(2.0).exits(1).prints("2.00×");
    times(0.5).exits(0).prints("1 improvement");
    compare_after(|new| scale(&mut new["rows"][0]["work"]["scanned"], 1.1))
        .exits(1)
        .prints("cells scanned");
}

#[test]
fn compare_warns_of_another_machine_and_refuses_unrelated_runs() {
    let ran = compare_after(|new| new["machine"]["processor"] = json!("Z80")).exits(0);
    assert!(ran.err.contains("the machines differ in processor"));
    compare_after(|new| new["rows"] = json!([])).refuses("no row in common");
}
