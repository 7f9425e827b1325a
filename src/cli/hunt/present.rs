//! The worst board of a hunt in words, as JSON and as files.

use std::path::Path;

use serde::Serialize;

use crate::catalog::AnyRoster;
use crate::cli::output::{BAD, BOLD};
use crate::cli::{CliError, saved};
use crate::model::{Answer, Complexity};
use crate::report::picture::{self, Panel, Scene};
use crate::report::plot::{self, Aim};
use crate::report::text::{self, counted, grouped_digits, printable, three_digits};
use crate::results::atomic::NewFile;
use crate::workbench::hunt::{Catch, Toll, Yardstick};

/// Where the files go unless `--out` says. `judge` tries the boards there first.
pub(super) const DEFAULT_DIR: &str = "findings";

#[derive(Serialize)]
pub(super) struct Document<'a> {
    seed: u64,
    cases: u64,
    board: String,
    expected: Answer,
    /// "steps", or "cpu_ns" for a program.
    unit: &'static str,
    work: u64,
    against_work: Option<u64>,
    random_work: Option<u64>,
    hardest_family: Option<&'static str>,
    hardest_family_work: Option<u64>,
    over_budget: bool,
    growth: Option<f64>,
    failure: Option<&'a str>,
    files: Vec<String>,
}

/// Who is hunted, in words.
pub(super) struct Subject<'a> {
    pub(super) name: &'a str,
    pub(super) against: Option<&'a str>,
    pub(super) claim: Option<Complexity>,
    pub(super) aim: Aim,
}

impl Subject<'_> {
    pub(super) fn toll(&self, toll: &Toll) -> String {
        let steps = grouped_digits(toll.work);
        let cost = match (self.aim, self.against) {
            (Aim::CpuTime, _) => format!("{} of CPU", text::time(toll.work as f64)),
            (_, Some(other)) => {
                format!("{steps} steps, {} those of {other}", text::times(toll.value()))
            }
            _ => format!("{steps} steps"),
        };
        match (toll.is_over_budget, self.aim) {
            (false, _) => cost,
            (true, Aim::CpuTime) => cost + ", and is over its limit of time or memory",
            (true, _) => cost + ", and is stopped over budget",
        }
    }
}

/// The board, its answer if it is named as a test, and the two pictures.
pub(super) fn files(
    roster: &dyn AnyRoster,
    catch: &Catch,
    subject: &Subject<'_>,
    out: Option<&Path>,
) -> Result<Vec<NewFile>, CliError> {
    let (spec, board) = (roster.spec(), catch.board.to_string());
    let who = if subject.aim == Aim::CpuTime { "program" } else { subject.name };
    let path = out.map_or_else(
        || saved::path(Path::new(DEFAULT_DIR), &[spec.name, "hunt", who], &board),
        Path::to_owned,
    );
    let title = format!("{}: the hunt at {}", subject.name, catch.board.size());
    let panels = vec![Panel {
        title: subject.name.to_owned(),
        caption: subject.toll(&catch.toll),
        heat: catch.heat.as_deref(),
        route: catch.route.as_ref(),
    }];
    let hottest = picture::hottest(&catch.board, &panels);
    let scene = Scene {
        title: format!("{}, {}: the worst board found", spec.title, catch.board.size()),
        spec,
        grid: &catch.board,
        panels,
        hottest,
    };
    let mut files: Vec<NewFile> = saved::files(&path, &board, catch.expected).into();
    files.truncate(if path.extension().is_some_and(|end| end == "in") { 2 } else { 1 });
    let picture = if catch.heat.is_some() { "heat.svg" } else { "board.svg" };
    files.push(NewFile::new(path.with_extension(picture), picture::svg(&scene)?));
    files.push(NewFile::new(
        path.with_extension("progress.svg"),
        plot::progress(catch, subject.aim, &title)?,
    ));
    Ok(files)
}

pub(super) fn document<'a>(
    catch: &'a Catch,
    subject: &Subject<'_>,
    seed: u64,
    files: Vec<String>,
) -> Document<'a> {
    Document {
        seed,
        cases: catch.cases,
        board: catch.board.to_string(),
        expected: catch.expected,
        unit: if subject.aim == Aim::CpuTime { "cpu_ns" } else { "steps" },
        work: catch.toll.work,
        against_work: catch.toll.against_work,
        random_work: catch.random.as_ref().map(|random| random.toll.work),
        hardest_family: catch.hardest.as_ref().map(|hardest| hardest.family),
        hardest_family_work: catch.hardest.as_ref().map(|hardest| hardest.toll.work),
        over_budget: catch.toll.is_over_budget,
        growth: catch.growth.map(|growth| (growth * 100.0).round() / 100.0),
        failure: catch.toll.fault.as_deref(),
        files,
    }
}

pub(super) fn describe(catch: &Catch, subject: &Subject<'_>, seed: u64) -> String {
    let mut text = format!(
        "{BOLD}{}{BOLD:#}: the worst {} board found takes {}.\n",
        printable(subject.name),
        catch.board.size(),
        subject.toll(&catch.toll)
    );
    let yardsticks = catch.yardsticks();
    for (Yardstick { family, toll }, which) in
        yardsticks.into_iter().zip(["", ", the hardest family"])
    {
        text += &format!("  On {family}{which}, it takes {}.", subject.toll(toll));
        if !toll.is_over_budget && !catch.toll.is_over_budget && toll.value() > 0.0 {
            text += &format!(
                " The board found is {} that.",
                text::times(catch.toll.value() / toll.value())
            );
        }
        text.push('\n');
    }
    if let Some(hardest) = catch
        .hardest
        .as_ref()
        .filter(|one| one.toll.weight() > catch.toll.weight() && catch.toll.fault.is_none())
    {
        text +=
            &format!("  The hunt found nothing as slow as {}. A longer one may.\n", hardest.family);
    }
    if let (Some(growth), Some(claim)) = (catch.growth, subject.claim) {
        let verdict = if claim.is_broken_by(growth) {
            format!("{BAD}breaks{BAD:#}")
        } else {
            "is within".to_owned()
        };
        text += &format!(
            "  The worst work grows as cells^{}, which {verdict} its claim of {claim}.\n",
            three_digits(growth)
        );
    }
    if let Some(fault) = &catch.toll.fault {
        text += &format!(
            "  {BAD}It is wrong on this board{BAD:#}: the answer is {}, and {}.\n",
            catch.expected,
            printable(fault)
        );
    }
    let repeat = match subject.aim {
        Aim::CpuTime => format!("The seed was {seed}, but times do not repeat exactly."),
        _ => format!("To repeat the hunt, use --seed {seed} --cases {}.", catch.cases),
    };
    text + &format!("Tried {}. {repeat}\n", counted(catch.cases, "board"))
}
