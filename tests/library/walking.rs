//! The rules of walking, and what its solvers promise.

use slidebench::catalog::{self, Catalog};
use slidebench::generators::walk::{RANDOM, ROOMS};
use slidebench::model::{
    Answer, BoardType, Budget, Grid, Kind, Meter, Pos, Query, Route, RouteError, Size, Solver,
    Symmetry,
};
use slidebench::puzzles::walk::Walk;
use slidebench::puzzles::walk::solvers::{
    AStar, Bidirectional, Dijkstra, Hierarchy, Jps, JpsPlus, Landmarks,
};
use slidebench::workbench::Roster;
use slidebench_workbench::Puzzle;
use slidebench_workbench::queries::{Movable, Queries};
use slidebench_workbench::solve::Solvers;

use crate::{board, metered};

fn length(straight: u64, diagonal: u64) -> Answer {
    Answer::Cost(straight * Walk::STRAIGHT + diagonal * Walk::DIAGONAL)
}

/// Has every right solver prepare a map, and checks each answer and route.
fn check_all(puzzle: &Puzzle, queries: &Queries) {
    let right =
        (0..puzzle.contestants.len()).filter(|&at| puzzle.solver(at).info().kind != Kind::Specimen);
    let mut solvers = Solvers::new(puzzle, &right.collect::<Vec<_>>(), Some(&*queries.map), true);
    let mut copy = Movable::of(puzzle, &*queries.map);
    for asked in &queries.asked {
        let solved = solvers.solve(copy.at(asked.query).unwrap());
        assert_eq!(solved.answer(), Some(asked.expected), "{asked:?}: {:?}", solved.outcomes);
    }
}

#[test]
fn a_diagonal_step_needs_both_cells_beside_it() {
    let puzzle = catalog::walk().puzzle;
    for (rows, answer) in [
        ("S./.G", length(0, 1)),
        ("S#/.G", length(2, 0)),
        ("S#/#G", Answer::Unreachable),
        ("S..../....G", length(3, 1)),
    ] {
        assert_eq!(puzzle.case(board::<Walk>(rows).to_grid()).unwrap().expected, answer, "{rows}");
    }
}

#[test]
fn a_route_is_replayed_step_by_step() {
    let walk: Walk = board("S../.../#.G");
    let replay = |cells: &[[usize; 2]]| {
        walk.replay(&Route::through(cells.iter().map(|&[x, y]| Pos::new(x, y))))
    };
    assert_eq!(replay(&[[0, 0], [1, 1], [2, 2]]), Ok(vec![2 * Walk::DIAGONAL]));
    assert_eq!(
        replay(&[[0, 0], [0, 1], [1, 2], [2, 2]]),
        Err(RouteError::CutsCorner(Pos::new(0, 2)))
    );
    assert_eq!(replay(&[[0, 0], [0, 2], [2, 2]]), Err(RouteError::Blocked(Pos::new(0, 2))));
    assert!(matches!(replay(&[[0, 0], [2, 1], [2, 2]]), Err(RouteError::NotInLine(..))));
    assert_eq!(replay(&[[0, 0], [1, 1]]), Err(RouteError::WrongEnd));
}

#[test]
fn costs_compare_as_the_true_lengths_do() {
    // These fractions come closest to the square root of 2, from below and above in turn.
    let (mut straight, mut diagonal) = (1_u64, 1_u64);
    while diagonal < Size::MAX_CELLS as u64 {
        let exact = straight.pow(2).cmp(&(2 * diagonal.pow(2)));
        assert_eq!(length(straight, 0).cmp(&length(0, diagonal)), exact);
        (straight, diagonal) = (straight + 2 * diagonal, straight + diagonal);
    }
}

#[test]
fn every_solver_answers_many_queries_on_each_family() {
    for puzzle in [catalog::walk().puzzle, catalog::ice().puzzle, catalog::laser().puzzle] {
        for family in &puzzle.families {
            let map = puzzle.generate(family, Size::new(129, 65), 1).unwrap();
            let queries = Queries::drawn(&puzzle, map, 30, 100, 0);
            assert_eq!(queries.asked.len(), 30, "{}", family.name);
            check_all(&puzzle, &queries);
        }
    }
}

#[test]
fn a_jump_may_be_longer_than_an_entry_of_the_table() {
    let puzzle = catalog::walk().puzzle;
    let mut grid = Grid::filled(Size::new(40_000, 3), Walk::FREE);
    (grid[Pos::new(0, 1)], grid[Pos::new(39_990, 0)], grid[Pos::new(39_999, 0)]) =
        (b'S', b'#', b'G');
    for number in [0, 1, 4, 6] {
        let case = puzzle.case(grid.turned(Symmetry::numbered(number))).unwrap();
        let mut solvers = Solvers::new(&puzzle, &puzzle.by_speed(), None, true);
        assert_eq!(solvers.solve(&*case.board).answer(), Some(length(39_998, 1)));
    }
}

/// The steps of a query around one wall, in the middle of an empty map.
fn steps_nearby(solver: impl Solver<Walk>, side: usize) -> u64 {
    let (mut grid, middle) = (Grid::filled(Size::square(side), Walk::FREE), side / 2);
    (0..3).for_each(|at| grid[Pos::new(middle + at, middle)] = b"S#G"[at]);
    let walk = Walk::from_grid(grid).unwrap();
    let mut answer = solver.prepare(&walk, &mut Meter::new(Budget::UNLIMITED)).unwrap();
    let mut meter = Meter::new(Budget::UNLIMITED);
    assert_eq!(answer(&walk, &mut meter), Ok(length(4, 0)));
    meter.work().steps()
}

#[test]
fn a_query_that_ends_nearby_costs_nothing_in_proportion_to_the_map() {
    fn check(solver: impl Solver<Walk> + Copy) {
        let [small, large] = [100, 600].map(|side| steps_nearby(solver, side));
        assert!(large <= small + small / 2, "{}: {small} and {large}", solver.info().name);
    }
    check(Dijkstra);
    check(AStar);
    check(Bidirectional);
    check(Jps);
    check(JpsPlus);
    check(Landmarks);
    check(Hierarchy);
}

#[test]
fn each_idea_leaves_less_to_search() {
    let puzzle = catalog::walk().puzzle;
    let queries =
        Queries::drawn(&puzzle, puzzle.generate(&ROOMS, Size::square(150), 0).unwrap(), 20, 100, 0);
    let expanded = |name: &str| {
        let (solver, mut copy) =
            (puzzle.solver(puzzle.position(name).unwrap()), Movable::of(&puzzle, &*queries.map));
        let mut answer =
            solver.prepare_metered(&*queries.map, &mut Meter::new(Budget::UNLIMITED)).unwrap();
        let mut meter = Meter::new(Budget::UNLIMITED);
        queries
            .asked
            .iter()
            .for_each(|asked| _ = answer(copy.at(asked.query).unwrap(), &mut meter));
        meter.work().expanded
    };
    let counts = ["dijkstra", "a-star", "landmarks", "jps", "hierarchy"].map(expanded);
    assert!(counts.is_sorted_by(|more, less| 2 * more > 3 * less), "{counts:?}");
}

#[test]
fn queries_keep_to_the_reach_that_is_asked_for() {
    let puzzle = catalog::walk().puzzle;
    let longest = |percent: usize| {
        let map = puzzle.generate(&RANDOM, Size::square(100), 0).unwrap();
        let asked = Queries::drawn(&puzzle, map, 50, percent, 0).asked;
        assert!(asked.iter().all(|one| one.expected > Answer::Cost(0)));
        asked.iter().map(|one| one.expected).max().unwrap()
    };
    assert!(longest(10) <= length(21, 0) && longest(100) > length(60, 0));
}

#[test]
fn a_query_from_a_cell_to_itself_is_zero() {
    let mut walk: Walk = board("S#/.G");
    assert!(!walk.set_query(Query { from: Pos::new(1, 0), to: Pos::new(1, 0) }));
    assert!(walk.set_query(Query { from: Pos::new(0, 1), to: Pos::new(0, 1) }));
    assert_eq!([metered(Jps, &walk).0, metered(Hierarchy, &walk).0], [Answer::Cost(0); 2]);
}

#[test]
fn a_puzzle_of_ones_own_may_be_named_walk() {
    let own = Roster::new(|walk: &Walk| metered(Dijkstra, walk).0).solver(Jps);
    let catalog = Catalog::standard().with_puzzle(own);
    assert_eq!(catalog.campaigns(Some("walk"), &[]).unwrap()[0].solver_names(), ["jps"]);
}
