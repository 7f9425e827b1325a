//! The size of a board, and the limits on it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A board's width and height in cells. As text it is `N` or `WxH`.
///
/// ```
/// use slidebench::model::{Size, SizeError};
///
/// assert_eq!("100x7".parse(), Ok(Size::new(100, 7)));
/// assert_eq!(Size::square(20_000).checked(), Err(SizeError::TooLarge));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

/// Why a size cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is neither `N` nor `WxH`.
    #[error("a size is N or WxH, such as 100 or 100x7")]
    Malformed,
    /// A side is zero.
    #[error("a board needs at least one row and one column")]
    Empty,
    /// The size is past [`Size::MAX_SIDE`] or [`Size::MAX_CELLS`].
    #[error(
        "the size is past the limit of {} cells a side and {} in all",
        Size::MAX_SIDE,
        Size::MAX_CELLS
    )]
    TooLarge,
}

impl Size {
    /// The longest side that is accepted.
    pub const MAX_SIDE: usize = 50_000;
    /// The most cells that are accepted. At this size a route that crosses every cell in all
    /// four headings, at 9 a cell, still costs less than `u32::MAX`.
    pub const MAX_CELLS: usize = 100_000_000;

    /// A size, not yet checked against the limits.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// A square size.
    pub const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    /// Width times height.
    pub const fn cells(self) -> usize {
        self.width * self.height
    }

    /// Whether this size is at most as wide and at most as high as `other`.
    pub const fn fits_in(self, other: Size) -> bool {
        self.width <= other.width && self.height <= other.height
    }

    /// Width and height change places.
    pub const fn transposed(self) -> Self {
        Self::new(self.height, self.width)
    }

    /// The greater width and the greater height of two sizes.
    pub fn at_least(self, other: Size) -> Self {
        Self::new(self.width.max(other.width), self.height.max(other.height))
    }

    /// This size, if it is within the limits.
    pub fn checked(self) -> Result<Self, SizeError> {
        if self.width == 0 || self.height == 0 {
            Err(SizeError::Empty)
        } else if !self.fits_in(Self::square(Self::MAX_SIDE)) || self.cells() > Self::MAX_CELLS {
            Err(SizeError::TooLarge)
        } else {
            Ok(self)
        }
    }

    /// Reads two decimal numbers and checks them against the limits.
    pub(crate) fn from_digits(width: &str, height: &str) -> Result<Self, SizeError> {
        let side = |digits: &str| -> Result<usize, SizeError> {
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(SizeError::Malformed);
            }
            digits.parse().map_err(|_| SizeError::TooLarge)
        };
        Self::new(side(width)?, side(height)?).checked()
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        Self::from_digits(width, height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_both_forms_with_the_width_first() {
        assert_eq!("7".parse(), Ok(Size::square(7)));
        assert_eq!("100x7".parse(), Ok(Size::new(100, 7)));
    }

    #[test]
    fn refuses_what_is_no_size() {
        for text in ["", "x", "3x", "-3", "+3", "3x4x5", "3.5"] {
            assert_eq!(text.parse::<Size>(), Err(SizeError::Malformed), "{text}");
        }
        assert_eq!("0x5".parse::<Size>(), Err(SizeError::Empty));
        for text in ["50001x1", "10001", "99999999999999999999999"] {
            assert_eq!(text.parse::<Size>(), Err(SizeError::TooLarge), "{text}");
        }
    }

    #[test]
    fn no_cost_within_the_limits_overflows_32_bits() {
        let dearest_route = 9 * 4 * Size::MAX_CELLS as u64;
        let one_more_slide = 9 * Size::MAX_SIDE as u64;
        assert!(dearest_route + one_more_slide < u64::from(u32::MAX));
    }
}
