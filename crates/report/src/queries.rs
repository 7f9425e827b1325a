//! What a report says of many queries on one map: from how many each preparation has paid for itself.

use super::ReportError;
use super::answers::{Named, Scope};
use super::document::{Block, Cell, Figure, Highlight, Section, Table, Tags};
use super::plot::{self, MOST_LINES, Price};
use super::puzzle_results::Names;
use super::terminal;
use super::text::{self, grouped_digits, joined, printable};
use slidebench_results::Clock;
use slidebench_results::payoff::{self, Choice, Costs, Payoff};
use slidebench_results::standings::{Standings, Workload};

const QUESTION: &str = "When does preparing pay?";
/// A plot of single points has room for so many names, and a table for so many solvers and workloads.
const MOST_POINTS: usize = 10;
const MOST_COLUMNS: usize = 8;
const MOST_WORKLOADS: usize = 20;

/// The solvers that have answered all the queries of the main ranking.
pub(crate) struct Preparing<'a> {
    standings: &'a Standings<'a>,
    scope: Scope<'a>,
    /// The fastest at a query first.
    costs: Vec<Costs<'a>>,
    /// Those of GPPC entries on the same workloads.
    entries: Vec<Costs<'a>>,
}

fn all_costs<'a>(standings: &Standings<'a>, workloads: &[&Workload<'_>]) -> Vec<Costs<'a>> {
    let mut all: Vec<Costs> =
        standings.solvers.iter().filter_map(|solver| Costs::of(workloads, solver)).collect();
    all.sort_by(|a, b| a.query_ns.total_cmp(&b.query_ns));
    all
}

fn captioned((caption, table): (String, Table)) -> [Block; 2] {
    [Block::Note(format!("{caption}:")), Block::Table(table)]
}

impl<'a> Preparing<'a> {
    /// It is `None` if no solver was timed on queries. `others` may have the entries.
    pub(crate) fn of(standings: &'a Standings<'a>, others: &'a [Standings<'a>]) -> Option<Self> {
        let mut scope = Scope::headline(standings);
        scope
            .workloads
            .retain(|named| named.workload.rows.iter().any(|row| row.prepare_ns.is_some()));
        let costs = all_costs(standings, &scope.all());
        let is_entries = |other: &&Standings| {
            other.puzzle == standings.puzzle && other.clock == Clock::SelfReported
        };
        let of_entries = |other: &'a Standings<'a>| -> Option<Vec<Costs<'a>>> {
            let same = |own: &Workload| {
                other.workloads().find(|at| (at.name, at.size) == (own.name, own.size))
            };
            Some(all_costs(other, &scope.all().into_iter().map(same).collect::<Option<Vec<_>>>()?))
        };
        let entries = others.iter().find(is_entries).and_then(of_entries).unwrap_or_default();
        (standings.clock == Clock::InProcess && !costs.is_empty()).then_some(Self {
            standings,
            scope,
            costs,
            entries,
        })
    }

    /// The solver that the others must make up for their preparing against: the report's base solver,
    /// unless another prepares far less.
    fn base(&self) -> &'a str {
        let usual = self.costs.iter().find(|own| own.solver == self.standings.base);
        let least = self
            .costs
            .iter()
            .min_by(|a, b| a.prepare_ns.total_cmp(&b.prepare_ns))
            .expect("there is one");
        usual
            .filter(|own| !own.prepares() || own.prepare_ns < 2.0 * least.prepare_ns)
            .unwrap_or(least)
            .solver
    }

    fn choices(&self) -> Vec<Choice<'a>> {
        payoff::choices(&self.costs, &self.scope.all())
    }

    /// Which solver takes the least time in all, as the queries add up.
    pub(crate) fn answer(&self) -> Option<Highlight> {
        let (choices, place) = (self.choices(), self.scope.describe());
        let (first, later) = choices.split_first().filter(|_| self.costs.len() > 1)?;
        let from =
            |choice: &Choice| format!("{} from {}", choice.solver, text::queries(choice.from));
        let claim = match later {
            [] => format!(
                "{} takes the least time in all, for one query or for many, {place}.",
                first.solver
            ),
            _ => format!(
                "{} takes the least time in all for one query, then {}, {place}.",
                first.solver,
                joined(&later.iter().map(from).collect::<Vec<String>>())
            ),
        };
        let last = self.costs.iter().find(|own| own.solver == choices[choices.len() - 1].solver)?;
        let [prepare, query] = [last.prepare_ns, last.query_ns].map(|ns| text::time(ns.round()));
        let evidence =
            format!("{} prepares in {prepare}, and then takes {query} for a query.", last.solver);
        Some(Highlight { claim, evidence })
    }

    fn costs_caption(&self) -> String {
        format!("What each spends {}", self.scope.describe())
    }

    fn costs_table(&self) -> Table {
        let clock = (!self.entries.is_empty()).then_some("clock");
        let mut table =
            Table::new(["solver", "a query", "preparing", "index"].into_iter().chain(clock));
        for (all, own_clock) in
            [(&self.costs, Clock::InProcess), (&self.entries, Clock::SelfReported)]
        {
            for own in all {
                let cells = [
                    Cell::text(own.solver),
                    Cell::optional(Some(own.query_ns.round()), text::time),
                    Cell::optional(Some(own.prepare_ns.round()), text::time),
                    Cell::optional(own.index_bytes.map(f64::round), text::bytes),
                ];
                table.push_tagged(
                    Tags::solver(own.solver),
                    cells.into_iter().chain(clock.map(|_| Cell::text(own_clock))),
                );
            }
        }
        table
    }

    fn payoffs_caption(&self) -> String {
        format!(
            "From how many queries each has paid for its preparing, and takes less time in all than {}",
            self.base()
        )
    }

    fn payoffs_table(&self) -> Table {
        let base = self.base();
        let others = self.standings.solvers.iter().copied().filter(|&solver| solver != base);
        self.by_workload(others.collect(), |solver, some| {
            let pair = Costs::of(some, solver).zip(Costs::of(some, base));
            match pair.map(|(own, other)| own.payoff(&other, some)) {
                Some(Payoff::From(count)) => Cell::number(grouped_digits(count), count as f64),
                Some(Payoff::Never) => Cell::text("never"),
                Some(Payoff::Undecided) => Cell::text("not decided"),
                None => Cell::text("-"),
            }
        })
    }

    fn queries_table(&self) -> Table {
        self.by_workload(self.standings.solvers.clone(), |solver, some| {
            Cell::optional(Costs::of(some, solver).map(|own| own.query_ns.round()), text::time)
        })
    }

    /// A cell for each solver on each workload, or on all together if they are many. The names of
    /// workloads may be long, so they get the lines unless the solvers are too many for columns.
    fn by_workload(
        &self,
        solvers: Vec<&str>,
        cell: impl Fn(&str, &[&Workload<'_>]) -> Cell,
    ) -> Table {
        let own = |Named { name, workload }: &Named<'a>| (name.clone(), vec![*workload]);
        let groups: Vec<(String, Vec<&Workload>)> = match self.scope.workloads.len() {
            ..=MOST_WORKLOADS => self.scope.workloads.iter().map(own).collect(),
            _ => vec![("on average".to_owned(), self.scope.all())],
        };
        if (1..=MOST_COLUMNS).contains(&solvers.len()) {
            let mut table = Table::of_solvers(&solvers);
            for (name, some) in &groups {
                table.push(
                    [Cell::text(name)]
                        .into_iter()
                        .chain(solvers.iter().map(|solver| cell(solver, some))),
                );
            }
            return table;
        }
        let mut table =
            Table::new(["solver"].into_iter().chain(groups.iter().map(|(name, _)| name.as_str())));
        for solver in solvers {
            let cells = groups.iter().map(|(_, some)| cell(solver, some));
            table.push_tagged(Tags::solver(solver), [Cell::text(solver)].into_iter().chain(cells));
        }
        table
    }

    /// The solvers of a plot: these, the base solver, and while there is room the fastest of those
    /// that prepare, and of the rest.
    fn shown(&self, wanted: &[&str], most: usize) -> Vec<Costs<'a>> {
        let is_wanted = |own: &Costs| wanted.contains(&own.solver) || own.solver == self.base();
        let (mut shown, mut rest): (Vec<Costs>, Vec<Costs>) =
            self.costs.iter().copied().partition(is_wanted);
        rest.sort_by_key(|own| !own.prepares());
        shown.extend(rest.into_iter().take(most.saturating_sub(shown.len())));
        shown
    }

    /// `name` begins the names of their files.
    fn figures(&self, name: &str) -> Result<Vec<Figure>, ReportError> {
        let (standings, choices) = (self.standings, self.choices());
        let place = self.scope.subtitle();
        let title = format!("{}: total time", standings.title());
        let shown =
            self.shown(&Vec::from_iter(choices.iter().map(|choice| choice.solver)), MOST_LINES);
        let last_change = choices.last().map_or(1, |choice| choice.from);
        let svg = plot::totals(standings, &shown, last_change, [&title, &place])?;
        let mut figures = Vec::from_iter(svg.map(|svg| standings.plot(name, title, svg)));
        for price in [Price::Memory, Price::Preparing].into_iter().filter(|_| self.costs.len() > 1)
        {
            let front = payoff::front(&self.costs, &self.scope.all(), |own| price.of(own));
            let shown =
                self.shown(&Vec::from_iter(front.iter().map(|own| own.solver)), MOST_POINTS);
            let title = format!("{}: a query against {}", standings.title(), price.name());
            let svg = plot::front(standings, &shown, &front, price, [&title, &place])?;
            figures.extend(
                svg.map(|svg| standings.plot(&format!("{name}-{}", price.name()), title, svg)),
            );
        }
        Ok(figures)
    }

    /// For a study: the first plots and the table of payoffs, and a folded section with the rest.
    /// `name` begins the names of the plots' files.
    pub(crate) fn in_brief(&self, name: &str) -> Result<(Vec<Block>, Section), ReportError> {
        let (mut figures, mut tables) = (self.figures(name)?.into_iter(), self.tables());
        let mut shown = vec![Block::Figures(figures.by_ref().take(2).collect())];
        shown.extend(tables.next().into_iter().flat_map(captioned));
        let mut rest = vec![Block::Figures(figures.collect())];
        rest.extend(tables.flat_map(captioned));
        let heading =
            format!("{}, what each solver spends on many queries", self.standings.title());
        let id = self.standings.id(&format!("{name}-times"));
        Ok((shown, Section::new(id, heading, rest).folded("")))
    }

    fn tables(&self) -> impl Iterator<Item = (String, Table)> {
        // A single workload has a table of its own, with all that its solvers spend.
        let is_many = self.scope.workloads.len() > 1;
        let all = [
            Some((self.payoffs_caption(), self.payoffs_table())),
            is_many.then(|| ("The time for a query".to_owned(), self.queries_table())),
            (is_many
                || !self.entries.is_empty()
                || self.standings.rows().any(|row| row.study.is_some()))
            .then(|| (self.costs_caption(), self.costs_table())),
        ];
        all.into_iter().flatten().filter(|(_, table)| !table.is_empty())
    }

    pub(crate) fn section(&self) -> Result<Section, ReportError> {
        let mut blocks =
            Vec::from_iter(self.answer().map(|answer| Block::Highlights(vec![answer])));
        blocks.push(Block::Figures(self.figures("queries")?));
        blocks.extend(self.tables().flat_map(captioned));
        Ok(Section::new(self.standings.id("queries"), QUESTION, blocks))
    }

    /// Its tables for a terminal.
    pub(crate) fn summary(&self) -> String {
        let of_table = |(caption, table): (String, Table)| {
            format!("{}:\n{}\n", printable(&caption), terminal::table(&table))
        };
        self.tables().map(of_table).collect()
    }
}
