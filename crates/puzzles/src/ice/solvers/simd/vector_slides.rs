//! The steps between `two-slides` and `simd`, for the study of where its lead comes from.
//!
//! This is the search of `two-slides`, with the vector slides of `simd`. It still takes the stops
//! one by one from a queue, so each slide must wait for the one before it.

use std::marker::PhantomData;

use fearless_simd::{Level, Simd, dispatch};

use super::lookahead::{BACKWARD, FORWARD};
use super::slide::{End, Slides};
use super::stop_list::Stop;
use super::{ACROSS, DOWN};
use crate::ice::Ice;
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
    let (start, exit) = (grid.cell(board.start()), grid.cell(board.exit()));
    let mut slides = Slides::on(simd, grid);
    let mut best = vec![u32::MAX; grid.framed().len()];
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
            probe.route(|| trail.route_to(exit, |cell| grid.pos(cell)));
            return Ok(time.into());
        }
        if time > best[from] {
            continue;
        }
        probe.expand(from)?;
        let here = Stop::new(time, from);
        let ends = if axis == ACROSS {
            [
                slides.slide::<ACROSS, FORWARD>(here, probe),
                slides.slide::<ACROSS, BACKWARD>(here, probe),
            ]
        } else {
            [
                slides.slide::<DOWN, FORWARD>(here, probe),
                slides.slide::<DOWN, BACKWARD>(here, probe),
            ]
        };
        for end in ends {
            let (stop, arrival) = match end {
                End::Rock(stop) => (stop.cell(), stop.time()),
                End::Exit { time } => (exit, time),
                End::NoMove => continue,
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
