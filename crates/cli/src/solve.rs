//! `slidebench solve`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use slidebench_judge::jury::Patience;
use slidebench_model::{Answer, Output, Pair, Route, Spec, Strictness};
use slidebench_report::document::{Cell, Table};
use slidebench_report::moves::{self, PricedMove};
use slidebench_report::terminal;
use slidebench_report::text::printable;
use slidebench_workbench::catalog::{Puzzles, find_solvers};
use slidebench_workbench::solve::{Solved, Solvers};
use slidebench_workbench::{Failure, Puzzle, ValidBoard};

use crate::files::{self, BoardFile, BoardLoader, Given, ScenarioMap, findings};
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
    /// The oracle's answer, if the solvers have none.
    #[serde(skip)]
    oracle: Option<Output>,
    #[serde(skip)]
    spec: Spec,
}

impl Solution {
    /// An answer that no solver gave.
    fn of_answer(file: String, puzzle: &Puzzle, answer: Output) -> Self {
        let (spec, answer) = (puzzle.spec, Some(answer));
        Self {
            file,
            puzzle: spec.name,
            answer,
            route: None,
            solvers: Vec::new(),
            oracle: None,
            spec,
        }
    }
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
        let answer = test?.expected().ok_or(CliError::Unanswered { file: file.clone() })?.clone();
        printed(Solution::of_answer(file, puzzle, answer), args)
    };
    inputs.iter().map(solution).collect()
}

fn by_solvers(
    loader: BoardLoader<'_>,
    paths: &[PathBuf],
    args: &Args,
) -> Result<Vec<Solution>, CliError> {
    let mut boards: Vec<Solution> = Vec::new();
    for given in loader.sort_out(paths)? {
        match given {
            Given::Path(path) => {
                let input = loader.board_or_query(&path)?;
                let chosen = chosen(input.puzzle, args)?;
                let mut solvers = Solvers::new(input.puzzle, &chosen, None, args.route);
                let solved = solved(&input, &mut solvers, args)?;
                boards.push(printed(solution(&input, &chosen, &solved), args)?);
            }
            Given::Scenario(maps) => boards.extend(of_scenario(maps, args)?),
        }
    }
    Ok(boards)
}

/// One map of a scenario, which the solvers have prepared for all its pairs.
struct PreparedMap<'a> {
    own: ScenarioMap<'a>,
    chosen: Vec<usize>,
    solvers: Solvers<'a>,
    /// The pairs whose listed length is not the oracle's, with that.
    wrong: Vec<(Pair, Answer)>,
}

impl<'a> PreparedMap<'a> {
    fn of(own: ScenarioMap<'a>, args: &Args) -> Result<Self, CliError> {
        let chosen = chosen(own.map.puzzle, args)?;
        let solvers = Solvers::new(own.map.puzzle, &chosen, Some(&*own.map.board), args.route);
        Ok(Self { own, chosen, solvers, wrong: Vec::new() })
    }

    fn solution(&mut self, pair: Pair, args: &Args) -> Result<Solution, CliError> {
        let (puzzle, own) = (self.own.map.puzzle, &mut self.own);
        own.map.name = format!("{}:{}", own.file, pair.line);
        if own.at(pair.query).is_none() {
            let answer = puzzle.spec.output(Answer::Unreachable);
            return Ok(Solution::of_answer(own.map.name.clone(), puzzle, answer));
        }
        let mut solved = solved(&own.map, &mut self.solvers, args)?;
        // The oracle decides between the solvers and the list.
        if let Some(answer) = solved.answer().filter(|&answer| own.disputes(&pair, answer)) {
            let right =
                puzzle.answer(&*own.map.board).expect("a puzzle with solvers has an oracle");
            self.wrong.extend(own.disputes(&pair, right).then_some((pair, right)));
            if right != answer {
                solved.outcomes.fill(Err(Failure::WrongAnswer(answer)));
            }
        }
        Ok(solution(&own.map, &self.chosen, &solved))
    }
}

/// Prints the solution of each pair, in the order of the file's lines.
fn of_scenario(maps: Vec<ScenarioMap<'_>>, args: &Args) -> Result<Vec<Solution>, CliError> {
    let mut pairs: Vec<(usize, Pair)> = Vec::new();
    for (map, own) in maps.iter().enumerate() {
        pairs.extend(own.pairs.iter().chain(&own.blocked).map(|&pair| (map, pair)));
    }
    pairs.sort_by_key(|(_, pair)| pair.line);
    let mut maps: Vec<PreparedMap> =
        maps.into_iter().map(|own| PreparedMap::of(own, args)).collect::<Result<_, _>>()?;
    let one = |(map, pair): (usize, Pair)| printed(maps[map].solution(pair, args)?, args);
    let solutions = pairs.into_iter().map(one).collect();
    maps.iter().for_each(|map| map.own.report_wrong_lengths(&map.wrong, output::notice));
    solutions
}

fn solved(
    input: &BoardFile<'_>,
    solvers: &mut Solvers<'_>,
    args: &Args,
) -> Result<Solved, CliError> {
    if args.strict {
        input.check_size()?;
    }
    let solved = solvers.solve(&*input.board);
    if args.strict {
        input.check_legal()?;
    }
    Ok(solved)
}

fn solution(input: &BoardFile<'_>, chosen: &[usize], solved: &Solved) -> Solution {
    let (board, puzzle, spec) = (&*input.board, input.puzzle, input.puzzle.spec);
    let attempt = |(&index, outcome): (&usize, &Result<Answer, Failure>)| Attempt {
        solver: puzzle.solver(index).info().name,
        answer: outcome.as_ref().ok().map(|&answer| spec.output(answer)),
        failure: outcome.as_ref().err().map(|failure| failure.describe(&spec)),
    };
    let oracle = solved.answer().is_none().then(|| puzzle.answer(board)).flatten();
    Solution {
        file: input.name.clone(),
        puzzle: spec.name,
        answer: solved.answer().map(|answer| spec.output(answer)),
        route: solved.route.as_ref().map(|route| priced(puzzle, board, route)),
        solvers: chosen.iter().zip(&solved.outcomes).map(attempt).collect(),
        oracle: oracle.map(|answer| spec.output(answer)),
        spec,
    }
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

/// A route that has been printed is not kept, since a scenario has thousands.
fn printed(solution: Solution, args: &Args) -> Result<Solution, CliError> {
    if args.json {
        return Ok(solution);
    }
    output::plain(&describe(&solution))?;
    Ok(Solution { route: None, ..solution })
}

fn describe(solution: &Solution) -> String {
    if let Some(answer) = &solution.answer {
        let moves = solution.route.as_deref().unwrap_or_default();
        return format!("{answer}\n{}", moves::describe(moves, &solution.spec));
    }
    let mut table = Table::new(["solver", "answer"]);
    for Attempt { solver, answer, failure } in &solution.solvers {
        let said = answer.as_ref().map(Output::to_string).or_else(|| failure.clone());
        table.push([Cell::text(solver), Cell::text(said.unwrap_or_default())]);
    }
    table.push([
        Cell::text("(oracle)"),
        solution.oracle.as_ref().map_or_else(|| Cell::text("-"), Cell::text),
    ]);
    let trouble =
        if solution.solvers.len() > 1 { "the solvers disagree" } else { "the solver failed" };
    format!("{}: {trouble}\n{}", printable(&solution.file), terminal::table(&table))
}
