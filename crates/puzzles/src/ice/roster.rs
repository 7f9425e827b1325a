//! The list of the puzzle's solvers and specimens. Lists show them in this order.

use slidebench_model::search::{BinaryHeap, BucketRing, FourAryHeap, RadixHeap};
use slidebench_workbench::Roster;

use super::{Ice, rules, solvers, specimens, statement};

/// The oracle, the solvers and the specimens. They are compiled here, beside their helpers, so that
/// those can be inlined.
#[doc(hidden)]
pub fn roster() -> Roster<Ice> {
    let roster = Roster::new(rules::oracle)
        .solver(solvers::Bfs)
        .solver(solvers::Dijkstra)
        .solver(solvers::ForwardGraph)
        .solver(solvers::ReverseGraph)
        .solver(solvers::Dial)
        .solver(solvers::Simd::default())
        .solver(solvers::Pathfinding)
        .solver(solvers::Petgraph)
        .solver(solvers::Dijkstra::with_queue::<FourAryHeap>(
            "dijkstra-4ary",
            "Like dijkstra, with a 4-ary heap",
        ))
        .solver(solvers::Dijkstra::with_queue::<RadixHeap>(
            "dijkstra-radix",
            "Like dijkstra, with a radix heap",
        ))
        .solver(solvers::Dijkstra::with_queue::<BucketRing>(
            "dijkstra-buckets",
            "Like dijkstra, with a ring of buckets",
        ))
        .solver(solvers::AStar)
        .solver(solvers::Bidirectional)
        .solver(solvers::PrefixSums)
        .solver(solvers::TwoSlides)
        .solver(solvers::VectorSlides::<BinaryHeap>::new(
            "vector-slides",
            "Like two-slides, but a slide is one vector load",
        ))
        .solver(solvers::VectorSlides::<BucketRing>::new(
            "vector-buckets",
            "Like vector-slides, with a ring of buckets",
        ))
        .solver(solvers::FromExit)
        .statement(statement::STATEMENT);
    specimens::ALL.into_iter().fold(roster, Roster::solver)
}
