//! Where a run took place, and what ran.

use serde::{Deserialize, Serialize};

/// The machine and the build behind a run. What could not be found out is "unknown".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The processor's name.
    pub processor: String,
    /// How many threads could run at once.
    pub cores: usize,
    /// The vector instructions that the tuned solvers used.
    #[serde(default = "unknown")]
    pub vectors: String,
    /// The target triple.
    pub target: String,
    /// The compiler's version.
    pub compiler: String,
    /// "release" or "debug".
    pub profile: String,
    /// The version of slidebench.
    pub version: String,
    /// The commit that was built, with "-dirty" if the sources differed from it.
    pub commit: String,
}

impl Machine {
    /// Whether the times come from a build that is not meant to be fast.
    pub fn is_debug(&self) -> bool {
        self.profile == "debug"
    }

    /// Whether both are known to be builds of the very same sources.
    pub fn has_sources_of(&self, other: &Self) -> bool {
        self.commit == other.commit && self.commit.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    /// The facts, apart from the code itself, that make two runs' times comparable.
    pub(crate) fn conditions(&self) -> [(&'static str, String); 6] {
        [
            ("processor", self.processor.clone()),
            ("cores", self.cores.to_string()),
            ("vectors", self.vectors.clone()),
            ("target", self.target.clone()),
            ("compiler", self.compiler.clone()),
            ("profile", self.profile.clone()),
        ]
    }
}

fn unknown() -> String {
    "unknown".to_owned()
}
