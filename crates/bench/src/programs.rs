//! Measuring outside programs, each run a whole process from its start to its end.

use std::sync::atomic::AtomicBool;

use super::describe::puzzle_entry;
use super::entrant::Entrant;
use super::error::BenchError;
use super::profile::{Counted, ProfileError, Valgrind};
use super::qualification::{Disqualified, Qualification, Qualified};
use super::timer::{BoardFacts, Loaded, Round, Timer};
use super::worker::protocol::Request;
use super::workload::{Boards, WorkloadPlan, hash_of, round_seed};
use slidebench_judge::jury::{Jury, Test};
use slidebench_judge::program::{Ending, Program, ProgramError, Usage, Verdict};
use slidebench_judge::recipe::Recipe;
use slidebench_judge::runner::ProgramRunner;
use slidebench_model::Kind;
use slidebench_results::{Clock, PuzzleEntry, Row, SolverEntry, Status, stats};
use slidebench_workbench::Puzzle;
use slidebench_workbench::clock::{self, Timing};
use slidebench_workbench::timing::Batch;

const STARTUP_RUNS: usize = 3;

pub struct ProgramTimer<'a> {
    pub jury: &'a Jury<'a>,
    pub programs: &'a [Program],
    /// Each family's recipe before any value is set.
    pub recipes: Vec<Recipe>,
    /// How many workloads there are, and how many of them have no known answer.
    pub workloads: usize,
    pub uncompared: usize,
}

impl ProgramTimer<'_> {
    /// A sentence on what the answers were held against.
    fn comparison(&self) -> String {
        let judge = if self.jury.has_reference() { "the reference" } else { "the other programs" };
        match (self.uncompared, self.workloads) {
            (0, _) => format!("Answers were compared with {judge}."),
            (some, all) if some == all => {
                "No answer could be compared, so a wrong program may be ranked.".into()
            }
            (some, all) => format!(
                "Answers were compared with {judge}, except on {some} of the {all} workloads."
            ),
        }
    }
}

impl Timer for ProgramTimer<'_> {
    fn puzzle(&self) -> &Puzzle {
        self.jury.puzzle
    }

    fn clock(&self) -> Clock {
        Clock::WholeProcess
    }

    fn solvers(&self) -> Vec<Entrant> {
        let entrant = |(solver, program): (usize, &Program)| {
            Entrant::new(&program.name, Kind::Program, solver)
        };
        self.programs.iter().enumerate().map(entrant).collect()
    }

    fn load<'a>(
        &'a self,
        workload: &'a WorkloadPlan,
        seed: u64,
        stop: &'a AtomicBool,
    ) -> Result<Box<dyn Loaded<'a> + 'a>, BenchError> {
        let Boards::Tests { tests, .. } = &workload.boards else {
            unreachable!("programs get tests")
        };
        let Self { jury, programs, .. } = *self;
        Ok(Box::new(LoadedPrograms { jury, programs, workload, tests: tests.clone(), seed, stop }))
    }

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry {
        let solvers = program_entries(self.programs, entrants);
        let mut entry = puzzle_entry(self.jury.puzzle, solvers, &self.recipes, rows);
        // An oracle answers every board, which needs no remark.
        if !self.jury.puzzle.has_oracle() {
            entry.about += &format!(" Each workload is one input. {}", self.comparison());
            entry.uncompared = Some(self.uncompared);
        }
        entry
    }
}

pub(crate) fn program_entries(programs: &[Program], entrants: &[Entrant]) -> Vec<SolverEntry> {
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

struct LoadedPrograms<'a> {
    jury: &'a Jury<'a>,
    programs: &'a [Program],
    workload: &'a WorkloadPlan,
    tests: Vec<Test>,
    /// That of the run.
    seed: u64,
    stop: &'a AtomicBool,
}

impl LoadedPrograms<'_> {
    fn runner(&self, program: usize) -> ProgramRunner<'_> {
        ProgramRunner { program: &self.programs[program], stop: self.stop }
    }

    /// Its median time on the simplest board, if it answers that one.
    fn startup_ns(&self, program: usize) -> Result<Option<u64>, BenchError> {
        let mut times: Vec<u64> = Vec::new();
        for _ in 0..STARTUP_RUNS {
            match self.runner(program).attempt(self.jury, self.jury.simplest()) {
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
            self.runner(program).attempt(self.jury, &self.tests[board]).map_err(|trouble| {
                Disqualified { board, status: Status::Crash, what: trouble.to_string() }
            })?;
        let mut what = attempt.what();
        let status = match attempt.verdict {
            Verdict::Passed => return Ok(attempt.run.usage),
            Verdict::WrongAnswer => Status::WrongAnswer,
            Verdict::Disagreement => {
                what += ", which differs from another program; without a reference, either may be wrong";
                Status::Disagreement
            }
            Verdict::TimeLimit | Verdict::MemoryLimit => Status::OverBudget,
            _ => Status::Crash,
        };
        Err(Disqualified { board, status, what })
    }
}

impl<'a> Loaded<'a> for LoadedPrograms<'a> {
    fn hash(&self) -> String {
        hash_of(self.tests.iter().map(|test| &*test.text))
    }

    fn facts(&self, board: usize) -> BoardFacts {
        let test = &self.tests[board];
        let name = match &test.recipe {
            Some(recipe) => format!("the board of seed {}", recipe.seed()),
            None if self.workload.board_count() == 1 => "this board".to_owned(),
            None => "one of its boards".to_owned(),
        };
        BoardFacts { name, answer: test.expected().cloned() }
    }

    /// A round has one board. It is fresh unless its answer would cost a run of the reference.
    fn round(&self, number: u64) -> Round<'a> {
        let usual = &self.tests[number as usize % self.tests.len()];
        let fresh = |recipe: &Recipe| {
            let recipe = recipe.with_seed(round_seed(self.seed, number));
            self.jury.drawn(&recipe, usual.size()).filter(|test| test.recipe == Some(recipe))
        };
        let recipe = usual.recipe.as_ref().filter(|_| self.jury.puzzle.has_oracle());
        let tests = vec![recipe.and_then(fresh).unwrap_or_else(|| usual.clone())];
        Round { boards: Box::new(Self { tests, ..*self }), warm_up: 0, timed: 1 }
    }

    fn request(&self) -> Option<Request> {
        None
    }

    /// A program is stopped at its limits, whenever it runs.
    fn check_budget(&self, _: usize, _: u64) -> Result<(), Disqualified> {
        Ok(())
    }

    fn qualify(&self, programs: &[usize], _: u64) -> Result<Vec<Qualification>, BenchError> {
        let qualify = |&program: &usize| -> Result<Qualification, BenchError> {
            let startup_ns = self.startup_ns(program)?;
            let usages: Result<Vec<Usage>, Disqualified> =
                (0..self.tests.len()).map(|board| self.run_checked(program, board)).collect();
            Ok(usages.map(|usages| Qualified {
                peak_bytes: usages.iter().map(|usage| usage.peak_bytes).max(),
                startup_ns,
                pace: usages[0].wall,
                ..Qualified::default()
            }))
        };
        programs.iter().map(qualify).collect()
    }

    /// The counts on the simplest board are those of the start of the process, and are taken away.
    fn count_process(
        &self,
        program: usize,
        valgrind: &Valgrind,
    ) -> Result<Option<Counted>, ProfileError> {
        let program = &self.programs[program];
        let on = |test: &Test| {
            valgrind.count_program(program, |program| {
                let attempt =
                    ProgramRunner { program, stop: self.stop }.attempt(self.jury, test)?;
                let is_whole = attempt.run.usage.ending == Ending::Exited(0);
                is_whole.then_some(()).ok_or_else(|| ProfileError::Failed(attempt.what()))
            })
        };
        if !program.is_machine_code {
            return Ok(None);
        }
        let whole = on(&self.tests[0])?;
        Ok(Some(Counted { costs: whole.costs.less(&on(self.jury.simplest())?.costs), ..whole }))
    }

    /// There is no warm-up, since each run is a fresh process. The times are the launcher's, which
    /// are more exact than those taken here.
    fn time(&self, program: usize, batch: Batch) -> Result<Timing, Disqualified> {
        let run = |solve: u64| {
            let board = (batch.first + solve % batch.count) % self.tests.len() as u64;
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
