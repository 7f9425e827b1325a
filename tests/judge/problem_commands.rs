//! Each command on a problem file.

use crate::problems::workdir;
use crate::walls::{WALLS, walls};
use crate::{Workdir, judged, turn};

#[test]
fn a_draft_from_two_samples_leads_to_a_shrunk_input() {
    let Some(workdir) = walls(&[("wrong", "if (walls > 2) walls = 2;")]) else { return };
    let _turn = turn();
    workdir.write("1.in", "2 3\r\n..#\r\n#..\r\n").write("2.in", "4 2\n.#\n..\n##\n..");
    workdir
        .run("problem init 1.in 2.in --out draft.toml")
        .exits(0)
        .prints("samples cannot tell the limits");
    workdir.run("problem init 1.in --out draft.toml").refuses("is there already");
    let entry = judged(&workdir, "draft.toml wrong.c --reference right.c");
    assert_eq!((&entry["expected"], &entry["got"]), (&3.into(), &2.into()));
    assert!(entry["board"].as_str().unwrap().starts_with("2 2\n"), "{entry}");
    let again = entry["reproduce"].as_str().unwrap().split_once(" judge ").unwrap().1;
    assert_eq!(judged(&workdir, again)["verdict"], "wrong-answer");
}

#[test]
#[ignore = "takes long"]
fn a_reference_that_crashes_is_at_fault_and_no_program_is() {
    let Some(workdir) = walls(&[("frail", "if (width > 3) abort();")]) else { return };
    let _turn = turn();
    let ran = workdir.run("judge walls.toml right.c --reference frail.c");
    assert!(ran.err.contains("    1 4\n    ....\n"), "{}", ran.err);
    ran.refuses("the reference frail.c is at fault");
    workdir.run("fuzz walls.toml --reference frail.c").exits(1).prints("The reference fails");
    let entry =
        judged(&workdir, "walls.toml right.c --reference frail.c --reference-size 3 --cases 0");
    assert!(entry["verdict"] == "passed" && entry["uncompared"].as_u64() > Some(0), "{entry}");
}

#[test]
#[ignore = "takes ten seconds"]
fn past_a_slow_reference_only_crashes_and_limits_count_and_that_is_said() {
    let slow = ("slow", "for (volatile int wide = width > 20; wide;) {}");
    let Some(workdir) = walls(&[slow, ("frail", "if (width == 40) abort();")]) else { return };
    let _turn = turn();
    let flags = "--reference slow.c --reference-time 100ms --cases 0";
    workdir
        .run(&format!("judge walls.toml right.c {flags}"))
        .exits(0)
        .prints("only time, memory and crashes were tested");
    let entry = judged(&workdir, &format!("walls.toml frail.c {flags}"));
    assert!(entry["verdict"] == "crash" && entry["expected"].is_null(), "{entry}");
}

#[test]
#[ignore = "takes twenty seconds"]
fn without_a_reference_programs_are_held_against_each_other() {
    let Some(workdir) = walls(&[("also", ""), ("wrong", "walls -= walls == 3;")]) else { return };
    let _turn = turn();
    let verdicts = |programs: &str, code: i32| -> Vec<String> {
        let document = workdir
            .run(&format!("judge walls.toml {programs} --cases 0 --json"))
            .exits(code)
            .json();
        document["programs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|at| at["verdict"].as_str().unwrap().to_owned())
            .collect()
    };
    assert_eq!(verdicts("right.c wrong.c also.c", 1), ["passed", "wrong-answer", "passed"]);
    assert_eq!(verdicts("right.c wrong.c", 1), ["disagreement"; 2]);
    workdir.run("judge walls.toml wrong.c --cases 0").exits(3).prints("No answer was compared");
}

#[test]
#[ignore = "takes long"]
fn a_checker_accepts_another_right_answer_and_a_broken_one_is_at_fault() {
    let Some(workdir) = workdir() else { return };
    let _turn = turn();
    workdir.write("open.in", "2 2\nA.\n.B\n");
    for (route, verdict) in [("RD", "passed"), ("DR", "passed"), ("RR", "wrong-answer")] {
        workdir.write("test/1.in", &workdir.read("open.in")).write(
            &format!("test/1.{}", if route == "RD" { "ans" } else { "out" }),
            &format!("YES\n2\n{route}\n"),
        );
        let rated = workdir.run("suite score labyrinth.toml test --json").json();
        assert_eq!(rated["tests"][0]["bad_answer"].is_null(), verdict == "passed", "{rated}");
    }
    workdir.write("labyrinth/checker.cpp", "int main() { return 1; }");
    workdir
        .run("judge labyrinth.toml --command 'echo YES 2 XX' --input open.in")
        .refuses("the checker");
}

#[test]
#[ignore = "takes long"]
fn gen_keeps_never_and_the_validator_and_solve_holds_inputs_to_them() {
    let Some(workdir) = workdir() else { return };
    let board =
        workdir.run("gen laser.toml noise --size 9x7 --seed 3 --set density=45").exits(0).out;
    workdir.feed("solve --strict --puzzle laser", &board).exits(0);
    workdir.feed("solve --puzzle laser.toml", "3 1\nC*C\n").refuses("which `never` rules out");
    workdir
        .feed("solve --puzzle arrow-trail.toml", "1\n2\n>>\n")
        .refuses("the walk leaves the grid");
    let walk = workdir.run("gen arrow-trail.toml arrows --size 6").exits(0).out;
    workdir.feed("solve --strict --puzzle arrow-trail.toml", &walk).exits(0).prints("sushi");
}

#[test]
#[ignore = "takes long"]
fn bench_hunt_and_suite_take_a_problem_file() {
    let Some(workdir) = walls(&[("wrong", "walls += width == 40;")]) else { return };
    let _turn = turn();
    let args =
        "walls.toml --program right.c --program wrong.c --family noise --size 10 --size 40 --json";
    let results =
        workdir.run(&format!("bench {args} --reference right.c --out race")).exits(1).json();
    let rows = results["rows"].as_array().unwrap();
    let failed: Vec<_> = rows
        .iter()
        .filter(|row| row["status"] != "ok")
        .map(|row| (&row["solver"], &row["width"]))
        .collect();
    assert_eq!((rows.len(), failed), (4, vec![(&"wrong.c".into(), &40.into())]));
    assert!(workdir.read("race/README.md").contains("Every answer was checked"));
    workdir.run("bench walls.toml --program right.c --family maze --size 10 --out alone").exits(0);
    assert!(workdir.read("alone/README.md").contains("Not every answer was checked"));

    let hunted = workdir
        .run("hunt walls.toml --program right.c --reference right.c --size 30x20 --cases 20 --json")
        .exits(0)
        .json();
    assert_eq!(hunted["expected"], hunted["board"].as_str().unwrap().matches('#').count());

    workdir.run("suite export walls.toml --reference right.c --format oj --out test").exits(0);
    workdir.write("test/99.in", "1 2\n.x\n").write("test/99.out", "0\n");
    let rated = workdir.run("suite score walls.toml test --program wrong.c --json").exits(1).json();
    assert_eq!(
        (&rated["caught"][0], &rated["unreached"][0]),
        (&"wrong.c".into(), &serde_json::Value::Null)
    );
    let illegal: Vec<_> = rated["tests"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|test| test["illegal"].as_str())
        .collect();
    assert_eq!(illegal, ["line 2, column 2: 'x' is not a cell; the walls cells are . #"]);
}

#[test]
fn what_a_problem_file_cannot_do_is_refused_with_the_cause() {
    let workdir = Workdir::new();
    workdir
        .write("walls.toml", WALLS)
        .write("slip.toml", &WALLS.replace("cells", "cell"))
        .write("1.in", "1 2\n.#\n");
    assert_eq!(
        workdir.run("list walls.toml --json").json()["puzzles"][0]["families"][0]["name"],
        "noise"
    );
    workdir.run("show 1.in --puzzle walls.toml").exits(0).prints("walls, 2x1");
    for (args, cause) in [
        ("list slip.toml", "did you mean `cells`?\n     4 | cell = \".#\"\n       | ^"),
        ("list none.toml", "none.toml: "),
        ("gen walls.toml noise --size 41", "its boards are from 1x1 to 40x40"),
        ("gen walls.toml nose --size 4", "unknown family 'nose'"),
        ("gen walls.toml noise --size 4 --set density=101", "from 0 to 100"),
        ("show 1.in --puzzle walls.toml --case 2", "its last is 1"),
        ("bench walls.toml", "name the programs"),
        ("hunt walls.toml --solver dial", "--solver needs solvers"),
        ("suite export walls.toml --format oj --out test", "needs a reference"),
        ("suite export walls.toml --format icpc --out test", "only with --format oj"),
        ("judge laser --command true --reference a.py", "is for a problem file"),
        ("problem init 1.in --out walls.txt", "ends in .toml"),
    ] {
        workdir.run(args).refuses(cause);
    }
}

#[test]
fn a_near_miss_does_not_make_the_boards_after_it_count_twice() {
    let Some(workdir) = walls(&[]) else { return };
    let _turn = turn();
    let once = "read size; walls=$(tr -cd '#' | wc -c)\n\
                if [ $walls = 1 ] && mkdir slept; then sleep 9; fi; echo $walls";
    workdir.write("once.sh", once).write("1.in", "1 2\n#.\n").write("2.in", "1 2\n##\n");
    let inputs = "--input 1.in --input 2.in --input 2.in --input 2.in";
    let args = format!(
        "walls.toml --command 'sh once.sh' --reference right.c --time-limit 500ms {inputs}"
    );
    let entry = judged(&workdir, &args);
    assert_eq!((&entry["verdict"], &entry["cases"]), (&"passed".into(), &4.into()));
}

#[test]
#[ignore = "takes long"]
fn a_shrunk_endless_loop_is_not_given_up_for_a_larger_board() {
    let hangs = ("hangs", "for (volatile int wide = width >= 11; wide;) {}");
    let Some(workdir) = walls(&[hangs]) else { return };
    let _turn = turn();
    workdir.write("walls.toml", &WALLS.replace("[1, 40]", "[10, 14]"));
    let entry =
        judged(&workdir, "walls.toml hangs.c --reference right.c --time-limit 100ms --seed 1");
    assert!(entry["board"].as_str().unwrap().starts_with("10 11\n"), "{entry}");
}

#[test]
#[ignore = "takes long"]
fn an_exported_suite_names_every_limit_that_it_does_not_reach() {
    let Some(workdir) = walls(&[]) else { return };
    let _turn = turn();
    // A board has one cell, so each of the 52 letters is a limit that needs a test of its own.
    let letters = "input = \"{height} {width}\\n{grid}\"\nwidth = 1\nheight = 1\ncells = [\"a..z\", \"A..Z\"]";
    workdir.write("refuses-Z.py", "import sys\nsys.exit(42 + ('Z' in sys.stdin.read()))");
    workdir.write("letters.toml", &format!("{letters}\nvalidator = \"refuses-Z.py\""));
    let ran = workdir.run("suite export letters.toml --reference right.c --format oj --out test");
    assert!(ran.err.contains("the cell \"Z\""), "{}", ran.err);
}
