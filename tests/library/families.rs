//! Each family does what it is for, and names the same boards for ever.

use slidebench::catalog;
use slidebench::generators::{ice, laser};
use slidebench::model::{Answer, BoardType, Family, GenerateError, Size, Solver};
use slidebench::puzzles::ice::Ice;
use slidebench::puzzles::ice::solvers::{Bfs, Dijkstra, ReverseGraph};
use slidebench::puzzles::laser::Laser;
use slidebench::puzzles::laser::solvers::{Dijkstra as LaserDijkstra, RayBfs};
use slidebench::puzzles::walk::{Walk, solvers::Jps};

use crate::metered;

fn at_judge_size<P: BoardType>(family: &Family, seed: u64) -> P {
    family.generate(P::SPEC.judge.largest, seed).unwrap()
}

/// FNV-1a over several sizes and seeds, among them the judge's size and the largest seed.
pub fn fingerprint<P: BoardType>(family: &Family) -> u64 {
    let sizes = [family.smallest, Size::new(37, 12), Size::new(9, 70), P::SPEC.judge.largest];
    let boards = sizes.into_iter().zip([0, 1, u64::MAX, 42]);
    let text: String = boards
        .map(|(size, seed)| family.generate::<P>(size, seed).unwrap().to_grid().to_string())
        .collect();
    text.bytes()
        .fold(0xcbf29ce484222325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3))
}

/// These lines must never change: users name boards by their seeds.
#[test]
fn a_seed_names_the_same_board_for_ever() {
    let mut found = String::new();
    for family in catalog::ice().families() {
        found += &format!("ice {} {:016x}\n", family.name, fingerprint::<Ice>(family));
    }
    for family in catalog::laser().families() {
        found += &format!("laser {} {:016x}\n", family.name, fingerprint::<Laser>(family));
    }
    for family in catalog::walk().families() {
        found += &format!("walk {} {:016x}\n", family.name, fingerprint::<Walk>(family));
    }
    assert_eq!(found, include_str!("../fixtures/board-hashes.txt"));
}

fn check_every_size<P: BoardType>(
    families: &[Family],
    solver: impl Solver<P> + Copy,
    is_right: impl Fn(&str, Answer) -> bool,
) {
    for family in families {
        let Size { width, height } = family.smallest;
        let small = (0..14).flat_map(|x| (0..14).map(move |y| Size::new(width + x, height + y)));
        for (seed, size) in
            (0..).zip(small.chain([Size::new(3000, height), Size::new(width, 3000)]))
        {
            let board: P = family.generate(size, seed).unwrap();
            assert_eq!(board.size(), size);
            assert!(
                is_right(family.name, metered(solver, &board).0),
                "{} {size} {seed}",
                family.name
            );
        }
        for size in [Size::new(width - 1, 50), Size::new(50, height - 1)] {
            assert!(matches!(family.generate::<P>(size, 0), Err(GenerateError::TooSmall { .. })));
        }
    }
}

#[test]
fn every_size_from_the_minimum_has_a_route_unless_it_is_sealed() {
    let is_right = |family: &str, answer| (answer == Answer::Unreachable) == (family == "sealed");
    check_every_size(catalog::ice().families(), Dijkstra, is_right);
    check_every_size(catalog::laser().families(), RayBfs, is_right);
    check_every_size(catalog::walk().families(), Jps, is_right);
}

fn check_needs_a_search<P: BoardType>(
    families: &[Family],
    dijkstra: impl Solver<P> + Copy,
    seeds: u64,
) {
    for family in families {
        let boards: Vec<P> = (0..seeds).map(|seed| at_judge_size(family, seed)).collect();
        assert_ne!(boards[0].to_grid(), boards[1].to_grid(), "{}", family.name);
        for (seed, board) in boards.iter().enumerate() {
            let (answer, work) = metered(dijkstra, board);
            P::SPEC.judge.check(board.size(), answer).unwrap();
            assert!(
                10 * work.scanned >= board.size().cells() as u64,
                "{} {seed}: {work:?}",
                family.name
            );
        }
    }
}

#[test]
#[ignore = "takes long"]
fn boards_of_the_judges_size_are_legal_and_need_a_search() {
    check_needs_a_search(catalog::ice().families(), Dijkstra, 12);
    check_needs_a_search(catalog::laser().families(), LaserDijkstra, 50);
}

#[test]
fn stairs_makes_sliding_on_the_fly_superlinear() {
    let [small, large] =
        [125, 500].map(|side| ice::STAIRS.generate::<Ice>(Size::square(side), 0).unwrap());
    assert!(metered(Dijkstra, &large).1.scanned >= 15 * 500 * 500);
    let exponent = |small: u64, large: u64| (large as f64 / small as f64).log(16.0);
    let on_the_fly =
        exponent(metered(Dijkstra, &small).1.steps(), metered(Dijkstra, &large).1.steps());
    let backwards =
        exponent(metered(ReverseGraph, &small).1.steps(), metered(ReverseGraph, &large).1.steps());
    assert!((1.4..1.6).contains(&on_the_fly), "{on_the_fly}");
    assert!((0.95..1.05).contains(&backwards), "{backwards}");
}

#[test]
fn relabel_makes_bfs_do_twenty_times_the_work() {
    for seed in 0..3 {
        let board: Ice = at_judge_size(&ice::RELABEL, seed);
        assert!(metered(Bfs, &board).1.steps() >= 20 * metered(Dijkstra, &board).1.steps());
    }
}

#[test]
fn snake_and_zigzag_have_large_answers() {
    for seed in 0..8 {
        assert!(metered(Dijkstra, &at_judge_size(&ice::SNAKE, seed)).0 > Answer::Cost(1_000_000));
        assert!(metered(RayBfs, &at_judge_size(&laser::ZIGZAG, seed)).0 > Answer::Cost(6000));
    }
}

#[test]
fn sealed_must_be_searched_for_the_most_part() {
    use slidebench::model::{Budget, Meter};
    let board: Ice = at_judge_size(&ice::SEALED, 0);
    let mut meter = Meter::new(Budget::UNLIMITED).with_heat(board.floor().framed().len());
    assert_eq!(Dijkstra.solve(&board, &mut meter), Ok(Answer::Unreachable));
    let touched = meter.heat().iter().filter(|&&heat| heat > 0).count();
    assert!(2 * touched > board.size().cells(), "{touched}");
}

#[test]
fn the_scattered_families_have_the_stated_mix() {
    fn percent<P: BoardType>(family: Family, symbol: u8) -> f64 {
        let grid = family.generate::<P>(Size::square(500), 0).unwrap().to_grid();
        let inner: Vec<u8> = (1..499).flat_map(|y| grid.row(y)[1..499].to_vec()).collect();
        (100.0 * inner.iter().filter(|&&cell| cell == symbol).count() as f64 / inner.len() as f64)
            .round()
    }
    assert_eq!(
        [ice::SPARSE, ice::RANDOM, ice::DENSE].map(|f| percent::<Ice>(f, b'R')),
        [2.0, 10.0, 20.0]
    );
    assert_eq!(
        [laser::SPARSE, laser::RANDOM, laser::DENSE].map(|f| percent::<Laser>(f, b'*')),
        [2.0, 10.0, 30.0]
    );
    assert_eq!(percent::<Ice>(ice::CLIFFS, b'H'), 3.0);
    assert_eq!(percent::<Ice>(ice::ZEROS, b'0'), 82.0);
}
