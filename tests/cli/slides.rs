//! `report --out`, and the names and colours in every plot.

use std::collections::HashSet;

use crate::Workdir;

fn plot(flags: &str) -> (Workdir, crate::Ran) {
    let workdir = Workdir::new();
    let published = shell_words::quote(concat!(env!("CARGO_MANIFEST_DIR"), "/reports"));
    let ran = workdir.run(&format!("report {published} {flags}"));
    (workdir, ran)
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let all = document.descendants().filter(|node| node.has_tag_name("text"));
    all.map(|node| node.text().unwrap().trim().to_owned()).collect()
}

#[test]
fn one_family_is_plotted_by_size_with_a_colour_for_each_solver() {
    let solvers = "--solver dijkstra --solver reverse-graph --solver two-slides";
    let (workdir, ran) =
        plot(&format!("{solvers} --family stairs --title 'A <b> & c' --out a.svg"));
    ran.exits(0);
    assert_eq!(workdir.tree("").len(), 1);
    let svg = workdir.read("a.svg");
    for text in ["A <b> & c", "two-slides", "time for a board", "side of the board (cells)", "1 ms"]
    {
        assert!(texts(&svg).iter().any(|own| own == text), "{text}");
    }
    let marks = regex::Regex::new(r##"<polygon [^>]*fill="#(..)(..)(..)""##).unwrap();
    let channels = |found: regex::Captures| {
        found.extract::<3>().1.map(|hex| u8::from_str_radix(hex, 16).unwrap())
    };
    let colours: HashSet<[u8; 3]> = marks.captures_iter(&svg).map(channels).collect();
    let greens = colours.iter().filter(|[red, green, blue]| green > red && green > blue);
    assert_eq!((colours.len(), greens.count()), (3, 1));
}

#[test]
fn a_sweep_has_its_unit_and_a_ratio_its_solver() {
    let (workdir, ran) =
        plot("--study precomputing --set goal=10 --against prefix-sums --out a.svg");
    ran.exits(0);
    let texts = texts(&workdir.read("a.svg"));
    assert!(
        ["rocks (%)", "time over that of prefix-sums", "1×"]
            .iter()
            .all(|text| texts.iter().any(|own| own == text))
    );
}

#[test]
fn what_is_not_one_plot_is_refused_and_a_users_file_is_kept() {
    plot("--solver dijkstra --out a.svg").1.refuses("ice, laser and walk have these names");
    plot("--solver simd --solver jps --out a.svg").1.refuses("no rows of one puzzle");
    plot("--solver simd --against jps --out a.svg").1.refuses("jps has no time");
    plot("--solver simd --out a.jpg").1.refuses("ends in .svg or .png");
    plot("--solver simd").1.refuses("--out");
    let workdir = Workdir::new();
    workdir.write("run/results.json", include_str!("../fixtures/format-1/results.json"));
    let draw = |name: &str| {
        workdir.run(&format!("report run --puzzle ice --measure time-per-cell --out {name}"))
    };
    for _ in 0..2 {
        draw("a.png").exits(0);
    }
    assert!(std::fs::read(workdir.path("a.png")).unwrap().starts_with(b"\x89PNG"));
    workdir.write("mine.svg", "<svg/>");
    draw("mine.svg").refuses("would be replaced");
}

#[test]
fn no_plot_cuts_a_name_and_files_are_named_by_their_settings() {
    let (workdir, name) = (Workdir::new(), "a-solver-whose-name-is-far-too-long-for-any-margin");
    let race = "bench ice --family random --set rocks=1.5 --size 20 --size 30 --solver bfs --solver dial --json";
    workdir.write(
        "run/results.json",
        &workdir.run(race).exits(0).out.replace("\"dial\"", &format!("\"{name}\"")),
    );
    workdir.run("report run").exits(0);
    let plots = workdir.tree("run/plots");
    assert!(texts(&plots["ice-random-rocks-1.5-time.svg"]).iter().any(|text| text == name));
    assert!(plots.values().all(|svg| !svg.contains('…')));
}
