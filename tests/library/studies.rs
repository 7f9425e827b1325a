//! Which workloads sweeps and studies plan.

use slidebench::catalog::{BenchRequest, Catalog};
use slidebench::model::{Setting, Study, Sweep};
use slidebench::workbench::bench::RunLength;

fn row_names(
    catalog: &Catalog,
    edit: impl FnOnce(&mut BenchRequest),
) -> Result<Vec<String>, String> {
    let mut request = BenchRequest::new(RunLength::Full);
    edit(&mut request);
    catalog.plan(&request).map(|plan| plan.row_names()).map_err(|error| error.to_string())
}

#[test]
fn a_sweep_runs_the_first_family_that_has_it_at_the_judges_size() {
    let names = row_names(&Catalog::standard(), |request| {
        request.solvers = vec!["dijkstra".into()];
        request.sweeps = vec![Sweep::new("goal", [100, 50])];
    });
    let expected = [
        "ice/random goal=50/500x500/dijkstra",
        "ice/random/500x500/dijkstra",
        "laser/random goal=50/100x100/dijkstra",
        "laser/random/100x100/dijkstra",
        "walk/open goal=50/200x200/dijkstra",
        "walk/open/200x200/dijkstra",
    ];
    assert_eq!(names.unwrap(), expected);
}

#[test]
fn a_setting_runs_every_family_that_has_it() {
    let names = row_names(&Catalog::standard(), |request| {
        (request.solvers, request.sizes) = (vec!["dijkstra".into()], vec!["20".parse().unwrap()]);
        request.settings = vec![Setting::new("corridor", 8)];
    });
    let expected = ["ice/stairs", "ice/relabel", "walk/maze"]
        .map(|at| format!("{at} corridor=8/20x20/dijkstra"));
    assert_eq!(names.unwrap(), expected);
}

#[test]
fn studies_add_rows_of_their_own_and_change_no_other() {
    let study = Study::new("mine", "?", &["spfa", "dial"]).set("goal", 50).sides([20, 30]);
    let catalog = Catalog::standard().with_study("ice", study);
    let usual = row_names(&catalog, |_| {}).unwrap();
    let names = row_names(&catalog, |request| request.has_studies = true).unwrap();
    let (own, studied) = names.split_at(usual.len());
    assert_eq!(own, usual);
    let mine: Vec<&str> =
        studied.iter().filter_map(|at| at.strip_prefix("ice/mine: random goal=50/")).collect();
    assert_eq!(mine, ["20x20/bfs", "20x20/dial", "30x30/bfs", "30x30/dial"]);
}

#[test]
fn a_mistake_in_a_study_is_named_with_the_study() {
    let study = || Study::new("mine", "?", &["dijkstra", "bfs"]);
    for (study, cause) in [
        (Study::new("mine", "?", &["dijkstra", "absent"]), "unknown solver 'absent'"),
        (study().family("maze"), "unknown family 'maze'"),
        (study().sweep("walls", [1, 2]), "unknown parameter 'walls'"),
        (study().sweep("rocks", [1, 99]), "rocks=99 is out of range"),
    ] {
        let catalog = Catalog::standard().with_study("ice", study);
        let error = row_names(&catalog, |request| request.has_studies = true).unwrap_err();
        assert!(error.starts_with(&format!("in the study 'mine': {cause}")), "{error}");
    }
}
