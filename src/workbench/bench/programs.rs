//! Measuring outside programs, each run a whole process from its start to its end.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::clock::{self, Reading};
use super::describe::puzzle_entry;
use super::entrant::Entrant;
use super::error::BenchError;
use super::solvers::typed;
use super::timer::{Batch, Disqualified, Loaded, Qualification, Qualified, Timer};
use super::workload::{TestCase, WorkloadPlan};
use crate::model::{BoardError, Kind, Puzzle};
use crate::program::{Limits, Program, ProgramError, Usage, Verdict};
use crate::results::{Clock, PuzzleEntry, Row, SolverEntry, Status, stats};
use crate::workbench::Roster;
use crate::workbench::boards::simplest;
use crate::workbench::case::Case;
use crate::workbench::lane::Lane;

/// A fresh process has learnt nothing from the boards before, so a few are enough.
const MOST_BOARDS: usize = 4;
const STARTUP_RUNS: usize = 3;

pub(crate) struct ProgramTimer<'a, P> {
    pub(crate) roster: &'a Roster<P>,
    pub(crate) programs: &'a [Program],
    pub(crate) limits: Limits,
}

impl<P: Puzzle> Timer for ProgramTimer<'_, P> {
    fn puzzle(&self) -> &'static str {
        P::SPEC.name
    }

    fn clock(&self) -> Clock {
        Clock::WholeProcess
    }

    fn solvers(&self) -> Vec<Entrant> {
        let entrant = |(solver, program): (usize, &Program)| Entrant {
            name: program.name.clone(),
            kind: Kind::Program,
            solver,
        };
        self.programs.iter().enumerate().map(entrant).collect()
    }

    fn cases(&self, workload: &WorkloadPlan, seed: u64) -> Result<Vec<TestCase>, BenchError> {
        let cases = workload.cases(self.roster, seed, workload.board_count().min(MOST_BOARDS))?;
        for case in &cases {
            let verdict = P::SPEC.judge.check(case.grid.size(), case.expected);
            verdict
                .map_err(|cause| BenchError::Illegal { workload: workload.name.clone(), cause })?;
        }
        Ok(cases)
    }

    fn load<'a>(
        &'a self,
        cases: Vec<TestCase>,
        stop: &'a AtomicBool,
    ) -> Result<Rc<dyn Loaded + 'a>, BoardError> {
        Ok(Rc::new(LoadedPrograms { timer: self, cases: typed(cases)?, stop }))
    }

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry {
        let entry = |entrant: &Entrant| SolverEntry {
            name: entrant.name.clone(),
            kind: Kind::Program,
            idea: self.programs[entrant.solver].how.clone(),
            complexity: None,
            style: entrant.solver,
        };
        puzzle_entry(self.roster, entrants.iter().map(entry).collect(), rows)
    }
}

struct LoadedPrograms<'a, P> {
    timer: &'a ProgramTimer<'a, P>,
    cases: Vec<Case<P>>,
    stop: &'a AtomicBool,
}

impl<P: Puzzle> LoadedPrograms<'_, P> {
    fn lane(&self, program: usize) -> Lane<'_> {
        Lane { program: &self.timer.programs[program], limits: self.timer.limits, stop: self.stop }
    }

    /// Its median time on the simplest board, if it answers that one.
    fn startup_ns(&self, program: usize) -> Result<Option<u64>, BenchError> {
        let simplest = Case::legal(self.timer.roster, simplest::<P>());
        let mut times: Vec<u64> = Vec::new();
        for case in simplest.iter().cycle().take(STARTUP_RUNS) {
            match self.lane(program).run(case) {
                Ok(run)
                    if run.verdict(case.expected, self.timer.limits.time) == Verdict::Passed =>
                {
                    times.push(run.usage.wall.as_nanos() as u64);
                }
                Ok(_) | Err(ProgramError::Cancelled) => break,
                Err(trouble) => return Err(BenchError::Program(trouble.into())),
            }
        }
        Ok(stats::median_ns(&times))
    }

    fn run_checked(&self, program: usize, board: usize) -> Result<Usage, Disqualified> {
        let case = &self.cases[board];
        let run = self.lane(program).run(case).map_err(|trouble| Disqualified {
            board,
            status: Status::Crash,
            what: trouble.to_string(),
        })?;
        let status = match run.verdict(case.expected, self.timer.limits.time) {
            Verdict::Passed => return Ok(run.usage),
            Verdict::WrongAnswer => Status::WrongAnswer,
            Verdict::TimeLimit | Verdict::MemoryLimit => Status::OverBudget,
            Verdict::Crash | Verdict::BuildError => Status::Crash,
        };
        let what = format!("it {} and printed {}", run.usage.ending, run.excerpt());
        Err(Disqualified { board, status, what })
    }
}

impl<P: Puzzle> Loaded for LoadedPrograms<'_, P> {
    fn qualify(&self, programs: &[usize], _: u64) -> Result<Vec<Qualification>, BenchError> {
        let qualify = |&program: &usize| -> Result<Qualification, BenchError> {
            let startup_ns = self.startup_ns(program)?;
            let usages: Result<Vec<Usage>, Disqualified> =
                (0..self.cases.len()).map(|board| self.run_checked(program, board)).collect();
            Ok(usages.map(|usages| Qualified {
                peak_bytes: usages.iter().map(|usage| usage.peak_bytes).max(),
                startup_ns,
                pace: usages[0].wall,
                ..Qualified::default()
            }))
        };
        programs.iter().map(qualify).collect()
    }

    /// A fresh process cannot be warmed up, and its launcher has the better clock.
    fn time(&self, program: usize, batch: Batch) -> Result<Reading, Disqualified> {
        let run = |solve: u64| -> Result<Duration, Disqualified> {
            let board = (batch.first + solve % batch.count) % self.cases.len() as u64;
            Ok(self.run_checked(program, board as usize)?.wall)
        };
        let (elapsed, reading) =
            clock::time(|| (0..batch.solves()).map(run).sum::<Result<Duration, _>>());
        Ok(Reading { elapsed: elapsed?, waited: None, ..reading })
    }
}
