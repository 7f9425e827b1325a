//! Loading a Moving AI scenario with its maps, and holding answers against the lengths that it lists.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::board::{BoardFile, BoardLoader};
use super::bytes::bytes_of;
use super::error::LoadError;
use super::map_search;
use super::notice::{Notice, Notify};
use slidebench_model::{Answer, Deviation, Ends, Pair, Query, ReadError, Role, Scenario, Size};
use slidebench_workbench::ValidBoard;
use slidebench_workbench::queries::Movable;

pub(super) fn is_scenario(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("scen"))
}

/// A file that a command was given.
pub(crate) enum Given<'a> {
    /// A board's file, or a folder.
    Path(PathBuf),
    /// With each of the maps that it names.
    Scenario(Vec<ScenarioMap<'a>>),
}

/// The lines of a scenario that are on one map.
pub(crate) struct ScenarioMap<'a> {
    /// The scenario's name.
    pub(crate) file: String,
    pub(super) path: PathBuf,
    /// Its ends are anywhere.
    pub(crate) map: BoardFile<'a>,
    /// The pairs that are queries, and those that have an end on a wall or off the map.
    pub(crate) pairs: Vec<Pair>,
    pub(crate) blocked: Vec<Pair>,
}

impl<'a> BoardLoader<'a> {
    /// Finds each scenario's maps. A map that is named beside its scenario is no board of its own.
    pub(crate) fn sort_out(&self, paths: &[PathBuf]) -> Result<Vec<Given<'a>>, LoadError> {
        let given = |path: &PathBuf| match is_scenario(path) {
            true => self.scenario(path, paths).map(Given::Scenario),
            false => Ok(Given::Path(path.clone())),
        };
        let mut all: Vec<Given> = paths.iter().map(given).collect::<Result<_, _>>()?;
        let mut maps: Vec<PathBuf> = Vec::new();
        for one in &all {
            if let Given::Scenario(own) = one {
                maps.extend(own.iter().map(|map| map.path.clone()));
            }
        }
        all.retain(|one| !matches!(one, Given::Path(path) if maps.contains(path)));
        Ok(all)
    }

    fn scenario(&self, path: &Path, named: &[PathBuf]) -> Result<Vec<ScenarioMap<'a>>, LoadError> {
        let file = path.display().to_string();
        let parts = Scenario::read(&bytes_of(path, self.notify)?);
        let parts = parts.map_err(|cause| LoadError::NotAScenario { file: file.clone(), cause })?;
        let is_only_map = parts.len() == 1;
        let with_map =
            |Scenario { map, size, pairs }: Scenario| -> Result<ScenarioMap<'a>, LoadError> {
                let candidates = map_search::candidates(path, &map, is_only_map, named);
                let (path, map) =
                    self.first_of_size(candidates, size, &file, map_search::file_name(&map))?;
                (self.notify)(Notice::Scenario { file: &file, pairs: pairs.len(), map: &map.name });
                ScenarioMap { file: file.clone(), path, map, pairs, blocked: Vec::new() }
                    .sorted(self.notify)
            };
        parts.into_iter().map(with_map).collect()
    }

    /// The likeliest map that has the size which the scenario states.
    fn first_of_size(
        &self,
        candidates: impl Iterator<Item = Vec<PathBuf>>,
        size: Size,
        file: &str,
        name: &str,
    ) -> Result<(PathBuf, BoardFile<'a>), LoadError> {
        let (file, mut misfit) = (file.to_owned(), None);
        for group in candidates {
            let mut fitting: Option<(PathBuf, BoardFile)> = None;
            for path in group {
                let (map, deviations) = Self { ends: Ends::Anywhere, ..*self }.read(&path)?;
                let found = map.board.size();
                if !matches!(deviations[..], [Deviation::Map(_), ..]) {
                    return Err(LoadError::NotAMap { file, map: map.name });
                } else if found != size {
                    misfit.get_or_insert(LoadError::OtherMap {
                        file: file.clone(),
                        map: map.name,
                        size,
                        found,
                    });
                } else if let Some((_, first)) = &fitting {
                    if first.board.to_grid() != map.board.to_grid() {
                        return Err(LoadError::TwoMaps {
                            file,
                            maps: [first.name.clone(), map.name],
                        });
                    }
                } else {
                    fitting = Some((path, map));
                }
            }
            if let Some(found) = fitting {
                return Ok(found);
            }
        }
        Err(misfit.unwrap_or(LoadError::NoMap { file, map: name.to_owned() }))
    }
}

impl ScenarioMap<'_> {
    /// The map with the ends of one of its queries.
    pub(crate) fn at(&mut self, query: Query) -> Option<&(dyn ValidBoard + 'static)> {
        Arc::get_mut(&mut self.map.board)?.set_query(query).then_some(&*self.map.board)
    }

    /// Sets aside the pairs that are no queries. Public sets have some, so for walking they are only
    /// reported.
    fn sorted(mut self, notify: Notify) -> Result<Self, LoadError> {
        let (grid, spec) = (self.map.board.to_grid(), self.map.puzzle.spec);
        let mut copy = Movable::of(self.map.puzzle, &*self.map.board);
        self.blocked = self.pairs.extract_if(.., |pair| copy.at(pair.query).is_none()).collect();
        let Some(&Pair { line, query: Query { from, to }, .. }) = self.blocked.first() else {
            return Ok(self);
        };
        let walls = spec.symbols(Role::Obstacle);
        let bad_end = [from, to]
            .into_iter()
            .find(|&end| grid.get(end).is_none_or(|cell| walls.contains(&cell)));
        let cause = bad_end.map_or(ReadError::EqualEnds { pos: from }, |pos| ReadError::BadEnd {
            pos,
            size: grid.size(),
        });
        if !spec.has_listed_lengths {
            return Err(LoadError::NotABoard {
                file: format!("{}:{line}", self.file),
                cause: Box::new(cause),
                line: None,
            });
        }
        notify(Notice::Blocked {
            file: &self.file,
            pairs: &self.blocked,
            end: bad_end.unwrap_or(from),
        });
        Ok(self)
    }

    /// Whether an answer differs from the length that a pair lists, if those are the puzzle's.
    pub(crate) fn disputes(&self, pair: &Pair, answer: Answer) -> bool {
        let spec = &self.map.puzzle.spec;
        spec.has_listed_lengths && !pair.listed.agrees_with(spec.in_units(answer))
    }

    /// Names the file as the one in error, on pairs that the oracle has given these answers.
    pub(crate) fn report_wrong_lengths(&self, wrong: &[(Pair, Answer)], notify: Notify) {
        if let Some(&(_, right)) = wrong.first() {
            let pairs: Vec<Pair> = wrong.iter().map(|&(pair, _)| pair).collect();
            notify(Notice::WrongLengths {
                file: &self.file,
                pairs: &pairs,
                right: self.map.puzzle.spec.output(right),
            });
        }
    }
}
