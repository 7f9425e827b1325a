//! Where a run took place, and what ran.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// The machine and the build behind a run. What could not be found out is "unknown".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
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
    /// This machine and this build.
    pub(crate) fn here() -> Self {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
        Self {
            processor: brand.filter(|name| !name.is_empty()).unwrap_or("unknown").to_owned(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            vectors: vectors(),
            target: env!("SLIDEBENCH_TARGET").to_owned(),
            compiler: env!("SLIDEBENCH_COMPILER").to_owned(),
            profile: env!("SLIDEBENCH_PROFILE").to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: env!("SLIDEBENCH_COMMIT").to_owned(),
        }
    }

    /// Whether the times come from a build that is not meant to be fast.
    pub(crate) fn is_debug(&self) -> bool {
        self.profile == "debug"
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

/// The name of the level, such as "avx2". The crate has it only in its `Debug` form.
fn vectors() -> String {
    let level = format!("{:?}", fearless_simd::Level::new());
    level.split('(').next().map_or_else(unknown, str::to_lowercase)
}
