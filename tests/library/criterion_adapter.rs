//! What the adapter in `benches/` assumes of criterion, and which runs may publish.

use std::time::Duration;

use criterion::Criterion;

use crate::baselines::saved;
use crate::invocation::{Breadth, Invocation, Purpose};
use crate::sampler::{CriterionSampler, SAMPLE_SIZE};

fn invocation(args: &str) -> Invocation {
    Invocation::of(&args.split_whitespace().map(String::from).collect::<Vec<_>>())
}

#[test]
fn only_a_plain_run_publishes() {
    let cases = [
        ("--bench", Purpose::Publish),
        ("stairs --bench", Purpose::Explore),
        ("--save-baseline x --bench", Purpose::Explore),
        ("--quick --bench", Purpose::Explore),
        ("--profile-time 1 --bench", Purpose::Inspect),
        ("--load-baseline=x --baseline y --bench", Purpose::Inspect),
        ("--test --bench", Purpose::Test),
        ("", Purpose::Test),
        ("--list --bench", Purpose::List),
    ];
    for (args, purpose) in cases {
        assert_eq!(invocation(args).purpose, purpose, "{args}");
    }
}

#[test]
fn a_flags_value_is_not_the_filter() {
    let name = "ice/stairs/500x500/dial";
    assert!(invocation("--save-baseline laser --bench").selects(name));
    assert!(invocation("-s x ^ice/.*dial --bench").selects(name));
    assert!(!invocation("-s x laser --bench").selects(name));
    assert!(!invocation("--exact dial --bench").selects(name));
    assert_eq!(invocation("--sample-size 30 --bench").samples, 30);
}

#[test]
fn short_flags_may_be_joined() {
    for args in ["-vs main --bench", "-vsmain --bench", "-s=main --bench", "-nb main -v --bench"] {
        assert_eq!(invocation(args).breadth, Breadth::JudgesSize, "{args}");
        assert_eq!(invocation(args).purpose, Purpose::Explore, "{args}");
    }
    for args in ["-vb main --bench", "-bmain --bench", "--baseline=main --bench"] {
        assert_eq!(invocation(args).baseline.as_deref(), Some("main"), "{args}");
    }
    assert!(!invocation("-vsmains laser --bench").selects("ice/stairs/500x500/dial"));
}

#[test]
fn a_plain_run_times_a_few_and_a_filter_a_list_or_a_baseline_reaches_all() {
    let cases = [
        (&["--bench", "--quick --bench"][..], Breadth::Headline),
        (
            &["", "--list", "--save-baseline a --bench", "--load-baseline=a --bench"],
            Breadth::JudgesSize,
        ),
        (&["dial", "--exact a/b --bench", "--include-ignored"], Breadth::EverySize),
    ];
    for (all, breadth) in cases {
        all.iter().for_each(|args| assert_eq!(invocation(args).breadth, breadth, "{args}"));
    }
}

/// Holds the times that were measured against the ones that criterion saved, for a clock that gives every
/// call a different time.
#[test]
fn criterions_samples_are_the_times_that_were_measured() {
    for pace in [Duration::from_micros(1), Duration::from_millis(50)] {
        let dir = tempfile::tempdir().unwrap();
        let criterion = Criterion::default()
            .output_directory(dir.path())
            .without_plots()
            .nresamples(1001)
            .sample_size(SAMPLE_SIZE)
            .warm_up_time(Duration::from_millis(2))
            .measurement_time(Duration::from_millis(10));
        let (mut call, mut solved) = (0, Vec::new());
        CriterionSampler::new(criterion, invocation("--bench")).sample_one(
            "w/s",
            pace,
            |_, solves| {
                std::thread::sleep(pace * solves.min(1000) as u32);
                call += 1;
                solved.push(solves as f64);
                Duration::from_micros(100 + call) * solves as u32
            },
        );
        let saved = std::fs::read(dir.path().join("w/s/new/sample.json")).unwrap();
        let saved: serde_json::Value = serde_json::from_slice(&saved).unwrap();
        let number = |key: &str, index: usize| saved[key][index].as_f64().unwrap();
        let theirs: Vec<u128> = (0..SAMPLE_SIZE)
            .map(|at| (number("times", at) / number("iters", at)) as u128)
            .collect();
        let ours = (call + 1 - SAMPLE_SIZE as u64..=call).map(|call| u128::from(100 + call) * 1000);
        assert_eq!(ours.collect::<Vec<_>>(), theirs);
        let told: Vec<f64> = (0..SAMPLE_SIZE).map(|at| number("iters", at)).collect();
        assert!(solved.ends_with(&told), "criterion is told only of solves that were made");
        assert!(call > SAMPLE_SIZE as u64, "there was a warm-up");
    }
}

#[test]
fn a_baseline_is_found_where_criterion_saves_it_and_a_missing_one_is_an_error() {
    let home = tempfile::tempdir().unwrap();
    let criterion =
        Criterion::default().output_directory(home.path()).without_plots().nresamples(1001);
    let mut sampler =
        CriterionSampler::new(criterion.save_baseline("main".into()), invocation("--bench"));
    let names = ["ice/stairs/100x100/dial", "ice/stairs/100x100/bfs"].map(String::from);
    sampler.sample_one(&names[0], Duration::ZERO, |_, solves| {
        std::thread::sleep(Duration::from_micros(solves));
        Duration::from_micros(solves)
    });
    assert_eq!(saved(home.path(), "main", &names).unwrap(), names[..1]);
    assert!(saved(home.path(), "main", &names[1..]).unwrap_err().contains("--save-baseline main"));
    assert_eq!(invocation("--load-baseline main --bench").loaded.as_deref(), Some("main"));
}
