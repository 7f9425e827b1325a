//! Which tests a program gets, and in which order: the given ones, a fixed list, and fresh ones.
//!
//! A run of a program costs as much as a thousand boards solved in this process. So the tests that
//! are likeliest to show a failure go first. Specimens and an oracle pick those from many boards.
//! Without them each answer costs a run too, so few boards are made, and each answer steers the next.

mod fresh;
mod list;
mod steering;
mod survey;

use fresh::Fresh;
pub use list::{FixedList, Stage};
use slidebench_workbench::boards::Origin;
pub use steering::{AnswerClass, Steering};
pub use survey::Survey;

use crate::jury::Test;

/// Tests by their numbers.
pub struct Schedule<'a> {
    given: &'a [Test],
    /// It is `None` if only the given ones are to be tried.
    list: Option<&'a FixedList<'a>>,
    fresh: Fresh<'a>,
}

impl<'a> Schedule<'a> {
    pub fn new(given: &'a [Test], list: &'a FixedList<'a>, is_only_given: bool, seed: u64) -> Self {
        Self { given, list: (!is_only_given).then_some(list), fresh: Fresh::new(list, seed) }
    }

    /// How many tests are not fresh. It is `None` while part of the list has not been made yet.
    pub fn listed(&self) -> Option<usize> {
        Some(self.given.len() + self.list.map_or(Some(0), FixedList::len)?)
    }

    /// How many fresh tests come before the one of this number. It is `None` if that is not fresh.
    pub(crate) fn fresh_before(&self, number: usize) -> Option<usize> {
        let in_list = number.checked_sub(self.given.len())?;
        let is_listed = self.list.is_some_and(|list| list.entry(in_list).is_some());
        if is_listed { None } else { Some(number - self.listed()?) }
    }

    /// It is `None` if the input of this number is not legal.
    pub fn test(&self, number: usize) -> Option<(Origin, Test)> {
        let Some(number) = number.checked_sub(self.given.len()) else {
            return Some((Origin::Given, self.given[number].clone()));
        };
        let list = self.list?;
        match list.entry(number) {
            Some(entry) => list.test(entry),
            None => self.fresh.test(number - list.len()?),
        }
    }
}
