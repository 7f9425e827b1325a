//! When a solver has had enough rounds on a workload.
//!
//! To stop as soon as a difference shows would find differences that are not there. So the rounds
//! end when the intervals are narrow, or when a gap is too wide for any doubt.

use std::time::Duration;

use super::schedule::FEWEST_ROUNDS;
use slidebench_results::Row;
use slidebench_results::compare::PairedTest;
use slidebench_results::ratio::{Outcome, Ratio};

const MOST_ROUNDS: usize = 100;
const MOST_ROUNDS_OF_TWO_BUILDS: usize = 400;
/// How far the interval of a pair may reach in the end. It must be narrower for a pair that is
/// closer than `CLOSE`, so that it can be found the same.
const MARGIN: f64 = 1.03;
const CLOSE_MARGIN: f64 = 1.02;
const CLOSE: f64 = 1.1;
/// A solver is far behind if a board takes it this long, and so many times as long as the median
/// solver.
const COSTLY_NS: f64 = 10e6;
const FAR_BEHIND: f64 = 2.0;
/// Within a round, two builds take turns on the same boards for about this long.
const TIME_OF_TURNS: Duration = Duration::from_millis(5);
const MOST_TURNS: usize = 16;

/// What a run wants to find out.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// How each solver does against every other.
    Ranking,
    /// How each solver does against itself in another build.
    Regressions(PairedTest),
}

impl Goal {
    /// How often a solver takes its turn in a round, if a turn takes this long.
    pub(crate) fn turns(self, turn: Duration) -> usize {
        match self {
            Self::Ranking => 1,
            Self::Regressions(_) => {
                (TIME_OF_TURNS.div_duration_f64(turn) as usize).clamp(1, MOST_TURNS)
            }
        }
    }

    /// Whether a solver should have another round. `group` has it and those that it is compared with.
    pub(crate) fn wants_more(self, own: &Row, group: &[&Row]) -> bool {
        let rounds = own.samples_ns.len();
        match (self, group) {
            _ if rounds < FEWEST_ROUNDS as usize => true,
            (Self::Regressions(test), [new, old]) => {
                rounds < MOST_ROUNDS_OF_TWO_BUILDS
                    && test.apply(old, new).is_some_and(|change| !test.is_settled(change))
            }
            (Self::Regressions(_), _) => false,
            (Self::Ranking, _) if rounds >= MOST_ROUNDS => false,
            (Self::Ranking, [_]) => true,
            (Self::Ranking, _) => !is_far_behind(own, group) && has_open_pair(group),
        }
    }
}

fn has_open_pair(group: &[&Row]) -> bool {
    let is_open = |ratio: Ratio| {
        let is_close = (1.0 / CLOSE..CLOSE).contains(&ratio.value);
        ratio.margin() > if is_close { CLOSE_MARGIN } else { MARGIN }
    };
    let pairs = (0..group.len()).flat_map(|a| (0..a).map(move |b| Ratio::of(group[a], group[b])));
    pairs.flatten().any(is_open)
}

fn is_far_behind(own: &Row, group: &[&Row]) -> bool {
    let others = group.iter().filter(|other| other.solver != own.solver);
    let ratios = others.filter_map(|other| Ratio::of(own, other));
    own.time() > Some(COSTLY_NS)
        && 2 * ratios.clone().filter(|ratio| ratio.value > FAR_BEHIND).count() >= group.len()
        && ratios.into_iter().all(|ratio| ratio.outcome() != Outcome::Undecided)
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_results::made_up::row;

    /// Which solvers go on after some rounds. Each has a time in ms and a noise in per cent.
    fn staying(rounds: u64, solvers: &[(&str, u64, u64)]) -> String {
        let made = |&(name, ms, noise): &(&str, u64, u64)| {
            let sample = |round: u64| 10_000 * ms * (100 + noise * (round % 2));
            row(name, "f", 9, &(0..rounds).map(sample).collect::<Vec<u64>>())
        };
        let rows: Vec<Row> = solvers.iter().map(made).collect();
        let group: Vec<&Row> = rows.iter().collect();
        rows.iter()
            .filter(|own| Goal::Ranking.wants_more(own, &group))
            .map(|own| &*own.solver)
            .collect()
    }

    #[test]
    fn a_solver_that_is_far_behind_leaves_after_the_fewest_rounds() {
        let solvers = [("a", 4, 0), ("b", 4, 30), ("c", 5, 0), ("d", 90, 0)];
        assert_eq!([7, 8, 100].map(|rounds| staying(rounds, &solvers)), ["abcd", "abc", ""]);
    }

    #[test]
    fn it_stays_while_it_is_not_told_from_another_that_is_as_slow() {
        let solvers = [("a", 4, 0), ("b", 4, 0), ("c", 5, 0), ("d", 90, 0), ("e", 80, 30)];
        assert_eq!(staying(8, &solvers), "abcde");
    }

    #[test]
    fn rounds_end_when_the_intervals_are_narrow_and_not_when_a_difference_shows() {
        assert_eq!(staying(8, &[("a", 4, 0), ("b", 6, 30)]), "ab");
        assert_eq!(staying(8, &[("a", 4, 0), ("b", 6, 6)]), "");
        assert_eq!(staying(8, &[("a", 4, 0), ("b", 4, 6)]), "ab");
    }
}
