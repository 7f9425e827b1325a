//! What a report should answer about a puzzle.

use serde::{Deserialize, Serialize};

/// A comparison that a report opens with: some rivals against one solver, on every family.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Question {
    /// The question as a reader would ask it.
    pub text: String,
    /// The solver that the others' times are divided by.
    pub solver: String,
    /// The solvers that are held against it.
    pub rivals: Vec<String>,
}

impl Question {
    /// A question about one solver against some others.
    pub fn new(text: &str, solver: &str, rivals: &[&str]) -> Self {
        let rivals = rivals.iter().map(|&rival| rival.to_owned()).collect();
        Self { text: text.to_owned(), solver: solver.to_owned(), rivals }
    }
}
