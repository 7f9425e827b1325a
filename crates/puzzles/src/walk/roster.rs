//! The list of the puzzle's solvers and specimens. Lists show them in this order.

use slidebench_workbench::Roster;

use super::{Walk, near_ties, rules, solvers, specimens};

/// The oracle, the solvers and the specimens. They are compiled here, beside their helpers, so that
/// those can be inlined.
#[doc(hidden)]
pub fn roster() -> Roster<Walk> {
    let roster = Roster::new(rules::oracle)
        .solver(solvers::Dijkstra)
        .solver(solvers::AStar)
        .solver(solvers::Bidirectional)
        .solver(solvers::Jps)
        .solver(solvers::JpsPlus)
        .solver(solvers::Landmarks)
        .solver(solvers::Hierarchy)
        .solver(solvers::Pathfinding)
        .known_traps(near_ties::boards)
        .quickest("jps")
        .specimen_forms(|| specimens::OTHER_FORMS.into());
    specimens::ALL.into_iter().fold(roster, Roster::solver)
}
