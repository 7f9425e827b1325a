//! Finding the tests in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::bytes::bytes_of;
use super::error::LoadError;
use super::findings::{self, KILL_MATRIX};
use super::notice::{Notice, Notify};
use super::test_names::{self, FileRole, Named};
use super::walk;
use crate::catalog::Catalog;
use crate::model::{Ends, Strictness, decode};
use crate::problem::Problem;
use crate::workbench::Puzzle;
use crate::workbench::suite::{AnswerFile, TestFile};

/// A file that is longer than this is no answer.
const LONGEST_ANSWER: u64 = 256;

/// What a folder holds.
pub(crate) struct Tests {
    pub(crate) files: Vec<TestFile>,
    /// The names of the answers that have no input.
    pub(crate) answers_without_input: Vec<String>,
}

struct Entry {
    path: PathBuf,
    /// Its path within the folder.
    name: PathBuf,
    named: Named,
}

/// What the tests are for, which tells them from other files.
#[derive(Clone, Copy)]
enum TestsOf<'a> {
    Puzzle(&'a Puzzle),
    Problem(&'a Problem),
}

impl TestsOf<'_> {
    fn is_input(self, text: &[u8]) -> bool {
        match self {
            Self::Puzzle(puzzle) => puzzle.read(text, Strictness::Lenient, Ends::Seeded(0)).is_ok(),
            Self::Problem(problem) => problem.read(text).is_ok(),
        }
    }

    /// A puzzle's answer is one number, and a problem's any text. A compiler's `a.out` is neither.
    fn holds_an_answer(self, path: &Path) -> bool {
        let text = || Some(decode(&fs::read(path).ok()?, None).0.into_owned());
        match self {
            Self::Puzzle(_) => {
                fs::metadata(path).is_ok_and(|about| about.len() <= LONGEST_ANSWER)
                    && text().is_some_and(|text| text.trim().parse::<i128>().is_ok())
            }
            Self::Problem(_) => text().is_some_and(|text| !text.contains('\0')),
        }
    }
}

/// The named files, and the problem's inputs in the named folders.
pub(crate) fn inputs_among(
    paths: &[PathBuf],
    problem: &Problem,
) -> Result<Vec<PathBuf>, LoadError> {
    let is_input =
        |path: &PathBuf| match path.file_name().and_then(|name| test_names::named(name.as_ref())) {
            Some(Named { role: FileRole::MaybeInput, .. }) => {
                fs::read(path).is_ok_and(|text| problem.read(&text).is_ok())
            }
            named => named.is_some_and(|named| named.role == FileRole::Input),
        };
    let mut inputs: Vec<PathBuf> = Vec::new();
    for path in paths {
        let mut found: Vec<PathBuf> = vec![path.clone()];
        if path.is_dir() {
            found = walk::visible_files(path).collect::<Result<_, _>>()?;
            found.retain(is_input);
        }
        if found.is_empty() {
            return Err(LoadError::NoBoards { dir: path.clone() });
        }
        found.retain(|path| !inputs.contains(path));
        inputs.extend(found);
    }
    Ok(inputs)
}

/// The tests of a puzzle in a folder. They are refused if they are all of another puzzle.
pub(crate) fn puzzle_tests(
    catalog: &Catalog,
    puzzle: &Puzzle,
    dir: &Path,
    out: &Path,
    notify: Notify,
) -> Result<Tests, LoadError> {
    let tests = tests_in(TestsOf::Puzzle(puzzle), dir, out, notify)?;
    let reads_any = |puzzle: &Puzzle| {
        tests.files.iter().any(|test| TestsOf::Puzzle(puzzle).is_input(&test.input))
    };
    let others = if reads_any(puzzle) { Vec::new() } else { catalog.puzzles(None)? };
    match others.into_iter().find(|&other| reads_any(other)) {
        Some(other) => Err(LoadError::OtherPuzzle { dir: dir.to_owned(), puzzle: other.spec.name }),
        None => Ok(tests),
    }
}

pub(crate) fn problem_tests(
    problem: &Problem,
    dir: &Path,
    out: &Path,
    notify: Notify,
) -> Result<Tests, LoadError> {
    tests_in(TestsOf::Problem(problem), dir, out, notify)
}

/// Each input with its answers. Of a problem package, only the tests that are judged. `out` is
/// where the command saves its findings, which are no tests.
fn tests_in(of: TestsOf<'_>, dir: &Path, out: &Path, notify: Notify) -> Result<Tests, LoadError> {
    let data = dir.join("data");
    let is_package = dir.join("problem.yaml").is_file() && data.is_dir();
    let is_judged = |path: &Path| {
        ["sample", "secret"].iter().any(|group| path.starts_with(data.join(group)))
            && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"-"))
    };
    let root = if is_package { &data } else { dir };
    let (mut entries, mut others): (Vec<Entry>, Vec<PathBuf>) = Default::default();
    for path in walk::visible_files(root) {
        let path = path?;
        let name = path
            .strip_prefix(root)
            .ok()
            .filter(|inside| *inside != Path::new(""))
            .unwrap_or(&path)
            .to_owned();
        match test_names::named(&name) {
            _ if is_package && !is_judged(&path) => {}
            Some(named) if path.is_file() => entries.push(Entry { path, name, named }),
            _ => others.extend((!is_package).then_some(path)),
        }
    }
    leave_out_findings(&mut entries, dir, out, notify);

    let (answers, inputs): (Vec<Entry>, Vec<Entry>) =
        entries.into_iter().partition(|entry| entry.named.role == FileRole::Answer);
    let (mut files, mut is_used): (Vec<TestFile>, Vec<bool>) =
        (Vec::new(), vec![false; answers.len()]);
    for entry in inputs {
        let own = answers_of(&entry, &answers);
        // A template such as `config.h.in` has the ending of an input.
        let is_template = entry.name.with_extension("").extension().is_some() && own.is_empty();
        let is_sure = (entry.named.role == FileRole::Input && !is_template)
            || own.iter().any(|&index| of.holds_an_answer(&answers[index].path));
        let input = match bytes_of(&entry.path, notify) {
            Ok(text) if is_sure || of.is_input(&text) => text,
            Err(error) if is_sure => return Err(error),
            _ => {
                others.push(entry.path);
                continue;
            }
        };
        own.iter().for_each(|&index| is_used[index] = true);
        let name = if entry.named.role == FileRole::Input {
            entry.name.with_extension("")
        } else {
            entry.name
        };
        let answers = own
            .iter()
            .map(|&index| answer_file(&answers[index], notify))
            .collect::<Result<_, _>>()?;
        files.push(TestFile { name: name.display().to_string(), input, answers });
    }
    let unused =
        answers.into_iter().zip(is_used).filter(|(_, is_used)| !is_used).map(|(entry, _)| entry);
    let (lost, no_answers): (Vec<Entry>, Vec<Entry>) =
        unused.partition(|entry| of.holds_an_answer(&entry.path));
    others.extend(no_answers.into_iter().map(|entry| entry.path));
    if files.is_empty() {
        return Err(LoadError::NoTests { dir: dir.to_owned() });
    }
    if let Some(first) = others.first() {
        notify(Notice::SkippedNoTests { count: others.len(), first });
    }
    Ok(Tests {
        files,
        answers_without_input: lost.iter().map(|entry| entry.name.display().to_string()).collect(),
    })
}

/// The indices of an input's answers. Those in its own folder hide any others.
fn answers_of(input: &Entry, answers: &[Entry]) -> Vec<usize> {
    let all = (0..answers.len()).filter(|&index| answers[index].named.test == input.named.test);
    let (near, far): (Vec<usize>, Vec<usize>) =
        all.partition(|&index| answers[index].path.parent() == input.path.parent());
    if near.is_empty() { far } else { near }
}

fn answer_file(entry: &Entry, notify: Notify) -> Result<AnswerFile, LoadError> {
    let text = decode(&bytes_of(&entry.path, notify)?, None).0.into_owned();
    Ok(AnswerFile { name: entry.name.display().to_string(), text })
}

/// Drops the boards that this program saved, with their answers, unless they are what is to be rated.
/// A suite would otherwise pass by the very boards that show its gaps.
fn leave_out_findings(entries: &mut Vec<Entry>, dir: &Path, out: &Path, notify: Notify) {
    let real_out = fs::canonicalize(out).ok();
    let is_out = |folder: &Path| real_out.is_some() && fs::canonicalize(folder).ok() == real_out;
    let is_finding = |entry: &Entry| {
        let folder = entry.path.with_file_name(".");
        // The picture of an earlier rating shows that a folder was its `--out`.
        let was_out =
            || is_out(&folder) || (entry.name.iter().count() > 1 && has_kill_matrix(&folder));
        let board = entry.path.with_extension("in");
        entry
            .name
            .parent()
            .is_some_and(|inside| inside.iter().any(|part| part == findings::DEFAULT_DIR))
            || (fs::read(&board).is_ok_and(|text| findings::is_finding(&board, &text)) && was_out())
    };
    let findings: Vec<Entry> = entries.extract_if(.., |entry| is_finding(entry)).collect();
    if entries.is_empty() && is_out(dir) {
        *entries = findings;
    } else if let Some(first) = findings.iter().find(|entry| entry.named.role == FileRole::Input) {
        notify(Notice::SkippedFindings { first: &first.path });
    }
}

fn has_kill_matrix(folder: &Path) -> bool {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .any(|entry| entry.file_name().to_string_lossy().ends_with(KILL_MATRIX))
}
