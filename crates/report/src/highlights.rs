//! The three findings that a report opens with: who leads, who leads among the classic solvers, and
//! where a good solver meets its bad case.

use super::document::{Highlight, Link, Target};
use super::findings;
use super::puzzle_results::Names;
use super::puzzle_results::PuzzleResults;
use super::reason::Reason;
use super::study::StudyResults;
use super::text::{joined, times};
use slidebench_model::Kind;
use slidebench_results::Row;
use slidebench_results::ranking::mean_ratio;
use slidebench_results::standings::{Curve, Standings, Workload, is_slower};

const MOST: usize = 3;

pub fn of(puzzle: &PuzzleResults<'_>, studies: &[StudyResults<'_>]) -> Vec<Highlight> {
    let standings = puzzle.standings;
    let mut all: Vec<Highlight> = leader(standings, "", studies).into_iter().collect();
    let is_classic = |solver: &str| is_classic(standings, solver);
    if !order(standings).first().is_some_and(|first| is_classic(first)) {
        let classics = standings.among_classics();
        all.extend(classics.and_then(|at| leader(&at, "Among the classic solvers, ", &[])));
    }
    all.extend(bad_case(standings));
    let plain = |claim: String| Highlight {
        claim,
        evidence: String::new(),
        more: None,
        solvers: Vec::new(),
    };
    all.extend(findings::over_budget(standings).into_iter().map(plain));
    all.extend(findings::crossovers(standings, "").into_iter().map(plain));
    all.truncate(MOST);
    all
}

fn is_classic(standings: &Standings<'_>, solver: &str) -> bool {
    standings.solver(solver).is_some_and(|entry| entry.kind == Kind::Classic)
}

/// Whether it is a classic solver in its own right, and not another with one thing changed.
pub(crate) fn is_textbook(standings: &Standings<'_>, solver: &str) -> bool {
    standings.solver(solver).is_some_and(|entry| entry.kind == Kind::Classic && !entry.variant)
}

/// The solvers that finished anything, in the order of the main ranking.
fn order<'a>(standings: &Standings<'a>) -> Vec<&'a str> {
    let ranks = standings.ranking(&standings.headline());
    ranks.iter().filter(|rank| rank.mean.is_some()).map(|rank| rank.solver).collect()
}

/// The workloads of the main ranking, as in `9 families at 500x500`.
fn scope(standings: &Standings<'_>) -> String {
    let count = standings.headline().len();
    match standings.headline_size() {
        Some(size) if standings.entry.is_some_and(|entry| entry.families.len() == count) => {
            format!("{count} families at {size}")
        }
        Some(size) => format!("{count} workloads at {size}"),
        None => format!("{count} workloads"),
    }
}

fn leader(
    standings: &Standings<'_>,
    among: &str,
    studies: &[StudyResults<'_>],
) -> Option<Highlight> {
    let (workloads, order) = (standings.headline(), order(standings));
    let [first, others @ ..] = &order[..] else { return None };
    let next = others.first()?;
    let leads = workloads.iter().filter(|at| at.leaders().contains(first));
    let (won, tied): (Vec<&&Workload>, Vec<_>) = leads.partition(|at| at.clear_winner().is_some());
    let scope = scope(standings);
    let claim = match (&workloads[..], won.len(), tied.len()) {
        ([only], 0, _) => format!("{} cannot be told apart", joined(&only.leaders())),
        ([only], ..) => format!("{first} is the fastest on {} at {}", only.name, only.size),
        (all, won, _) if won == all.len() => format!("{first} is the fastest on all {scope}"),
        (_, 0, 0) => format!("{first} ranks first over the {scope}, but wins on none"),
        (_, 0, tied) => format!("{first} is tied for the lead on {tied} of the {scope}"),
        (_, won, 0) => format!("{first} is the fastest on {won} of the {scope}"),
        (_, won, tied) => {
            format!(
                "{first} is the fastest on {won} of the {scope}, and none is surely faster on {tied} more"
            )
        }
    };

    // A solver is best held against one of another kind, since its own variants are nearly the same.
    let best_classic = others.iter().find(|other| is_classic(standings, other));
    let (rival, role) = match best_classic.filter(|_| !is_classic(standings, first)) {
        Some(classic) if workloads.len() > 1 => {
            (classic, ", the best of the classic (textbook) solvers")
        }
        _ if among.is_empty() => (next, ""),
        _ => (others.iter().find(|other| is_textbook(standings, other)).unwrap_or(next), ""),
    };
    let average = if workloads.len() > 1 { "On average it" } else { "It" };
    let mut evidence: Vec<String> = Vec::new();
    if let Some(gain) = mean_ratio(&workloads, rival, first).filter(|&gain| is_slower(gain)) {
        evidence.push(format!("{average} is {} as fast as {rival}{role}.", times(gain.value)));
        evidence.extend(usual_reason(&workloads, first, rival));
    }
    let is_its_own = |study: &&StudyResults| {
        study.standings.puzzle == standings.puzzle && study.last_of_its_steps() == Some(first)
    };
    let more = studies.iter().find(is_its_own).map(StudyResults::link);
    let solvers = vec![first.to_string(), rival.to_string()];
    Some(Highlight {
        claim: format!("{among}{claim}."),
        evidence: evidence.join(" "),
        more,
        solvers,
    })
}

/// The counts on the first workload that they explain, if they explain most of them.
fn usual_reason(workloads: &[&Workload<'_>], fast: &str, slow: &str) -> Option<String> {
    let explained = |at: &&'_ Workload| -> Option<(String, Reason)> {
        let reason = Reason::of(at, at.place_of(fast)?.row, at.place_of(slow)?.row)?;
        at.beats(fast, slow).then(|| (format!("{} at {}", at.name, at.size), reason))
    };
    let all: Vec<(String, Reason)> = workloads.iter().filter_map(explained).collect();
    let (place, reason) = all.first().filter(|_| 2 * all.len() > workloads.len())?;
    Some(match workloads.len() {
        1 => format!("{slow} {reason}."),
        _ => format!("On {place}, {slow} {reason}."),
    })
}

/// A workload on which a solver loses to one that it beats on most others.
struct Reversal<'a> {
    curve: &'a Curve<'a>,
    workload: &'a Workload<'a>,
    fast: &'a Row,
    gap: f64,
    reason: Reason,
    wins_elsewhere: usize,
}

/// The widest reversal that the counts explain, for the best textbook solver that has one.
fn bad_case(standings: &Standings<'_>) -> Option<Highlight> {
    let mut solvers = order(standings);
    solvers.retain(|solver| is_textbook(standings, solver));
    let typical = |curve| Curve::typical(curve, standings.headline_size());
    let reversal = |slow: &str, fast: &str, curve| -> Option<Reversal> {
        let workload = Some(typical(curve)).filter(|at| at.beats(fast, slow))?;
        let wins_elsewhere =
            standings.curves.iter().filter(|other| typical(other).beats(slow, fast)).count();
        let (slow, fast) = (workload.place_of(slow)?.row, workload.place_of(fast)?.row);
        let (gap, reason) = (workload.ratio(slow, fast)?.value, Reason::of(workload, fast, slow)?);
        (2 * wins_elsewhere >= standings.curves.len()).then_some(Reversal {
            curve,
            workload,
            fast,
            gap,
            reason,
            wins_elsewhere,
        })
    };
    solvers.iter().find_map(|slow| {
        let pairs =
            solvers.iter().flat_map(|fast| standings.curves.iter().map(move |at| (fast, at)));
        let all = pairs.filter_map(|(fast, curve)| reversal(slow, fast, curve));
        let Reversal { curve, workload, fast, gap, reason, wins_elsewhere } =
            all.max_by(|a, b| a.gap.total_cmp(&b.gap))?;
        let (name, fast) = (curve.name, &fast.solver);
        let about = standings.about(curve).map(|about| format!(" {about}."));
        Some(Highlight {
            claim: format!(
                "{slow} loses to {fast} on {name}, but beats it on {wins_elsewhere} of the other {}.",
                standings.curves.len() - 1
            ),
            evidence: format!(
                "At {} it takes {} as long, and {reason}.{}",
                workload.size,
                times(gap),
                about.unwrap_or_default()
            ),
            solvers: vec![slow.to_string(), fast.clone()],
            more: Some(Link {
                text: format!("More on {name}"),
                target: Target::Section(standings.curve_id(curve)),
            }),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_results::made_up::{around, results, row};

    /// Each row is a solver, a family, its time in µs and its scans.
    fn highlights(rows: &[(&str, &str, u64, u64)]) -> Vec<String> {
        let made = |&(solver, family, micros, scanned): &(&str, &str, u64, u64)| {
            let mut row = row(solver, family, 10, &around(1000 * micros));
            row.work.scanned = Some(scanned);
            row
        };
        let mut results = results(rows.iter().map(made).collect());
        let solver =
            |name, kind| serde_json::json!({"name": name, "kind": kind, "idea": "", "style": 0});
        let entry = serde_json::json!({"name": "toy", "title": "", "judge_size": {"width": 1, "height": 1},
            "tiles": [], "families": [], "questions": [],
            "solvers": [solver("tuned", "tuned"), solver("plain", "classic"), solver("graph", "classic")]});
        results.puzzles.push(serde_json::from_value(entry).unwrap());
        let standings = &Standings::all_in(&results)[0];
        let all = of(&PuzzleResults::new(&results, standings), &[]);
        all.iter().map(|at| format!("{} {}", at.claim, at.evidence).trim_end().to_owned()).collect()
    }

    #[test]
    fn names_the_leader_the_best_classic_and_its_bad_case() {
        let rows = [
            [("tuned", "f", 50, 1000), ("plain", "f", 100, 1000), ("graph", "f", 400, 4000)],
            [("tuned", "g", 50, 1000), ("plain", "g", 100, 1000), ("graph", "g", 400, 4000)],
            [("tuned", "h", 50, 1000), ("plain", "h", 800, 5000), ("graph", "h", 400, 2000)],
        ];
        assert_eq!(
            highlights(&rows.concat()),
            [
                "tuned is the fastest on all 3 workloads. On average it is 4.00× as fast as plain, the best of the classic (textbook) solvers.",
                "Among the classic solvers, plain is the fastest on 2 of the 3 workloads. On average it is 2.00× as fast as graph. \
                 On f at 10x10, graph scans 4.00× as many cells (4k against 1k).",
                "plain loses to graph on h, but beats it on 2 of the other 2. At 10x10 it takes 2.00× as long, and scans 2.50× as many \
                 cells (5k against 2k)."
            ]
        );
    }

    #[test]
    fn gives_no_reason_that_the_counts_lack_and_no_winner_in_a_tie() {
        assert_eq!(
            highlights(&[("plain", "f", 100, 1000), ("graph", "f", 300, 1000)]),
            ["plain is the fastest on f at 10x10. It is 3.00× as fast as graph."]
        );
        assert_eq!(
            highlights(&[("plain", "f", 100, 1000), ("graph", "f", 101, 9000)]),
            ["graph and plain cannot be told apart."]
        );
    }
}
