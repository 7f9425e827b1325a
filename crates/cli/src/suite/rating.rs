//! Printing the rating of a suite, and saving its picture and the boards that the suite lacks.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::text;
use crate::files::findings::{self, KILL_MATRIX};
use crate::{CliError, Conclusion, output};
use slidebench_judge::suite::{Mistake, RatedTest, Score};
use slidebench_model::Output;
use slidebench_model::Size;
use slidebench_report::text::slug;
use slidebench_report::{EARLIER_PLOT, ReportError, plot};
use slidebench_results::atomic::{self, NewFile};

pub(super) struct Rating<'a> {
    /// The name and the title of the puzzle.
    pub(super) puzzle: &'a str,
    pub(super) title: &'a str,
    pub(super) score: Score,
    pub(super) answers_without_input: Vec<String>,
}

#[derive(Serialize)]
struct Document<'a> {
    caught: Vec<&'a str>,
    missed: Vec<&'a str>,
    unreached: &'a [String],
    tests: Vec<TestEntry<'a>>,
    catchers: &'a [CatcherEntry<'a>],
    #[serde(rename = "lost_inputs")]
    answers_without_input: &'a [String],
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
}

impl Rating<'_> {
    /// `dir` holds the tests, and `out` gets the picture and the boards that catch what they miss.
    pub(super) fn print_and_save(
        self,
        dir: &Path,
        out: &Path,
        is_json: bool,
    ) -> Result<Conclusion, CliError> {
        let Self { puzzle, title, score, answers_without_input } = self;
        let mut catchers: Vec<CatcherEntry> =
            score.mistakes.iter().filter_map(|mistake| catcher(mistake, puzzle, out)).collect();
        let picture =
            Some(out.join(slug(puzzle) + KILL_MATRIX)).filter(|_| !score.mistakes.is_empty());
        let mut files: Vec<NewFile> = Vec::new();
        if let Some(path) = &picture {
            let title = format!("{title}: the tests in {}", dir.display());
            files.push(NewFile::new(path, kill_matrix(&score, &title)?).replacing(EARLIER_PLOT));
        }
        files.extend(
            catchers.iter().flat_map(|one| findings::files(&one.path, one.board, one.expected)),
        );
        let written = atomic::replace_all(&files);
        let name_if_saved = |path: &Path| written.is_ok().then(|| path.display().to_string());
        catchers.iter_mut().for_each(|one| one.file = name_if_saved(&one.path));
        if is_json {
            output::json(&document(
                &score,
                &catchers,
                &answers_without_input,
                picture.as_deref().and_then(name_if_saved),
            ))?;
        } else {
            let file_of = |mistake: &Mistake| {
                catchers.iter().find(|one| one.name == mistake.name)?.file.clone()
            };
            output::styled(&text::describe(&score, &answers_without_input, &file_of))?;
        }
        written?;
        picture.inspect(|picture| output::note(&format!("the picture is {}", picture.display())));
        let is_faulty = |test: &RatedTest| test.illegal.is_some() || test.bad_answer.is_some();
        let has_finding = score.tests.iter().any(is_faulty)
            || !catchers.is_empty()
            || !answers_without_input.is_empty();
        Ok(Conclusion::of(has_finding, false))
    }
}

fn kill_matrix(score: &Score, title: &str) -> Result<String, ReportError> {
    let tests =
        score.tests.iter().map(|test| plot::TestLine { name: &test.name, remark: test.remark() });
    let mistakes = score
        .mistakes
        .iter()
        .map(|one| plot::MistakeColumn { name: &one.name, caught_by: &one.caught_by });
    plot::kill_matrix(&tests.collect::<Vec<_>>(), &mistakes.collect::<Vec<_>>(), title)
}

fn catcher<'a>(mistake: &'a Mistake, puzzle: &str, dir: &Path) -> Option<CatcherEntry<'a>> {
    let catcher = mistake.catcher.as_ref()?;
    let (board, expected) = (&*catcher.text, catcher.expected());
    let who = if mistake.flaw.is_some() { &mistake.name } else { "program" };
    let path = findings::path(dir, &[puzzle, "catches", who], board, expected);
    Some(CatcherEntry { name: &mistake.name, board, expected, file: None, path })
}

fn document<'a>(
    score: &'a Score,
    catchers: &'a [CatcherEntry<'a>],
    answers_without_input: &'a [String],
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
        catches: names(&|mistake| mistake.caught_by[index]),
        redundant: test.is_redundant,
    });
    Document {
        caught: names(&Mistake::is_caught),
        missed: names(&|mistake| !mistake.is_caught()),
        unreached: &score.unreached,
        tests: tests.collect(),
        catchers,
        answers_without_input,
        picture,
    }
}
