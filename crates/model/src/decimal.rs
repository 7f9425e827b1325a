//! The value of a parameter.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A number with at most one decimal place. It is exact, so that it names the same board everywhere.
///
/// ```
/// use slidebench::model::Decimal;
///
/// assert_eq!("0.30".parse(), Ok(Decimal::tenths(3)));
/// assert_eq!(Decimal::from(12).to_string(), "12");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Decimal(i64);

/// Why some text is no [`Decimal`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a number with at most one decimal place, such as 5 or 0.5")]
pub struct DecimalError(String);

impl Decimal {
    /// A whole number.
    pub const fn whole(number: u32) -> Self {
        Self(10 * number as i64)
    }

    /// So many tenths.
    pub const fn tenths(tenths: u32) -> Self {
        Self(tenths as i64)
    }

    /// A whole number of either sign, if it is small enough to be read back from its text.
    pub fn from_whole(number: i64) -> Option<Self> {
        Self::from_f64(number as f64)
    }

    /// It is `None` if it has tenths.
    pub fn to_whole(self) -> Option<i64> {
        self.is_whole().then_some(self.0 / 10)
    }

    pub(crate) const fn in_tenths(self) -> i64 {
        self.0
    }

    pub const fn is_whole(self) -> bool {
        self.0 % 10 == 0
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 10.0
    }

    fn from_f64(number: f64) -> Option<Self> {
        let tenths = (10.0 * number).round();
        let is_exact = (tenths - 10.0 * number).abs() < 1e-6 && tenths.abs() < 1e15;
        is_exact.then_some(Self(tenths as i64))
    }
}

impl From<u32> for Decimal {
    fn from(number: u32) -> Self {
        Self::whole(number)
    }
}

impl FromStr for Decimal {
    type Err = DecimalError;

    fn from_str(text: &str) -> Result<Self, DecimalError> {
        let number = text.trim().trim_end_matches('%').parse().ok();
        number.and_then(Self::from_f64).ok_or_else(|| DecimalError(text.to_owned()))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_whole() {
            serializer.serialize_i64(self.0 / 10)
        } else {
            serializer.serialize_f64(self.to_f64())
        }
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        Self::from_f64(number)
            .ok_or_else(|| serde::de::Error::custom(DecimalError(number.to_string())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_reads_back_from_its_text_and_its_json() {
        for value in (0..2000).chain([499_999, u32::MAX]).map(Decimal::tenths) {
            assert_eq!(value.to_string().parse(), Ok(value));
            let json = serde_json::to_string(&value).unwrap();
            assert_eq!((serde_json::from_str(&json).ok(), json), (Some(value), value.to_string()));
        }
    }

    #[test]
    fn takes_numbers_as_people_type_them_and_nothing_else() {
        for text in ["5", "5.0", " 5", "+5", "5%", "05"] {
            assert_eq!(text.parse(), Ok(Decimal::whole(5)), "{text}");
        }
        for text in ["", "five", "0.25", "NaN", "inf", "1e99", "5x"] {
            assert!(text.parse::<Decimal>().is_err(), "{text}");
        }
    }
}
