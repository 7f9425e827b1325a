//! How the worst board of a hunt grew worse.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::axis::LogAxis;
use super::style::{Align, FAINT, label, styled_mesh};
use super::{HEADING, WIDTH, canvas};
use crate::ReportError;
use crate::text::{round_number, round_time};

const HEIGHT: i32 = 380;
const HUNT: RGBColor = RGBColor(0, 114, 178);

/// What a hunt makes as large as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Steps,
    Ratio,
    CpuTime,
}

/// How a hunt went.
pub struct Progress<'a> {
    /// For each new worst board, how many boards had been tried and what it cost.
    pub records: Vec<(f64, f64)>,
    pub cases: u64,
    /// The name and the cost of some families.
    pub families: Vec<(&'a str, f64)>,
}

pub fn progress(hunt: Progress<'_>, aim: Aim, title: &str) -> Result<String, ReportError> {
    let Progress { records, cases, mut families } = hunt;
    families.retain(|&(_, cost)| cost > 0.0);
    let end = records.iter().map(|&(cases, _)| cases).fold(cases as f64, f64::max);
    let values =
        records.iter().map(|&(_, value)| value).chain(families.iter().map(|&(_, cost)| cost));
    let up = LogAxis::around(values)
        .or_else(|| LogAxis::around([1.0].into_iter()))
        .expect("1 has a logarithm");
    let (axis_title, show): (&str, fn(f64) -> String) = match aim {
        Aim::Steps => ("steps", round_number),
        Aim::Ratio => ("work over the other solver's", |ratio| round_number(ratio) + "×"),
        Aim::CpuTime => ("CPU time", round_time),
    };
    let subtitle = "The worst board so far; the dashed lines are families at the same size";
    canvas((WIDTH, HEIGHT), title, subtitle, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(HEADING)
            .margin_bottom(6)
            .margin_left(10)
            .margin_right(22)
            .x_label_area_size(42)
            .y_label_area_size(70)
            .build_cartesian_2d(0.0..1.02 * end, up.with_headroom(0.04))?;
        styled_mesh(&mut chart.configure_mesh())
            .x_labels(6)
            .x_max_light_lines(0)
            .x_desc("boards tried, of all sizes")
            .y_desc(axis_title)
            .x_label_formatter(&|&cases| round_number(cases))
            .y_label_formatter(&|&value| show(value))
            .draw()?;
        let pixel = |cases: f64, value: f64| chart.backend_coord(&(cases, value));
        for (&(family, cost), share) in families.iter().zip([1.0, 0.75]) {
            let at = |cases: f64| pixel(cases, cost);
            canvas.draw(&DashedPathElement::new([at(0.0), at(end)], 4, 4, FAINT))?;
            let (x, y) = at(share * end);
            // The lower line is named from below, where the other cannot cross its name.
            let is_lower = families.iter().any(|&(_, other)| other > cost);
            let place = (x, if is_lower { y + 11 } else { y - 9 });
            canvas.draw_text(family, &label(12, FAINT, Align::Right), place)?;
        }
        let mut line: Vec<(i32, i32)> = Vec::new();
        for (index, &(cases, value)) in records.iter().enumerate() {
            let until = records.get(index + 1).map_or(end, |&(next, _)| next);
            line.extend([pixel(cases, value), pixel(until, value)]);
            canvas.draw(&Circle::new(pixel(cases, value), 3, HUNT.filled()))?;
        }
        Ok(canvas.draw(&PathElement::new(line, HUNT.stroke_width(2)))?)
    })
}
