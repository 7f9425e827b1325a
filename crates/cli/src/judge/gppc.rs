//! The finding of a GPPC entry, in the files that the entry reads.

use std::path::Path;

use slidebench_judge::judging::Rejection;
use slidebench_judge::program::Verdict;
use slidebench_judge::program::gppc::{Entry, map_text, scenario_text};
use slidebench_model::Answer;
use slidebench_results::atomic::{self, NewFile, WriteError};
use slidebench_workbench::Puzzle;

/// Saves a map and a scenario beside the board's `file`, and returns sentences on the finding.
pub(super) fn save(
    puzzle: &Puzzle,
    entry: &Entry,
    found: &Rejection,
    file: &Path,
) -> Result<Vec<String>, WriteError> {
    let Some(case) = &found.test.case else { return Ok(Vec::new()) };
    let (grid, [map, scenario]) =
        (case.to_grid(), ["map", "map.scen"].map(|end| file.with_extension(end)));
    let lengths = entry.queries_for(&grid).into_iter().map(|query| {
        (
            query,
            puzzle.spec.in_units(if query.from == query.to {
                Answer::Cost(0)
            } else {
                case.expected
            }),
        )
    });
    let name = map.file_name().unwrap_or_default().to_string_lossy();
    atomic::replace_all(&[
        NewFile::new(&map, map_text(&puzzle.spec, &grid)),
        NewFile::new(&scenario, scenario_text(&name, grid.size(), lengths)),
    ])?;
    let replayed = match found.attempt.run.output.text() {
        _ if found.attempt.verdict != Verdict::WrongAnswer => None,
        "" => None,
        "-1" => Some("It gave no route.".to_owned()),
        length if length.parse::<f64>().is_ok() => {
            Some("Its route is legal, but not the shortest.".to_owned())
        }
        // The line above has only the start of a long one.
        fault => (!found.attempt.run.output.quoted_start().contains(fault))
            .then(|| format!("In full: {fault}.")),
    };
    let files = format!(
        "To see its routes, run it with -pre {0} none, and then with -check {0} {1}",
        map.display(),
        scenario.display()
    );
    Ok(replayed.into_iter().chain([files]).collect())
}
