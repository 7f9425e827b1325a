//! Measuring GPPC entries. Each times its own queries, and every route that it prints is replayed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::describe::puzzle_entry;
use super::entrant::Entrant;
use super::error::BenchError;
use super::plan::{Plan, PuzzlePlan};
use super::programs::program_entries;
use super::qualification::{Disqualified, Qualification, Qualified};
use super::query_set::{QuerySet, WARM_UP};
use super::request::BenchRequest;
use super::timer::{BoardFacts, Loaded, Round, Timer};
use super::worker::protocol::Request;
use super::workload::WorkloadPlan;
use slidebench_judge::program::gppc::{Checked, PreparedMap};
use slidebench_judge::program::{Ending, Program, ProgramError, Run};
use slidebench_judge::recipe::Recipe;
use slidebench_model::{Kind, Query};
use slidebench_results::{Clock, PuzzleEntry, Row, Status};
use slidebench_workbench::Puzzle;
use slidebench_workbench::catalog::SelectError;
use slidebench_workbench::clock::{self, Timing};
use slidebench_workbench::timing::Batch;

impl<'a> Plan<'a> {
    /// Adds GPPC entries on the workloads of a request, which must have queries.
    #[doc(hidden)]
    pub fn add_entries(
        &mut self,
        request: &BenchRequest,
        puzzle: &'a Puzzle,
        entries: &'a [Program],
    ) -> Result<(), SelectError> {
        let (timer, all) =
            (Box::new(EntryTimer { puzzle, entries }), Vec::from_iter(0..entries.len()));
        self.puzzles.push(PuzzlePlan::new(timer, &all, request.workloads(puzzle)?));
        Ok(())
    }
}

struct EntryTimer<'a> {
    puzzle: &'a Puzzle,
    entries: &'a [Program],
}

impl Timer for EntryTimer<'_> {
    fn puzzle(&self) -> &Puzzle {
        self.puzzle
    }

    fn clock(&self) -> Clock {
        Clock::SelfReported
    }

    fn solvers(&self) -> Vec<Entrant> {
        let entrant =
            |(index, entry): (usize, &Program)| Entrant::new(&entry.name, Kind::Program, index);
        self.entries.iter().enumerate().map(entrant).collect()
    }

    fn load<'a>(
        &'a self,
        workload: &'a WorkloadPlan,
        seed: u64,
        stop: &'a AtomicBool,
    ) -> Result<Box<dyn Loaded<'a> + 'a>, BenchError> {
        let (set, entries) = (QuerySet::first(self.puzzle, workload, seed)?, self.entries);
        Ok(Box::new(EntryQueries { set, entries, prepared: none_prepared(entries), stop }))
    }

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry {
        puzzle_entry(
            self.puzzle,
            program_entries(self.entries, entrants),
            &Recipe::all(self.puzzle),
            rows,
        )
    }
}

/// For each entry, the folder in which it has prepared a map.
type PreparedMaps = Arc<Vec<Mutex<Option<PreparedMap>>>>;

fn none_prepared(entries: &[Program]) -> PreparedMaps {
    Arc::new(entries.iter().map(|_| Mutex::default()).collect())
}

struct EntryQueries<'a> {
    set: QuerySet<'a>,
    entries: &'a [Program],
    /// An entry may take minutes to prepare, so the rounds on one map share that.
    prepared: PreparedMaps,
    stop: &'a AtomicBool,
}

/// A run in which every route was a shortest one.
struct Passed {
    times: Vec<Duration>,
    preparing: Duration,
    index_bytes: u64,
    peak_bytes: u64,
}

fn check_ending(run: &Run, flag: &str) -> Result<(), Disqualified> {
    let status = match run.usage.ending {
        Ending::Exited(0) => return Ok(()),
        Ending::OutOfTime | Ending::OutOfMemory => Status::OverBudget,
        _ => Status::Crash,
    };
    let said =
        run.errors.lines().last().map(|line| format!(", and said {line:?}")).unwrap_or_default();
    Err(Disqualified {
        board: 0,
        status,
        what: format!("with {flag} it {}{said}", run.usage.ending),
    })
}

impl EntryQueries<'_> {
    fn run(&self, index: usize) -> Result<Result<Passed, Disqualified>, ProgramError> {
        let (program, queries) = (&self.entries[index], &self.set.queries);
        let entry = program.gppc.as_ref().expect("it is an entry");
        let is_cancelled = &|| self.stop.load(Ordering::Relaxed);
        let mut slot = self.prepared[index].lock().expect("no thread panicked");
        let prepared = match &mut *slot {
            Some(prepared) => prepared,
            none => none.insert(entry.prepare(&*queries.map, program.limits, is_cancelled)?),
        };
        if let Err(fault) = check_ending(&prepared.run, "-pre") {
            return Ok(Err(fault));
        }
        let asked: Vec<Query> = queries.asked.iter().map(|asked| asked.query).collect();
        let checked = entry.check(prepared, &asked, program.limits, is_cancelled)?;
        Ok(self.passed(prepared, checked))
    }

    fn passed(
        &self,
        prepared: &PreparedMap,
        Checked { run, answers, times }: Checked,
    ) -> Result<Passed, Disqualified> {
        check_ending(&run, "-check")?;
        for (board, (answer, asked)) in answers.into_iter().zip(&self.set.queries.asked).enumerate()
        {
            let (status, what) = match answer {
                Ok(got) if got == asked.expected => continue,
                Ok(got) => (
                    Status::WrongAnswer,
                    format!("its route gives {}", self.set.puzzle.spec.output(got)),
                ),
                Err(fault) => (Status::BadRoute, format!("it printed {fault}")),
            };
            return Err(Disqualified { board, status, what });
        }
        let what = "its result.csv lacks a time_cost for some query".to_owned();
        Ok(Passed {
            times: times.ok_or(Disqualified { board: 0, status: Status::Crash, what })?,
            preparing: prepared.run.usage.charged(),
            index_bytes: prepared.index_bytes(),
            peak_bytes: run.usage.peak_bytes,
        })
    }
}

impl<'a> Loaded<'a> for EntryQueries<'a> {
    fn hash(&self) -> String {
        self.set.hash()
    }

    fn facts(&self, board: usize) -> BoardFacts {
        self.set.facts(board)
    }

    fn round(&self, number: u64) -> Round<'a> {
        let set = self.set.round(number);
        let is_same_map = Arc::ptr_eq(&set.queries.map, &self.set.queries.map);
        let prepared =
            if is_same_map { Arc::clone(&self.prepared) } else { none_prepared(self.entries) };
        let timed = (set.queries.asked.len() - WARM_UP) as u64;
        Round { boards: Box::new(Self { set, prepared, ..*self }), warm_up: WARM_UP as u64, timed }
    }

    fn request(&self) -> Option<Request> {
        None
    }

    fn qualify(&self, entries: &[usize], _: u64) -> Result<Vec<Qualification>, BenchError> {
        let qualify = |&index: &usize| -> Result<Qualification, BenchError> {
            let outcome = self.run(index).map_err(|trouble| BenchError::Program(trouble.into()))?;
            Ok(outcome.map(|Passed { times, preparing, index_bytes, peak_bytes }| Qualified {
                peak_bytes: Some(peak_bytes),
                index_bytes: Some(index_bytes),
                pace: times.iter().sum::<Duration>() / times.len() as u32,
                preparing,
                ..Qualified::default()
            }))
        };
        entries.iter().map(qualify).collect()
    }

    /// An entry is stopped at its limits, whenever it runs.
    fn check_budget(&self, _: usize, _: u64) -> Result<(), Disqualified> {
        Ok(())
    }

    /// Its clock times each query, so a short batch need not be repeated.
    fn time(&self, index: usize, batch: Batch) -> Result<Timing, Disqualified> {
        let (outcome, timing) = clock::time(|| self.run(index));
        let crash = |trouble: ProgramError| Disqualified {
            board: 0,
            status: Status::Crash,
            what: trouble.to_string(),
        };
        let Passed { times, preparing, .. } = outcome.map_err(crash)??;
        let once: Duration = times.iter().skip(batch.first as usize).sum();
        Ok(Timing {
            elapsed: once * batch.repeats as u32,
            waited: None,
            preparing: Some(preparing),
            ..timing
        })
    }
}
