//! Laser solvers with one deliberate flaw each. They prove that the checks can fail.
//!
//! All are the same textbook search, as a contestant would write it: a FIFO queue of beams that
//! goes on until no count improves. Each test of `self.has` is the place where one flaw departs
//! from it.

use std::collections::VecDeque;

use super::{FREE, Laser};
use crate::model::{Answer, Complexity, Heading, Info, Kind, Pos, Probe, Solver, Stopped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flaw {
    RequeuesTies,
    OneCountPerCell,
    StaleHeadingFlag,
    InfinityIsNine,
    OneEndPerRow,
    StartsRightOnly,
    NeverImproves,
    FirstArrivalWins,
    SkipsFirstRow,
    EightBitCounts,
}

impl Flaw {
    fn fix(self) -> &'static str {
        match self {
            Self::RequeuesTies => {
                "Keep a count for each cell and heading, and queue a beam only when it is strictly less"
            }
            Self::OneCountPerCell => {
                "Keep a count for each cell and heading. Changing < to <= instead makes the queue explode"
            }
            Self::StaleHeadingFlag => {
                "Keep a count for each cell and heading, in place of one count and flags"
            }
            Self::InfinityIsNine => "Answers reach the thousands; use 10^9",
            Self::OneEndPerRow => "Look at every cell of a row, since both C can be in one",
            Self::StartsRightOnly => {
                "Start with a beam in each of the four headings, all with no mirror"
            }
            Self::NeverImproves => "Use a heap or a 0-1 deque, and let a state's count improve",
            Self::FirstArrivalWins => {
                "Take beams in order of mirrors, or go on until the queue is empty"
            }
            Self::SkipsFirstRow => "Row 0 is on the board too",
            Self::EightBitCounts => "Answers reach the thousands; use 16 bits or more",
        }
    }
}

/// The textbook search with one flaw, or in this module's test with none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Specimen {
    flaw: Option<Flaw>,
    name: &'static str,
    mistake: &'static str,
}

const fn specimen(flaw: Flaw, name: &'static str, mistake: &'static str) -> Specimen {
    Specimen { flaw: Some(flaw), name, mistake }
}

pub(crate) const ALL: [Specimen; 10] = [
    specimen(
        Flaw::RequeuesTies,
        "requeues-ties",
        "Queues equally good arrivals again, so the beams double at each diamond",
    ),
    specimen(
        Flaw::OneCountPerCell,
        "one-count-per-cell",
        "Keeps one best count per cell, not per heading",
    ),
    specimen(
        Flaw::StaleHeadingFlag,
        "stale-heading-flag",
        "Keeps a cell's heading flags from a dearer visit, and so drops a good tie",
    ),
    specimen(Flaw::InfinityIsNine, "infinity-is-nine", "Takes 9 for infinity"),
    specimen(Flaw::OneEndPerRow, "one-c-per-row", "Reads only the first C of each row"),
    specimen(
        Flaw::StartsRightOnly,
        "starts-right-only",
        "Pays a mirror to start in any heading but right",
    ),
    specimen(
        Flaw::NeverImproves,
        "never-improves",
        "Marks a state as visited when it is queued, so it never improves",
    ),
    specimen(
        Flaw::FirstArrivalWins,
        "first-arrival-wins",
        "Answers with the first beam to arrive, which is the shortest and not the straightest",
    ),
    specimen(Flaw::SkipsFirstRow, "skips-first-row", "Tests the row with > 0 instead of >= 0"),
    specimen(Flaw::EightBitCounts, "eight-bit-counts", "Keeps the answer in 8 bits"),
];

#[derive(Clone, Copy)]
struct Beam {
    at: Pos,
    heading: Heading,
    mirrors: u32,
}

/// The fewest mirrors known for each heading at one cell.
type Counts = [u32; 4];

impl Specimen {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    fn infinity(&self) -> u32 {
        if self.has(Flaw::InfinityIsNine) { 9 } else { u32::MAX }
    }

    fn is_worth_queueing(&self, beam: Beam, known: &Counts) -> bool {
        let same_heading = known[beam.heading as usize];
        let any_heading = fewest(known);
        let is_new_heading = same_heading == self.infinity();
        match self.flaw {
            Some(Flaw::RequeuesTies) => beam.mirrors <= any_heading,
            Some(Flaw::OneCountPerCell) => beam.mirrors < any_heading,
            Some(Flaw::StaleHeadingFlag) => {
                beam.mirrors < any_heading || (beam.mirrors == any_heading && is_new_heading)
            }
            Some(Flaw::NeverImproves) => is_new_heading,
            _ => beam.mirrors < same_heading,
        }
    }

    fn first_beams(&self, at: Pos) -> VecDeque<Beam> {
        let price = |heading: Heading| self.has(Flaw::StartsRightOnly) && heading != Heading::Right;
        Heading::ALL.map(|heading| Beam { at, heading, mirrors: price(heading).into() }).into()
    }
}

fn fewest(counts: &Counts) -> u32 {
    counts.iter().copied().fold(u32::MAX, u32::min)
}

impl Solver<Laser> for Specimen {
    fn info(&self) -> Info {
        Info::new(self.name, Kind::Specimen, self.mistake, Complexity::CellsTimesSide)
            .without_route()
            .with_fix(self.flaw.map_or("", Flaw::fix))
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let mut ends = vec![board.source(), board.target()];
        if self.has(Flaw::OneEndPerRow) {
            ends.dedup_by_key(|end| end.y);
        }
        let (source, target) = (ends[0], ends[1]);
        let mut counts: Vec<Counts> = vec![[self.infinity(); 4]; grid.framed().len()];
        let mut queue = self.first_beams(source);
        counts[grid.cell(source)] = [0; 4];

        while let Some(beam) = queue.pop_front() {
            if beam.at == target && self.has(Flaw::FirstArrivalWins) {
                return Ok(beam.mirrors.into());
            }
            probe.expand(grid.cell(beam.at))?;
            let [one_turn, other_turn] = beam.heading.turns();
            let mut headings = [beam.heading, one_turn, other_turn];
            if self.has(Flaw::StaleHeadingFlag) {
                // It hardly shows unless a turn can be tried before going straight on.
                headings.sort_unstable();
            }
            for heading in
                headings.into_iter().filter(|&way| way == beam.heading || beam.at != source)
            {
                let at = beam.at.step(heading);
                if grid.get(at) != Some(FREE) || (at.y == 0 && self.has(Flaw::SkipsFirstRow)) {
                    continue;
                }
                probe.scan(grid.cell(at));
                let mirrors = beam.mirrors + u32::from(heading != beam.heading);
                let (next, known) = (Beam { at, heading, mirrors }, &mut counts[grid.cell(at)]);
                if self.is_worth_queueing(next, known) {
                    known[heading as usize] = mirrors;
                    queue.push_back(next);
                    probe.push(queue.len());
                }
            }
        }
        Ok(match fewest(&counts[grid.cell(target)]) {
            mirrors if mirrors == self.infinity() => Answer::Unreachable,
            mirrors if self.has(Flaw::EightBitCounts) => (mirrors % 256).into(),
            mirrors => mirrors.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workbench::{Roster, fuzz};

    #[test]
    fn the_search_is_right_without_a_flaw() {
        let flawless = Specimen { flaw: None, name: "flawless", mistake: "" };
        let roster = Roster::new(super::super::rules::oracle).solver(flawless);
        assert_eq!(fuzz::findings_of(&roster.puzzle, "flawless", 20_000), []);
    }
}
