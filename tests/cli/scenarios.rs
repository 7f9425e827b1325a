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
    assert!(ran.json()["rows"][0]["note"].as_str().unwrap().starts_with("the query 0,0:2,0 has"));
    assert_eq!(workdir.run("fuzz --input m/tiny.map.scen --json").exits(0).json()["cases"], 5);
}

#[test]
fn a_scenario_that_does_not_fit_is_refused_with_its_cause() {
    let workdir = workdir();
    workdir.write("m/b.scen", &scenario(&["0 0 1 1"]).replace("tiny", "lost"));
    workdir.run("solve m/b.scen").refuses("its map lost.map is not beside it");
    workdir.run("show m/tiny.map.scen").refuses("this command takes one");
    for (text, cause) in [
        (scenario(&["1 1 1 1"]), "a.scen:2: the two ends are equal"),
        (scenario(&["1 0 1 1"]), "a.scen:2: the ends need two open cells"),
        (scenario(&["0 0 x 1"]), "line 2: expected a bucket"),
        (scenario(&[]), "no pairs of ends"),
        (
            scenario(&["0 0 1 1"]).replace("\t3\t3", "\t4\t3"),
            "for a map of 4x3, and m/tiny.map is 3x3",
        ),
    ] {
        workdir.write("m/a.scen", &text).run("solve m/a.scen").refuses(cause);
    }
}

const WIDE: &str = "type octile\nheight 2\nwidth 4\nmap\n..T.\n..@.\n";

#[test]
fn walking_prints_each_length_and_names_the_file_that_is_wrong() {
    let workdir = workdir();
    let lines = [
        "tiny.map 3 3 0 0 2 0 4.00",
        "wide.map 4 2 0 0 1 1 1.41",
        "tiny.map 3 3 1 1 1 1 0.00",
        "wide.map 4 2 2 0 0 0 2.00",
        "wide.map 4 2 0 0 3 0 0.00",
        "tiny.map 3 3 0 0 1 1 1.41",
    ];
    let text = lines.map(|line| format!("0 {line}\n")).concat();
    workdir.write("m/wide.map", WIDE).write("m/two.scen", &format!("version 1.0\n{text}\n\n"));
    let ran = workdir.run("solve m/two.scen --puzzle walk --solver all").exits(0);
    assert_eq!(ran.out, "4.000000\n1.414214\n0.000000\n-1\n-1\n2.000000\n");
    for warning in
        ["two.scen is in error on line 7,", "on a wall or off the map, and so no route, on line 5."]
    {
        assert!(ran.err.contains(warning), "{}", ran.err);
    }
    // This one agrees with the wrong line, and so goes unnoticed there, but not on the first.
    workdir
        .run("solve m/two.scen --puzzle walk --solver cuts-corners")
        .exits(1)
        .prints("m/two.scen:2: the solver failed");

    let ran = workdir.run("bench walk --input m/two.scen --solver jps --json").exits(0);
    assert!(ran.err.contains("two.scen is in error on line 7,"), "{}", ran.err);
    let rows = ran.json()["rows"].as_array().unwrap().clone();
    assert!(
        rows.iter()
            .map(|row| (row["status"].as_str().unwrap(), row["queries"].as_u64().unwrap()))
            .eq([("ok", 3), ("ok", 2)])
    );
    assert_eq!(
        workdir.run("solve m/tiny.map --puzzle walk --ends 1,1:1,1").exits(0).out,
        "0.000000\n"
    );
}

#[test]
fn a_map_is_found_in_a_sibling_folder_by_its_set_and_its_size() {
    let (workdir, line) = (Workdir::new(), "version 1\n0\tmaps/x/a.map\t3\t3\t0\t0\t2\t0\t4\n");
    let open = MAP.replace('@', ".");
    workdir
        .write("d/maps/one/a.map", MAP)
        .write("d/maps/two/a.map", &open)
        .write("d/scenarios/one/a.map.scen", line);
    workdir
        .write("e/x-map/a.map", MAP)
        .write("e/other-map/a.map", WIDE)
        .write("e/x-scen/a.map.scen", line);
    for file in ["d/scenarios/one/a.map.scen", "e/x-scen/a.map.scen"] {
        assert_eq!(workdir.run(&format!("solve {file} --puzzle walk")).exits(0).out, "4.000000\n");
    }
    let results = workdir.run("bench walk --input e --solver jps --json").exits(0).json();
    let rows = results["rows"].as_array().unwrap().iter();
    assert!(
        rows.map(|row| (row["workload"].as_str().unwrap(), row["queries"].as_u64().unwrap()))
            .eq([("e/other-map/a.map", 100), ("e/x-scen/a.map.scen", 1)])
    );
    workdir
        .write("e/other-map/a.map", &open)
        .run("solve e/x-scen/a.map.scen --puzzle walk")
        .refuses("which differ");
}
