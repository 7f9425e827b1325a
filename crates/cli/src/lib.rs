//! The command line, a file for each command. This is the only code that prints.

mod bench;
mod compare;
mod completions;
mod error;
mod files;
mod fuzz;
mod generate;
mod history;
mod hunt;
mod jobs;
mod judge;
mod jury;
mod list;
mod maps;
mod merge;
mod output;
mod problem;
mod programs;
mod progress;
mod report;
mod selection;
mod show;
mod solve;
mod suite;

use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::files::LoadError;
use slidebench_workbench::catalog::Puzzles;

use error::CliError;
use slidebench_bench::{Interleaved, Plan};

/// Cross-checks, fuzzes and benchmarks solvers for ice mazes, laser mirrors and 8-way walking.
#[derive(Debug, Parser)]
#[command(name = "slidebench", version, after_help = WHERE_TO_BEGIN)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const WHERE_TO_BEGIN: &str = "\
Where to begin:
  slidebench list                       the solvers and the families of boards
  slidebench fuzz                       check the solvers against each other
  slidebench bench                      race them, and write a report
  slidebench judge laser mine.py        find a board that breaks your own program
  slidebench suite score laser test     rate the tests in a folder
  slidebench problem init 1.in 2.in --out walls.toml    do the same for any grid problem
  slidebench gen laser maze --size 21 | slidebench show -

Exit codes: 0 all is well; 1 a finding; 2 unusable input or arguments; 3 a check could not tell.";

#[derive(Debug, Subcommand)]
enum Command {
    Solve(solve::Args),
    #[command(name = "gen")]
    Generate(generate::Args),
    List(list::Args),
    Fuzz(fuzz::Args),
    Bench(bench::Args),
    Report(report::Args),
    Compare(compare::Args),
    History(history::Args),
    Show(show::Args),
    Judge(judge::Args),
    Hunt(hunt::Args),
    Suite(suite::Args),
    Problem(problem::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

/// How a command that ran came out.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Conclusion {
    AllIsWell,
    Finding,
    /// Nothing was found, but that means nothing, for these reasons.
    CouldNotTell(Vec<String>),
    Interrupted,
}

impl Conclusion {
    /// A finding stands, even in a run that was cut short.
    fn of(has_finding: bool, was_interrupted: bool) -> Self {
        match (has_finding, was_interrupted) {
            (true, _) => Self::Finding,
            (false, true) => Self::Interrupted,
            (false, false) => Self::AllIsWell,
        }
    }

    /// All is not well if anything is `missing` that the check needed.
    fn unless(self, missing: impl IntoIterator<Item = impl ToString>) -> Self {
        let missing: Vec<String> = missing.into_iter().map(|what| what.to_string()).collect();
        if self == Self::AllIsWell && !missing.is_empty() {
            Self::CouldNotTell(missing)
        } else {
            self
        }
    }
}

impl Command {
    /// What it was given as its puzzle.
    fn puzzle(&self) -> Option<&str> {
        match self {
            Self::Solve(args) => args.puzzle.as_deref(),
            Self::Generate(args) => Some(&args.puzzle),
            Self::List(args) => args.puzzle.as_deref(),
            Self::Fuzz(args) => args.puzzle.as_deref(),
            Self::Bench(args) => args.problem_file(),
            Self::Show(args) => args.puzzle.as_deref(),
            Self::Judge(args) => Some(&args.puzzle),
            Self::Hunt(args) => Some(&args.puzzle),
            Self::Suite(args) => Some(args.puzzle()),
            _ => None,
        }
    }

    fn run(&self, built_in: &Puzzles) -> Result<Conclusion, CliError> {
        // From here on, a problem file is a puzzle like any other.
        let file = self.puzzle().filter(|name| files::is_problem_file(name));
        let loaded =
            file.map(|path| files::load_puzzle(path.as_ref(), output::notice)).transpose()?;
        let loaded = loaded.map(|puzzle| Puzzles::of(puzzle, built_in.build));
        let catalog = loaded.as_ref().unwrap_or(built_in);
        match self {
            Self::Solve(args) => solve::run(catalog, args),
            Self::Generate(args) => generate::run(catalog, args),
            Self::List(args) => list::run(catalog, args),
            Self::Fuzz(args) => fuzz::run(catalog, args),
            Self::Bench(args) => bench::run(catalog, args),
            Self::Report(args) => report::run(args),
            Self::Compare(args) => compare::run(args),
            Self::History(args) => history::run(args),
            Self::Show(args) => show::run(catalog, args),
            Self::Judge(args) => judge::run(catalog, args),
            Self::Hunt(args) => hunt::run(catalog, args),
            Self::Suite(args) => suite::run(catalog, args),
            Self::Problem(args) => problem::run(args),
            Self::Merge(args) => merge::run(catalog, args),
            Self::Completions(args) => completions::run(catalog, args),
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main(catalog: &Puzzles) -> ExitCode {
    serve_if_asked(catalog).unwrap_or_else(|| exit_code(Cli::parse().command.run(catalog)))
}

/// Acts as a helper process of a run, if the arguments ask for that.
pub fn serve_if_asked(catalog: &Puzzles) -> Option<ExitCode> {
    slidebench_judge::program::serve_if_asked()
        .or_else(|| slidebench_bench::serve_if_asked(catalog))
}

/// Does what `slidebench bench` does: runs a plan, writes the report to
/// `out`, and prints the rankings. A run that is interrupted goes to `reports/local` instead.
pub fn bench_with(plan: &Plan<'_>, sampler: &mut Interleaved, out: &Path) -> ExitCode {
    exit_code(bench::run_with(plan, sampler, out))
}

fn exit_code(outcome: Result<Conclusion, CliError>) -> ExitCode {
    ExitCode::from(match outcome {
        Ok(Conclusion::AllIsWell) => 0,
        Ok(Conclusion::Finding) => 1,
        Ok(Conclusion::CouldNotTell(missing)) => {
            missing.iter().for_each(|what| output::could_not_tell(what));
            3
        }
        Ok(Conclusion::Interrupted) => 130,
        // The signal also ends compilers and workers, and leaves searches with nothing to show.
        Err(
            CliError::Program(_)
            | CliError::Hunt(_)
            | CliError::Bench(_)
            | CliError::Programs(_)
            | CliError::Jury { .. }
            | CliError::Unanswered { .. }
            | CliError::NotDrawn { .. }
            | CliError::Load(LoadError::Refused { .. }),
        ) if progress::was_interrupted() => {
            output::warning("interrupted before there was any result");
            130
        }
        Err(error) => {
            output::error(&error.to_string());
            match &error {
                CliError::Load(error) => output::diagnostic(error.details()),
                CliError::Jury { details, .. } => output::diagnostic(details),
                _ => {}
            }
            2
        }
    })
}
