//! What a report says of instructions, misses and branches.

use std::fmt;

use super::answers::{Named, Scope};
use super::document::{Block, Cell, Section, Table, Tags};
use super::puzzle_results::Names;
use super::reason::Reason;
use super::text::{self, printable, round_number, times};
use super::{ReportError, plot, terminal};
use slidebench_results::ratio::Outcome;
use slidebench_results::standings::{Standings, Workload, grouped};
use slidebench_results::stats::geometric_mean;
use slidebench_results::{Clock, FunctionCost, Profile, Profiler, Row};

/// A second count is named if it costs this share of what the first does.
const WORTH_NAMING: f64 = 0.3;
/// Functions are listed for at most so many solvers.
const MOST_LISTED: usize = 3;
const FUNCTIONS: &str = "Where each spends its instructions";

/// One count in which one profile exceeds another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Excess {
    count: usize,
    less: f64,
    more: f64,
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([more, less], name) =
            ([self.more, self.less].map(round_number), Profile::NAMES[self.count]);
        match self.less {
            0.0 => write!(f, "{more} {name} against none"),
            _ => {
                write!(f, "{} as many {name} ({more} against {less})", times(self.more / self.less))
            }
        }
    }
}

impl Excess {
    /// The counts whose excess has the highest price.
    pub(crate) fn costliest(more: Profile, less: Profile) -> [Option<Self>; 2] {
        let of = |count| Self {
            count,
            less: less.each()[count] as f64,
            more: more.each()[count] as f64,
        };
        let mut all: Vec<Self> = (0..Profile::NAMES.len()).map(of).collect();
        all.sort_by(|a, b| b.price().total_cmp(&a.price()));
        let least = (WORTH_NAMING * all[0].price()).max(0.0);
        [all[0], all[1]].map(|own| (own.price() > least).then_some(own))
    }

    fn price(self) -> f64 {
        (self.more - self.less) * Profile::PRICES[self.count]
    }
}

/// All the counts as one number, at their prices.
pub(crate) fn priced(profile: Profile) -> f64 {
    profile.each().into_iter().zip(Profile::PRICES).map(|(count, price)| count as f64 * price).sum()
}

pub(crate) fn method(Profiler { version, caches, vectors }: &Profiler) -> String {
    format!(
        "Instructions, misses and branches were counted by {version}, with {vectors} vectors. The \
         caches are simulated: {caches}."
    )
}

/// Each solver's counts on one workload, if any has some.
pub(crate) fn table(workload: &Workload<'_>) -> Option<Table> {
    let mut table = Table::new(["solver"].into_iter().chain(Profile::NAMES));
    for row in &workload.rows {
        let Some(profile) = row.profile else { continue };
        let counts = profile.each().map(Some).map(Cell::count);
        table.push_tagged(
            Tags::solver(&row.solver),
            [Cell::text(&row.solver)].into_iter().chain(counts),
        );
    }
    (!table.is_empty()).then_some(table)
}

/// The profiles of one puzzle on one clock, on the workloads of its main ranking.
pub(crate) struct Profiles<'a> {
    pub(crate) standings: &'a Standings<'a>,
    pub(crate) scope: Scope<'a>,
    /// Those that have a profile, from the fastest down.
    pub(crate) solvers: Vec<&'a str>,
    /// The one that the others' counts are divided by.
    pub(crate) base: &'a str,
}

impl<'a> Profiles<'a> {
    pub(crate) fn of(standings: &'a Standings<'a>) -> Option<Self> {
        let mut scope = Scope::headline(standings);
        scope.workloads.retain(|named| named.workload.rows.iter().any(|row| row.profile.is_some()));
        let workloads = scope.all();
        let has_one = |solver: &&str| workloads.iter().any(|at| profile_of(at, solver).is_some());
        let ranked = standings.ranking(&workloads).into_iter().map(|rank| rank.solver);
        let solvers: Vec<&str> = ranked.filter(has_one).collect();
        let base = Some(standings.base).filter(has_one).or(solvers.first().copied())?;
        Some(Self { standings, scope, solvers, base })
    }

    /// Two solvers' geometric means, over the workloads on which both have a profile.
    pub(crate) fn means(&self, solvers: [&str; 2]) -> Option<[Profile; 2]> {
        let both = |at: &Workload| Some([profile_of(at, solvers[0])?, profile_of(at, solvers[1])?]);
        let pairs: Vec<[Profile; 2]> = self.scope.all().into_iter().filter_map(both).collect();
        let mean = |side: usize| -> Option<Profile> {
            // One is added and taken away again, since a count may be zero.
            let of = |count: usize| {
                let all = pairs.iter().map(|pair| pair[side].each()[count] as f64 + 1.0);
                Some((geometric_mean(all)? - 1.0).round() as u64)
            };
            let [instructions, l1_misses, last_level_misses, mispredictions] =
                [of(0)?, of(1)?, of(2)?, of(3)?];
            Some(Profile { instructions, l1_misses, last_level_misses, mispredictions })
        };
        Some([mean(0)?, mean(1)?])
    }

    /// For a race of two: what differs most between them.
    pub(crate) fn differences(&self) -> Option<String> {
        let [one, other] = self.solvers[..] else { return None };
        let [first, second] = self.means([one, other])?;
        let clause = |solver: &str, more: Profile, less: Profile, most: usize| {
            let all = Excess::costliest(more, less).into_iter().flatten().take(most);
            let large = all.filter(|own| own.price() > 0.01 * priced(less));
            let each: Vec<String> = large.map(|own| own.to_string()).collect();
            (!each.is_empty()).then(|| format!("{solver} has {}", each.join(" and ")))
        };
        let [(cheap, less), (costly, more)] = match priced(first) < priced(second) {
            true => [(one, first), (other, second)],
            false => [(other, second), (one, first)],
        };
        let place = self.scope.describe();
        let Some(most) = clause(costly, more, less, 2) else {
            return Some(format!("The counts of {one} and {other} hardly differ {place}."));
        };
        let but = clause(cheap, less, more, 1).map(|rest| format!(" But {rest}."));
        Some(format!("What differs most {place}: {most}.{}", but.unwrap_or_default()))
    }

    /// Each solver's functions, by their mean share of its instructions.
    fn functions(&self) -> Option<Table> {
        let mut table = Table::new(["solver", "share", "function"]);
        for solver in self.solvers.iter().filter(|_| self.solvers.len() <= MOST_LISTED) {
            let rows = self.scope.all().into_iter().filter_map(|workload| workload.row(solver));
            let rows: Vec<&Row> = rows.filter(|row| row.profile.is_some()).collect();
            let shares = rows.iter().flat_map(|row| {
                let all =
                    (rows.len() as u64 * row.profile.map_or(1, |own| own.instructions)) as f64;
                row.functions
                    .iter()
                    .map(move |own: &FunctionCost| (&own.name, own.instructions as f64 / all))
            });
            let sum = |same: Vec<(&'a String, f64)>| (same[0].0, same.iter().map(|at| at.1).sum());
            let mut shares: Vec<(&String, f64)> =
                grouped(shares, |a, b| a.0 == b.0).into_iter().map(sum).collect();
            shares.sort_by(|a, b| b.1.total_cmp(&a.1));
            for (name, share) in shares.into_iter().filter(|&(_, share)| share >= 0.01) {
                let share = Cell::number(format!("{:.0}%", 100.0 * share), share);
                table.push_tagged(
                    Tags::solver(solver),
                    [Cell::text(solver), share, Cell::text(short_name(name))],
                );
            }
        }
        (!table.is_empty()).then_some(table)
    }

    /// A sentence for each solver that is slower than the base solver with no more steps, or faster
    /// with no fewer. It is on the workload with the widest such gap.
    fn disagreements(&self) -> Vec<String> {
        let base = self.base;
        let on = |solver: &str, Named { name, workload }: &Named| -> Option<(f64, String)> {
            let ratio = workload.ratio(solver, base)?;
            let [fast, slow] = match ratio.outcome() {
                Outcome::Faster => [solver, base],
                Outcome::Slower => [base, solver],
                Outcome::Same | Outcome::Undecided => return None,
            };
            let steps =
                |solver: &str| profile_of(workload, solver).and(workload.row(solver)?.all_steps());
            (steps(slow)? <= steps(fast)?).then_some(())?;
            let (time, steps) = (text::of_the_time(ratio), times(steps(solver)? / steps(base)?));
            let reason = Reason::of(workload, fast, slow)?;
            let sentence = format!(
                "On {name}, {solver} takes {time} of {base} with {steps} the steps: {slow} {reason}."
            );
            Some((ratio.figure().ln().abs(), sentence))
        };
        let widest = |solver: &&str| {
            let all = self.scope.workloads.iter().filter_map(|named| on(solver, named));
            all.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, sentence)| sentence)
        };
        self.solvers.iter().filter_map(widest).collect()
    }

    /// Each solver's counts over those of the base solver.
    fn ratios(&self) -> Table {
        let mut table = Table::new(["solver"].into_iter().chain(Profile::NAMES));
        for &solver in &self.solvers {
            let cells = self.over_base(solver).map(|ratio| Cell::optional(ratio, times));
            table.push_tagged(Tags::solver(solver), [Cell::text(solver)].into_iter().chain(cells));
        }
        table
    }

    pub(crate) fn over_base(&self, solver: &str) -> [Option<f64>; 4] {
        let means = self.means([solver, self.base]);
        std::array::from_fn(|count| {
            let [own, base] = means?.map(|profile| profile.each()[count] as f64);
            (base > 0.0).then(|| own / base)
        })
    }

    /// The counts themselves for one workload, and else their ratios.
    fn counts(&self) -> (String, Table) {
        let place = self.scope.describe();
        let unit = match self.scope.all()[0].rows[0] {
            Row { queries: Some(_), .. } => "a query",
            Row { clock: Clock::WholeProcess, .. } => "a board, without the start of the process,",
            _ => "a board",
        };
        match (&self.scope.all()[..], table(self.scope.all()[0])) {
            ([_], Some(table)) => (format!("The counts for {unit} {place}:"), table),
            _ => (format!("The counts over those of {}, {place}:", self.base), self.ratios()),
        }
    }

    pub(crate) fn section(&self) -> Result<Section, ReportError> {
        let standings = self.standings;
        let sentences = self.differences().into_iter().chain(self.disagreements());
        let mut blocks = Vec::from_iter(Block::list(sentences.collect()));
        if self.solvers.len() > 1 {
            let title = format!("{}: time and what is behind it", standings.title());
            let svg = plot::profiles(self, &title)?;
            blocks.push(Block::Figures(vec![standings.plot("profile", title, svg)]));
        }
        let (caption, counts) = self.counts();
        blocks.extend([Block::Note(caption), Block::Table(counts)]);
        if let Some(table) = self.functions() {
            blocks.extend([Block::Note(format!("{FUNCTIONS}:")), Block::Table(table)]);
        }
        let heading = format!("{}, instructions, misses and branches", standings.title());
        Ok(Section::new(standings.id("profile"), heading, blocks))
    }

    /// Its tables for a terminal.
    pub(crate) fn summary(&self) -> String {
        let (caption, counts) = self.counts();
        let functions =
            self.functions().map(|all| format!("{FUNCTIONS}:\n{}\n", terminal::table(&all)));
        format!(
            "{}\n{}\n{}",
            printable(&caption),
            terminal::table(&counts),
            functions.unwrap_or_default()
        )
    }
}

fn profile_of(workload: &Workload<'_>, solver: &str) -> Option<Profile> {
    workload.row(solver)?.profile
}

/// A function's name, with only the last three parts of its path, and types without theirs.
fn short_name(name: &str) -> String {
    let most = if name.starts_with('<') { 1 } else { 3 };
    let shorten = |path: &str| -> String {
        let parts: Vec<&str> = path.split("::").collect();
        // What follows a bracket, as in `>::solve`, is kept whole.
        let cut = if parts[0].is_empty() { 0 } else { parts.len().saturating_sub(most) };
        parts[cut..].join("::")
    };
    name.split_inclusive(['<', '>', ' ', '(']).map(shorten).collect()
}

#[cfg(test)]
mod tests {
    use super::short_name;

    #[test]
    fn a_name_loses_only_the_start_of_its_paths() {
        let names = ["<a::b::Dial as c::Solver<d::Ice>>::solve", "a::b::dial::Ring::pop", "memset"];
        assert_eq!(
            names.map(short_name),
            ["<Dial as Solver<Ice>>::solve", "dial::Ring::pop", "memset"]
        );
    }
}
