//! A suite as the files that a judge's tools read.

use std::path::{Path, PathBuf};

use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

use super::select::SuiteTest;
use slidebench_model::{Role, Size, Spec, Statement, stable_hash};
use slidebench_results::atomic::NewFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The .in and .out files of online-judge-tools
    Oj,
    /// A problem package for problemtools
    IcpcLegacy,
    /// A problem package in the format 2025-09, for BAPCtools
    Icpc,
}

/// What the validators' templates are told.
#[derive(Serialize)]
struct Rules {
    smallest: Size,
    largest: Size,
    promises_route: bool,
    floors: String,
    obstacles: String,
    markers: String,
}

/// The files of a suite's tests, in a folder. They are all that the format `oj` has.
pub fn test_files(dir: &Path, format: Format, tests: &[SuiteTest]) -> Vec<NewFile> {
    let mut files: Vec<NewFile> = Vec::new();
    let mut add = |path: &str, bytes: &[u8]| files.push(NewFile::new(dir.join(path), bytes));
    for SuiteTest { name, reason, is_sample, test, expected } in tests {
        let group = if *is_sample { "data/sample/" } else { "data/secret/" };
        let (group, answer) = if format == Format::Oj { ("", "out") } else { (group, "ans") };
        add(&format!("{group}{name}.in"), test.text.as_bytes());
        add(&format!("{group}{name}.{answer}"), expected.bytes());
        match format {
            // online-judge-tools refuses a folder with any other file.
            Format::Oj => {}
            Format::IcpcLegacy => {
                add(&format!("{group}{name}.desc"), format!("{reason}\n").as_bytes())
            }
            Format::Icpc => {
                let text = format!("description: {}\n", quoted(reason));
                add(&format!("{group}{name}.yaml"), text.as_bytes());
            }
        }
    }
    files
}

/// The other files of a problem package.
pub fn package_files(dir: &Path, format: Format, spec: &Spec, problem: Statement) -> Vec<NewFile> {
    let mut files: Vec<NewFile> = Vec::new();
    let mut add = |path: &str, text: String| files.push(NewFile::new(dir.join(path), text));
    add("problem.yaml", settings(dir, format, spec));
    let folder = if format == Format::Icpc { "statement" } else { "problem_statement" };
    add(
        &format!("{folder}/problem.en.tex"),
        format!("\\problemname{{{}}}\n\n{}", spec.title, problem.text),
    );
    add("input_validators/validate.cpp", validator(include_str!("input_validator.cpp"), spec));
    if format == Format::Icpc {
        add(
            "answer_validators/validate.cpp",
            validator(include_str!("answer_validator.cpp"), spec),
        );
    }
    add("submissions/accepted/solution.cpp", problem.accepted.to_owned());
    for rejected in problem.rejected {
        let verdict = if rejected.is_slow { "time_limit_exceeded" } else { "wrong_answer" };
        add(&format!("submissions/{verdict}/{}.cpp", rejected.name), problem.source_of(rejected));
    }
    files
}

/// A YAML string, of which a JSON string is one kind.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn settings(dir: &Path, format: Format, spec: &Spec) -> String {
    let (version, time_limit) = match format {
        Format::Icpc => (
            "problem_format_version: 2025-09\n",
            format!("  time_limit: {:?}\n", spec.judge.time_limit.as_secs_f64()),
        ),
        _ => ("", String::new()),
    };
    let (name, uuid, memory) = (quoted(spec.title), uuid(dir, spec), spec.judge.memory_limit_mib);
    format!("{version}name: {name}\nuuid: {uuid}\nlimits:\n{time_limit}  memory: {memory}\n")
}

/// A UUID of version 8, made from the folder's path. So an export into one folder repeats, and two
/// folders never share an id, which BAPCtools refuses.
fn uuid(dir: &Path, spec: &Spec) -> String {
    let dir = std::path::absolute(dir).unwrap_or_else(|_| dir.to_owned());
    let path: PathBuf = dir.components().collect();
    let [high, low] = [0, 1]
        .map(|half| stable_hash(format!("{half} {} {}", spec.name, path.display()).as_bytes()));
    let hex = format!("{high:016x}{low:016x}");
    format!("{}-{}-8{}-a{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}

fn validator(template: &str, spec: &Spec) -> String {
    let text = |symbols: Vec<u8>| symbols.into_iter().map(char::from).collect();
    let rules = Rules {
        smallest: spec.judge.smallest,
        largest: spec.judge.largest,
        promises_route: spec.judge.promises_route,
        floors: text(spec.symbols(Role::Floor)),
        obstacles: text(spec.symbols(Role::Obstacle)),
        markers: text(spec.markers().collect()),
    };
    Environment::new().render_str(template, Serde(&rules)).expect("the template is valid") + "\n"
}
