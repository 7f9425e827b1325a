//! Reading a file in the format of callgrind, as its manual gives it.

use std::collections::BTreeMap;

use slidebench_results::{FunctionCost, Profile};

/// The events that make up each of [`Profile::each`].
const EVENTS: [&[&str]; 4] =
    [&["Ir"], &["I1mr", "D1mr", "D1mw"], &["ILmr", "DLmr", "DLmw"], &["Bcm", "Bim"]];
/// A row names at most so many functions, and none with under this share of its instructions.
const MOST_FUNCTIONS: usize = 5;
const LEAST_SHARE: f64 = 0.02;

/// The counts of a whole file.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Costs {
    totals: [u64; 4],
    /// Each function's own instructions.
    functions: BTreeMap<String, u64>,
}

impl Costs {
    /// The file must have names in full, and a line number as the only position. It is `None` if
    /// it is not whole.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let header = |key: &str| text.lines().find_map(|line| line.strip_prefix(key));
        let events: Vec<&str> = header("events:")?.split_whitespace().collect();
        let totals = header("totals:")?.split_whitespace().map(|number| number.parse().ok());
        let totals: Vec<u64> = totals.collect::<Option<_>>()?;
        let total = |wanted: &[&str]| -> u64 {
            let own = events.iter().zip(&totals).filter(|(event, _)| wanted.contains(event));
            own.map(|(_, count)| count).sum()
        };
        let column = 1 + events.iter().position(|&event| event == "Ir")?;
        let mut costs = Self { totals: EVENTS.map(total), functions: BTreeMap::new() };
        let (mut lines, mut function) = (text.lines(), "");
        while let Some(line) = lines.next() {
            if let Some(name) = line.strip_prefix("fn=") {
                function = name;
            } else if line.starts_with("calls=") {
                // The next line has the cost of the function that is called.
                lines.next();
            } else if line.starts_with(|c: char| c.is_ascii_digit()) {
                let count: u64 = line.split_whitespace().nth(column).unwrap_or("0").parse().ok()?;
                *costs.functions.entry(function.to_owned()).or_default() += count;
            }
        }
        Some(costs)
    }

    /// What is left when those of another run are taken away.
    pub(crate) fn less(mut self, other: &Self) -> Self {
        for (own, theirs) in self.totals.iter_mut().zip(other.totals) {
            *own = own.saturating_sub(theirs);
        }
        for (name, own) in &mut self.functions {
            *own = own.saturating_sub(other.functions.get(name).copied().unwrap_or(0));
        }
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.totals[0] == 0
    }

    /// The mean for one of so many solves.
    pub(crate) fn profile(&self, solves: u64) -> Profile {
        let [instructions, l1_misses, last_level_misses, mispredictions] =
            self.totals.map(|total| (total + solves / 2) / solves);
        Profile { instructions, l1_misses, last_level_misses, mispredictions }
    }

    /// The same for the functions with the most instructions.
    pub(crate) fn functions(&self, solves: u64) -> Vec<FunctionCost> {
        let least = LEAST_SHARE * self.totals[0] as f64;
        let mut all: Vec<(&String, &u64)> = self.functions.iter().collect();
        all.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let large =
            all.into_iter().take(MOST_FUNCTIONS).filter(|&(_, &count)| count as f64 > least);
        large
            .map(|(name, count)| FunctionCost { name: name.clone(), instructions: count / solves })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "# callgrind format\npositions: line\n\
        events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Bc Bcm Bi Bim\n\n\
        fn=outer\n0 20 1 1 1\ncfn=inner\ncalls=1 0\n0 180 9\n7\n\n\
        fn=inner\n3 100\nfi=other.rs\n4 80 9\n\n\
        totals: 200 10 1 2 4 6 2 2 0 50 8\n";

    #[test]
    fn a_call_is_not_the_callers_own_and_missing_numbers_are_zero() {
        let costs = Costs::parse(FILE).unwrap();
        assert_eq!(costs.profile(2).each(), [100, 6, 2, 4]);
        let functions = costs.functions(2).into_iter().map(|own| (own.name, own.instructions));
        assert_eq!(Vec::from_iter(functions), [("inner".into(), 90), ("outer".into(), 10)]);
        assert!(costs.less(&Costs::parse(FILE).unwrap()).is_empty());
    }

    #[test]
    fn a_file_that_is_cut_short_has_no_counts() {
        assert_eq!(Costs::parse(&FILE[..FILE.find("totals").unwrap()]), None);
    }
}
