//! Which solvers are left out on large boards, to keep a run short.

use std::time::Duration;

use super::entrant::Entrant;
use crate::model::{Kind, Size};
use crate::results::{Row, Status};

/// How slow a solver may be before a run of the default sizes leaves it out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SlowLimit {
    /// Every solver is run up to this size.
    pub(super) up_to: Size,
    /// On larger ones, how long one board may be expected to take.
    pub(super) then: Duration,
}

/// The solvers that go on to the next size however slow they are, so that it has a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AlwaysTimed {
    TwoFastest,
    /// The three fastest of all and the three fastest classics, since the report has a winner map
    /// for each of these groups.
    ThreeFastestOfEachGroup,
}

/// What decides whether a solver is run on a workload.
pub(super) struct Admission<'a> {
    /// The rows so far.
    pub(super) earlier: &'a [Row],
    pub(super) entrants: &'a [Entrant],
    pub(super) slow_limit: Option<SlowLimit>,
    pub(super) always_timed: AlwaysTimed,
}

impl Admission<'_> {
    /// Marks a row as not run if the solver's rows on smaller sizes say so, and returns whether
    /// they do.
    pub(super) fn rules_out(&self, row: &mut Row) -> bool {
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
        let (places, is_within_kind) = match self.always_timed {
            AlwaysTimed::TwoFastest => (2, false),
            AlwaysTimed::ThreeFastestOfEachGroup => (3, kind(own) == Some(Kind::Classic)),
        };
        let is_ahead = |other: &&Row| {
            other.shares_workload(own)
                && (!is_within_kind || kind(other) == kind(own))
                && other.time().is_some()
                && other.time() < own.time()
        };
        self.earlier.iter().filter(is_ahead).count() < places
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::made_up::row;

    /// Which of these solvers, each slower than the one before, go on to a larger size.
    fn admitted(always_timed: AlwaysTimed) -> String {
        let kinds = [Kind::Tuned, Kind::Classic, Kind::Classic, Kind::Classic, Kind::Classic];
        let entrants: Vec<Entrant> = ("tabcdp".chars().zip(kinds.into_iter().chain([Kind::Peer])))
            .map(|(name, kind)| Entrant { name: name.into(), kind, solver: 0 })
            .collect();
        let earlier: Vec<Row> = (1..)
            .zip(&entrants)
            .map(|(ms, at)| row(&at.name, "f", 10, &[ms * 1_000_000]))
            .collect();
        let slow_limit =
            Some(SlowLimit { up_to: Size::square(10), then: Duration::from_millis(1) });
        let admission =
            Admission { earlier: &earlier, entrants: &entrants, slow_limit, always_timed };
        let names = entrants.iter().map(|entrant| entrant.name.as_str());
        names.filter(|name| !admission.rules_out(&mut row(name, "f", 20, &[]))).collect()
    }

    #[test]
    fn the_three_fastest_of_each_kind_that_is_compared_go_on() {
        assert_eq!(admitted(AlwaysTimed::ThreeFastestOfEachGroup), "tabc");
    }
}
