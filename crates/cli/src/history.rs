//! `slidebench history`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use slidebench_bench::revision::{git, git_text};
use slidebench_report::history::{History, PAGE_NAME};
use slidebench_results::Results;
use slidebench_results::history::{self, Move, Stage, Timeline};

use crate::selection::SelectionArgs;
use crate::{CliError, Conclusion, output};

/// The published results, from the top of a repository.
const PUBLISHED: &str = "reports/results.json";
const SHORT_HASH: usize = 7;

/// Plot each solver over several runs, and name the commits between which something moved
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  slidebench history\n  slidebench history monday tuesday --solver simd"
)]
pub(crate) struct Args {
    /// The runs' folders or results files, the earliest first [default: every version of
    /// reports/results.json in git]
    #[arg(value_name = "DIR")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
    /// Where to write the page and the plots
    #[arg(long, value_name = "DIR", default_value = "reports/local/history")]
    out: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document<'a> {
    runs: Vec<&'a str>,
    moves: &'a [Move<'a>],
    files: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<Conclusion, CliError> {
    let stages = if args.runs.is_empty() { from_git()? } else { from_folders(&args.runs)? };
    let selection = args.selection.within(&Vec::from_iter(stages.iter().map(|at| &at.results)))?;
    let timelines = Timeline::all_in(&stages, &selection);
    if timelines.is_empty() {
        return Err(CliError::NoHistory { runs: stages.len() });
    }
    let (moves, breaks) =
        (history::moves(&stages, &timelines, &selection), history::breaks(&stages, &selection));
    let history = History { stages: &stages, timelines, moves, breaks };
    let files = history.save(&args.out)?;
    if args.json {
        let runs = stages.iter().map(|stage| &stage.name[..]).collect();
        let files = files.iter().map(|path| path.display().to_string()).collect();
        output::json(&Document { runs, moves: &history.moves, files })?;
    } else {
        output::plain(&history.summary())?;
    }
    output::note(&format!("the plots are in {}", args.out.join(PAGE_NAME).display()));
    let is_blind = history.breaks.len() + 1 == stages.len();
    Ok(Conclusion::AllIsWell
        .unless(is_blind.then_some("no run has the boards of the one before it")))
}

/// The commit that a run measured, in short, with a plus if the sources differed from it.
fn measured(results: &Results) -> Option<String> {
    let commit = Some(&results.machine.commit).filter(|commit| *commit != "unknown")?;
    let plus = if commit.ends_with("-dirty") { "+" } else { "" };
    Some(commit.chars().take(SHORT_HASH).collect::<String>() + plus)
}

fn from_folders(paths: &[PathBuf]) -> Result<Vec<Stage>, CliError> {
    let runs: Vec<Results> =
        paths.iter().map(|path| Results::load_file_or_folder(path)).collect::<Result<_, _>>()?;
    let commits: Vec<Option<String>> = runs.iter().map(measured).collect();
    let stage = |((results, path), commit): ((Results, &PathBuf), &Option<String>)| {
        let is_alone = commits.iter().filter(|other| *other == commit).count() == 1;
        let name = commit.clone().filter(|_| is_alone).unwrap_or(path.display().to_string());
        Stage { name, results }
    };
    Ok(runs.into_iter().zip(paths).zip(&commits).map(stage).collect())
}

fn from_git() -> Result<Vec<Stage>, CliError> {
    let wanted = format!(":/{PUBLISHED}");
    let log =
        ["log", "--format=%h", "--reverse", "--first-parent", "--diff-filter=AM", "--", &wanted];
    let mut stages: Vec<Stage> = Vec::new();
    for commit in git_text(&log).map_err(CliError::NoRepository)?.lines() {
        let file = format!("{commit}:{PUBLISHED}");
        match Results::parse(&git(Path::new("."), &["cat-file", "blob", &file])?, file.as_ref()) {
            Ok(results) => {
                // Where the sources were not yet committed, they came with their results.
                let name = measured(&results).filter(|name| !name.ends_with('+'));
                stages.push(Stage { name: name.unwrap_or(commit.to_owned()), results });
            }
            Err(error) => output::warning(&format!("left out {error}")),
        }
    }
    Ok(stages)
}
