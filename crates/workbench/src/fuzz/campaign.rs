//! Fuzzing the chosen solvers of one puzzle.

use super::tally::{Counterexample, Coverage, Failures, Finding, FindingKey, Tally, UnderTest};
use crate::boards::{self, Origin, Selection};
use crate::case::Case;
use crate::puzzle::Puzzle;
use crate::queries::{Movable, Queries};
use crate::shrink::{Effort, Shrinker};
use crate::verify::{Failure, FailureKind, MeteredRun, check_plain};
use rayon::prelude::*;
use slidebench_model::problem::{Input, Problem, Sizes};
use slidebench_model::{Budget, Grid, Kind, Meter, Query, Rng, Route, Symmetry};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The limit on shrinking one finding: the total cells of all the boards that it tries.
const SHRINK_EFFORT: usize = 20_000_000;

/// One case in this many is also prepared as a map, and gets up to so many queries.
const QUERIED_EVERY: u64 = 64;
const QUERIES: usize = 12;

/// A case that is ready for the solvers.
pub(super) struct Trial {
    number: u64,
    /// Its board and any turned ones, each with the last route that was proved on it.
    cases: Vec<(Case, Option<Route>)>,
    queries: Option<Queries>,
}

/// Some solvers of one puzzle, ready to be fuzzed.
pub struct Campaign<'a> {
    #[doc(hidden)]
    pub puzzle: &'a Puzzle,
    /// Their indices in the puzzle.
    #[doc(hidden)]
    pub solvers: Vec<usize>,
    selection: Selection,
}

impl<'a> Campaign<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, solvers: Vec<usize>) -> Self {
        Self { puzzle, solvers, selection: Selection::Varied }
    }

    /// The same campaign, which draws only from these families.
    pub(crate) fn on(self, families: Vec<slidebench_model::Family>) -> Self {
        Self { selection: Selection::Only(families), ..self }
    }

    /// The puzzle's name.
    pub fn puzzle(&self) -> &'static str {
        self.puzzle.spec.name
    }

    #[doc(hidden)]
    pub fn solver_names(&self) -> Vec<&'static str> {
        self.solvers.iter().map(|&index| self.name(UnderTest::Solver(index))).collect()
    }

    #[doc(hidden)]
    pub fn name(&self, subject: UnderTest) -> &'static str {
        match subject {
            UnderTest::Oracle => "oracle",
            UnderTest::Solver(index) => self.puzzle.solver(index).info().name,
        }
    }

    /// One board of an exhaustive run. The solvers get its flips anyway, since those are in the list
    /// too. So only the oracle is asked about one flip and the transpose, from which all the other
    /// symmetries follow.
    pub(super) fn listed(&self, board: Grid, number: u64, tally: &mut Tally) -> Option<Trial> {
        let case = self.puzzle.case(board)?;
        if self.puzzle.spec.is_symmetric {
            self.try_oracle(number, &case, &self.turned(&case, [1, 4].into_iter()), tally);
        }
        Some(self.trial(Origin::Exhaustive, number, case, Vec::new(), tally))
    }

    pub(super) fn drawn(&self, seed: u64, number: u64, tally: &mut Tally) -> Option<Trial> {
        let mut rng = Rng::keyed([self.puzzle(), "fuzz case"], [seed, number]);
        let (origin, case) = boards::draw(self.puzzle, &self.selection, number, &mut rng)?;
        let turned = self.turned(&case, std::iter::once(rng.between(1, 7)));
        Some(self.trial(origin, number, case, turned, tally))
    }

    /// Whether some of the grids that are drawn are no boards of the puzzle, and so go uncounted.
    #[doc(hidden)]
    pub fn refuses_some_grids(&self) -> bool {
        let rng = |number: u64| Rng::keyed([self.puzzle(), "fuzz case"], [0, number]);
        (0..4000).any(|number| {
            boards::draw(self.puzzle, &self.selection, number, &mut rng(number)).is_none()
        })
    }

    pub(super) fn try_given(&self, boards: &[Grid]) -> Tally {
        let mut tally = Tally::default();
        let cases = boards.iter().filter_map(|board| self.puzzle.case(board.clone()));
        for (number, case) in (0..).zip(cases) {
            let turned = self.turned(&case, 1..8);
            let trial = self.trial(Origin::Given, number, case, turned, &mut tally);
            self.try_solvers(&mut [trial], &mut tally);
        }
        tally
    }

    /// The case under each of the symmetries with these numbers.
    fn turned(&self, case: &Case, symmetries: impl Iterator<Item = usize>) -> Vec<Case> {
        let board = case.to_grid();
        symmetries
            .filter_map(|number| self.puzzle.case(board.turned(Symmetry::numbered(number))))
            .collect()
    }

    fn check_oracle(&self, case: &Case, turned: &[Case]) -> Result<(), Failure> {
        let differs =
            |other: &&Case| self.puzzle.spec.is_symmetric && other.expected != case.expected;
        turned.iter().find(differs).map_or(Ok(()), |other| Err(Failure::Asymmetry(other.expected)))
    }

    /// `proved` is the last route that was replayed on this case at the right cost. Most solvers give
    /// that very route, which need not be replayed again.
    fn check_metered(
        &self,
        index: usize,
        case: &Case,
        proved: &mut Option<Route>,
    ) -> Result<(), Failure> {
        let solver = self.puzzle.solver(index);
        let meter = Meter::new(Budget::for_claim(solver.info().complexity, case.size()));
        let run = MeteredRun::of(solver, &*case.board, meter).held_to(case);
        if proved.is_some() && run.meter.recorded_route() == proved.as_ref() {
            return run.outcome.map(drop);
        }
        let MeteredRun { outcome, meter } = run.replayed(solver, &*case.board);
        outcome.map(|_| *proved = meter.into_route())
    }

    fn check_solver(
        &self,
        index: usize,
        case: &Case,
        proved: &mut Option<Route>,
    ) -> Result<(), Failure> {
        self.check_metered(index, case, proved)?;
        check_plain(self.puzzle.solver(index), case)
    }

    fn queries_on(&self, case: &Case) -> Queries {
        Queries::for_a_check(self.puzzle, Arc::clone(&case.board), QUERIES)
    }

    /// A solver that also fails on the query as a board of its own is left to the other checks, and
    /// so is a specimen, whose one flaw is not in its preparing.
    fn check_queries(&self, index: usize, queries: &Queries) -> Result<(), Failure> {
        let solver = self.puzzle.solver(index);
        if solver.info().kind == Kind::Specimen {
            return Ok(());
        }
        let fails_alone = |query: Query| {
            let mut board = Movable::of(self.puzzle, &*queries.map);
            let alone = board.at(query).and_then(|board| self.puzzle.case(board.to_grid()));
            alone.is_some_and(|case| self.check_solver(index, &case, &mut None).is_err())
        };
        match queries.check(self.puzzle, solver) {
            Err(Failure::OnQuery { query, .. }) if fails_alone(query) => Ok(()),
            verdict => verdict,
        }
    }

    fn try_oracle(&self, number: u64, case: &Case, turned: &[Case], tally: &mut Tally) {
        if let Err(failure) = self.check_oracle(case, turned) {
            tally.add_failure(
                UnderTest::Oracle,
                Counterexample { case: case.clone(), failure, number },
            );
        }
    }

    /// Counts a case, and checks the oracle on it.
    fn trial(
        &self,
        origin: Origin,
        number: u64,
        case: Case,
        turned: Vec<Case>,
        tally: &mut Tally,
    ) -> Trial {
        tally.count(origin, case.size(), case.expected);
        self.try_oracle(number, &case, &turned, tally);
        let is_queried = origin == Origin::Given || number.is_multiple_of(QUERIED_EVERY);
        let queries = is_queried.then(|| self.queries_on(&case));
        let cases = std::iter::once(case).chain(turned).map(|case| (case, None)).collect();
        Trial { number, cases, queries }
    }

    /// Each solver takes all the trials in a row, so that its code stays in the processor's caches.
    pub(super) fn try_solvers(&self, trials: &mut [Trial], tally: &mut Tally) {
        for &index in &self.solvers {
            for Trial { number, cases, queries } in &mut *trials {
                let found = |case: &Case, failure: Failure| Counterexample {
                    case: case.clone(),
                    failure,
                    number: *number,
                };
                let on_boards = cases.iter_mut().find_map(|(case, proved)| {
                    Some(found(case, self.check_solver(index, case, proved).err()?))
                });
                let on_queries = || {
                    Some(found(&cases[0].0, self.check_queries(index, queries.as_ref()?).err()?))
                };
                if let Some(found) = on_boards.or_else(on_queries) {
                    tally.add_failure(UnderTest::Solver(index), found);
                }
            }
        }
    }

    /// Shrinks a counterexample, and says whether it got to the end. A legal board stays legal.
    /// It is `None` if the failure does not repeat.
    fn shrunk(
        &self,
        key: FindingKey,
        first: &Counterexample,
        effort: &mut usize,
    ) -> Option<(Counterexample, bool)> {
        let must_be_legal = AtomicBool::new(first.case.is_legal);
        let failure_on = |input: &Input| -> Option<Counterexample> {
            let case = self.puzzle.case(self.puzzle.grid_of(&input.0[0]));
            let case =
                case.filter(|case| case.is_legal || !must_be_legal.load(Ordering::Relaxed))?;
            let verdict = match key.subject {
                UnderTest::Oracle => self.check_oracle(&case, &self.turned(&case, 1..8)),
                // The timed build can fail only in these two ways, so it is not run for the others.
                UnderTest::Solver(index) => match key.kind {
                    FailureKind::Panic | FailureKind::ProbeMismatch => {
                        self.check_solver(index, &case, &mut None)
                    }
                    FailureKind::WrongQuery => self.check_queries(index, &self.queries_on(&case)),
                    _ => self.check_metered(index, &case, &mut None),
                },
            };
            let failure = verdict.err().filter(|failure| failure.kind() == key.kind)?;
            must_be_legal.store(case.is_legal, Ordering::Relaxed);
            Some(Counterexample { case, failure, number: first.number })
        };
        let fails = |input: &Input| failure_on(input).is_some();
        // Solvers take boards that no judge would send.
        let problem = Problem { sizes: Sizes::default(), ..self.puzzle.problem.clone() };
        let input = self.puzzle.input_of(&first.case.to_grid());
        let mut shrinker = Shrinker::new(&problem, input, &fails, Effort::Cells(*effort));
        let is_minimal = shrinker.shrink();
        *effort = effort.saturating_sub(shrinker.cells_tried);
        failure_on(&shrinker.input).map(|found| (found, is_minimal))
    }

    pub(super) fn coverage(&self, tally: &Tally) -> Coverage {
        Coverage {
            puzzle: self.puzzle(),
            solvers: self.solver_names(),
            boards: tally.origins.values().sum(),
            solvable: tally.solvable,
            largest: tally.largest,
            origins: tally.origins.clone(),
        }
    }

    pub(super) fn findings(&self, tally: &Tally) -> Vec<Finding> {
        let failures: Vec<(&FindingKey, &Failures)> = tally.failures.iter().collect();
        failures.par_iter().map(|&(&key, failures)| self.finding(key, failures)).collect::<Vec<_>>()
    }

    fn finding(&self, key: FindingKey, failures: &Failures) -> Finding {
        let mut effort = SHRINK_EFFORT;
        let shrunk = failures.best.iter().filter_map(|first| self.shrunk(key, first, &mut effort));
        let smallest = shrunk.min_by_key(|(found, _)| found.rank());
        let repeats = smallest.is_some();
        // A failure that does not repeat keeps the board on which it was seen.
        let (Counterexample { case, failure, .. }, is_minimal) =
            smallest.unwrap_or_else(|| (failures.best[0].clone(), false));
        let board = case.to_grid();
        Finding {
            puzzle: self.puzzle(),
            solver: self.name(key.subject),
            failure,
            route: self.puzzle.best_route(&case),
            board,
            expected: case.expected,
            is_legal: case.is_legal,
            is_minimal,
            hits: failures.hits,
            repeats,
        }
    }
}
