//! Outside programs: building them, running them under limits, and reading their answers.
//!
//! The limits stop a program that has a bug. They are no sandbox: a program can do all that its user can.

mod build;
mod files;
pub mod gppc;
mod java;
mod language;
mod launch;
mod limits;
mod neighbours;
mod sanitizers;
mod source;
mod verdict;
mod widened;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use build::Dialect;
pub use build::{BuildFailure, SourceFile};
pub use files::DataFiles;
pub use language::Language;
use launch::{Caps, Job, STDERR, STDIN, STDOUT, Variable};
pub use launch::{Ending, Usage, check_supported, serve_if_asked};
pub use limits::{LimitRules, Limits};
pub use sanitizers::{Fault, Inspection, Sanitized};
use slidebench_model::Output;
use tempfile::TempDir;
pub use verdict::Verdict;
pub(crate) use widened::Widened;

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
         known are .c, .C, .cpp, .cc, .cxx, .py, .java, .rs, .js and .mjs",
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
    #[error("--gppc is for the puzzle walk, whose rules are the competition's")]
    NotWalk,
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
    /// Whether its command is known to be machine code, and no interpreter or script.
    pub is_machine_code: bool,
    command: Vec<OsString>,
    environment: Vec<Variable>,
    /// What it was built from. A source runs in an empty folder, as on a judge, and a command where
    /// the user is.
    source: Option<(SourceFile, Dialect)>,
    scratch: TempDir,
    /// It is there if the program takes files by the GPPC's command line, and not standard input.
    pub gppc: Option<gppc::Entry>,
}

/// One run of a program.
#[derive(Clone, Debug)]
pub struct Run {
    pub usage: Usage,
    pub output: Output,
    /// The end of standard error.
    pub errors: String,
}

/// How to run a program once.
#[derive(Clone, Copy)]
pub struct RunRequest<'a> {
    pub input: &'a [u8],
    /// When it is killed, which may be later than its time limit in order to see how slow it is.
    pub(crate) timeout: Duration,
    pub(crate) is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

pub(crate) fn scratch_folder() -> io::Result<TempDir> {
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
            is_machine_code: false,
            command,
            environment: Vec::new(),
            source: None,
            scratch: scratch_folder()?,
            gppc: None,
        })
    }

    /// The same program as the last argument of a tool such as valgrind. It can run only as long as
    /// this one is kept.
    pub fn under(
        &self,
        tool: Vec<OsString>,
        variable: (&'static str, &str),
        limits: Limits,
    ) -> Result<Self, ProgramError> {
        let command = [tool, self.command.clone()].concat();
        let environment = [&self.environment[..], &[(variable.0, variable.1.into())]].concat();
        let (files, source) = (self.files.clone(), self.source.clone());
        Ok(Self { files, environment, source, ..Self::from_words(&self.name, command, limits)? })
    }

    /// Runs the program to its end, or to a limit. No process of it is left afterwards.
    pub fn run(&self, request: RunRequest<'_>) -> Result<Run, ProgramError> {
        match &self.gppc {
            Some(entry) => entry.answer_board(request, self.limits),
            None => self.run_with_arguments(request, &[]),
        }
    }

    pub(crate) fn run_with_arguments(
        &self,
        request: RunRequest<'_>,
        arguments: &[OsString],
    ) -> Result<Run, ProgramError> {
        self.run_with(&self.files, request.input, request, arguments).map(|(run, _)| run)
    }

    fn is_script(&self) -> bool {
        self.source.iter().any(|(file, _)| file.language.is_script())
    }

    /// The input file, if there is one, gets `in_file`. Also returns the folder in which a source has run.
    fn run_with(
        &self,
        files: &DataFiles,
        in_file: &[u8],
        request: RunRequest<'_>,
        arguments: &[OsString],
    ) -> Result<(Run, TempDir), ProgramError> {
        // Files, not pipes: nothing can block, whether the program never reads or a child of it
        // holds its output open.
        let folder = tempfile::tempdir_in(self.scratch.path())?;
        fs::write(folder.path().join(STDIN), request.input)?;
        if let Some(name) = &files.input {
            let path = folder.path().join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, in_file)?;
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
        command.extend_from_slice(arguments);
        let job = Job {
            command: &command,
            environment: &self.environment,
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
        let errors = read_end(&folder.path().join(STDERR), KEPT_ERRORS).to_string();
        Ok((Run { usage, output, errors }, folder))
    }
}

/// The last bytes of a file. A file that the program has removed is empty.
pub(crate) fn read_end(path: &Path, most: u64) -> Output {
    let read = || -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most)))?;
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    Output::new(read().unwrap_or_default())
}
