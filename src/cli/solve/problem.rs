//! `slidebench solve` on inputs of a problem file, which prints the reference's answers.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Args;
use crate::cli::problem::{ProblemError, ProblemFile, refuse_flags};
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion, input, output, saved};
use crate::program::Output;
use crate::workbench::TestSource;
use crate::workbench::problem::Patience;

#[derive(Serialize)]
struct Document<'a> {
    boards: Vec<Solution<'a>>,
}

#[derive(Serialize)]
struct Solution<'a> {
    file: String,
    puzzle: &'a str,
    answer: Output,
}

pub(super) fn run(path: &str, files: &[PathBuf], args: &Args) -> Result<Conclusion, CliError> {
    refuse_flags(&[("--solver", args.solver.is_some()), ("--route", args.route)])?;
    let file = ProblemFile::load(path)?;
    file.reference(&args.reference).ok_or(ProblemError::NoReference("solving"))?;
    // Read first, since Ctrl-C would not end a wait for standard input later.
    let inputs =
        files.iter().map(|path| file.read(path, args.strict)).collect::<Result<Vec<_>, _>>()?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = file.prepare(&args.reference, Path::new(saved::DEFAULT_DIR), &stop)?;
    let jury = prepared.jury_of(&[], Patience::Long)?;
    let mut boards: Vec<Solution> = Vec::new();
    for (path, input) in files.iter().zip(inputs) {
        let (file, test) = (input::name_of(path), jury.given(input));
        prepared.finish(&jury)?;
        let test = test.map_err(|cause| ProblemError::Refused { file: file.clone(), cause })?;
        let answer = jury.expected(&test).ok_or(ProblemError::Unanswered { file: file.clone() })?;
        if !args.json {
            output::plain(&format!("{answer}\n"))?;
        }
        boards.push(Solution { file, puzzle: &prepared.problem.name, answer });
    }
    if args.json {
        output::json(&Document { boards })?;
    }
    Ok(Conclusion::AllIsWell)
}
