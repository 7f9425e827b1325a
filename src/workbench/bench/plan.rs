//! Which workloads a run has.

use std::time::Duration;

use super::Division;
use crate::model::{Family, Grid, Size};
use crate::results::Source;

/// The sides of the square boards that benchmarks use. Both judges' sizes are among them.
const SIDES: [usize; 7] = [20, 50, 100, 200, 500, 1000, 2000];

/// How far a run goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// The two smallest sizes: enough to see that everything runs.
    Smoke,
    /// Five sizes, which reach past the judge's.
    Quick,
    /// Every size.
    Full,
}

impl Scale {
    /// The sizes for a puzzle whose judge has this largest board.
    pub(crate) fn sizes(self, judge: Size) -> Vec<Size> {
        let mut sizes: Vec<Size> = SIDES.map(Size::square).into();
        if !sizes.contains(&judge) {
            sizes.push(judge);
            sizes.sort_by_key(|size| size.cells());
        }
        let up_to_judge = sizes.iter().filter(|size| size.cells() <= judge.cells()).count();
        let end = sizes.len().min((up_to_judge + 1).max(5));
        match self {
            Self::Smoke => sizes[..2].to_vec(),
            Self::Quick => sizes[end.saturating_sub(5)..end].to_vec(),
            Self::Full => sizes,
        }
    }

    pub(crate) fn patience(self) -> Patience {
        match self {
            Self::Full => Patience { up_to: Size::square(500), then: Duration::from_millis(100) },
            _ => Patience { up_to: Size::square(1), then: Duration::from_millis(25) },
        }
    }
}

/// What keeps a run of the default sizes short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// Every solver is run up to this size, and up to the judge's.
    up_to: Size,
    /// On larger ones, how long one board may be expected to take.
    then: Duration,
}

impl Patience {
    pub(super) fn at(self, size: Size, judge: Size) -> Option<Duration> {
        (!size.fits_in(self.up_to) && !size.fits_in(judge)).then_some(self.then)
    }
}

/// Everything that a run measures.
pub struct Plan<'a> {
    pub(crate) divisions: Vec<Division<'a>>,
    /// The seed of each workload's first board.
    pub(crate) seed: u64,
    pub(crate) budget_per_cell: u64,
    /// `None` if the user named the sizes.
    pub(crate) patience: Option<Patience>,
    pub(crate) hunts: bool,
}

impl<'a> Plan<'a> {
    /// The steps for each cell that a solver may take, unless a run says otherwise.
    pub(crate) const BUDGET_PER_CELL: u64 = 400;

    pub(crate) fn workloads(&self) -> impl Iterator<Item = (&Division<'a>, &WorkloadPlan)> {
        self.divisions.iter().flat_map(|division| {
            division.workloads.iter().map(move |workload| (division, workload))
        })
    }

    /// The name of every row, as `puzzle/workload/size/solver`.
    pub fn row_names(&self) -> Vec<String> {
        self.workloads().flat_map(|(division, workload)| division.row_names(workload)).collect()
    }
}

/// The boards of one workload.
#[derive(Clone, Debug)]
pub(crate) struct WorkloadPlan {
    pub(crate) name: String,
    pub(crate) size: Size,
    pub(crate) boards: Boards,
}

#[derive(Clone, Debug)]
pub(crate) enum Boards {
    Generated(Family),
    Given(Grid),
}

impl WorkloadPlan {
    pub(crate) fn generated(family: Family, size: Size) -> Self {
        Self { name: family.name.to_owned(), size, boards: Boards::Generated(family) }
    }

    pub(crate) fn given(name: String, grid: Grid) -> Self {
        Self { name, size: grid.size(), boards: Boards::Given(grid) }
    }

    pub(super) fn source(&self) -> Source {
        match self.boards {
            Boards::Generated(_) => Source::Family,
            Boards::Given(_) => Source::File,
        }
    }

    /// How many boards it rotates through: so many that together they have more branches than a
    /// predictor can learn. It is a power of two, so that samples divide the boards evenly.
    pub(super) fn board_count(&self) -> usize {
        match (&self.boards, self.size.cells()) {
            (Boards::Given(_), _) => 1,
            (_, 1_000_000..) => 2,
            (_, cells) => (100_000 / cells).next_power_of_two().clamp(4, 1024),
        }
    }

    /// A guess at its share of the running time. Only the ratios between workloads matter.
    pub(super) fn weight(&self) -> f64 {
        1.0 + (self.size.cells() as f64 / 50_000.0).min(12.0)
    }
}
