//! What `results.json` says of the puzzles, solvers, families and studies that its rows name.

use serde::{Deserialize, Serialize};

use slidebench_model::{Complexity, Decimal, Grid, Kind, Legend, Pos, Question, Size, as_rows};

/// What a report needs to know of a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PuzzleEntry {
    /// The name that rows use.
    pub name: String,
    /// The name in headings.
    pub title: String,
    /// The largest board of its judge.
    pub judge_size: Size,
    /// The kinds of cell, for the thumbnails.
    pub tiles: Vec<TileEntry>,
    /// The solvers that were entered.
    pub solvers: Vec<SolverEntry>,
    /// The families that were run.
    pub families: Vec<FamilyEntry>,
    /// What the report should answer.
    pub questions: Vec<Question>,
    /// The studies that were run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub studies: Vec<StudyEntry>,
    /// Its rules in a sentence or two. Older files do not have them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub example: Option<Example>,
    /// For a problem file, how many of its workloads had no known answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uncompared: Option<usize>,
}

/// A small board with a best route, which shows the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub legend: Legend,
    #[serde(with = "as_rows")]
    pub board: Grid,
    pub route: Vec<Pos>,
    /// In words, as in `the answer is 12`.
    pub answer: String,
}

/// The colour of one kind of cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileEntry {
    /// The character in a board file.
    pub symbol: char,
    /// Its red, green and blue.
    pub colour: [u8; 3],
}

/// What a report needs to know of a solver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SolverEntry {
    /// The name that rows use.
    pub name: String,
    /// Its group.
    pub kind: Kind,
    /// Its idea in one line.
    pub idea: String,
    /// Its claim, if it makes one.
    pub complexity: Option<Complexity>,
    /// The number of its colour and marker, which is the same whoever else was entered.
    pub style: usize,
    /// Whether it is another solver with one thing changed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub variant: bool,
}

/// What a report needs to know of a family.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FamilyEntry {
    /// The name that rows use.
    pub name: String,
    /// Its shape and purpose in one line.
    pub about: String,
    /// The rows of one small board.
    pub thumbnail: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<ParameterEntry>,
}

/// What a report needs to know of a family's parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParameterEntry {
    pub name: String,
    pub about: String,
    pub default: Decimal,
}

impl PuzzleEntry {
    pub fn parameter(&self, family: &str, name: &str) -> Option<&ParameterEntry> {
        let family = self.families.iter().find(|other| other.name == family)?;
        family.parameters.iter().find(|parameter| parameter.name == name)
    }
}

/// What a report needs to know of a study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyEntry {
    pub name: String,
    pub question: String,
    /// The parameters that it sweeps, that of the figure's axis first.
    pub swept: Vec<String>,
}
