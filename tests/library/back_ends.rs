//! The tuned solvers on every vector back end, not only the one that this processor would pick.

use rayon::prelude::*;
use slidebench::puzzles::ice::{Ice, solvers::Simd};
use slidebench::puzzles::laser::{Laser, solvers::Bitboard};
use slidebench::workbench::{Roster, fuzz};
use slidebench::{catalog, generators};
use slidebench_model::{
    Answer, BoardType, Budget, Grid, Heading, Meter, Pos, Size, Strictness, Symmetry, every_level,
    read_board,
};
use slidebench_workbench::Contestant;
use slidebench_workbench::verify::{MeteredRun, run_plain};

/// A puzzle that has these solvers alone.
fn with_only<P: BoardType>(
    mut roster: Roster<P>,
    solvers: impl IntoIterator<Item = Box<dyn Contestant>>,
) -> Roster<P> {
    roster.puzzle.contestants = solvers.into_iter().collect();
    roster
}

fn ice() -> Roster<Ice> {
    with_only(catalog::ice(), every_level().into_iter().flat_map(Simd::on_back_end))
}

fn laser() -> Roster<Laser> {
    with_only(catalog::laser(), every_level().into_iter().flat_map(Bitboard::on_back_end))
}

/// The solver as users get it.
fn usual_ice() -> Roster<Ice> {
    let mut roster = catalog::ice();
    roster.puzzle.contestants.retain(|solver| solver.info().name == "simd");
    roster
}

/// Checks both builds of every solver, and returns the answer and the cells that the last one scanned.
fn check<P: BoardType>(roster: &Roster<P>, grid: Grid) -> (Answer, u64) {
    let (case, mut scanned) = (roster.puzzle.case(grid).unwrap(), 0);
    for (index, solver) in roster.puzzle.contestants.iter().enumerate() {
        let meter = Meter::new(Budget::for_claim(solver.info().complexity, case.size()));
        let run = MeteredRun::checked(&**solver, &case, meter);
        let outcomes = [run.outcome, run_plain(&**solver, &*case.board)];
        assert_eq!(outcomes, [Ok(case.expected), Ok(case.expected)], "back end {index}\n{case:?}");
        scanned = run.meter.work().scanned;
    }
    (case.expected, scanned)
}

/// Checks boards whose one side has every length up to just over two vectors, or is near three or
/// four vectors. The other side is very short or next to 16, 32 or 64. Each board is also
/// transposed.
fn check_boundary_sizes<P: BoardType>(roster: &Roster<P>) {
    let families = roster.families();
    (1..=135).chain(191..=194).chain(255..=258).collect::<Vec<usize>>().into_par_iter().for_each(
        |long| {
            for (turn, short) in [2, 7, 15, 16, 17, 31, 32, 33, 63, 64, 65].into_iter().enumerate()
            {
                let family = families[(long + turn) % families.len()];
                if let Ok(board) = family.generate::<P>(Size::new(long, short), 0) {
                    check(roster, board.to_grid());
                    check(roster, board.to_grid().turned(Symmetry::numbered(4)));
                }
            }
        },
    );
}

#[test]
#[ignore = "takes long"]
fn every_back_end_is_right_across_the_boundaries() {
    check_boundary_sizes(&ice());
    check_boundary_sizes(&laser());
}

#[test]
#[ignore = "takes long"]
fn every_back_end_passes_fuzzing() {
    fn findings<P: BoardType>(
        roster: Roster<P>,
        solver: Box<dyn Contestant>,
    ) -> Vec<fuzz::Finding> {
        let name = solver.info().name;
        let roster = with_only(roster, [solver]);
        let campaigns = [roster.campaign_of(&[name]).unwrap()];
        fuzz::run(&campaigns, 1, fuzz::Limit::Cases(3000), &false.into(), &|_| {}).findings
    }
    for solver in ice().puzzle.contestants {
        assert_eq!(findings(catalog::ice(), solver), []);
    }
    for solver in laser().puzzle.contestants {
        assert_eq!(findings(catalog::laser(), solver), []);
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
    let (ice, laser) = (ice(), laser());
    for len in (2..200).chain([Size::MAX_SIDE]) {
        lines(len, b'T', b'9', b'E').for_each(|grid| _ = check(&ice, grid));
        lines(len, b'C', b'.', b'C').for_each(|grid| _ = check(&laser, grid));
    }
}

/// Only on a large board are the times kept in pages, and fuzzing draws few of those.
#[test]
fn a_near_exit_is_right_wherever_the_best_route_strays() {
    let roster = with_only(catalog::ice(), Simd::on_back_end(fearless_simd::Level::new()));
    let families = [
        generators::ice::RANDOM,
        generators::ice::ZEROS,
        generators::ice::CLIFFS,
        generators::ice::SPARSE,
    ];
    (0..400_usize).into_par_iter().for_each(|seed| {
        let board: Ice = families[seed % 4].generate(Size::new(110, 130), seed as u64).unwrap();
        let (mut grid, start) = (board.to_grid(), board.start());
        grid[board.exit()] = b'0';
        grid[Pos::new(start.x.abs_diff(seed / 4 % 6), start.y.abs_diff(1 + 2 * (seed / 24 % 3)))] =
            b'E';
        if Ice::from_grid(grid.clone()).is_ok() {
            check(&roster, grid);
        }
    });
}

#[test]
fn the_tuned_ice_solver_prepares_no_more_than_it_needs() {
    let scanned = |board: &Ice| check(&usual_ice(), board.to_grid()).1 as usize;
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
fn an_exit_that_is_shut_in_spares_the_search_from_the_start() {
    let size = Size::square(300);
    for seed in 0..5 {
        let board: Ice = generators::ice::RANDOM.generate(size, seed).unwrap();
        let (mut grid, exit) = (board.to_grid(), board.exit());
        Heading::ALL.into_iter().for_each(|heading| grid[exit.step(heading)] = b'R');
        let (answer, scanned) = check(&usual_ice(), grid);
        assert_eq!(answer, Answer::Unreachable);
        assert!(10 * scanned < size.cells() as u64, "seed {seed}: {scanned}");
    }
}

#[test]
fn the_search_ends_well_before_an_exit_that_few_slides_lead_to() {
    let ice = catalog::ice().puzzle;
    let expanded = |name: &str| -> u64 {
        let solver = ice.solver(ice.position(name).unwrap());
        let on = |seed| {
            let case = ice.family_case(&generators::ice::SPARSE, Size::square(500), seed).unwrap();
            let run = MeteredRun::checked(solver, &case, Meter::new(Budget::UNLIMITED));
            assert_eq!(run.outcome, Ok(case.expected));
            run.meter.work().expanded
        };
        (0..8).map(on).sum()
    };
    assert!(4 * expanded("simd") < 3 * expanded("two-slides"));
}

#[test]
fn a_corridor_that_is_a_ring_ends() {
    // From the start there is one move, and from each stop after it. The exit is shut off.
    let board = "7 6\nHHRHHHH\nHT111RH\nHH1H1HH\nHR111HH\nHHHHRHH\nEHHHHHH\n";
    let grid = read_board::<Ice>(board.as_bytes(), Strictness::Exact).unwrap().to_grid();
    (0..8).for_each(|number| {
        check(&ice(), grid.turned(Symmetry::numbered(number)));
    });
}

#[test]
fn answers_past_sixteen_and_twenty_four_bits_are_right() {
    let snake = generators::ice::SNAKE.generate::<Ice>(Size::new(Size::MAX_SIDE, 101), 0).unwrap();
    assert!(check(&usual_ice(), snake.to_grid()).0 > Answer::Cost(1 << 24));
    let zigzag = generators::laser::ZIGZAG.generate::<Laser>(Size::square(400), 0).unwrap();
    assert!(check(&laser(), zigzag.to_grid()).0 > Answer::Cost(1 << 16));
}
