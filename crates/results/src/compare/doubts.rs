//! Reasons to doubt that two runs or two builds can be compared.

use super::pairs::Pairs;
use super::{same_back_end, time};
use crate::{Machine, Results, Row, Source};

pub(super) fn differences(of: &str, old: &Machine, new: &Machine) -> Vec<String> {
    let facts = old.conditions().into_iter().zip(new.conditions());
    let changed = facts.filter(|(before, after)| before != after);
    changed
        .map(|((fact, old), (_, new))| format!("the {of} differ in {fact}: {old}, then {new}"))
        .collect()
}

pub(super) fn warnings(old: &Results, new: &Results, pairs: &Pairs<'_>) -> Vec<String> {
    let mut warnings = differences("machines", &old.machine, &new.machine);
    if old.machine.has_sources_of(&new.machine) {
        let why = "both runs are of one commit, so a solver's time can only show the machine, and \
                   is never an improvement";
        warnings.push(why.to_owned());
    }
    if old.profiler.is_some() != new.profiler.is_some() {
        warnings.push("only one run has instruction counts, so they are not compared".to_owned());
    } else if old.profiler.is_some() && !same_back_end(old, new) {
        warnings.push("the instructions are of different back ends, and not compared".to_owned());
    }
    if old.sampler != new.sampler {
        warnings.push(format!("the samplers differ: {}, then {}", old.sampler, new.sampler));
    }
    if old.format != new.format {
        warnings.push("the runs have different formats, and so timed different boards".to_owned());
    }
    if old.budget_per_cell != new.budget_per_cell {
        warnings.push("the work budgets differ".to_owned());
    }
    if pairs.different_boards > 0 {
        warnings.push("some rows ran on different boards, and are not compared".to_owned());
    }
    let is_unhashed = |row: &Row| row.source == Source::File && row.boards_hash.is_none();
    if pairs.alike.iter().any(|pair| is_unhashed(pair.old) || is_unhashed(pair.new)) {
        warnings.push(
            "a run has no hash of its input files, so a file that was edited would go unnoticed"
                .to_owned(),
        );
    }
    if !old.complete || !new.complete {
        warnings.push("a run was interrupted, and lacks some rows or samples".to_owned());
    }
    let effects = pairs.alike.iter().map(|pair| time::machine_effect(pair.old, pair.new));
    let disturbed = effects.filter(|effect| effect.high / effect.low > 1.25).count();
    if disturbed > 0 {
        warnings.push(format!(
            "the machine's speed differed between the runs on {disturbed} of {} rows, where only a \
             large change of time can be seen",
            pairs.alike.len()
        ));
    }
    warnings
}
