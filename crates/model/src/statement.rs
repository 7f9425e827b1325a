//! What a problem package needs beside its tests.

/// A puzzle as a contest problem.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    /// LaTeX, without the title.
    pub text: &'static str,
    /// The boards that are shown with the statement.
    pub samples: &'static [&'static str],
    /// A right program in C++.
    pub accepted: &'static str,
    pub rejected: &'static [Rejected],
}

/// The accepted program with one mistake put in.
#[derive(Clone, Copy, Debug)]
pub struct Rejected {
    pub name: &'static str,
    /// Whether it takes too long. If not, it gives a wrong answer.
    pub is_slow: bool,
    pub mistake: &'static str,
    pub edits: &'static [Edit],
}

#[derive(Clone, Copy, Debug)]
pub struct Edit {
    pub old: &'static str,
    pub new: &'static str,
}

impl Statement {
    /// The source of one of the rejected programs.
    pub fn source_of(&self, rejected: &Rejected) -> String {
        let edited =
            rejected.edits.iter().fold(self.accepted.to_owned(), |text, Edit { old, new }| {
                assert!(text.contains(old), "the accepted program has no {old:?}");
                text.replace(old, new)
            });
        let code = edited.lines().skip_while(|line| line.starts_with("//"));
        format!("// {}\n{}\n", rejected.mistake, code.collect::<Vec<&str>>().join("\n"))
    }
}
