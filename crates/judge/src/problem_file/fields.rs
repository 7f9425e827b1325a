//! Guessing which of the numbers in some samples are points.

use super::guess::{Guess, SeenCase};

const POINT_NAMES: [&str; 2] = ["from", "to"];

/// What the numbers of a case are, other than its size.
#[derive(Default)]
pub(super) struct Fields {
    /// The text of each number in the layout.
    pub(super) names: Vec<String>,
    /// The name of each number and point, with its index among the numbers of a case. A point's row
    /// is at that index, and its column at the next.
    pub(super) numbers: Vec<(String, usize)>,
    pub(super) points: Vec<(String, usize)>,
    pub(super) origin: i64,
    /// Whether the same points would fit the other origin.
    pub(super) is_origin_open: bool,
}

impl Fields {
    pub(super) fn of(guess: &Guess<'_>) -> Self {
        let lengths = &guess.cases[0].line_lengths;
        let line_of: Vec<usize> =
            (0..lengths.len()).flat_map(|line| vec![line; lengths[line]]).collect();
        let is_size = |index: usize| [guess.height, guess.width].contains(&Some(index));
        let points_from = |origin: i64| -> Vec<usize> {
            let is_within =
                |value: i64, side: usize| (origin..origin + side as i64).contains(&value);
            let is_point = |row: usize| {
                let fits = |at: &SeenCase| {
                    is_within(at.numbers[row], at.size().height)
                        && is_within(at.numbers[row + 1], at.size().width)
                };
                line_of[row] == line_of[row + 1]
                    && !is_size(row)
                    && !is_size(row + 1)
                    && guess.cases.iter().all(fits)
            };
            // From the end, since a number of the problem comes before the points on its line.
            let (mut rows, mut end): (Vec<usize>, usize) = (Vec::new(), line_of.len());
            while end >= 2 {
                let found = is_point(end - 2);
                rows.splice(..0, found.then_some(end - 2));
                end -= if found { 2 } else { 1 };
            }
            rows
        };
        let origin = i64::from(points_from(1).len() >= points_from(0).len());
        let (rows, is_origin_open) = (points_from(origin), points_from(0) == points_from(1));
        let mut fields = Self { origin, is_origin_open, ..Self::default() };
        for index in 0..line_of.len() {
            let name = if Some(index) == guess.height {
                (if guess.width.is_none() && guess.is_square() { "side" } else { "height" })
                    .to_owned()
            } else if Some(index) == guess.width {
                "width".to_owned()
            } else if let Some(point) = rows.iter().position(|&row| row == index) {
                let name = POINT_NAMES
                    .get(point)
                    .map_or(format!("point{}", point + 1), |&at| at.to_owned());
                fields.points.push((name.clone(), index));
                name + ".row"
            } else if let Some((name, _)) = fields.points.last().filter(|(_, row)| row + 1 == index)
            {
                format!("{name}.column")
            } else {
                let name = if fields.numbers.is_empty() {
                    "k".into()
                } else {
                    format!("k{}", fields.numbers.len() + 1)
                };
                fields.numbers.push((name.clone(), index));
                name
            };
            fields.names.push(format!("{{{name}}}"));
        }
        fields
    }
}
