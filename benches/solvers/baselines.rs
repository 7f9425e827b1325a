//! Criterion's saved baselines. It panics at a benchmark that a named one lacks.

use std::path::Path;

/// Those of the benchmarks that a baseline has, or what to say if it has none.
pub fn saved(home: &Path, baseline: &str, names: &[String]) -> Result<Vec<String>, String> {
    let is_saved = |name: &&String| {
        let (group, solver) = name.rsplit_once('/').unwrap_or_default();
        home.join(group.replace('/', "_")).join(solver).join(baseline).is_dir()
    };
    let saved: Vec<String> = names.iter().filter(is_saved).cloned().collect();
    if saved.is_empty() && !names.is_empty() {
        return Err(format!(
            "error: the baseline {baseline} has none of these benchmarks; first run them with \
             --save-baseline {baseline} and the same filter"
        ));
    }
    Ok(saved)
}
