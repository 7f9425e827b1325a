//! A problem's board as a grid of symbols with a legend, which is what pictures take.

use std::ops::RangeInclusive;

use crate::model::{Grid, Size};
use crate::problem::{Board, Cell, Problem};
use crate::results::{Key, KeyRole, Legend};

/// A long range of numbers is drawn in so many shades.
const SHADES: u32 = 5;
const LIGHT: [u8; 3] = [250, 252, 255];
const DARK: [u8; 3] = [68, 72, 82];
const BLUE: [u8; 3] = [86, 140, 200];
/// Colours that readers who are colour-blind can tell apart.
const COLOURS: [[u8; 3]; 7] = [
    [0, 158, 115],
    [240, 228, 66],
    [204, 121, 167],
    [86, 180, 233],
    [230, 159, 0],
    [213, 94, 0],
    [0, 114, 178],
];

pub(crate) struct Drawing {
    pub(crate) grid: Grid,
    pub(crate) legend: Legend,
}

fn blend(share: f64) -> [u8; 3] {
    [0, 1, 2].map(|at| (f64::from(LIGHT[at]) * (1.0 - share) + f64::from(BLUE[at]) * share) as u8)
}

impl Drawing {
    /// A side that is longer than [`Size::MAX_SIDE`] is cut off there.
    pub(crate) fn of(problem: &Problem, board: &Board) -> Self {
        let bands = bands(problem);
        let word = |cell: &Cell| problem.alphabet.word(*cell);
        let own_symbol = |band: &RangeInclusive<Cell>| {
            word(band.start()).parse::<char>().ok().filter(char::is_ascii)
        };
        let taken: Vec<char> =
            bands.iter().filter(|at| at.start() == at.end()).filter_map(own_symbol).collect();
        let mut spare: Vec<char> =
            ('A'..='Z').chain('a'..='z').filter(|c| !taken.contains(c)).collect();
        let mut colours = COLOURS.into_iter().cycle();

        let mut keys: Vec<Key> = Vec::new();
        for point in &problem.points {
            let initial = point.name.chars().next().unwrap_or_default().to_ascii_uppercase();
            let place = spare.iter().position(|&c| c == initial).unwrap_or(0);
            let symbol = if spare.is_empty() { '?' } else { spare.remove(place) };
            let colour = colours.next().expect("it has no end");
            keys.push(Key { symbol, name: point.name.clone(), role: KeyRole::Marker, colour });
        }
        let is_weight = |band: &RangeInclusive<Cell>| {
            problem.alphabet.has_weights() && word(band.start()).parse::<u64>().is_ok()
        };
        let weights = bands.iter().filter(|band| is_weight(band)).count();
        let (mut weight, mut plain) =
            (0, [DARK, LIGHT][..if weights > 0 { 1 } else { 2 }].to_vec());
        for band in &bands {
            let (first, last) = (word(band.start()), word(band.end()));
            let own = own_symbol(band).filter(|_| first == last);
            let colour = if is_weight(band) {
                weight += 1;
                blend((weight - 1) as f64 / weights as f64)
            } else {
                let neutral = (!problem.is_marker(*band.start())).then(|| plain.pop()).flatten();
                neutral.or_else(|| colours.next()).expect("it has no end")
            };
            // A floor is drawn with its symbol on it. A dark cell or a shade needs no symbol, so it
            // gets the role of an obstacle.
            let role = match own {
                Some(_) if problem.is_marker(*band.start()) => KeyRole::Marker,
                Some(_) if colour != DARK => KeyRole::Floor,
                _ => KeyRole::Obstacle,
            };
            let name = if first == last { first } else { format!("{first} to {last}") };
            keys.push(Key {
                symbol: own.or_else(|| spare.pop()).unwrap_or('?'),
                name,
                role,
                colour,
            });
        }

        let Size { width, height } = board.size();
        let size = Size::new(width.min(Size::MAX_SIDE), height.min(Size::MAX_SIDE));
        let grid = Grid::from_fn(size, |pos| {
            let band =
                || board.points.len() + bands.partition_point(|at| *at.end() < board.cells[pos]);
            keys[board.points.iter().position(|&at| at == pos).unwrap_or_else(band)].symbol as u8
        });
        keys.retain(|key| grid.framed().contains(&(key.symbol as u8)));
        Self { grid, legend: Legend { keys, pays_for_turns: false } }
    }
}

/// The cells of each colour, in order.
fn bands(problem: &Problem) -> Vec<RangeInclusive<Cell>> {
    let split = |range: RangeInclusive<Cell>| {
        let (Cell(first), Cell(last)) = range.into_inner();
        let len = (last - first) / SHADES + 1;
        (first..=last)
            .step_by(len as usize)
            .map(move |at| Cell(at)..=Cell(last.min(at.saturating_add(len - 1))))
    };
    problem.alphabet.ranges().flat_map(split).collect()
}
