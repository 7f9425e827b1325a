//! Where the map of a scenario may lie.
//!
//! Sets come with maps and scenarios in one folder, as `X-map` beside `X-scen`, or as `maps/X` beside
//! `scenarios/X`. Two sets may each have a map of one name, so the likelier places come first.

use std::fs;
use std::path::{Path, PathBuf};

/// The last part of a map's path, as a scenario has it.
pub(super) fn file_name(map: &str) -> &str {
    map.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// The folders in a folder. One that cannot be listed has no map that could be used.
fn folders_in(dir: &Path) -> Vec<PathBuf> {
    let dir = if dir.as_os_str().is_empty() { Path::new(".") } else { dir };
    let all = fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders: Vec<PathBuf> = all.filter(|path| path.is_dir()).collect();
    folders.sort();
    folders
}

fn above(dir: &Path) -> PathBuf {
    dir.file_name().and(dir.parent()).map_or_else(|| dir.join(".."), Path::to_owned)
}

/// Groups of files that are equally likely to be the map, likeliest first. `named` are the other files
/// that the command was given. A file that names several maps has none that is named after it.
pub(super) fn candidates<'a>(
    scenario: &'a Path,
    map: &'a str,
    is_only_map: bool,
    named: &'a [PathBuf],
) -> impl Iterator<Item = Vec<PathBuf>> + 'a {
    let (name, written) = (file_name(map), PathBuf::from(map.replace('\\', "/")));
    let dir = scenario.parent().unwrap_or(Path::new("")).to_owned();
    let set = std::path::absolute(scenario)
        .ok()
        .and_then(|path| Some(path.parent()?.file_name()?.to_owned()));
    let set = PathBuf::from(set.unwrap_or_default());
    let (parent, grandparent) = (above(&dir), above(&above(&dir)));
    let among_named = |end: &Path| -> Vec<PathBuf> {
        named.iter().filter(|path| path.ends_with(end)).cloned().collect()
    };
    let within = |dirs: &[PathBuf], end: &Path| -> Vec<PathBuf> {
        dirs.iter().map(|dir| dir.join(end)).collect()
    };
    let named_after =
        |ending: &str| Vec::from_iter(is_only_map.then(|| scenario.with_extension(ending)));
    let (of_set, bare) = (set.join(name), Path::new(name));
    let near = [
        among_named(&dir.join(name)),
        among_named(&of_set),
        among_named(&written),
        among_named(bare),
        vec![dir.join(name)],
        named_after(""),
        named_after("map"),
    ];
    // These list folders, and so wait until they are needed.
    let far = std::iter::once_with(move || {
        [
            within(&folders_in(&grandparent), &of_set),
            within(&[dir, parent.clone(), grandparent.clone()], &written),
            within(&folders_in(&parent), bare),
            within(&folders_in(&grandparent.join("maps")), bare),
        ]
    });
    let existing = |paths: Vec<PathBuf>| paths.into_iter().filter(|path| path.is_file()).collect();
    near.into_iter().chain(far.flatten()).map(existing)
}
