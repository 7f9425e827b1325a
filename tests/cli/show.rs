//! `show`.

use std::fs;

use crate::{ICE, LASER, Workdir};

#[test]
fn draws_the_route_with_its_costs_or_its_mirrors() {
    let workdir = Workdir::new();
    workdir
        .feed("show -", ICE)
        .exits(0)
        .prints("the answer is 12\n\nT───↓ R\nH 0 E 0\n0 0 0 0\n")
        .prints("time 12, total 12");
    workdir.feed("show -", LASER).exits(0).prints("the answer is 2\n\nC * C\n\\───/\n");
    workdir.feed("show -", "3 1\nC*C\n").exits(0).prints("no route");
}

#[test]
fn heat_maps_share_one_scale() {
    let workdir = Workdir::new();
    workdir.write("b", &workdir.run("gen ice stairs --size 47x7").out);
    let scale = |solvers: &str| {
        workdir
            .run(&format!("show b {solvers}"))
            .exits(0)
            .out
            .lines()
            .find(|line| line.starts_with("work on"))
            .unwrap()
            .to_owned()
    };
    assert_ne!(scale("--solver dial"), scale("--solver forward-graph"));
    assert_eq!(scale("--solver dial --solver forward-graph"), scale("--solver forward-graph"));
}

#[test]
#[ignore = "takes long"]
fn a_still_picture_of_the_judges_size_is_under_two_megabytes() {
    let workdir = Workdir::new();
    for family in ["ice random", "laser zigzag"] {
        workdir.write("b", &workdir.run(&format!("gen {family} --size 500")).out);
        for args in
            ["--out p.svg", "--out p.PNG", "--solver all --out p.svg", "--solver all --out p.png"]
        {
            workdir.run(&format!("show b {args}")).exits(0);
            let bytes = fs::read(workdir.path(args.rsplit(' ').next().unwrap())).unwrap();
            assert!(bytes.len() < 2_000_000, "{family} {args}: {}", bytes.len());
            match String::from_utf8(bytes) {
                Ok(svg) => drop(roxmltree::Document::parse(&svg).unwrap()),
                Err(binary) => assert!(binary.as_bytes().starts_with(b"\x89PNG")),
            }
        }
    }
}

#[test]
#[ignore = "takes long"]
fn a_gif_has_frames_that_differ() {
    let workdir = Workdir::new();
    workdir
        .write("b", &workdir.run("gen laser maze --size 21").out)
        .run("show b --solver dijkstra --solver ray-bfs --out r.gif")
        .exits(0);
    let decoder = gif::Decoder::new(fs::File::open(workdir.path("r.gif")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert_eq!(frames.len(), 40);
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_wrong_solver_is_a_finding_and_an_unknown_format_an_error() {
    let workdir = Workdir::new();
    workdir.feed("show - --solver one-c-per-row", LASER).exits(1).prints("it panicked");
    workdir.feed("show - --out p.jpg", LASER).refuses(".svg, .png or .gif");
}

#[test]
fn a_heat_map_has_the_route_only_if_asked() {
    let workdir = Workdir::new();
    let has_route = |flag: &str| {
        workdir.feed(&format!("show - --solver dijkstra --out p.svg {flag}"), ICE).exits(0);
        let drawing = workdir.feed(&format!("show - --solver dijkstra {flag}"), ICE).exits(0).out;
        [workdir.read("p.svg").contains("<polyline"), drawing.contains('↓')]
    };
    assert_eq!([has_route(""), has_route("--route")], [[false; 2], [true; 2]]);
}

#[test]
fn a_page_keeps_every_step_up_to_100x100_and_has_a_largest_board() {
    let workdir = Workdir::new();
    let is_coarse = |size: &str| {
        workdir.write("b", &workdir.run(&format!("gen laser maze --size {size}")).out);
        workdir.run("show b --solver ray-bfs --out r.html").exits(0).prints("ray-bfs");
        let page = workdir.read("r.html");
        let packed =
            page.split(r#"id="replay" type="text/plain">"#).nth(1).unwrap().split('<').next();
        let entry = serde_json::json!({"puzzle": "laser", "family": "maze", "replay": packed});
        serde_json::from_value::<slidebench_results::ReplayEntry>(entry)
            .unwrap()
            .replay
            .steps_per_tick
            > 1
    };
    assert_eq!([is_coarse("100"), is_coarse("101x100")], [false, true]);
    let huge = format!("2001 2000\nCC{}", &(".".repeat(2001) + "\n").repeat(2000)[2..]);
    workdir.write("huge", &huge).run("show huge --out r.html").refuses("too large for a page");
}
