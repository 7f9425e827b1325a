//! Solvers' searches as panels of a picture, and as the frames of a race.

use super::encode::{animate, frame};
use super::{Panel, Scene};
use crate::parallel;
use crate::report::ReportError;
use crate::report::text::grouped_digits;
use crate::workbench::trace::{Trace, Tracer};

/// The frames of a race, up to the moment at which the last solver ends.
const FRAMES: u64 = 40;

/// `is_final` tells a search that has failed from one that is still on its way.
pub(crate) fn panel(trace: &Trace, is_final: bool) -> Panel<'_> {
    let Trace { info, run, .. } = trace;
    let uncounted = if info.counts_queue && info.counts_expansions { "" } else { "+" };
    let steps = grouped_digits(run.steps()) + uncounted;
    let caption = match &run.outcome {
        Ok(_) => format!("{steps} steps, done"),
        Err(failure) if is_final => format!("{steps} steps, {}", failure.kind()),
        Err(_) => format!("{steps} steps"),
    };
    let route = run.meter.recorded_route().filter(|_| run.outcome.is_ok());
    Panel { title: info.name.to_owned(), caption, heat: Some(run.meter.heat()), route }
}

/// A GIF in which the finished searches run again side by side, at equal work in each frame.
pub(crate) fn race(
    scene: &Scene<'_>,
    tracer: &Tracer<'_>,
    finished: &[Trace],
) -> Result<Vec<u8>, ReportError> {
    let longest = finished.iter().map(|trace| trace.run.steps()).max().unwrap_or(0);
    let draw = |number: u64| {
        let partial: Vec<Option<Trace>> =
            finished.iter().map(|whole| tracer.after(longest * number / FRAMES, whole)).collect();
        let panels = partial.iter().zip(finished);
        let panels = panels
            .map(|(partial, whole)| panel(partial.as_ref().unwrap_or(whole), partial.is_none()));
        frame(&Scene { panels: panels.collect(), ..scene.clone() })
    };
    let frames = parallel::map_range(FRAMES as usize, |index| draw(index as u64 + 1));
    animate(&frames.into_iter().collect::<Result<Vec<_>, _>>()?)
}
