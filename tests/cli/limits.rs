//! Input past the limits, and disks that take nothing, under a cap of 2 GiB.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::{Ran, Workdir};

/// Runs a line in a shell, in which `$0` is the binary.
fn capped(workdir: &Workdir, line: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -v 2097152; {line}"), env!("CARGO_BIN_EXE_slidebench")]);
    Ran::of(shell.current_dir(workdir.path("")).output().unwrap())
}

#[test]
fn input_past_a_limit_is_refused() {
    let workdir = Workdir::new();
    for (line, message) in [
        (r#"yes | "$0" solve"#, "past the limit"),
        (r#"yes RRRRRRRRRR | "$0" show -"#, "past the limit"),
        (r#""$0" solve /dev/zero"#, "past the limit"),
        (r#"truncate -s 1T huge && "$0" solve huge"#, "past the limit"),
        (r#"printf '50000 50000\nTE\n' | "$0" solve"#, "past the limit"),
        (r#"printf '10000 10000\nTE\n' | "$0" solve"#, "the row has 2 cells, not 10000"),
        (r#""$0" gen ice random --size 99999999999"#, "past the limit"),
        (r#""$0" bench --size 50000"#, "past the limit"),
        (r#""$0" hunt ice --solver dial --size 9000"#, "past the limit"),
        (r#""$0" hunt ice --solver dial --jobs 99999"#, "--jobs"),
        (r#""$0" fuzz --cases 99999999999999"#, "--cases"),
        (r#"mkdir r && ln -s /dev/zero r/results.json && "$0" report r"#, "damaged"),
    ] {
        capped(&workdir, line).refuses(message);
    }
}

#[test]
fn the_longest_sides_are_drawn_solved_and_shown() {
    let workdir = Workdir::new();
    for size in ["50000x2", "2x50000"] {
        for family in ["ice cliffs", "laser zigzag"] {
            let line = format!(
                r#""$0" gen {family} --size {size} > b && "$0" solve b && "$0" show b --out b.png"#
            );
            capped(&workdir, &line).exits(0).prints(size);
        }
    }
}

#[test]
fn a_full_disk_is_an_error_and_loses_nothing() {
    let workdir = Workdir::new();
    capped(&workdir, r#""$0" gen laser maze --size 99 > /dev/full"#)
        .refuses("cannot write to standard output");
    workdir
        .write("r/results.json", include_str!("../fixtures/format-1/results.json"))
        .run("report r")
        .exits(0);
    let before = workdir.tree("r");
    // A limit on the size of files fails a write half way, as a full disk does.
    let bench = r#"trap '' XFSZ; ulimit -f 4; "$0" bench laser --family maze --size 9 --solver ray-bfs --out r"#;
    assert!(capped(&workdir, bench).exits(2).err.contains("cannot write r/"));
    assert_eq!(workdir.tree("r"), before);
}
