//! A C or C++ program rebuilt with longer rows in its arrays.
//!
//! A pointer that runs from one row into the next stays within its array, where no sanitizer sees it.
//! With longer rows, such a program gives another answer.

use super::Program;

/// The words with which a line that declares a table begins.
const TYPES: [&str; 11] = [
    "static", "int", "char", "bool", "long", "short", "unsigned", "signed", "float", "double", "ll",
];

pub(crate) struct Widened {
    pub(crate) program: Program,
    /// The numbers of the lines that were changed.
    pub(crate) lines: Vec<usize>,
}

impl Program {
    /// It is `None` if the source declares no array of rows, or does not build with longer ones.
    pub(crate) fn widened(&self, is_cancelled: &(dyn Fn() -> bool + Sync)) -> Option<Widened> {
        let (file, dialect) = self.source.as_ref().filter(|_| self.can_be_sanitized())?;
        let old: Vec<&str> = file.text.lines().collect();
        let new: Vec<String> = old.iter().map(|line| with_longer_rows(line)).collect();
        let lines: Vec<usize> =
            (1..=old.len()).filter(|line| old[line - 1] != new[line - 1]).collect();
        lines.first()?;
        let built =
            file.with_text(new.join("\n")).build_as(dialect.clone(), self.limits, is_cancelled);
        Some(Widened { program: Program { files: self.files.clone(), ..built.ok()?.ok()? }, lines })
    }
}

/// Doubles every size but the first, of each array that a line declares without any values.
fn with_longer_rows(line: &str) -> String {
    let (declaration, rest) = line.split_at(line.find(';').unwrap_or(0));
    let is_plain = declaration.split_whitespace().next().is_some_and(|word| TYPES.contains(&word))
        && !declaration.contains(['=', '(', '{', '"']);
    if is_plain { declaration.replace("][", "][1 + 2 * ") + rest } else { line.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::with_longer_rows;

    #[test]
    fn changes_declarations_and_nothing_else() {
        assert_eq!(
            with_longer_rows("static int n, a[9][N + 1]; a[0][1]++;"),
            "static int n, a[9][1 + 2 * N + 1]; a[0][1]++;"
        );
        for line in [
            "int x = a[i][j];",
            "return a[i][j];",
            "int d[2][2] {0, 1, 1, 0};",
            "int f(int a[][9]);",
        ] {
            assert_eq!(with_longer_rows(line), line);
        }
    }
}
