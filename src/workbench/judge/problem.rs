//! Judging a program on a problem file.

use std::time::{Duration, Instant};

use super::diagnosis::{Diagnosis, Evidence};
use super::growth::{self, TINY_CELLS};
use super::search::{Schedule, Search};
use super::session::{Failing, Options, Progress, Session};
use super::{Judgement, Rejection, examine};
use crate::model::{Rng, Size};
use crate::problem::Input;
use crate::program::{Program, ProgramError, Verdict};
use crate::workbench::TestSource;
use crate::workbench::boards::Origin;
use crate::workbench::problem::{Basis, FixedList, Fresh, Jury, Shrinker, Steering, Test};
use crate::workbench::runner::Attempt;

/// An input of up to this many cells is worth a search of its own, and one of a third as many can
/// be taken in at a glance.
const SMALL_CELLS: usize = 30;
/// Shrinking gets the time that is left for explaining the failure, within these bounds.
const SHORTEST_TIME: Duration = Duration::from_secs(4);
const LONGEST_TIME: Duration = Duration::from_secs(10);
/// For a program that must be waited for on every failing input.
const TIME_IF_EXHAUSTED: Duration = Duration::from_secs(3);
/// Kept back for the sanitizers, and for confirming the failure.
const TIME_KEPT_BACK: Duration = Duration::from_secs(4);
/// For this long, even a small input is made smaller still.
const CHEAP_POLISH: Duration = Duration::from_millis(700);

type ProblemSession<'a> = Session<'a, Jury<'a>>;

struct ProblemSchedule<'a> {
    first: &'a [Test],
    /// It is `None` if only the first are to be tried.
    list: Option<&'a FixedList<'a>>,
    fresh: Fresh<'a>,
}

impl Schedule<Test> for ProblemSchedule<'_> {
    fn is_listed(&self, number: usize) -> bool {
        let later = number.checked_sub(self.first.len());
        later.is_none_or(|number| self.list.is_some_and(|list| list.entry(number).is_some()))
    }

    fn listed(&self) -> Option<usize> {
        Some(self.first.len() + self.list.map_or(Some(0), FixedList::len)?)
    }

    fn case(&self, number: usize) -> Option<(Origin, Test)> {
        let Some(number) = number.checked_sub(self.first.len()) else {
            return Some((Origin::Given, self.first[number].clone()));
        };
        let list = self.list?;
        match list.entry(number) {
            Some(entry) => Some((entry.origin, list.test(entry)?)),
            None => self.fresh.test(number - list.len()?),
        }
    }
}

/// `first` are tried before any others.
pub(crate) fn judge_problem<'a>(
    list: &'a FixedList<'a>,
    program: &'a Program,
    first: &'a [Test],
    options: &'a Options<'a>,
) -> Result<Judgement, ProgramError> {
    let session = Session::new(list.jury, program, options);
    let fresh = Fresh::new(list, options.seed);
    let schedule = ProblemSchedule { first, list: (!options.only_first).then_some(list), fresh };
    let mut search = Search::new(&session, &schedule);
    let failing = search.until_failure();
    let (covered, passed) = search.covered();
    let rejection = failing.map(|mut failing| {
        (options.on_progress)(Progress::Explaining(failing.attempt.verdict));
        let others = Vec::from_iter(list.jury.simplest());
        let narrow = |failing: &mut _, evidence: &mut _, baseline: &_| {
            narrow(&session, list, failing, evidence, baseline)
        };
        let mut evidence = examine(&session, &mut failing, &others, passed.as_ref(), narrow);
        evidence.of_problem = clues(&session, &failing);
        let votes = (failing.case.basis == Basis::Tie).then(|| list.jury.votes_on(&failing.case));
        let mut outputs = votes.into_iter().flatten().map(|vote| vote.output);
        let rival = outputs.find(|output| !output.matches(&failing.attempt.run.output));
        let rejection = Rejection::of(&session, failing, evidence);
        Rejection { rival, ..rejection }
    });
    session.finish().map(|()| Judgement { covered, rejection })
}

fn narrow(
    session: &ProblemSession<'_>,
    list: &FixedList<'_>,
    failing: &mut Failing<Test>,
    evidence: &mut Evidence,
    baseline: &Attempt,
) {
    let jury = session.source;
    let (cells, recipe) = (failing.case.input.cells(), failing.case.recipe.clone());
    let is_exhausted = failing.attempt.verdict.is_exhaustion();
    // On a small board it may be an endless loop, which shrinking shows better than a table.
    let is_shrunk_first = !is_exhausted || cells <= 2 * Steering::USUAL_CELLS;
    let size = failing.case.input.size();
    if is_shrunk_first {
        evidence.is_minimal = shrink(session, list, failing);
    }
    if let Some(recipe) = recipe.filter(|_| is_exhausted && failing.case.input.cells() > TINY_CELLS)
    {
        let mut sizes: Vec<Size> = growth::halvings(size, 16);
        sizes.iter_mut().for_each(|size| *size = jury.problem.near(*size));
        sizes.dedup();
        let tests = sizes.into_iter().filter_map(|size| jury.drawn(&recipe, size));
        if let Some((growth, smallest)) = growth::grow(session, recipe.family.name, tests, baseline)
        {
            if !growth.is_cut_short && smallest.case.input.cells() <= failing.case.input.cells() {
                (*failing, evidence.is_minimal) = (smallest, false);
            }
            evidence.growth = Some(growth);
        }
    }
    if !is_shrunk_first && (evidence.growth.is_none() || failing.case.input.cells() <= TINY_CELLS) {
        (evidence.growth, evidence.is_minimal) = (None, shrink(session, list, failing));
    }
}

/// Replaces the input by the smallest one found, and returns whether shrinking got to its end.
fn shrink(session: &ProblemSession<'_>, list: &FixedList<'_>, failing: &mut Failing<Test>) -> bool {
    let (jury, verdict) = (session.source, failing.attempt.verdict);
    let timeout = session.short_timeout_after(&failing.attempt);
    let failure = |input: &Input, timeout: Duration| -> Option<(Test, Attempt)> {
        let test = jury.test(input.clone())?;
        let attempt =
            session.attempt(&test, timeout).filter(|attempt| attempt.failed_by(verdict))?;
        Some((test, attempt))
    };
    let fails = |input: &Input| failure(input, timeout).is_some();
    let mut shrinker =
        Shrinker::new(jury.problem, (*failing.case.input).clone(), &fails, session.options.stop);
    let time =
        session.time_left().saturating_sub(TIME_KEPT_BACK).clamp(SHORTEST_TIME, LONGEST_TIME);
    let (time, started) =
        (if verdict.is_exhaustion() { TIME_IF_EXHAUSTED } else { time }, Instant::now());
    let until = |percent: u32| started + time * percent / 100;

    if let Some(recipe) = &failing.case.recipe {
        shrinker.redraw(recipe, until(15));
    }
    shrinker.cut(until(35));
    if jury.problem.least.cells() <= SMALL_CELLS {
        if shrinker.input.cells() <= 5 * SMALL_CELLS {
            shrinker.perturb(SMALL_CELLS, until(55));
        }
        search_small(list, &mut shrinker, session.options.seed, until(80));
        if shrinker.input.cells() <= SMALL_CELLS {
            shrinker.perturb(SMALL_CELLS / 3, until(85).min(Instant::now() + CHEAP_POLISH));
        }
    }
    let is_minimal = shrinker.tidy(until(100));
    if shrinker.input == *failing.case.input {
        return is_minimal;
    }
    // Shrinking used a short timeout, so the failure must be confirmed at the real limit.
    let Some((case, attempt)) = failure(&shrinker.input, session.timeout()) else { return false };
    (failing.case, failing.attempt) = (case, attempt);
    is_minimal
}

/// Looks afresh among small inputs, for when cutting has got stuck on a larger one.
fn search_small(list: &FixedList<'_>, shrinker: &mut Shrinker<'_>, seed: u64, deadline: Instant) {
    let rng = Rng::keyed(["any grid", "small"], [seed, 0]);
    let mut steering = list.steering(SMALL_CELLS, list.favourites(), rng);
    while shrinker.input.cells() > SMALL_CELLS && Instant::now() < deadline && !list.jury.is_over()
    {
        let inputs = steering.batch().into_iter().map(|(_, test)| (*test.input).clone());
        shrinker.offer(inputs.filter(|input| input.cells() <= SMALL_CELLS), deadline);
    }
}

/// What only a problem file can show.
fn clues(
    session: &ProblemSession<'_>,
    Failing { case: test, attempt, .. }: &Failing<Test>,
) -> Vec<Diagnosis> {
    let (jury, mut clues) = (session.source, Vec::new());
    let own = crate::program::Output::new(&attempt.run.output);
    if attempt.verdict == Verdict::WrongAnswer {
        let said =
            jury.objection(test, &jury.expected(test).unwrap_or(own.clone()), &attempt.run.output);
        clues.extend(said.filter(|said| !said.is_empty()).map(Diagnosis::CheckerSays));
    }
    let passes_alone = |board| {
        let alone = jury.test(Input(vec![board]));
        alone
            .and_then(|alone| session.attempt(&alone, session.timeout()))
            .is_some_and(|at| at.passed())
    };
    let boards = &test.input.0;
    if (2..=10).contains(&boards.len())
        && !attempt.verdict.is_exhaustion()
        && boards.iter().cloned().all(passes_alone)
    {
        clues.push(Diagnosis::DependsOnEarlierCases);
    }
    if matches!(attempt.verdict, Verdict::WrongAnswer | Verdict::Disagreement)
        && !jury.has_reference()
    {
        let others =
            jury.votes_on(test).into_iter().filter(|vote| !own.matches(vote.output.text()));
        let programs: Vec<String> = others.map(|vote| vote.program).collect();
        let is_tie = test.basis == Basis::Tie;
        clues.extend((!programs.is_empty()).then_some(Diagnosis::DiffersFrom { programs, is_tie }));
    }
    if !jury.is_proven(test) {
        clues.push(Diagnosis::MayBeIllegal { is_inferred: jury.has_reference() });
    }
    clues
}
