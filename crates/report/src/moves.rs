//! A route as a list of moves, for people and for scripts.

use serde::Serialize;

use crate::picture::Mirror;
use slidebench_model::{Answer, Direction, Leg, Output, Pos, Route, Spec};

/// One move and its cost.
#[derive(Clone, Debug, Serialize)]
pub struct PricedMove {
    pub heading: Direction,
    from: Square,
    to: Square,
    cost: Output,
    /// With the moves before it.
    #[serde(skip)]
    total: Output,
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

/// The moves of a route that has been replayed, which gave their `costs`.
pub fn priced(spec: &Spec, route: &Route, costs: &[u64]) -> Vec<PricedMove> {
    let moves = route.legs().unwrap_or_default().into_iter();
    let mut total = 0;
    let price = |(step, &cost): (Leg, &u64)| {
        total += cost;
        let [cost, total] = [cost, total].map(|cost| spec.output(Answer::Cost(cost)));
        PricedMove {
            heading: step.direction,
            from: step.from.into(),
            to: step.to.into(),
            cost,
            total,
        }
    };
    moves.zip(costs).map(price).collect()
}

/// A line for each move: where it goes, and its cost or the mirror that ends it.
pub fn describe(moves: &[PricedMove], spec: &Spec) -> String {
    let width = if moves.iter().any(|step| step.heading.is_diagonal()) { 10 } else { 5 };
    let line = |(index, step): (usize, &PricedMove)| -> String {
        let PricedMove { heading, from, to, ref cost, ref total } = *step;
        let price = match moves.get(index + 1) {
            _ if !spec.pays_for_turns => format!(": {} {cost}, total {total}", spec.unit),
            Some(next) => format!(": mirror {}", Mirror::between(heading, next.heading).symbol()),
            None => String::new(),
        };
        format!(
            "{heading:<width$} from row {}, column {} to row {}, column {}{price}\n",
            from.row, from.column, to.row, to.column
        )
    };
    moves.iter().enumerate().map(line).collect()
}
