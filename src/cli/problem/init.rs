//! `slidebench problem init`.

use std::path::PathBuf;

use serde::Serialize;

use super::ProblemError;
use crate::cli::{CliError, Conclusion, output};
use crate::files::problem::is_problem_file;
use crate::files::{self, LoadError};
use crate::problem::{self, Draft};
use crate::report::text::{counted, printable};
use crate::results::atomic::{self, NewFile, Replaces};

pub(super) const EXAMPLE: &str = "Example:\n  slidebench problem init sample1.in sample2.in --out walls.toml\n  \
    slidebench judge walls.toml mine.cpp --reference brute.py";

/// Write a draft of a problem file, guessed from sample inputs
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLE)]
pub(super) struct Args {
    /// Inputs of the problem. The more there are, the better the guess
    #[arg(value_name = "SAMPLE", required = true)]
    samples: Vec<PathBuf>,
    /// The file to write, which must be new
    #[arg(long, value_name = "FILE.toml")]
    out: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document<'a> {
    file: String,
    text: &'a str,
    checks: &'a [String],
}

pub(super) fn run(args: &Args) -> Result<Conclusion, CliError> {
    if !is_problem_file(&args.out) {
        return Err(ProblemError::NotToml(args.out.clone()).into());
    } else if !Replaces::Nothing.allows(&args.out) {
        return Err(ProblemError::Exists(args.out.clone()).into());
    }
    let text_of = |path: &PathBuf| Ok(problem::text_of(&files::bytes_of(path, output::notice)?));
    let samples: Vec<String> = args.samples.iter().map(text_of).collect::<Result<_, CliError>>()?;
    let Draft { text, checks } = Draft::of(&samples).map_err(ProblemError::from)?;
    // A draft that refuses its own samples would only mislead.
    let problem = files::problem::parse(text.as_bytes(), &args.out)?;
    for (path, sample) in args.samples.iter().zip(&samples) {
        problem
            .read(sample.as_bytes())
            .map_err(|cause| LoadError::NotAnInput { file: files::name_of(path), cause })?;
    }
    atomic::replace_all(&[NewFile::new(&args.out, text.clone()).replacing(Replaces::Nothing)])?;

    let file = args.out.display().to_string();
    if args.json {
        output::json(&Document { file, text: &text, checks: &checks })?;
    } else {
        let count = counted(checks.len() as u64, "line");
        let checks: String =
            checks.iter().map(|check| format!("  - {}\n", printable(check))).collect();
        output::plain(&format!(
            "Wrote {}, a draft. Hold its {count} marked CHECK against the statement:\n{checks}\
             Then run: {} judge {} SOURCE --reference SOURCE\n",
            printable(&file),
            output::own_name(),
            printable(&output::shell_word(&args.out))
        ))?;
    }
    Ok(Conclusion::AllIsWell)
}
