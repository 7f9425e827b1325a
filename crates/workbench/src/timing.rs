//! The loop that is on the clock.

use serde::{Deserialize, Serialize};
use slidebench_model::{Answer, Off, Stopped};

use crate::clock::{self, Timing};
use crate::panics::catch;
use crate::queries::{Movable, Queries};
use crate::verify::guarded;
use crate::{Case, Contestant, Failure, Puzzle};

/// The solves of one sample. Indices go round the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    /// How many of the boards before `first` are solved before the clock starts.
    pub warm_up: u64,
    pub first: u64,
    pub count: u64,
    /// How often those `count` boards are solved.
    pub repeats: u64,
}

/// What a solver did wrong, and the index of the board that showed it.
pub struct Failed {
    pub board: usize,
    pub failure: Failure,
}

impl Batch {
    pub fn solves(self) -> u64 {
        self.count * self.repeats
    }

    /// Times the build without a probe, and checks every answer.
    pub fn time(self, solver: &dyn Contestant, cases: &[Case]) -> Result<Timing, Failed> {
        let solver = solver.bind(cases.iter().map(|case| &*case.board).collect());
        self.run(cases.len(), |index| check(solver(index), cases[index].expected))
    }

    /// The same for queries. The solver prepares their map first, which is timed apart.
    pub fn time_queries(
        self,
        puzzle: &Puzzle,
        solver: &dyn Contestant,
        Queries { map, asked }: &Queries,
    ) -> Result<Timing, Failed> {
        let mut copy = Movable::of(puzzle, &**map);
        let board = copy.board();
        let (prepared, Timing { elapsed, waited, .. }) =
            clock::time(|| guarded(|| solver.prepare_plain(board)));
        let mut answer = prepared.map_err(|failure| Failed { board: 0, failure })?;
        let timing = self.run(asked.len(), |index| {
            board.set_query(asked[index].query);
            check(answer(board, &mut Off), asked[index].expected)
        })?;
        Ok(Timing { preparing: Some(elapsed - waited.unwrap_or_default()), ..timing })
    }

    fn run(
        self,
        boards: usize,
        mut solve: impl FnMut(usize) -> Result<(), Failure>,
    ) -> Result<Timing, Failed> {
        let mut go_round = |mut index: usize, count: u64| -> Result<(), Failed> {
            let outcome = catch(|| {
                for _ in 0..count {
                    solve(index)?;
                    index = if index + 1 == boards { 0 } else { index + 1 };
                }
                Ok(())
            });
            outcome
                .map_err(Failure::Panic)
                .flatten()
                .map_err(|failure| Failed { board: index, failure })
        };
        let first = self.first as usize % boards;
        go_round((first + boards - self.warm_up as usize % boards) % boards, self.warm_up)?;
        let mut all = || (0..self.repeats).try_for_each(|_| go_round(first, self.count));
        let (verdict, timing) = clock::time(|| on_the_clock(&mut all));
        verdict.map(|()| timing)
    }
}

/// The pattern by which callgrind finds `on_the_clock`. A later build uses it on this one as its
/// baseline, so the function must keep its name.
pub const COUNTED_FUNCTION: &str = "*timing::on_the_clock";

/// Instructions are counted from its call to its return.
#[inline(never)]
fn on_the_clock(solves: &mut dyn FnMut() -> Result<(), Failed>) -> Result<(), Failed> {
    // This keeps the call from becoming a jump, after which the function would never return.
    std::hint::black_box(solves())
}

#[inline(always)]
fn check(got: Result<Answer, Stopped>, expected: Answer) -> Result<(), Failure> {
    match got {
        Ok(got) if got == expected => Ok(()),
        Ok(got) => Err(Failure::WrongAnswer(got)),
        Err(_) => Err(Failure::OverBudget),
    }
}
