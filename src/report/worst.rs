//! The worst board that a hunt found for each solver.

use super::document::{Cell, Table, Tags};
use super::text::{self, joined, three_digits};
use crate::results::WorstCase;
use crate::results::standings::Standings;

pub(super) fn introduction(first: &WorstCase, seed: u64) -> String {
    let WorstCase { puzzle, solver, size, cases, .. } = first;
    format!(
        "Each solver was hunted for a few seconds at {size}, from random boards. The true worst case may be \
         worse. Growth is the power of the cells that the worst work found follows, from a board with a \
         quarter of the side. A library's hidden steps are not counted. To get a board, give its solver and \
         the boards tried: slidebench hunt {puzzle} --solver {solver} --size {size} --seed {seed} --cases {cases}"
    )
}

fn growth(worst: &WorstCase) -> Option<f64> {
    worst.growth_hundredths.map(|hundredths| hundredths as f64 / 100.0)
}

pub(super) fn table(standings: &Standings<'_>, cases: &[&WorstCase]) -> Table {
    let mut table = Table::new([
        "solver",
        "steps per cell",
        "over random",
        "over the hardest family",
        "growth",
        "claim",
        "boards tried",
    ]);
    for worst in cases {
        let at_least = if worst.over_budget { "over " } else { "" };
        let over = |other: Option<u64>, name: String| {
            let ratio = other.filter(|&work| work > 0).map(|work| worst.work as f64 / work as f64);
            Cell::optional(ratio, |ratio| format!("{name}{at_least}{}", text::times(ratio)))
        };
        let per_cell =
            worst.work as f64 / (worst.size.width as f64 * worst.size.height as f64).max(1.0);
        let hardest = worst.hardest_family.as_ref().map(|name| format!("({name}) "));
        let cells = [
            Cell::text(&worst.solver),
            Cell::number(format!("{at_least}{}", three_digits(per_cell)), per_cell),
            over(worst.random_work, String::new()),
            over(worst.hardest_family_work, hardest.unwrap_or_default()),
            Cell::optional(growth(worst), three_digits),
            super::tables::claim(standings, &worst.solver),
            Cell::count(Some(worst.cases)),
        ];
        table.push_tagged(Tags::solver(&worst.solver), cells);
    }
    table
}

pub(super) fn findings(standings: &Standings<'_>, cases: &[&WorstCase]) -> Vec<String> {
    let (mut sentences, mut kept): (Vec<String>, Vec<&str>) = Default::default();
    for worst in cases {
        let (solver, claim) =
            (&worst.solver, standings.solver(&worst.solver).and_then(|entry| entry.complexity));
        match (&worst.failure, growth(worst).zip(claim)) {
            (Some(failure), _) => {
                sentences.push(format!("{solver} is wrong on its board: {failure}."))
            }
            (_, Some((growth, claim))) if claim.is_broken_by(growth) => {
                sentences.push(format!(
                    "{solver} claims {claim}, but its worst work grows as n^{growth:.2}."
                ));
            }
            (_, Some(_)) => kept.push(solver),
            _ if worst.over_budget => sentences.push(format!(
                "{solver} was stopped at the hunt's budget, so its growth is not known."
            )),
            _ => {}
        }
    }
    sentences.extend(
        (!kept.is_empty())
            .then(|| format!("No board found breaks the claim of {}.", joined(&kept))),
    );
    sentences
}
