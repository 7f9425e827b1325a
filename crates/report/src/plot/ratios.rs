//! A few solvers against one: a bar for each on each workload, from 1 to its ratio.

use plotters::prelude::*;

use super::axis::LogAxis;
use super::canvas::Tooltip;
use super::lines::{ends_of, legend, legend_height};
use super::style::{Align, GRID, INK, Look, label, styled_mesh};
use super::{Area, HEADING, WIDTH, canvas};
use crate::ReportError;
use crate::answers::Named;
use crate::puzzle_results::Names;
use crate::text::{self, round_number, with_interval};
use slidebench_results::standings::Standings;
use slidebench_results::stats::Estimate;

const BAR: i32 = 13;
const GAP: i32 = 8;
const NAMES_WIDTH: i32 = 124;
/// The room at each end for the figure of the longest bar.
const FIGURE_WIDTH: i32 = 44;
const AXIS_HEIGHT: i32 = 44;

pub(crate) fn ratios(
    standings: &Standings<'_>,
    workloads: &[Named<'_>],
    solvers: &[&str],
    base: &str,
    subtitle: &str,
) -> Result<String, ReportError> {
    let all = workloads.iter().flat_map(|named| {
        solvers.iter().filter_map(|solver| Some(named.workload.ratio(solver, base)?.estimate()))
    });
    let axis = LogAxis::around(all.flat_map(ends_of).chain([1.0])).expect("1 has a logarithm");
    let group = BAR * solvers.len() as i32 + GAP;
    let legend_top = HEADING + group * workloads.len() as i32 + AXIS_HEIGHT;
    let below = legend_height(solvers, false);
    let longest = workloads.iter().map(|named| named.name.chars().count()).max().unwrap_or(0);
    let names_width = NAMES_WIDTH.min(16 + 8 * longest as i32);

    canvas((WIDTH, legend_top + below), &standings.title(), subtitle, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(HEADING)
            .margin_bottom(below)
            .margin_left(names_width + FIGURE_WIDTH)
            .margin_right(FIGURE_WIDTH)
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(axis, 0..1)?;
        styled_mesh(&mut chart.configure_mesh())
            .disable_y_mesh()
            .x_desc("time ratio, with its 95% interval")
            .x_label_formatter(&|&ratio| round_number(ratio) + "×")
            .draw()?;
        let x_of = |ratio: f64| chart.backend_coord(&(ratio, 0)).0;
        let tops = (HEADING..).step_by(group as usize);
        for (top, Named { name, .. }) in tops.clone().zip(workloads) {
            canvas.draw(&PathElement::new([(8, top), (WIDTH - 8, top)], GRID))?;
            canvas.name(canvas, name, (13, INK, Align::Right), (names_width, top + group / 2))?;
        }
        canvas.draw(&PathElement::new(
            [(x_of(1.0), HEADING), (x_of(1.0), legend_top - AXIS_HEIGHT)],
            INK,
        ))?;
        for (lane, solver) in (0..).zip(solvers) {
            let look = canvas.palette.look(standings, solver);
            canvas.layer(solver, |area| {
                let mut tooltips: Vec<Tooltip> = Vec::new();
                for (top, Named { name, workload }) in tops.clone().zip(workloads) {
                    let y = top + GAP / 2 + BAR * lane + BAR / 2;
                    if let Some(ratio) = workload.ratio(solver, base) {
                        bar(area, look, ratio.estimate(), &text::ratio(ratio), &x_of, y)?;
                        let text =
                            format!("{solver} on {name}: {}", with_interval(ratio.estimate()));
                        tooltips.push(Tooltip { place: (x_of(ratio.figure()), y), text });
                    } else if let Some(row) =
                        workload.row(solver).filter(|row| row.time().is_none())
                    {
                        let (end, status) = (WIDTH - FIGURE_WIDTH, row.status.to_string());
                        let whole = [(x_of(1.0), y - 5), (end, y + 5)];
                        area.draw(&Rectangle::new(whole, look.colour.mix(0.2).filled()))?;
                        area.draw_text(&status, &label(11, INK, Align::Right), (end - 4, y))?;
                    }
                }
                Ok(tooltips)
            })?;
        }
        legend(canvas, standings, solvers, None, &[], legend_top + 14)
    })
}

fn bar(
    area: &Area<'_>,
    look: Look,
    estimate: Estimate,
    figure: &str,
    x_of: &dyn Fn(f64) -> i32,
    y: i32,
) -> Result<(), ReportError> {
    let (x, ends) = (x_of(estimate.value), Vec::from_iter(ends_of(estimate).map(x_of)));
    area.draw(&Rectangle::new([(x_of(1.0), y - 5), (x, y + 5)], look.colour.mix(0.45).filled()))?;
    let [left, right] = [Ord::min, Ord::max].map(|pick| ends.iter().copied().fold(x, pick));
    area.draw(&PathElement::new([(left, y), (right, y)], INK))?;
    look.mark(area, (x, y))?;
    let (align, end) =
        if estimate.value < 1.0 { (Align::Right, left - 8) } else { (Align::Left, right + 8) };
    Ok(area.draw_text(figure, &label(11, INK, align), (end, y))?)
}
