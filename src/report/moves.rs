//! A route as a list of moves, for people and for scripts.

use serde::Serialize;

use crate::model::{Heading, Pos, Route, Spec};
use crate::report::picture::Mirror;
use crate::workbench::ValidBoard;

/// One move and its cost.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct PricedMove {
    pub(crate) heading: Heading,
    from: Square,
    to: Square,
    cost: u64,
}

/// A place as messages count it, from one.
#[derive(Clone, Copy, Debug, Serialize)]
struct Square {
    row: usize,
    column: usize,
}

impl From<Pos> for Square {
    fn from(pos: Pos) -> Self {
        Self { row: pos.y + 1, column: pos.x + 1 }
    }
}

/// The moves of a route that has been checked.
pub(crate) fn priced(board: &dyn ValidBoard, route: &Route) -> Vec<PricedMove> {
    let moves = route.moves().unwrap_or_default().into_iter();
    let costs = board.replay(route).and_then(Result::ok).unwrap_or_default();
    let price = |(step, cost): (crate::model::Move, u64)| PricedMove {
        heading: step.heading,
        from: step.from.into(),
        to: step.to.into(),
        cost,
    };
    moves.zip(costs).map(price).collect()
}

/// A line for each move: where it goes, and its cost or the mirror that ends it.
pub(crate) fn describe(moves: &[PricedMove], spec: &Spec) -> String {
    let mut total = 0;
    let line = |(index, step): (usize, &PricedMove)| -> String {
        let PricedMove { heading, from, to, cost } = *step;
        total += cost;
        let price = match moves.get(index + 1) {
            _ if !spec.pays_for_turns => format!(": {} {cost}, total {total}", spec.unit),
            Some(next) => format!(": mirror {}", Mirror::between(heading, next.heading).symbol()),
            None => String::new(),
        };
        format!(
            "{heading:<5} from row {}, column {} to row {}, column {}{price}\n",
            from.row, from.column, to.row, to.column
        )
    };
    moves.iter().enumerate().map(line).collect()
}
