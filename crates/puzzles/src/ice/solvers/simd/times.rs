//! The earliest known time of each cell.
//!
//! Filling a table for the whole board takes longer than all of a short search. So a search begins
//! with pages, each filled when it first gets there, and moves to one table once it has many.

/// The time of a cell that has not been reached.
pub(super) const NEVER: u32 = u32::MAX;

/// The cells of a page.
const PAGE: usize = 64;
/// A board of up to so many pages gets its table at once.
const FEW_PAGES: usize = 192;
/// On any other, the table is made once one page in so many is filled.
const PAGES_PER_FILLED: usize = 4;

pub(super) enum Times {
    Table(Vec<u32>),
    Pages(Pages),
}

pub(super) struct Pages {
    /// For each page of the board, its position in `filled`, or one past the end of that.
    positions: Vec<u32>,
    filled: Vec<[u32; PAGE]>,
}

/// Times in which a cell may have no entry.
pub(super) trait Entries {
    fn entry(&mut self, cell: usize) -> Option<&mut u32>;
}

impl Entries for [u32] {
    #[inline(always)]
    fn entry(&mut self, cell: usize) -> Option<&mut u32> {
        self.get_mut(cell)
    }
}

impl Entries for Pages {
    #[inline(always)]
    fn entry(&mut self, cell: usize) -> Option<&mut u32> {
        let position = *self.positions.get(cell / PAGE)? as usize;
        Some(&mut self.filled.get_mut(position)?[cell % PAGE])
    }
}

/// Enters a time if it is an entry's earliest so far, and then returns the one before.
#[inline(always)]
pub(super) fn lower(best: &mut u32, time: u32) -> Option<u32> {
    (time < *best).then(|| std::mem::replace(best, time))
}

impl Times {
    #[inline(always)]
    pub(super) fn for_cells(cells: usize) -> Self {
        match cells.div_ceil(PAGE) {
            ..=FEW_PAGES => Self::Table(vec![NEVER; cells]),
            pages => Self::Pages(Pages {
                positions: vec![u32::MAX; pages],
                filled: Vec::with_capacity(pages / PAGES_PER_FILLED),
            }),
        }
    }

    /// The table, which is empty while there are pages.
    #[inline(always)]
    pub(super) fn table(&self) -> &[u32] {
        if let Self::Table(table) = self { table } else { &[] }
    }

    #[inline(always)]
    pub(super) fn of(&self, cell: usize) -> u32 {
        match self {
            Self::Table(table) => table[cell],
            Self::Pages(Pages { positions, filled }) => {
                filled.get(positions[cell / PAGE] as usize).map_or(NEVER, |page| page[cell % PAGE])
            }
        }
    }

    /// The same as [`lower`], for a cell's entry.
    #[inline(always)]
    pub(super) fn lower(&mut self, cell: usize, time: u32) -> Option<u32> {
        let best = match self {
            Self::Table(table) => &mut table[cell],
            Self::Pages(pages) => match pages.entry(cell) {
                Some(best) => best,
                None => self.new_entry(cell),
            },
        };
        lower(best, time)
    }

    pub(super) fn make_table(&mut self) {
        if let Self::Pages(Pages { positions, filled }) = self {
            let mut table = vec![NEVER; positions.len() * PAGE];
            for (page, &position) in table.as_chunks_mut().0.iter_mut().zip(&*positions) {
                if let Some(times) = filled.get(position as usize) {
                    *page = *times;
                }
            }
            *self = Self::Table(table);
        }
    }

    #[cold]
    #[inline(never)]
    fn new_entry(&mut self, cell: usize) -> &mut u32 {
        if let Self::Pages(Pages { positions, filled }) = self
            && filled.len() >= positions.len() / PAGES_PER_FILLED
        {
            self.make_table();
        }
        match self {
            Self::Table(table) => &mut table[cell],
            Self::Pages(Pages { positions, filled }) => {
                let position = filled.len();
                positions[cell / PAGE] = position as u32;
                filled.resize_with(position + 1, || [NEVER; PAGE]);
                &mut filled[position][cell % PAGE]
            }
        }
    }
}
