//! Where the parts of a picture go, in pixels.

use super::{Scene, is_flat};
use slidebench_model::{Pos, Size};

pub(super) const MARGIN: i32 = 14;
const TITLE_HEIGHT: i32 = 40;
const CAPTION_HEIGHT: i32 = 40;
const KEYS_HEIGHT: i32 = 24;
pub(super) const SCALE_HEIGHT: i32 = 34;
/// Room for a panel's caption, and for the title and the legend.
const NARROWEST_PANEL: i32 = 220;
const NARROWEST_PICTURE: i32 = 520;
/// Panels go on to the next line past this width.
const WIDEST_PICTURE: i32 = 1600;
const LARGEST_CELL: usize = 36;

pub(super) struct Layout {
    pub(super) width: i32,
    pub(super) height: i32,
    /// The pixels of the board in each panel.
    pub(super) board: Size,
    /// The top left corner of the board in each panel.
    pub(super) corners: Vec<(i32, i32)>,
    pub(super) legend_top: i32,
    cells: Size,
}

impl Layout {
    pub(super) fn of(scene: &Scene<'_>) -> Self {
        let (cells, panels) = (scene.grid.size(), scene.panels.len() as i32);
        let longest = cells.width.max(cells.height);
        let room = scene.room;
        let title = if scene.title.is_empty() { MARGIN / 2 } else { TITLE_HEIGHT };
        // A whole number of pixels for each cell avoids stripes. A board too large for that is
        // scaled down, but no side to less than 16 pixels.
        let side = |cells: usize| match room / longest {
            0 => (cells * room / longest).max(16),
            zoom => cells * zoom.min(LARGEST_CELL),
        };
        let board = Size::new(side(cells.width), side(cells.height));

        let has_captions = scene.hottest > 0;
        let caption = if has_captions { CAPTION_HEIGHT } else { 0 };
        let across = (board.width as i32).max(NARROWEST_PANEL) + MARGIN;
        let down = caption + board.height as i32 + MARGIN;
        let most_columns = if is_flat(cells) { 1 } else { (WIDEST_PICTURE / across).max(1) };
        let lines = (panels as u32).div_ceil(most_columns as u32) as i32;
        let columns = (panels as u32).div_ceil(lines as u32) as i32;
        let corner = |index: i32| {
            (MARGIN + index % columns * across, title + caption + index / columns * down)
        };
        let legend_top = title + lines * down;
        Self {
            width: (MARGIN + columns * across).max(NARROWEST_PICTURE),
            height: legend_top + KEYS_HEIGHT + if has_captions { SCALE_HEIGHT } else { 0 },
            legend_top,
            board,
            corners: (0..panels).map(corner).collect(),
            cells,
        }
    }

    /// The side of a cell, which is zero if several share a pixel.
    pub(super) fn cell(&self) -> i32 {
        (self.board.width / self.cells.width).min(self.board.height / self.cells.height) as i32
    }

    /// The centre of a cell in the panel with this corner.
    pub(super) fn centre(&self, (left, top): (i32, i32), pos: Pos) -> (i32, i32) {
        let along =
            |at: usize, cells: usize, pixels: usize| ((2 * at + 1) * pixels / (2 * cells)) as i32;
        (
            left + along(pos.x, self.cells.width, self.board.width),
            top + along(pos.y, self.cells.height, self.board.height),
        )
    }
}
