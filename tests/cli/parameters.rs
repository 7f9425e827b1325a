//! `--set`, `--sweep` and `--study`.

use serde_json::{Value, json};

use crate::Workdir;

#[test]
fn list_shows_each_range_and_default() {
    let workdir = Workdir::new();
    let listed = workdir.run("list ice --json").exits(0).json();
    let holes = &listed["puzzles"][0]["families"][0]["parameters"][1];
    let found = ["name", "default", "min", "max"].map(|key| holes[key].clone());
    assert_eq!(found, [json!("holes"), json!(0.3), json!(0), json!(30)]);
    workdir
        .run("list laser")
        .prints("10 in random; 2 in sparse; 30 in dense")
        .prints("goal-directed");
}

#[test]
fn gen_takes_values_and_the_defaults_change_nothing() {
    let workdir = Workdir::new();
    let board =
        |values: &str| workdir.run(&format!("gen ice random --size 30 {values}")).exits(0).out;
    assert_eq!(board("--set rocks=10 --set holes=0.3"), board(""));
    let rows = board("--set min-cost=7 --set max-cost=7 --set holes=0");
    assert!(rows.lines().skip(1).flat_map(str::chars).all(|cell| "7RTE".contains(cell)), "{rows}");
}

#[test]
fn values_that_give_no_board_are_refused_with_the_cause() {
    let workdir = Workdir::new();
    for (values, cause) in [
        ("rocks=61", "rocks=61 is out of range; in the family 'random' it is from 0 to 60"),
        ("rocks=-1", "rocks=-1 is out of range"),
        ("rocks=55", "no real search; try fewer rocks or holes"),
        ("rocks=0", "no real search; try more rocks"),
        ("min-cost=1.5", "min-cost=1.5 is not a whole number"),
        ("min-cost=5 --set max-cost=4", "min-cost is above max-cost"),
        ("rocks=5 --set rocks=6", "'rocks' is given twice"),
        ("rocks=many", "'many' is not a number"),
        ("rocks=1,2", "a setting has one value"),
        ("rocks", "as in rocks=5"),
        ("rock=5", "has no parameter 'rock'; it has rocks, holes"),
    ] {
        workdir.run(&format!("gen ice random --size 500 --set {values}")).refuses(cause);
    }
    for (command, cause) in [
        ("bench --set rock=5", "unknown parameter 'rock'; ice has rocks"),
        ("bench --family stairs --set rocks=5", "'stairs' has no parameter 'rocks'"),
        ("bench --set rocks=5 --set walls=5", "no family has all of the parameters rocks, walls"),
        ("bench --set rocks=5 --solver ray-bfs", "nothing would run 'ray-bfs'"),
        ("bench --sweep rocks=1,2 --set rocks=5", "'rocks' is given twice"),
        ("bench --sweep rocks=1,2 --sweep holes=0,1 --sweep goal=5,9", "at most two"),
        ("bench --sweep rocks=1,,2", "'' is not a number"),
        ("bench --sweep walls=59,60 --solver ray-bfs", "'random walls=59' has no board at 100x100"),
        ("bench --study queue", "unknown study 'queue'; ice has queues"),
        ("fuzz --set walls=60", "no real search; try fewer walls"),
        ("fuzz --set walls=5 --solver dial", "unknown parameter 'walls'"),
        ("fuzz --set walls=5 --solver dial --solver ray-bfs", "nothing would run 'dial'"),
    ] {
        workdir.run(command).refuses(cause);
    }
    assert_eq!(workdir.tree("").len(), 0);
}

#[test]
fn every_fuzzed_board_has_the_values_that_were_set() {
    let workdir = Workdir::new();
    let fuzz = "fuzz --solver holes-are-rocks --seed 1 --cases 1500";
    workdir.run(&format!("{fuzz} --set holes=2")).exits(1);
    let whole = workdir.run(&format!("{fuzz} --set holes=0")).exits(0);
    let whole = whole.prints("No findings in 1,500 boards").prints("--cases 1500 --set holes=0");
    for shard in [1, 2] {
        workdir.run(&format!("{fuzz} --set holes=0 --shard {shard}/2 --out s{shard}")).exits(0);
    }
    assert_eq!(workdir.run("merge s1 s2").exits(0).out, whole.out);
    workdir.run(&format!("{fuzz} --set holes=0 --set goal=9 --shard 2/2 --out other")).exits(0);
    workdir.run("merge s1 other").refuses("--set goal=9");
}

#[test]
fn the_rows_of_a_sweep_are_told_apart_by_the_report_the_csv_and_compare() {
    let workdir = Workdir::new();
    let solvers = "--size 120 --solver spfa --solver dijkstra";
    let ran =
        workdir.run(&format!("bench --sweep rocks=10,2.5 --set goal=80 {solvers} --out a --json"));
    let mut results = ran.exits(0).json();
    let row = &results["rows"][0];
    assert_eq!([&row["workload"], &row["solver"]], ["random", "bfs"]);
    let values =
        json!({"rocks": 2.5, "holes": 0.3, "zeros": 0, "min-cost": 0, "max-cost": 9, "goal": 80});
    assert_eq!(
        (&row["parameters"], &results["rows"][2]["parameters"]["rocks"]),
        (&values, &json!(10))
    );

    let mut csv = csv::Reader::from_path(workdir.path("a/results.csv")).unwrap();
    let column = csv.headers().unwrap().iter().position(|name| name == "rocks").unwrap();
    let rocks: Vec<String> = csv.records().map(|line| line.unwrap()[column].to_owned()).collect();
    assert_eq!(rocks, ["2.5", "2.5", "10", "10"]);

    let drawn = workdir.tree("a");
    assert!(drawn["README.md"].contains("| solver | rocks=2.5 | rocks=10 |"));
    assert!(drawn["index.html"].contains("By default: Rock border, 10% rocks"));
    for plot in ["sweep-time", "sweep-work", "winners"] {
        roxmltree::Document::parse(&drawn[&format!("plots/ice-{plot}.svg")]).unwrap();
    }
    workdir.write("b/results.json", &drawn["results.json"]).run("report b").exits(0);
    assert_eq!(workdir.tree("b"), drawn);

    results["rows"][1]["work"]["pushed"] = json!(1_000_000);
    results["rows"].as_array_mut().unwrap().reverse();
    workdir.write("c/results.json", &results.to_string());
    workdir.run("compare a c").exits(1).prints("random goal=80 rocks=2.5");
    let compared = workdir.run("compare a c --json").json();
    let regressions = compared["regressions"].as_array().unwrap();
    assert_eq!((&compared["compared"], regressions.len()), (&json!(4), 1));
    assert_eq!(regressions[0]["parameters"], values);
}

#[test]
fn a_row_with_the_defaults_is_compared_with_one_from_before_parameters() {
    let workdir = Workdir::new();
    let ran =
        workdir.run("bench --family maze --size 40 --solver ray-bfs --out new --json").exits(0);
    let mut old = ran.json();
    old["rows"][0].as_object_mut().unwrap().remove("parameters").unwrap();
    old["puzzles"][0]["families"][0].as_object_mut().unwrap().remove("parameters").unwrap();
    workdir.write("old/results.json", &old.to_string());
    assert_eq!(workdir.run("compare old new --json").exits(0).json()["compared"], 1);
}

#[test]
#[ignore = "takes long"]
fn a_study_has_its_figure_and_its_rows_apart() {
    let workdir = Workdir::new();
    let ran = workdir.run("bench laser --study tuning --size 150 --out a").exits(0);
    ran.prints("Where does the lead of bitboard come from?").prints("In all, ");
    let drawn = workdir.tree("a");
    let results: Value = serde_json::from_str(&drawn["results.json"]).unwrap();
    assert_eq!(
        (&results["rows"], &results["study_rows"][27]["study"]),
        (&json!([]), &json!("tuning"))
    );
    assert!(drawn["README.md"].contains("(plots/laser-study-tuning.svg)"));
    assert_eq!(drawn["studies.csv"].lines().count(), 1 + 28);
    // On a busy machine its exit code says that it could not tell.
    let compared = workdir.run("compare a a --json").json();
    assert_eq!([&compared["compared"], &compared["regressions"]], [&json!(28), &json!([])]);

    workdir
        .write("a/results.json", include_str!("../fixtures/format-1/results.json"))
        .run("report a")
        .exits(0);
    assert!(!workdir.path("a/studies.csv").exists());
}

#[test]
fn a_sweep_goes_on_past_a_point_that_has_no_board() {
    let workdir = Workdir::new();
    let ran = workdir
        .run("bench --sweep walls=5,10,60 --solver ray-bfs --solver bitboard --json")
        .exits(0);
    assert!(
        ran.err.contains("left out, since the laser family 'random walls=60' has no board"),
        "{}",
        ran.err
    );
    let results = ran.json();
    let statuses =
        results["rows"].as_array().unwrap().iter().map(|row| row["status"].as_str().unwrap());
    assert_eq!(statuses.collect::<Vec<_>>(), ["ok", "ok", "ok", "ok", "no-board", "no-board"]);
}
