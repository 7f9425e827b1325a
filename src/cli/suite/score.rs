//! `slidebench suite score`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::folder::{KILL_MATRIX, Tests, tests_in};
use crate::catalog::Catalog;
use crate::cli::output::{self, BAD, BOLD, GOOD, indented};
use crate::cli::programs::{BuildArgs, LimitArgs};
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion, saved};
use crate::model::{Answer, Ends, Size, Spec, Strictness};
use crate::report::document::{Cell, Table};
use crate::report::text::{counted, printable, slug};
use crate::report::{EARLIER_PLOT, plot, terminal};
use crate::results::atomic::{self, NewFile};
use crate::workbench::Puzzle;
use crate::workbench::suite::{self, Mistake, Options, RatedTest, Score, TestFile};

/// Rate a folder of tests: what is wrong with them, and which mistakes they miss
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  slidebench suite score laser test --program mine.py")]
pub(super) struct Args {
    /// The puzzle
    puzzle: String,
    /// A folder of inputs and answers, at any depth, or a problem package
    dir: PathBuf,
    /// A source file that the tests should reject; can be repeated
    #[arg(long = "program", value_name = "SOURCE")]
    programs: Vec<PathBuf>,
    /// Any other such program, as a command that no shell sees; can be repeated
    #[arg(long = "command", value_name = "CMD")]
    commands: Vec<String>,
    #[command(flatten)]
    build: BuildArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// How long to try fresh boards for one that breaks a program which passes every test
    #[arg(long, value_parser = progress::parse_time, default_value = "10s")]
    time: Duration,
    /// Where to save the picture, and the boards that catch what was missed
    #[arg(long, value_name = "DIR", default_value = crate::cli::saved::DEFAULT_DIR)]
    out: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document<'a> {
    caught: Vec<&'a str>,
    missed: Vec<&'a str>,
    unreached: &'a [String],
    tests: Vec<TestEntry<'a>>,
    catchers: &'a [CatcherEntry<'a>],
    /// The answers that have no input.
    lost_inputs: &'a [String],
    picture: Option<String>,
}

#[derive(Serialize)]
struct TestEntry<'a> {
    name: &'a str,
    size: Option<Size>,
    expected: Option<Answer>,
    illegal: Option<&'a str>,
    bad_answer: Option<&'a str>,
    catches: Vec<&'a str>,
    redundant: bool,
}

/// A board for a mistake that was missed.
#[derive(Serialize)]
struct CatcherEntry<'a> {
    name: &'a str,
    board: String,
    expected: Answer,
    /// It is `None` until the board has been saved.
    file: Option<String>,
    #[serde(skip)]
    path: PathBuf,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(&args.puzzle)?;
    let (spec, Tests { files: tests, lost_inputs }) =
        (puzzle.spec, tests_in(puzzle, &args.dir, &args.out)?);
    check_puzzle(catalog, puzzle, &tests, &args.dir)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let builder = args.build.builder(puzzle, args.limits.rules(puzzle), &stop);
    let Some(programs) = builder.all(&args.programs, &args.commands)? else {
        return Ok(Conclusion::Finding);
    };
    let bar = progress::bar(progress::STEPS, "{wide_msg}");
    let on_progress = |name: &str, share_done: f64| {
        bar.set_position((share_done * progress::STEPS as f64) as u64);
        bar.set_message(printable(name));
    };
    let options = Options {
        programs: &programs,
        search_time: args.time,
        stop: &stop,
        on_progress: &on_progress,
    };
    let score = suite::score(puzzle, &tests, &options);
    bar.finish_and_clear();
    let score = score?;

    let mut catchers: Vec<CatcherEntry> =
        score.mistakes.iter().filter_map(|mistake| catcher(mistake, &spec, &args.out)).collect();
    let picture = args.out.join(slug(spec.name) + KILL_MATRIX);
    let title = format!("{}: the tests in {}", spec.title, args.dir.display());
    let mut files =
        vec![NewFile::new(&picture, plot::kills(&score, &title)?).replacing(EARLIER_PLOT)];
    files.extend(catchers.iter().flat_map(|one| saved::files(&one.path, &one.board, one.expected)));
    let written = atomic::replace_all(&files);
    let name_if_saved = |path: &Path| written.is_ok().then(|| path.display().to_string());
    catchers.iter_mut().for_each(|one| one.file = name_if_saved(&one.path));
    if args.json {
        output::json(&document(&score, &catchers, &lost_inputs, name_if_saved(&picture)))?;
    } else {
        output::styled(&(matrix(&score) + &describe(&score, &catchers, &lost_inputs)))?;
    }
    written?;
    output::note(&format!("the picture is {}", picture.display()));
    let is_faulty = |test: &RatedTest| test.illegal.is_some() || test.bad_answer.is_some();
    let has_finding =
        score.tests.iter().any(is_faulty) || !catchers.is_empty() || !lost_inputs.is_empty();
    Ok(Conclusion::of(has_finding, false))
}

/// Refuses tests that are all of another puzzle.
fn check_puzzle(
    catalog: &Catalog,
    wanted: &Puzzle,
    tests: &[TestFile],
    dir: &Path,
) -> Result<(), CliError> {
    let reads_any = |puzzle: &Puzzle| {
        tests
            .iter()
            .any(|test| puzzle.read(&test.input, Strictness::Lenient, Ends::Seeded(0)).is_ok())
    };
    let others = if reads_any(wanted) { Vec::new() } else { catalog.puzzles(None)? };
    match others.into_iter().find(|&other| reads_any(other)) {
        Some(other) => Err(CliError::OtherPuzzle { dir: dir.to_owned(), puzzle: other.spec.name }),
        None => Ok(()),
    }
}

fn catcher<'a>(mistake: &'a Mistake, spec: &Spec, dir: &Path) -> Option<CatcherEntry<'a>> {
    let catcher = mistake.catcher.as_ref()?;
    let board = catcher.board.text(spec);
    let who = if mistake.flaw.is_some() { &mistake.name } else { "program" };
    let path = saved::path(dir, &[spec.name, "catches", who], &board, catcher.expected);
    Some(CatcherEntry { name: &mistake.name, board, expected: catcher.expected, file: None, path })
}

fn document<'a>(
    score: &'a Score,
    catchers: &'a [CatcherEntry<'a>],
    lost_inputs: &'a [String],
    picture: Option<String>,
) -> Document<'a> {
    let names = |keep: &dyn Fn(&Mistake) -> bool| -> Vec<&'a str> {
        score
            .mistakes
            .iter()
            .filter(|mistake| keep(mistake))
            .map(|mistake| mistake.name.as_str())
            .collect()
    };
    let tests = score.tests.iter().enumerate().map(|(index, test)| TestEntry {
        name: &test.name,
        size: test.size,
        expected: test.expected,
        illegal: test.illegal.as_deref(),
        bad_answer: test.bad_answer.as_deref(),
        catches: names(&|mistake| mistake.kills[index]),
        redundant: test.is_redundant,
    });
    Document {
        caught: names(&Mistake::is_caught),
        missed: names(&|mistake| !mistake.is_caught()),
        unreached: &score.unreached,
        tests: tests.collect(),
        catchers,
        lost_inputs,
        picture,
    }
}

/// The mistakes by number, and then a line for each test with a column for each number.
fn matrix(score: &Score) -> String {
    let mut key = Table::new(["", "mistake", "caught by"]);
    for (number, mistake) in (1_u64..).zip(&score.mistakes) {
        let tests = mistake.kills.iter().filter(|&&kills| kills).count() as u64;
        key.push([Cell::count(Some(number)), Cell::text(&mistake.name), Cell::count(Some(tests))]);
    }
    let numbers = (1..=score.mistakes.len()).map(|number| number.to_string());
    let mut table = Table::new(
        ["test", "size"].map(String::from).into_iter().chain(numbers).chain([String::new()]),
    );
    for (index, test) in score.tests.iter().enumerate() {
        let marks = score
            .mistakes
            .iter()
            .map(|mistake| Cell::text(if mistake.kills[index] { "X" } else { "." }));
        let size = test.size.map_or_else(|| Cell::text("-"), Cell::text);
        table.push(
            [Cell::text(&test.name), size]
                .into_iter()
                .chain(marks)
                .chain([Cell::text(test.remark())]),
        );
    }
    format!("{}\n{}\n", terminal::table(&key), terminal::table(&table))
}

fn describe(score: &Score, catchers: &[CatcherEntry<'_>], lost_inputs: &[String]) -> String {
    let list = |heading: &str, lines: Vec<String>| -> String {
        let lines: String = lines.iter().map(|line| format!("  {}\n", printable(line))).collect();
        if lines.is_empty() { lines } else { format!("{BOLD}{heading}{BOLD:#}\n{lines}\n") }
    };
    let of_tests = |pick: fn(&RatedTest) -> &Option<String>| -> Vec<String> {
        score
            .tests
            .iter()
            .filter_map(|test| Some(format!("{}: {}", test.name, pick(test).as_ref()?)))
            .collect()
    };
    let mut text = list("Illegal inputs", of_tests(|test| &test.illegal))
        + &list("Wrong answer files", of_tests(|test| &test.bad_answer))
        + &list("Answer files without an input", lost_inputs.to_vec())
        + &list("Limits never reached. No test has:", score.unreached.clone());
    for mistake in score.mistakes.iter().filter(|mistake| !mistake.is_caught()) {
        let flaw = mistake.flaw.map(|flaw| format!(". {flaw}")).unwrap_or_default();
        text += &format!("{BAD}missed{BAD:#}: {}{flaw}.\n", printable(&mistake.name));
        text += &match catchers.iter().find(|one| one.name == mistake.name) {
            Some(CatcherEntry { board, expected, file, .. }) => {
                let place = file.as_ref().map(|file| format!(" Saved as {}", printable(file)));
                format!(
                    "  This board catches it, and its answer is {expected}.{}\n{}\n",
                    place.unwrap_or_default(),
                    saved::shown(board, file.is_some())
                )
            }
            None => indented("No board was found that catches it, so it may be right.") + "\n",
        };
    }
    let (caught, all) =
        (score.mistakes.iter().filter(|one| one.is_caught()).count(), score.mistakes.len());
    let style = if catchers.is_empty() { GOOD } else { BAD };
    text += &format!(
        "{style}Caught {caught} of {all}{style:#} with {}.",
        counted(score.tests.len() as u64, "test")
    );
    match score.tests.iter().filter(|test| test.is_redundant).count() {
        0 => text + "\n",
        count => format!(
            "{text} The {count} marked \"adds nothing\" catch only what others do. Keep any that is there for a mistake that is not listed.\n"
        ),
    }
}
