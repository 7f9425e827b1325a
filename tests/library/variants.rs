//! Each variant changes the one thing that it is about, by its work counts.

use std::collections::VecDeque;

use slidebench::catalog::{self, Catalog};
use slidebench::generators;
use slidebench::model::{Answer, Complexity, Family, Info, Kind, Probe, Size, Solver, Stopped};
use slidebench::puzzles::ice::{Ice, solvers as ice};
use slidebench::puzzles::laser::{Laser, solvers as laser};
use slidebench::search::{BinaryHeap, BucketRing, Entry, FourAryHeap, Queue, RadixHeap};

use crate::metered;

fn ice_board(family: Family, settings: &[(&str, u32)]) -> Ice {
    let family = settings.iter().fold(family, |at, &(name, value)| at.set(name, value).unwrap());
    family.generate(Size::square(200), 0).unwrap()
}

#[test]
fn every_queue_expands_the_same_stops() {
    // With no exit to stop at, the order among equal times cannot matter.
    let board = ice_board(generators::ice::SEALED, &[]);
    let usual = metered(ice::Dijkstra, &board);
    assert_eq!(metered(ice::Dijkstra::with_queue::<BinaryHeap>("", ""), &board), usual);
    for (answer, work) in [
        metered(ice::Dijkstra::with_queue::<FourAryHeap>("", ""), &board),
        metered(ice::Dijkstra::with_queue::<RadixHeap>("", ""), &board),
        metered(ice::Dijkstra::with_queue::<BucketRing>("", ""), &board),
    ] {
        assert_eq!(
            (answer, work.expanded, work.scanned),
            (usual.0, usual.1.expanded, usual.1.scanned)
        );
    }
}

#[test]
fn a_ring_of_buckets_spans_the_costliest_slide() {
    for size in [Size::new(Size::MAX_SIDE, 5), Size::new(458, 7), Size::new(4, 300)] {
        let board: Ice = generators::ice::SNAKE.generate(size, 0).unwrap();
        let ring = ice::Dijkstra::with_queue::<BucketRing>("", "");
        assert_eq!(metered(ring, &board).0, metered(ice::Dijkstra, &board).0);
    }
}

#[test]
#[should_panic(expected = "first-come does not conform")]
fn a_queue_that_ignores_the_costs_does_not_conform() {
    struct FirstCome(VecDeque<Entry>);
    impl Queue for FirstCome {
        fn with_span(_: u32) -> Self {
            Self(VecDeque::new())
        }
        fn push(&mut self, cost: u32, state: usize) {
            self.0.push_back(Entry { cost, state });
        }
        fn pop(&mut self) -> Option<Entry> {
            self.0.pop_front()
        }
        fn len(&self) -> usize {
            self.0.len()
        }
    }
    catalog::laser().assert_conforms(laser::Dijkstra::with_queue::<FirstCome>("first-come", ""));
}

#[test]
fn two_slides_halves_the_scans_and_prefix_sums_looks_once_for_each_slide() {
    let board = ice_board(generators::ice::SEALED, &[]);
    let (usual, two) = (metered(ice::Dijkstra, &board).1, metered(ice::TwoSlides, &board).1);
    assert_eq!(two.expanded, usual.expanded + 1, "the start is expanded along each axis");
    assert!(10 * two.scanned < 6 * usual.scanned, "{two:?} {usual:?}");
    let tables = metered(ice::PrefixSums, &board).1;
    assert_eq!(
        (tables.expanded, tables.scanned),
        (usual.expanded, 2 * 200 * 200 + 4 * usual.expanded)
    );
}

#[test]
fn ice_a_star_gains_from_dear_ice_and_never_expands_more() {
    let expanded = |settings: &[(&str, u32)]| {
        let board = ice_board(generators::ice::RANDOM, settings);
        [metered(ice::AStar, &board), metered(ice::Dijkstra, &board)].map(|(_, work)| work.expanded)
    };
    let [guided, plain] = expanded(&[("goal", 50), ("min-cost", 9)]);
    assert!(3 * guided < plain, "{guided} {plain}");
    let [guided, plain] = expanded(&[("goal", 50)]);
    assert!(guided <= plain, "{guided} {plain}");
}

#[test]
fn searching_from_both_ends_or_with_a_bound_expands_fewer_states() {
    let board = ice_board(generators::ice::RANDOM, &[("goal", 40)]);
    assert!(
        metered(ice::Bidirectional, &board).1.expanded < metered(ice::Dijkstra, &board).1.expanded
    );
    let board: Laser = generators::laser::SPARSE.generate(Size::square(100), 0).unwrap();
    let plain = metered(laser::Dijkstra, &board).1.expanded;
    assert!(2 * metered(laser::Bidirectional, &board).1.expanded < plain);
    assert!(2 * metered(laser::AStar, &board).1.expanded < plain);
}

#[test]
fn the_libraries_get_the_small_graphs() {
    let board: Laser = generators::laser::RANDOM.generate(Size::square(100), 0).unwrap();
    let runs = metered(laser::RayBfs, &board).1.expanded;
    assert!(metered(laser::Pathfinding, &board).1.expanded <= runs);
    assert!(metered(laser::Petgraph, &board).1.expanded <= runs);
    let board = ice_board(generators::ice::RANDOM, &[]);
    let scanned = metered(ice::Dijkstra, &board).1.scanned;
    assert!(metered(ice::Pathfinding, &board).1.scanned < scanned);
    assert!(metered(ice::Petgraph, &board).1.scanned < scanned);
}

struct Named(&'static str);

impl Solver<Ice> for Named {
    fn info(&self) -> Info {
        Info::new(self.0, Kind::Classic, "mine", Complexity::CellsTimesSide)
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        ice::Dijkstra.solve(board, probe)
    }
}

#[test]
fn a_users_solver_keeps_a_name_that_the_catalog_has_taken_since() {
    let roster = catalog::ice().solver(Named("a-star")).solver(Named("spfa"));
    let ideas: Vec<_> =
        roster.solvers().iter().filter(|at| at.name == "a-star").map(|at| at.idea).collect();
    assert_eq!(ideas, ["mine"]);
    let fuzzed = |catalog: Catalog| {
        let campaigns = catalog.campaigns(None, &["spfa".to_owned()]).unwrap();
        let limit = slidebench::workbench::fuzz::Limit::Cases(1);
        slidebench::workbench::fuzz::run(&campaigns, 0, limit, &false.into(), &|_| {}).coverage[0]
            .solvers
            .clone()
    };
    assert_eq!([fuzzed(Catalog::standard()), fuzzed(Catalog::of(roster))], [["bfs"], ["spfa"]]);
}

#[test]
#[should_panic(expected = "ice has two solvers named a-star")]
fn two_of_the_users_own_cannot_share_a_name() {
    catalog::ice().solver(Named("a-star")).solver(Named("a-star"));
}
