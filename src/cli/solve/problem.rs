//! `slidebench solve` on inputs of a problem file, which prints the reference's answers.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Args;
use crate::cli::problem::{ProblemError, load, refuse_flags};
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion, output};
use crate::files::{self, LoadError, findings};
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

pub(super) fn run(path: &str, paths: &[PathBuf], args: &Args) -> Result<Conclusion, CliError> {
    refuse_flags(&[("--solver", args.solver.is_some()), ("--route", args.route)])?;
    let problem = load(path)?;
    args.reference.source(&problem).ok_or(ProblemError::NoReference("solving"))?;
    // Read first, since Ctrl-C would not end a wait for standard input later.
    let inputs = paths
        .iter()
        .map(|path| files::problem::input(&problem, path, args.strictness(), output::notice))
        .collect::<Result<Vec<_>, _>>()?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(problem, Path::new(findings::DEFAULT_DIR), &stop)?;
    let jury = prepared.jury(&[], Patience::Long)?;
    let mut boards: Vec<Solution> = Vec::new();
    for (path, input) in paths.iter().zip(inputs) {
        let (file, test) = (files::name_of(path), jury.given(input));
        prepared.finish(&jury)?;
        let test = test.map_err(|cause| LoadError::Refused { file: file.clone(), cause })?;
        let answer = jury.expected(&test).ok_or(ProblemError::Unanswered { file: file.clone() })?;
        if !args.json {
            output::plain(&format!("{answer}\n"))?;
        }
        boards.push(Solution { file, puzzle: &prepared.problem().name, answer });
    }
    if args.json {
        output::json(&Document { boards })?;
    }
    Ok(Conclusion::AllIsWell)
}
