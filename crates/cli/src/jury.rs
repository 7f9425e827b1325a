//! The options for a reference, and a puzzle with its jury's programs built.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use slidebench_judge::jury::{Hang, Jury, JuryError, JuryPrograms, Patience, ReferenceOptions};
use slidebench_judge::program::Program;
use slidebench_model::Size;
use slidebench_report::terminal::{PRINTED_CELLS, indented};
use slidebench_workbench::Puzzle;

use crate::files::findings;
use crate::judge::jury_fault;
use crate::programs::build_failure;
use crate::{CliError, output, progress};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "For a problem file")]
pub(crate) struct ReferenceArgs {
    /// A program that is trusted to be right, however slow [default: the file's]
    #[arg(long, value_name = "SOURCE")]
    reference: Option<PathBuf>,
    /// How long to wait for the reference on one input [default: by the size, and the time limit]
    #[arg(long, value_name = "TIME", value_parser = progress::parse_time)]
    reference_time: Option<Duration>,
    /// The largest board to give to the reference, as for one with small arrays [default: any]
    #[arg(long, value_name = "SIZE")]
    reference_size: Option<Size>,
}

impl ReferenceArgs {
    /// These options as they would be typed, each after a space.
    pub(crate) fn as_words(&self) -> impl Iterator<Item = String> {
        let source = self
            .reference
            .as_ref()
            .map(|path| format!(" --reference {}", output::shell_word(path)));
        let time = self
            .reference_time
            .map(|time| format!(" --reference-time {}ms", time.as_millis().max(1)));
        source
            .into_iter()
            .chain(time)
            .chain(self.reference_size.map(|size| format!(" --reference-size {size}")))
    }

    /// The reference that is named here, or else in the file.
    pub(crate) fn source<'p>(&'p self, puzzle: &'p Puzzle) -> Option<&'p Path> {
        self.reference.as_deref().or(puzzle.problem.reference.as_deref())
    }

    /// Builds a problem's programs. `findings` gets any input on which one of them fails.
    pub(crate) fn prepare<'a>(
        &self,
        puzzle: &'a Puzzle,
        findings: &'a Path,
        stop: &'a AtomicBool,
    ) -> Result<Prepared<'a>, CliError> {
        let source = self.source(puzzle).map(Path::to_owned);
        self.prepare_with(source, puzzle, findings, stop)
    }

    /// The same with this reference, or with none.
    pub(crate) fn prepare_with<'a>(
        &self,
        source: Option<PathBuf>,
        puzzle: &'a Puzzle,
        findings: &'a Path,
        stop: &'a AtomicBool,
    ) -> Result<Prepared<'a>, CliError> {
        self.check(puzzle)?;
        let options =
            ReferenceOptions { source, time: self.reference_time, size: self.reference_size };
        let programs = JuryPrograms::build(puzzle, options, stop);
        Ok(Prepared {
            programs: programs.map_err(|cause| explained(cause, puzzle.spec.name, findings))?,
            findings,
            told: RefCell::default(),
        })
    }

    /// Refuses these options for a puzzle with an oracle.
    pub(crate) fn check(&self, puzzle: &Puzzle) -> Result<(), CliError> {
        let is_unused = puzzle.has_oracle() && self.as_words().next().is_some();
        if is_unused { Err(CliError::HasOracle(puzzle.spec.name)) } else { Ok(()) }
    }

    /// Checks that something will give the right answers, which are needed for `purpose`.
    pub(crate) fn need(&self, puzzle: &Puzzle, purpose: &'static str) -> Result<(), CliError> {
        let has_answers = puzzle.has_oracle() || self.source(puzzle).is_some();
        if has_answers { Ok(()) } else { Err(CliError::NoReference(purpose)) }
    }
}

/// A problem's programs, whose failures are explained and saved.
pub(crate) struct Prepared<'a> {
    pub(crate) programs: JuryPrograms<'a>,
    /// Where an input is saved on which one of these programs fails.
    findings: &'a Path,
    /// The warnings about the reference so far.
    told: RefCell<Vec<String>>,
}

impl Prepared<'_> {
    pub(crate) fn jury<'j>(
        &'j self,
        voters: &[&'j Program],
        patience: Patience,
    ) -> Result<Jury<'j>, CliError> {
        self.explained(self.programs.jury(voters, patience))
    }

    /// Whatever came of a jury's work counts only if the jury was sound.
    pub(crate) fn finish(&self, jury: &Jury<'_>) -> Result<(), CliError> {
        self.explained(jury.finish())?;
        for Doubt { sentence, input } in doubts(jury) {
            if !self.told.borrow().contains(&sentence) {
                output::warning(&sentence);
                output::diagnostic(&input.map(|text| indented(&text)).unwrap_or_default());
                self.told.borrow_mut().push(sentence);
            }
        }
        Ok(())
    }

    /// Says so if inputs cannot be checked against `never`.
    pub(crate) fn warn_of_unchecked_promise(&self) {
        if self.programs.puzzle.problem.never.is_some() && !self.programs.has_reference() {
            output::warning("without a reference, an input may break the promise of `never`");
        }
    }

    pub(crate) fn explained<T>(&self, outcome: Result<T, JuryError>) -> Result<T, CliError> {
        outcome.map_err(|cause| explained(cause, self.programs.puzzle.spec.name, self.findings))
    }
}

/// Something that the reference does wrong, and that the jury works around.
pub(crate) struct Doubt {
    pub(crate) sentence: String,
    /// The input that shows it, if that is short enough to print.
    pub(crate) input: Option<String>,
}

pub(crate) fn doubts(jury: &Jury<'_>) -> Vec<Doubt> {
    let short = |text: String| (text.len() <= PRINTED_CELLS).then_some(text);
    let fault = jury.fault_when_large().map(|fault| Doubt {
        sentence: format!(
            "the reference {} is at fault on a board of {}, so its answers count only below that size: it {}",
            fault.program,
            fault.input.size(),
            fault.what
        ),
        input: short(fault.text),
    });
    let hang = jury.hang().map(|Hang { input, ending }| Doubt {
        sentence: format!("the reference {ending} on this input of {}", input.size()),
        input: Some(jury.problem.text(&input)),
    });
    fault.into_iter().chain(hang).collect()
}

/// Adds the details to an error, and saves the input on which a problem's program has failed.
fn explained(cause: JuryError, problem: &str, dir: &Path) -> CliError {
    let details = match cause {
        JuryError::Program(trouble) => return trouble.into(),
        JuryError::NotBuilt { ref failure, .. } => build_failure(failure),
        JuryError::Fault(ref fault) => {
            let file = findings::save(dir, &[problem, &fault.role.to_string()], &fault.text, None);
            jury_fault(fault, file.ok().as_deref())
        }
        _ => String::new(),
    };
    CliError::Jury { cause: Box::new(cause), details }
}
