//! `slidebench solve`.

mod problem;

use std::path::PathBuf;

use serde::Serialize;

use super::maps::MapArgs;
use super::problem::ReferenceArgs;
use super::{CliError, Conclusion, output};
use crate::catalog::{Catalog, find_solvers};
use crate::files::problem::is_problem_file;
use crate::files::{self, BoardFile, BoardLoader};
use crate::model::{Answer, Strictness};
use crate::report::document::{Cell, Table};
use crate::report::moves::PricedMove;
use crate::report::text::printable;
use crate::report::{moves, terminal};
use crate::workbench::Failure;
use crate::workbench::solve::Solved;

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

impl Args {
    fn strictness(&self) -> Strictness {
        if self.strict { Strictness::Exact } else { Strictness::Lenient }
    }
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let stdin = [PathBuf::from(files::STDIN)];
    let paths = if args.files.is_empty() { &stdin[..] } else { &args.files };
    if let Some(path) = args.puzzle.as_deref().filter(|name| is_problem_file(name)) {
        return problem::run(path, paths, args);
    }
    args.reference.check_unused()?;
    // A misspelt name should not wait for standard input to end.
    find_solvers(&catalog.puzzles(args.puzzle.as_deref())?, args.solver.as_slice())?;
    let mut boards: Vec<Solution> = Vec::new();
    let loader = args.map.loader(catalog, args.puzzle.as_deref(), args.seed);
    BoardLoader { strictness: args.strictness(), ..loader }.for_each(
        paths,
        |input| -> Result<(), CliError> {
            let solution = solve(&input, args)?;
            if !args.json {
                output::plain(&describe(&solution, &input))?;
            }
            boards.push(solution);
            Ok(())
        },
    )?;
    let has_finding = boards.iter().any(|solution| solution.answer.is_none());
    if args.json {
        output::json(&Document { boards })?;
    }
    Ok(Conclusion::of(has_finding, false))
}

fn solve(input: &BoardFile<'_>, args: &Args) -> Result<Solution, CliError> {
    let (board, puzzle) = (input.board.as_ref(), input.puzzle);
    let (spec, infos) = (puzzle.spec, puzzle.solvers());
    let chosen: Vec<usize> = match (&args.solver, puzzle.by_speed().first()) {
        (None, Some(&fastest)) => vec![fastest],
        _ => find_solvers(&[puzzle], args.solver.as_slice())?.concat(),
    };
    if args.route && chosen.iter().all(|&index| !infos[index].gives_route) {
        return Err(CliError::NoRoute { solver: infos[chosen[0]].name });
    }
    if args.strict {
        input.check_size()?;
    }
    let solved = Solved::by(puzzle, &chosen, board, args.route);
    if args.strict {
        input.check_legal()?;
    }
    let attempt = |(&index, outcome): (&usize, &Result<Answer, Failure>)| Attempt {
        solver: infos[index].name,
        answer: outcome.as_ref().ok().copied(),
        failure: outcome.as_ref().err().map(ToString::to_string),
    };
    Ok(Solution {
        file: input.name.clone(),
        puzzle: spec.name,
        answer: solved.answer(),
        route: solved.route.as_ref().map(|route| moves::priced(board, route)),
        solvers: chosen.iter().zip(&solved.outcomes).map(attempt).collect(),
    })
}

fn describe(solution: &Solution, input: &BoardFile<'_>) -> String {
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
