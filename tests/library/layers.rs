//! The shape of the source tree: layers that use only earlier ones, and no circles of imports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

/// For each module's path, such as `workbench::judge::search`, its code without comments and tests.
type Sources = BTreeMap<String, String>;

fn sources() -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let comment = Regex::new("//.*").unwrap();
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let source = |path: PathBuf| {
        let inside = path.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<&str> = inside.iter().map(|part| part.to_str().unwrap()).collect();
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        (
            parts.join("::").trim_end_matches("::mod").to_owned(),
            comment.replace_all(code, "").into_owned(),
        )
    };
    let is_test =
        |path: &PathBuf| path.ends_with("tests.rs") || path.ends_with("run_time_puzzle.rs");
    paths
        .filter(|path| path.extension() == Some("rs".as_ref()) && !is_test(path))
        .map(source)
        .collect()
}

/// The modules that a file names by a path from `crate` or `super`. What a folder's own `mod.rs`
/// defines is shared by the files in it, and so is left out.
fn imports(module: &str, sources: &Sources) -> BTreeSet<String> {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\b(crate|super)::((?:\w+::)*)(\{[^}]*\}|\w+)").unwrap());
    let mut found = BTreeSet::new();
    for parts in PATH.captures_iter(&sources[module]) {
        let parent = module.rsplit_once("::").filter(|_| &parts[1] == "super");
        let start = parent.map(|(parent, _)| format!("{parent}::")).unwrap_or_default();
        for item in parts[3].trim_matches(['{', '}']).split(',') {
            let mut name = format!("{start}{}{}", &parts[2], item.trim());
            while let Some(end) = name.rfind("::").filter(|_| !sources.contains_key(&name)) {
                name.truncate(end);
            }
            if sources.contains_key(&name)
                && !format!("{module}::").starts_with(&format!("{name}::"))
            {
                found.insert(name);
            }
        }
    }
    found
}

/// The imports that go from a layer to a later one, by the order in `lib.rs`.
fn imports_of_later_layers(sources: &Sources) -> Vec<String> {
    let rank =
        |module: &str| sources["lib"].find(&format!("mod {};", module.split("::").next().unwrap()));
    let later = |module: &String| -> Vec<String> {
        let is_later = |other: &String| rank(module).is_some() && rank(other) > rank(module);
        let others = imports(module, sources).into_iter().filter(is_later);
        others.map(|other| format!("{module} uses {other}")).collect()
    };
    sources.keys().flat_map(later).collect()
}

/// The modules that are left when those that import none of the others are taken away in turn.
fn in_circles(sources: &Sources) -> Vec<String> {
    let mut left: BTreeMap<String, BTreeSet<String>> =
        sources.keys().map(|module| (module.clone(), imports(module, sources))).collect();
    loop {
        let before = left.clone();
        left.retain(|module, own| {
            own.iter().any(|other| before.contains_key(other))
                && before.values().any(|others| others.contains(module))
        });
        if left.len() == before.len() {
            return left.into_keys().collect();
        }
    }
}

#[test]
fn each_layer_uses_only_earlier_ones_and_no_files_import_each_other() {
    let sources = sources();
    assert_eq!(imports_of_later_layers(&sources), [""; 0]);
    assert_eq!(in_circles(&sources), [""; 0]);
}

#[test]
fn both_checks_can_fail() {
    let mut sources = sources();
    sources.insert(
        "model::one".into(),
        "use super::other::Thing; use crate::{cli, search::Queue};".into(),
    );
    sources.insert("model::other".into(), "use super::{one::Thing, Size};".into());
    assert_eq!(
        imports_of_later_layers(&sources),
        ["model::one uses cli", "model::one uses search"]
    );
    assert_eq!(in_circles(&sources), ["model::one", "model::other"]);
}

#[test]
fn only_the_commands_print() {
    let prints = Regex::new(r"\be?print(ln)?!|\b(io|anstream)::std(out|err)\(\)").unwrap();
    let sources = sources();
    let printing = sources.iter().filter(|(_, code)| prints.is_match(code)).map(|(name, _)| name);
    let others: Vec<&String> = printing.filter(|name| !name.starts_with("cli")).collect();
    // These two are helper processes, which answer their parent on standard output.
    assert_eq!(others, ["program::launch::linux", "workbench::bench::worker::serve"]);
}
