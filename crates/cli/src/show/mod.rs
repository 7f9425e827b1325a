//! `slidebench show`.

mod searches;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::maps::MapArgs;
use super::{CliError, Conclusion, output};
use crate::solve::priced;
use rayon::prelude::*;
use slidebench_model::problem::Board;
use slidebench_model::{Budget, Legend, Output, Size, Spec};
use slidebench_report::document::{Cell, Table};
use slidebench_report::moves::PricedMove;
use slidebench_report::picture::{self, Format, Panel, Scene};
use slidebench_report::text::{grouped_digits, printable};
use slidebench_report::{explorer, moves, terminal};
use slidebench_results::atomic::{self, NewFile, Replaces};
use slidebench_workbench::Puzzle;
use slidebench_workbench::catalog::{Puzzles, find_solvers};

use slidebench_workbench::trace::{Trace, Tracer};

/// A longer list would push the drawing off the screen.
const MOST_MOVES_LISTED: usize = 200;

/// Draw a board with its best route, or where solvers spend their work
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench show board.in\n  \
                        slidebench show board.in --solver dijkstra --solver dial --out race.html\n  \
                        slidebench show input.in --puzzle walls.toml --out board.png")]
pub(super) struct Args {
    /// A board file, or - for standard input
    file: PathBuf,
    /// Draw a heat map of this solver's work; can be repeated, or be "all"
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,
    /// Draw each solver's route over its heat map. A page always has them
    #[arg(long)]
    route: bool,
    /// Write a file instead: a picture in .svg or .png, the race in .gif, or in .html a page on
    /// which to step through it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The puzzle, or a problem file [default: told from the board]
    #[arg(long)]
    pub(crate) puzzle: Option<String>,
    /// Which board to draw, of a problem file's input with several cases [default: 1]
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    #[command(flatten)]
    map: MapArgs,
    /// Picks the ends of a .map file
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "ends")]
    seed: u64,
    /// Print one JSON document instead of the drawing
    #[arg(long)]
    json: bool,
}

impl Args {
    fn write(&self, format: OutFormat, bytes: Vec<u8>) -> Result<(), CliError> {
        let path = self.out.as_ref().expect("the format is that of --out");
        atomic::replace_all(&[NewFile::new(path, bytes).replacing(format.replaces())])?;
        output::note(&format!("wrote {}", path.display()));
        Ok(())
    }
}

/// What `--out` names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OutFormat {
    Picture(Format),
    Page,
}

impl OutFormat {
    fn of(path: &Path) -> Result<Self, CliError> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Picture(Format::Svg)),
            Some("png") => Ok(Self::Picture(Format::Png)),
            Some("gif") => Ok(Self::Picture(Format::Gif)),
            Some("html" | "htm") => Ok(Self::Page),
            _ => Err(CliError::PictureFormat { file: path.display().to_string() }),
        }
    }

    fn replaces(self) -> Replaces {
        match self {
            Self::Picture(format) => format.replaces(),
            Self::Page => explorer::EARLIER_PAGE,
        }
    }
}

#[derive(Serialize)]
struct Document<'a> {
    puzzle: &'static str,
    case: usize,
    cases: usize,
    size: Size,
    /// It is `None` if the puzzle has no oracle.
    answer: Option<Output>,
    route: &'a [PricedMove],
    solvers: Vec<Effort>,
}

#[derive(Serialize)]
struct Effort {
    solver: &'static str,
    scanned: u64,
    expanded: Option<u64>,
    pushed: Option<u64>,
    failure: Option<String>,
}

pub(super) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let format = args.out.as_deref().map(OutFormat::of).transpose()?;
    if let (Some(path), Some(format)) = (&args.out, format) {
        atomic::check_replaceable(path, format.replaces(), std::slice::from_ref(&args.file))?;
    }
    let is_race = matches!(format, Some(OutFormat::Page | OutFormat::Picture(Format::Gif)));
    if let [puzzle] = catalog.puzzles(args.puzzle.as_deref())?[..] {
        let flags = [
            ("--solver", !args.solvers.is_empty()),
            ("--route", args.route),
            ("a race in .gif or .html", is_race),
        ];
        CliError::need_solvers(puzzle, &flags)?;
    }
    let input = args.map.loader(catalog, args.puzzle.as_deref(), args.seed).board(&args.file)?;
    let (board, puzzle, spec) = (input.board.as_ref(), input.puzzle, input.puzzle.spec);
    if format == Some(OutFormat::Page) {
        explorer::check_size(board.size())?;
    }
    // A race without names has every right solver.
    let has_solvers = !args.solvers.is_empty() || is_race;
    let chosen =
        if has_solvers { find_solvers(&[puzzle], &args.solvers)?.concat() } else { Vec::new() };

    let (boards, number) =
        (board.input().map_or(&[][..], |input| &input.0), args.case.map_or(1, usize::from));
    let (grid, size) = match boards.get(number - 1) {
        Some(shown) => (puzzle.grid_of(shown), shown.size()),
        None if number == 1 => (board.to_grid(), board.size()),
        None => {
            return Err(CliError::NoSuchCase {
                file: input.name,
                case: number,
                last: boards.len().max(1),
            });
        }
    };
    let case = input.case();
    let (expected, route) = (
        case.as_ref().map(|case| case.expected),
        case.as_ref().and_then(|case| puzzle.best_route(case)),
    );
    let move_count = route.as_ref().map_or(0, |route| route.waypoints().len() - 1);
    let moves = || route.as_ref().map(|route| priced(puzzle, board, route)).unwrap_or_default();

    let tracer = case.as_ref().map(|case| Tracer::new(puzzle, case));
    let tracer = || tracer.as_ref().expect("a puzzle with solvers has an oracle");
    let budget = Budget::per_cell(Budget::USUAL_PER_CELL, board.size());
    let traces: Vec<Trace> =
        chosen.par_iter().map(|&solver| tracer().trace(solver, budget)).collect();
    let mut panels: Vec<Panel> =
        traces.iter().map(|trace| searches::panel(trace, args.route)).collect();
    if panels.is_empty() {
        panels.push(Panel::of_route(route.as_ref()));
    }
    let heading = format!("{}, {size}{}", spec.title, details(puzzle, boards, number));
    let title = heading.clone()
        + &String::from_iter(expected.map(|answer| format!(": {}", spec.in_words(answer))));
    let scene = Scene::new(title, Legend::of(&spec), &grid, panels);

    if let Some(format) = format {
        let bytes = match format {
            OutFormat::Picture(Format::Gif) => searches::race(&scene, tracer(), &traces)?,
            OutFormat::Picture(Format::Png) => picture::png(&scene)?,
            OutFormat::Picture(Format::Svg) => picture::svg(&scene)?.into_bytes(),
            OutFormat::Page => {
                let replay = tracer().replay(heading, &chosen, budget);
                explorer::alone(spec.name, &replay)?.into_bytes()
            }
        };
        args.write(format, bytes)?;
    }
    let solvers: Vec<Effort> = traces.iter().map(|trace| effort(&spec, trace)).collect();
    if args.json {
        output::json(&Document {
            puzzle: spec.name,
            case: number,
            cases: boards.len().max(1),
            size,
            answer: expected.map(|answer| spec.output(answer)),
            route: &moves(),
            solvers,
        })?;
    } else if format.is_some() {
        output::plain(&format!("{}\n{}", printable(&scene.title), describe_efforts(&solvers)))?;
    } else {
        let drawing = picture::text(&scene);
        let details = match move_count {
            _ if !solvers.is_empty() => describe_efforts(&solvers),
            ..=MOST_MOVES_LISTED => moves::describe(&moves(), &spec),
            _ => format!(
                "The route has {} moves; `slidebench solve --route` lists them.\n",
                grouped_digits(move_count as u64)
            ),
        };
        output::styled(&format!("{}\n\n{drawing}\n{details}", printable(&scene.title)))?;
    }
    Ok(Conclusion::of(traces.iter().any(|search| search.run.fault().is_some()), false))
}

fn effort(spec: &Spec, search: &Trace) -> Effort {
    let (info, work) = (search.info, search.run.meter.work());
    Effort {
        solver: info.name,
        scanned: work.scanned,
        expanded: info.counts_expansions.then_some(work.expanded),
        pushed: info.counts_queue.then_some(work.pushed),
        failure: search.run.outcome.as_ref().err().map(|failure| failure.describe(spec)),
    }
}

fn describe_efforts(efforts: &[Effort]) -> String {
    let mut table = Table::new(["solver", "scanned", "expanded", "pushed", "outcome"]);
    for Effort { solver, scanned, expanded, pushed, failure } in efforts {
        let [scanned, expanded, pushed] = [Some(*scanned), *expanded, *pushed].map(Cell::count);
        let outcome = Cell::text(failure.as_deref().unwrap_or("right"));
        table.push([Cell::text(solver), scanned, expanded, pushed, outcome]);
    }
    if efforts.is_empty() { String::new() } else { terminal::table(&table) }
}

/// What a title says after the size: which case it is, and its numbers.
fn details(puzzle: &Puzzle, boards: &[Board], case: usize) -> String {
    let mut text =
        if boards.len() > 1 { format!(", case {case} of {}", boards.len()) } else { String::new() };
    let values = boards.get(case - 1).into_iter().flat_map(|board| &board.numbers);
    for (number, value) in puzzle.problem.numbers.iter().zip(values) {
        text += &format!(", {} = {value}", number.name);
    }
    text
}
