//! What happens when one of a problem's own programs fails, so that no verdict can be trusted.

use std::fmt;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::answerer::Reply;
use super::jury::{Answers, Jury, Setup};
use super::shrink::Shrinker;
use crate::model::Size;
use crate::problem::Input;
use crate::program::{BuildFailure, Program, ProgramError, Run};

const TIME_TO_SHRINK_A_CRASH: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Reference,
    Validator,
    Checker,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["reference", "validator", "checker"][*self as usize])
    }
}

/// One of a problem's own programs has failed on a legal input.
#[derive(Debug)]
pub(crate) struct JuryFault {
    pub(crate) role: Role,
    pub(crate) program: String,
    /// What it did, as a clause without its subject.
    pub(crate) what: String,
    pub(crate) errors: String,
    pub(crate) input: Input,
    pub(crate) text: String,
}

/// Why a jury cannot be trusted. None of these is the fault of a program that is being judged.
#[derive(Debug, thiserror::Error)]
pub(crate) enum JuryError {
    #[error("the {} {} is at fault, so no verdict can be trusted: it {}", .0.role, .0.program, .0.what)]
    Fault(Box<JuryFault>),
    #[error(
        "no legal input was found in {tries} tries, so nothing may satisfy the file. The last was refused: {last}"
    )]
    NoLegalInput { tries: usize, last: String },
    #[error(
        "the reference {program} does not finish even a board of {size}; lower the sizes in the file, \
         or give it more time with --reference-time"
    )]
    TooSlow { program: String, size: Size },
    #[error("the {role} {} does not build", failure.name)]
    NotBuilt { role: Role, failure: Box<BuildFailure> },
    #[error(transparent)]
    Program(#[from] ProgramError),
}

impl Jury<'_> {
    pub(super) fn fail(&self, error: impl Into<JuryError>) {
        self.failure.lock().expect("no thread panicked").get_or_insert(error.into());
        self.has_failed.store(true, Ordering::Relaxed);
    }

    pub(super) fn blame(
        &self,
        role: Role,
        program: &Program,
        what: String,
        run: &Run,
        input: &Input,
    ) {
        let (program, errors, text) =
            (program.name.clone(), run.errors.clone(), self.problem.text(input));
        self.fail(JuryError::Fault(Box::new(JuryFault {
            role,
            program,
            what,
            errors,
            input: input.clone(),
            text,
        })));
    }

    /// Says whether the jury has been sound so far. An input on which the reference crashed is shrunk.
    pub(crate) fn finish(&self) -> Result<(), JuryError> {
        let Some(mut failure) = self.failure.lock().expect("no thread panicked").take() else {
            return Ok(());
        };
        if let JuryError::Fault(fault) = &mut failure
            && let JuryFault { role: Role::Reference, what, errors, input, text, .. } =
                fault.as_mut()
        {
            let nobody = Answers::Vote { programs: Vec::new(), reports_ties: false };
            let rules = Jury::new(Setup { answers: nobody, ..self.setup });
            let crash = |input: &Input| match rules.admit(input.clone(), Duration::ZERO) {
                Ok(test) => {
                    match self.answerers[0].ask(input, &test.text, Duration::from_secs(1)) {
                        Ok(Reply::Crashed(run)) => Some(run),
                        _ => None,
                    }
                }
                Err(_) => None,
            };
            let crashes = |input: &Input| crash(input).is_some();
            let mut shrinker =
                Shrinker::new(self.problem, input.clone(), &crashes, rules.setup.stop);
            shrinker.tidy(Instant::now() + TIME_TO_SHRINK_A_CRASH);
            if let Some(run) = crash(&shrinker.input) {
                (*what, *errors) = (run.usage.ending.to_string(), run.errors);
                (*text, *input) = (self.problem.text(&shrinker.input), shrinker.input);
            }
        }
        Err(failure)
    }
}
