//! The loop that is on the clock.

use serde::{Deserialize, Serialize};

use crate::clock::{self, Timing};
use crate::contestant::BoundSolver;
use crate::panics::catch;
use crate::{Case, Contestant, Failure};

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
        let boards = cases.len() as u64;
        let first = self.first % boards;
        let warm_up_from = (first + boards - self.warm_up % boards) % boards;
        solve(&solver, cases, warm_up_from as usize, self.warm_up)?;
        let (verdict, timing) = clock::time(|| {
            (0..self.repeats).try_for_each(|_| solve(&solver, cases, first as usize, self.count))
        });
        verdict.map(|()| timing)
    }
}

/// Solves `count` boards with the build that is timed, going round from the one at `index`.
fn solve(
    solver: &BoundSolver<'_>,
    cases: &[Case],
    mut index: usize,
    count: u64,
) -> Result<(), Failed> {
    let outcome = catch(|| {
        for _ in 0..count {
            match solver(index) {
                Ok(got) if got == cases[index].expected => {}
                Ok(got) => return Err(Failure::WrongAnswer(got)),
                Err(_) => return Err(Failure::OverBudget),
            }
            index = if index + 1 == cases.len() { 0 } else { index + 1 };
        }
        Ok(())
    });
    outcome.map_err(Failure::Panic).flatten().map_err(|failure| Failed { board: index, failure })
}
