//! Many queries on one map: drawing them, finding their answers, and checking a solver on them.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use slidebench_model::{Answer, Grid, Pair, Pos, Query, Rng, Role, Spec, find_markers};

use crate::solve::Ready;
use crate::{Contestant, Failure, Puzzle, ValidBoard};

/// A query is given up after so many starts that the map refuses.
const TRIES: usize = 100;

/// A query with its right answer.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Asked {
    pub query: Query,
    pub expected: Answer,
}

/// A map, which is held once, and some queries that it has.
#[derive(Clone, Debug)]
pub struct Queries {
    pub map: Arc<dyn ValidBoard>,
    pub asked: Vec<Asked>,
}

/// A copy of a board, whose ends can be moved.
pub struct Movable(Arc<dyn ValidBoard>);

impl Movable {
    pub fn of(puzzle: &Puzzle, board: &dyn ValidBoard) -> Self {
        Self(puzzle.validate(board.to_grid()).expect("it was a board"))
    }

    pub fn board(&mut self) -> &mut (dyn ValidBoard + 'static) {
        Arc::get_mut(&mut self.0).expect("it is never shared")
    }

    /// The board with these ends, if the map has such a query.
    pub fn at(&mut self, query: Query) -> Option<&(dyn ValidBoard + 'static)> {
        self.board().set_query(query).then_some(&*self.0)
    }

    fn asked(&mut self, puzzle: &Puzzle, query: Query) -> Option<Asked> {
        Some(Asked { query, expected: puzzle.answer(self.at(query)?)? })
    }
}

/// Where a board's goal is, which is its last marker.
fn goal_of(spec: &Spec, grid: &Grid) -> Option<Pos> {
    find_markers(grid, spec.tiles).ok()?.pop()
}

/// A cell that is joined to `from` by floor, within so many per cent of the farthest one's steps.
fn within_reach(grid: &Grid, is_floor: &[bool], from: usize, percent: usize, rng: &mut Rng) -> Pos {
    let (mut is_new, mut area, mut rings) = (is_floor.to_vec(), vec![from], vec![0]);
    is_new[from] = false;
    while let Some(&done) = rings.last().filter(|&&done| done < area.len()) {
        rings.push(area.len());
        for index in done..area.len() {
            let around = grid.steps().map(|step| area[index].wrapping_add_signed(step));
            area.extend(around.into_iter().filter(|&next| std::mem::take(&mut is_new[next])));
        }
    }
    let reach = &area[1..rings[1 + ((rings.len() - 2) * percent).div_ceil(100)]];
    grid.pos(reach.get(rng.below(reach.len())).copied().unwrap_or(from))
}

impl Queries {
    /// Random queries, which depend only on the map and the numbers. A start is any floor. Its goal
    /// is within `percent` of the farthest floor that is joined to it, or else, if the map has no
    /// such query, the board's own. There are fewer than `count` if the map has hardly any.
    pub fn drawn(
        puzzle: &Puzzle,
        map: Arc<dyn ValidBoard>,
        count: usize,
        percent: usize,
        seed: u64,
    ) -> Self {
        let (grid, walls) = (map.to_grid(), puzzle.spec.symbols(Role::Obstacle));
        let is_floor = |symbol: &u8| *symbol != Grid::EDGE && !walls.contains(symbol);
        let is_floor: Vec<bool> = grid.framed().iter().map(is_floor).collect();
        let floors: Vec<usize> = grid.body().filter(|&cell| is_floor[cell]).collect();
        let goal = goal_of(&puzzle.spec, &grid);
        let one = |board: &mut Movable, number: usize| -> Option<Asked> {
            let rng = &mut Rng::keyed([puzzle.spec.name, "queries"], [seed, number as u64]);
            (0..TRIES).find_map(|_| {
                let start = *floors.get(rng.below(floors.len()))?;
                let ends = [Some(within_reach(&grid, &is_floor, start, percent, rng)), goal];
                let from = grid.pos(start);
                ends.into_iter().flatten().find_map(|to| board.asked(puzzle, Query { from, to }))
            })
        };
        let all = (0..count).into_par_iter().map_init(|| Movable::of(puzzle, &*map), one);
        Self { asked: all.flatten().collect(), map }
    }

    /// The pairs of a scenario, all of which the map must have.
    ///
    /// The oracle would take minutes on a long scenario. So a length is taken as right if the file
    /// lists it and the fastest solver has a route of it, and the oracle decides the rest.
    pub fn of_scenario(puzzle: &Puzzle, map: Arc<dyn ValidBoard>, pairs: &[Pair]) -> Self {
        let fastest = puzzle.by_speed().first().map(|&index| puzzle.solver(index));
        let fastest = fastest.filter(|_| puzzle.spec.has_listed_lengths);
        let some = |pairs: &[Pair]| -> Vec<Asked> {
            let mut board = Movable::of(puzzle, &*map);
            let mut ready = fastest.map(|solver| Ready::new(solver, Some(&*map), true));
            let one = |&Pair { query, listed, .. }: &Pair| -> Option<Asked> {
                let moved = board.at(query)?;
                match ready.as_mut().map(|solver| solver.answer(moved)) {
                    Some(Ok((expected, _)))
                        if listed.agrees_with(puzzle.spec.in_units(expected)) =>
                    {
                        Some(Asked { query, expected })
                    }
                    _ => board.asked(puzzle, query),
                }
            };
            pairs.iter().map(one).collect::<Option<_>>().expect("the map has these queries")
        };
        let parts = pairs.par_chunks(pairs.len().div_ceil(8 * rayon::current_num_threads()).max(1));
        Self { asked: parts.flat_map_iter(some).collect(), map }
    }

    /// Queries of every kind for a check: also those without a route, and those from a cell to itself.
    pub(crate) fn for_a_check(puzzle: &Puzzle, map: Arc<dyn ValidBoard>, tries: usize) -> Self {
        let (size, goal) = (map.size(), goal_of(&puzzle.spec, &map.to_grid()));
        let (mut board, rng) =
            (Movable::of(puzzle, &*map), &mut Rng::keyed(["check", "queries"], [0, 0]));
        let one = |number: usize| {
            let (from, any) = (rng.pos_in(size), rng.pos_in(size));
            let to = match number % 8 {
                7 => from,
                own if own % 2 == 0 => goal?,
                _ => any,
            };
            board.asked(puzzle, Query { from, to })
        };
        Self { asked: (0..tries).filter_map(one).collect(), map }
    }

    /// Has both builds of a solver prepare the map, and checks their answers and routes.
    pub(crate) fn check(&self, puzzle: &Puzzle, solver: &dyn Contestant) -> Result<(), Failure> {
        let mut board = Movable::of(puzzle, &*self.map);
        // The build that counts goes first, since only that one can be stopped.
        for is_metered in [true, false] {
            let mut ready = Ready::new(solver, Some(&*self.map), is_metered);
            for &Asked { query, expected } in &self.asked {
                let failure = match ready.answer(board.at(query).expect("the map has its queries"))
                {
                    Ok((got, _)) if got == expected => continue,
                    Ok((got, _)) => Failure::WrongAnswer(got),
                    Err(failure) => failure,
                };
                return Err(Failure::OnQuery { query, expected, failure: Box::new(failure) });
            }
        }
        Ok(())
    }
}
