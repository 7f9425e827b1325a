//! Moving AI scenarios: many pairs of ends on one map.

use crate::Workdir;

const MAP: &str = "type octile\nheight 3\nwidth 3\nmap\n.@.\n...\n...\n";

fn scenario(ends: &[&str]) -> String {
    let line =
        |ends: &&str| format!("0\tmaps/set/tiny.map\t3\t3\t{}\t1.5\r\n", ends.replace(' ', "\t"));
    format!("version 1\r\n{}", ends.iter().map(line).collect::<String>())
}

fn workdir() -> Workdir {
    let workdir = Workdir::new();
    let pairs = ["0 0 2 0", "0 0 0 2", "0 0 2 2", "0 1 2 1", "2 0 1 1"];
    workdir
        .write("m/tiny.map", MAP)
        .write("m/tiny.map.scen", &scenario(&pairs))
        .write("far.scen", &scenario(&pairs));
    workdir
}

#[test]
fn solve_answers_each_pair() {
    let workdir = workdir();
    for files in ["m/tiny.map.scen", "m/tiny.map m/tiny.map.scen", "far.scen m/tiny.map"] {
        assert_eq!(
            workdir.run(&format!("solve {files}")).exits(0).out,
            "2\n0\n1\n0\n1\n",
            "{files}"
        );
    }
}

#[test]
fn bench_and_fuzz_take_them_as_the_boards_of_one_workload() {
    let workdir = workdir();
    let rows =
        workdir.run("bench --input m --solver ray-bfs --json").exits(0).json()["rows"].clone();
    assert_eq!((rows.as_array().unwrap().len(), &rows[0]["boards"]), (1, &5.into()));
    let ran = workdir.run("bench --input m/tiny.map.scen --solver one-c-per-row --json");
    assert!(ran.json()["rows"][0]["note"].as_str().unwrap().starts_with("pair 1 of the scenario"));
    assert_eq!(workdir.run("fuzz --input m/tiny.map.scen --json").exits(0).json()["cases"], 5);
}

#[test]
fn a_scenario_that_does_not_fit_is_refused_with_its_cause() {
    let workdir = workdir();
    workdir.run("solve far.scen").refuses("its map tiny.map is not beside it");
    workdir.run("show m/tiny.map.scen").refuses("this command takes one");
    for (text, cause) in [
        (scenario(&["1 1 1 1"]), "a.scen:2: the two ends are equal"),
        (scenario(&["1 0 1 1"]), "a.scen:2: the ends need two open cells"),
        (scenario(&["0 0 x 1"]), "line 2: expected a bucket"),
        (scenario(&[]), "no pairs of ends"),
        (scenario(&["0 0 1 1"]).replace("\t3\t3", "\t4\t3"), "for a map of 4x3"),
    ] {
        workdir.write("m/a.scen", &text).run("solve m/a.scen").refuses(cause);
    }
}
