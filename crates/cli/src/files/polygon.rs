//! The tests of a Polygon package, by its manifest. It also holds tests of its validator and its
//! checker, and copies of the statement's examples.

use std::path::Path;

use roxmltree::{Document, Node};
use slidebench_judge::suite::TestFile;
use slidebench_model::decode;

use super::bytes::bytes_of;
use super::error::LoadError;
use super::notice::Notify;
use super::test_folder::{Tests, answer_file};

pub(super) const MANIFEST: &str = "problem.xml";
const MOST_TESTS: usize = 100_000;

/// Why a manifest does not tell where the tests are.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ManifestError {
    #[error("this is not XML: {0}")]
    Syntax(#[from] roxmltree::Error),
    #[error("it has no <testset> under <judging>")]
    NoTestset,
    #[error("a <testset> has no <{0}> that can be used")]
    Element(&'static str),
    #[error("none of its tests is in the package; generate them first")]
    NotGenerated,
}

/// The paths of a test's input and answer, within the package.
struct Paths {
    input: String,
    answer: String,
}

pub(super) fn tests_in(dir: &Path, notify: Notify) -> Result<Tests, LoadError> {
    let manifest = dir.join(MANIFEST);
    let mistake = |cause| LoadError::Manifest {
        file: manifest.display().to_string(),
        cause: Box::new(cause),
    };
    let listed = listed(&decode(&bytes_of(&manifest, notify)?)).map_err(mistake)?;
    let mut tests =
        Tests { files: Vec::new(), answers_without_input: Vec::new(), absent: Vec::new() };
    for Paths { input: name, answer } in listed {
        if !dir.join(&name).is_file() {
            tests.absent.push(name);
            continue;
        }
        let path = Some(dir.join(&answer)).filter(|path| path.is_file());
        let answer = path.map(|path| answer_file(&path, answer.as_ref(), notify)).transpose()?;
        let input = bytes_of(&dir.join(&name), notify)?;
        tests.files.push(TestFile { name, input, answers: Vec::from_iter(answer) });
    }
    if tests.files.is_empty() { Err(mistake(ManifestError::NotGenerated)) } else { Ok(tests) }
}

fn listed(text: &str) -> Result<Vec<Paths>, ManifestError> {
    let document = Document::parse(text)?;
    let judging = document.root_element().children().filter(|node| node.has_tag_name("judging"));
    let testsets =
        judging.flat_map(|node| node.children()).filter(|node| node.has_tag_name("testset"));
    let mut all: Vec<Paths> = Vec::new();
    for testset in testsets {
        let count = element(testset, "test-count", |text| {
            text.parse().ok().filter(|&at| at <= MOST_TESTS)
        })?;
        for number in 1..=count {
            let path = |name| element(testset, name, |pattern| numbered(pattern, number));
            all.push(Paths {
                input: path("input-path-pattern")?,
                answer: path("answer-path-pattern")?,
            });
        }
    }
    if all.is_empty() { Err(ManifestError::NoTestset) } else { Ok(all) }
}

fn element<T>(
    parent: Node<'_, '_>,
    name: &'static str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<T, ManifestError> {
    let text = parent.children().find(|node| node.has_tag_name(name)).and_then(|node| node.text());
    text.and_then(|text| read(text.trim())).ok_or(ManifestError::Element(name))
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (digits, after) = rest.split_once('d')?;
    let width: u8 = if digits.is_empty() { 0 } else { digits.parse().ok()? };
    Some(format!("{before}{number:00$}{after}", width.into()))
}
