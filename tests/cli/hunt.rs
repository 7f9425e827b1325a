//! `hunt`.

use serde_json::Value;

use crate::Workdir;

fn number(document: &Value, key: &str) -> f64 {
    document[key].as_f64().unwrap()
}

#[test]
#[ignore = "takes long"]
fn beats_the_family_that_was_built_against_dijkstra() {
    let workdir = Workdir::new();
    let args = "hunt ice --solver dijkstra --size 500 --cases 30000 --seed 1 --out worst.in --json";
    let found = workdir.run(args).exits(0).json();
    assert_eq!(found["hardest_family"], "stairs");
    assert!(number(&found, "work") > number(&found, "hardest_family_work"));
    assert!(number(&found, "work") > 6.0 * number(&found, "random_work"));

    assert_eq!(found["board"], workdir.read("worst.in"));
    assert_eq!(workdir.run("solve --strict worst.in").exits(0).out, workdir.read("worst.ans"));
    let counts = &workdir.run("show worst.in --solver dijkstra --json").json()["solvers"][0];
    assert_eq!(
        ["scanned", "expanded", "pushed"].map(|key| number(counts, key)).iter().sum::<f64>(),
        number(&found, "work")
    );
    for picture in ["worst.heat.svg", "worst.progress.svg"] {
        roxmltree::Document::parse(&workdir.read(picture)).unwrap();
    }
}

#[test]
fn rediscovers_the_chain() {
    let workdir = Workdir::new();
    let args =
        "hunt laser --solver requeues-ties --size 100x7 --cases 100000 --seed 2 --out worst.in";
    workdir.run(args).exits(0).prints("board found takes").prints("stopped over budget");
    workdir.run("solve --strict worst.in").exits(0);
    workdir.run("solve --solver requeues-ties worst.in").exits(1).prints("over its work budget");
}

#[test]
fn repeats_whatever_the_jobs_and_after_a_timed_run() {
    let workdir = Workdir::new();
    let hunt = |limit: &str| {
        workdir
            .run(&format!("hunt laser --solver dijkstra --size 60x50 --seed 3 {limit} --json"))
            .exits(0)
    };
    let timed = hunt("--time 300ms");
    for jobs in [1, 3] {
        assert_eq!(
            hunt(&format!("--cases {} --jobs {jobs}", timed.json()["cases"])).out,
            timed.out
        );
    }
}

#[test]
fn a_ratio_is_hunted_in_either_direction() {
    let workdir = Workdir::new();
    for (solver, other) in [("dial", "dijkstra"), ("dijkstra", "dial")] {
        let args = format!(
            "hunt ice --solver {solver} --against {other} --size 100 --cases 8000 --seed 1 --json"
        );
        let found = workdir.run(&args).exits(0).json();
        assert!(number(&found, "work") > 2.0 * number(&found, "against_work"), "{solver}");
    }
}

#[test]
fn a_wrong_answer_on_the_worst_board_is_a_finding() {
    let args = "hunt ice --solver prints-infinity --size 40 --cases 3000 --seed 1";
    Workdir::new().run(args).exits(1).prints("It is wrong on this board");
}

#[test]
fn unusable_arguments_are_refused_before_the_search() {
    let workdir = Workdir::new();
    workdir.run("hunt ice --size 9").refuses("--solver");
    workdir.run("hunt ice --solver all").refuses("name one solver");
    workdir.run("hunt ice --solver ray-bfs").refuses("unknown solver");
    workdir
        .run("hunt ice --solver dial --size 1 --time 1h")
        .refuses("no legal board of 1x1 exists");
    workdir.run("hunt ice --solver dial --time 1h --out .").refuses("cannot write");
}

#[test]
fn the_shortest_hunt_still_shows_a_legal_board() {
    let workdir = Workdir::new();
    for seed in 0..6 {
        for cases in [1, 64] {
            workdir.run(&format!(
                "hunt laser --solver ray-bfs --size 60x50 --seed {seed} --cases {cases} --out b.in"
            ))
            .exits(0);
            workdir.run("solve --strict b.in").exits(0);
        }
    }
}

#[test]
fn the_known_boards_give_a_head_start() {
    let workdir = Workdir::new();
    for hunt in ["hunt ice --solver simd --size 200", "hunt laser --solver dijkstra"] {
        let work = |flag: &str| {
            let found = workdir.run(&format!("{hunt} --seed 1 --cases 1 --json {flag}")).exits(0);
            number(&found.json(), "work")
        };
        assert!(work("--known") > work(""), "{hunt}");
    }
    workdir
        .run("hunt laser --solver ray-bfs --seed 1 --cases 1 --known")
        .prints("use --known --seed 1");
}
