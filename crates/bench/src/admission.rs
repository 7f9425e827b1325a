//! Which solvers are left out on large boards, to keep a run short.

use std::time::Duration;

use super::entrant::Entrant;
use slidebench_model::{Kind, Size};
use slidebench_results::{Row, Status};

/// How slow a solver may be before a run of the default sizes leaves it out.
#[derive(Clone, Copy, Debug)]
pub struct SlowLimit {
    /// Every solver is run up to this size.
    pub up_to: Size,
    /// On larger ones, how long one board may be expected to take.
    pub then: Duration,
}

/// So many of the fastest solvers, and of the fastest classics, go on to the next size however slow
/// they are, since the report has a map of winners for each of these groups.
const ALWAYS_TIMED: usize = 3;

/// What decides whether a solver is run on a workload.
pub struct Admission<'a> {
    /// The rows so far.
    pub earlier: &'a [Row],
    pub entrants: &'a [Entrant],
    pub(crate) slow_limit: Option<SlowLimit>,
}

impl Admission<'_> {
    /// Marks a row as not run if the solver's rows on smaller sizes say so, and returns whether
    /// they do.
    pub(crate) fn rules_out(&self, row: &mut Row) -> bool {
        let is_smaller = |other: &&Row| {
            other.solver == row.solver
                && other.shares_curve(row)
                && other.size().fits_in(row.size())
        };
        let smaller: Vec<&Row> = self.earlier.iter().filter(is_smaller).collect();
        let last_timed = smaller.iter().copied().rfind(|own| own.time().is_some());
        let growth = |own: &Row| row.size().cells() as f64 / own.size().cells() as f64;
        let expected_ns = last_timed
            .filter(|own| !self.is_always_timed(own))
            .and_then(|own| Some(own.time()? * growth(own)));
        let limit = self.slow_limit.filter(|at| !row.size().fits_in(at.up_to)).map(|at| at.then);
        let (status, note) = if let Some(over) =
            smaller.iter().find(|at| at.status == Status::OverBudget)
        {
            (Status::Skipped, format!("over budget at {}", over.size()))
        } else if let Some(limit) = limit.filter(|at| expected_ns > Some(at.as_nanos() as f64)) {
            let note = format!("a board would take over {limit:?}; naming the size runs it");
            (Status::TooSlow, note)
        } else {
            return false;
        };
        (row.status, row.note) = (status, Some(note));
        true
    }

    fn is_always_timed(&self, own: &Row) -> bool {
        let kind = |row: &Row| -> Option<Kind> {
            self.entrants.iter().find(|entrant| entrant.name == row.solver).map(|found| found.kind)
        };
        let is_within_kind = kind(own) == Some(Kind::Classic);
        let is_ahead = |other: &&Row| {
            other.shares_workload(own)
                && (!is_within_kind || kind(other) == kind(own))
                && other.time().is_some()
                && other.time() < own.time()
        };
        self.earlier.iter().filter(is_ahead).count() < ALWAYS_TIMED
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BenchRequest, RunLength};
    use slidebench_results::made_up::row;
    use slidebench_workbench::catalog::{Build, Puzzles};

    fn up_to(side: usize) -> Option<SlowLimit> {
        Some(SlowLimit { up_to: Size::square(side), then: Duration::from_millis(1) })
    }

    /// Which of these solvers, each slower than the one before, go on to a larger size.
    fn admitted(slow_limit: Option<SlowLimit>) -> String {
        let kinds = [Kind::Tuned, Kind::Classic, Kind::Classic, Kind::Classic, Kind::Classic];
        let entrants: Vec<Entrant> = ("tabcdp".chars().zip(kinds.into_iter().chain([Kind::Peer])))
            .map(|(name, kind)| Entrant { name: name.into(), kind, solver: 0 })
            .collect();
        let earlier: Vec<Row> = (1..)
            .zip(&entrants)
            .map(|(ms, at)| row(&at.name, "f", 10, &[ms * 1_000_000]))
            .collect();

        let admission = Admission { earlier: &earlier, entrants: &entrants, slow_limit };
        let names = entrants.iter().map(|entrant| entrant.name.as_str());
        let goes_on = |name: &&str| {
            let mut larger = row(name, "f", 20, &[]);
            let is_out = admission.rules_out(&mut larger);
            assert_eq!(is_out, larger.status == Status::TooSlow);
            !is_out
        };
        names.filter(goes_on).collect()
    }

    #[test]
    fn the_three_fastest_of_each_kind_that_is_compared_go_on() {
        assert_eq!(admitted(up_to(10)), "tabc");
    }

    #[test]
    fn a_slow_solver_is_left_out_only_past_the_judges_size_and_only_by_default() {
        assert_eq!([up_to(20), None].map(admitted), ["tabcdp"; 2]);
        let puzzles = Puzzles::of(
            slidebench::catalog::laser().puzzle,
            Build { compiler: "", commit: "", profile: "", target: "" },
        );
        let limit = |sides: &[usize]| {
            let mut request = BenchRequest::new(RunLength::Quick);
            request.sizes = sides.iter().copied().map(Size::square).collect();
            request.plan(&puzzles).unwrap().puzzles[0].slow_limit.map(|limit| limit.up_to)
        };
        assert_eq!([limit(&[]), limit(&[100, 200])], [Some(Size::square(100)), None]);
    }
}
