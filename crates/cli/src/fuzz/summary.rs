//! Printing and saving what a run covered and found, whether it ran here or in shards.

use std::path::Path;

use serde::Serialize;

use super::finding::{self, Saved};
use super::shard_file::BoardSet;
use crate::{CliError, output};
use slidebench_model::Size;
use slidebench_report::terminal::{BAD, BOLD, GOOD};
use slidebench_report::text::{counted, grouped_digits, joined};
use slidebench_workbench::catalog::Puzzles;
use slidebench_workbench::fuzz::{Campaign, Coverage, Origin, Outcome, exhaustive_terrain};

/// Holds no time, so that a seed and a number of cases give the same document on every run.
#[derive(Serialize)]
struct Document<'a> {
    seed: Option<u64>,
    cases: u64,
    coverage: Vec<Covered<'a>>,
    findings: &'a [Saved],
}

#[derive(Serialize)]
struct Covered<'a> {
    puzzle: &'a str,
    solvers: &'a [&'a str],
    boards: u64,
    solvable: u64,
    largest: Option<Size>,
    families: Vec<Share>,
    others: Vec<Share>,
}

#[derive(Serialize)]
struct Share {
    name: String,
    boards: u64,
}

/// How to present an outcome.
pub(crate) struct Summary<'a> {
    pub(crate) seed: Option<u64>,
    /// A sentence on which boards those were.
    pub(crate) scope: String,
    pub(crate) out: &'a Path,
    pub(crate) json: bool,
}

impl Summary<'_> {
    /// The findings are saved though the terminal is gone, and printed though the folder is.
    pub(crate) fn print_and_save(
        &self,
        catalog: &Puzzles,
        outcome: &Outcome,
    ) -> Result<(), CliError> {
        let mut saved: Vec<Saved> =
            outcome.findings.iter().map(|one| Saved::of(catalog, one, self.out)).collect();
        let written = finding::save(&mut saved);
        let coverage: Vec<Covered> =
            outcome.coverage.iter().filter(|one| one.boards > 0).map(covered).collect();
        if self.json {
            output::json(&Document {
                seed: self.seed,
                cases: outcome.cases(),
                coverage,
                findings: &saved,
            })?;
        } else {
            let findings: String = saved.iter().map(Saved::describe).collect();
            let coverage: String = coverage.iter().map(describe_coverage).collect();
            let conclusion = match saved.len() {
                0 => format!("{GOOD}No findings{GOOD:#}"),
                count => format!("{BAD}{}{BAD:#}", counted(count as u64, "finding")),
            };
            let last =
                format!("{conclusion} in {}. {}", counted(outcome.cases(), "board"), self.scope);
            output::styled(&format!("{findings}{coverage}{}\n", last.trim_end()))?;
        }
        Ok(written?)
    }
}

/// A line for each puzzle of which no board was tried.
pub(crate) fn untried(outcome: &Outcome) -> Vec<String> {
    let untried = outcome.coverage.iter().filter(|one| one.boards == 0);
    untried
        .map(|one| format!("no board of {} was tried; give the run more cases or time", one.puzzle))
        .collect()
}

pub(crate) fn seed_of(boards: &BoardSet) -> Option<u64> {
    if let BoardSet::Drawn { seed, .. } = *boards { Some(seed) } else { None }
}

/// A sentence on which boards a whole run has tried.
pub(crate) fn scope_of(boards: &BoardSet, campaigns: &[Campaign<'_>]) -> String {
    let BoardSet::Exhaustive { cells } = boards else {
        return format!("To repeat the run, use {boards}.");
    };
    let terrain = |campaign: &Campaign| {
        let symbols = exhaustive_terrain(&campaign.puzzle.spec);
        format!("{} over {}", campaign.puzzle(), String::from_utf8_lossy(&symbols))
    };
    let terrains: Vec<String> = campaigns.iter().map(terrain).collect();
    format!("That is every board of up to {cells} cells ({}).", joined(&terrains))
}

fn covered(coverage: &Coverage) -> Covered<'_> {
    let shares = |are_families: bool| -> Vec<Share> {
        let origins = coverage.origins.iter();
        origins
            .filter(|(origin, _)| matches!(origin, Origin::Family(_)) == are_families)
            .map(|(origin, &boards)| Share { name: origin.to_string(), boards })
            .collect()
    };
    Covered {
        puzzle: coverage.puzzle,
        solvers: &coverage.solvers,
        boards: coverage.boards,
        solvable: coverage.solvable,
        largest: coverage.largest,
        families: shares(true),
        others: shares(false),
    }
}

fn describe_coverage(covered: &Covered<'_>) -> String {
    let line = |label: &str, shares: &[Share]| -> String {
        let shares: Vec<String> = shares
            .iter()
            .map(|share| format!("{} {}", share.name, grouped_digits(share.boards)))
            .collect();
        if shares.is_empty() {
            String::new()
        } else {
            format!("  {label:<9} {}\n", shares.join(", "))
        }
    };
    format!(
        "{BOLD}{}{BOLD:#}: {} up to {}, {:.0}% solvable\n  solvers   {}\n{}{}",
        covered.puzzle,
        counted(covered.boards, "board"),
        covered.largest.unwrap_or(Size::square(0)),
        100.0 * covered.solvable as f64 / covered.boards as f64,
        covered.solvers.join(", "),
        line("families", &covered.families),
        line("others", &covered.others),
    )
}
