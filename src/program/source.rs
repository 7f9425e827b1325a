//! Source files as people save them.

/// Python source without its declaration of an encoding, which is no longer true once it is UTF-8.
pub(super) fn without_coding_line(text: &str) -> String {
    let is_declaration = |line: &str| line.trim_start().starts_with('#') && line.contains("coding");
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(index, line)| if index < 2 && is_declaration(line) { "#\n" } else { line })
        .collect()
}

/// A sentence on the spaces that web pages put in code and compilers refuse, if there are any.
pub(super) fn odd_spaces(text: &str) -> Option<String> {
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

/// The quoted names of data files, such as `input.txt`.
pub(super) fn data_files(text: &str) -> Vec<String> {
    let is_data = |name: &&str| name.ends_with(".txt") || name.ends_with(".in");
    let quoted = text.lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    quoted.filter(is_data).map(str::to_owned).collect()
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
    }
}
