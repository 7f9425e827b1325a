//! The way from the start, for as long as there is no choice.
//!
//! That needs no table of times and no copy of the board. So a board that is one corridor, or whose
//! start is shut in, never pays for them.

use fearless_simd::Simd;

use super::lines::stored;
use super::slide::{BACKWARD, FORWARD, LOOKAHEAD, Lookahead};
use super::{ACROSS, DOWN};
use crate::model::{Grid, Pos, Probe, Stopped};
use crate::puzzles::ice::{EXIT, Ice, ROCK, time_of};

/// The slides that every best route begins with.
pub(super) struct Corridor {
    /// Where they end. It may be the start, or the exit.
    pub(super) end: Pos,
    pub(super) time: u32,
    /// The stops before the end, if the probe listens.
    pub(super) stops: Vec<Pos>,
}

/// Follows the corridor. It is `None` if that ends where no slide leads on.
#[inline(always)]
pub(super) fn follow<S: Simd, M: Probe>(
    simd: S,
    board: &Ice,
    probe: &mut M,
) -> Result<Option<Corridor>, Stopped> {
    let (grid, stride) = (board.floor(), board.floor().stride() as isize);
    let mut walk = Walk {
        grid,
        from: grid.cell(board.start()),
        moves: 0,
        last: Move::default(),
        walked: 0,
        probe,
    };
    let (mut time, mut stops, mut axis) = (0, Vec::new(), None);
    // A corridor may be a ring, so it is left to the search once it is longer than the board.
    while grid.framed()[walk.from] != EXIT && walk.walked <= grid.size().cells() {
        walk.probe.expand(walk.from)?;
        walk.moves = 0;
        if axis != Some(DOWN) {
            walk.along_row::<S, FORWARD>(simd);
            walk.along_row::<S, BACKWARD>(simd);
        }
        let moves_along_row = walk.moves;
        if axis != Some(ACROSS) && walk.moves < 2 {
            walk.along_column(stride);
            walk.along_column(-stride);
        }
        match walk.moves {
            0 => return Ok(None),
            1 => axis = Some(if moves_along_row == 1 { DOWN } else { ACROSS }),
            _ => break,
        }
        if M::ON {
            stops.push(grid.pos(walk.from));
        }
        (walk.from, time) = (walk.last.stop, time + walk.last.time);
    }
    Ok(Some(Corridor { end: grid.pos(walk.from), time, stops }))
}

#[derive(Clone, Copy, Default)]
struct Move {
    stop: usize,
    time: u32,
}

/// Slides on the board as it is.
struct Walk<'a, M> {
    grid: &'a Grid,
    from: usize,
    /// How many of the slides from there were moves, and the last of them.
    moves: u32,
    last: Move,
    /// The cells that all slides so far have looked at.
    walked: usize,
    probe: &'a mut M,
}

impl<M: Probe> Walk<'_, M> {
    #[inline(always)]
    fn along_row<S: Simd, const WAY: isize>(&mut self, simd: S) {
        let (mut at, mut time) = (self.from, 0);
        while time_of(self.grid.framed()[at.wrapping_add_signed(WAY)]).is_some() {
            let lookahead =
                Lookahead::<S, WAY>(stored(simd, self.grid, Lookahead::<S, WAY>::first(at)));
            let ice = lookahead.ice();
            time += lookahead.over(ice).time;
            at = at.wrapping_add_signed(WAY * ice as isize);
            if ice < LOOKAHEAD {
                break;
            }
        }
        self.end(Move { stop: at, time }, WAY, at.abs_diff(self.from));
    }

    #[inline(always)]
    fn along_column(&mut self, step: isize) {
        let (mut at, mut time, mut cells) = (self.from, 0, 0);
        while let Some(cost) = time_of(self.grid.framed()[at.wrapping_add_signed(step)]) {
            (at, time, cells) = (at.wrapping_add_signed(step), time + cost, cells + 1);
        }
        self.end(Move { stop: at, time }, step, cells);
    }

    /// Ends a slide over so many cells of ice.
    #[inline(always)]
    fn end(&mut self, over_ice: Move, step: isize, cells: usize) {
        if M::ON {
            let passed =
                (1..=cells as isize + 1).map(|ahead| self.from.wrapping_add_signed(ahead * step));
            passed.for_each(|cell| self.probe.scan(cell));
        }
        self.walked += cells + 1;
        let ahead = over_ice.stop.wrapping_add_signed(step);
        self.last = match self.grid.framed()[ahead] {
            ROCK if cells > 0 => over_ice,
            EXIT => Move { stop: ahead, ..over_ice },
            _ => return,
        };
        self.moves += 1;
    }
}
