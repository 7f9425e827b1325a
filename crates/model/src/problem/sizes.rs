//! The sizes that a problem's boards may have.

use std::fmt;

use crate::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub smallest: Size,
    /// The greatest width and the greatest height, which `max_cells` may not allow together.
    pub largest: Size,
    pub is_square: bool,
    pub max_cells: usize,
}

impl Default for Sizes {
    /// Any size that a board can have.
    fn default() -> Self {
        Self::between(Size::square(1), Size::square(Size::MAX_SIDE))
    }
}

impl Sizes {
    /// The most cells of one input. The judge holds several inputs at once, as cells and as text.
    pub const MOST_CELLS: usize = 25_000_000;

    pub fn between(smallest: Size, largest: Size) -> Self {
        Self {
            smallest,
            largest,
            is_square: false,
            max_cells: largest.cells().min(Size::MAX_CELLS),
        }
    }

    pub fn allows(self, size: Size) -> bool {
        self.smallest.fits_in(size)
            && size.fits_in(self.largest)
            && size.cells() <= self.max_cells
            && (!self.is_square || size.width == size.height)
    }

    /// The allowed size that is most like this one.
    pub fn clamp(self, size: Size) -> Size {
        let Self { smallest, largest, max_cells, .. } = self;
        let mut width = size.width.clamp(smallest.width, largest.width);
        let mut height = size.height.clamp(smallest.height, largest.height);
        if self.is_square {
            return Size::square((width * height).min(max_cells).isqrt());
        }
        if width * height > max_cells {
            let widest = width.min(max_cells / smallest.height);
            let in_proportion = (max_cells * width / height).isqrt().clamp(smallest.width, widest);
            height = height.min(max_cells / in_proportion);
            width = width.min(max_cells / height);
        }
        Size::new(width, height)
    }

    /// The size with the most cells: "the judge's size".
    pub fn fullest(self) -> Size {
        self.clamp(self.largest)
    }

    /// The widest size that is this high, and the highest that is this wide.
    pub fn thin(self, across: usize) -> [Size; 2] {
        let Self { smallest, largest, max_cells, .. } = self;
        let (width, height) = (across.max(smallest.width), across.max(smallest.height));
        let wide = Size::new(largest.width.min(max_cells / height), height);
        [wide, Size::new(width, largest.height.min(max_cells / width))].map(|at| self.clamp(at))
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = if self.is_square { "squares " } else { "" };
        write!(f, "{shape}from {} to {}", self.smallest, self.largest)?;
        if self.max_cells < self.largest.cells() {
            write!(f, ", with at most {} cells", self.max_cells)?;
        }
        Ok(())
    }
}

/// Why a problem has no board of some size.
#[derive(Debug, thiserror::Error)]
pub enum NoSuchBoard {
    #[error("the problem has no board of {size}; its boards are {sizes}")]
    NoSuchSize { size: Size, sizes: Sizes },
    #[error(
        "a board of {size} has no room for all that the problem asks of it; the smallest is {least}"
    )]
    NoRoom { size: Size, least: Size },
}
