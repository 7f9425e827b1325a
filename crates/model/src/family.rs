//! A family: a named shape of board, at any size and seed.

use super::setting::label;
use super::{
    BoardError, BoardType, Decimal, Grid, Parameter, ParameterError, Rng, Setting, Size, SizeError,
    Spec, Values,
};

/// A generator of boards of one shape. Puzzle, family, parameters, size and seed name one board for ever.
///
/// ```
/// use slidebench::model::{Family, Grid, Pos, BoardType, Size};
/// use slidebench::puzzles::laser::Laser;
///
/// const ONE_ROW: Family = Family::new("one-row", "Ends in a row", Size::new(2, 1), |size, rng| {
///     let (mut grid, y) = (Grid::filled(size, b'.'), rng.below(size.height));
///     (grid[Pos::new(0, y)], grid[Pos::new(size.width - 1, y)]) = (b'C', b'C');
///     grid
/// });
///
/// let board: Laser = ONE_ROW.generate(Size::new(3, 1), 7)?;
/// assert_eq!(board.to_grid().to_string(), "3 1\nC.C\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Family {
    /// The name on the command line.
    pub name: &'static str,
    /// Its shape and purpose in one line.
    pub about: &'static str,
    /// The least width and height.
    pub smallest: Size,
    /// Whether it is built to make some common algorithm slow.
    pub is_slow_case: bool,
    pub values: Values,
    draw: Draw,
}

/// A puzzle's families have different names, so the name and the values tell one from another.
impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.values.iter().eq(other.values.iter())
    }
}

#[derive(Clone, Copy, Debug)]
enum Draw {
    Plain(fn(Size, &mut Rng) -> Grid),
    WithParameters(fn(Size, &Values, &mut Rng) -> Result<Grid, NoBoard>),
}

/// Why values that are each within their range give no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoBoard {
    /// The first of these two parameters may not be above the second.
    #[error("{0} is above {1}")]
    Reversed(&'static str, &'static str),
    /// No start reaches enough of the board. This says which way to go, such as "fewer walls".
    #[error(
        "no start was found that reaches a twentieth of the board, so there is no real search; try {0}"
    )]
    NoSearch(&'static str),
}

/// Why a family gave no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size is past the limits.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The size is below the family's least.
    #[error("{size} is too small for the {puzzle} family '{family}', whose minimum is {smallest}")]
    TooSmall {
        /// The puzzle's name.
        puzzle: &'static str,
        /// The family's name.
        family: &'static str,
        /// The size that was asked for.
        size: Size,
        /// The family's least size.
        smallest: Size,
    },
    /// The parameters' values give no board.
    #[error("the {puzzle} family '{label}' has no board at {size} for the seed {seed}: {cause}")]
    NoBoard {
        /// The puzzle's name.
        puzzle: &'static str,
        /// The family's name, with the values that are not its defaults.
        label: String,
        /// The size that was asked for.
        size: Size,
        /// The seed that was asked for.
        seed: u64,
        /// What is wrong with the values.
        cause: NoBoard,
    },
    /// The generator has a bug.
    #[error("the family '{0}' drew a grid that is no board: {1}")]
    Invalid(&'static str, BoardError),
}

impl Family {
    /// A family. `draw` takes all its chance from the generator that it is given, and uses no
    /// floating point and no hash-map order.
    pub const fn new(
        name: &'static str,
        about: &'static str,
        smallest: Size,
        draw: fn(Size, &mut Rng) -> Grid,
    ) -> Self {
        let (values, draw) = (Values::defaults(&[]), Draw::Plain(draw));
        Self { name, about, smallest, is_slow_case: false, values, draw }
    }

    /// A family whose boards are shaped by up to eight parameters. With the defaults, `draw` must
    /// always give a board.
    ///
    /// ```
    /// use slidebench::model::{BoardType, Family, Grid, Parameter, Pos, Size};
    /// use slidebench::puzzles::laser::Laser;
    ///
    /// const GAP: Parameter = Parameter::new("gap", "Free cells between the ends", 0, [0, 2]);
    /// const PAIR: Family =
    ///     Family::with_parameters("pair", "Ends in a row", Size::new(4, 1), &[GAP], |size, values, _| {
    ///         let mut grid = Grid::filled(size, b'.');
    ///         (grid[Pos::new(0, 0)], grid[Pos::new(1 + values.whole("gap"), 0)]) = (b'C', b'C');
    ///         Ok(grid)
    ///     });
    ///
    /// let board: Laser = PAIR.set("gap", 2)?.generate(Size::new(4, 1), 0)?;
    /// assert_eq!(board.to_grid().to_string(), "4 1\nC..C\n");
    /// assert!(PAIR.set("gap", 3).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn with_parameters(
        name: &'static str,
        about: &'static str,
        smallest: Size,
        parameters: &'static [Parameter],
        draw: fn(Size, &Values, &mut Rng) -> Result<Grid, NoBoard>,
    ) -> Self {
        let (values, draw) = (Values::defaults(parameters), Draw::WithParameters(draw));
        Self { name, about, smallest, is_slow_case: false, values, draw }
    }

    /// Its parameters.
    pub fn parameters(&self) -> &'static [Parameter] {
        self.values.parameters()
    }

    /// The same family, with a value for one parameter.
    pub fn set(self, name: &str, value: impl Into<Decimal>) -> Result<Self, ParameterError> {
        Ok(Self { values: self.values.with(self.name, name, value.into())?, ..self })
    }

    /// The same family, with random values for some of the parameters that are not set.
    pub fn varied(self, rng: &mut Rng) -> Self {
        Self { values: self.values.varied(rng), ..self }
    }

    /// Its name, with the values that are not its defaults.
    pub fn label(&self) -> String {
        label(self.name, self.values.changed().map(|(at, value)| Setting::new(at.name, value)))
    }

    /// The same family, as one of the first to try on a program that may be too slow.
    pub const fn slow_case(self) -> Self {
        Self { is_slow_case: true, ..self }
    }

    /// Checks that the family has boards of this size.
    pub fn check_size(&self, puzzle: &'static str, size: Size) -> Result<(), GenerateError> {
        let Self { name: family, smallest, .. } = *self;
        if smallest.fits_in(size.checked()?) {
            Ok(())
        } else {
            Err(GenerateError::TooSmall { puzzle, family, size, smallest })
        }
    }

    /// The board of this size and seed.
    pub fn generate<P: BoardType>(&self, size: Size, seed: u64) -> Result<P, GenerateError> {
        P::from_grid(self.draw(&P::SPEC, size, seed)?)
            .map_err(|error| GenerateError::Invalid(self.name, error))
    }

    /// The grid of the same board, which has not been checked.
    pub fn draw(&self, spec: &Spec, size: Size, seed: u64) -> Result<Grid, GenerateError> {
        self.check_size(spec.name, size)?;
        let sides = size.width as u64 | (size.height as u64) << 32;
        let mut rng = Rng::keyed([spec.name, self.name], [sides, seed]);
        Ok(match self.draw {
            Draw::Plain(draw) => draw(size, &mut rng),
            Draw::WithParameters(draw) => draw(size, &self.values, &mut rng).map_err(|cause| {
                GenerateError::NoBoard { puzzle: spec.name, label: self.label(), size, seed, cause }
            })?,
        })
    }
}
