//! What all the programs of one command share: the search's progress, the findings and the verdicts.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::text::{self, Judged, ProgramOutcome};
use super::{Args, document, gppc};
use crate::files::findings;
use crate::jobs::seed_or_fresh;
use crate::jury::doubts;
use crate::{CliError, Conclusion, output, progress};
use slidebench_judge::judging::{Extent, Judgement, Options, Progress};
use slidebench_judge::jury::Jury;
use slidebench_judge::program::{Program, ProgramError, Verdict};
use slidebench_report::text::{counted, printable};
use slidebench_results::atomic::WriteError;

pub(super) struct Judging<'a> {
    args: &'a Args,
    pub(super) seed: u64,
    stop: &'a AtomicBool,
    outcomes: Vec<ProgramOutcome>,
    /// Why the first finding that could not be saved was not. The verdicts are still printed.
    unsaved: Option<WriteError>,
}

impl<'a> Judging<'a> {
    pub(super) fn new(args: &'a Args, stop: &'a AtomicBool) -> Self {
        let seed = if args.inputs.is_empty() {
            seed_or_fresh(args.seed, "judging")
        } else {
            args.seed.unwrap_or(0)
        };
        Self { args, seed, stop, outcomes: Vec::new(), unsaved: None }
    }

    /// Runs a search with this command's options, and a bar that follows it.
    pub(super) fn search(
        &self,
        program: &Program,
        search: impl FnOnce(&Options<'_>) -> Result<Judgement, ProgramError>,
    ) -> Result<Judgement, ProgramError> {
        let (bar, started, args) =
            (progress::bar(progress::STEPS, "{wide_msg}"), Instant::now(), self.args);
        let on_progress = |step: Progress| {
            let doing = match step {
                Progress::Searching(cases) => counted(cases, "board"),
                Progress::Explaining(verdict) => {
                    format!("{verdict}; looking for the smallest board")
                }
            };
            bar.set_position(progress::position(0, None, started, Some(args.time)));
            bar.set_message(format!("{}: {doing}", printable(&program.name)));
        };
        let judgement = search(&Options {
            extent: match args.cases {
                _ if !args.inputs.is_empty() => Extent::OnlyGiven,
                Some(cases) => Extent::Cases(cases),
                None => Extent::Time(args.time),
            },
            seed: self.seed,
            stop: self.stop,
            on_progress: &on_progress,
        });
        bar.finish_and_clear();
        judgement
    }

    /// Saves the board of a rejection. `words` name the program on a command line.
    pub(super) fn saved(
        &mut self,
        jury: &Jury<'_>,
        program: &Program,
        judgement: Judgement,
        words: &str,
    ) -> ProgramOutcome {
        let puzzle = jury.puzzle;
        let verdict = match &judgement.rejection {
            Some(found) => found.attempt.verdict,
            None if program.files.are_used() && !self.args.file_io => Verdict::ReadsAFile,
            None if judgement.shortfall.is_some() => Verdict::Unchecked,
            None => Verdict::Passed,
        };
        let mut remarks = Vec::from_iter(text::files_note(program, self.args.file_io));
        let is_searched = judgement.rejection.is_none() && self.args.inputs.is_empty();
        remarks.extend(text::limit_note(jury.problem).filter(|_| is_searched));
        let file = judgement.rejection.as_ref().and_then(|found| {
            let names = [puzzle.spec.name, "judge", &found.attempt.verdict.to_string()];
            let saved =
                findings::save(&self.args.out, &names, &found.test.text, found.test.expected());
            saved.map_err(|cause| self.unsaved.get_or_insert(cause)).ok()
        });
        if let (Some(entry), Some(found), Some(file)) = (&program.gppc, &judgement.rejection, &file)
        {
            let saved = gppc::save(puzzle, entry, found, file);
            remarks.extend(
                saved.map_err(|cause| self.unsaved.get_or_insert(cause)).into_iter().flatten(),
            );
        }
        ProgramOutcome::Judged(Box::new(Judged {
            is_real: puzzle.spec.parts > 1,
            name: program.name.clone(),
            how: program.how.clone(),
            limits: program.limits,
            verdict,
            remarks,
            doubts: doubts(jury),
            route: judgement.rejection.as_ref().and_then(|found| text::route(puzzle, found)),
            judgement,
            reproduce: file.as_ref().map(|file| self.reproduce(words, file)),
            file,
        }))
    }

    fn reproduce(&self, words: &str, file: &Path) -> String {
        let args = self.args;
        let flags: String = args
            .reference
            .as_words()
            .chain(args.limits.as_words())
            .chain(args.build.as_words())
            .chain(args.file_io.then(|| " --file-io".to_owned()))
            .collect();
        let [puzzle, file] = [args.puzzle.as_ref(), file].map(output::shell_word);
        format!("{} judge {puzzle} {words}{flags} --input {file}", output::own_name())
    }

    pub(super) fn add(&mut self, outcome: ProgramOutcome) -> Result<(), CliError> {
        // A search that was cut short may have been about to find something, and is no pass.
        if self.stop.load(Ordering::Relaxed) && !outcome.verdict().is_finding() {
            return Ok(());
        }
        if !self.args.json {
            output::styled(&text::outcome(&outcome, self.seed))?;
        }
        self.outcomes.push(outcome);
        Ok(())
    }

    pub(super) fn conclude(self) -> Result<Conclusion, CliError> {
        let was_interrupted = self.stop.load(Ordering::Relaxed);
        if self.args.json {
            output::json(&document::Document::of(&self.outcomes, self.seed, was_interrupted))?;
        } else if self.outcomes.len() > 1 {
            output::plain(&text::table(&self.outcomes))?;
        }
        if was_interrupted {
            output::warning("interrupted; a program that is not listed has no verdict");
        }
        self.unsaved.map_or(Ok(()), Err)?;
        let has_finding = self.outcomes.iter().any(|outcome| outcome.verdict().is_finding());
        let missing = self.outcomes.iter().filter_map(|outcome| {
            let ProgramOutcome::Judged(judged) = outcome else { return None };
            Some(format!("{}: {}", judged.name, judged.judgement.shortfall?))
        });
        Ok(Conclusion::of(has_finding, was_interrupted).unless(missing))
    }
}
