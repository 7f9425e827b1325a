//! Telling inputs from answers by their names, in the layouts that people keep tests in.

use std::path::Path;

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
const ANSWER_WORDS: [&str; 7] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected"];
/// Polygon's ending for an answer. It is too short to be looked for within a name.
const POLYGON_ANSWER: &str = "a";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FileRole {
    Input,
    Answer,
}

/// What a file may be, by its name. An input and its answers share the name of a test.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Named {
    /// The tests whose input it may be, the likeliest first.
    pub(super) input_of: Vec<String>,
    pub(super) answer_of: Vec<String>,
    /// Whether its ending says so. Otherwise its name or its folder would suit other things too.
    pub(super) is_sure: bool,
}

fn role_of(word: &str) -> Option<FileRole> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is_among(&ANSWER_WORDS) {
        Some(FileRole::Answer)
    } else {
        is_among(&INPUT_WORDS).then_some(FileRole::Input)
    }
}

pub(super) fn is_answer_ending(ending: &str) -> bool {
    ending == POLYGON_ANSWER || role_of(ending) == Some(FileRole::Answer)
}

/// `path` is relative to the folder of tests. It is `None` for a file that is no part of a test.
pub(super) fn named(path: &Path) -> Option<Named> {
    let parts: Vec<String> = path.iter().map(|part| part.to_string_lossy().into_owned()).collect();
    let (name, folders) = parts.split_last()?;
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let of_ending = is_answer_ending(ending).then_some(FileRole::Answer).or(role_of(ending));
    let is_text = ending.eq_ignore_ascii_case("txt");
    let readings = match of_ending {
        Some(role) => vec![(role, stem.to_owned())],
        // A word in the name may tell the role, as in `output1`, or be chance, as in `max_ans`.
        None if is_text || ending.bytes().all(|byte| byte.is_ascii_digit()) => {
            let name = if is_text { stem } else { name };
            let of_folder = folders.iter().rev().find_map(|folder| role_of(folder));
            let whole = (of_folder.unwrap_or(FileRole::Input), name.to_owned());
            [whole].into_iter().chain(role_within(name)).collect()
        }
        None => return None,
    };
    let mut named = Named { is_sure: of_ending.is_some(), ..Named::default() };
    for (role, rest) in readings {
        let other_folders = folders.iter().filter(|folder| role_of(folder).is_none());
        let test: Vec<&str> =
            other_folders.map(String::as_str).chain([rest.trim_matches(['.', '-', '_'])]).collect();
        let tests =
            if role == FileRole::Input { &mut named.input_of } else { &mut named.answer_of };
        tests.push(test.join("/"));
    }
    Some(named)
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
            ["in/in01.txt", "out/in01.txt"],
            ["in/max_ans_20.txt", "out/max_ans_20.txt"],
            ["max_ans_20.txt", "max_ans_20.out"],
        ] {
            let [input, answer] = [input, answer].map(|path| named(Path::new(path)).unwrap());
            assert!(input.input_of.iter().any(|test| answer.answer_of.contains(test)), "{input:?}");
        }
        assert_eq!(named(Path::new("in/gen.cpp")), None);
    }
}
