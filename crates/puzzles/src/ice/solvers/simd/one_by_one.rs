//! The steps between `two-slides` and `simd`, for the study of where its lead comes from.
//!
//! This is the search of `two-slides`, with the vector slides of `simd`. It still takes the stops
//! one by one from a queue, so each slide must wait for the one before it.

use std::marker::PhantomData;

use fearless_simd::{Level, Simd, dispatch};

use super::area::Area;
use super::lines::{Lines, blocker};
use super::slide::{BACKWARD, FORWARD, Shortcuts};
use super::{ACROSS, DOWN};
use crate::ice::{EXIT, Ice, ROCK};
use slidebench_model::search::{Entry, Queue, Trail};
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// Vector slides from one stop at a time, in the order of a queue.
#[derive(Debug)]
pub(crate) struct VectorSlides<Q> {
    info: Info,
    pub(crate) level: Level,
    queue: PhantomData<fn() -> Q>,
}

impl<Q> VectorSlides<Q> {
    pub(crate) fn new(name: &'static str, idea: &'static str) -> Self {
        let info = Info::new(name, Kind::Tuned, idea, Complexity::Linearithmic).variant();
        Self { info, level: Level::new(), queue: PhantomData }
    }
}

impl<Q: Queue> Solver<Ice> for VectorSlides<Q> {
    fn info(&self) -> Info {
        self.info
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        dispatch!(self.level, simd => search::<_, Q, M>(simd, board, probe))
    }
}

#[inline(always)]
fn search<S: Simd, Q: Queue, M: Probe>(
    simd: S,
    board: &Ice,
    probe: &mut M,
) -> Result<Answer, Stopped> {
    let grid = board.floor();
    let mut buffer = Vec::new();
    let lines = Lines::of(simd, grid, Area::whole(grid.size()), &mut buffer, probe)?;
    let (start, exit) = (lines.cell(board.start()), lines.cell(board.exit()));
    let mut shortcuts = Shortcuts::for_lines(lines);
    let mut best = vec![u32::MAX; lines.cell_bound()];
    let mut trail = Trail::<M>::new(best.len());
    let mut queue = Q::with_span(board.costliest_slide());
    best[start] = 0;
    for axis in [ACROSS, DOWN] {
        queue.push(0, 2 * start + axis);
        probe.push(queue.len());
    }

    while let Some(Entry { cost: time, state }) = queue.pop() {
        probe.pop(queue.len());
        let (from, axis) = (state / 2, state % 2);
        if from == exit {
            probe.route(|| trail.route_to(exit, |cell| lines.pos(cell)));
            return Ok(time.into());
        }
        if time > best[from] {
            continue;
        }
        lines.expand(from, probe)?;
        let index = [lines.index::<ACROSS>(from), lines.index::<DOWN>(from)][axis];
        let step = [lines.step::<ACROSS>(), lines.step::<DOWN>()][axis];
        let slides = [
            shortcuts.slide::<S, M, FORWARD>(simd, lines, index, probe),
            shortcuts.slide::<S, M, BACKWARD>(simd, lines, index, probe),
        ];
        for (slide, way) in slides.into_iter().zip([FORWARD, BACKWARD]) {
            let (cells, arrival) = (slide.cells as isize * way, time + slide.time);
            let stop = match lines.cells[index.wrapping_add_signed(cells + way)] {
                ahead if ahead == blocker(ROCK) => from.wrapping_add_signed(cells * step),
                ahead if ahead == blocker(EXIT) => exit,
                _ => continue,
            };
            if arrival < best[stop] {
                best[stop] = arrival;
                trail.link(stop, from);
                queue.push(arrival, 2 * stop + (axis ^ 1));
                probe.push(queue.len());
            }
        }
    }
    Ok(Answer::Unreachable)
}
