//! `slidebench report`.

use std::path::PathBuf;

use serde::Serialize;

use super::{CliError, Conclusion, output};
use slidebench_report::text::counted;
use slidebench_results::Results;

/// Redraw a report from its results.json
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  slidebench report reports/local")]
pub(crate) struct Args {
    /// A run's folder
    #[arg(default_value = "reports")]
    dir: PathBuf,
    /// Print one JSON document, with the files that were written
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document {
    files: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<Conclusion, CliError> {
    let written = slidebench_report::redraw(&Results::load(&args.dir)?, &args.dir)?;
    let page = args.dir.join(slidebench_report::PAGE_NAME);
    output::note(&format!(
        "wrote {}; open {}",
        counted(written.len() as u64, "file"),
        page.display()
    ));
    if args.json {
        output::json(&Document {
            files: written.iter().map(|path| path.display().to_string()).collect(),
        })?;
    }
    Ok(Conclusion::AllIsWell)
}
