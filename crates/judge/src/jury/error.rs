//! Why a jury cannot be made, or cannot be trusted.

use std::fmt;

use crate::program::{BuildFailure, ProgramError};
use slidebench_model::Size;
use slidebench_model::problem::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Reference,
    Validator,
    Checker,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["reference", "validator", "checker"][*self as usize])
    }
}

/// One of a problem's own programs has failed on a legal input.
#[derive(Clone, Debug)]
pub struct JuryFault {
    pub role: Role,
    pub program: String,
    /// What it did, as a clause without its subject.
    pub what: String,
    pub errors: String,
    pub input: Input,
    pub text: String,
}

/// Why a jury cannot be trusted. None of these is the fault of a program that is being judged.
#[derive(Debug, thiserror::Error)]
pub enum JuryError {
    #[error("the {} {} is at fault, so no verdict can be trusted: it {}", .0.role, .0.program, .0.what)]
    Fault(Box<JuryFault>),
    #[error(
        "no legal input was found in {tries} tries, so nothing may satisfy the file. The last was refused: {last}"
    )]
    NoLegalInput { tries: usize, last: String },
    #[error(
        "the reference {program} does not finish even a board of {size}; lower the sizes in the file, \
         or give it more time with --reference-time"
    )]
    TooSlow { program: String, size: Size },
    #[error("the {role} {} does not build", failure.name)]
    NotBuilt { role: Role, failure: Box<BuildFailure> },
    #[error(transparent)]
    Program(#[from] ProgramError),
}

impl From<Box<JuryFault>> for JuryError {
    fn from(fault: Box<JuryFault>) -> Self {
        Self::Fault(fault)
    }
}
