//! The worst board of a hunt in words.

use slidebench_judge::hunt::{Cost, FamilyCost, WorstBoard};
use slidebench_model::Complexity;
use slidebench_report::plot::Aim;
use slidebench_report::terminal::{BAD, BOLD};
use slidebench_report::text::{self, counted, grouped_digits, printable, three_digits};
use slidebench_workbench::Puzzle;

/// The solver or program that is hunted, in words.
pub(crate) struct Hunted<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) name: &'a str,
    pub(crate) against: Option<&'a str>,
    pub(crate) claim: Option<Complexity>,
    pub(crate) aim: Aim,
}

impl Hunted<'_> {
    pub(crate) fn cost(&self, cost: &Cost) -> String {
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

pub(crate) fn describe(
    worst: &WorstBoard,
    hunted: &Hunted<'_>,
    seed: u64,
    uses_known: bool,
) -> String {
    let known = if uses_known { " --known" } else { "" };
    let mut text = format!(
        "{BOLD}{}{BOLD:#}: the worst {} board found takes {}.\n",
        printable(hunted.name),
        worst.size,
        hunted.cost(&worst.cost)
    );
    let family_costs = worst.family_costs();
    for (FamilyCost { family, cost }, which) in
        family_costs.into_iter().zip(["", ", the hardest family"])
    {
        text += &format!("  On {family}{which}, it takes {}.", hunted.cost(cost));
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
    if let (Some(growth), Some(claim)) = (worst.growth, hunted.claim) {
        let conclusion = if claim.is_broken_by(growth) {
            format!("{BAD}breaks{BAD:#}")
        } else {
            "is within".to_owned()
        };
        text += &format!(
            "  The worst work grows as cells^{}, which {conclusion} its claim of {claim}.\n",
            three_digits(growth)
        );
    }
    if let Some(fault) = &worst.cost.fault {
        let answer =
            worst.test.expected().map(|answer| format!("the answer is {}, and ", answer.brief()));
        let what = printable(&(answer.unwrap_or_default() + fault));
        text += &format!("  {BAD}It is wrong on this board{BAD:#}: {what}.\n");
    } else if worst.test.expected().is_none() {
        text += "  The right answer to it is not known, so the program's was not checked.\n";
    }
    let repeat = match hunted.aim {
        Aim::CpuTime => format!("The seed was {seed}, but times do not repeat exactly."),
        _ => {
            format!("To repeat the hunt, use{known} --seed {seed} --cases {}.", worst.cases.max(1))
        }
    };
    text + &format!("Tried {}. {repeat}\n", counted(worst.cases, "board"))
}
