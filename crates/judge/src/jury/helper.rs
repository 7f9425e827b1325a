//! Calling a problem's validator or its checker, and what happens when one of its programs fails.

use std::ffi::OsString;
use std::sync::atomic::Ordering;

use slidebench_model::problem::Input;

use super::Jury;
use super::error::{JuryError, JuryFault, Role};
use crate::program::{Program, ProgramError, Run, RunRequest};

const LONGEST_MESSAGE: usize = 200;

/// The last line of some texts, which is where a helper's reason usually is.
pub(super) fn message(texts: &[&str]) -> String {
    let mut lines = texts.iter().flat_map(|text| text.lines()).map(str::trim);
    lines.rfind(|line| !line.is_empty()).unwrap_or_default().chars().take(LONGEST_MESSAGE).collect()
}

impl Jury<'_> {
    /// It is `None` once the jury has stopped.
    pub(super) fn call(
        &self,
        helper: &Program,
        input: &[u8],
        arguments: &[OsString],
    ) -> Option<Run> {
        let is_cancelled = &|| self.setup.stop.load(Ordering::Relaxed);
        let request = RunRequest { input, timeout: helper.limits.time, is_cancelled };
        self.unless_failed(helper.run_with_arguments(request, arguments))
    }

    /// A run that cannot be made stops the jury.
    pub(super) fn unless_failed<T>(&self, outcome: Result<T, ProgramError>) -> Option<T> {
        match outcome {
            Ok(value) => return Some(value),
            Err(ProgramError::Cancelled) => {}
            Err(trouble) => self.fail(trouble),
        }
        None
    }

    pub(super) fn fail(&self, error: impl Into<JuryError>) {
        self.failure.lock().expect("no thread panicked").get_or_insert(error.into());
        self.has_failed.store(true, Ordering::Relaxed);
    }

    pub(super) fn blame(
        &self,
        role: Role,
        program: &Program,
        what: String,
        errors: &str,
        input: &Input,
    ) {
        let (program, errors) = (program.name.clone(), errors.to_owned());
        let (text, input) = (self.problem.text(input), input.clone());
        self.fail(Box::new(JuryFault { role, program, what, errors, input, text }));
    }

    /// Says whether the jury has been sound so far, on the boards that it still answers.
    pub fn finish(&self) -> Result<(), JuryError> {
        self.failure.lock().expect("no thread panicked").take().map_or(Ok(()), Err)
    }
}
