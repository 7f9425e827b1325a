//! Solvers' searches as panels of a picture, and as the frames of a race.

use rayon::prelude::*;
use slidebench_report::ReportError;
use slidebench_report::picture::{Panel, Scene, animate, frame, steps};
use slidebench_workbench::trace::{Trace, Tracer};

/// The frames of a race, up to the moment at which the last solver ends.
const FRAMES: u64 = 40;

/// The heat map of a search. The route is optional, since it hides the work on the cells that it
/// crosses.
pub(crate) fn panel(trace: &Trace, shows_route: bool) -> Panel<'_> {
    let Trace { info, run, .. } = trace;
    let caption = match &run.outcome {
        Ok(_) => format!("{}, done", steps_of(trace)),
        Err(failure) => format!("{}, {}", steps_of(trace), failure.kind()),
    };
    let route = run.meter.recorded_route().filter(|_| shows_route && run.outcome.is_ok());
    Panel { title: info.name.to_owned(), caption, heat: Some(run.meter.heat()), route }
}

fn steps_of(Trace { info, run, .. }: &Trace) -> String {
    steps(run.steps(), info.counts_queue && info.counts_expansions)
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
        let panels = partial.iter().zip(scene.panels()).map(|(partial, ended)| match partial {
            Some(trace) => Panel { caption: steps_of(trace), ..panel(trace, false) },
            None => ended.clone(),
        });
        frame(&scene.with_panels(panels.collect()))
    };
    animate(&(1..=FRAMES).into_par_iter().map(draw).collect::<Result<Vec<_>, _>>()?)
}
