//! Every solver's work is held against the complexity that it claims.

use rayon::prelude::*;

use super::*;
use crate::model::{Answer, Budget, Complexity, Family, Info, Kind, Meter, Probe, Size, Stopped};

/// The solvers and families on which work grows faster than the solver claims, from one board
/// to one with 16 times the cells.
fn broken_claims<P: Puzzle>(roster: &Roster<P>) -> Vec<String> {
    let on_family = |family: &Family| {
        let board = |side| family.generate::<P>(Size::square(side), 0).unwrap();
        let boards = [50, 200, 800].map(board);
        let mut broken = Vec::new();
        for solver in roster.contestants.iter().filter(|one| one.info().kind != Kind::Specimen) {
            let Info { name, complexity, .. } = solver.info();
            let steps = |board: &P| {
                let mut meter = Meter::new(Budget::UNLIMITED);
                solver.solve_metered(board, &mut meter).unwrap();
                meter.work().steps() as f64
            };
            // A solver that may be quadratic would take too long on the largest board.
            let pair = &boards[usize::from(complexity < Complexity::Quadratic)..];
            let exponent = (steps(&pair[1]) / steps(&pair[0])).log(16.0);
            if exponent > complexity.exponent() + 0.15 {
                broken.push(format!("{name} on {}: {exponent:.1}", family.name));
            }
        }
        broken
    };
    roster.families.par_iter().flat_map(on_family).collect()
}

#[test]
fn no_solver_grows_faster_than_it_claims() {
    assert_eq!([broken_claims(&ice()), broken_claims(&laser())].concat(), [""; 0]);
}

#[test]
fn a_false_claim_is_noticed() {
    struct Boaster;
    impl Solver<Ice> for Boaster {
        fn info(&self) -> Info {
            Info::new("boaster", Kind::Classic, "", Complexity::Linear)
        }
        fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
            ice::solvers::Dijkstra.solve(board, probe)
        }
    }
    let roster = Roster::new(ice::rules::oracle).solver(Boaster).family(generators::ice::STAIRS);
    assert_eq!(broken_claims(&roster), ["boaster on stairs: 1.5"]);
}
