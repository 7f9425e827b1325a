//! Numbers and names as people read them.

use std::collections::HashSet;

use slidebench_model::stable_hash;
use slidebench_results::Clock;
use slidebench_results::ratio::Ratio;
use slidebench_results::stats::Estimate;

/// Text from a user with its control characters spelt out, so that it cannot steer a terminal,
/// break a line, reorder what follows it or make XML invalid.
pub fn printable(text: &str) -> String {
    let is_steering = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.chars()
        .map(|c| if is_steering(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// A name that is safe as part of a file name. Different names give different slugs.
pub fn slug(name: &str) -> String {
    let is_safe = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || *c == '-';
    let safe: String = name.to_ascii_lowercase().chars().filter(is_safe).take(80).collect();
    if safe == name { safe } else { format!("{safe}-{:08x}", stable_hash(name.as_bytes()) as u32) }
}

/// Names for files that a person can guess: `random rocks=1.5` gives `random-rocks-1.5`. Where
/// several would be the same, the later ones get a number.
pub(crate) fn file_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let (mut all, mut taken): (Vec<String>, HashSet<String>) = Default::default();
    for name in names {
        let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
        let words: Vec<&str> =
            words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()).collect();
        let plain = words.join("-").to_ascii_lowercase();
        // Paths differ at their ends.
        let plain = &plain[plain.len().saturating_sub(120)..];
        let numbered = (2..).map(|number| format!("{plain}-{number}"));
        all.extend(
            [plain.to_owned()].into_iter().chain(numbered).find(|own| taken.insert(own.clone())),
        );
    }
    all
}

/// At most `most` characters of a name. The end is kept, since that is where paths differ.
pub fn shortened(name: &str, most: usize) -> String {
    let chars: Vec<char> = printable(name).chars().collect();
    match chars.len().checked_sub(most) {
        Some(excess @ 1..) => std::iter::once(&'…').chain(&chars[excess + 1..]).collect(),
        _ => chars.into_iter().collect(),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped_digits(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped_digits(thousands), number % 1000),
    }
}

/// `1 board` or `2 boards`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped_digits(count), if count == 1 { "" } else { "s" })
}

/// `1 query` or `2 queries`.
pub fn queries(count: u64) -> String {
    format!("{} {}", grouped_digits(count), if count == 1 { "query" } else { "queries" })
}

/// `a`, `a and b`, or `a, b and c`.
pub fn joined(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// What a row that is over budget has gone over.
pub(crate) fn budget_name(clock: Clock) -> &'static str {
    match clock {
        Clock::InProcess => "the work budget",
        Clock::WholeProcess | Clock::SelfReported => "its time or memory",
    }
}

/// A number to three digits, or more if it has more before the point.
pub fn three_digits(value: f64) -> String {
    let decimals = [99.95, 9.995].iter().filter(|&&limit| value.abs() < limit).count();
    format!("{value:.decimals$}")
}

/// A value in the first unit that brings it below 1000.
fn in_units(mut value: f64, step: f64, units: &[&str], show: fn(f64) -> String) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    let number = if unit == 0 && value.fract() == 0.0 { value.to_string() } else { show(value) };
    number + units[unit]
}

fn without_zeros(value: f64) -> String {
    let text = if value < 1.0 { format!("{value:.6}") } else { three_digits(value) };
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

const TIME_UNITS: [&str; 4] = [" ns", " µs", " ms", " s"];

pub fn time(ns: f64) -> String {
    in_units(ns, 1000.0, &TIME_UNITS, three_digits)
}

/// A time for an axis: `2 ms`, not `2.00 ms`.
pub(crate) fn round_time(ns: f64) -> String {
    in_units(ns, 1000.0, &TIME_UNITS, without_zeros)
}

/// A number for an axis: `0.5`, `20`, `2.5k`, `4M`.
pub(crate) fn round_number(value: f64) -> String {
    in_units(value, 1000.0, &["", "k", "M", "G"], without_zeros)
}

pub fn bytes(bytes: f64) -> String {
    in_units(bytes, 1024.0, &[" B", " KiB", " MiB", " GiB"], three_digits)
}

pub fn times(ratio: f64) -> String {
    decimals(ratio) + "×"
}

fn decimals(value: f64) -> String {
    // Two decimals would say next to nothing of a very small value.
    match value {
        0.001..0.095 => format!("{value:.3}"),
        1e-12..0.001 => format!("{value:.*}", (1.0 - value.log10().floor()) as usize),
        _ => three_digits(value),
    }
}

/// `0.74×`, or `0.74× in total` for a ratio that swings.
pub(crate) fn ratio(ratio: Ratio) -> String {
    times(ratio.figure()) + ratio.swing.map_or("", |_| " in total")
}

/// `0.74× the time`.
pub(crate) fn of_the_time(ratio: Ratio) -> String {
    format!("{} the {}time", times(ratio.figure()), ratio.swing.map_or("", |_| "total "))
}

/// `1.50 (1.40 to 1.60)`, or the value alone if it has no interval.
pub(crate) fn with_interval(estimate: Estimate) -> String {
    let value = decimals(estimate.value);
    match estimate.interval {
        Some(range) => {
            format!("{value} ({} to {})", decimals(range.low), decimals(range.high))
        }
        None => value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits_across_units() {
        let times = [7.0, 999.0, 1000.0, 99_960.0, 999_600.0, 12.5e9].map(time);
        assert_eq!(times, ["7 ns", "999 ns", "1.00 µs", "100 µs", "1.00 ms", "12.5 s"]);
        assert_eq!(
            [0.0001, 0.5, 20.0, 2500.0, 4e6].map(round_number),
            ["0.0001", "0.5", "20", "2.5k", "4M"]
        );
        assert_eq!([512.0, 1536.0].map(bytes), ["512 B", "1.50 KiB"]);
        assert_eq!(grouped_digits(1_002_030), "1,002,030");
    }

    #[test]
    fn names_cannot_steer_a_terminal_or_leave_a_folder() {
        assert_eq!(printable("a\x1b[2J\nb\u{202e}한"), r"a\u{1b}[2J\nb\u{202e}한");
        assert_eq!(slug("ray-bfs"), "ray-bfs");
        assert!(slug("../A b").starts_with("ab-"));
        assert_ne!(slug("a/b"), slug("a b"));
        let names = file_names(["random rocks=1.5", "../a/B.in", "a b.in", "a-b.in-2"]);
        assert_eq!(names, ["random-rocks-1.5", "a-b.in", "a-b.in-2", "a-b.in-2-2"]);
    }
}
