//! The rating of a suite: in words, as JSON and as files.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::folder::KILL_MATRIX;
use crate::cli::output::{self, BAD, BOLD, GOOD, indented};
use crate::cli::{CliError, Conclusion, saved};
use crate::model::Size;
use crate::program::Output;
use crate::report::document::{Cell, Table};
use crate::report::text::{counted, printable, slug};
use crate::report::{EARLIER_PLOT, plot, terminal};
use crate::results::atomic::{self, NewFile};
use crate::workbench::suite::{Mistake, RatedTest, Score};

pub(super) struct Rating<'a> {
    /// The name and the title of the puzzle.
    pub(super) puzzle: &'a str,
    pub(super) title: &'a str,
    pub(super) score: Score,
    pub(super) lost_inputs: Vec<String>,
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
    expected: Option<&'a Output>,
    /// Whether that is the answer file's own, since no reference gave one.
    unchecked: bool,
    illegal: Option<&'a str>,
    bad_answer: Option<&'a str>,
    catches: Vec<&'a str>,
    redundant: bool,
}

/// A board for a mistake that was missed.
#[derive(Serialize)]
struct CatcherEntry<'a> {
    name: &'a str,
    board: &'a str,
    expected: Option<&'a Output>,
    /// It is `None` until the board has been saved.
    file: Option<String>,
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    size: Size,
}

impl Rating<'_> {
    /// `dir` holds the tests, and `out` gets the picture and the boards that catch what they miss.
    pub(super) fn print_and_save(
        self,
        dir: &Path,
        out: &Path,
        is_json: bool,
    ) -> Result<Conclusion, CliError> {
        let Self { puzzle, title, score, lost_inputs } = self;
        let mut catchers: Vec<CatcherEntry> =
            score.mistakes.iter().filter_map(|mistake| catcher(mistake, puzzle, out)).collect();
        let picture =
            Some(out.join(slug(puzzle) + KILL_MATRIX)).filter(|_| !score.mistakes.is_empty());
        let mut files: Vec<NewFile> = Vec::new();
        if let Some(path) = &picture {
            let title = format!("{title}: the tests in {}", dir.display());
            files.push(NewFile::new(path, plot::kills(&score, &title)?).replacing(EARLIER_PLOT));
        }
        files.extend(
            catchers.iter().flat_map(|one| saved::files(&one.path, one.board, one.expected)),
        );
        let written = atomic::replace_all(&files);
        let name_if_saved = |path: &Path| written.is_ok().then(|| path.display().to_string());
        catchers.iter_mut().for_each(|one| one.file = name_if_saved(&one.path));
        if is_json {
            output::json(&document(
                &score,
                &catchers,
                &lost_inputs,
                picture.as_deref().and_then(name_if_saved),
            ))?;
        } else {
            output::styled(&(matrix(&score) + &describe(&score, &catchers, &lost_inputs)))?;
        }
        written?;
        picture.inspect(|picture| output::note(&format!("the picture is {}", picture.display())));
        let is_faulty = |test: &RatedTest| test.illegal.is_some() || test.bad_answer.is_some();
        let has_finding =
            score.tests.iter().any(is_faulty) || !catchers.is_empty() || !lost_inputs.is_empty();
        Ok(Conclusion::of(has_finding, false))
    }
}

fn catcher<'a>(mistake: &'a Mistake, puzzle: &str, dir: &Path) -> Option<CatcherEntry<'a>> {
    let catcher = mistake.catcher.as_ref()?;
    let (board, expected) = (catcher.input.as_str(), catcher.expected.as_ref());
    let who = if mistake.flaw.is_some() { &mistake.name } else { "program" };
    let path = saved::path(dir, &[puzzle, "catches", who], board, expected);
    Some(CatcherEntry {
        name: &mistake.name,
        board,
        expected,
        file: None,
        path,
        size: catcher.size,
    })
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
        expected: test.expected.as_ref(),
        unchecked: test.is_unchecked,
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
    [key, table]
        .iter()
        .filter(|table| !table.is_empty())
        .map(|table| terminal::table(table) + "\n")
        .collect()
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
            Some(CatcherEntry { board, expected, file, size, .. }) => {
                let expected =
                    expected.map_or("not known".to_owned(), |answer| printable(&answer.brief()));
                let place = file.as_ref().map(|file| format!(" Saved as {}", printable(file)));
                format!(
                    "  This board catches it, and its answer is {expected}.{}\n{}\n",
                    place.unwrap_or_default(),
                    saved::shown(board, *size, file.is_some())
                )
            }
            None if score.tests.iter().all(|test| test.is_unchecked) => {
                indented(
                    "Without a reference, no board can be looked for on which its answer is wrong.",
                ) + "\n"
            }
            None => indented("No board was found that catches it, so it may be right.") + "\n",
        };
    }
    let unchecked = score.tests.iter().filter(|test| test.is_unchecked).count() as u64;
    if unchecked > 0 {
        text += &format!(
            "No reference answered {}, so the answer files were taken to be right there.\n",
            counted(unchecked, "test")
        );
    }
    if score.mistakes.is_empty() {
        let legal = score.tests.iter().filter(|test| test.illegal.is_none()).count();
        let tests = counted(score.tests.len() as u64, "test");
        return format!(
            "{text}Legal inputs: {legal} of {tests}. To see what they catch, name wrong programs with --program.\n"
        );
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
