//! The list of the puzzle's solvers and specimens. Lists show them in this order.

use slidebench_model::search::{BucketRing, FourAryHeap, RadixHeap};
use slidebench_workbench::Roster;

use super::{Laser, rules, solvers, specimens, statement};

/// The oracle, the solvers and the specimens. They are compiled here, beside their helpers, so that
/// those can be inlined.
#[doc(hidden)]
pub fn roster() -> Roster<Laser> {
    let roster = Roster::new(rules::oracle)
        .solver(solvers::CellHeap)
        .solver(solvers::Dijkstra)
        .solver(solvers::ZeroOneBfs)
        .solver(solvers::RayBfs)
        .solver(solvers::Bitboard::default())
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
        .solver(
            solvers::Dijkstra::with_queue::<BucketRing>(
                "dijkstra-buckets",
                "Like dijkstra, with a ring of buckets",
            )
            .linear(),
        )
        .solver(solvers::AStar)
        .solver(solvers::Bidirectional)
        .statement(statement::STATEMENT)
        .specimen_forms(|| specimens::ALL.into_iter().flat_map(|one| one.forms()).collect());
    specimens::ALL.into_iter().fold(roster, Roster::solver)
}
