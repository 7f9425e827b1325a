//! Loading a Moving AI scenario, and finding its map.

use std::path::{Path, PathBuf};

use super::bytes::bytes_of;
use super::error::LoadError;
use super::notice::Notify;
use slidebench_model::Scenario;

pub(super) fn is_scenario(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("scen"))
}

/// A file that a command was given.
pub(super) enum Given {
    /// A board's file, or a folder.
    Path(PathBuf),
    Scenario(ScenarioFile),
}

pub(super) struct ScenarioFile {
    pub(super) name: String,
    pub(super) scenario: Scenario,
    pub(super) map: PathBuf,
}

/// Finds each scenario's map. A map that is named beside its scenario is no board of its own.
pub(super) fn sort_out(paths: &[PathBuf], notify: Notify) -> Result<Vec<Given>, LoadError> {
    let given = |path: &PathBuf| -> Result<Given, LoadError> {
        Ok(if is_scenario(path) {
            Given::Scenario(ScenarioFile::read(path, paths, notify)?)
        } else {
            Given::Path(path.clone())
        })
    };
    let mut all: Vec<Given> = paths.iter().map(given).collect::<Result<_, _>>()?;
    let map_of =
        |one: &Given| if let Given::Scenario(file) = one { Some(file.map.clone()) } else { None };
    let maps: Vec<PathBuf> = all.iter().filter_map(map_of).collect();
    all.retain(|one| !matches!(one, Given::Path(path) if maps.contains(path)));
    Ok(all)
}

impl ScenarioFile {
    /// The map is one of the `named` files, or else lies beside the scenario.
    fn read(path: &Path, named: &[PathBuf], notify: Notify) -> Result<Self, LoadError> {
        let name = path.display().to_string();
        let scenario = Scenario::read(&bytes_of(path, notify)?);
        let scenario =
            scenario.map_err(|cause| LoadError::NotAScenario { file: name.clone(), cause })?;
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
            map.ok_or_else(|| LoadError::NoMap { file: name.clone(), map: map_name.clone() })?;
        Ok(Self { name, map: map.clone(), scenario })
    }
}
