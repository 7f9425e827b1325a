//! Doubting the reference: where it crashes, where a sanitizer stops it, and where it hangs.
//!
//! A fault on a small board makes all its answers worthless. One that needs a large board is most often
//! an array or a stack that is too small, so the reference is still asked below that size.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use slidebench_model::problem::Input;
use slidebench_model::{Output, Size, stable_hash};
use slidebench_workbench::shrink::{Effort, Shrinker};

use super::answerer::{Hang, Reply};
use super::{Answers, Basis, Jury, JuryError, JuryFault, Role, Setup, Test};
use crate::program::{Ending, Inspection, Program, Sanitized, Widened};
use crate::runner::ProgramRunner;

const TIME_TO_SHRINK: Duration = Duration::from_secs(3);
/// No array is too small for a board with sides of up to this length.
const SMALL_SIDE: usize = 16;

#[derive(Default)]
pub(super) struct Doubts {
    sanitized: OnceLock<Option<Sanitized>>,
    widened: OnceLock<Option<Widened>>,
    inspections: Mutex<HashMap<u64, Inspection>>,
    faults: Mutex<Faults>,
}

#[derive(Default)]
struct Faults {
    /// The reference is not asked about a board that is as wide and as high as one of these.
    sizes: Vec<Size>,
    first: Option<Box<JuryFault>>,
}

impl Faults {
    fn rule_out(&self, size: Size) -> bool {
        self.sizes.iter().any(|faulty| faulty.fits_in(size))
    }
}

impl Jury<'_> {
    fn reference(&self) -> Option<&Program> {
        if let Answers::Reference(program) = self.setup.answers { Some(program) } else { None }
    }

    pub(super) fn is_past_a_fault(&self, size: Size) -> bool {
        self.doubts.faults.lock().expect("no thread panicked").rule_out(size)
    }

    /// Whether a test has an answer, and nothing has been found against it since.
    pub(crate) fn is_answer_trusted(&self, test: &Test) -> bool {
        test.expected().is_some()
            && (test.basis != Basis::Trusted || !self.is_past_a_fault(test.size()))
    }

    /// Runs the reference under the sanitizers, if it gave the answer. A fault ends the trust in it.
    pub fn is_reference_sound_on(&self, test: &Test) -> bool {
        let is_faulty = self.inspection_of(test).is_some_and(|found| found.has_fault());
        if is_faulty {
            self.reference_fails(&test.input);
        }
        !is_faulty
    }

    /// Whether the reference is at fault where a program prints something else. That it agrees with the
    /// program once its rows are longer counts too. Another answer alone would not, since some sound
    /// programs depend on the length of a row.
    pub(super) fn is_reference_refuted_by(&self, test: &Test, output: &Output) -> bool {
        if !self.is_reference_sound_on(test) {
            return true;
        }
        let may_overflow =
            test.basis == Basis::Trusted && !test.size().fits_in(Size::square(SMALL_SIDE));
        let widened = may_overflow.then(|| self.widened_answer(&test.text)).flatten();
        let is_refuted = widened.is_some_and(|answer| self.agree(test, &answer, output));
        if is_refuted {
            self.reference_fails(&test.input);
        }
        is_refuted
    }

    fn widened_answer(&self, text: &str) -> Option<Output> {
        let (reference, stop) = (self.reference()?, self.setup.stop);
        let build = || reference.widened(&|| stop.load(Ordering::Relaxed));
        let Widened { program, .. } = self.doubts.widened.get_or_init(build).as_ref()?;
        let run = self
            .unless_failed(ProgramRunner { program, stop }.run(text, self.time_for(usize::MAX)))?;
        (run.usage.ending == Ending::Exited(0)).then_some(run.output)
    }

    /// The arrays whose rows are too short for an input, once a program has shown that some are.
    fn short_rows(&self, text: &str, answer: &Output) -> Option<String> {
        let Widened { lines, .. } = self.doubts.widened.get()?.as_ref()?;
        self.widened_answer(text).filter(|other| other != answer)?;
        let lines: Vec<String> = lines.iter().map(usize::to_string).collect();
        Some(format!(
            "has a bad index into an array of line {}, and gives another answer with longer rows there",
            lines.join(" or ")
        ))
    }

    /// It is `None` unless the answer is from a reference in C or C++.
    pub(crate) fn inspection_of(&self, test: &Test) -> Option<Inspection> {
        (test.basis == Basis::Trusted).then(|| self.inspect(&test.text))?
    }

    fn inspect(&self, text: &str) -> Option<Inspection> {
        let reference = self.reference().filter(|program| program.can_be_sanitized())?;
        let is_cancelled = &|| self.setup.stop.load(Ordering::Relaxed);
        let known = || self.doubts.inspections.lock().expect("no thread panicked");
        let key = stable_hash(text.as_bytes());
        if let Some(found) = known().get(&key) {
            return Some(found.clone());
        }
        let builds = self.doubts.sanitized.get_or_init(|| reference.sanitized(is_cancelled));
        let found =
            builds.as_ref().and_then(|both| self.unless_failed(both.inspect(text, is_cancelled)));
        Some(known().entry(key).or_insert(found.unwrap_or_default()).clone())
    }

    /// Stops the jury, or stops asking the reference about boards of this size.
    pub(super) fn reference_fails(&self, input: &Input) {
        let is_small = |size: Size| {
            size.fits_in(Size::square(SMALL_SIDE)) || size.cells() <= self.problem.least.cells()
        };
        // The other threads wait here, since their answers may be as bad.
        let mut faults = self.doubts.faults.lock().expect("no thread panicked");
        if faults.rule_out(input.size()) {
            return;
        }
        let is_news = faults.first.is_none() || is_small(input.size());
        let fault = (is_news && !self.is_over()).then(|| self.shrunk_fault(input));
        faults.sizes.push(fault.as_ref().map_or(input, |fault| &fault.input).size());
        match fault {
            Some(fault) if is_small(fault.input.size()) => self.fail(fault),
            fault => faults.first = faults.first.take().or(fault),
        }
    }

    fn shrunk_fault(&self, input: &Input) -> Box<JuryFault> {
        let nobody = Answers::Vote { programs: Vec::new(), reports_ties: false };
        let rules = Jury::new(Setup { answers: nobody, ..self.setup });
        let reply = |input: &Input, text: &str| {
            self.unless_failed(self.answerers[0].ask(input, text, Duration::from_secs(1)))
        };
        let fails = |input: &Input| {
            let Ok(test) = rules.admit(input.clone(), Duration::ZERO) else { return false };
            match reply(input, &test.text) {
                Some(Reply::Crashed(_)) => true,
                Some(Reply::Printed(output)) if self.broken_promise(&output).is_none() => {
                    self.inspect(&test.text).is_some_and(|found| found.has_fault())
                        || self.short_rows(&test.text, &output).is_some()
                }
                _ => false,
            }
        };
        let shrink = || {
            let effort = Effort::Time { time: TIME_TO_SHRINK, stop: self.setup.stop };
            let mut shrinker = Shrinker::new(self.problem, input.clone(), &fails, effort);
            shrinker.tidy(100);
            shrinker.input
        };
        // A thread of the usual pool takes other work while it waits, and that work would wait for it.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let apart = || pool.map_or_else(|_| input.clone(), |pool| pool.install(shrink));
        let input = std::thread::scope(|scope| scope.spawn(apart).join())
            .expect("shrinking does not panic");

        let text = self.problem.text(&input);
        let (mut clauses, mut errors) = (Vec::new(), String::new());
        let mut cause = self.inspect(&text).and_then(|found| found.clause());
        match reply(&input, &text) {
            Some(Reply::Crashed(run)) => {
                clauses.push(run.usage.ending.to_string());
                errors = run.errors;
            }
            Some(Reply::Printed(answer)) => {
                cause = cause.or_else(|| self.short_rows(&text, &answer))
            }
            _ => {}
        }
        clauses.extend(cause);
        let program = self.answerers[0].runner.program.name.clone();
        let what = clauses.join(". It ");
        Box::new(JuryFault { role: Role::Reference, program, what, errors, input, text })
    }

    /// The first fault of the reference that needs a large board.
    pub fn fault_when_large(&self) -> Option<Box<JuryFault>> {
        self.doubts.faults.lock().expect("no thread panicked").first.clone()
    }

    /// The same as [`Jury::finish`], where it is the reference itself that is being tried.
    pub fn finish_strictly(&self) -> Result<(), JuryError> {
        self.finish()?;
        self.fault_when_large().map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// The smallest input that the reference did not finish, if its size does not explain that.
    pub fn hang(&self) -> Option<Hang> {
        self.reference().and_then(|_| self.answerers[0].hang())
    }
}
