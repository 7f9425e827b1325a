//! Making a failing input as small and as plain as it can be, while it stays legal and still fails.
//!
//! A try may cost the runs of two programs, so the large steps come first: cases, rows and columns
//! are cut in ever finer slices, and then cells and numbers are made plainer. That can get stuck on
//! a board in which every line matters, though a smaller one exists. So a small board is also
//! changed at random, staying a failure, until some cut works again.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use slidebench_model::problem::{Board, Cell, Input, MoveTo, Problem};
use slidebench_model::{Pos, Rng, Size};

/// Inputs up to this many cells are worth changing at random.
const PERTURBED_CELLS: usize = 150;
/// Random changes in a row that lead to no cut, before giving up.
const FRUITLESS_CHANGES: usize = 1500;
/// In an alphabet of up to this many cells, every plainer one is tried.
const SHORT_ALPHABET: u32 = 16;
/// Slices up to this thickness are cut at every offset of a small board, since patterns repeat at
/// such distances.
const THIN: usize = 4;
const SHORT_SIDE: usize = 24;
/// On a square board up to this side, every pair of one row and one column is tried as a cut.
const SMALL_SQUARE: usize = 8;

/// How much shrinking may cost. The steps take the share of it by which they must end, in per cent.
#[derive(Clone, Copy)]
pub enum Effort<'a> {
    /// The cells of all the inputs that are tried. They are tried one by one, so the result repeats.
    Cells(usize),
    /// A time, in which as many inputs are tried at once as there are threads.
    Time { time: Duration, stop: &'a AtomicBool },
}

pub struct Shrinker<'a> {
    problem: &'a Problem,
    /// The smallest failing input so far.
    pub input: Input,
    fails: &'a (dyn Fn(&Input) -> bool + Sync),
    effort: Effort<'a>,
    started: Instant,
    pub(crate) cells_tried: usize,
    /// The share of the effort at which the current step ends.
    until: u32,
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

/// The slices that are cut from a side, from thick to thin.
fn thicknesses(side: usize) -> impl Iterator<Item = usize> {
    halves(side).take_while(|&lines| lines > THIN).chain((1..=THIN).rev())
}

impl<'a> Shrinker<'a> {
    pub fn new(
        problem: &'a Problem,
        input: Input,
        fails: &'a (dyn Fn(&Input) -> bool + Sync),
        effort: Effort<'a>,
    ) -> Self {
        let (started, passed) = (Instant::now(), HashSet::new());
        Self { problem, input, fails, effort, started, cells_tried: 0, until: 100, passed }
    }

    /// How much of the effort is spent, in per cent.
    pub fn spent(&self) -> u32 {
        let share = match self.effort {
            Effort::Cells(cells) => (self.cells_tried + 1) as f64 / cells as f64,
            Effort::Time { stop, .. } if stop.load(Ordering::Relaxed) => 1.0,
            Effort::Time { time, .. } => self.started.elapsed().div_duration_f64(time),
        };
        (100.0 * share) as u32
    }

    fn may_go_on(&self) -> bool {
        self.spent() < self.until
    }

    /// Takes every step, and returns whether it got to the end.
    pub fn shrink(&mut self) -> bool {
        // A failure that needs a long route is smallest, and easiest to read, in a few long rows.
        for rows in thicknesses(self.input.size().height) {
            self.each_board(|own, case| own.cut_slices(case, Size::new(0, rows)));
        }
        self.cut(100);
        // Plain cells make further cuts possible, but on a small board they leave less to change.
        if self.input.cells() > PERTURBED_CELLS {
            self.tidy(100);
        }
        self.perturb(0, 100);
        self.tidy(100)
    }

    /// The first of some inputs that fails, and the tag that it came with.
    fn first_failing(
        &mut self,
        inputs: &mut dyn Iterator<Item = (usize, Input)>,
    ) -> Option<(usize, Input)> {
        let at_once = match self.effort {
            Effort::Cells(_) => 1,
            Effort::Time { .. } => rayon::current_num_threads(),
        };
        loop {
            let (mut batch, mut keys): (Vec<(usize, Input)>, Vec<u64>) = Default::default();
            while batch.len() < at_once && self.may_go_on() {
                let Some((tag, input)) = inputs.next() else { break };
                let key = input.fingerprint();
                self.cells_tried += input.cells();
                if !self.passed.contains(&key) && !keys.contains(&key) {
                    keys.push(key);
                    batch.push((tag, input));
                }
            }
            let failures: Vec<bool> = match &batch[..] {
                [] => return None,
                [(_, input)] => vec![(self.fails)(input)],
                _ => batch.par_iter().map(|(_, input)| (self.fails)(input)).collect(),
            };
            let passed = keys.into_iter().zip(&failures).filter(|(_, fails)| !**fails);
            self.passed.extend(passed.map(|(key, _)| key));
            if let Some(index) = failures.iter().position(|&fails| fails) {
                return Some(batch.swap_remove(index));
            }
        }
    }

    /// Goes over to the first of some inputs that is simpler and fails, and returns its tag.
    fn adopt_tagged(&mut self, inputs: &mut dyn Iterator<Item = (usize, Input)>) -> Option<usize> {
        let now = shrink_order(&self.input);
        let (tag, input) =
            self.first_failing(&mut inputs.filter(|(_, input)| shrink_order(input) < now))?;
        self.input = input;
        Some(tag)
    }

    fn adopt(&mut self, inputs: &mut dyn Iterator<Item = Input>) -> bool {
        self.adopt_tagged(&mut inputs.enumerate()).is_some()
    }

    /// Puts a board in the place of the one at index `case`.
    fn replacing(&self, case: usize) -> impl Fn(Board) -> Input + use<> {
        let (before, after) = (self.input.0[..case].to_vec(), self.input.0[case + 1..].to_vec());
        move |board| {
            Input(before.iter().cloned().chain([board]).chain(after.iter().cloned()).collect())
        }
    }

    /// Tries inputs that were found in another way.
    pub fn offer(&mut self, inputs: &mut dyn Iterator<Item = Input>, until: u32) -> bool {
        self.until = until;
        self.adopt(inputs)
    }

    /// Cuts cases, rows and columns.
    pub fn cut(&mut self, until: u32) {
        self.until = until;
        while self.cut_cases() | self.each_board(Self::cut_lines) {}
    }

    /// Cuts, and makes all that is left as plain as it can be. Returns whether it got to the end.
    pub fn tidy(&mut self, until: u32) -> bool {
        let steps = [Self::lower_numbers, Self::simplify_cells, Self::move_points];
        loop {
            self.cut(until);
            if !steps.into_iter().fold(false, |any, step| self.each_board(step) | any) {
                return self.may_go_on();
            }
        }
    }

    /// Changes a small input at random while it fails, until some cut works again. It ends once the
    /// input has no more than `enough` cells.
    pub fn perturb(&mut self, enough: usize, until: u32) {
        let (problem, rng) = (self.problem, &mut Rng::keyed([self.problem.name, "shrink"], [0, 0]));
        let (mut smallest, mut changes) = (self.input.clone(), 0..FRUITLESS_CHANGES);
        self.until = until;
        while (enough + 1..=PERTURBED_CELLS).contains(&smallest.cells()) {
            let input = self.input.clone();
            let changed = |_| -> Option<Input> {
                let (mut input, case) = (input.clone(), rng.below(input.0.len()));
                for _ in 0..rng.between(1, 3) {
                    input.0[case] = problem.changed(&input.0[case], rng)?;
                }
                Some(input)
            };
            let others = changes.by_ref().filter_map(changed).filter(|other| *other != input);
            let Some((_, other)) = self.first_failing(&mut others.enumerate()) else { break };
            self.input = other;
            if self.each_board(|own, case| own.cut_slices(case, Size::square(1))) {
                self.cut(until);
                (smallest, changes) = (self.input.clone(), 0..FRUITLESS_CHANGES);
            }
        }
        self.input = smallest;
    }

    fn each_board(&mut self, step: impl Fn(&mut Self, usize) -> bool) -> bool {
        (0..self.input.0.len())
            .fold(false, |any, case| (self.may_go_on() && step(self, case)) | any)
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
                if !self.adopt(&mut inputs.filter(|input| input.0.len() >= fewest)) {
                    break;
                }
            }
        }
        self.input.0.len() < before
    }

    /// Cuts ever finer slices. Both sides keep in step, so a short side is not left until last.
    fn cut_lines(&mut self, case: usize) -> bool {
        let Size { width, height } = self.input.0[case].size();
        let [mut columns, mut rows] = [width, height].map(thicknesses);
        let mut has_cut = false;
        loop {
            match Size::new(columns.next().unwrap_or(0), rows.next().unwrap_or(0)) {
                Size { width: 0, height: 0 } => return has_cut,
                thickness => has_cut |= self.cut_slices(case, thickness),
            }
        }
    }

    /// Cuts every slice of so many columns, or of so many rows, that can go.
    fn cut_slices(&mut self, case: usize, thickness: Size) -> bool {
        let (problem, replaced) = (self.problem, self.replacing(case));
        // The cuts before the last one that worked have just failed, so the next try starts there.
        let mut last_cut: Option<usize> = None;
        loop {
            let board = self.input.0[case].clone();
            let Size { width, height } = board.size();
            let kept = |len: usize, cut: &Range<usize>| {
                Vec::from_iter((0..len).filter(|at| !cut.contains(at)))
            };
            let without = |(index, [columns, rows]): (usize, [Range<usize>; 2])| {
                let (lines, board) = ([kept(width, &columns), kept(height, &rows)], &board);
                [MoveTo::Back, MoveTo::Forward].into_iter().filter_map(move |move_to| {
                    Some((index, problem.rearranged(board, [&lines[0], &lines[1]], move_to)?))
                })
            };
            let cuts = slices(board.size(), thickness, problem.sizes.is_square);
            let boards = cuts.into_iter().enumerate().skip(last_cut.unwrap_or(0)).flat_map(without);
            match self.adopt_tagged(&mut boards.map(|(index, board)| (index, replaced(board)))) {
                None => return last_cut.is_some(),
                found => last_cut = found,
            }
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
        let replaced = self.replacing(case);
        self.adopt(&mut changes.filter_map(changed).map(replaced))
    }

    /// Makes cells plainer: long stretches at once, and then one at a time.
    fn simplify_cells(&mut self, case: usize) -> bool {
        let (problem, terrain) = (self.problem, &self.problem.terrain);
        let (len, mut has_changed) = (self.input.0[case].cells.items().len(), false);
        let fill = |board: &mut Board, (stretch, plain): (Range<usize>, Cell)| {
            let is_needed = |cell: Cell| stretch.len() > 1 && problem.is_marker(cell);
            let cells = board.cells.items_mut()[stretch.clone()].iter_mut();
            cells.filter(|cell| !is_needed(**cell)).for_each(|cell| *cell = plain.min(*cell));
        };
        for stretch in [len].into_iter().chain(halves(len)).filter(|&stretch| stretch > 1) {
            for first in (0..len).step_by(stretch) {
                let cells = first..len.min(first + stretch);
                // Each change copies the board, so a stretch that is plain already is passed over.
                let is_plain = |&cell: &Cell| cell <= terrain[0] || problem.is_marker(cell);
                if !self.input.0[case].cells.items()[cells.clone()].iter().all(is_plain)
                    && self.may_go_on()
                {
                    has_changed |= self.change(case, [(cells, terrain[0])].into_iter(), fill);
                }
            }
        }
        for index in 0..len {
            while self.input.0[case].cells.items()[index] > Cell(0) && self.may_go_on() {
                let Cell(own) = self.input.0[case].cells.items()[index];
                let nearer = halves(own as usize).map(|step| Cell(own - step as u32));
                let tries_all = own < SHORT_ALPHABET && !problem.is_marker(Cell(own));
                let all = (0..if tries_all { own } else { 0 }).map(Cell);
                let likely = terrain.iter().copied().take(3).chain(nearer);
                let plainer = likely.chain(all).filter(|cell| cell.0 < own);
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
fn slices(size: Size, thickness: Size, is_square: bool) -> Vec<[Range<usize>; 2]> {
    let along = |len: usize, thickness: usize| -> Vec<Range<usize>> {
        let Some(last) = len.checked_sub(thickness).filter(|&last| last > 0 && thickness > 0)
        else {
            return Vec::new();
        };
        let step = if thickness <= THIN && len <= SHORT_SIDE { 1 } else { thickness };
        let firsts = [last].into_iter().chain((0..last).step_by(step));
        firsts.map(|first| first..first + thickness).collect()
    };
    let (columns, rows) =
        (along(size.width, thickness.width), along(size.height, thickness.height));
    if !is_square {
        let rows = rows.into_iter().map(|rows| [0..0, rows]);
        return rows.chain(columns.into_iter().map(|columns| [columns, 0..0])).collect();
    }
    let is_free = (thickness.width == 1 && size.width <= SMALL_SQUARE) || rows.len() <= 4;
    let mut cuts: Vec<[Range<usize>; 2]> = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let partners =
            columns.iter().enumerate().filter(|&(x, _)| is_free || x == y || x < 2 || y < 2);
        cuts.extend(partners.map(|(_, column)| [column.clone(), row.clone()]));
    }
    cuts
}
