//! A run's folder: what goes in it, and what must not be lost from it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::names::{
    CSV_MARK, CSV_NAME, DETAILS_NAME, EXPLORERS, MARKS, PAGE_NAME, PLOTS, PROFILE_MARK, PROFILES,
    RATIOS_CSV_NAME, README_NAME, SIGNATURE, STUDIES_CSV_NAME,
};
use super::puzzle_results::explorer_path;
use super::study::StudyResults;
use super::text::file_names;
use super::{ReportError, compose, csv, explorer, html, markdown};
use slidebench_model::stable_hash;
use slidebench_results::atomic::{self, NewFile, Replaces, WriteError};
use slidebench_results::standings::{Standings, grouped};
use slidebench_results::{Results, ResultsError};

/// The folders, inside a run's own, for a run that was cut short and for one that found a file of
/// the user's in its way only at the end.
const INTERRUPTED: &str = "interrupted";
const DISPLACED: &str = "new";
const HASH_COMMENT: &str = "\n<!-- The hash of the text above is";

/// Keeps other runs out of a folder until it is dropped.
#[must_use]
pub struct FolderLock {
    _folder: Option<File>,
}

/// Checks, before a long run, that its report can go into a folder and would destroy nothing there
/// but an earlier report.
pub fn reserve_folder(dir: &Path) -> Result<FolderLock, ReportError> {
    if let Err(newer @ ResultsError::Newer { .. }) = Results::load(dir) {
        return Err(ReportError::WouldDowngrade(newer));
    }
    let mut paths = MARKS.into_iter().map(|(name, _)| dir.join(name));
    if let Some(foreign) = paths.find(|path| !replaces(path).allows(path)) {
        return Err(ReportError::WouldOverwrite(foreign));
    }
    atomic::check_writable(dir)?;
    // Some systems cannot lock a folder, which should not keep a run from starting.
    let folder = File::open(dir).ok();
    match folder.as_ref().map(File::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => Err(ReportError::InUse(dir.to_owned())),
        _ => Ok(FolderLock { _folder: folder }),
    }
}

/// Writes the results and their report, and returns the folder that has them. That is one inside
/// `dir` if they would otherwise replace a complete run by a part of one, or a file of the user's.
pub fn save(results: &Results, dir: &Path) -> Result<PathBuf, ReportError> {
    let save_in = |dir: PathBuf| {
        let mut files = draw(results, &dir)?;
        files.push(new_file(dir.join(Results::FILE_NAME), results.to_json()));
        replace(&files, &dir).map(|()| dir)
    };
    if !results.complete && Results::load(dir).is_ok_and(|earlier| earlier.complete) {
        return save(results, &dir.join(INTERRUPTED));
    }
    match save_in(dir.to_owned()) {
        Err(ReportError::WouldOverwrite(_)) => save_in(dir.join(DISPLACED)),
        outcome => outcome,
    }
}

/// Puts callgrind's files, each with the words of its name, in place of those of an earlier run.
/// It returns their folder, if there are any.
pub fn save_profiles(
    profiles: &[(String, String)],
    dir: &Path,
) -> Result<Option<PathBuf>, ReportError> {
    let dir = dir.join(PROFILES);
    let file = |(name, (_, text)): (String, &(String, String))| {
        // KCachegrind offers the files whose names begin so.
        let path = dir.join(format!("callgrind.out.{name}"));
        NewFile::new(path, format!("{text}{PROFILE_MARK}\n"))
            .replacing(Replaces::Marked(PROFILE_MARK))
    };
    let names = file_names(profiles.iter().map(|(name, _)| name.as_str()));
    let files: Vec<NewFile> = names.into_iter().zip(profiles).map(file).collect();
    atomic::replace_all(&files)?;
    for path in fs::read_dir(&dir).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if files.iter().all(|file| file.path != path) && atomic::has_mark(&path, PROFILE_MARK) {
            let _ = fs::remove_file(path);
        }
    }
    Ok((!files.is_empty()).then_some(dir))
}

/// Writes the report alone, and returns its files.
pub fn redraw(results: &Results, dir: &Path) -> Result<Vec<PathBuf>, ReportError> {
    let files = draw(results, dir)?;
    replace(&files, dir)?;
    Ok(files.into_iter().map(|file| file.path).collect())
}

/// Appends a hash to a Markdown file. If someone edits the file, the hash no longer matches, and
/// the file is not replaced.
pub(crate) fn with_hash(text: String) -> String {
    let hash = stable_hash(text.as_bytes());
    format!("{text}{HASH_COMMENT} {hash:016x}. -->\n")
}

pub(crate) fn is_edited(readme: &Path) -> bool {
    let bytes = readme.is_file().then(|| fs::read(readme).ok()).flatten().unwrap_or_default();
    // Git may have changed the line ends.
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    text.rsplit_once(HASH_COMMENT)
        .is_some_and(|(above, _)| with_hash(above.to_owned()).trim_end() != text.trim_end())
}

fn replaces(path: &Path) -> Replaces {
    if (path.ends_with(README_NAME) || path.ends_with(DETAILS_NAME)) && is_edited(path) {
        return Replaces::Nothing;
    }
    Replaces::Marked(mark_of(path))
}

fn mark_of(path: &Path) -> &'static str {
    let mut marks = MARKS.into_iter().chain([(STUDIES_CSV_NAME, CSV_MARK)]);
    marks.find(|(name, _)| path.ends_with(name)).map_or(SIGNATURE, |(_, mark)| mark)
}

fn new_file(path: PathBuf, text: impl Into<Vec<u8>>) -> NewFile {
    NewFile::new(&path, text).replacing(replaces(&path))
}

fn draw(results: &Results, dir: &Path) -> Result<Vec<NewFile>, ReportError> {
    let all_standings = Standings::all_in(results);
    let studies = StudyResults::all_in(results);
    let of_studies: Vec<&Standings> = studies.iter().map(|study| &study.standings).collect();
    let document = compose::report(results, &all_standings, &studies)?;
    let markdown::Files { readme, details } = markdown::render(&document);
    let mut files = vec![
        new_file(dir.join(README_NAME), with_hash(readme)),
        new_file(dir.join(PAGE_NAME), html::render(&document, &all_standings)?),
        new_file(dir.join(CSV_NAME), csv::render(&Vec::from_iter(&all_standings))?),
        new_file(dir.join(RATIOS_CSV_NAME), csv::ratios(&all_standings, &of_studies)?),
    ];
    if !studies.is_empty() {
        files.push(new_file(dir.join(STUDIES_CSV_NAME), csv::render(&of_studies)?));
    }
    files.extend(details.map(|text| new_file(dir.join(DETAILS_NAME), with_hash(text))));
    for entry in &results.replays {
        files.push(new_file(dir.join(explorer_path(entry)), explorer::in_report(entry)?));
    }
    for same in grouped(document.figures(), |a, b| a.path == b.path) {
        files.push(new_file(dir.join(&same[0].path), same[0].svg.clone()));
    }
    Ok(files)
}

/// Puts the files in place, and removes those of an earlier run that this one does not have.
fn replace(files: &[NewFile], dir: &Path) -> Result<(), ReportError> {
    atomic::replace_all(files).map_err(|error| match error {
        WriteError::Foreign(path) => ReportError::WouldOverwrite(path),
        other => other.into(),
    })?;
    let inside = |folder: &str| fs::read_dir(dir.join(folder)).into_iter().flatten().flatten();
    let drawn = [PLOTS, EXPLORERS].into_iter().flat_map(inside).map(|entry| entry.path());
    for path in drawn.chain([STUDIES_CSV_NAME, DETAILS_NAME].map(|name| dir.join(name))) {
        let is_stale = files.iter().all(|file| file.path != path);
        if is_stale && atomic::has_mark(&path, mark_of(&path)) && !is_edited(&path) {
            // A file that cannot be removed is harmless: nothing links to it.
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}
