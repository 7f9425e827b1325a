//! A scene in characters. The route and the heat can be read without any colour.

use anstyle::{AnsiColor, Style};

use super::{Mirror, Panel, Scene};
use crate::text::{grouped_digits, printable};
use slidebench_model::{Direction, KeyRole, Pos};

/// Boards up to this wide get two characters for a cell, which makes the cells square.
const WIDEST_DOUBLED: usize = 50;
/// Panels go on to the next line past this many characters.
const LINE_WIDTH: usize = 110;
const GAP: usize = 3;
const SHADES: [char; 4] = ['░', '▒', '▓', '█'];

const ROUTE: Style = AnsiColor::Red.on_default().bold();
const MARKER: Style = AnsiColor::Green.on_default().bold();
const HEAT: Style = AnsiColor::Yellow.on_default();

/// The scene's panels, with styles for a terminal.
pub fn text(scene: &Scene<'_>) -> String {
    let cells = scene.grid.size();
    let is_doubled = cells.width <= WIDEST_DOUBLED;
    let board_width = cells.width * if is_doubled { 2 } else { 1 };
    let titles = scene.panels.iter().map(|panel| panel.title.chars().count());
    let width = titles.fold(board_width, usize::max) + GAP;
    let mut blocks: Vec<String> = Vec::new();
    for panels in scene.panels.chunks((LINE_WIDTH / width).max(1)) {
        let mut block = String::new();
        if scene.hottest > 0 {
            let titles: String =
                panels.iter().map(|panel| format!("{:width$}", printable(&panel.title))).collect();
            block += &format!("{}\n", titles.trim_end());
        }
        let routes: Vec<Vec<Option<Stroke>>> =
            panels.iter().map(|panel| strokes(scene, panel)).collect();
        for y in 0..cells.height {
            let rows = panels
                .iter()
                .zip(&routes)
                .map(|(panel, route)| row(scene, panel, route, y, is_doubled));
            block +=
                rows.collect::<Vec<String>>().join(&" ".repeat(width - board_width)).trim_end();
            block.push('\n');
        }
        blocks.push(block);
    }
    blocks.extend((scene.hottest > 0).then(|| scale(scene.hottest)));
    blocks.join("\n")
}

/// The route in one cell.
#[derive(Clone, Copy)]
struct Stroke {
    glyph: char,
    /// Whether it goes on into the cell to the right.
    joins_right: bool,
}

fn strokes(scene: &Scene<'_>, panel: &Panel<'_>) -> Vec<Option<Stroke>> {
    let grid = scene.grid;
    let mut strokes: Vec<Option<Stroke>> = vec![None; grid.framed().len()];
    let moves = panel.route.and_then(|route| route.legs().ok()).unwrap_or_default();
    for step in &moves {
        let is_across = matches!(step.direction, Direction::Left | Direction::Right);
        let line = ['│', '╱', '─', '╲'][step.direction as usize % 4];
        for pos in std::iter::once(step.from).chain(step.cells()) {
            let stroke =
                strokes[grid.cell(pos)].get_or_insert(Stroke { glyph: line, joins_right: false });
            stroke.glyph = if stroke.glyph == line { line } else { '┼' };
            stroke.joins_right |= is_across && pos.x < step.from.x.max(step.to.x);
        }
    }
    for pair in moves.windows(2) {
        if let Some(stroke) = &mut strokes[grid.cell(pair[0].to)] {
            stroke.glyph = if scene.legend.pays_for_turns {
                Mirror::between(pair[0].direction, pair[1].direction).symbol()
            } else {
                ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][pair[1].direction as usize]
            };
        }
    }
    strokes
}

fn row(
    scene: &Scene<'_>,
    panel: &Panel<'_>,
    route: &[Option<Stroke>],
    y: usize,
    is_doubled: bool,
) -> String {
    let mut text = String::new();
    let mut current = Style::new();
    let mut put = |glyph: char, style: Style| {
        if glyph != ' ' && style != current {
            text += &format!("{current:#}{style}");
            current = style;
        }
        text.push(glyph);
    };
    for (x, &symbol) in scene.grid.row(y).iter().enumerate() {
        let cell = scene.grid.cell(Pos::new(x, y));
        let work = panel.heat.map(|heat| heat[cell]);
        let (glyph, style) =
            match (scene.legend.key(symbol).map(|tile| tile.role), route[cell], work) {
                (Some(KeyRole::Marker), ..) => (symbol.into(), MARKER),
                (Some(KeyRole::Floor), Some(stroke), _) => (stroke.glyph, ROUTE),
                (Some(KeyRole::Floor), _, Some(0)) => (' ', HEAT),
                (Some(KeyRole::Floor), _, Some(work)) => (SHADES[shade(work, scene.hottest)], HEAT),
                (Some(KeyRole::Floor), None, None) => (symbol.into(), Style::new().dimmed()),
                _ => (symbol.into(), Style::new()),
            };
        put(glyph, style);
        if is_doubled && route[cell].is_some_and(|stroke| stroke.joins_right) {
            put('─', ROUTE);
        } else if is_doubled {
            put(if style == HEAT { glyph } else { ' ' }, style);
        }
    }
    // The style ends before the last space, so that the caller can trim the line.
    let end = text.trim_end().len();
    text.insert_str(end, &format!("{current:#}"));
    text
}

/// The most work that each shade stands for. The scale is logarithmic.
fn shade_limits(hottest: u32) -> [u32; SHADES.len()] {
    [1.0, 2.0, 3.0, 4.0].map(|step| f64::from(hottest).powf(step / 4.0).round() as u32)
}

fn shade(work: u32, hottest: u32) -> usize {
    shade_limits(hottest).iter().position(|&limit| work <= limit).unwrap_or(SHADES.len() - 1)
}

fn scale(hottest: u32) -> String {
    let mut keys: Vec<(char, u32)> = SHADES.into_iter().zip(shade_limits(hottest)).collect();
    keys.dedup_by_key(|(_, limit)| *limit);
    let key = |(shade, limit): (char, u32)| {
        format!("  {HEAT}{shade}{HEAT:#} up to {}", grouped_digits(limit.into()))
    };
    format!("work on a cell:{}\n", keys.into_iter().map(key).collect::<String>())
}
