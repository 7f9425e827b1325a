//! What a run shows, in plain sentences: who wins where, where the lead changes, and why.

use super::reason::gap;
use super::text::{self, joined};
use slidebench_results::standings::{Curve, Standings, Workload, grouped};
use slidebench_results::{Row, Status};

/// A fitted exponent may pass its claim by this much before it is worth a sentence.
const GROWTH_SLACK: f64 = 0.1;
/// More sentences of one sort than this are a table, not a summary.
const MOST_OF_A_SORT: usize = 4;
/// More different ties than this share one sentence.
const MOST_TIES: usize = 2;

pub fn all(standings: &Standings<'_>) -> Vec<String> {
    let mut sentences = wrong_answers(standings);
    if standings.solvers.len() > 1 {
        sentences.extend(winners(standings, ""));
        sentences.extend(crossovers(standings, ""));
    }
    if let Some(classics) = standings.among_classics() {
        sentences.extend(winners(&classics, "Among the classic solvers, "));
        sentences.extend(crossovers(&classics, "Among the classic solvers, "));
    }
    sentences.extend(over_budget(standings));
    sentences.extend(broken_claims(standings));
    sentences
}

/// The findings for a run with a sweep. The winners are left to the sweep's own section, which
/// names their parameters.
pub(crate) fn beside_sweep(standings: &Standings<'_>) -> Vec<String> {
    [wrong_answers(standings), crossovers(standings, ""), over_budget(standings)].concat()
}

fn rows<'a>(standings: &'a Standings<'_>) -> impl Iterator<Item = &'a Row> {
    standings.workloads().flat_map(|workload| &workload.places).map(|place| place.row)
}

pub(crate) fn wrong_answers(standings: &Standings<'_>) -> Vec<String> {
    let wrong = rows(standings).filter(|row| row.status.is_finding());
    let sentence = |rows: Vec<&Row>| -> String {
        let Row { solver, label: workload, note, .. } = rows[0];
        format!(
            "{solver} is wrong on {}, and is not timed there. On {workload} at {}, {}.",
            text::counted(rows.len() as u64, "workload"),
            rows[0].size(),
            note.clone().unwrap_or_else(|| rows[0].status.to_string())
        )
    };
    grouped(wrong, |a, b| a.solver == b.solver).into_iter().map(sentence).collect()
}

/// For each solver that wins a family or a file, which ones, and a wide lead as an example.
fn winners(standings: &Standings<'_>, among: &str) -> Vec<String> {
    let size = standings.headline_size();
    let name = |workload: &&Workload| match size {
        Some(_) => workload.name.to_owned(),
        None => format!("{} ({})", workload.name, workload.size),
    };
    let at = size.map(|size| format!(" at {size}")).unwrap_or_default();
    let typical = standings.curves.iter().map(|curve| curve.typical(size));
    let (won, tied): (Vec<&Workload>, Vec<&Workload>) =
        typical.filter(|at| at.winner().is_some()).partition(|at| at.clear_winner().is_some());

    let winner =
        |workload: &Workload| workload.winner().map(|row| row.solver.clone()).unwrap_or_default();
    let mut groups = grouped(won, |a, b| winner(a) == winner(b));
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let mut sentences: Vec<String> = Vec::new();
    for group in groups {
        let places = match group.len() {
            all @ 3.. if all == standings.curves.len() => format!("all {all} workloads"),
            _ => joined(&group.iter().map(name).collect::<Vec<String>>()),
        };
        let lead = |at: &Workload| {
            at.runner_up().and_then(|place| place.ratio).map_or(0.0, |ratio| ratio.value)
        };
        let widest = group.iter().max_by(|a, b| lead(a).total_cmp(&lead(b)));
        let why = widest.and_then(|workload| {
            let place =
                if group.len() > 1 { format!("On {}", workload.name) } else { "There".to_owned() };
            Some(format!(
                " {place}, {}.",
                gap(workload, workload.winner()?, workload.runner_up()?.row)?
            ))
        });
        sentences.push(format!(
            "{among}{} is the fastest on {places}{at}.{}",
            winner(group[0]),
            why.unwrap_or_default()
        ));
    }
    let leaders = |workload: &Workload| joined(&workload.leaders());
    let ties = grouped(tied.clone(), |a, b| leaders(a) == leaders(b));
    if ties.len() > MOST_TIES {
        let each = grouped(tied.iter().flat_map(|workload| workload.leaders()), |a, b| a == b);
        let often = each.iter().rev().max_by_key(|times| times.len()).expect("a tie has leaders");
        sentences.push(format!(
            "{among}{}o single solver leads on {}{at}. {} is among the leaders on {} of them.",
            if among.is_empty() { "N" } else { "n" },
            joined(&tied.iter().map(name).collect::<Vec<String>>()),
            often[0],
            often.len()
        ));
        return sentences;
    }
    for group in ties {
        let places = joined(&group.iter().map(name).collect::<Vec<String>>());
        sentences.push(format!(
            "{among}{} lead on {places}{at}, and cannot be told apart.",
            leaders(group[0])
        ));
    }
    sentences
}

/// The last change of the clear winner in a curve.
struct WinnerChange<'a> {
    family: &'a str,
    before: &'a Row,
    after: &'a Row,
}

fn last_winner_change<'a>(curve: &Curve<'a>) -> Option<WinnerChange<'a>> {
    // Where a solver was left out for time, the winner has not been compared with it.
    let met = |before: &Row, workload: &Workload| {
        workload.place_of(&before.solver).is_some_and(|place| place.row.status != Status::TooSlow)
    };
    let decided: Vec<(&Workload, &Row)> =
        curve.workloads.iter().filter_map(|at| Some((at, at.clear_winner()?))).collect();
    decided.windows(2).rev().find_map(|pair| {
        let [(_, before), (workload, after)] = [pair[0], pair[1]];
        let has_changed = before.solver != after.solver && met(before, workload);
        has_changed.then_some(WinnerChange { family: curve.name, before, after })
    })
}

pub fn crossovers(standings: &Standings<'_>, among: &str) -> Vec<String> {
    let same = |a: &WinnerChange, b: &WinnerChange| {
        a.before.solver == b.before.solver && a.after.solver == b.after.solver
    };
    let mut groups = grouped(standings.curves.iter().filter_map(last_winner_change), same);
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let sentence = |group: Vec<WinnerChange>| -> String {
        let place = |at: &WinnerChange| {
            format!("on {} between {} and {}", at.family, at.before.size(), at.after.size())
        };
        let places = joined(&group.iter().map(place).collect::<Vec<String>>());
        format!("{among}{} overtakes {} {places}.", group[0].after.solver, group[0].before.solver)
    };
    groups.into_iter().take(MOST_OF_A_SORT).map(sentence).collect()
}

pub fn over_budget(standings: &Standings<'_>) -> Vec<String> {
    let over = rows(standings).filter(|row| row.status == Status::OverBudget);
    let sentence = |rows: Vec<&Row>| -> String {
        let places: Vec<String> =
            rows.iter().map(|row| format!("{} at {}", row.label, row.size())).collect();
        format!(
            "{} goes over {} on {}.",
            rows[0].solver,
            super::text::budget_name(rows[0].clock),
            joined(&places)
        )
    };
    grouped(over, |a, b| a.solver == b.solver).into_iter().map(sentence).collect()
}

pub fn broken_claims(standings: &Standings<'_>) -> Vec<String> {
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
                rows(standings).filter(|row| row.solver == *solver && row.label != curve.name);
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
    use slidebench_results::made_up::{around, results, row};

    fn sentences(rows: Vec<Row>) -> Vec<String> {
        all(&Standings::all_in(&results(rows))[0])
    }

    #[test]
    fn names_the_winner_the_count_and_the_crossover() {
        let mut slow = row("a", "f", 100, &around(400_000));
        slow.work.scanned = Some(5000);
        let rows = vec![
            row("a", "f", 10, &around(10_000)),
            row("b", "f", 10, &around(20_000)),
            slow,
            row("b", "f", 100, &around(100_000)),
        ];
        let expected = [
            "b is the fastest on f (100x100). There, a takes 4.00× as long (4.00 to 4.00): it scans 5.00× as many cells (5k against 1k).",
            "b overtakes a on f between 10x10 and 100x100.",
        ];
        assert_eq!(sentences(rows), expected);
    }

    #[test]
    fn blames_no_count_when_the_counts_are_equal() {
        let rows = vec![row("a", "f", 10, &around(12_000)), row("b", "f", 10, &around(24_000))];
        assert!(sentences(rows)[0].ends_with("b takes 2.00× as long (2.00 to 2.00)."));
    }

    #[test]
    fn gives_no_reason_that_the_interval_leaves_open() {
        let mut slow = row("b", "f", 10, &[&[30_000; 5][..], &[40_000; 2], &[50_000; 5]].concat());
        slow.work.scanned = Some(2000);
        let sentences = sentences(vec![row("a", "f", 10, &[10_000; 12]), slow]);
        assert!(sentences[0].ends_with("b takes 4.00× as long (3.00 to 5.00)."), "{sentences:?}");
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

    #[test]
    fn names_no_winner_in_a_tie() {
        let rows = vec![row("a", "f", 10, &around(100_000)), row("b", "f", 10, &around(100_500))];
        assert_eq!(sentences(rows), ["a and b lead on f (10x10), and cannot be told apart."]);
    }
}
