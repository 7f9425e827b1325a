use super::*;
use crate::made_up::{around, profiled, results, row};
use crate::{Profiler, Status};

fn compare<'a>(old: &'a Results, new: &'a Results, tolerance: f64) -> Comparison<'a> {
    super::compare(old, new, tolerance, &Selection::default())
}

/// The numbers of regressions and improvements after an edit of one row.
fn after(samples: &[u64], edit: impl Fn(&mut Row)) -> (usize, usize) {
    let old = results(vec![row("a", "f", 9, &around(100_000))]);
    let mut new = results(vec![row("a", "f", 9, samples)]);
    edit(&mut new.rows[0]);
    let comparison = compare(&old, &new, 1.25);
    (comparison.regressions.len(), comparison.improvements.len())
}

/// Three solvers on one workload, with their times in per cent and the machine's yardstick.
fn race(percents: [u64; 3], yardstick_ns: u64, waited_percent: u8) -> Results {
    let row = |(solver, percent): (&str, u64)| Row {
        yardstick_ns: Some(yardstick_ns),
        waited_percent: Some(waited_percent),
        ..row(solver, "f", 9, &around(1000 * percent))
    };
    results(["a", "b", "c"].into_iter().zip(percents).map(row).collect())
}

fn regressed(old: &Results, new: &Results) -> String {
    compare(old, new, 1.25).regressions.iter().map(|change| change.row.solver).collect()
}

#[test]
fn sees_a_change_of_time_in_both_directions() {
    assert_eq!(after(&around(140_000), |_| {}), (1, 0));
    assert_eq!(after(&around(70_000), |_| {}), (0, 1));
    assert_eq!(after(&around(115_000), |_| {}), (0, 0));
}

#[test]
fn slower_preparing_is_a_regression_though_the_queries_are_as_fast() {
    let run = |ns: u64| {
        let own = row("a", "f", 9, &around(1000));
        results(vec![Row { prepare_ns: Some(ns), prepare_samples_ns: around(ns), ..own }])
    };
    assert_eq!(regressed(&run(1_000_000), &run(2_000_000)), "a");
    assert_eq!(regressed(&run(1_000_000), &run(1_100_000)), "");
    assert_eq!(regressed(&run(500), &run(1500)), "");
}

#[test]
fn noise_is_no_regression() {
    let scattered = [[100_000; 4], [150_000; 4], [300_000; 4]].concat();
    assert_eq!(after(&scattered, |_| {}), (0, 0));
    assert_eq!(after(&around(150_000), |row| row.yardstick_ns = Some(1500)), (0, 0));
    assert_eq!(after(&around(170_000), |row| row.waited_percent = Some(50)), (0, 0));
}

#[test]
fn twice_the_time_on_a_steady_machine_is_a_regression_whatever_else_happened() {
    assert_eq!(after(&[[100_000; 4], [200_000; 4], [900_000; 4]].concat(), |_| {}), (1, 0));
    assert_eq!(after(&[200_000], |_| {}), (1, 0));
    let old = race([100; 3], 1000, 0);
    assert_eq!(regressed(&old, &race([200; 3], 1000, 0)), "abc");
    assert_eq!(regressed(&old, &race([200, 10_000, 10_000], 1000, 0)), "abc");
    assert_eq!(regressed(&old, &race([100, 10, 10], 1000, 0)), "");
}

#[test]
fn on_a_busy_machine_the_other_solvers_show_what_the_machine_did() {
    let old = race([100; 3], 1000, 0);
    assert_eq!(regressed(&old, &race([300, 100, 100], 1500, 60)), "a");
    assert_eq!(regressed(&old, &race([600, 200, 200], 1500, 60)), "a");
    assert_eq!(regressed(&old, &race([250, 200, 200], 1500, 60)), "");
    // A faster machine hides no slowdown either.
    assert_eq!(regressed(&old, &race([100, 50, 50], 500, 0)), "a");
}

#[test]
fn a_slowdown_that_the_machine_may_excuse_is_no_pass_and_never_an_improvement() {
    let old = race([100; 3], 1000, 0);
    let busy = race([340; 3], 1000, 95);
    let comparison = compare(&old, &busy, 1.25);
    assert_eq!((comparison.regressions.len(), comparison.improvements.len()), (0, 0));
    assert!(comparison.missing[0].starts_with("3 of the 3 rows may be slower"));
    assert!(compare(&old, &race([243, 900, 900], 9000, 0), 1.25).improvements.is_empty());
    assert_eq!(compare(&old, &old, 1.25).missing, [""; 0]);
}

#[test]
fn a_run_without_times_or_on_a_wild_machine_is_no_pass() {
    let untimed = results(vec![row("a", "f", 9, &[])]);
    assert_eq!(compare(&untimed, &untimed, 1.25).missing, ["no row has a time on both sides"]);
    let missing = compare(&race([100; 3], 1000, 90), &race([100; 3], 1000, 0), 1.25).missing;
    assert!(missing[0].contains("even twice the time"), "{missing:?}");
}

#[test]
fn a_slowdown_as_large_as_the_sensitivity_shows() {
    let old = race([100; 3], 1000, 0);
    for (machine_percent, least) in [(100, 25.0), (150, 87.0), (50, 150.0)] {
        let run = |factor: f64| {
            race([(machine_percent as f64 * factor).ceil() as u64; 3], 10 * machine_percent, 0)
        };
        let sensitivity = compare(&old, &run(1.0), 1.25).sensitivity_percent.unwrap();
        assert!((least..least + 4.0).contains(&sensitivity), "{sensitivity}");
        assert_eq!(regressed(&old, &run(1.0 + sensitivity / 100.0)), "abc");
    }
}

#[test]
fn more_work_or_memory_is_a_regression_whatever_the_time() {
    assert_eq!(after(&around(100_000), |row| row.work.pushed = Some(105)), (1, 0));
    assert_eq!(after(&around(100_000), |row| row.work.pushed = None), (0, 0));
    assert_eq!(after(&around(100_000), |row| row.peak_bytes = Some(66)), (1, 0));
    assert_eq!(after(&around(100_000), |row| row.peak_bytes = Some(32)), (0, 1));
}

#[test]
fn the_memory_of_a_whole_process_may_vary_a_little() {
    let run = |mib: u64| {
        let row = row("a", "f", 9, &around(1000));
        results(vec![Row { clock: Clock::WholeProcess, peak_bytes: Some(mib << 20), ..row }])
    };
    assert_eq!([70, 100].map(|mib| regressed(&run(60), &run(mib))), ["", "a"]);
}

#[test]
fn failing_is_a_regression_and_being_left_out_is_not() {
    assert_eq!(after(&[], |_| {}), (1, 0));
    assert_eq!(after(&[], |row| row.status = Status::WrongAnswer), (1, 0));
    assert_eq!(after(&[], |row| row.status = Status::TooSlow), (0, 0));
}

#[test]
fn a_run_cannot_vouch_for_the_rows_that_it_lacks() {
    let (old, mut new) = (race([100; 3], 1000, 0), race([100; 3], 1000, 0));
    new.rows.pop();
    assert!(compare(&old, &new, 1.25).missing[0].contains("lacks 1 of the old one's 3 rows"));
    assert_eq!(compare(&new, &old, 1.25).missing, [""; 0]);
    new.complete = false;
    assert_eq!(compare(&old, &new, 1.25).sensitivity_percent, None);
}

#[test]
fn waiting_for_a_core_excuses_a_whole_process_in_full() {
    let run = |ns: u64, waited_percent: u8| {
        let (clock, waited_percent) = (Clock::WholeProcess, Some(waited_percent));
        results(vec![Row { clock, waited_percent, ..row("a", "f", 9, &[ns; 8]) }])
    };
    assert_eq!([50, 0].map(|waited| regressed(&run(1000, 0), &run(2000, waited))), ["", "a"]);
}

#[test]
fn without_a_hash_the_seed_tells_the_boards() {
    let (old, mut new) = (race([100; 3], 1000, 0), race([900; 3], 1000, 0));
    new.seed = 1;
    let comparison = compare(&old, &new, 1.25);
    assert_eq!((comparison.compared, comparison.different_boards), (0, 3));
}

#[test]
fn warns_when_the_machines_differ() {
    let old = results(vec![row("a", "f", 9, &[5])]);
    let mut new = old.clone();
    assert!(compare(&old, &new, 1.25).warnings.is_empty());
    new.machine.processor = "Z80".to_owned();
    assert!(compare(&old, &new, 1.25).warnings[0].contains("differ in processor"));
}

#[test]
fn two_builds_in_the_same_rounds_show_five_per_cent_on_a_drifting_machine() {
    let build = |ns: u64, rounds: u64, noise: u64| {
        let sample = |round: u64| ns * (4 + round % 3) * (200 + round * noise % 5);
        row("a", "f", 9, &(0..rounds).map(sample).collect::<Vec<u64>>())
    };
    let test = PairedTest::new(1.015, 1);
    let is_real = |ns, rounds| {
        let change = test.apply(&build(1000, rounds, 2), &build(ns, rounds, 3)).unwrap();
        change.ratio > change.unchanged.high
    };
    assert_eq!([is_real(1000, 24), is_real(1050, 24), is_real(1050, 1)], [false, true, false]);
}

#[test]
fn a_run_with_more_rounds_is_compared_on_the_boards_that_both_had() {
    let run = |samples: &[u64]| results(vec![row("a", "f", 9, samples)]);
    let longer = [&[10; 8][..], &[9000; 20]].concat();
    assert_eq!(regressed(&run(&[10; 8]), &run(&longer)), "");
}

#[test]
fn instructions_are_held_to_one_per_cent_where_the_same_back_end_ran() {
    let run = |instructions: u64, vectors: &str| Results {
        profiler: Some(Profiler {
            version: "v".into(),
            caches: "c".into(),
            vectors: vectors.into(),
        }),
        ..results(vec![profiled(row("a", "f", 9, &around(1000)), [instructions, 0, 0, 0])])
    };
    let old = run(100_000, "avx2");
    let found = [100_900, 101_100].map(|count| regressed(&old, &run(count, "avx2")));
    assert_eq!(found, ["", "a"]);
    assert_eq!(compare(&old, &run(98_000, "avx2"), 1.25).improvements.len(), 1);
    let other = run(200_000, "sse4.2");
    let comparison = compare(&old, &other, 1.25);
    assert_eq!((comparison.regressions.len(), comparison.profiled), (0, 0));
    assert!(comparison.warnings[0].contains("different back ends"));
}

#[test]
fn more_steps_are_a_trade_only_where_the_time_fell_by_far_more() {
    let sorted = |ns: u64, scanned: u64, yardstick_ns: u64| {
        let (old, mut new) = (race([100; 3], 1000, 0), race([100; 3], yardstick_ns, 0));
        new.rows = vec![Row { yardstick_ns: Some(yardstick_ns), ..row("a", "f", 9, &around(ns)) }];
        new.rows[0].work.scanned = Some(scanned);
        let comparison = compare(&old, &new, 1.25);
        (comparison.regressions.len(), comparison.trades.len())
    };
    assert_eq!([75_000, 80_000].map(|ns| sorted(ns, 1030, 1000)), [(0, 1); 2]);
    assert_eq!(sorted(97_000, 1030, 1000), (1, 0));
    assert_eq!(sorted(75_000, 2000, 1000), (1, 0));
    assert_eq!(sorted(75_000, 1030, 750), (1, 0), "it was the machine that got faster");
}

#[test]
fn two_runs_of_one_commit_do_not_improve_on_each_other() {
    let improved = |commits: [&str; 2]| {
        let [mut old, mut new] = [100, 46].map(|percent| race([percent, 100, 100], 1000, 0));
        [old.machine.commit, new.machine.commit] = commits.map(str::to_owned);
        compare(&old, &new, 1.25).improvements.len()
    };
    assert_eq!([["ab12"; 2], ["ab12", "cd34"], ["ab12-dirty"; 2]].map(improved), [0, 1, 1]);
}
