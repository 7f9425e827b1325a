//! Writing the first draft of a problem file, with a comment on each thing that samples cannot tell.

use std::collections::BTreeMap;

use super::guess::{CaseLayout, Guess, GuessError, SeenCase};
use slidebench_model::Size;
use slidebench_model::problem::whole_number;

/// The limits of a draft, where the samples are smaller. They suit a brute force.
const SIDE: usize = 20;
const NUMBER: i64 = 10;
const CASES: usize = 10;
const POINT_NAMES: [&str; 2] = ["from", "to"];

const OPTIONAL_KEYS: &str = "\
# If the statement promises a route, name what the reference prints when there is none.
# never = \"-1\"

# A program that you trust, however slow. Paths are relative to this file.
# reference = \"brute.py\"
";

/// A problem file's text, and the things in it that its user must check.
#[derive(Default)]
pub struct Draft {
    pub text: String,
    pub checks: Vec<String>,
}

/// What the numbers of a case are, other than its size.
#[derive(Default)]
struct Fields {
    /// The text of each number in the layout.
    names: Vec<String>,
    /// The name of each number and point, with its index among the numbers of a case. A point's row
    /// is at that index, and its column at the next.
    numbers: Vec<(String, usize)>,
    points: Vec<(String, usize)>,
    origin: i64,
}

/// A TOML string, of which a JSON string is one kind.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn span<T: Ord + Copy>(values: impl Iterator<Item = T> + Clone) -> [T; 2] {
    [values.clone().min(), values.max()].map(|end| end.expect("there is a case"))
}

fn seen<T: PartialEq + std::fmt::Display>([least, most]: [T; 2]) -> String {
    if least == most { format!("{least}") } else { format!("{least} to {most}") }
}

impl Fields {
    fn of(guess: &Guess<'_>) -> Self {
        let lengths = &guess.cases[0].line_lengths;
        let line_of: Vec<usize> =
            (0..lengths.len()).flat_map(|line| vec![line; lengths[line]]).collect();
        let is_size = |index: usize| [guess.height, guess.width].contains(&Some(index));
        let points_from = |origin: i64| -> Vec<usize> {
            let is_within =
                |value: i64, side: usize| (origin..origin + side as i64).contains(&value);
            let is_point = |row: usize| {
                let fits = |at: &SeenCase| {
                    is_within(at.numbers[row], at.size().height)
                        && is_within(at.numbers[row + 1], at.size().width)
                };
                line_of[row] == line_of[row + 1]
                    && !is_size(row)
                    && !is_size(row + 1)
                    && guess.cases.iter().all(fits)
            };
            // From the end, since a number of the problem comes before the points on its line.
            let (mut rows, mut end): (Vec<usize>, usize) = (Vec::new(), line_of.len());
            while end >= 2 {
                let found = is_point(end - 2);
                rows.splice(..0, found.then_some(end - 2));
                end -= if found { 2 } else { 1 };
            }
            rows
        };
        let origin = i64::from(points_from(1).len() >= points_from(0).len());
        let (mut fields, rows) = (Self { origin, ..Self::default() }, points_from(origin));
        for index in 0..line_of.len() {
            let name = if Some(index) == guess.height {
                (if guess.width.is_none() && guess.is_square() { "side" } else { "height" })
                    .to_owned()
            } else if Some(index) == guess.width {
                "width".to_owned()
            } else if let Some(point) = rows.iter().position(|&row| row == index) {
                let name = POINT_NAMES
                    .get(point)
                    .map_or(format!("point{}", point + 1), |&at| at.to_owned());
                fields.points.push((name.clone(), index));
                name + ".row"
            } else if let Some((name, _)) = fields.points.last().filter(|(_, row)| row + 1 == index)
            {
                format!("{name}.column")
            } else {
                let name = if fields.numbers.is_empty() {
                    "k".into()
                } else {
                    format!("k{}", fields.numbers.len() + 1)
                };
                fields.numbers.push((name.clone(), index));
                name
            };
            fields.names.push(format!("{{{name}}}"));
        }
        fields
    }
}

impl Draft {
    /// `samples` are the texts of some inputs.
    pub fn of(samples: &[String]) -> Result<Self, GuessError> {
        let guess = Guess::of(samples)?;
        let (fields, mut draft) = (Fields::of(&guess), Self::default());
        draft.text += "# A draft, guessed from samples. Hold each line that is marked CHECK against the statement.\n\n";
        draft.layout(&guess, &fields);
        let border = border(&guess);
        draft.sizes(&guess, border.is_some());
        draft.cells(&guess, border, !fields.points.is_empty());
        draft.numbers_and_points(&guess, &fields);
        draft.cases(&guess);
        draft.check("samples cannot tell the limits of time and memory (in MiB).");
        draft.text += "time_limit = \"2s\"\nmemory_limit = 256\n\n";
        draft.text += OPTIONAL_KEYS;
        Ok(draft)
    }

    fn check(&mut self, what: impl Into<String>) {
        let what = what.into();
        self.text += &format!("# CHECK: {what}\n");
        self.checks.push(what);
    }

    fn layout(&mut self, guess: &Guess<'_>, fields: &Fields) {
        if guess.width.is_some() && guess.is_square() {
            self.check(
                "every sample is square, so the height and the width may be the other way round.",
            );
        }
        let mut names = fields.names.iter().map(String::as_str);
        let line = |&len: &usize| names.by_ref().take(len).collect::<Vec<&str>>().join(" ");
        let mut lines: Vec<String> = guess.cases[0].line_lengths.iter().map(line).collect();
        lines.insert(guess.lines_above, "{grid}".to_owned());
        self.text += &format!("input = \"\"\"\n{}\n\"\"\"\n\n", lines.join("\n"));
    }

    fn sizes(&mut self, guess: &Guess<'_>, has_border: bool) {
        let sides =
            |side: fn(Size) -> usize| span(guess.cases.iter().map(move |case| side(case.size())));
        let (widths, heights) = (sides(|size| size.width), sides(|size| size.height));
        self.check(format!(
            "samples cannot tell the limits, so these are made up. The samples are {} wide and {} high.",
            seen(widths),
            seen(heights)
        ));
        let range = |[least, most]: [usize; 2]| {
            format!("[{}, {}]", least.min(if has_border { 3 } else { 2 }), most.max(SIDE))
        };
        self.text += &if guess.width.is_none() && guess.is_square() {
            format!("side = {}\n\n", range(widths))
        } else {
            format!("width = {}\nheight = {}\n\n", range(widths), range(heights))
        };
    }

    fn cells(&mut self, guess: &Guess<'_>, border: Option<&str>, has_points: bool) {
        let tallies: Vec<BTreeMap<&str, usize>> = guess.cases.iter().map(tally).collect();
        let total = |word: &str| tallies.iter().filter_map(|tally| tally.get(word)).sum::<usize>();
        let mut words: Vec<&str> = tallies.iter().flat_map(BTreeMap::keys).copied().collect();
        words.sort();
        words.dedup();
        let weights: Vec<i64> =
            words.iter().filter_map(|word| whole_number(word)).filter(|&at| at >= 0).collect();
        let has_weights = weights.len() > 3;
        let is_weight =
            |word: &str| has_weights && whole_number(word).is_some_and(|number| number >= 0);
        let count_of = |word: &str| {
            let count = tallies[0].get(word).copied().filter(|&count| count <= 2)?;
            let is_steady = tallies.iter().all(|tally| tally.get(word) == Some(&count));
            (is_steady && words.len() > 2 && !is_weight(word) && word != ".").then_some(count)
        };
        let markers: Vec<(&str, usize)> =
            words.iter().filter_map(|&at| Some((at, count_of(at)?))).collect();
        let is_marker = |word: &str| markers.iter().any(|&(marker, _)| marker == word);
        words.retain(|word| !is_weight(word));
        words.sort_by_key(|&at| {
            (is_marker(at), at != ".", Some(at) == border, usize::MAX - total(at))
        });

        let mut entries: Vec<String> = words.iter().map(|&word| word.to_owned()).collect();
        if has_weights {
            let [least, most] = span(weights.iter().copied());
            let digits = || (least..=most).map(|digit| digit.to_string()).collect();
            entries.insert(
                0,
                if guess.separator.is_empty() { digits() } else { format!("{least}..{most}") },
            );
        }
        self.check("these are the cells that the samples have, and there may be more. The plainest comes first.");
        self.text += &match guess.separator {
            "" => format!("cells = {}\n", quoted(&entries.concat())),
            separator => {
                let list: Vec<String> = entries.iter().map(|entry| quoted(entry)).collect();
                format!("cells = [{}]\nseparator = {}\n", list.join(", "), quoted(separator))
            }
        };
        if !markers.is_empty() {
            self.check("every sample has just so many of these, which may be chance.");
            let counts = markers.iter().map(|(word, count)| format!("{} = {count}", quoted(word)));
            self.text += &format!("count = {{ {} }}\n", counts.collect::<Vec<String>>().join(", "));
        }
        if let Some(border) = border {
            self.check("every sample has this cell all around, which may be chance.");
            self.text += &format!("border = {}\n", quoted(border));
        } else if let Some(corner) =
            corner(guess).filter(|_| markers.is_empty() && !has_points && !has_weights)
        {
            self.check("every sample has this cell in both corners. If the statement promises that, take out the #.");
            let fixed = [1, -1]
                .map(|at| format!("{{ row = {at}, column = {at}, cell = {} }}", quoted(corner)));
            self.text += &format!("# fixed = [{}]\n", fixed.join(", "));
        }
        self.text.push('\n');
    }

    fn numbers_and_points(&mut self, guess: &Guess<'_>, fields: &Fields) {
        if !fields.numbers.is_empty() {
            let values =
                |index: usize| span(guess.cases.iter().map(move |case| case.numbers[index]));
            let told = fields
                .numbers
                .iter()
                .map(|(name, index)| format!("{name} is {}", seen(values(*index))));
            let told = told.collect::<Vec<String>>().join(", and ");
            self.check(format!("these ranges are made up. In the samples, {told}."));
            let range = |(name, index): &(String, usize)| {
                let [least, most] = values(*index);
                format!("{name} = [{}, {}]", least.min(1), most.max(NUMBER))
            };
            let ranges: Vec<String> = fields.numbers.iter().map(range).collect();
            self.text += &format!("numbers = {{ {} }}\n\n", ranges.join(", "));
        }
        if fields.points.is_empty() {
            return;
        }
        let place = |case: &SeenCase, row: usize| {
            [row, row + 1].map(|at| (case.numbers[at] - fields.origin) as usize)
        };
        let point = |(name, row): &(String, usize)| {
            let places = guess.cases.iter().map(|case| (case, place(case, *row)));
            let mut words: Vec<&str> = places.map(|(case, [y, x])| case.rows[y][x]).collect();
            words.sort();
            words.dedup();
            let numbers: Option<Vec<i64>> = words.iter().map(|word| whole_number(word)).collect();
            let list = match numbers.filter(|numbers| numbers.len() > 3) {
                Some(numbers) => {
                    let [least, most] = span(numbers.into_iter());
                    quoted(&format!("{least}..{most}"))
                }
                None => words.iter().map(|word| quoted(word)).collect::<Vec<String>>().join(", "),
            };
            format!("{name} = [{list}]")
        };
        self.check("these pairs are taken for a row and a column, on the cells that they lie on in the samples.");
        let points: Vec<String> = fields.points.iter().map(point).collect();
        self.text += &format!("points = {{ {} }}\n", points.join(", "));
        let meet = |case: &SeenCase| {
            let places: Vec<[usize; 2]> =
                fields.points.iter().map(|(_, row)| place(case, *row)).collect();
            (1..places.len()).any(|index| places[..index].contains(&places[index]))
        };
        self.text += &format!("points_may_meet = {}\n", guess.cases.iter().any(meet));
        self.text += &format!("origin = {}\n\n", fields.origin);
    }

    fn cases(&mut self, guess: &Guess<'_>) {
        let end = match &guess.case_layout {
            CaseLayout::One => return,
            CaseLayout::Counted => String::new(),
            CaseLayout::Ended(line) => format!(", end = {}", quoted(line)),
        };
        let counts = span(guess.case_counts.iter().copied());
        self.check(format!("the most cases is made up. The samples have {}.", seen(counts)));
        self.text += &format!("cases = {{ count = [1, {}]{end} }}\n\n", counts[1].max(CASES));
    }
}

fn tally<'a>(case: &SeenCase<'a>) -> BTreeMap<&'a str, usize> {
    let mut tally: BTreeMap<&str, usize> = BTreeMap::new();
    case.rows.iter().flatten().for_each(|word| *tally.entry(word).or_default() += 1);
    tally
}

/// The cell that fills the outer ring of every case, if there is one and something lies inside.
fn border<'a>(guess: &Guess<'a>) -> Option<&'a str> {
    let word = guess.cases[0].rows[0][0];
    let is_ringed = |SeenCase { rows, .. }: &SeenCase| {
        let ends = rows.iter().flat_map(|row| [row[0], row[row.len() - 1]]);
        let mut ring = ends.chain(rows[0].iter().chain(&rows[rows.len() - 1]).copied());
        ring.all(|other| other == word) && rows.iter().flatten().any(|&other| other != word)
    };
    (word != "." && guess.cases.iter().all(is_ringed)).then_some(word)
}

/// The cell that every case has at its top left and its bottom right.
fn corner<'a>(guess: &Guess<'a>) -> Option<&'a str> {
    let word = guess.cases[0].rows[0][0];
    let has = |SeenCase { rows, .. }: &SeenCase| {
        rows[0][0] == word && rows[rows.len() - 1].last() == Some(&word)
    };
    guess.cases.iter().all(has).then_some(word)
}
