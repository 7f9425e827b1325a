//! Loading a Moving AI scenario with its map, as a board for each pair of ends.

use std::path::{Path, PathBuf};

use super::input::{self, Input};
use super::{CliError, output};
use crate::catalog::{Catalog, read_any};
use crate::model::{Deviation, Ends, Pair, ReadError, Scenario, Strictness};
use crate::report::text::counted;

pub(super) fn is_scenario(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("scen"))
}

/// A file that a command was given.
pub(super) enum Given {
    Board(PathBuf),
    Scenario(ScenarioFile),
}

pub(super) struct ScenarioFile {
    pub(super) name: String,
    pub(super) scenario: Scenario,
    map: PathBuf,
}

/// Finds each scenario's map. A map that is named beside its scenario is no board of its own.
pub(super) fn sort_out(paths: &[PathBuf]) -> Result<Vec<Given>, CliError> {
    let given = |path: &PathBuf| -> Result<Given, CliError> {
        Ok(if is_scenario(path) {
            Given::Scenario(ScenarioFile::read(path, paths)?)
        } else {
            Given::Board(path.clone())
        })
    };
    let mut all: Vec<Given> = paths.iter().map(given).collect::<Result<_, _>>()?;
    let map_of =
        |one: &Given| if let Given::Scenario(file) = one { Some(file.map.clone()) } else { None };
    let maps: Vec<PathBuf> = all.iter().filter_map(map_of).collect();
    all.retain(|one| !matches!(one, Given::Board(path) if maps.contains(path)));
    Ok(all)
}

impl ScenarioFile {
    /// The map is one of the `named` files, or else lies beside the scenario.
    fn read(path: &Path, named: &[PathBuf]) -> Result<Self, CliError> {
        let name = path.display().to_string();
        let scenario = Scenario::read(&input::bytes_of(path)?);
        let scenario =
            scenario.map_err(|cause| CliError::NoScenario { file: name.clone(), cause })?;
        let map_name = scenario.map.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        let beside = [
            path.with_extension(""),
            path.with_file_name(&map_name),
            path.with_file_name(&scenario.map),
            path.with_extension("map"),
        ];
        let is_map = |other: &&PathBuf| other.ends_with(&map_name) || beside.contains(other);
        let map = named.iter().filter(is_map).chain(&beside).find(|map| map.is_file());
        let map =
            map.ok_or_else(|| CliError::NoMap { file: name.clone(), map: map_name.clone() })?;
        Ok(Self { name, map: map.clone(), scenario })
    }

    /// The boards, each made when it is asked for.
    pub(super) fn boards<'a>(
        &self,
        catalog: &'a Catalog,
        puzzle: Option<&str>,
        strictness: Strictness,
    ) -> Result<impl Iterator<Item = Result<Input<'a>, CliError>>, CliError> {
        let (puzzles, text) = (catalog.puzzles(puzzle)?, input::bytes_of(&self.map)?);
        let (map, pairs) = (self.map.display().to_string(), &self.scenario.pairs);
        output::note(&format!(
            "{}: {} of ends on {map}",
            self.name,
            counted(pairs.len() as u64, "pair")
        ));
        Ok(pairs.iter().map(move |&Pair { line, ends }| {
            let name = format!("{}:{line}", self.name);
            let found =
                read_any(puzzles.clone(), &text, strictness, Ends::At(ends)).map_err(|cause| {
                    let is_of_ends =
                        matches!(cause, ReadError::BadEnd { .. } | ReadError::EqualEnds { .. });
                    CliError::NoBoard {
                        file: if is_of_ends { &name } else { &map }.clone(),
                        cause,
                        line: None,
                    }
                })?;
            let is_map = matches!(found.reading.deviations(), [Deviation::Map(_), ..]);
            if !is_map || found.reading.board.size() != self.scenario.size {
                return Err(CliError::OtherMap {
                    file: self.name.clone(),
                    map: map.clone(),
                    size: self.scenario.size,
                });
            }
            Ok(Input { name, puzzle: found.puzzle, board: found.reading.board })
        }))
    }
}
