//! Ice maze solvers with one deliberate flaw each. They prove that the checks can fail.
//!
//! All are the same textbook search, as a contestant would write it. Each test of `self.has`
//! is the place where one flaw departs from it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{EXIT, HOLE, Ice, ROCK};
use slidebench_model::{Answer, Complexity, Heading, Info, Kind, Pos, Probe, Solver, Stopped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flaw {
    ColumnVsHeight,
    StartCostsMinusOne,
    StartIsRock,
    ChargesFirstCell,
    SlidesOverExit,
    HolesAreRocks,
    EdgeIsWall,
    FirstVisitIsFinal,
    FirstExitWins,
    LoopsOnTies,
    PrintsInfinity,
    InfinityIsAMillion,
    SixteenBitTimes,
    LatestFirst,
    MarksCrossedCells,
    LastCellIsFree,
}

impl Flaw {
    fn fix(self) -> &'static str {
        match self {
            Self::ColumnVsHeight => {
                "The header is the width first. Check the column against it, and the row against the height"
            }
            Self::StartCostsMinusOne => "Remember where T is, and store it as ice that costs 0",
            Self::StartIsRock => "Treat T as ice that costs 0",
            Self::ChargesFirstCell => "Add a cell's time when the slide enters it",
            Self::SlidesOverExit => "End the slide as soon as it touches E",
            Self::HolesAreRocks => "Throw away a slide that meets a hole",
            Self::EdgeIsWall => "Throw away a slide that leaves the board",
            Self::FirstVisitIsFinal => {
                "Keep the best time for each stop, and queue it again when that improves"
            }
            Self::FirstExitWins => {
                "Queue E like any stop, and answer when it is taken from the heap"
            }
            Self::LoopsOnTies => {
                "Queue a stop only when its time is strictly less, and do not let 0 mean that it was not reached"
            }
            Self::PrintsInfinity => "Print -1 when the exit's time is still infinite",
            Self::InfinityIsAMillion => "Times pass 1,000,000 at the largest size; use 10^9",
            Self::SixteenBitTimes => "Times pass 1,000,000 at the largest size; use 32 bits",
            Self::LatestFirst => {
                "Turn the heap round, so that it gives the least time first. That of C++ gives the most"
            }
            Self::MarksCrossedCells => {
                "Keep times for stops only. A cell that one slide crosses may be a stop of another"
            }
            Self::LastCellIsFree => {
                "Add the time of every cell that a slide enters, also of the one on which it stops"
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
}

const fn specimen(flaw: Flaw, name: &'static str, mistake: &'static str) -> Specimen {
    Specimen { flaw: Some(flaw), name, mistake }
}

pub(crate) const ALL: [Specimen; 16] = [
    specimen(
        Flaw::ColumnVsHeight,
        "column-vs-height",
        "Mixes up width and height, as checking the column against the height does",
    ),
    specimen(
        Flaw::StartCostsMinusOne,
        "start-costs-minus-one",
        "Stores T as -1, and adds that when a slide crosses it",
    ),
    specimen(Flaw::StartIsRock, "start-is-rock", "Stops in front of T, as if it were a rock"),
    specimen(
        Flaw::ChargesFirstCell,
        "charges-first-cell",
        "Pays for the cell that a slide starts on",
    ),
    specimen(Flaw::SlidesOverExit, "slides-over-exit", "Leaves by E only if a rock stops it there"),
    specimen(Flaw::HolesAreRocks, "holes-are-rocks", "Stops in front of a hole"),
    specimen(Flaw::EdgeIsWall, "edge-is-wall", "Stops at the edge of the board"),
    specimen(
        Flaw::FirstVisitIsFinal,
        "first-visit-is-final",
        "Marks a stop as visited when it is queued, so it never improves",
    ),
    specimen(Flaw::FirstExitWins, "first-exit-wins", "Answers as soon as any slide touches E"),
    specimen(
        Flaw::LoopsOnTies,
        "loops-on-ties",
        "Queues a stop again on an equal time, and so circles for ever on free ice",
    ),
    specimen(Flaw::PrintsInfinity, "prints-infinity", "Prints its infinity instead of -1"),
    specimen(Flaw::InfinityIsAMillion, "infinity-is-a-million", "Takes 1,000,000 for infinity"),
    specimen(Flaw::SixteenBitTimes, "sixteen-bit-times", "Keeps the answer in 16 bits"),
    specimen(
        Flaw::LatestFirst,
        "latest-first",
        "Takes the stop with the greatest time first, and answers when that is E",
    ),
    specimen(
        Flaw::MarksCrossedCells,
        "marks-crossed-cells",
        "Marks the cells that a slide crosses as visited, and never stops on those",
    ),
    specimen(
        Flaw::LastCellIsFree,
        "last-cell-is-free",
        "Does not pay for the cell on which a slide stops",
    ),
];

impl Specimen {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    /// Where a slide ends and what it costs, or `None` if it is no move.
    fn slide<M: Probe>(
        &self,
        board: &Ice,
        from: Pos,
        heading: Heading,
        probe: &mut M,
    ) -> Option<(Pos, i64)> {
        let grid = board.floor();
        let size = grid.size();
        let columns = if self.has(Flaw::ColumnVsHeight) { size.height } else { size.width };
        let digit = |pos: Pos| if grid[pos] == EXIT { 0 } else { i64::from(grid[pos] - b'0') };
        let mut at = from;
        let mut time = if self.has(Flaw::ChargesFirstCell) { digit(from) } else { 0 };
        loop {
            let next = at.step(heading);
            if next.x >= columns || next.y >= size.height {
                return self.has(Flaw::EdgeIsWall).then_some((at, time));
            }
            probe.scan(grid.cell(next));
            let is_start = next == board.start();
            match grid[next] {
                ROCK => break,
                HOLE if self.has(Flaw::HolesAreRocks) => break,
                HOLE => return None,
                EXIT if !self.has(Flaw::SlidesOverExit) => return Some((next, time)),
                _ if is_start && self.has(Flaw::StartIsRock) => break,
                _ if is_start && self.has(Flaw::StartCostsMinusOne) => time -= 1,
                _ => time += digit(next),
            }
            at = next;
        }
        Some((at, if self.has(Flaw::LastCellIsFree) { time - digit(at) } else { time }))
    }

    /// Of two stops, the heap gives the one for which this is less.
    fn rank(&self, time: i64) -> i64 {
        if self.has(Flaw::LatestFirst) { -time } else { time }
    }

    fn answer(&self, time: i64) -> Answer {
        let time = if self.has(Flaw::SixteenBitTimes) { time % (1 << 16) } else { time };
        u64::try_from(time).map_or(Answer::Unreachable, Answer::Cost)
    }
}

impl Solver<Ice> for Specimen {
    fn info(&self) -> Info {
        Info::new(self.name, Kind::Specimen, self.mistake, Complexity::CellsTimesSide)
            .without_route()
            .with_fix(self.flaw.map_or("", Flaw::fix))
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let infinity = if self.has(Flaw::InfinityIsAMillion) { 1_000_000 } else { i32::MAX.into() };
        let mut best: Vec<i64> = vec![infinity; grid.framed().len()];
        let mut heap = BinaryHeap::from([Reverse((0, board.start()))]);
        let mut crossed: Vec<bool> = vec![false; best.len()];
        best[grid.cell(board.start())] = 0;

        while let Some(Reverse((rank, from))) = heap.pop() {
            let time = self.rank(rank);
            if from == board.exit() {
                return Ok(self.answer(time));
            }
            if time > best[grid.cell(from)] {
                continue;
            }
            probe.expand(grid.cell(from))?;
            for heading in Heading::ALL {
                let slide = self.slide(board, from, heading, probe);
                let Some((stop, cost)) = slide.filter(|&(stop, _)| stop != from) else {
                    continue;
                };
                if self.has(Flaw::MarksCrossedCells) {
                    let line = std::iter::successors(Some(from.step(heading)), |at| {
                        Some(at.step(heading))
                    });
                    line.take_while(|&at| at != stop).for_each(|at| crossed[grid.cell(at)] = true);
                }
                let (arrival, known) = (time + cost, &mut best[grid.cell(stop)]);
                if stop == board.exit() && self.has(Flaw::FirstExitWins) {
                    return Ok(self.answer(arrival));
                }
                let is_better = match self.flaw {
                    Some(Flaw::FirstVisitIsFinal) => *known == infinity,
                    Some(Flaw::LoopsOnTies) => arrival <= *known,
                    _ => arrival < *known && !crossed[grid.cell(stop)],
                };
                if is_better {
                    *known = arrival;
                    heap.push(Reverse((self.rank(arrival), stop)));
                    probe.push(heap.len());
                }
            }
        }
        Ok(self.answer(if self.has(Flaw::PrintsInfinity) { infinity } else { -1 }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_is_right_without_a_flaw() {
        let flawless = Specimen { flaw: None, name: "flawless", mistake: "" };
        assert_eq!(crate::findings(crate::ice::rules::oracle, flawless, 20_000), []);
    }
}
