//! A round of only a few stops, as in a maze.
//!
//! There is then nothing for the processor to overlap. It pays to follow each stop as far as it
//! goes, and to let the processor guess its way ahead.

use fearless_simd::Simd;

use super::frontier::Round;
use super::lookahead::{BACKWARD, FORWARD};
use super::search::Search;
use super::slide::Slides;
use super::stop_list::{Stop, StopList};
use super::{ACROSS, DOWN};
use slidebench_model::{Probe, Stopped};

/// A round ends early once so many stops are before the horizon, or so many were repeated.
pub(super) const TOO_MANY: usize = 32;

/// Expands the stops of `early` and all that they lead to before the horizon. Both pairs of lists
/// are by axis.
#[inline(always)]
pub(super) fn expand<S: Simd, M: Probe>(
    search: &mut Search<'_, M>,
    slides: &mut Slides<'_, S>,
    early: &mut [StopList; 2],
    waiting: &mut [StopList; 2],
    round: Round,
) -> Result<Round, Stopped> {
    let cells = slides.grid.framed();
    let mut follower = Follower { search, slides, cells, early, waiting, round };
    while follower.early[ACROSS].len() + follower.early[DOWN].len() < TOO_MANY
        && follower.round.repeated < TOO_MANY
    {
        if let Some(stop) = follower.early[DOWN].pop() {
            follower.follow::<DOWN, ACROSS>(stop)?;
        } else if let Some(stop) = follower.early[ACROSS].pop() {
            follower.follow::<ACROSS, DOWN>(stop)?;
        } else {
            break;
        }
    }
    let round = follower.round;
    for (early, waiting) in early.iter_mut().zip(waiting) {
        early.take().iter().for_each(|&stop| waiting.push(stop));
    }
    Ok(round)
}

struct Follower<'a, 'b, 'c, S, M> {
    search: &'a mut Search<'b, M>,
    slides: &'a mut Slides<'c, S>,
    cells: &'a [u8],
    early: &'a mut [StopList; 2],
    waiting: &'a mut [StopList; 2],
    round: Round,
}

impl<S: Simd, M: Probe> Follower<'_, '_, '_, S, M> {
    /// Goes from stop to stop for as long as there is a way on. The first slides along `AXIS`.
    #[inline(always)]
    fn follow<const AXIS: usize, const OTHER: usize>(
        &mut self,
        mut stop: Stop,
    ) -> Result<(), Stopped> {
        while let Some(turned) = self.step::<AXIS>(stop)?
            && let Some(next) = self.step::<OTHER>(turned)?
        {
            stop = next;
        }
        Ok(())
    }

    /// Slides both ways from one stop, and returns an improved end to go on from. Any other waits.
    #[inline(always)]
    fn step<const AXIS: usize>(&mut self, from: Stop) -> Result<Option<Stop>, Stopped> {
        self.search.log.expanded(from, self.search.probe)?;
        self.round.expanded += 1;
        let one = self.slide::<AXIS, FORWARD>(from);
        Ok(match (one, self.slide::<AXIS, BACKWARD>(from)) {
            (Some(one), Some(other)) => {
                self.early[AXIS ^ 1].push(other);
                Some(one)
            }
            (one, other) => one.or(other),
        })
    }

    /// The end of one slide, if it is an improvement and before the horizon.
    #[inline(always)]
    fn slide<const AXIS: usize, const WAY: isize>(&mut self, from: Stop) -> Option<Stop> {
        let end = self.slides.walk::<AXIS, WAY, true>(self.cells, from, self.search.probe);
        let stop = self.search.enter(from, end, &mut self.round)?;
        if stop.time() >= self.round.horizon {
            self.waiting[AXIS ^ 1].push(stop);
            return None;
        }
        Some(stop)
    }
}
