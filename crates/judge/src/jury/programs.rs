//! Building the reference, the validator and the checker that a problem names.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::checker::Checker;
use super::error::{JuryError, Role};
use super::{Answers, Jury, Patience, Setup};
use crate::program::{self, Language, LimitRules, Program, ProgramError, SourceFile};
use slidebench_model::Size;
use slidebench_model::problem::Problem;
use slidebench_workbench::Puzzle;

/// What a validator or a checker gets. A reference gets the same memory, and a time for each input.
const HELPER_TIME: Duration = Duration::from_secs(60);
const HELPER_MEMORY_MIB: u64 = 2048;

/// Which reference to use, and what it can take if the user has said.
pub struct ReferenceOptions {
    pub source: Option<PathBuf>,
    pub time: Option<Duration>,
    pub size: Option<Size>,
}

/// A puzzle with its own programs built, if it names any, from which juries are made.
pub struct JuryPrograms<'a> {
    pub puzzle: &'a Puzzle,
    reference: Option<Program>,
    validator: Option<Program>,
    checker: Option<Checker>,
    options: ReferenceOptions,
    stop: &'a AtomicBool,
}

impl<'a> JuryPrograms<'a> {
    pub fn build(
        puzzle: &'a Puzzle,
        options: ReferenceOptions,
        stop: &'a AtomicBool,
    ) -> Result<Self, JuryError> {
        let problem = &puzzle.problem;
        let build = |role: Role, path: &Option<PathBuf>| {
            path.as_ref().map(|path| build(problem, role, path, stop)).transpose()
        };
        let validator = build(Role::Validator, &problem.validator)?;
        let checker = build(Role::Checker, &problem.checker)?.map(Checker::new);
        let mut reference = build(Role::Reference, &options.source)?;
        let rules = Self { puzzle, reference: None, validator, checker, options, stop };
        if let Some(program) = &mut reference {
            rules.jury(&[], Patience::Short)?.adopt_files(program)?;
        }
        Ok(Self { reference, ..rules })
    }

    /// An oracle counts as one.
    pub fn has_reference(&self) -> bool {
        self.reference.is_some() || self.puzzle.has_oracle()
    }

    /// A jury whose answers are the oracle's or the reference's, or without those the majority's among `voters`.
    pub fn jury<'j>(
        &'j self,
        voters: &[&'j Program],
        patience: Patience,
    ) -> Result<Jury<'j>, JuryError> {
        Jury::begin(self.setup(voters, true, patience))
    }

    /// The same for judging the voters themselves. Among three or more, a tie on one input is often
    /// settled by a majority on another, so ties are kept for later.
    pub fn voting_jury<'j>(&'j self, voters: &[&'j Program]) -> Result<Jury<'j>, JuryError> {
        Jury::begin(self.setup(voters, voters.len() <= 2, Patience::Short))
    }

    fn setup<'j>(
        &'j self,
        voters: &[&'j Program],
        reports_ties: bool,
        patience: Patience,
    ) -> Setup<'j> {
        let answers = match &self.reference {
            Some(program) => Answers::Reference(program),
            None if self.puzzle.has_oracle() => Answers::Oracle,
            None => Answers::Vote { programs: voters.to_vec(), reports_ties },
        };
        Setup {
            puzzle: self.puzzle,
            answers,
            validator: self.validator.as_ref(),
            checker: self.checker.as_ref(),
            patience: self.options.time.map_or(patience, Patience::Given),
            reference_size: self.options.size,
            stop: self.stop,
        }
    }
}

fn build(
    problem: &Problem,
    role: Role,
    path: &Path,
    stop: &AtomicBool,
) -> Result<Program, JuryError> {
    program::check_supported()?;
    let memory_mib = Some(HELPER_MEMORY_MIB.max(problem.memory_limit_mib));
    let rules =
        LimitRules { time: Some(HELPER_TIME), memory_mib, ..LimitRules::of_problem(problem) };
    let command = std::path::absolute(path).map_err(ProgramError::from)?;
    if Language::of(path).is_none() && which::which(&command).is_ok() {
        return Ok(Program::from_words(
            &path.display().to_string(),
            vec![command.into()],
            rules.of(None),
        )?);
    }
    let file = SourceFile::read(path, None)?;
    let built =
        file.build(None, rules.of(Some(file.language)), &|| stop.load(Ordering::Relaxed))?;
    built.map_err(|failure| JuryError::NotBuilt { role, failure: failure.into() })
}
