//! The two puzzles, each with its board, rules, solvers and specimens.

pub mod ice;
pub mod laser;
