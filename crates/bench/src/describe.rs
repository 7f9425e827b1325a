//! Putting into the results what a report needs to know of a puzzle.

use super::entrant::Entrant;
use slidebench_judge::recipe::Recipe;
use slidebench_model::{Grid, Info, Kind, Size};
use slidebench_results::{
    FamilyEntry, ParameterEntry, PuzzleEntry, Row, SolverEntry, Source, TileEntry,
};
use slidebench_workbench::Puzzle;

const THUMBNAIL_SIDE: usize = 39;

/// The rows of a board's top left corner.
pub fn corner(grid: &Grid) -> Vec<String> {
    let start =
        |y: usize| grid.row(y).iter().take(THUMBNAIL_SIDE).copied().map(char::from).collect();
    (0..grid.size().height.min(THUMBNAIL_SIDE)).map(start).collect()
}

pub(crate) fn solver_entries(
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

pub(crate) fn puzzle_entry(
    puzzle: &Puzzle,
    solvers: Vec<SolverEntry>,
    families: &[Recipe],
    rows: &[&Row],
) -> PuzzleEntry {
    let was_run = |family: &&Recipe| {
        rows.iter().any(|row| row.source == Source::Family && row.workload == family.name())
    };
    let tiles = puzzle.spec.tiles.iter();
    PuzzleEntry {
        name: puzzle.spec.name.to_owned(),
        title: puzzle.spec.title.to_owned(),
        judge_size: puzzle.largest(),
        tiles: tiles
            .map(|tile| TileEntry { symbol: tile.symbol.into(), colour: tile.colour })
            .collect(),
        solvers,
        families: families
            .iter()
            .filter(was_run)
            .map(|family| family_entry(puzzle, family))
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
        _ => 18,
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

fn family_entry(puzzle: &Puzzle, recipe: &Recipe) -> FamilyEntry {
    let size = recipe.at_least(Size::square(THUMBNAIL_SIDE));
    let input =
        recipe.input(puzzle, size).or_else(|| recipe.input(puzzle, puzzle.problem.near(size)));
    let parameters = recipe.parameters(puzzle).into_iter();
    FamilyEntry {
        name: recipe.name().to_owned(),
        about: match recipe.seed() {
            0 => recipe.about().to_owned(),
            seed => format!("{}, with seed {seed}", recipe.about()),
        },
        thumbnail: input.map(|input| corner(&puzzle.grid_of(&input.0[0]))).unwrap_or_default(),
        parameters: parameters
            .map(|own| ParameterEntry {
                name: own.name.to_owned(),
                about: own.about,
                default: own.value,
            })
            .collect(),
    }
}

/// One entry for each puzzle, though its solvers, its programs and its studies ran apart.
pub fn merged(entries: impl Iterator<Item = PuzzleEntry>) -> Vec<PuzzleEntry> {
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
