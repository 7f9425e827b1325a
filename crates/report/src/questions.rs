//! Answering a puzzle's questions, "on which boards does this solver beat that one?", from a run.

use super::document::{Block, Section};
use super::puzzle_results::Names;
use super::puzzle_results::PuzzleResults;
use super::text::joined;
use super::{ReportError, reason};
use slidebench_model::Question;
use slidebench_results::standings::{Curve, Standings, Workload};
use slidebench_results::{Row, Status};

/// A sentence or two for each rival that ran beside the solver.
pub fn answer(standings: &Standings<'_>, question: &Question) -> Vec<String> {
    let each = question.rivals.iter().filter_map(|at| against(standings, &question.solver, at));
    each.map(|sentences| sentences.join(" ")).collect()
}

/// Each question with its answer for the first rival, and with their heat maps if the run has them.
pub(crate) fn sections(puzzle: &PuzzleResults<'_>) -> Result<Vec<Section>, ReportError> {
    let standings = puzzle.standings;
    let mut sections: Vec<Section> = Vec::new();
    for Question { text, solver, rivals, .. } in standings.entry.iter().flat_map(|at| &at.questions)
    {
        let answer = |rival| Some((rival, against(standings, solver, rival)?));
        let Some((rival, sentences)) = rivals.iter().map(String::as_str).find_map(answer) else {
            continue;
        };
        let mut blocks = vec![Block::List(sentences)];
        if let Some(figure) = puzzle.heat_maps([rival, solver])? {
            blocks.push(Block::Figures(vec![figure]));
            blocks.extend(puzzle.explorer_link().map(|link| Block::Links(vec![link])));
        }
        let id = standings.id(&format!("question-{}", sections.len() + 1));
        sections.push(Section::new(id, text, blocks));
    }
    Ok(sections)
}

/// Two solvers on one workload.
struct Matchup<'a> {
    workload: &'a Workload<'a>,
    own: &'a Row,
    rival: &'a Row,
}

impl<'a> Matchup<'a> {
    fn all_in(curve: &'a Curve<'a>, own: &str, rival: &str) -> Vec<Self> {
        let matchup = |workload: &'a Workload<'a>| -> Option<Self> {
            let (own, rival) = (workload.place_of(own)?.row, workload.place_of(rival)?.row);
            let is_known =
                |row: &Row| matches!(row.status, Status::Ok | Status::OverBudget | Status::Skipped);
            let is_decided =
                is_known(own) && is_known(rival) && own.time().or(rival.time()).is_some();
            is_decided.then_some(Self { workload, own, rival })
        };
        curve.workloads.iter().filter_map(matchup).collect()
    }

    fn beats(&self, winner: &Row, loser: &Row) -> bool {
        self.workload.beats(&winner.solver, &loser.solver)
    }

    /// The rival's time over the solver's, if both finished.
    fn gain(&self) -> Option<f64> {
        Some(self.rival.time()? / self.own.time()?)
    }
}

/// Where the solver wins, where it loses, and where neither does.
fn against(standings: &Standings<'_>, own: &str, rival: &str) -> Option<Vec<String>> {
    let size = standings.headline_size();
    let (mut wins, mut losses, mut ties): (Vec<String>, Vec<&str>, Vec<&str>) = Default::default();
    let mut typical: Vec<Matchup> = Vec::new();
    for curve in &standings.curves {
        let mut matchups = Matchup::all_in(curve, own, rival);
        let won: Vec<bool> =
            matchups.iter().map(|matchup| matchup.beats(matchup.own, matchup.rival)).collect();
        let sizes: Vec<String> =
            matchups.iter().map(|matchup| matchup.workload.size.to_string()).collect();
        let Some(last) = matchups.len().checked_sub(1) else { continue };
        let chosen =
            matchups.iter().position(|matchup| Some(matchup.workload.size) == size).unwrap_or(last);
        let matchup = matchups.swap_remove(chosen);
        match won.iter().position(|&won| won) {
            Some(0) if won.iter().all(|&won| won) => wins.push(curve.name.to_owned()),
            Some(first) if won[first..].iter().all(|&won| won) => {
                wins.push(format!("{} (from {} on)", curve.name, sizes[first]));
            }
            Some(_) => {
                let at: Vec<&String> =
                    sizes.iter().zip(&won).filter(|(_, won)| **won).map(|(size, _)| size).collect();
                wins.push(format!("{} (at {})", curve.name, joined(&at)));
            }
            None => {}
        }
        // A win at another size must not hide how the two do at this one.
        if matchup.beats(matchup.rival, matchup.own) {
            losses.push(curve.name);
        } else if !won[chosen] {
            ties.push(curve.name);
        }
        typical.push(matchup);
    }
    if typical.is_empty() {
        return None;
    }
    let mut text = match wins.as_slice() {
        [] => format!("No workload shows {own} beating {rival}."),
        wins => format!("{own} beats {rival} on {}.", joined(wins)),
    };
    typical.retain(|matchup| matchup.gain().is_some());
    typical.sort_by(|a, b| a.gain().partial_cmp(&b.gain()).expect("times are finite"));
    let best = typical.last().filter(|matchup| matchup.beats(matchup.own, matchup.rival));
    text += &best.and_then(|matchup| gap(matchup, matchup.own, matchup.rival)).unwrap_or_default();
    let at = size.map_or_else(|| "At the largest size".to_owned(), |size| format!("At {size}"));
    let mut sentences = vec![text];
    if !losses.is_empty() {
        let worst = typical.first().filter(|matchup| matchup.beats(matchup.rival, matchup.own));
        let gap = worst.and_then(|matchup| gap(matchup, matchup.rival, matchup.own));
        let places = joined(&losses);
        sentences.push(format!("{at} it is the slower on {places}.{}", gap.unwrap_or_default()));
    }
    if !ties.is_empty() {
        sentences.push(format!("{at} the two cannot be told apart on {}.", joined(&ties)));
    }
    Some(sentences)
}

fn gap(matchup: &Matchup<'_>, fast: &Row, slow: &Row) -> Option<String> {
    let Workload { name, size, .. } = matchup.workload;
    Some(format!(" On {name} at {size}, {}.", reason::gap(matchup.workload, fast, slow)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_results::made_up::{around, results, row};

    #[test]
    fn says_where_and_from_which_size() {
        let mut rows = Vec::new();
        for (family, side, rival_ns) in
            [("easy", 10, 50_000), ("hard", 10, 50_000), ("hard", 20, 300_000)]
        {
            rows.push(row("graph", family, side, &around(100_000)));
            rows.push(row("plain", family, side, &around(rival_ns)));
        }
        rows.extend([row("graph", "hard", 30, &around(100_000)), row("plain", "hard", 30, &[])]);
        let results = results(rows);
        let question = Question::new("Where?", "graph", &["plain", "absent"]);
        let answers = answer(&Standings::all_in(&results)[0], &question);
        assert_eq!(answers.len(), 1);
        assert!(
            answers[0].starts_with(
                "graph beats plain on hard (from 20x20 on). At the largest size it is the slower on easy."
            ),
            "{answers:?}"
        );
    }

    #[test]
    fn a_win_on_small_boards_does_not_hide_a_loss_on_large_ones() {
        let both = |(side, rival_ns)| {
            [row("graph", "f", side, &around(100_000)), row("plain", "f", side, &around(rival_ns))]
        };
        let results = results([(10, 300_000), (20, 50_000)].map(both).concat());
        let question = Question::new("Where?", "graph", &["plain"]);
        let said = &answer(&Standings::all_in(&results)[0], &question)[0];
        assert!(
            said.contains("on f (at 10x10).") && said.contains("it is the slower on f."),
            "{said}"
        );
    }
}
