//! Reading and writing `results.json`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{PuzzleEntry, Results, Row, Status, in_study};
use slidebench_model::{self, Setting};

/// A full run takes a few megabytes.
const MAX_BYTES: u64 = 256 << 20;

/// Why a results file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each variant and field is")]
pub enum ResultsError {
    #[error("{}: there are no results here; `slidebench bench --out DIR` writes some", path.display())]
    Missing { path: PathBuf },
    #[error("{}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}: the results file is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "{}: the results have format {format}, which is newer than the format {} that this \
         slidebench reads; upgrade slidebench",
        path.display(), Results::FORMAT
    )]
    Newer { path: PathBuf, format: u64 },
}

impl Results {
    /// The format that this version writes, and the newest that it reads.
    pub const FORMAT: u32 = 2;
    /// The file's name in a run's folder.
    pub const FILE_NAME: &str = "results.json";

    /// Reads the results in a run's folder.
    pub fn load(dir: &Path) -> Result<Self, ResultsError> {
        Self::load_file(dir.join(Self::FILE_NAME))
    }

    /// Reads a results file, or the one in a run's folder.
    pub fn load_file_or_folder(path: &Path) -> Result<Self, ResultsError> {
        if path.is_dir() { Self::load(path) } else { Self::load_file(path.to_owned()) }
    }

    fn load_file(path: PathBuf) -> Result<Self, ResultsError> {
        let mut bytes = Vec::new();
        match File::open(&path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
            Ok(_) => Self::parse(&bytes, &path),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Err(ResultsError::Missing { path })
            }
            Err(cause) => Err(ResultsError::Unreadable { path, cause }),
        }
    }

    /// Reads the text of a results file. `path` is what errors call it.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, ResultsError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a results file")]
        struct Version {
            format: u64,
        }
        let damaged = |cause: String| ResultsError::Damaged { path: path.to_owned(), cause };
        // The version comes first, since a newer file need not have any of today's keys.
        let Version { format } =
            serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))?;
        if format > u64::from(Self::FORMAT) {
            return Err(ResultsError::Newer { path: path.to_owned(), format });
        } else if format == 0 {
            return Err(damaged("there is no format 0".to_owned()));
        }
        let mut results: Self =
            serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))?;
        for (index, row) in results.rows.iter_mut().chain(&mut results.study_rows).enumerate() {
            row.label = label_of(row, &results.puzzles);
            row.is_of_format_1 = format == 1;
            if let Some(fault) = fault_in(row) {
                return Err(damaged(format!("row {} {fault}", index + 1)));
            }
        }
        Ok(results)
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let mut text = serde_json::to_string_pretty(self).expect("every key is a string");
        text.push('\n');
        text
    }
}

fn label_of(row: &Row, puzzles: &[PuzzleEntry]) -> String {
    let puzzle = puzzles.iter().find(|puzzle| puzzle.name == row.puzzle);
    let default = |name: &str| Some(puzzle?.parameter(&row.workload, name)?.default);
    let changed = (row.parameters.iter().flatten())
        .filter(|&(name, &value)| default(name) != Some(value))
        .map(|(name, &value)| Setting::new(name, value));
    in_study(row.study.as_deref(), slidebench_model::label(&row.workload, changed))
}

fn fault_in(row: &Row) -> Option<&'static str> {
    if row.size().checked().is_err() {
        Some("has a size that no board has")
    } else if row.status == Status::Ok && (row.median_ns.is_none() || row.samples_ns.is_empty()) {
        Some("is ok, but has no times")
    } else if row.median_ns == Some(0) || row.samples_ns.contains(&0) {
        Some("has a time of zero")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::super::made_up;
    use super::*;

    fn parse(text: &str) -> Result<Results, String> {
        Results::parse(text.as_bytes(), Path::new("r.json")).map_err(|error| error.to_string())
    }

    #[test]
    fn reads_back_what_it_wrote() {
        let results = made_up::results(vec![made_up::row("a", "f", 10, &[3, u64::MAX, 1])]);
        assert_eq!(parse(&results.to_json()), Ok(results));
    }

    #[test]
    fn every_truncation_is_damage() {
        let text = made_up::results(vec![made_up::row("a", "f", 10, &[5])]).to_json();
        for len in 0..text.trim_end().len() {
            assert!(parse(&text[..len]).unwrap_err().contains("damaged"), "{len}");
        }
    }

    #[test]
    fn a_newer_format_is_named_whatever_its_keys() {
        assert!(
            parse(r#"{"format": 3, "rows": 7}"#).unwrap_err().contains("format 3, which is newer")
        );
    }

    #[test]
    fn refuses_rows_that_cannot_be() {
        type Damage = fn(&mut Row);
        let cases: [(Damage, &str); 3] = [
            (|row| row.width = 0, "row 1 has a size"),
            (|row| row.samples_ns.clear(), "row 1 is ok, but has no times"),
            (|row| row.samples_ns[0] = 0, "row 1 has a time of zero"),
        ];
        for (damage, message) in cases {
            let mut results = made_up::results(vec![made_up::row("a", "f", 10, &[5])]);
            damage(&mut results.rows[0]);
            assert!(parse(&results.to_json()).unwrap_err().contains(message), "{message}");
        }
    }
}
