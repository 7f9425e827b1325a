//! Notes and warnings from loading, which do not stop it.

use std::fmt;
use std::path::Path;

use super::error::LoadError;
use slidebench_model::{Deviation, Output, Pair, Pos};
use slidebench_report::text::{counted, joined};

pub(crate) type Notify = fn(Notice<'_>);

pub(crate) enum Notice<'a> {
    WaitsForTerminal,
    Deviations {
        file: &'a str,
        deviations: &'a [Deviation],
    },
    EndsIgnored {
        file: &'a str,
    },
    Scenario {
        file: &'a str,
        pairs: usize,
        map: &'a str,
    },
    /// `end` is that of the first pair.
    Blocked {
        file: &'a str,
        pairs: &'a [Pair],
        end: Pos,
    },
    /// `right` is the length of the first pair.
    WrongLengths {
        file: &'a str,
        pairs: &'a [Pair],
        right: Output,
    },
    SkippedNoBoards {
        count: usize,
        first: &'a LoadError,
    },
    SkippedNoTests {
        count: usize,
        first: &'a Path,
    },
    SkippedFindings {
        first: &'a Path,
    },
}

impl Notice<'_> {
    /// Whether something that the user asked for was not done, or a file is in error.
    pub(crate) fn is_warning(&self) -> bool {
        matches!(self, Self::EndsIgnored { .. } | Self::Blocked { .. } | Self::WrongLengths { .. })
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
            Self::Blocked { file, pairs, end } => write!(
                f,
                "{file} has an end on a wall or off the map, and so no route, on {}. The first such end is {},{}",
                lines(pairs),
                end.x,
                end.y
            ),
            Self::WrongLengths { file, pairs, ref right } => write!(
                f,
                "{file} is in error on {}, where the oracle disagrees with its lengths. On the first it lists {}, and the answer is {right}",
                lines(pairs),
                pairs[0].listed
            ),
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

/// As in `line 4`, or `lines 4, 7 and 30 more`.
fn lines(pairs: &[Pair]) -> String {
    const MOST_NAMED: usize = 10;
    let mut numbers: Vec<String> =
        pairs.iter().take(MOST_NAMED).map(|pair| pair.line.to_string()).collect();
    numbers
        .extend((pairs.len() > MOST_NAMED).then(|| format!("{} more", pairs.len() - MOST_NAMED)));
    format!("line{} {}", if pairs.len() == 1 { "" } else { "s" }, joined(&numbers))
}
