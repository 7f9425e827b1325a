//! Building a user's sources, and the limits under which they run.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{CliError, output, progress};
use slidebench_judge::jury::Jury;
use slidebench_judge::program::{
    self, BuildFailure, Language, LimitRules, Program, ProgramError, SourceFile,
};
use slidebench_report::terminal::quoted;
use slidebench_report::text::printable;
use slidebench_workbench::Puzzle;

const MOST_MEMORY_MIB: u64 = 1 << 20;
const LONGEST_TIME_LIMIT: Duration = Duration::from_secs(3600);

#[derive(Debug, clap::Args)]
pub(crate) struct LimitArgs {
    /// The time for one board, in any language [default: the judge's for the language]
    #[arg(long, value_name = "TIME", value_parser = progress::parse_time)]
    time_limit: Option<Duration>,
    /// The memory for one board, in MiB [default: the judge's for the language]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=MOST_MEMORY_MIB))]
    memory_limit: Option<u64>,
}

impl LimitArgs {
    /// The puzzle's limits, but for those that are given.
    pub(crate) fn rules<'a>(&self, puzzle: &'a Puzzle) -> LimitRules<'a> {
        let usual = LimitRules::of_problem(&puzzle.problem);
        let time = self.time_limit.map(|limit| limit.min(LONGEST_TIME_LIMIT));
        LimitRules {
            time: time.or(usual.time),
            memory_mib: self.memory_limit.or(usual.memory_mib),
            ..usual
        }
    }

    /// These options as they would be typed, each after a space.
    pub(crate) fn as_words(&self) -> impl Iterator<Item = String> {
        let time =
            self.time_limit.map(|limit| format!(" --time-limit {}ms", limit.as_millis().max(1)));
        time.into_iter().chain(self.memory_limit.map(|limit| format!(" --memory-limit {limit}")))
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct BuildArgs {
    /// The programs' language, which also sets their limits [default: told from each file's ending]
    #[arg(long, value_enum)]
    language: Option<Language>,
    /// Replaces the usual flags: the compiler's for C, C++ and Rust, and the runtime's otherwise
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,
}

impl BuildArgs {
    /// Reads every source and looks for its tools, so that no such trouble comes after a long wait.
    pub(crate) fn source_files(&self, sources: &[PathBuf]) -> Result<Vec<SourceFile>, CliError> {
        program::check_supported()?;
        let source_files: Vec<SourceFile> = sources
            .iter()
            .map(|path| SourceFile::read(path, self.language))
            .collect::<Result<_, _>>()?;
        match source_files.windows(2).find(|pair| pair[0].language != pair[1].language) {
            Some(pair) if self.flags.is_some() => {
                Err(CliError::FlagsForMany(pair[0].language, pair[1].language))
            }
            _ => Ok(source_files),
        }
    }

    /// These options as they would be typed, each after a space.
    pub(crate) fn as_words(&self) -> impl Iterator<Item = String> {
        let language = self.language.as_ref().and_then(clap::ValueEnum::to_possible_value);
        let language = language.map(|value| format!(" --language {}", value.get_name()));
        language.into_iter().chain(
            self.flags.as_ref().map(|flags| format!(" --flags {}", shell_words::quote(flags))),
        )
    }

    pub(crate) fn builder<'a>(
        &'a self,
        jury: &'a Jury<'a>,
        rules: LimitRules<'a>,
        stop: &'a AtomicBool,
    ) -> Builder<'a> {
        Builder { args: self, jury, rules, stop }
    }
}

/// Makes programs that are ready for one puzzle's boards.
pub(crate) struct Builder<'a> {
    args: &'a BuildArgs,
    jury: &'a Jury<'a>,
    rules: LimitRules<'a>,
    stop: &'a AtomicBool,
}

impl Builder<'_> {
    /// The sources and then the commands. If a source does not build, it prints why and returns `None`.
    pub(crate) fn all(
        &self,
        sources: &[PathBuf],
        commands: &[String],
    ) -> Result<Option<Vec<Program>>, CliError> {
        let (commands, mut programs): (Vec<Program>, Vec<Program>) =
            (self.commands(commands)?, Vec::new());
        for file in if sources.is_empty() { Vec::new() } else { self.args.source_files(sources)? } {
            match self.source(&file)? {
                Ok(program) => {
                    if program.files.are_used() {
                        output::note(&format!("{}: {}", program.name, program.files));
                    }
                    programs.push(program);
                }
                Err(failure) => {
                    let name = printable(&failure.name);
                    output::diagnostic(&format!(
                        "{name}: build-error\n{}",
                        build_failure(&failure)
                    ));
                    return Ok(None);
                }
            }
        }
        programs.extend(commands);
        Ok(Some(programs))
    }

    pub(crate) fn commands(&self, lines: &[String]) -> Result<Vec<Program>, ProgramError> {
        lines
            .iter()
            .map(|line| Program::from_command(line, self.rules.of(self.args.language)))
            .collect()
    }

    pub(crate) fn entries(&self, lines: &[String]) -> Result<Vec<Program>, ProgramError> {
        let limits = self.rules.of(self.args.language);
        lines.iter().map(|line| Program::from_gppc(line, self.jury.puzzle, limits)).collect()
    }

    pub(crate) fn source(
        &self,
        file: &SourceFile,
    ) -> Result<Result<Program, BuildFailure>, ProgramError> {
        let split = |flags: &String| {
            shell_words::split(flags).map_err(|_| ProgramError::BadCommand(flags.clone()))
        };
        let flags = self.args.flags.as_ref().map(split).transpose()?;
        let limits = self.rules.of(Some(file.language));
        let mut built =
            file.build(flags.as_deref(), limits, &|| self.stop.load(Ordering::Relaxed))?;
        let (name, how) = match &built {
            Ok(program) => (&program.name, &program.how),
            Err(failure) => (&failure.name, &failure.how),
        };
        output::note(&format!("{name}: {how}"));
        if let Ok(program) = &mut built {
            self.jury.adopt_files(program)?;
        }
        Ok(built)
    }
}

const LOG_LINES: usize = 25;

pub(crate) fn build_failure(failure: &BuildFailure) -> String {
    let hint = failure.hint.as_ref().map(|hint| format!("  {hint}\n")).unwrap_or_default();
    format!("  It does not build:\n{}{hint}", quoted(failure.log.lines().take(LOG_LINES)))
}
