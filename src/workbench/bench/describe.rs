//! Putting into the results what a report needs to know of a puzzle.

use super::entrant::Entrant;
use crate::model::{Family, Grid, Info, Kind, Parameter, Size, Spec};
use crate::results::{
    FamilyEntry, ParameterEntry, PuzzleEntry, Row, SolverEntry, Source, TileEntry,
};
use crate::workbench::Puzzle;

pub(super) const THUMBNAIL_SIDE: usize = 39;

/// The rows of a board's top left corner.
pub(super) fn corner(grid: &Grid) -> Vec<String> {
    let start =
        |y: usize| grid.row(y).iter().take(THUMBNAIL_SIDE).copied().map(char::from).collect();
    (0..grid.size().height.min(THUMBNAIL_SIDE)).map(start).collect()
}

pub(super) fn solver_entries(
    puzzle: &Puzzle,
    entrants: &[Entrant],
    rows: &[&Row],
) -> Vec<SolverEntry> {
    let infos = puzzle.solvers();
    // A solver that is entered again needs a style of its own, after those of all the puzzle's solvers.
    let mut firsts: Vec<usize> = infos.iter().map(first_style).collect();
    let mut solvers: Vec<SolverEntry> = Vec::new();
    for entrant in entrants.iter().filter(|one| rows.iter().any(|row| row.solver == one.name)) {
        let info = infos[entrant.solver];
        let is_twin = entrant.name != info.name;
        if is_twin {
            firsts.push(0);
        }
        solvers.push(SolverEntry {
            name: entrant.name.clone(),
            kind: info.kind,
            idea: info.idea.to_owned(),
            complexity: Some(info.complexity),
            style: styles(&firsts)[if is_twin { firsts.len() - 1 } else { entrant.solver }],
            variant: info.is_variant,
        });
    }
    solvers
}

pub(super) fn puzzle_entry(
    puzzle: &Puzzle,
    solvers: Vec<SolverEntry>,
    rows: &[&Row],
) -> PuzzleEntry {
    let was_run = |family: &&Family| {
        rows.iter().any(|row| row.source == Source::Family && row.workload == family.name)
    };
    let tiles = puzzle.spec.tiles.iter();
    PuzzleEntry {
        name: puzzle.spec.name.to_owned(),
        title: puzzle.spec.title.to_owned(),
        judge_size: puzzle.spec.judge.largest,
        tiles: tiles
            .map(|tile| TileEntry { symbol: tile.symbol.into(), colour: tile.colour })
            .collect(),
        solvers,
        families: puzzle
            .families
            .iter()
            .filter(was_run)
            .map(|family| family_entry(&puzzle.spec, family))
            .collect(),
        questions: puzzle.questions.clone(),
        studies: Vec::new(),
        about: puzzle.spec.about.to_owned(),
        example: super::showcase::example(puzzle),
        uncompared: None,
    }
}

/// Each kind starts at a fixed number, so that its solvers look the same in every puzzle.
fn first_style(info: &Info) -> usize {
    match info.kind {
        _ if info.is_variant => 8,
        Kind::Classic | Kind::Program => 0,
        Kind::Tuned => 5,
        Kind::Peer => 6,
        Kind::Specimen => 18,
    }
}

/// Gives each solver the lowest style that is still free and not below its entry in `firsts`.
fn styles(firsts: &[usize]) -> Vec<usize> {
    let mut styles: Vec<usize> = Vec::new();
    for mut style in firsts.iter().copied() {
        while styles.contains(&style) {
            style += 1;
        }
        styles.push(style);
    }
    styles
}

fn family_entry(spec: &Spec, family: &Family) -> FamilyEntry {
    let Size { width, height } = family.smallest;
    let size = Size::new(width.max(THUMBNAIL_SIDE), height.max(THUMBNAIL_SIDE));
    let text = family.draw(spec, size, 0).map(|board| board.grid.to_string());
    let parameter = |&Parameter { name, about, default, .. }: &Parameter| ParameterEntry {
        name: name.to_owned(),
        about: about.to_owned(),
        default,
    };
    FamilyEntry {
        name: family.name.to_owned(),
        about: family.about.to_owned(),
        thumbnail: text.unwrap_or_default().lines().skip(1).map(str::to_owned).collect(),
        parameters: family.parameters().iter().map(parameter).collect(),
    }
}

/// One entry for each puzzle, though its solvers, its programs and its studies ran apart.
pub(super) fn merged(entries: impl Iterator<Item = PuzzleEntry>) -> Vec<PuzzleEntry> {
    let mut puzzles: Vec<PuzzleEntry> = Vec::new();
    for entry in entries {
        match puzzles.iter_mut().find(|earlier| earlier.name == entry.name) {
            Some(earlier) => {
                add_new(&mut earlier.solvers, entry.solvers);
                add_new(&mut earlier.families, entry.families);
                add_new(&mut earlier.studies, entry.studies);
            }
            None => puzzles.push(entry),
        }
    }
    puzzles
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, mut more: Vec<T>) {
    more.retain(|item| !list.contains(item));
    list.extend(more);
}
