//! Symbols and colours for the cells and points of a problem file, by which it is drawn.

use std::ops::RangeInclusive;

use slidebench_model::problem::{Cell, Problem};
use slidebench_model::{Role, Tile};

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

fn blend(share: f64) -> [u8; 3] {
    [0, 1, 2].map(|at| (f64::from(LIGHT[at]) * (1.0 - share) + f64::from(BLUE[at]) * share) as u8)
}

/// A tile for each point, and then one for each of the [`bands`].
pub(crate) fn of(problem: &Problem) -> Vec<Tile> {
    let bands = bands(problem);
    let word = |cell: &Cell| problem.alphabet.word(*cell);
    let own_symbol = |band: &RangeInclusive<Cell>| {
        let symbol = word(band.start()).parse::<char>().ok().filter(char::is_ascii)?;
        (band.start() == band.end()).then_some(symbol as u8)
    };
    let taken: Vec<u8> = bands.iter().filter_map(own_symbol).collect();
    let mut spare: Vec<u8> =
        (b'A'..=b'Z').chain(b'a'..=b'z').filter(|c| !taken.contains(c)).collect();
    let mut colours = COLOURS.into_iter().cycle();

    let mut tiles: Vec<Tile> = Vec::new();
    for point in &problem.points {
        let initial = point.name.as_bytes()[0].to_ascii_uppercase();
        let place = spare.iter().position(|&symbol| symbol == initial).unwrap_or(0);
        let symbol = if spare.is_empty() { b'?' } else { spare.remove(place) };
        let colour = colours.next().expect("it has no end");
        tiles.push(Tile::new(symbol, point.name.clone().leak(), Role::Marker(1), colour));
    }

    let has_weights = problem.alphabet.has_weights();
    let is_weight =
        |band: &RangeInclusive<Cell>| has_weights && word(band.start()).parse::<u64>().is_ok();
    let weights = bands.iter().filter(|band| is_weight(band)).count();
    let (mut weight, mut plain) = (0, [DARK, LIGHT][..if weights > 0 { 1 } else { 2 }].to_vec());
    for band in &bands {
        let (own, is_marker) = (own_symbol(band), problem.is_marker(*band.start()));
        let colour = if is_weight(band) {
            weight += 1;
            blend((weight - 1) as f64 / weights as f64)
        } else {
            let neutral = if is_marker { None } else { plain.pop() };
            neutral.or_else(|| colours.next()).expect("it has no end")
        };
        // A floor is drawn with its symbol on it. A dark cell or a shade needs no symbol, so it
        // gets the role of an obstacle.
        let role = match own {
            Some(_) if is_marker => Role::Marker(*problem.times_of(*band.start()).start()),
            Some(_) if colour != DARK => Role::Floor,
            _ => Role::Obstacle,
        };
        let (first, last) = (word(band.start()), word(band.end()));
        let name = if first == last { first } else { format!("{first} to {last}") };
        tiles.push(Tile::new(
            own.or_else(|| spare.pop()).unwrap_or(b'?'),
            name.leak(),
            role,
            colour,
        ));
    }
    tiles
}

/// The cells of each colour, in order.
pub(crate) fn bands(problem: &Problem) -> Vec<RangeInclusive<Cell>> {
    let split = |range: RangeInclusive<Cell>| {
        let (Cell(first), Cell(last)) = range.into_inner();
        let len = (last - first) / SHADES + 1;
        (first..=last)
            .step_by(len as usize)
            .map(move |at| Cell(at)..=Cell(last.min(at.saturating_add(len - 1))))
    };
    problem.alphabet.ranges().flat_map(split).collect()
}
