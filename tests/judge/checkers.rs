//! Checkers in both conventions, and real numbers.

use std::os::unix::fs::PermissionsExt;

use crate::walls::{WALLS, walls};
use crate::{Workdir, judged, turn};

/// The problem with a checker that is this shell script, and the input `1.in` with two walls.
fn checked_by(script: &str, programs: &[(&str, &str)]) -> Option<Workdir> {
    let workdir = walls(programs)?;
    workdir.write("walls.toml", &format!("{WALLS}checker = \"check\"")).write("1.in", "1 3\n#.#\n");
    workdir.write("check", &format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(workdir.path("check"), PermissionsExt::from_mode(0o755)).unwrap();
    Some(workdir)
}

fn args(printed: &str) -> String {
    format!("walls.toml --reference right.c --input 1.in --command \"printf '{printed}'\"")
}

#[test]
fn a_checker_gets_every_output_byte_for_byte() {
    let Some(workdir) = checked_by("cmp -s \"$2\" \"$3\"", &[]) else { return };
    let _turn = turn();
    assert_eq!(judged(&workdir, &args("2\\n"))["verdict"], "passed");
    assert_eq!(judged(&workdir, &args(" 2\\n"))["verdict"], "wrong-answer");
    let Some(workdir) = checked_by("exit 1", &[]) else { return };
    workdir.run(&format!("judge {}", args("2\\n"))).refuses("refuses the answer of the reference");
}

#[test]
#[ignore = "takes long"]
fn an_export_has_the_references_own_bytes_and_only_answers_that_the_checker_takes() {
    let spaced = ("spaced", "return printf(\"%d \\n\\n\", walls) < 0;");
    let script = "[ $(tr -cd '#' < \"$1\" | wc -c) = $(cat \"$2\") ]";
    let Some(workdir) = checked_by(script, &[spaced, ("wrong", "walls += walls > 5;")]) else {
        return;
    };
    let _turn = turn();
    let export = |name: &str| {
        workdir.run(&format!("suite export walls.toml --format oj --out test --reference {name}"))
    };
    export("wrong.c").refuses("refuses the answer of the reference");
    export("spaced.c").exits(0);
    assert!(
        workdir
            .tree("test")
            .iter()
            .all(|(name, text)| name.ends_with(".in") || text.ends_with(" \n\n"))
    );
}

#[test]
#[ignore = "takes long"]
fn testlibs_code_3_blames_the_answer_and_never_the_program() {
    // The least number is the best answer.
    let script = "own=$(cat \"$2\"); jury=$(cat \"$3\")\n\
        [ $jury -ge 0 ] || exit 3; [ $own -lt $jury ] && exit 3; [ $own = $jury ]";
    let Some(workdir) = checked_by(script, &[("worse", "walls++;")]) else { return };
    let _turn = turn();
    workdir.run(&format!("judge {}", args("1"))).refuses("blames the reference's answer");
    let both = workdir.run("judge walls.toml right.c worse.c --input 1.in --json").exits(1).json();
    assert_eq!([0, 1].map(|at| &both["programs"][at]["verdict"]), ["unchecked", "wrong-answer"]);

    for answer in ["3", "-1"] {
        workdir.write("t/1.in", &workdir.read("1.in")).write("t/1.ans", answer);
        let score = workdir
            .run("suite score walls.toml t --program right.c --cases 0 --json")
            .exits(1)
            .json();
        assert!(
            score["caught"][0].is_null() && score["tests"][0]["bad_answer"].is_string(),
            "{score}"
        );
    }
}

#[test]
fn an_icpc_output_validator_is_a_checker_too() {
    let script = "[ -d \"$3\" ] || exit 1; [ \"$(cat)\" = \"$(cat \"$2\")\" ] && exit 42\n\
        echo 'count again' > \"$3\"judgemessage.txt; exit 43";
    let Some(workdir) = checked_by(script, &[]) else { return };
    let _turn = turn();
    assert_eq!(judged(&workdir, &args("2"))["verdict"], "passed");
    let entry = judged(&workdir, &args("x"));
    assert_eq!(entry["notes"][0], "The checker says: count again");
}

#[test]
#[ignore = "takes long"]
fn real_numbers_need_a_tolerance_and_are_then_held_to_it() {
    let Some(workdir) = walls(&[("third", "return printf(\"%.6f\", walls / 3.0) < 0;")]) else {
        return;
    };
    let _turn = turn();
    let verdict = |printed: &str| judged(&workdir, &args(printed).replace("right.c", "third.c"));
    workdir.write("1.in", "1 3\n#.#\n");
    let source = workdir.read("third.c").replace("%.6f", "%.9f");
    let entry = judged(workdir.write("nine.c", &source), "walls.toml nine.c --reference third.c");
    let notes = entry["notes"].to_string();
    assert!(notes.contains("`tolerance = 1e-6`") && !notes.contains("simplest"), "{notes}");
    workdir.write("walls.toml", &format!("{WALLS}tolerance = 1e-6"));
    assert_eq!(
        [verdict("0.666666667"), verdict("0.66667")].map(|at| at["verdict"].clone()),
        ["passed", "wrong-answer"]
    );
}
