//! The cells that a problem file lists.

use slidebench_model::problem::{Alphabet, Cell, CellError, CellKind, whole_number};

use super::value::{Table, Value};
use super::{Cause, Located};

/// Each word or range of a list, or each character of a string, with where it stands.
pub(super) fn kinds<'a>(value: &Value<'a>) -> Result<Vec<(CellKind, Value<'a>)>, Located> {
    let wanted = "a string of characters, or a list such as [\"1..9\", \"-1\"]";
    let mut entries: Vec<(String, Value)> = Vec::new();
    if let Some(items) = value.items() {
        check_pair(value, &items)?;
        for at in items {
            let text = at.text()?;
            check_dash(&at, &text)?;
            entries.push((text, at));
        }
    } else {
        let text = value.text().map_err(|_| value.is_not(wanted))?;
        check_dash(value, &text)?;
        // No string of characters has the dot twice, so this can only be a range.
        let words: Vec<String> =
            if text.contains("..") { vec![text] } else { text.chars().map(String::from).collect() };
        entries.extend(words.into_iter().map(|word| (word, value.clone())));
    }
    value.check_count(entries.len())?;
    let mut kinds: Vec<(CellKind, Value)> = Vec::new();
    for (entry, at) in entries {
        let own = CellKind::all_in(&entry).map_err(|error| at.at(error))?;
        kinds.extend(own.into_iter().map(|kind| (kind, at.clone())));
    }
    if kinds.is_empty() { Err(value.is_not(wanted)) } else { Ok(kinds) }
}

fn ambiguous(value: &Value<'_>, words: &[&str]) -> Located {
    let single: Vec<String> = words.iter().map(|word| format!("{word:?}")).collect();
    let [first, last] = [words[0], words[words.len() - 1]].map(str::to_owned);
    value.at(Cause::Ambiguous { first, last, single: single.join(", ") })
}

/// Refuses two bare numbers with others between them, which under every other key are a range.
fn check_pair(list: &Value<'_>, items: &[Value<'_>]) -> Result<(), Located> {
    if let [first, last] = items
        && let (Ok(first), Ok(last)) = (first.whole(), last.whole())
        && first.saturating_add(1) < last
    {
        return Err(ambiguous(list, &[&first.to_string(), &last.to_string()]));
    }
    Ok(())
}

/// Refuses a range as statements and regular expressions write it, such as `0-9` or `a~z`.
fn check_dash(value: &Value<'_>, text: &str) -> Result<(), Located> {
    let classes = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
    for (at, dash) in text.match_indices(['-', '~']) {
        for class in classes {
            let (before, after) = (&text[..at], &text[at + 1..]);
            let first = &before[before.trim_end_matches(|c| class(&c)).len()..];
            let last = &after[..after.len() - after.trim_start_matches(|c| class(&c)).len()];
            let is_rising = (first.len(), first) < (last.len(), last);
            if !first.is_empty() && is_rising && (first.len() == 1 || whole_number(first).is_some())
            {
                return Err(ambiguous(value, &[first, dash, last]));
            }
        }
    }
    Ok(())
}

/// The cells, and what stands between them.
pub(super) fn alphabet(table: &Table<'_>) -> Result<(Alphabet, String), Located> {
    let (cells, mut alphabet) = (table.need("cells")?, Alphabet::default());
    for (kind, at) in kinds(cells)? {
        alphabet.add(kind).map_err(|error| at.at(error))?;
    }
    let separator = table.optional("separator", Value::text)?.unwrap_or_default();
    let mark = Some(separator.trim()).filter(|mark| !mark.is_empty()).unwrap_or(" ");
    let is_in_a_cell = alphabet.notable().into_iter().any(|at| alphabet.word(at).contains(mark));
    match table.get("separator").filter(|_| !separator.is_empty()) {
        None if !alphabet.is_of_characters() => Err(cells.at(Cause::NoSeparator)),
        Some(at) if is_in_a_cell || separator.contains(['\n', '\r']) => {
            Err(at.at(Cause::BadSeparator))
        }
        _ => Ok((alphabet, separator)),
    }
}

pub(super) fn cell(value: &Value<'_>, alphabet: &Alphabet) -> Result<Cell, Located> {
    let word = value.text()?;
    alphabet.cell(&word).ok_or_else(|| value.at(CellError::Unknown { word }))
}
