//! The options for a problem's reference, and the problem with its programs built.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::error::ProblemError;
use crate::cli::{CliError, output, progress};
use crate::files::findings;
use crate::model::Size;
use crate::problem::Problem;
use crate::program::{LimitRules, Program};
use crate::report::{judgement, terminal};
use crate::workbench::FileUseCheck;
use crate::workbench::problem::{Jury, JuryError, JuryPrograms, Patience, ReferenceOptions};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "For a problem file")]
pub(in crate::cli) struct ReferenceArgs {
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
    pub(in crate::cli) fn as_words(&self) -> impl Iterator<Item = String> {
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
    pub(in crate::cli) fn source<'p>(&'p self, problem: &'p Problem) -> Option<&'p Path> {
        self.reference.as_deref().or(problem.reference.as_deref())
    }

    /// Builds a problem's programs. `findings` gets any input on which one of them fails.
    pub(in crate::cli) fn prepare<'a>(
        &self,
        problem: Problem,
        findings: &'a Path,
        stop: &'a AtomicBool,
    ) -> Result<Prepared<'a>, CliError> {
        let source = self.source(&problem).map(Path::to_owned);
        self.prepare_with(source, problem, findings, stop)
    }

    /// The same with this reference, or with none.
    pub(in crate::cli) fn prepare_with<'a>(
        &self,
        source: Option<PathBuf>,
        problem: Problem,
        findings: &'a Path,
        stop: &'a AtomicBool,
    ) -> Result<Prepared<'a>, CliError> {
        let name = problem.name.clone();
        let options =
            ReferenceOptions { source, time: self.reference_time, size: self.reference_size };
        let programs = JuryPrograms::build(problem, options, stop);
        Ok(Prepared {
            programs: programs.map_err(|cause| explained(cause, &name, findings))?,
            findings,
        })
    }

    /// A built-in puzzle has its oracle, and takes none of these.
    pub(in crate::cli) fn check_unused(&self) -> Result<(), ProblemError> {
        self.as_words().next().map_or(Ok(()), |_| Err(ProblemError::FlagForFiles("a reference")))
    }
}

/// A problem's programs, whose failures are explained and saved.
pub(in crate::cli) struct Prepared<'a> {
    pub(in crate::cli) programs: JuryPrograms<'a>,
    /// Where an input is saved on which one of these programs fails.
    findings: &'a Path,
}

impl Prepared<'_> {
    pub(in crate::cli) fn problem(&self) -> &Problem {
        &self.programs.problem
    }

    pub(in crate::cli) fn limits(&self) -> LimitRules {
        LimitRules::of_problem(self.problem())
    }

    pub(in crate::cli) fn jury<'j>(
        &'j self,
        voters: &[&'j Program],
        patience: Patience,
    ) -> Result<Jury<'j>, CliError> {
        self.explained(self.programs.jury(voters, patience))
    }

    /// An input for trying out how a program reads and writes.
    pub(in crate::cli) fn file_check(&self) -> Result<Option<FileUseCheck>, CliError> {
        Ok(FileUseCheck::of(&self.jury(&[], Patience::Short)?))
    }

    /// Whatever came of a jury's work counts only if the jury was sound.
    pub(in crate::cli) fn finish(&self, jury: &Jury<'_>) -> Result<(), CliError> {
        self.explained(jury.finish())
    }

    /// Says so if inputs cannot be checked against `never`.
    pub(in crate::cli) fn warn_of_unchecked_promise(&self) {
        if self.problem().never.is_some() && !self.programs.has_reference() {
            output::warning("without a reference, an input may break the promise of `never`");
        }
    }

    pub(in crate::cli) fn explained<T>(
        &self,
        outcome: Result<T, JuryError>,
    ) -> Result<T, CliError> {
        outcome.map_err(|cause| explained(cause, &self.problem().name, self.findings))
    }
}

/// Adds the details to an error, and saves the input on which a problem's program has failed.
fn explained(cause: JuryError, problem: &str, dir: &Path) -> CliError {
    let details = match cause {
        JuryError::Program(trouble) => return trouble.into(),
        JuryError::NotBuilt { ref failure, .. } => terminal::build_failure(failure),
        JuryError::Fault(ref fault) => {
            let file = findings::save(dir, &[problem, &fault.role.to_string()], &fault.text, None);
            judgement::jury_fault(fault, file.ok().as_deref())
        }
        _ => String::new(),
    };
    ProblemError::Jury { cause: Box::new(cause), details }.into()
}
