//! The limits of a puzzle that some test of a suite should reach.

use rayon::prelude::*;
use slidebench_model::problem::{Board, Bounds, Problem, Values};
use slidebench_model::{Answer, Budget, Complexity, Info, Kind, Meter, Size};
use slidebench_workbench::verify::MeteredRun;
use slidebench_workbench::{Case, Puzzle};

use crate::jury::Test;

pub(super) struct Limit<'a> {
    /// What no test has, if it is not reached.
    pub(super) description: String,
    pub(super) is_reached_by: Box<dyn Fn(&Test) -> bool + Send + Sync + 'a>,
}

impl<'a> Limit<'a> {
    fn new(description: String, holds: impl Fn(&Test) -> bool + Send + Sync + 'a) -> Self {
        Self { description, is_reached_by: Box::new(holds) }
    }

    fn of_board(description: String, holds: impl Fn(&Board) -> bool + Send + Sync + 'a) -> Self {
        Self::new(description, move |test| test.input.0.iter().any(&holds))
    }

    fn of_size(description: String, holds: impl Fn(Size) -> bool + Send + Sync + 'a) -> Self {
        Self::of_board(description, move |board| holds(board.size()))
    }

    fn of_case(description: String, holds: impl Fn(&Case) -> bool + Send + Sync + 'a) -> Self {
        Self::new(description, move |test| test.case.as_ref().is_some_and(&holds))
    }
}

/// The extremes of size, of each number and of the number of cases, and each kind of cell.
pub(super) fn of_inputs(problem: &Problem) -> Vec<Limit<'_>> {
    let (least, fullest, [wide, high]) =
        (problem.least, problem.sizes.fullest(), problem.sizes.thin(1));
    let mut all = vec![
        Limit::of_size(format!("the smallest size, {least}"), move |size| {
            size.cells() <= least.cells()
        }),
        Limit::of_size(format!("the largest size, {fullest}"), move |size| {
            size.cells() >= fullest.cells()
        }),
    ];
    let [wide, high] = [wide, high].map(|size| problem.near(size));
    if wide.width > wide.height {
        all.extend([
            Limit::of_size(format!("the greatest width, {}", wide.width), move |size| {
                size.width >= wide.width
            }),
            Limit::of_size(format!("the least height, {}", wide.height), move |size| {
                size.height <= wide.height
            }),
            Limit::of_size("more columns than rows".into(), |size| size.width > size.height),
        ]);
    }
    if high.height > high.width {
        all.extend([
            Limit::of_size(format!("the greatest height, {}", high.height), move |size| {
                size.height >= high.height
            }),
            Limit::of_size(format!("the least width, {}", high.width), move |size| {
                size.width <= high.width
            }),
            Limit::of_size("more rows than columns".into(), |size| size.height > size.width),
        ]);
    }
    for (index, number) in problem.numbers.iter().enumerate() {
        let [least, most] = match &number.bounds {
            Some(Bounds { least, most }) => [least, most].map(|end| end.text.clone()),
            None => [number.least, number.most].map(|end| end.to_string()),
        };
        for (end, is_least) in [(least, true), (most, false)] {
            all.push(Limit::of_board(format!("{} = {end}", number.name), move |board| {
                let span = number.span_with(&Values::of(board.size(), &board.numbers));
                board.numbers[index] == if is_least { span.least } else { span.most }
            }));
        }
    }
    for cell in problem.alphabet.notable().into_iter().filter(|&cell| !problem.is_marker(cell)) {
        let description = format!("the cell {:?}", problem.alphabet.word(cell));
        all.push(Limit::of_board(description, move |board| board.cells.items().contains(&cell)));
    }
    let most = *problem.case_counts().end();
    if most > 1 {
        all.push(Limit::new(format!("the most cases, {most}"), move |test| {
            test.input.0.len() == most
        }));
    }
    all
}

/// The oracle's answer to each family at the judge's size.
pub(super) fn family_cases(puzzle: &Puzzle) -> Vec<Case> {
    puzzle
        .families
        .par_iter()
        .filter_map(|family| puzzle.family_case(family, puzzle.largest(), 0))
        .collect()
}

/// The extremes of the answer, if the `families` show what those are.
pub(super) fn of_answers<'a>(puzzle: &Puzzle, families: &[Case]) -> Vec<Limit<'a>> {
    let Some(Answer::Cost(most)) = families.iter().map(|case| case.expected).max() else {
        return Vec::new();
    };
    let exactly = |answer: Answer| {
        Limit::of_case(format!("the answer {}", puzzle.spec.output(answer)), move |case| {
            case.expected == answer
        })
    };
    let half = Answer::Cost(most / 2);
    let large =
        format!("an answer of {} or more, half of the largest known", puzzle.spec.output(half));
    // A walk from one cell to another has at least one step.
    let least = Answer::Cost(if puzzle.spec.has_listed_lengths { puzzle.spec.parts } else { 0 });
    let mut all = vec![exactly(least), Limit::of_case(large, move |case| case.expected >= half)];
    all.extend((!puzzle.spec.judge.promises_route).then(|| exactly(Answer::Unreachable)));
    all
}

/// The solvers that people write, and that some boards make much slower than others.
pub(super) fn can_be_made_slow(puzzle: &Puzzle) -> Vec<(usize, Info)> {
    let can = |(_, info): &(usize, Info)| {
        info.kind == Kind::Classic && info.complexity > Complexity::Linearithmic
    };
    puzzle.solvers().into_iter().enumerate().filter(can).collect()
}

/// For each of those solvers, half of the most steps that any of the `families` costs it.
pub(super) fn of_work<'a>(puzzle: &'a Puzzle, families: &[Case]) -> Vec<Limit<'a>> {
    let limit = |(solver, info): (usize, Info)| {
        // A run that is stopped at its budget counts too, since it has done at least that many.
        let steps = move |case: &Case, budget: Budget| {
            MeteredRun::of(puzzle.solver(solver), &*case.board, Meter::new(budget)).steps()
        };
        let budget = Budget::per_cell(Budget::USUAL_PER_CELL, puzzle.largest());
        let half = families.iter().map(|case| steps(case, budget)).max()? / 2;
        let description = format!(
            "a slow case for {}: {half} steps or more, half of its hardest family",
            info.name
        );
        Some(Limit::of_case(description, move |case| steps(case, Budget::steps(half)) >= half))
    };
    can_be_made_slow(puzzle).into_par_iter().with_max_len(1).filter_map(limit).collect()
}
