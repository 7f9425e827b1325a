//! What a report says of the run itself: warnings, its baseline, the machine and the method.

use super::document::{Block, Section};
use super::text::counted;
use super::{comparison, faults};
use slidebench_results::compare::with_baseline;
use slidebench_results::standings::Standings;
use slidebench_results::{Baseline, Machine, Results};

pub fn origin(results: &Results) -> String {
    let day = results.started_at.as_deref().and_then(|time| time.split('T').next());
    let day = day.map(|day| format!(" on {day}")).unwrap_or_default();
    format!(
        "Measured{day} on {}. {} answer was checked.",
        results.machine.processor,
        which_answers(results)
    )
}

fn which_answers(results: &Results) -> &'static str {
    if results.puzzles.iter().any(|puzzle| puzzle.uncompared > Some(0)) {
        "Not every"
    } else {
        "Every"
    }
}

pub fn warnings(results: &Results, all_standings: &[Standings<'_>]) -> Option<Section> {
    let warnings = [
        (
            results.machine.is_debug(),
            "These times are from a debug build, and say little about speed.",
        ),
        (results.was_busy(), "Other programs often had the core, which blurs these times."),
        (!results.complete, "The run was interrupted, and lacks some workloads or samples."),
        (results.all_rows().next().is_none(), "The run has no rows."),
    ];
    let mut items: Vec<String> =
        warnings.iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_string()).collect();
    items.extend(all_standings.iter().flat_map(faults::wrong_answers));
    Some(Section::new("warning", "Warning", vec![Block::list(items)?]))
}

pub fn against_baseline(results: &Results, baseline: &Baseline) -> Section {
    let compared = with_baseline(results, baseline);
    let Baseline { binary, machine: Machine { version, .. }, .. } = baseline;
    let mut facts = vec![
        comparison::conclusion(&compared),
        format!("The baseline is {binary}: slidebench {version}."),
    ];
    facts.extend(compared.missing.iter().map(|what| format!("Missing: {what}.")));
    facts.extend(comparison::notes(&compared));
    let mut blocks = vec![Block::List(facts)];
    for part in comparison::parts(&compared) {
        blocks.extend([Block::Paragraph(format!("{}:", part.title)), Block::Table(part.table)]);
    }
    Section::new("baseline", "Against the baseline", blocks)
}

pub(crate) fn method(results: &Results) -> Section {
    let Machine { processor, cores, vectors, target, compiler, profile, version, commit } =
        &results.machine;
    let method = if results.format == 1 {
        "This run is of an earlier method, which corrected its samples and timed only a few boards. \
         A ratio is that of two stored medians, and its interval does not cover the choice of boards."
    } else {
        "In each round, every solver solves the same fresh boards in a fresh process, in shuffled \
         order. A ratio is the geometric mean over the rounds, and a range in brackets is its 95% \
         confidence interval."
    };
    let mut facts = vec![
        format!(
            "Machine: {processor}, {}, {target}, {vectors} vectors.",
            counted(*cores as u64, "core")
        ),
        format!("Build: slidebench {version}, commit {commit}, {profile} profile, {compiler}."),
        method.to_owned(),
        "Two solvers are the same if the whole interval is within 5% of 1. Otherwise one is faster if \
         the interval leaves out 1, and else it is not decided."
            .to_owned(),
        match results.puzzles.iter().any(|puzzle| puzzle.uncompared.is_some()) {
            true => "A time is the median for one input, from the start of the process to its end.",
            false => {
                "A time is the median for one board, on one thread. In-process times run from the \
                 parsed board to the answer. Every answer was checked against the oracle."
            }
        }
        .to_owned(),
        format!(
            "A step is a cell scanned, a state expanded or a queue push. A solver is over-budget \
             past {} steps a cell and 10,000 more, and is then skipped on larger sizes.",
            results.budget_per_cell
        ),
        "A dash is a count that a library does not let be seen. Such solvers are not in the work \
         plots, and their exponent of work is from the counts that they have."
            .to_owned(),
        "An average of ratios is their geometric mean, over the workloads that both solvers finished. \
         A solver ranks behind all that finished more."
            .to_owned(),
        format!("The run's seed is {}.", results.seed),
    ];
    facts.extend(results.all_rows().any(|row| row.queries.is_some()).then(|| {
        "With many queries, a solver prepares the map once in each round. A time, a ratio and a count \
         of work are then for one query, and the index is the memory that preparing leaves in use."
            .to_owned()
    }));
    facts.extend(results.profiler.iter().map(super::profile::method));
    facts.extend(results.started_at.iter().map(|time| format!("The run began at {time}.")));
    Section::new("run", "How it was measured", vec![Block::List(facts)])
        .folded("The machine, the method and what a step is")
}
