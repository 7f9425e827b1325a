//! Who won each workload, by how much, and how surely.

use super::ratio::{Outcome, Ratio};
use super::stats::{self, Estimate, GrowthPoint};
use super::{Clock, PuzzleEntry, Results, Row, SolverEntry, Source, Status};
use slidebench_model::{Kind, Size};

/// The solver that all the others are held against, where it ran.
const USUAL_BASE: &str = "dijkstra";
/// Boards with fewer cells are mostly border and fixed costs, which would bend a growth fit.
const FIT_FROM_CELLS: usize = 2500;

/// The rows that may be ranked against each other: one puzzle on one clock.
#[derive(Clone)]
pub struct Standings<'a> {
    pub puzzle: &'a str,
    pub clock: Clock,
    pub entry: Option<&'a PuzzleEntry>,
    /// In the order in which they were entered.
    pub solvers: Vec<&'a str>,
    /// The solver that the others' times are divided by.
    pub base: &'a str,
    pub curves: Vec<Curve<'a>>,
}

/// One family with one set of values, at all its sizes, smallest first, or one file.
#[derive(Clone)]
pub struct Curve<'a> {
    pub name: &'a str,
    pub source: Source,
    pub workloads: Vec<Workload<'a>>,
}

/// The solvers on one set of boards.
#[derive(Clone)]
pub struct Workload<'a> {
    pub name: &'a str,
    pub size: Size,
    /// The fastest first, and those that failed last. There is at least one.
    pub rows: Vec<&'a Row>,
}

/// The solver that comes closest to the fastest on a workload, and its time over that one's.
#[derive(Clone, Copy)]
pub struct Rival<'a> {
    pub row: &'a Row,
    pub ratio: Ratio,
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
        let all_standings =
            grouped(&results.rows, |a, b| a.puzzle == b.puzzle && a.clock == b.clock);
        let entry = |row: &Row| results.puzzles.iter().find(|entry| entry.name == row.puzzle);
        all_standings.iter().map(|rows| Self::of(rows, entry(rows[0]))).collect()
    }

    /// The standings within a study, if any of its rows were measured. Its first solver is the
    /// base.
    pub fn of_study(results: &'a Results, puzzle: &'a PuzzleEntry, study: &str) -> Option<Self> {
        let is_own = |row: &&Row| row.puzzle == puzzle.name && row.study.as_deref() == Some(study);
        let rows: Vec<&Row> = results.study_rows.iter().filter(is_own).collect();
        let base = &rows.first()?.solver;
        Some(Self { base, ..Self::of(&rows, Some(puzzle)) })
    }

    fn of(rows: &[&'a Row], entry: Option<&'a PuzzleEntry>) -> Self {
        let curve_of = |rows: Vec<&'a Row>| -> Curve<'a> {
            let (name, source) = (rows[0].label.as_str(), rows[0].source);
            let by_size = grouped(rows, |a, b| a.size() == b.size());
            let mut workloads: Vec<Workload> = by_size.into_iter().map(Workload::of).collect();
            workloads.sort_by_key(|workload| (workload.size.cells(), workload.size));
            Curve { name, source, workloads }
        };
        let rows = rows.iter().copied();
        let by_solver = grouped(rows.clone(), |a, b| a.solver == b.solver);
        let merit = |rows: &&Vec<&Row>| {
            let finished = rows.iter().filter(|row| row.time().is_some()).count();
            (finished > 0 && rows[0].solver == USUAL_BASE, finished)
        };
        Self {
            base: &by_solver.iter().rev().max_by_key(merit).expect("there are rows")[0].solver,
            puzzle: &by_solver[0][0].puzzle,
            clock: by_solver[0][0].clock,
            entry,
            solvers: by_solver.iter().map(|rows| rows[0].solver.as_str()).collect(),
            curves: grouped(rows, |a, b| a.shares_curve(b)).into_iter().map(curve_of).collect(),
        }
    }

    pub fn workloads(&self) -> impl Iterator<Item = &Workload<'a>> {
        self.curves.iter().flat_map(|curve| &curve.workloads)
    }

    /// A solver that also ran as a process has an entry for each clock.
    pub fn solver(&self, name: &str) -> Option<&'a SolverEntry> {
        let named = self.entry?.solvers.iter().filter(|solver| solver.name == name);
        named.min_by_key(|own| (own.kind == Kind::Program) == (self.clock == Clock::InProcess))
    }

    pub fn is_classic(&self, solver: &str) -> bool {
        self.solver(solver).is_some_and(|entry| entry.kind == Kind::Classic)
    }

    /// The standings among the classic solvers, if there are several and others took part too.
    pub fn among_classics(&self) -> Option<Self> {
        let mut rows: Vec<&Row> = self.rows().collect();
        rows.retain(|row| self.is_classic(&row.solver));
        let count = self.solvers.iter().filter(|solver| self.is_classic(solver)).count();
        (2..self.solvers.len()).contains(&count).then(|| Self::of(&rows, self.entry))
    }

    /// The standings on the rows that pass a test, if any does.
    pub fn only(&self, is_wanted: impl Fn(&Row) -> bool) -> Option<Self> {
        let mut rows: Vec<&Row> = self.rows().filter(|row| is_wanted(row)).collect();
        rows.sort_by_key(|row| self.solvers.iter().position(|&solver| solver == row.solver));
        (!rows.is_empty()).then(|| Self::of(&rows, self.entry))
    }

    pub fn rows(&self) -> impl Iterator<Item = &'a Row> {
        self.workloads().flat_map(|workload| workload.rows.iter().copied())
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
        self.workloads.iter().filter_map(|workload| workload.row(solver)).collect()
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
    fn of(unsorted: Vec<&'a Row>) -> Self {
        // Two pairs may be compared over different rounds, so no one number sorts them. Putting
        // each row before the first that it beats leaves every row slower than the one before it.
        let mut rows: Vec<&Row> = Vec::new();
        for row in unsorted {
            let beats = |other: &&Row| match Ratio::of(row, other) {
                Some(ratio) => ratio.figure() < 1.0,
                None => row.time().is_some(),
            };
            rows.insert(rows.iter().position(beats).unwrap_or(rows.len()), row);
        }
        Self { name: &rows[0].label, size: rows[0].size(), rows }
    }

    pub fn row(&self, solver: &str) -> Option<&'a Row> {
        self.rows.iter().copied().find(|row| row.solver == solver)
    }

    /// One solver's time over another's, if both finished.
    pub fn ratio(&self, top: &str, bottom: &str) -> Option<Ratio> {
        Ratio::of(self.row(top)?, self.row(bottom)?)
    }

    /// How one solver does against another. To go over budget where the other finishes is to be
    /// slower.
    pub fn outcome(&self, solver: &str, against: &str) -> Option<Outcome> {
        match [self.row(solver)?.status, self.row(against)?.status] {
            [Status::Ok, Status::OverBudget | Status::Skipped] => Some(Outcome::Faster),
            [Status::OverBudget | Status::Skipped, Status::Ok] => Some(Outcome::Slower),
            _ => self.ratio(solver, against).map(Ratio::outcome),
        }
    }

    pub fn beats(&self, winner: &str, loser: &str) -> bool {
        self.outcome(winner, loser) == Some(Outcome::Faster)
    }

    /// The fastest solver, if any finished.
    pub fn winner(&self) -> Option<&'a Row> {
        Some(self.rows[0]).filter(|row| row.time().is_some())
    }

    /// The first solver that is not surely slower than the winner, or else the second fastest.
    pub fn rival(&self) -> Option<Rival<'a>> {
        let rival = |&row: &&'a Row| Some(Rival { row, ratio: Ratio::of(row, self.rows[0])? });
        let rivals: Vec<Rival> = self.rows[1..].iter().filter_map(rival).collect();
        let close = rivals.iter().find(|rival| rival.ratio.outcome() != Outcome::Slower);
        close.or(rivals.first()).copied()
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
    fn the_fastest_comes_first_and_must_be_told_from_every_other() {
        let results = results(vec![
            row("stopped", "f", 9, &[]),
            row("a-scattered", "f", 9, &[[50_000; 4], [150_000; 4], [250_000; 4]].concat()),
            row("next", "f", 9, &around(110_000)),
            row("z-best", "f", 9, &around(100_000)),
        ]);
        let all_standings = Standings::all_in(&results);
        let workload = &all_standings[0].curves[0].workloads[0];
        let order: Vec<&str> = workload.rows.iter().map(|row| &row.solver[..]).collect();
        assert_eq!(order, ["z-best", "next", "a-scattered", "stopped"]);
        let Rival { row, ratio } = workload.rival().unwrap();
        assert_eq!((&row.solver[..], ratio.outcome()), ("a-scattered", Outcome::Undecided));
    }

    #[test]
    fn a_solver_that_left_early_is_placed_by_the_rounds_that_it_had() {
        let results = results(vec![
            row("left", "f", 9, &[200, 200]),
            row("stayed", "f", 9, &[100, 100, 900, 900, 900]),
        ]);
        let all_standings = Standings::all_in(&results);
        assert_eq!(all_standings[0].curves[0].workloads[0].winner().unwrap().solver, "stayed");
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
