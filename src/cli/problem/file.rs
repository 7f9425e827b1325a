//! Loading a problem file, and the inputs that users bring for it.

use std::path::Path;

use super::ProblemError;
use crate::cli::{CliError, input};
use crate::model::{Constraints, Size};
use crate::problem::{Input, Problem};
use crate::program::LimitRules;

/// An answer may be a whole route, or a grid.
const OUTPUT_MIB: u64 = 32;

/// Whether the name of a puzzle is the path of a problem file.
pub(in crate::cli) fn is_file(puzzle: impl AsRef<Path>) -> bool {
    puzzle.as_ref().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

pub(in crate::cli) struct ProblemFile {
    pub(in crate::cli) problem: Problem,
}

impl ProblemFile {
    pub(in crate::cli) fn load(path: impl AsRef<Path>) -> Result<Self, CliError> {
        let path = path.as_ref();
        Self::parse(&input::bytes_of(path)?, path)
    }

    pub(super) fn parse(bytes: &[u8], path: &Path) -> Result<Self, CliError> {
        let problem = Problem::parse(bytes, path).map_err(|cause| ProblemError::File {
            file: input::name_of(path),
            details: input::pointed_line(bytes, cause.place).unwrap_or_default(),
            cause,
        })?;
        Ok(Self { problem })
    }

    /// The input in a file, if it keeps the rules that the keys state.
    pub(in crate::cli) fn read(&self, path: &Path, is_strict: bool) -> Result<Input, CliError> {
        let bytes = input::bytes_of(path)?;
        let check = |read: Input| {
            if is_strict {
                self.problem.check_exact(&read, &bytes).map(|()| read)
            } else {
                Ok(read)
            }
        };
        let read = self.problem.read(&bytes).and_then(check);
        Ok(read.map_err(|cause| ProblemError::Input { file: input::name_of(path), cause })?)
    }

    pub(in crate::cli) fn check_size(&self, size: Size) -> Result<(), ProblemError> {
        let Problem { sizes, least, .. } = self.problem;
        if !sizes.allows(size) {
            Err(ProblemError::NoSuchSize { size, sizes })
        } else if !self.problem.has_room(size) {
            Err(ProblemError::NoRoom { size, least })
        } else {
            Ok(())
        }
    }

    pub(in crate::cli) fn limits(&self) -> LimitRules {
        let Problem { sizes, time_limit, memory_limit_mib, has_language_allowances, .. } =
            self.problem;
        let judge = Constraints {
            smallest: sizes.smallest,
            largest: sizes.largest,
            promises_route: false,
            time_limit,
            memory_limit_mib,
            has_language_allowances,
        };
        // Without allowances, the limit is for a program's own data, as one that a user names is.
        let memory_mib = (!has_language_allowances).then_some(memory_limit_mib);
        LimitRules { judge, time: None, memory_mib, output_mib: OUTPUT_MIB }
    }
}
