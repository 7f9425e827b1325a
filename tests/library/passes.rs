//! How the interleaved sampler spreads its rounds. Nothing here asserts on a time.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use slidebench::catalog::{BenchRequest, Catalog};
use slidebench::model::{Answer, BoardType, Complexity, Info, Kind, Probe, Size, Solver, Stopped};
use slidebench::puzzles::laser::Laser;
use slidebench::puzzles::laser::solvers::RayBfs;
use slidebench::results::Status;
use slidebench::workbench::bench::{self, Interleaved, Plan, Race, RunLength};

fn two_workloads(catalog: &Catalog) -> Plan<'_> {
    let mut request = BenchRequest::new(RunLength::Smoke);
    request.solvers = vec!["ray-bfs".into(), "bitboard".into()];
    (request.families, request.sizes) =
        (vec!["maze".into()], vec![Size::square(20), Size::square(30)]);
    catalog.plan(&request).unwrap()
}

#[test]
fn every_workload_is_visited_all_through_the_run() {
    let (catalog, mut visits) = (Catalog::standard(), Vec::new());
    let plan = two_workloads(&catalog);
    let mut sampler = Interleaved::new(&plan, RunLength::Smoke);
    let mut visit = |at: bench::Progress<'_>| visits.push(at.workload.to_owned());
    let results = bench::run(&plan, &mut sampler, &false.into(), &mut visit).unwrap();
    assert_eq!(visits, ["laser/maze/20x20", "laser/maze/30x30"].repeat(8));
    assert!(results.rows.iter().all(|row| row.samples_ns.len() == 8));
}

/// Notes each board that its timed build gets, under its name.
struct Spy(&'static str, &'static Mutex<Vec<(&'static str, String)>>);

impl Solver<Laser> for Spy {
    fn info(&self) -> Info {
        Info::new(self.0, Kind::Classic, "", Complexity::Linear)
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        if !M::ON {
            self.1.lock().unwrap().push((self.0, board.to_grid().to_string()));
        }
        RayBfs.solve(board, probe)
    }
}

#[test]
fn every_round_has_fresh_boards_that_all_solvers_share_in_changing_order() {
    let names = ["a", "b", "c", "d"];
    let timed = |seed: u64| {
        let log = &*Box::leak(Box::new(Mutex::new(Vec::new())));
        let catalog =
            names.iter().fold(Catalog::standard(), |all, name| all.with_solver(Spy(name, log)));
        let mut request = BenchRequest::new(RunLength::Smoke);
        (request.solvers, request.seed) = (names.map(String::from).into(), seed);
        (request.families, request.sizes) = (vec!["maze".into()], vec![Size::square(200)]);
        let plan = catalog.plan(&request).unwrap();
        bench::run(
            &plan,
            &mut Interleaved::new(&plan, RunLength::Smoke),
            &false.into(),
            &mut |_| {},
        )
        .unwrap();
        // The counted boards come first, and one of them is the warm-up.
        let mut log = log.lock().unwrap().clone();
        let counted: BTreeSet<String> = log.drain(..16).map(|(_, board)| board).collect();
        log.retain(|(_, board)| !counted.contains(board));
        log
    };
    let boards = |log: &[(&str, String)]| {
        log.iter().map(|(_, board)| board.clone()).collect::<BTreeSet<_>>()
    };
    let first = timed(0);
    assert_eq!((first.len(), boards(&first).len()), (32, 8));
    assert!(first.chunks(4).all(|round| boards(round).len() == 1));
    let orders =
        first.chunks(4).map(|round| round.iter().map(|(name, _)| *name).collect::<String>());
    assert!(orders.collect::<BTreeSet<_>>().len() > 1);
    assert_eq!(boards(&first), boards(&timed(0)));
    assert!(boards(&first).is_disjoint(&boards(&timed(1))));
}

#[test]
fn an_interrupted_run_keeps_the_samples_of_every_workload() {
    let (catalog, stop, mut visits) = (Catalog::standard(), AtomicBool::new(false), 0);
    let plan = two_workloads(&catalog);
    let mut visit = |_: bench::Progress<'_>| {
        visits += 1;
        stop.store(visits > 5, Ordering::Relaxed);
    };
    let results =
        bench::run(&plan, &mut Interleaved::new(&plan, RunLength::Smoke), &stop, &mut visit)
            .unwrap();
    assert!(!results.complete);
    assert_eq!(results.rows.iter().map(|row| row.status).collect::<Vec<_>>(), [Status::Ok; 4]);
}

#[test]
fn a_plan_can_be_narrowed_and_handed_to_another_harness() {
    let catalog = Catalog::standard();
    let mut plan = two_workloads(&catalog);
    plan.retain(|name| name.ends_with("30x30/bitboard"));
    assert_eq!(plan.row_names(), ["laser/maze/30x30/bitboard"]);
    let mut sampler = Interleaved::new(&plan, RunLength::Smoke);
    let rows = bench::run(&plan, &mut sampler, &false.into(), &mut |_| {}).unwrap().rows;
    assert!(rows.len() == 1 && rows[0].samples_ns.len() >= 8);
    let mut timed = Vec::new();
    let mut time = |race: &mut Race<'_>| {
        race.time(0, 0, 3);
        timed.push((race.runners(), race.row_name(0).to_owned()));
    };
    let rows = bench::each_race(&plan, &mut time).unwrap();
    assert_eq!(timed, [(1, "laser/maze/30x30/bitboard".to_owned())]);
    assert!(rows.len() == 1 && !rows[0].status.is_finding());
}
