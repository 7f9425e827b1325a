//! An answer as it is printed.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// An answer of any form, without the white space around it. In JSON it is a number if it is one
/// and nothing else, and otherwise its text.
#[derive(Clone, Debug)]
pub struct Output(Arc<str>);

impl Output {
    pub fn new(text: &str) -> Self {
        Self(text.trim().into())
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Whether a text is the same, token for token.
    pub fn matches(&self, text: &str) -> bool {
        self.0.split_ascii_whitespace().eq(text.split_ascii_whitespace())
    }

    pub fn number(&self) -> Option<i128> {
        self.0.parse().ok().filter(|number: &i128| *number.to_string() == *self.0)
    }

    /// The greatest number among its tokens.
    pub fn greatest_number(&self) -> Option<f64> {
        let numbers = self.0.split_ascii_whitespace().filter_map(|token| token.parse().ok());
        numbers.filter(|number: &f64| number.is_finite()).reduce(f64::max)
    }

    /// For a table: its start, and a mark if there is more.
    pub fn first_line(&self) -> String {
        let start: String = self.0.chars().take_while(|c| !c.is_control()).take(30).collect();
        if start.len() < self.0.len() { start + " …" } else { start }
    }

    /// For a sentence: a number as it is, and anything else as [`quoted_start`] has it.
    pub fn brief(&self) -> String {
        self.number().map_or_else(|| quoted_start(&self.0), |number| number.to_string())
    }
}

/// The start of an output, in quotes and with control characters spelt out.
pub fn quoted_start(output: &str) -> String {
    const MOST: usize = 60;
    let output = output.trim();
    let start: String = output.chars().take(MOST).collect();
    match output.len() {
        0 => "nothing".to_owned(),
        len if len > start.len() => format!("{start:?} and more"),
        _ => format!("{start:?}"),
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Serialize for Output {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fits = |number: &i128| (i64::MIN.into()..=u64::MAX.into()).contains(number);
        match self.number().filter(fits) {
            Some(number) => serializer.serialize_i128(number),
            None => serializer.serialize_str(&self.0),
        }
    }
}
