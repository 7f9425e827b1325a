//! Flawed programs are caught and explained, and right ones are not accused.

use std::time::Instant;

use crate::flaws::{Flaw, INVENTED, PUBLISHED};
use crate::{RIGHT, Workdir, can_build, edited, judged, right, turn};

fn puzzle_of(program: &str) -> &str {
    program.split('.').next().unwrap()
}

/// The flawed programs in C and C++, or the others.
fn flaws(is_c: bool) -> impl Iterator<Item = &'static Flaw> {
    PUBLISHED.iter().chain(&INVENTED).filter(move |flaw| flaw.program.contains(".c") == is_c)
}

/// What is wrong with the judge's verdict on a flawed program.
fn complaints(flaw: &Flaw) -> Option<String> {
    if !can_build(flaw.program) {
        return None;
    }
    let (workdir, started) = (Workdir::new(), Instant::now());
    workdir.write(flaw.program, &edited(flaw.program, flaw.edits));
    let entry = judged(
        &workdir,
        &format!("{} {} --seed 1 --cases 2000", puzzle_of(flaw.program), flaw.program),
    );
    let board = entry["board"].as_str().unwrap_or_default();
    let cells: usize = board.lines().skip(1).map(str::len).sum();
    let (verdict, like) = (entry["verdict"].as_str().unwrap(), entry["behaves_like"].as_str());
    let seen = format!(
        "{} {}: {verdict} in {} boards, {cells} cells, like {like:?}",
        flaw.program, flaw.name, entry["cases"]
    );
    println!("{seen}, {:.1?}", started.elapsed());
    let is_listed = flaw.like.is_some_and(|name| entry["notes"].to_string().contains(name));
    let is_right = flaw.verdicts.contains(&verdict)
        && (cells <= 20 || !flaw.is_small)
        && (like == flaw.like || (!flaw.is_plain && (like.is_none() || is_listed)));
    if !is_right {
        return Some(seen);
    }
    assert_eq!(
        workdir.feed("solve --strict", board).exits(0).out.trim(),
        entry["expected"].to_string()
    );
    None
}

#[test]
#[ignore = "takes a minute"]
fn every_flawed_c_program_is_caught_shrunk_and_named_rightly() {
    let _turn = turn();
    assert_eq!(flaws(true).filter_map(complaints).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "takes two minutes"]
fn so_is_every_flawed_program_in_other_languages() {
    let _turn = turn();
    assert_eq!(flaws(false).filter_map(complaints).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "takes a minute"]
fn right_programs_pass_the_largest_and_slowest_boards() {
    let _turn = turn();
    for (name, text) in RIGHT.into_iter().filter(|(name, _)| can_build(name)) {
        let workdir = Workdir::new();
        let entry =
            judged(workdir.write(name, text), &format!("{} {name} --cases 10", puzzle_of(name)));
        assert_eq!(entry["verdict"], "passed", "{entry}");
    }
}

const STOPS_AT_TIES: [(&str, &str); 1] = [("known >= count", "known > count")];

#[test]
#[ignore = "takes long"]
fn a_wrong_answer_is_explained_saved_and_tried_first_next_time() {
    let (_turn, workdir) = (turn(), Workdir::new());
    workdir.write("my $file;.rs", &edited("laser.rs", &STOPS_AT_TIES));
    let ran = workdir.run("judge laser 'my $file;.rs' --seed 1").exits(1);
    assert!(ran.err.contains("rustc ./main.rs -o ./main -O"), "the flags are shown: {}", ran.err);
    let ran = ran.prints("my $file;.rs: wrong-answer").prints("Expected ").prints("A best route:");
    let (_, again) = ran.out.split_once("To reproduce: ").unwrap().1.split_once(" judge ").unwrap();
    assert_eq!(judged(&workdir, again.trim())["verdict"], "wrong-answer");

    let entry = judged(&workdir, "laser 'my $file;.rs'");
    assert_eq!(entry["covered"]["given"], 1);
    assert!(entry["board"].as_str().unwrap().lines().skip(1).map(str::len).sum::<usize>() <= 20);
    assert!(entry["got"].as_i64() > entry["expected"].as_i64());
    assert_eq!(
        workdir.read(&entry["file"].as_str().unwrap().replace(".in", ".ans")).trim(),
        entry["expected"].to_string()
    );
}

#[test]
#[ignore = "takes long"]
fn only_legal_boards_in_the_exact_format_are_sent() {
    let (_turn, workdir) = (turn(), Workdir::new());
    workdir
        .write("findings/no-route.in", "3 1\nC*C\n")
        .write("findings/other-puzzle.in", "2 2\nTE\n00\n");
    for puzzle in ["ice", "laser"] {
        let strict = format!(
            "{} solve --strict --puzzle {puzzle}",
            shell_words::quote(env!("CARGO_BIN_EXE_slidebench"))
        );
        let args = format!("judge {puzzle} --command {} --cases 60", shell_words::quote(&strict));
        workdir.run(&args).exits(0).prints("series").prints("This is no proof");
    }
    workdir
        .run("judge laser --command true --input findings/no-route.in")
        .refuses("the judge promises one");
}

#[test]
#[ignore = "takes long"]
fn several_programs_give_one_table() {
    let (_turn, workdir) = (turn(), Workdir::new());
    workdir.write("good.rs", right("laser.rs")).write("broken.rs", "fn main() {");
    let ran = workdir.run("judge laser good.rs broken.rs --command true --cases 10").exits(1);
    let table: Vec<Vec<&str>> = ran
        .out
        .lines()
        .rev()
        .take(3)
        .map(|line| line.split_whitespace().take(2).collect())
        .collect();
    assert_eq!(
        table,
        [["true", "wrong-answer"], ["broken.rs", "build-error"], ["good.rs", "passed"]]
    );
}

#[test]
#[ignore = "takes long"]
fn programs_race_as_whole_processes_apart_from_solvers() {
    let (_turn, workdir) = (turn(), Workdir::new());
    workdir
        .write("good.rs", right("laser.rs"))
        .write("bad.rs", &edited("laser.rs", &[("mirrors[&ends[1]]", "0")]));
    let args = "bench laser --program good.rs --program bad.rs --solver ray-bfs --family maze --size 90 --json";
    let results = workdir.run(args).exits(1).json();
    let rows = results["rows"].as_array().unwrap();
    let seen: Vec<_> = rows
        .iter()
        .map(|row| ["solver", "clock", "status"].map(|key| row[key].as_str().unwrap()))
        .collect();
    let expected = [
        ["slidebench solve", "whole-process", "ok"],
        ["ray-bfs", "whole-process", "ok"],
        ["good.rs", "whole-process", "ok"],
        ["bad.rs", "whole-process", "wrong-answer"],
        ["ray-bfs", "in-process", "ok"],
    ];
    assert_eq!(seen, expected);
    assert!(rows[1]["startup_ns"].is_u64() && rows[1]["work"]["scanned"].is_null());
    let readme = workdir.read("reports/local/README.md");
    assert!(
        readme.contains("## Laser mirrors, as whole processes\n")
            && readme.contains("| start-up |")
    );
    workdir.run("bench laser --program good.rs --size 101").refuses("legal boards only");
    workdir.run("bench --program good.rs").refuses("name the puzzle");
}
