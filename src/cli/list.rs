//! `slidebench list`.

use serde::Serialize;

use super::output::{self, BOLD};
use super::{CliError, Conclusion};
use crate::catalog::Catalog;
use crate::model::{Complexity, Family, Info, Kind, Size};
use crate::report::document::{Cell, Table};
use crate::report::terminal;
use crate::workbench::Puzzle;

/// List the solvers, families and specimens
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  slidebench list laser")]
pub(super) struct Args {
    /// The puzzle [default: all]
    puzzle: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document {
    puzzles: Vec<Listing>,
}

#[derive(Serialize)]
struct Listing {
    name: &'static str,
    title: &'static str,
    judge_size: Size,
    solvers: Vec<Solver>,
    families: Vec<Shape>,
    specimens: Vec<Specimen>,
}

#[derive(Serialize)]
struct Solver {
    name: &'static str,
    kind: Kind,
    idea: &'static str,
    complexity: Complexity,
}

#[derive(Serialize)]
struct Shape {
    name: &'static str,
    about: &'static str,
    minimum: Size,
}

#[derive(Serialize)]
struct Specimen {
    name: &'static str,
    flaw: &'static str,
    fix: Option<&'static str>,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let puzzles: Vec<Listing> =
        catalog.puzzles(args.puzzle.as_deref())?.into_iter().map(gather).collect();
    if args.json {
        output::json(&Document { puzzles })?;
    } else {
        output::styled(&puzzles.iter().map(describe).collect::<Vec<String>>().join("\n"))?;
    }
    Ok(Conclusion::AllIsWell)
}

fn gather(puzzle: &Puzzle) -> Listing {
    let (specimens, solvers): (Vec<Info>, Vec<Info>) =
        puzzle.solvers().into_iter().partition(|info| info.kind == Kind::Specimen);
    let solver =
        |Info { name, kind, idea, complexity, .. }| Solver { name, kind, idea, complexity };
    let shape = |family: &Family| Shape {
        name: family.name,
        about: family.about,
        minimum: family.smallest,
    };
    Listing {
        name: puzzle.spec.name,
        title: puzzle.spec.title,
        judge_size: puzzle.spec.judge.largest,
        solvers: solvers.into_iter().map(solver).collect(),
        families: puzzle.families.iter().map(shape).collect(),
        specimens: specimens
            .iter()
            .map(|info| Specimen { name: info.name, flaw: info.idea, fix: info.fix })
            .collect(),
    }
}

fn describe(puzzle: &Listing) -> String {
    let mut solvers = Table::new(["solver", "kind", "claim", "idea"]);
    for Solver { name, kind, idea, complexity } in &puzzle.solvers {
        solvers.push([
            Cell::text(name),
            Cell::text(kind),
            Cell::text(complexity),
            Cell::text(idea),
        ]);
    }
    let mut families = Table::new(["family", "minimum", "shape"]);
    for Shape { name, about, minimum } in &puzzle.families {
        families.push([Cell::text(name), Cell::text(minimum), Cell::text(about)]);
    }
    let mut specimens = Table::new(["specimen", "deliberate flaw"]);
    for Specimen { name, flaw, .. } in &puzzle.specimens {
        specimens.push([Cell::text(name), Cell::text(flaw)]);
    }
    let tables = [solvers, families, specimens].map(|table| terminal::table(&table)).join("\n");
    let Listing { name, title, judge_size, .. } = puzzle;
    format!("{BOLD}{name}{BOLD:#}: {title}; the judge's size is {judge_size}\n\n{tables}")
}
