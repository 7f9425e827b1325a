//! Fuzzing the chosen solvers of one puzzle.

use rayon::prelude::*;

use super::every::Every;
use super::shard::{SavedCharge, SavedTally, SavedWitness};
use super::tally::{Charge, Culprit, Evidence, Tally, Witness};
use super::{Coverage, Finding, Origin};
use crate::model::{Budget, Grid, Puzzle, Rng, Size, Spec, Strictness, Symmetry, read_board};
use crate::workbench::case::Case;
use crate::workbench::shrink::{Rationed, shrink};
use crate::workbench::verify::{check_metered, check_plain};
use crate::workbench::{Failure, Roster, boards};

/// How many cells shrinking may have solved, over all its trials, for one finding.
const SHRINK_EFFORT: usize = 20_000_000;

/// Some solvers of one puzzle, ready to be fuzzed.
pub struct Campaign<'a>(pub(super) Box<dyn Fuzzable + 'a>);

impl<'a> Campaign<'a> {
    /// `solvers` are indices in the roster.
    pub(crate) fn new<P: Puzzle>(roster: &'a Roster<P>, solvers: Vec<usize>) -> Self {
        Self(Box::new(Chosen { roster, solvers }))
    }

    /// The puzzle's name.
    pub fn puzzle(&self) -> &'static str {
        self.0.spec().name
    }

    /// The names of the solvers.
    pub(crate) fn solvers(&self) -> Vec<&'static str> {
        self.0.coverage(&Tally::default()).solvers
    }

    pub(super) fn findings(&self, tally: &Tally) -> Vec<Finding> {
        tally
            .charges
            .par_iter()
            .map(|(&charge, evidence)| self.0.finding(charge, evidence))
            .collect()
    }
}

pub(super) trait Fuzzable: Sync {
    fn spec(&self) -> Spec;
    fn try_listed(&self, every: &Every, number: u64, tally: &mut Tally);
    fn save(&self, tally: &Tally) -> SavedTally;
    /// It is `None` if the saved tally names what this campaign does not have.
    fn restore(&self, saved: &SavedTally) -> Option<Tally>;
    fn try_case(&self, seed: u64, number: u64, tally: &mut Tally);
    fn try_given(&self, grids: &[Grid]) -> Tally;
    fn coverage(&self, tally: &Tally) -> Coverage;
    fn finding(&self, charge: Charge, evidence: &Evidence) -> Finding;
}

struct Chosen<'a, P> {
    roster: &'a Roster<P>,
    solvers: Vec<usize>,
}

impl<P: Puzzle> Chosen<'_, P> {
    fn name(&self, culprit: Culprit) -> &'static str {
        match culprit {
            Culprit::Oracle => "oracle",
            Culprit::Solver(index) => self.roster.contestants[index].info().name,
        }
    }

    /// The case under each of the symmetries with these numbers.
    fn turned(&self, case: &Case<P>, symmetries: impl Iterator<Item = usize>) -> Vec<Case<P>> {
        let grid = case.board.to_grid();
        let turn = |number: usize| Case::of(self.roster, grid.turned(Symmetry::numbered(number)));
        symmetries.filter_map(turn).collect()
    }

    fn check_oracle(case: &Case<P>, turned: &[Case<P>]) -> Result<(), Failure> {
        let differing = turned.iter().find(|other| other.expected != case.expected);
        differing.map_or(Ok(()), |other| Err(Failure::Asymmetry(other.expected)))
    }

    fn check_solver(&self, index: usize, case: &Case<P>) -> Result<(), Failure> {
        let solver = self.roster.contestants[index].as_ref();
        let budget = Budget::for_claim(solver.info().complexity, case.board.size());
        check_metered(solver, &case.board, case.expected, budget)?;
        check_plain(solver, &case.board, case.expected)
    }

    fn try_board(
        &self,
        origin: Origin,
        number: u64,
        case: &Case<P>,
        turned: &[Case<P>],
        tally: &mut Tally,
    ) {
        let witness = |case: &Case<P>, failure: Failure| -> Witness {
            Witness { grid: case.board.to_grid(), failure, is_legal: case.is_legal(), case: number }
        };
        tally.count(origin, case.board.size(), case.expected);
        if let Err(failure) = Self::check_oracle(case, turned) {
            tally.charge(Culprit::Oracle, witness(case, failure));
        }
        for &index in &self.solvers {
            let failed =
                |case: &Case<P>| Some(witness(case, self.check_solver(index, case).err()?));
            if let Some(witness) = std::iter::once(case).chain(turned).find_map(failed) {
                tally.charge(Culprit::Solver(index), witness);
            }
        }
    }

    /// Shrinks a witness, and says whether it got to the end. A legal board stays legal.
    fn shrunk(&self, charge: Charge, mut witness: Witness, effort: &mut usize) -> (Witness, bool) {
        let mut must_be_legal = witness.is_legal;
        let mut failure_on = |grid: &Grid| -> Option<(Failure, bool)> {
            let case = Case::of(self.roster, grid.clone())?;
            if must_be_legal && !case.is_legal() {
                return None;
            }
            let verdict = match charge.culprit {
                Culprit::Oracle => Self::check_oracle(&case, &self.turned(&case, 1..8)),
                Culprit::Solver(index) => self.check_solver(index, &case),
            };
            let failure = verdict.err().filter(|failure| failure.kind() == charge.kind)?;
            must_be_legal = case.is_legal();
            Some((failure, case.is_legal()))
        };
        let result = shrink(
            &P::SPEC,
            witness.grid.clone(),
            &mut Rationed { effort, fails: |grid: &Grid| failure_on(grid).is_some() },
        );
        // A failure that does not repeat keeps the board on which it was seen.
        let Some((failure, is_legal)) = failure_on(&result.grid) else {
            return (witness, false);
        };
        (witness.grid, witness.failure, witness.is_legal) = (result.grid, failure, is_legal);
        (witness, result.is_minimal)
    }
}

impl<P: Puzzle> Fuzzable for Chosen<'_, P> {
    fn spec(&self) -> Spec {
        P::SPEC
    }

    fn try_listed(&self, every: &Every, number: u64, tally: &mut Tally) {
        // The board's flips are on the list themselves.
        if let Some(case) = Case::of(self.roster, every.grid(number)) {
            self.try_board(Origin::Exhaustive, number, &case, &[], tally);
        }
    }

    fn save(&self, tally: &Tally) -> SavedTally {
        let witness = |one: &Witness| SavedWitness {
            case: one.case,
            board: one.grid.to_string(),
            failure: one.failure.clone(),
        };
        let charges = tally.charges.iter().map(|(charge, evidence)| SavedCharge {
            solver: self.name(charge.culprit).to_owned(),
            hits: evidence.hits,
            witnesses: evidence.witnesses.iter().map(witness).collect(),
        });
        SavedTally {
            solvable: tally.solvable,
            largest: tally.largest,
            origins: tally
                .origins
                .iter()
                .map(|(origin, &boards)| (origin.to_string(), boards))
                .collect(),
            charges: charges.collect(),
        }
    }

    fn restore(&self, saved: &SavedTally) -> Option<Tally> {
        let largest = saved.largest.map(Size::checked).transpose().ok()?;
        let mut tally = Tally { solvable: saved.solvable, largest, ..Tally::default() };
        for (name, &boards) in &saved.origins {
            tally.origins.insert(Origin::named(name, &self.roster.families)?, boards);
        }
        let witness = |one: &SavedWitness| -> Option<Witness> {
            let case =
                Case::new(self.roster, read_board(one.board.as_bytes(), Strictness::Exact).ok()?);
            Some(Witness {
                grid: case.board.to_grid(),
                failure: one.failure.clone(),
                is_legal: case.is_legal(),
                case: one.case,
            })
        };
        for SavedCharge { solver, hits, witnesses } in &saved.charges {
            let mut culprits =
                self.solvers.iter().copied().map(Culprit::Solver).chain([Culprit::Oracle]);
            let culprit = culprits.find(|&culprit| self.name(culprit) == solver)?;
            let charge = Charge { culprit, kind: witnesses.first()?.failure.kind() };
            let witnesses = witnesses.iter().map(witness).collect::<Option<_>>()?;
            tally.charges.insert(charge, Evidence { hits: *hits, witnesses });
        }
        Some(tally)
    }

    fn try_case(&self, seed: u64, number: u64, tally: &mut Tally) {
        let mut rng = Rng::keyed([P::SPEC.name, "fuzz case"], [seed, number]);
        if let Some((origin, case)) = boards::draw(self.roster, number, &mut rng) {
            let turned = self.turned(&case, std::iter::once(rng.between(1, 7)));
            self.try_board(origin, number, &case, &turned, tally);
        }
    }

    fn try_given(&self, grids: &[Grid]) -> Tally {
        let mut tally = Tally::default();
        let cases = grids.iter().filter_map(|grid| Case::of(self.roster, grid.clone()));
        for (number, case) in (0..).zip(cases) {
            self.try_board(Origin::Given, number, &case, &self.turned(&case, 1..8), &mut tally);
        }
        tally
    }

    fn coverage(&self, tally: &Tally) -> Coverage {
        Coverage {
            puzzle: P::SPEC.name,
            solvers: self.solvers.iter().map(|&index| self.name(Culprit::Solver(index))).collect(),
            boards: tally.origins.values().sum(),
            solvable: tally.solvable,
            largest: tally.largest,
            origins: tally.origins.clone(),
        }
    }

    fn finding(&self, charge: Charge, evidence: &Evidence) -> Finding {
        let mut effort = SHRINK_EFFORT;
        let shrunk =
            evidence.witnesses.iter().map(|one| self.shrunk(charge, one.clone(), &mut effort));
        let (witness, is_minimal) =
            shrunk.min_by_key(|(witness, _)| witness.rank()).expect("a charge has a witness");
        let case = Case::of(self.roster, witness.grid.clone()).expect("a witness is a board");
        Finding {
            puzzle: P::SPEC.name,
            solver: self.name(charge.culprit),
            failure: witness.failure,
            route: self.roster.best_route(&case.board, case.expected),
            board: witness.grid,
            expected: case.expected,
            is_legal: witness.is_legal,
            is_minimal,
            hits: evidence.hits,
        }
    }
}
