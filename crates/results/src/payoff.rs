//! When preparing pays: the total time of many queries, and the best choices among solvers.

use super::Row;
use super::ranking::mean_ratio;
use super::ratio::Outcome;
use super::standings::Workload;
use super::stats::geometric_mean;

const MERE_CALL_NS: f64 = 3000.0;

/// What one solver spends, as the geometric mean of its medians on some workloads.
#[derive(Clone, Copy, Debug)]
pub struct Costs<'a> {
    pub solver: &'a str,
    pub prepare_ns: f64,
    pub query_ns: f64,
    pub index_bytes: Option<f64>,
}

/// From how many queries one solver takes less time in all than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payoff {
    From(u64),
    /// Its queries are no faster.
    Never,
    /// It is not decided whether they are.
    Undecided,
}

/// A solver, and the number of queries from which it has the least total time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice<'a> {
    pub solver: &'a str,
    pub from: u64,
}

impl<'a> Costs<'a> {
    /// It is `None` unless the solver has answered the queries of all the workloads.
    pub fn of(workloads: &[&Workload<'_>], solver: &'a str) -> Option<Self> {
        let mean = |measure: fn(&Row) -> Option<u64>| -> Option<f64> {
            let own =
                |one: &&Workload| measure(one.row(solver).filter(|row| row.time().is_some())?);
            let values: Vec<u64> = workloads.iter().map(own).collect::<Option<_>>()?;
            geometric_mean(values.into_iter().map(|value| value.max(1) as f64))
        };
        Some(Self {
            solver,
            prepare_ns: mean(|row| row.prepare_ns)?,
            query_ns: mean(|row| row.median_ns)?,
            index_bytes: mean(|row| row.index_bytes),
        })
    }

    /// Whether its preparing takes longer than a mere call does.
    pub fn prepares(&self) -> bool {
        self.prepare_ns > MERE_CALL_NS
    }

    pub fn total_ns(&self, queries: f64) -> f64 {
        self.prepare_ns + queries * self.query_ns
    }

    /// A gain in each query counts only if the rounds have decided it.
    pub fn payoff(&self, other: &Self, workloads: &[&Workload<'_>]) -> Payoff {
        let gain = other.query_ns - self.query_ns;
        match mean_ratio(workloads, self.solver, other.solver).map(|ratio| ratio.outcome()) {
            Some(Outcome::Faster) if gain > 0.0 => {
                // The means of one workload are its medians, but for their last bits.
                let queries = (self.prepare_ns - other.prepare_ns) / gain + 1e-9;
                Payoff::From(queries.max(0.0) as u64 + 1)
            }
            Some(Outcome::Slower | Outcome::Same) => Payoff::Never,
            _ => Payoff::Undecided,
        }
    }
}

/// The solvers with the least total time, as the number of queries grows from one.
pub fn choices<'a>(all: &[Costs<'a>], workloads: &[&Workload<'_>]) -> Vec<Choice<'a>> {
    let first = all.iter().min_by(|a, b| a.total_ns(1.0).total_cmp(&b.total_ns(1.0)));
    let next = |&(current, _): &(&Costs<'a>, u64)| {
        let overtaking = all.iter().filter_map(|other| match other.payoff(current, workloads) {
            Payoff::From(queries) => Some((other, queries)),
            _ => None,
        });
        overtaking.min_by_key(|&(_, queries)| queries)
    };
    let mut choices: Vec<Choice> = Vec::new();
    for (costs, from) in std::iter::successors(first.map(|costs| (costs, 1)), next) {
        let passed = choices.pop_if(|last| last.from >= from);
        choices.push(Choice { solver: costs.solver, from: passed.map_or(from, |last| last.from) });
    }
    choices
}

/// The front of best choices for a price such as memory, cheapest first: the solvers whose queries
/// are surely faster than those of every cheaper one.
pub fn front<'c, 'a>(
    all: &'c [Costs<'a>],
    workloads: &[&Workload<'_>],
    price: impl Fn(&Costs<'_>) -> Option<f64>,
) -> Vec<&'c Costs<'a>> {
    let mut priced: Vec<(f64, &Costs)> =
        all.iter().filter_map(|own| Some((price(own)?, own))).collect();
    // Among solvers that prepare nothing, the order of the prices is noise.
    let paid = |(price, own): &(f64, &Costs)| if own.prepares() { *price } else { 0.0 };
    priced.sort_by(|a, b| paid(a).total_cmp(&paid(b)).then(a.1.query_ns.total_cmp(&b.1.query_ns)));
    let mut front: Vec<&Costs> = Vec::new();
    for (_, own) in priced {
        if front.last().is_none_or(|last| matches!(own.payoff(last, workloads), Payoff::From(_))) {
            front.push(own);
        }
    }
    front
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up;
    use crate::standings::Standings;

    #[test]
    fn a_preparation_pays_from_the_query_that_makes_up_for_it() {
        let row = |solver: &str, prepare_ns: u64, ns: u64| Row {
            queries: Some(10),
            prepare_ns: Some(prepare_ns),
            ..made_up::row(solver, "f", 10, &[ns; 8])
        };
        let results = made_up::results(vec![
            row("plain", 100, 1000),
            row("table", 5100, 500),
            row("wasteful", 9000, 990),
            row("index", 95_100, 50),
        ]);
        let standings = Standings::all_in(&results).remove(0);
        let workloads = standings.headline();
        let all: Vec<Costs> =
            standings.solvers.iter().map(|at| Costs::of(&workloads, at).unwrap()).collect();
        let payoffs = all[1..].iter().map(|own| own.payoff(&all[0], &workloads));
        assert!(payoffs.eq([Payoff::From(11), Payoff::Never, Payoff::From(101)]));
        let best = choices(&all, &workloads).into_iter().map(|choice| (choice.solver, choice.from));
        assert!(best.eq([("plain", 1), ("table", 11), ("index", 201)]));
        let front = front(&all, &workloads, |own| Some(own.prepare_ns));
        assert!(front.iter().map(|own| own.solver).eq(["plain", "table", "index"]));
    }
}
