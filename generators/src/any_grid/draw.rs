//! From a recipe to a legal input: the family's shape, filled in with the problem's cells.

use std::collections::VecDeque;

use slidebench_model::problem::{
    Board, Cell, CellSet, Count, Input, Matrix, PreferredPlace, Problem, Sizes, positions,
};
use slidebench_model::{Heading, Pos, Rng, Size};

use super::{Placement, ShapeCell, ShapeRecipe};

/// Cells that look like headings, in the order of [`Heading::ALL`].
const ARROWS: [&str; 3] = ["^>v<", "URDL", "NESW"];
/// So many markers get a place on the floor. Any others go anywhere.
const PLACED_MARKERS: usize = 8;

impl ShapeRecipe {
    /// The input of this size, if the problem's rules can be kept.
    pub fn input(&self, problem: &Problem, size: Size) -> Option<Input> {
        let board = |case: u64| self.board(problem, size, case);
        let fits = self.cases.saturating_mul(size.cells()) <= Sizes::MOST_CELLS;
        let boards = fits.then(|| (0..self.cases as u64).map(board).collect::<Option<_>>())??;
        Some(Input(boards)).filter(|input| problem.check(input).is_ok())
    }

    /// Each case of an input gets random details of its own.
    pub fn board(&self, problem: &Problem, size: Size, case: u64) -> Option<Board> {
        if !problem.sizes.allows(size) {
            return None;
        }
        // The first stream chooses what holds at every size, and the second the details.
        let choices = &mut Rng::keyed(["any grid", self.family.name], [self.seed, 1]);
        let rng = &mut Rng::keyed([self.family.name, "any grid"], [self.seed, case]);
        let is_transposed = self.seed > 0 && choices.chance(50);
        let (others, arrows) = (self.others(problem, choices), self.arrows(problem, choices));

        let margin = usize::from(
            (problem.border.is_some() || self.is_walled) && size.width.min(size.height) > 2,
        );
        let inner = Size::new(size.width - 2 * margin, size.height - 2 * margin);
        let shape = self.family.shape(inner, self.density, is_transposed, rng);
        let mut cell_of = |shape_cell: ShapeCell| match shape_cell {
            ShapeCell::Floor if self.family.has_walls && rng.chance(self.mix) => others.random(rng),
            ShapeCell::Floor => self.floor,
            ShapeCell::Wall => self.wall,
            ShapeCell::Arrow(heading) => arrows[heading as usize],
            ShapeCell::End => self.mark.unwrap_or(self.floor),
        };
        let tile = Matrix::from_fn(shape.size(), |pos| cell_of(shape[pos]));
        // A shape that is smaller than the board is repeated. A border is drawn over the frame later.
        let in_tile = |pos: Pos| {
            let along = |at: usize, len: usize| at.saturating_sub(margin) % len;
            Pos::new(along(pos.x, tile.size().width), along(pos.y, tile.size().height))
        };
        let is_inside = |pos: Pos| {
            (margin..margin + inner.width).contains(&pos.x)
                && (margin..margin + inner.height).contains(&pos.y)
        };
        let mut cells =
            Matrix::from_fn(
                size,
                |pos| if is_inside(pos) { tile[in_tile(pos)] } else { self.wall },
            );

        let least = |count: &Count| std::iter::repeat_n(count.cell, *count.times.start());
        let markers = problem.counts.iter().filter(|at| problem.is_marker(at.cell)).flat_map(least);
        let markers: Vec<Cell> = markers.take(PLACED_MARKERS).collect();
        let mark = self.mark.filter(|_| !shape.items().contains(&ShapeCell::End));
        let count = problem.points.len() + markers.len() + usize::from(mark.is_some());
        let is_open =
            |pos: Pos| shape[in_tile(Pos::new(pos.x + margin, pos.y + margin))] != ShapeCell::Wall;
        let places = self.places(&Matrix::from_fn(inner, is_open), count, rng);
        let mut places = places.into_iter().map(|pos| Pos::new(pos.x + margin, pos.y + margin));
        let points = places.by_ref().take(problem.points.len()).collect();
        let preferred = markers
            .into_iter()
            .zip(places.by_ref())
            .map(|(cell, pos)| PreferredPlace { cell, pos })
            .collect();
        mark.zip(places.next()).into_iter().for_each(|(cell, pos)| cells[pos] = cell);
        problem.fit(Board { cells, numbers: self.numbers.clone(), points }, preferred, rng)
    }

    /// The cells that are mixed into the floor. Half of the seeds use only a few kinds, so that
    /// those kinds lie next to each other more often.
    fn others(&self, problem: &Problem, rng: &mut Rng) -> CellSet {
        let is_free = |cell: Cell| {
            let times = problem.times_of(cell);
            times.start() < times.end()
        };
        let mut ranges: Vec<_> = problem.alphabet.ranges().collect();
        ranges.retain(|at| *at != (self.wall..=self.wall) && is_free(*at.start()));
        if ranges.is_empty() {
            return CellSet(vec![self.floor..=self.floor]);
        }
        if self.seed > 0 && rng.chance(50) {
            ranges = (0..rng.between(1, 4)).map(|_| rng.pick(&ranges).clone()).collect();
        }
        // A long range may be narrowed to its four lowest or highest values. Few values cause ties,
        // and high ones cause large sums.
        for range in ranges.iter_mut().filter(|at| at.start() < at.end() && self.seed > 0) {
            let (first, last) = (range.start().0, range.end().0);
            let [low, high] = *rng.pick(&[[first, last], [first, first + 3], [last - 3, last]]);
            *range = Cell(low)..=Cell(high);
        }
        CellSet(ranges)
    }

    /// A cell for each heading. Even seeds use a set from `ARROWS` if the problem has one, and
    /// otherwise the cells are random.
    fn arrows(&self, problem: &Problem, rng: &mut Rng) -> Vec<Cell> {
        let cells =
            |set: &&str| set.chars().map(|c| problem.alphabet.cell(&c.to_string())).collect();
        let alike: Option<Vec<Cell>> = ARROWS.iter().find_map(cells);
        let terrain = &problem.terrain;
        let any = Heading::ALL.map(|_| *rng.pick(terrain)).into();
        alike.filter(|_| self.seed.is_multiple_of(2)).unwrap_or(any)
    }

    /// Places for so many points and markers: the two ends, and then any that are open.
    fn places(&self, open: &Matrix<bool>, count: usize, rng: &mut Rng) -> Vec<Pos> {
        let size = open.size();
        let (right, bottom) = (size.width - 1, size.height - 1);
        let any = |rng: &mut Rng| {
            let found = (0..20).map(|_| rng.pos_in(size)).find(|&pos| open[pos]);
            found.or_else(|| positions(size).find(|&pos| open[pos])).unwrap_or(Pos::new(0, 0))
        };
        let mut places: Vec<Pos> = match self.ends {
            _ if count == 0 => Vec::new(),
            Placement::Far => {
                // Of a few starts, one is likely to be in the largest open area.
                let floods = [(); 3].map(|()| flood(open, any(rng)));
                let (first, _) =
                    floods.into_iter().max_by_key(|&(_, area)| area).expect("there are three");
                vec![first, flood(open, first).0]
            }
            Placement::MainCorners => vec![Pos::new(0, 0), Pos::new(right, bottom)],
            Placement::OtherCorners => vec![Pos::new(right, 0), Pos::new(0, bottom)],
            Placement::CentreAndCorner => vec![Pos::new(right / 2, bottom / 2), Pos::new(0, 0)],
            Placement::Near => {
                let (first, apart) = (any(rng), rng.below(3));
                let y = (first.y + rng.below(2)).min(bottom);
                vec![first, Pos::new((first.x + apart).min(right), y)]
            }
            Placement::Random => Vec::new(),
        };
        if self.seed % 4 == 3 {
            places.reverse();
        }
        places.resize_with(count, || any(rng));
        places
    }
}

/// The open cell that is the most steps from a start, and how many cells can be reached.
fn flood(open: &Matrix<bool>, start: Pos) -> (Pos, usize) {
    let (mut unseen, mut queue) = (open.clone(), VecDeque::from([start]));
    let (mut farthest, mut area) = (start, 0);
    unseen[start] = false;
    while let Some(pos) = queue.pop_front() {
        (farthest, area) = (pos, area + 1);
        for next in Heading::ALL.map(|heading| pos.step(heading)) {
            if unseen.contains(next) && std::mem::take(&mut unseen[next]) {
                queue.push_back(next);
            }
        }
    }
    (farthest, area)
}
