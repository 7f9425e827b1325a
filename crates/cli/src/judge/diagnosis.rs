//! A diagnosis in words.

use slidebench_judge::judging::{Diagnosis, MistakeMatch, Repeated, Repetition, Resource, Trend};
use slidebench_judge::program::Fault;
use slidebench_model::{Info, Symmetry};
use slidebench_report::text::{joined, shortened, times};

/// How many characters of a line of source are quoted.
const QUOTED_SOURCE: usize = 100;

/// The sentences for all that is known of a failure's cause.
pub(crate) fn sentences(diagnoses: &[Diagnosis]) -> Vec<String> {
    diagnoses.iter().flat_map(sentences_of).collect()
}

fn sentences_of(diagnosis: &Diagnosis) -> Vec<String> {
    let sentence = match diagnosis {
        Diagnosis::ReadsFile(name) => {
            format!("It opens {name}. A judge has no such file: read standard input, and write standard output.")
        }
        Diagnosis::Sleeps => "It spent that time asleep or waiting, not computing.".to_owned(),
        Diagnosis::ExhaustedOnTinyBoard => {
            "On so small a board, that means an endless loop or a huge allocation, not a slow language.".to_owned()
        }
        Diagnosis::FailsSimplestBoard => {
            "That is the simplest board there is, so the cause is a basic one: in the reading, the start of the search, its bounds or the printing.".to_owned()
        }
        Diagnosis::SmallInfinity(got) => format!(
            "It printed {got}, which is less than the answer. If that is its infinity or the top \
             of a type, it is too small."
        ),
        Diagnosis::DoesNotRepeat => "This result does not repeat: the same board gave another on a \
             later run. Look for memory that is not initialised, for random numbers, or for threads."
            .to_owned(),
        Diagnosis::DependsOnEarlierRuns => "It is right on this board alone, but not after another. \
             It keeps something from one run to the next, such as a file."
            .to_owned(),
        Diagnosis::DependsOnEarlierCases => "It is right on each of these cases alone. So something is \
             left over from one case to the next, such as an array, a queue, a counter or unread input."
            .to_owned(),
        Diagnosis::CheckerSays(said) => format!("The checker says: {said}"),
        Diagnosis::DiffersInDigits(tolerance) => format!(
            "The numbers differ only in their digits. If the statement allows an error, set it in the \
             file, as in `tolerance = {tolerance:e}`."
        ),
        Diagnosis::ReferenceNotInspected => "The sanitizers could not check the reference on this \
             board, so the fault may still be the reference's."
            .to_owned(),
        Diagnosis::ManyCases => "If the statement limits the cells of all cases together, say so with \
             `max_cells` under `cases`."
            .to_owned(),
        Diagnosis::DiffersFrom { programs, is_tie: true } => format!(
            "It differs from {}. With no reference and no majority, it is not known which is wrong.",
            joined(programs)
        ),
        Diagnosis::DiffersFrom { programs, is_tie: false } => format!(
            "It differs from {}. There is no reference, so the answer is that of the majority.",
            joined(programs)
        ),
        Diagnosis::MayBeIllegal { is_inferred: true } => "The reference did not answer this board. That \
             it keeps the promise of `never` is inferred from smaller boards of the same shape."
            .to_owned(),
        Diagnosis::MayBeIllegal { is_inferred: false } => {
            "Without a reference, it is not known whether this board keeps the promise of `never`.".to_owned()
        }
        Diagnosis::Fault(found) => fault(found),
        Diagnosis::ReadsUnsetMemory => "It reads memory that it never set: it does one thing when \
             its variables and its heap start as zeros, and another when they start as a pattern."
            .to_owned(),
        Diagnosis::NoFault => {
            "The sanitizers find no bad index, overflow or unset memory on this board.".to_owned()
        }
        Diagnosis::NotInspected => "The sanitizers could not tell whether it has a bad index or an \
             overflow: that build failed, or did not get to the end of this board."
            .to_owned(),
        Diagnosis::RightWhenTurned(ways) => format!(
            "It is right on the same board {}, which has the same answer. So the cause lies in what \
             differs between directions: width and height, the edges, or how ties are broken.",
            ways.iter().map(|&way| turn(way)).collect::<Vec<&str>>().join(" or ")
        ),
        Diagnosis::Repeats(found) => return repetition(found),
        Diagnosis::Grows { resource, trend } => return growth(*resource, *trend).into_iter().collect(),
        Diagnosis::KnownMistake(found) => return known_mistake(found),
    };
    vec![sentence]
}

fn fault(Fault { what, line }: &Fault) -> String {
    let start = "Rebuilt with the address and undefined-behaviour sanitizers, it is stopped";
    match line {
        Some(line) => format!(
            "{start} at line {}, for {what}. Mend that first, though it may not be the only cause. The line is: {}",
            line.number,
            shortened(&line.text, QUOTED_SOURCE)
        ),
        None => format!("{start} for {what}."),
    }
}

fn turn(way: Symmetry) -> &'static str {
    match (way.transpose, way.flip_x, way.flip_y) {
        (true, false, false) => "transposed",
        (true, ..) => "transposed and flipped",
        (false, true, true) => "flipped both ways",
        (false, true, false) => "flipped left to right",
        (false, false, _) => "flipped top to bottom",
    }
}

fn repetition(Repetition { what, wasteful, thrifty, factor }: &Repetition) -> Vec<String> {
    let (repeated, counted) = match what {
        Repeated::Scans => (
            "cross the same long rows of cells again and again, from every stop on them",
            "looks at a cell",
        ),
        Repeated::Expansions => {
            ("take the same states from its queue again and again", "takes one")
        }
    };
    let cause = format!(
        "These boards make a search {repeated}. Our '{}' does that too ({}), and {counted} {} as often as '{}'.",
        wasteful.name,
        lower_first(wasteful.idea),
        times(*factor),
        thrifty[0].name
    );
    let remedy = |one: &Info| {
        format!("The idea by which '{}' avoids it: {}.", one.name, lower_first(one.idea))
    };
    [cause].into_iter().chain(thrifty.iter().map(remedy)).collect()
}

fn growth(resource: Resource, trend: Trend) -> Option<String> {
    let what = if resource == Resource::Memory { "memory" } else { "time" };
    Some(match trend {
        Trend::Explosive => format!(
            "Its {what} explodes: that is exponential growth or an endless loop, and no faster \
             language would help."
        ),
        Trend::Steep(power) => format!(
            "Its {what} grows as cells^{power:.1}, which is faster than the board. Look at the \
             algorithm before the language."
        ),
        Trend::Linear(power) => format!(
            "Its {what} grows about in step with the cells (cells^{power:.1}). On these boards the \
             algorithm is sound, and each cell costs too much: a slow language, or heavy data \
             structures."
        ),
        Trend::Unclear => return None,
    })
}

fn known_mistake(found: &MistakeMatch) -> Vec<String> {
    let MistakeMatch { specimen, similar, traps, shared, controls } = found;
    let described = |one: &Info| format!("'{}': {}.", one.name, lower_first(one.idea));
    if !found.is_settled() {
        let start =
            "It behaves like one of these known mistakes, and no board told which.".to_owned();
        return [start]
            .into_iter()
            .chain([specimen].into_iter().chain(similar).map(described))
            .collect();
    }
    let mut sentences = vec![
        format!(
            "It behaves like the known mistake '{}': {}.",
            specimen.name,
            lower_first(specimen.idea)
        ),
        format!(
            "It fails on {shared} of {traps} boards that trap that mistake, and is right on \
             {controls} that do not."
        ),
    ];
    sentences.extend(specimen.fix.map(|fix| format!("The usual fix: {}.", lower_first(fix))));
    sentences.extend(similar.iter().map(|other| {
        format!("The same fix mends a mistake that looks the same, {}", described(other))
    }));
    sentences
}

fn lower_first(sentence: &str) -> String {
    let mut chars = sentence.chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
}
