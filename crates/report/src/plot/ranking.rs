//! The solvers from fastest to slowest, by their time over that of the base solver.

use plotters::prelude::*;

use super::axis::LogAxis;
use super::canvas::Tooltip;
use super::style::{Align, FAINT, INK, Look, label, styled_mesh};
use super::{Area, HEADING, WIDTH, canvas};
use crate::ReportError;
use crate::answers::Scope;
use crate::text::{printable, round_number, times};
use slidebench_results::ranking::Rank;
use slidebench_results::ratio::Ratio;
use slidebench_results::standings::Standings;

const LINE: i32 = 32;
const NAMES_WIDTH: i32 = 132;
const VALUES_WIDTH: i32 = 92;
const AXIS_HEIGHT: i32 = 44;

/// A bar for each rank, in their order.
pub(crate) fn ranking(
    standings: &Standings<'_>,
    ranks: &[Rank<'_>],
    title: &str,
    scope: &Scope<'_>,
) -> Result<String, ReportError> {
    let workloads = scope.workloads.len();
    let values = ranks.iter().flat_map(|rank| rank.ratios.iter().copied());
    let axis = LogAxis::around(values.chain([1.0])).expect("1 has a logarithm");
    let height = HEADING + LINE * ranks.len() as i32 + AXIS_HEIGHT + 6;
    let dots = if workloads > 1 { "; a dot is one workload" } else { "" };
    let subtitle = scope.subtitle() + dots;

    canvas((WIDTH, height), title, &subtitle, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(HEADING)
            .margin_bottom(6)
            .margin_left(NAMES_WIDTH)
            .margin_right(VALUES_WIDTH)
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(axis, 0..1)?;
        styled_mesh(&mut chart.configure_mesh())
            .disable_y_mesh()
            .x_desc(format!("time over that of {}; lower is faster", printable(standings.base)))
            .x_label_formatter(&|&ratio| round_number(ratio) + "×")
            .draw()?;
        let x_of = |ratio: f64| chart.backend_coord(&(ratio, 0)).0;
        for (line, rank) in (0..).zip(ranks) {
            let (look, y) =
                (canvas.palette.look(standings, rank.solver), HEADING + LINE * line + LINE / 2);
            canvas.layer(rank.solver, |area| {
                canvas.name(area, rank.solver, (13, INK, Align::Right), (NAMES_WIDTH - 8, y))?;
                draw_rank(area, rank, look, workloads, &x_of, y)
            })?;
        }
        Ok(())
    })
}

fn draw_rank(
    area: &Area<'_>,
    rank: &Rank<'_>,
    look: Look,
    workloads: usize,
    x_of: &dyn Fn(f64) -> i32,
    y: i32,
) -> Result<Vec<Tooltip>, ReportError> {
    let mut tooltips: Vec<Tooltip> = Vec::new();
    let mean = rank.mean.map(Ratio::figure);
    if let Some(mean) = mean {
        let bar = [(x_of(1.0), y - 10), (x_of(mean), y + 10)];
        area.draw(&Rectangle::new(bar, look.colour.mix(0.25).filled()))?;
        for &ratio in rank.ratios.iter().filter(|_| workloads > 1) {
            area.draw(&Circle::new((x_of(ratio), y + 10), 2, look.colour.filled()))?;
        }
        look.mark(area, (x_of(mean), y))?;
        let text = format!("{}: {}", rank.solver, times(mean));
        tooltips.push(Tooltip { place: (x_of(mean), y), text });
    }
    let (x, shift) = (WIDTH - VALUES_WIDTH + 8, if rank.unfinished > 0 { 7 } else { 0 });
    let value = mean.map_or_else(|| "-".to_owned(), times);
    area.draw_text(&value, &label(13, INK, Align::Left), (x, y - shift))?;
    if rank.unfinished > 0 {
        let note = format!("{} unfinished", rank.unfinished);
        area.draw_text(&note, &label(11, FAINT, Align::Left), (x, y + shift))?;
    }
    Ok(tooltips)
}
