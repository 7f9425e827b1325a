//! What went wrong in a run, and what its figures cannot say.

use super::answers::{Named, Scope};
use super::text::{self, joined, times};
use slidebench_results::ratio::Swing;
use slidebench_results::standings::{Curve, Standings, grouped};
use slidebench_results::{Row, Status};

/// A fitted exponent may pass its claim by this much before it is worth a sentence.
const GROWTH_SLACK: f64 = 0.1;
/// More sentences of one sort than this are a table, not a summary.
const MOST_OF_A_SORT: usize = 4;

pub fn all(standings: &Standings<'_>) -> Vec<String> {
    [wrong_answers(standings), caveats(standings)].concat()
}

/// What a reader of the ranking must know.
pub fn caveats(standings: &Standings<'_>) -> Vec<String> {
    let swings = swings(&Scope::headline(standings), &standings.solvers, standings.base);
    [over_budget(standings), swings, broken_claims(standings)].concat()
}

pub fn swings(scope: &Scope<'_>, solvers: &[&str], base: &str) -> Vec<String> {
    let sentence = |Named { name, workload }: &Named, solver: &str| -> Option<String> {
        let Swing { least, most, total } = workload.ratio(solver, base)?.swing?;
        let [least, most, total] = [least, most, total].map(times);
        Some(format!(
            "{solver} has no typical ratio on {name}. From board to board it takes {least} to {most} \
             the time of {base}, and in total {total}."
        ))
    };
    let pairs =
        scope.workloads.iter().flat_map(|named| solvers.iter().map(move |solver| (named, solver)));
    pairs.filter_map(|(named, solver)| sentence(named, solver)).take(MOST_OF_A_SORT).collect()
}

pub(crate) fn wrong_answers(standings: &Standings<'_>) -> Vec<String> {
    let wrong = standings.rows().filter(|row| row.status.is_finding());
    let sentence = |rows: Vec<&Row>| -> String {
        let Row { solver, label: workload, note, .. } = rows[0];
        let is_disputed = rows[0].status == Status::Disagreement;
        let is = if is_disputed { "disagrees with another program" } else { "is wrong" };
        format!(
            "{solver} {is} on {}, and is not timed there. On {workload} at {}, {}.",
            text::counted(rows.len() as u64, "workload"),
            rows[0].size(),
            note.clone().unwrap_or_else(|| rows[0].status.to_string())
        )
    };
    let kind = |row: &Row| row.status == Status::Disagreement;
    grouped(wrong, |a, b| a.solver == b.solver && kind(a) == kind(b))
        .into_iter()
        .map(sentence)
        .collect()
}

pub fn over_budget(standings: &Standings<'_>) -> Vec<String> {
    let over = standings.rows().filter(|row| row.status == Status::OverBudget);
    let sentence = |rows: Vec<&Row>| -> String {
        let places: Vec<String> =
            rows.iter().map(|row| format!("{} at {}", row.label, row.size())).collect();
        format!(
            "{} goes over {} on {}.",
            rows[0].solver,
            text::budget_name(rows[0].clock),
            joined(&places)
        )
    };
    grouped(over, |a, b| a.solver == b.solver).into_iter().map(sentence).collect()
}

fn broken_claims(standings: &Standings<'_>) -> Vec<String> {
    let mut sentences: Vec<String> = Vec::new();
    for solver in &standings.solvers {
        let Some(claim) = standings.solver(solver).and_then(|entry| entry.complexity) else {
            continue;
        };
        // A claim is about the worst boards, so only the solver's costliest curve is checked. On an
        // easier one, a search that ends early on small boards would seem to grow too fast.
        let of_claim =
            |row: &Row| Some(row.steps()? / (row.size().cells() as f64).powf(claim.exponent()));
        let is_costliest = |curve: &&Curve| {
            let own = curve.rows_of(solver).into_iter().rev().find_map(of_claim);
            let others =
                standings.rows().filter(|row| row.solver == *solver && row.label != curve.name);
            others.map(of_claim).all(|other| other <= own)
        };
        let caveat = match standings.curves.len() {
            1 => " A search that ends early on small boards can look like that too.",
            _ => "",
        };
        for curve in standings.curves.iter().filter(is_costliest) {
            let fit = curve.growth(solver, Row::steps);
            let is_broken = |low: f64| low > claim.exponent() + GROWTH_SLACK;
            if let Some(fit) =
                fit.filter(|fit| fit.interval.is_some_and(|range| is_broken(range.low)))
            {
                sentences.push(format!(
                    "{solver} claims {claim}, but on {} its work grows as n^{:.2}.{caveat}",
                    curve.name, fit.value
                ));
            }
        }
    }
    sentences.truncate(MOST_OF_A_SORT);
    sentences
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_results::Counts;
    use slidebench_results::made_up::{results, row};

    #[test]
    fn a_solver_whose_time_swings_gets_its_total() {
        let rows = vec![row("a", "f", 9, &[1000; 12]), row("b", "f", 9, &[5, 5, 2990].repeat(4))];
        let expected = "b has no typical ratio on f. From board to board it takes 0.005× to 2.99× \
            the time of a, and in total 1.00×.";
        assert_eq!(all(&Standings::all_in(&results(rows))[0]), [expected]);
    }

    #[test]
    fn a_search_that_ends_early_on_small_boards_breaks_no_claim() {
        let accuses = |usual_per_cell: u64| {
            let counted = |family: &str, side: usize, per_cell: u64| {
                let mut row = row("a", family, side, &[1000]);
                row.work =
                    Counts { scanned: Some(per_cell * (side * side) as u64), ..Counts::default() };
                row
            };
            let sides = [(100, 1), (200, 2), (400, 4), (800, 8)];
            let rows = sides.map(|(side, early)| {
                [counted("open", side, early), counted("usual", side, usual_per_cell)]
            });
            let mut results = results(rows.concat());
            let entry = r#"{"name": "toy", "title": "", "judge_size": {"width": 1, "height": 1}, "tiles": [],
                "families": [], "questions": [],
                "solvers": [{"name": "a", "kind": "classic", "idea": "", "complexity": "n", "style": 0}]}"#;
            results.puzzles.push(serde_json::from_str(entry).unwrap());
            all(&Standings::all_in(&results)[0])
        };
        assert_eq!(accuses(10), [""; 0]);
        assert_eq!(accuses(3), ["a claims O(n), but on open its work grows as n^1.50."]);
    }
}
