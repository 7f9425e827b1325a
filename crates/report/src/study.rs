//! The answer to each study: one figure, and a sentence for each solver.

use super::document::{Block, Figure, Link, Section, Target};
use super::plot::{self, Quantity, SweepPlot};
use super::puzzle_results::Names;
use super::text::{joined, printable, slug, times};
use super::{ReportError, findings, sweep, tables, terminal};
use slidebench_results::ranking::mean_ratio;
use slidebench_results::standings::{Standings, Workload, grouped, is_slower};
use slidebench_results::stats::Estimate;
use slidebench_results::sweep::{Panel, Point, Swept};
use slidebench_results::{Results, StudyEntry};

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

    fn figure(&self) -> Result<Option<Figure>, ReportError> {
        let Self { entry, standings } = self;
        let heading = format!("{}: {}", standings.title(), entry.name);
        let svg = if let Some(swept) = &self.swept() {
            let (solvers, quantity) =
                (&standings.solvers, Quantity::TimeOver(standings.solvers[0]));
            SweepPlot { standings, swept, solvers, quantity }
                .draw(&heading, &sweep::scope(swept))?
        } else {
            let workloads = standings.headline();
            let mut ranks = standings.ranking(&workloads);
            ranks.sort_by_key(|rank| standings.solvers.iter().position(|&at| at == rank.solver));
            Some(plot::ranking(
                standings,
                &ranks,
                workloads.len(),
                &heading,
                &standings.ranking_scope(),
            )?)
        };
        Ok(svg.map(|svg| standings.plot(&self.name(), heading, svg)))
    }

    fn name(&self) -> String {
        format!("study-{}", slug(&self.entry.name))
    }

    fn sentences(&self) -> Vec<String> {
        let mut sentences = findings::wrong_answers(&self.standings);
        match (self.swept(), &self.standings.solvers[..]) {
            (Some(swept), [reference, ..]) => {
                let rivals = self.rivals();
                let is_alone = rivals.len() == 1;
                sentences
                    .extend(rivals.iter().map(|at| who_leads(&swept, reference, at, is_alone)));
            }
            _ => {
                sentences.extend(step_by_step(&self.standings));
                sentences.extend(findings::over_budget(&self.standings));
            }
        }
        sentences
    }

    /// The study's last solver, if it has no sweep and so compares each solver with the one before
    /// it.
    pub(crate) fn last_of_its_steps(&self) -> Option<&str> {
        self.standings.solvers.last().copied().filter(|_| self.swept().is_none())
    }

    pub fn link(&self) -> Link {
        let target = Target::Section(self.standings.id(&self.name()));
        Link { text: self.entry.question.clone(), target }
    }

    /// How the study's best rival does in the `main` race, since a study has only some kinds of board.
    fn beyond(&self, main: &Standings<'_>) -> Option<String> {
        let (reference, rival) = (self.standings.solvers[0], *self.rivals().first()?);
        let workloads =
            Some(main.headline()).filter(|all| all.len() > 1 && self.swept().is_some())?;
        let is_timed = |at: &&Workload| at.ratio_of(rival, reference).is_some();
        let ratio =
            mean_ratio(&workloads, rival, reference).filter(|_| workloads.iter().all(is_timed))?;
        let (ratio, scope) = (times(ratio.value), main.ranking_scope());
        Some(format!("Over all families, {rival} takes {ratio} the time of {reference} ({scope})."))
    }

    /// The solvers after the first, fastest first.
    fn rivals(&self) -> Vec<&'a str> {
        let (workloads, solvers) =
            (Vec::from_iter(self.standings.workloads()), &self.standings.solvers);
        let mean = |rival: &str| {
            mean_ratio(&workloads, rival, solvers[0]).map_or(f64::INFINITY, |at| at.value)
        };
        let mut rivals = solvers[1..].to_vec();
        rivals.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
        rivals
    }

    /// `main` is the puzzle's own race, if the run has one.
    pub(crate) fn section(&self, main: Option<&Standings<'_>>) -> Result<Section, ReportError> {
        let Self { entry, standings } = self;
        let mut sentences = self.sentences();
        sentences.extend(main.and_then(|main| self.beyond(main)));
        let mut blocks: Vec<Block> = Block::list(sentences).into_iter().collect();
        blocks.extend(self.figure()?.map(|figure| Block::Figures(vec![figure])));
        let mut terms = sweep::meanings(standings, &entry.swept);
        terms.extend(standings.ideas(standings.solvers.iter().copied().skip(1)));
        blocks.extend(Block::terms(terms));
        Ok(Section::new(standings.id(&self.name()), &entry.question, blocks))
    }

    /// For a terminal, with or without the times.
    pub fn summary(&self, has_times: bool) -> String {
        let Self { entry, standings } = self;
        let heading = format!("{}, study {}: {}", standings.title(), entry.name, entry.question);
        let times = match self.swept() {
            _ if !has_times => String::new(),
            Some(swept) => sweep::all_times(standings, &swept),
            None => {
                let named = |at: &'_ Workload| at.places[0].row.workload.clone();
                let columns = standings.workloads().map(|at| (named(at), at)).collect();
                terminal::table(&tables::times(standings, columns)) + "\n"
            }
        };
        format!("{}\n{times}{}\n", printable(&heading), terminal::list(&self.sentences()))
    }
}

/// How a rival's time compares with that of `reference`, and where it is surely faster. If it is
/// the only rival, the text also says where it is slower.
fn who_leads(swept: &Swept<'_>, reference: &str, rival: &str, is_alone: bool) -> String {
    let families =
        grouped(swept.points().map(|at| &at.workload.places[0].row.workload), PartialEq::eq);
    let scope =
        if let [only] = &families[..] { format!("On {}, ", only[0]) } else { String::new() };
    let ratios =
        swept.points().filter_map(|at| Some(at.workload.ratio_of(rival, reference)?.value));
    let mut text = match [f64::min, f64::max].map(|pick| ratios.clone().reduce(pick).map(times)) {
        [Some(least), Some(most)] => {
            format!("{scope}{rival} takes {least} to {most} the time of {reference}. It is")
        }
        _ => format!("{scope}{rival} is"),
    };
    text += &match places(swept, &|at| at.beats(rival, reference)) {
        Some(places) => format!(" surely faster {places}"),
        None => " nowhere surely faster".to_owned(),
    };
    if let Some(places) = places(swept, &|at| at.beats(reference, rival)).filter(|_| is_alone) {
        text += &format!(". It is slower {places}");
    }
    let is_stopped =
        |at: &Workload| at.beats(reference, rival) && at.ratio_of(rival, reference).is_none();
    if let Some(places) = places(swept, &is_stopped) {
        text += &format!(", and goes over the work budget {places}");
    }
    text + "."
}

/// The points at which something holds, as a phrase, if there are any.
fn places(swept: &Swept<'_>, holds: &dyn Fn(&Workload<'_>) -> bool) -> Option<String> {
    let exceptions = swept.points().filter(|point| !holds(point.workload)).count();
    if exceptions == 0 {
        return Some("throughout".to_owned());
    } else if 4 * exceptions < swept.points().count() {
        return Some(format!("throughout, except {}", places(swept, &|at| !holds(at))?));
    }
    let range = |panel: &Panel| -> Option<String> {
        let is_at =
            |point: &Point, end: Option<&Point>| end.is_some_and(|end| end.name == point.name);
        let stretch = |points: &[Point]| -> String {
            let (first, last) = (&points[0], &points[points.len() - 1]);
            match (is_at(first, panel.points.first()), is_at(last, panel.points.last())) {
                (true, true) => String::new(),
                _ if points.len() == 1 => format!("at {}", first.name),
                (false, true) => format!("from {} on", first.name),
                (true, false) => format!("up to {}", last.name),
                (false, false) => format!("from {} to {}", first.name, last.name),
            }
        };
        let stretches =
            panel.points.split(|point| !holds(point.workload)).filter(|at| !at.is_empty());
        let stretches: Vec<String> = stretches.map(stretch).collect();
        (!stretches.is_empty()).then(|| joined(&stretches))
    };
    let ranges = swept.panels.iter().filter_map(|panel| Some((&panel.name, range(panel)?)));
    let phrase = |group: Vec<(&String, String)>| -> String {
        let panels = joined(&group.iter().map(|&(name, _)| name).collect::<Vec<&String>>());
        match group[0].1.as_str() {
            range if group.len() == swept.panels.len() => range.to_owned(),
            "" => format!("for {panels} throughout"),
            range => format!("for {panels} {range}"),
        }
    };
    let phrases: Vec<String> = grouped(ranges, |a, b| a.1 == b.1).into_iter().map(phrase).collect();
    (!phrases.is_empty()).then(|| phrases.join("; "))
}

/// What each solver gains over the one before it, and the last over the first.
fn step_by_step(standings: &Standings<'_>) -> Vec<String> {
    let (workloads, solvers) = (standings.headline(), &standings.solvers);
    let gain = |before: &str, after: &str| -> Option<String> {
        Some(match mean_ratio(&workloads, before, after)? {
            gain if is_slower(gain) => {
                format!("{after} is {} as fast as {before}", times(gain.value))
            }
            gain if is_slower(Estimate::inverse(gain)) => {
                format!("{after} takes {} as long as {before}", times(gain.inverse().value))
            }
            _ => format!("{after} cannot be told from {before}"),
        })
    };
    let steps = solvers.windows(2).filter_map(|pair| gain(pair[0], pair[1]));
    let whole = gain(solvers[0], solvers[solvers.len() - 1]).filter(|_| solvers.len() > 2);
    let whole = whole.map(|whole| format!("In all, {whole}, as a {}", standings.ranking_scope()));
    steps.chain(whole).map(|sentence| sentence + ".").collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_results::Row;
    use slidebench_results::made_up::{around, results, row, swept_row};

    fn answer(rows: Vec<Row>, swept: &[&str]) -> String {
        let swept = swept.iter().map(ToString::to_string).collect();
        let entry = StudyEntry { name: "s".to_owned(), question: "?".to_owned(), swept };
        let results = results(rows);
        let standings = Standings::all_in(&results).remove(0);
        StudyResults { entry: &entry, standings }.sentences().join(" ")
    }

    /// The solver's times in µs at x = 1, 2, 3 and so on. 0 is over budget.
    fn line(solver: &str, y: u32, micros: [u64; 4]) -> Vec<Row> {
        (1..)
            .zip(micros)
            .map(|(x, at)| swept_row(solver, &[("x", x), ("y", y)], 1000 * at))
            .collect()
    }

    #[test]
    fn says_where_each_solver_pays_and_by_how_much() {
        let rows = [
            [line("plain", 1, [100; 4]), line("plain", 2, [100; 4])],
            [line("never", 1, [200; 4]), line("never", 2, [100, 100, 300, 100])],
            [line("some", 1, [50; 4]), line("some", 2, [200, 100, 80, 50])],
        ];
        assert_eq!(
            answer(rows.concat().concat(), &["x", "y"]),
            "On f, some takes 0.50× to 2.00× the time of plain. It is surely faster for y=1 throughout; for y=2 \
             from x=3 on. On f, never takes 1.00× to 3.00× the time of plain. It is nowhere surely faster."
        );
    }

    #[test]
    fn a_few_exceptions_are_named_in_place_of_the_rule() {
        let plain = [line("plain", 1, [100; 4]), line("plain", 2, [100; 4])];
        let rows = [plain, [line("good", 1, [50; 4]), line("good", 2, [50, 50, 50, 100])]];
        let expected = "It is surely faster throughout, except for y=2 at x=4.";
        assert!(answer(rows.concat().concat(), &["x", "y"]).ends_with(expected));
    }

    #[test]
    fn a_single_rival_is_also_told_where_it_loses_or_is_stopped() {
        let rows = [line("plain", 0, [100; 4]), line("naive", 0, [50, 100, 400, 0])].concat();
        assert_eq!(
            answer(rows, &["x"]),
            "On f, naive takes 0.50× to 4.00× the time of plain. It is surely faster at x=1. It is slower \
             from x=3 on, and goes over the work budget at x=4."
        );
    }

    #[test]
    fn without_a_sweep_each_solver_is_held_against_the_one_before() {
        let times = [("a", 800), ("b", 400), ("c", 401), ("d", 802), ("e", 100)];
        let rows = times.map(|(solver, micros)| row(solver, "f", 9, &around(1000 * micros)));
        assert_eq!(
            answer(rows.into(), &[]),
            "b is 2.00× as fast as a. c cannot be told from b. d takes 2.00× as long as c. e is 8.02× as \
             fast as d. In all, e is 8.00× as fast as a, as a geometric mean over 1 workload."
        );
    }
}
