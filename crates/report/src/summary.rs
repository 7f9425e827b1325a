//! The summary of a run, as plain text. The tables come first, so that it ends with the findings.

use super::answers::Scope;
use super::document::Highlight;
use super::plot::WinnerMap;
use super::profile::Profiles;
use super::puzzle_results::Names;
use super::queries::Preparing;
use super::question::Comparison;
use super::study::StudyResults;
use super::terminal::{list, table};
use super::text::printable;
use super::{faults, overview, profile, sweep, tables};
use slidebench_results::standings::Standings;
use slidebench_results::{Clock, Results};

/// With more workloads than this, their own tables are left to the report.
const MOST_WORKLOADS: usize = 6;

pub fn summary(results: &Results) -> String {
    let (all_standings, studies) = (Standings::all_in(results), StudyResults::all_in(results));
    let mut text = String::new();
    for standings in all_standings.iter().filter(|_| studies.is_empty()) {
        text += &sweep::summary(standings, &results.swept).unwrap_or_else(|| all_tables(standings));
    }
    text.extend(studies.iter().filter(|_| all_standings.is_empty()).map(StudyResults::times));
    for standings in &all_standings {
        for question in Comparison::all_in(standings, &results.swept) {
            let heading = printable(&format!("{}: {}", standings.title(), question.text));
            let caption = printable(&question.caption());
            text += &format!("{heading}\n  {caption}:\n{}", table(&question.table()));
            text += &(list(&sentences(&question.answers())) + "\n");
        }
        let mut findings = sentences(&overview::leaders(standings, &results.swept));
        if let Some(preparing) = Preparing::of(standings, &all_standings) {
            text += &preparing.summary();
            findings.extend(preparing.answer().map(|answer| answer.to_string()));
        }
        if let Some(profiles) = Profiles::of(standings).filter(|_| studies.is_empty()) {
            text += &profiles.summary();
            findings.extend(profiles.differences());
        }
        findings.extend(sweep::crossovers_in(standings, &results.swept));
        findings.extend(faults::all(standings));
        text += &(headed(&standings.title(), &findings) + "\n");
    }
    text.extend(
        results.profiler.iter().map(|profiler| printable(&profile::method(profiler)) + "\n"),
    );
    for study in &studies {
        text += &headed(&study.heading(), &study.sentences(&all_standings));
    }
    text
}

fn sentences(answers: &[Highlight]) -> Vec<String> {
    answers.iter().map(Highlight::to_string).collect()
}

fn headed(heading: &str, sentences: &[String]) -> String {
    if sentences.is_empty() {
        String::new()
    } else {
        format!("{}\n{}", printable(heading), list(sentences))
    }
}

fn all_tables(standings: &Standings<'_>) -> String {
    let (mut text, count) = (String::new(), standings.workloads().count());
    for workload in standings.workloads().filter(|_| count <= MOST_WORKLOADS) {
        let clock =
            if standings.clock == Clock::SelfReported { ", by each entry's own clock" } else { "" };
        let heading = format!("{} {} {}{clock}", standings.puzzle, workload.name, workload.size);
        text += &format!(
            "{}\n{}\n",
            printable(&heading),
            table(&tables::workload(standings, workload))
        );
    }
    if count > MOST_WORKLOADS && standings.solvers.len() > 1 {
        text += &format!("{}. {}\n", printable(&standings.title()), overview::HOW_TO_READ);
        text += &(table(&tables::winners(&WinnerMap::by_size(standings), "the fastest")) + "\n");
    } else if count > MOST_WORKLOADS {
        let columns =
            Scope::headline(standings).workloads.into_iter().map(|one| (one.name, one.workload));
        text += &(table(&tables::times(standings, columns.collect())) + "\n");
    }
    if standings.headline().len() > 1 && standings.solvers.len() > 1 {
        let heading = format!("{}, {}", standings.title(), Scope::headline(standings).describe());
        text +=
            &format!("{}\n{}\n", printable(&heading), table(&tables::ranking(standings, false)));
    }
    text
}
