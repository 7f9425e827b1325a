//! `slidebench bench --baseline`.

use std::path::{Path, PathBuf};

use slidebench_bench::revision::Revision;
use slidebench_bench::{Plan, baseline};
use slidebench_results::compare::with_baseline;
use slidebench_workbench::catalog::Build;

use super::{Args, StatusLine, conclude, warn_of_debug_build, warn_of_doubts};
use crate::progress::{self, SecondSignal};
use crate::{CliError, Conclusion, compare, output};

const TOLERANCE_PERCENT: f64 = 1.5;

/// The file of that name, or else the binary of that revision.
fn binary_of(other: &Path, build: Build) -> Result<PathBuf, CliError> {
    if other.is_file() {
        return Ok(other.to_owned());
    }
    let revision = Revision::find(&other.to_string_lossy(), build)?;
    if !revision.binary().is_file() {
        let Revision { commit, cache, .. } = &revision;
        output::note(&format!(
            "building commit {commit}, which is then kept in {}",
            cache.display()
        ));
        revision.build()?;
    }
    Ok(revision.binary())
}

pub(super) fn race(plan: Plan<'_>, other: &Path, args: &Args) -> Result<Conclusion, CliError> {
    warn_of_debug_build(&plan);
    let (binary, name) = (&binary_of(other, plan.build)?, &*other.to_string_lossy());
    // Where the code lies moves a time by a few per cent, and no instruction. So with a profile the
    // clock is left to see only what instructions cannot.
    let usual = if args.profile { compare::DEFAULT_TOLERANCE_PERCENT } else { TOLERANCE_PERCENT };
    let tolerance = compare::tolerance_percent(args.tolerance, args.sensitivity, usual);
    let tolerance_basis_points = (100.0 * tolerance).round() as u32;
    let (mut status, stop) = (StatusLine::new(), &*progress::stop_flag(SecondSignal::EndsAtOnce));
    let options = baseline::Options { binary, name, tolerance_basis_points, stop };
    let finished = baseline::run(plan, &options, &mut |progress| status.show(progress))?;
    drop(status);

    let results = &finished.results;
    let comparison = with_baseline(results, results.baseline.as_ref().expect("the run has one"))
        .needing_sensitivity(args.sensitivity);
    let shown = match (args.json, results.rows.is_empty()) {
        (true, _) => output::plain(&results.to_json()),
        (false, false) => output::styled(&compare::describe(&comparison, false)),
        (false, true) => Ok(()),
    };
    warn_of_doubts(&finished);
    comparison.warnings.iter().for_each(|warning| output::warning(warning));
    // A solver that is wrong in both builds is no regression, but still a finding.
    for row in results.rows.iter().filter(|row| results.is_finding(row)) {
        output::warning(&format!("{}: {}", row.name(), row.note.as_deref().unwrap_or_default()));
    }
    let own = conclude(&finished, shown, &args.out)?;
    let own = if comparison.regressions.is_empty() { own } else { Conclusion::Finding };
    Ok(own.unless(&comparison.missing))
}
