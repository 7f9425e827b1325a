//! Source files as people save them.

use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};

/// The text of a source file: by its byte-order mark, or else the first of UTF-8 and CP949 that
/// fits. Whatever else it is, the code in it is ASCII and survives.
pub(super) fn decode(bytes: &[u8]) -> String {
    let fits = |encoding: &&'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    };
    // `decode` lets a byte-order mark overrule the guess, and removes it.
    [UTF_8, EUC_KR].into_iter().find(fits).unwrap_or(WINDOWS_1252).decode(bytes).0.into_owned()
}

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
    fn decodes_what_editors_save() {
        assert_eq!(decode("\u{feff}// 거울".as_bytes()), "// 거울");
        assert_eq!(decode(b"// \xb0\xc5\xbf\xef"), "// 거울");
        assert_eq!(decode(b"\xff\xfea\0b\0"), "ab");
        assert_eq!(decode(b"caf\xe9 x"), "café x");
    }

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
