//! Starting a worker, and talking to it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::protocol::{Greeting, HIDDEN_COMMAND, MARK, Reply, Request, VERSION};
use slidebench_results::Machine;
use slidebench_workbench::Puzzle;

/// A worker sends its greeting at once. A program that has sent none after this long is not a
/// worker.
const GREETING_WITHIN: Duration = Duration::from_secs(5);
/// A reply is far shorter. A longer line is some other output, and is read in pieces.
const LONGEST_LINE: u64 = 1 << 20;

/// Why a worker did not do what it was asked.
#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    #[error("cannot start {}: {cause}", binary.display())]
    NotStarted { binary: PathBuf, cause: io::Error },
    #[error(
        "{} cannot be a baseline: it is no slidebench binary, or is too old to have `bench \
         --baseline`. For an old one, run `bench --out DIR` with each build and `compare` the two",
        binary.display()
    )]
    NoWorker { binary: PathBuf },
    #[error(
        "{} is too new to be this build's baseline; race the two from that binary",
        binary.display()
    )]
    TooNew { binary: PathBuf },
    #[error("{} ended in the middle of the race, as it does if a solver aborts", binary.display())]
    Ended { binary: PathBuf },
    #[error("{} refused to race: {reason}", binary.display())]
    Refused { binary: PathBuf, reason: String },
}

/// A running worker. It is ended when dropped.
pub struct Worker {
    binary: PathBuf,
    child: Child,
    replies: Receiver<String>,
    /// It is `None` only while the worker starts.
    greeting: Option<Greeting>,
}

impl Worker {
    pub fn start(binary: &Path) -> Result<Self, WorkerError> {
        // A bare name is a file here, and not a command on the search path.
        Self::start_with(Command::new(Path::new(".").join(binary)), binary, GREETING_WITHIN)
    }

    /// Starts a command that runs the binary, and waits this long for its greeting.
    pub(crate) fn start_with(
        mut command: Command,
        binary: &Path,
        patience: Duration,
    ) -> Result<Self, WorkerError> {
        #[derive(Deserialize)]
        struct Version {
            version: u32,
        }
        command.arg(HIDDEN_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped());
        let binary = binary.to_owned();
        let mut child = match command.stderr(Stdio::null()).spawn() {
            Ok(child) => child,
            Err(cause) => return Err(WorkerError::NotStarted { binary, cause }),
        };
        let (sender, replies) = mpsc::sync_channel(1);
        let output = child.stdout.take().expect("it is piped");
        std::thread::spawn(move || forward_replies(output, &sender, patience));
        let mut worker = Self { binary: binary.clone(), child, replies, greeting: None };
        let line = worker.replies.recv_timeout(patience).unwrap_or_default();
        if serde_json::from_str(&line).is_ok_and(|Version { version }| version > VERSION) {
            return Err(WorkerError::TooNew { binary });
        }
        worker.greeting =
            Some(serde_json::from_str(&line).map_err(|_| WorkerError::NoWorker { binary })?);
        Ok(worker)
    }

    fn greeting(&self) -> &Greeting {
        self.greeting.as_ref().expect("it has started")
    }

    pub fn machine(&self) -> &Machine {
        &self.greeting().machine
    }

    /// The index that one of this build's solvers has there. Even a copy of this binary may lack
    /// it, since a program may choose its solvers by its arguments, which a worker does not get.
    pub fn index_of(&self, puzzle: &Puzzle, solver: usize) -> Result<usize, WorkerError> {
        let name = puzzle.solver(solver).info().name;
        let there = self.greeting().puzzles.iter().find(|other| other.name == puzzle.spec.name);
        let index = there.and_then(|there| there.solvers.iter().position(|other| other == name));
        index.ok_or_else(|| self.refused(format!("it lacks the solver {name}")))
    }

    /// A worker that has not replied in time counts as ended.
    pub fn ask(&mut self, request: &Request, patience: Duration) -> Result<Reply, WorkerError> {
        if matches!(request, Request::LoadQueries { .. }) && !self.greeting().takes_queries {
            return Err(self.refused("it is too old to prepare a map for many queries".to_owned()));
        }
        self.send(request)?;
        let line = self.replies.recv_timeout(patience).map_err(|_| self.ended())?;
        match serde_json::from_str(&line) {
            Ok(Reply::Refused(reason)) => Err(self.refused(reason)),
            Ok(reply) => Ok(reply),
            Err(error) => Err(self.refused(format!("its reply cannot be read: {error}"))),
        }
    }

    fn send(&mut self, request: &Request) -> Result<(), WorkerError> {
        let line = serde_json::to_string(request).expect("every key is a string") + "\n";
        let input = self.child.stdin.as_mut().expect("it is piped");
        input.write_all(line.as_bytes()).map_err(|_| self.ended())
    }

    fn refused(&self, reason: String) -> WorkerError {
        WorkerError::Refused { binary: self.binary.clone(), reason }
    }

    pub fn ended(&self) -> WorkerError {
        WorkerError::Ended { binary: self.binary.clone() }
    }

    /// Closes its input, and waits until it has ended by itself.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.child.wait().map(drop)
    }

    /// Keeps its timing thread on one core. Where that cannot be done, the race is only noisier.
    pub(crate) fn pin_to(&self, core: Core) {
        core.pin(self.child.id());
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Either fails only if the process is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn forward_replies(output: ChildStdout, replies: &SyncSender<String>, patience: Duration) {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    let (started, mut has_greeted) = (Instant::now(), false);
    while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|len| len > 0) {
        let is_over = match line.strip_prefix(MARK.as_bytes()) {
            Some(reply) => {
                has_greeted = true;
                replies.send(String::from_utf8_lossy(reply).into_owned()).is_err()
            }
            None => !has_greeted && started.elapsed() > patience,
        };
        if is_over {
            return;
        }
        line.clear();
    }
}

/// A processor core. Those of a shared machine differ in speed from moment to moment.
#[derive(Clone, Copy, Debug)]
pub struct Core(#[cfg(target_os = "linux")] Option<usize>);

#[cfg(target_os = "linux")]
impl Core {
    pub fn current() -> Self {
        Self(nix::sched::sched_getcpu().ok())
    }

    fn pin(self, process: u32) {
        let mut cores = nix::sched::CpuSet::new();
        if self.0.is_some_and(|core| cores.set(core).is_ok()) {
            let _ =
                nix::sched::sched_setaffinity(nix::unistd::Pid::from_raw(process as i32), &cores);
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Core {
    pub fn current() -> Self {
        Self()
    }

    fn pin(self, _process: u32) {}
}
