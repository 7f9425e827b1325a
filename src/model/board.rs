//! A board of any puzzle as plain data, and its text.

use super::{Grid, Pos, Rng, Size, Spec, Symmetry};

/// A grid, with the numbers and points that some puzzles have beside it. It need not be valid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub(crate) grid: Grid,
    /// One for each of [`Spec::numbers`].
    pub(crate) numbers: Vec<i64>,
    /// One for each of [`Spec::points`].
    pub(crate) points: Vec<Pos>,
}

impl Board {
    pub(crate) fn size(&self) -> Size {
        self.grid.size()
    }

    /// This board flipped or transposed.
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        let points = self.points.iter().map(|&pos| symmetry.apply(pos, self.size())).collect();
        Self { grid: self.grid.turned(symmetry), numbers: self.numbers.clone(), points }
    }

    /// A grid with the least of each number, and the points in the first and the last cell by turns.
    pub(crate) fn around(grid: Grid, spec: &Spec) -> Self {
        let corners = [Pos::new(0, 0), Pos::new(grid.size().width - 1, grid.size().height - 1)];
        let points = corners.into_iter().cycle().take(spec.points.len()).collect();
        Self { numbers: spec.numbers.iter().map(|number| number.least).collect(), points, grid }
    }

    /// A grid with random numbers and points. For a puzzle that has none, nothing is drawn.
    pub(crate) fn random_around(grid: Grid, spec: &Spec, rng: &mut Rng) -> Self {
        let numbers = spec.numbers.iter().map(|number| number.random(rng)).collect();
        let points = spec.points.iter().map(|_| rng.pos_in(grid.size())).collect();
        Self { grid, numbers, points }
    }

    /// The board as a program reads it. Rows and columns are counted from one.
    pub(crate) fn text(&self, spec: &Spec) -> String {
        let mut text = spec.layout.to_owned();
        let mut fill =
            |name: &str, value: String| text = text.replace(&format!("{{{name}}}"), &value);
        fill("width", self.size().width.to_string());
        fill("height", self.size().height.to_string());
        for (number, value) in spec.numbers.iter().zip(&self.numbers) {
            fill(number.name, value.to_string());
        }
        for (point, pos) in spec.points.iter().zip(&self.points) {
            fill(&format!("{point}.row"), (pos.y + 1).to_string());
            fill(&format!("{point}.column"), (pos.x + 1).to_string());
        }
        text.replace("{grid}\n", &String::from_utf8_lossy(&self.grid.framed()[self.grid.body()]))
    }

    /// The board whose [`Board::text`] is exactly this, if there is one.
    #[cfg(feature = "cli")]
    pub(crate) fn parse(text: &str, spec: &Spec) -> Option<Self> {
        let (above, below) = spec.layout.split_once("{grid}\n")?;
        let lines: Vec<&str> = text.lines().collect();
        let (lines_above, rest) = lines.split_at_checked(above.lines().count())?;
        let (rows, lines_below) = rest.split_at(rest.len().checked_sub(below.lines().count())?);
        let size = Size::new(rows.first()?.len(), rows.len()).checked().ok()?;
        let words = lines_above.iter().chain(lines_below).flat_map(|line| line.split(' '));
        let fields: Vec<(&str, &str)> =
            above.split_whitespace().chain(below.split_whitespace()).zip(words).collect();
        let value = |name: &str| -> Option<i64> {
            fields.iter().find(|(field, _)| field.trim_matches(['{', '}']) == name)?.1.parse().ok()
        };
        let index = |name: String| usize::try_from(value(&name)?).ok()?.checked_sub(1);
        let point = |name: &&str| {
            Some(Pos::new(index(format!("{name}.column"))?, index(format!("{name}.row"))?))
        };
        let board = Self {
            grid: Grid::from_fn(size, |pos| {
                rows[pos.y].as_bytes().get(pos.x).copied().unwrap_or(0)
            }),
            numbers: spec.numbers.iter().map(|number| value(number.name)).collect::<Option<_>>()?,
            points: spec.points.iter().map(point).collect::<Option<_>>()?,
        };
        (board.points.iter().all(|&pos| board.grid.contains(pos)) && board.text(spec) == text)
            .then_some(board)
    }
}
