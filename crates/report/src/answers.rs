//! The two sentences that answer a report's questions: how one solver does against another, and
//! which is the fastest. Each has its exceptions, and its figures are those of the tables.

use super::document::Highlight;
use super::reason::Reason;
use super::text::{self, budget_name, joined};
use slidebench_model::Size;
use slidebench_results::Source;
use slidebench_results::ranking::mean_ratio;
use slidebench_results::ratio::{Outcome, Ratio};
use slidebench_results::standings::{Standings, Workload, grouped};
use slidebench_results::sweep::{Axis, Swept};

/// More workloads than this are counted and not named.
const MOST_NAMED: usize = 3;

/// The workloads that a sentence is about.
pub struct Scope<'a> {
    pub workloads: Vec<Named<'a>>,
    /// What they are called together, such as "families".
    plural: &'static str,
    /// Whether they are the points of a sweep, whose names are too long to list.
    is_sweep: bool,
    /// Their size, if they share one.
    size: Option<Size>,
}

#[derive(Clone)]
pub struct Named<'a> {
    pub name: String,
    pub workload: &'a Workload<'a>,
}

impl<'a> Scope<'a> {
    /// The workloads of the main ranking.
    pub fn headline(standings: &'a Standings<'a>) -> Self {
        let all = standings.headline();
        let size = Some(all[0].size).filter(|&size| all.iter().all(|one| one.size == size));
        let own_name = |workload: &Workload| match workload.rows[0].study {
            Some(_) => workload.rows[0].workload.clone(),
            None => workload.name.to_owned(),
        };
        let is_family = |one: &&Workload| {
            one.rows[0].source == Source::Family && one.rows[0].workload == own_name(one)
        };
        let plural =
            if size.is_some() && all.iter().all(is_family) { "families" } else { "workloads" };
        let named = |workload: &'a Workload<'a>| {
            let at_size = size.map_or(format!(" at {}", workload.size), |_| String::new());
            Named { name: own_name(workload) + &at_size, workload }
        };
        Self { workloads: all.into_iter().map(named).collect(), plural, is_sweep: false, size }
    }

    pub fn of_sweep(swept: &'a Swept<'a>) -> Self {
        let link = if swept.axis == Axis::Size { " at " } else { " " };
        let mut workloads: Vec<Named> = Vec::new();
        for panel in &swept.panels {
            let start =
                if panel.name.is_empty() { String::new() } else { format!("{}{link}", panel.name) };
            let points = panel.points.iter();
            workloads.extend(points.map(|point| Named {
                name: format!("{start}{}", point.name),
                workload: point.workload,
            }));
        }
        Self { workloads, plural: "workloads", is_sweep: true, size: swept.size() }
    }

    pub fn all(&self) -> Vec<&'a Workload<'a>> {
        self.workloads.iter().map(|named| named.workload).collect()
    }

    /// As in "on average over 9 families at 500x500", or "on maze at 30x30".
    pub fn describe(&self) -> String {
        let at_size = self.size.map(|size| format!(" at {size}")).unwrap_or_default();
        match &self.workloads[..] {
            [only] => format!("on {}{at_size}", only.name),
            all => format!("on average over {} {}{at_size}", all.len(), self.plural),
        }
    }

    /// The same with a capital, for the line below a plot's title.
    pub(crate) fn subtitle(&self) -> String {
        self.describe().replacen('o', "O", 1)
    }

    /// Those on which one solver has this outcome against another.
    pub fn where_it_is(&self, outcome: Outcome, solver: &str, against: &str) -> Vec<&Named<'a>> {
        let has_it = |named: &&Named| named.workload.outcome(solver, against) == Some(outcome);
        self.workloads.iter().filter(has_it).collect()
    }

    /// Some of them, by their names, or else by their number and a value that they all have.
    pub fn names_of(&self, some: &[&Named<'_>]) -> String {
        let (count, all, plural) = (some.len(), self.workloads.len(), self.plural);
        if let (1, Some(size)) = (all, self.size) {
            return format!("{} at {size}", some[0].name);
        } else if count == 1 || (count < all && count <= MOST_NAMED && !self.is_sweep) {
            return joined(&some.iter().map(|named| &named.name).collect::<Vec<_>>());
        } else if count == all {
            return format!("all {all} {plural}");
        }
        let is_shared =
            |word: &&str| some.iter().all(|named| named.name.split(' ').any(|own| own == *word));
        let mut values = some[0].name.split(' ').filter(|word| self.is_sweep && word.contains('='));
        let shared = values.find(is_shared).map(|value| format!(" (all with {value})"));
        format!("{count} of the {all} {plural}{}", shared.unwrap_or_default())
    }
}

/// Where a solver is faster than another and where it is slower, the more common first.
pub fn against(scope: &Scope<'_>, solver: &str, other: &str) -> Option<Highlight> {
    let with = |outcome: Outcome| (outcome, scope.where_it_is(outcome, solver, other));
    let mut sides = [Outcome::Faster, Outcome::Slower].map(with);
    sides.sort_by_key(|(_, workloads)| std::cmp::Reverse(workloads.len()));
    let [(usual, rule), (rare, exceptions)] = &sides;
    let [(_, same), (_, open)] = [Outcome::Same, Outcome::Undecided].map(with);
    let claim = if !rule.is_empty() {
        let but = match &exceptions[..] {
            [] => String::new(),
            some => format!(", but {rare} on {}", scope.names_of(some)),
        };
        format!("{solver} is {usual} than {other} on {}{but}.", scope.names_of(rule))
    } else if !open.is_empty() {
        format!(
            "Whether {solver} or {other} is faster on {} is not decided.",
            scope.names_of(&open)
        )
    } else if !same.is_empty() {
        format!("{solver} and {other} are the same within 5% on {}.", scope.names_of(&same))
    } else {
        return None;
    };
    let figures =
        sides.iter().flat_map(|(outcome, some)| figures(scope, *outcome, some, [solver, other]));
    Some(Highlight { claim, evidence: figures.collect::<Vec<String>>().join(" ") })
}

/// By how much a solver is faster, or slower, on some workloads.
fn figures(
    scope: &Scope<'_>,
    outcome: Outcome,
    some: &[&Named<'_>],
    [solver, other]: [&str; 2],
) -> Vec<String> {
    let mut timed: Vec<(&Named, Ratio)> = Vec::new();
    let mut stopped: Vec<&str> = Vec::new();
    for &named in some {
        match named.workload.ratio(solver, other) {
            Some(ratio) => timed.push((named, ratio)),
            None => stopped.push(&named.name),
        }
    }
    timed.sort_by(|a, b| a.1.figure().total_cmp(&b.1.figure()));
    let [fast, slow] = if outcome == Outcome::Faster { [solver, other] } else { [other, solver] };
    let mut sentences: Vec<String> = match timed[..] {
        [] => Vec::new(),
        [(Named { name, workload }, ratio)] => {
            let why = Reason::of(workload, fast, slow).map(|why| format!(": {slow} {why}"));
            let start =
                if scope.workloads.len() == 1 { "It".to_owned() } else { format!("On {name} it") };
            vec![format!("{start} takes {}{}.", text::of_the_time(ratio), why.unwrap_or_default())]
        }
        [least, .., most] => {
            let [least, most] =
                [least, most].map(|(at, ratio)| format!("{} ({})", text::ratio(ratio), at.name));
            vec![format!("Where it is {outcome}, it takes from {least} to {most} the time.")]
        }
    };
    if !stopped.is_empty() {
        let budget = budget_name(some[0].workload.rows[0].clock);
        sentences.push(format!("On {}, {slow} goes over {budget}.", joined(&stopped)));
    }
    sentences
}

/// Which solver is the fastest on average, and where another leads. `who` is what they are
/// called, such as "textbook solver". It is held against the base solver, and against `also`.
pub fn fastest<'s>(
    standings: &Standings<'_>,
    scope: &'s Scope<'s>,
    who: &str,
    also: Option<&str>,
) -> Option<Highlight> {
    let base = standings.base;
    let workloads = scope.all();
    let ranks = standings.ranking(&workloads);
    let [first, second, ..] = &ranks[..] else { return None };
    let (best, next, place) = (first.solver, second.solver, scope.describe());
    let lead = mean_ratio(&workloads, best, next).filter(|_| first.unfinished == second.unfinished);
    let claim = match lead.map(Ratio::outcome) {
        _ if first.unfinished == workloads.len() => return None,
        None | Some(Outcome::Faster) => format!("{best} is the fastest {who} {place}."),
        Some(Outcome::Same) => {
            format!("{best} and {next} are the fastest {who}s {place}, the same within 5%.")
        }
        Some(_) => format!("{best} or {next} is the fastest {who} {place}; which is not decided."),
    };
    let is_alone = lead.is_none_or(|lead| lead.outcome() == Outcome::Faster);
    let (mut evidence, subject) = (Vec::<String>::new(), if is_alone { "It" } else { best });
    let [top, bottom] = if best == base { [next, best] } else { [best, base] };
    if let Some(ratio) = mean_ratio(&workloads, top, bottom) {
        let slow = if best == base { next } else { base };
        let why = Reason::of(workloads[0], best, slow).filter(|_| workloads.len() == 1);
        let why = why.map(|why| format!(": {slow} {why}")).unwrap_or_default();
        let other = also.filter(|&other| other != base);
        let more = other.and_then(|other| {
            Some(format!(
                ", and {} that of {other}",
                text::ratio(mean_ratio(&workloads, best, other)?)
            ))
        });
        let (top, time) = (if top == best { subject } else { top }, text::of_the_time(ratio));
        evidence.push(format!("{top} takes {time} of {bottom}{}.", more.unwrap_or(why)));
    }
    let beaten_on = |named: &'s Named<'s>| {
        let winner =
            named.workload.rows.iter().find(|row| named.workload.beats(&row.solver, best))?;
        Some((&winner.solver, named))
    };
    let defeat = |same: Vec<(&String, &Named)>| {
        let places: Vec<&Named> = same.iter().map(|&(_, named)| named).collect();
        format!("{} leads on {}", same[0].0, scope.names_of(&places))
    };
    let defeats = grouped(scope.workloads.iter().filter_map(beaten_on), |a, b| a.0 == b.0);
    let defeats: Vec<String> = defeats.into_iter().map(defeat).collect();
    evidence.extend((!defeats.is_empty()).then(|| format!("But {}.", joined(&defeats))));
    Some(Highlight { claim, evidence: evidence.join(" ") })
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_results::Row;
    use slidebench_results::made_up::{around, results, row};

    /// A solver's times in µs on the families f, g, h and so on. 0 is over budget.
    fn rows(solver: &str, micros: &[u64]) -> Vec<Row> {
        let samples = |micros: u64| if micros == 0 { Vec::new() } else { around(1000 * micros) };
        ('f'..)
            .zip(micros)
            .map(|(name, &at)| row(solver, &name.to_string(), 10, &samples(at)))
            .collect()
    }

    fn said(rows: &[Vec<Row>], answer: fn(&Standings<'_>) -> Option<Highlight>) -> String {
        answer(&Standings::all_in(&results(rows.concat()))[0]).unwrap().to_string()
    }

    fn b_against_a(standings: &Standings<'_>) -> Option<Highlight> {
        against(&Scope::headline(standings), "b", "a")
    }

    #[test]
    fn the_rule_comes_with_its_exception_and_with_a_reason_only_where_one_was_counted() {
        let mut usual = rows("a", &[100; 6]);
        let other = rows("b", &[140, 700, 200, 40, 0, 101]);
        let rule = "b is slower than a on 4 of the 6 families, but faster on i. Where it is slower, \
            it takes from 1.40× (f) to 7.00× (g) the time. On j, b goes over the work budget. \
            On i it takes 0.40× the time";
        assert_eq!(said(&[usual.clone(), other.clone()], b_against_a), format!("{rule}."));
        usual[3].work.scanned = Some(5000);
        let reason = "a scans 5.00× as many cells (5k against 1k)";
        assert_eq!(said(&[usual, other], b_against_a), format!("{rule}: {reason}."));
    }

    #[test]
    fn what_is_not_decided_is_never_called_the_same() {
        let steady = [rows("a", &[100]), rows("b", &[102])];
        assert_eq!(said(&steady, b_against_a), "b and a are the same within 5% on f at 10x10.");
        let noisy = [rows("a", &[100]), vec![row("b", "f", 10, &[80_000, 128_000].repeat(6))]];
        assert_eq!(
            said(&noisy, b_against_a),
            "Whether b or a is faster on f at 10x10 is not decided."
        );
        let leader = said(&noisy, |standings| {
            fastest(standings, &Scope::headline(standings), "solver", None)
        });
        assert!(
            leader.starts_with("a or b is the fastest solver on f at 10x10; which is not decided.")
        );
    }

    #[test]
    fn the_fastest_is_named_with_those_that_beat_it() {
        let all = [rows("dijkstra", &[100, 100]), rows("b", &[10, 90]), rows("c", &[400, 50])];
        assert_eq!(
            said(&all, |standings| fastest(standings, &Scope::headline(standings), "solver", None)),
            "b is the fastest solver on average over 2 families at 10x10. It takes 0.30× the time of \
             dijkstra. But c leads on g."
        );
    }
}
