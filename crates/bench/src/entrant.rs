//! The solvers of a run, under the names that their rows have.

use slidebench_model::Kind;

/// A solver as it is entered. One that is entered twice is `name` and `name#2`.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub kind: Kind,
    /// Its index in the puzzle, or among the programs.
    pub solver: usize,
    /// Whether it is the solver of that name in the other build of a run.
    pub in_baseline: bool,
}

impl Entrant {
    pub(crate) fn new(name: &str, kind: Kind, solver: usize) -> Self {
        Self { name: name.to_owned(), kind, solver, in_baseline: false }
    }
}

/// The chosen ones of `all`, in that order, each under a name of its own.
pub fn enter(all: &[Entrant], chosen: &[usize]) -> Vec<Entrant> {
    let entrant = |(place, &solver): (usize, &usize)| -> Entrant {
        let own = all[solver].clone();
        match chosen[..=place].iter().filter(|&&other| all[other].name == own.name).count() {
            1 => own,
            count => Entrant { name: format!("{}#{count}", own.name), ..own },
        }
    };
    chosen.iter().enumerate().map(entrant).collect()
}
