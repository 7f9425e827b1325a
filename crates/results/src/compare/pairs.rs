//! Finding the rows that can be compared: the same solver, timed in the same way, on the same boards.

use crate::{Baseline, Results, Row, Selection, Source};

#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub old: &'a Row,
    pub new: &'a Row,
}

/// The pairs, and how many rows were left over.
#[derive(Debug)]
pub struct Pairs<'a> {
    pub alike: Vec<Pair<'a>>,
    pub(super) only_in_old: usize,
    pub(super) only_in_new: usize,
    pub different_boards: usize,
}

impl<'a> Pairs<'a> {
    pub fn of_runs(old: &'a Results, new: &'a Results, selection: &Selection) -> Self {
        let mut named = matched(old, new, Some);
        named.retain(|pair| selection.has(pair.new));
        let count = |run: &Results| run.all_rows().filter(|row| selection.has(row)).count();
        let has_same_boards = |pair: &&Pair| match (&pair.old.boards_hash, &pair.new.boards_hash) {
            (Some(before), Some(after)) => before == after,
            // Without a hash, a family's boards are known by their seeds.
            _ => {
                pair.new.source == Source::File
                    || (old.seed, pair.old.boards) == (new.seed, pair.new.boards)
            }
        };
        let alike: Vec<Pair> = named.iter().filter(has_same_boards).copied().collect();
        Self {
            only_in_old: count(old).saturating_sub(named.len()),
            only_in_new: count(new) - named.len(),
            different_boards: named.len() - alike.len(),
            alike,
        }
    }

    pub(super) fn of_builds(results: &'a Results) -> Self {
        let alike = matched(results, results, |old| old.strip_suffix(Baseline::SUFFIX));
        Self { alike, only_in_old: 0, only_in_new: 0, different_boards: 0 }
    }
}

/// `new_name` gives the name that an old row's solver has among the new rows.
fn matched<'a>(
    old: &'a Results,
    new: &'a Results,
    new_name: impl Fn(&'a str) -> Option<&'a str>,
) -> Vec<Pair<'a>> {
    let pair = |new: &'a Row| -> Option<Pair<'a>> {
        let is_same =
            |old: &&'a Row| new_name(&old.solver) == Some(&new.solver) && old.shares_workload(new);
        Some(Pair { old: old.all_rows().find(is_same)?, new })
    };
    new.all_rows().filter_map(pair).collect()
}
