//! A* with a differential heuristic.
//!
//! Preparing finds the distance of every cell from a few landmarks. If the goal is 90 from a landmark
//! and a cell is 20 from it, the two are at least 70 apart, walls included. That bound is best when
//! one of the two lies behind the other as seen from the landmark. So each landmark is put as far as
//! possible from those before it, at the rim of the map.

use super::frontier::{Arrival, Frontier};
use super::stepping::{self, for_each_step};
use crate::walk::Walk;
use slidebench_model::{Answer, Complexity, Grid, Info, Kind, Prepared, Probe, Solver, Stopped};

/// A cell's distances then fill one cache line.
const LANDMARKS: usize = 8;

/// They are all 0 for a cell that the landmarks do not reach.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Distances([u64; LANDMARKS]);

/// [`AStar`](super::AStar) with the distances from eight landmarks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Landmarks;

impl Solver<Walk> for Landmarks {
    fn info(&self) -> Info {
        let idea = "Like a-star, with a better bound from the stored distances to 8 landmarks";
        Info::new("landmarks", Kind::Classic, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Walk, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(
        &self,
        map: &Walk,
        probe: &mut M,
    ) -> Result<Prepared<'_, Walk, M>, Stopped> {
        let mut frontier = Frontier::new(map.floor().framed().len());
        let table = distances(map.floor(), &mut frontier, probe)?;
        Ok(Box::new(move |board, probe| {
            let goal = board.goal();
            let Distances(of_goal) = table[board.floor().cell(goal)];
            let bound = |cell: usize, pos| {
                let gaps = table[cell].0.iter().zip(of_goal).map(|(own, goal)| own.abs_diff(goal));
                gaps.fold(Walk::octile(pos, goal), u64::max)
            };
            stepping::search(board, &mut frontier, bound, probe)
        }))
    }
}

fn distances<M: Probe>(
    grid: &Grid,
    frontier: &mut Frontier<M>,
    probe: &mut M,
) -> Result<Vec<Distances>, Stopped> {
    let mut table = vec![Distances::default(); grid.framed().len()];
    let mut landmark = rim_of_largest_area(grid);
    probe.scan_all(grid)?;
    for index in 0..LANDMARKS {
        let mut farthest = 0;
        frontier.restart(landmark, probe);
        while let Some(Arrival { node: from, cost, .. }) = frontier.take(probe) {
            probe.expand(from)?;
            table[from].0[index] = cost;
            let nearest = table[from].0[..index].iter().fold(cost, |least, &own| least.min(own));
            if nearest > farthest {
                (farthest, landmark) = (nearest, from);
            }
            for_each_step(
                grid,
                from,
                #[inline(always)]
                |_, next, step| {
                    probe.scan(next);
                    frontier.offer(Arrival::at(next, cost + step), from, || 0, probe);
                },
            );
        }
    }
    frontier.clear();
    Ok(table)
}

/// The last cell that a flood of the largest open area reaches.
fn rim_of_largest_area(grid: &Grid) -> usize {
    let mut is_new: Vec<bool> = grid.framed().iter().map(|&cell| cell == Walk::FREE).collect();
    let (mut area, mut largest, mut rim): (Vec<usize>, usize, usize) = (Vec::new(), 0, 0);
    for first in grid.body() {
        area.extend(std::mem::take(&mut is_new[first]).then_some(first));
        let mut done = 0;
        while let Some(&cell) = area.get(done) {
            let around = grid.steps().map(|step| cell.wrapping_add_signed(step));
            area.extend(around.into_iter().filter(|&next| std::mem::take(&mut is_new[next])));
            done += 1;
        }
        if done > largest {
            (largest, rim) = (done, area[done - 1]);
        }
        area.clear();
    }
    rim
}
