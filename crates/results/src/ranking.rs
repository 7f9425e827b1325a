//! Ranking the solvers over many workloads.

use super::standings::{Standings, Workload, is_slower};
use super::stats::{self, Estimate, Interval};

/// One solver over many workloads.
pub struct Rank<'a> {
    pub solver: &'a str,
    /// From 1. Solvers share a place if they cannot be told from the first of them.
    pub place: usize,
    /// The geometric mean of its ratios to the best, if it finished anything.
    pub mean: Option<f64>,
    /// Its ratio on each workload that it finished.
    pub ratios: Vec<f64>,
    /// On how many workloads it was the best, or could not be told from the best.
    pub wins: usize,
    pub unfinished: usize,
}

impl<'a> Standings<'a> {
    /// Ranks the solvers by the geometric mean of their ratios to the best.
    ///
    /// A solver must not gain by failing to finish. Such a workload counts as the worst ratio that anyone has on
    /// it, or as the solver's own worst if that is worse, and the solver ranks behind all that
    /// finished more.
    pub fn ranking(&self, workloads: &[&Workload<'a>]) -> Vec<Rank<'a>> {
        let rank = |solver: &'a str| -> Rank<'a> {
            let places = || workloads.iter().filter_map(|workload| workload.place_of(solver));
            let ratios: Vec<f64> = places().filter_map(|at| Some(at.ratio?.value)).collect();
            let own_worst = ratios.iter().copied().fold(1.0, f64::max);
            let charge = |workload: &&Workload| -> f64 {
                let own = workload.place_of(solver).and_then(|place| place.ratio);
                let all = workload.places.iter().filter_map(|place| Some(place.ratio?.value));
                own.map_or_else(|| all.fold(own_worst, f64::max), |ratio| ratio.value)
            };
            let charged: Vec<f64> = workloads.iter().map(charge).collect();
            Rank {
                solver,
                place: 1,
                mean: stats::geometric_mean(&charged).filter(|_| !ratios.is_empty()),
                wins: places().filter(|place| place.is_best() || place.is_tied).count(),
                unfinished: workloads.len() - ratios.len(),
                ratios,
            }
        };
        let mut ranks: Vec<Rank> = self.solvers.iter().copied().map(rank).collect();
        let mean = |rank: &Rank| rank.mean.unwrap_or(f64::INFINITY);
        ranks.sort_by(|a, b| a.unfinished.cmp(&b.unfinished).then(mean(a).total_cmp(&mean(b))));
        for index in 1..ranks.len() {
            let (before, own) = (&ranks[ranks[index - 1].place - 1], &ranks[index]);
            let is_behind = own.unfinished > before.unfinished
                || mean_ratio(workloads, own.solver, before.solver).is_some_and(is_slower);
            ranks[index].place = if is_behind { index + 1 } else { before.place };
        }
        ranks
    }
}

/// The geometric mean of one solver's time over another's, where both finished. The machine may
/// bend all those ratios the same way, so their errors are averaged, and not taken to cancel.
pub fn mean_ratio(workloads: &[&Workload<'_>], top: &str, bottom: &str) -> Option<Estimate> {
    let ratios: Vec<Estimate> =
        workloads.iter().filter_map(|at| at.ratio_of(top, bottom)).collect();
    let mean = |of: fn(&Estimate) -> Option<f64>| -> Option<f64> {
        stats::geometric_mean(&ratios.iter().map(of).collect::<Option<Vec<f64>>>()?)
    };
    let ends = mean(|at| Some(at.interval?.low)).zip(mean(|at| Some(at.interval?.high)));
    Some(Estimate {
        value: mean(|at| Some(at.value))?,
        interval: ends.map(|(low, high)| Interval { low, high }),
    })
}

#[cfg(test)]
mod tests {
    use super::super::Row;
    use super::super::made_up::{around, results, row};
    use super::*;

    fn ranking(rows: Vec<Row>) -> Vec<(String, f64)> {
        let results = results(rows);
        let standings = &Standings::all_in(&results)[0];
        let ranks = standings.ranking(&standings.headline());
        let rounded = |rank: &Rank| (rank.mean.unwrap() * 100.0).round() / 100.0;
        ranks.iter().map(|rank| (rank.solver.to_owned(), rounded(rank))).collect()
    }

    #[test]
    fn ranks_by_geometric_mean() {
        let rows = vec![
            row("a", "f", 9, &[100]),
            row("b", "f", 9, &[400]),
            row("a", "g", 9, &[900]),
            row("b", "g", 9, &[100]),
        ];
        assert_eq!(ranking(rows), [("b".to_owned(), 2.0), ("a".to_owned(), 3.0)]);
    }

    #[test]
    fn failing_a_workload_gains_nothing() {
        let rows = vec![
            row("quitter", "f", 9, &[100]),
            row("steady", "f", 9, &[400]),
            row("slow", "f", 9, &[900]),
            row("quitter", "g", 9, &[]),
            row("steady", "g", 9, &[100]),
            row("slow", "g", 9, &[900]),
        ];
        let expected = [("steady", 2.0), ("slow", 9.0), ("quitter", 3.0)];
        assert_eq!(ranking(rows), expected.map(|(name, mean)| (name.to_owned(), mean)));
    }

    #[test]
    fn solvers_that_cannot_be_told_apart_share_a_rank() {
        let rows = [("a", 100_000), ("b", 200_000), ("c", 201_000), ("d", 300_000)];
        let results = results(rows.map(|(solver, ns)| row(solver, "f", 9, &around(ns))).into());
        let standings = &Standings::all_in(&results)[0];
        let ranks = standings.ranking(&standings.headline());
        assert_eq!(ranks.iter().map(|rank| rank.place).collect::<Vec<_>>(), [1, 2, 2, 4]);
    }

    #[test]
    fn a_chain_of_ties_is_not_one_rank() {
        let rows = [("a", 100_000), ("b", 101_500), ("c", 103_000), ("d", 104_500)];
        let results = results(rows.map(|(solver, ns)| row(solver, "f", 9, &around(ns))).into());
        let standings = &Standings::all_in(&results)[0];
        let ranks = standings.ranking(&standings.headline());
        assert_eq!(ranks.iter().map(|rank| rank.place).collect::<Vec<_>>(), [1, 1, 3, 3]);
    }
}
