//! The pictures of a report, drawn from what its results hold.

use super::{Panel, Scene, is_flat, steps, svg};
use crate::ReportError;
use crate::names::SIGNATURE;
use crate::text::shortened;
use slidebench_model::{Replay, Route, Search};
use slidebench_results::Example;

/// The pixels for the boards of one line, so that a picture is about as wide as a plot.
const ROOM: usize = 508;

fn signed(scene: &Scene<'_>) -> Result<String, ReportError> {
    Ok(format!("{}{SIGNATURE}\n", svg(scene)?))
}

/// A small board with its route and a legend.
pub(crate) fn example(example: &Example) -> Result<String, ReportError> {
    let Example { legend, board, route, .. } = example;
    let route = Route::through(route.iter().copied().filter(|&pos| board.contains(pos)));
    let panels = vec![Panel::of_route(Some(&route))];
    signed(&Scene { room: ROOM, ..Scene::new(String::new(), legend.clone(), board, panels) })
}

/// Where two of a replay's searches spent their work.
pub(crate) fn heat_maps(replay: &Replay, searches: [&Search; 2]) -> Result<String, ReportError> {
    let heats = searches.map(|search| search.recording.heat(&replay.board));
    let panels = searches.iter().zip(&heats).map(|(search, heat)| Panel {
        title: search.solver.clone(),
        caption: steps(
            search.counts().iter().sum(),
            search.counts_expansions && search.counts_queue,
        ),
        heat: Some(heat),
        route: None,
    });
    let title = shortened(&replay.title, 56);
    let scene = Scene::new(title, replay.legend.clone(), &replay.board, panels.collect());
    signed(&Scene { room: if is_flat(replay.board.size()) { ROOM } else { ROOM / 2 + 2 }, ..scene })
}
