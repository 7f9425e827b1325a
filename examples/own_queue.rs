//! A priority queue of your own, as a solver for both puzzles and in a study of its own:
//! `cargo run --release --example own_queue -- bench --study tree`.

use std::collections::BTreeMap;

use slidebench::catalog::Catalog;
use slidebench::model::Study;
use slidebench::puzzles::{ice, laser};
use slidebench::search::{Entry, Queue};

/// A search tree with a list of states for each cost.
#[derive(Default)]
struct Tree {
    states: BTreeMap<u32, Vec<usize>>,
    len: usize,
}

impl Queue for Tree {
    fn with_span(_span: u32) -> Self {
        Self::default()
    }

    fn push(&mut self, cost: u32, state: usize) {
        self.states.entry(cost).or_default().push(state);
        self.len += 1;
    }

    fn pop(&mut self) -> Option<Entry> {
        let mut least = self.states.first_entry()?;
        let entry = Entry { cost: *least.key(), state: least.get_mut().pop()? };
        if least.get().is_empty() {
            least.remove();
        }
        self.len -= 1;
        Some(entry)
    }

    fn len(&self) -> usize {
        self.len
    }
}

const NAME: &str = "dijkstra-tree";
const IDEA: &str = "Like dijkstra, with a search tree of costs";

fn main() -> std::process::ExitCode {
    let study = Study::new("tree", "Is a search tree a good queue?", &["dijkstra", NAME])
        .sweep("rocks", [2, 10, 20]);
    let catalog = Catalog::standard()
        .with_solver(ice::solvers::Dijkstra::with_queue::<Tree>(NAME, IDEA))
        .with_solver(laser::solvers::Dijkstra::with_queue::<Tree>(NAME, IDEA))
        .with_study("ice", study);
    slidebench::cli::main(&catalog)
}

#[test]
fn conforms() {
    slidebench::catalog::ice()
        .assert_conforms(ice::solvers::Dijkstra::with_queue::<Tree>(NAME, IDEA));
}
