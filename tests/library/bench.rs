//! What a benchmark records. Nothing here asserts on a time.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use slidebench::catalog::{BenchRequest, Catalog};
use slidebench::model::{
    Answer, BoardType, Complexity, Info, Kind, Probe, Size, Solver, Stopped, Study,
};
use slidebench::puzzles::laser::Laser;
use slidebench::puzzles::laser::solvers::RayBfs;
use slidebench::results::{Row, Status};
use slidebench::workbench::bench::{self, Interleaved, RunLength};

fn request(puzzle: &str, solvers: &[&str], families: &[&str], sides: &[usize]) -> BenchRequest {
    let mut request = BenchRequest::new(RunLength::Quick);
    request.puzzle = Some(puzzle.to_owned());
    request.solvers = solvers.iter().map(ToString::to_string).collect();
    request.families = families.iter().map(ToString::to_string).collect();
    request.sizes = sides.iter().map(|&side| Size::square(side)).collect();
    request
}

fn rows(catalog: &Catalog, request: &BenchRequest) -> Vec<Row> {
    let plan = catalog.plan(request).unwrap();
    let mut sampler = Interleaved::new(&plan, RunLength::Smoke);
    bench::run(&plan, &mut sampler, &false.into(), &mut |_| {}).unwrap().rows
}

fn statuses(rows: &[Row]) -> Vec<Status> {
    rows.iter().map(|row| row.status).collect()
}

#[test]
fn every_right_solver_stops_at_a_budget() {
    for puzzle in ["ice", "laser"] {
        let mut request = request(puzzle, &[], &["dense"], &[500]);
        request.budget_per_cell = 0;
        for row in rows(&Catalog::standard(), &request) {
            assert_eq!(row.status, Status::OverBudget, "{}", row.solver);
        }
    }
}

#[test]
fn on_chain_queueing_ties_again_goes_over_budget_and_skips_larger_sizes() {
    let rows = rows(
        &Catalog::standard(),
        &request("laser", &["requeues-ties"], &["chain"], &[100, 7, 200]),
    );
    assert_eq!(statuses(&rows), [Status::Ok, Status::OverBudget, Status::Skipped]);
    assert_eq!((rows[1].median_ns, rows[1].work.scanned), (None, None));
}

#[test]
fn a_failure_is_a_row() {
    let request = request("laser", &["eight-bit-counts", "ray-bfs"], &["zigzag"], &[100]);
    let rows = rows(&Catalog::standard(), &request);
    assert_eq!(statuses(&rows), [Status::WrongAnswer, Status::Ok]);
    assert!(rows[0].note.as_ref().unwrap().starts_with("the board of seed 0 has the answer"));
}

#[test]
fn timed_answers_are_checked_too() {
    /// Its timed build is right on the four counted boards, and wrong after that.
    struct Tiring(AtomicU32);
    impl Solver<Laser> for Tiring {
        fn info(&self) -> Info {
            Info::new("tiring", Kind::Classic, "", Complexity::Linear)
        }
        fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
            let is_fresh = M::ON || self.0.fetch_add(1, Ordering::Relaxed) < 4;
            if is_fresh { RayBfs.solve(board, probe) } else { Ok(Answer::Unreachable) }
        }
    }
    let catalog = Catalog::standard().with_solver(Tiring(AtomicU32::new(0)));
    let row = &rows(&catalog, &request("laser", &["tiring"], &["maze"], &[200]))[0];
    assert_eq!((row.boards, row.status, row.median_ns), (4, Status::WrongAnswer, None));
    assert!(row.work.scanned.is_some(), "it had qualified");
}

#[test]
fn a_solver_that_runs_away_only_on_a_fresh_board_is_stopped_and_the_board_is_named() {
    struct Picky(Vec<String>);
    impl Solver<Laser> for Picky {
        fn info(&self) -> Info {
            Info::new("picky", Kind::Classic, "", Complexity::Linear)
        }
        fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
            if self.0.contains(&board.to_grid().to_string()) {
                return RayBfs.solve(board, probe);
            }
            loop {
                probe.expand(0)?;
            }
        }
    }
    let board =
        |seed| slidebench::generators::laser::MAZE.generate::<Laser>(Size::square(200), seed);
    let known = (0..4).map(|seed| board(seed).unwrap().to_grid().to_string()).collect();
    let catalog = Catalog::standard().with_solver(Picky(known));
    let row = &rows(&catalog, &request("laser", &["picky"], &["maze"], &[200]))[0];
    assert_eq!(row.status, Status::OverBudget);
    assert!(row.note.as_ref().unwrap().starts_with("the board of seed 1000000 "));
}

#[test]
fn a_study_takes_the_figures_of_the_workloads_that_the_main_race_has() {
    let study = Study::new("mine", "?", &["ray-bfs", "dijkstra"]).family("maze").sides([20, 30]);
    let catalog = Catalog::standard().with_study("laser", study);
    let mut request = request("laser", &["dijkstra", "ray-bfs"], &["maze"], &[20]);
    request.has_studies = true;
    let mut plan = catalog.plan(&request).unwrap();
    plan.retain(|name| name.contains("maze") && !name.contains("tuning"));
    let mut sampler = Interleaved::new(&plan, RunLength::Smoke);
    let results = bench::run(&plan, &mut sampler, &false.into(), &mut |_| {}).unwrap();
    let names: Vec<String> = results.study_rows.iter().map(Row::name).collect();
    let own = ["20x20/ray-bfs", "20x20/dijkstra", "30x30/ray-bfs", "30x30/dijkstra"];
    assert_eq!(names, own.map(|name| format!("laser/mine: maze/{name}")));
    assert_eq!(results.study_rows[0].samples_ns, results.rows[1].samples_ns);
    assert_eq!(results.study_rows[3].samples_ns.len(), 8);
}

#[test]
fn a_row_has_the_exact_work_of_its_boards_and_the_peak_heap() {
    /// Holds a block of known size, and frees it before it searches.
    struct Hoarder;
    impl Solver<Laser> for Hoarder {
        fn info(&self) -> Info {
            Info::new("hoarder", Kind::Classic, "", Complexity::Linear).without_queue_counts()
        }
        fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
            drop(std::hint::black_box(vec![0_u8; 3_000_000]));
            RayBfs.solve(board, probe)
        }
    }
    let mut request = request("laser", &["ray-bfs", "hoarder", "ray-bfs"], &["rooms"], &[200]);
    request.seed = 5;
    let rows = rows(&Catalog::standard().with_solver(Hoarder), &request);
    let work_on = |seed| {
        let board = slidebench::generators::laser::ROOMS
            .generate::<Laser>(Size::square(200), seed)
            .unwrap();
        crate::metered(RayBfs, &board).1
    };
    assert_eq!(rows[0].work_total.scanned, Some((5..9).map(|seed| work_on(seed).scanned).sum()));
    assert_eq!(rows[0].largest_queue, (5..9).map(|seed| work_on(seed).largest_queue).max());
    assert_eq!(
        (rows[1].peak_bytes, rows[1].work.pushed, rows[1].largest_queue),
        (Some(3_000_000), None, None)
    );
    assert_eq!((rows[2].solver.as_str(), rows[2].work), ("ray-bfs#2", rows[0].work));
}

#[test]
fn an_interrupted_run_keeps_the_finished_workloads() {
    let (catalog, stop) = (Catalog::standard(), AtomicBool::new(false));
    let plan = catalog.plan(&request("laser", &["ray-bfs"], &["maze"], &[60, 70, 80])).unwrap();
    let mut interrupt = |progress: bench::Progress<'_>| {
        stop.store(progress.workload.ends_with("80x80"), Ordering::Relaxed)
    };
    let results =
        bench::run(&plan, &mut Interleaved::new(&plan, RunLength::Smoke), &stop, &mut interrupt)
            .unwrap();
    assert_eq!((results.complete, results.rows.len()), (false, 2));
}
