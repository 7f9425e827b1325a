//! Outside programs: building them, running them under limits, and reading their answers.
//!
//! The limits stop a program that has a bug. They are no sandbox: a program can do all that its user can.

mod build;
mod files;
mod java;
mod language;
mod launch;
mod limits;

mod sanitizers;
mod source;
mod verdict;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use build::Dialect;
pub use build::{BuildFailure, SourceFile};
pub use files::DataFiles;
pub use language::Language;
use launch::{Caps, Job, STDERR, STDIN, STDOUT};
pub use launch::{Ending, Usage, check_supported, serve_if_asked};
pub use limits::{LimitRules, Limits};

pub use sanitizers::{Fault, Inspection, Sanitized};
use tempfile::TempDir;
pub use verdict::Verdict;

pub(crate) const MIB: u64 = 1 << 20;
/// How much of the end of standard error is kept.
const KEPT_ERRORS: u64 = 16 << 10;

/// Why a program could not be tried. None of these is the program's fault.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum ProgramError {
    #[error("outside programs cannot be run here: {0}")]
    Unsupported(&'static str),
    #[error("{}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(
        "{}: cannot tell the language; use --language, or --command for anything else. The endings \
         known are .c, .cpp, .cc, .cxx, .py, .java, .rs, .js and .mjs",
        path.display()
    )]
    UnknownLanguage { path: PathBuf },
    #[error("{}: {language} needs `{tool}`, which is not installed or not on the search path", path.display())]
    MissingTool { path: PathBuf, language: Language, tool: &'static str },
    #[error("the command `{0}` is empty, or has a quote that is not closed")]
    BadCommand(String),
    #[error("cannot start `{program}`: {cause}")]
    NotStarted { program: String, cause: String },
    #[error("cannot run a program in a scratch folder: {0}")]
    Scratch(#[from] io::Error),
    #[error("interrupted")]
    Cancelled,
}

/// A program that is ready to run. Its scratch folder goes when it is dropped.
#[derive(Debug)]
pub struct Program {
    /// The source's path, or the command.
    pub name: String,
    /// The commands that built it and that run it.
    pub how: String,
    pub limits: Limits,
    pub files: DataFiles,
    command: Vec<OsString>,
    /// What it was built from. A source runs in an empty folder, as on a judge, and a command where
    /// the user is.
    source: Option<(SourceFile, Dialect)>,
    scratch: TempDir,
}

/// One run of a program.
#[derive(Clone, Debug)]
pub struct Run {
    pub usage: Usage,
    pub output: String,
    /// The end of standard error.
    pub errors: String,
}

/// How to run a program once.
#[derive(Clone, Copy)]
pub struct RunRequest<'a> {
    pub input: &'a str,
    /// When it is killed, which may be later than its time limit in order to see how slow it is.
    pub(crate) timeout: Duration,
    pub(crate) is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

fn scratch_folder() -> io::Result<TempDir> {
    // Programs run in other folders, where a relative TMPDIR would mean something else.
    tempfile::Builder::new()
        .prefix("slidebench-")
        .tempdir_in(std::path::absolute(std::env::temp_dir())?)
}

impl Program {
    /// A command, split into words as a shell would but never given to one.
    pub fn from_command(line: &str, limits: Limits) -> Result<Self, ProgramError> {
        check_supported()?;
        let words = shell_words::split(line).ok().filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| ProgramError::BadCommand(line.to_owned()))?;
        Self::from_words(line, words.into_iter().map(OsString::from).collect(), limits)
    }

    pub fn from_words(
        name: &str,
        command: Vec<OsString>,
        limits: Limits,
    ) -> Result<Self, ProgramError> {
        Ok(Self {
            name: name.to_owned(),
            how: name.to_owned(),
            limits,
            files: DataFiles::default(),
            command,
            source: None,
            scratch: scratch_folder()?,
        })
    }

    /// Runs the program to its end, or to a limit. No process of it is left afterwards.
    pub fn run(&self, request: RunRequest<'_>) -> Result<Run, ProgramError> {
        self.run_on_files(request, &[])
    }

    /// The same with some texts in files, whose paths are its arguments.
    pub(crate) fn run_on_files(
        &self,
        request: RunRequest<'_>,
        texts: &[&str],
    ) -> Result<Run, ProgramError> {
        self.run_with(&self.files, request, texts).map(|(run, _)| run)
    }

    fn is_script(&self) -> bool {
        use Language::{JavaScript, PyPy, Python};
        self.source.iter().any(|(file, _)| matches!(file.language, Python | PyPy | JavaScript))
    }

    /// Also returns the folder in which a source has run.
    fn run_with(
        &self,
        files: &DataFiles,
        request: RunRequest<'_>,
        arguments: &[&str],
    ) -> Result<(Run, TempDir), ProgramError> {
        // Files, not pipes: nothing can block, whether the program never reads or a child of it
        // holds its output open.
        let folder = tempfile::tempdir_in(self.scratch.path())?;
        for name in std::iter::once(STDIN).chain(files.input.as_deref()) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, request.input)?;
        }
        let mut command = self.command.clone();
        // A script may look for the file beside itself.
        if let Some(script) =
            command.last_mut().filter(|_| files.input.is_some() && self.is_script())
        {
            let ending = Path::new(script).extension().unwrap_or_default();
            let copy = folder.path().join(".main").with_extension(ending);
            fs::copy(&script, &copy)?;
            *script = copy.into();
        }
        for (number, text) in arguments.iter().enumerate() {
            let path = folder.path().join(format!(".argument-{number}"));
            fs::write(&path, text)?;
            command.push(path.into());
        }
        let job = Job {
            command: &command,
            streams: folder.path(),
            folder: self.source.is_some().then_some(folder.path()),
            caps: Caps {
                time: request.timeout,
                memory_bytes: self.limits.memory_bytes,
                stack_bytes: Some(self.limits.memory_bytes),
                output_bytes: self.limits.output_bytes,
                file_bytes: 64 * MIB,
            },
        };
        let usage = job.launch(request.is_cancelled)?;
        let output = read_end(
            &folder.path().join(files.output.as_deref().unwrap_or(STDOUT)),
            self.limits.output_bytes,
        );
        let errors = read_end(&folder.path().join(STDERR), KEPT_ERRORS);
        Ok((Run { usage, output, errors }, folder))
    }
}

/// The last bytes of a file as text. A file that the program has removed is empty.
fn read_end(path: &Path, most: u64) -> String {
    let read = || -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most)))?;
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    String::from_utf8_lossy(&read().unwrap_or_default()).into_owned()
}
