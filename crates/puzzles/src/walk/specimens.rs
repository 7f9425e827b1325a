//! Walking solvers with one deliberate flaw each. They prove that the checks can fail.
//!
//! All are the same textbook search, as a student would write it. Each test of `self.has` is the
//! place where one flaw departs from it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Walk;
use slidebench_model::{
    Answer, Complexity, Direction, Grid, Info, Kind, Pos, Probe, Solver, Stopped,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flaw {
    /// It asks for so many of the two cells beside a diagonal step to be free.
    CutsCorners {
        free_sides: usize,
    },
    /// A diagonal step costs so many tenths. It may still add up the true length of its route.
    RoundsDiagonal {
        tenths: u64,
        measures_route: bool,
    },
    ManhattanBound,
    StopsWhenQueued,
    FirstVisitIsFinal,
    MissesForcedNeighbour,
    SwapsXAndY,
}

impl Flaw {
    fn fix(self) -> &'static str {
        match self {
            Self::CutsCorners { .. } => {
                "Take a diagonal step only if both cells beside it are free"
            }
            Self::RoundsDiagonal { .. } => {
                "Use the square root of 2 in full, or count straight and diagonal steps apart"
            }
            Self::ManhattanBound => {
                "Use the octile distance: the greater difference, and 0.414... times the lesser"
            }
            Self::StopsWhenQueued => {
                "Queue the goal like any cell, and answer when it is taken from the heap"
            }
            Self::FirstVisitIsFinal => {
                "Keep the best length for each cell, and queue it again when that improves"
            }
            Self::MissesForcedNeighbour => {
                "Where a wall beside a straight move ends, try both the step to that side and the diagonal one"
            }
            Self::SwapsXAndY => "X is the column and Y is the row, so a cell is map[y][x]",
        }
    }
}

/// The textbook search with one flaw, or in this module's test with none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Specimen {
    flaw: Option<Flaw>,
    name: &'static str,
    mistake: &'static str,
}

const fn specimen(flaw: Flaw, name: &'static str, mistake: &'static str) -> Specimen {
    Specimen { flaw: Some(flaw), name, mistake }
}

const fn rounds(tenths: u64, measures_route: bool) -> Flaw {
    Flaw::RoundsDiagonal { tenths, measures_route }
}

pub(super) const ALL: [Specimen; 8] = [
    specimen(
        Flaw::CutsCorners { free_sides: 0 },
        "cuts-corners",
        "Steps diagonally past the corner of a wall",
    ),
    specimen(rounds(14, false), "diagonal-1-4", "Takes 1.4 for the cost of a diagonal step"),
    specimen(rounds(15, false), "diagonal-1-5", "Takes 1.5 for the cost of a diagonal step"),
    specimen(
        Flaw::ManhattanBound,
        "manhattan-bound",
        "Leads A* by the Manhattan distance, which is too long where diagonal steps are allowed",
    ),
    specimen(
        Flaw::StopsWhenQueued,
        "stops-when-queued",
        "Answers as soon as any step reaches the goal",
    ),
    specimen(
        Flaw::FirstVisitIsFinal,
        "first-visit-is-final",
        "Marks a cell as visited when it is queued, so it never improves",
    ),
    specimen(
        Flaw::MissesForcedNeighbour,
        "misses-forced-neighbour",
        "Prunes as jump point search does, but forgets the diagonal step past the end of a wall",
    ),
    specimen(
        Flaw::SwapsXAndY,
        "swaps-x-and-y",
        "Takes X for the row and Y for the column of both ends",
    ),
];

/// Other ways to make the same mistakes.
pub(super) const OTHER_FORMS: [Specimen; 3] = [
    Specimen { flaw: Some(Flaw::CutsCorners { free_sides: 1 }), ..ALL[0] },
    Specimen { flaw: Some(rounds(14, true)), ..ALL[1] },
    Specimen { flaw: Some(rounds(15, true)), ..ALL[2] },
];

/// What the search knows of a cell.
#[derive(Clone, Copy)]
struct Label {
    /// As the search counts it, and as it truly is.
    cost: u64,
    length: u64,
    last_step: Option<Direction>,
    is_done: bool,
}

fn is_free(grid: &Grid, pos: Pos) -> bool {
    grid.get(pos) == Some(Walk::FREE)
}

impl Specimen {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    fn may_step(&self, grid: &Grid, from: Pos, last: Option<Direction>, next: Direction) -> bool {
        let is_open = |direction: &Direction| is_free(grid, direction.step(from));
        let needed = match self.flaw {
            _ if !next.is_diagonal() => 0,
            Some(Flaw::CutsCorners { free_sides }) => free_sides,
            _ => 2,
        };
        let is_pruned = |last: Direction| match (last.is_diagonal(), next) {
            _ if next == last => false,
            (true, _) => next != last.turned(-1) && next != last.turned(1),
            (false, _) => ![-1, 1]
                .iter()
                .any(|side| next == last.turned(2 * side) && !is_open(&last.turned(3 * side))),
        };
        is_open(&next)
            && [next.turned(-1), next.turned(1)].iter().filter(|side| is_open(side)).count()
                >= needed
            && !(self.has(Flaw::MissesForcedNeighbour) && last.is_some_and(is_pruned))
    }

    fn after(&self, label: Label, step: Direction) -> Label {
        let [cost, length] = match self.flaw {
            _ if !step.is_diagonal() => [Walk::STRAIGHT; 2],
            Some(Flaw::RoundsDiagonal { tenths, measures_route }) => {
                let rounded = Walk::STRAIGHT * tenths / 10;
                [rounded, if measures_route { Walk::DIAGONAL } else { rounded }]
            }
            _ => [Walk::DIAGONAL; 2],
        };
        Label {
            cost: label.cost + cost,
            length: label.length + length,
            last_step: Some(step),
            is_done: false,
        }
    }
}

impl Solver<Walk> for Specimen {
    fn info(&self) -> Info {
        Info::new(self.name, Kind::Specimen, self.mistake, Complexity::Linearithmic)
            .without_route()
            .with_fix(self.flaw.map_or("", Flaw::fix))
    }

    fn solve<M: Probe>(&self, board: &Walk, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let read = |end: Pos| if self.has(Flaw::SwapsXAndY) { Pos::new(end.y, end.x) } else { end };
        let (start, goal) = (read(board.start()), read(board.goal()));
        if !is_free(grid, start) {
            return Ok(Answer::Unreachable);
        }
        let bound = |pos: Pos| match self.has(Flaw::ManhattanBound) {
            true => (pos.x.abs_diff(goal.x) + pos.y.abs_diff(goal.y)) as u64 * Walk::STRAIGHT,
            false => 0,
        };
        let mut labels: Vec<Option<Label>> = vec![None; grid.framed().len()];
        labels[grid.cell(start)] =
            Some(Label { cost: 0, length: 0, last_step: None, is_done: false });
        let mut heap = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((_, from))) = heap.pop() {
            let label = labels[grid.cell(from)].as_mut().expect("a queued cell has one");
            let label = std::mem::replace(label, Label { is_done: true, ..*label });
            if from == goal {
                return Ok(Answer::Cost(label.length));
            } else if label.is_done {
                continue;
            }
            probe.expand(grid.cell(from))?;
            for step in Direction::ALL {
                if !self.may_step(grid, from, label.last_step, step) {
                    continue;
                }
                let (to, longer) = (step.step(from), self.after(label, step));
                probe.scan(grid.cell(to));
                if to == goal && self.has(Flaw::StopsWhenQueued) {
                    return Ok(Answer::Cost(longer.length));
                }
                let improves = |known: Label| {
                    longer.cost < known.cost && !known.is_done && !self.has(Flaw::FirstVisitIsFinal)
                };
                if labels[grid.cell(to)].is_none_or(improves) {
                    labels[grid.cell(to)] = Some(longer);
                    heap.push(Reverse((longer.cost + bound(to), to)));
                    probe.push(heap.len());
                }
            }
        }
        Ok(Answer::Unreachable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::walk::rules::oracle;

    #[test]
    fn without_a_flaw_the_search_is_right() {
        let sound = Specimen { flaw: None, name: "sound", mistake: "" };
        assert_eq!(crate::findings(oracle, sound, 5000), []);
    }
}
