//! What the files in a run's folder are called, and how they are known for ours.

pub(crate) const PAGE_NAME: &str = "index.html";
pub(super) const README_NAME: &str = "README.md";
pub(super) const CSV_NAME: &str = "results.csv";
pub(super) const PLOTS: &str = "plots";

/// Marks the files that this program wrote, and may therefore replace or remove.
pub(super) const SIGNATURE: &str = "<!-- Drawn by `slidebench report` from results.json. -->";
