//! The files of a hunt: the board, its answer if it is named as a test, and two pictures.

use std::fs;
use std::path::{Path, PathBuf};

use super::text::Hunted;
use crate::files::findings;
use slidebench_judge::hunt::WorstBoard;
use slidebench_model::{Ends, Legend, Strictness, stable_hash};
use slidebench_report::picture::{self, Format, Panel, Scene};
use slidebench_report::plot::{self, Aim};
use slidebench_report::{EARLIER_PLOT, ReportError, SIGNATURE};
use slidebench_results::atomic::{self, NewFile, Replaces, WriteError};
use slidebench_workbench::Puzzle;

const PLOT_ENDING: &str = "progress.svg";
/// A board's text has no room for a mark, so the plot beside it says which board is ours.
const HASH_COMMENT: &str = "<!-- The hash of the board is";

/// Where a file goes, and what it may replace there.
struct Destination {
    path: PathBuf,
    replaces: Replaces,
}

/// The destinations of the board, the two pictures and the answer, if it gets one.
fn destinations(puzzle: &Puzzle, board: &Path, aim: Aim) -> Vec<Destination> {
    let earlier =
        if is_earlier_hunt(puzzle, board) { Replaces::Anything } else { Replaces::Nothing };
    let picture = if aim == Aim::CpuTime { "board.svg" } else { "heat.svg" };
    let beside = |ending: &str, replaces: Replaces| Destination {
        path: board.with_extension(ending),
        replaces,
    };
    let mut destinations = vec![
        Destination { path: board.to_owned(), replaces: earlier },
        beside(picture, Format::Svg.replaces()),
        beside(PLOT_ENDING, EARLIER_PLOT),
    ];
    destinations
        .extend(board.extension().is_some_and(|end| end == "in").then(|| beside("ans", earlier)));
    destinations
}

fn hash_comment(board: &str) -> String {
    format!("{HASH_COMMENT} {:016x}. -->\n", stable_hash(board.as_bytes()))
}

/// The plot beside the board must be ours, and hold the board's hash. The first release wrote no
/// hash, so beside a plot without one, any board of the puzzle counts.
fn is_earlier_hunt(puzzle: &Puzzle, board: &Path) -> bool {
    let has = |mark: &str| atomic::has_mark(&board.with_extension(PLOT_ENDING), mark);
    let is_ours = |text: String| {
        puzzle.read(text.as_bytes(), Strictness::Exact, Ends::Seeded(0)).is_ok()
            && !has(HASH_COMMENT)
            || has(&hash_comment(&text))
    };
    has(SIGNATURE) && board.is_file() && fs::read_to_string(board).is_ok_and(is_ours)
}

/// Checks, before the hunt, that its files can be written and would replace only an earlier hunt's.
pub(crate) fn check(
    puzzle: &Puzzle,
    out: Option<&Path>,
    aim: Aim,
    inputs: &[PathBuf],
) -> Result<(), WriteError> {
    let Some(out) = out else { return atomic::check_writable(Path::new(findings::DEFAULT_DIR)) };
    let check = |to: &Destination| atomic::check_replaceable(&to.path, to.replaces, inputs);
    destinations(puzzle, out, aim).iter().try_for_each(check)
}

/// Where the board of a hunt that was cut short goes, so that it replaces no other.
pub(crate) fn when_interrupted(out: &Path) -> PathBuf {
    if Replaces::Nothing.allows(out) {
        return out.to_owned();
    }
    let mut name = out.file_stem().unwrap_or_default().to_owned();
    name.push("-interrupted");
    if let Some(ending) = out.extension() {
        name.push(".");
        name.push(ending);
    }
    out.with_file_name(name)
}

pub(crate) fn files(
    worst: &WorstBoard,
    hunted: &Hunted<'_>,
    out: Option<&Path>,
) -> Result<Vec<NewFile>, ReportError> {
    let (board, expected) = (worst.test.text.to_string(), worst.test.expected());
    let who = if hunted.aim == Aim::CpuTime { "program" } else { hunted.name };
    let path = out.map_or_else(
        || {
            findings::path(
                Path::new(findings::DEFAULT_DIR),
                &[hunted.puzzle.spec.name, "hunt", who],
                &board,
                expected,
            )
        },
        Path::to_owned,
    );
    let panels = vec![Panel {
        title: hunted.name.to_owned(),
        caption: hunted.cost(&worst.cost),
        heat: worst.heat.as_deref(),
        route: worst.route.as_ref().filter(|_| worst.heat.is_none()),
    }];
    let title = format!("{}, {}: the worst board found", hunted.puzzle.spec.title, worst.size);
    let scene = Scene::new(title, Legend::of(&hunted.puzzle.spec), &worst.grid, panels);
    let title = format!("{}: the hunt at {}", hunted.name, worst.size);
    let progress = plot::Progress {
        records: worst.history.iter().map(|record| (record.cases as f64, record.value)).collect(),
        cases: worst.cases,
        families: worst.family_costs().iter().map(|one| (one.family, one.cost.value())).collect(),
    };
    let plot = plot::progress(progress, hunted.aim, &title)? + &hash_comment(&board);
    let destinations = destinations(hunted.puzzle, &path, hunted.aim);
    // An earlier hunt's answer must not stay beside a board whose own is not known.
    let emptied = destinations.get(3).filter(|answer| answer.path.exists()).map(|_| Vec::new());
    let answer = expected.map(|expected| expected.bytes().to_vec()).or(emptied);
    let texts =
        [board, picture::svg(&scene)?, plot].map(String::into_bytes).into_iter().chain(answer);
    let file =
        |(to, text): (Destination, Vec<u8>)| NewFile::new(to.path, text).replacing(to.replaces);
    let mut files: Vec<NewFile> = destinations.into_iter().zip(texts).map(file).collect();
    // The answer is listed right after its board.
    let answers = files.len() - 3;
    files[1..].rotate_right(answers);
    Ok(files)
}
