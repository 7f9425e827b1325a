//! A rectangle of anything. Unlike the grid that solvers get, it has no frame, and is not limited to bytes.

use std::ops::{Index, IndexMut};

use crate::{Pos, Size};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matrix<T> {
    size: Size,
    /// In reading order.
    items: Vec<T>,
}

/// Every place of a rectangle, in reading order.
pub fn positions(Size { width, height }: Size) -> impl Iterator<Item = Pos> + Clone {
    (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

impl<T: Copy> Matrix<T> {
    /// The function is called in reading order.
    pub fn from_fn(size: Size, item_at: impl FnMut(Pos) -> T) -> Self {
        let mut items = Vec::with_capacity(size.cells());
        items.extend(positions(size).map(item_at));
        Self { size, items }
    }

    /// `items` are whole rows, in reading order.
    pub(crate) fn from_rows(width: usize, items: Vec<T>) -> Self {
        Self { size: Size::new(width, items.len() / width), items }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.items.chunks(self.size.width)
    }

    pub fn contains(&self, pos: Pos) -> bool {
        pos.x < self.size.width && pos.y < self.size.height
    }

    pub fn transposed(&self) -> Self {
        let size = Size::new(self.size.height, self.size.width);
        Self::from_fn(size, |pos| self[Pos::new(pos.y, pos.x)])
    }
}

impl<T> Index<Pos> for Matrix<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.items[pos.y * self.size.width + pos.x]
    }
}

impl<T> IndexMut<Pos> for Matrix<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.items[pos.y * self.size.width + pos.x]
    }
}
