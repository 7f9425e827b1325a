//! Breadth-first search in which one level is one mirror.
//!
//! A beam lights a whole straight run of free cells at no cost, so a run is lit in one loop
//! with no queue in between. Every cell that it lights for the first time can hold a mirror, and
//! so starts a run across it on the next level. The levels take turns between the two axes.
//!
//! A cell remembers along which axes it was lit, so each run is lit once.

use crate::laser::{FREE, Laser};
use slidebench_model::search::Trail;
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// One level for each mirror; each straight run of free cells is lit once.
#[derive(Clone, Copy, Debug, Default)]
pub struct RayBfs;

/// Two bits that a free cell's symbol does not have, set in a copy of the board.
const LIT: [u8; 2] = [0x40, 0x80];
const SYMBOL: u8 = !(LIT[0] | LIT[1]);

impl Solver<Laser> for RayBfs {
    fn info(&self) -> Info {
        let idea = "One level per mirror; each straight run of free cells is lit once";
        Info::new("ray-bfs", Kind::Classic, idea, Complexity::Linear)
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (source, target) = (grid.cell(board.source()), grid.cell(board.target()));
        let axis_steps = [1, grid.stride() as isize];
        let mut cells = grid.framed().to_vec();
        let mut trail = Trail::<M>::new(cells.len());
        // A ray is a cell and, in the lowest bit, the axis along which to send a beam from it.
        let mut level: Vec<u32> = vec![2 * source as u32, 2 * source as u32 + 1];
        let mut next_level: Vec<u32> = Vec::new();
        (1..=level.len()).for_each(|queued| probe.push(queued));

        let mut mirrors: u32 = 0;
        while !level.is_empty() {
            for (taken, &ray) in level.iter().enumerate() {
                probe.pop(level.len() - taken - 1 + next_level.len());
                let (from, axis) = (ray as usize / 2, ray as usize % 2);
                if cells[from] & LIT[axis] != 0 {
                    continue;
                }
                probe.expand(from)?;
                cells[from] |= LIT[axis];
                for step in [axis_steps[axis], -axis_steps[axis]] {
                    let mut at = from.wrapping_add_signed(step);
                    probe.scan(at);
                    while cells[at] & SYMBOL == FREE {
                        if cells[at] == FREE {
                            trail.link(at, from);
                            next_level.push((2 * at + (axis ^ 1)) as u32);
                            probe.push(level.len() - taken - 1 + next_level.len());
                        }
                        cells[at] |= LIT[axis];
                        at = at.wrapping_add_signed(step);
                        probe.scan(at);
                    }
                }
                if cells[target] != FREE {
                    probe.route(|| trail.route_to(target, |cell| grid.pos(cell)));
                    return Ok(mirrors.into());
                }
            }
            std::mem::swap(&mut level, &mut next_level);
            next_level.clear();
            mirrors += 1;
        }
        Ok(Answer::Unreachable)
    }
}
