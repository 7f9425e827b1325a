//! `slidebench list`.

use serde::Serialize;

use super::{CliError, Conclusion, output};
use slidebench_generators::any_grid::ParameterValue;
use slidebench_judge::recipe::Recipe;
use slidebench_model::{Complexity, Decimal, Info, Kind, Size};
use slidebench_report::document::{Cell, Table};
use slidebench_report::terminal::{self, BOLD};
use slidebench_results::standings::grouped;
use slidebench_workbench::Puzzle;
use slidebench_workbench::catalog::Puzzles;

/// List the solvers, the families with their parameters, the studies and the specimens
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  slidebench list laser")]
pub(crate) struct Args {
    /// The puzzle, or a problem file [default: all]
    pub(crate) puzzle: Option<String>,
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
    name: String,
    title: String,
    about: &'static str,
    judge_size: Size,
    solvers: Vec<Solver>,
    families: Vec<Shape>,
    studies: Vec<Study>,
    specimens: Vec<Specimen>,
}

#[derive(Serialize)]
struct Solver {
    name: &'static str,
    kind: Kind,
    idea: &'static str,
    complexity: Complexity,
    alias: Option<&'static str>,
}

#[derive(Serialize)]
struct Shape {
    name: &'static str,
    about: &'static str,
    minimum: Size,
    parameters: Vec<Range>,
}

#[derive(Serialize)]
struct Range {
    name: String,
    about: String,
    default: Decimal,
    min: Decimal,
    max: Decimal,
    step: Decimal,
}

#[derive(Serialize)]
struct Study {
    name: &'static str,
    question: &'static str,
    solvers: Vec<String>,
}

#[derive(Serialize)]
struct Specimen {
    name: &'static str,
    flaw: &'static str,
    fix: Option<&'static str>,
}

pub(crate) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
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
    let solver = |Info { name, kind, idea, complexity, alias, .. }| Solver {
        name,
        kind,
        idea,
        complexity,
        alias,
    };
    let range = |ParameterValue { name, about, value, min, max, is_whole }| {
        let step = if is_whole { Decimal::whole(1) } else { Decimal::tenths(1) };
        Range { name: name.to_owned(), about, default: value, min, max, step }
    };
    let shape = |family: &Recipe| Shape {
        name: family.name(),
        about: family.about(),
        minimum: family.smallest(puzzle),
        parameters: family.parameters(puzzle).into_iter().map(range).collect(),
    };
    Listing {
        name: puzzle.spec.name.to_owned(),
        title: puzzle.spec.title.to_owned(),
        about: puzzle.spec.about,
        judge_size: puzzle.largest(),
        solvers: solvers.into_iter().map(solver).collect(),
        families: Recipe::all(puzzle).iter().map(shape).collect(),
        studies: (puzzle.studies.iter())
            .map(|at| Study { name: at.name, question: at.question, solvers: at.solvers.clone() })
            .collect(),
        specimens: specimens
            .iter()
            .map(|info| Specimen { name: info.name, flaw: info.idea, fix: info.fix })
            .collect(),
    }
}

fn describe(puzzle: &Listing) -> String {
    let mut solvers = Table::new(["solver", "kind", "claim", "idea"]);
    for Solver { name, kind, idea, complexity, .. } in &puzzle.solvers {
        solvers.push([
            Cell::text(name),
            Cell::text(kind),
            Cell::text(complexity),
            Cell::text(idea),
        ]);
    }
    let mut families = Table::new(["family", "minimum", "shape"]);
    for Shape { name, about, minimum, .. } in &puzzle.families {
        families.push([Cell::text(name), Cell::text(minimum), Cell::text(about)]);
    }
    let mut studies = Table::new(["study", "question"]);
    for Study { name, question, .. } in &puzzle.studies {
        studies.push([Cell::text(name), Cell::text(question)]);
    }
    let mut specimens = Table::new(["specimen", "deliberate flaw"]);
    for Specimen { name, flaw, .. } in &puzzle.specimens {
        specimens.push([Cell::text(name), Cell::text(flaw)]);
    }
    let tables = [solvers, families, parameters(&puzzle.families), studies, specimens];
    let filled = tables.iter().filter(|table| !table.is_empty());
    let tables = filled.map(terminal::table).collect::<Vec<String>>().join("\n");
    let Listing { name, title, about, judge_size, .. } = puzzle;
    let [name, title] = [name, title].map(|text| slidebench_report::text::printable(text));
    format!("{BOLD}{name}{BOLD:#}: {title}; the judge's size is {judge_size}\n{about}\n\n{tables}")
}

/// A line for each parameter, with its default in each family that has it.
fn parameters(families: &[Shape]) -> Table {
    let all =
        families.iter().flat_map(|at| at.parameters.iter().map(move |range| (at.name, range)));
    let same = |a: &Range, b: &Range| {
        (&a.name, &a.about, a.min, a.max) == (&b.name, &b.about, b.min, b.max)
    };
    let mut table = Table::new(["parameter", "range", "meaning", "families, by default"]);
    for uses in grouped(all, |a, b| same(a.1, b.1)) {
        let Range { name, about, min, max, step, .. } = uses[0].1;
        let tenths = if *step == Decimal::whole(1) { "" } else { " in tenths" };
        let defaults = grouped(uses, |a, b| a.1.default == b.1.default).into_iter().map(|alike| {
            let names: Vec<&str> = alike.iter().map(|&(family, _)| family).collect();
            let names =
                if names.len() == families.len() { "all".to_owned() } else { names.join(", ") };
            format!("{} in {names}", alike[0].1.default)
        });
        let defaults = defaults.collect::<Vec<String>>().join("; ");
        table.push([name, &format!("{min} to {max}{tenths}"), about, &defaults].map(Cell::text));
    }
    table
}
