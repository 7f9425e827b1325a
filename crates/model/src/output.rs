//! An answer as it is printed.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// An answer of any form, byte for byte. In JSON it is a number if it is one and nothing else, and
/// otherwise its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    text: Arc<str>,
    /// Kept only if they are not the text's own.
    bytes: Option<Arc<[u8]>>,
    /// Whether a fraction counts as a number too.
    is_real: bool,
}

fn tokens(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// It stops at the first byte that differs, since a flood of output may be one huge token, and is
/// held against many answers.
fn have_same_tokens(mut own: &[u8], mut other: &[u8]) -> bool {
    let is_between = |rest: &[u8]| rest.first().is_none_or(u8::is_ascii_whitespace);
    loop {
        (own, other) = (own.trim_ascii_start(), other.trim_ascii_start());
        let same = own.iter().zip(other).take_while(|(a, b)| a == b && !a.is_ascii_whitespace());
        let shared = same.count();
        (own, other) = (&own[shared..], &other[shared..]);
        if shared == 0 || !is_between(own) || !is_between(other) {
            return own.is_empty() && other.is_empty();
        }
    }
}

impl Output {
    pub fn new(printed: impl AsRef<[u8]>) -> Self {
        let text = String::from_utf8_lossy(printed.as_ref());
        let bytes = matches!(text, Cow::Owned(_)).then(|| printed.as_ref().into());
        Self { text: text.into(), bytes, is_real: false }
    }

    /// The same answer, of a puzzle whose answers need not be whole.
    pub fn as_real(self) -> Self {
        Self { is_real: true, ..self }
    }

    fn real(&self) -> Option<f64> {
        self.text().parse().ok().filter(|number: &f64| self.is_real && number.is_finite())
    }

    /// As it was printed, for a checker or a file.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// For showing it, without the white space around it.
    pub fn text(&self) -> &str {
        self.text.trim_ascii()
    }

    /// Whether another is the same, token for token.
    pub fn matches(&self, other: impl AsRef<[u8]>) -> bool {
        have_same_tokens(self.bytes(), other.as_ref())
    }

    /// The same, but a number may be off by `tolerance`, absolute or relative to this one's. That is
    /// the rule of testlib's `doubleCompare`, with its allowance for rounding.
    pub fn is_near(&self, other: &Self, tolerance: f64) -> bool {
        let real = |token: &[u8]| -> Option<f64> {
            str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
        };
        let is_near = |(own, other): (&[u8], &[u8])| match (real(own), real(other)) {
            (Some(own), Some(other)) => {
                (other - own).abs() <= (tolerance + 1e-15) * own.abs().max(1.0)
            }
            _ => own == other,
        };
        let [own, other] = [self, other].map(Self::bytes);
        tokens(own).count() == tokens(other).count() && tokens(own).zip(tokens(other)).all(is_near)
    }

    pub fn number(&self) -> Option<i128> {
        self.text().parse().ok().filter(|number: &i128| number.to_string() == self.text())
    }

    /// The greatest number among its tokens.
    pub fn greatest_number(&self) -> Option<f64> {
        let numbers = self.text().split_ascii_whitespace().filter_map(|token| token.parse().ok());
        numbers.filter(|number: &f64| number.is_finite()).reduce(f64::max)
    }

    /// For a table: its start, and a mark if there is more.
    pub fn first_line(&self) -> String {
        let start: String = self.text().chars().take_while(|c| !c.is_control()).take(30).collect();
        if start.len() < self.text().len() { start + " …" } else { start }
    }

    /// For a sentence: a number as it is, and anything else as [`Output::quoted_start`] has it.
    pub fn brief(&self) -> String {
        let is_number = self.number().is_some() || self.real().is_some();
        if is_number { self.text().to_owned() } else { self.quoted_start() }
    }

    /// Its start, in quotes and with control characters spelt out.
    pub fn quoted_start(&self) -> String {
        const MOST: usize = 60;
        let output = self.text();
        let start: String = output.chars().take(MOST).collect();
        match output.len() {
            0 => "nothing".to_owned(),
            len if len > start.len() => format!("{start:?} and more"),
            _ => format!("{start:?}"),
        }
    }
}

impl AsRef<[u8]> for Output {
    fn as_ref(&self) -> &[u8] {
        self.bytes()
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text())
    }
}

impl Serialize for Output {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fits = |number: &i128| (i64::MIN.into()..=u64::MAX.into()).contains(number);
        match (self.number().filter(fits), self.real()) {
            (Some(number), _) => serializer.serialize_i128(number),
            (None, Some(real)) => serializer.serialize_f64(real),
            (None, None) => serializer.serialize_str(self.text()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Output;

    #[test]
    fn bytes_that_are_no_text_still_differ() {
        let [one, other] = [b"\xb0\xa1 \n", b"\xb0\xa2 \n"].map(Output::new);
        assert!(one.matches(b"\xb0\xa1") && !one.matches(&other));
        assert_eq!(one.bytes(), b"\xb0\xa1 \n");
    }

    #[test]
    fn only_the_white_space_between_tokens_may_differ() {
        let matches = |[own, other]: [&str; 2]| Output::new(own).matches(other);
        let same = [["", " \n"], ["1 2", " 1\r\n2\n"]];
        let other = [["12", "1 2"], ["1", "12"], ["1 2", "1"], ["", "0"], ["1 3", "1 2"]];
        assert_eq!((same.map(matches), other.map(matches)), ([true; 2], [false; 5]));
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_for_numbers_only() {
        let is_near = |[own, other]: [&str; 2]| Output::new(own).is_near(&Output::new(other), 1e-6);
        let near = [["0", "0.000001"], ["3e6", "3000003"], ["Case 1: -0.0", "Case 1: 0"]];
        let far =
            [["0", "0.0000011"], ["3e6", "3000004"], ["1", "1 1"], ["1", "nan"], ["inf", "INF"]];
        assert_eq!((near.map(is_near), far.map(is_near)), ([true; 3], [false; 5]));
    }
}
