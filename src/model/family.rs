//! A family: a named shape of board, at any size and seed.

use super::{Board, BoardError, BoardType, Grid, Rng, Size, SizeError, Spec};

/// A generator of boards of one shape. Puzzle, family, size and seed name one board for ever.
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
    draw: fn(Size, &mut Rng) -> Grid,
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
        Self { name, about, smallest, is_slow_case: false, draw }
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
        P::from_grid(self.draw(&P::SPEC, size, seed)?.grid)
            .map_err(|error| GenerateError::Invalid(self.name, error))
    }

    /// The same board as plain data, which has not been checked.
    pub(crate) fn draw(&self, spec: &Spec, size: Size, seed: u64) -> Result<Board, GenerateError> {
        self.check_size(spec.name, size)?;
        let sides = size.width as u64 | (size.height as u64) << 32;
        let mut rng = Rng::keyed([spec.name, self.name], [sides, seed]);
        Ok(Board::random_around((self.draw)(size, &mut rng), spec, &mut rng))
    }
}
