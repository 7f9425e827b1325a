//! The lines, crosses and legend that the plots of growth and of sweeps share.

use std::ops::Range;

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::canvas::Tooltip;
use super::style::{Align, FAINT, INK, Look, label, text_width};
use super::{Area, Canvas, WIDTH};
use crate::ReportError;
use crate::text::budget_name;
use slidebench_model::Size;
use slidebench_results::standings::Standings;
use slidebench_results::stats::Estimate;
use slidebench_results::{Row, Status};

/// More lines than this cannot be told apart.
pub(crate) const MOST_LINES: usize = 6;
/// The room on the right of a chart for the names of its lines, and the height of each name.
pub(super) const NAMES_WIDTH: i32 = 140;
const NAME_HEIGHT: i32 = 15;
const LEGEND_LINE: i32 = 20;

/// A value with the ends of its interval, all of which an axis must hold.
pub(super) fn ends_of(estimate: Estimate) -> impl Iterator<Item = f64> {
    let ends = estimate.interval.into_iter().flat_map(|range| [range.low, range.high]);
    ends.chain([estimate.value])
}

/// Whether a row gets a cross in place of a point.
pub(crate) fn has_failed(row: &Row) -> bool {
    row.status == Status::OverBudget || row.status.is_finding()
}

/// The solvers, spread evenly over as few plots as will hold them.
pub(crate) fn in_plots<'s, 'a>(solvers: &'s [&'a str]) -> impl Iterator<Item = &'s [&'a str]> {
    let plots = solvers.len().div_ceil(MOST_LINES).max(1);
    solvers.chunks(solvers.len().div_ceil(plots).max(1))
}

/// One solver in one chart.
pub(super) struct Line<'a> {
    pub(super) solver: &'a str,
    pub(super) dots: Vec<Dot>,
}

/// One row in a chart.
pub(super) struct Dot {
    across: f64,
    /// A row that failed has none, and gets a cross at the top.
    estimate: Option<Estimate>,
    text: String,
}

impl Dot {
    /// A value without an interval.
    pub(super) fn at(across: f64, value: f64, text: String) -> Self {
        Self::with(across, Estimate { value, interval: None }, text)
    }

    pub(super) fn with(across: f64, estimate: Estimate, text: String) -> Self {
        Self { across, estimate: Some(estimate), text }
    }

    /// It is `None` for a row that has nothing to show. `place` says in words where it lies.
    pub(super) fn of(
        row: &Row,
        place: &str,
        across: f64,
        estimate: Option<Estimate>,
        tooltip: impl Fn(Estimate) -> String,
    ) -> Option<Self> {
        let estimate = estimate.filter(|_| !has_failed(row));
        let value =
            estimate.map(tooltip).or_else(|| has_failed(row).then(|| row.status.to_string()))?;
        Some(Self { across, estimate, text: format!("{} at {place}: {value}", row.solver) })
    }
}

/// Draws each line as a layer of its own. `heights` are the chart's, and `names_at` is its right
/// edge if the lines are to be named there.
pub(super) fn draw(
    canvas: &Canvas<'_>,
    standings: &Standings<'_>,
    lines: &[Line<'_>],
    pixel: &dyn Fn(f64, f64) -> (i32, i32),
    heights: Range<i32>,
    names_at: Option<i32>,
) -> Result<(), ReportError> {
    let lines: Vec<&Line> = lines.iter().filter(|line| !line.dots.is_empty()).collect();
    let centre = |dot: &Dot| match dot.estimate {
        Some(estimate) => pixel(dot.across, estimate.value),
        None => (pixel(dot.across, 1.0).0, heights.start + 8),
    };
    let ends: Vec<(i32, i32)> = lines.iter().filter_map(|at| at.dots.last()).map(centre).collect();
    let name_heights = apart(ends.iter().map(|&(_, y)| y).collect(), heights.end);
    for ((line, end), name_y) in lines.into_iter().zip(ends).zip(name_heights) {
        let look = canvas.palette.look(standings, line.solver);
        canvas.layer(line.solver, |area| {
            let measured = line.dots.iter().filter(|dot| dot.estimate.is_some());
            let path: Vec<(i32, i32)> = measured.map(centre).collect();
            area.draw(&PathElement::new(path, look.colour.stroke_width(2)))?;
            let mut tooltips: Vec<Tooltip> = Vec::new();
            for dot in &line.dots {
                let place = centre(dot);
                draw_dot(area, look, dot, place, pixel)?;
                tooltips.push(Tooltip { place, text: dot.text.clone() });
            }
            if let Some(edge) = names_at {
                let leader = [(end.0 + 9, end.1), (edge, end.1), (edge + 10, name_y)];
                area.draw(&PathElement::new(leader, look.colour.mix(0.5)))?;
                look.mark(area, (edge + 17, name_y))?;
                canvas.name(area, line.solver, (12, INK, Align::Left), (edge + 27, name_y))?;
            }
            Ok(tooltips)
        })?;
    }
    Ok(())
}

fn draw_dot(
    area: &Area<'_>,
    look: Look,
    dot: &Dot,
    place: (i32, i32),
    pixel: &dyn Fn(f64, f64) -> (i32, i32),
) -> Result<(), ReportError> {
    let Some(estimate) = dot.estimate else {
        return Ok(area.draw(&Cross::new(place, 4, look.colour.stroke_width(3)))?);
    };
    if let Some(range) = estimate.interval {
        let ((x, low), (_, high)) = (pixel(dot.across, range.low), pixel(dot.across, range.high));
        let whisker =
            [(x - 4, low), (x + 4, low), (x, low), (x, high), (x - 4, high), (x + 4, high)];
        area.draw(&PathElement::new(whisker, look.colour))?;
    }
    look.mark(area, place)
}

/// Moves the names apart vertically, keeping their order, so that no two touch and none lies below
/// `bottom`.
fn apart(mut heights: Vec<i32>, bottom: i32) -> Vec<i32> {
    let mut order: Vec<usize> = (0..heights.len()).collect();
    order.sort_by_key(|&index| heights[index]);
    for pair in order.windows(2) {
        heights[pair[1]] = heights[pair[1]].max(heights[pair[0]] + NAME_HEIGHT);
    }
    let mut lowest = bottom;
    for &index in order.iter().rev() {
        heights[index] = heights[index].min(lowest);
        lowest = heights[index] - NAME_HEIGHT;
    }
    heights
}

/// As many as have room for the longest name.
fn legend_columns(solvers: &[&str]) -> usize {
    let longest = solvers.iter().map(|name| text_width(name, 12)).fold(100, i32::max);
    ((WIDTH - 24) / (longest + 32)).max(1) as usize
}

/// `has_signs` adds a line that explains the judge's size and the cross of a failed row.
pub(super) fn legend_height(solvers: &[&str], has_signs: bool) -> i32 {
    let lines = solvers.len().div_ceil(legend_columns(solvers)) + usize::from(has_signs);
    LEGEND_LINE * lines as i32 + 12
}

pub(super) fn legend(
    canvas: &Canvas<'_>,
    standings: &Standings<'_>,
    solvers: &[&str],
    judge: Option<Size>,
    failed: &[&Row],
    top: i32,
) -> Result<(), ReportError> {
    let columns = legend_columns(solvers);
    let place = |index: usize| -> (i32, i32) {
        let (line, column) = (index / columns, index % columns);
        (26 + column as i32 * (WIDTH - 24) / columns as i32, top + line as i32 * LEGEND_LINE)
    };
    for (index, solver) in solvers.iter().enumerate() {
        let (look, (x, y)) = (canvas.palette.look(standings, solver), place(index));
        canvas.layer(solver, |area| {
            area.draw(&PathElement::new([(x - 11, y), (x + 11, y)], look.colour.stroke_width(2)))?;
            look.mark(area, (x, y))?;
            canvas.name(area, solver, (12, INK, Align::Left), (x + 16, y))?;
            Ok(Vec::new())
        })?;
    }
    let last_line = solvers.len().next_multiple_of(columns);
    if let Some(judge) = judge {
        let (x, y) = place(last_line);
        canvas.draw(&DashedPathElement::new([(x - 11, y), (x + 11, y)], 4, 4, FAINT))?;
        let meaning = format!("the judge's size, {judge}");
        canvas.draw_text(&meaning, &label(12, FAINT, Align::Left), (x + 16, y))?;
    }
    if !failed.is_empty() {
        let (x, y) = (WIDTH / 2 + 14, place(last_line).1);
        let is_wrong = failed.iter().any(|row| row.status.is_finding());
        let meaning = format!(
            "{}over {}",
            if is_wrong { "wrong or " } else { "" },
            budget_name(standings.clock)
        );
        canvas.draw(&Cross::new((x, y), 5, FAINT.stroke_width(3)))?;
        canvas.draw_text(&meaning, &label(12, FAINT, Align::Left), (x + 16, y))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_their_order_and_stay_apart_and_inside() {
        assert_eq!(apart(vec![52, 10, 50, 99, 98], 100), [65, 10, 50, 100, 85]);
    }

    #[test]
    fn no_plot_has_too_many_lines_or_is_nearly_empty() {
        let lengths = |count| in_plots(&vec!["a"; count]).map(<[_]>::len).collect::<Vec<_>>();
        assert_eq!([0, 6, 7, 17].map(lengths), [vec![], vec![6], vec![4, 3], vec![6, 6, 5]]);
    }
}
