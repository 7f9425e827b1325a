//! A puzzle as a value: a problem, and whatever else is known of it.
//!
//! A problem file has its problem alone. A built-in puzzle also has an oracle, routes, solvers and
//! families. What needs one of those finds none on a problem file, and so does nothing.

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::sync::Arc;

use slidebench_model::problem::{Board, Cell, Input, Matrix, Problem};
use slidebench_model::{
    Answer, BoardError, Budget, Constraints, Ends, Family, GenerateError, Grid, Info, Kind, Meter,
    Question, ReadError, Reading, Route, Size, Spec, Statement, Strictness, Study, read_with,
};

use crate::case::Untyped;
use crate::verify::{MeteredRun, run_plain};
use crate::{Case, Contestant, ValidBoard, tiles};

/// A puzzle's board type and its oracle.
pub(crate) struct Rules {
    pub(crate) board_type: TypeId,
    pub(crate) validate: Validate,
    pub(crate) oracle: Box<Oracle>,
}

/// Makes a board of a grid.
pub type Validate = fn(Grid) -> Result<Arc<dyn ValidBoard>, BoardError>;

type Oracle = dyn Fn(&dyn ValidBoard) -> Answer + Send + Sync;

pub struct Puzzle {
    pub spec: Spec,
    pub problem: Problem,
    /// The cells that each tile stands for, after the tiles of the points.
    bands: Vec<RangeInclusive<Cell>>,
    pub(crate) rules: Option<Rules>,
    /// The solvers and specimens. The workbench names one by its index here.
    pub contestants: Vec<Box<dyn Contestant>>,
    /// Makes other forms of the specimens' mistakes, which only the judge needs. Each has the name of its specimen.
    pub specimen_forms: Box<dyn Fn() -> Vec<Box<dyn Contestant>> + Send + Sync>,
    /// Makes the boards for mistakes that random ones hardly ever show.
    pub known_traps: fn() -> Vec<Grid>,
    pub families: Vec<Family>,
    pub questions: Vec<Question>,
    pub studies: Vec<Study>,
    /// The patterns of the worst boards that long hunts have found, one on each line.
    pub known_worst: &'static str,
    /// The race that a report replays. Without one, it takes the first family and solvers of its run.
    pub showcase: Option<Showcase>,
    /// The solver that is the fastest on one board, where that is not the tuned one.
    pub quickest: Option<&'static str>,
    /// What a problem package needs beside its tests.
    pub statement: Option<Statement>,
}

/// A few solvers, and a small board on which it is plain how they differ.
#[derive(Clone, Copy)]
pub struct Showcase {
    pub family: &'static str,
    pub size: Size,
    pub solvers: &'static [&'static str],
}

impl Puzzle {
    pub(crate) fn of_rules(spec: Spec, rules: Rules) -> Self {
        Self::new(spec, Problem::of_spec(&spec), Some(rules))
    }

    /// The puzzle of a problem file. A command loads one, whose names then last to its end.
    pub fn of_problem(problem: Problem) -> Self {
        let Problem { name, sizes, .. } = problem;
        let constraints = Constraints::new(sizes.smallest, sizes.largest);
        let spec = Spec::new(name, name, "answer", tiles::of(&problem).leak(), constraints)
            .described_as(format!("A problem file, whose boards are {sizes}.").leak())
            .without_symmetry();
        Self::new(spec, problem, None)
    }

    fn new(spec: Spec, problem: Problem, rules: Option<Rules>) -> Self {
        Self {
            spec,
            bands: tiles::bands(&problem),
            problem,
            rules,
            contestants: Vec::new(),
            specimen_forms: Box::new(Vec::new),
            known_traps: Vec::new,
            families: Vec::new(),
            questions: Vec::new(),
            studies: Vec::new(),
            known_worst: "",
            showcase: None,
            quickest: None,
            statement: None,
        }
    }

    /// Adds a solver. It takes the place of a variant of the same name, so that a new variant in the
    /// catalog cannot break a program that has a solver of its own by that name.
    ///
    /// # Panics
    /// If the puzzle has any other solver of that name.
    pub fn add(&mut self, contestant: Box<dyn Contestant>) {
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
    pub fn add_study(&mut self, study: Study) {
        let is_new = self.studies.iter().all(|other| other.name != study.name);
        assert!(is_new, "{} has two studies named {}", self.spec.name, study.name);
        self.studies.push(study);
    }

    pub fn solvers(&self) -> Vec<Info> {
        self.contestants.iter().map(|contestant| contestant.info()).collect()
    }

    pub fn solver(&self, index: usize) -> &dyn Contestant {
        self.contestants[index].as_ref()
    }

    /// The index of the solver that has this name, or else this alias.
    pub fn position(&self, name: &str) -> Option<usize> {
        let infos = self.solvers();
        let named = infos.iter().position(|info| info.name == name);
        named.or_else(|| infos.iter().position(|info| info.alias == Some(name)))
    }

    /// The right solvers, likely fastest first: a tuned one, and then those that claim the least.
    pub fn by_speed(&self) -> Vec<usize> {
        let infos = self.solvers();
        let mut right: Vec<usize> =
            (0..infos.len()).filter(|&index| infos[index].kind != Kind::Specimen).collect();
        right.sort_by_key(|&index| {
            let Info { name, kind, complexity, .. } = infos[index];
            (Some(name) != self.quickest, kind != Kind::Tuned, complexity)
        });
        right
    }

    /// Whether right answers cost next to nothing, so that boards can be picked from thousands.
    pub fn has_oracle(&self) -> bool {
        self.rules.is_some()
    }

    /// The oracle's answer.
    pub fn answer(&self, board: &dyn ValidBoard) -> Option<Answer> {
        Some((self.rules.as_ref()?.oracle)(board))
    }

    /// The judge's size.
    pub fn largest(&self) -> Size {
        self.problem.sizes.fullest()
    }

    /// The symbols of a board: what solvers get, and what pictures show. A side that is longer than
    /// [`Size::MAX_SIDE`] is cut off there.
    pub fn grid_of(&self, board: &Board) -> Grid {
        let Size { width, height } = board.size();
        Grid::from_fn(Size::new(width.min(Size::MAX_SIDE), height.min(Size::MAX_SIDE)), |pos| {
            let band = || self.bands.partition_point(|band| *band.end() < board.cells[pos]);
            let point = board.points.iter().position(|&point| point == pos);
            self.spec.tiles[point.unwrap_or_else(|| board.points.len() + band())].symbol
        })
    }

    /// The input that a grid of the puzzle's solvers or families is.
    pub fn input_of(&self, grid: &Grid) -> Input {
        let mut cells = [Cell(0); 256];
        (0..)
            .zip(self.spec.tiles)
            .for_each(|(cell, tile)| cells[usize::from(tile.symbol)] = Cell(cell));
        Input(vec![Board::of_cells(Matrix::from_fn(grid.size(), |pos| {
            cells[usize::from(grid[pos])]
        }))])
    }

    /// A board as a program gets it.
    pub fn to_input(&self, board: &dyn ValidBoard) -> Input {
        board.input().cloned().unwrap_or_else(|| self.input_of(&board.to_grid()))
    }

    pub fn validator(&self) -> Validate {
        self.rules.as_ref().expect("only a puzzle with rules has solvers and families").validate
    }

    pub fn validate(&self, board: Grid) -> Result<Arc<dyn ValidBoard>, BoardError> {
        self.validator()(board)
    }

    pub fn generate(
        &self,
        family: &Family,
        size: Size,
        seed: u64,
    ) -> Result<Arc<dyn ValidBoard>, GenerateError> {
        let board = family.draw(&self.spec, size, seed)?;
        self.validate(board).map_err(|error| GenerateError::Invalid(family.name, error))
    }

    /// The test case of a valid board, if there is an oracle.
    pub fn answered(&self, board: Arc<dyn ValidBoard>) -> Option<Case> {
        let expected = self.answer(board.as_ref())?;
        Some(Case {
            is_legal: self.spec.judge.check(board.size(), expected).is_ok(),
            board,
            expected,
        })
    }

    /// The test case of a board, if it is valid and there is an oracle.
    pub fn case(&self, board: Grid) -> Option<Case> {
        self.answered((self.rules.as_ref()?.validate)(board).ok()?)
    }

    /// A route that costs what is expected, from the first solver that can give one.
    pub fn best_route(&self, case: &Case) -> Option<Route> {
        let solvers = self.by_speed().into_iter().map(|index| self.solver(index));
        solvers
            .filter(|solver| solver.info().gives_route && case.expected != Answer::Unreachable)
            .find_map(|solver| {
                let meter = Meter::new(Budget::for_claim(solver.info().complexity, case.size()));
                let run = MeteredRun::checked(solver, case, meter);
                run.outcome.ok().and(run.meter.into_route())
            })
    }

    /// Reads a board. `ends` are used if the text is a map.
    pub fn read(
        &self,
        text: &[u8],
        strictness: Strictness,
        ends: Ends,
    ) -> Result<Reading<Arc<dyn ValidBoard>>, ReadError> {
        if let Some(rules) = &self.rules {
            return read_with(&self.spec, text, strictness, ends, rules.validate);
        }
        Ok(self.problem.read(text, strictness)?.map(|input| {
            let picture = self.grid_of(&input.0[0]);
            Arc::new(Untyped(input, picture)) as _
        }))
    }

    /// The test case of a board, if the judge could send it.
    pub fn legal_case(&self, board: Grid) -> Option<Case> {
        self.case(board).filter(|case| case.is_legal)
    }

    /// The test case of a family's board, if the family has that size .
    pub fn family_case(&self, family: &Family, size: Size, seed: u64) -> Option<Case> {
        self.answered(self.generate(family, size, seed).ok()?)
    }

    pub fn specimens(&self) -> impl Iterator<Item = &dyn Contestant> {
        self.contestants
            .iter()
            .map(Box::as_ref)
            .filter(|solver| solver.info().kind == Kind::Specimen)
    }

    /// The same as [`Puzzle::answered`], but far past the judge's size the fastest solver gives the
    /// answer, since the oracle need not be linear.
    pub fn answered_quickly(&self, board: Arc<dyn ValidBoard>) -> Option<Case> {
        let is_huge = board.size().cells() > 4 * self.spec.judge.largest.cells().max(250_000);
        let fastest = self.by_speed().first().filter(|_| is_huge).map(|&index| self.solver(index));
        match fastest.and_then(|solver| run_plain(solver, board.as_ref()).ok()) {
            Some(expected) => Some(Case { board, expected, is_legal: false }),
            None => self.answered(board),
        }
    }
}
