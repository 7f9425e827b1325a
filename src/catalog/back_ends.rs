//! The tuned solvers on every vector back end, not only the one that this processor would pick.

use rayon::prelude::*;

use super::*;
use crate::model::{
    Answer, Board, BoardType, Budget, Grid, Meter, Pos, Size, Solver, Symmetry, every_level,
};
use crate::workbench::fuzz;
use crate::workbench::roster::contestant;
use crate::workbench::verify::{MeteredRun, run_plain};

/// Each back end three times: with its defaults, switching to batches after a few stops, and
/// switching at once.
fn ice_back_ends() -> Vec<ice::solvers::Simd> {
    every_level().into_iter().flat_map(ice_switching_points).collect()
}

fn ice_switching_points(level: fearless_simd::Level) -> [ice::solvers::Simd; 3] {
    let usual = ice::solvers::Simd::default().initial_cells;
    [usual, 70, 0].map(|initial_cells| ice::solvers::Simd { level, initial_cells })
}

/// Each back end twice: with its defaults, and switching to tiles at once.
fn laser_back_ends() -> Vec<laser::solvers::Bitboard> {
    let usual = laser::solvers::Bitboard::default().few_beams;
    let with = |level| [usual, 0].map(|few_beams| laser::solvers::Bitboard { level, few_beams });
    every_level().into_iter().flat_map(with).collect()
}

fn check<P: BoardType>(
    roster: &Roster<P>,
    solvers: &[impl Solver<P> + std::fmt::Debug + Clone],
    grid: Grid,
) {
    let case = roster.puzzle.case(Board::around(grid, &P::SPEC)).unwrap();
    for solver in solvers {
        let meter = Meter::new(Budget::for_claim(solver.info().complexity, case.size()));
        let erased = contestant(solver.clone());
        let outcomes = [
            MeteredRun::checked(&*erased, &case, meter).outcome,
            run_plain(&*erased, &*case.board),
        ];
        assert_eq!(outcomes, [Ok(case.expected), Ok(case.expected)], "{solver:?}\n{case:?}");
    }
}

/// Checks boards whose one side has every length up to just over two vectors, or is near three or
/// four vectors. The other side is very short or next to 16, 32 or 64. Each board is also
/// transposed.
fn check_boundary_sizes<P: BoardType>(
    roster: &Roster<P>,
    solvers: &[impl Solver<P> + std::fmt::Debug + Clone],
) {
    (1..=135).chain(191..=194).chain(255..=258).collect::<Vec<usize>>().into_par_iter().for_each(
        |long| {
            for (turn, short) in [2, 7, 15, 16, 17, 31, 32, 33, 63, 64, 65].into_iter().enumerate()
            {
                let family = roster.families()[(long + turn) % roster.families().len()];
                if let Ok(board) = family.generate::<P>(Size::new(long, short), 0) {
                    check(roster, solvers, board.to_grid());
                    check(roster, solvers, board.to_grid().turned(Symmetry::numbered(4)));
                }
            }
        },
    );
}

#[test]
fn every_back_end_is_right_across_the_boundaries() {
    check_boundary_sizes(&ice(), &ice_back_ends());
    check_boundary_sizes(&laser(), &laser_back_ends());
}

#[test]
#[ignore = "takes long"]
fn every_back_end_passes_fuzzing() {
    for solver in ice_back_ends() {
        assert_eq!(
            fuzz::findings_of(&Roster::new(ice::rules::oracle).solver(solver).puzzle, "simd", 3000),
            []
        );
    }
    for solver in laser_back_ends() {
        assert_eq!(
            fuzz::findings_of(
                &Roster::new(laser::rules::oracle).solver(solver).puzzle,
                "bitboard",
                3000
            ),
            []
        );
    }
}

/// One line with `first` and `last` at its ends, laid down in all eight ways.
fn lines(len: usize, first: u8, middle: u8, last: u8) -> impl Iterator<Item = Grid> {
    let mut line = Grid::filled(Size::new(len, 1), middle);
    (line[Pos::new(0, 0)], line[Pos::new(len - 1, 0)]) = (first, last);
    (0..8).map(move |number| line.turned(Symmetry::numbered(number)))
}

#[test]
fn a_slide_or_a_beam_of_any_length_is_right() {
    let (ice, ice_solvers, laser, laser_solvers) =
        (ice(), ice_back_ends(), laser(), laser_back_ends());
    for len in (2..200).chain([Size::MAX_SIDE]) {
        lines(len, b'T', b'9', b'E').for_each(|grid| check(&ice, &ice_solvers, grid));
        lines(len, b'C', b'.', b'C').for_each(|grid| check(&laser, &laser_solvers, grid));
    }
}

/// Only on a large board is a square around the start searched first, and fuzzing draws few of those.
#[test]
fn a_near_exit_is_right_wherever_the_best_route_strays() {
    let (roster, solvers) = (ice(), ice_switching_points(fearless_simd::Level::new()));
    let families = [
        generators::ice::RANDOM,
        generators::ice::ZEROS,
        generators::ice::CLIFFS,
        generators::ice::SPARSE,
    ];
    (0..400_usize).into_par_iter().for_each(|seed| {
        let board: Ice = families[seed % 4].generate(Size::new(90, 110), seed as u64).unwrap();
        let (mut grid, start) = (board.to_grid(), board.start());
        grid[board.exit()] = b'0';
        grid[Pos::new(start.x.abs_diff(seed / 4 % 6), start.y.abs_diff(1 + 2 * (seed / 24 % 3)))] =
            b'E';
        if Ice::from_grid(grid.clone()).is_ok() {
            check(&roster, &solvers, grid);
        }
    });
}

#[test]
fn the_tuned_ice_solver_prepares_no_more_than_it_needs() {
    let scanned = |board: &Ice| {
        let mut meter = Meter::new(Budget::UNLIMITED);
        assert_eq!(
            ice::solvers::Simd::default().solve(board, &mut meter),
            Ok(ice::rules::oracle(board))
        );
        meter.work().scanned as usize
    };
    let size = Size::square(300);
    let near = generators::ice::RANDOM.set("goal", 3).unwrap();
    let winding = generators::ice::SNAKE.set("gap", 20).unwrap();
    for (family, seed) in
        [near, winding].into_iter().flat_map(|at| (0..5).map(move |seed| (at, seed)))
    {
        assert!(
            4 * scanned(&family.generate(size, seed).unwrap()) < size.cells(),
            "{} {seed}",
            family.name
        );
    }
}

#[test]
fn a_corridor_that_is_a_ring_ends() {
    // From the start there is one move, and from each stop after it. The exit is shut off.
    let board = "7 6\nHHRHHHH\nHT111RH\nHH1H1HH\nHR111HH\nHHHHRHH\nEHHHHHH\n";
    let grid = Board::parse(board, &Ice::SPEC).unwrap().grid;
    (0..8).for_each(|number| {
        check(&ice(), &ice_back_ends(), grid.turned(Symmetry::numbered(number)))
    });
}

#[test]
fn answers_past_sixteen_and_twenty_four_bits_are_right() {
    let snake = generators::ice::SNAKE.generate::<Ice>(Size::new(Size::MAX_SIDE, 101), 0).unwrap();
    assert!(ice::rules::oracle(&snake) > Answer::Cost(1 << 24));
    check(&ice(), &[ice::solvers::Simd::default()], snake.to_grid());
    let zigzag = generators::laser::ZIGZAG.generate::<Laser>(Size::square(400), 0).unwrap();
    assert!(laser::rules::oracle(&zigzag) > Answer::Cost(1 << 16));
    check(&laser(), &laser_back_ends(), zigzag.to_grid());
}
