//! `slidebench judge`.

mod document;
mod judging;
mod problem;
mod puzzle;

use std::path::PathBuf;
use std::time::Duration;

use super::maps::MapArgs;
use super::problem::ReferenceArgs;
use super::programs::{BuildArgs, Builder, LimitArgs};
use super::{CliError, Conclusion, output, progress};
use crate::catalog::Catalog;
use crate::files::problem::is_problem_file;
use crate::program::{BuildFailure, Program, ProgramError, SourceFile};

/// Look for a board that breaks your own program, and explain it. This is no sandbox
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  slidebench judge laser mine.py\n  slidebench judge ice a.cpp Main.java --time 5s\n  \
                        slidebench judge ice --command './mine --quiet'\n  slidebench judge walls.toml mine.cpp --reference brute.py"
)]
pub(super) struct Args {
    /// The puzzle, or a problem file
    puzzle: String,
    /// C, C++, Python, Java, Rust or JavaScript that reads one board from standard input
    #[arg(value_name = "SOURCE", required_unless_present = "commands")]
    sources: Vec<PathBuf>,
    /// Any other program, as a command that no shell sees; can be repeated
    #[arg(long = "command", value_name = "CMD")]
    commands: Vec<String>,
    #[command(flatten)]
    build: BuildArgs,
    /// When to stop trying fresh boards, for each program. The fixed list is always finished
    #[arg(long, value_parser = progress::parse_time, default_value = "20s")]
    time: Duration,
    /// Repeats the fresh boards [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Try this board alone; can be repeated
    #[arg(long = "input", value_name = "FILE")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
    /// Where findings are saved, and where earlier ones are looked for
    #[arg(long, value_name = "DIR", default_value = crate::files::findings::DEFAULT_DIR)]
    out: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reference: ReferenceArgs,
}

/// A program as it came from its compiler, and the words that name it on a command line.
struct Entrant {
    built: Result<Program, BuildFailure>,
    words: String,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    if is_problem_file(&args.puzzle) { problem::run(args) } else { puzzle::run(catalog, args) }
}

impl Args {
    /// The sources, each built when its turn comes, and then the commands. Ctrl-C ends the list.
    fn entrants(
        &self,
        builder: &Builder<'_>,
        source_files: &[SourceFile],
    ) -> Result<impl Iterator<Item = Result<Entrant, ProgramError>>, CliError> {
        let commands = builder.commands(&self.commands)?.into_iter().map(|program| {
            let words = format!("--command={}", shell_words::quote(&program.name));
            Ok(Entrant { built: Ok(program), words })
        });
        let sources = source_files.iter().zip(&self.sources).map(|(file, path)| {
            Ok(Entrant { built: builder.source(file)?, words: output::shell_word(path) })
        });
        Ok(sources.chain(commands).take_while(|_| !progress::was_interrupted()))
    }
}
