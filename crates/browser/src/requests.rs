//! What a page can ask of the module.

use serde::{Deserialize, Serialize};
use slidebench::catalog;
use slidebench_model::{
    BoardError, Budget, GenerateError, Grid, Kind, Legend, Replay, Size, as_rows,
};
use slidebench_workbench::Puzzle;
use slidebench_workbench::trace::Tracer;

/// A race on a larger board would keep a reader waiting. This holds a game map of 512x512.
const MOST_CELLS: usize = 300_000;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Request {
    List,
    Race { puzzle: String, board: Board, solvers: Vec<String> },
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Board {
    Rows(#[serde(with = "as_rows")] Grid),
    /// The seed is text, since a script's numbers have too few bits for it.
    Seeded {
        family: String,
        size: Size,
        seed: String,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Reply {
    Puzzles(Vec<Offer>),
    Replay(Replay),
    Error(String),
}

/// What a page needs to know of a puzzle.
#[derive(Serialize)]
struct Offer {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    legend: Legend,
    families: Vec<Named>,
    solvers: Vec<Named>,
    /// The solvers that race at first.
    usual: &'static [&'static str],
    most_cells: usize,
}

#[derive(Serialize)]
struct Named {
    name: &'static str,
    about: &'static str,
}

#[derive(Debug, thiserror::Error)]
enum RequestError {
    #[error("the request cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("there is no {0} that is named '{1}'")]
    Unknown(&'static str, String),
    #[error("a seed is a whole number from 0 up")]
    Seed,
    #[error(
        "a board of {0} has more than {MOST_CELLS} cells, which is the most that a page solves"
    )]
    TooLarge(Size),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Generate(#[from] GenerateError),
}

pub(crate) fn reply_to(request: &[u8]) -> Vec<u8> {
    let reply = answer(request).unwrap_or_else(|error| Reply::Error(error.to_string()));
    serde_json::to_vec(&reply).expect("every key is a string")
}

fn answer(request: &[u8]) -> Result<Reply, RequestError> {
    let puzzles = [catalog::ice().puzzle, catalog::laser().puzzle, catalog::walk().puzzle];
    Ok(match serde_json::from_slice(request)? {
        Request::List => Reply::Puzzles(puzzles.iter().map(offer).collect()),
        Request::Race { puzzle, board, solvers } => {
            let found = puzzles.iter().find(|own| own.spec.name == puzzle);
            Reply::Replay(race(
                found.ok_or(RequestError::Unknown("puzzle", puzzle))?,
                board,
                &solvers,
            )?)
        }
    })
}

/// The specimens are left out: some panic, and in a module that cannot be caught.
fn offer(puzzle: &Puzzle) -> Offer {
    let right = puzzle.solvers().into_iter().filter(|info| info.kind != Kind::Specimen);
    Offer {
        name: puzzle.spec.name,
        title: puzzle.spec.title,
        about: puzzle.spec.about,
        legend: Legend::of(&puzzle.spec),
        families: puzzle
            .families
            .iter()
            .map(|own| Named { name: own.name, about: own.about })
            .collect(),
        solvers: right.map(|info| Named { name: info.name, about: info.idea }).collect(),
        usual: puzzle.showcase.map_or(&[], |showcase| showcase.solvers),
        most_cells: MOST_CELLS,
    }
}

fn race(puzzle: &Puzzle, board: Board, solvers: &[String]) -> Result<Replay, RequestError> {
    let check = |size: Size| match size.width.saturating_mul(size.height) {
        ..=MOST_CELLS => Ok(size),
        _ => Err(RequestError::TooLarge(size)),
    };
    let (board, origin) = match board {
        Board::Rows(grid) => (puzzle.validate(grid)?, "your board".to_owned()),
        Board::Seeded { family, size, seed } => {
            let found = puzzle.families.iter().find(|own| own.name == family);
            let found = found.ok_or_else(|| RequestError::Unknown("family", family.clone()))?;
            let seed: u64 = seed.trim().parse().map_err(|_| RequestError::Seed)?;
            (puzzle.generate(found, check(size)?, seed)?, format!("{family} of seed {seed}"))
        }
    };
    let title = format!("{}, {origin} at {}", puzzle.spec.title, check(board.size())?);
    let index = |name: &String| {
        puzzle.position(name).ok_or_else(|| RequestError::Unknown("solver", name.clone()))
    };
    let solvers: Vec<usize> = solvers.iter().map(index).collect::<Result<_, _>>()?;
    let case = puzzle.answered(board).expect("a built-in puzzle has an oracle");
    let budget = Budget::per_cell(Budget::USUAL_PER_CELL, case.size());
    Ok(Tracer::new(puzzle, &case).replay(title, &solvers, budget))
}
