//! The published report, and what the READMEs quote from it.

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_report_is_short_and_gives_no_empty_reason() {
    let report = read("reports/README.md");
    let puzzles = slidebench::results::Results::load(
        format!("{}/reports", env!("CARGO_MANIFEST_DIR")).as_ref(),
    )
    .unwrap()
    .puzzles;
    assert!(report.lines().count() < 100 * puzzles.len());
    // Only where time and work disagree, and the profiles do not settle it, is that worth a sentence.
    let all = report + &read("reports/details.md");
    assert!(
        !all.replace("instructions, misses or branches that explains it", "").contains("explain")
    );
}

/// It is not among the quick tests, since any `cargo bench` changes the report.
#[test]
#[ignore = "is about the published run"]
fn every_headline_figure_is_the_reports_own() {
    let report = read("reports/README.md").replace("**", "");
    for (readme, fewest) in [("README.md", 16), ("README.ko.md", 9)] {
        let text = read(readme);
        let is_quote = |line: &&str| {
            line.contains('×')
                || line.contains(" than dijkstra on ")
                || line.contains(" the least time in all ")
        };
        let quotes: Vec<&str> = text.lines().filter(is_quote).collect();
        assert!(quotes.len() >= fewest, "{readme}");
        for quote in quotes {
            assert!(report.lines().any(|line| line.starts_with(quote)), "{readme}: {quote}");
        }
    }
}
