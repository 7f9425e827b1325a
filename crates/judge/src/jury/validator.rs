//! Asking a problem's validator whether an input is legal.

use slidebench_model::problem::Input;
use slidebench_model::stable_hash;

use super::checker::ICPC_ACCEPTS;
use super::helper::message;
use super::{Jury, Refusal, Role};
use crate::program::Ending;

impl Jury<'_> {
    pub(super) fn validate(&self, input: &Input, text: &str) -> Result<(), Refusal> {
        let Some(validator) = self.setup.validator else { return Ok(()) };
        let (key, known) =
            (stable_hash(text.as_bytes()), || self.validated.lock().expect("no thread panicked"));
        if let Some(verdict) = known().get(&key) {
            return verdict.clone();
        }
        let run = self.call(validator, text.as_bytes(), &[]).ok_or(Refusal::Stopped)?;
        let said = message(&[run.output.text(), &run.errors]);
        let refusal = Refusal::Validator(if said.is_empty() { said } else { format!(": {said}") });
        let verdict = match &run.usage.ending {
            Ending::Exited(0 | ICPC_ACCEPTS) => Ok(()),
            Ending::Exited(_) => Err(refusal),
            // A validator that is a list of assertions refuses in this way.
            ending if ending.is_abort() => Err(refusal),
            ending => {
                self.blame(Role::Validator, validator, ending.to_string(), &run.errors, input);
                Err(Refusal::Stopped)
            }
        };
        known().insert(key, verdict.clone());
        verdict
    }
}
