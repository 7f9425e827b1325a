//! Which solvers and workloads a run has.

use std::collections::HashSet;

use super::entrant::{Entrant, enter};
use super::profile::Profiling;
use super::timer::Timer;
use super::workload::WorkloadPlan;
use slidebench_model::{Size, Study};
use slidebench_results::{PuzzleEntry, Row, StudyEntry};
use slidebench_workbench::catalog::Build;

/// The sides of the square boards that benchmarks use. Both judges' sizes are among them.
const SIDES: [usize; 7] = [20, 50, 100, 200, 500, 1000, 2000];

/// How far a run goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunLength {
    /// The two smallest sizes: enough to see that everything runs.
    Smoke,
    /// Five sizes, which reach at least the judge's.
    Quick,
    /// The sizes of `Quick` and any smaller ones, with more time for rounds.
    Full,
}

impl RunLength {
    /// The sizes for a puzzle whose judge has this largest board.
    pub fn sizes(self, judge: Size) -> Vec<Size> {
        let mut sizes: Vec<Size> = SIDES.map(Size::square).into();
        if !sizes.contains(&judge) {
            sizes.push(judge);
            sizes.sort_by_key(|size| size.cells());
        }
        let up_to_judge = sizes.iter().filter(|size| size.cells() <= judge.cells()).count();
        let end = up_to_judge.max(5);
        match self {
            Self::Smoke => sizes[..2].to_vec(),
            Self::Quick => sizes[end - 5..end].to_vec(),
            Self::Full => sizes[..end].to_vec(),
        }
    }
}

/// Everything that a run measures.
pub struct Plan<'a> {
    pub puzzles: Vec<PuzzlePlan<'a>>,
    /// The parameters that its workloads sweep, apart from those of the studies.
    pub swept: Vec<String>,
    /// The seed from which those of all the boards follow.
    pub seed: u64,
    pub budget_per_cell: u64,
    pub hunts: bool,
    #[doc(hidden)]
    pub build: Build,
    #[doc(hidden)]
    pub profiling: Option<Profiling>,
}

impl<'a> Plan<'a> {
    pub fn workloads(&self) -> impl Iterator<Item = (&PuzzlePlan<'a>, &WorkloadPlan)> {
        self.puzzles.iter().flat_map(|puzzle| {
            let has_rows = |workload: &&WorkloadPlan| !puzzle.entrants_on(workload).is_empty();
            puzzle.workloads.iter().filter(has_rows).map(move |workload| (puzzle, workload))
        })
    }

    /// The workloads that get rounds of their own.
    pub(crate) fn measured(&self) -> impl Iterator<Item = (&PuzzlePlan<'a>, &WorkloadPlan)> {
        self.workloads().filter(|(part, workload)| self.shared_rows(part, workload).is_none())
    }

    /// For a study's workload, the names of the same rows in the main race, if that has them all.
    /// The study then takes those, so that one quantity has one figure.
    pub(crate) fn shared_rows(
        &self,
        part: &PuzzlePlan<'_>,
        workload: &WorkloadPlan,
    ) -> Option<Vec<String>> {
        let outside = WorkloadPlan { study: None, ..workload.study.and(Some(workload))?.clone() };
        let (name, wanted) = (part.name_of(&outside), part.row_names(&outside));
        let has_all = |main: &PuzzlePlan| {
            main.workloads.iter().any(|own| {
                (own.size, own.queries) == (outside.size, outside.queries)
                    && main.name_of(own) == name
                    && wanted.iter().all(|row| main.row_names(own).contains(row))
            })
        };
        self.puzzles.iter().filter(|main| main.study.is_none()).any(has_all).then_some(wanted)
    }

    /// The name of every row, as `puzzle/workload/size/solver`.
    pub fn row_names(&self) -> Vec<String> {
        self.workloads().flat_map(|(puzzle, workload)| puzzle.row_names(workload)).collect()
    }

    /// Keeps only the rows whose names pass a test.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        for puzzle in &mut self.puzzles {
            let names = puzzle.workloads.iter().flat_map(|workload| puzzle.row_names(workload));
            let dropped: Vec<String> = names.filter(|name| !keep(name)).collect();
            puzzle.dropped.extend(dropped);
        }
    }
}

/// Some solvers of one puzzle, all on one clock, and the workloads to run them on.
pub struct PuzzlePlan<'a> {
    pub(crate) timer: Box<dyn Timer + 'a>,
    pub entrants: Vec<Entrant>,
    /// Each family's workloads are in order of size.
    workloads: Vec<WorkloadPlan>,
    /// The names of the rows that are not wanted.
    dropped: HashSet<String>,
    /// The study that these workloads are, if they are one.
    pub study: Option<StudyEntry>,
}

impl<'a> PuzzlePlan<'a> {
    /// `solvers` are indices among those of the timer.
    pub fn new(
        timer: Box<dyn Timer + 'a>,
        solvers: &[usize],
        workloads: Vec<WorkloadPlan>,
    ) -> Self {
        let entrants = enter(&timer.solvers(), solvers);
        Self { timer, entrants, workloads, dropped: HashSet::new(), study: None }
    }

    /// The same workloads as a study that sweeps these parameters.
    pub fn of_study(mut self, study: &Study, swept: &[String]) -> Self {
        self.workloads.iter_mut().for_each(|workload| workload.study = Some(study.name));
        let (name, question) = (study.name.to_owned(), study.question.to_owned());
        Self { study: Some(StudyEntry { name, question, swept: swept.to_vec() }), ..self }
    }

    pub fn name_of(&self, workload: &WorkloadPlan) -> String {
        format!("{}/{}/{}", self.timer.puzzle().spec.name, workload.label(), workload.size)
    }

    pub fn row_name(&self, workload: &WorkloadPlan, entrant: &Entrant) -> String {
        format!("{}/{}", self.name_of(workload), entrant.name)
    }

    pub(crate) fn entrants_on(&self, workload: &WorkloadPlan) -> Vec<&Entrant> {
        let is_wanted = |one: &&Entrant| !self.dropped.contains(&self.row_name(workload, one));
        self.entrants.iter().filter(is_wanted).collect()
    }

    pub(crate) fn row_names(&self, workload: &WorkloadPlan) -> Vec<String> {
        self.entrants_on(workload).iter().map(|one| self.row_name(workload, one)).collect()
    }

    /// What a report needs to know of the puzzle, if any of the rows is its.
    pub fn describe(&self, rows: &[&Row]) -> Option<PuzzleEntry> {
        let is_own = |row: &&Row| {
            row.puzzle == self.timer.puzzle().spec.name
                && row.clock == self.timer.clock()
                && row.study.as_ref() == self.study.as_ref().map(|study| &study.name)
        };
        let own: Vec<&Row> = rows.iter().copied().filter(is_own).collect();
        let studies = self.study.iter().cloned().collect();
        (!own.is_empty())
            .then(|| PuzzleEntry { studies, ..self.timer.describe(&self.entrants, &own) })
    }
}
