//! The published report, and what the READMEs quote from it.

use regex::Regex;

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_report_is_short_and_gives_no_empty_reason() {
    let report = read("reports/README.md");
    assert!(report.lines().count() < 200);
    assert!(!(report + &read("reports/details.md")).contains("explain"));
}

/// Each line of a README that has a figure such as `3.50×` names solvers and perhaps a size and a
/// family. One line of the report must have all of those, and the figures in the same order.
#[test]
fn every_headline_figure_is_the_reports_own() {
    let report = read("reports/README.md");
    let figure = Regex::new(r"[\d.]+×").unwrap();
    let name = Regex::new(r"`([a-z0-9-]+)`|(\d+x\d+)").unwrap();
    let figures =
        |line: &str| figure.find_iter(line).map(|at| at.as_str().to_owned()).collect::<Vec<_>>();
    for readme in ["README.md", "README.ko.md"] {
        let text = read(readme);
        let quotes: Vec<&str> = text.lines().filter(|line| figure.is_match(line)).collect();
        assert_eq!(quotes.len(), 4, "{readme}");
        for quote in quotes {
            let names: Vec<&str> =
                name.captures_iter(quote).map(|at| at.extract::<1>().1[0]).collect();
            let is_source = |line: &str| {
                names.iter().all(|name| line.contains(name))
                    && figures(line).starts_with(&figures(quote))
            };
            assert!(names.len() >= 2 && report.lines().any(is_source), "{readme}: {quote}");
        }
    }
}
