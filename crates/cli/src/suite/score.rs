//! `slidebench suite score`.

use std::path::PathBuf;
use std::time::Duration;

use slidebench_judge::judging::Extent;
use slidebench_judge::jury::Patience;
use slidebench_judge::schedule::FixedList;
use slidebench_judge::suite::{self, Options};
use slidebench_report::text::{counted, printable};
use slidebench_workbench::catalog::Puzzles;

use super::rating::Rating;
use crate::files::{self, Tests};
use crate::jobs::MOST_CASES;
use crate::jury::ReferenceArgs;
use crate::programs::{BuildArgs, LimitArgs};
use crate::progress::{self, SecondSignal};
use crate::{CliError, Conclusion, output};

/// Rate a folder of tests: what is wrong with them, and which mistakes they miss
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench suite score laser test --program mine.py\n  \
    slidebench suite score walls.toml test --reference right.cpp --program greedy.cpp")]
pub(super) struct Args {
    /// The puzzle, or a problem file
    pub(crate) puzzle: String,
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
    /// How many fresh boards to try for that, in place of a time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MOST_CASES))]
    #[arg(conflicts_with = "time")]
    cases: Option<u64>,
    /// Where to save the picture, and the boards that catch what was missed
    #[arg(long, value_name = "DIR", default_value = crate::files::findings::DEFAULT_DIR)]
    out: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reference: ReferenceArgs,
}

pub(super) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(&args.puzzle)?;
    let Tests { files, answers_without_input, absent } =
        files::tests_of(catalog, puzzle, &args.dir, &args.out, output::notice)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(puzzle, &args.out, &stop)?;
    let jury = prepared.jury(&[], Patience::Long)?;
    let builder = args.build.builder(&jury, args.limits.rules(puzzle), &stop);
    let Some(programs) = builder.all(&args.programs, &args.commands)? else {
        return Ok(Conclusion::Finding);
    };

    let bar = progress::bar(progress::STEPS, "{wide_msg}");
    let on_progress = |name: &str, share_done: f64| {
        bar.set_position((share_done * progress::STEPS as f64) as u64);
        bar.set_message(printable(name));
    };
    let extent = args.cases.map_or(Extent::Time(args.time), Extent::Cases);
    let options = Options { programs: &programs, extent, stop: &stop, on_progress: &on_progress };
    let score = suite::score(&FixedList::new(&jury), &files, &options);
    bar.finish_and_clear();
    prepared.finish(&jury)?;
    let score = score?;
    let mut missing = Vec::from_iter(absent.first().map(|first| {
        let count = counted(absent.len() as u64, "test");
        format!("the package lacks {count} of problem.xml, such as {first}; generate them first")
    }));
    let unchecked = score.tests.iter().filter(|test| test.is_unchecked).count() as u64;
    if jury.has_reference() && unchecked > 0 {
        let count = counted(unchecked, "test");
        missing.push(format!(
            "the reference gave no answer to {count}, whose answer files may be wrong"
        ));
    }
    let untried = score.mistakes.iter().filter_map(|one| Some((&one.name, one.shortfall?)));
    missing.extend(untried.map(|(name, why)| format!("no test catches {name}, and {why}")));
    let (puzzle, title) = (puzzle.spec.name, puzzle.spec.title);
    let rating = Rating { puzzle, title, score, answers_without_input };
    Ok(rating.print_and_save(&args.dir, &args.out, args.json)?.unless(missing))
}
