//! Suites for a problem file: choosing one from the judge's fixed list, and rating anybody's.

use std::collections::BTreeMap;

use super::score::{self, Options, RatedTest, Reached, Score, TestFile};
use super::select::{MOST_TESTS, SuiteTest};
use crate::parallel;
use crate::problem::{Board, Input, Problem};
use crate::program::{Output, ProgramError};
use crate::sorting::Sorting;
use crate::workbench::boards::Origin;
use crate::workbench::problem::{self, AnswerClass, Basis, FixedList, Jury, Stage};
use crate::workbench::{TestSource, judge};

/// The most tests from each of [`Stage::ALL`]. The steered stage fills whatever room is left.
const SHARES: [usize; 5] = [6, MOST_TESTS, 12, 10, 16];

/// A limit of the problem that some test should reach.
struct Limit<'a> {
    description: String,
    is_reached_by: Box<dyn Fn(&Input) -> bool + Sync + 'a>,
}

fn limits(problem: &Problem) -> Vec<Limit<'_>> {
    fn of_a_board<'a>(
        description: String,
        holds: impl Fn(&Board) -> bool + Sync + 'a,
    ) -> Limit<'a> {
        Limit { description, is_reached_by: Box::new(move |input| input.0.iter().any(&holds)) }
    }
    let (least, fullest) = (problem.least.cells(), problem.sizes.fullest());
    let [wide, high] = problem.sizes.thin(1);
    let mut all = vec![
        of_a_board(format!("as few cells as {}", problem.least), move |at| {
            at.size().cells() <= least
        }),
        of_a_board(format!("as many cells as {fullest}"), move |at| {
            at.size().cells() >= fullest.cells()
        }),
    ];
    if !problem.sizes.is_square {
        all.push(of_a_board(format!("the greatest width, {}", wide.width), move |at| {
            at.size().width == wide.width
        }));
        all.push(of_a_board(format!("the greatest height, {}", high.height), move |at| {
            at.size().height == high.height
        }));
    }
    for (index, number) in problem.numbers.iter().enumerate() {
        for value in [number.least, number.most] {
            all.push(of_a_board(format!("{} = {value}", number.name), move |at| {
                at.numbers[index] == value
            }));
        }
    }
    for cell in problem.terrain() {
        let description = format!("the cell {:?}", problem.alphabet.word(cell));
        all.push(of_a_board(description, move |at| at.cells.items().contains(&cell)));
    }
    let most = *problem.case_counts().end();
    let is_reached_by = Box::new(move |input: &Input| input.0.len() == most);
    all.extend(
        (most > 1).then(|| Limit { description: format!("the most cases, {most}"), is_reached_by }),
    );
    all
}

/// A suite, and what it lacks.
pub(crate) struct ProblemSuite {
    pub(crate) tests: Vec<SuiteTest>,
    /// How many inputs were left out because the reference gave no answer.
    pub(crate) unanswered: usize,
    pub(crate) unreached: Vec<String>,
}

/// The tests of one stage, the most telling first: one of each family or answer, before a second of any.
fn most_telling(
    mut tests: Vec<(Origin, problem::Test)>,
    stage: Stage,
) -> Vec<(Origin, problem::Test)> {
    if matches!(stage, Stage::Steered | Stage::Medium) {
        // A larger board has more places at which to go wrong.
        tests.order_by_key(|(_, test)| usize::MAX - test.input.cells());
    }
    let mut counts: BTreeMap<(Option<Origin>, Option<AnswerClass>), usize> = BTreeMap::new();
    let mut ranked = Vec::from_iter(tests.into_iter().map(|(origin, test)| {
        let is_by_answer =
            matches!(stage, Stage::Edges | Stage::Steered) && origin != Origin::Cases;
        let kind =
            if is_by_answer { (None, Some(AnswerClass::of(&test))) } else { (Some(origin), None) };
        (*counts.entry(kind).and_modify(|count| *count += 1).or_default(), (origin, test))
    }));
    ranked.order_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, test)| test).collect()
}

/// The suite, smallest test first. It is the same on every run, if the reference answers every input in time.
pub(crate) fn select_for(list: &FixedList<'_>) -> ProblemSuite {
    let (jury, mut unanswered) = (list.jury, 0);
    let mut stages = Stage::ALL.map(|stage| {
        let tests =
            parallel::map(list.stage(stage), |entry| Some((entry.origin, list.test(entry)?)));
        let (known, unknown): (Vec<_>, Vec<_>) =
            tests.into_iter().flatten().partition(|(_, test)| jury.expected(test).is_some());
        unanswered += unknown.len();
        most_telling(known, stage)
    });
    let mut chosen: Vec<(Origin, problem::Test, String)> = Vec::new();
    let limits = limits(jury.problem);
    let is_unreached = |limit: &Limit, chosen: &[(Origin, problem::Test, String)]| {
        !chosen.iter().any(|(_, test, _)| (limit.is_reached_by)(&test.input))
    };
    for limit @ Limit { description, is_reached_by } in &limits {
        if is_unreached(limit, &chosen)
            && 3 * chosen.len() < MOST_TESTS
            && let Some((origin, test)) =
                stages.iter().flatten().find(|(_, test)| is_reached_by(&test.input))
        {
            chosen.push((*origin, test.clone(), format!("It has {description}")));
        }
    }
    for stage in [Stage::Edges, Stage::Large, Stage::Medium, Stage::Surveyed, Stage::Steered] {
        for (origin, test) in
            std::mem::take(&mut stages[stage as usize]).into_iter().take(SHARES[stage as usize])
        {
            if chosen.len() < MOST_TESTS
                && chosen.iter().all(|(_, other, _)| other.text != test.text)
            {
                let reason = reason(origin, &test);
                chosen.push((origin, test, reason));
            }
        }
    }
    chosen.order_by_key(|(_, test, _)| test.input.cells());
    let unreached = limits
        .into_iter()
        .filter(|limit| is_unreached(limit, &chosen))
        .map(|limit| limit.description)
        .collect();
    let test =
        |(number, (origin, test, reason)): (usize, (Origin, problem::Test, String))| SuiteTest {
            name: format!("{number:02}-{origin}"),
            reason,
            is_sample: false,
            size: test.input.size(),
            input: test.text.to_string(),
            expected: test.output.expect("its answer is known"),
        };
    ProblemSuite { tests: (1..).zip(chosen).map(test).collect(), unanswered, unreached }
}

fn reason(origin: Origin, test: &problem::Test) -> String {
    match (origin, &test.recipe) {
        (Origin::Edge, _) => "A tiny board of an extreme shape".to_owned(),
        (Origin::Thin, _) => "A long thin board".to_owned(),
        (Origin::Cases, _) => format!("{} cases in one input", test.input.0.len()),
        (_, Some(recipe)) => recipe.family.about.to_owned(),
        (_, None) => "A small board with an uncommon answer".to_owned(),
    }
}

pub(crate) fn score_for(
    list: &FixedList<'_>,
    files: &[TestFile],
    options: &Options<'_>,
) -> Result<Score, ProgramError> {
    let jury = list.jury;
    let (tests, cases): (Vec<RatedTest>, Vec<Option<problem::Test>>) =
        parallel::map(files, |file| inspect(jury, file)).into_iter().unzip();
    let search =
        |program, options: &judge::Options<'_>| judge::judge_problem(list, program, &[], options);
    let mistakes = score::of_programs(jury, &cases, 0, options, &search)?;
    let reached = |Limit { description, is_reached_by }| {
        let by =
            cases.iter().map(|case| case.as_ref().is_some_and(|test| is_reached_by(&test.input)));
        Reached { description, by: by.collect() }
    };
    Ok(Score::new(tests, mistakes, limits(jury.problem).into_iter().map(reached).collect()))
}

/// Where no reference answers, the test's own answer file is taken to be right.
fn inspect(jury: &Jury<'_>, file: &TestFile) -> (RatedTest, Option<problem::Test>) {
    let mut rated = RatedTest::named(&file.name);
    let refuse = |rated: RatedTest, why: String| (RatedTest { illegal: Some(why), ..rated }, None);
    let input = match jury.problem.read(&file.input) {
        Ok(input) => input,
        Err(error) => return refuse(rated, error.to_string()),
    };
    rated.size = Some(input.size());
    rated.illegal =
        jury.problem.check_exact(&input, &file.input).err().map(|error| error.to_string());
    let mut test = match jury.given(input) {
        Ok(test) => test,
        Err(refusal) => return refuse(rated, refusal.to_string()),
    };
    if jury.expected(&test).is_none() {
        let Some(own) = file.answers.first().map(|answer| Output::new(&answer.text)) else {
            return (
                RatedTest { bad_answer: Some("there is no answer file".to_owned()), ..rated },
                None,
            );
        };
        if let Some(never) = jury.broken_promise(&own) {
            return refuse(rated, problem::Refusal::Never(never.to_owned()).to_string());
        }
        (test.output, test.basis, rated.is_unchecked) = (Some(own), Basis::AnswerFile, true);
    }
    rated.set_expected(jury.expected(&test).expect("it was just set"), file, |text| {
        jury.accepts(&test, text)
    });
    (rated, Some(test))
}
