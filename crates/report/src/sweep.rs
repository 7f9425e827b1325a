//! What a report says of a sweep: its plots, who wins where, and each crossover.

use super::document::{Block, Figure, Section, Table, Term};
use super::plot::{self, Measure, Quantity, SweepPlot, WinnerMap};
use super::puzzle_results::Names;
use super::text::{joined, printable};
use super::{ReportError, tables, terminal};
use slidebench_results::standings::{Standings, grouped};
use slidebench_results::sweep::{Axis, Crossover, Panel, Point, Swept};

pub fn report(standings: &Standings<'_>, names: &[String]) -> Result<Option<Section>, ReportError> {
    let Some(swept) = Swept::by_parameters(standings, names) else { return Ok(None) };
    let (heading, scope) = (heading(standings, names), scope(&swept));
    let mut blocks = Vec::from_iter(Block::terms(meanings(standings, names)));
    for (index, solvers) in plot::in_plots(&standings.solvers).enumerate() {
        let mut figures: Vec<Figure> = Vec::new();
        for measure in [Measure::Time, Measure::Work] {
            let plot =
                SweepPlot { standings, swept: &swept, solvers, quantity: Quantity::Own(measure) };
            let title = format!("{heading}: {}", measure.name());
            let name = format!("sweep-{}", measure.numbered(index));
            figures.extend(plot.draw(&title, &scope)?.map(|svg| standings.plot(&name, title, svg)));
        }
        blocks.extend((!figures.is_empty()).then_some(Block::Figures(figures)));
    }
    blocks.extend(Block::list(crossovers(standings, &swept)));
    for panel in &swept.panels {
        blocks
            .extend((!panel.name.is_empty()).then(|| Block::Paragraph(format!("{}:", panel.name))));
        blocks.push(Block::Table(times(standings, panel)));
    }
    Ok(Some(Section::new(standings.id("sweep"), heading, blocks)))
}

/// Its tables for a terminal.
pub fn summary(standings: &Standings<'_>, names: &[String]) -> Option<String> {
    let swept = Swept::by_parameters(standings, names)?;
    let heading = format!("{}. {}", heading(standings, names), scope(&swept));
    let mut text = format!("{}\n{}", printable(&heading), all_times(standings, &swept));
    if standings.solvers.len() > 1 {
        text += &terminal::table(&tables::winners(&WinnerMap::of_sweep(&swept), "the fastest"));
    }
    if let Some(classics) = standings.among_classics()
        && let Some(swept) = Swept::by_parameters(&classics, names)
    {
        text += &format!(
            "\n{}",
            terminal::table(&tables::winners(&WinnerMap::of_sweep(&swept), "the fastest classic"))
        );
    }
    Some(text + "\n")
}

/// The sentences on crossovers, if the run has a sweep.
pub fn crossovers_in(standings: &Standings<'_>, names: &[String]) -> Vec<String> {
    Swept::by_parameters(standings, names)
        .map(|swept| crossovers(standings, &swept))
        .unwrap_or_default()
}

/// The table of times of each panel, for a terminal.
pub(crate) fn all_times(standings: &Standings<'_>, swept: &Swept<'_>) -> String {
    let of_panel = |panel: &Panel| {
        let name =
            if panel.name.is_empty() { String::new() } else { printable(&panel.name) + "\n" };
        format!("{name}{}\n", terminal::table(&times(standings, panel)))
    };
    swept.panels.iter().map(of_panel).collect()
}

/// What the swept parameters mean, for a reader of the figure.
pub(crate) fn meanings(standings: &Standings<'_>, names: &[String]) -> Vec<Term> {
    let family = &standings.curves[0].workloads[0].rows[0].workload;
    let known = names.iter().filter_map(|name| standings.entry?.parameter(family, name));
    known.map(|at| Term { name: at.name.clone(), meaning: at.about.clone() }).collect()
}

fn heading(standings: &Standings<'_>, names: &[String]) -> String {
    format!("{}, by {}", standings.title(), joined(names))
}

/// The family and the size, as far as all the panels share them.
pub fn scope(swept: &Swept<'_>) -> String {
    let family = swept.family().map(|family| format!("On {family}"));
    match (family, swept.size()) {
        (Some(family), Some(size)) => format!("{family} at {size}"),
        (Some(family), None) => family,
        (None, Some(size)) => format!("At {size}"),
        (None, None) if swept.axis == Axis::Size => "By family".to_owned(),
        (None, None) => "By family and size".to_owned(),
    }
}

fn times(standings: &Standings<'_>, panel: &Panel<'_>) -> Table {
    tables::times(standings, panel.points.iter().map(|at| (at.name.clone(), at.workload)).collect())
}

fn crossovers(standings: &Standings<'_>, swept: &Swept<'_>) -> Vec<String> {
    let remark = |at: &Crossover| -> String {
        let is_stopped = |point: &Point, solver: &str| {
            point.workload.row(solver).is_some_and(|own| own.time().is_none())
        };
        let stops = [(at.from, at.after), (at.to, at.before)]
            .into_iter()
            .filter(|&(point, solver)| is_stopped(point, solver));
        stops
            .map(|(point, solver)| {
                format!(
                    " At {}, {solver} is stopped at its budget, and so counts as slower.",
                    point.name
                )
            })
            .collect()
    };
    let same = |a: &Crossover, b: &Crossover| {
        (a.after, &a.from.name, &a.to.name, remark(a))
            == (b.after, &b.from.name, &b.to.name, remark(b))
    };
    let mut sentences: Vec<String> = Vec::new();
    for panel in &swept.panels {
        for group in grouped(panel.crossovers(&standings.solvers), same) {
            let Crossover { after, from, to, .. } = group[0];
            let overtaken = joined(&group.iter().map(|at| at.before).collect::<Vec<&str>>());
            let place =
                if panel.name.is_empty() { String::new() } else { format!(", for {}", panel.name) };
            sentences.push(format!(
                "{after} overtakes {overtaken} between {} and {}{place}.{}",
                from.name,
                to.name,
                remark(&group[0])
            ));
        }
    }
    if sentences.is_empty() && standings.solvers.len() > 1 {
        sentences.push("No crossover was found: no solver is faster than another at one value and slower at another.".to_owned());
    }
    sentences
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_results::Row;
    use slidebench_results::made_up::{results, swept_row};

    /// `a` takes 100 µs at every value of `x`, and `b` these many. 0 is over budget.
    fn rows(y: u32, times: &[(u32, u64)]) -> Vec<Row> {
        let pair = |&(x, micros): &(u32, u64)| {
            [("a", 100), ("b", micros)]
                .map(|(name, at)| swept_row(name, &[("x", x), ("y", y)], 1000 * at))
        };
        times.iter().flat_map(pair).collect()
    }

    fn sentences(rows: Vec<Row>) -> Vec<String> {
        let (results, names) = (results(rows), ["x", "y"].map(String::from));
        let standings = &Standings::all_in(&results)[0];
        crossovers(standings, &Swept::by_parameters(standings, &names).unwrap())
    }

    #[test]
    fn a_crossover_lies_between_two_sure_verdicts_and_spans_the_ties() {
        let times = [(20, 0), (1, 200), (2, 150), (5, 100), (10, 50)];
        assert_eq!(
            sentences(rows(0, &times)),
            [
                "b overtakes a between x=2 and x=10.",
                "a overtakes b between x=10 and x=20. At x=20, b is stopped at its budget, and so counts as slower."
            ]
        );
    }

    #[test]
    fn going_from_a_tie_to_a_lead_is_no_crossover() {
        assert!(sentences(rows(0, &[(1, 101), (2, 50)]))[0].starts_with("No crossover was found"));
    }

    #[test]
    fn a_second_sweep_gives_a_map_with_its_ties() {
        let both = [rows(1, &[(1, 200), (2, 50)]), rows(2, &[(1, 100), (2, 50)])].concat();
        assert_eq!(sentences(both.clone()), ["b overtakes a between x=1 and x=2, for y=1."]);
        let text =
            summary(&Standings::all_in(&results(both))[0], &["x", "y"].map(String::from)).unwrap();
        let lines: Vec<String> =
            text.lines().map(|at| at.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        let map = ["the fastest x=1 x=2", "y=1 a (2.00×) b (2.00×)", "y=2 a = b b (2.00×)"];
        assert!(lines.windows(3).any(|three| three == map), "{text}");
    }
}
