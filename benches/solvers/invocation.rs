//! What criterion's arguments ask for. Criterion keeps that to itself, and the adapter must know:
//! only a plain, full run may replace the published report.

use regex::Regex;

/// A multiple of the number of boards in a large workload.
pub const SAMPLE_SIZE: usize = 12;
/// Criterion's short flags that take a value.
const LETTERS_WITH_VALUES: [char; 3] = ['b', 'c', 's'];
/// Its long flags that take a value, so that a value is not taken for the filter.
const FLAGS_WITH_VALUES: [&str; 17] = [
    "--baseline",
    "--baseline-lenient",
    "--color",
    "--colour",
    "--confidence-level",
    "--format",
    "--load-baseline",
    "--measurement-time",
    "--noise-threshold",
    "--nresamples",
    "--output-format",
    "--plotting-backend",
    "--profile-time",
    "--sample-size",
    "--save-baseline",
    "--significance-level",
    "--warm-up-time",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A plain `cargo bench`.
    Publish,
    /// Measuring with a filter or with any flag.
    Explore,
    /// Profiling, looking at a saved baseline, or running under `cargo criterion`, which has a
    /// report of its own. Only criterion runs.
    Inspect,
    /// Running each benchmark once.
    Test,
    List,
}

/// Which benchmarks criterion gets, before any filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breadth {
    /// The few that a plain run times.
    Headline,
    /// Every solver on every family, as for a list, a test or a baseline.
    JudgesSize,
    /// A filter searches all the sizes, and `--include-ignored` adds them.
    EverySize,
}

#[derive(Clone, Debug)]
pub struct Invocation {
    pub purpose: Purpose,
    /// How many of the last calls of a benchmark are its samples.
    pub samples: usize,
    /// Whether the user left the length of each benchmark to the adapter.
    pub has_default_times: bool,
    pub breadth: Breadth,
    /// The saved baseline to compare with.
    pub baseline: Option<String>,
    /// The saved baseline that stands in for a new measurement.
    pub loaded: Option<String>,
    filter: Filter,
}

#[derive(Clone, Debug)]
enum Filter {
    All,
    Nothing,
    Exact(String),
    Pattern(Regex),
}

impl Invocation {
    /// Reads arguments that criterion has accepted.
    pub fn of(args: &[String]) -> Self {
        let mut flags: Vec<(&str, Option<&str>)> = Vec::new();
        let mut filter: Option<&str> = None;
        let mut words = args.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match word.split_once('=') {
                _ if word == "--" => filter = words.next().or(filter),
                _ if !word.starts_with('-') => filter = Some(word),
                _ if !word.starts_with("--") => {
                    // In a run of short flags such as `-vs`, the first that takes a value takes the
                    // rest of the word, or else the next word.
                    let Some(at) = word.find(LETTERS_WITH_VALUES) else { continue };
                    let rest = Some(&word[at + 1..]).filter(|rest| !rest.is_empty());
                    let value =
                        rest.map(|rest| rest.trim_start_matches('=')).or_else(|| words.next());
                    let long = [('b', "--baseline"), ('s', "--save-baseline")]
                        .into_iter()
                        .find(|&(letter, _)| word[at..].starts_with(letter));
                    flags.extend(long.map(|(_, flag)| (flag, value)));
                }
                Some((flag, value)) => flags.push((flag, Some(value))),
                None if FLAGS_WITH_VALUES.contains(&word) => flags.push((word, words.next())),
                None => flags.push((word, None)),
            }
        }
        let has = |name: &str| flags.iter().any(|&(flag, _)| flag == name);
        let purpose = if has("--list") {
            Purpose::List
        } else if has("--test") || !has("--bench") {
            Purpose::Test
        } else if has("--profile-time") || has("--load-baseline") {
            Purpose::Inspect
        } else if args.len() == 1 {
            Purpose::Publish
        } else {
            Purpose::Explore
        };
        let value_of = |name: &str| flags.iter().find(|&&(flag, _)| flag == name)?.1;
        let sample_size = value_of("--sample-size").and_then(|value| value.parse().ok());
        let [baseline, loaded] =
            ["--baseline", "--load-baseline"].map(|flag| value_of(flag).map(str::to_owned));
        let has_baseline = flags.iter().any(|(flag, _)| flag.contains("baseline"));
        let breadth = if filter.is_some() || has("--include-ignored") {
            Breadth::EverySize
        } else if has_baseline || matches!(purpose, Purpose::List | Purpose::Test) {
            Breadth::JudgesSize
        } else {
            Breadth::Headline
        };
        let filter = match filter {
            _ if has("--ignored") => Filter::Nothing,
            None => Filter::All,
            Some(name) if has("--exact") => Filter::Exact(name.to_owned()),
            Some(pattern) => Regex::new(pattern).map_or(Filter::Nothing, Filter::Pattern),
        };
        let samples = if has("--quick") { 2 } else { sample_size.unwrap_or(SAMPLE_SIZE) };
        let timing_flags = ["--quick", "--measurement-time", "--warm-up-time", "--profile-time"];
        let has_default_times = !timing_flags.into_iter().any(has);
        Self { purpose, samples, has_default_times, breadth, baseline, loaded, filter }
    }

    /// Whether criterion will run the benchmark of this name.
    pub fn selects(&self, name: &str) -> bool {
        match &self.filter {
            Filter::All => true,
            Filter::Nothing => false,
            Filter::Exact(wanted) => name == wanted,
            Filter::Pattern(pattern) => pattern.is_match(name),
        }
    }
}
