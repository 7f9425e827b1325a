//! `fuzz --shard` and `merge`.

use crate::Workdir;

const CAMPAIGN: &str = "fuzz --solver never-improves --solver one-c-per-row --solver edge-is-wall --seed 4 --cases 1001";

fn sharded(campaign: &str) -> Workdir {
    let workdir = Workdir::new();
    for index in 1..=3 {
        assert!(workdir.run(&format!("{campaign} --shard {index}/3 --out s{index}")).code < 2);
    }
    workdir
}

#[test]
fn merged_shards_are_the_unsplit_run() {
    for campaign in [CAMPAIGN, "fuzz --solver one-c-per-row --solver edge-is-wall --exhaustive 4"] {
        let (workdir, whole) = (sharded(campaign), Workdir::new());
        for flag in ["", "--json"] {
            let merged = workdir.run(&format!("merge s3 s1 s2 --out all {flag}")).exits(1);
            assert_eq!(merged.out, whole.run(&format!("{campaign} --out all {flag}")).out);
        }
        assert_eq!(workdir.tree("all"), whole.tree("all"));
    }
}

#[test]
fn shards_that_pass_may_share_a_folder() {
    let workdir = Workdir::new();
    for index in 1..=4 {
        workdir.run(&format!("fuzz --seed 1 --cases 3 --shard {index}/4")).exits(0);
    }
    workdir.run("merge findings --out all").exits(0).prints("No findings in 3 boards");
}

#[test]
fn every_gap_is_named_and_nothing_is_written() {
    let workdir = sharded(CAMPAIGN);
    workdir.run(&format!("{} --shard 2/3 --out seed", CAMPAIGN.replace("--seed 4", "--seed 5")));
    workdir.run(&format!("{CAMPAIGN} --shard 2/4 --out split"));
    workdir.run("fuzz --solver dial --seed 4 --cases 1001 --shard 2/3 --out solvers");
    let second = workdir.read("s2/shard-2-of-3.json");
    workdir.write("cut/shard-2-of-3.json", &second[..200]).write("empty/other", "");
    workdir.write("newer/shard-2-of-3.json", r#"{"format": 2}"#);
    workdir.write("edited/shard-2-of-3.json", &second.replace("mutated", "muted"));
    let cases = [
        ("s1 s3", "shard 2/3 is missing"),
        ("s1 gone s3", "shard 2/3 is missing"),
        ("s1 s2 s3 s2", "shard 2/3 is doubled"),
        ("seed s1 s3", "another campaign: it has --seed 5 --cases 1001, not --seed 4"),
        ("s1 split s3", "another campaign: it is split in 4, not in 3"),
        ("s1 solvers s3", "another campaign: it has other puzzles or solvers"),
        ("s1 cut s3", "damaged"),
        ("s1 edited s3", "damaged"),
        ("s1 newer s3", "has format 2"),
        ("s1 s2 s3 empty", "empty: there is no finished shard here"),
    ];
    for (dirs, message) in cases {
        workdir.run(&format!("merge {dirs} --out all")).refuses(message);
    }
    assert!(workdir.run("merge s1 --out none").code == 2 && !workdir.path("none").exists());
}

#[test]
fn a_shard_needs_a_campaign_that_repeats() {
    let workdir = Workdir::new();
    workdir.run("fuzz --shard 1/2").refuses("--shard needs --seed");
    workdir.run("fuzz --shard 1/2 --seed 1 --time 1s").refuses("cannot be used with");
    for shard in ["0/2", "3/2", "1", "1/0"] {
        workdir.run(&format!("fuzz --seed 1 --shard {shard}")).refuses("I from 1 to N");
    }
}

#[test]
fn a_shard_of_format_1_merges_whole() {
    let workdir = Workdir::new();
    workdir.write("old/shard-1-of-1.json", include_str!("../fixtures/format-1/shard-1-of-1.json"));
    let merged = workdir.run("merge old --out all --json").exits(1).json();
    let kinds: Vec<_> =
        merged["findings"].as_array().unwrap().iter().map(|one| &one["kind"]).collect();
    assert_eq!(kinds, ["wrong-answer", "over-budget", "panic"]);
    assert_eq!(merged["cases"], 200);
}

#[test]
fn counts_that_do_not_add_up_are_refused() {
    let workdir = Workdir::new();
    let whole: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/format-1/shard-1-of-1.json")).unwrap();
    for (pointer, count) in [
        ("/campaign/cases", 201),
        ("/tallies/0/origins/mutated", 0),
        ("/tallies/0/origins/mutated", 5000),
        ("/tallies/0/solvable", 5000),
        ("/tallies/0/charges/0/hits", 5000),
    ] {
        let mut edited = whole.clone();
        *edited.pointer_mut(pointer).unwrap() = count.into();
        workdir
            .write("s/shard-1-of-1.json", &edited.to_string())
            .run("merge s")
            .refuses("do not add up");
    }
}

#[test]
fn a_shard_that_tried_a_known_trap_is_merged() {
    let workdir = Workdir::new();
    let fuzz = "fuzz walk --solver jps --seed 7 --cases 600";
    workdir.run(&format!("{fuzz} --shard 1/1 --out a")).exits(0);
    assert!(workdir.read("a/shard-1-of-1.json").contains("\"trap\""));
    let merged = workdir.run("merge a --out all --json").exits(0).json();
    assert_eq!(
        merged["coverage"],
        workdir.run(&format!("{fuzz} --json")).exits(0).json()["coverage"]
    );
}
