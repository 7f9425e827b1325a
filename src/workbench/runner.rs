//! Giving boards to an outside program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::case::Case;
use super::edges;
use super::puzzle::Puzzle;
use crate::model::Spec;
use crate::program::{Program, ProgramError, Run, RunRequest};

/// Ample for any language on the simplest board. A program that lacks its file may never end.
const TIME_TO_FIND_FILES: Duration = Duration::from_secs(1);

/// A program, and the flag that cancels its runs.
#[derive(Clone, Copy)]
pub(crate) struct ProgramRunner<'a> {
    pub(crate) program: &'a Program,
    pub(crate) stop: &'a AtomicBool,
}

impl ProgramRunner<'_> {
    pub(super) fn run(self, spec: &Spec, case: &Case) -> Result<Run, ProgramError> {
        self.program.run(RunRequest {
            input: &case.to_board().text(spec),
            timeout: self.program.limits.time,
            is_cancelled: &|| self.stop.load(Ordering::Relaxed),
        })
    }
}

/// Lets a program that uses files in place of the standard streams have them.
pub(crate) fn adopt_files(
    puzzle: &Puzzle,
    program: &mut Program,
    stop: &AtomicBool,
) -> Result<(), ProgramError> {
    let Some(case) = puzzle.legal_case(edges::simplest(&puzzle.spec)) else { return Ok(()) };
    let request = RunRequest {
        input: &case.to_board().text(&puzzle.spec),
        timeout: TIME_TO_FIND_FILES,
        is_cancelled: &|| stop.load(Ordering::Relaxed),
    };
    program.adopt_files(request, case.expected)
}
