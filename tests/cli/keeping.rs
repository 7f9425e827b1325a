//! No command loses a file of the user's, or puts a part of a result in place of a whole one.

use crate::Workdir;

const SMALL_RUN: &str = "bench laser --solver ray-bfs --family maze --size 20 --out run";
const SMALL_HUNT: &str = "hunt laser --solver ray-bfs --size 8 --cases 20";

#[test]
fn a_users_file_beside_the_results_is_kept() {
    let workdir = Workdir::new();
    workdir.run(SMALL_RUN).exits(0);
    for name in ["run/README.md", "run/index.html", "run/results.csv"] {
        let ours = workdir.read(name);
        workdir.write(name, "mine");
        workdir.run(SMALL_RUN).refuses("is not part of a report");
        workdir.run("report run").refuses("is not part of a report");
        assert_eq!(workdir.read(name), "mine");
        workdir.write(name, &ours);
    }
    let ours = workdir.read("run/README.md");
    workdir
        .write("run/README.md", &format!("{ours}My notes\n"))
        .run("report run")
        .refuses("has been edited");
    workdir.write("run/README.md", &ours.replace('\n', "\r\n")).run("report run").exits(0);
    // Which plots a run has is known only at its end, and the run must not be lost then.
    let plot = format!("run/plots/{}", workdir.tree("run/plots").keys().next().unwrap());
    assert!(workdir.write(&plot, "mine").run(SMALL_RUN).exits(0).err.contains("this run is in"));
    assert!(workdir.read(&plot) == "mine" && workdir.path("run/new/results.json").exists());
}

#[test]
fn a_hunt_replaces_only_an_earlier_hunt() {
    let workdir = Workdir::new();
    let hunt = |seed: u32| workdir.run(&format!("{SMALL_HUNT} --seed {seed} --out w.in"));
    workdir.write("w.ans", "7");
    hunt(1).refuses("w.ans is not an earlier result");
    std::fs::remove_file(workdir.path("w.ans")).unwrap();
    hunt(1).exits(0);
    let first = workdir.read("w.in");
    hunt(2).exits(0);
    assert_ne!(workdir.read("w.in"), first);
    workdir.write("w.in", "2 1\nCC\n");
    hunt(1).refuses("w.in is not an earlier result");
    assert_eq!(workdir.read("w.in"), "2 1\nCC\n");
}

#[test]
fn no_output_may_be_an_input() {
    let workdir = Workdir::new();
    workdir.write("m.c", "int main() {}").write("board.svg", "2 1\nCC\n");
    workdir.run("hunt laser --program m.c --out ./m.c").refuses("is an input of this command");
    workdir
        .run("hunt laser --command 'tcc -run m.c' --out m.c")
        .refuses("is an input of this command");
    workdir.run("show board.svg --out board.svg").refuses("is an input of this command");
    assert_eq!(workdir.read("m.c"), "int main() {}");
}

#[test]
fn a_picture_replaces_only_an_earlier_picture() {
    let workdir = Workdir::new();
    workdir.write("a.in", "2 1\nCC\n").write("b.in", "3 1\nC.C\n");
    for ending in ["svg", "png", "gif", "html"] {
        for board in ["a.in", "b.in"] {
            workdir.run(&format!("show {board} --solver ray-bfs --out ours.{ending}")).exits(0);
        }
        workdir.write(&format!("photo.{ending}"), "mine");
        workdir.run(&format!("show a.in --out photo.{ending}")).refuses("is not an earlier result");
    }
}

#[test]
fn a_finding_that_was_edited_is_kept() {
    let workdir = Workdir::new();
    let file = || {
        let found =
            workdir.run("fuzz --solver one-c-per-row --seed 1 --cases 50 --json").exits(1).json();
        found["findings"][0]["file"].as_str().unwrap().to_owned()
    };
    let first = file();
    assert_eq!(file(), first);
    workdir.write(&first, "mine");
    assert_ne!(file(), first);
    assert_eq!(workdir.read(&first), "mine");
}

#[test]
fn nothing_is_called_saved_that_was_not() {
    let workdir = Workdir::new();
    workdir.write("file", "mine").write("t/a.in", "2 1\nCC\n").write("t/a.ans", "0\n");
    let judge = cfg!(target_os = "linux").then_some("judge laser --command true");
    for command in ["fuzz --solver one-c-per-row --seed 1 --cases 50", "suite score laser t"]
        .into_iter()
        .chain(judge)
    {
        let ran = workdir.run(&format!("{command} --out file/below")).exits(2);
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
    use crate::workdir::Ran;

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
    fn a_signal_that_comes_twice_loses_no_finding() {
        let workdir = Workdir::new();
        let mut child = start(&mut workdir.command("fuzz laser --solver one-c-per-row --time 60s"));
        wait_for_seed(&mut child);
        std::thread::sleep(Duration::from_millis(500));
        // The second comes while the first is still being acted on, as it does from `timeout`.
        let twice =
            format!("kill -STOP {0}; kill -TERM {0}; kill -INT {0}; kill -CONT {0}", child.id());
        assert!(Command::new("sh").args(["-c", &twice]).status().unwrap().success());
        Ran::of(child.wait_with_output().unwrap()).exits(1);
        assert!(!workdir.tree("findings").is_empty());
    }

    #[test]
    fn a_second_run_into_one_folder_is_refused_before_it_starts() {
        let workdir = Workdir::new();
        let mut first = start(&mut workdir.command("bench laser --out run"));
        // Its first line comes once it has the folder: a warning of a debug build, or its progress.
        BufReader::new(first.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        let second = workdir.run(SMALL_RUN);
        signal(&first, "-INT");
        first.wait_with_output().unwrap();
        second.refuses("another run is using run");
        workdir.run(SMALL_RUN).exits(0);
    }

    #[test]
    fn an_interrupted_run_goes_beside_a_complete_one() {
        let workdir = Workdir::new();
        workdir.run(SMALL_RUN).exits(0);
        let complete = workdir.tree("run");
        // Each try waits longer, until a workload has had the time to finish.
        let stopped = [1, 4, 16].into_iter().find_map(|seconds| {
            let child = start(&mut workdir.command("bench laser --out run"));
            std::thread::sleep(Duration::from_secs(seconds));
            signal(&child, "-INT");
            let output = child.wait_with_output().unwrap();
            workdir.path("run/interrupted").exists().then(|| Ran::of(output))
        });
        assert!(stopped.unwrap().exits(130).err.contains("this run is in run/interrupted"));
        let mut now = workdir.tree("run");
        assert!(now["interrupted/results.json"].contains(r#""complete": false"#));
        now.retain(|name, _| !name.starts_with("interrupted/"));
        assert_eq!(now, complete);
    }

    #[test]
    fn a_closed_terminal_loses_no_finding() {
        let workdir = Workdir::new();
        let mut command = Command::new("env");
        command.args(["--default-signal=HUP", env!("CARGO_BIN_EXE_slidebench")]);
        command.args("fuzz --solver starts-right-only --time 5m".split(' '));
        let mut child = start(command.current_dir(workdir.path("")));
        wait_for_seed(&mut child);
        drop(child.stdout.take());
        signal(&child, "-HUP");
        signal(&child, "-HUP");
        assert_eq!(child.wait().unwrap().code(), Some(1));
        assert_eq!(workdir.tree("findings").len(), 2);
    }

    #[test]
    fn a_run_under_nohup_outlives_its_terminal() {
        let workdir = Workdir::new();
        let mut command = Command::new("nohup");
        command
            .arg(env!("CARGO_BIN_EXE_slidebench"))
            .args(["fuzz", "--time", "1s"])
            .stdin(Stdio::null());
        let mut child = start(command.current_dir(workdir.path("")));
        wait_for_seed(&mut child);
        signal(&child, "-HUP");
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
    }

    #[test]
    fn a_hunt_that_is_stopped_at_once_blames_nothing() {
        let workdir = Workdir::new();
        let hunt = "hunt laser --command \"sh -c 'touch started; sleep 300'\" --time-limit 5m";
        let child = start(&mut workdir.command(hunt));
        assert!(
            (0..2000)
                .inspect(|_| std::thread::sleep(Duration::from_millis(10)))
                .any(|_| workdir.path("started").exists())
        );
        signal(&child, "-INT");
        assert!(!Ran::of(child.wait_with_output().unwrap()).exits(130).err.contains("error"));
    }

    #[test]
    fn an_interrupted_hunt_goes_beside_a_complete_one() {
        let workdir = Workdir::new();
        workdir.run(&format!("{SMALL_HUNT} --out w.in")).exits(0);
        let complete = workdir.read("w.in");
        let mut child = start(
            &mut workdir.command("hunt laser --solver ray-bfs --size 9 --time 5m --out w.in"),
        );
        wait_for_seed(&mut child);
        signal(&child, "-INT");
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
        assert!(
            workdir.read("w.in") == complete
                && workdir.read("w-interrupted.in").starts_with("9 9\n")
        );
    }
}
