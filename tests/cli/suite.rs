//! `suite export` and `suite score`.

use serde_json::{Value, json};

use crate::Workdir;

fn names(list: &Value) -> Vec<&str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|one| one["name"].as_str().or(one.as_str()).unwrap())
        .collect()
}

fn is_legal_and_catches_every_specimen(puzzle: &str) {
    let workdir = Workdir::new();
    let export = workdir
        .run(&format!("suite export {puzzle} --format oj --out test --json"))
        .exits(0)
        .json();
    let tests = export["tests"].as_array().unwrap();
    assert!(
        tests.len() <= 60 && tests.iter().all(|test| test["reason"].as_str().unwrap().len() > 20)
    );
    let files: Vec<String> = names(&export["tests"])
        .iter()
        .flat_map(|name| [format!("{name}.in"), format!("{name}.out")])
        .collect();
    assert!(workdir.tree("test").keys().eq(&files));

    let listed = &workdir.run(&format!("list {puzzle} --json")).json()["puzzles"][0];
    for family in names(&listed["families"]) {
        assert!(names(&export["tests"]).iter().any(|name| &name[3..] == family), "{family}");
    }
    let score = workdir.run(&format!("suite score {puzzle} test --json")).exits(0).json();
    assert_eq!(names(&score["caught"]), names(&listed["specimens"]));
    assert_eq!([&score["missed"], &score["unreached"]], [&json!([]); 2]);
}

#[test]
fn our_laser_suite_is_legal_and_catches_every_specimen() {
    is_legal_and_catches_every_specimen("laser");
}

#[test]
#[ignore = "takes long"]
fn our_ice_suite_is_legal_and_catches_every_specimen() {
    is_legal_and_catches_every_specimen("ice");
}

#[test]
#[ignore = "takes long"]
fn an_export_repeats_and_keeps_what_is_in_its_way() {
    let workdir = Workdir::new();
    let export = "suite export laser --format icpc --out mirrors";
    workdir.run(export).exits(0);
    let first = workdir.tree("mirrors");
    workdir.run(export).exits(0);
    assert!(first["data/sample/01-sample.yaml"].starts_with("description: "));
    workdir.run("suite score laser mirrors").exits(0);
    workdir.run("suite export laser --format icpc --out other").exits(0);
    let differing = workdir.tree("other").into_iter().filter(|(name, text)| first[name] != *text);
    assert_eq!(
        differing.map(|(name, _)| name).collect::<Vec<_>>(),
        ["problem.yaml"],
        "only the uuid"
    );

    workdir
        .write("mirrors/problem.yaml", "mine")
        .run(export)
        .refuses("problem.yaml is not part of this suite");
    assert_eq!(workdir.read("mirrors/problem.yaml"), "mine");
    let forced = workdir.write("mirrors/notes", "mine").run(&format!("{export} --force")).exits(0);
    assert!(forced.err.contains("still holds other files"));
    let mut kept = workdir.tree("mirrors");
    assert_eq!((kept.remove("notes").as_deref(), kept), (Some("mine"), first));
    workdir.run(export).refuses("notes is not part of this suite");
}

#[test]
fn a_weak_suite_is_told_all_that_is_wrong_with_it() {
    let workdir = Workdir::new();
    workdir.write("t/a.in", "2 2\nC.\n.C\n").write("t/a.out", "1\n");
    workdir.write("t/again.in", "2 2\nC.\n.C\n").write("t/again.ans", " 1");
    workdir.write("t/deep/<wrong>.in", "3 1\nC.C\n").write("t/deep/<wrong>.ans", "1\n");
    workdir
        .write("t/crlf.in", "1 2\r\nC\r\nC\r\n")
        .write("t/no-route.in", "3 1\nC*C\n")
        .write("t/junk.in", "?");
    let mut ran = workdir.run("suite score laser t").exits(1);
    for text in [
        "crlf: line 1, column 4: found a carriage return",
        "crlf: there is no answer file; the answer is 0",
        "no-route: the board has no route",
        "junk: line 1, column 1",
        "<wrong>: the answer file has \"1\", and the answer is 0",
        "the largest size, 100x100",
        "the cell \"*\"",
        "adds nothing",
        "missed: requeues-ties",
    ] {
        ran = ran.prints(text);
    }
    roxmltree::Document::parse(&workdir.read("findings/laser-kill-matrix.svg")).unwrap();

    let score = workdir.run("suite score laser t --json").exits(1).json();
    assert_eq!(names(&score["caught"]), ["one-c-per-row", "starts-right-only", "skips-first-row"]);
    assert_eq!(names(&score["catchers"]), names(&score["missed"]));
    assert_eq!([&score["tests"][1]["redundant"], &score["tests"][3]["redundant"]], [true, false]);
    let mended = workdir.run("suite score laser findings --json").json();
    assert!(names(&score["missed"]).iter().all(|name| names(&mended["caught"]).contains(name)));
}

#[test]
fn a_folder_without_tests_is_refused() {
    let workdir = Workdir::new();
    workdir.run("suite score ice gone").refuses("gone: ");
    workdir.write("t/notes.txt", "").run("suite score ice t").refuses("there are no tests here");
}

#[test]
fn tests_of_the_other_puzzle_and_files_that_are_no_tests_are_named() {
    let workdir = Workdir::new();
    let ran =
        workdir.write("t/a.in", "2 1\nCC\n").write("t/input2.txt", "").run("suite score ice t");
    assert!(ran.err.contains("skipped 1 file without a test"));
    ran.refuses("these tests are laser boards");
}

const CORNERS: &str = "2 2\nC.\n.C\n";

#[test]
#[ignore = "takes long"]
fn its_own_findings_are_no_tests() {
    for out in ["", "--out found", "--out ."] {
        let workdir = Workdir::new();
        workdir.write("1.in", CORNERS).write("1.ans", "1\n");
        let first = workdir.run(&format!("suite score laser . {out}")).exits(1);
        assert_eq!(workdir.run(&format!("suite score laser . {out}")).exits(1).out, first.out);
    }
}

#[test]
fn every_answer_file_is_checked_and_must_have_an_input() {
    let workdir = Workdir::new();
    workdir
        .write("t/1.in", CORNERS)
        .write("t/1.ans", "1\n")
        .write("t/1.out", "5\n")
        .write("t/2.ans", "3\n");
    workdir
        .run("suite score laser t")
        .exits(1)
        .prints("1: the answer file 1.out has \"5\"")
        .prints("without an input\n  2.ans");
}

#[test]
fn tests_are_found_as_people_keep_them() {
    let workdir = Workdir::new();
    for [input, answer] in [
        ["a/in/1.txt", "a/out/1.txt"],
        ["b/input1.txt", "b/output1.txt"],
        ["c/01", "c/01.a"],
        ["d/1.in", "d/1.out"],
    ] {
        workdir
            .write(&format!("t/{input}"), CORNERS)
            .write(&format!("t/{answer}"), "\u{feff}1\r\n");
    }
    std::fs::write(workdir.path("t/d/1.out"), b"\xff\xfe1\0\r\0\n\0").unwrap();
    for other in [
        ".1.in",
        "._1.out",
        "__MACOSX/1.in",
        "1.files/x.in",
        "notes.txt",
        "Makefile",
        "config.h.in",
        "a.out",
        "in/gen.py",
    ] {
        workdir.write(&format!("t/d/{other}"), "no test");
    }
    let score = workdir.run("suite score laser t --json").json();
    let found: Vec<String> =
        names(&score["tests"]).iter().map(|name| name.replace('\\', "/")).collect();
    assert_eq!(found, ["a/in/1.txt", "b/input1.txt", "c/01", "d/1"]);
    assert!(
        score["tests"].as_array().unwrap().iter().all(|test| test["bad_answer"].is_null()),
        "{score}"
    );
    assert_eq!(score["lost_inputs"], json!([]));
}

/// The name of each test that is found among these files, and whether its answer file is right.
fn tests_among(workdir: &Workdir, inputs: &[&str], answers: &[&str]) -> Vec<(String, bool)> {
    inputs.iter().for_each(|name| _ = workdir.write(&format!("t/{name}"), "2 2\nC.\n.C\n"));
    answers.iter().for_each(|name| _ = workdir.write(&format!("t/{name}"), "1\n"));
    let score = workdir.run("suite score laser t --json").json();
    assert_eq!(score["lost_inputs"], json!([]));
    let test = |test: &Value| {
        (test["name"].as_str().unwrap().replace('\\', "/"), test["bad_answer"].is_null())
    };
    score["tests"].as_array().unwrap().iter().map(test).collect()
}

#[test]
fn a_word_in_a_tests_name_neither_hides_it_nor_parts_it_from_its_answer() {
    let inputs = ["in/01.txt", "in/in01.txt", "in/max_ans_20.txt", "no_answer.txt", "zero_out.txt"];
    let answers = ["out/01.txt", "out/in01.txt", "out/max_ans_20.txt", "no_answer.ans"];
    let expected = inputs.map(|name| (name.to_owned(), name != "zero_out.txt"));
    assert_eq!(tests_among(&Workdir::new(), &inputs, &answers), expected);
}

#[test]
fn a_polygon_package_has_the_tests_of_its_manifest() {
    let testset = |folder: &str| {
        format!(
            "<testset><test-count>2</test-count><input-path-pattern>{folder}/%02d</input-path-pattern>\
             <answer-path-pattern>{folder}/%02d.a</answer-path-pattern></testset>"
        )
    };
    let (judged, other, workdir) = (testset("tests"), testset("files/tests"), Workdir::new());
    workdir.write(
        "t/problem.xml",
        &format!("\u{feff}<problem><assets><validator>{other}</validator></assets><judging>{judged}</judging></problem>"),
    );
    workdir.run("suite score laser t").refuses("none of its tests is in the package");
    let inputs = ["tests/01", "tests/02", "files/tests/01", "statements/english/example.01"];
    let found = tests_among(&workdir, &inputs, &["tests/01.a", "tests/02.a"]);
    assert_eq!(found, [("tests/01".to_owned(), true), ("tests/02".to_owned(), true)]);

    // With no specimen to miss, the test that is not there decides.
    std::fs::remove_file(workdir.path("t/tests/02")).unwrap();
    workdir.write("a.toml", "input = \"{width} {height}\\n{grid}\"\nside = 2\ncells = \".C\"");
    assert!(
        workdir.run("suite score a.toml t").exits(3).err.contains("lacks 1 test of problem.xml")
    );
    workdir
        .write("t/problem.xml", "<problem>")
        .run("suite score laser t")
        .refuses("this is not XML");
}
