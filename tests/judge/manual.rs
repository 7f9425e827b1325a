//! The commands that the manual and the help show.

use std::path::Path;
use std::process::Command;

use regex::Regex;

use crate::workdir::Ran;
use crate::{Workdir, can_build, edited, has_tool, turn};

/// The name and the text of each page.
fn pages() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths =
        [root.to_owned(), root.join("docs")].into_iter().flat_map(|dir| dir.read_dir().unwrap());
    let paths = paths
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("md".as_ref()));
    paths
        .map(|path| (path.to_str().unwrap().to_owned(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

/// The help of a command and of all below it.
fn helps(workdir: &Workdir, command: &str) -> Vec<String> {
    let help = workdir.run(&format!("{command} --help")).exits(0).out;
    let listed =
        help.split_once("Commands:\n").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap());
    let names = listed
        .lines()
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let below: Vec<String> = names
        .filter(|name| *name != "help")
        .flat_map(|name| helps(workdir, &format!("{command} {name}")))
        .collect();
    assert!(
        help.rsplit("Options:").next().unwrap().contains(&format!(" slidebench{command} ")),
        "no example in {help}"
    );
    [vec![help], below].concat()
}

/// This covers also the commands that take too long to run here.
#[test]
fn every_help_has_an_example_and_every_command_shown_has_real_flags() {
    let workdir = Workdir::new();
    let helps = helps(&workdir, "");
    assert!(helps.len() > 15);
    let examples = helps.iter().map(|help| help.rsplit("\nOptions:").next().unwrap().to_owned());
    let command = Regex::new(
        r"(?m)(?:(?:^ *|`|\| )slidebench|cargo run --release --) ([a-z]+(?: [^\s`|>#]+)*)",
    )
    .unwrap();
    let mut count = 0;
    for text in pages().into_iter().map(|(_, text)| text).chain(examples) {
        for found in command.captures_iter(&text) {
            // An argument that is not known is an error even before `--help`.
            workdir.run(&format!("{} --help", found[1].trim_end_matches(" \\"))).exits(0);
            count += 1;
        }
    }
    assert!(count > 60, "{count}");
}

/// A `sh` block is run, each page in a folder of its own. A `bash` block is not.
#[test]
#[ignore = "takes a minute"]
fn every_example_in_the_manual_runs() {
    if !can_build("laser.py") || !has_tool("parallel") {
        return;
    }
    let _turn = turn();
    let binaries = Path::new(env!("CARGO_BIN_EXE_slidebench")).parent().unwrap();
    let search_path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let block = Regex::new(r"(?s)```sh\n(.*?)```").unwrap();
    for (name, text) in pages() {
        let workdir = Workdir::new();
        workdir.write("mine.py", &edited("laser.py", &[("10**9", "0")]));
        let lines =
            block.captures_iter(&text).flat_map(|found| found.get(1).unwrap().as_str().lines());
        for line in lines.filter(|line| !line.starts_with("cargo ")) {
            let mut shell = Command::new("sh");
            let ran = Ran::of(
                shell
                    .args(["-c", line])
                    .env("PATH", &search_path)
                    .current_dir(workdir.path(""))
                    .output()
                    .unwrap(),
            );
            let is_flawed =
                ["mine.py", "one-count-per-cell"].iter().any(|name| line.contains(name));
            // A suite that catches a flawed program has done nothing wrong.
            let is_finding = is_flawed && !line.contains(" suite ");
            assert_eq!(ran.code, i32::from(is_finding), "{name}: {line}\n{}{}", ran.out, ran.err);
        }
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let link = Regex::new(r"\]\(([^)#]*)#?([^)]*)\)").unwrap();
    for (name, text) in pages() {
        for (_, [file, anchor]) in link.captures_iter(&text).map(|found| found.extract()) {
            let target = if file.is_empty() {
                name.clone().into()
            } else {
                Path::new(&name).with_file_name(file)
            };
            let page = std::fs::read_to_string(target).unwrap_or_else(|_| panic!("{name}: {file}"));
            let slug = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace([',', '?'], "")
            };
            assert!(
                anchor.is_empty()
                    || page.lines().any(|line| line.starts_with('#') && slug(line) == anchor),
                "{name}: {file}#{anchor}"
            );
        }
    }
}
