//! Which known mistake a program behaves like.
//!
//! One shared wrong answer means little, since many mistakes share small witnesses. The program is
//! run on the traps of the likeliest mistake, and on the boards that best tell it from its nearest
//! rival, until one mistake is far likelier than all others. That one must also explain the runs.

use std::collections::HashSet;

use super::session::{Failing, Session};
use super::suspects::{Fit, Suspect};
use crate::runner::Attempt;
use crate::schedule::FixedList;
use rayon::prelude::*;
use slidebench_model::{Answer, Grid, Info, Size};
use slidebench_workbench::Case;
use slidebench_workbench::Puzzle;
use slidebench_workbench::boards::Origin;
use slidebench_workbench::traps::{SmallBoards, failure_of, turns};

/// How many boards each suspect adds to those that the program may be given.
const CANDIDATES: usize = 48;
/// The program is first run on `CONTROLS` ordinary boards. Then it gets `AT_A_TIME` boards at a
/// time that trap the likeliest suspect or tell it from a rival, until it has had `MOST_RUNS`.
const CONTROLS: usize = 12;
const AT_A_TIME: usize = 4;
const MOST_RUNS: usize = 80;
/// The program is run on `TRAPS` traps of the likeliest suspect, and must fail on at least
/// `FEWEST_SHARED` of them.
const TRAPS: usize = 8;
const FEWEST_SHARED: usize = 5;
/// The program must also be right on this many boards.
const FEWEST_PASSED: usize = 5;
/// A rival is ruled out when it is this many times less likely.
const DECISIVE: f64 = 1000.0;

/// A specimen that a program behaves like.
#[derive(Clone, Debug)]
pub struct MistakeMatch {
    pub specimen: Info,
    /// Others that the boards could not rule out.
    pub similar: Vec<Info>,
    /// How many of the specimen's traps were tried, and on how many the program failed with it.
    pub traps: usize,
    pub shared: usize,
    /// On how many other boards both are right.
    pub controls: usize,
}

impl MistakeMatch {
    /// Whether the specimen may be named: any mistake that was not ruled out is mended in the same way.
    pub fn is_settled(&self) -> bool {
        self.similar.iter().all(|other| other.fix.is_some() && other.fix == self.specimen.fix)
    }
}

/// `first` is the failure before it was shrunk.
pub(super) fn find(
    session: &Session<'_>,
    failing: &Failing,
    first: &Failing,
) -> Option<MistakeMatch> {
    let (puzzle, pool) = (session.jury.puzzle, &session.list.pool);
    let (case, attempt) = (failing.test.case.as_ref()?, &failing.attempt);
    let forms = (puzzle.specimen_forms)();
    let all = puzzle.specimens().map(|specimen| Suspect::new(puzzle, specimen, &forms));
    let suspects: Vec<Suspect> = all.filter(|one| one.may_explain(case, attempt)).collect();
    suspects.first()?;

    let ordinary = pool.cases(puzzle).iter().filter(|case| case.expected != Answer::Unreachable);
    let mut boards: Vec<Case> = spread(ordinary.cloned().collect(), CONTROLS);
    let controls: Vec<usize> = (0..boards.len()).collect();
    let larger = || {
        [failing.origin, first.origin]
            .into_iter()
            .flat_map(|origin| similar_cases(session.list, origin, first.test.size()))
    };
    let traps = suspects
        .par_iter()
        .map(|suspect| candidates(puzzle, pool, suspect, larger()))
        .collect::<Vec<_>>();
    let mut seen: HashSet<Grid> = boards.iter().map(Case::to_grid).collect();
    boards.extend(traps.into_iter().flatten().filter(|case| seen.insert(case.to_grid())));
    let suspects = suspects.into_iter().map(|suspect| suspect.on(&boards)).collect();

    let timeout = session.short_timeout_after(attempt);
    let mut inquiry = Inquiry { runs: vec![None; boards.len()], suspects };
    let mut next = controls;
    while !next.is_empty() {
        for (&board, attempt) in next.iter().zip(
            next.par_iter()
                .map(|&board| session.attempt_case(&boards[board], timeout))
                .collect::<Vec<_>>(),
        ) {
            inquiry.observe(board, attempt?);
        }
        next = inquiry.next_boards();
    }
    inquiry.conclusion()
}

/// Boards on which a suspect's specimen fails: small ones, or else some of the `larger`.
fn candidates(
    puzzle: &Puzzle,
    pool: &SmallBoards,
    suspect: &Suspect<'_>,
    larger: impl Iterator<Item = Case>,
) -> Vec<Case> {
    let traps: Vec<Case> = pool.traps(puzzle, suspect.specimen).collect();
    if traps.len() < FEWEST_SHARED {
        let larger = larger
            .filter(|case| failure_of(suspect.specimen, case).is_some())
            .take(FEWEST_SHARED + 1);
        return traps.iter().flat_map(|case| turns(puzzle, case)).chain(larger).collect();
    }
    // A rare flaw shows on few boards, and in a given program only on some of their flips and
    // turns.
    let ways = if traps.len() < 4 * CANDIDATES { 8 } else { 2 };
    let count = if ways == 2 { CANDIDATES / 2 } else { CANDIDATES / 3 };
    spread(traps, count).iter().flat_map(|case| turns(puzzle, case).take(ways)).collect()
}

/// The suspects, likeliest first, and the program's run on each board that it has been given.
struct Inquiry<'a> {
    suspects: Vec<Suspect<'a>>,
    runs: Vec<Option<Attempt>>,
}

impl<'a> Inquiry<'a> {
    fn observe(&mut self, board: usize, attempt: Attempt) {
        self.suspects.iter_mut().for_each(|suspect| suspect.observe(board, &attempt));
        self.suspects.sort_by(|a, b| b.likelihood().total_cmp(&a.likelihood()));
        self.runs[board] = Some(attempt);
    }

    fn tried(&self) -> impl Iterator<Item = (usize, &Attempt)> {
        self.runs.iter().enumerate().filter_map(|(board, run)| Some((board, run.as_ref()?)))
    }

    /// The runs on boards on which the likeliest suspect should fail.
    fn traps(&self) -> impl Iterator<Item = (usize, &Attempt)> {
        self.tried().filter(|&(board, _)| self.suspects[0].chance_of_failing(board) >= 0.5)
    }

    fn rivals(&self) -> impl Iterator<Item = &Suspect<'a>> {
        self.suspects[1..]
            .iter()
            .filter(|rival| rival.likelihood() * DECISIVE > self.suspects[0].likelihood())
    }

    /// The boards that would say the most now. There are none when the question is closed.
    fn next_boards(&self) -> Vec<usize> {
        let likeliest = &self.suspects[0];
        let best = |worth: &(dyn Fn(usize) -> f64 + Sync), least: f64| -> Vec<usize> {
            let open: Vec<usize> =
                (0..self.runs.len()).filter(|&board| self.runs[board].is_none()).collect();
            let mut open: Vec<(usize, f64)> =
                open.par_iter().map(|&board| (board, worth(board))).collect::<Vec<_>>();
            open.retain(|&(_, worth)| worth >= least);
            open.sort_by(|a, b| b.1.total_cmp(&a.1));
            open.into_iter().take(AT_A_TIME).map(|(board, _)| board).collect()
        };
        let traps = (self.traps().count() < TRAPS)
            .then(|| best(&|board| likeliest.chance_of_failing(board), 0.2));
        // A suspect that the first boards have ruled out still gets a few boards that tell it from
        // the likeliest.
        let all_others = self.suspects[1..].iter().filter(|other| !self.is_told_from(other));
        let telling = self.rivals().chain(all_others).map(|rival| {
            best(
                &|board| {
                    (likeliest.chance_of_failing(board) - rival.chance_of_failing(board)).abs()
                },
                0.25,
            )
        });
        // A program that is wrong on nearly every board falls into any mistake's traps.
        let passes = self.tried().filter(|(_, attempt)| attempt.passed()).count();
        let is_open = passes < FEWEST_PASSED && self.tried().count() < 3 * CONTROLS;
        let controls =
            is_open.then(|| best(&|board| 1.0 - likeliest.chance_of_failing(board), 0.8));
        let next =
            traps.into_iter().chain(controls).chain(telling).find(|boards| !boards.is_empty());
        next.filter(|_| self.tried().count() < MOST_RUNS).unwrap_or_default()
    }

    /// Whether the program has been run on a few boards on which `other` and the likeliest suspect
    /// clearly differ in their chance of failing.
    fn is_told_from(&self, other: &Suspect<'_>) -> bool {
        let differs = |&(board, _): &(usize, &Attempt)| {
            (self.suspects[0].chance_of_failing(board) - other.chance_of_failing(board)).abs()
                >= 0.25
        };
        self.tried().filter(differs).count() >= AT_A_TIME
    }

    /// The likeliest suspect, if it explains the runs well.
    fn conclusion(&self) -> Option<MistakeMatch> {
        let likeliest = &self.suspects[0];
        let fit_of = |(board, attempt): (usize, &Attempt)| likeliest.fit(board, attempt);
        let failures: Vec<Fit> =
            self.tried().filter(|(_, attempt)| !attempt.passed()).map(fit_of).collect();
        let exact = failures.iter().filter(|&&fit| fit == Fit::Exact).count();
        let unexplained = self.tried().map(fit_of).filter(|&fit| fit == Fit::None).count();
        let traps = self.traps().count();
        let shared = self.traps().filter(|&run| !run.1.passed() && fit_of(run) > Fit::None).count();
        let passes = self.tried().filter(|(_, attempt)| attempt.passed()).count();
        let is_strong = shared >= FEWEST_SHARED
            && passes >= FEWEST_PASSED
            && TRAPS * shared >= FEWEST_SHARED * traps
            && 3 * exact >= 2 * failures.len()
            && 20 * unexplained <= self.tried().count();
        is_strong.then(|| MistakeMatch {
            specimen: likeliest.info(),
            similar: self.rivals().map(Suspect::info).collect(),
            traps,
            shared,
            controls: passes - self.traps().filter(|(_, attempt)| attempt.passed()).count(),
        })
    }
}

/// Some of the items, evenly spaced, and the last of them first.
fn spread<T>(items: Vec<T>, count: usize) -> Vec<T> {
    let step = (items.len() / count).max(1);
    items.into_iter().rev().step_by(step).take(count).collect()
}

/// More boards of one origin and size.
fn similar_cases(list: &FixedList<'_>, origin: Origin, size: Size) -> impl Iterator<Item = Case> {
    let puzzle = list.jury.puzzle;
    let family = puzzle.families.iter().find(move |family| origin == Origin::Family(family.name));
    (1..=2 * TRAPS as u64).filter_map(move |seed| match family {
        Some(family) => puzzle.family_case(family, size, seed).filter(|case| case.is_legal),
        None => list.series_test(size, 100 + seed)?.case,
    })
}
