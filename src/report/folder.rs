//! A run's folder: what goes in it, and what must not be lost from it.

use std::fs;
use std::path::{Path, PathBuf};

use super::names::{CSV_NAME, PAGE_NAME, PLOTS, README_NAME, SIGNATURE};
use super::{ReportError, compose, csv, html, markdown};
use crate::results::atomic::{self, NewFile};
use crate::results::standings::Standings;
use crate::results::{Results, ResultsError};

/// Checks, before a long run, that its report can go into a folder and would destroy nothing there
/// but an earlier report.
pub(crate) fn check_folder(dir: &Path) -> Result<(), ReportError> {
    match Results::load(dir) {
        Err(newer @ ResultsError::Newer { .. }) => return Err(ReportError::WouldDowngrade(newer)),
        Ok(_) => {}
        Err(_) => {
            let is_ours = |name: &str| is_signed(&dir.join(name));
            let names = [README_NAME, PAGE_NAME, Results::FILE_NAME, CSV_NAME];
            let foreign = names.iter().map(|name| dir.join(name)).find(|path| path.exists());
            if let Some(path) = foreign.filter(|_| !is_ours(README_NAME)) {
                return Err(ReportError::WouldOverwrite(path));
            }
        }
    }
    Ok(atomic::check_writable(dir)?)
}

/// Writes the results and their report.
pub(crate) fn save(results: &Results, dir: &Path) -> Result<(), ReportError> {
    let mut files = draw(results, dir)?;
    files.push(NewFile::new(dir.join(Results::FILE_NAME), results.to_json()));
    replace(&files, dir)
}

/// Writes the report alone, and returns its files.
pub(crate) fn redraw(results: &Results, dir: &Path) -> Result<Vec<PathBuf>, ReportError> {
    let files = draw(results, dir)?;
    replace(&files, dir)?;
    Ok(files.into_iter().map(|file| file.path).collect())
}

fn draw(results: &Results, dir: &Path) -> Result<Vec<NewFile>, ReportError> {
    let all_standings = Standings::all_in(results);
    let document = compose::report(results, &all_standings)?;
    let mut files = vec![
        NewFile::new(dir.join(README_NAME), markdown::render(&document)),
        NewFile::new(dir.join(PAGE_NAME), html::render(&document, &all_standings)?),
        NewFile::new(dir.join(CSV_NAME), csv::render(&all_standings)?),
    ];
    files.extend(
        document.figures().map(|figure| NewFile::new(dir.join(&figure.path), figure.svg.clone())),
    );
    Ok(files)
}

/// Puts the files in place, and removes the plots of an earlier run that this one does not have.
fn replace(files: &[NewFile], dir: &Path) -> Result<(), ReportError> {
    atomic::replace_all(files)?;
    for path in
        fs::read_dir(dir.join(PLOTS)).into_iter().flatten().flatten().map(|entry| entry.path())
    {
        if files.iter().all(|file| file.path != path) && is_signed(&path) {
            // A plot that cannot be removed is harmless: nothing links to it.
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

/// Whether this program wrote a file.
fn is_signed(path: &Path) -> bool {
    path.is_file() && fs::read_to_string(path).is_ok_and(|text| text.contains(SIGNATURE))
}
