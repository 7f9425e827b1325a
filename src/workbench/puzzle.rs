//! A puzzle as a value: all that the workbench knows of it.

use std::sync::Arc;

use super::case::{Case, ValidBoard};
use super::contestant::Contestant;
use super::oracle::Oracle;
use super::verify::MeteredRun;
use crate::model::{
    Answer, Board, BoardError, Budget, Family, GenerateError, Info, Kind, Meter, Question, Route,
    Size, Spec, Study,
};
#[cfg(feature = "cli")]
use crate::model::{Ends, Grid, ReadError, Reading, Strictness, read_with};
use crate::sorting::Sorting;

/// Checks a board, and puts it in the form that the puzzle's solvers take.
pub(crate) type Validate =
    Box<dyn Fn(Board) -> Result<Arc<dyn ValidBoard>, BoardError> + Send + Sync>;

/// A puzzle's description and oracle, with any number of solvers, specimens and families.
pub(crate) struct Puzzle {
    pub(crate) spec: Spec,
    validate: Validate,
    pub(crate) oracle: Oracle,
    /// The solvers and specimens. The workbench names one by its index here.
    pub(crate) contestants: Vec<Box<dyn Contestant>>,
    /// Makes other forms of the specimens' mistakes, which only the judge needs. Each has the name of its specimen.
    #[cfg(feature = "cli")]
    pub(crate) specimen_forms: Box<dyn Fn() -> Vec<Box<dyn Contestant>> + Send + Sync>,
    pub(crate) families: Vec<Family>,
    pub(crate) questions: Vec<Question>,
    pub(crate) studies: Vec<Study>,
    /// The patterns of the worst boards that long hunts have found, one on each line.
    #[cfg(feature = "cli")]
    pub(crate) known_worst: &'static str,
    /// The race that a report replays. Without one, it takes the first family and solvers of its run.
    #[cfg(feature = "cli")]
    pub(crate) showcase: Option<super::Showcase>,
    /// What a problem package needs beside its tests.
    #[cfg(feature = "cli")]
    pub(crate) statement: Option<crate::model::Statement>,
}

/// A few solvers, and a small board on which it is plain how they differ.
#[cfg(feature = "cli")]
#[derive(Clone, Copy)]
pub(crate) struct Showcase {
    pub(crate) family: &'static str,
    pub(crate) size: Size,
    pub(crate) solvers: &'static [&'static str],
}

impl Puzzle {
    pub(crate) fn new(spec: Spec, validate: Validate, oracle: Oracle) -> Self {
        Self {
            spec,
            validate,
            oracle,
            contestants: Vec::new(),
            #[cfg(feature = "cli")]
            specimen_forms: Box::new(Vec::new),
            families: Vec::new(),
            questions: Vec::new(),
            studies: Vec::new(),
            #[cfg(feature = "cli")]
            known_worst: "",
            #[cfg(feature = "cli")]
            showcase: None,
            #[cfg(feature = "cli")]
            statement: None,
        }
    }

    /// Adds a solver. It takes the place of a variant of the same name, so that a new variant in the
    /// catalog cannot break a program that has a solver of its own by that name.
    ///
    /// # Panics
    /// If the puzzle has any other solver of that name.
    pub(crate) fn add(&mut self, contestant: Box<dyn Contestant>) {
        let Info { name, is_variant, .. } = contestant.info();
        match self.solvers().iter().position(|other| other.name == name) {
            None => self.contestants.push(contestant),
            Some(index) if self.solver(index).info().is_variant && !is_variant => {
                self.contestants[index] = contestant;
            }
            Some(_) => panic!("{} has two solvers named {name}", self.spec.name),
        }
    }

    /// # Panics
    /// If the puzzle already has one of that name.
    pub(crate) fn add_study(&mut self, study: Study) {
        let is_new = self.studies.iter().all(|other| other.name != study.name);
        assert!(is_new, "{} has two studies named {}", self.spec.name, study.name);
        self.studies.push(study);
    }

    pub(crate) fn solvers(&self) -> Vec<Info> {
        self.contestants.iter().map(|contestant| contestant.info()).collect()
    }

    pub(crate) fn solver(&self, index: usize) -> &dyn Contestant {
        self.contestants[index].as_ref()
    }

    /// The index of the solver that has this name, or else this alias.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        let infos = self.solvers();
        let named = infos.iter().position(|info| info.name == name);
        named.or_else(|| infos.iter().position(|info| info.alias == Some(name)))
    }

    /// The right solvers, likely fastest first: a tuned one, and then those that claim the least.
    pub(crate) fn by_speed(&self) -> Vec<usize> {
        let infos = self.solvers();
        let mut right: Vec<usize> =
            (0..infos.len()).filter(|&index| infos[index].kind != Kind::Specimen).collect();
        right.order_by_key(|&index| (infos[index].kind != Kind::Tuned, infos[index].complexity));
        right
    }

    pub(crate) fn validate(&self, board: Board) -> Result<Arc<dyn ValidBoard>, BoardError> {
        (self.validate)(board)
    }

    pub(crate) fn generate(
        &self,
        family: &Family,
        size: Size,
        seed: u64,
    ) -> Result<Arc<dyn ValidBoard>, GenerateError> {
        let board = family.draw(&self.spec, size, seed)?;
        self.validate(board).map_err(|error| GenerateError::Invalid(family.name, error))
    }

    /// The test case of a valid board, if the oracle answers it.
    pub(crate) fn answered(&self, board: Arc<dyn ValidBoard>) -> Option<Case> {
        let expected = self.oracle.answer(board.as_ref())?;
        Some(Case {
            is_legal: self.spec.judge.check(board.size(), expected).is_ok(),
            board,
            expected,
        })
    }

    /// The test case of a board, if it is valid and the oracle answers it.
    pub(crate) fn case(&self, board: Board) -> Option<Case> {
        self.answered(self.validate(board).ok()?)
    }

    /// A route that costs what is expected, from the first solver that can give one.
    pub(crate) fn best_route(&self, case: &Case) -> Option<Route> {
        let solvers = self.by_speed().into_iter().map(|index| self.solver(index));
        solvers
            .filter(|solver| solver.info().gives_route && case.expected != Answer::Unreachable)
            .find_map(|solver| {
                let meter = Meter::new(Budget::for_claim(solver.info().complexity, case.size()));
                let run = MeteredRun::checked(solver, case, meter);
                run.outcome.ok().and(run.meter.into_route())
            })
    }
}

#[cfg(feature = "cli")]
impl Puzzle {
    /// Reads a board. `ends` are used if the text is a map.
    pub(crate) fn read(
        &self,
        text: &[u8],
        strictness: Strictness,
        ends: Ends,
    ) -> Result<Reading<Arc<dyn ValidBoard>>, ReadError> {
        let spec = &self.spec;
        if spec.layout == Spec::USUAL_LAYOUT {
            let validate = |grid: Grid| self.validate(Board::around(grid, spec));
            return read_with(spec, text, strictness, ends, validate, |board| {
                board.to_board().grid
            });
        }
        let board = str::from_utf8(text).ok().and_then(|text| Board::parse(text, spec));
        let board = self.validate(board.ok_or(ReadError::OtherLayout { layout: spec.layout })?);
        board.map(Reading::exact).map_err(|cause| ReadError::Invalid { cause })
    }

    /// The test case of a board, if the judge could send it.
    pub(crate) fn legal_case(&self, board: Board) -> Option<Case> {
        self.case(board).filter(|case| case.is_legal)
    }

    /// The test case of a family's board, if the family has that size and the oracle answers it.
    pub(crate) fn family_case(&self, family: &Family, size: Size, seed: u64) -> Option<Case> {
        self.answered(self.generate(family, size, seed).ok()?)
    }

    pub(crate) fn specimens(&self) -> impl Iterator<Item = &dyn Contestant> {
        self.contestants
            .iter()
            .map(Box::as_ref)
            .filter(|solver| solver.info().kind == Kind::Specimen)
    }

    /// The same as [`Puzzle::answered`], but far past the judge's size the fastest solver gives the
    /// answer, since the oracle need not be linear.
    pub(crate) fn answered_quickly(&self, board: Arc<dyn ValidBoard>) -> Option<Case> {
        let is_huge = board.size().cells() > 4 * self.spec.judge.largest.cells().max(250_000);
        let fastest = self.by_speed().first().filter(|_| is_huge).map(|&index| self.solver(index));
        match fastest.and_then(|solver| super::verify::run_plain(solver, board.as_ref()).ok()) {
            Some(expected) => Some(Case { board, expected, is_legal: false }),
            None => self.answered(board),
        }
    }
}
