//! Evidence on a failure that needs no specimen.

use slidebench_model::problem::Input;
use slidebench_model::{Budget, Info, Kind, Meter, Output, Symmetry, Work};
use slidebench_workbench::Puzzle;
use slidebench_workbench::verify::MeteredRun;

use super::diagnosis::Diagnosis;
use super::growth::{Growth, Trend};
use super::session::{Failing, Session};
use crate::jury::{Basis, Jury, Test};
use crate::program::Verdict;
use crate::runner::Attempt;
use crate::schedule::Stage;

/// A dependence on earlier runs must show this many times in a row, so that a program that draws
/// random numbers is unlikely to show it by chance.
const CONFIRMATIONS: usize = 5;
/// The earlier runs are on so many of the edge cases, which lie so far apart in their list.
const OTHERS: usize = 4;
const OTHERS_APART: usize = 3;
/// A solver counts as repeating work if it does more than this many times the work of another.
const WASTEFUL: u64 = 4;
/// The tolerances that statements give, the strictest first.
const USUAL_TOLERANCES: [f64; 3] = [1e-6, 1e-4, 1e-2];

/// A board on which the program's result depends on which boards it has run on before.
pub(super) fn after_another(
    session: &Session<'_>,
    failing: &Failing,

    passed: Option<&Test>,
) -> Option<Failing> {
    let run = |test: &Test| session.attempt(test, session.timeout());
    let wrong = |test: &Test| {
        run(test).filter(|attempt| !attempt.passed() && !attempt.verdict.is_exhaustion())
    };
    let found = |test: &Test, attempt: Attempt| Failing {
        origin: failing.origin,
        test: test.clone(),
        attempt,
    };
    let test = &failing.test;
    if failing.attempt.verdict.is_exhaustion() {
        return None;
    }
    // It is right after itself, and wrong after another board.
    if run(test).and_then(|_| run(test))?.passed() {
        let round = |other: &Test| {
            run(other)
                .and_then(|_| wrong(test))
                .filter(|_| run(test).is_some_and(|again| again.passed()))
        };
        let edges =
            session.list.stage(Stage::Edges).iter().filter_map(|entry| session.list.test(entry));
        let others =
            edges.map(|(_, test)| test).step_by(OTHERS_APART).take(OTHERS).chain(passed.cloned());
        let mut attempts = others.filter_map(|other| {
            (0..CONFIRMATIONS).map(|_| round(&other)).collect::<Option<Vec<Attempt>>>()
        });
        return Some(found(test, attempts.next()?.pop()?));
    }
    // It was right at first, and has been wrong on that same board ever since.
    let (passed, now) = (passed?, wrong(passed?)?);
    (0..CONFIRMATIONS)
        .all(|_| wrong(passed).is_some_and(|again| again.is_like(&now)))
        .then(|| found(passed, now))
}

/// The flips and turns of the failing board on which the program is right.
pub(super) fn right_when_turned(session: &Session<'_>, failing: &Failing) -> Vec<Symmetry> {
    let Some(case) = &failing.test.case else { return Vec::new() };
    let (puzzle, board) = (session.jury.puzzle, case.to_grid());
    let passes = |symmetry: &Symmetry| {
        let case =
            puzzle.legal_case(board.turned(*symmetry)).filter(|case| case.to_grid() != board);
        case.and_then(|case| session.attempt_case(&case, session.timeout()))
            .is_some_and(|attempt| attempt.passed())
    };
    if !puzzle.spec.is_symmetric || failing.attempt.verdict.is_exhaustion() {
        return Vec::new();
    }
    // The plain ones are easier to picture, so the others are tried only if none of those passes.
    let plain: Vec<Symmetry> =
        [4, 1, 2].map(Symmetry::numbered).into_iter().filter(passes).collect();
    if plain.is_empty() {
        [3, 5, 6, 7].map(Symmetry::numbered).into_iter().find(passes).into_iter().collect()
    } else {
        plain
    }
}

/// Work that a plain search does over and over on a board, and solvers that do not.
#[derive(Clone, Debug)]
pub struct Repetition {
    pub what: Repeated,
    pub wasteful: Info,
    /// One or two, the one with the least work first.
    pub thrifty: Vec<Info>,
    /// How many times as often the wasteful one does it as the first of those.
    pub factor: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeated {
    Scans,
    Expansions,
}

/// What makes the classic solvers slow on the family on which a program grows too fast.
pub(super) fn repetition(puzzle: &Puzzle, growth: &Growth) -> Option<Repetition> {
    if !matches!(growth.trend, Trend::Steep(_) | Trend::Unclear) {
        return None;
    }
    let family = puzzle.families.iter().find(|family| family.name == growth.family)?;
    let board = puzzle.generate(family, growth.measurements.last()?.size, 0).ok()?;
    let counted = |(index, info): (usize, Info)| -> (Info, Work) {
        let meter = Meter::new(Budget::per_cell(1000, board.size()));
        (info, MeteredRun::of(puzzle.solver(index), &*board, meter).meter.work())
    };
    // A variant is explained by another solver, which the reader of a diagnosis has not met.
    let is_plain = |info: &Info| info.kind == Kind::Classic && !info.is_variant;
    let classics = puzzle.solvers().into_iter().enumerate().filter(|(_, info)| is_plain(info));
    let mut works: Vec<(Info, Work)> = classics.map(counted).collect();
    works.sort_by_key(|(_, work)| work.steps());
    let &(_, least) = works.first()?;
    // Of those that are slow here, the one with the best claim is the most like a sound program.
    let slow = works.iter().filter(|(_, work)| work.steps() > WASTEFUL * least.steps());
    let &(wasteful, most) = slow.min_by_key(|(info, _)| info.complexity)?;
    let ratio = |more: u64, less: u64| more as f64 / less.max(1) as f64;
    let (what, factor) = match ratio(most.expanded, least.expanded) {
        factor if factor > WASTEFUL as f64 => (Repeated::Expansions, factor),
        _ => (Repeated::Scans, ratio(most.scanned, least.scanned)),
    };
    // A solver with a better claim is a remedy even on a board where its lead is still small.
    let thrifty = works.iter().take(2).filter(|(info, work)| {
        let lead = if info.complexity < wasteful.complexity { 1 } else { WASTEFUL };
        lead * work.steps() < most.steps()
    });
    let thrifty = thrifty.map(|&(info, _)| info).collect();
    Some(Repetition { what, wasteful, thrifty, factor })
}

/// What the checker, the other programs and the single cases of the input show.
pub(super) fn of_jury(
    session: &Session<'_>,
    Failing { test, attempt, .. }: &Failing,
) -> Vec<Diagnosis> {
    let (jury, mut clues) = (session.jury, Vec::new());
    let own = &attempt.run.output;
    if attempt.verdict == Verdict::WrongAnswer {
        let said =
            jury.objection(test, test.expected().unwrap_or(own), own).map(|found| found.message);
        clues.extend(said.filter(|said| !said.is_empty()).map(Diagnosis::CheckerSays));
        let is_unsure = jury.inspection_of(test).is_some_and(|found| !found.is_complete);
        clues.extend(is_unsure.then_some(Diagnosis::ReferenceNotInspected));
    }
    if matches!(attempt.verdict, Verdict::WrongAnswer | Verdict::Disagreement) {
        clues.extend(tolerance_for(jury, test, own).map(Diagnosis::DiffersInDigits));
    }
    let is_unlimited = jury.problem.cases.as_ref().is_some_and(|cases| cases.max_cells.is_none());
    if attempt.verdict.is_exhaustion()
        && is_unlimited
        && test.input.cells() > jury.puzzle.largest().cells()
    {
        clues.push(Diagnosis::ManyCases);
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
            jury.votes_on(test).into_iter().filter(|vote| !jury.agree(test, own, &vote.output));
        let programs: Vec<String> = others.map(|vote| vote.program).collect();
        let is_tie = test.basis == Basis::Tie;
        clues.extend((!programs.is_empty()).then_some(Diagnosis::DiffersFrom { programs, is_tie }));
    }
    if !jury.is_proven(test) {
        clues.push(Diagnosis::MayBeIllegal { is_inferred: jury.has_reference() });
    }
    clues
}

/// A tolerance that would accept an output with real numbers, if the problem has no rule for those.
fn tolerance_for(jury: &Jury<'_>, test: &Test, output: &Output) -> Option<f64> {
    let problem = jury.problem;
    let has_rule =
        jury.puzzle.has_oracle() || problem.tolerance.is_some() || problem.checker.is_some();
    let mut others = (!has_rule).then(|| jury.votes_on(test))?.into_iter().map(|vote| vote.output);
    let other = others.find(|other| !other.matches(output))?;
    let has_reals = [&other, output].iter().any(|one| one.text().contains('.'));
    USUAL_TOLERANCES.into_iter().find(|&tolerance| has_reals && other.is_near(output, tolerance))
}
