//! Why one solver is slower than another, as far as the counts tell.

use std::fmt;

use super::profile::{Excess, priced};
use super::text::{self, round_number, times};
use slidebench_results::Row;
use slidebench_results::ratio::Outcome;
use slidebench_results::standings::Workload;

/// The verb and the noun that a sentence uses for each of
/// [`Counts::each`](slidebench_results::Counts::each).
const COUNT_WORDS: [[&str; 2]; 3] =
    [["scans", "cells"], ["expands", "states"], ["queues", "states"]];

/// It reads as a clause about the slower solver, without its subject, and has the figures in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    MoreWork {
        count: usize,
        less: f64,
        more: f64,
    },
    StartUp {
        ns: f64,
        of_ns: f64,
    },
    /// The one or two simulated counts that cost it the most.
    Profile([Option<Excess>; 2]),
    /// It is slower with no more steps, and no count of the profiles is large enough for the gap.
    Unexplained,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::MoreWork { count, less, more } => {
                let ([verb, noun], excess) = (COUNT_WORDS[count], times(more / less));
                let [more, less] = [more, less].map(round_number);
                write!(f, "{verb} {excess} as many {noun} ({more} against {less})")
            }
            Self::StartUp { ns, of_ns } => {
                write!(f, "spends {} of its {} on start-up", text::time(ns), text::time(of_ns))
            }
            Self::Profile(excesses) => {
                let each: Vec<String> = excesses.iter().flatten().map(Excess::to_string).collect();
                write!(f, "has {}", each.join(" and "))
            }
            Self::Unexplained => f.write_str(
                "has no count of work, instructions, misses or branches that explains it",
            ),
        }
    }
}

impl Reason {
    /// The count whose ratio is nearest to the ratio of the times. It is `None` if no count's ratio
    /// exceeds the square root of the upper end of the time ratio's interval. For programs the
    /// reason is the start-up, if that makes up most of the difference. Failing those, the profiles
    /// are held to the same rule.
    pub fn of(workload: &Workload<'_>, fast: &str, slow: &str) -> Option<Self> {
        let ratio =
            workload.ratio(slow, fast).filter(|ratio| ratio.outcome() == Outcome::Slower)?;
        let (gap, least_excess) = (ratio.value, ratio.estimate().interval?.high.sqrt());
        let (fast, slow) = (workload.row(fast)?, workload.row(slow)?);
        Self::of_work([fast, slow], gap, least_excess).or_else(|| {
            let [less, more] = [fast.profile?, slow.profile?];
            let explains = priced(more) > least_excess * priced(less);
            let disagrees =
                slow.all_steps().zip(fast.all_steps()).is_some_and(|(own, other)| own <= other);
            let reason = explains.then(|| Self::Profile(Excess::costliest(more, less)));
            reason.or(disagrees.then_some(Self::Unexplained))
        })
    }

    fn of_work([fast, slow]: [&Row; 2], gap: f64, least_excess: f64) -> Option<Self> {
        if let (Some(fast_ns), Some(ns)) = (fast.startup_ns, slow.startup_ns) {
            let (ns, of_ns) = (ns as f64, slow.time()?);
            let is_most_of_gap = 2.0 * (ns - fast_ns as f64) > of_ns - fast.time()?;
            return is_most_of_gap.then_some(Self::StartUp { ns, of_ns });
        }
        let steps = slow.steps()?;
        let excess = |count: usize| -> Option<(f64, Self)> {
            let (less, more) = (fast.work.each()[count]? as f64, slow.work.each()[count]? as f64);
            // A count explains nothing if it is a sliver of the work, or far too small for the gap.
            let matters = less > 0.0 && more - less > 0.05 * steps && more / less > least_excess;
            matters.then(|| ((more / less / gap).ln().abs(), Self::MoreWork { count, less, more }))
        };
        let nearest = (0..COUNT_WORDS.len()).filter_map(excess).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, reason)| reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_results::made_up::{around, profiled, results, row};
    use slidebench_results::standings::Standings;

    #[test]
    fn a_count_is_a_reason_only_if_it_is_large_enough_for_the_whole_interval() {
        let has_reason = |samples: [u64; 2], scanned: u64| {
            let mut slow = row("b", "f", 10, &samples.repeat(6));
            slow.work.scanned = Some(scanned);
            let results = results(vec![row("a", "f", 10, &[100; 12]), slow]);
            Reason::of(&Standings::all_in(&results)[0].curves[0].workloads[0], "a", "b").is_some()
        };
        let found =
            [has_reason([380; 2], 2000), has_reason([380; 2], 1000), has_reason([290, 500], 2000)];
        assert_eq!(found, [true, false, false]);
    }

    #[test]
    fn where_the_work_is_no_reason_the_profile_gives_one_or_says_that_it_cannot() {
        let reason = |counts: [u64; 4]| {
            let results = results(vec![
                profiled(row("a", "f", 10, &around(3000)), [25_000, 350, 1, 900]),
                profiled(row("b", "f", 10, &around(4000)), counts),
            ]);
            let all = Standings::all_in(&results);
            Reason::of(&all[0].curves[0].workloads[0], "a", "b").unwrap().to_string()
        };
        assert_eq!(
            reason([32_500, 770, 2, 850]),
            "has 1.30× as many instructions (32.5k against 25k) and 2.20× as many first-level \
             misses (770 against 350)"
        );
        assert!(reason([25_500, 360, 9, 900]).starts_with("has no count of work"));
    }
}
