//! Writing the first draft of a problem file, with a comment on each thing that samples cannot tell.

use std::collections::BTreeMap;

use super::fields::Fields;
use super::guess::{CaseLayout, Guess, GuessError, SeenCase};
use slidebench_model::Size;
use slidebench_model::problem::whole_number;

/// The limits of a draft, where the samples are smaller. They suit a brute force.
const SIDE: usize = 20;
const NUMBER: i64 = 10;
const CASES: usize = 10;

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

impl Draft {
    /// `samples` are the texts of some inputs.
    pub fn of(samples: &[String]) -> Result<Self, GuessError> {
        let guess = Guess::of(samples)?;
        let (fields, mut draft) = (Fields::of(&guess), Self::default());
        draft.text += "# A draft, guessed from samples. Hold each line that is marked CHECK against the statement.\n\n";
        draft.layout(&guess, &fields);
        draft.sizes(&guess);
        let cells = draft.cells(&guess, !fields.points.is_empty());
        draft.numbers(&guess, &fields);
        draft.points(&guess, &fields, &cells);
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

    /// Offers a rule that the samples keep. If that is chance, the rule would narrow every test unseen.
    fn offer(&mut self, what: &str, rule: &str) {
        self.check(format!("{what}. If the statement promises that, take out the #."));
        self.text += &format!("# {rule}\n");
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

    fn sizes(&mut self, guess: &Guess<'_>) {
        let sides =
            |side: fn(Size) -> usize| span(guess.cases.iter().map(move |case| side(case.size())));
        let (widths, heights) = (sides(|size| size.width), sides(|size| size.height));
        // A program can tell a size that is not given only by the end of its input.
        let is_fixed =
            |field: Option<usize>, [least, most]: [usize; 2]| field.is_none() && least == most;
        let range = |field: Option<usize>, [least, most]: [usize; 2]| match is_fixed(
            field,
            [least, most],
        ) {
            true => least.to_string(),
            false => format!("[{}, {}]", least.min(2), most.max(SIDE)),
        };
        let start = match is_fixed(guess.height, heights) {
            true => {
                "no sample gives its height, so that is taken to be fixed; write a range if it is not"
            }
            false => "samples cannot tell the limits, so these are made up",
        };
        self.check(format!(
            "{start}. The samples are {} wide and {} high.",
            seen(widths),
            seen(heights)
        ));
        self.text += &if guess.width.is_none() && guess.is_square() {
            format!("side = {}\n\n", range(guess.height, widths))
        } else {
            let width = range(guess.width.or(guess.height), widths);
            format!("width = {width}\nheight = {}\n\n", range(guess.height, heights))
        };
    }

    /// Returns the value of the key `cells`.
    fn cells(&mut self, guess: &Guess<'_>, has_points: bool) -> String {
        let border = border(guess);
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
        let list: Vec<String> = entries.iter().map(|entry| quoted(entry)).collect();
        // In a string, a dash between two other cells would look like a range.
        let is_string =
            guess.separator.is_empty() && !words.iter().any(|at| ["-", "~"].contains(at));
        let cells =
            if is_string { quoted(&entries.concat()) } else { format!("[{}]", list.join(", ")) };
        self.text += &format!("cells = {cells}\n");
        if !guess.separator.is_empty() {
            self.text += &format!("separator = {}\n", quoted(guess.separator));
        }
        if !markers.is_empty() {
            let counts = markers.iter().map(|(word, count)| format!("{} = {count}", quoted(word)));
            let rule = format!("count = {{ {} }}", counts.collect::<Vec<String>>().join(", "));
            let told: Vec<String> =
                markers.iter().map(|(word, count)| format!("{count} of {word}")).collect();
            self.offer(&format!("every sample has exactly {}", told.join(" and ")), &rule);
        }
        if let Some(border) = border {
            let what = format!("every sample has {border} all around");
            self.offer(&what, &format!("border = {}", quoted(border)));
        } else if let Some(corner) =
            corner(guess).filter(|_| markers.is_empty() && !has_points && !has_weights)
        {
            let fixed = [1, -1]
                .map(|at| format!("{{ row = {at}, column = {at}, cell = {} }}", quoted(corner)));
            let what = format!("every sample has {corner} in both corners");
            self.offer(&what, &format!("fixed = [{}]", fixed.join(", ")));
        }
        self.text.push('\n');
        cells
    }

    fn numbers(&mut self, guess: &Guess<'_>, fields: &Fields) {
        if !fields.numbers.is_empty() {
            let values =
                |index: usize| span(guess.cases.iter().map(move |case| case.numbers[index]));
            let told = fields
                .numbers
                .iter()
                .map(|(name, index)| format!("{name} is {}", seen(values(*index))));
            let told = told.collect::<Vec<String>>().join(", and ");
            self.check(format!("these ranges are made up, and a bound may be like \"width * height\". In the samples, {told}."));
            let range = |(name, index): &(String, usize)| {
                let [least, most] = values(*index);
                format!("{name} = [{}, {}]", least.min(1), most.max(NUMBER))
            };
            let ranges: Vec<String> = fields.numbers.iter().map(range).collect();
            self.text += &format!("numbers = {{ {} }}\n\n", ranges.join(", "));
        }
    }

    fn points(&mut self, guess: &Guess<'_>, fields: &Fields, cells: &str) {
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
        self.check("these pairs are taken for a row and a column, which may lie on any cell.");
        let anywhere = fields.points.iter().map(|(name, _)| format!("{name} = {cells}"));
        self.text += &format!("points = {{ {} }}\n", anywhere.collect::<Vec<String>>().join(", "));
        let as_seen: Vec<String> = fields.points.iter().map(point).collect();
        if !fields.is_origin_open {
            self.check("the samples have them only on the cells below. If the statement promises that, use this line instead.");
            self.text += &format!("# points = {{ {} }}\n", as_seen.join(", "));
        }
        let meet = |case: &SeenCase| {
            let places: Vec<[usize; 2]> =
                fields.points.iter().map(|(_, row)| place(case, *row)).collect();
            (1..places.len()).any(|index| places[..index].contains(&places[index]))
        };
        if fields.points.len() > 1 {
            if !guess.cases.iter().any(meet) {
                self.check("the points differ in every sample. If the statement promises that, make this false.");
            }
            self.text += "points_may_meet = true\n";
        }
        if fields.is_origin_open {
            self.check("the samples do not show whether rows are counted from 1 or from 0. If from 0, take out the #.");
            self.text += "# origin = 0\n\n";
        } else {
            self.text += &format!("origin = {}\n\n", fields.origin);
        }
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
