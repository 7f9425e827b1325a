//! Running the binary in a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run commands in.
pub struct Workdir(TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Workdir {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The name and text of every file in a folder and below it.
    pub fn tree(&self, dir: &str) -> BTreeMap<String, String> {
        let root = self.path(dir);
        let paths =
            walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
        let entry = |path: PathBuf| {
            (
                path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"),
                fs::read_to_string(path).unwrap(),
            )
        };
        paths.filter(|path| path.is_file()).map(entry).collect()
    }

    /// `args` is split as a shell would split it.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slidebench"));
        command.args(shell_words::split(args).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn feed(&self, args: &str, input: &str) -> Ran {
        Ran::of(
            assert_cmd::Command::from_std(self.command(args)).write_stdin(input).output().unwrap(),
        )
    }

    pub fn run(&self, args: &str) -> Ran {
        self.feed(args, "")
    }
}

impl Ran {
    pub fn of(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in {}", self.out);
        self
    }

    /// Exit code 2, nothing on standard output, and this in the message.
    #[track_caller]
    pub fn refuses(self, text: &str) {
        assert!(
            self.code == 2 && self.out.is_empty() && self.err.contains(text),
            "{}: {}{}",
            self.code,
            self.out,
            self.err
        );
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
