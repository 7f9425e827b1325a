//! Making a board of some terrain.

use super::{FREE, WALL};
use crate::GOAL;
use slidebench_model::{Grid, Pos, Rng, Values};

/// The largest open area alone, with a start on any of its cells and a goal that is far from that.
pub(super) fn with_ends(terrain: &Grid, values: &Values, rng: &mut Rng) -> Grid {
    let mut steps: Vec<u32> = vec![u32::MAX; terrain.framed().len()];
    let mut largest: Vec<usize> = Vec::new();
    for cell in terrain.body() {
        if terrain.framed()[cell] == FREE && steps[cell] == u32::MAX {
            largest = std::cmp::max_by_key(flood(terrain, cell, &mut steps), largest, Vec::len);
        }
    }
    let mut grid = Grid::filled(terrain.size(), WALL);
    let [start, goal] = if largest.len() < 2 {
        [Pos::new(0, 0), Pos::new(1, 0)]
    } else {
        largest.iter().for_each(|&cell| grid[terrain.pos(cell)] = FREE);
        steps.fill(u32::MAX);
        let area = flood(terrain, *rng.pick(&largest), &mut steps);
        let wanted = (steps[area[area.len() - 1]] as usize * values.whole(GOAL.name)).div_ceil(100);
        let at_distance = area.iter().copied().filter(|&cell| steps[cell] as usize == wanted);
        [area[0], *rng.pick(&at_distance.collect::<Vec<usize>>())].map(|cell| terrain.pos(cell))
    };
    (grid[start], grid[goal]) = (b'S', b'G');
    grid
}

/// The cells that are joined to one, nearest first. Each gets its number of straight steps.
fn flood(terrain: &Grid, from: usize, steps: &mut [u32]) -> Vec<usize> {
    let (mut area, mut done) = (vec![from], 0);
    steps[from] = 0;
    while let Some(&cell) = area.get(done) {
        for next in terrain.steps().map(|step| cell.wrapping_add_signed(step)) {
            if terrain.framed()[next] == FREE && steps[next] == u32::MAX {
                steps[next] = steps[cell] + 1;
                area.push(next);
            }
        }
        done += 1;
    }
    area
}
