//! Why names select nothing, with the names that would.

use crate::Puzzle;
use slidebench_model::{GenerateError, Kind, ParameterError};

/// Why names select nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each variant and field is")]
pub enum SelectError {
    #[error("unknown puzzle '{name}'; the puzzles are {valid}")]
    UnknownPuzzle { name: String, valid: String },
    #[error("unknown solver '{name}'; {valid}")]
    UnknownSolver { name: String, valid: String },
    #[error("{puzzle} has no solvers of its own; name the programs with --program or --command")]
    NoSolvers { puzzle: &'static str },
    #[error("unknown family '{name}'; {valid}")]
    UnknownFamily { name: String, valid: String },
    #[error(
        "nothing would run '{name}': the solvers and the boards named are of different puzzles"
    )]
    Unmatched { name: String },
    #[error("unknown parameter '{name}'; {valid}")]
    UnknownParameter { name: String, valid: String },
    #[error("no family has all of the parameters {names}; `slidebench list` shows which has which")]
    NoFamilyHasAll { names: String },
    #[error("the parameter '{name}' is given twice, with different values")]
    SetTwice { name: String },
    #[error("at most two parameters can be swept at once")]
    TooManySweeps,
    #[error("unknown study '{name}'; {valid}")]
    UnknownStudy { name: String, valid: String },
    #[error("in the study '{study}': {cause}")]
    InStudy { study: &'static str, cause: Box<SelectError> },
    #[error(transparent)]
    Parameter(#[from] ParameterError),
    #[error(transparent)]
    Size(#[from] GenerateError),
}

pub fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.collect();
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

/// What each of the puzzles has of something, for a message.
pub fn each_has(puzzles: &[&Puzzle], names_in: fn(&Puzzle) -> String) -> String {
    let each =
        puzzles.iter().map(|puzzle| format!("{} has {}", puzzle.spec.name, names_in(puzzle)));
    each.collect::<Vec<String>>().join("; ")
}

pub(super) fn unknown_solver(puzzles: &[&Puzzle], name: &str) -> SelectError {
    if let [puzzle] = puzzles
        && puzzle.contestants.is_empty()
    {
        return SelectError::NoSolvers { puzzle: puzzle.spec.name };
    }
    let valid = each_has(puzzles, |puzzle| {
        let solvers = puzzle.solvers();
        let names = |are_specimens: bool| {
            let chosen =
                solvers.iter().filter(|info| (info.kind == Kind::Specimen) == are_specimens);
            listed(chosen.map(|info| info.name))
        };
        format!("{} (specimens: {})", names(false), names(true))
    });
    SelectError::UnknownSolver { name: name.to_owned(), valid }
}

pub fn unknown_family(puzzles: &[&Puzzle], name: &str) -> SelectError {
    let valid =
        each_has(puzzles, |puzzle| listed(puzzle.families.iter().map(|family| family.name)));
    SelectError::UnknownFamily { name: name.to_owned(), valid }
}
