//! One puzzle on one clock, and the names that its headings, figures and sections have in a report.

use super::document::{Figure, Link, Target, Term};
use super::names::{EXPLORERS, PLOTS};
use super::text::{counted, slug};
use super::{ReportError, picture};
use crate::results::standings::{Curve, Standings, grouped};
use crate::results::{Clock, FamilyEntry, ReplayEntry, Results, Source, WorstCase};

/// All that a run has on one puzzle on one clock.
pub(super) struct PuzzleResults<'a> {
    pub(super) standings: &'a Standings<'a>,
    pub(super) swept: &'a [String],
    pub(super) replay: Option<&'a ReplayEntry>,
    pub(super) worst_cases: Vec<&'a WorstCase>,
    pub(super) seed: u64,
}

impl<'a> PuzzleResults<'a> {
    pub(super) fn new(results: &'a Results, standings: &'a Standings<'a>) -> Self {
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

    pub(super) fn is_one_workload(&self) -> bool {
        self.standings.workloads().count() == 1
    }

    pub(super) fn explorer_link(&self) -> Option<Link> {
        let target = Target::File(explorer_path(self.replay?));
        Some(Link { text: "Step through the searches".to_owned(), target })
    }

    /// The heat maps of two solvers, if the run's replay has both.
    pub(super) fn heat_maps(&self, solvers: [&str; 2]) -> Result<Option<Figure>, ReportError> {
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

pub(super) fn explorer_path(entry: &ReplayEntry) -> String {
    format!("{EXPLORERS}/{}.html", slug(&entry.puzzle))
}

impl<'a> Standings<'a> {
    pub(super) fn title(&self) -> String {
        let title = self.entry.map_or(self.puzzle, |entry| &entry.title);
        match self.clock {
            Clock::InProcess => title.to_owned(),
            Clock::WholeProcess => format!("{title}, as whole processes"),
        }
    }

    /// What the main ranking is taken over.
    pub(super) fn ranking_scope(&self) -> String {
        let workloads = counted(self.headline().len() as u64, "workload");
        let at = self.headline_size().map(|size| format!(" at {size}")).unwrap_or_default();
        format!("geometric mean over {workloads}{at}")
    }

    /// The name of a section or a file. `name` must be safe as one.
    pub(super) fn id(&self, name: &str) -> String {
        match self.clock {
            Clock::InProcess => format!("{}-{name}", slug(self.puzzle)),
            clock => format!("{}-{clock}-{name}", slug(self.puzzle)),
        }
    }

    pub(super) fn curve_id(&self, curve: &Curve<'_>) -> String {
        self.id(&format!("on-{}", curve_slug(curve)))
    }

    pub(super) fn plot(&self, name: &str, description: String, svg: String) -> Figure {
        Figure {
            path: format!("{PLOTS}/{}.svg", self.id(name)),
            description,
            svg,
            is_picture: false,
        }
    }

    pub(super) fn picture(&self, name: &str, description: String, svg: String) -> Figure {
        Figure { is_picture: true, ..self.plot(name, description, svg) }
    }

    /// The idea of each of these solvers, once.
    pub(super) fn ideas<'s>(&self, solvers: impl IntoIterator<Item = &'s str>) -> Vec<Term> {
        let known =
            grouped(solvers.into_iter().filter_map(|name| self.solver(name)), PartialEq::eq);
        known
            .iter()
            .map(|at| Term { name: at[0].name.clone(), meaning: at[0].idea.clone() })
            .collect()
    }

    /// The family of a curve, whatever its parameters.
    pub(super) fn family_of(&self, curve: &Curve<'_>) -> Option<&'a FamilyEntry> {
        let row =
            Some(curve.workloads[0].places[0].row).filter(|at| at.source == Source::Family)?;
        self.entry?.families.iter().find(|family| family.name == row.workload)
    }

    /// What a curve's boards look like. A family's description holds for its default values only.
    pub(super) fn about(&self, curve: &Curve<'_>) -> Option<String> {
        let family = self.family_of(curve)?;
        let start = if curve.name == family.name { "" } else { "By default: " };
        Some(format!("{start}{}", family.about))
    }
}

pub(super) fn curve_slug(curve: &Curve<'_>) -> String {
    format!("{}{}", if curve.source == Source::Family { "" } else { "file-" }, slug(curve.name))
}
