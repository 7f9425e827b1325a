//! `slidebench solve`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use slidebench_judge::jury::Patience;
use slidebench_model::{Answer, Output, Route, Strictness};
use slidebench_report::document::{Cell, Table};
use slidebench_report::moves::{self, PricedMove};
use slidebench_report::terminal;
use slidebench_report::text::printable;
use slidebench_workbench::catalog::{Puzzles, find_solvers};
use slidebench_workbench::solve::Solvers;
use slidebench_workbench::{Failure, Puzzle, ValidBoard};

use crate::files::{self, BoardFile, BoardLoader, findings};
use crate::jury::ReferenceArgs;
use crate::maps::MapArgs;
use crate::progress::{self, SecondSignal};
use crate::{CliError, Conclusion, output};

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
    pub(crate) puzzle: Option<String>,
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
    answer: Option<Output>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Vec<PricedMove>>,
    solvers: Vec<Attempt>,
}

#[derive(Serialize)]
struct Attempt {
    solver: &'static str,
    answer: Option<Output>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<String>,
}

pub(crate) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let stdin = [PathBuf::from(files::STDIN)];
    let paths = if args.files.is_empty() { &stdin[..] } else { &args.files };
    let strictness = if args.strict { Strictness::Exact } else { Strictness::Lenient };
    let loader =
        BoardLoader { strictness, ..args.map.loader(catalog, args.puzzle.as_deref(), args.seed) };
    let puzzles = catalog.puzzles(args.puzzle.as_deref())?;
    args.reference.check(puzzles[0])?;

    let boards = match puzzles[..] {
        [puzzle] if puzzle.contestants.is_empty() => by_jury(puzzle, loader, paths, args)?,
        _ => {
            // A misspelt name should not wait for standard input to end.
            find_solvers(&puzzles, args.solver.as_slice())?;
            by_solvers(loader, paths, args)?
        }
    };
    let has_finding = boards.iter().any(|solution| solution.answer.is_none());
    if args.json {
        output::json(&Document { boards })?;
    }
    Ok(Conclusion::of(has_finding, false))
}

fn by_jury(
    puzzle: &Puzzle,
    loader: BoardLoader<'_>,
    paths: &[PathBuf],
    args: &Args,
) -> Result<Vec<Solution>, CliError> {
    CliError::need_solvers(
        puzzle,
        &[("--solver", args.solver.is_some()), ("--route", args.route)],
    )?;
    args.reference.need(puzzle, "solving")?;
    // Read first, since Ctrl-C would not end a wait for standard input later.
    let inputs: Vec<BoardFile> =
        paths.iter().map(|path| loader.board(path)).collect::<Result<_, _>>()?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(puzzle, Path::new(findings::DEFAULT_DIR), &stop)?;
    let jury = prepared.jury(&[], Patience::Long)?;
    let solution = |input: &BoardFile| {
        let (file, test) = (input.name.clone(), input.test(&jury));
        test.iter().for_each(|test| _ = jury.is_reference_sound_on(test));
        prepared.explained(jury.finish_strictly())?;
        let answer =
            Some(test?.expected().ok_or(CliError::Unanswered { file: file.clone() })?.clone());
        printed(
            Solution { file, puzzle: puzzle.spec.name, answer, route: None, solvers: Vec::new() },
            input,
            args,
        )
    };
    inputs.iter().map(solution).collect()
}

fn by_solvers(
    loader: BoardLoader<'_>,
    paths: &[PathBuf],
    args: &Args,
) -> Result<Vec<Solution>, CliError> {
    let (mut boards, mut prepared): (Vec<Solution>, Option<Solvers>) = Default::default();
    loader.for_each(paths, |input, query| -> Result<(), CliError> {
        let (board, puzzle, spec) = (&*input.board, input.puzzle, &input.puzzle.spec);
        let chosen = chosen(puzzle, args)?;
        if args.strict {
            input.check_size()?;
        }
        // The queries of a scenario share what the solvers prepare for its map.
        let solvers = match (&mut prepared, query) {
            (Some(solvers), Some(1..)) => solvers,
            (slot, _) => {
                slot.insert(Solvers::new(puzzle, &chosen, query.and(Some(board)), args.route))
            }
        };
        let solved = solvers.solve(board);
        if args.strict {
            input.check_legal()?;
        }
        let attempt = |(&index, outcome): (&usize, &Result<Answer, Failure>)| Attempt {
            solver: puzzle.solver(index).info().name,
            answer: outcome.as_ref().ok().map(|&answer| spec.output(answer)),
            failure: outcome.as_ref().err().map(|failure| failure.describe(spec)),
        };
        let solution = Solution {
            file: input.name.clone(),
            puzzle: spec.name,
            answer: solved.answer().map(|answer| spec.output(answer)),
            route: solved.route.as_ref().map(|route| priced(puzzle, board, route)),
            solvers: chosen.iter().zip(&solved.outcomes).map(attempt).collect(),
        };
        boards.push(printed(solution, input, args)?);
        Ok(())
    })?;
    Ok(boards)
}

/// The indices of the solvers that are named, or else of the fastest.
fn chosen(puzzle: &Puzzle, args: &Args) -> Result<Vec<usize>, CliError> {
    let chosen: Vec<usize> = match (&args.solver, puzzle.by_speed().first()) {
        (None, Some(&fastest)) => vec![fastest],
        _ => find_solvers(&[puzzle], args.solver.as_slice())?.concat(),
    };
    if args.route && chosen.iter().all(|&index| !puzzle.solver(index).info().gives_route) {
        return Err(CliError::NoRoute { solver: puzzle.solver(chosen[0]).info().name });
    }
    Ok(chosen)
}

/// The moves of a route that has been checked.
pub(crate) fn priced(puzzle: &Puzzle, board: &dyn ValidBoard, route: &Route) -> Vec<PricedMove> {
    moves::priced(
        &puzzle.spec,
        route,
        &board.replay(route).and_then(Result::ok).unwrap_or_default(),
    )
}

fn printed(solution: Solution, input: &BoardFile<'_>, args: &Args) -> Result<Solution, CliError> {
    if !args.json {
        output::plain(&describe(&solution, input))?;
    }
    Ok(solution)
}

fn describe(solution: &Solution, input: &BoardFile<'_>) -> String {
    if let Some(answer) = &solution.answer {
        let moves = solution.route.as_deref().unwrap_or_default();
        return format!("{answer}\n{}", moves::describe(moves, &input.puzzle.spec));
    }
    let mut table = Table::new(["solver", "answer"]);
    for Attempt { solver, answer, failure } in &solution.solvers {
        let said = answer.as_ref().map(Output::to_string).or_else(|| failure.clone());
        table.push([Cell::text(solver), Cell::text(said.unwrap_or_default())]);
    }
    let expected =
        input.puzzle.answer(&*input.board).map(|answer| input.puzzle.spec.output(answer));
    table.push([Cell::text("(oracle)"), expected.map_or_else(|| Cell::text("-"), Cell::text)]);
    let trouble =
        if solution.solvers.len() > 1 { "the solvers disagree" } else { "the solver failed" };
    format!("{}: {trouble}\n{}", printable(&solution.file), terminal::table(&table))
}
