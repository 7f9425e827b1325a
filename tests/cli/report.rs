//! `report`.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::Workdir;

/// Every later version must open this file. It is never edited.
const FORMAT_1: &str = include_str!("../fixtures/format-1/results.json");

fn drawn(results: &str) -> Workdir {
    let workdir = Workdir::new();
    workdir.write("reports/results.json", results).run("report").exits(0);
    workdir
}

fn plots(workdir: &Workdir) -> BTreeMap<String, String> {
    let entries = fs::read_dir(workdir.path("reports/plots")).unwrap().map(Result::unwrap);
    entries
        .map(|entry| {
            (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
        })
        .collect()
}

/// The README, and the file of details if there is one.
fn markdown(workdir: &Workdir) -> String {
    let details = fs::read_to_string(workdir.path("reports/details.md")).unwrap_or_default();
    workdir.read("reports/README.md") + &details
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let dir = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    let loaded: Value =
        serde_json::from_str(&slidebench::results::Results::load(&dir).unwrap().to_json()).unwrap();
    let original: Value = serde_json::from_str(FORMAT_1).unwrap();
    assert_eq!((&loaded["rows"], &loaded["puzzles"]), (&original["rows"], &original["puzzles"]));

    let workdir = drawn(FORMAT_1);
    assert_eq!(workdir.read("reports/results.json"), FORMAT_1);
    assert_eq!(
        workdir.read("reports/results.csv").lines().count(),
        1 + original["rows"].as_array().unwrap().len()
    );
    for text in [
        "reverse-graph is faster than dijkstra on stairs",
        "0.69× (stairs at 200x200)",
        "This run is of an earlier method",
        "requeues-ties goes over the work budget on chain",
    ] {
        assert!(markdown(&workdir).contains(text), "{text}");
    }
    let both = markdown(&workdir);
    for (name, svg) in plots(&workdir) {
        roxmltree::Document::parse(&svg).unwrap();
        assert!(both.contains(&format!("(plots/{name})")), "{name}");
    }
    for plot in
        ["ranking", "winners", "stairs-time", "stairs-work", "stairs-memory", "stairs-board"]
    {
        assert!(workdir.path(&format!("reports/plots/ice-{plot}.svg")).exists(), "{plot}");
    }
}

#[test]
fn files_with_corrected_samples_and_of_format_2_open_whole() {
    for (folder, ratio) in [
        ("format-1-in-passes", "ray-bfs,dijkstra,0.117264"),
        ("format-2", "ray-bfs,dijkstra,0.732652,0.712791,0.753066,faster"),
    ] {
        let dir =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(folder);
        let text = fs::read_to_string(dir.join("results.json")).unwrap();
        let loaded = slidebench::results::Results::load(&dir).unwrap().to_json();
        let [loaded, original] =
            [&loaded, &text].map(|text| serde_json::from_str::<Value>(text).unwrap());
        assert_eq!(loaded, original, "{folder}");
        assert!(drawn(&text).read("reports/ratios.csv").contains(ratio), "{folder}");
    }
}

#[test]
fn redrawing_gives_the_same_bytes() {
    let (first, second) = (drawn(FORMAT_1), drawn(FORMAT_1));
    assert_eq!(plots(&first), plots(&second));
    assert_eq!(first.read("reports/index.html"), second.read("reports/index.html"));
}

#[test]
fn names_stay_text_everywhere() {
    let name = "=1|<b>\"x\"</b>[a](b)\u{1b}\n../&";
    let quoted = json!(name).to_string();
    let renamed = ["\"dijkstra\"", "\"stairs\"", "\"ice\""]
        .iter()
        .fold(FORMAT_1.to_owned(), |text, old| text.replace(old, &quoted));
    let workdir = drawn(&renamed);
    let (page, readme) = (workdir.read("reports/index.html"), markdown(&workdir));
    for text in [&page, &readme] {
        assert!(text.contains("&lt;b&gt;") && !text.contains("<b>") && !text.contains('\x1b'));
    }
    assert!(readme.contains(r"| =1\|&lt;b&gt;") && !readme.contains("[a](b)"));
    for svg in plots(&workdir).values() {
        assert!(
            roxmltree::Document::parse(svg)
                .unwrap()
                .descendants()
                .all(|node| !node.has_tag_name("b"))
        );
    }
    let csv = workdir.read("reports/results.csv");
    let records: Vec<_> =
        csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert!(records[0][0].starts_with("'=1|<b>"));
    assert!(records.iter().flatten().all(|field| !field.starts_with('=')));
    assert_eq!(
        fs::read_dir(workdir.path("")).unwrap().count(),
        1,
        "nothing is written outside the folder"
    );
}

#[test]
fn odd_results_still_draw() {
    let edits: [fn(&mut Value); 5] = [
        |results| results["rows"] = json!([]),
        |results| results["puzzles"] = json!([]),
        |results| results["rows"].as_array_mut().unwrap().truncate(1),
        |results| {
            results["rows"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|row| row["status"] = json!("panic"))
        },
        |results| {
            results["rows"][0]["median_ns"] = json!(u64::MAX);
            results["rows"][1]["peak_bytes"] = json!(0);
            results["rows"][2]["work"] = json!({"scanned": 0, "expanded": 0, "pushed": 0});
        },
    ];
    for edit in edits {
        let mut results: Value = serde_json::from_str(FORMAT_1).unwrap();
        edit(&mut results);
        let readme = markdown(&drawn(&results.to_string()));
        assert!(!readme.contains("NaN") && !readme.contains("inf×"), "{readme}");
    }
}

#[test]
fn old_plots_go_and_other_files_stay() {
    let workdir = drawn(FORMAT_1);
    workdir
        .write("reports/plots/mine.svg", "<svg/>")
        .write("reports/results.json", &FORMAT_1.replace("\"stairs\"", "\"steps\""));
    workdir.run("report").exits(0);
    let exists = |name: &str| workdir.path(&format!("reports/plots/{name}.svg")).exists();
    assert_eq!(["mine", "ice-steps-time", "ice-stairs-time"].map(exists), [true, true, false]);
}

#[test]
fn a_missing_damaged_or_newer_file_gets_a_clear_error() {
    let workdir = Workdir::new();
    workdir.run("report").refuses("there are no results here");
    workdir
        .write("a/results.json", &FORMAT_1[..500])
        .run("report a")
        .refuses("results.json: the results file is damaged");
    workdir
        .write("b/results.json", &FORMAT_1.replace("\"format\": 1", "\"format\": 3"))
        .run("report b")
        .refuses("upgrade");
}

#[test]
fn the_worst_boards_are_held_against_the_claims() {
    let mut results: Value = serde_json::from_str(FORMAT_1).unwrap();
    let worst = |solver: &str, growth: i64| {
        json!({"puzzle": "ice", "solver": solver, "size": {"width": 10, "height": 10}, "cases": 7, "work": 1200,
            "over_budget": false, "random_work": 100, "hardest_family": "stairs", "hardest_family_work": 400,
            "growth_hundredths": growth, "corner": ["T0", "RE"]})
    };
    results["worst_cases"] = json!([worst("dijkstra", 149), worst("reverse-graph", 149)]);
    let workdir = drawn(&results.to_string());
    for text in [
        r"| dijkstra | 12.0 | 12.0× | (stairs) 3.00× | 1.49 | O(n^1.5) | 7 |",
        "reverse-graph claims O(n log n), but its worst work grows as n^1.49.",
        "No board found breaks the claim of dijkstra.",
    ] {
        assert!(markdown(&workdir).contains(text), "{text}");
    }
    roxmltree::Document::parse(&plots(&workdir)["ice-worst-for-dijkstra.svg"]).unwrap();
}

#[test]
fn notes_in_the_details_are_neither_replaced_nor_removed() {
    let workdir = drawn(FORMAT_1);
    let noted = workdir.read("reports/details.md") + "My notes\n";
    workdir.write("reports/details.md", &noted).run("report").refuses("details.md is not part of");
    let mut short: Value = serde_json::from_str(FORMAT_1).unwrap();
    short["rows"].as_array_mut().unwrap().truncate(2);
    workdir.write("reports/results.json", &short.to_string()).run("report").exits(0);
    assert_eq!(workdir.read("reports/details.md"), noted);
}

#[test]
fn a_small_run_gets_a_short_report_with_its_explorer() {
    let workdir = drawn(FORMAT_1);
    let race =
        "bench laser --family maze --size 30 --solver ray-bfs --solver dijkstra --out reports";
    let mut results = workdir.run(&format!("{race} --json")).exits(0).json();
    let readme = workdir.read("reports/README.md");
    assert!(readme.lines().count() < 60 && !workdir.path("reports/details.md").exists());
    assert!(readme.contains("fewest mirrors") && readme.contains("(explore/laser.html)"));
    let lines: Vec<&str> = readme.lines().filter(|line| !line.is_empty()).collect();
    assert!(!lines.windows(2).any(|pair| pair.iter().all(|line| line.starts_with('#'))));
    assert!(workdir.read("reports/explore/laser.html").contains("ray-bfs"));

    let packed = results["replays"][0]["replay"].as_str().unwrap().to_owned();
    results["replays"][0]["replay"] = json!(packed[..400]);
    workdir
        .write("cut/results.json", &results.to_string())
        .run("report cut")
        .refuses("in a replay");
    workdir.write("reports/results.json", FORMAT_1).run("report").exits(0);
    assert!(!workdir.path("reports/explore/laser.html").exists());
}

#[test]
fn a_busy_machine_is_a_warning_in_the_report() {
    let has_warning = |waited_percent: u8| {
        let mut results: serde_json::Value =
            serde_json::from_str(include_str!("../fixtures/format-1/results.json")).unwrap();
        for row in results["rows"].as_array_mut().unwrap() {
            row["waited_percent"] = waited_percent.into();
        }
        let workdir = Workdir::new();
        workdir.write("run/results.json", &results.to_string()).run("report run").exits(0);
        workdir.read("run/index.html").contains("Other programs often had the core")
    };
    assert_eq!([2, 40].map(has_warning), [false, true]);
}
