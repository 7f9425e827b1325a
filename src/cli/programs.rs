//! Building a user's sources, and the limits under which they run.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use std::time::Duration;

use super::{CliError, output, progress};
use crate::model::Constraints;
use crate::program::{self, BuildFailure, Language, Limits, MIB, Program, ProgramError, Recipe};
use crate::report::text::printable;

const LOG_LINES: usize = 25;
const LONGEST_LINE: usize = 200;
const MOST_MEMORY_MIB: u64 = 1 << 20;
const LONGEST_TIME_LIMIT: Duration = Duration::from_secs(3600);

#[derive(Debug, clap::Args)]
pub(super) struct LimitArgs {
    /// The time for one board [default: the judge's]
    #[arg(long, value_name = "TIME", value_parser = progress::parse_time)]
    time_limit: Option<Duration>,
    /// The memory for one board, in MiB [default: the judge's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=MOST_MEMORY_MIB))]
    memory_limit: Option<u64>,
}

impl LimitArgs {
    pub(super) fn or_those_of(&self, judge: Constraints) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(judge.time_limit).min(LONGEST_TIME_LIMIT),
            memory_bytes: self.memory_limit.unwrap_or(judge.memory_limit_mib) * MIB,
        }
    }

    /// These options as they would be typed, each after a space.
    pub(super) fn as_words(&self) -> impl Iterator<Item = String> {
        let time =
            self.time_limit.map(|limit| format!(" --time-limit {}ms", limit.as_millis().max(1)));
        time.into_iter().chain(self.memory_limit.map(|limit| format!(" --memory-limit {limit}")))
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct BuildArgs {
    /// The sources' language [default: told from each file's ending]
    #[arg(long, value_enum)]
    language: Option<Language>,
    /// Replaces the usual flags: the compiler's for C, C++ and Rust, and the runtime's otherwise
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,
}

impl BuildArgs {
    /// Reads every source and looks for its tools, so that no such trouble comes after a long wait.
    pub(super) fn recipes(&self, sources: &[PathBuf]) -> Result<Vec<Recipe>, CliError> {
        program::check_supported()?;
        let recipes: Vec<Recipe> = sources
            .iter()
            .map(|path| Recipe::read(path, self.language))
            .collect::<Result<_, _>>()?;
        match recipes.windows(2).find(|pair| pair[0].language != pair[1].language) {
            Some(pair) if self.flags.is_some() => {
                Err(CliError::FlagsForMany(pair[0].language, pair[1].language))
            }
            _ => Ok(recipes),
        }
    }

    /// These options as they would be typed, each after a space.
    pub(super) fn as_words(&self) -> impl Iterator<Item = String> {
        let language = self.language.as_ref().and_then(clap::ValueEnum::to_possible_value);
        let language = language.map(|value| format!(" --language {}", value.get_name()));
        language.into_iter().chain(
            self.flags.as_ref().map(|flags| format!(" --flags {}", shell_words::quote(flags))),
        )
    }

    /// Builds every source, or prints why one does not build and returns `None`.
    pub(super) fn build_all(
        &self,
        sources: &[PathBuf],
        limits: Limits,
        stop: &AtomicBool,
    ) -> Result<Option<Vec<Program>>, CliError> {
        let mut programs: Vec<Program> = Vec::new();
        for recipe in if sources.is_empty() { Vec::new() } else { self.recipes(sources)? } {
            match self.build(&recipe, limits, stop)? {
                Ok(program) => programs.push(program),
                Err(failure) => {
                    let name = printable(&failure.name);
                    output::diagnostic(&format!(
                        "{name}: build-error\n{}",
                        describe_failure(&failure)
                    ));
                    return Ok(None);
                }
            }
        }
        Ok(Some(programs))
    }

    pub(super) fn build(
        &self,
        recipe: &Recipe,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Result<Result<Program, BuildFailure>, CliError> {
        let split = |flags: &String| {
            shell_words::split(flags).map_err(|_| ProgramError::BadCommand(flags.clone()))
        };
        let flags = self.flags.as_ref().map(split).transpose()?;
        let built = recipe
            .build(flags.as_deref(), limits.memory_bytes, &|| stop.load(Ordering::Relaxed))?;
        let (name, how) = match &built {
            Ok(program) => (&program.name, &program.how),
            Err(failure) => (&failure.name, &failure.how),
        };
        output::note(&format!("{name}: {how}"));
        Ok(built)
    }
}

/// Lines of a program's own, made safe for a terminal.
pub(super) fn quoted<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let line = |line: &str| {
        printable(&line.replace('\t', "    ").chars().take(LONGEST_LINE).collect::<String>())
    };
    lines.map(|text| format!("    | {}\n", line(text))).collect()
}

pub(super) fn describe_failure(failure: &BuildFailure) -> String {
    let hint = failure.hint.as_ref().map(|hint| format!("  {hint}\n")).unwrap_or_default();
    format!("  It does not build:\n{}{hint}", quoted(failure.log.lines().take(LOG_LINES)))
}
