//! What a report should answer about a puzzle.

use serde::{Deserialize, Serialize};

/// A question of the form "on which boards does this solver beat those?".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Question {
    /// The question as a reader would ask it.
    pub text: String,
    /// The solver that it is about.
    pub solver: String,
    /// The solvers that it is held against.
    pub rivals: Vec<String>,
}

impl Question {
    /// A question about one solver against some others.
    pub fn new(text: &str, solver: &str, rivals: &[&str]) -> Self {
        let rivals = rivals.iter().map(|&rival| rival.to_owned()).collect();
        Self { text: text.to_owned(), solver: solver.to_owned(), rivals }
    }
}
