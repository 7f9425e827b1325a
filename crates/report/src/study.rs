//! The answer to each study: a sentence, and a figure with its workloads.

use super::answers::{self, Scope};
use super::document::{Block, Cell, Figure, Highlight, Section, Table, Tags};
use super::plot::{self, Quantity, SweepPlot};
use super::puzzle_results::Names;
use super::queries::Preparing;
use super::text::{self, printable, slug, times};
use super::{ReportError, faults, sweep, tables, terminal};
use slidebench_results::ranking::mean_ratio;
use slidebench_results::ratio::{Outcome, Ratio};
use slidebench_results::standings::Standings;
use slidebench_results::sweep::{Point, Swept};
use slidebench_results::{Results, StudyEntry};

/// With more rivals than this, a study only says which solver is the fastest.
const MOST_RIVALS: usize = 2;

/// A study with its rows. The first of its solvers is the one that the others are held against.
pub struct StudyResults<'a> {
    entry: &'a StudyEntry,
    pub standings: Standings<'a>,
}

impl<'a> StudyResults<'a> {
    pub fn all_in(results: &'a Results) -> Vec<Self> {
        let studies =
            results.puzzles.iter().flat_map(|at| at.studies.iter().map(move |one| (at, one)));
        studies
            .filter_map(|(puzzle, entry)| {
                Some(Self { entry, standings: Standings::of_study(results, puzzle, &entry.name)? })
            })
            .collect()
    }

    /// Its sweep over parameters, or else over sizes. It is `None` if it has neither, and each
    /// solver is then compared with the one before it.
    fn swept(&self) -> Option<Swept<'_>> {
        Swept::by_parameters(&self.standings, &self.entry.swept)
            .or_else(|| Swept::by_size(&self.standings))
    }

    /// A study of many queries without a sweep asks when preparing pays.
    fn preparing(&self) -> Option<Preparing<'_>> {
        Preparing::of(&self.standings, &[]).filter(|_| self.swept().is_none())
    }

    fn figure(&self) -> Result<Option<Figure>, ReportError> {
        let Self { entry, standings } = self;
        let heading = format!("{}: {}", standings.title(), entry.name);
        let svg = if let Some(swept) = &self.swept() {
            let (solvers, quantity) = (&standings.solvers, Quantity::TimeOver(standings.base));
            SweepPlot { standings, swept, solvers, quantity }
                .draw(&heading, &sweep::scope(swept))?
        } else {
            let scope = Scope::headline(standings);
            let mut ranks = standings.ranking(&scope.all());
            ranks.sort_by_key(|rank| standings.solvers.iter().position(|&at| at == rank.solver));
            Some(plot::ranking(standings, &ranks, &heading, &scope)?)
        };
        Ok(svg.map(|svg| standings.plot(&self.name(), heading, svg)))
    }

    fn name(&self) -> String {
        format!("study-{}", slug(&self.entry.name))
    }

    /// `main` are the run's own races, which may know an exception that the study's boards lack.
    fn answers(&self, main: &[Standings<'_>]) -> Vec<Highlight> {
        let standings @ &Standings { base, puzzle, clock, .. } = &self.standings;
        if let Some(preparing) = self.preparing() {
            return Vec::from_iter(preparing.answer());
        }
        let Some(swept) = self.swept() else { return Vec::from_iter(largest_step(standings)) };
        let scope = Scope::of_sweep(&swept);
        let main = main
            .iter()
            .find(|other| (other.puzzle, other.clock) == (puzzle, clock))
            .filter(|_| standings.rows().all(|row| row.queries.is_none()))
            .map(Scope::headline);
        let with_exception = |solver: &str, mut answer: Highlight| {
            let unseen = [Outcome::Slower, Outcome::Faster]
                .into_iter()
                .filter(|&outcome| scope.where_it_is(outcome, solver, base).is_empty());
            for outcome in unseen {
                if let Some(main) = &main
                    && let places @ [_, ..] = &main.where_it_is(outcome, solver, base)[..]
                {
                    let places = main.names_of(places);
                    answer.evidence += &format!(
                        " Outside this study, {solver} is {outcome} than {base} on {places}."
                    );
                }
            }
            answer
        };
        let ranks = standings.ranking(&scope.all());
        if ranks.len() > MOST_RIVALS + 1 {
            let fastest = answers::fastest(standings, &scope, "solver", None);
            let here = |answer: Highlight| Highlight {
                claim: format!("In this study, {}", answer.claim),
                ..with_exception(ranks[0].solver, answer)
            };
            return Vec::from_iter(fastest.map(here));
        }
        let answer = |rival: &str| -> Option<Highlight> {
            let usual = answers::against(&scope, rival, base)?;
            let claim = threshold(&swept, rival, base).unwrap_or(usual.claim);
            Some(with_exception(rival, Highlight { claim, ..usual }))
        };
        ranks
            .iter()
            .map(|rank| rank.solver)
            .filter(|&rival| rival != base)
            .filter_map(answer)
            .collect()
    }

    pub(crate) fn section(&self, main: &[Standings<'_>]) -> Result<Section, ReportError> {
        let Self { entry, standings } = self;
        let mut blocks = vec![Block::Highlights(self.answers(main))];
        blocks.extend(Block::list(faults::wrong_answers(standings)));
        let mut folded = Vec::new();
        if let Some(preparing) = self.preparing() {
            let (shown, rest) = preparing.in_brief(&self.name())?;
            blocks.extend(shown);
            folded.push(rest);
            blocks.extend(Block::terms(standings.ideas(standings.solvers.iter().copied())));
        } else {
            blocks.extend(self.figure()?.map(|figure| Block::Figures(vec![figure])));
            if self.swept().is_some() {
                let mut terms = sweep::meanings(standings, &entry.swept);
                terms.extend(standings.ideas(standings.solvers.iter().copied().skip(1)));
                blocks.extend(Block::terms(terms));
            } else {
                blocks.push(Block::Table(steps(standings)));
            }
        }
        Ok(Section::new(standings.id(&self.name()), &entry.question, blocks).holding(folded))
    }

    pub fn heading(&self) -> String {
        format!("{}, study {}: {}", self.standings.title(), self.entry.name, self.entry.question)
    }

    pub fn sentences(&self, main: &[Standings<'_>]) -> Vec<String> {
        let answers = self.answers(main).into_iter().map(|answer| answer.to_string());
        faults::wrong_answers(&self.standings).into_iter().chain(answers).collect()
    }

    /// Its times, for a terminal.
    pub fn times(&self) -> String {
        let standings = &self.standings;
        let own = self.preparing().map(|preparing| preparing.summary());
        let times = own
            .or_else(|| Some(sweep::all_times(standings, &self.swept()?)))
            .unwrap_or_else(|| {
                let columns = Scope::headline(standings)
                    .workloads
                    .into_iter()
                    .map(|one| (one.name, one.workload));
                terminal::table(&tables::times(standings, columns.collect())) + "\n"
            });
        format!(
            "{}\n{times}",
            printable(&format!("{}, study {}", standings.title(), self.entry.name))
        )
    }
}

/// The value from which a solver is always the faster, or always the slower. It must hold for two
/// values at least, and not for all.
fn threshold(swept: &Swept<'_>, solver: &str, other: &str) -> Option<String> {
    let outcome = |point: &Point| point.workload.outcome(solver, other);
    let (positions, last) = (swept.positions(), outcome(swept.panels[0].points.last()?)?);
    let holds = |first: &&&Point| {
        swept.points().all(|point| point.position < first.position || outcome(point) == Some(last))
    };
    let first = positions[..positions.len() - 1].iter().find(holds)?;
    let is_telling =
        first.name != positions[0].name && matches!(last, Outcome::Faster | Outcome::Slower);
    let is_early = |point: &Point| point.position < first.position && outcome(point) == Some(last);
    let sooner = if swept.points().any(is_early) { ", and on some boards sooner" } else { "" };
    let claim = format!("{solver} is {last} than {other} from {} on{sooner}.", first.name);
    is_telling.then(|| format!("In this study, {claim}"))
}

/// Each solver's mean time over that of the one before it, and over that of the first.
fn steps(standings: &Standings<'_>) -> Table {
    let over_first = format!("over {}", standings.base);
    let (mut table, workloads) =
        (Table::new(["solver", "over the one above", &over_first, "idea"]), standings.headline());
    for (place, solver) in standings.solvers.iter().enumerate() {
        let over = |other: Option<&&str>| {
            let ratio = other.and_then(|other| mean_ratio(&workloads, solver, other));
            Cell::optional(ratio.map(Ratio::figure), times)
        };
        let idea = Cell::text(standings.solver(solver).map_or("-", |entry| &entry.idea));
        let cells = [
            Cell::text(solver),
            over(standings.solvers[..place].last()),
            over(Some(&standings.base)),
            idea,
        ];
        table.push_tagged(Tags::solver(solver), cells);
    }
    table
}

/// The solver that gains the most over the one before it, and what all of them gain.
fn largest_step(standings: &Standings<'_>) -> Option<Highlight> {
    let (scope, solvers) = (Scope::headline(standings), &standings.solvers);
    let (workloads, first, last) = (scope.all(), solvers[0], solvers[solvers.len() - 1]);
    let steps = solvers
        .windows(2)
        .filter_map(|pair| Some((pair, mean_ratio(&workloads, pair[1], pair[0])?)));
    let gains = steps.filter(|(_, ratio)| solvers.len() > 2 && ratio.outcome() == Outcome::Faster);
    let Some((pair, step)) = gains.min_by(|a, b| a.1.figure().total_cmp(&b.1.figure())) else {
        return answers::against(&scope, last, first);
    };
    let whole = text::of_the_time(mean_ratio(&workloads, last, first)?);
    Some(Highlight {
        claim: format!(
            "The largest gain is from {} to {}, which takes {}.",
            pair[0],
            pair[1],
            text::of_the_time(step)
        ),
        evidence: format!("In all, {last} takes {whole} of {first}, {}.", scope.describe()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_results::Row;
    use slidebench_results::made_up::{around, results, row, swept_row};

    fn answer(rows: Vec<Row>, swept: &[&str], main: Vec<Row>) -> String {
        let swept = swept.iter().map(ToString::to_string).collect();
        let entry = StudyEntry { name: "s".to_owned(), question: "?".to_owned(), swept };
        let [own, main] = [rows, main].map(results);
        let standings = Standings::all_in(&own).remove(0);
        StudyResults { entry: &entry, standings }.sentences(&Standings::all_in(&main)).join(" ")
    }

    /// The solver's times in µs at x = 1, 2, 3 and so on. 0 is over budget.
    fn line(solver: &str, micros: [u64; 4]) -> Vec<Row> {
        (1..).zip(micros).map(|(x, at)| swept_row(solver, &[("x", x)], 1000 * at)).collect()
    }

    #[test]
    fn says_where_a_solver_pays_and_where_it_loses_or_is_stopped() {
        let rows = [line("plain", [100; 4]), line("naive", [50, 100, 400, 0])].concat();
        assert_eq!(
            answer(rows, &["x"], Vec::new()),
            "In this study, naive is slower than plain from x=3 on. On x=3 it takes 4.00× the time. On x=4, naive goes \
             over the work budget. On x=1 it takes 0.50× the time."
        );
    }

    #[test]
    fn a_threshold_says_that_some_boards_cross_it_sooner() {
        let times = |y: u32, micros: [u64; 4]| {
            let both = move |(x, at): (u32, u64)| {
                [("plain", 100), ("b", at)]
                    .map(|(name, at)| swept_row(name, &[("x", x), ("y", y)], 1000 * at))
            };
            (1..).zip(micros).flat_map(both).collect::<Vec<_>>()
        };
        let rows = [times(1, [200, 200, 50, 50]), times(2, [200, 50, 50, 50])].concat();
        let said = answer(rows, &["x", "y"], Vec::new());
        let claim = "In this study, b is faster than plain from x=3 on, and on some boards sooner.";
        assert!(said.starts_with(claim), "{said}");
    }

    #[test]
    fn of_many_rivals_the_best_is_told_with_its_exception_in_the_main_race() {
        let times =
            [("plain", [100; 4]), ("a", [200; 4]), ("best", [50, 60, 70, 80]), ("c", [90; 4])];
        let main = [("plain", 100), ("best", 180)]
            .map(|(name, ns)| row(name, "hard", 9, &around(1000 * ns)));
        assert_eq!(
            answer(times.map(|(name, micros)| line(name, micros)).concat(), &["x"], main.into()),
            "In this study, best is the fastest solver on average over 4 workloads at 10x10. It takes 0.64× the time of \
             plain. Outside this study, best is slower than plain on hard at 9x9."
        );
    }

    #[test]
    fn exceptions_are_counted_with_the_value_that_they_share() {
        let cases = [(1, 1, 50), (2, 1, 60), (1, 2, 200), (2, 2, 300), (1, 3, 400), (2, 3, 400)];
        let both = |(x, y, micros): (u32, u32, u64)| {
            [("plain", 100), ("b", micros)]
                .map(|(name, at)| swept_row(name, &[("x", x), ("y", y)], 1000 * at))
        };
        let said = answer(cases.map(both).concat(), &["x", "y"], Vec::new());
        let claim = "b is slower than plain on 4 of the 6 workloads, but faster on 2 of the 6 workloads (all with y=1).";
        assert!(said.starts_with(claim), "{said}");
    }

    #[test]
    fn without_a_sweep_each_solver_is_held_against_the_one_before() {
        let times = [("a", 800), ("b", 400), ("c", 401), ("d", 1000), ("e", 200)];
        let rows = times.map(|(solver, micros)| row(solver, "f", 9, &around(1000 * micros)));
        assert_eq!(
            answer(rows.into(), &[], Vec::new()),
            "The largest gain is from d to e, which takes 0.20× the time. In all, e takes 0.25× the time \
             of a, on f at 9x9."
        );
    }
}
