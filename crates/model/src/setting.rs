//! Values that a user gives to a parameter by its name: one, or several to compare.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Decimal, DecimalError};

/// One value for a parameter. As text it is `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setting {
    /// The parameter's name.
    pub name: String,
    /// Its value.
    pub value: Decimal,
}

/// Several values for a parameter. As text it is `NAME=V1,V2,...`.
///
/// ```
/// use slidebench::model::Sweep;
///
/// assert_eq!("rocks=5,1,2".parse(), Ok(Sweep::new("rocks", [1, 2, 5])));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub name: String,
    /// In rising order, and each once.
    pub values: Vec<Decimal>,
}

/// Why some text is no [`Setting`] or no [`Sweep`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// It lacks the name or the equals sign. This has an example of the right form.
    #[error("give the parameter's name and an equals sign, as in {0}")]
    Malformed(&'static str),
    /// A setting has a list of values.
    #[error("a setting has one value, with a point for its tenths; `bench --sweep` takes a list")]
    SeveralValues,
    /// A value is no number.
    #[error(transparent)]
    Value(#[from] DecimalError),
}

impl Setting {
    /// A value for the parameter of this name.
    pub fn new(name: &str, value: impl Into<Decimal>) -> Self {
        Self { name: name.to_owned(), value: value.into() }
    }
}

impl Sweep {
    /// Values for the parameter of this name, in any order.
    ///
    /// # Panics
    /// If there are none.
    pub fn new(name: &str, values: impl IntoIterator<Item = impl Into<Decimal>>) -> Self {
        let mut values: Vec<Decimal> = values.into_iter().map(Into::into).collect();
        assert!(!values.is_empty(), "the sweep of {name} has no values");
        values.sort_by_key(|&value| value);
        values.dedup();
        Self { name: name.to_owned(), values }
    }
}

fn name_and_rest<'a>(text: &'a str, example: &'static str) -> Result<[&'a str; 2], SettingError> {
    let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    parts.map(|(name, rest)| [name.trim(), rest]).ok_or(SettingError::Malformed(example))
}

impl FromStr for Setting {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        match name_and_rest(text, "rocks=5")? {
            [_, values] if values.contains(',') => Err(SettingError::SeveralValues),
            [name, value] => Ok(Self::new(name, value.parse::<Decimal>()?)),
        }
    }
}

impl FromStr for Sweep {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let [name, values] = name_and_rest(text, "rocks=1,2,5")?;
        let values = values.trim_end_matches(',').split(',').map(str::parse);
        Ok(Self::new(name, values.collect::<Result<Vec<Decimal>, _>>()?))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

/// A family's name with the settings that are not its defaults, as in `random goal=20 rocks=5`.
pub fn label(family: &str, changed: impl Iterator<Item = Setting>) -> String {
    let mut changed: Vec<Setting> = changed.collect();
    changed.sort_by_key(Setting::clone);
    changed.iter().fold(family.to_owned(), |label, setting| format!("{label} {setting}"))
}
