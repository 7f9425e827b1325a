//! Source files as people save them.

const DATA_ENDINGS: [&str; 4] = [".txt", ".in", ".inp", ".dat"];

/// A likely reason why a source does not build, which compilers do not give in plain words.
pub(super) fn hint(source: &[u8]) -> Option<String> {
    match str::from_utf8(source) {
        Ok(text) => odd_spaces(text),
        Err(_) => Some(
            "The source is not in UTF-8, which its compiler may need. Save it as UTF-8.".into(),
        ),
    }
}

/// A sentence on the spaces that web pages put in code and compilers refuse, if there are any.
fn odd_spaces(text: &str) -> Option<String> {
    let is_odd = |c: char| {
        matches!(c, '\u{a0}' | '\u{2000}'..='\u{200d}' | '\u{202f}' | '\u{3000}' | '\u{feff}')
    };
    let first = text.lines().enumerate().find_map(|(line, text)| {
        text.chars()
            .enumerate()
            .find(|&(_, c)| is_odd(c))
            .map(|(column, c)| (line + 1, column + 1, c))
    });
    let (line, column, c) = first?;
    Some(format!(
        "The source has no-break or invisible spaces, as code copied from a web page often has. The \
         first is U+{:04X} at line {line}, column {column}. Replace them with plain spaces.",
        u32::from(c)
    ))
}

/// The names of the data files that a source may open, such as `input.txt`. A source that has
/// `".in"` alone joins it to another of its strings.
pub(super) fn data_files(text: &str) -> Vec<String> {
    let quoted = text.lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let quoted: Vec<&str> = quoted.collect();
    let is_word =
        |word: &&&str| word.len() > 1 && word.chars().all(|c| c.is_alphanumeric() || c == '_');
    let mut names: Vec<String> = Vec::new();
    for &name in &quoted {
        let has_ending = DATA_ENDINGS.iter().any(|ending| name.ends_with(ending));
        match name.trim_start_matches(|c| c != '.') {
            // The part before the dot may be a pattern, as in "%s.in" or "{name}.in".
            ending
                if has_ending
                    && (ending == name && !name.contains('/') || name.contains(['%', '{'])) =>
            {
                names.extend(quoted.iter().filter(is_word).map(|word| format!("{word}{ending}")));
            }
            _ if has_ending || name == "input" => {
                // A name such as "/input.txt" is meant to be joined to the program's folder.
                names.push(
                    name.strip_prefix('/')
                        .filter(|rest| !rest.contains('/'))
                        .unwrap_or(name)
                        .to_owned(),
                );
            }
            _ => {}
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_odd_spaces_and_data_files() {
        assert!(odd_spaces("a\nb\u{a0}c").unwrap().contains("U+00A0 at line 2, column 2"));
        assert_eq!(odd_spaces("a b"), None);
        assert_eq!(
            data_files("open('input.txt'); f(\"r\", \"a/b.in\"); x.in"),
            ["input.txt", "a/b.in"]
        );
        assert_eq!(data_files("f(s + \".in\", \"r\");\nsetIO(\"lphone\");"), ["lphone.in"]);
        assert_eq!(data_files("open('./input.txt')"), ["./input.txt"]);
    }
}
