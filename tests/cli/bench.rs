//! `bench`.

use serde_json::{Value, json};

use crate::{ICE, LASER, Workdir};

#[test]
fn a_run_prints_what_it_saves_and_redraws_the_same() {
    let workdir = Workdir::new();
    let ran = workdir
        .run("bench laser --family maze --size 60 --solver ray-bfs --solver dijkstra --json")
        .exits(0);
    assert_eq!(ran.out, workdir.read("reports/local/results.json"));
    assert_eq!(ran.err.contains("debug build"), cfg!(debug_assertions));
    let results = ran.json();
    assert_eq!((&results["format"], &results["sampler"]), (&json!(2), &json!("interleaved")));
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

    let files = ["README.md", "index.html", "results.csv", "ratios.csv", "plots/laser-ranking.svg"];
    let drawn = files.map(|name| workdir.read(&format!("reports/local/{name}")));
    workdir.write("copy/results.json", &ran.out).run("report copy").exits(0);
    assert_eq!(files.map(|name| workdir.read(&format!("copy/{name}"))), drawn);
}

#[test]
fn a_ratio_can_be_recomputed_from_the_results() {
    let workdir = Workdir::new();
    workdir
        .run("bench ice --family random --size 500 --solver dijkstra --solver simd --out reports")
        .exits(0);
    let ratios = workdir.read("reports/ratios.csv");
    let [header, line] = ratios.lines().collect::<Vec<_>>()[..2] else { panic!("{ratios}") };
    assert_eq!(header, "puzzle,workload,width,height,solver,against,ratio,low,high,outcome");
    let figures = line.strip_prefix("ice,random,500,500,simd,dijkstra,").unwrap().split(',');
    let figures: Vec<f64> = figures.take(3).map(|figure| figure.parse().unwrap()).collect();

    let results: Value = serde_json::from_str(&workdir.read("reports/results.json")).unwrap();
    let logs = |row: usize| {
        results["rows"][row]["samples_ns"]
            .as_array()
            .unwrap()
            .iter()
            .map(|ns| ns.as_f64().unwrap().ln())
    };
    let each: Vec<f64> = logs(1).zip(logs(0)).map(|(top, bottom)| top - bottom).collect();
    let count = each.len() as f64;
    let mean = each.iter().sum::<f64>() / count;
    let error =
        (each.iter().map(|one| (one - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
    assert!((figures[0].ln() - mean).abs() < 1e-4);
    // Student's factor is 2.365 for 8 rounds, and 1.984 for 100.
    for reach in [figures[2].ln() - mean, mean - figures[1].ln()] {
        assert!((1.97..2.38).contains(&(reach / error)), "{line}");
    }
}

#[test]
fn a_wrong_solver_on_a_file_is_a_finding() {
    let workdir = Workdir::new();
    let ran = workdir.write("my board", ICE).run("bench --input 'my board' --solver prints-infinity --solver holes-are-rocks --solver column-vs-height");
    ran.exits(1).prints("ice my board 4x3").prints("column-vs-height is wrong on 1 workload");
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let workdir = Workdir::new();
    workdir
        .write("README.md", "mine")
        .run("bench --out .")
        .refuses("README.md is not part of a report");
    workdir.write("new/results.json", r#"{"format": 9}"#).run("bench --out new").refuses("newer");
    workdir.run("bench --out README.md/below").refuses("cannot write README.md");
    assert_eq!(workdir.read("README.md"), "mine");
}

#[test]
fn names_that_cannot_run_together_are_refused() {
    let workdir = Workdir::new();
    workdir.run("bench --solver dial --family maze").refuses("different puzzles");
    workdir.run("bench ice --size 5").refuses("too small for the ice family 'stairs'");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_rows() {
    use std::process::{Command, Stdio};
    let workdir = Workdir::new();
    // Each try waits longer, until a workload has had the time to finish.
    for seconds in [1, 4, 16] {
        let mut child = workdir
            .command("bench laser --solver ray-bfs --out kept")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(std::time::Duration::from_secs(seconds));
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        let code = child.wait().unwrap().code();
        if workdir.path("kept/results.json").exists() {
            let results: Value = serde_json::from_str(&workdir.read("kept/results.json")).unwrap();
            assert_eq!(
                (code, &results["complete"], &results["rows"][0]["status"]),
                (Some(130), &json!(false), &json!("ok"))
            );
            return;
        }
    }
    panic!("no rows were kept");
}

#[cfg(target_os = "linux")]
#[test]
fn a_worker_that_dies_loses_no_row_and_is_reported() {
    use std::process::{Command, Stdio};
    const RUN: &str = "bench laser --solver ray-bfs --family maze --size 20 --json";
    let workdir = Workdir::new();
    assert!(!workdir.run(RUN).exits(0).err.contains("fresh process"));

    let mut command = workdir.command(RUN);
    let output = std::fs::File::create(workdir.path("rows.json")).unwrap();
    let mut child = command.stdout(output).stderr(Stdio::piped()).spawn().unwrap();
    let parent = child.id().to_string();
    while child.try_wait().unwrap().is_none() {
        Command::new("pkill").args(["-KILL", "--parent", &parent]).status().unwrap();
    }
    let ran = crate::Ran::of(child.wait_with_output().unwrap());
    assert!(ran.exits(0).err.contains("so some workloads were timed in this one"));
    let results: Value = serde_json::from_str(&workdir.read("rows.json")).unwrap();
    assert_eq!((&results["complete"], &results["rows"][0]["status"]), (&json!(true), &json!("ok")));
}

#[test]
fn input_takes_several_files_and_folders() {
    let workdir = Workdir::new();
    workdir.write("a.in", LASER).write("b.txt", LASER).write("tests/deep/1.in", LASER);
    workdir
        .write("tests/deep/1.ans", "2\n")
        .write("tests/02", LASER)
        .write("tests/.hidden.in", "?");
    workdir.write("tests/notes.md", "These are my tests.\n");
    let ran = workdir.run("bench --input a.in b.txt tests laser --solver ray-bfs --json").exits(0);
    let rows = ran.json()["rows"].as_array().unwrap().clone();
    let names: Vec<_> =
        rows.iter().map(|row| row["workload"].as_str().unwrap().replace('\\', "/")).collect();
    assert_eq!(names, ["a.in", "b.txt", "tests/02", "tests/deep/1.in"]);
    assert!(ran.err.contains("skipped 1 file without a board") && ran.err.contains("notes.md"));

    workdir
        .write("tests/broken.in", "2 2\nC.\n..\n")
        .run("bench --input tests")
        .refuses("broken.in");
    workdir
        .write("empty/1.ans", "3")
        .run("bench --input empty")
        .refuses("there are no boards here");
    workdir.run("bench --input a.in lazer").refuses("unknown puzzle 'lazer'");
    workdir.run("bench laser a.in").refuses("unexpected argument 'a.in'");
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_races_as_a_whole_process() {
    let workdir = Workdir::new();
    let ran = workdir
        .write("a.in", LASER)
        .run("bench laser --input a.in --command 'echo 2' --command 'echo 7' --json");
    let rows = ran.exits(1).json()["rows"].as_array().unwrap().clone();
    let seen: Vec<_> =
        rows.iter().map(|row| ["solver", "status"].map(|key| row[key].as_str().unwrap())).collect();
    assert_eq!(seen, [["slidebench solve", "ok"], ["echo 2", "ok"], ["echo 7", "wrong-answer"]]);
}
