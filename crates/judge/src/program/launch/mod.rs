//! Running one command under limits, and measuring it.
//!
//! Each command goes through a fresh copy of this binary, the launcher. A process inherits its
//! parent's peak memory as a floor for its own, so only a small parent gives a true reading. The
//! launcher also adopts whatever the command leaves behind, and outlives us long enough to end it.

#[cfg(target_os = "linux")]
mod launcher;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod tree;

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::time::Duration;

#[cfg(not(target_os = "linux"))]
pub use elsewhere::{check_supported, serve_if_asked};
#[cfg(target_os = "linux")]
pub use linux::{check_supported, serve_if_asked};
use serde::{Deserialize, Serialize};

/// The files, in a job's folder of streams, that stand for the standard streams.
pub(super) const STDIN: &str = ".stdin";
pub(super) const STDOUT: &str = ".stdout";
pub(super) const STDERR: &str = ".stderr";

/// The points at which a command is killed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Caps {
    /// Of [`Usage::charged`].
    pub(super) time: Duration,
    /// Resident memory, of all its processes together.
    pub(super) memory_bytes: u64,
    pub(super) stack_bytes: Option<u64>,
    pub(super) output_bytes: u64,
    /// For standard error, and any other file that it writes.
    pub(super) file_bytes: u64,
}

/// The name and the value of an environment variable.
pub(super) type Variable = (&'static str, OsString);

#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(super) struct Job<'a> {
    pub(super) command: &'a [OsString],
    pub(super) environment: &'a [Variable],
    /// A scratch folder that has [`STDIN`], and gets [`STDOUT`] and [`STDERR`].
    pub(super) streams: &'a Path,
    /// Where to run, if not where we are.
    pub(super) folder: Option<&'a Path>,
    pub(super) caps: Caps,
}

/// How a command ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// With the signal's name.
    Signalled(String),
    OutOfTime,
    OutOfMemory,
    FloodedOutput,
    FloodedErrors,
}

impl Ending {
    /// Whether it is how a failed assertion ends a program.
    pub(crate) fn is_abort(&self) -> bool {
        matches!(self, Self::Signalled(name) if name == "SIGABRT")
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(name) if name == "SIGSEGV" => {
                write!(f, "was ended by {name}, which is a bad index or pointer, or a full stack")
            }
            Self::Signalled(name) => write!(f, "was ended by {name}"),
            Self::OutOfTime => f.write_str("was stopped when its time was up"),
            Self::OutOfMemory => f.write_str("went over the memory limit"),
            Self::FloodedOutput => f.write_str("was stopped for flooding standard output"),
            Self::FloodedErrors => f.write_str("was stopped for flooding standard error"),
        }
    }
}

/// What a command used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    /// Of all its threads and processes.
    pub cpu: Duration,
    pub wall: Duration,
    /// The long stretches in which it neither used a core nor waited for one.
    pub(crate) idle: Duration,
    pub peak_bytes: u64,
}

impl Usage {
    /// The time that is held against the limit. Waiting for a core is not the program's fault, and
    /// nor are the threads in which its runtime compiles and collects. Sleeping is.
    pub fn charged(&self) -> Duration {
        (self.cpu + self.idle).min(self.wall)
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use std::process::ExitCode;

    use super::{Job, Usage};
    use crate::program::ProgramError;

    const WHY: &str = "limits on time and memory are enforced through Linux's /proc and its adoption \
                       of orphans. Use WSL, a container or a virtual machine";

    pub fn check_supported() -> Result<(), ProgramError> {
        Err(ProgramError::Unsupported(WHY))
    }

    pub fn serve_if_asked() -> Option<ExitCode> {
        None
    }

    impl Job<'_> {
        pub(in crate::program) fn launch(
            &self,
            _: &(dyn Fn() -> bool + Sync),
        ) -> Result<Usage, ProgramError> {
            Err(ProgramError::Unsupported(WHY))
        }
    }
}
