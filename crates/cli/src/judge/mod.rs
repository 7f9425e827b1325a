//! `slidebench judge`.

mod diagnosis;
mod document;
mod gppc;
mod judging;
mod text;

use std::path::PathBuf;
use std::time::Duration;

use super::jury::ReferenceArgs;
use super::maps::MapArgs;
use super::programs::{BuildArgs, Builder, LimitArgs};
use super::{CliError, Conclusion, output, progress};
use crate::files::BoardLoader;
use crate::jobs::MOST_CASES;
use crate::jury::Prepared;
use crate::progress::SecondSignal;
use judging::Judging;
use slidebench_judge::judging::{judge, judge_voters};
use slidebench_judge::jury::{Jury, Patience, Test};
use slidebench_judge::program::{BuildFailure, Program, ProgramError, SourceFile};
use slidebench_judge::schedule::FixedList;
use slidebench_workbench::catalog::Puzzles;
use text::ProgramOutcome;
pub(crate) use text::jury_fault;

/// Look for a board that breaks your own program, and explain it. This is no sandbox
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  slidebench judge laser mine.py\n  slidebench judge ice a.cpp Main.java --time 5s\n  \
                        slidebench judge ice --command './mine --quiet'\n  slidebench judge walls.toml mine.cpp --reference brute.py"
)]
pub(super) struct Args {
    /// The puzzle, or a problem file
    pub(crate) puzzle: String,
    /// C, C++, Python, Java, Rust or JavaScript that reads one board from standard input
    #[arg(value_name = "SOURCE", required_unless_present_any = ["commands", "entries"])]
    sources: Vec<PathBuf>,
    /// Any other program, as a command that no shell sees; can be repeated
    #[arg(long = "command", value_name = "CMD")]
    commands: Vec<String>,
    /// An entry of the Grid-based Path Planning Competition, such as entry/run; for walk, and can be repeated
    #[arg(long = "gppc", value_name = "COMMAND")]
    entries: Vec<String>,
    #[command(flatten)]
    build: BuildArgs,
    /// When to stop trying fresh boards, for each program. The fixed list is always finished
    #[arg(long, value_parser = progress::parse_time, default_value = "20s")]
    time: Duration,
    /// How many fresh boards to try after the fixed list, in place of a time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MOST_CASES))]
    #[arg(conflicts_with = "time")]
    cases: Option<u64>,
    /// Repeats the fresh boards [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
    /// The contest uses files in place of standard input and output, so a program may too
    #[arg(long)]
    file_io: bool,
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

pub(super) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(&args.puzzle)?;
    let source_files = args.build.source_files(&args.sources)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(puzzle, &args.out, &stop)?;
    let jury = prepared.jury(&[], Patience::Short)?;
    let builder = args.build.builder(&jury, args.limits.rules(puzzle), &stop);
    let entrants = args.entrants(&builder, &source_files)?;

    let mut judging = Judging::new(args, &stop);
    let loader = args.map.loader(catalog, Some(&args.puzzle), judging.seed);
    if !jury.has_reference() {
        by_vote(&prepared, entrants.collect::<Result<_, _>>()?, loader, &mut judging, args)?;
        return judging.conclude();
    }
    // Read once, so that one program's finding does not change what the next one is given.
    let (given, list) = (given_tests(&prepared, &jury, loader, args)?, FixedList::new(&jury));
    for entrant in entrants {
        let Entrant { built, words } = entrant?;
        let outcome = match built {
            Err(failure) => ProgramOutcome::NotBuilt(failure),
            Ok(program) => {
                let judgement =
                    judging.search(&program, |options| judge(&list, &program, &given, options));
                prepared.finish(&jury)?;
                judging.saved(&jury, &program, judgement?, &words)
            }
        };
        judging.add(outcome)?;
    }
    judging.conclude()
}

fn by_vote(
    prepared: &Prepared<'_>,
    entrants: Vec<Entrant>,
    loader: BoardLoader<'_>,
    judging: &mut Judging<'_>,
    args: &Args,
) -> Result<(), CliError> {
    let voters = || {
        entrants
            .iter()
            .filter_map(|entrant| Some((entrant.built.as_ref().ok()?, entrant.words.as_str())))
    };
    let (programs, words): (Vec<&Program>, Vec<&str>) = voters().unzip();
    match programs.len() {
        0 => {}
        1 => output::note(
            "there is no reference, so no answer is compared; only crashes and limits can show",
        ),
        _ => output::note("there is no reference, so the programs are checked against each other"),
    }
    let jury = prepared.explained(prepared.programs.voting_jury(&programs))?;
    let given = given_tests(prepared, &jury, loader, args)?;
    let judgements =
        judge_voters(&prepared.programs, &jury, &programs, &given, &|program, search| {
            judging.search(program, search)
        });
    let judgements = prepared.explained(judgements)?;

    let words = words.join(" ");
    let judged = programs
        .iter()
        .zip(judgements)
        .map(|(program, judgement)| judging.saved(&jury, program, judgement, &words));
    let mut judged = judged.collect::<Vec<ProgramOutcome>>().into_iter();
    for entrant in entrants {
        let outcome = entrant.built.err().map(ProgramOutcome::NotBuilt).or_else(|| judged.next());
        judging.add(outcome.expect("each program was judged"))?;
    }
    Ok(())
}

/// The inputs of `--input`, which must be legal, or else the earlier findings that are.
fn given_tests(
    prepared: &Prepared<'_>,
    jury: &Jury<'_>,
    loader: BoardLoader<'_>,
    args: &Args,
) -> Result<Vec<Test>, CliError> {
    let tests = match args.inputs.as_slice() {
        [] => Ok(loader.legal_findings(jury, &args.out)),
        paths => paths.iter().map(|path| Ok(loader.board(path)?.test(jury)?)).collect(),
    };
    prepared.finish(jury).and(tests)
}

impl Args {
    /// The sources, each built when its turn comes, and then the commands. Ctrl-C ends the list.
    fn entrants(
        &self,
        builder: &Builder<'_>,
        source_files: &[SourceFile],
    ) -> Result<impl Iterator<Item = Result<Entrant, ProgramError>>, CliError> {
        let commands =
            builder.commands(&self.commands)?.into_iter().chain(builder.entries(&self.entries)?);
        let commands = commands.map(|program| {
            let flag = if program.gppc.is_some() { "gppc" } else { "command" };
            let words = format!("--{flag}={}", shell_words::quote(&program.name));
            Ok(Entrant { built: Ok(program), words })
        });
        let sources = source_files.iter().zip(&self.sources).map(|(file, path)| {
            Ok(Entrant { built: builder.source(file)?, words: output::shell_word(path) })
        });
        Ok(sources.chain(commands).take_while(|_| !progress::was_interrupted()))
    }
}
