//! The values of a TOML file, each with its place, so that a mistake can be pointed at.

use std::ops::{Range, RangeInclusive};

use toml::de::{DeTable, DeValue};

use super::{Cause, Located};

/// An unknown key counts as a typo if its similarity to a known key is at least this.
const LIKENESS: f64 = 0.75;
/// The most entries of a list or a table. Many rules hold each entry against every other.
pub(super) const MOST_ENTRIES: usize = 1000;

#[derive(Clone)]
pub(super) struct Value<'a> {
    /// The key that it stands under.
    pub(super) key: &'a str,
    key_start: usize,
    pub(super) span: Range<usize>,
    value: &'a DeValue<'a>,
}

/// A table's values, in the order of the file.
pub(super) struct Table<'a> {
    start: usize,
    pub(super) values: Vec<Value<'a>>,
}

impl<'a> Table<'a> {
    pub(super) fn new(table: &'a DeTable<'a>, start: usize) -> Self {
        let mut values = Vec::from_iter(table.iter().map(|(key, value)| Value {
            key: key.get_ref(),
            key_start: key.span().start,
            span: value.span(),
            value: value.get_ref(),
        }));
        values.sort_by_key(|value| value.key_start);
        Self { start, values }
    }

    /// The table, if it has no other keys than these.
    pub(super) fn only(self, keys: &[&'static str]) -> Result<Self, Located> {
        let Some(unknown) = self.values.iter().find(|value| !keys.contains(&value.key)) else {
            return Ok(self);
        };
        let likeness = |known: &str| strsim::jaro_winkler(&unknown.key.to_lowercase(), known);
        let nearest = keys.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let key = unknown.key.to_owned();
        Err(unknown.at_key(match nearest.filter(|known| likeness(known) >= LIKENESS) {
            Some(nearest) => Cause::Misspelt { key, nearest },
            None => Cause::UnknownKey { key, known: keys.join(", ") },
        }))
    }

    pub(super) fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.values.iter().find(|value| value.key == key)
    }

    pub(super) fn need(&self, key: &'static str) -> Result<&Value<'a>, Located> {
        self.get(key).ok_or(Located { offset: self.start, cause: Cause::Missing(key) })
    }

    /// What a function makes of a key's value, if the key is there.
    pub(super) fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Value<'a>) -> Result<T, Located>,
    ) -> Result<Option<T>, Located> {
        self.get(key).map(read).transpose()
    }
}

impl<'a> Value<'a> {
    pub(super) fn at(&self, cause: impl Into<Cause>) -> Located {
        Located { offset: self.span.start, cause: cause.into() }
    }

    pub(super) fn at_key(&self, cause: impl Into<Cause>) -> Located {
        Located { offset: self.key_start, cause: cause.into() }
    }

    /// The error for a value that is not what `wanted` describes.
    pub(super) fn is_not(&self, wanted: &'static str) -> Located {
        self.at(Cause::Type { key: self.key.to_owned(), wanted })
    }

    /// A string. A number is taken as its digits, since people leave out the quotes of `"-1"`.
    pub(super) fn text(&self) -> Result<String, Located> {
        let digits = || self.whole().ok().map(|number| number.to_string());
        let text = self.value.as_str().map(str::to_owned).or_else(digits);
        text.ok_or_else(|| self.is_not("text in quotes"))
    }

    pub(super) fn is_text(&self) -> bool {
        self.value.is_str()
    }

    /// A number of any kind.
    pub(super) fn real(&self) -> Option<f64> {
        let real = self.value.as_float().and_then(|number| number.as_str().parse().ok());
        real.or_else(|| self.whole().ok().map(|whole| whole as f64))
    }

    /// Refuses a list or a table that is too long.
    pub(super) fn check_length(&self) -> Result<(), Located> {
        let of_table = || self.value.as_table().map_or(0, DeTable::len);
        self.check_count(self.value.as_array().map_or_else(of_table, |items| items.len()))
    }

    pub(super) fn check_count(&self, found: usize) -> Result<(), Located> {
        let key = self.key.to_owned();
        if found > MOST_ENTRIES { Err(self.at(Cause::TooMany { key, found })) } else { Ok(()) }
    }

    /// A whole number, which may be written like `1e9`.
    pub(super) fn whole(&self) -> Result<i64, Located> {
        let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < i64::MAX as f64;
        let number = match self.value {
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix()).ok(),
            DeValue::Float(number) => {
                number.as_str().parse().ok().filter(is_whole).map(|at| at as i64)
            }
            _ => None,
        };
        number.ok_or_else(|| self.is_not("a whole number that fits in 64 bits"))
    }

    pub(super) fn whole_within(&self, allowed: RangeInclusive<i64>) -> Result<i64, Located> {
        let (number, key) = (self.whole()?, self.key.to_owned());
        let (least, most) = allowed.into_inner();
        let mistake = || self.at(Cause::OutOfRange { key, least, most });
        Some(number).filter(|number| (least..=most).contains(number)).ok_or_else(mistake)
    }

    pub(super) fn flag(&self) -> Result<bool, Located> {
        self.value.as_bool().ok_or_else(|| self.is_not("true or false"))
    }

    /// `[least, most]`, or one number for both.
    pub(super) fn range(
        &self,
        allowed: RangeInclusive<i64>,
    ) -> Result<RangeInclusive<i64>, Located> {
        let [least, most] = match self.items().as_deref() {
            Some([least, most]) if least.is_text() || most.is_text() => {
                return Err(self.at(Cause::NoExpression));
            }
            Some([least, most]) => [least, most].map(|end| end.whole_within(allowed.clone())),
            None if self.whole().is_ok() => [(); 2].map(|()| self.whole_within(allowed.clone())),
            _ => return Err(self.is_not("a range such as [1, 100], or one number")),
        };
        Some(least?..=most?).filter(|at| !at.is_empty()).ok_or_else(|| self.at(Cause::Backwards))
    }

    /// It is `None` if this is no list.
    pub(super) fn items(&self) -> Option<Vec<Self>> {
        let item = |at: &'a toml::Spanned<DeValue<'a>>| Self {
            span: at.span(),
            value: at.get_ref(),
            ..self.clone()
        };
        Some(self.value.as_array()?.iter().map(item).collect())
    }

    pub(super) fn table(&self, example: &'static str) -> Result<Table<'a>, Located> {
        let table = self.value.as_table().ok_or_else(|| self.is_not(example))?;
        Ok(Table::new(table, self.span.start))
    }
}
