//! A study: a question about a few solvers, and the boards that answer it.

use super::{Decimal, Setting, Size, Sweep};

/// A question that a full run answers with one figure and a sentence or two.
///
/// With a sweep or with several sizes, each solver is held against the first one. Without, each is
/// held against the one before it, which suits a row of solvers that change one thing at a time.
///
/// ```
/// use slidebench::model::Study;
///
/// let study = Study::new("holes", "Do holes help bfs?", &["dijkstra", "bfs"])
///     .family("dense")
///     .set("goal", 50)
///     .sweep("holes", [0, 1, 2]);
/// slidebench::catalog::ice().study(study);
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    pub name: &'static str,
    pub question: &'static str,
    pub solvers: Vec<String>,
    pub families: Vec<String>,
    pub sizes: Vec<Size>,
    pub settings: Vec<Setting>,
    pub sweeps: Vec<Sweep>,
    pub queries: Option<usize>,
}

impl Study {
    /// A study at the judge's size, on the first family that has its parameters.
    ///
    /// # Panics
    /// Unless there are two to five solvers. One figure cannot show more.
    pub fn new(name: &'static str, question: &'static str, solvers: &[&str]) -> Self {
        assert!((2..=5).contains(&solvers.len()), "the study {name} needs two to five solvers");
        Self {
            name,
            question,
            solvers: solvers.iter().map(|&solver| solver.to_owned()).collect(),
            families: Vec::new(),
            sizes: Vec::new(),
            settings: Vec::new(),
            sweeps: Vec::new(),
            queries: None,
        }
    }

    /// Runs it on this family. It can be called again, for one more.
    pub fn family(mut self, name: &str) -> Self {
        self.families.push(name.to_owned());
        self
    }

    /// Runs it on square boards with these sides.
    pub fn sides(self, sides: impl IntoIterator<Item = usize>) -> Self {
        Self { sizes: sides.into_iter().map(Size::square).collect(), ..self }
    }

    /// Asks so many queries on each map, after the solvers have prepared it. Without a sweep or
    /// several sizes, the study then says when each preparation has paid for itself.
    ///
    /// # Panics
    /// If `count` is 0.
    pub fn queries(self, count: usize) -> Self {
        assert!(count > 0, "the study {} needs at least one query", self.name);
        Self { queries: Some(count), ..self }
    }

    /// Gives a parameter one value.
    pub fn set(mut self, name: &str, value: impl Into<Decimal>) -> Self {
        self.settings.push(Setting::new(name, value));
        self
    }

    /// Runs it at each value of a parameter. The first sweep is the figure's axis, and a second
    /// gives a panel for each of its values.
    pub fn sweep(
        mut self,
        name: &str,
        values: impl IntoIterator<Item = impl Into<Decimal>>,
    ) -> Self {
        self.sweeps.push(Sweep::new(name, values));
        self
    }
}
