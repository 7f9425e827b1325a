//! What happens when one of a problem's own programs fails, so that no verdict can be trusted.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::answerer::Reply;
use super::error::{JuryError, JuryFault, Role};
use super::{Answers, Jury, Setup};
use crate::program::{Program, Run};
use slidebench_model::problem::Input;
use slidebench_workbench::shrink::{Effort, Shrinker};

const TIME_TO_SHRINK_A_CRASH: Duration = Duration::from_secs(3);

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
    pub fn finish(&self) -> Result<(), JuryError> {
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
            let effort = Effort::Time { time: TIME_TO_SHRINK_A_CRASH, stop: self.setup.stop };
            let mut shrinker = Shrinker::new(self.problem, input.clone(), &crashes, effort);
            shrinker.tidy(100);
            if let Some(run) = crash(&shrinker.input) {
                (*what, *errors) = (run.usage.ending.to_string(), run.errors);
                (*text, *input) = (self.problem.text(&shrinker.input), shrinker.input);
            }
        }
        Err(failure)
    }
}
