//! A puzzle that is built at run time, with no board type, goes through the workbench.
//!
//! A walker steps right or down from one point to another, and may break `k` walls. The answer is
//! the fewest walls that stay in the way. It is not symmetric, and has no routes and no markers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::bench::{self, Interleaved, RunLength};
use super::case::ValidBoard;
use super::contestant::Contestant;
use super::fuzz::findings_of;
use super::oracle::{NoAnswer, Oracle};
use super::puzzle::Puzzle;
use crate::catalog::{BenchRequest, Catalog};
use crate::model::*;
use crate::results::Status;

/// The fewest walls on a way from `from` to `to`, both included.
fn walls(grid: &Grid, from: Pos, to: Pos) -> Option<u64> {
    let mut fewest: Vec<Option<u64>> = vec![None; grid.size().width];
    for pos in grid.positions().filter(|pos| (from.y..=to.y).contains(&pos.y) && pos.x >= from.x) {
        let left = pos.x.checked_sub(1).and_then(|x| fewest[x]);
        let before =
            if pos == from { Some(0) } else { left.into_iter().chain(fewest[pos.x]).min() };
        fewest[pos.x] = before.map(|count| count + u64::from(grid[pos] == b'#'));
    }
    fewest[to.x]
}

/// The answer if at most `most_broken` walls are broken, whatever `k` is. A low value is a flaw.
fn answer(board: &dyn ValidBoard, most_broken: i64) -> Answer {
    let Board { grid, numbers, points } = board.to_board();
    let left = |count: u64| Answer::Cost(count.saturating_sub(numbers[0].min(most_broken) as u64));
    walls(&grid, points[0], points[1]).map_or(Answer::Unreachable, left)
}

struct Walker(&'static str, i64);

impl Contestant for Walker {
    fn info(&self) -> Info {
        Info::new(self.0, Kind::Classic, "", Complexity::Linear).without_route()
    }

    fn solve_metered(&self, board: &dyn ValidBoard, _: &mut Meter) -> Result<Answer, Stopped> {
        self.solve_plain(board)
    }

    fn solve_plain(&self, board: &dyn ValidBoard) -> Result<Answer, Stopped> {
        Ok(answer(board, self.1))
    }
}

fn puzzle(
    ask: impl Fn(&dyn ValidBoard) -> Result<Answer, NoAnswer> + Send + Sync + 'static,
) -> Puzzle {
    let tiles = vec![
        Tile::new(b'.', "free", Role::Floor, [0; 3]),
        Tile::new(b'#', "wall", Role::Obstacle, [9; 3]),
    ];
    let constraints = Constraints::new(Size::square(1), Size::square(30));
    let spec = Spec {
        layout: "{height} {width} {k}\n{grid}\n{from.row} {from.column} {to.row} {to.column}\n",
        numbers: vec![Number { name: "k", least: 0, most: 9 }].leak(),
        points: &["from", "to"],
        ..Spec::new(String::from("walls").leak(), "Walls", "walls", tiles.leak(), constraints)
            .without_symmetry()
    };
    let validate =
        move |board: Board| find_markers(&board.grid, spec.tiles).map(|_| Arc::new(board) as _);
    let mut puzzle = Puzzle::new(spec, Box::new(validate), Oracle::new(Box::new(ask)));
    puzzle.add(Box::new(Walker("right", i64::MAX)));
    puzzle.add(Box::new(Walker("breaks-one", 1)));
    let noise = |size, rng: &mut Rng| Grid::from_fn(size, |_| *rng.pick(b".#"));
    puzzle.families.push(Family::new("noise", "", Size::square(1), noise));
    puzzle
}

fn right_oracle(board: &dyn ValidBoard) -> Result<Answer, NoAnswer> {
    Ok(answer(board, i64::MAX))
}

#[test]
fn it_is_fuzzed_and_its_cells_numbers_and_points_are_shrunk() {
    let puzzle = puzzle(right_oracle);
    assert_eq!(findings_of(&puzzle, "right", 2000), []);
    let [finding] = &findings_of(&puzzle, "breaks-one", 2000)[..] else {
        panic!("not one finding")
    };
    let smallest = ["1 2 2\n##\n1 1 1 2\n", "2 1 2\n#\n#\n1 1 2 1\n"];
    assert!(smallest.contains(&finding.input.as_str()), "{}", finding.input);

    let read = |text: &str| puzzle.read(text.as_bytes(), Strictness::Exact, Ends::Seeded(0));
    assert_eq!(read(&finding.input).unwrap().board.to_board().text(&puzzle.spec), finding.input);
    assert!(read("1 2 2\n##\n1 1 1 3\n").is_err() && read("2 1 2\n##\n1 1 1 2\n").is_err());
}

#[test]
fn it_is_raced() {
    let catalog = Catalog::empty().with(puzzle(right_oracle));
    let plan = catalog.plan(&BenchRequest::new(RunLength::Smoke)).unwrap();
    let mut sampler = Interleaved::new(&plan, RunLength::Smoke);
    let rows = bench::run(&plan, &mut sampler, &AtomicBool::new(false), &mut |_| {}).unwrap().rows;
    let statuses: Vec<Status> = rows.iter().map(|row| row.status).collect();
    assert_eq!(statuses, [Status::Ok, Status::WrongAnswer].repeat(2));
}

#[test]
fn a_slow_oracle_is_asked_once_for_a_board_and_may_give_up() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let mut puzzle = puzzle(|board| {
        CALLS.fetch_add(1, Ordering::Relaxed);
        if board.size().cells() > 30 { Err(NoAnswer::GaveUp) } else { right_oracle(board) }
    });
    puzzle.oracle.is_slow = true;
    let calls_after_fuzzing =
        || (findings_of(&puzzle, "breaks-one", 1000).len(), CALLS.load(Ordering::Relaxed));
    let first = calls_after_fuzzing();
    assert_eq!((first.0, calls_after_fuzzing()), (1, first));
    assert!(puzzle.oracle.first_failure.get().is_none());
}

#[test]
fn an_oracle_that_fails_is_recorded_with_its_board_and_no_solver_is_blamed() {
    let puzzle = puzzle(|board| match board.size().width {
        3 => Err(NoAnswer::Failed("it crashed".to_owned())),
        _ => right_oracle(board),
    });
    assert_eq!(findings_of(&puzzle, "right", 500), []);
    let failure = puzzle.oracle.first_failure.get().unwrap();
    assert_eq!((failure.board.size().width, failure.reason.as_str()), (3, "it crashed"));
}
