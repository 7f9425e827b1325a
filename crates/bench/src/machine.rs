//! Finding out where a run takes place.

use slidebench_results::Machine;
use slidebench_workbench::catalog::Build;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// This machine and this build.
pub(crate) fn here(build: Build) -> Machine {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
    Machine {
        processor: brand.filter(|name| !name.is_empty()).unwrap_or("unknown").to_owned(),
        cores: std::thread::available_parallelism().map_or(1, usize::from),
        vectors: vectors(),
        target: build.target.to_owned(),
        compiler: build.compiler.to_owned(),
        profile: build.profile.to_owned(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        commit: build.commit.to_owned(),
    }
}

/// The name of the level, such as "avx2". The crate has it only in its `Debug` form.
fn vectors() -> String {
    let level = format!("{:?}", fearless_simd::Level::new());
    level.split('(').next().unwrap_or_default().to_lowercase()
}
