//! What a problem package needs beside its tests.

/// A puzzle as a contest problem.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Statement {
    /// LaTeX, without the title.
    pub(crate) text: &'static str,
    /// The boards that are shown with the statement.
    pub(crate) samples: &'static [&'static str],
    /// A right program in C++.
    pub(crate) accepted: &'static str,
    pub(crate) rejected: &'static [Rejected],
}

/// The accepted program with one mistake put in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rejected {
    pub(crate) name: &'static str,
    /// Whether it takes too long. If not, it gives a wrong answer.
    pub(crate) is_slow: bool,
    pub(crate) mistake: &'static str,
    pub(crate) edits: &'static [Edit],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edit {
    pub(crate) old: &'static str,
    pub(crate) new: &'static str,
}

impl Statement {
    /// The source of one of the rejected programs.
    pub(crate) fn source_of(&self, rejected: &Rejected) -> String {
        let edited =
            rejected.edits.iter().fold(self.accepted.to_owned(), |text, Edit { old, new }| {
                assert!(text.contains(old), "the accepted program has no {old:?}");
                text.replace(old, new)
            });
        let code = edited.lines().skip_while(|line| line.starts_with("//"));
        format!("// {}\n{}\n", rejected.mistake, code.collect::<Vec<&str>>().join("\n"))
    }
}
