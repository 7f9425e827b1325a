//! The graph that both library peers search. What differs between them is the library.
//!
//! A library pays a hash lookup for every edge, so the graph has as few as it can: a node is a
//! stop with the axis along which it will slide, as in `two-slides`. It is never built. A node's
//! slides are worked out when the library asks for them.

use crate::ice::{EXIT, Ice, ROCK, time_of};
use slidebench_model::search::SharedProbe;
use slidebench_model::{Grid, Pos, Probe, Stopped};

/// A cell, and in the lowest bit an axis.
pub(super) type Node = u32;

/// An edge of the graph.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub(super) from: Node,
    pub(super) to: Node,
    pub(super) time: u32,
}

pub(super) struct StopGraph<'a, M> {
    grid: &'a Grid,
    start: Node,
    pub(super) exit: Node,
    probe: SharedProbe<'a, M>,
}

impl<'a, M: Probe> StopGraph<'a, M> {
    /// A library takes one start, so this node leads to the start along each axis. It is in the frame.
    pub(super) const ORIGIN: Node = 0;

    pub(super) fn of(board: &'a Ice, probe: &'a mut M) -> Self {
        let grid = board.floor();
        let [start, exit] = [board.start(), board.exit()].map(|pos| 2 * grid.cell(pos) as Node);
        Self { grid, start, exit, probe: SharedProbe::new(probe) }
    }

    /// Every node is below this.
    pub(super) fn node_bound(&self) -> usize {
        2 * self.grid.framed().len()
    }

    /// The slides from a node. Once the budget is spent there are none, which ends the search.
    #[inline(always)]
    pub(super) fn slides_from(&self, node: Node) -> [Option<Slide>; 2] {
        if node == Self::ORIGIN {
            return [0, 1].map(|axis| Some(Slide { from: node, to: self.start + axis, time: 0 }));
        } else if !self.probe.expand(node as usize / 2) {
            return [None; 2];
        }
        let step = if node.is_multiple_of(2) { 1 } else { self.grid.stride() as isize };
        [self.slide(node, step), self.slide(node, -step)]
    }

    #[inline(always)]
    fn slide(&self, node: Node, step: isize) -> Option<Slide> {
        let (cells, from, axis) = (self.grid.framed(), node as usize / 2, node % 2);
        let (mut ahead, mut time) = (from.wrapping_add_signed(step), 0);
        self.probe.scan(ahead);
        while let Some(cost) = time_of(cells[ahead]) {
            time += cost;
            ahead = ahead.wrapping_add_signed(step);
            self.probe.scan(ahead);
        }
        let stop = ahead.wrapping_add_signed(-step);
        let to = match cells[ahead] {
            ROCK if stop != from => 2 * stop as Node + (axis ^ 1),
            EXIT => self.exit,
            _ => return None,
        };
        Some(Slide { from: node, to, time })
    }

    /// Gives the probe back, unless the search was cut short.
    pub(super) fn finish(self) -> Result<&'a mut M, Stopped> {
        self.probe.finish()
    }
}

/// The places along a path from the origin.
pub(super) fn places(grid: &Grid, path: &[Node]) -> impl Iterator<Item = Pos> {
    path.iter().skip(1).map(|&node| grid.pos(node as usize / 2))
}
