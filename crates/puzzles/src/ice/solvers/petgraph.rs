//! The search of `two-slides`, through the `petgraph` crate.
//!
//! The crate's algorithms take any type that has its graph traits. So no graph is built, and only
//! the stops that the search reaches are slid from. It does more than our solvers do: it returns
//! the time of every node that it saw, in a hash map. Its queue cannot be seen from outside, so
//! pushes are not counted.

use std::iter::{Flatten, Map};

use ::petgraph::algo::{astar, dijkstra};
use ::petgraph::visit::{
    Data, EdgeRef, GraphBase, IntoEdgeReferences, IntoEdges, IntoNeighbors, Visitable,
};
use fixedbitset::FixedBitSet;

use super::stop_graph::{Node, Slide, StopGraph, places};
use crate::ice::Ice;
use slidebench_model::{Answer, Complexity, Info, Kind, Off, Probe, Route, Solver, Stopped};

/// `petgraph`'s Dijkstra over the stops.
#[derive(Clone, Copy, Debug, Default)]
pub struct Petgraph;

impl Solver<Ice> for Petgraph {
    fn info(&self) -> Info {
        let idea = "The petgraph crate's dijkstra, with two slides from a stop";
        Info::new("petgraph", Kind::Peer, idea, Complexity::CellsTimesSide).without_queue_counts()
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let graph = StopGraph::of(board, probe);
        let (origin, exit) = (StopGraph::<M>::ORIGIN, graph.exit);
        let times = dijkstra(&graph, origin, Some(exit), |slide| slide.time);
        let probe = graph.finish()?;
        let Some(&time) = times.get(&exit) else { return Ok(Answer::Unreachable) };
        // The crate's dijkstra gives no route. Its astar does, and is kept off the clock.
        probe.route(|| {
            let mut uncounted = Off;
            let graph = StopGraph::of(board, &mut uncounted);
            let found = astar(&graph, origin, |node| node == exit, |slide| slide.time, |_| 0);
            Route::through(places(board.floor(), &found.unwrap_or_default().1))
        });
        Ok(time.into())
    }
}

type Slides = Flatten<std::array::IntoIter<Option<Slide>, 2>>;

impl<M> GraphBase for StopGraph<'_, M> {
    type NodeId = Node;
    type EdgeId = [Node; 2];
}

impl<M> Data for StopGraph<'_, M> {
    type NodeWeight = ();
    type EdgeWeight = u32;
}

impl<M: Probe> Visitable for StopGraph<'_, M> {
    type Map = FixedBitSet;

    fn visit_map(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.node_bound())
    }

    fn reset_map(&self, map: &mut FixedBitSet) {
        map.clear();
    }
}

impl<M: Probe> IntoEdges for &StopGraph<'_, M> {
    type Edges = Slides;

    fn edges(self, node: Node) -> Slides {
        self.slides_from(node).into_iter().flatten()
    }
}

impl<M: Probe> IntoNeighbors for &StopGraph<'_, M> {
    type Neighbors = Map<Slides, fn(Slide) -> Node>;

    fn neighbors(self, node: Node) -> Self::Neighbors {
        self.edges(node).map(|slide| slide.to)
    }
}

/// [`IntoEdges`] demands this trait, but a search from one node never lists all the edges.
impl<M: Probe> IntoEdgeReferences for &StopGraph<'_, M> {
    type EdgeRef = Slide;
    type EdgeReferences = Slides;

    fn edge_references(self) -> Slides {
        unreachable!("dijkstra and astar ask only for the edges of a node")
    }
}

impl EdgeRef for Slide {
    type NodeId = Node;
    type EdgeId = [Node; 2];
    type Weight = u32;

    fn source(&self) -> Node {
        self.from
    }

    fn target(&self) -> Node {
        self.to
    }

    fn weight(&self) -> &u32 {
        &self.time
    }

    fn id(&self) -> [Node; 2] {
        [self.from, self.to]
    }
}
