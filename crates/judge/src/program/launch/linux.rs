//! Starting the launcher, and the little that passes between it and us.
//!
//! It gets its orders as arguments and answers with one JSON value. When its standard input
//! closes, because we cancel or because we have died, it ends the command and goes.

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use nix::poll::{PollFd, PollFlags, poll};

use super::{Job, Usage, launcher, tree};
use crate::program::ProgramError;

/// The first argument that makes this binary the launcher.
const HIDDEN_COMMAND: &str = "__launch";
const CANCEL_CHECK_MS: u8 = 20;

/// The usage, or why the command could not be started.
type Reply = Result<Usage, String>;

pub fn check_supported() -> Result<(), ProgramError> {
    let why = "this kernel's /proc does not list the children of a process, so their limits cannot be enforced";
    if tree::is_visible() { Ok(()) } else { Err(ProgramError::Unsupported(why)) }
}

/// Acts as the launcher, if that is what the arguments ask for.
pub fn serve_if_asked() -> Option<ExitCode> {
    let args: Vec<OsString> = std::env::args_os().collect();
    let [_, hidden, caps, streams, command @ ..] = args.as_slice() else { return None };
    let caps = serde_json::from_str(caps.to_str().filter(|_| hidden == HIDDEN_COMMAND)?).ok()?;
    let reply: Reply =
        launcher::run(command, Path::new(streams), caps).map_err(|cause| cause.to_string());
    Some(
        serde_json::to_writer(io::stdout(), &reply)
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
    )
}

impl Job<'_> {
    pub(in crate::program) fn launch(
        &self,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Usage, ProgramError> {
        let mut command = Command::new("/proc/self/exe");
        let caps = serde_json::to_string(&self.caps).map_err(io::Error::from)?;
        command.args([HIDDEN_COMMAND, &caps]).arg(self.streams).args(self.command);
        // The locale lets Java name a file after a class that is not ASCII.
        command.env("TMPDIR", self.streams).env("ONLINE_JUDGE", "1").env("LC_ALL", "C.UTF-8");
        command.envs(self.environment.iter().cloned());
        if let Some(folder) = self.folder {
            command.current_dir(folder);
        }
        // In a group of its own, Ctrl-C does not end it before it has cleaned up.
        let mut launcher =
            command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut answer = launcher.stdout.take().expect("it is piped");
        let mut has_answered = false;
        while !has_answered && !is_cancelled() {
            has_answered =
                poll(&mut [PollFd::new(answer.as_fd(), PollFlags::POLLIN)], CANCEL_CHECK_MS)
                    == Ok(1);
        }
        // This closes its standard input first.
        launcher.wait()?;
        if !has_answered {
            return Err(ProgramError::Cancelled);
        }
        let mut text = String::new();
        answer.read_to_string(&mut text)?;
        let reply: Reply = serde_json::from_str(&text).map_err(io::Error::from)?;
        let program = self.command[0].to_string_lossy().into_owned();
        reply.map_err(|cause| ProgramError::NotStarted { program, cause })
    }
}
