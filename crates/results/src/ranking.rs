//! Ranking the solvers over many workloads.

use super::ratio::Ratio;
use super::standings::{Standings, Workload};
use super::stats::{Interval, geometric_mean};

/// One solver over many workloads.
pub struct Rank<'a> {
    pub solver: &'a str,
    /// Its time over the base solver's on each workload that both finished, and the mean of those.
    pub ratios: Vec<f64>,
    pub mean: Option<Ratio>,
    pub unfinished: usize,
}

impl<'a> Standings<'a> {
    /// Ranks the solvers by their mean ratio to the base solver. Nobody gains by failing to finish:
    /// such a solver ranks behind all that finished more.
    pub fn ranking(&self, workloads: &[&Workload<'a>]) -> Vec<Rank<'a>> {
        let rank = |&solver: &&'a str| -> Rank<'a> {
            let ratios = workloads.iter().filter_map(|one| one.ratio(solver, self.base));
            let finished = workloads.iter().filter_map(|one| one.row(solver)?.time());
            Rank {
                solver,
                ratios: ratios.map(Ratio::figure).collect(),
                mean: mean_ratio(workloads, solver, self.base),
                unfinished: workloads.len() - finished.count(),
            }
        };
        let mut ranks: Vec<Rank> = self.solvers.iter().map(rank).collect();
        let mean = |rank: &Rank| rank.mean.map_or(f64::INFINITY, Ratio::figure);
        ranks.sort_by(|a, b| a.unfinished.cmp(&b.unfinished).then(mean(a).total_cmp(&mean(b))));
        ranks
    }
}

/// The geometric mean of one solver's time over another's, where both finished. The machine may
/// bend all those ratios the same way, so their errors are averaged, and not taken to cancel.
pub fn mean_ratio(workloads: &[&Workload<'_>], top: &str, bottom: &str) -> Option<Ratio> {
    let ratios: Vec<Ratio> = workloads.iter().filter_map(|one| one.ratio(top, bottom)).collect();
    if let [only] = ratios[..] {
        return Some(only);
    }
    let value = geometric_mean(ratios.iter().map(|ratio| ratio.figure()))?;
    let margin = geometric_mean(ratios.iter().map(|ratio| ratio.margin()))?;
    let interval = margin.is_finite().then(|| Interval::around(value, margin));
    Some(Ratio { value, interval, swing: None })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Row;
    use crate::made_up::{results, row};

    fn ranking(rows: Vec<Row>) -> Vec<String> {
        let results = results(rows);
        let standings = &Standings::all_in(&results)[0];
        let shown = |rank: &Rank| format!("{} {:.2}", rank.solver, rank.mean.unwrap().value);
        standings.ranking(&standings.headline()).iter().map(shown).collect()
    }

    #[test]
    fn ranks_by_geometric_mean() {
        let rows = vec![
            row("a", "f", 9, &[100]),
            row("b", "f", 9, &[400]),
            row("a", "g", 9, &[900]),
            row("b", "g", 9, &[100]),
        ];
        assert_eq!(ranking(rows), ["b 0.67", "a 1.00"]);
    }

    #[test]
    fn failing_a_workload_gains_nothing() {
        let rows = vec![
            row("quitter", "f", 9, &[100]),
            row("steady", "f", 9, &[400]),
            row("slow", "f", 9, &[1600]),
            row("quitter", "g", 9, &[]),
            row("steady", "g", 9, &[100]),
            row("slow", "g", 9, &[900]),
        ];
        assert_eq!(ranking(rows), ["steady 1.00", "slow 6.00", "quitter 0.25"]);
    }
}
