//! What a Java source must be called, and which of its classes to start.

/// The names in one source file.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Names {
    /// Java wants a public class in a file of its own name.
    pub(super) file: String,
    /// The full name of the class that has `main`.
    pub(super) main_class: String,
}

/// The words and punctuation of a source, without its comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| text.starts_with(open)) {
            text = &text[open.len()..];
            while !text.is_empty() && !text.starts_with(close) {
                let is_escape = first != '/' && text.starts_with('\\');
                let mut rest = text.chars();
                rest.nth(usize::from(is_escape));
                text = rest.as_str();
            }
            text = text.strip_prefix(close).unwrap_or(text);
            continue;
        }
        let len = if is_word(first) {
            text.find(|c| !is_word(c)).unwrap_or(text.len())
        } else {
            first.len_utf8()
        };
        if !first.is_whitespace() {
            tokens.push(&text[..len]);
        }
        text = &text[len..];
    }
    tokens
}

pub(super) fn names(text: &str) -> Names {
    let tokens = tokens(text);
    let (mut package, mut public, mut mains): (String, Option<&str>, Vec<String>) =
        Default::default();
    // For each open brace, the class that it opens, if it opens one.
    let mut nesting: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public): (Option<&str>, bool) = (None, false);
    for (index, &token) in tokens.iter().enumerate() {
        let (before, next) = (&tokens[..index], tokens.get(index + 1).copied());
        match token {
            "package" => {
                package = tokens[index + 1..]
                    .iter()
                    .take_while(|&&word| word != ";")
                    .copied()
                    .collect::<String>()
                    + "."
            }
            "public" => is_public = nesting.is_empty(),
            "class" | "interface" | "enum" | "record"
                if !before.ends_with(&["."]) && declared.is_none() =>
            {
                declared = next;
                public = public.or(next.filter(|_| is_public));
            }
            "{" => nesting.push(declared.take()),
            "}" => drop(nesting.pop()),
            ";" => declared = None,
            "main" if before.ends_with(&["void"]) && next == Some("(") => {
                mains.push(nesting.iter().flatten().copied().collect::<Vec<&str>>().join("$"));
            }
            _ => {}
        }
    }
    let main = mains
        .iter()
        .find(|name| Some(name.as_str()) == public || *name == "Main")
        .or(mains.first());
    let main =
        main.map(String::as_str).filter(|name| !name.is_empty()).or(public).unwrap_or("Main");
    Names { file: format!("{}.java", public.unwrap_or("Main")), main_class: package + main }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_file_name_and_the_main_class() {
        let main = "public static void main(String[] a) { char c = '{'; String s = \"\\\"}\"; }";
        let cases = [
            (
                format!("class Helper {{}} public class Num6087 {{ {main} }}"),
                "Num6087.java",
                "Num6087",
            ),
            (
                format!(
                    "package 백준.gold; /* public class No */ public final class 거울 {{ {main} }}"
                ),
                "거울.java",
                "백준.gold.거울",
            ),
            (
                format!(
                    "// package x;\nclass A {{ public class B {{}} }} class Solution {{ {main} }}"
                ),
                "Main.java",
                "Solution",
            ),
            (
                format!("public class A {{ Object o = A.class; static class B {{ {main} }} }}"),
                "A.java",
                "A$B",
            ),
        ];
        for (source, file, main_class) in cases {
            assert_eq!(
                names(&source),
                Names { file: file.to_owned(), main_class: main_class.to_owned() }
            );
        }
    }
}
