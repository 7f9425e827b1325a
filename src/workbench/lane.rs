//! Giving boards to an outside program, under fixed limits.

use std::sync::atomic::{AtomicBool, Ordering};

use super::case::Case;
use crate::model::Puzzle;
use crate::program::{Limits, Order, Program, ProgramError, Run};

/// A program with its limits, and the flag that cancels its runs.
#[derive(Clone, Copy)]
pub(crate) struct Lane<'a> {
    pub(crate) program: &'a Program,
    pub(crate) limits: Limits,
    pub(crate) stop: &'a AtomicBool,
}

impl Lane<'_> {
    pub(super) fn run<P: Puzzle>(self, case: &Case<P>) -> Result<Run, ProgramError> {
        self.program.run(Order {
            input: &case.board.to_grid().to_string(),
            also_as: None,
            memory_bytes: self.limits.memory_bytes,
            patience: self.limits.time,
            is_cancelled: &|| self.stop.load(Ordering::Relaxed),
        })
    }
}
