//! `compare`.

use serde_json::{Value, json};

use crate::{LASER, Ran, Workdir};

const FORMAT_1: &str = include_str!("../fixtures/format-1/results.json");

fn compare_after(edit: impl Fn(&mut Value)) -> Ran {
    let mut new: Value = serde_json::from_str(FORMAT_1).unwrap();
    edit(&mut new);
    Workdir::new()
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

#[test]
fn compare_cannot_tell_of_rows_that_the_new_run_lacks() {
    let ran = compare_after(|new| new["rows"].as_array_mut().unwrap().truncate(1));
    assert!(
        ran.exits(3).prints("Could not tell").err.contains("could not tell: the new run lacks")
    );
}

/// Compares the published results with an edit of each of their rows, as two files.
fn published_after(flags: &str, edit: impl Fn(&mut Value)) -> Ran {
    let old = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/reports/results.json"))
        .unwrap();
    let mut new: Value = serde_json::from_str(&old).unwrap();
    new["rows"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .filter(|row| row["status"] == "ok")
        .for_each(edit);
    let workdir = Workdir::new();
    workdir.write("old.json", &old).write("new.json", &new.to_string());
    workdir.run(&format!("compare old.json new.json {flags}"))
}

fn slow_down(row: &mut Value, factor: f64) {
    ["median_ns", "samples_ns"].iter().for_each(|key| scale(&mut row[key], factor));
}

#[test]
#[ignore = "takes long"]
fn every_row_of_a_set_that_slows_together_is_a_regression() {
    type Set = fn(&Value) -> bool;
    let sets: [(Set, f64); 3] = [
        (|row| row["workload"] == "stairs", 100.0),
        (|row| row["width"] == 500, 2.0),
        (|_| true, 2.0),
    ];
    for (is_in_set, factor) in sets {
        let count = std::cell::Cell::new(0);
        let ran = published_after("--json", |row| {
            if is_in_set(row) {
                count.set(count.get() + 1);
                slow_down(row, factor);
            }
        });
        assert_eq!(ran.exits(1).json()["regressions"].as_array().unwrap().len(), count.get());
    }
}

#[test]
#[ignore = "takes long"]
fn a_busy_machine_hides_no_slow_solver_and_says_what_it_could_hide() {
    let busy = |flags: &str, factor: f64| {
        published_after(flags, |row| {
            row["waited_percent"] = json!(50);
            scale(&mut row["yardstick_ns"], 1.8);
            slow_down(row, if row["solver"] == "dial" { 2.0 * factor } else { 2.0 });
        })
    };
    let found = busy("--json", 3.0).exits(1).json();
    let dial_rows = found["rows"].as_array().unwrap().iter().filter(|row| row["solver"] == "dial");
    assert_eq!(found["regressions"].as_array().unwrap().len(), dial_rows.count());
    busy("", 1.0).exits(3).prints("Could not tell");
    let unsure = busy("--sensitivity 100", 1.0).exits(3).prints("Could not tell");
    assert!(!unsure.out.contains("No regressions"));
    published_after("--sensitivity 100", |_| {}).exits(0).prints("No regressions");
    busy("--sensitivity 100", 3.0).exits(1);
}

#[test]
fn more_memory_is_a_regression() {
    compare_after(|new| scale(&mut new["rows"][0]["peak_bytes"], 100.0))
        .exits(1)
        .prints("peak memory");
}

#[test]
#[ignore = "takes long"]
fn an_input_that_changed_is_not_compared() {
    let workdir = Workdir::new();
    let bench = |out: &str, inputs: &str| {
        workdir.run(&format!("bench --solver ray-bfs --out {out} --input {inputs}")).exits(0)
    };
    workdir.write("same.in", LASER).write("edited.in", "5 2\nCC...\n.....\n");
    bench("old", "same.in edited.in");
    workdir.write("edited.in", "5 2\nC*...\n...*C\n");
    bench("new", "same.in edited.in");
    let found =
        workdir.run("compare old new/results.json --json --tolerance 100000").exits(3).json();
    assert_eq!([&found["compared"], &found["different_boards"]], [1, 1]);
    assert!(found["old_started_at"].as_str().unwrap().ends_with('Z'));
    bench("new", "edited.in");
    workdir.run("compare old new").refuses("different boards");
}

#[test]
fn the_rows_are_shown_also_when_all_is_well() {
    let workdir = Workdir::new();
    workdir.write("a.json", &FORMAT_1.replace("\"stairs\"", "\"a|<b>\""));
    let text = workdir.run("compare a.json a.json").exits(0).out;
    assert!(text.lines().any(|line| line.contains("a|<b>") && line.contains("1.00×")), "{text}");
    let markdown = workdir.run("compare a.json a.json --markdown").exits(0);
    markdown
        .prints("**No regressions and 0")
        .prints(r"| ice | a\|&lt;b&gt; | 10x10 | dijkstra | 240 ns | 240 ns | 1.00× |");
    workdir.run("compare a.json b.json").refuses("b.json: there are no results here");
}

#[test]
#[ignore = "takes long"]
fn repeatability_counts_the_ratios_that_agree() {
    let slower_dial =
        |row: &mut Value| slow_down(row, if row["solver"] == "dial" { 1.12 } else { 1.0 });
    let found = published_after("--repeatability dijkstra --json", slower_dial).exits(0).json();
    let count = |key: &str| found[key].as_u64().unwrap();
    assert!(
        count("within_10_percent") < count("ratios")
            && count("within_intervals") < count("ratios")
            && 10 * count("within_10_percent") > 9 * count("ratios")
    );
    published_after("--repeatability nobody", |_| {}).refuses("no workload has times for 'nobody'");
}

#[test]
#[ignore = "takes long"]
fn the_verdict_comes_first_and_then_the_largest_changes_in_forty_lines() {
    let edit = |row: &mut Value| {
        let is_worst = row["solver"] == "dial" && row["workload"] == "zeros" && row["width"] == 50;
        slow_down(row, if is_worst { 50.0 } else { 3.0 });
        scale(&mut row["peak_bytes"], 0.5);
    };
    let ran =
        published_after("", edit).exits(1).prints("Old: commit ").prints("Improvements, the ");
    let lines: Vec<&str> = ran.out.lines().collect();
    assert!(lines.len() + ran.err.lines().count() <= 40 && lines[0].contains(" regressions and "));
    let title = lines.iter().position(|line| line.starts_with("Regressions, the ")).unwrap();
    assert!(
        lines[title + 2].contains("zeros") && lines[title + 2].contains("50.0×"),
        "{}",
        ran.out
    );
    assert!(published_after("--all", edit).out.lines().count() > 1000);
    let few = published_after("--solver dial --family zeros --json", edit).exits(1).json();
    assert_eq!(few["compared"], 5);
    published_after("--family zero", edit)
        .refuses("no row has the family 'zero'; there are random");
}

#[test]
fn a_little_more_work_for_much_less_time_is_a_trade() {
    let ran = compare_after(|new| {
        slow_down(&mut new["rows"][0], 0.6);
        scale(&mut new["rows"][0]["work"]["scanned"], 1.1);
    });
    ran.exits(0).prints("No regressions, 1 trade and").prints("Trades of a count for time");
}
