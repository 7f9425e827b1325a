//! Laser solvers with one deliberate flaw each. They prove that the checks can fail.
//!
//! All are the same textbook search, as a contestant would write it: a FIFO queue of beams that
//! goes on until no count improves. Each test of `self.has` is the place where one flaw departs
//! from it.

use std::collections::VecDeque;

use super::{FREE, Laser};
use slidebench_model::{Answer, Complexity, Heading, Info, Kind, Pos, Probe, Solver, Stopped};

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
    ClosesCellWhenPopped,
    MostMirrorsFirst,
    MissesAHeadingAtTheEnd,
}

impl Flaw {
    fn fix(self) -> &'static str {
        match self {
            Self::RequeuesTies => {
                "Keep a count for each cell and heading, and queue a beam only when it is strictly less"
            }
            Self::OneCountPerCell | Self::ClosesCellWhenPopped => {
                "Keep a count for each cell and heading, and let it improve. Changing < to <= instead makes the queue explode"
            }
            Self::StaleHeadingFlag => {
                "Keep a count for each cell and heading, in place of one count and flags"
            }
            Self::InfinityIsNine => "Answers reach the thousands; use 10^9",
            Self::OneEndPerRow => "Look at every cell of a row, since both C can be in one",
            Self::StartsRightOnly => {
                "Start with a beam in each of the four headings, all with no mirror, and let none of them block another"
            }
            Self::NeverImproves => "Use a heap or a 0-1 deque, and let a state's count improve",
            Self::FirstArrivalWins => {
                "Take beams in order of mirrors, or go on until the queue is empty"
            }
            Self::SkipsFirstRow => {
                "Check all four bounds: the first and last rows and columns are on the board too"
            }
            Self::EightBitCounts => "Answers reach the thousands; use 16 bits or more",
            Self::MissesAHeadingAtTheEnd => {
                "The answer is the least of the counts of all four headings at the second C"
            }
            Self::MostMirrorsFirst => {
                "Turn the heap round, so that it gives the fewest mirrors first. That of C++ gives the most"
            }
        }
    }
}

/// The textbook search with one flaw, or in this module's test with none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Specimen {
    flaw: Option<Flaw>,
    name: &'static str,
    mistake: &'static str,
    habits: Habits,
    /// The headings that it gets right, if its flaw is to treat the others differently.
    favoured: [bool; 4],
}

/// The choices that a right search may make freely, but on which a flawed one's answers depend.
#[derive(Clone, Copy, Debug)]
struct Habits {
    /// The order in which it tries the headings, unless it goes straight on first.
    order: Option<[Heading; 4]>,
    queue: Queue,
    turns_back: bool,
    /// Whether the four starting beams are like any others, and so may turn before they move.
    turns_at_start: bool,
    starts_at_second_end: bool,
}

/// Which beam is taken next. All but the first go by mirrors, and differ in how they break ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Queue {
    Fifo,
    OldestOfEqual,
    /// A beam that goes straight on is put in front.
    Deque,
    /// By row, column and heading, as a heap of tuples does.
    ByPlace,
}

const fn specimen(flaw: Flaw, name: &'static str, mistake: &'static str) -> Specimen {
    // This flaw hardly shows unless a turn can be tried before going straight on.
    let order = if matches!(flaw, Flaw::StaleHeadingFlag) { Some(Heading::ALL) } else { None };
    let queue = match flaw {
        Flaw::ClosesCellWhenPopped => Queue::OldestOfEqual,
        Flaw::MostMirrorsFirst => Queue::ByPlace,
        _ => Queue::Fifo,
    };
    let habits = Habits {
        order,
        queue,
        turns_back: false,
        turns_at_start: false,
        starts_at_second_end: false,
    };
    let favoured = match flaw {
        Flaw::StartsRightOnly => [false, true, false, false],
        Flaw::MissesAHeadingAtTheEnd => [false, true, true, true],
        _ => [true; 4],
    };
    Specimen { flaw: Some(flaw), name, mistake, habits, favoured }
}

pub(crate) const ALL: [Specimen; 13] = [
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
        "Pays a mirror to start in some headings, as when the first beam only goes right",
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
    specimen(
        Flaw::SkipsFirstRow,
        "skips-first-row",
        "Leaves out the cells along one edge, as testing the row with > 0 instead of >= 0 does",
    ),
    specimen(Flaw::EightBitCounts, "eight-bit-counts", "Keeps the answer in 8 bits"),
    specimen(
        Flaw::ClosesCellWhenPopped,
        "closes-cell-when-popped",
        "Takes beams in order of mirrors, but closes a cell when its first beam is popped, or marks that beam's next states for good. So an equal beam blocks the straight one",
    ),
    specimen(
        Flaw::MostMirrorsFirst,
        "most-mirrors-first",
        "Takes the beam with the most mirrors first, and answers with the first to arrive",
    ),
    specimen(
        Flaw::MissesAHeadingAtTheEnd,
        "misses-a-heading-at-the-end",
        "Takes the answer from only some of the headings in which a beam can arrive",
    ),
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

    /// Where a heading comes in its order.
    fn turn_of(&self, heading: Heading) -> Option<usize> {
        self.habits.order?.iter().position(|&other| other == heading)
    }

    /// Where in the queue a new beam goes.
    fn place(&self, beam: Beam, is_straight: bool, queue: &VecDeque<Beam>) -> usize {
        let by_place =
            |beam: &Beam| (beam.mirrors, beam.at.y, beam.at.x, self.turn_of(beam.heading));
        match self.habits.queue {
            Queue::Deque if is_straight => 0,
            Queue::Fifo | Queue::Deque => queue.len(),
            Queue::OldestOfEqual => queue.partition_point(|other| other.mirrors <= beam.mirrors),
            Queue::ByPlace if self.has(Flaw::MostMirrorsFirst) => {
                queue.partition_point(|other| by_place(other) > by_place(&beam))
            }
            Queue::ByPlace => queue.partition_point(|other| by_place(other) <= by_place(&beam)),
        }
    }

    /// The same mistake with every set of habits, if those matter to it.
    pub(crate) fn forms(self) -> Vec<Self> {
        use Queue::{ByPlace, Deque, Fifo, OldestOfEqual};
        let queues: &[Queue] = match self.flaw {
            Some(Flaw::StartsRightOnly | Flaw::MissesAHeadingAtTheEnd) => {
                return self.with_any_favoured();
            }
            Some(Flaw::OneCountPerCell) => &[Fifo, OldestOfEqual, Deque, ByPlace],
            Some(Flaw::ClosesCellWhenPopped) => &[OldestOfEqual, Deque, ByPlace],
            Some(Flaw::StaleHeadingFlag | Flaw::NeverImproves | Flaw::FirstArrivalWins) => &[Fifo],
            Some(Flaw::MostMirrorsFirst) => &[ByPlace],
            _ => &[],
        };
        let any_four =
            (0..256_usize).map(|code| [0, 2, 4, 6].map(|shift| Heading::ALL[code >> shift & 3]));
        let orders =
            any_four.filter(|order| Heading::ALL.iter().all(|heading| order.contains(heading)));
        let mut forms: Vec<Self> = Vec::new();
        for order in orders.map(Some).chain([None]) {
            for &queue in queues {
                for choices in 0..8 {
                    let [turns_back, turns_at_start, starts_at_second_end] =
                        [1, 2, 4].map(|bit| choices & bit != 0);
                    let habits =
                        Habits { order, queue, turns_back, turns_at_start, starts_at_second_end };
                    forms.push(Self { habits, ..self });
                }
            }
        }
        forms
    }

    /// The same mistake for every choice of some headings, from either end.
    fn with_any_favoured(self) -> Vec<Self> {
        let form = |choices: u32| {
            let [turns_back, starts_at_second_end, favoured @ ..] =
                [1, 2, 4, 8, 16, 32].map(|bit| choices & bit != 0);
            Self {
                favoured,
                habits: Habits {
                    turns_back,
                    starts_at_second_end,
                    turns_at_start: true,
                    ..self.habits
                },
                ..self
            }
        };
        (0..64)
            .map(form)
            .filter(|one| one.favoured.contains(&true) && one.favoured.contains(&false))
            .collect()
    }

    fn first_beams(&self, at: Pos) -> VecDeque<Beam> {
        let price =
            |heading: Heading| self.has(Flaw::StartsRightOnly) && !self.favoured[heading as usize];
        self.habits
            .order
            .unwrap_or(Heading::ALL)
            .map(|heading| Beam { at, heading, mirrors: price(heading).into() })
            .into()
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
        if self.habits.starts_at_second_end {
            ends.reverse();
        }
        let (source, target) = (ends[0], ends[1]);
        let mut counts: Vec<Counts> = vec![[self.infinity(); 4]; grid.framed().len()];
        let (mut queue, mut closed) = (self.first_beams(source), vec![false; counts.len()]);
        counts[grid.cell(source)] = [0; 4];

        while let Some(beam) = queue.pop_front() {
            if beam.at == target
                && (self.has(Flaw::FirstArrivalWins) || self.has(Flaw::MostMirrorsFirst))
            {
                return Ok(beam.mirrors.into());
            }
            let may_turn = beam.at != source || self.habits.turns_at_start;
            if self.has(Flaw::ClosesCellWhenPopped)
                && may_turn
                && std::mem::replace(&mut closed[grid.cell(beam.at)], true)
            {
                continue;
            }
            probe.expand(grid.cell(beam.at))?;
            let [one_turn, other_turn] = beam.heading.turns();
            let back = beam.heading.reverse();
            let headings = self.habits.order.unwrap_or([beam.heading, one_turn, other_turn, back]);
            let may_go = |&way: &Heading| {
                way == beam.heading || (may_turn && (way != back || self.habits.turns_back))
            };
            for heading in headings.into_iter().filter(may_go) {
                let at = beam.at.step(heading);
                if grid.get(at) != Some(FREE) || (at.y == 0 && self.has(Flaw::SkipsFirstRow)) {
                    continue;
                }
                probe.scan(grid.cell(at));
                let mirrors = beam.mirrors + u32::from(heading != beam.heading);
                let (next, known) = (Beam { at, heading, mirrors }, &mut counts[grid.cell(at)]);
                if self.is_worth_queueing(next, known) {
                    known[heading as usize] = mirrors;
                    queue.insert(self.place(next, heading == beam.heading, &queue), next);
                    probe.push(queue.len());
                }
            }
        }
        let mut arrivals = counts[grid.cell(target)];
        if self.has(Flaw::MissesAHeadingAtTheEnd) {
            (0..4)
                .filter(|&heading| !self.favoured[heading])
                .for_each(|heading| arrivals[heading] = self.infinity());
        }
        Ok(match fewest(&arrivals) {
            mirrors if mirrors == self.infinity() => Answer::Unreachable,
            mirrors if self.has(Flaw::EightBitCounts) => (mirrors % 256).into(),
            mirrors => mirrors.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_equal_beam_blocks_the_straight_one_in_a_cell_that_is_closed_too_early() {
        let board: Laser =
            slidebench_model::read_board(b"*..C\nC...", slidebench_model::Strictness::Lenient)
                .unwrap();
        let closes = ALL.iter().find(|one| one.has(Flaw::ClosesCellWhenPopped)).unwrap();
        assert_eq!(closes.solve(&board, &mut slidebench_model::Off), Ok(Answer::Cost(2)));
    }

    #[test]
    fn the_search_is_right_without_a_flaw() {
        let flawless = Specimen { flaw: None, name: "flawless", ..ALL[0] };
        assert_eq!(crate::findings(crate::laser::rules::oracle, flawless, 20_000), []);
    }
}
