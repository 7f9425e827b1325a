//! `slidebench problem init`.

use std::path::PathBuf;

use serde::Serialize;
use slidebench_judge::problem_file::{self, Draft};
use slidebench_model::Strictness;
use slidebench_report::text::{counted, printable};
use slidebench_results::atomic::{self, NewFile, Replaces};

use crate::files::{self, LoadError, is_problem_file};
use crate::{CliError, Conclusion, output};

const EXAMPLE: &str = "Example:\n  slidebench problem init sample1.in sample2.in --out walls.toml\n  \
    slidebench judge walls.toml mine.cpp --reference brute.py";

/// Describe any grid problem in a file, which the other commands then take as their puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Init(InitArgs),
}

/// Write a draft of a problem file, guessed from sample inputs
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLE)]
struct InitArgs {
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

pub(crate) fn run(Args { command: Command::Init(args) }: &Args) -> Result<Conclusion, CliError> {
    if !is_problem_file(&args.out) {
        return Err(CliError::NotToml(args.out.clone()));
    } else if !Replaces::Nothing.allows(&args.out) {
        return Err(CliError::Exists(args.out.clone()));
    }
    let text_of =
        |path: &PathBuf| Ok(problem_file::text_of(&files::bytes_of(path, output::notice)?));
    let samples: Vec<String> = args.samples.iter().map(text_of).collect::<Result<_, CliError>>()?;
    let Draft { text, checks } = Draft::of(&samples)?;
    // A draft that refuses its own samples would only mislead.
    let problem = files::parse_problem(text.as_bytes(), &args.out)?;
    for (path, sample) in args.samples.iter().zip(&samples) {
        problem.read(sample.as_bytes(), Strictness::Lenient).map_err(|cause| {
            LoadError::NotABoard { file: files::name_of(path), cause: Box::new(cause), line: None }
        })?;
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
