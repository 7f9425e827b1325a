//! What `results.json` holds. A report is drawn from this alone.
//!
//! Every number is an integer, so that the file reads back exactly. Only the value of a parameter
//! may have one decimal place.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::Error;
use serde::{Deserialize, Serialize, Serializer};

use super::raw::RawSample;
use super::stats::{self, Estimate, Mean};
use super::{FunctionCost, Machine, Profile, Profiler, PuzzleEntry, ReplayEntry};
use slidebench_model::{Decimal, Size};

/// One benchmark run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The version of this layout.
    pub format: u32,
    /// Where it ran, and what ran.
    pub machine: Machine,
    /// When the run began, in RFC 3339 and UTC. Older files do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started_at: Option<String>,
    /// How the samples were taken.
    pub sampler: Sampling,
    /// The seed from which those of all the boards follow.
    pub seed: u64,
    /// The work that a solver was allowed, in steps for each cell.
    pub budget_per_cell: u64,
    /// False if the run was interrupted.
    pub complete: bool,
    /// The puzzles, solvers and families that the rows name.
    #[serde(default)]
    pub puzzles: Vec<PuzzleEntry>,
    /// One for each solver on each workload.
    #[serde(serialize_with = "one_to_a_line")]
    pub rows: Vec<Row>,
    /// The parameters that `rows` sweep, in the order in which they were named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swept: Vec<String>,
    /// The rows of the studies. They are in no ranking.
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "one_to_a_line")]
    pub study_rows: Vec<Row>,
    /// In a full run, the worst board that a hunt found for each solver.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub worst_cases: Vec<WorstCase>,
    /// For each puzzle, a few solvers' searches on a small board.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replays: Vec<ReplayEntry>,
    /// The other build, if the run raced two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Baseline>,
    /// What made the rows' profiles, if they have any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profiler: Option<Profiler>,
}

impl Results {
    /// The rows, and then those of the studies.
    pub fn all_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().chain(&self.study_rows)
    }

    /// Whether other programs often had the core, on more than a tenth of the rows.
    pub fn was_busy(&self) -> bool {
        let busy = self.all_rows().filter(|row| row.waited_percent > Some(10)).count();
        10 * busy > self.all_rows().count()
    }

    /// Whether a row shows a fault of this build. One in the baseline is not held against it.
    pub fn is_finding(&self, row: &Row) -> bool {
        row.status.is_finding()
            && !(self.baseline.is_some() && row.solver.ends_with(Baseline::SUFFIX))
    }
}

/// The build that a run was raced against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// Its path or its git revision, as the user gave it.
    pub binary: String,
    pub machine: Machine,
    /// By how much a time may change on top of the noise, in hundredths of a per cent.
    pub tolerance_basis_points: u32,
    /// The solvers that it does not have, as `puzzle/solver`.
    pub missing: Vec<String>,
    /// The rows that regressed, as `puzzle/workload/size/solver`.
    pub regressions: Vec<String>,
}

impl Baseline {
    /// Ends the solver's name in the rows of the other build.
    pub const SUFFIX: &str = "@baseline";

    /// The tolerance as a factor.
    pub fn tolerance(&self) -> f64 {
        1.0 + f64::from(self.tolerance_basis_points) / 10_000.0
    }
}

/// The board that cost one solver the most steps in a hunt. The seed is that of the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorstCase {
    /// The puzzle's name.
    pub puzzle: String,
    /// The solver's name.
    pub solver: String,
    /// The board's size.
    pub size: Size,
    /// How many boards the hunt tried.
    pub cases: u64,
    /// The solver's steps on the board.
    pub work: u64,
    /// Whether it was stopped there, at the hunt's budget.
    pub over_budget: bool,
    /// How it is wrong on the board, if it is.
    pub failure: Option<String>,
    /// Its steps on the puzzle's first family.
    pub random_work: Option<u64>,
    /// The family on which it takes the most steps.
    pub hardest_family: Option<String>,
    /// Those steps.
    pub hardest_family_work: Option<u64>,
    /// The exponent k with which the worst work grew as cells^k, in hundredths.
    pub growth_hundredths: Option<i64>,
    /// Whether the board is that of `hardest_family`, because the hunt found none as bad.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_of_family: bool,
    /// Whether the hunt started from the worst boards that were known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub used_known: bool,
    /// The rows of the board's top left corner.
    pub corner: Vec<String>,
}

/// How the samples were taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sampling {
    /// By criterion, in files of format 1: all samples of one solver, then all of the next.
    Criterion,
    /// In rounds of one sample for each solver, so the samples of a workload are paired.
    Interleaved,
}

impl fmt::Display for Sampling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Criterion => "criterion",
            Self::Interleaved => "interleaved",
        })
    }
}

/// One solver on one workload.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The puzzle's name.
    pub puzzle: String,
    /// The family's name, or the file's path.
    pub workload: String,
    /// Which of the two `workload` is.
    #[serde(default)]
    pub source: Source,
    /// The value of each of the family's parameters. Older files do not say, and have the defaults.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parameters: Option<BTreeMap<String, Decimal>>,
    /// The study that it belongs to, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub study: Option<String>,
    /// The workload's name with all that sets it apart, but for its size: its study, and the
    /// parameters that do not have their defaults. It is worked out again when a file is read.
    #[serde(skip)]
    pub label: String,
    /// The boards' width.
    pub width: usize,
    /// The boards' height.
    pub height: usize,
    /// The solver's name.
    pub solver: String,
    /// What the times cover.
    #[serde(default)]
    pub clock: Clock,
    /// How it ended.
    pub status: Status,
    /// Why, if it did not end well.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// On how many boards its work and memory were counted.
    #[serde(default)]
    pub boards: usize,
    /// Equal for two rows only if they ran on the same boards. Older files do not have it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub boards_hash: Option<String>,
    /// The median of the samples.
    pub median_ns: Option<u64>,
    /// The time for one board in each round. The samples at one index in a workload's rows are of
    /// the same boards. A solver that left the rounds early has fewer.
    pub samples_ns: Vec<u64>,
    /// How many queries were asked, if the solver prepared its maps. `median_ns`, the samples and
    /// the work are then those of one query, and `boards` counts queries.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queries: Option<usize>,
    /// The median time to prepare a map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prepare_ns: Option<u64>,
    /// The samples of `prepare_ns`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prepare_samples_ns: Vec<u64>,
    /// The size of what was prepared: heap for a solver, and files for a GPPC entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index_bytes: Option<u64>,
    /// In a file of format 1, the samples before they were corrected.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub raw_samples: Vec<RawSample>,
    /// Whether it was read from a file of format 1, whose samples are corrected and not paired.
    #[serde(skip)]
    #[doc(hidden)]
    pub is_of_format_1: bool,
    /// The median time of a fixed computation that ran after each sample. It tells how fast the
    /// machine was.
    pub yardstick_ns: Option<u64>,
    /// The share of the timed runs that went on waiting for a core, where the system tells.
    pub waited_percent: Option<u8>,
    /// For a whole process, its median time on the simplest board. That is part of every sample.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub startup_ns: Option<u64>,
    /// The most memory held on any of the boards: heap for a solver, resident for a whole process.
    pub peak_bytes: Option<u64>,
    /// The work for one board: `work_total` divided by `boards`, and rounded.
    pub work: Counts,
    /// The exact work on all the boards together.
    #[serde(default)]
    pub work_total: Counts,
    /// The most states that waited at once on any of the boards.
    pub largest_queue: Option<u64>,
    /// What valgrind counted, on the boards of `work`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
    /// The functions with the most instructions of `profile`, the first with the most.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<FunctionCost>,
}

impl Row {
    /// The boards' size.
    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn parameter(&self, name: &str) -> Option<Decimal> {
        self.parameters.as_ref()?.get(name).copied()
    }

    /// Whether this names its family or its file, with or without the values of its parameters.
    #[doc(hidden)]
    pub fn is_on(&self, name: &str) -> bool {
        self.workload == name || self.label == name
    }

    /// Its name, as `puzzle/workload/size/solver`.
    pub fn name(&self) -> String {
        format!("{}/{}/{}/{}", self.puzzle, self.label, self.size(), self.solver)
    }

    /// The median time in nanoseconds, if the solver finished.
    pub fn time(&self) -> Option<f64> {
        self.median_ns.filter(|_| self.status == Status::Ok).map(|ns| ns as f64)
    }

    /// The median time with its interval.
    #[doc(hidden)]
    pub fn time_estimate(&self) -> Option<Estimate> {
        Some(Estimate { value: self.time()?, interval: stats::median_interval(&self.samples_ns) })
    }

    /// The mean of the logarithms of its samples.
    pub(crate) fn log_time(&self) -> Option<Mean> {
        Mean::of(&self.samples_ns.iter().map(|&ns| (ns as f64).ln()).collect::<Vec<f64>>())
    }

    /// The time without the start-up. It is `None` if that is less than half the start-up time,
    /// whose noise would then hide it.
    pub fn time_past_startup(&self) -> Option<f64> {
        let startup = self.startup_ns.unwrap_or(0) as f64;
        self.time().map(|time| time - startup).filter(|&rest| 2.0 * rest >= startup)
    }

    /// The work for one board, if it was counted.
    pub fn steps(&self) -> Option<f64> {
        self.work.steps().map(|steps| steps as f64)
    }

    /// The work for one board, if no part of it is missing. Only this can be set beside another
    /// solver's.
    pub fn all_steps(&self) -> Option<f64> {
        self.steps().filter(|_| self.work.each().iter().all(Option::is_some))
    }

    /// Whether both rows were run on the same boards and timed in the same way.
    pub fn shares_workload(&self, other: &Row) -> bool {
        self.shares_curve(other) && self.size() == other.size()
    }

    /// Whether both rows have the same workload, but perhaps for its size.
    pub fn shares_curve(&self, other: &Row) -> bool {
        (self.source, self.clock) == (other.source, other.clock)
            && self.label == other.label
            && self.puzzle == other.puzzle
    }
}

/// A line for each number would double the size of the file.
fn one_to_a_line<S: Serializer>(rows: &[Row], serializer: S) -> Result<S::Ok, S::Error> {
    let lines: Result<Vec<_>, _> = rows.iter().map(serde_json::value::to_raw_value).collect();
    lines.map_err(S::Error::custom)?.serialize(serializer)
}

/// A workload's label within a study.
pub fn in_study(study: Option<&str>, label: String) -> String {
    study.map(|study| format!("{study}: {label}")).unwrap_or(label)
}

/// Where a workload's boards come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// A family.
    #[default]
    Family,
    /// A user's file.
    File,
}

/// What a time covers. Rows on different clocks are never ranked against each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Clock {
    /// From the parsed board to the answer.
    #[default]
    InProcess,
    /// From the start of a process to its end.
    WholeProcess,
    /// What a GPPC entry's own timer says of each query.
    SelfReported,
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::InProcess => "in-process",
            Self::WholeProcess => "whole-process",
            Self::SelfReported => "self-reported",
        })
    }
}

/// How a solver's turn on a workload ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// Every answer was right, and it was timed.
    Ok,
    /// It was stopped at the work budget, or as a whole process at its time or memory.
    OverBudget,
    /// It was not run, because it went over budget on a smaller size.
    Skipped,
    /// In a file of format 1: it was not run, because it would have taken too long.
    TooSlow,
    /// It gave a wrong answer.
    WrongAnswer,
    /// Its route broke the rules, or did not cost what it answered.
    BadRoute,
    /// It panicked.
    Panic,
    /// Its process failed.
    Crash,
    /// Programs without a reference differ, and any of them may be the wrong one.
    Disagreement,
    /// The family has no board with these values.
    NoBoard,
}

impl Status {
    /// Whether some answer is wrong, and not just slow.
    pub fn is_finding(self) -> bool {
        matches!(
            self,
            Self::WrongAnswer | Self::BadRoute | Self::Panic | Self::Crash | Self::Disagreement
        )
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::OverBudget => "over-budget",
            Self::Skipped => "skipped",
            Self::TooSlow => "too-slow",
            Self::WrongAnswer => "wrong-answer",
            Self::BadRoute => "bad-route",
            Self::Panic => "panic",
            Self::Crash => "crash",
            Self::Disagreement => "disagreement",
            Self::NoBoard => "no-board",
        })
    }
}

/// Counts of work. One that was not taken is `None`, never zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Cells looked at.
    pub scanned: Option<u64>,
    /// States taken from the queue and worked on.
    pub expanded: Option<u64>,
    /// States put in the queue.
    pub pushed: Option<u64>,
}

impl Counts {
    /// What [`Counts::each`] holds, as tables name it.
    pub const NAMES: [&str; 3] = ["cells scanned", "states expanded", "queue pushes"];

    pub fn each(&self) -> [Option<u64>; 3] {
        [self.scanned, self.expanded, self.pushed]
    }

    /// The sum of the counts that were taken, if any was.
    pub fn steps(&self) -> Option<u64> {
        self.each().into_iter().flatten().reduce(u64::saturating_add)
    }
}
