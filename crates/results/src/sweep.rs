//! The workloads of a sweep in order along its axis, and where one solver overtakes another.

use super::standings::{Standings, Workload, grouped};
use super::{Row, Source};
use slidebench_model::Size;

/// What changes along a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis<'a> {
    Parameter(&'a str),
    Size,
}

/// The results of a sweep.
pub struct Swept<'a> {
    pub axis: Axis<'a>,
    /// There is at least one.
    pub panels: Vec<Panel<'a>>,
}

/// The workloads that differ only along the axis, in its order.
pub struct Panel<'a> {
    /// The family, values and size in which it differs from the other panels. It is empty if this
    /// is the only panel.
    pub name: String,
    pub points: Vec<Point<'a>>,
}

/// One workload of a panel.
pub struct Point<'a> {
    /// The parameter's value, or the side of a square with as many cells.
    pub position: f64,
    /// As a sentence names it: `rocks=5`, or `100x100`.
    pub name: String,
    pub workload: &'a Workload<'a>,
}

/// `before` is surely the faster at one point, and `after` at a later one. Neither is surely the
/// faster at any point in between.
pub struct Crossover<'a> {
    pub before: &'a str,
    pub after: &'a str,
    pub from: &'a Point<'a>,
    pub to: &'a Point<'a>,
}

impl<'a> Swept<'a> {
    /// The sweep of the first parameter, if any workload has it.
    pub fn by_parameters(standings: &'a Standings<'a>, swept: &'a [String]) -> Option<Self> {
        let (first, others) = swept.split_first()?;
        Self::along(Axis::Parameter(first), standings, others)
    }

    /// The sweep of the size, if there are several.
    pub fn by_size(standings: &'a Standings<'a>) -> Option<Self> {
        Self::along(Axis::Size, standings, &[])
            .filter(|swept| swept.panels.iter().any(|panel| panel.points.len() > 1))
    }

    fn along(axis: Axis<'a>, standings: &'a Standings<'a>, others: &[String]) -> Option<Self> {
        let point = |workload: &'a Workload<'a>| -> Option<(Vec<String>, Point<'a>)> {
            let row = Some(workload.rows[0]).filter(|row| row.source == Source::Family)?;
            let (position, name) = match axis {
                Axis::Parameter(name) => (row.parameter(name)?.to_f64(), setting(row, name)?),
                Axis::Size => ((row.size().cells() as f64).sqrt(), row.size().to_string()),
            };
            let mut key = vec![row.workload.clone()];
            key.extend(others.iter().map(|name| setting(row, name).unwrap_or_default()));
            key.extend((axis != Axis::Size).then(|| row.size().to_string()));
            Some((key, Point { position, name, workload }))
        };
        let groups = grouped(standings.workloads().filter_map(point), |a, b| a.0 == b.0);
        let keys: Vec<Vec<String>> = groups.iter().map(|group| group[0].0.clone()).collect();
        let panel = |(group, key): (Vec<(Vec<String>, Point<'a>)>, &Vec<String>)| -> Panel<'a> {
            let differs = |&part: &usize| keys.iter().any(|other| other[part] != key[part]);
            let parts: Vec<&str> = (0..key.len()).filter(differs).map(|at| &key[at][..]).collect();
            let mut points: Vec<Point> = group.into_iter().map(|(_, point)| point).collect();
            points.sort_by(|a, b| a.position.total_cmp(&b.position));
            Panel { name: parts.join(" "), points }
        };
        let panels: Vec<Panel> = groups.into_iter().zip(&keys).map(panel).collect();
        (!panels.is_empty()).then_some(Self { axis, panels })
    }

    pub fn points(&self) -> impl Iterator<Item = &Point<'a>> + Clone {
        self.panels.iter().flat_map(|panel| &panel.points)
    }

    /// One point for each position, in order.
    pub fn positions(&self) -> Vec<&Point<'a>> {
        let mut points: Vec<&Point> = self.points().collect();
        points.sort_by(|a, b| a.position.total_cmp(&b.position));
        points.dedup_by(|a, b| a.name == b.name);
        points
    }

    /// The family, if all the workloads are of one.
    pub fn family(&self) -> Option<&'a str> {
        self.shared(|row| row.workload.as_str())
    }

    /// The size, if all the workloads have one.
    pub fn size(&self) -> Option<Size> {
        self.shared(Row::size)
    }

    fn shared<T: PartialEq>(&self, of: impl Fn(&'a Row) -> T) -> Option<T> {
        let mut values = self.points().map(|point| of(point.workload.rows[0]));
        values.next().filter(|first| values.all(|other| other == *first))
    }
}

fn setting(row: &Row, name: &str) -> Option<String> {
    Some(format!("{name}={}", row.parameter(name)?))
}

impl<'a> Panel<'a> {
    /// The crossovers of every pair of the solvers, in order along the axis.
    pub fn crossovers(&'a self, solvers: &[&'a str]) -> Vec<Crossover<'a>> {
        let mut crossovers: Vec<Crossover> = Vec::new();
        for (index, &one) in solvers.iter().enumerate() {
            for &other in &solvers[..index] {
                let decided = |point: &'a Point<'a>| {
                    let orders = [[one, other], [other, one]];
                    Some((point, orders.into_iter().find(|[a, b]| point.workload.beats(a, b))?[0]))
                };
                let winners: Vec<(&Point, &str)> = self.points.iter().filter_map(decided).collect();
                for pair in winners.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
                    let [(from, before), (to, after)] = [pair[0], pair[1]];
                    crossovers.push(Crossover { before, after, from, to });
                }
            }
        }
        let place = |at: &Crossover| [at.from.position, at.to.position];
        crossovers.sort_by(|a, b| place(a).partial_cmp(&place(b)).expect("positions are finite"));
        crossovers
    }
}
