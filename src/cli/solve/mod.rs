//! `slidebench solve`.

mod problem;

use std::path::PathBuf;

use serde::Serialize;

use super::input::{self, Input, MapArgs};
use super::moves::{self, PricedMove};
use super::problem::{ReferenceArgs, is_file};
use super::scenario::{self, Given};
use super::{CliError, Conclusion, output};
use crate::catalog::{Catalog, find_solvers};
use crate::model::{Answer, Budget, Kind, Meter, Strictness};
use crate::report::document::{Cell, Table};
use crate::report::terminal;
use crate::report::text::printable;
use crate::workbench::verify::{MeteredRun, run_plain};

/// Print the answer to each board
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  slidebench gen ice random --size 30 | slidebench solve --route"
)]
pub(super) struct Args {
    /// Board files, maps or scenarios [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The solver to use, or "all" to cross-check every right one [default: the fastest]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Print the moves below the answer
    #[arg(long)]
    route: bool,
    /// Take only what the judge would send: its exact format, within its limits
    #[arg(long)]
    strict: bool,
    /// The puzzle, or a problem file, whose reference then answers [default: told from the board]
    #[arg(long)]
    puzzle: Option<String>,
    #[command(flatten)]
    map: MapArgs,
    /// Picks the ends of a .map file
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "ends")]
    seed: u64,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reference: ReferenceArgs,
}

#[derive(Serialize)]
struct Document {
    boards: Vec<Solution>,
}

#[derive(Serialize)]
struct Solution {
    file: String,
    puzzle: &'static str,
    /// `None` if a solver failed or two disagree.
    answer: Option<Answer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Vec<PricedMove>>,
    solvers: Vec<Attempt>,
}

#[derive(Serialize)]
struct Attempt {
    solver: &'static str,
    answer: Option<Answer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<String>,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let stdin = [PathBuf::from(input::STDIN)];
    let files = if args.files.is_empty() { &stdin[..] } else { &args.files };
    if let Some(path) = args.puzzle.as_deref().filter(|name| is_file(name)) {
        return problem::run(path, files, args);
    }
    args.reference.check_unused()?;
    // A misspelt name should not wait for standard input to end.
    find_solvers(&catalog.puzzles(args.puzzle.as_deref())?, args.solver.as_slice())?;
    let strictness = if args.strict { Strictness::Exact } else { Strictness::Lenient };
    let mut boards: Vec<Solution> = Vec::new();
    let mut answer = |input: Result<Input, CliError>| -> Result<(), CliError> {
        let input = input?;
        let solution = solve(&input, args)?;
        if !args.json {
            output::plain(&describe(&solution, &input))?;
        }
        boards.push(solution);
        Ok(())
    };
    let (puzzle, ends) = (args.puzzle.as_deref(), args.map.ends(args.seed));
    for given in scenario::sort_out(files)? {
        match given {
            Given::Board(path) => answer(input::load(catalog, &path, puzzle, strictness, ends))?,
            Given::Scenario(file) => {
                file.boards(catalog, puzzle, strictness)?.try_for_each(&mut answer)?
            }
        }
    }
    let has_finding = boards.iter().any(|solution| solution.answer.is_none());
    if args.json {
        output::json(&Document { boards })?;
    }
    Ok(Conclusion::of(has_finding, false))
}

fn solve(input: &Input<'_>, args: &Args) -> Result<Solution, CliError> {
    let (board, puzzle) = (input.board.as_ref(), input.puzzle);
    let (spec, infos) = (puzzle.spec, puzzle.solvers());
    let chosen: Vec<usize> = match (&args.solver, puzzle.by_speed().first()) {
        (None, Some(&fastest)) => vec![fastest],
        _ => find_solvers(&[puzzle], args.solver.as_slice())?.concat(),
    };
    if args.route && chosen.iter().all(|&index| !infos[index].gives_route) {
        return Err(CliError::NoRoute { solver: infos[chosen[0]].name });
    }
    let check_legal = |answer: Answer| -> Result<(), CliError> {
        let verdict = if args.strict { spec.judge.check(board.size(), answer) } else { Ok(()) };
        verdict.map_err(|cause| CliError::IllegalBoard { file: input.name.clone(), cause })
    };
    check_legal(Answer::Cost(0))?;

    let mut route: Option<Vec<PricedMove>> = None;
    let mut solvers: Vec<Attempt> = Vec::new();
    for &index in &chosen {
        let info = infos[index];
        // The plain build is the fastest, but gives no route to check and cannot be stopped.
        let needs_meter = args.route || chosen.len() > 1 || info.kind == Kind::Specimen;
        let solver = puzzle.solver(index);
        let outcome = if needs_meter {
            let meter = Meter::new(Budget::for_claim(info.complexity, board.size()));
            let run = MeteredRun::of(solver, board, meter).replayed(solver, board);
            if args.route && route.is_none() && run.outcome.is_ok() {
                route = run.meter.recorded_route().map(|way| moves::priced(board, way));
            }
            run.outcome
        } else {
            run_plain(solver, board)
        };
        let failure = outcome.as_ref().err().map(ToString::to_string);
        solvers.push(Attempt { solver: info.name, answer: outcome.ok(), failure });
    }
    let answer =
        solvers[0].answer.filter(|&one| solvers.iter().all(|other| other.answer == Some(one)));
    if args.strict {
        check_legal(input.case()?.expected)?;
    }
    Ok(Solution { file: input.name.clone(), puzzle: spec.name, answer, route, solvers })
}

fn describe(solution: &Solution, input: &Input<'_>) -> String {
    if let Some(answer) = solution.answer {
        let moves = solution.route.as_deref().unwrap_or_default();
        return format!("{answer}\n{}", moves::describe(moves, &input.puzzle.spec));
    }
    let mut table = Table::new(["solver", "answer"]);
    for Attempt { solver, answer, failure } in &solution.solvers {
        let said = answer.map(|answer| answer.to_string()).or_else(|| failure.clone());
        table.push([Cell::text(solver), Cell::text(said.unwrap_or_default())]);
    }
    let expected = input.puzzle.oracle.answer(input.board.as_ref());
    table.push([Cell::text("(oracle)"), expected.map_or_else(|| Cell::text("-"), Cell::text)]);
    let trouble =
        if solution.solvers.len() > 1 { "the solvers disagree" } else { "the solver failed" };
    format!("{}: {trouble}\n{}", printable(&solution.file), terminal::table(&table))
}
