//! Each solver's time beside its simulated counts, all over those of the base solver.

use plotters::prelude::*;

use super::axis::LogAxis;
use super::canvas::Tooltip;
use super::style::{Align, GRID, INK, Look, label, styled_mesh};
use super::{HEADING, WIDTH, canvas};
use crate::ReportError;
use crate::profile::Profiles;
use crate::text::{printable, round_number, times};
use slidebench_results::ranking::mean_ratio;
use slidebench_results::ratio::Ratio;

const LINE: i32 = 26;
const NAMES_WIDTH: i32 = 132;
const AXIS_HEIGHT: i32 = 44;
const LEGEND_HEIGHT: i32 = 28;
/// The counts that get a marker: each one's index in a profile, its name and its style. Few boards
/// miss the last level but on their first touch, so that count is left to the tables.
const COUNTS: [(usize, &str, usize); 3] =
    [(0, "instructions", 1), (1, "first-level misses", 0), (3, "mispredicted branches", 4)];
const BAR: RGBColor = RGBColor(205, 210, 215);

pub(crate) fn profiles(profiles: &Profiles<'_>, title: &str) -> Result<String, ReportError> {
    let Profiles { scope, solvers, base, .. } = profiles;
    let time = |solver: &str| mean_ratio(&scope.all(), solver, base).map(Ratio::figure);
    let counts = |solver: &str| COUNTS.map(|(count, ..)| profiles.over_base(solver)[count]);
    let all = solvers.iter().flat_map(|solver| counts(solver).into_iter().chain([time(solver)]));
    let axis = LogAxis::around(all.flatten().chain([1.0])).expect("1 has a logarithm");
    let legend_y = HEADING + LINE * solvers.len() as i32 + AXIS_HEIGHT + LEGEND_HEIGHT / 2;
    let subtitle = scope.subtitle();

    canvas((WIDTH, legend_y + LEGEND_HEIGHT / 2), title, &subtitle, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(HEADING)
            .margin_bottom(LEGEND_HEIGHT)
            .margin_left(NAMES_WIDTH)
            .margin_right(24)
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(axis.with_most_ticks(8), 0..1)?;
        styled_mesh(&mut chart.configure_mesh())
            .disable_y_mesh()
            .x_desc(format!("over that of {}; lower is better", printable(base)))
            .x_label_formatter(&|&ratio| round_number(ratio) + "×")
            .draw()?;
        let x_of = |ratio: f64| chart.backend_coord(&(ratio, 0)).0;
        for (y, solver) in (HEADING + LINE / 2..).step_by(LINE as usize).zip(solvers) {
            canvas
                .draw(&PathElement::new([(8, y - LINE / 2), (WIDTH - 24, y - LINE / 2)], GRID))?;
            canvas.layer(solver, |area| {
                canvas.name(area, solver, (13, INK, Align::Right), (NAMES_WIDTH - 8, y))?;
                if let Some(time) = time(solver) {
                    area.draw(&Rectangle::new(
                        [(x_of(1.0), y - 9), (x_of(time), y + 9)],
                        BAR.filled(),
                    ))?;
                }
                let mut tooltips: Vec<Tooltip> = Vec::new();
                for ((lane, (_, name, style)), ratio) in (-1..).zip(COUNTS).zip(counts(solver)) {
                    let Some(ratio) = ratio.filter(|&ratio| ratio > 0.0) else { continue };
                    let place = (x_of(ratio), y + 5 * lane);
                    Look::numbered(style).mark(area, place)?;
                    let text = format!("{solver}: {} the {name}", times(ratio));
                    tooltips.push(Tooltip { place, text });
                }
                Ok(tooltips)
            })?;
        }
        canvas.draw(&Rectangle::new([(14, legend_y - 6), (34, legend_y + 6)], BAR.filled()))?;
        canvas.draw_text("time", &label(12, INK, Align::Left), (40, legend_y))?;
        for (x, (_, name, style)) in [100, 215, 365].into_iter().zip(COUNTS) {
            Look::numbered(style).mark(canvas, (x, legend_y))?;
            canvas.draw_text(name, &label(12, INK, Align::Left), (x + 11, legend_y))?;
        }
        Ok(())
    })
}
