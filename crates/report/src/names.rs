//! The names of the files in a run's folder, and the marks that show that this program wrote them.

use slidebench_results::Results;
use slidebench_results::atomic::Replaces;

pub const PAGE_NAME: &str = "index.html";
pub(crate) const README_NAME: &str = "README.md";
/// The folded sections as Markdown, in a run that has too many for its README.
pub(crate) const DETAILS_NAME: &str = "details.md";
pub(crate) const CSV_NAME: &str = "results.csv";
pub(crate) const RATIOS_CSV_NAME: &str = "ratios.csv";
/// Only a run with studies has this file.
pub(crate) const STUDIES_CSV_NAME: &str = "studies.csv";
pub(crate) const PLOTS: &str = "plots";
pub(crate) const EXPLORERS: &str = "explore";
pub(crate) const PROFILES: &str = "profiles";

/// Marks the files that this program wrote, and may therefore replace or remove.
pub const SIGNATURE: &str = "<!-- Drawn by `slidebench report` from results.json. -->";
/// The same for an explorer that is no part of a report, and so is never removed with one.
pub(crate) const EXPLORER_MARK: &str = "<!-- Drawn by `slidebench show`. -->";
/// The same for a plot that is no part of a report.
pub(crate) const SLIDE_MARK: &str = "<!-- Drawn by `slidebench report` for a slide. -->";
/// The same for a file of callgrind's, in which it is a comment.
pub(crate) const PROFILE_MARK: &str = "# Kept by `slidebench bench --profile`.";
/// The same for a PNG or a GIF, in which it is a comment.
pub(crate) const RASTER_SIGNATURE: &str = "Drawn by slidebench";
/// The attributes that keep the cells sharp in a board's SVG. They also serve as the mark that this
/// program wrote the file.
pub(crate) const SHARP_PIXELS: &str =
    r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;

pub const EARLIER_PLOT: Replaces = Replaces::Marked(SIGNATURE);

/// How every CSV file begins.
pub(crate) const CSV_MARK: &str = "puzzle,workload,width,height,solver,";

/// The files that every run's folder has, each with the text by which an earlier one is known.
pub(crate) const MARKS: [(&str, &str); 5] = [
    (README_NAME, SIGNATURE),
    (PAGE_NAME, "<title>slidebench report</title>"),
    (CSV_NAME, CSV_MARK),
    (RATIOS_CSV_NAME, CSV_MARK),
    (Results::FILE_NAME, r#""budget_per_cell""#),
];
