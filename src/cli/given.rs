//! The boards of `--input`, from files and from folders.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::input::{self, Input};
use super::scenario::{self, Given, ScenarioFile};
use super::{CliError, output, walk};
use crate::catalog::{Catalog, GivenBoards};
use crate::model::{Ends, Strictness};
use crate::report::text::counted;

/// A file in a folder with one of these endings must be a board.
const BOARD_ENDINGS: [&str; 2] = ["in", "map"];
const ANSWER_ENDINGS: [&str; 3] = ["ans", "out", "a"];
/// All the boards of a scenario are held at once, several times over.
const MOST_SCENARIO_CELLS: usize = 300_000_000;

/// Loads the boards. A file that is named twice counts once.
pub(super) fn load(
    catalog: &Catalog,
    paths: &[PathBuf],
    puzzle: Option<&str>,
    ends: Ends,
) -> Result<Vec<GivenBoards>, CliError> {
    let load = |given: &Given| match given {
        Given::Scenario(file) => load_scenario(catalog, file, puzzle),
        Given::Board(path) => {
            let Input { name, puzzle, board } =
                input::load(catalog, path, puzzle, Strictness::Lenient, ends)?;
            Ok(GivenBoards { name, puzzle: puzzle.spec.name, boards: vec![board.to_board()] })
        }
    };
    let mut files: Vec<GivenBoards> = Vec::new();
    for given in scenario::sort_out(paths)? {
        let found = match &given {
            Given::Board(dir) if dir.is_dir() => boards_in(dir, load)?,
            _ => vec![load(&given)?],
        };
        for file in found {
            if files.iter().all(|other| other.name != file.name) {
                files.push(file);
            }
        }
    }
    Ok(files)
}

fn load_scenario(
    catalog: &Catalog,
    file: &ScenarioFile,
    puzzle: Option<&str>,
) -> Result<GivenBoards, CliError> {
    let (name, size) = (file.name.clone(), file.scenario.size);
    if size.width.saturating_mul(size.height).saturating_mul(file.scenario.pairs.len())
        > MOST_SCENARIO_CELLS
    {
        return Err(CliError::LargeScenario { file: name, limit: MOST_SCENARIO_CELLS });
    }
    let mut given = GivenBoards { name, puzzle: "", boards: Vec::new() };
    for input in file.boards(catalog, puzzle, Strictness::Lenient)? {
        let input = input?;
        given.puzzle = input.puzzle.spec.name;
        given.boards.push(input.board.to_board());
    }
    Ok(given)
}

/// The boards in a folder and below it. Hidden files and answers are passed over in silence.
fn boards_in(
    dir: &Path,
    load: impl Fn(&Given) -> Result<GivenBoards, CliError>,
) -> Result<Vec<GivenBoards>, CliError> {
    let ends_in = |path: &Path, endings: &[&str]| {
        path.extension().and_then(OsStr::to_str).is_some_and(|ending| endings.contains(&ending))
    };
    let mut paths: Vec<PathBuf> = walk::visible_files(dir).collect::<Result<_, _>>()?;
    paths.retain(|path| path.is_file() && !ends_in(path, &ANSWER_ENDINGS));
    let (mut files, mut skipped): (Vec<GivenBoards>, Vec<CliError>) = Default::default();
    for given in scenario::sort_out(&paths)? {
        let may_be_other = matches!(&given, Given::Board(path) if !ends_in(path, &BOARD_ENDINGS));
        match load(&given) {
            Ok(file) => files.push(file),
            Err(why @ CliError::NoBoard { .. }) if may_be_other => skipped.push(why),
            Err(why) => return Err(why),
        }
    }
    if let Some(first) = skipped.first() {
        let count = counted(skipped.len() as u64, "file");
        output::note(&format!("skipped {count} without a board, such as {first}"));
    }
    if files.is_empty() { Err(CliError::NoBoards { dir: dir.to_owned() }) } else { Ok(files) }
}
