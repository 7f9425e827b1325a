//! The rating of a test suite in words.

use slidebench_judge::suite::{Mistake, RatedTest, Score};
use slidebench_report::document::{Cell, Table};
use slidebench_report::terminal::{self, BAD, BOLD, GOOD, board_text, indented};
use slidebench_report::text::{counted, printable};

/// Where the board that catches a mistake has been saved, if it has.
type FileOf<'a> = &'a dyn Fn(&Mistake) -> Option<String>;

pub(crate) fn describe(
    score: &Score,
    answers_without_input: &[String],
    file_of: FileOf<'_>,
) -> String {
    matrix(score) + &remarks(score, answers_without_input, file_of)
}

/// The mistakes by number, and then a line for each test with a column for each number.
fn matrix(score: &Score) -> String {
    let mut key = Table::new(["", "mistake", "caught by"]);
    for (number, mistake) in (1_u64..).zip(&score.mistakes) {
        let tests = mistake.caught_by.iter().filter(|&&catches| catches).count() as u64;
        key.push([Cell::count(Some(number)), Cell::text(&mistake.name), Cell::count(Some(tests))]);
    }
    let numbers = (1..=score.mistakes.len()).map(|number| number.to_string());
    let mut table = Table::new(
        ["test", "size"].map(String::from).into_iter().chain(numbers).chain([String::new()]),
    );
    for (index, test) in score.tests.iter().enumerate() {
        let marks = score
            .mistakes
            .iter()
            .map(|mistake| Cell::text(if mistake.caught_by[index] { "X" } else { "." }));
        let size = test.size.map_or_else(|| Cell::text("-"), Cell::text);
        table.push(
            [Cell::text(&test.name), size]
                .into_iter()
                .chain(marks)
                .chain([Cell::text(test.remark())]),
        );
    }
    [key, table]
        .iter()
        .filter(|table| !table.is_empty())
        .map(|table| terminal::table(table) + "\n")
        .collect()
}

fn remarks(score: &Score, answers_without_input: &[String], file_of: FileOf<'_>) -> String {
    let list = |heading: &str, lines: Vec<String>| -> String {
        let lines: String = lines.iter().map(|line| format!("  {}\n", printable(line))).collect();
        if lines.is_empty() { lines } else { format!("{BOLD}{heading}{BOLD:#}\n{lines}\n") }
    };
    let of_tests = |pick: fn(&RatedTest) -> &Option<String>| -> Vec<String> {
        score
            .tests
            .iter()
            .filter_map(|test| Some(format!("{}: {}", test.name, pick(test).as_ref()?)))
            .collect()
    };
    let mut text = list("Illegal inputs", of_tests(|test| &test.illegal))
        + &list("Wrong answer files", of_tests(|test| &test.bad_answer))
        + &list("Answer files without an input", answers_without_input.to_vec())
        + &list("Limits never reached. No test has:", score.unreached.clone());
    for mistake in score.mistakes.iter().filter(|mistake| !mistake.is_caught()) {
        let flaw = mistake.flaw.map(|flaw| format!(". {flaw}")).unwrap_or_default();
        text += &format!("{BAD}missed{BAD:#}: {}{flaw}.\n", printable(&mistake.name));
        text += &match &mistake.catcher {
            Some(catcher) => {
                let file = file_of(mistake);
                let expected = catcher
                    .expected()
                    .map_or("not known".to_owned(), |answer| printable(&answer.brief()));
                let place = file.as_ref().map(|file| format!(" Saved as {}", printable(file)));
                format!(
                    "  This board catches it, and its answer is {expected}.{}\n{}\n",
                    place.unwrap_or_default(),
                    board_text(&catcher.text, catcher.size(), file.is_some())
                )
            }
            None if mistake.shortfall.is_some() => {
                indented("Too few answers are known to tell whether it is wrong.") + "\n"
            }
            None => indented("No board was found that catches it, so it may be right.") + "\n",
        };
    }
    let unchecked = score.tests.iter().filter(|test| test.is_unchecked).count() as u64;
    if unchecked > 0 {
        text += &format!(
            "No reference answered {}, so the answer files were taken to be right there.\n",
            counted(unchecked, "test")
        );
    }
    if score.mistakes.is_empty() {
        let legal = score.tests.iter().filter(|test| test.illegal.is_none()).count();
        let tests = counted(score.tests.len() as u64, "test");
        return format!(
            "{text}Legal inputs: {legal} of {tests}. To see what they catch, name wrong programs with --program.\n"
        );
    }
    let (caught, all) =
        (score.mistakes.iter().filter(|one| one.is_caught()).count(), score.mistakes.len());
    let style = if score.mistakes.iter().all(|one| one.catcher.is_none() && one.shortfall.is_none())
    {
        GOOD
    } else {
        BAD
    };
    text += &format!(
        "{style}Caught {caught} of {all}{style:#} with {}.",
        counted(score.tests.len() as u64, "test")
    );
    match score.tests.iter().filter(|test| test.is_redundant).count() {
        0 => text + "\n",
        count => format!(
            "{text} The {count} marked \"adds nothing\" catch only what others do. Keep any that is there for a mistake that is not listed.\n"
        ),
    }
}
