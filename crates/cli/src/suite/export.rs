//! `slidebench suite export`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::files::{findings, first_foreign_file};
use crate::jury::ReferenceArgs;
use crate::progress::{self, SecondSignal};
use crate::{CliError, Conclusion, output};
use slidebench_judge::jury::Patience;
use slidebench_judge::program::ProgramError;
use slidebench_judge::schedule::FixedList;
use slidebench_judge::suite::{self, Format, Suite, SuiteTest};
use slidebench_model::Output;
use slidebench_model::Size;
use slidebench_report::document::{Cell, Table};
use slidebench_report::terminal;
use slidebench_report::text::{counted, joined};
use slidebench_results::atomic::{self, NewFile, Replaces};
use slidebench_workbench::catalog::Puzzles;

/// Write at most 60 tests that catch every known mistake
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench suite export laser --format oj --out test\n  \
    slidebench suite export laser --format icpc --out mirrors\n  \
    slidebench suite export walls.toml --reference right.cpp --format oj --out test")]
pub(super) struct Args {
    /// The puzzle, or a problem file
    pub(crate) puzzle: String,
    /// Which tool the folder is for
    #[arg(long, value_enum)]
    format: Format,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write into a folder that holds something else. Files of the same name are replaced, and no
    /// file is removed
    #[arg(long)]
    force: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reference: ReferenceArgs,
}

#[derive(Serialize)]
struct Document<'a> {
    tests: Vec<Entry<'a>>,
    files: Vec<String>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    size: Size,
    expected: &'a Output,
    reason: &'a str,
}

pub(super) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(&args.puzzle)?;
    let package = match (args.format, puzzle.statement) {
        (Format::Oj, _) => Vec::new(),
        (format, Some(statement)) => {
            suite::package_files(&args.out, format, &puzzle.spec, statement)
        }
        (_, None) => return Err(CliError::NoPackage { puzzle: args.puzzle.clone() }),
    };
    args.reference.need(puzzle, "writing answers")?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(puzzle, Path::new(findings::DEFAULT_DIR), &stop)?;
    let jury = prepared.jury(&[], Patience::Long)?;
    let spinner = progress::spinner("choosing the tests");
    let Suite { tests, unanswered, unreached, shortfall } = suite::select(&FixedList::new(&jury));
    spinner.finish_and_clear();
    prepared.finish(&jury)?;
    if jury.is_over() {
        return Err(ProgramError::Cancelled.into());
    }
    if unanswered > 0 {
        let count = counted(unanswered as u64, "input");
        output::warning(&format!(
            "left out {count} to which the reference gave no sound answer in time; a better one gives larger tests"
        ));
    }
    if !unreached.is_empty() {
        output::warning(&format!("no test has {}", joined(&unreached)));
    }
    Ok(write(&tests, package, args)?.unless(shortfall))
}

/// Writes the tests, and the other files of their package.
fn write(tests: &[SuiteTest], package: Vec<NewFile>, args: &Args) -> Result<Conclusion, CliError> {
    let mut files = suite::test_files(&args.out, args.format, tests);
    files.extend(package);
    let foreign = first_foreign_file(&args.out, &files)?;
    if let Some(path) = foreign.clone().filter(|_| !args.force) {
        return Err(CliError::WouldOverwrite { path });
    }
    let replaces = if args.force { Replaces::Anything } else { Replaces::Nothing };
    let files: Vec<NewFile> = files.into_iter().map(|file| file.replacing(replaces)).collect();
    atomic::replace_all(&files)?;

    if args.json {
        let tests = tests.iter().map(entry).collect();
        output::json(&Document {
            tests,
            files: files.iter().map(|file| file.path.display().to_string()).collect(),
        })?;
    } else {
        let mut table = Table::new(["test", "size", "answer", "why it is there"]);
        for Entry { name, size, expected, reason } in tests.iter().map(entry) {
            table.push([
                Cell::text(name),
                Cell::text(size),
                Cell::number(expected.first_line(), 0.0),
                Cell::text(reason),
            ]);
        }
        output::plain(&terminal::table(&table))?;
    }
    output::note(&format!(
        "wrote {} to {}",
        counted(tests.len() as u64, "test"),
        args.out.display()
    ));
    if foreign.is_some()
        && let Ok(Some(path)) = first_foreign_file(&args.out, &files)
    {
        output::warning(&format!("the folder still holds other files, such as {}", path.display()));
    }
    let name =
        std::path::absolute(&args.out).ok().and_then(|dir| Some(dir.file_name()?.to_owned()));
    let is_plain =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    if args.format != Format::Oj && name.is_some_and(|name| !name.to_str().is_some_and(is_plain)) {
        output::warning(
            "the ICPC tools want a folder whose name has only lower-case letters and digits",
        );
    }
    Ok(Conclusion::AllIsWell)
}

fn entry(test: &SuiteTest) -> Entry<'_> {
    Entry {
        name: &test.name,
        size: test.test.size(),
        expected: &test.expected,
        reason: &test.reason,
    }
}
