//! `bench --queries`: preparing once, and asking many times.

use crate::{LASER, Workdir};

#[test]
fn a_row_has_the_preparing_the_index_and_one_query() {
    let workdir = Workdir::new();
    let solvers = "--solver dijkstra --solver reverse-graph --solver from-exit";
    let ran = workdir
        .run(&format!("bench ice --family random --size 60 --queries 150 {solvers} --out a"));
    ran.exits(0).prints("has paid for its preparing").prints("takes the least time in all");
    let drawn = workdir.tree("a");
    let results: serde_json::Value = serde_json::from_str(&drawn["results.json"]).unwrap();
    let [plain, graph, table] = [0, 1, 2].map(|row| &results["rows"][row]);
    for row in [plain, graph, table] {
        assert!(row["queries"] == 150 && row["prepare_ns"].as_u64() > Some(0), "{row}");
    }
    let index = |row: &serde_json::Value| row["index_bytes"].as_u64().unwrap();
    assert!(index(plain) < 100 && index(table) > 3600 && index(graph) > 4 * index(table));
    assert_eq!(
        [&graph["work"]["scanned"], &table["work"]["scanned"], &table["work"]["expanded"]],
        [0, 1, 0]
    );
    for plot in ["queries", "queries-memory", "queries-preparing"] {
        assert!(drawn["README.md"].contains(&format!("(plots/ice-{plot}.svg)")), "{plot}");
    }
    assert!(
        drawn["results.csv"].lines().next().unwrap().contains(",queries,prepare_ns,index_bytes")
    );
}

#[test]
fn a_users_board_gets_new_ends_and_a_wrong_answer_names_its_query() {
    let workdir = Workdir::new();
    workdir.write("a.in", LASER).write("b.in", "3 3\nS#.\n...\n..G\n");
    let rows =
        workdir.run("bench --input a.in --queries 9 --solver ray-bfs --json").exits(0).json();
    assert_eq!(rows["rows"][0]["queries"], 9);
    let ran = workdir.run("bench --input b.in --queries 50 --solver cuts-corners --json").exits(1);
    assert!(ran.json()["rows"][0]["note"].as_str().unwrap().starts_with("the query "));
    workdir.run("bench --queries 0").refuses("--queries");
}

#[test]
fn a_length_is_a_number_in_json() {
    let found = Workdir::new()
        .run("fuzz walk --solver cuts-corners --cases 300 --seed 1 --json")
        .exits(1)
        .json();
    let finding = &found["findings"][0];
    assert!(
        finding["got"].as_f64().unwrap() > 1.41
            && finding["board"].as_str().unwrap().starts_with("2 2\n")
    );
    assert!(finding["expected"].is_number());
}
