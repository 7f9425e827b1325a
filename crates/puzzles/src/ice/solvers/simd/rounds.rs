//! The main loop. A round takes the stops before the horizon, along the rows and then the columns.
//!
//! Those stops do not depend on each other, so without branches the processor overlaps them
//! ([`batch`]). With only a few there is nothing to overlap, and they go [`one_by_one`].

use fearless_simd::Simd;

use super::approach::Approach;
use super::frontier::Frontier;
use super::opening::SortedStops;
use super::plan::Plan;
use super::search::Search;
use super::slide::Slides;
use super::stop_list::StopList;
use super::{ACROSS, DOWN, batch, one_by_one};
use slidebench_model::{Probe, Stopped};

/// Searches on from some stops until no route can beat those that are known.
#[inline(always)]
pub(super) fn expand<S: Simd, M: Probe>(
    search: &mut Search<'_, M>,
    mut slides: Slides<'_, S>,
    first: &SortedStops,
    approach: &mut Approach,
    plan: Plan,
) -> Result<(), Stopped> {
    let simd = slides.simd;
    // The approach may have settled it, and then nothing need be prepared.
    if approach.limit(search) == 0 {
        return Ok(());
    }
    if plan.needs_table {
        search.times.make_table();
    }
    if plan.needs_columns {
        slides.columns.copy_all(simd, search.probe);
    }
    let (mut frontier, mut early) = (Frontier::of(first), <[StopList; 2]>::default());
    while let Some(mut round) = frontier.begin_round(simd, approach.limit(search)) {
        let [across, down] = &mut frontier.waiting;
        across.split(simd, round.horizon, &mut early[ACROSS]);
        if early[ACROSS].len() < plan.smallest_batch {
            down.split(simd, round.horizon, &mut early[DOWN]);
        }
        if early[ACROSS].len() + early[DOWN].len() < plan.smallest_batch {
            let (early, waiting) = (&mut early, &mut frontier.waiting);
            round = apart!(simd, one_by_one::expand(search, &mut slides, early, waiting, round))?;
            approach.sample(1, search);
        } else {
            let stops = early[ACROSS].take();
            batch::expand::<S, M, ACROSS>(search, &mut slides, stops, plan, down, &mut round)?;
            down.split(simd, round.horizon, &mut early[DOWN]);
            let stops = early[DOWN].take();
            batch::expand::<S, M, DOWN>(search, &mut slides, stops, plan, across, &mut round)?;
            approach.sample(8 + round.expanded / 8, search);
        }
        frontier.end_round(round);
    }
    Ok(())
}
