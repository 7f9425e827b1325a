//! The parameters that shape a family's boards, and the values that they have.

use super::{Decimal, Rng};

/// One number that shapes a family's boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// The name in `--set NAME=VALUE`.
    pub name: &'static str,
    /// What it means, with its unit.
    pub about: &'static str,
    /// The value if none is set.
    pub default: Decimal,
    /// The least value.
    pub min: Decimal,
    /// The greatest value.
    pub max: Decimal,
    /// Whether it takes whole numbers only, or tenths too.
    pub is_whole: bool,
}

/// Why a parameter cannot have a value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each variant and field is")]
pub enum ParameterError {
    #[error("the family '{family}' has no parameter '{name}'; it has {valid}")]
    Unknown { family: &'static str, name: String, valid: String },
    #[error("{name}={value} is out of range; in the family '{family}' it is from {min} to {max}")]
    OutOfRange {
        family: &'static str,
        name: &'static str,
        value: Decimal,
        min: Decimal,
        max: Decimal,
    },
    #[error("{name}={value} is not a whole number, as the family '{family}' needs")]
    NotWhole { family: &'static str, name: &'static str, value: Decimal },
}

impl Parameter {
    /// A whole number from `min` to `max`, both included.
    ///
    /// # Panics
    /// If the default is not among them.
    pub const fn new(
        name: &'static str,
        about: &'static str,
        default: u32,
        [min, max]: [u32; 2],
    ) -> Self {
        let (min, max) = (Decimal::whole(min), Decimal::whole(max));
        Self { name, about, default: min, min, max, is_whole: true }
            .with_default(Decimal::whole(default))
    }

    /// The same parameter, which takes tenths as well.
    pub const fn with_tenths(self) -> Self {
        Self { is_whole: false, ..self }
    }

    /// The same parameter with another default.
    ///
    /// # Panics
    /// If that is out of its range.
    pub const fn with_default(self, default: Decimal) -> Self {
        assert!(self.holds(default), "a parameter's default is within its range");
        Self { default, ..self }
    }

    const fn holds(&self, value: Decimal) -> bool {
        self.min.in_tenths() <= value.in_tenths() && value.in_tenths() <= self.max.in_tenths()
    }

    /// A value for fuzzing. Low ones come most often, since high ones mostly give dull boards.
    fn random(&self, rng: &mut Rng) -> Decimal {
        let step = if self.is_whole { 10 } else { 1 };
        let steps = (self.max.in_tenths() - self.min.in_tenths()) as usize / step;
        let above = match rng.below(8) {
            0 => 0,
            1 => steps,
            2..5 => rng.between(0, steps),
            _ => rng.between(0, steps.min(200 / step)),
        };
        let tenths = self.min.in_tenths() as usize + above * step;
        u32::try_from(tenths).map_or(self.max, Decimal::tenths)
    }
}

/// The value of each of a family's parameters.
#[derive(Clone, Copy, Debug)]
pub struct Values {
    parameters: &'static [Parameter],
    /// In the same order. It is `None` where nothing was set.
    set: [Option<Decimal>; Self::MOST],
}

impl Values {
    /// The most parameters that a family can have.
    const MOST: usize = 8;

    pub const fn defaults(parameters: &'static [Parameter]) -> Self {
        assert!(parameters.len() <= Self::MOST, "a family has at most 8 parameters");
        Self { parameters, set: [None; Self::MOST] }
    }

    /// A parameter's value without its tenths.
    ///
    /// # Panics
    /// If the family has none of that name.
    pub fn whole(&self, name: &str) -> usize {
        self.tenths(name) / 10
    }

    /// A parameter's value times ten. For a percentage, that is how many in a thousand.
    ///
    /// # Panics
    /// If the family has none of that name.
    pub fn tenths(&self, name: &str) -> usize {
        let found = self.iter().find(|(parameter, _)| parameter.name == name);
        found.unwrap_or_else(|| panic!("there is no parameter {name}")).1.in_tenths() as usize
    }

    /// Whether a parameter has its default.
    pub fn is_default(&self, name: &str) -> bool {
        self.changed().all(|(parameter, _)| parameter.name != name)
    }

    pub fn parameters(&self) -> &'static [Parameter] {
        self.parameters
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Parameter, Decimal)> + use<> {
        let value = |(parameter, set): (&'static Parameter, Option<Decimal>)| {
            (parameter, set.unwrap_or(parameter.default))
        };
        self.parameters.iter().zip(self.set).map(value)
    }

    /// Those that are not the default.
    pub fn changed(&self) -> impl Iterator<Item = (&'static Parameter, Decimal)> + use<> {
        self.iter().filter(|(parameter, value)| *value != parameter.default)
    }

    pub fn with(
        mut self,
        family: &'static str,
        name: &str,
        value: Decimal,
    ) -> Result<Self, ParameterError> {
        let Some(index) = self.parameters.iter().position(|other| other.name == name) else {
            let names: Vec<&str> = self.parameters.iter().map(|other| other.name).collect();
            let valid = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return Err(ParameterError::Unknown { family, name: name.to_owned(), valid });
        };
        let parameter @ Parameter { name, min, max, .. } = self.parameters[index];
        if !parameter.holds(value) {
            return Err(ParameterError::OutOfRange { family, name, value, min, max });
        } else if parameter.is_whole && !value.is_whole() {
            return Err(ParameterError::NotWhole { family, name, value });
        }
        self.set[index] = Some(value);
        Ok(self)
    }

    /// The same values, with about half of those that are not set drawn at random.
    pub fn varied(mut self, rng: &mut Rng) -> Self {
        for (parameter, set) in self.parameters.iter().zip(&mut self.set) {
            *set = set.or_else(|| rng.chance(50).then(|| parameter.random(rng)));
        }
        self
    }
}
