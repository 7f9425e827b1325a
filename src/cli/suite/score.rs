//! `slidebench suite score`.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::rating::Rating;
use crate::catalog::Catalog;
use crate::cli::problem::{ReferenceArgs, load};
use crate::cli::programs::{BuildArgs, LimitArgs};
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion, output};
use crate::files::problem::is_problem_file;
use crate::files::{self, Tests};
use crate::program::{LimitRules, Program, ProgramError};
use crate::report::text::printable;
use crate::workbench::FileUseCheck;
use crate::workbench::problem::{FixedList, Patience};
use crate::workbench::suite::{self, Options, Score};

/// Rate a folder of tests: what is wrong with them, and which mistakes they miss
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench suite score laser test --program mine.py\n  \
    slidebench suite score walls.toml test --reference right.cpp --program greedy.cpp")]
pub(super) struct Args {
    /// The puzzle, or a problem file
    puzzle: String,
    /// A folder of inputs and answers, at any depth, or a problem package
    dir: PathBuf,
    /// A source file that the tests should reject; can be repeated
    #[arg(long = "program", value_name = "SOURCE")]
    programs: Vec<PathBuf>,
    /// Any other such program, as a command that no shell sees; can be repeated
    #[arg(long = "command", value_name = "CMD")]
    commands: Vec<String>,
    #[command(flatten)]
    build: BuildArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// How long to try fresh boards for one that breaks a program which passes every test
    #[arg(long, value_parser = progress::parse_time, default_value = "10s")]
    time: Duration,
    /// Where to save the picture, and the boards that catch what was missed
    #[arg(long, value_name = "DIR", default_value = crate::files::findings::DEFAULT_DIR)]
    out: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reference: ReferenceArgs,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    if is_problem_file(&args.puzzle) {
        return for_problem(args);
    }
    let puzzle = catalog.puzzle(&args.puzzle)?;
    args.reference.check_unused()?;
    let Tests { files, answers_without_input } =
        files::puzzle_tests(catalog, puzzle, &args.dir, &args.out, output::notice)?;
    let (spec, stop) = (puzzle.spec, progress::stop_flag(SecondSignal::IsIgnored));
    let builder = args.build.builder(
        FileUseCheck::of(puzzle),
        args.limits.rules(LimitRules::of_judge(spec.judge)),
        &stop,
    );
    let Some(programs) = builder.all(&args.programs, &args.commands)? else {
        return Ok(Conclusion::Finding);
    };
    let score = args.score(&programs, &stop, |options| suite::score(puzzle, &files, options))?;
    Rating { puzzle: spec.name, title: spec.title, score, answers_without_input }
        .print_and_save(&args.dir, &args.out, args.json)
}

fn for_problem(args: &Args) -> Result<Conclusion, CliError> {
    let problem = load(&args.puzzle)?;
    let Tests { files, answers_without_input } =
        files::problem_tests(&problem, &args.dir, &args.out, output::notice)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(problem, &args.out, &stop)?;
    let jury = prepared.jury(&[], Patience::Long)?;
    let builder =
        args.build.builder(FileUseCheck::of(&jury), args.limits.rules(prepared.limits()), &stop);
    let Some(programs) = builder.all(&args.programs, &args.commands)? else {
        return Ok(Conclusion::Finding);
    };
    let score = args.score(&programs, &stop, |options| {
        suite::score_for(&FixedList::new(&jury), &files, options)
    });
    prepared.finish(&jury)?;
    let name = &prepared.problem().name;
    Rating { puzzle: name, title: name, score: score?, answers_without_input }
        .print_and_save(&args.dir, &args.out, args.json)
}

impl Args {
    /// Runs a rating with this command's options, and a bar that follows it.
    fn score(
        &self,
        programs: &[Program],
        stop: &AtomicBool,
        rate: impl FnOnce(&Options<'_>) -> Result<Score, ProgramError>,
    ) -> Result<Score, ProgramError> {
        let bar = progress::bar(progress::STEPS, "{wide_msg}");
        let on_progress = |name: &str, share_done: f64| {
            bar.set_position((share_done * progress::STEPS as f64) as u64);
            bar.set_message(printable(name));
        };
        let score =
            rate(&Options { programs, search_time: self.time, stop, on_progress: &on_progress });
        bar.finish_and_clear();
        score
    }
}
