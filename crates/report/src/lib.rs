//! Tables, plots, pages and pictures. Each is a pure function of results or of a board,
//! and none runs a solver or a program.

mod answers;
pub mod comparison;
mod compose;
mod csv;
mod details;
pub mod document;
pub mod explorer;
mod faults;
mod folder;
pub mod history;
mod html;
mod markdown;
pub mod moves;
mod names;
mod overview;
pub mod picture;
pub mod plot;
mod profile;
mod puzzle_results;
mod queries;
mod question;
mod reason;
mod run;
pub mod slide;
mod study;
mod summary;
mod sweep;
mod tables;
pub mod terminal;
pub mod text;
mod worst;

use std::error::Error;
use std::path::PathBuf;

pub use folder::{FolderLock, redraw, reserve_folder, save, save_profiles};
pub use names::{EARLIER_PLOT, PAGE_NAME, SIGNATURE};
use plotters::drawing::DrawingAreaErrorKind;
pub use summary::summary;

use slidebench_results::ResultsError;
use slidebench_results::atomic::WriteError;

/// Why a report or a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    /// Another run is going to write its report there.
    #[error("another run is using {}, and one of the two would be lost; wait for it, or choose another --out", .0.display())]
    InUse(PathBuf),
    #[error(
        "{} is not part of a report or has been edited, and would be replaced; move it, or use another folder",
        .0.display()
    )]
    WouldOverwrite(PathBuf),
    #[error("{0}, or choose another folder with --out")]
    WouldDowngrade(ResultsError),
    #[error(
        "a board of {0} is too large for a page, which holds as many cells as 2000x2000; write a .png or a .gif instead"
    )]
    TooLargeToExplore(slidebench_model::Size),
    #[error("cannot draw: {0}")]
    Drawing(Box<dyn Error + Send + Sync>),
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl ReportError {
    fn drawing(cause: impl Error + Send + Sync + 'static) -> Self {
        Self::Drawing(Box::new(cause))
    }
}

impl<E: Error + Send + Sync + 'static> From<DrawingAreaErrorKind<E>> for ReportError {
    fn from(cause: DrawingAreaErrorKind<E>) -> Self {
        Self::drawing(cause)
    }
}
