//! `hunt` and `suite`, on real programs.

use std::process::Command;

use serde_json::json;

use crate::flaws::{INVENTED, PUBLISHED};
use crate::{Workdir, can_build, edited, right, turn};

#[test]
#[ignore = "takes a minute"]
fn our_own_suites_catch_every_flawed_program() {
    let _turn = turn();
    for puzzle in ["ice", "laser"] {
        let workdir = Workdir::new();
        workdir.run(&format!("suite export {puzzle} --format oj --out test")).exits(0);
        // A program that explodes would otherwise be waited for through all of its allowance.
        let mut args = format!("suite score {puzzle} test --time-limit 1s --json");
        for flaw in PUBLISHED.iter().chain(&INVENTED) {
            if flaw.program.starts_with(puzzle) && can_build(flaw.program) {
                let name = format!("{}-{}", flaw.name, flaw.program);
                workdir.write(&name, &edited(flaw.program, flaw.edits));
                args += &format!(" --program {name}");
            }
        }
        assert_eq!(workdir.run(&args).json()["missed"], json!([]));
    }
}

#[test]
#[ignore = "takes long"]
fn a_program_that_the_tests_miss_gets_a_board_unless_it_is_right() {
    let (_turn, workdir) = (turn(), Workdir::new());
    workdir
        .write("t/a.in", "2 1\nCC\n")
        .write("t/a.out", "0\n")
        .write("good.rs", right("laser.rs"));
    let args = "suite score laser t --program good.rs --command 'echo 0' --command 'echo 1' --cases 10 --json";
    let score = workdir.run(args).exits(1).json();
    let last =
        |key: &str, back: usize| score[key].as_array().unwrap().iter().rev().nth(back).unwrap();
    assert_eq!(
        [last("caught", 0), last("missed", 1), last("missed", 0)],
        ["echo 1", "good.rs", "echo 0"]
    );
    assert_eq!(last("catchers", 0)["name"], "echo 0");
    assert_ne!(last("catchers", 0)["expected"], 0);
    assert_ne!(last("catchers", 1)["name"], "good.rs");
}

#[test]
#[ignore = "takes long"]
fn a_hunt_finds_a_board_that_exhausts_a_program() {
    if !can_build("laser.cpp") {
        return;
    }
    let (_turn, workdir) = (turn(), Workdir::new());
    workdir.write(
        "ties.cpp",
        &edited("laser.cpp", &[("mirrors < best[y][x][d]", "mirrors <= fewest(x, y)")]),
    );
    let found = workdir
        .run("hunt laser --program ties.cpp --cases 2000 --seed 1 --out worst.in --json")
        .exits(0)
        .json();
    assert_eq!([&found["over_budget"], &found["unit"]], [&json!(true), &json!("cpu_ns")]);
    workdir.run("judge laser ties.cpp --input worst.in").exits(1);
    workdir
        .run("hunt laser --command 'echo x' --cases 20")
        .exits(1)
        .prints("It is wrong on this board");
    workdir.run("hunt laser --command true --size 101").refuses("legal boards only");
}

#[test]
#[ignore = "takes long"]
fn the_validator_of_a_package_takes_only_legal_boards_in_the_exact_format() {
    if !can_build("laser.cpp") {
        return;
    }
    let workdir = Workdir::new();
    workdir.run("suite export laser --format icpc-legacy --out p").exits(0);
    let source = workdir.path("p/input_validators/validate.cpp");
    assert!(
        Command::new("g++")
            .arg(source)
            .arg("-o")
            .arg(workdir.path("validate"))
            .status()
            .unwrap()
            .success()
    );
    let code = |text: &str| {
        assert_cmd::Command::new(workdir.path("validate"))
            .write_stdin(text)
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(code("3 2\nC*C\n...\n"), Some(42));
    let too_wide = format!("101 1\nC{}C\n", ".".repeat(99));
    for text in [
        "",
        "2  1\nCC\n",
        "02 1\nCC\n",
        "2 1 \nCC\n",
        "2 1\r\nCC\r\n",
        "2 1\nCC",
        "2 1\nCC\n\n",
        "2 1\nC.\n",
        "3 1\nCCC\n",
        "3 1\nC#C\n",
        "3 1\nC*C\n",
        "2 2\n*C\nC*\n",
        "1 2\nCC\n",
        "4294967298 1\nCC\n",
        &too_wide,
    ] {
        assert_eq!(code(text), Some(43), "{text:?}");
    }
}
