//! Every solver's work is held against the complexity that it claims.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::*;
use crate::model::{
    Answer, Budget, Complexity, Family, Grid, Info, Kind, Meter, Pos, Probe, Size, Stopped,
};
use crate::workbench::hunt;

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

/// The solvers for which a hunt finds such growth.
fn hunted_claims<P: Puzzle>(roster: &Roster<P>) -> Vec<String> {
    let mut broken = Vec::new();
    for (index, info) in
        roster.solvers().iter().enumerate().filter(|(_, info)| info.kind != Kind::Specimen)
    {
        let options = hunt::Options {
            quarry: hunt::Quarry::Solver { index, against: None },
            size: Size::square(160),
            seed: 0,
            until: hunt::Until::Cases(4000),
            budget_per_cell: u64::MAX,
            stop: &AtomicBool::new(false),
            on_progress: &|_, _| {},
        };
        let catch = hunt::hunt(roster, &options).unwrap();
        assert_eq!(catch.toll.fault, None);
        broken.extend(
            hunt::breaks_claim(catch.growth.unwrap(), info.complexity)
                .then(|| info.name.to_owned()),
        );
    }
    broken
}

#[test]
fn no_hunt_breaks_a_claim() {
    assert_eq!([hunted_claims(&ice()), hunted_claims(&laser())].concat(), [""; 0]);
}

#[test]
fn the_tuned_ice_solver_does_not_redo_a_board_that_fits_in_one_window() {
    let tile = [
        b"0060R300063R0",
        b"00RR00000R100",
        b"R00000R00000R",
        b"000R004600R00",
        b"0RR00R00R700R",
        b"1RR0310RRR000",
    ];
    let mut grid = Grid::from_fn(Size::square(300), |pos| tile[pos.y % 6][pos.x % 13]);
    (grid[Pos::new(150, 150)], grid[Pos::new(0, 0)]) = (b'T', b'E');
    let board = Ice::from_grid(grid).unwrap();
    let [mut tuned, mut classic] = [0; 2].map(|_| Meter::new(Budget::UNLIMITED));
    assert_eq!(
        ice::solvers::Simd::default().solve(&board, &mut tuned),
        ice::solvers::Dijkstra.solve(&board, &mut classic)
    );
    assert!(tuned.work().expanded < 2 * classic.work().expanded);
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
    assert_eq!(hunted_claims(&roster), ["boaster"]);
}
