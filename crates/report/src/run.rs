//! What a report says of the run itself: warnings, its baseline, the machine and the method.

use super::document::{Block, Section};
use super::text::counted;
use super::{comparison, findings};
use slidebench_results::compare::with_baseline;
use slidebench_results::standings::Standings;
use slidebench_results::{Baseline, Machine, Results, Sampling};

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
        (!results.complete, "The run was interrupted, and lacks some workloads or samples."),
        (results.all_rows().next().is_none(), "The run has no rows."),
    ];
    let mut items: Vec<String> =
        warnings.iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_string()).collect();
    items.extend(all_standings.iter().flat_map(findings::wrong_answers));
    Some(Section::new("warning", "Warning", vec![Block::list(items)?]))
}

pub fn against_baseline(results: &Results, baseline: &Baseline) -> Section {
    let compared = with_baseline(results, baseline);
    let Baseline { binary, machine: Machine { version, commit, .. }, .. } = baseline;
    let mut facts = vec![
        comparison::conclusion(&compared, None),
        format!("The baseline is {binary}: slidebench {version}, commit {commit}."),
    ];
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
    let sampler = match results.sampler {
        Sampling::Criterion => {
            "criterion, one solver after another. The intervals are not paired, and do not cover \
             the machine's drift between solvers."
        }
        Sampling::Interleaved if results.all_rows().any(|row| !row.raw_samples.is_empty()) => {
            "interleaved, in rounds of changing order that are spread over the whole run. A range \
             in brackets is a 95% confidence interval, which covers the scatter between passes \
             through the run and between boards."
        }
        Sampling::Interleaved => {
            "interleaved, in rounds of changing order. The intervals are paired."
        }
    };
    let mut facts = vec![
        format!(
            "Machine: {processor}, {}, {target}, {vectors} vectors.",
            counted(*cores as u64, "core")
        ),
        format!("Build: slidebench {version}, commit {commit}, {profile} profile, {compiler}."),
        format!("Sampler: {sampler}"),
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
             past {} steps a cell and 10,000 more, and is then skipped on larger sizes. One that is too-slow was \
             left out past the judge's size to keep the run short.",
            results.budget_per_cell
        ),
        "A dash is a count that a library does not let be seen. Such solvers are not in the work \
         plots, and their exponent of work is from the counts that they have."
            .to_owned(),
        "In a ranking, solvers that cannot be told apart share a rank. An unfinished workload counts as the worst ratio on it, or as the solver's \
         own worst if that is worse, and puts the solver behind all that finished more."
            .to_owned(),
        "An average of ratios is their geometric mean.".to_owned(),
        format!("Each workload's boards have the seeds from {} up.", results.seed),
    ];
    facts.extend(results.started_at.iter().map(|time| format!("The run began at {time}.")));
    Section::new("run", "How it was measured", vec![Block::List(facts)])
        .folded("The machine, the method and what a step is")
}
