//! Remembering where each state was reached from, in order to give the route.

use std::marker::PhantomData;

use crate::{Pos, Probe, Route};

/// The parent of each state of a search. With a probe that does not listen it is empty and
/// costs nothing, so routes are never on the clock.
///
/// ```
/// use slidebench::model::{Meter, Pos};
/// use slidebench::search::Trail;
///
/// let mut trail = Trail::<Meter>::new(3);
/// trail.link(1, 0);
/// trail.link(2, 1);
/// let route = trail.route_to(2, |state| Pos::new(state, 0));
/// assert_eq!(route.waypoints(), [Pos::new(0, 0), Pos::new(2, 0)]);
/// ```
#[derive(Debug)]
pub struct Trail<M> {
    parents: Vec<u32>,
    probe: PhantomData<M>,
}

const NO_PARENT: u32 = u32::MAX;

impl<M: Probe> Trail<M> {
    /// A trail for the states `0..states`.
    #[inline]
    pub fn new(states: usize) -> Self {
        let parents = if M::ON { vec![NO_PARENT; states] } else { Vec::new() };
        Self { parents, probe: PhantomData }
    }

    /// Notes that the best way so far to `state` comes from `parent`.
    #[inline(always)]
    pub fn link(&mut self, state: usize, parent: usize) {
        if M::ON {
            self.parents[state] = parent as u32;
        }
    }

    /// The route to `last` from the state that has no parent. `place` says where a state is.
    pub fn route_to(&self, last: usize, place: impl Fn(usize) -> Pos) -> Route {
        Route::through(self.states_from(last).map(place)).reversed()
    }

    /// The states on that route, in order.
    pub fn states_to(&self, last: usize) -> Vec<usize> {
        let mut states: Vec<usize> = self.states_from(last).collect();
        states.reverse();
        states
    }

    /// The same states from the last back to the first.
    #[inline]
    fn states_from(&self, last: usize) -> impl Iterator<Item = usize> {
        let parent = |&state: &usize| -> Option<usize> {
            self.parents.get(state).filter(|&&parent| parent != NO_PARENT).map(|&at| at as usize)
        };
        // A buggy solver can link a cycle. That must give a bad route, not a hang.
        std::iter::successors(Some(last), parent).take(self.parents.len())
    }
}
