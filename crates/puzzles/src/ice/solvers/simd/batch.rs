//! Many stops at once, in two loops without a branch that depends on the board.
//!
//! The first works out the ends of all the slides, and the second enters them in the table of
//! times. In between, the processor has time to fetch those entries from memory.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::frontier::Round;
use super::lookahead::{BACKWARD, FORWARD, Lookahead, VECTOR};
use super::plan::Plan;
use super::search::Search;
use super::slide::Slides;
use super::stop_list::{Stop, StopList};
use super::times::{Entries, NEVER, Times};
use super::{ACROSS, DOWN};
use crate::ice::{HOLE, ROCK};
use slidebench_model::{Grid, Probe, Stopped};

/// The end of a slide that one lookahead does not settle. No table has its cell.
const UNSETTLED: Stop = Stop::new(0, u32::MAX as usize);

/// The bits that the symbol after the ice sets in a slide's end.
static ENDINGS: [Stop; 256] = {
    let mut endings = [UNSETTLED; _];
    endings[ROCK as usize] = Stop::new(0, 0);
    endings[HOLE as usize] = Stop::new(NEVER, 0);
    endings[Grid::EDGE as usize] = Stop::new(NEVER, 0);
    endings
};

/// Slides both ways from every stop of a batch. The ends that are improvements go to `turned`.
#[inline(always)]
pub(super) fn expand<S: Simd, M: Probe, const AXIS: usize>(
    search: &mut Search<'_, M>,
    slides: &mut Slides<'_, S>,
    batch: &[Stop],
    plan: Plan,
    turned: &mut StopList,
    round: &mut Round,
) -> Result<(), Stopped> {
    batch.iter().try_for_each(|&stop| search.log.expanded(stop, search.probe))?;
    (round.expanded, round.had_batch) = (round.expanded + batch.len(), true);
    if AXIS == DOWN {
        slides.columns.reserve();
    }
    let ends = turned.spare(2 * batch.len());
    apart!(slides.simd, {
        if plan.has_long_slides {
            slide_all::<S, M, AXIS, 4>(search, slides, batch, ends);
        } else {
            slide_all::<S, M, AXIS, 1>(search, slides, batch, ends);
        }
    });
    let kept = apart!(slides.simd, enter_all::<S, M, AXIS>(search, slides, batch, ends, round));
    turned.keep(kept);
    Ok(())
}

/// Puts the two ends of each stop side by side, from lookaheads of `N` vectors.
#[inline(always)]
fn slide_all<S: Simd, M: Probe, const AXIS: usize, const N: usize>(
    search: &mut Search<'_, M>,
    slides: &Slides<'_, S>,
    batch: &[Stop],
    ends: &mut [Stop],
) {
    let (simd, lines, step) = (slides.simd, slides.lines::<AXIS>(), slides.step::<AXIS>());
    let (layout, table, middle) = (slides.columns.layout, search.times.table(), N * VECTOR + 1);
    for (&from, ends) in batch.iter().zip(ends.as_chunks_mut().0) {
        let index = if AXIS == ACROSS { from.cell() } else { layout.index(from.cell()) };
        let first = index.wrapping_sub(middle) as u32 as usize;
        let Some(near) = lines.get(first..first.saturating_add(2 * middle + 1)) else {
            *ends = [UNSETTLED; 2];
            continue;
        };
        *ends = [
            end::<S, N, FORWARD>(simd, near, from, step, search.probe),
            end::<S, N, BACKWARD>(simd, near, from, -step, search.probe),
        ];
        prefetch(simd, table, ends[0].cell());
        prefetch(simd, table, ends[1].cell());
    }
}

/// The end of the slide from the middle of `near`. One that is no move is no improvement.
#[inline(always)]
fn end<S: Simd, const N: usize, const WAY: isize>(
    simd: S,
    near: &[u8],
    from: Stop,
    step: isize,
    probe: &mut impl Probe,
) -> Stop {
    let middle = N * VECTOR + 1;
    let lookahead = Lookahead::<S, N, WAY>::from(simd, near, middle);
    let ice = lookahead.ice();
    let ahead = near[if WAY == FORWARD { middle + ice + 1 } else { middle - ice - 1 }];
    let ending = ENDINGS[usize::from(ahead)];
    // A slide's cells count once, and one that is not settled here is counted when it is.
    let counted = if ending == UNSETTLED { 0 } else { ice + 1 };
    probe.scan_line(from.cell().wrapping_add_signed(step), step, counted);
    from.moved(lookahead.time(ice), ice as isize * step).or(ending)
}

/// Asks the processor to fetch an entry of a table, which need not have it.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch<S: Simd>(simd: S, table: &[u32], index: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, entry: *const u32) {
                _mm_prefetch::<_MM_HINT_T0>(entry.cast());
            }
        );
        fetch(sse2, table.as_ptr().wrapping_add(index));
    }
}

/// Moves the ends that are improvements to the front, and returns how many they are.
#[inline(always)]
fn enter_all<S: Simd, M: Probe, const AXIS: usize>(
    search: &mut Search<'_, M>,
    slides: &mut Slides<'_, S>,
    batch: &[Stop],
    ends: &mut [Stop],
    round: &mut Round,
) -> usize {
    // Repeats lead to more along the other axis, so counting them along one is enough.
    let horizon = if AXIS == ACROSS { round.horizon } else { 0 };
    let mut progress = Progress::default();
    loop {
        let note = |position: usize, stop: Stop| {
            if M::ON {
                search.log.improved(batch[position / 2], stop.cell(), search.probe);
            }
        };
        progress = match &mut search.times {
            Times::Table(table) => progress.enter(ends, table.as_mut_slice(), horizon, note),
            Times::Pages(pages) => progress.enter(ends, pages, horizon, note),
        };
        // What stopped that loop is rare, and is done again with care.
        let Some(&from) = batch.get(progress.seen / 2) else { break };
        let end = match progress.seen % 2 {
            0 => slides.slide::<AXIS, FORWARD>(from, search.probe),
            _ => slides.slide::<AXIS, BACKWARD>(from, search.probe),
        };
        if let Some(stop) = search.enter(from, end, round) {
            ends[progress.kept] = stop;
            progress.kept += 1;
        }
        progress.seen += 1;
    }
    round.repeated += 2 * progress.repeated;
    progress.kept
}

/// How many of a batch's ends have been looked at, how many were improvements, and how many of
/// those were repeats.
#[derive(Clone, Copy, Default)]
struct Progress {
    seen: usize,
    kept: usize,
    repeated: usize,
}

impl Progress {
    /// Goes on up to the first end whose cell has no entry.
    #[inline(always)]
    fn enter(
        mut self,
        ends: &mut [Stop],
        times: &mut (impl Entries + ?Sized),
        horizon: u32,
        mut on_improved: impl FnMut(usize, Stop),
    ) -> Self {
        while let Some(&end) = ends.get(self.seen)
            && let Some(best) = times.entry(end.cell())
        {
            let is_better = end.time() < *best;
            self.repeated += usize::from(is_better & (*best < horizon));
            *best = select_unpredictable(is_better, end.time(), *best);
            ends[self.kept] = end;
            self.kept += usize::from(is_better);
            if is_better {
                on_improved(self.seen, end);
            }
            self.seen += 1;
        }
        self
    }
}
