//! Which known mistake a program behaves like.
//!
//! One shared wrong answer means little, since many mistakes share small witnesses. A specimen is
//! named only if the program falls into most of its traps, and passes where the specimen does.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::schedule::Entry;
use super::session::{Attempt, Failing, Session};
use crate::model::{Answer, Info, Size, Symmetry};
use crate::parallel;
use crate::program::Verdict;
use crate::sorting::Sorting;
use crate::workbench::boards::Origin;
use crate::workbench::case::Case;
use crate::workbench::contestant::Contestant;
use crate::workbench::traps::{SmallBoards, failure_of};
use crate::workbench::{Failure, Puzzle};

const MOST_SUSPECTS: usize = 4;
/// For each suspect, boards on which it fails, and boards on which it is right however they lie.
const TRAPS: usize = 8;
const CONTROLS: usize = 12;
/// The program must fail with the specimen on at least this many boards.
const FEWEST_SHARED: usize = 5;
/// Larger boards are not tried turned, which would take too long.
const MOST_CELLS_TO_TURN: usize = 400;

/// A specimen that a program behaves like.
#[derive(Clone, Debug)]
pub(crate) struct MistakeMatch {
    pub(crate) specimen: Info,
    /// Others that fit the small boards as well, and large ones less well.
    pub(crate) similar: Vec<Info>,
    /// How many of the specimen's traps were tried, and on how many the program failed with it.
    pub(crate) traps: usize,
    pub(crate) shared: usize,
    /// On how many other boards both are right.
    pub(crate) controls: usize,
}

/// `origin` and `size` are those of the board on which the program first failed.
pub(super) fn find(
    session: &Session<'_>,
    pool: &SmallBoards,
    failing: &Failing,
    origin: Origin,
    size: Size,
) -> Option<MistakeMatch> {
    let puzzle = session.puzzle;
    let mut suspects: Vec<(&dyn Contestant, Fit)> = puzzle
        .specimens()
        .map(|specimen| (specimen, fit(puzzle, specimen, &failing.case, &failing.attempt)))
        .collect();
    suspects.retain(|&(_, fit)| fit > Fit::None);
    suspects.order_by_key(|&(_, fit)| std::cmp::Reverse(fit));
    suspects.truncate(MOST_SUSPECTS);
    if suspects.is_empty() {
        return None;
    }

    let usual = if failing.attempt.verdict.is_exhaustion() {
        Duration::ZERO
    } else {
        3 * failing.attempt.run.usage.charged()
    };
    let timeout = session.short_timeout() + usual;
    let mut scored: Vec<(usize, MistakeMatch)> = Vec::new();
    let is_safe_for = |specimen: &dyn Contestant, case: &Case| {
        turns(puzzle, case).all(|turned| failure_of(specimen, &turned).is_none())
    };
    let deeper_traps = |&(specimen, _): &(&dyn Contestant, Fit)| -> Vec<Case> {
        // On the easiest traps a program with the same mistake is often right by luck.
        let mut traps = spread(pool.traps(puzzle, specimen).collect(), 60 * TRAPS);
        traps.order_by_key(|case| case.expected);
        traps.split_off(traps.len().saturating_sub(TRAPS) / 2)
    };
    let all_traps: Vec<Vec<Case>> = suspects.iter().map(deeper_traps).collect();
    for (index, &(specimen, _)) in suspects.iter().enumerate() {
        // A trap that catches another suspect too says little, so those come last.
        let is_shared = |case: &Case| {
            (0..suspects.len()).any(|other| other != index && !is_safe_for(suspects[other].0, case))
        };
        let (shared, own): (Vec<Case>, Vec<Case>) =
            all_traps[index].iter().cloned().partition(is_shared);
        let mut traps = spread(own, TRAPS);
        traps.extend(spread(shared, TRAPS).into_iter().take(TRAPS - traps.len()));
        if traps.len() < FEWEST_SHARED {
            // Its flaw needs a large board: more of the kind on which the program failed.
            let larger = [failing.origin, origin]
                .into_iter()
                .flat_map(|origin| similar_cases(puzzle, origin, size));
            traps.extend(
                larger.filter(|case| failure_of(specimen, case).is_some()).take(FEWEST_SHARED + 1),
            );
        }
        // The other suspects' traps are among the controls: they tell near relatives apart.
        let is_safe = |case: &Case| is_safe_for(specimen, case);
        let others = all_traps.iter().flat_map(|traps| {
            spread(traps.iter().filter(|case| is_safe(case)).cloned().collect(), TRAPS / 2)
        });
        let any = spread(pool.cases(puzzle).to_vec(), 20 * CONTROLS).into_iter().rev();
        let any = any.filter(|case| case.expected != Answer::Unreachable);
        let controls: Vec<Case> = others.chain(any.filter(is_safe).take(CONTROLS)).collect();
        scored.extend(score(session, specimen, &traps, &controls, timeout));
    }
    let least = scored.iter().map(|&(misfits, _)| misfits).min()?;
    let close = scored.into_iter().filter(|&(misfits, _)| misfits <= least + 2);
    match close.map(|(_, mistake)| mistake).collect::<Vec<MistakeMatch>>().as_slice() {
        [only] => Some(only.clone()),
        several => nearest_on_series(session, several),
    }
}

/// Tells apart mistakes that share all their small traps. Over hundreds of rooms each adds up to
/// an error of its own size, and the program's must be clearly nearest to one.
fn nearest_on_series(session: &Session<'_>, rivals: &[MistakeMatch]) -> Option<MistakeMatch> {
    let puzzle = session.puzzle;
    let mut distances: Vec<(u64, &MistakeMatch)> =
        rivals.iter().map(|mistake| (0, mistake)).collect();
    for case in similar_cases(puzzle, Origin::Series, Size::square(60)).take(3) {
        let printed: u64 =
            session.attempt(&case, session.timeout())?.run.output.trim().parse().ok()?;
        for (distance, mistake) in &mut distances {
            let specimen = puzzle.solver(puzzle.position(mistake.specimen.name)?);
            let answer =
                failure_of(specimen, &case).map_or(Some(case.expected), |why| why.answer());
            let apart = if let Some(Answer::Cost(cost)) = answer {
                cost.abs_diff(printed)
            } else {
                printed
            };
            *distance = distance.saturating_add(apart);
        }
    }
    distances.order_by_key(|&(distance, _)| distance);
    let similar = distances[1..].iter().map(|(_, mistake)| mistake.specimen).collect();
    (distances[0].0 < distances[1].0 / 2)
        .then(|| MistakeMatch { similar, ..distances[0].1.clone() })
}

/// A board laid down in each way, as it is first. A program may try the headings in another order
/// than a specimen does, or start from the other end, and so fail on another of these.
pub(super) fn turns(puzzle: &Puzzle, case: &Case) -> impl Iterator<Item = Case> {
    let (board, expected) = (case.to_board(), case.expected);
    let is_turned = puzzle.spec.is_symmetric && board.size().cells() <= MOST_CELLS_TO_TURN;
    let numbers = [0, 7, 3, 4, 1, 6, 2, 5].into_iter().take(if is_turned { 8 } else { 1 });
    let boards =
        numbers.flat_map(move |number| puzzle.validate(board.turned(Symmetry::numbered(number))));
    let legal = boards.filter(move |board| puzzle.spec.judge.check(board.size(), expected).is_ok());
    legal.map(move |board| Case { board, expected, is_legal: true })
}

/// Some of the items, evenly spaced.
fn spread<T>(items: Vec<T>, count: usize) -> Vec<T> {
    let step = (items.len() / count).max(1);
    items.into_iter().step_by(step).take(count).collect()
}

/// More boards of one origin and size.
fn similar_cases(puzzle: &Puzzle, origin: Origin, size: Size) -> impl Iterator<Item = Case> {
    let family = puzzle.families.iter().find(move |family| origin == Origin::Family(family.name));
    (1..=2 * TRAPS as u64).filter_map(move |seed| match family {
        Some(family) => puzzle.family_case(family, size, seed).filter(|case| case.is_legal),
        None => Entry::Series(size, 100 + seed).case(puzzle).map(|(_, case)| case),
    })
}

/// How well a specimen explains one failed run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    /// It fails on the board too, but with another number.
    Board,
    /// It fails in the same way.
    Exact,
}

fn fit(puzzle: &Puzzle, specimen: &dyn Contestant, case: &Case, attempt: &Attempt) -> Fit {
    let on = |turned: Case| -> Fit {
        let failure = failure_of(specimen, &turned);
        match (failure, attempt.verdict) {
            (Some(Failure::WrongAnswer(got)), Verdict::WrongAnswer) if attempt.run.says(got) => {
                Fit::Exact
            }
            // Each program has its own infinity, and shows it in its own way.
            (Some(Failure::WrongAnswer(got)), Verdict::WrongAnswer) if is_infinite(got) => {
                Fit::Exact
            }
            (Some(Failure::Panic(_)), Verdict::Crash) => Fit::Exact,
            (Some(Failure::OverBudget), verdict) if verdict.is_exhaustion() => Fit::Exact,
            // A bad index ends one language, and gives garbage in another.
            (
                Some(Failure::Panic(_) | Failure::WrongAnswer(_)),
                Verdict::WrongAnswer | Verdict::Crash,
            ) => Fit::Board,
            _ => Fit::None,
        }
    };
    turns(puzzle, case).map(on).max().unwrap_or(Fit::None)
}

fn is_infinite(answer: Answer) -> bool {
    answer == Answer::Unreachable || answer >= Answer::Cost(i32::MAX as u64)
}

/// The match if it is strong, with the number of ways in which it is not perfect.
fn score(
    session: &Session<'_>,
    specimen: &dyn Contestant,
    traps: &[Case],
    controls: &[Case],
    timeout: Duration,
) -> Option<(usize, MistakeMatch)> {
    let puzzle = session.puzzle;
    let failed_on = |case: &Case| {
        session.attempt(case, timeout).filter(|attempt| attempt.verdict != Verdict::Passed)
    };
    if traps.len() < FEWEST_SHARED {
        return None;
    }
    let unexplained = AtomicUsize::new(0);
    let is_unlike = |case: &Case| {
        unexplained.load(Ordering::Relaxed) > controls.len() / 10
            || failed_on(case).is_some()
                && unexplained.fetch_add(1, Ordering::Relaxed) >= controls.len() / 10
    };
    if parallel::map(controls, is_unlike).contains(&true) {
        return None;
    }
    let unexplained = unexplained.into_inner();
    let escaped = AtomicUsize::new(0);
    let most_escapes = traps.len() - FEWEST_SHARED;
    let fit_on = |trap: &Case| -> Fit {
        // A trap that holds however it lies needs one try, and an escape from it counts double.
        let is_sure = turns(puzzle, trap).all(|turned| failure_of(specimen, &turned).is_some());
        let is_open = |_: &Case| escaped.load(Ordering::Relaxed) <= most_escapes;
        let found = turns(puzzle, trap)
            .take(if is_sure { 1 } else { 8 })
            .take_while(is_open)
            .find_map(|turned| Some(fit(puzzle, specimen, &turned, &failed_on(&turned)?)));
        escaped.fetch_add(usize::from(found.is_none()) << usize::from(is_sure), Ordering::Relaxed);
        found.unwrap_or(Fit::None)
    };
    let fits: Vec<Fit> = parallel::map(traps, fit_on);
    let [shared, exact] =
        [Fit::Board, Fit::Exact].map(|least| fits.iter().filter(|&&fit| fit >= least).count());
    let mistake = MistakeMatch {
        specimen: specimen.info(),
        similar: Vec::new(),
        traps: traps.len(),
        shared,
        controls: controls.len() - unexplained,
    };
    let is_strong = shared >= FEWEST_SHARED
        && escaped.into_inner() <= most_escapes
        && 2 * exact >= shared
        && !session.is_over();
    is_strong.then_some((2 * (traps.len() + unexplained) - shared - exact, mistake))
}
