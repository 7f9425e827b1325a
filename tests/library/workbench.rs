//! The parts of the workbench that the judge builds on.

use std::sync::atomic::{AtomicBool, Ordering};

use slidebench::catalog;
use slidebench::model::{
    Answer, BoardType, Complexity, Grid, Info, Kind, Probe, Rng, Size, Solver, Stopped,
};
use slidebench::puzzles::laser::Laser;
use slidebench_workbench::series;

#[test]
fn no_solver_is_asked_for_a_route_that_does_not_exist() {
    static WAS_ASKED: AtomicBool = AtomicBool::new(false);
    struct Slow;
    impl Solver<Laser> for Slow {
        fn info(&self) -> Info {
            Info::new("slow", Kind::Classic, "", Complexity::Quadratic)
        }
        fn solve<M: Probe>(&self, _: &Laser, _: &mut M) -> Result<Answer, Stopped> {
            WAS_ASKED.store(true, Ordering::Relaxed);
            Ok(Answer::Unreachable)
        }
    }
    let puzzle = catalog::laser().solver(Slow).puzzle;
    let case = puzzle.case(crate::board::<Laser>("C*C").to_grid()).unwrap();
    assert_eq!(puzzle.best_route(&case), None);
    assert!(!WAS_ASKED.load(Ordering::Relaxed));
}

#[test]
#[ignore = "takes long"]
fn a_series_is_legal_and_has_a_route_through_hundreds_of_rooms() {
    for puzzle in [catalog::ice().puzzle, catalog::laser().puzzle] {
        let draw =
            |seed| series::draw(&puzzle, Size::new(100, 90), &mut Rng::keyed(["", ""], [seed, 0]));
        let boards: Vec<Grid> = (0..20).filter_map(draw).collect();
        assert!(boards.len() >= 18, "{}", boards.len());
        for grid in boards {
            let route = puzzle.best_route(&puzzle.legal_case(grid).unwrap()).unwrap();
            assert!(route.waypoints().len() > 300, "it goes through every room");
        }
    }
}
