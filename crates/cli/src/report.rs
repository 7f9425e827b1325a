//! `slidebench report`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::selection::SelectionArgs;
use super::{CliError, Conclusion, output};
use slidebench_model::{Setting, Size};
use slidebench_report::picture::Format;
use slidebench_report::slide::{self, Shown, Slide};
use slidebench_report::text::counted;
use slidebench_results::Results;
use slidebench_results::atomic::{self, NewFile};

/// Redraw a report from its results.json, or draw one plot of it for a slide
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench report reports/local\n  \
    slidebench report --solver dijkstra --solver reverse-graph --family stairs --out stairs.png")]
#[command(group = clap::ArgGroup::new("plot").multiple(true).requires("out")
    .args(["solvers", "families", "puzzle", "study", "size", "settings", "measure", "against", "title"]))]
pub(crate) struct Args {
    /// A run's folder
    #[arg(default_value = "reports")]
    dir: PathBuf,
    /// Write only this plot, as .svg or .png. One family is plotted by size, a sweep by its
    /// parameter, and several families side by side
    #[arg(long, value_name = "PICTURE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
    /// The puzzle, where several have these solvers and families
    #[arg(long)]
    puzzle: Option<String>,
    /// Plot the rows of this study
    #[arg(long, value_name = "NAME")]
    study: Option<String>,
    /// Only this size [default: for several families, the judge's]
    #[arg(long, value_name = "SIZE")]
    size: Option<Size>,
    /// Only the rows with this value of a parameter; can be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<Setting>,
    /// What to plot [default: time, or ratio with --against]
    #[arg(long, value_enum)]
    measure: Option<Measure>,
    /// Plot each time over that of this solver [default for a ratio: dijkstra, or else the first]
    #[arg(long, value_name = "SOLVER")]
    against: Option<String>,
    /// The plot's title [default: the puzzle's]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Print one JSON document, with the files that were written
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Measure {
    Time,
    TimePerCell,
    Ratio,
}

#[derive(Serialize)]
struct Document {
    files: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<Conclusion, CliError> {
    let written = if let Some(path) = &args.out {
        plot(args, path)?;
        output::note(&format!("wrote {}", path.display()));
        vec![path.clone()]
    } else {
        let written = slidebench_report::redraw(&Results::load(&args.dir)?, &args.dir)?;
        let (files, page) =
            (counted(written.len() as u64, "file"), args.dir.join(slidebench_report::PAGE_NAME));
        output::note(&format!("wrote {files}; open {}", page.display()));
        written
    };
    if args.json {
        output::json(&Document {
            files: written.iter().map(|path| path.display().to_string()).collect(),
        })?;
    }
    Ok(Conclusion::AllIsWell)
}

fn plot(args: &Args, path: &Path) -> Result<(), CliError> {
    let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Format::Svg,
        Some("png") => Format::Png,
        _ => return Err(CliError::PlotFormat(path.to_owned())),
    };
    let shown = match (args.measure, &args.against) {
        (Some(Measure::Ratio), _) | (None, Some(_)) => Shown::Ratio(args.against.clone()),
        (Some(_), Some(_)) => return Err(CliError::AgainstNeedsRatio),
        (Some(Measure::TimePerCell), None) => Shown::TimePerCell,
        (Some(Measure::Time) | None, None) => Shown::Time,
    };
    let results = Results::load_file_or_folder(&args.dir)?;
    let slide = Slide {
        selection: &args.selection.within(&[&results])?,
        puzzle: args.puzzle.as_deref(),
        study: args.study.as_deref(),
        size: args.size,
        settings: &args.settings,
        title: args.title.as_deref(),
        shown,
    };
    let file = NewFile::new(path, slide.draw(&results, format)?).replacing(slide::replaces(format));
    Ok(atomic::replace_all(&[file])?)
}
