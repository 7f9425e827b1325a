//! The names of the files in a run's folder, and the marks that show that this program wrote them.

use crate::results::Results;
use crate::results::atomic::Replaces;

pub(crate) const PAGE_NAME: &str = "index.html";
pub(super) const README_NAME: &str = "README.md";
/// The folded sections as Markdown, in a run that has too many for its README.
pub(super) const DETAILS_NAME: &str = "details.md";
pub(super) const CSV_NAME: &str = "results.csv";
/// Only a run with studies has this file.
pub(super) const STUDIES_CSV_NAME: &str = "studies.csv";
pub(super) const PLOTS: &str = "plots";
pub(super) const EXPLORERS: &str = "explore";

/// Marks the files that this program wrote, and may therefore replace or remove.
pub(crate) const SIGNATURE: &str = "<!-- Drawn by `slidebench report` from results.json. -->";
/// The same for an explorer that is no part of a report, and so is never removed with one.
pub(super) const EXPLORER_MARK: &str = "<!-- Drawn by `slidebench show`. -->";
/// The same for a PNG or a GIF, in which it is a comment.
pub(super) const RASTER_SIGNATURE: &str = "Drawn by slidebench";
/// The attributes that keep the cells sharp in a board's SVG. They also serve as the mark that this
/// program wrote the file.
pub(super) const SHARP_PIXELS: &str =
    r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;

pub(crate) const EARLIER_PLOT: Replaces = Replaces::Marked(SIGNATURE);

/// How both CSV files begin.
pub(super) const CSV_MARK: &str = "puzzle,workload,width,height,solver,";

/// The files that every run's folder has, each with the text by which an earlier one is known.
pub(super) const MARKS: [(&str, &str); 4] = [
    (README_NAME, SIGNATURE),
    (PAGE_NAME, "<title>slidebench report</title>"),
    (CSV_NAME, CSV_MARK),
    (Results::FILE_NAME, r#""budget_per_cell""#),
];
