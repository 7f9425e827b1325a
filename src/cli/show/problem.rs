//! `slidebench show` on a board of a problem file. Its cells have no known meaning, so there is no route.

use serde::Serialize;

use super::{Args, OutFormat};
use crate::cli::problem::{ProblemError, load, refuse_flags};
use crate::cli::{CliError, Conclusion, output};
use crate::files;
use crate::model::{Size, Strictness};
use crate::report::picture::{self, Format, Panel, Scene};
use crate::report::text::printable;
use crate::workbench::problem::Drawing;

#[derive(Serialize)]
struct Document<'a> {
    puzzle: &'a str,
    case: usize,
    cases: usize,
    size: Size,
}

pub(super) fn run(
    path: &str,
    format: Option<OutFormat>,
    args: &Args,
) -> Result<Conclusion, CliError> {
    let is_race = matches!(format, Some(OutFormat::Page | OutFormat::Picture(Format::Gif)));
    refuse_flags(&[
        ("--solver", !args.solvers.is_empty()),
        ("--route", args.route),
        ("a race in .gif or .html", is_race),
    ])?;
    let problem = load(path)?;
    let boards =
        files::problem::input(&problem, &args.file, Strictness::Lenient, output::notice)?.0;
    let (case, last) = (args.case.map_or(1, usize::from), boards.len());
    let missing = || ProblemError::NoSuchCase { file: files::name_of(&args.file), case, last };
    let board = boards.get(case - 1).ok_or_else(missing)?;

    let mut title = format!("{}, {}", problem.name, board.size());
    if last > 1 {
        title += &format!(", case {case} of {last}");
    }
    for (number, value) in problem.numbers.iter().zip(&board.numbers) {
        title += &format!(", {} = {value}", number.name);
    }
    let Drawing { grid, legend } = Drawing::of(&problem, board);
    let panel = Panel { title: String::new(), caption: String::new(), heat: None, route: None };
    let scene = Scene::new(title, legend, &grid, vec![panel]);
    match format {
        Some(format @ OutFormat::Picture(Format::Png)) => {
            args.write(format, picture::png(&scene)?)?
        }
        Some(format) => args.write(format, picture::svg(&scene)?.into_bytes())?,
        None => {}
    }
    if args.json {
        output::json(&Document { puzzle: &problem.name, case, cases: last, size: board.size() })?;
    } else {
        let drawing =
            if format.is_some() { String::new() } else { format!("\n{}", picture::text(&scene)) };
        output::styled(&format!("{}\n{drawing}", printable(&scene.title)))?;
    }
    Ok(Conclusion::AllIsWell)
}
