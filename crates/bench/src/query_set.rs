//! The queries of a workload, and their share in each round. Solvers and GPPC entries get the same.

use std::sync::Arc;

use super::error::BenchError;
use super::schedule::FEWEST_ROUNDS;
use super::timer::BoardFacts;
use super::workload::{Boards, WorkloadPlan, hash_of, round_seed};
use slidebench_model::Query;
use slidebench_workbench::Puzzle;
use slidebench_workbench::queries::{Asked, Queries};

/// A round asks all the queries if there are at most so many. More are shared out over the rounds
/// that every solver gets.
const UNSHARED: usize = 128;
/// So many queries come before the clock starts.
pub(crate) const WARM_UP: usize = 4;

/// One map and some of its queries.
pub(crate) struct QuerySet<'a> {
    pub(crate) puzzle: &'a Puzzle,
    workload: &'a WorkloadPlan,
    /// That of the run, and that of this map if it is of a family.
    seed: u64,
    map_seed: Option<u64>,
    pub(crate) queries: Queries,
}

impl<'a> QuerySet<'a> {
    /// The queries on which work and memory are counted.
    pub(crate) fn first(
        puzzle: &'a Puzzle,
        workload: &'a WorkloadPlan,
        seed: u64,
    ) -> Result<Self, BenchError> {
        let count = workload.board_count();
        let drawn = |map| Queries::drawn(puzzle, map, count, workload.goal_percent(), seed);
        let (map_seed, queries) = match &workload.boards {
            Boards::Generated(family) => {
                (Some(seed), drawn(puzzle.generate(family, workload.size, seed)?))
            }
            Boards::Given(board) => (None, drawn(Arc::clone(board))),
            Boards::Scenario(Queries { map, asked }) => {
                let spread = (0..count).map(|index| asked[index * asked.len() / count]);
                (None, Queries { map: Arc::clone(map), asked: spread.collect() })
            }
            Boards::Tests { .. } => unreachable!("only programs get tests"),
        };
        if queries.asked.len() < count {
            return Err(BenchError::NoQueries(workload.label()));
        }
        Ok(Self { puzzle, workload, seed, map_seed, queries })
    }

    /// The queries of a round, of which the first [`WARM_UP`] are off the clock. A family has a fresh
    /// map for each round, and a user's board fresh queries.
    pub(crate) fn round(&self, round: u64) -> Self {
        let Self { puzzle, workload, .. } = *self;
        let (all, seed) = (workload.queries.unwrap_or(1), round_seed(self.seed, round));
        let count = all.min(UNSHARED).max(all.div_ceil(FEWEST_ROUNDS as usize));
        // Near the limits of its parameters, a family has no board for some seeds.
        let fresh = match &workload.boards {
            Boards::Generated(family) => puzzle.generate(family, workload.size, seed).ok(),
            _ => None,
        };
        let (map_seed, map) =
            fresh.map_or((self.map_seed, Arc::clone(&self.queries.map)), |map| (Some(seed), map));
        let queries = if let Boards::Scenario(Queries { asked, .. }) = &workload.boards {
            // A scenario goes from easy to hard, and every share should have some of each.
            let shares = all.div_ceil(count);
            let timed = asked.iter().skip(round as usize % shares).step_by(shares);
            Queries {
                map,
                asked: asked.iter().cycle().take(WARM_UP).chain(timed).copied().collect(),
            }
        } else {
            Queries::drawn(puzzle, map, WARM_UP + count, workload.goal_percent(), seed)
        };
        if queries.asked.len() > WARM_UP {
            return Self { map_seed, queries, ..*self };
        }
        let asked = self.queries.asked.iter().cycle().take(WARM_UP + count).copied().collect();
        Self { queries: Queries { map: Arc::clone(&self.queries.map), asked }, ..*self }
    }

    pub(crate) fn hash(&self) -> String {
        let asked = match &self.workload.boards {
            Boards::Scenario(all) => &all.asked,
            _ => &self.queries.asked,
        };
        let ends = |&Asked { query: Query { from, to }, .. }: &Asked| {
            format!("{} {} {} {}", from.x, from.y, to.x, to.y)
        };
        hash_of(
            std::iter::once(self.queries.map.to_grid().to_string()).chain(asked.iter().map(ends)),
        )
    }

    pub(crate) fn facts(&self, index: usize) -> BoardFacts {
        let Asked { query: Query { from, to }, expected } =
            self.queries.asked[index % self.queries.asked.len()];
        let map =
            self.map_seed.map(|seed| format!(" on the board of seed {seed}")).unwrap_or_default();
        let name = format!("the query {},{}:{},{}{map}", from.x, from.y, to.x, to.y);
        BoardFacts { name, answer: Some(self.puzzle.spec.output(expected)) }
    }
}
