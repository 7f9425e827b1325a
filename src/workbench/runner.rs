//! Giving boards to an outside program, under fixed limits.

use std::sync::atomic::{AtomicBool, Ordering};

use super::case::Case;
use crate::model::Spec;
use crate::program::{Limits, Program, ProgramError, Run, RunRequest};

/// A program with its limits, and the flag that cancels its runs.
#[derive(Clone, Copy)]
pub(crate) struct ProgramRunner<'a> {
    pub(crate) program: &'a Program,
    pub(crate) limits: Limits,
    pub(crate) stop: &'a AtomicBool,
}

impl ProgramRunner<'_> {
    pub(super) fn run(self, spec: &Spec, case: &Case) -> Result<Run, ProgramError> {
        self.program.run(RunRequest {
            input: &case.to_board().text(spec),
            also_as: None,
            memory_bytes: self.limits.memory_bytes,
            timeout: self.limits.time,
            is_cancelled: &|| self.stop.load(Ordering::Relaxed),
        })
    }
}
