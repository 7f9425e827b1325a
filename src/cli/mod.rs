//! The command line, a file for each command. This is the only code that prints.

mod bench;
mod compare;
mod completions;
mod error;
mod fuzz;
mod generate;
mod hunt;
mod jobs;
mod judge;
mod list;
mod maps;
mod merge;
mod output;
mod problem;
mod programs;
mod progress;
mod report;
mod show;
mod solve;
mod suite;

use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::catalog::Catalog;
use crate::files::LoadError;
use crate::report::terminal;
use crate::workbench::bench::{Plan, Sampler};
use error::CliError;
use problem::ProblemError;

/// Cross-checks, fuzzes and benchmarks solvers for the ice maze and laser mirror puzzles.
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

Exit codes: 0 all is well; 1 a finding; 2 unusable input or arguments; 3 too noisy to tell.";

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
    Show(show::Args),
    Judge(judge::Args),
    Hunt(hunt::Args),
    Suite(suite::Args),
    Problem(problem::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

/// How a command that ran came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Conclusion {
    AllIsWell,
    Finding,
    /// Nothing was found, but the check was too coarse for what was asked.
    CouldNotTell,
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
}

/// Runs the command that the process's arguments name, on the puzzles of a catalog.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     slidebench::cli::main(&slidebench::catalog::Catalog::standard())
/// }
/// ```
pub fn main(catalog: &Catalog) -> ExitCode {
    if let Some(code) = serve_if_asked(catalog) {
        return code;
    }
    let outcome = match Cli::parse().command {
        Command::Solve(args) => solve::run(catalog, &args),
        Command::Generate(args) => generate::run(catalog, &args),
        Command::List(args) => list::run(catalog, &args),
        Command::Fuzz(args) => fuzz::run(catalog, &args),
        Command::Bench(args) => bench::run(catalog, &args),
        Command::Report(args) => report::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Show(args) => show::run(catalog, &args),
        Command::Judge(args) => judge::run(catalog, &args),
        Command::Hunt(args) => hunt::run(catalog, &args),
        Command::Suite(args) => suite::run(catalog, &args),
        Command::Problem(args) => problem::run(&args),
        Command::Merge(args) => merge::run(catalog, &args),
        Command::Completions(args) => completions::run(catalog, &args),
    };
    exit_code(check_oracles(catalog).and(outcome))
}

/// Acts as a helper process of a run, if the arguments ask for that. A binary that calls this
/// first can have its solvers timed in fresh copies of itself.
#[doc(hidden)]
pub fn serve_if_asked(catalog: &Catalog) -> Option<ExitCode> {
    crate::program::serve_if_asked()
        .or_else(|| crate::workbench::bench::serve_if_asked(&catalog.timers()))
}

/// Searches pass over a board on which an oracle fails, so this follows every command.
fn check_oracles(catalog: &Catalog) -> Result<(), CliError> {
    for puzzle in catalog.puzzles(None)? {
        if let Some(failure) = puzzle.oracle.first_failure.get() {
            let (reason, input) = (failure.reason.clone(), failure.board.text(&puzzle.spec));
            return Err(CliError::OracleFailed { puzzle: puzzle.spec.name, reason, input });
        }
    }
    Ok(())
}

/// Does what `slidebench bench` does, with another sampler: runs a plan, writes the report to
/// `out`, and prints the rankings. A run that is interrupted goes to `reports/local` instead.
pub fn bench_with(plan: &Plan<'_>, sampler: &mut dyn Sampler, out: &Path) -> ExitCode {
    exit_code(bench::run_with(plan, sampler, out))
}

fn exit_code(outcome: Result<Conclusion, CliError>) -> ExitCode {
    ExitCode::from(match outcome {
        Ok(Conclusion::AllIsWell) => 0,
        Ok(Conclusion::Finding) => 1,
        Ok(Conclusion::CouldNotTell) => 3,
        Ok(Conclusion::Interrupted) => 130,
        // The signal also ends compilers and workers, and leaves searches with nothing to show.
        Err(
            CliError::Program(_)
            | CliError::Hunt(_)
            | CliError::Bench(_)
            | CliError::Problem(_)
            | CliError::Load(LoadError::Refused { .. }),
        ) if progress::was_interrupted() => {
            output::warning("interrupted before there was any result");
            130
        }
        Err(error) => {
            output::error(&error.to_string());
            match &error {
                CliError::Load(error) => output::diagnostic(error.details()),
                CliError::Problem(ProblemError::Jury { details, .. }) => {
                    output::diagnostic(details)
                }
                CliError::OracleFailed { input, .. } => {
                    output::diagnostic(&terminal::indented(input))
                }
                _ => {}
            }
            2
        }
    })
}
