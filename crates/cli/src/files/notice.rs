//! Notes and warnings from loading, which do not stop it.

use std::fmt;
use std::path::Path;

use super::error::LoadError;
use slidebench_model::Deviation;
use slidebench_report::text::{counted, joined};

pub(crate) type Notify = fn(Notice<'_>);

pub(crate) enum Notice<'a> {
    WaitsForTerminal,
    Deviations { file: &'a str, deviations: &'a [Deviation] },
    EndsIgnored { file: &'a str },
    Scenario { file: &'a str, pairs: usize, map: &'a str },
    SkippedNoBoards { count: usize, first: &'a LoadError },
    SkippedNoTests { count: usize, first: &'a Path },
    SkippedFindings { first: &'a Path },
}

impl Notice<'_> {
    /// Whether something that the user asked for was not done.
    pub(crate) fn is_warning(&self) -> bool {
        matches!(self, Self::EndsIgnored { .. })
    }
}

impl fmt::Display for Notice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = |count: usize| counted(count as u64, "file");
        match *self {
            Self::WaitsForTerminal => {
                write!(f, "reading a board from standard input; end it with Ctrl-D")
            }
            Self::Deviations { file, deviations } => {
                let all: Vec<String> = deviations.iter().map(Deviation::to_string).collect();
                write!(f, "{file}: {}", joined(&all))
            }
            Self::EndsIgnored { file } => {
                write!(f, "{file} is no map, so --ends does not change it")
            }
            Self::Scenario { file, pairs, map } => {
                write!(f, "{file}: {} of ends on {map}", counted(pairs as u64, "pair"))
            }
            Self::SkippedNoBoards { count, first } => {
                write!(f, "skipped {} without a board, such as {first}", files(count))
            }
            Self::SkippedNoTests { count, first } => {
                write!(f, "skipped {} without a test, such as {}", files(count), first.display())
            }
            Self::SkippedFindings { first } => write!(
                f,
                "skipped the findings of earlier runs, such as {}; copy one among the tests to have it counted",
                first.display()
            ),
        }
    }
}
