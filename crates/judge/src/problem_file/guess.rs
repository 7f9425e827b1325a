//! Guessing the layout of a problem's input from samples.
//!
//! There are few layouts in use, so each is tried on every sample. Of those that fit, the one that
//! explains the most wins.

use slidebench_model::Size;
use slidebench_model::problem::whole_number;

/// The most lines of numbers that a case has above its grid, or below it.
const MOST_LINES: usize = 4;
/// The most numbers that a case has beside its size. More are a list or a grid that is not understood.
const MOST_NUMBERS: usize = 8;

#[derive(Clone, Debug, thiserror::Error)]
pub enum GuessError {
    #[error(
        "no layout fits all the samples. One is guessed if a case is one grid with rows of equal length, \
         and has its size and a few other whole numbers around it, or nothing. A second grid, a list or a \
         size that must be worked out cannot be described. Check that these are inputs of one problem"
    )]
    NoLayout,
}

/// How an input holds its cases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum CaseLayout {
    One,
    Counted,
    /// The cases are followed by this closing line.
    Ended(String),
}

/// One case of a sample.
pub(super) struct SeenCase<'a> {
    /// The numbers above the grid and then those below, in order.
    pub(super) numbers: Vec<i64>,
    /// How many of them each line has.
    pub(super) line_lengths: Vec<usize>,
    pub(super) rows: Vec<Vec<&'a str>>,
}

/// A layout that fits, and the samples as it reads them.
pub(super) struct Guess<'a> {
    pub(super) case_layout: CaseLayout,
    pub(super) separator: &'static str,
    pub(super) lines_above: usize,
    /// The indices of the numbers that are the height and the width in every case.
    pub(super) height: Option<usize>,
    pub(super) width: Option<usize>,
    pub(super) cases: Vec<SeenCase<'a>>,
    /// How many cases each sample has.
    pub(super) case_counts: Vec<usize>,
}

/// A candidate layout: the separator, the lines of numbers above and below the grid, and the index
/// of the number that is the height.
#[derive(Clone, Copy)]
struct Shape {
    separator: &'static str,
    above: usize,
    below: usize,
    height: Option<usize>,
}

impl SeenCase<'_> {
    pub(super) fn size(&self) -> Size {
        Size::new(self.rows[0].len(), self.rows.len())
    }
}

fn numbers_in(line: &str) -> Option<Vec<i64>> {
    line.split_whitespace().map(|word| word.parse().ok()).collect()
}

impl Shape {
    /// Takes one case off the start of some lines.
    fn case<'a>(self, lines: &mut &[&'a str]) -> Option<SeenCase<'a>> {
        let of_lines =
            |lines: &[&str]| lines.iter().map(|line| numbers_in(line)).collect::<Option<Vec<_>>>();
        let mut numbers: Vec<Vec<i64>> = of_lines(lines.split_off(..self.above)?)?;
        let height = match self.height {
            Some(index) => usize::try_from(*numbers.concat().get(index)?).ok()?,
            None => lines.len().checked_sub(self.below)?,
        };
        let cells = |line: &&'a str| -> Vec<&'a str> {
            match self.separator {
                "" => line.split_inclusive(|_| true).collect(),
                " " => line.split_whitespace().collect(),
                mark => line.split(mark).collect(),
            }
        };
        let rows: Vec<Vec<&str>> = lines.split_off(..height)?.iter().map(cells).collect();
        numbers.extend(of_lines(lines.split_off(..self.below)?)?);
        let is_cell = |word: &&str| !word.is_empty() && !word.contains(char::is_whitespace);
        let width = rows.first()?.len();
        rows.iter().all(|row| row.len() == width && row.iter().all(is_cell)).then(|| SeenCase {
            line_lengths: numbers.iter().map(Vec::len).collect(),
            numbers: numbers.concat(),
            rows,
        })
    }

    fn sample<'a>(
        self,
        case_layout: &CaseLayout,
        mut lines: &[&'a str],
    ) -> Option<Vec<SeenCase<'a>>> {
        let count = match case_layout {
            CaseLayout::One => Some(1),
            CaseLayout::Counted => Some(lines.split_off_first()?.parse().ok()?),
            CaseLayout::Ended(end) => {
                lines.split_off_last().filter(|last| *last == end).map(|_| None)?
            }
        };
        let mut cases: Vec<SeenCase> = Vec::new();
        while !lines.is_empty() && Some(cases.len()) != count {
            cases.push(self.case(&mut lines)?);
        }
        let is_whole =
            lines.is_empty() && !cases.is_empty() && count.is_none_or(|count| count == cases.len());
        is_whole.then_some(cases)
    }

    fn guess<'a>(self, case_layout: &CaseLayout, samples: &[Vec<&'a str>]) -> Option<Guess<'a>> {
        let each: Vec<Vec<SeenCase>> =
            samples.iter().map(|lines| self.sample(case_layout, lines)).collect::<Option<_>>()?;
        let case_counts = each.iter().map(Vec::len).collect();
        let cases: Vec<SeenCase> = each.into_iter().flatten().collect();
        let is_width = |&index: &usize| {
            Some(index) != self.height
                && cases.iter().all(|at| at.numbers[index] == at.size().width as i64)
        };
        let above: usize = cases.first()?.line_lengths[..self.above].iter().sum();
        cases.iter().all(|case| case.line_lengths == cases[0].line_lengths).then_some(())?;
        // Rows of unequal length would otherwise pass as one column of long words.
        let is_row = |row: &Vec<&str>| {
            row.len() == 1 && row[0].chars().count() > 1 && whole_number(row[0]).is_none()
        };
        (!cases.iter().flat_map(|case| &case.rows).any(is_row)).then_some(())?;
        // The width stands beside the height, where another number may equal it by chance.
        let width = (0..above)
            .filter(is_width)
            .min_by_key(|index| index.abs_diff(self.height.unwrap_or(0)));
        let Self { separator, above: lines_above, height, .. } = self;
        Some(Guess {
            case_layout: case_layout.clone(),
            separator,
            lines_above,
            height,
            width,
            cases,
            case_counts,
        })
    }
}

impl<'a> Guess<'a> {
    pub(super) fn of(texts: &'a [String]) -> Result<Self, GuessError> {
        let lines_of = |text: &'a String| {
            text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
        };
        let samples: Vec<Vec<&str>> = texts.iter().map(lines_of).collect();
        let last = samples.first().and_then(|lines| lines.last()).copied().unwrap_or_default();
        let is_end =
            numbers_in(last).is_some_and(|numbers| numbers.iter().all(|&number| number <= 0));
        let mut case_layouts = vec![CaseLayout::One, CaseLayout::Counted];
        case_layouts.extend(is_end.then(|| CaseLayout::Ended(last.to_owned())));

        let mut guesses: Vec<Self> = Vec::new();
        for (above, below) in
            (0..=MOST_LINES).flat_map(|above| (0..=MOST_LINES).map(move |at| (above, at)))
        {
            for height in (0..4 * above).map(Some).chain([None]) {
                for separator in ["", " ", ","] {
                    let shape = Shape { separator, above, below, height };
                    let fitting = case_layouts
                        .iter()
                        .filter(|at| height.is_some() || **at == CaseLayout::One);
                    guesses.extend(
                        fitting.filter_map(|case_layout| shape.guess(case_layout, &samples)),
                    );
                }
            }
        }
        // Blank lines between rows part several grids, unless a size says where each ends.
        let has_gaps =
            texts.iter().any(|text| text.trim().lines().any(|line| line.trim().is_empty()));
        if guesses.iter().any(Self::has_several_grids) {
            return Err(GuessError::NoLayout);
        }
        guesses.retain(|guess| guess.is_plausible() && (guess.height.is_some() || !has_gaps));
        guesses.into_iter().min_by_key(Self::doubts).ok_or(GuessError::NoLayout)
    }

    pub(super) fn is_square(&self) -> bool {
        self.cases.iter().all(|case| case.size().width == case.size().height)
    }

    /// Whether all the rows under a size are twice as many as it says, or three times, and so on.
    fn has_several_grids(&self) -> bool {
        let is_stack = |case: &SeenCase| {
            let rows = case.size().height as i64;
            !case.numbers.contains(&rows)
                && case.numbers.iter().any(|&height| height > 1 && rows % height == 0)
        };
        self.height.is_none()
            && self.width.is_some()
            && matches!((self.lines_above, &self.cases[0].line_lengths[..]), (1, [1..=3]))
            && self.cases.iter().all(is_stack)
    }

    /// Almost any text is some grid with some numbers around it. This rules out the ways in which that
    /// happens by chance.
    fn is_plausible(&self) -> bool {
        let all = |holds: &dyn Fn(&SeenCase) -> bool| self.cases.iter().all(holds);
        let (first, lengths) = (&self.cases[0], &self.cases[0].line_lengths);
        let start_of = |line: usize| lengths[..line].iter().sum::<usize>();
        let is_row = |line: usize| {
            all(&|case| {
                let is_numeric =
                    case.rows.iter().flatten().all(|word| whole_number(word).is_some());
                is_numeric && self.separator == " " && case.size().width == lengths[line]
            })
        };
        let (mut above, below) = (0..self.lines_above, self.lines_above..lengths.len());
        let has_lost_rows = above.any(|line| is_row(line) && lengths[line] >= 4)
            || (below.len() > 1 && below.clone().all(is_row));
        let counts_the_rest = |line: usize| {
            lengths[line] == 1
                && all(&|case| case.numbers[start_of(line)] == (lengths.len() - line - 1) as i64)
        };
        let has_list = below.rev().skip(1).any(counts_the_rest);
        // Without its height, a grid is all there is, or a strip whose length is given.
        let is_strip = |case: &SeenCase| case.size().height == first.size().height;
        let is_sized = self.height.is_some()
            || first.numbers.is_empty()
            || (self.width.is_some() && first.numbers.len() == 1 && all(&is_strip));
        is_sized && !has_lost_rows && !has_list && first.numbers.len() <= MOST_NUMBERS + 2
    }

    /// Penalties for this guess, the most important first. The guess with the lowest wins.
    fn doubts(&self) -> [usize; 5] {
        let has_width = self.width.is_some() || (self.height.is_some() && self.is_square());
        let sizes = usize::from(self.height.is_some()) + usize::from(self.width.is_some());
        let words = || self.cases.iter().flat_map(|case| case.rows.iter().flatten());
        // A row of characters is also one long word, and a row with commas is also characters.
        let is_odd = |word: &&str| {
            *word == "," || (word.len() > 1 && self.cases.iter().all(|at| at.size().width == 1))
        };
        [
            usize::from(self.height.is_none()) + usize::from(!has_width),
            usize::from(words().any(is_odd)),
            self.cases[0].numbers.len() - sizes,
            usize::from(self.case_layout != CaseLayout::One),
            // Where a square leaves it open, the height more often comes first.
            self.height.unwrap_or(0),
        ]
    }
}
