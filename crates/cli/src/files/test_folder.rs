//! Finding the tests in a folder.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::bytes::bytes_of;
use super::error::LoadError;
use super::findings::{self, KILL_MATRIX};
use super::notice::{Notice, Notify};
use super::test_names::{self, Named};
use super::{polygon, walk};
use slidebench_judge::suite::{AnswerFile, TestFile};
use slidebench_model::{Ends, Strictness, decode};
use slidebench_workbench::Puzzle;
use slidebench_workbench::catalog::Puzzles;

/// What a folder holds.
pub(crate) struct Tests {
    pub(crate) files: Vec<TestFile>,
    /// The names of the answers that have no input.
    pub(crate) answers_without_input: Vec<String>,
    /// The names of the tests that a package lists and does not hold.
    pub(crate) absent: Vec<String>,
}

struct Entry {
    path: PathBuf,
    /// Its path within the folder.
    name: PathBuf,
    named: Named,
}

fn is_input(puzzle: &Puzzle, text: &[u8]) -> bool {
    puzzle.read(text, Strictness::Lenient, Ends::Seeded(0)).is_ok()
}

/// An oracle's answer is one number, and a reference's any text. A compiler's `a.out` is neither.
fn holds_an_answer(puzzle: &Puzzle, path: &Path) -> bool {
    let is_answer = |text: &str| match puzzle.has_oracle() {
        true => text.trim().parse::<f64>().is_ok(),
        false => !text.contains('\0'),
    };
    fs::metadata(path).is_ok_and(|about| about.len() <= puzzle.problem.output_limit_mib << 20)
        && fs::read(path).is_ok_and(|bytes| is_answer(&decode(&bytes)))
}

/// The tests of a puzzle in a folder. They are refused if they are all of another puzzle.
pub(crate) fn tests_of(
    catalog: &Puzzles,
    puzzle: &Puzzle,
    dir: &Path,
    out: &Path,
    notify: Notify,
) -> Result<Tests, LoadError> {
    let tests = match dir.join(polygon::MANIFEST).is_file() {
        true => polygon::tests_in(dir, notify)?,
        false => tests_in(puzzle, dir, out, notify)?,
    };
    let reads_any = |puzzle: &Puzzle| tests.files.iter().any(|test| is_input(puzzle, &test.input));
    let others = if reads_any(puzzle) { Vec::new() } else { catalog.puzzles(None)? };
    match others.into_iter().find(|&other| reads_any(other)) {
        Some(other) => Err(LoadError::OtherPuzzle { dir: dir.to_owned(), puzzle: other.spec.name }),
        None => Ok(tests),
    }
}

/// Each input with its answers. Of a problem package, only the tests that are judged. `out` is
/// where the command saves its findings, which are no tests.
fn tests_in(puzzle: &Puzzle, dir: &Path, out: &Path, notify: Notify) -> Result<Tests, LoadError> {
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

    let (answers, inputs) = answers_and_inputs(puzzle, entries);
    let mut by_test: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, answer) in answers.iter().enumerate() {
        answer.named.answer_of.iter().for_each(|test| by_test.entry(test).or_default().push(index));
    }
    let (mut files, mut is_used): (Vec<TestFile>, Vec<bool>) =
        (Vec::new(), vec![false; answers.len()]);
    for entry in inputs {
        let all = entry.named.input_of.iter().find_map(|test| by_test.get(test.as_str()));
        // The answers in an input's own folder hide any others.
        let (near, far): (Vec<usize>, Vec<usize>) = (all.into_iter().flatten().copied())
            .partition(|&index| answers[index].path.parent() == entry.path.parent());
        let own = if near.is_empty() { far } else { near };
        // A template such as `config.h.in` has the ending of an input.
        let is_template = entry.name.with_extension("").extension().is_some() && own.is_empty();
        let is_sure = (entry.named.is_sure && !is_template)
            || own.iter().any(|&index| holds_an_answer(puzzle, &answers[index].path));
        let input = match bytes_of(&entry.path, notify) {
            Ok(text) if is_sure || is_input(puzzle, &text) => text,
            Err(error) if is_sure => return Err(error),
            _ => {
                others.push(entry.path);
                continue;
            }
        };
        own.iter().for_each(|&index| is_used[index] = true);
        let name = if entry.named.is_sure { entry.name.with_extension("") } else { entry.name };
        let answers = own
            .iter()
            .map(|&index| answer_file(&answers[index].path, &answers[index].name, notify))
            .collect::<Result<_, _>>()?;
        files.push(TestFile { name: name.display().to_string(), input, answers });
    }
    let unused =
        answers.into_iter().zip(is_used).filter(|(_, is_used)| !is_used).map(|(entry, _)| entry);
    let (lost, no_answers): (Vec<Entry>, Vec<Entry>) =
        unused.partition(|entry| holds_an_answer(puzzle, &entry.path));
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
        absent: Vec::new(),
    })
}

/// A file whose name suits both is an answer if an input needs it, and an input if it has an answer
/// or reads as one.
fn answers_and_inputs(puzzle: &Puzzle, entries: Vec<Entry>) -> (Vec<Entry>, Vec<Entry>) {
    let (mut with_input, mut with_answer): (HashSet<String>, HashSet<String>) = Default::default();
    for Named { input_of, answer_of, .. } in entries.iter().map(|entry| &entry.named) {
        with_input.extend(input_of.iter().filter(|_| answer_of.is_empty()).cloned());
        with_answer.extend(answer_of.iter().filter(|_| input_of.is_empty()).cloned());
    }
    entries.into_iter().partition(
        |Entry { path, named: Named { input_of, answer_of, .. }, .. }| {
            if input_of.is_empty() || answer_of.is_empty() {
                return input_of.is_empty();
            }
            let is_needed = answer_of.iter().any(|test| with_input.contains(test));
            let reads = || fs::read(path).is_ok_and(|text| is_input(puzzle, &text));
            (is_needed && holds_an_answer(puzzle, path))
                || !(with_answer.contains(&input_of[0]) || reads())
        },
    )
}

pub(super) fn answer_file(
    path: &Path,
    name: &Path,
    notify: Notify,
) -> Result<AnswerFile, LoadError> {
    let text = decode(&bytes_of(path, notify)?).into_owned();
    Ok(AnswerFile { name: name.display().to_string(), text })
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
    } else if let Some(first) = findings.iter().find(|entry| entry.named.answer_of.is_empty()) {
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
