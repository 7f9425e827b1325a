//! `solve`, `gen` and `list`.

use std::process::Stdio;

use serde_json::json;

use crate::{ICE, LASER, Workdir};

#[test]
fn prints_just_the_answer_for_each_board() {
    let workdir = Workdir::new();
    workdir.write("a", ICE).write("b", LASER).write("c", "3 1\nC*C\n");
    assert_eq!(workdir.run("solve a b c").exits(0).out, "12\n2\n-1\n");
    assert_eq!(workdir.run("solve a b c --solver all").exits(0).out, "12\n2\n-1\n");
    let piped = workdir.feed("solve", ICE).exits(0);
    assert_eq!((piped.out.as_str(), piped.err.as_str()), ("12\n", ""));
}

#[test]
fn prints_the_moves() {
    let workdir = Workdir::new();
    let ice = "12\nright from row 1, column 1 to row 1, column 3: time 12, total 12\n\
               down  from row 1, column 3 to row 2, column 3: time 0, total 12\n";
    assert_eq!(workdir.feed("solve --route", ICE).out, ice);
    workdir
        .feed("solve --route", LASER)
        .prints("row 2, column 1: mirror \\\n")
        .prints("row 2, column 3: mirror /\n");
    let board = &workdir.feed("solve --route --json", LASER).json()["boards"][0];
    assert_eq!((&board["answer"], &board["route"][2]["heading"]), (&json!(2), &json!("up")));
}

#[test]
fn a_specimen_that_crashes_or_runs_away_is_a_finding() {
    let workdir = Workdir::new();
    workdir.feed("solve --solver one-c-per-row", LASER).exits(1).prints("it panicked");
    let chain = workdir.run("gen laser chain --size 100x7").out;
    workdir.feed("solve --solver requeues-ties", &chain).exits(1).prints("over its work budget");
}

#[test]
fn strict_takes_only_what_the_judge_sends() {
    let workdir = Workdir::new();
    workdir.feed("solve --strict", LASER).exits(0);
    workdir.feed("solve --strict", "3 1\nC*C\n").refuses("the judge promises one");
    workdir.feed("solve --strict", "2 1\nTE\n").refuses("from 2x2 to 500x500");
    workdir
        .feed("solve --strict", "2 1\r\nCC\r\n")
        .refuses("line 1, column 4: found a carriage return");
}

#[test]
fn bad_input_names_the_file_the_place_and_the_cause() {
    let workdir = Workdir::new();
    workdir.write("typo.in", "3 2\nT0O\n00E\n").write("ice.in", ICE);
    workdir
        .run("solve typo.in")
        .refuses("typo.in: line 2, column 3: 'O' is not a cell; the ice cells");
    workdir
        .run("solve ice.in --puzzle laser")
        .refuses("ice.in: line 2, column 1: 'T' is not a cell");
    workdir.run("solve absent.in").refuses("absent.in: ");
    workdir.run("solve 'a\x1b[2J'").refuses(r"a\u{1b}[2J: ");
    workdir.run("solve").refuses("standard input: the file is empty");
}

#[test]
fn an_unknown_name_lists_the_valid_ones() {
    let workdir = Workdir::new();
    workdir.run("list fire").refuses("the puzzles are ice, laser");
    workdir.run("gen ice maze --size 9").refuses("ice has random, sparse, dense, stairs");
    workdir.run("bench --family nope").refuses("laser has random, sparse, dense, chain");
    workdir.run("fuzz laser --solver dial").refuses("laser has cell-heap, dijkstra");
    workdir.feed("solve --solver dial", LASER).refuses("laser has cell-heap, dijkstra");
}

#[test]
fn gen_repeats_and_states_its_limits() {
    let workdir = Workdir::new();
    let board =
        |seed| workdir.run(&format!("gen ice random --size 30x20 --seed {seed}")).exits(0).out;
    assert!(board(1).starts_with("30 20\n"));
    assert_eq!(board(1), board(1));
    assert_ne!(board(1), board(2));
    workdir.run("gen ice stairs --size 6x100").refuses("whose minimum is 7x7");
    workdir.run("gen ice stairs --size 20000").refuses("past the limit");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = Workdir::new().command("gen laser maze --size 1000");
    let mut child =
        command.current_dir(".").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn list_has_the_keys_that_scripts_use() {
    let listed = Workdir::new().run("list --json").exits(0).json();
    let [ice, laser] = [0, 1].map(|index| &listed["puzzles"][index]);
    assert_eq!(
        [&ice["name"], &ice["solvers"][0]["name"], &ice["solvers"][0]["kind"]],
        ["ice", "bfs", "classic"]
    );
    assert_eq!(
        [&laser["families"][3]["name"], &laser["specimens"][0]["name"]],
        ["chain", "requeues-ties"]
    );
    assert!(!Workdir::new().run("list").out.contains('\x1b'), "no colour in a pipe");
}

#[test]
fn every_command_reads_a_pasted_board_and_says_so_once() {
    let workdir = Workdir::new();
    workdir.write(
        "pasted",
        "**********************\r\n4,3\r\nt,5,7,r\r\nh,0,e,0\r\n0,0,0,0\r\n\r\noutput\r\n12\r\n",
    );
    assert_eq!(workdir.run("solve pasted").out, "12\n");
    for command in ["solve", "show", "fuzz --input"] {
        let ran = workdir.run(&format!("{command} pasted")).exits(0);
        assert!(
            ran.err.starts_with("note: pasted: took line ends") && ran.err.lines().count() == 1,
            "{}",
            ran.err
        );
    }
    workdir.run("solve --strict pasted").refuses("line 1, column 1");
}

#[test]
fn a_refusal_shows_the_line() {
    Workdir::new().feed("solve", "3 2\n\tT0O\n00E\n").refuses("\n     2 |  T0O\n       |    ^\n");
}

#[test]
fn a_map_is_solved_shown_and_benchmarked() {
    let workdir = Workdir::new();
    workdir.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    assert_eq!(workdir.run("solve a.map --ends 0,0:2,0").exits(0).out, "2\n");
    let seeded = workdir.run("show a.map --seed 5").exits(0);
    let ends = seeded.err.split_once("read a map, with ").unwrap().1;
    assert_eq!(workdir.run(&format!("show a.map {ends}")).out, seeded.out);
    let results = workdir.run("bench --input a.map --solver ray-bfs --json").exits(0).json();
    assert_eq!(results["rows"][0]["workload"], "a.map");
    workdir.run("solve a.map --ends 1,0:2,0").refuses("1,0 is not one");
    workdir.run("solve a.map --ends 1").refuses("X,Y:X,Y");
}

#[test]
fn completions_know_the_commands_and_the_names() {
    for shell in ["bash", "zsh", "fish"] {
        Workdir::new()
            .run(&format!("completions {shell}"))
            .exits(0)
            .prints("exhaustive")
            .prints("reverse-graph");
    }
}

#[test]
fn no_arguments_show_where_to_begin() {
    assert!(Workdir::new().run("").err.contains("Where to begin"));
}
