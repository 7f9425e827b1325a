//! One puzzle on one clock, and the names that its headings, figures and sections have in a report.

use super::document::{Figure, Link, Target, Term};
use super::names::{EXPLORERS, PLOTS};
use super::text::{file_names, slug};
use super::{ReportError, picture};
use slidebench_results::standings::{Curve, Standings, grouped};
use slidebench_results::{Clock, FamilyEntry, ReplayEntry, Results, Source, WorstCase};

/// All that a run has on one puzzle on one clock.
pub struct PuzzleResults<'a> {
    pub standings: &'a Standings<'a>,
    pub swept: &'a [String],
    pub replay: Option<&'a ReplayEntry>,
    pub worst_cases: Vec<&'a WorstCase>,
    pub seed: u64,
}

impl<'a> PuzzleResults<'a> {
    pub fn new(results: &'a Results, standings: &'a Standings<'a>) -> Self {
        let is_own =
            |puzzle: &str| puzzle == standings.puzzle && standings.clock == Clock::InProcess;
        Self {
            standings,
            swept: &results.swept,
            replay: results.replays.iter().find(|replay| is_own(&replay.puzzle)),
            worst_cases: results.worst_cases.iter().filter(|at| is_own(&at.puzzle)).collect(),
            seed: results.seed,
        }
    }

    pub(crate) fn is_one_workload(&self) -> bool {
        self.standings.workloads().count() == 1
    }

    pub(crate) fn explorer_link(&self) -> Option<Link> {
        let target = Target::File(explorer_path(self.replay?));
        Some(Link { text: "Step through the searches".to_owned(), target })
    }

    /// The heat maps of two solvers, if the run's replay has both.
    pub(crate) fn heat_maps(&self, solvers: [&str; 2]) -> Result<Option<Figure>, ReportError> {
        let Some(ReplayEntry { replay, family, .. }) = self.replay else { return Ok(None) };
        let [Some(first), Some(second)] = solvers.map(|solver| replay.search(solver)) else {
            return Ok(None);
        };
        let [one, other] = solvers;
        let name = format!("heat-{}-{}", slug(one), slug(other));
        let description = format!("Where {one} and {other} spend their work on {family}");
        let svg = picture::heat_maps(replay, [first, second])?;
        Ok(Some(self.standings.picture(&name, description, svg)))
    }
}

pub(crate) fn explorer_path(entry: &ReplayEntry) -> String {
    format!("{EXPLORERS}/{}.html", slug(&entry.puzzle))
}

/// What a report calls the parts of one puzzle's standings.
pub trait Names<'a> {
    fn title(&self) -> String;
    /// The name of a section or a file. `name` must be safe as one.
    fn id(&self, name: &str) -> String;
    fn curve_id(&self, curve: &Curve<'_>) -> String;
    fn plot(&self, name: &str, description: String, svg: String) -> Figure;
    fn picture(&self, name: &str, description: String, svg: String) -> Figure;
    /// The idea of each of these solvers, once.
    fn ideas<'s>(&self, solvers: impl IntoIterator<Item = &'s str>) -> Vec<Term>;
    /// The family of a curve, whatever its parameters.
    fn family_of(&self, curve: &Curve<'_>) -> Option<&'a FamilyEntry>;
    /// What a curve's boards look like. A family's description holds for its default values only.
    fn about(&self, curve: &Curve<'_>) -> Option<String>;
}

impl<'a> Names<'a> for Standings<'a> {
    fn title(&self) -> String {
        let title = self.entry.map_or(self.puzzle, |entry| &entry.title);
        match self.clock {
            Clock::InProcess => title.to_owned(),
            Clock::WholeProcess => format!("{title}, as whole processes"),
            Clock::SelfReported => format!("{title}, GPPC entries by their own clock"),
        }
    }

    fn id(&self, name: &str) -> String {
        match self.clock {
            Clock::InProcess => format!("{}-{name}", slug(self.puzzle)),
            clock => format!("{}-{clock}-{name}", slug(self.puzzle)),
        }
    }

    fn curve_id(&self, curve: &Curve<'_>) -> String {
        self.id(&format!("on-{}", curve_slug(self, curve)))
    }

    fn plot(&self, name: &str, description: String, svg: String) -> Figure {
        Figure {
            path: format!("{PLOTS}/{}.svg", self.id(name)),
            description,
            svg,
            is_picture: false,
        }
    }

    fn picture(&self, name: &str, description: String, svg: String) -> Figure {
        Figure { is_picture: true, ..self.plot(name, description, svg) }
    }

    fn ideas<'s>(&self, solvers: impl IntoIterator<Item = &'s str>) -> Vec<Term> {
        let known =
            grouped(solvers.into_iter().filter_map(|name| self.solver(name)), PartialEq::eq);
        known
            .iter()
            .map(|at| Term { name: at[0].name.clone(), meaning: at[0].idea.clone() })
            .collect()
    }

    fn family_of(&self, curve: &Curve<'_>) -> Option<&'a FamilyEntry> {
        let row = Some(curve.workloads[0].rows[0]).filter(|at| at.source == Source::Family)?;
        self.entry?.families.iter().find(|family| family.name == row.workload)
    }

    fn about(&self, curve: &Curve<'_>) -> Option<String> {
        let family = self.family_of(curve)?;
        let start = if curve.name == family.name { "" } else { "By default: " };
        Some(format!("{start}{}", family.about))
    }
}

/// What the files and the section of one of the curves are named by.
pub(crate) fn curve_slug(standings: &Standings<'_>, curve: &Curve<'_>) -> String {
    let start = |own: &Curve| if own.source == Source::Family { "" } else { "file " };
    let is_earlier = |own: &&Curve| (own.name, own.source) != (curve.name, curve.source);
    let so_far = standings.curves.iter().take_while(is_earlier).chain([curve]);
    let names: Vec<String> = so_far.map(|own| format!("{}{}", start(own), own.name)).collect();
    file_names(names.iter().map(String::as_str)).pop().expect("it has a name itself")
}
