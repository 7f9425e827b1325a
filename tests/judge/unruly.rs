//! Whatever a buggy program does, it gets the right verdict and leaves nothing behind.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::{Workdir, turn};

fn desk_with_program() -> Workdir {
    let workdir = Workdir::new();
    workdir.write("unruly.rs", include_str!("programs/unruly.rs.txt")).write("ids", "");
    assert!(
        Command::new("rustc")
            .arg("unruly.rs")
            .current_dir(workdir.path(""))
            .status()
            .unwrap()
            .success()
    );
    fs::create_dir(workdir.path("tmp")).unwrap();
    workdir
}

fn command(workdir: &Workdir, how: &str, flags: &str) -> Command {
    let mut command = workdir
        .command(&format!("judge laser --command './unruly {how} ids' --out found-{how} {flags}"));
    command.env("TMPDIR", workdir.path("tmp")).stderr(Stdio::null());
    command
}

fn survivors(workdir: &Workdir) -> Vec<String> {
    workdir
        .read("ids")
        .lines()
        .filter(|id| Path::new("/proc").join(id).exists())
        .map(str::to_owned)
        .collect()
}

#[track_caller]
fn assert_nothing_is_left(workdir: &Workdir) {
    assert_eq!(survivors(workdir), [""; 0]);
    assert_eq!(fs::read_dir(workdir.path("tmp")).unwrap().count(), 0);
}

#[test]
#[ignore = "takes long"]
fn each_kind_of_misbehaviour_gets_its_verdict() {
    let (_turn, workdir) = (turn(), desk_with_program());
    let cases = [
        ("loop", "time-limit", "endless loop"),
        ("sleep", "time-limit", "asleep"),
        ("flood", "wrong-answer", ""),
        ("flood-errors", "crash", ""),
        ("hog", "memory-limit", ""),
        ("child-hogs", "memory-limit", ""),
        ("leave-child", "wrong-answer", ""),
        ("never-read", "wrong-answer", ""),
        ("abort", "crash", ""),
        ("random", "wrong-answer", "does not repeat"),
    ];
    for (how, verdict, note) in cases {
        let time = if verdict == "time-limit" { "200ms" } else { "5s" };
        let output =
            command(&workdir, how, &format!("--time-limit {time} --memory-limit 64 --json"))
                .output()
                .unwrap();
        let entry = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["programs"][0];
        assert_eq!((output.status.code(), &entry["verdict"]), (Some(1), &verdict.into()), "{how}");
        assert!(entry["notes"].to_string().contains(note), "{how}: {}", entry["notes"]);
        assert_nothing_is_left(&workdir);
    }
    let output =
        command(&workdir, "control-codes", "").env("CLICOLOR_FORCE", "1").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains(r"\u{1b}[2J") && text.contains("title"), "{text}");
    assert!(!["\x1b[2J", "\x1b]", "\x07", "\r", "\u{9b}"].iter().any(|code| text.contains(code)));
}

#[test]
fn ctrl_c_or_the_judges_own_death_ends_the_program() {
    let (_turn, workdir) = (turn(), desk_with_program());
    let wait_until = |is_done: &dyn Fn() -> bool| {
        assert!(
            (0..1000).inspect(|_| std::thread::sleep(Duration::from_millis(10))).any(|_| is_done())
        );
    };
    for signal in ["-INT", "-KILL"] {
        let judge =
            command(&workdir, "sleep", "--time-limit 5m").stdout(Stdio::piped()).spawn().unwrap();
        wait_until(&|| !survivors(&workdir).is_empty());
        Command::new("kill").args([signal, &judge.id().to_string()]).status().unwrap();
        let output = judge.wait_with_output().unwrap();
        if signal == "-INT" {
            assert_eq!(
                (output.status.code(), output.stdout),
                (Some(130), Vec::new()),
                "no verdict"
            );
            assert_nothing_is_left(&workdir);
        }
        wait_until(&|| survivors(&workdir).is_empty());
    }
}
