//! The one call for a user's tests can fail. `examples/own_solver.rs` shows that it can pass.

use slidebench::catalog;
use slidebench::model::{Answer, BoardType, Complexity, Info, Kind, Off, Probe, Solver, Stopped};
use slidebench::puzzles::laser::{Laser, solvers::RayBfs};

enum Suspect {
    CapsAt(u64),
    /// Scans the board once for so many cells of its side.
    ScansEvery(usize),
}

impl Solver<Laser> for Suspect {
    fn info(&self) -> Info {
        Info::new("suspect", Kind::Classic, "", Complexity::Linear).without_route()
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let answer = RayBfs.solve(board, &mut Off)?;
        match *self {
            Self::CapsAt(most) => Ok(answer.min(Answer::Cost(most))),
            Self::ScansEvery(cells) => (0..=board.size().width / cells)
                .try_for_each(|_| probe.scan_all(board.floor()))
                .map(|()| answer),
        }
    }
}

#[test]
#[should_panic(expected = "the answer is 2, and it answered 1. The board is\n")]
fn a_wrong_answer_comes_with_its_board() {
    catalog::laser().assert_conforms(Suspect::CapsAt(1));
}

#[test]
#[should_panic(expected = "and it answered 6000")]
fn a_flaw_that_needs_the_judges_size_is_found() {
    catalog::laser().assert_conforms(Suspect::CapsAt(6000));
}

#[test]
#[ignore = "takes long"]
#[should_panic(expected = "suspect claims O(n), but on random its work grows as n^1.5")]
fn a_false_claim_is_named() {
    catalog::laser().assert_conforms(Suspect::ScansEvery(25));
}

#[test]
#[ignore = "takes long"]
#[should_panic(
    expected = "suspect claims O(n), but on random at 800x800 it went over its work budget"
)]
fn a_solver_that_is_stopped_has_broken_its_claim() {
    catalog::laser().assert_conforms(Suspect::ScansEvery(4));
}
