//! A diagnosis in words.

use crate::workbench::judge::{Diagnosis, MistakeMatch, Resource, Trend};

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
            "That is the simplest board there is, so look at the reading and the printing first.".to_owned()
        }
        Diagnosis::SmallInfinity(got) => format!(
            "It printed {got}, which is less than the answer. If that is its infinity or the top \
             of a type, it is too small."
        ),
        Diagnosis::DoesNotRepeat => "This result does not repeat: the same board gave another on a \
             later run. Look for memory that is not initialised, for random numbers, or for threads."
            .to_owned(),
        Diagnosis::Grows { resource, trend } => return growth(*resource, *trend).into_iter().collect(),
        Diagnosis::KnownMistake(found) => return known_mistake(found),
    };
    vec![sentence]
}

fn growth(resource: Resource, trend: Trend) -> Option<String> {
    let what = if resource == Resource::Memory { "memory" } else { "time" };
    Some(match trend {
        Trend::Explosive => format!(
            "Its {what} explodes: that is exponential growth or an endless loop, and no faster \
             language would help."
        ),
        Trend::Steep(power) => format!(
            "Its {what} grows as cells^{power:.1}, where linear is possible. The algorithm is at \
             fault, not just the language."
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
        format!("On small boards '{}' looks the same: {}.", other.name, lower_first(other.idea))
    }));
    sentences
}

fn lower_first(sentence: &str) -> String {
    let mut chars = sentence.chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
}
