//! `slidebench show`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::input::MapArgs;
use super::moves::{self, PricedMove};
use super::{CliError, Verdict, input, output};
use crate::catalog::{AnyBoard, Catalog, find_solvers};
use crate::model::{Answer, Budget, Grid, Meter, Strictness};
use crate::report::document::{Cell, Table};
use crate::report::picture::{self, Format, Panel, Scene};
use crate::report::terminal;
use crate::report::text::grouped_digits;
use crate::results::atomic::{self, NewFile};
use crate::workbench::Failure;
use crate::workbench::bench::Plan;

/// The frames of a race, up to the moment at which the last solver ends.
const FRAMES: u64 = 40;
/// A longer list would push the drawing off the screen.
const MOST_MOVES_LISTED: usize = 200;

/// Draw a board with its best route, or where solvers spend their work
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench show board.in\n  \
                        slidebench show board.in --solver dijkstra --solver dial --out race.gif")]
pub(super) struct Args {
    /// A board file, or - for standard input
    file: PathBuf,
    /// Draw a heat map of this solver's work; can be repeated, or be "all"
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,
    /// Write a picture instead: .svg, .png, or .gif to see the searches race
    #[arg(long, value_name = "PICTURE")]
    out: Option<PathBuf>,
    /// The puzzle [default: told from the board]
    #[arg(long)]
    puzzle: Option<String>,
    #[command(flatten)]
    map: MapArgs,
    /// Picks the ends of a .map file
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "ends")]
    seed: u64,
    /// Print one JSON document instead of the drawing
    #[arg(long)]
    json: bool,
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

/// One solver's search, to its end or to a budget.
struct Search {
    solver: usize,
    meter: Meter,
    outcome: Result<Answer, Failure>,
}

/// A board, with all that is needed to draw searches on it.
struct Stage<'a> {
    board: &'a dyn AnyBoard,
    grid: Grid,
    answer: Answer,
}

impl Stage<'_> {
    fn search(&self, solver: usize, budget: Budget) -> Search {
        let mut meter = Meter::new(budget).with_heat(self.grid.framed().len());
        let outcome = self.board.solve(solver, Some(&mut meter)).and_then(|got| {
            if got == self.answer { Ok(got) } else { Err(Failure::WrongAnswer(got)) }
        });
        Search { solver, meter, outcome }
    }

    /// `is_final` tells a search that has failed from one that is still on its way.
    fn panel<'s>(&self, search: &'s Search, is_final: bool) -> Panel<'s> {
        let info = self.board.roster().solvers()[search.solver];
        let unseen = if info.counts_queue && info.counts_expansions { "" } else { "+" };
        let steps = grouped_digits(search.meter.work().steps()) + unseen;
        let caption = match &search.outcome {
            Ok(_) => format!("{steps} steps, done"),
            Err(failure) if is_final => format!("{steps} steps, {}", failure.kind()),
            Err(_) => format!("{steps} steps"),
        };
        Panel {
            title: info.name.to_owned(),
            caption,
            heat: Some(search.meter.heat()),
            route: search.meter.recorded_route().filter(|_| search.outcome.is_ok()),
        }
    }

    /// Each frame is the solvers run afresh and stopped at that frame's work.
    fn race(&self, scene: &Scene<'_>, finished: &[Search]) -> Result<Vec<u8>, CliError> {
        let longest = finished.iter().map(|search| search.meter.work().steps()).max().unwrap_or(0);
        let frame = |number: u64| {
            let steps = longest * number / FRAMES;
            let so_far = |search: &Search| {
                (search.meter.work().steps() > steps)
                    .then(|| self.search(search.solver, Budget::steps(steps)))
            };
            let partial: Vec<Option<Search>> = finished.iter().map(so_far).collect();
            let panels = partial.iter().zip(finished).map(|(partial, whole)| {
                self.panel(partial.as_ref().unwrap_or(whole), partial.is_none())
            });
            picture::frame(&Scene { panels: panels.collect(), ..scene.clone() })
        };
        let frames = (1..=FRAMES).into_par_iter().map(frame).collect::<Result<Vec<_>, _>>()?;
        Ok(picture::animate(&frames)?)
    }
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Verdict, CliError> {
    let format = args.out.as_deref().map(format_of).transpose()?;
    let input = input::load(
        catalog,
        &args.file,
        args.puzzle.as_deref(),
        Strictness::Lenient,
        args.map.ends(args.seed),
    )?;
    let (board, roster) = (input.board.as_ref(), input.board.roster());
    let spec = roster.spec();
    // A race needs runners, so a GIF without names has every right solver.
    let has_solvers = !args.solvers.is_empty() || format == Some(Format::Gif);
    let chosen =
        if has_solvers { find_solvers(&[roster], &args.solvers)?.concat() } else { Vec::new() };

    let stage = Stage { board, grid: board.to_grid(), answer: board.answer() };
    let route = board.best_route(stage.answer);
    let move_count = route.as_ref().map_or(0, |route| route.waypoints().len() - 1);
    let priced = || route.as_ref().map(|route| moves::priced(board, route)).unwrap_or_default();
    let budget = Budget::per_cell(Plan::BUDGET_PER_CELL, board.size());
    let searches: Vec<Search> =
        chosen.par_iter().map(|&solver| stage.search(solver, budget)).collect();
    let mut panels: Vec<Panel> = searches.iter().map(|search| stage.panel(search, true)).collect();
    if panels.is_empty() {
        panels.push(Panel {
            title: String::new(),
            caption: String::new(),
            heat: None,
            route: route.as_ref(),
        });
    }
    let title = match stage.answer {
        Answer::Cost(cost) => format!("{}, {}: {} {cost}", spec.title, board.size(), spec.unit),
        Answer::Unreachable => format!("{}, {}: no route", spec.title, board.size()),
    };
    let hottest = picture::hottest(&stage.grid, &panels);
    let scene = Scene { title, spec, grid: &stage.grid, panels, hottest };

    if let (Some(path), Some(format)) = (&args.out, format) {
        let bytes = match format {
            Format::Gif => stage.race(&scene, &searches)?,
            Format::Png => picture::png(&scene)?,
            Format::Svg => picture::svg(&scene)?.into_bytes(),
        };
        atomic::replace_all(&[NewFile::new(path, bytes)])?;
        output::note(&format!("wrote {}", path.display()));
    }
    let solvers: Vec<Effort> = searches.iter().map(|search| effort(board, search)).collect();
    if args.json {
        output::json(&Document {
            puzzle: spec.name,
            answer: stage.answer,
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
    let is_wrong =
        |search: &Search| search.outcome.as_ref().is_err_and(|why| *why != Failure::OverBudget);
    Ok(Verdict::of(searches.iter().any(is_wrong), false))
}

fn format_of(path: &Path) -> Result<Format, CliError> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(Format::Svg),
        Some("png") => Ok(Format::Png),
        Some("gif") => Ok(Format::Gif),
        _ => Err(CliError::PictureFormat { file: path.display().to_string() }),
    }
}

fn effort(board: &dyn AnyBoard, search: &Search) -> Effort {
    let (info, work) = (board.roster().solvers()[search.solver], search.meter.work());
    Effort {
        solver: info.name,
        scanned: work.scanned,
        expanded: info.counts_expansions.then_some(work.expanded),
        pushed: info.counts_queue.then_some(work.pushed),
        failure: search.outcome.as_ref().err().map(ToString::to_string),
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
