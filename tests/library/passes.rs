//! How the interleaved sampler spreads its rounds. Nothing here asserts on a time.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;
use slidebench::catalog::{BenchRequest, Catalog};
use slidebench::model::Size;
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
fn every_workload_is_visited_all_through_the_run_on_all_its_boards() {
    let (catalog, mut visits) = (Catalog::standard(), Vec::new());
    let plan = two_workloads(&catalog);
    let mut sampler = Interleaved::new(&plan, RunLength::Smoke);
    let mut visit = |at: bench::Progress<'_>| visits.push(at.workload.to_owned());
    let results = bench::run(&plan, &mut sampler, &false.into(), &mut visit).unwrap();
    assert_eq!(visits, ["laser/maze/20x20", "laser/maze/30x30"].repeat(16));
    let results: Value = serde_json::from_str(&results.to_json()).unwrap();
    for row in results["rows"].as_array().unwrap() {
        let samples = row["raw_samples"].as_array().unwrap();
        let seen =
            |key: &str| samples.iter().map(|at| at[key].as_u64().unwrap()).collect::<BTreeSet<_>>();
        assert!(seen("pass").len() >= 8 && seen("pass").last() > Some(&12), "{:?}", seen("pass"));
        assert_eq!(seen("group"), (0..8).collect());
        assert_eq!(samples.len(), row["samples_ns"].as_array().unwrap().len());
    }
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
