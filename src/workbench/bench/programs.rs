//! Measuring outside programs, each run a whole process from its start to its end.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use super::batch::Batch;
use super::clock::{self, Timing};
use super::describe::puzzle_entry;
use super::entrant::Entrant;
use super::error::BenchError;
use super::qualification::{Disqualified, Qualification, Qualified};
use super::timer::{Loaded, Prepared, Timer};
use super::workload::{BoardFacts, WorkloadPlan};
use crate::model::Kind;
use crate::program::{Program, ProgramError, Usage, Verdict};
use crate::results::{Clock, PuzzleEntry, Row, SolverEntry, Status, stats};
use crate::workbench::runner::ProgramRunner;
use crate::workbench::{Puzzle, TestSource};

/// Each run is a fresh process, which gains nothing from having solved a board before. So a few
/// boards are enough.
const MOST_BOARDS: usize = 4;
const STARTUP_RUNS: usize = 3;

pub(crate) struct ProgramTimer<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) programs: &'a [Program],
}

impl Timer for ProgramTimer<'_> {
    fn name(&self) -> &str {
        self.puzzle.spec.name
    }

    fn clock(&self) -> Clock {
        Clock::WholeProcess
    }

    fn solvers(&self) -> Vec<Entrant> {
        entrants(self.programs)
    }

    fn prepare<'a>(
        &'a self,
        workload: &WorkloadPlan,
        seed: u64,
        stop: &'a AtomicBool,
    ) -> Result<Prepared<'a>, BenchError> {
        let cases = workload.cases(self.puzzle, seed, workload.board_count().min(MOST_BOARDS))?;
        for case in &cases {
            let verdict = self.puzzle.spec.judge.check(case.size(), case.expected);
            verdict.map_err(|cause| BenchError::Illegal { workload: workload.label(), cause })?;
        }
        Ok(prepared(self.puzzle, self.programs, cases, seed, stop))
    }

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry {
        puzzle_entry(self.puzzle, entries(self.programs, entrants), rows)
    }
}

pub(super) fn entrants(programs: &[Program]) -> Vec<Entrant> {
    let entrant = |(solver, program): (usize, &Program)| Entrant {
        name: program.name.clone(),
        kind: Kind::Program,
        solver,
    };
    programs.iter().enumerate().map(entrant).collect()
}

pub(super) fn entries(programs: &[Program], entrants: &[Entrant]) -> Vec<SolverEntry> {
    let entry = |entrant: &Entrant| SolverEntry {
        name: entrant.name.clone(),
        kind: Kind::Program,
        idea: programs[entrant.solver].how.clone(),
        complexity: None,
        style: entrant.solver,
        variant: false,
    };
    entrants.iter().map(entry).collect()
}

/// `seed` is that of the first case.
pub(super) fn prepared<'a, S: TestSource>(
    source: &'a S,
    programs: &'a [Program],
    cases: Vec<S::Case>,
    seed: u64,
    stop: &'a AtomicBool,
) -> Prepared<'a> {
    let facts = BoardFacts::of(source, &cases, seed);
    Prepared {
        facts,
        loaded: Rc::new(LoadedPrograms { source, programs, cases, stop }),
        request: None,
    }
}

struct LoadedPrograms<'a, S: TestSource> {
    source: &'a S,
    programs: &'a [Program],
    cases: Vec<S::Case>,
    stop: &'a AtomicBool,
}

impl<S: TestSource> LoadedPrograms<'_, S> {
    fn runner(&self, program: usize) -> ProgramRunner<'_> {
        ProgramRunner { program: &self.programs[program], stop: self.stop }
    }

    /// Its median time on the simplest board, if it answers that one.
    fn startup_ns(&self, program: usize) -> Result<Option<u64>, BenchError> {
        let mut times: Vec<u64> = Vec::new();
        for case in self.source.simplest().iter().cycle().take(STARTUP_RUNS) {
            match self.runner(program).attempt(self.source, case) {
                Ok(attempt) if attempt.passed() => {
                    times.push(attempt.run.usage.wall.as_nanos() as u64)
                }
                Ok(_) | Err(ProgramError::Cancelled) => break,
                Err(trouble) => return Err(BenchError::Program(trouble.into())),
            }
        }
        Ok(stats::median_ns(&times))
    }

    fn run_checked(&self, program: usize, board: usize) -> Result<Usage, Disqualified> {
        let attempt =
            self.runner(program).attempt(self.source, &self.cases[board]).map_err(|trouble| {
                Disqualified { board, status: Status::Crash, what: trouble.to_string() }
            })?;
        let mut what = attempt.what();
        let status = match attempt.verdict {
            Verdict::Passed => return Ok(attempt.run.usage),
            Verdict::WrongAnswer => Status::WrongAnswer,
            Verdict::Disagreement => {
                what += ", which differs from another program; without a reference, either may be wrong";
                Status::WrongAnswer
            }
            Verdict::TimeLimit | Verdict::MemoryLimit => Status::OverBudget,
            Verdict::Crash | Verdict::BuildError => Status::Crash,
        };
        Err(Disqualified { board, status, what })
    }
}

impl<S: TestSource> Loaded for LoadedPrograms<'_, S> {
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

    /// There is no warm-up, since each run is a fresh process. The times are the launcher's, which
    /// are more exact than those taken here.
    fn time(&self, program: usize, batch: Batch) -> Result<Timing, Disqualified> {
        let run = |solve: u64| {
            let board = (batch.first + solve % batch.count) % self.cases.len() as u64;
            self.run_checked(program, board as usize)
        };
        let (usages, timing) =
            clock::time(|| (0..batch.solves()).map(run).collect::<Result<Vec<Usage>, _>>());
        let usages = usages?;
        let waited = usages.iter().map(|usage| usage.wall - usage.charged()).sum();
        Ok(Timing {
            elapsed: usages.iter().map(|usage| usage.wall).sum(),
            waited: Some(waited),
            ..timing
        })
    }
}
