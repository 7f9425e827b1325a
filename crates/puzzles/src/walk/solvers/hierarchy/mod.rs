//! A subgoal graph, contracted, with a table of all distances at the top.
//!
//! Each of the three stages leaves less to search:
//! 1. Only the corners of walls matter, and a query joins its two ends to those that they see.
//! 2. Contraction ranks the corners, so that a search from either end need only climb.
//! 3. The last corners are the costliest to contract, and nearly every search reaches them. They are
//!    left as a core, and the distance between each two is stored.
//!
//! So a query is two short climbs, and a look-up for each pair of the nodes at which they enter the
//! core. The core has a few nodes for each cell of the map's side, which keeps the table linear.

mod contraction;
mod search;
mod subgoals;

use super::frontier::{Arrival, Frontier};
use crate::walk::Walk;
use contraction::{Contracted, Edge};
use search::Search;
use slidebench_model::{
    Answer, Complexity, Grid, Info, Kind, Pos, Prepared, Probe, Solver, Stopped,
};
use subgoals::Subgoals;

/// The core has so many nodes for each cell of a square map's side, up to a table of 32 MiB.
const CORE_A_SIDE: usize = 3;
const LARGEST_CORE: usize = 2048;
/// The distance in the table where there is no route. Two costs can still be added to it.
const APART: u64 = u64::MAX / 2;

/// The fastest at many queries, after the longest preparation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hierarchy;

impl Solver<Walk> for Hierarchy {
    fn info(&self) -> Info {
        let idea =
            "Contracts the graph of wall corners, and stores all distances among the last ones";
        Info::new("hierarchy", Kind::Tuned, idea, Complexity::CellsTimesSide)
    }

    fn solve<M: Probe>(&self, board: &Walk, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(
        &self,
        map: &Walk,
        probe: &mut M,
    ) -> Result<Prepared<'_, Walk, M>, Stopped> {
        let index = Index::of(map.floor(), probe)?;
        let mut search = Search::new(&index);
        Ok(Box::new(move |board, probe| search.answer(&index, board, probe)))
    }
}

struct Index {
    subgoals: Subgoals,
    graph: Contracted,
    /// The column and the row of each node.
    places: Vec<[u16; 2]>,
    /// The first node of the core, and how many it has.
    core_start: usize,
    core: usize,
    /// A row of distances for each node of the core.
    table: Vec<u64>,
}

impl Index {
    fn of<M: Probe>(grid: &Grid, probe: &mut M) -> Result<Self, Stopped> {
        let mut subgoals = Subgoals::of(grid, probe)?;
        let nodes = subgoals.cells.len();
        let mut graph: Vec<Vec<Edge>> = vec![Vec::new(); nodes];
        for (node, &cell) in subgoals.cells.iter().enumerate() {
            probe.check()?;
            subgoals.for_each_neighbour(grid, cell as usize, APART, probe, |other, cost, _| {
                if graph[node].iter().all(|edge| edge.to as usize != other) {
                    graph[node].push(Edge { cost, to: other as u32, via: Edge::DIRECT });
                    graph[other].push(Edge { cost, to: node as u32, via: Edge::DIRECT });
                }
            });
        }
        let largest_core = (CORE_A_SIDE * grid.size().cells().isqrt()).min(LARGEST_CORE);
        let graph = Contracted::of(graph, largest_core, &subgoals.cells, probe)?;
        subgoals.renumber(&graph.order);
        let place = |&cell: &u32| grid.pos(cell as usize);
        let places =
            subgoals.cells.iter().map(place).map(|Pos { x, y }| [x as u16, y as u16]).collect();
        let (core_start, core) = (graph.core_start, nodes - graph.core_start);
        let mut index = Self { subgoals, graph, places, core_start, core, table: Vec::new() };
        index.table = index.all_distances(probe)?;
        Ok(index)
    }

    fn cell_of(&self, node: usize) -> usize {
        self.subgoals.cells[node] as usize
    }

    #[inline(always)]
    fn pos_of(&self, node: usize) -> Pos {
        Pos::new(self.places[node][0].into(), self.places[node][1].into())
    }

    /// Tells the probe of a look at a node, whose cell is looked up for nothing else.
    #[inline(always)]
    fn scan<M: Probe>(&self, node: usize, probe: &mut M) {
        if M::ON {
            probe.scan(self.cell_of(node));
        }
    }

    fn all_distances<M: Probe>(&self, probe: &mut M) -> Result<Vec<u64>, Stopped> {
        let mut table = vec![APART; self.core * self.core];
        let mut frontier = Frontier::new(self.core);
        for (from, row) in table.chunks_mut(self.core.max(1)).enumerate() {
            frontier.restart(from, probe);
            while let Some(Arrival { node, cost, .. }) = frontier.take(probe) {
                probe.expand(self.cell_of(self.core_start + node))?;
                row[node] = cost;
                for edge in self.graph.edges(self.core_start + node) {
                    let arrival = Arrival::at(edge.to as usize - self.core_start, cost + edge.cost);
                    frontier.offer(arrival, node, || 0, probe);
                }
            }
        }
        Ok(table)
    }

    /// The distance between two nodes of the core. Those from one node lie side by side.
    #[inline(always)]
    fn distance(&self, from: usize, to: usize) -> u64 {
        self.table[(from - self.core_start) * self.core + to - self.core_start]
    }
}
