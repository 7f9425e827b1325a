//! Answers worked out from the statements, and routes that a replay must refuse.

use slidebench::model::{
    Answer, BoardType, Budget, Meter, Pos, Route, RouteError, Solver, Stopped,
};
use slidebench::puzzles::ice::{self, Ice};
use slidebench::puzzles::laser::{self, Laser};

use crate::{board, metered};

fn route(cells: &[(usize, usize)]) -> Route {
    Route::through(cells.iter().map(|&(x, y)| Pos::new(x, y)))
}

// Fuzzing ties every solver to the oracle. These tie one solver, and so all, to the rules.
#[test]
fn ice_answers_follow_the_statement() {
    let cases = [
        ("TE", Some(0)),
        ("T12E", Some(3)),
        ("T1HE", None),
        ("T1EH", Some(1)),
        ("T5/0E", None),
        ("T57R/00E0", Some(12)),
        ("T59H/00E0", None),
        ("T11R/9010/E10R/00R0", Some(4)),
        ("R3T4R/0E000", Some(3)),
    ];
    for (rows, cost) in cases {
        let expected = cost.map_or(Answer::Unreachable, Answer::Cost);
        assert_eq!(metered(ice::solvers::Dijkstra, &board(rows)).0, expected, "{rows}");
    }
}

#[test]
fn laser_answers_follow_the_statement() {
    let cases = [
        ("CC", Some(0)),
        ("C/./C", Some(0)),
        ("C./.C", Some(1)),
        ("C*C/...", Some(2)),
        ("C.*/*../**C", Some(3)),
        ("C*/*C", None),
    ];
    for (rows, cost) in cases {
        let expected = cost.map_or(Answer::Unreachable, Answer::Cost);
        assert_eq!(metered(laser::solvers::Dijkstra, &board(rows)).0, expected, "{rows}");
    }
}

#[test]
fn an_ice_route_must_keep_the_rules() {
    let maze: Ice = board("T57R/H0E0/0000");
    assert_eq!(maze.replay(&route(&[(0, 0), (2, 0), (2, 1)])), Ok(vec![12, 0]));
    let refused = [
        (route(&[(2, 0), (2, 1)]), RouteError::WrongStart),
        (route(&[(0, 0), (2, 0)]), RouteError::WrongEnd),
        (route(&[(0, 0), (1, 0), (1, 1), (2, 1)]), RouteError::CannotStop(Pos::new(1, 0))),
        (route(&[(0, 0), (0, 1), (2, 1)]), RouteError::Blocked(Pos::new(0, 1))),
        (route(&[(0, 0), (3, 0), (3, 1), (2, 1)]), RouteError::Blocked(Pos::new(3, 0))),
        (route(&[(0, 0), (2, 0), (2, 2), (2, 1)]), RouteError::CannotStop(Pos::new(2, 2))),
    ];
    for (route, error) in refused {
        assert_eq!(maze.replay(&route), Err(error));
    }
}

#[test]
fn a_laser_route_must_keep_the_rules() {
    let room: Laser = board("C.../..../*..C");
    assert_eq!(room.replay(&route(&[(0, 0), (3, 0), (3, 2)])), Ok(vec![1, 0]));
    let through_own_mirror = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 0), (3, 0), (3, 2)];
    let refused = [
        (route(&[(0, 0), (0, 2), (3, 2)]), RouteError::Blocked(Pos::new(0, 2))),
        (route(&[(0, 0), (4, 0), (4, 2), (3, 2)]), RouteError::Blocked(Pos::new(4, 0))),
        (route(&through_own_mirror), RouteError::Blocked(Pos::new(1, 0))),
        (route(&[(0, 0), (3, 2)]), RouteError::NotStraight(Pos::new(0, 0), Pos::new(3, 2))),
    ];
    for (route, error) in refused {
        assert_eq!(room.replay(&route), Err(error));
    }
}

#[test]
fn counts_are_exact() {
    // From T: one scan each for up, down and left, which leave the board, and three to the right.
    let work = metered(ice::solvers::Dijkstra, &board("T12E")).1;
    assert_eq!((work.scanned, work.expanded, work.pushed, work.largest_queue), (6, 1, 2, 1));
}

#[test]
fn a_budget_stops_only_a_solver_that_needs_more() {
    let maze: Ice = board("T57R/H0E0/0000");
    let solve = |steps| ice::solvers::Dijkstra.solve(&maze, &mut Meter::new(Budget::steps(steps)));
    assert_eq!(solve(metered(ice::solvers::Dijkstra, &maze).1.steps()), Ok(Answer::Cost(12)));
    assert!(matches!(solve(1), Err(Stopped { .. })));
}
