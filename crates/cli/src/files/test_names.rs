//! Telling inputs from answers by their names, in the layouts that people keep tests in.

use std::path::Path;

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
const ANSWER_WORDS: [&str; 7] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected"];
/// Polygon's ending for an answer. It is too short to be looked for within a name.
const POLYGON_ANSWER: &str = "a";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileRole {
    /// Its ending says that it is an input.
    Input,
    /// Its name or its folder would suit an input, and other things too.
    MaybeInput,
    Answer,
}

/// What a file is, by its name.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Named {
    pub(super) role: FileRole,
    /// The same for an input and its answers.
    pub(super) test: String,
}

fn role_of(word: &str) -> Option<FileRole> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is_among(&ANSWER_WORDS) {
        Some(FileRole::Answer)
    } else {
        is_among(&INPUT_WORDS).then_some(FileRole::MaybeInput)
    }
}

pub(super) fn is_answer_ending(ending: &str) -> bool {
    ending == POLYGON_ANSWER || role_of(ending) == Some(FileRole::Answer)
}

/// `path` is relative to the folder of tests. It is `None` for a file that is no part of a test.
pub(super) fn named(path: &Path) -> Option<Named> {
    let parts: Vec<String> = path.iter().map(|part| part.to_string_lossy().into_owned()).collect();
    let (name, folders) = parts.split_last()?;
    let of_folder = folders.iter().rev().find_map(|folder| role_of(folder));
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_text = ending.eq_ignore_ascii_case("txt");
    let (role, rest) = match role_of(ending) {
        _ if is_answer_ending(ending) => (FileRole::Answer, stem.to_owned()),
        Some(_) => (FileRole::Input, stem.to_owned()),
        None if is_text || ending.bytes().all(|byte| byte.is_ascii_digit()) => {
            let name = if is_text { stem } else { name };
            role_within(name)
                .unwrap_or((of_folder.unwrap_or(FileRole::MaybeInput), name.to_owned()))
        }
        None => return None,
    };
    let other_folders = folders.iter().filter(|folder| role_of(folder).is_none());
    let test: Vec<&str> =
        other_folders.map(String::as_str).chain([rest.trim_matches(['.', '-', '_'])]).collect();
    Some(Named { role, test: test.join("/") })
}

/// The role from the last word of a name that means input or answer, as in `input1`, and the name
/// without that word.
fn role_within(name: &str) -> Option<(FileRole, String)> {
    let (word, role) = name
        .rsplit(|c: char| !c.is_ascii_alphabetic())
        .find_map(|word| Some((word, role_of(word)?)))?;
    let (before, after) = name.rsplit_once(word)?;
    Some((role, format!("{before}{after}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_inputs_with_their_answers() {
        for [input, answer] in [
            ["a/1.in", "a/1.ans"],
            ["way-in.IN", "way-in.OUT"],
            ["in/1.in", "out/1.out"],
            ["in/1.txt", "out/1.txt"],
            ["in/1", "out/1.txt"],
            ["input1.txt", "output1.txt"],
            ["input/input00.txt", "output/output00.txt"],
            ["1.in.txt", "1.out.txt"],
            ["1.txt", "1.ans.txt"],
            ["laser.in.3", "laser.out.3"],
            ["tests/01", "tests/01.a"],
        ] {
            let [input, answer] = [input, answer].map(|path| named(Path::new(path)).unwrap());
            assert_eq!(input.test, answer.test);
            assert!(input.role != FileRole::Answer && answer.role == FileRole::Answer, "{input:?}");
        }
        assert_eq!(named(Path::new("in/gen.cpp")), None);
    }
}
