//! Racing this build's solvers against the same solvers in another binary.
//!
//! Each build times its solvers inside a worker, a process of its own. This build gets one as well,
//! so that the two are treated alike. The workers take turns on one core, in rounds of one sample
//! each, and are replaced after every pass.

mod build;

use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use build::Build;

use super::entrant::Entrant;
use super::error::BenchError;
use super::plan::{Plan, PuzzlePlan};
use super::race::Race;
use super::rounds::Rounds;
use super::run::{Progress, empty_results};
use super::timer::Loaded;
use super::worker::process::{Core, Worker, WorkerError};
use super::worker::protocol::{Greeting, Request};
use super::workload::{BoardFacts, WorkloadPlan};
use super::{describe, rows};
use slidebench_results::compare::{self, PairedTest};
use slidebench_results::{Baseline, Results, Row};

/// For one workload, from drawing its boards to its last sample.
const TIME: Duration = Duration::from_millis(8500);
const PASSES: u32 = 24;
/// Every solver is timed in at least this many passes, even if its result is clear or the time is
/// up.
const FEWEST_PASSES: u32 = 8;
/// The most rounds of one solver in a pass. More would only repeat what that process has shown.
const MOST_ROUNDS: u32 = 32;
/// How many times the usual share a solver gets that looks changed, but not surely yet.
const SUSPECT_WEIGHT: f64 = 6.0;

/// The other build, and how strictly this one is held against it.
pub struct Options<'a> {
    pub binary: &'a Path,
    pub tolerance_basis_points: u32,
    pub stop: &'a AtomicBool,
}

/// Runs a plan with both builds. The other one's rows have [`Baseline::SUFFIX`] in their names.
pub fn run(
    plan: &Plan<'_>,
    options: &Options<'_>,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Results, BenchError> {
    let (_, greeting) = Worker::start(options.binary)?;
    let mut baseline = Baseline {
        binary: options.binary.display().to_string(),
        machine: greeting.machine.clone(),
        tolerance_basis_points: options.tolerance_basis_points,
        missing: missing_solvers(plan, &greeting),
        regressions: Vec::new(),
    };
    let test = PairedTest::new(baseline.tolerance(), plan.row_names().len());
    let own = std::env::current_exe().map_err(|cause| BenchError::Program(cause.into()))?;
    let comparer = Comparer { plan, options, own_binary: &own, greeting: &greeting, test };
    let mut results = empty_results(plan);
    let count = plan.workloads().count() as f64;
    for (index, (puzzle, workload)) in plan.workloads().enumerate() {
        let mut tell = |share: f64| {
            let (workload, share_done) =
                (&puzzle.name_of(workload), (index as f64 + share) / count);
            on_progress(Progress { workload, share_done });
        };
        let rows = comparer.race(puzzle, workload, &mut tell);
        // Ctrl-C ends the workers too, which is no error.
        if options.stop.load(Ordering::Relaxed) {
            break;
        }
        results.rows.extend(rows?);
    }
    results.complete = !options.stop.load(Ordering::Relaxed);
    if results.complete && results.rows.is_empty() {
        let reason = format!("it has none of the solvers {}", baseline.missing.join(", "));
        return Err(WorkerError::Refused { binary: options.binary.to_owned(), reason }.into());
    }
    results.puzzles = describe::merged(plan.puzzles.iter().filter_map(|puzzle| {
        let both = puzzle.entrants.iter().flat_map(|own| [own.clone(), in_baseline(own)]);
        puzzle.describe(&both.collect::<Vec<Entrant>>(), &results.rows)
    }));
    let regressions = compare::with_baseline(&results, &baseline).regressions;
    baseline.regressions = regressions.iter().map(|change| change.row.name()).collect();
    baseline.regressions.dedup();
    Ok(Results { baseline: Some(baseline), ..results })
}

fn in_baseline(own: &Entrant) -> Entrant {
    Entrant { name: own.name.clone() + Baseline::SUFFIX, ..own.clone() }
}

/// The index that an entrant's solver has in the other build.
fn index_there(greeting: &Greeting, puzzle: &PuzzlePlan<'_>, entrant: &Entrant) -> Option<usize> {
    let name = &puzzle.timer.solvers()[entrant.solver].name;
    let there = greeting.puzzles.iter().find(|other| other.name == puzzle.timer.name())?;
    there.solvers.iter().position(|other| other == name)
}

fn missing_solvers(plan: &Plan<'_>, greeting: &Greeting) -> Vec<String> {
    let of_puzzle = |puzzle: &PuzzlePlan| -> Vec<String> {
        let missing =
            puzzle.entrants.iter().filter(|at| index_there(greeting, puzzle, at).is_none());
        missing.map(|entrant| format!("{}/{}", puzzle.timer.name(), entrant.name)).collect()
    };
    plan.puzzles.iter().flat_map(of_puzzle).collect()
}

/// What all the workloads of a run share.
struct Comparer<'a> {
    plan: &'a Plan<'a>,
    options: &'a Options<'a>,
    own_binary: &'a Path,
    greeting: &'a Greeting,
    test: PairedTest,
}

/// One solver in both builds: a race of two, with this build first.
struct Pair<'a> {
    race: Race<'a>,
    rounds: Rounds,
}

impl Comparer<'_> {
    fn race(
        &self,
        puzzle: &PuzzlePlan<'_>,
        workload: &WorkloadPlan,
        on_pass: &mut dyn FnMut(f64),
    ) -> Result<Vec<Row>, BenchError> {
        let deadline = Instant::now() + TIME;
        let Plan { seed, budget_per_cell, .. } = *self.plan;
        let (mut here, mut there): (Vec<Entrant>, Vec<Entrant>) = Default::default();
        for own in puzzle.entrants_on(workload) {
            if let Some(solver) = index_there(self.greeting, puzzle, own) {
                here.push(own.clone());
                there.push(Entrant { solver, ..in_baseline(own) });
            }
        }
        if here.is_empty() {
            return Ok(Vec::new());
        }
        let own = puzzle.timer.puzzle().expect("only solvers have a baseline");
        let cases = workload.cases(own, seed)?;
        let (load, facts) =
            (Request::load(&own.spec, &cases), BoardFacts::of_cases(&own.spec, &cases, seed));
        let new_race =
            |_| Race::new(puzzle.name_of(workload), Some(facts.clone()), self.options.stop);
        let mut builds: Vec<Rc<Build>> = Vec::new();
        let mut races: Vec<Race> = here.iter().map(new_race).collect();
        for (binary, entrants) in [(self.own_binary, &here), (self.options.binary, &there)] {
            let build = Rc::new(Build::start(binary, &load)?);
            let solvers: Vec<usize> = entrants.iter().map(|entrant| entrant.solver).collect();
            let qualifications = build.qualify(&solvers, budget_per_cell)?;
            let loaded: Rc<dyn Loaded> = build.clone();
            for ((race, entrant), outcome) in races.iter_mut().zip(entrants).zip(qualifications) {
                let row = rows::blank(puzzle.timer.as_ref(), workload, &entrant.name);
                race.enter(row, entrant, &loaded, outcome);
            }
            builds.push(build);
        }
        let mut pairs: Vec<Pair> = races.into_iter().map(Pair::new).collect();
        self.time(&mut pairs, &builds, deadline, on_pass)?;
        Ok(pairs.iter().flat_map(|pair| pair.race.rows()).collect())
    }

    fn time(
        &self,
        pairs: &mut [Pair<'_>],
        builds: &[Rc<Build<'_>>],
        deadline: Instant,
        on_pass: &mut dyn FnMut(f64),
    ) -> Result<(), WorkerError> {
        for pass in 0..PASSES {
            let is_early = pass < FEWEST_PASSES;
            let weight = |pair: &Pair| if is_early { 1.0 } else { self.weight(pair) };
            let weights: Vec<f64> = pairs.iter().map(weight).collect();
            let total_weight: f64 = weights.iter().sum();
            let is_done = total_weight == 0.0 || (!is_early && Instant::now() >= deadline);
            if is_done || self.options.stop.load(Ordering::Relaxed) {
                break;
            }
            on_pass(f64::from(pass) / f64::from(PASSES));
            let core = Core::current();
            builds.iter().try_for_each(|build| build.restart_on(core))?;
            let time = deadline.saturating_duration_since(Instant::now()) / (PASSES - pass);
            for (pair, weight) in pairs.iter_mut().zip(weights) {
                let share = time.mul_f64(weight / total_weight);
                // The rounds are rounded up or down at random. So a solver whose share is less than
                // one round still gets that share on average.
                let affordable = share.div_duration_f64(pair.rounds.cost()) + rand::random::<f64>();
                let rounds = if pass == 0 { 1 } else { affordable as u32 };
                for _ in 0..rounds.clamp(is_early.into(), MOST_ROUNDS) {
                    pair.rounds.run_one(&mut pair.race, pass, &mut rand::rng());
                }
            }
        }
        Ok(())
    }

    /// How much of the time that is left a solver should get.
    fn weight(&self, pair: &Pair<'_>) -> f64 {
        let [new, old] = &pair.race.rows()[..] else { return 0.0 };
        match self.test.apply(old, new) {
            None => 0.0,
            Some(change) if self.test.is_settled(change) => 0.0,
            Some(change) if self.test.is_suspect(change) => SUSPECT_WEIGHT,
            Some(_) => 1.0,
        }
    }
}

impl<'a> Pair<'a> {
    fn new(mut race: Race<'a>) -> Self {
        // Both must be warmed up and repeated alike, or that would be the difference.
        let pace = race.runners.iter().map(|runner| runner.pace).min().unwrap_or_default();
        race.runners.iter_mut().for_each(|runner| runner.pace = pace);
        Self { rounds: Rounds::new(&race, false), race }
    }
}
