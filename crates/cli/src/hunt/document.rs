//! The worst board of a hunt as JSON.

use serde::Serialize;

use super::text::Hunted;
use slidebench_judge::hunt::WorstBoard;
use slidebench_model::Output;
use slidebench_report::plot::Aim;

#[derive(Serialize)]
pub(super) struct Document<'a> {
    seed: u64,
    cases: u64,
    board: &'a str,
    expected: Option<&'a Output>,
    /// "steps", or "cpu_ns" for a program.
    unit: &'static str,
    work: u64,
    against_work: Option<u64>,
    random_work: Option<u64>,
    hardest_family: Option<&'static str>,
    hardest_family_work: Option<u64>,
    over_budget: bool,
    growth: Option<f64>,
    failure: Option<&'a str>,
    files: Vec<String>,
}

pub(super) fn document<'a>(
    worst: &'a WorstBoard,
    hunted: &Hunted<'_>,
    seed: u64,
    files: Vec<String>,
) -> Document<'a> {
    Document {
        seed,
        cases: worst.cases,
        board: &worst.test.text,
        expected: worst.test.expected(),
        unit: if hunted.aim == Aim::CpuTime { "cpu_ns" } else { "steps" },
        work: worst.cost.work,
        against_work: worst.cost.against_work,
        random_work: worst.random.as_ref().map(|random| random.cost.work),
        hardest_family: worst.hardest.as_ref().map(|hardest| hardest.family),
        hardest_family_work: worst.hardest.as_ref().map(|hardest| hardest.cost.work),
        over_budget: worst.cost.is_over_budget,
        growth: worst.growth.map(|growth| (growth * 100.0).round() / 100.0),
        failure: worst.cost.fault.as_deref(),
        files,
    }
}
