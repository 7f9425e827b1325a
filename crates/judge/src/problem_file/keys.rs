//! What each key of a problem file means.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::cells::{alphabet, cell, kinds};
use super::value::{Table, Value};
use super::{Cause, Located};
use slidebench_model::Size;
use slidebench_model::problem::{
    Alphabet, Bounds, Cases, CellError, CellKind, CellSet, Count, Expression, Field, Fixed, Layout,
    LayoutError, Number, Point, Problem, Sizes, Span, Values,
};

pub(super) const ALL: [&str; 24] = [
    "input",
    "width",
    "height",
    "side",
    "max_cells",
    "cells",
    "separator",
    "count",
    "border",
    "fixed",
    "numbers",
    "points",
    "points_may_meet",
    "origin",
    "cases",
    "never",
    "validator",
    "reference",
    "checker",
    "tolerance",
    "name",
    "time_limit",
    "memory_limit",
    "language_allowances",
];
const POSITIVE: RangeInclusive<i64> = 1..=i64::MAX;
const SIDES: RangeInclusive<i64> = 1..=Sizes::MOST_CELLS as i64;
const MOST_CASES: i64 = 1_000_000;
const USUAL_TIME: Duration = Duration::from_secs(2);
const LONGEST_TIME: Duration = Duration::from_secs(3600);
const USUAL_MEMORY_MIB: i64 = 256;
/// An answer may be a whole route, or a grid.
const OUTPUT_MIB: u64 = 32;

/// Reads the keys into a problem. The caller adds the default name, the folder of the programs and
/// what follows from the rest. `source` is the file's text.
pub(super) fn problem(table: &Table<'_>, source: &str) -> Result<Problem, Located> {
    table.values.iter().try_for_each(Value::check_length)?;
    let (input, sizes) = (table.need("input")?, sizes(table)?);
    let (alphabet, separator) = alphabet(table)?;
    let mut scope =
        Scope { names: Vec::new(), values: Values::between(sizes.smallest, sizes.largest) };
    let numbers = table.optional("numbers", |at| numbers(at, &mut scope))?.unwrap_or_default();
    let points = table.optional("points", |at| points(at, &alphabet))?.unwrap_or_default();
    let cases = table.optional("cases", |at| cases(at, sizes))?;
    let layout = Layout::parse(&layout_text(input, source)?, sizes.is_square, &numbers, &points)
        .map_err(|error| {
            let within = error.culprit().and_then(|text| source[input.span.clone()].find(&text));
            Located { offset: input.span.start + within.unwrap_or(0), cause: error.into() }
        })?;
    let has_height =
        layout.above.iter().any(|line| line.has(Field::Height) || line.has(Field::Side));
    if cases.is_some() && !has_height && sizes.smallest.height < sizes.largest.height {
        return Err(input.at(LayoutError::NoHeight));
    }
    let path = |key: &str| table.optional(key, |at| not_blank(at).map(PathBuf::from));
    let flag = |key: &str| table.optional(key, Value::flag).map(Option::unwrap_or_default);
    let memory = table.optional("memory_limit", |at| at.whole_within(1..=1 << 20))?;
    let has_language_allowances = flag("language_allowances")?;
    Ok(Problem {
        name: table.optional("name", not_blank)?.unwrap_or_default().leak(),
        layout,
        sizes,
        separator,
        counts: table.optional("count", |at| counts(at, &alphabet, &scope))?.unwrap_or_default(),
        border: table.optional("border", |at| cell(at, &alphabet))?,
        fixed: table.optional("fixed", |at| fixed(at, &alphabet, sizes))?.unwrap_or_default(),
        alphabet,
        numbers,
        points,
        points_may_meet: flag("points_may_meet")?,
        origin: table.optional("origin", |at| at.whole_within(0..=1))?.unwrap_or(1),
        cases,
        never: table.optional("never", not_blank)?,
        validator: path("validator")?,
        reference: path("reference")?,
        checker: path("checker")?,
        tolerance: table.optional("tolerance", |at| tolerance(at, table))?,
        time_limit: table.optional("time_limit", time)?.unwrap_or(USUAL_TIME),
        memory_limit_mib: memory.unwrap_or(USUAL_MEMORY_MIB) as u64,
        has_language_allowances,
        is_memory_for_data: !has_language_allowances,
        output_limit_mib: OUTPUT_MIB,
        ..Problem::default()
    })
}

/// TOML drops the line end after three opening quotes, but not if a space that nobody sees comes first.
fn layout_text(input: &Value<'_>, source: &str) -> Result<String, Located> {
    let (text, written) = (input.text()?, &source[input.span.clone()]);
    let after_quotes = ["\"\"\"", "'''"].iter().find_map(|quotes| written.strip_prefix(quotes));
    let is_space = |c: char| c != '\n' && c.is_whitespace();
    let rest = text.trim_start_matches(is_space).strip_prefix('\n');
    Ok(rest
        .filter(|_| after_quotes.is_some_and(|at| at.starts_with(is_space)))
        .unwrap_or(&text)
        .to_owned())
}

fn tolerance(value: &Value<'_>, table: &Table<'_>) -> Result<f64, Located> {
    if table.get("checker").is_some() {
        return Err(value.at_key(Cause::CheckerAndTolerance));
    }
    let tolerance = value.real().filter(|number| (0.0..1.0).contains(number));
    tolerance.ok_or_else(|| value.is_not("a number from 0 to below 1, such as 1e-6"))
}

fn not_blank(value: &Value<'_>) -> Result<String, Located> {
    let text = value.text()?.trim().to_owned();
    Some(text).filter(|text| !text.is_empty()).ok_or_else(|| value.is_not("text that is not blank"))
}

fn time(value: &Value<'_>) -> Result<Duration, Located> {
    let time = value.text().ok().and_then(|text| humantime::parse_duration(&text).ok());
    time.filter(|&time| !time.is_zero() && time <= LONGEST_TIME)
        .ok_or_else(|| value.is_not("a time of up to an hour, such as \"2s\" or \"500ms\""))
}

/// A range of counts, with each end capped at one more than the most cells of any input.
fn amounts(range: RangeInclusive<i64>) -> RangeInclusive<usize> {
    let amount = |end: &i64| (*end).min(Sizes::MOST_CELLS as i64 + 1) as usize;
    amount(range.start())..=amount(range.end())
}

fn sizes(table: &Table<'_>) -> Result<Sizes, Located> {
    let side = table.get("side");
    let [width, height] = match (side, table.get("width").or(table.get("height"))) {
        (Some(_), Some(other)) => return Err(other.at_key(Cause::SideAndWidth)),
        (Some(side), None) => [side, side],
        (None, _) => [table.need("width")?, table.need("height")?],
    };
    let (widths, heights) = (amounts(width.range(SIDES)?), amounts(height.range(SIDES)?));
    let smallest = Size::new(*widths.start(), *heights.start());
    let largest = Size::new(*widths.end(), *heights.end());
    let max_cells = table.optional("max_cells", |at| at_least(at, smallest.cells()))?;
    let max_cells = max_cells.unwrap_or(usize::MAX).min(largest.cells());
    if max_cells > Sizes::MOST_CELLS {
        return Err(table.get("max_cells").unwrap_or(height).at(Cause::TooLarge(max_cells)));
    }
    Ok(Sizes { smallest, largest, is_square: side.is_some(), max_cells })
}

/// A cap on cells, which must allow the smallest input.
fn at_least(value: &Value<'_>, least: usize) -> Result<usize, Located> {
    let cells = value.whole_within(POSITIVE)? as usize;
    Some(cells).filter(|_| cells >= least).ok_or_else(|| value.at(Cause::BelowSmallest(least)))
}

/// The numbers that a bound may name, and the extremes of all that it may name.
struct Scope {
    names: Vec<&'static str>,
    values: Values,
}

impl Scope {
    /// The extremes of a range within `allowed`, and its bounds if either is an expression.
    fn range(
        &self,
        value: &Value<'_>,
        allowed: RangeInclusive<i64>,
    ) -> Result<(Span, Option<Bounds>), Located> {
        let ends = value.items().unwrap_or_else(|| vec![value.clone(); 2]);
        let ([least, most], true) = (&ends[..], ends.iter().any(Value::is_text)) else {
            let (least, most) = value.range(allowed)?.into_inner();
            return Ok((Span { least, most }, None));
        };
        let end = |end: &Value<'_>| match end.is_text() {
            true => Expression::parse(&end.text()?, &self.names, &self.values)
                .map_err(|why| end.at(why)),
            false => end.whole_within(allowed.clone()).map(Expression::constant),
        };
        let bounds = Bounds { least: end(least)?, most: end(most)? };
        let Span { least, most } = bounds.span(&self.values);
        match (Span { least: least.max(*allowed.start()), most }) {
            span if span.is_empty() => Err(value.at(Cause::Backwards)),
            span => Ok((span, Some(bounds))),
        }
    }
}

fn counts(value: &Value<'_>, alphabet: &Alphabet, scope: &Scope) -> Result<Vec<Count>, Located> {
    let count = |at: &Value<'_>| -> Result<Count, Located> {
        let unknown = || at.at_key(CellError::Unknown { word: at.key.to_owned() });
        let cell = alphabet.cell(at.key).ok_or_else(unknown)?;
        let (span, bounds) = scope.range(at, 0..=i64::MAX)?;
        Ok(Count { cell, times: amounts(span.least..=span.most), bounds })
    };
    value.table("a table such as { S = 1, \"#\" = [0, 9] }")?.values.iter().map(count).collect()
}

fn fixed(value: &Value<'_>, alphabet: &Alphabet, sizes: Sizes) -> Result<Vec<Fixed>, Located> {
    let wanted = "a list such as [{ row = 1, column = -1, cell = \".\" }]";
    let one = |item: &Value<'_>| -> Result<Fixed, Located> {
        let table = item.table(wanted)?.only(&["row", "column", "cell"])?;
        let line = |key: &'static str, most: usize| -> Result<i64, Located> {
            let at = table.need(key)?;
            let is_within = |line: &i64| (1..=most as u64).contains(&line.unsigned_abs());
            Some(at.whole()?).filter(is_within).ok_or_else(|| at.at(Cause::NoSuchLine))
        };
        Ok(Fixed {
            row: line("row", sizes.largest.height)?,
            column: line("column", sizes.largest.width)?,
            cell: cell(table.need("cell")?, alphabet)?,
        })
    };
    value.items().ok_or_else(|| value.is_not(wanted))?.iter().map(one).collect()
}

/// The name of a number or a point.
fn name(value: &Value<'_>) -> Result<String, Located> {
    let is_plain = value.key.chars().all(|c| c.is_alphanumeric() || c == '_');
    if !is_plain || ["", "width", "height", "side", "grid"].contains(&value.key) {
        return Err(value.at_key(Cause::BadName(value.key.to_owned())));
    }
    Ok(value.key.to_owned())
}

fn numbers(value: &Value<'_>, scope: &mut Scope) -> Result<Vec<Number>, Located> {
    let number = |at: &Value<'_>| -> Result<Number, Located> {
        let ((span, bounds), name) = (scope.range(at, i64::MIN..=i64::MAX)?, &*name(at)?.leak());
        scope.names.push(name);
        scope.values.numbers.push(span);
        Ok(Number { name, least: span.least, most: span.most, bounds })
    };
    value.table("a table such as { k = [1, 100] }")?.values.iter().map(number).collect()
}

fn points(value: &Value<'_>, alphabet: &Alphabet) -> Result<Vec<Point>, Located> {
    let point = |at: &Value<'_>| -> Result<Point, Located> {
        let one_word = at.text().ok().and_then(|word| alphabet.cell(&word));
        let range =
            |(kind, at): (CellKind, Value)| alphabet.cells_of(&kind).map_err(|error| at.at(error));
        let ranges = match one_word {
            Some(cell) => vec![cell..=cell],
            None => kinds(at)?.into_iter().map(range).collect::<Result<Vec<_>, _>>()?.concat(),
        };
        Ok(Point { name: name(at)?, cells: CellSet(ranges) })
    };
    value.table("a table such as { from = \".\", to = \".\" }")?.values.iter().map(point).collect()
}

fn cases(value: &Value<'_>, sizes: Sizes) -> Result<Cases, Located> {
    let table = value.table("a table such as { count = [1, 100] }")?;
    let table = table.only(&["count", "end", "max_cells"])?;
    let count = amounts(table.need("count")?.range(1..=MOST_CASES)?);
    let least = count.start() * sizes.smallest.cells();
    let max_cells = table.optional("max_cells", |at| at_least(at, least))?;
    let most = max_cells.unwrap_or(count.start() * sizes.max_cells);
    if most.min(count.end() * sizes.max_cells) > Sizes::MOST_CELLS {
        return Err(value.at(Cause::TooLarge(most)));
    }
    Ok(Cases { count, end: table.optional("end", not_blank)?, max_cells })
}
