//! Every solver's work is held against the complexity that it claims.

use slidebench_workbench::verify::MeteredRun;
use std::sync::atomic::AtomicBool;

use slidebench::catalog::{ice, laser, walk};
use slidebench::generators;
use slidebench::model::{
    Answer, BoardType, Budget, Complexity, Grid, Info, Kind, Meter, Pos, Probe, Size, Solver,
    Stopped,
};
use slidebench::puzzles::ice::{self, Ice};
use slidebench::workbench::Roster;
use slidebench_judge::hunt;
use slidebench_workbench::conformance;

/// The solvers and families on which work grows faster than the solver claims.
fn broken_claims<P: BoardType>(roster: &Roster<P>) -> Vec<String> {
    let puzzle = &roster.puzzle;
    let right =
        puzzle.contestants.iter().map(Box::as_ref).filter(|one| one.info().kind != Kind::Specimen);
    conformance::broken_claims(puzzle, &right.collect::<Vec<_>>())
}

/// The solvers for which a hunt finds such growth.
fn hunted_claims<P: BoardType>(roster: &Roster<P>) -> Vec<String> {
    let puzzle = &roster.puzzle;
    let mut broken = Vec::new();
    for (index, info) in
        roster.solvers().iter().enumerate().filter(|(_, info)| info.kind != Kind::Specimen)
    {
        let stop = AtomicBool::new(false);
        let mut options =
            hunt::Options::quiet(index, Size::square(160), 0, hunt::Until::Cases(4000), &stop);
        options.budget_per_cell = u64::MAX;
        let worst = hunt::hunt(puzzle, &options).unwrap();
        assert_eq!(worst.cost.fault, None);
        broken.extend(
            info.complexity.is_broken_by(worst.growth.unwrap()).then(|| info.name.to_owned()),
        );
    }
    broken
}

#[test]
#[ignore = "takes long"]
fn no_hunt_breaks_a_claim() {
    assert_eq!(
        [hunted_claims(&ice()), hunted_claims(&laser()), hunted_claims(&walk())].concat(),
        [""; 0]
    );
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
    let puzzle = ice().puzzle;
    let case = puzzle.case(grid).unwrap();
    let expanded = |name| {
        let solver = puzzle.solver(puzzle.position(name).unwrap());
        let run = MeteredRun::checked(solver, &case, Meter::new(Budget::UNLIMITED));
        assert_eq!(run.outcome, Ok(case.expected));
        run.meter.work().expanded
    };
    assert!(expanded("simd") < 2 * expanded("dijkstra"));
}

#[test]
#[ignore = "takes long"]
fn no_solver_grows_faster_than_it_claims() {
    assert_eq!(
        [broken_claims(&ice()), broken_claims(&laser()), broken_claims(&walk())].concat(),
        [""; 0]
    );
}

#[test]
#[ignore = "takes long"]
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
    let oracle = |board: &Ice| crate::metered(ice::solvers::Dial, board).0;
    let roster = Roster::new(oracle).solver(Boaster).family(generators::ice::STAIRS);
    assert_eq!(
        broken_claims(&roster),
        ["boaster claims O(n), but on stairs its work grows as n^1.5"]
    );
    assert_eq!(hunted_claims(&roster), ["boaster"]);
}
