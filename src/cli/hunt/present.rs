//! The worst board of a hunt in words and as JSON.

use serde::Serialize;

use crate::cli::output::{BAD, BOLD};
use crate::model::{Complexity, Spec};
use crate::program::Output;
use crate::report::plot::Aim;
use crate::report::text::{self, counted, grouped_digits, printable, three_digits};
use crate::workbench::hunt::{Cost, FamilyCost, WorstBoard};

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

/// The solver or program that is hunted, in words.
pub(super) struct Subject<'a> {
    /// The name and the title of its puzzle. A problem file has no `spec`.
    pub(super) puzzle: &'a str,
    pub(super) title: &'a str,
    pub(super) spec: Option<&'a Spec>,
    pub(super) name: &'a str,
    pub(super) against: Option<&'a str>,
    pub(super) claim: Option<Complexity>,
    pub(super) aim: Aim,
}

impl Subject<'_> {
    pub(super) fn cost(&self, cost: &Cost) -> String {
        let steps = grouped_digits(cost.work);
        let amount = match (self.aim, self.against) {
            (Aim::CpuTime, _) => format!("{} of CPU", text::time(cost.work as f64)),
            (_, Some(other)) => {
                format!("{steps} steps, {} those of {other}", text::times(cost.value()))
            }
            _ => format!("{steps} steps"),
        };
        match (cost.is_over_budget, self.aim) {
            (false, _) => amount,
            (true, Aim::CpuTime) => amount + ", and is over its limit of time or memory",
            (true, _) => amount + ", and is stopped over budget",
        }
    }
}

pub(super) fn document<'a>(
    worst: &'a WorstBoard,
    subject: &Subject<'_>,
    seed: u64,
    files: Vec<String>,
) -> Document<'a> {
    Document {
        seed,
        cases: worst.cases,
        board: &worst.input,
        expected: worst.expected.as_ref(),
        unit: if subject.aim == Aim::CpuTime { "cpu_ns" } else { "steps" },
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

pub(super) fn describe(
    worst: &WorstBoard,
    subject: &Subject<'_>,
    seed: u64,
    uses_known: bool,
) -> String {
    let known = if uses_known { " --known" } else { "" };
    let mut text = format!(
        "{BOLD}{}{BOLD:#}: the worst {} board found takes {}.\n",
        printable(subject.name),
        worst.size,
        subject.cost(&worst.cost)
    );
    let family_costs = worst.family_costs();
    for (FamilyCost { family, cost }, which) in
        family_costs.into_iter().zip(["", ", the hardest family"])
    {
        text += &format!("  On {family}{which}, it takes {}.", subject.cost(cost));
        if !cost.is_over_budget && !worst.cost.is_over_budget && cost.value() > 0.0 {
            text += &format!(
                " The board found is {} that.",
                text::times(worst.cost.value() / cost.value())
            );
        }
        text.push('\n');
    }
    if let Some(hardest) = worst
        .hardest
        .as_ref()
        .filter(|one| one.cost.slowness() > worst.cost.slowness() && worst.cost.fault.is_none())
    {
        text +=
            &format!("  The hunt found nothing as slow as {}. A longer one may.\n", hardest.family);
    }
    if let (Some(growth), Some(claim)) = (worst.growth, subject.claim) {
        let verdict = if claim.is_broken_by(growth) {
            format!("{BAD}breaks{BAD:#}")
        } else {
            "is within".to_owned()
        };
        text += &format!(
            "  The worst work grows as cells^{}, which {verdict} its claim of {claim}.\n",
            three_digits(growth)
        );
    }
    if let Some(fault) = &worst.cost.fault {
        let answer =
            worst.expected.as_ref().map(|answer| format!("the answer is {}, and ", answer.brief()));
        let what = printable(&(answer.unwrap_or_default() + fault));
        text += &format!("  {BAD}It is wrong on this board{BAD:#}: {what}.\n");
    } else if worst.expected.is_none() {
        text += "  The right answer to it is not known, so the program's was not checked.\n";
    }
    let repeat = match subject.aim {
        Aim::CpuTime => format!("The seed was {seed}, but times do not repeat exactly."),
        _ => {
            format!("To repeat the hunt, use{known} --seed {seed} --cases {}.", worst.cases.max(1))
        }
    };
    text + &format!("Tried {}. {repeat}\n", counted(worst.cases, "board"))
}
