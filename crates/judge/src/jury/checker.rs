//! Whether an output is right: by its tokens, within a tolerance, or by a problem's checker.

use std::collections::HashMap;
use std::fs;
use std::sync::{Mutex, OnceLock};

use slidebench_model::{Output, stable_hash};

use super::helper::message;
use super::{Answers, Basis, Jury, Role, Test};
use crate::program::{Ending, Program, ProgramError, Run, read_end, scratch_folder};

/// The exit codes of the ICPC tools' validators.
pub(super) const ICPC_ACCEPTS: i32 = 42;
const ICPC_REFUSES: i32 = 43;
/// The exit code with which testlib says that the answer or the checker is wrong, and not the output.
const TESTLIB_FAILS: i32 = 3;
const MESSAGE_BYTES: u64 = 16 << 10;

pub(super) struct Checker {
    program: Program,
    /// Found at its first run, which is as an ICPC validator. Only one of those exits with 42 or 43.
    convention: OnceLock<Convention>,
    /// By the hashes of the input, the answer and the output.
    known: Mutex<HashMap<[u64; 3], Option<Objection>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Convention {
    /// The paths of the input, the output and the answer.
    Testlib,
    /// The paths of the input, the answer and a folder for messages, with the output on standard input.
    Icpc,
}

/// Why an output was not accepted.
#[derive(Clone, Default)]
pub(crate) struct Objection {
    /// The checker's reason, if there is one.
    pub(crate) message: String,
    /// If the checker blames the answer and not the output, how it ended.
    pub(crate) failure: Option<Ending>,
}

impl Checker {
    pub(super) fn new(program: Program) -> Self {
        Self { program, convention: OnceLock::new(), known: Mutex::default() }
    }
}

impl Jury<'_> {
    /// Whether an output is right, as far as can be told.
    pub(crate) fn accepts(&self, test: &Test, output: &Output) -> bool {
        let Some(answer) = test.expected().filter(|_| self.is_answer_trusted(test)) else {
            // A checker can still refuse an output that breaks the rules.
            let objection = self.setup.checker.and_then(|_| self.objection(test, output, output));
            return objection.is_none_or(|objection| objection.failure.is_some());
        };
        match self.objection(test, answer, output) {
            None => true,
            Some(_) if self.is_reference_refuted_by(test, output) => self.accepts(test, output),
            Some(Objection { failure: Some(ending), message }) => {
                let what = format!("{ending}, which blames the reference's answer or itself");
                self.blame_checker(test, what, &message);
                true
            }
            Some(_) => false,
        }
    }

    /// Blames the checker or the reference if the one refuses the other's answer.
    pub(super) fn check_own_answer(&self, test: &Test) {
        if let (Answers::Reference(reference), Some(answer)) =
            (&self.setup.answers, test.expected())
            && self.setup.checker.is_some()
            && let Some(Objection { message, .. }) = self.objection(test, answer, answer)
            && self.is_reference_sound_on(test)
        {
            let name = &reference.name;
            let what =
                format!("refuses the answer of the reference {name}, so one of the two is wrong");
            self.blame_checker(test, what, &message);
        }
    }

    /// An answer that is not the reference's may be wrong with no fault of the jury's.
    fn blame_checker(&self, test: &Test, what: String, message: &str) {
        if let (Some(checker), Basis::Trusted) = (self.setup.checker, test.basis) {
            self.blame(Role::Checker, &checker.program, what, message, &test.input);
        }
    }

    /// What speaks against `output`, if `answer` is taken to be right. Nothing does once the jury has
    /// stopped.
    pub(crate) fn objection(
        &self,
        test: &Test,
        answer: &Output,
        output: &Output,
    ) -> Option<Objection> {
        let Some(checker) = self.setup.checker else {
            let is_near = |tolerance: f64| answer.is_near(output, tolerance);
            let is_right = answer.matches(output) || self.problem.tolerance.is_some_and(is_near);
            return (!is_right).then(Objection::default);
        };
        let texts = [test.text.as_bytes(), answer.bytes(), output.bytes()];
        let (key, known) =
            (texts.map(stable_hash), || checker.known.lock().expect("no thread panicked"));
        if let Some(objection) = known().get(&key) {
            return objection.clone();
        }
        let run_as =
            |convention| self.unless_failed(self.run_checker(checker, convention, texts))?;
        let convention = *checker.convention.get_or_init(|| {
            match run_as(Convention::Icpc).map(|run| run.usage.ending) {
                Some(Ending::Exited(ICPC_ACCEPTS | ICPC_REFUSES)) => Convention::Icpc,
                _ => Convention::Testlib,
            }
        });
        let Run { usage, output, errors } = run_as(convention)?;
        let message = message(&[output.text(), &errors]);
        let objection = match (convention, usage.ending) {
            (Convention::Testlib, Ending::Exited(0))
            | (Convention::Icpc, Ending::Exited(ICPC_ACCEPTS)) => None,
            (Convention::Testlib, Ending::Exited(code)) if code != TESTLIB_FAILS => Some(None),
            (Convention::Icpc, Ending::Exited(ICPC_REFUSES)) => Some(None),
            (_, ending @ Ending::Exited(_)) => Some(Some(ending)),
            // The ICPC tools' header ends in a failed assertion when the answer is wrong.
            (Convention::Icpc, ending) if ending.is_abort() => Some(Some(ending)),
            (_, ending) => {
                self.blame(
                    Role::Checker,
                    &checker.program,
                    ending.to_string(),
                    &errors,
                    &test.input,
                );
                None
            }
        };
        let objection = objection.map(|failure| Objection { message, failure });
        known().insert(key, objection.clone());
        objection
    }

    /// `texts` are the input, the answer and the output. An ICPC validator's message is added to its errors.
    fn run_checker(
        &self,
        checker: &Checker,
        convention: Convention,
        texts: [&[u8]; 3],
    ) -> Result<Option<Run>, ProgramError> {
        let folder = scratch_folder()?;
        let paths = ["input", "answer", "output"].map(|name| folder.path().join(name));
        paths.iter().zip(texts).try_for_each(|(path, text)| fs::write(path, text))?;
        let [input, answer, output] = paths;
        let (stdin, arguments) = match convention {
            Convention::Testlib => (texts[0], [input, output, answer]),
            // The format asks for a slash at the end of the folder's name.
            Convention::Icpc => (texts[2], [input, answer, folder.path().join("")]),
        };
        let with_message = |run: Run| {
            let said = read_end(&folder.path().join("judgemessage.txt"), MESSAGE_BYTES);
            Run { errors: format!("{}\n{said}", run.errors), ..run }
        };
        Ok(self.call(&checker.program, stdin, &arguments.map(Into::into)).map(with_message))
    }
}
