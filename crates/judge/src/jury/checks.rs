//! Calling a problem's validator and its checker.

use std::sync::atomic::Ordering;

use super::error::Role;
use super::{Answers, Jury, Refusal, Test};
use crate::program::{Ending, Program, ProgramError, Run, RunRequest};
use slidebench_model::Output;
use slidebench_model::problem::Input;
use slidebench_model::stable_hash;

/// The exit code with which the ICPC tools' validators accept an input.
const ICPC_ACCEPTS: i32 = 42;
/// The exit code with which a checker says that the answer, and not the output, is wrong.
const CHECKER_FAILS: i32 = 3;
const LONGEST_MESSAGE: usize = 200;

/// The last line that a helper printed, which is where its reason usually is.
fn message(run: &Run) -> String {
    let mut lines = run.output.lines().chain(run.errors.lines()).map(str::trim);
    lines.rfind(|line| !line.is_empty()).unwrap_or_default().chars().take(LONGEST_MESSAGE).collect()
}

impl Jury<'_> {
    /// Runs the validator or the checker, and returns its exit code. If it is killed or cannot be
    /// run, the jury has failed.
    fn call(
        &self,
        role: Role,
        program: &Program,
        input: &Input,
        files: &[&str],
    ) -> Option<(i32, Run)> {
        let is_cancelled = &|| self.setup.stop.load(Ordering::Relaxed);
        let request = RunRequest { input: files[0], timeout: program.limits.time, is_cancelled };
        let arguments = if role == Role::Checker { files } else { &[] };
        match program.run_on_files(request, arguments) {
            Ok(run) => match run.usage.ending {
                Ending::Exited(code) => return Some((code, run)),
                // A validator that is a list of assertions refuses in this way.
                Ending::Signalled(ref name) if role == Role::Validator && name == "SIGABRT" => {
                    return Some((1, run));
                }
                ref ending => self.blame(role, program, ending.to_string(), &run, input),
            },
            Err(ProgramError::Cancelled) => {}
            Err(trouble) => self.fail(trouble),
        }
        None
    }

    pub(super) fn validate(&self, input: &Input, text: &str) -> Result<(), Refusal> {
        let Some(validator) = self.setup.validator else { return Ok(()) };
        let (key, known) =
            (stable_hash(text.as_bytes()), || self.validated.lock().expect("no thread panicked"));
        let kept = known().get(&key).cloned();
        let objection = match kept {
            Some(objection) => objection,
            None => {
                let (code, run) = self
                    .call(Role::Validator, validator, input, &[text])
                    .ok_or(Refusal::Stopped)?;
                (code != 0 && code != ICPC_ACCEPTS).then(|| message(&run))
            }
        };
        known().insert(key, objection.clone());
        let after_colon = |said: String| if said.is_empty() { said } else { format!(": {said}") };
        objection.map_or(Ok(()), |said| Err(Refusal::Validator(after_colon(said))))
    }

    /// The checker's message, if it refuses `output` when given `answer` as the right answer.
    /// Without a checker it is `None`.
    pub(crate) fn objection(&self, test: &Test, answer: &Output, output: &str) -> Option<String> {
        self.check(test, answer, output).map(|(_, run)| message(&run))
    }

    /// The checker's exit code and run, if it refuses.
    fn check(&self, test: &Test, answer: &Output, output: &str) -> Option<(i32, Run)> {
        let files = [&*test.text, output, &format!("{answer}\n")];
        self.call(Role::Checker, self.setup.checker?, &test.input, &files)
            .filter(|&(code, _)| code != 0)
    }

    /// Whether two outputs are equally right.
    pub(super) fn agree(&self, test: &Test, one: &Output, other: &Output) -> bool {
        let accepts = |answer, output: &Output| self.check(test, answer, output.text()).is_none();
        one.matches(other.text())
            || (self.setup.checker.is_some() && accepts(one, other) && accepts(other, one))
    }

    /// Whether an output is right, as far as can be told.
    pub(crate) fn accepts(&self, test: &Test, output: &str) -> bool {
        // Without an answer, a checker can still refuse an output that breaks the rules.
        let Some(answer) = test.expected() else {
            return self.check(test, &Output::new(output), output).is_none();
        };
        let Some(checker) = self.setup.checker.filter(|_| !answer.matches(output)) else {
            return answer.matches(output);
        };
        let Some((code, run)) = self.check(test, answer, output) else { return true };
        // A checker that is broken refuses everything, and must not be held against a program.
        self.check_own_answer(test, answer);
        if code == CHECKER_FAILS && self.has_reference() {
            let what =
                "exited with code 3, which says that the reference's answer is wrong".to_owned();
            self.blame(Role::Checker, checker, what, &run, &test.input);
        }
        self.has_failed()
    }

    /// Blames the checker if it refuses the reference's own answer.
    pub(crate) fn check_own_answer(&self, test: &Test, answer: &Output) {
        if let (Answers::Reference(reference), Some(checker)) =
            (&self.setup.answers, self.setup.checker)
            && let Some((_, run)) = self.check(test, answer, &format!("{answer}\n"))
        {
            let what = format!(
                "refuses the answer of the reference {}, so one of the two is wrong",
                reference.name
            );
            self.blame(Role::Checker, checker, what, &run, &test.input);
        }
    }
}
