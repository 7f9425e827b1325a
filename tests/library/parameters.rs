//! Each parameter does what it says, and fuzzing draws them.

use std::sync::atomic::AtomicBool;

use slidebench::catalog::{self, Catalog};
use slidebench::generators::{ice, laser};
use slidebench::model::{
    Answer, BoardType, Complexity, Decimal, Family, GenerateError, Grid, Info, Kind, NoBoard, Off,
    Parameter, Pos, Probe, Size, Solver, Stopped,
};
use slidebench::puzzles::ice::{Ice, solvers::Dijkstra};
use slidebench::puzzles::laser::{Laser, solvers::RayBfs};
use slidebench::puzzles::walk::{Walk, solvers::Jps};
use slidebench::workbench::fuzz::{self, Limit};

use crate::families::fingerprint;
use crate::metered;

fn with(family: Family, settings: &[(&str, u32)]) -> Family {
    settings.iter().fold(family, |family, &(name, value)| family.set(name, value).unwrap())
}

/// A value that is not the default, and at which every size has a board.
fn other_value(parameter: &Parameter) -> Decimal {
    match parameter.name {
        "holes" => Decimal::tenths(2),
        "rocks" | "walls" | "corridor" => 12.into(),
        "goal" | "zeros" => 40.into(),
        _ => 4.into(),
    }
}

fn fingerprints<P: BoardType>(families: &[Family]) -> String {
    let mut lines = String::new();
    for family in families {
        let usual = family.generate::<P>(Size::square(60), 3).unwrap().to_grid();
        let mut changed = *family;
        for parameter in family.parameters() {
            let draw = |value| {
                let family = family.set(parameter.name, value).unwrap();
                family.generate::<P>(Size::square(60), 3).unwrap().to_grid()
            };
            assert_eq!(draw(parameter.default), usual, "{} {}", family.name, parameter.name);
            assert_ne!(draw(other_value(parameter)), usual, "{} {}", family.name, parameter.name);
            changed = changed.set(parameter.name, other_value(parameter)).unwrap();
        }
        lines += &format!("{} {} {:016x}\n", P::SPEC.name, family.name, fingerprint::<P>(&changed));
    }
    lines
}

/// These lines must never change: users name boards by their values and seeds.
#[test]
fn every_parameter_changes_the_board_and_its_default_does_not() {
    let found = fingerprints::<Ice>(catalog::ice().families())
        + &fingerprints::<Laser>(catalog::laser().families())
        + &fingerprints::<Walk>(catalog::walk().families());
    assert_eq!(found, include_str!("../fixtures/board-hashes-with-values.txt"));
}

fn check_extremes<P: BoardType>(families: &[Family], solver: impl Solver<P> + Copy) {
    for (family, parameter) in
        families.iter().flat_map(|at| at.parameters().iter().map(move |one| (at, one)))
    {
        let Size { width, height } = family.smallest;
        let small = (0..40).map(|n| Size::new(width + n % 8, height + n / 4));
        for (seed, size) in (0..).zip(small.chain([Size::new(300, height), Size::new(41, 60)])) {
            for value in [parameter.min, other_value(parameter), parameter.max] {
                let place = format!("{} {}={value} {size} {seed}", family.name, parameter.name);
                match family.set(parameter.name, value).unwrap().generate::<P>(size, seed) {
                    Ok(board) => {
                        let has_route = metered(solver, &board).0 != Answer::Unreachable;
                        assert_eq!(
                            (board.size(), has_route),
                            (size, family.name != "sealed"),
                            "{place}"
                        );
                    }
                    Err(GenerateError::NoBoard { cause: NoBoard::NoSearch(_), .. }) => {
                        assert!(["rocks", "holes", "walls"].contains(&parameter.name), "{place}");
                    }
                    Err(error) => panic!("{place}: {error}"),
                }
            }
        }
    }
}

#[test]
fn the_ends_of_every_range_give_a_board_with_a_route_or_say_why_not() {
    check_extremes(catalog::ice().families(), Dijkstra);
    check_extremes(catalog::laser().families(), RayBfs);
    check_extremes(catalog::walk().families(), Jps);
}

fn percent_of(grid: &Grid, symbols: &[u8]) -> f64 {
    let inner: Vec<u8> = (1..299).flat_map(|y| grid.row(y)[1..299].to_vec()).collect();
    let count = inner.iter().filter(|cell| symbols.contains(cell)).count();
    (100.0 * count as f64 / inner.len() as f64).round()
}

#[test]
fn the_mix_of_cells_is_the_one_that_was_set() {
    let settings = [("rocks", 18), ("holes", 2), ("zeros", 25), ("min-cost", 3), ("max-cost", 4)];
    let grid =
        with(ice::RANDOM, &settings).generate::<Ice>(Size::square(300), 0).unwrap().to_grid();
    let symbols: [&[u8]; 6] = [b"R", b"H", b"0", b"3", b"4", b"1256789"];
    assert_eq!(symbols.map(|at| percent_of(&grid, at)), [18.0, 2.0, 20.0, 30.0, 30.0, 0.0]);
    let walled = with(laser::RANDOM, &[("walls", 23)]).generate::<Laser>(Size::square(300), 0);
    assert_eq!(percent_of(&walled.unwrap().to_grid(), b"*"), 23.0);
}

fn check_goal<P: BoardType>(family: Family, solver: impl Solver<P> + Copy) {
    for seed in 0..4 {
        let answer = |goal| {
            let board = with(family, &[("goal", goal)]).generate(Size::square(150), seed).unwrap();
            let Answer::Cost(cost) = metered(solver, &board).0 else { panic!("no route") };
            cost as f64
        };
        for goal in [10, 50, 80] {
            let (found, wanted) = (answer(goal), answer(100) * f64::from(goal) / 100.0);
            assert!((found - wanted).abs() <= 1.0 + 0.03 * wanted, "{goal}: {found} for {wanted}");
        }
    }
}

#[test]
fn the_answer_is_the_share_of_the_farthest_that_goal_says() {
    check_goal(ice::RANDOM, Dijkstra);
    check_goal(laser::DENSE, RayBfs);
    check_goal(laser::MAZE, RayBfs);
}

#[test]
fn shorter_corridors_take_the_cost_out_of_stairs() {
    let scanned = |corridor| {
        let board = with(ice::STAIRS, &[("corridor", corridor)]).generate(Size::square(300), 0);
        metered(Dijkstra, &board.unwrap()).1.scanned
    };
    assert!(2 * scanned(16) < scanned(128) && scanned(128) < scanned(300));
}

#[test]
fn fuzzing_finds_a_flaw_that_only_a_drawn_value_shows() {
    struct NoLongRow;
    impl Solver<Laser> for NoLongRow {
        fn info(&self) -> Info {
            Info::new("no-long-row", Kind::Specimen, "", Complexity::Linear).without_route()
        }
        fn solve<M: Probe>(&self, board: &Laser, _: &mut M) -> Result<Answer, Stopped> {
            let walls = board.floor().row(0).iter().filter(|&&cell| cell == b'*').count();
            if walls == 197 { Ok(Answer::Cost(99)) } else { RayBfs.solve(board, &mut Off) }
        }
    }
    const WALLS: Parameter = Parameter::new("walls", "", 0, [0, 197]);
    let family =
        Family::with_parameters("row", "", Size::new(199, 1), &[WALLS], |size, values, _| {
            let mut grid =
                Grid::from_fn(size, |at| if at.x < values.whole("walls") { b'*' } else { b'.' });
            (grid[Pos::new(197, 0)], grid[Pos::new(198, 0)]) = (b'C', b'C');
            Ok(grid)
        });
    let catalog = Catalog::of(catalog::laser().family(family).solver(NoLongRow));
    let campaigns = catalog.campaigns(None, &["no-long-row".to_owned()]).unwrap();
    let outcome = fuzz::run(&campaigns, 1, Limit::Cases(3000), &AtomicBool::new(false), &|_| {});
    assert_eq!(outcome.findings.len(), 1);
}
