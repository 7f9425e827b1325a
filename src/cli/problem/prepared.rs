//! A problem file with its reference, validator and checker built.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{ProblemError, ProblemFile};
use crate::cli::programs::{describe_failure, last_errors};
use crate::cli::{CliError, input, output, progress, saved};
use crate::model::Size;
use crate::program::{self, Language, LimitRules, Program, Recipe};
use crate::report::text::printable;
use crate::results::atomic;
use crate::workbench::Sample;
use crate::workbench::problem::{Answers, Jury, JuryError, Patience, Role, Setup, Test};

/// What a validator or a checker gets. A reference's time is set for each input.
const HELPER_TIME: Duration = Duration::from_secs(60);
const HELPER_MEMORY_MIB: u64 = 2048;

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

    /// A built-in puzzle has its oracle, and takes none of these.
    pub(in crate::cli) fn check_unused(&self) -> Result<(), ProblemError> {
        self.as_words().next().map_or(Ok(()), |_| Err(ProblemError::FlagForFiles("a reference")))
    }
}

pub(in crate::cli) struct Prepared<'a> {
    file: ProblemFile,
    pub(in crate::cli) reference: Option<Program>,
    validator: Option<Program>,
    checker: Option<Program>,
    args: &'a ReferenceArgs,
    /// Where an input is saved on which one of these programs fails.
    findings: &'a Path,
    stop: &'a AtomicBool,
}

impl Deref for Prepared<'_> {
    type Target = ProblemFile;

    fn deref(&self) -> &ProblemFile {
        &self.file
    }
}

impl ProblemFile {
    pub(in crate::cli) fn reference<'p>(&'p self, args: &'p ReferenceArgs) -> Option<&'p Path> {
        args.reference.as_deref().or(self.problem.reference.as_deref())
    }

    pub(in crate::cli) fn prepare<'a>(
        self,
        args: &'a ReferenceArgs,
        findings: &'a Path,
        stop: &'a AtomicBool,
    ) -> Result<Prepared<'a>, CliError> {
        let reference = self.reference(args).map(Path::to_owned);
        let mut prepared = self.prepare_rules(args, findings, stop)?;
        if let Some(path) = reference {
            let mut program = prepared.build(Role::Reference, &path, stop)?;
            if let Some(sample) = Sample::of(&prepared.jury_of(&[], Patience::Short)?) {
                sample.adopt_files(&mut program, stop)?;
            }
            prepared.reference = Some(program);
        }
        Ok(prepared)
    }

    /// The same without the reference.
    pub(in crate::cli) fn prepare_rules<'a>(
        self,
        args: &'a ReferenceArgs,
        findings: &'a Path,
        stop: &'a AtomicBool,
    ) -> Result<Prepared<'a>, CliError> {
        let build = |role: Role, path: &Option<PathBuf>| {
            path.as_ref().map(|path| self.build(role, path, stop)).transpose()
        };
        let validator = build(Role::Validator, &self.problem.validator)?;
        let checker = build(Role::Checker, &self.problem.checker)?;
        Ok(Prepared { file: self, reference: None, validator, checker, args, findings, stop })
    }

    fn build(&self, role: Role, path: &Path, stop: &AtomicBool) -> Result<Program, CliError> {
        program::check_supported()?;
        let memory_mib = Some(HELPER_MEMORY_MIB.max(self.problem.memory_limit_mib));
        let rules = LimitRules { time: Some(HELPER_TIME), memory_mib, ..self.limits() };
        if Language::of(path).is_none() && is_executable(path) {
            let command = std::path::absolute(path).map_err(program::ProgramError::from)?;
            return Ok(Program::from_words(
                &path.display().to_string(),
                vec![command.into()],
                rules.of(None),
            )?);
        }
        let recipe = Recipe::read(path, None)?;
        let built = recipe
            .build(None, rules.of(Some(recipe.language)), &|| stop.load(Ordering::Relaxed))?;
        let program = built.map_err(|failure| ProblemError::NotBuilt {
            role,
            details: describe_failure(&failure),
            program: failure.name,
        })?;
        Ok(program)
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}

impl Prepared<'_> {
    /// A jury whose answers are the reference's, or without one the majority's among `programs`.
    pub(in crate::cli) fn jury_of<'j>(
        &'j self,
        programs: &[&'j Program],
        patience: Patience,
    ) -> Result<Jury<'j>, CliError> {
        self.begin(self.setup(programs, patience))
    }

    pub(in crate::cli) fn begin<'j>(&'j self, setup: Setup<'j>) -> Result<Jury<'j>, CliError> {
        Jury::begin(setup).map_err(|cause| self.explained(cause))
    }

    pub(in crate::cli) fn setup<'j>(
        &'j self,
        programs: &[&'j Program],
        patience: Patience,
    ) -> Setup<'j> {
        let vote = || Answers::Vote { programs: programs.to_vec(), reports_ties: true };
        Setup {
            problem: &self.problem,
            answers: self.reference.as_ref().map_or_else(vote, Answers::Reference),
            validator: self.validator.as_ref(),
            checker: self.checker.as_ref(),
            patience: self.args.reference_time.map_or(patience, Patience::Given),
            reference_size: self.args.reference_size,
            stop: self.stop,
        }
    }

    /// An input for trying out how a program reads and writes.
    pub(in crate::cli) fn sample(&self) -> Result<Option<Sample>, CliError> {
        Ok(Sample::of(&self.jury_of(&[], Patience::Short)?))
    }

    /// The test in a file, which must be legal.
    pub(in crate::cli) fn given(
        &self,
        jury: &Jury<'_>,
        path: &Path,
        is_strict: bool,
    ) -> Result<Test, CliError> {
        let test = jury.given(self.read(path, is_strict)?);
        Ok(test.map_err(|cause| ProblemError::Refused { file: input::name_of(path), cause })?)
    }

    /// Whatever came of a jury's work counts only if the jury was sound.
    pub(in crate::cli) fn finish(&self, jury: &Jury<'_>) -> Result<(), CliError> {
        jury.finish().map_err(|cause| self.explained(cause))
    }

    /// Says so if inputs cannot be held against `never`.
    pub(in crate::cli) fn warn_of_unchecked_promise(&self) {
        if self.problem.never.is_some() && self.reference.is_none() {
            output::warning("without a reference, an input may break the promise of `never`");
        }
    }

    pub(in crate::cli) fn explained(&self, cause: JuryError) -> CliError {
        let mut details = String::new();
        match cause {
            JuryError::Program(trouble) => return trouble.into(),
            JuryError::Fault(ref fault) => {
                let path = saved::path(
                    self.findings,
                    &[&self.problem.name, &fault.role.to_string()],
                    &fault.text,
                    None,
                );
                let is_saved = atomic::replace_all(&saved::files(&path, &fault.text, None)).is_ok();
                let shown = saved::shown(&fault.text, fault.input.size(), is_saved);
                details += &format!("  The input:\n{shown}{}", last_errors(&fault.errors));
                if is_saved {
                    details += &format!("  Saved as {}.\n", printable(&path.display().to_string()));
                }
                if fault.role == Role::Reference {
                    details += "  If the statement rules this input out, say so in the file. If the reference is for \
                        small boards only, use --reference-size.\n";
                }
            }
            _ => {}
        }
        ProblemError::Jury { cause: Box::new(cause), details }.into()
    }
}
