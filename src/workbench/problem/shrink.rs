//! Making a failing input as small and as plain as it can be, while it stays legal and still fails.
//!
//! Every try costs a run of the reference and of the program, so the large steps come first.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::fingerprint;
use crate::model::{Pos, Rng, Size};
use crate::parallel;
use crate::problem::{Board, Cell, Input, MoveTo, Problem, Recipe};

/// Slices up to this thickness are cut at every offset of a small board, since patterns repeat at
/// such distances.
const THIN: usize = 4;
const SHORT_SIDE: usize = 24;
/// On a square board up to this side, every pair of one row and one column is tried as a cut.
const SMALL_SQUARE: usize = 8;

pub(crate) struct Shrinker<'a> {
    problem: &'a Problem,
    /// The smallest failing input so far.
    pub(crate) input: Input,
    fails: &'a (dyn Fn(&Input) -> bool + Sync),
    stop: &'a AtomicBool,
    deadline: Instant,
    /// The inputs that do not fail.
    passed: HashSet<u64>,
}

/// How complex an input is, compared field by field. Every step except a random change lowers it,
/// so shrinking ends.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ShrinkOrder {
    cells: usize,
    cases: usize,
    numbers: i128,
    cell_sum: u128,
    places: usize,
}

fn shrink_order(input: &Input) -> ShrinkOrder {
    let boards = || input.0.iter();
    ShrinkOrder {
        cells: input.cells(),
        cases: input.0.len(),
        numbers: boards().flat_map(|board| &board.numbers).map(|&at| i128::from(at).abs()).sum(),
        cell_sum: boards()
            .flat_map(|board| board.cells.items())
            .map(|cell| u128::from(cell.0))
            .sum(),
        places: boards().flat_map(|board| &board.points).map(|pos| pos.x + pos.y).sum(),
    }
}

/// Half of a number, a quarter, and so on down to one.
fn halves(whole: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(whole / 2), |part| Some(part / 2)).take_while(|&part| part > 0)
}

impl<'a> Shrinker<'a> {
    pub(crate) fn new(
        problem: &'a Problem,
        input: Input,
        fails: &'a (dyn Fn(&Input) -> bool + Sync),
        stop: &'a AtomicBool,
    ) -> Self {
        Self { problem, input, fails, stop, deadline: Instant::now(), passed: HashSet::new() }
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline && !self.stop.load(Ordering::Relaxed)
    }

    /// The first of some inputs that fails. As many are tried at once as there are threads.
    fn first_failing(&mut self, mut inputs: impl Iterator<Item = Input>) -> Option<Input> {
        while self.has_time() {
            let mut batch: Vec<Input> = Vec::new();
            while batch.len() < rayon::current_num_threads() && self.has_time() {
                let Some(input) = inputs.next() else { break };
                let is_new = !self.passed.contains(&fingerprint(&input)) && !batch.contains(&input);
                batch.extend(is_new.then_some(input));
            }
            let failures = parallel::map(&batch, self.fails);
            let passed = batch.iter().zip(&failures).filter(|(_, fails)| !**fails);
            self.passed.extend(passed.map(|(input, _)| fingerprint(input)));
            if let Some(index) = failures.iter().position(|&fails| fails) {
                return Some(batch.swap_remove(index));
            } else if batch.is_empty() {
                break;
            }
        }
        None
    }

    /// Goes over to the first of some inputs that is simpler and fails, if any does.
    fn adopt(&mut self, inputs: impl Iterator<Item = Input>) -> bool {
        let now = shrink_order(&self.input);
        let found = self.first_failing(inputs.filter(|input| shrink_order(input) < now));
        found.map(|input| self.input = input).is_some()
    }

    /// Like `adopt`, with each of `boards` in place of the board at index `case`.
    fn adopt_board(&mut self, case: usize, boards: impl Iterator<Item = Board>) -> bool {
        let mut input = self.input.clone();
        self.adopt(boards.map(move |board| {
            input.0[case] = board;
            input.clone()
        }))
    }

    /// Tries inputs that were found in another way.
    pub(crate) fn offer(&mut self, inputs: impl Iterator<Item = Input>, deadline: Instant) -> bool {
        self.deadline = deadline;
        self.adopt(inputs)
    }

    /// Tries the input's own recipe at smaller sizes, which keeps a long route whole where cuts would not.
    pub(crate) fn redraw(&mut self, recipe: &Recipe, deadline: Instant) {
        let (problem, Size { width, height }) = (self.problem, self.input.size());
        let divisors = std::iter::successors(Some(2), |by| Some(by * 3 / 2));
        let divisors: Vec<usize> = divisors.take_while(|&by| 2 * by <= width.max(height)).collect();
        let sizes = divisors
            .iter()
            .rev()
            .map(|by| problem.near(Size::new(width.div_ceil(*by), height.div_ceil(*by))));
        self.offer(sizes.filter_map(|size| recipe.input(problem, size)), deadline);
    }

    /// Cuts cases, rows and columns.
    pub(crate) fn cut(&mut self, deadline: Instant) {
        self.deadline = deadline;
        while self.cut_cases() | self.each_board(Self::cut_lines) {}
    }

    /// Cuts, and makes all that is left as plain as it can be. Returns whether it got to the end.
    pub(crate) fn tidy(&mut self, deadline: Instant) -> bool {
        let steps = [Self::lower_numbers, Self::simplify_cells, Self::move_points];
        loop {
            self.cut(deadline);
            if !steps.into_iter().fold(false, |any, step| self.each_board(step) | any) {
                return self.has_time();
            }
        }
    }

    /// Changes the input at random while it fails, until some cut works again. That finds smaller
    /// inputs where every line of this one matters.
    pub(crate) fn perturb(&mut self, enough: usize, deadline: Instant) {
        let (problem, rng) = (self.problem, &mut Rng::keyed(["any grid", "perturb"], [0, 0]));
        let mut smallest = self.input.clone();
        self.deadline = deadline;
        while smallest.cells() > enough {
            let input = self.input.clone();
            let changed = |_| -> Option<Input> {
                let (mut input, case) = (input.clone(), rng.below(input.0.len()));
                for _ in 0..rng.between(1, 2) {
                    input.0[case] = problem.changed(&input.0[case], rng)?;
                }
                Some(input)
            };
            let others = (0..200).filter_map(changed).filter(|other| *other != input);
            let Some(other) = self.first_failing(others) else { break };
            self.input = other;
            if self.each_board(|own, case| own.cut_slices(case, 1)) {
                self.cut(deadline);
                smallest = self.input.clone();
            }
        }
        self.input = smallest;
    }

    fn each_board(&mut self, step: impl Fn(&mut Self, usize) -> bool) -> bool {
        (0..self.input.0.len()).fold(false, |any, case| (self.has_time() && step(self, case)) | any)
    }

    fn cut_cases(&mut self) -> bool {
        let (before, fewest) = (self.input.0.len(), *self.problem.case_counts().start());
        for run in halves(before) {
            loop {
                let boards = self.input.0.clone();
                let without = |first: usize| {
                    let end = (first + run).min(boards.len());
                    Input([&boards[..first], &boards[end..]].concat())
                };
                let inputs = (0..boards.len()).step_by(run).rev().map(without);
                if !self.adopt(inputs.filter(|input| input.0.len() >= fewest)) {
                    break;
                }
            }
        }
        self.input.0.len() < before
    }

    fn cut_lines(&mut self, case: usize) -> bool {
        let size = self.input.0[case].size();
        let thick = halves(size.width.max(size.height)).take_while(|&thickness| thickness > THIN);
        thick
            .chain((1..=THIN).rev())
            .fold(false, |any, thickness| self.cut_slices(case, thickness) | any)
    }

    /// Cuts every slice of this thickness that can go.
    fn cut_slices(&mut self, case: usize, thickness: usize) -> bool {
        let (problem, mut has_cut) = (self.problem, false);
        loop {
            let board = self.input.0[case].clone();
            let Size { width, height } = board.size();
            let kept = |len: usize, cut: &Range<usize>| {
                Vec::from_iter((0..len).filter(|at| !cut.contains(at)))
            };
            let without = |[columns, rows]: [Range<usize>; 2]| {
                let (lines, board) = ([kept(width, &columns), kept(height, &rows)], &board);
                [MoveTo::Back, MoveTo::Forward].into_iter().filter_map(move |move_to| {
                    problem.rearranged(board, [&lines[0], &lines[1]], move_to)
                })
            };
            let cuts = slices(board.size(), thickness, problem.sizes.is_square);
            if !self.adopt_board(case, cuts.into_iter().flat_map(without)) {
                return has_cut;
            }
            has_cut = true;
        }
    }

    /// Tries some changes to one board, each made legal again.
    fn change<C>(
        &mut self,
        case: usize,
        changes: impl Iterator<Item = C>,
        apply: impl Fn(&mut Board, C),
    ) -> bool {
        let (problem, board) = (self.problem, self.input.0[case].clone());
        let changed = |change: C| {
            let mut board = board.clone();
            apply(&mut board, change);
            problem.mended(board)
        };
        self.adopt_board(case, changes.filter_map(changed))
    }

    /// Makes cells plainer: long stretches at once, and then one at a time.
    fn simplify_cells(&mut self, case: usize) -> bool {
        let (problem, terrain) = (self.problem, self.problem.terrain());
        let (len, mut has_changed) = (self.input.0[case].cells.items().len(), false);
        let fill = |board: &mut Board, (stretch, plain): (Range<usize>, Cell)| {
            let is_needed = |cell: Cell| stretch.len() > 1 && problem.is_marker(cell);
            let cells = board.cells.items_mut()[stretch.clone()].iter_mut();
            cells.filter(|cell| !is_needed(**cell)).for_each(|cell| *cell = plain.min(*cell));
        };
        for stretch in [len].into_iter().chain(halves(len)).filter(|&stretch| stretch > 1) {
            for first in (0..len).step_by(stretch) {
                let change = (first..len.min(first + stretch), terrain[0]);
                has_changed |= self.has_time() && self.change(case, [change].into_iter(), fill);
            }
        }
        for index in 0..len {
            while self.has_time() {
                let Cell(own) = self.input.0[case].cells.items()[index];
                let nearer = halves(own as usize).map(|step| Cell(own - step as u32));
                let plainer =
                    terrain.iter().copied().take(3).chain(nearer).filter(|cell| cell.0 < own);
                if !self.change(case, plainer.map(|cell| (index..index + 1, cell)), fill) {
                    break;
                }
                has_changed = true;
            }
        }
        has_changed
    }

    /// Brings each number towards zero, in ever smaller steps.
    fn lower_numbers(&mut self, case: usize) -> bool {
        let mut has_changed = false;
        for (index, number) in self.problem.numbers.iter().enumerate() {
            let goal = 0.clamp(number.least, number.most);
            loop {
                let own = self.input.0[case].numbers[index];
                let steps = halves(own.abs_diff(goal) as usize)
                    .map(|step| own - own.signum() * step as i64);
                // A large number often matters only for being larger than the board.
                let small = [0, 1, 2, 4, 8].map(|above| goal.saturating_add(above * own.signum()));
                let values = small.into_iter().chain(steps);
                if !self.change(case, values, |board, value| board.numbers[index] = value) {
                    break;
                }
                has_changed = true;
            }
        }
        has_changed
    }

    /// Moves each point towards the top left.
    fn move_points(&mut self, case: usize) -> bool {
        let nearer = |(index, &Pos { x, y }): (usize, &Pos)| {
            let places = [
                (0, 0),
                (0, y),
                (x, 0),
                (x / 2, y),
                (x, y / 2),
                (x.saturating_sub(1), y),
                (x, y.saturating_sub(1)),
            ];
            places.map(|(x, y)| (index, Pos::new(x, y)))
        };
        let moves: Vec<(usize, Pos)> =
            self.input.0[case].points.iter().enumerate().flat_map(nearer).collect();
        self.change(case, moves.into_iter(), |board, (index, pos)| board.points[index] = pos)
    }
}

/// The columns and the rows of each cut. A square loses as many of both.
fn slices(size: Size, thickness: usize, is_square: bool) -> Vec<[Range<usize>; 2]> {
    let along = |len: usize| -> Vec<Range<usize>> {
        let Some(last) = len.checked_sub(thickness).filter(|&last| last > 0) else {
            return Vec::new();
        };
        let step = if thickness <= THIN && len <= SHORT_SIDE { 1 } else { thickness };
        let firsts = [last].into_iter().chain((0..last).step_by(step));
        firsts.map(|first| first..first + thickness).collect()
    };
    let (columns, rows) = (along(size.width), along(size.height));
    if !is_square {
        let rows = rows.into_iter().map(|rows| [0..0, rows]);
        return rows.chain(columns.into_iter().map(|columns| [columns, 0..0])).collect();
    }
    let is_free = (thickness == 1 && size.width <= SMALL_SQUARE) || rows.len() <= 4;
    let mut cuts: Vec<[Range<usize>; 2]> = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let partners =
            columns.iter().enumerate().filter(|&(x, _)| is_free || x == y || x < 2 || y < 2);
        cuts.extend(partners.map(|(_, column)| [column.clone(), row.clone()]));
    }
    cuts
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::problem::FAMILIES;

    #[test]
    fn cuts_cases_and_lines_lowers_numbers_and_tries_only_legal_inputs() {
        let file = format!(
            "cases = {{ count = [1, 9] }}\n{}",
            include_str!("../../../problems/runs.toml")
        );
        let problem = Problem::parse(file.as_bytes(), "runs.toml".as_ref()).unwrap();
        let recipe =
            Recipe { cases: 5, numbers: vec![900], ..Recipe::seeded(&problem, &FAMILIES[0], 0) };
        let fails = |input: &Input| {
            problem.check(input).unwrap();
            input
                .0
                .iter()
                .any(|board| board.numbers[0] >= 37 && board.cells.items().contains(&Cell(1)))
        };
        let (input, stop) =
            (recipe.input(&problem, Size::new(40, 30)).unwrap(), AtomicBool::new(false));
        let mut shrinker = Shrinker::new(&problem, input, &fails, &stop);
        assert!(shrinker.tidy(Instant::now() + Duration::from_secs(3600)));
        let text = problem.text(&shrinker.input);
        assert!(text.starts_with("1\n2 2 37\n") && text.matches('#').count() == 1, "{text}");
    }
}
