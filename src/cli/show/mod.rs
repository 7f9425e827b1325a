//! `slidebench show`.

mod problem;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::maps::MapArgs;
use super::problem::ProblemError;
use super::{CliError, Conclusion, output};
use crate::catalog::{Catalog, find_solvers};
use crate::files::problem::is_problem_file;
use crate::model::{Answer, Budget};
use crate::parallel;
use crate::report::document::{Cell, Table};
use crate::report::moves::PricedMove;
use crate::report::picture::{self, Format, Panel, Scene};
use crate::report::text::grouped_digits;
use crate::report::{explorer, moves, terminal};
use crate::results::Legend;
use crate::results::atomic::{self, NewFile, Replaces};
use crate::workbench::bench::Plan;
use crate::workbench::trace::{Trace, Tracer};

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
    /// Draw each solver's route over its heat map
    #[arg(long)]
    route: bool,
    /// Write a file instead: a picture in .svg or .png, the race in .gif, or in .html a page on
    /// which to step through it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The puzzle, or a problem file [default: told from the board]
    #[arg(long)]
    puzzle: Option<String>,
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
    answer: Answer,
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

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let format = args.out.as_deref().map(OutFormat::of).transpose()?;
    if let (Some(path), Some(format)) = (&args.out, format) {
        atomic::check_replaceable(path, format.replaces(), std::slice::from_ref(&args.file))?;
    }
    if let Some(path) = args.puzzle.as_deref().filter(|name| is_problem_file(name)) {
        return problem::run(path, format, args);
    } else if args.case.is_some() {
        return Err(ProblemError::FlagForFiles("--case").into());
    }
    let input = args.map.loader(catalog, args.puzzle.as_deref(), args.seed).board(&args.file)?;
    let (board, puzzle) = (input.board.as_ref(), input.puzzle);
    let spec = puzzle.spec;
    if format == Some(OutFormat::Page) {
        explorer::check_size(board.size())?;
    }
    // A race without names has every right solver.
    let is_race = matches!(format, Some(OutFormat::Page | OutFormat::Picture(Format::Gif)));
    let has_solvers = !args.solvers.is_empty() || is_race;
    let chosen =
        if has_solvers { find_solvers(&[puzzle], &args.solvers)?.concat() } else { Vec::new() };

    let (case, grid) = (input.case()?, board.to_board().grid);
    let tracer = Tracer::new(puzzle, &case);
    let route = puzzle.best_route(&case);
    let move_count = route.as_ref().map_or(0, |route| route.waypoints().len() - 1);
    let priced = || route.as_ref().map(|route| moves::priced(board, route)).unwrap_or_default();
    let budget = Budget::per_cell(Plan::BUDGET_PER_CELL, board.size());
    let searches: Vec<Trace> = parallel::map(&chosen, |&solver| tracer.trace(solver, budget));
    let mut panels: Vec<Panel> =
        searches.iter().map(|search| picture::panel(search, args.route)).collect();
    if panels.is_empty() {
        panels.push(Panel::of_route(route.as_ref()));
    }
    let title = match case.expected {
        Answer::Cost(cost) => format!("{}, {}: {} {cost}", spec.title, board.size(), spec.unit),
        Answer::Unreachable => format!("{}, {}: no route", spec.title, board.size()),
    };
    let scene = Scene::new(title, Legend::of(&spec), &grid, panels);

    if let Some(format) = format {
        let bytes = match format {
            OutFormat::Picture(Format::Gif) => picture::race(&scene, &tracer, &searches)?,
            OutFormat::Picture(Format::Png) => picture::png(&scene)?,
            OutFormat::Picture(Format::Svg) => picture::svg(&scene)?.into_bytes(),
            OutFormat::Page => {
                let longest = searches.iter().map(|search| search.run.steps()).max().unwrap_or(0);
                let record =
                    |steps: u32| tracer.replay(scene.title.clone(), &chosen, budget, steps);
                explorer::fitted_page(board.size(), longest, record, args.route)?.into_bytes()
            }
        };
        args.write(format, bytes)?;
    }
    let solvers: Vec<Effort> = searches.iter().map(effort).collect();
    if args.json {
        output::json(&Document {
            puzzle: spec.name,
            answer: case.expected,
            route: &priced(),
            solvers,
        })?;
    } else if format.is_some() {
        output::plain(&format!("{}\n{}", scene.title, describe_efforts(&solvers)))?;
    } else {
        let drawing = picture::text(&scene);
        let details = match move_count {
            _ if !solvers.is_empty() => describe_efforts(&solvers),
            ..=MOST_MOVES_LISTED => moves::describe(&priced(), &spec),
            _ => format!(
                "The route has {} moves; `slidebench solve --route` lists them.\n",
                grouped_digits(move_count as u64)
            ),
        };
        output::styled(&format!("{}\n\n{drawing}\n{details}", scene.title))?;
    }
    Ok(Conclusion::of(searches.iter().any(|search| search.fault().is_some()), false))
}

fn effort(search: &Trace) -> Effort {
    let (info, work) = (search.info, search.run.meter.work());
    Effort {
        solver: info.name,
        scanned: work.scanned,
        expanded: info.counts_expansions.then_some(work.expanded),
        pushed: info.counts_queue.then_some(work.pushed),
        failure: search.run.outcome.as_ref().err().map(ToString::to_string),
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
