//! No pass without a check, and none for a program that the problem's judge would reject.

use std::process::Command;

use crate::walls::{WALLS, walls};
use crate::workdir::Ran;
use crate::{has_tool, judged, turn};

#[test]
fn an_input_that_the_reference_does_not_finish_is_shown_and_leaves_a_program_unchecked() {
    let hangs = ("hangs", "for (volatile int odd = walls == 3; odd;) {}");
    let Some(workdir) = walls(&[hangs]) else { return };
    let _turn = turn();
    workdir.write("1.in", "1 4\n#.#.\n").write("2.in", "1 4\n#.##\n");
    let args = "judge walls.toml right.c --reference hangs.c --reference-time 100ms --input 1.in";
    workdir.run(args).exits(0).prints("compared, and right, on 1 board, up to 4x1");
    let ran = workdir.run(&format!("{args} --input 2.in")).exits(3).prints("right.c: unchecked");
    assert!(
        ran.err.contains("could not tell: right.c: the reference answered 1 of"),
        "{}",
        ran.err
    );
    assert!(ran.err.contains("on this input of 4x1\n    1 4\n    #.##\n"), "{}", ran.err);
    assert_eq!(judged(&workdir, "walls.toml right.c --input 1.in")["verdict"], "unchecked");

    workdir.write("t/1.in", "1 4\n#.##\n").write("t/1.ans", "3\n");
    workdir.run("suite score walls.toml t").exits(0);
    workdir.run("suite score walls.toml t --reference hangs.c --reference-time 100ms").exits(3);
}

#[test]
#[ignore = "takes long"]
fn a_validator_that_refuses_nearly_everything_leaves_every_command_unable_to_tell() {
    let Some(workdir) =
        walls(&[("picky", "return walls > 0 || width > 2;"), ("zero", "walls = 0;")])
    else {
        return;
    };
    let _turn = turn();
    let narrow = WALLS.replace("height = [1, 40]", "height = [1, 3]");
    workdir
        .write("walls.toml", &format!("{narrow}validator = \"picky.c\"\nreference = \"right.c\""));
    for command in [
        "judge walls.toml zero.c --cases 0",
        "fuzz walls.toml --cases 30",
        "suite export walls.toml --format oj --out test",
        "suite score walls.toml test --program zero.c --cases 0",
    ] {
        let ran = workdir.run(command).exits(3);
        assert!(ran.err.contains("the validator or `never` refused"), "{command}: {}", ran.err);
    }
}

#[test]
#[ignore = "takes long"]
fn the_largest_legal_input_of_many_cases_is_tried() {
    let Some(workdir) = walls(&[]) else { return };
    let _turn = turn();
    workdir.write("walls.toml", &format!("{WALLS}cases = {{ count = [1, 400] }}"));
    let source = "#include <stdio.h>\nint main() { int cells = 0, c;\n\
        while ((c = getchar()) != EOF) cells += c == '.' || c == '#';\nreturn cells == 400 * 40 * 40; }";
    let entry = judged(workdir.write("full.c", source), "walls.toml full.c --cases 0");
    assert!(
        entry["verdict"] == "crash" && entry["board"].as_str().unwrap().starts_with("400\n40 40\n")
    );
}

#[test]
#[ignore = "takes long"]
fn a_leftover_file_is_rejected_after_its_algorithm_has_been_tried() {
    let Some(workdir) = walls(&[("wrong", "walls -= walls == 3;")]) else { return };
    let _turn = turn();
    // Without its file it prints 0, which is the answer to the simplest board.
    let edit = |name: &str, start: &str| {
        let text = workdir
            .read(&format!("{name}.c"))
            .replace("int main() {", &format!("int main() {{ {start}"));
        workdir.write("mine.c", &text)
    };
    let (opens, args) = (
        "freopen(\"input.txt\", \"r\", stdin);",
        "walls.toml mine.c --reference right.c --cases 0",
    );
    let entry = judged(edit("right", opens), args);
    assert!(
        entry["verdict"] == "reads-a-file" && entry["compared"].as_u64() > Some(100),
        "{entry}"
    );
    assert_eq!(judged(&workdir, &format!("{args} --file-io"))["verdict"], "passed");
    assert_eq!(judged(edit("wrong", opens), args)["verdict"], "wrong-answer");
    let guarded = format!("if (fopen(\"input.txt\", \"r\")) {opens}");
    assert_eq!(judged(edit("right", &guarded), args)["verdict"], "passed");
}

#[test]
#[ignore = "takes long"]
fn waiting_for_a_core_is_not_sleep() {
    let busy = ("busy", "long clock(void); while (clock() < 40000) {}");
    let Some(workdir) = walls(&[busy]).filter(|_| has_tool("taskset")) else { return };
    let _turn = turn();
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
    let core = cores.split(|c: char| !c.is_ascii_digit()).next().unwrap();
    assert!(
        Command::new("gcc")
            .args(["busy.c", "-o", "busy"])
            .current_dir(workdir.path(""))
            .status()
            .unwrap()
            .success()
    );
    workdir.write("1.in", "1 2\n#.\n");
    let mut hog = Command::new("taskset")
        .args(["-c", core, "sh", "-c", "while :; do :; done"])
        .spawn()
        .unwrap();
    let args = "walls.toml --reference right.c --time-limit 300ms --input 1.in";
    let output = workdir
        .command(&format!("judge {args} --command 'taskset -c {core} nice -n 19 ./busy'"))
        .output();
    hog.kill().and_then(|()| hog.wait()).unwrap();
    Ran::of(output.unwrap()).exits(0);
}

#[test]
#[ignore = "takes long"]
fn programs_that_differ_in_a_race_are_not_called_wrong() {
    let Some(workdir) = walls(&[("other", "walls++;")]) else { return };
    let _turn = turn();
    let args =
        "bench walls.toml --program right.c --program other.c --family noise --size 9 --json";
    let results = workdir.run(args).exits(1).json();
    assert_eq!([0, 1].map(|row| &results["rows"][row]["status"]), ["disagreement"; 2]);
    assert!(!workdir.read("reports/local/README.md").contains(" is wrong"));
}
