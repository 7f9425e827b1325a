//! Choosing what one plot for a slide shows, from a stored run.

use super::names::{RASTER_SIGNATURE, SLIDE_MARK};
use super::picture::Format;
use super::plot::slide::{Chart, Column, Series};
use super::plot::{self, Measure, Quantity, Spacing};
use super::puzzle_results::Names;
use super::text::{joined, round_number, round_time};
use super::{ReportError, sweep};
use slidebench_model::{Setting, Size};
use slidebench_results::atomic::Replaces;
use slidebench_results::standings::{Standings, Workload};
use slidebench_results::stats::Estimate;
use slidebench_results::sweep::{Point, Swept};
use slidebench_results::{Clock, Results, Row, Selection};

/// What the upright axis shows.
#[derive(Clone, Debug)]
pub enum Shown {
    Time,
    TimePerCell,
    /// The time over that of this solver, or else of the run's base solver.
    Ratio(Option<String>),
}

/// What a user asks of a plot.
pub struct Slide<'a> {
    pub selection: &'a Selection,
    pub puzzle: Option<&'a str>,
    pub study: Option<&'a str>,
    pub size: Option<Size>,
    pub settings: &'a [Setting],
    pub shown: Shown,
    pub title: Option<&'a str>,
}

/// Why what was asked for is not one plot.
#[derive(Debug, thiserror::Error)]
pub enum SlideError {
    #[error(
        "no rows of one puzzle have all that was asked for; `results.csv` lists what the run has"
    )]
    NoRows,
    #[error("{} have these names; choose one with --puzzle", joined(.0))]
    ManyPuzzles(Vec<String>),
    #[error("{0} has no time on these boards, so nothing can be divided by it")]
    NoBase(String),
    #[error("none of these solvers finished on these boards")]
    NoTimes,
    #[error(transparent)]
    Report(#[from] ReportError),
}

/// How an earlier plot of this format is known.
pub fn replaces(format: Format) -> Replaces {
    Replaces::Marked(if format == Format::Svg { SLIDE_MARK } else { RASTER_SIGNATURE })
}

impl Slide<'_> {
    pub fn draw(&self, results: &Results, format: Format) -> Result<Vec<u8>, SlideError> {
        let whole = self.standings(results)?;
        let base = match &self.shown {
            Shown::Ratio(Some(solver)) => solver,
            _ => whole.base,
        };
        let families = Selection { solvers: Vec::new(), ..self.selection.clone() };
        let is_wanted = |row: &Row| {
            families.has(row)
                && self.settings.iter().all(|own| row.parameter(&own.name) == Some(own.value))
                && self.size.is_none_or(|at| at == row.size())
        };
        let standings = &whole.only(is_wanted).ok_or(SlideError::NoRows)?;
        let swept = self.swept(results, standings);
        let (across, place, columns) = columns(standings, &swept);
        let is_timed = |at: &Workload| at.row(base).is_some_and(|row| row.time().is_some());
        if matches!(self.shown, Shown::Ratio(_)) && !columns.iter().any(|(_, at)| is_timed(at)) {
            return Err(SlideError::NoBase(base.to_owned()));
        }

        let named = self.selection.solvers.iter().map(String::as_str);
        let solvers = if self.selection.solvers.is_empty() {
            standings.solvers.clone()
        } else {
            named.collect()
        };
        let series = |&solver: &&str| Series {
            solver: solver.to_owned(),
            values: columns.iter().map(|(_, at)| self.value(at, solver, base)).collect(),
            failures: columns
                .iter()
                .map(|(_, at)| at.row(solver).is_some_and(plot::has_failed))
                .collect(),
        };
        let unit =
            if standings.rows().all(|row| row.queries.is_some()) { "query" } else { "board" };
        let (up, tick): (String, fn(f64) -> String) = match self.shown {
            Shown::Time => (format!("time for a {unit}"), round_time),
            Shown::TimePerCell => ("time for a cell".to_owned(), round_time),
            Shown::Ratio(_) => (format!("time over that of {base}"), |at| round_number(at) + "×"),
        };
        let place = self.settings.iter().fold(place, |text, own| format!("{text}, {own}"));
        let chart = Chart {
            title: self.title.map_or_else(|| standings.title(), str::to_owned),
            subtitle: format!("{place}; lower is faster; the whiskers are 95% intervals"),
            failure: if standings.rows().any(|row| row.status.is_finding()) {
                "failed"
            } else {
                "over budget"
            }
            .to_owned(),
            series: solvers.iter().map(series).collect(),
            has_lines: across.is_some(),
            across: across.unwrap_or_default(),
            columns: columns.into_iter().map(|(column, _)| column).collect(),
            standings,
            up,
            tick,
        };
        chart.draw(format)?.ok_or(SlideError::NoTimes)
    }

    /// The one puzzle that has all the names. Solvers within the process come before whole processes.
    fn standings<'r>(&self, results: &'r Results) -> Result<Standings<'r>, SlideError> {
        let of_study = |study| {
            results.puzzles.iter().filter_map(move |at| Standings::of_study(results, at, study))
        };
        let mut all = self
            .study
            .map_or_else(|| Standings::all_in(results), |study| of_study(study).collect());
        let Selection { solvers, families } = self.selection;
        all.retain(|own| {
            let has_family = |name: &String| own.rows().any(|row| row.is_on(name));
            self.puzzle.is_none_or(|puzzle| puzzle == own.puzzle)
                && solvers.iter().all(|name| own.solvers.contains(&&name[..]))
                && families.iter().all(has_family)
        });
        let mut puzzles: Vec<String> = all.iter().map(|own| own.puzzle.to_owned()).collect();
        puzzles.dedup();
        if puzzles.len() > 1 {
            return Err(SlideError::ManyPuzzles(puzzles));
        }
        all.into_iter().min_by_key(|own| own.clock != Clock::InProcess).ok_or(SlideError::NoRows)
    }

    /// The sweep of a parameter, or else of the size, if the rows lie along a single one.
    fn swept<'r>(&self, results: &'r Results, standings: &'r Standings<'r>) -> Option<Swept<'r>> {
        let study = standings
            .entry
            .iter()
            .flat_map(|at| &at.studies)
            .find(|at| Some(&at.name[..]) == self.study);
        let by_parameter =
            Swept::by_parameters(standings, study.map_or(&results.swept, |own| &own.swept));
        let is_one = |swept: &Swept| matches!(&swept.panels[..], [only] if only.points.len() > 1);
        let by_size = || Swept::by_size(standings).filter(|_| standings.curves.len() == 1);
        by_parameter.filter(is_one).or_else(by_size)
    }

    fn value(&self, workload: &Workload<'_>, solver: &str, base: &str) -> Option<Estimate> {
        let row = workload.row(solver).filter(|row| row.time().is_some())?;
        match self.shown {
            Shown::Time => row.time_estimate(),
            Shown::TimePerCell => Measure::Time.of(row),
            Shown::Ratio(_) => Quantity::TimeOver(base).of(workload, solver),
        }
    }
}

/// The title of the axis if it is a scale, where the boards are from, and a column for each workload.
fn columns<'a>(
    standings: &'a Standings<'a>,
    swept: &Option<Swept<'a>>,
) -> (Option<String>, String, Vec<(Column, &'a Workload<'a>)>) {
    if let Some(swept) = swept {
        let spacing = Spacing::of(swept);
        let column = |at: &Point<'a>| {
            (
                Column { name: round_number(at.position), share: spacing.share(at.position) },
                at.workload,
            )
        };
        let title = plot::axis_title(standings, swept).replace("side (", "side of the board (");
        let place = match &standings.curves[..] {
            [only] => format!("On {}", only.name),
            _ => sweep::scope(swept),
        };
        return (Some(title), place, swept.points().map(column).collect());
    }
    let all = standings.headline();
    let size = Some(all[0].size).filter(|&size| all.iter().all(|at| at.size == size));
    let column = |(index, &at): (usize, &&'a Workload<'a>)| {
        let name = at
            .name
            .split_once(": ")
            .filter(|_| at.rows[0].study.is_some())
            .map_or(at.name, |(_, own)| own);
        let name = if size.is_some() { name.to_owned() } else { format!("{name} {}", at.size) };
        (Column { name, share: (index as f64 + 0.5) / all.len() as f64 }, at)
    };
    let place = size.map_or("By boards and size".to_owned(), |size| format!("At {size}"));
    (None, place, all.iter().enumerate().map(column).collect())
}
