//! No command loses a file of the user's, or puts a part of a result in place of a whole one.

use crate::Desk;

const SMALL_RUN: &str = "bench laser --solver ray-bfs --family maze --size 20 --out run";
const SMALL_HUNT: &str = "hunt laser --solver ray-bfs --size 8 --cases 20";

#[test]
fn a_users_file_beside_the_results_is_kept() {
    let desk = Desk::new();
    desk.run(SMALL_RUN).exits(0);
    for name in ["run/README.md", "run/index.html", "run/results.csv"] {
        let ours = desk.read(name);
        desk.write(name, "mine");
        desk.run(SMALL_RUN).refuses("is not part of a report");
        desk.run("report run").refuses("is not part of a report");
        assert_eq!(desk.read(name), "mine");
        desk.write(name, &ours);
    }
    let ours = desk.read("run/README.md");
    desk.write("run/README.md", &format!("{ours}My notes\n"))
        .run("report run")
        .refuses("has been edited");
    desk.write("run/README.md", &ours.replace('\n', "\r\n")).run("report run").exits(0);
    // Which plots a run has is known only at its end, and the run must not be lost then.
    let plot = format!("run/plots/{}", desk.tree("run/plots").keys().next().unwrap());
    assert!(desk.write(&plot, "mine").run(SMALL_RUN).exits(0).err.contains("this run is in"));
    assert!(desk.read(&plot) == "mine" && desk.path("run/new/results.json").exists());
}

#[test]
fn a_hunt_replaces_only_an_earlier_hunt() {
    let desk = Desk::new();
    let hunt = |seed: u32| desk.run(&format!("{SMALL_HUNT} --seed {seed} --out w.in"));
    desk.write("w.ans", "7");
    hunt(1).refuses("w.ans is not an earlier result");
    std::fs::remove_file(desk.path("w.ans")).unwrap();
    hunt(1).exits(0);
    let first = desk.read("w.in");
    hunt(2).exits(0);
    assert_ne!(desk.read("w.in"), first);
    desk.write("w.in", "2 1\nCC\n");
    hunt(1).refuses("w.in is not an earlier result");
    assert_eq!(desk.read("w.in"), "2 1\nCC\n");
}

#[test]
fn no_output_may_be_an_input() {
    let desk = Desk::new();
    desk.write("m.c", "int main() {}").write("board.svg", "2 1\nCC\n");
    desk.run("hunt laser --program m.c --out ./m.c").refuses("is an input of this command");
    desk.run("hunt laser --command 'tcc -run m.c' --out m.c")
        .refuses("is an input of this command");
    desk.run("show board.svg --out board.svg").refuses("is an input of this command");
    assert_eq!(desk.read("m.c"), "int main() {}");
}

#[test]
fn a_picture_replaces_only_an_earlier_picture() {
    let desk = Desk::new();
    desk.write("a.in", "2 1\nCC\n").write("b.in", "3 1\nC.C\n");
    for ending in ["svg", "png", "gif", "html"] {
        for board in ["a.in", "b.in"] {
            desk.run(&format!("show {board} --solver ray-bfs --out ours.{ending}")).exits(0);
        }
        desk.write(&format!("photo.{ending}"), "mine");
        desk.run(&format!("show a.in --out photo.{ending}")).refuses("is not an earlier result");
    }
}

#[test]
fn a_finding_that_was_edited_is_kept() {
    let desk = Desk::new();
    let file = || {
        let found =
            desk.run("fuzz --solver one-c-per-row --seed 1 --cases 50 --json").exits(1).json();
        found["findings"][0]["file"].as_str().unwrap().to_owned()
    };
    let first = file();
    assert_eq!(file(), first);
    desk.write(&first, "mine");
    assert_ne!(file(), first);
    assert_eq!(desk.read(&first), "mine");
}

#[test]
fn nothing_is_called_saved_that_was_not() {
    let desk = Desk::new();
    desk.write("file", "mine").write("t/a.in", "2 1\nCC\n").write("t/a.ans", "0\n");
    let judge = cfg!(target_os = "linux").then_some("judge laser --command true");
    for command in ["fuzz --solver one-c-per-row --seed 1 --cases 50", "suite score laser t"]
        .into_iter()
        .chain(judge)
    {
        let ran = desk.run(&format!("{command} --out file/below")).exits(2);
        assert!(ran.err.contains("cannot write") && ran.out.contains('C'), "{}", ran.err);
        assert!(!ran.out.contains("below"), "{}", ran.out);
    }
}

#[cfg(target_os = "linux")]
mod signals {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use super::*;
    use crate::desk::Ran;

    fn start(command: &mut Command) -> Child {
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn signal(child: &Child, name: &str) {
        assert!(
            Command::new("kill").args([name, &child.id().to_string()]).status().unwrap().success()
        );
    }

    /// A run that picks its seed says so once it is ready for signals.
    fn wait_for_seed(child: &mut Child) {
        let mut line = String::new();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert!(line.contains("--seed"), "{line}");
    }

    #[test]
    fn an_interrupted_run_goes_beside_a_complete_one() {
        let desk = Desk::new();
        desk.run(SMALL_RUN).exits(0);
        let complete = desk.tree("run");
        // Each try waits longer, until a workload has had the time to finish.
        let stopped = [1, 4, 16].into_iter().find_map(|seconds| {
            let child = start(&mut desk.command("bench laser --out run"));
            std::thread::sleep(Duration::from_secs(seconds));
            signal(&child, "-INT");
            let output = child.wait_with_output().unwrap();
            desk.path("run/interrupted").exists().then(|| Ran::of(output))
        });
        assert!(stopped.unwrap().exits(130).err.contains("this run is in run/interrupted"));
        let mut now = desk.tree("run");
        assert!(now["interrupted/results.json"].contains(r#""complete": false"#));
        now.retain(|name, _| !name.starts_with("interrupted/"));
        assert_eq!(now, complete);
    }

    #[test]
    fn a_closed_terminal_loses_no_finding() {
        let desk = Desk::new();
        let mut command = Command::new("env");
        command.args(["--default-signal=HUP", env!("CARGO_BIN_EXE_slidebench")]);
        command.args("fuzz --solver starts-right-only --time 5m".split(' '));
        let mut child = start(command.current_dir(desk.path("")));
        wait_for_seed(&mut child);
        drop(child.stdout.take());
        signal(&child, "-HUP");
        signal(&child, "-HUP");
        assert_eq!(child.wait().unwrap().code(), Some(1));
        assert_eq!(desk.tree("findings").len(), 2);
    }

    #[test]
    fn a_run_under_nohup_outlives_its_terminal() {
        let desk = Desk::new();
        let mut command = Command::new("nohup");
        command
            .arg(env!("CARGO_BIN_EXE_slidebench"))
            .args(["fuzz", "--time", "1s"])
            .stdin(Stdio::null());
        let mut child = start(command.current_dir(desk.path("")));
        wait_for_seed(&mut child);
        signal(&child, "-HUP");
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
    }

    #[test]
    fn a_hunt_that_is_stopped_at_once_blames_nothing() {
        let desk = Desk::new();
        let hunt = "hunt laser --command \"sh -c 'touch started; sleep 300'\" --time-limit 5m";
        let child = start(&mut desk.command(hunt));
        assert!(
            (0..2000)
                .inspect(|_| std::thread::sleep(Duration::from_millis(10)))
                .any(|_| desk.path("started").exists())
        );
        signal(&child, "-INT");
        assert!(!Ran::of(child.wait_with_output().unwrap()).exits(130).err.contains("error"));
    }

    #[test]
    fn an_interrupted_hunt_goes_beside_a_complete_one() {
        let desk = Desk::new();
        desk.run(&format!("{SMALL_HUNT} --out w.in")).exits(0);
        let complete = desk.read("w.in");
        let mut child =
            start(&mut desk.command("hunt laser --solver ray-bfs --size 9 --time 5m --out w.in"));
        wait_for_seed(&mut child);
        signal(&child, "-INT");
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
        assert!(
            desk.read("w.in") == complete && desk.read("w-interrupted.in").starts_with("9 9\n")
        );
    }
}
