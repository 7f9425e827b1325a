//! `slidebench judge`.

mod document;
mod explain;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::jobs::seed_or_fresh;
use super::programs::{BuildArgs, LimitArgs};
use super::progress::{self, SecondSignal};
use super::{CliError, Conclusion, input, output, saved};
use crate::catalog::Catalog;
use crate::model::{Board, Strictness};
use crate::program::{BuildFailure, Limits, Program, ProgramError};
use crate::report::diagnosis;
use crate::report::text::{counted, printable};
use crate::results::atomic;
use crate::workbench::Puzzle;
use crate::workbench::judge::{self, Judgement, Options, Stage};

/// Look for a board that breaks your own program, and explain it. This is no sandbox
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  slidebench judge laser mine.py\n  slidebench judge ice a.cpp Main.java --time 5s\n  \
                        slidebench judge ice --command './mine --quiet'"
)]
pub(super) struct Args {
    /// The puzzle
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
    map: input::MapArgs,
    /// Where findings are saved, and where earlier ones are looked for
    #[arg(long, value_name = "DIR", default_value = crate::cli::saved::DEFAULT_DIR)]
    out: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// What became of one program.
enum Outcome {
    NotBuilt(BuildFailure),
    Judged(Box<Judged>),
}

struct Judged {
    name: String,
    how: String,
    limits: Limits,
    /// On the files that it uses in place of the standard streams.
    files_note: Option<String>,
    judgement: Judgement,
    /// For a rejection whose board has been saved, where that is and the command that tries it again.
    file: Option<PathBuf>,
    reproduce: Option<String>,
}

/// What all the programs of one command share.
struct Judging<'a> {
    catalog: &'a Catalog,
    puzzle: &'a Puzzle,
    args: &'a Args,
    seed: u64,
    stop: &'a AtomicBool,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(&args.puzzle)?;
    let recipes = args.build.recipes(&args.sources)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let builder = args.build.builder(puzzle, args.limits.rules(puzzle), &stop);
    let commands = builder.commands(&args.commands)?;
    let seed = if args.inputs.is_empty() {
        seed_or_fresh(args.seed, "judging")
    } else {
        args.seed.unwrap_or(0)
    };
    let judging = Judging { catalog, puzzle, args, seed, stop: &stop };
    // Read once, so that one program's finding does not change what the next one is given.
    let first = judging.first_boards()?;

    let built = recipes
        .iter()
        .zip(&args.sources)
        .map(|(recipe, path)| Ok((builder.source(recipe)?, output::shell_word(path))));
    let given = commands.into_iter().map(|program| {
        let words = format!("--command={}", shell_words::quote(&program.name));
        Ok((Ok(program), words))
    });
    let mut outcomes: Vec<Outcome> = Vec::new();
    let mut unsaved = Ok(());
    for next in built.chain(given).take_while(|_| !stop.load(Ordering::Relaxed)) {
        let outcome = match next {
            Err(ProgramError::Cancelled) => break,
            Err(error) => return Err(error.into()),
            Ok((Err(failure), _)) => Outcome::NotBuilt(failure),
            Ok((Ok(program), words)) => {
                let mut judged = judging.try_program(&program, &first)?;
                unsaved = unsaved.and(judging.save(&mut judged, &words));
                Outcome::Judged(Box::new(judged))
            }
        };
        // A search that was cut short may have been about to find something, and is no pass.
        if stop.load(Ordering::Relaxed) && outcome.verdict() == crate::program::Verdict::Passed {
            break;
        }
        if !args.json {
            output::styled(&explain::outcome(&outcome, &judging))?;
        }
        outcomes.push(outcome);
    }
    let was_interrupted = stop.load(Ordering::Relaxed);
    if args.json {
        output::json(&document::Document::of(&outcomes, seed, was_interrupted))?;
    } else if outcomes.len() > 1 {
        output::plain(&explain::table(&outcomes))?;
    }
    if was_interrupted {
        output::warning("interrupted; a program that is not listed has no verdict");
    }
    unsaved?;
    Ok(Conclusion::of(
        outcomes.iter().any(|outcome| outcome.verdict() != crate::program::Verdict::Passed),
        was_interrupted,
    ))
}

impl Judged {
    /// All that there is to say of it in sentences.
    fn notes(&self) -> Vec<String> {
        let diagnoses = self
            .judgement
            .rejection
            .iter()
            .flat_map(|found| diagnosis::sentences(&found.diagnoses));
        self.files_note.iter().cloned().chain(diagnoses).collect()
    }
}

impl Outcome {
    fn verdict(&self) -> crate::program::Verdict {
        use crate::program::Verdict::{BuildError, Passed};
        match self {
            Self::NotBuilt(_) => BuildError,
            Self::Judged(judged) => {
                judged.judgement.rejection.as_ref().map_or(Passed, |found| found.attempt.verdict)
            }
        }
    }
}

impl Judging<'_> {
    /// The boards of `--input`, which must be legal, or else the earlier findings that are.
    fn first_boards(&self) -> Result<Vec<Board>, CliError> {
        let load = |path: &PathBuf| -> Result<Board, CliError> {
            let input = input::load(
                self.catalog,
                path,
                Some(&self.args.puzzle),
                Strictness::Lenient,
                self.args.map.ends(self.seed),
            )?;
            let verdict = self.puzzle.spec.judge.check(input.board.size(), input.case()?.expected);
            verdict.map_err(|cause| CliError::IllegalBoard { file: input.name, cause })?;
            Ok(input.board.to_board())
        };
        if !self.args.inputs.is_empty() {
            return self.args.inputs.iter().map(load).collect();
        }
        let mut boards: Vec<Board> = Vec::new();
        // The folder also holds the other puzzle's findings, and those of fuzzing that are not legal.
        for board in saved::boards_in(&self.args.out).iter().filter_map(|path| load(path).ok()) {
            if !boards.contains(&board) {
                boards.push(board);
            }
        }
        Ok(boards)
    }

    fn try_program(&self, program: &Program, first: &[Board]) -> Result<Judged, CliError> {
        let (bar, started, args) =
            (progress::bar(progress::STEPS, "{wide_msg}"), Instant::now(), self.args);
        let on_progress = |stage: Stage| {
            let doing = match stage {
                Stage::Searching(cases) => counted(cases, "board"),
                Stage::Explaining(verdict) => format!("{verdict}; looking for the smallest board"),
            };
            bar.set_position(progress::position(0, None, started, Some(args.time)));
            bar.set_message(format!("{}: {doing}", printable(&program.name)));
        };
        let options = Options {
            time: args.time,
            seed: self.seed,
            jobs: rayon::current_num_threads(),
            first,
            only_first: !args.inputs.is_empty(),
            stop: self.stop,
            on_progress: &on_progress,
        };
        let judgement = judge::judge(self.puzzle, program, &options);
        bar.finish_and_clear();
        Ok(Judged {
            name: program.name.clone(),
            how: program.how.clone(),
            limits: program.limits,
            files_note: program.files.note(),
            judgement: judgement?,
            file: None,
            reproduce: None,
        })
    }

    /// Saves the board of a rejection. `words` name the program on a command line.
    fn save(&self, judged: &mut Judged, words: &str) -> Result<(), atomic::WriteError> {
        let Some(found) = &judged.judgement.rejection else { return Ok(()) };
        let names = [self.args.puzzle.as_str(), "judge", &found.attempt.verdict.to_string()];
        let file = saved::path(&self.args.out, &names, &found.input, found.expected);
        atomic::replace_all(&saved::files(&file, &found.input, found.expected))?;
        (judged.reproduce, judged.file) = (Some(self.reproduce(words, &file)), Some(file));
        Ok(())
    }

    fn reproduce(&self, words: &str, file: &Path) -> String {
        let args = self.args;
        let flags: String = args.limits.as_words().chain(args.build.as_words()).collect();
        format!(
            "{} judge {} {words}{flags} --input {}",
            output::own_name(),
            args.puzzle,
            output::shell_word(file)
        )
    }
}
