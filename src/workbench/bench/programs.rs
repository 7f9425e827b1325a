//! Racing outside programs, each run a whole process from its start to its end.

use std::time::Duration;

use super::BenchError;
use super::describe::puzzle_entry;
use super::division::Entrant;
use super::field::{Entry, Field, Heat};
use super::qualify::Disqualified;
use super::race::Runner;
use crate::model::{Kind, Puzzle};
use crate::program::{Limits, Program, ProgramError, Usage, Verdict};
use crate::results::{Clock, PuzzleEntry, Row, SolverEntry, Status, stats};
use crate::workbench::Roster;
use crate::workbench::boards::simplest;
use crate::workbench::case::Case;
use crate::workbench::lane::Lane;

/// A fresh process has learnt nothing from the boards before, so a few are enough.
const MOST_BOARDS: usize = 4;
const STARTUP_RUNS: usize = 3;

pub(super) struct Programs<'a, P> {
    pub(super) roster: &'a Roster<P>,
    pub(super) programs: &'a [Program],
    pub(super) limits: Limits,
}

impl Lane<'_> {
    fn checked<P: Puzzle>(self, cases: &[Case<P>], board: usize) -> Result<Usage, Disqualified> {
        let run = self.run(&cases[board]);
        let run = run.map_err(|trouble| Disqualified {
            board,
            status: Status::Crash,
            what: trouble.to_string(),
        })?;
        let status = match run.verdict(cases[board].expected, self.limits.time) {
            Verdict::Passed => return Ok(run.usage),
            Verdict::WrongAnswer => Status::WrongAnswer,
            Verdict::TimeLimit | Verdict::MemoryLimit => Status::OverBudget,
            Verdict::Crash | Verdict::BuildError => Status::Crash,
        };
        Err(Disqualified {
            board,
            status,
            what: format!("it {} and printed {}", run.usage.ending, run.excerpt()),
        })
    }
}

impl<P: Puzzle> Field for Programs<'_, P> {
    fn clock(&self) -> Clock {
        Clock::WholeProcess
    }

    fn fill(&self, entries: &mut [Entry], heat: Heat<'_>) -> Result<(), BenchError> {
        let cases = &heat.cases(self.roster, heat.workload.board_count().min(MOST_BOARDS))?;
        for case in cases {
            let verdict = P::SPEC.judge.check(case.board.size(), case.expected);
            verdict.map_err(|cause| BenchError::Illegal {
                workload: heat.workload.name.clone(),
                cause,
            })?;
        }
        entries.iter_mut().for_each(|entry| entry.row.boards = cases.len());
        let simplest = Case::legal(self.roster, simplest::<P>());
        let mut field = Vec::new();
        for entry in heat.starters::<P>(entries) {
            let lane = Lane {
                program: &self.programs[entry.solver],
                limits: self.limits,
                stop: heat.stop,
            };
            let mut startups: Vec<u64> = Vec::new();
            for case in simplest.iter().cycle().take(STARTUP_RUNS) {
                match lane.run(case) {
                    Ok(run) if run.verdict(case.expected, self.limits.time) != Verdict::Passed => {
                        break;
                    }
                    Ok(run) => startups.push(run.usage.wall.as_nanos() as u64),
                    Err(ProgramError::Cancelled) => return Ok(()),
                    Err(trouble) => return Err(BenchError::Program(trouble.into())),
                }
            }
            entry.row.startup_ns = stats::median_ns(&startups);
            let usages: Result<Vec<Usage>, Disqualified> =
                (0..cases.len()).map(|board| lane.checked(cases, board)).collect();
            let runner = usages.map(|usages| {
                entry.row.peak_bytes = usages.iter().map(|usage| usage.peak_bytes).max();
                let laps = move |first: usize, count: u64| {
                    let boards = (first..).take(count as usize).map(|board| board % cases.len());
                    boards
                        .map(|board| Ok(lane.checked(cases, board)?.wall))
                        .sum::<Result<Duration, _>>()
                        .map(Some)
                };
                Runner::new(entry.name.clone(), usages[0].wall, Box::new(laps))
            });
            field.push((entry, runner));
        }
        heat.race(field, cases);
        Ok(())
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
