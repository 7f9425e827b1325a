//! Running a solver or a program under valgrind.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use super::callgrind::Costs;
use crate::worker::process::{Worker, WorkerError};
use crate::worker::protocol::{Reply, Request};
use slidebench_judge::program::{Limits, Program, ProgramError};
use slidebench_results::Profiler;
use slidebench_workbench::Puzzle;
use slidebench_workbench::timing::{Batch, COUNTED_FUNCTION};

/// The caches are fixed, so that the counts do not depend on the machine's own.
const CACHES: [&str; 3] = ["--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64"];
const CACHES_IN_WORDS: &str = "32 KiB each for code and data, 8-way, over a last level of 8 MiB, \
                               16-way, with lines of 64 bytes";
/// Valgrind counts `rep stosb` and `rep movsb` as an instruction for each byte. These thresholds
/// make glibc fill and copy memory with vectors instead.
const TUNABLES: (&str, &str) = (
    "GLIBC_TUNABLES",
    "glibc.cpu.x86_rep_stosb_threshold=0x7fffffffffff:glibc.cpu.x86_rep_movsb_threshold=0x7fffffffffff",
);
/// What a program gets under valgrind, beyond its usual limits.
const TIME_FACTOR: u32 = 100;
const MORE_MEMORY_BYTES: u64 = 1 << 30;
const GREETING_WITHIN: Duration = Duration::from_secs(120);

/// Why a row has no profile.
#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error(
        "--profile needs valgrind, which is not installed or not on the search path. Install it \
         from your system's packages, as with `sudo apt install valgrind` or `sudo dnf install valgrind`"
    )]
    NotInstalled,
    #[error(
        "nothing was counted, as happens with a binary that is stripped, or older than --profile"
    )]
    NothingCounted,
    #[error("under valgrind {0}")]
    Failed(String),
    #[error("under valgrind, {0}")]
    Worker(#[from] WorkerError),
    #[error(transparent)]
    Program(#[from] ProgramError),
    #[error("cannot keep valgrind's output: {0}")]
    Output(#[from] io::Error),
}

/// The counts of one run under valgrind, and the file that has them.
pub struct Counted {
    pub(crate) costs: Costs,
    pub(crate) text: String,
    /// Of how many solves they are.
    pub(crate) solves: u64,
}

/// The valgrind that is installed.
#[derive(Debug)]
pub struct Valgrind {
    binary: PathBuf,
    version: String,
    /// The vector instructions that a worker found under it.
    vectors: OnceLock<String>,
}

impl Valgrind {
    pub fn find() -> Result<Self, ProfileError> {
        let binary = which::which("valgrind").map_err(|_| ProfileError::NotInstalled)?;
        let version = Command::new(&binary).arg("--version").output();
        let version = version.map_err(|_| ProfileError::NotInstalled)?.stdout;
        let version = String::from_utf8_lossy(&version).trim().to_owned();
        Ok(Self { binary, version, vectors: OnceLock::new() })
    }

    pub(crate) fn describe(&self, own_binary: Option<&Path>) -> Profiler {
        let ask = || {
            let command = self.command(&["--tool=none".into()], own_binary?);
            let worker = Worker::start_with(command, own_binary?, GREETING_WITHIN).ok()?;
            Some(worker.machine().vectors.clone())
        };
        let vectors = self.vectors.get().cloned().or_else(ask).unwrap_or("unknown".to_owned());
        Profiler { version: self.version.clone(), caches: CACHES_IN_WORDS.to_owned(), vectors }
    }

    /// The environment lies on the stack, so with the user's, addresses and misses would vary.
    fn command(&self, options: &[OsString], binary: &Path) -> Command {
        let mut command = Command::new(&self.binary);
        command.env_clear().env(TUNABLES.0, TUNABLES.1);
        command.envs(
            ["PATH", "LD_LIBRARY_PATH"]
                .into_iter()
                .filter_map(|name| Some((name, std::env::var_os(name)?))),
        );
        command.args(options).arg(Path::new(".").join(binary));
        command
    }

    /// Calls `run` with the options that make callgrind count, and reads what it wrote.
    fn count(
        solves: u64,
        run: impl FnOnce(Vec<OsString>) -> Result<(), ProfileError>,
    ) -> Result<Counted, ProfileError> {
        let file = tempfile::Builder::new().prefix("slidebench-").tempfile()?;
        let path = std::path::absolute(file.path())?;
        // In this option, a per cent sign begins a placeholder.
        let output = format!("--callgrind-out-file={}", path.to_string_lossy().replace('%', "%%"));
        let options = [
            "--command-line-only=yes",
            "--tool=callgrind",
            "--quiet",
            "--vgdb=no",
            "--cache-sim=yes",
            "--branch-sim=yes",
            "--compress-strings=no",
            "--compress-pos=no",
            "--separate-recs=1",
            &output,
        ];
        run(options.into_iter().chain(CACHES).map(OsString::from).collect())?;
        let text = String::from_utf8_lossy(&std::fs::read(path)?).into_owned();
        let costs = Costs::parse(&text).filter(|costs| !costs.is_empty());
        Ok(Counted { costs: costs.ok_or(ProfileError::NothingCounted)?, text, solves })
    }

    /// Has a fresh worker solve each of its boards once, and counts what would be on the clock.
    pub(crate) fn count_solver(
        &self,
        binary: &Path,
        (puzzle, solver): (&Puzzle, usize),
        load: &Request,
        boards: u64,
    ) -> Result<Counted, ProfileError> {
        Self::count(boards, |mut options| {
            options.push(format!("--toggle-collect={COUNTED_FUNCTION}").into());
            let mut worker =
                Worker::start_with(self.command(&options, binary), binary, GREETING_WITHIN)?;
            self.vectors.get_or_init(|| worker.machine().vectors.clone());
            worker.ask(load, Duration::MAX)?;
            let batch = Batch { warm_up: 0, first: 0, count: boards, repeats: 1 };
            let request = Request::Time {
                solver: worker.index_of(puzzle, solver)?,
                batch,
                on_new_thread: true,
            };
            match worker.ask(&request, Duration::MAX)? {
                Reply::Timed(Ok(_)) => Ok(worker.finish()?),
                Reply::Timed(Err(fault)) => Err(ProfileError::Failed(fault.what)),
                _ => Err(worker.ended().into()),
            }
        })
    }

    /// Counts a whole process, which `run` starts once and checks.
    pub(crate) fn count_program(
        &self,
        program: &Program,
        run: impl FnOnce(&Program) -> Result<(), ProfileError>,
    ) -> Result<Counted, ProfileError> {
        Self::count(1, |mut options| {
            let mut limits: Limits = program.limits;
            options.insert(0, self.binary.clone().into());
            options.push(format!("--main-stacksize={}", limits.memory_bytes).into());
            limits.time *= TIME_FACTOR;
            limits.memory_bytes += MORE_MEMORY_BYTES;
            run(&program.under(options, TUNABLES, limits)?)
        })
    }
}
