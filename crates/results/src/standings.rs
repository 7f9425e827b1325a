//! Who won each workload, by how much, and how surely.

use super::stats::{self, Estimate, GrowthPoint, Pairing};
use super::{Clock, PuzzleEntry, Results, Row, SolverEntry, Source, Status, scatter};
use slidebench_model::{Kind, Size};

/// Two copies of one loop can differ by this much through where they lie in memory, however many
/// samples are taken. A smaller difference says nothing about the algorithms.
pub const LEAST_DIFFERENCE: f64 = 1.02;

/// Boards with fewer cells are mostly border and fixed costs, which would bend a growth fit.
const FIT_FROM_CELLS: usize = 2500;

/// The rows that may be ranked against each other: one puzzle on one clock.
pub struct Standings<'a> {
    pub puzzle: &'a str,
    pub clock: Clock,
    pub entry: Option<&'a PuzzleEntry>,
    /// In the order in which they were entered.
    pub solvers: Vec<&'a str>,
    pub curves: Vec<Curve<'a>>,
}

/// One family with one set of values, at all its sizes, smallest first, or one file.
pub struct Curve<'a> {
    pub name: &'a str,
    pub source: Source,
    pub workloads: Vec<Workload<'a>>,
}

/// The solvers on one set of boards: the fastest first, and those that failed last.
pub struct Workload<'a> {
    pub name: &'a str,
    pub size: Size,
    pub places: Vec<Placing<'a>>,
    pairing: Pairing,
}

/// One solver on one workload.
pub struct Placing<'a> {
    pub row: &'a Row,
    /// Its time over the best time, if it finished.
    pub ratio: Option<Estimate>,
    /// Whether it is not the best, but cannot be told apart from it.
    pub is_tied: bool,
}

/// Whether a ratio is surely and noticeably above one.
pub fn is_slower(ratio: Estimate) -> bool {
    ratio.interval.is_some_and(|interval| interval.low > LEAST_DIFFERENCE)
}

/// Splits items into groups, in the order in which each group first appears.
pub fn grouped<T>(
    items: impl IntoIterator<Item = T>,
    same: impl Fn(&T, &T) -> bool,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| same(&group[0], &item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

impl<'a> Standings<'a> {
    pub fn all_in(results: &'a Results) -> Vec<Self> {
        let pairing = results.sampler.pairing();
        let all_standings =
            grouped(&results.rows, |a, b| a.puzzle == b.puzzle && a.clock == b.clock);
        let entry = |row: &Row| results.puzzles.iter().find(|entry| entry.name == row.puzzle);
        all_standings.iter().map(|rows| Self::of(rows, entry(rows[0]), pairing)).collect()
    }

    /// The standings within a study, if any of its rows were measured.
    pub fn of_study(results: &'a Results, puzzle: &'a PuzzleEntry, study: &str) -> Option<Self> {
        let is_own = |row: &&Row| row.puzzle == puzzle.name && row.study.as_deref() == Some(study);
        let rows: Vec<&Row> = results.study_rows.iter().filter(is_own).collect();
        (!rows.is_empty()).then(|| Self::of(&rows, Some(puzzle), results.sampler.pairing()))
    }

    fn of(rows: &[&'a Row], entry: Option<&'a PuzzleEntry>, pairing: Pairing) -> Self {
        let curve_of = |rows: Vec<&'a Row>| -> Curve<'a> {
            let (name, source) = (rows[0].label.as_str(), rows[0].source);
            let by_size = grouped(rows, |a, b| a.size() == b.size());
            let mut workloads: Vec<Workload> =
                by_size.into_iter().map(|rows| Workload::of(rows, pairing)).collect();
            workloads.sort_by_key(|workload| (workload.size.cells(), workload.size));
            Curve { name, source, workloads }
        };
        let rows = rows.iter().copied();
        let by_solver = grouped(rows.clone(), |a, b| a.solver == b.solver);
        Self {
            puzzle: &by_solver[0][0].puzzle,
            clock: by_solver[0][0].clock,
            entry,
            solvers: by_solver.iter().map(|rows| rows[0].solver.as_str()).collect(),
            curves: grouped(rows, |a, b| a.shares_curve(b)).into_iter().map(curve_of).collect(),
        }
    }

    /// The standings among only some of the solvers, if any of them took part.
    pub fn among(&self, keep: impl Fn(&str) -> bool) -> Option<Self> {
        let rows = self.workloads().flat_map(|workload| &workload.places).map(|place| place.row);
        let rows: Vec<&Row> = rows.filter(|row| keep(&row.solver)).collect();
        let pairing = self.workloads().next()?.pairing;
        (!rows.is_empty()).then(|| Self::of(&rows, self.entry, pairing))
    }

    pub fn workloads(&self) -> impl Iterator<Item = &Workload<'a>> {
        self.curves.iter().flat_map(|curve| &curve.workloads)
    }

    pub fn solver(&self, name: &str) -> Option<&'a SolverEntry> {
        self.entry?.solvers.iter().find(|solver| solver.name == name)
    }

    /// The standings among the classic solvers, if there are several and others took part too.
    pub fn among_classics(&self) -> Option<Self> {
        let is_classic = |name: &str| self.solver(name).is_some_and(|at| at.kind == Kind::Classic);
        self.among(is_classic)
            .filter(|classics| (2..self.solvers.len()).contains(&classics.solvers.len()))
    }

    /// The judge's size, if every curve was run at it.
    pub fn headline_size(&self) -> Option<Size> {
        let size = self.entry?.judge_size;
        self.curves.iter().all(|curve| curve.at(size).is_some()).then_some(size)
    }

    /// The workloads of the main ranking: those of [`Standings::headline_size`], or else all.
    pub fn headline(&self) -> Vec<&Workload<'a>> {
        let size = self.headline_size();
        self.workloads().filter(|workload| size.is_none_or(|size| workload.size == size)).collect()
    }
}

impl<'a> Curve<'a> {
    pub fn at(&self, size: Size) -> Option<&Workload<'a>> {
        self.workloads.iter().find(|workload| workload.size == size)
    }

    /// The workload that stands for the curve: the one of the given size, or else the largest.
    pub fn typical(&self, size: Option<Size>) -> &Workload<'a> {
        size.and_then(|size| self.at(size)).unwrap_or(&self.workloads[self.workloads.len() - 1])
    }

    /// One solver's rows, smallest first.
    pub fn rows_of(&self, solver: &str) -> Vec<&'a Row> {
        self.workloads.iter().filter_map(|workload| Some(workload.place_of(solver)?.row)).collect()
    }

    /// The exponent k with which one measure of a solver grows as cells^k.
    pub fn growth(&self, solver: &str, measure: fn(&Row) -> Option<f64>) -> Option<Estimate> {
        let point = |row: &&Row| {
            Some(GrowthPoint { cells: row.size().cells() as f64, value: measure(row)? })
        };
        let mut points: Vec<GrowthPoint> = self.rows_of(solver).iter().filter_map(point).collect();
        while points.len() > 3 && points[0].cells < FIT_FROM_CELLS as f64 {
            points.remove(0);
        }
        stats::growth_exponent(&points)
    }
}

impl<'a> Workload<'a> {
    fn of(mut rows: Vec<&'a Row>, pairing: Pairing) -> Self {
        let time = |row: &Row| row.time().unwrap_or(f64::INFINITY);
        rows.sort_by(|a, b| time(a).total_cmp(&time(b)));
        let best = rows[0];
        let mut workload =
            Self { name: &best.label, size: best.size(), places: Vec::new(), pairing };
        for (index, row) in rows.into_iter().enumerate() {
            let ratio = match index {
                0 => row.time().map(|_| Estimate { value: 1.0, interval: None }),
                _ => workload.ratio(row, best),
            };
            let is_tied = index > 0 && ratio.is_some_and(|ratio| !is_slower(ratio));
            workload.places.push(Placing { row, ratio, is_tied });
        }
        workload
    }

    /// One row's time over another's, if both finished.
    pub fn ratio(&self, top: &Row, bottom: &Row) -> Option<Estimate> {
        scatter::ratio(top, bottom, self.pairing)
    }

    /// The same for two solvers by their names.
    pub fn ratio_of(&self, top: &str, bottom: &str) -> Option<Estimate> {
        self.ratio(self.place_of(top)?.row, self.place_of(bottom)?.row)
    }

    /// Whether one solver is surely faster than another, or finished where that one went over budget.
    pub fn beats(&self, winner: &str, loser: &str) -> bool {
        let status = |solver: &str| self.place_of(solver).map(|place| place.row.status);
        match (status(winner), status(loser)) {
            (Some(Status::Ok), Some(Status::OverBudget | Status::Skipped)) => true,
            _ => self.ratio_of(loser, winner).is_some_and(is_slower),
        }
    }

    /// Whether no solver was left out to save time.
    pub fn has_every_solver(&self) -> bool {
        self.places.iter().all(|place| place.row.status != Status::TooSlow)
    }

    pub fn place_of(&self, solver: &str) -> Option<&Placing<'a>> {
        self.places.iter().find(|place| place.row.solver == solver)
    }

    /// The fastest solver, if any finished.
    pub fn winner(&self) -> Option<&'a Row> {
        self.places.first().filter(|place| place.ratio.is_some()).map(|place| place.row)
    }

    /// The second fastest, if two finished.
    pub fn runner_up(&self) -> Option<&Placing<'a>> {
        self.places.get(1).filter(|place| place.ratio.is_some())
    }

    /// The fastest solver, if it is surely faster than every other.
    pub fn clear_winner(&self) -> Option<&'a Row> {
        self.winner().filter(|_| self.places.iter().all(|place| !place.is_tied))
    }

    /// The two sides of a tie, if there is one: both names, or with more leaders the fastest one
    /// and a count such as `2 others`.
    pub fn tie(&self) -> Option<[String; 2]> {
        match &self.leaders()[..] {
            [] | [_] => None,
            [one, other] => Some([one.to_string(), other.to_string()]),
            many => Some([self.winner()?.solver.clone(), format!("{} others", many.len() - 1)]),
        }
    }

    /// The fastest solver and those that cannot be told from it, in order of name.
    pub fn leaders(&self) -> Vec<&'a str> {
        let level = self.places.iter().filter(|place| place.is_best() || place.is_tied);
        let mut names: Vec<&str> = level.map(|place| place.row.solver.as_str()).collect();
        names.sort();
        names
    }
}

impl Placing<'_> {
    pub fn is_best(&self) -> bool {
        !self.is_tied && self.ratio.is_some_and(|ratio| ratio.value == 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::super::made_up::{around, results, row};
    use super::*;

    #[test]
    fn a_programs_growth_is_fitted_without_its_start_up() {
        let linear = |side: usize| Row {
            startup_ns: Some(5_000_000),
            ..row("program", "f", side, &[5_000_000 + 100 * (side * side) as u64])
        };
        let results = results([50, 200, 400, 800].map(linear).into());
        let fit =
            Standings::all_in(&results)[0].curves[0].growth("program", Row::time_past_startup);
        assert!((fit.unwrap().value - 1.0).abs() < 0.001);
    }

    #[test]
    fn only_a_sure_difference_is_one() {
        let results = results(vec![
            row("best", "f", 9, &around(100_000)),
            row("twin", "f", 9, &around(101_000)),
            row("slower", "f", 9, &around(110_000)),
            row("barely-sampled", "f", 9, &[150_000, 160_000]),
        ]);
        let all_standings = Standings::all_in(&results);
        let places = &all_standings[0].curves[0].workloads[0].places;
        assert_eq!(
            places.iter().map(|at| at.is_tied).collect::<Vec<_>>(),
            [false, true, false, true]
        );
    }

    #[test]
    fn a_winner_must_be_told_from_every_other_and_not_just_the_next() {
        let results = results(vec![
            row("best", "f", 9, &around(100_000)),
            row("next", "f", 9, &around(110_000)),
            row("scattered", "f", 9, &[[50_000; 5], [120_000; 5], [200_000; 5]].concat()),
        ]);
        let all_standings = Standings::all_in(&results);
        let workload = &all_standings[0].curves[0].workloads[0];
        assert_eq!(
            (workload.clear_winner(), workload.leaders()),
            (None, vec!["best", "scattered"])
        );
    }

    #[test]
    fn clocks_are_never_mixed() {
        let mut program = row("program", "f", 9, &[5_000_000]);
        program.clock = Clock::WholeProcess;
        let results = results(vec![row("solver", "f", 9, &[100]), program]);
        let solvers: Vec<_> =
            Standings::all_in(&results).into_iter().map(|at| at.solvers).collect();
        assert_eq!(solvers, [["solver"], ["program"]]);
    }
}
