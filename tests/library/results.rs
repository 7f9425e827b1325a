//! Seeded properties of the results reader.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use slidebench::results::Results;

use crate::disguises::seeded;
use crate::workdir::Workdir;

const FORMAT_1: &str = include_str!("../fixtures/format-1/results.json");

/// Whether the bytes are results. If they are, they must read back as they are written.
fn opens(bytes: &[u8]) -> bool {
    let parse = |bytes: &[u8]| Results::parse(bytes, Path::new("results.json")).ok();
    parse(bytes)
        .inspect(|results| assert_eq!(parse(results.to_json().as_bytes()).as_ref(), Some(results)))
        .is_some()
}

fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().take(4).for_each(|item| leaves(item, found)),
        Value::Object(items) => items.values_mut().for_each(|item| leaves(item, found)),
        leaf => found.push(leaf),
    }
}

/// The fixture with some numbers and names changed to extreme ones.
fn odd_results(most_changes: usize) -> impl Strategy<Value = String> {
    let numbers =
        select(vec![json!(1), json!(2), json!(255), json!(50_000), json!(u64::MAX), json!(0)]);
    let names = select(vec![json!(""), json!("dijkstra"), json!("<\u{0}한"), json!("over-budget")]);
    prop::collection::vec((any::<Index>(), numbers, names), 1..most_changes).prop_map(|changes| {
        let mut results: Value = serde_json::from_str(FORMAT_1).unwrap();
        let mut found = Vec::new();
        leaves(&mut results, &mut found);
        for (at, number, name) in changes {
            let leaf = at.get_mut(&mut found);
            **leaf = if leaf.is_string() { name } else { number };
        }
        results.to_string()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_bytes_make_the_reader_panic(text in odd_results(3), at: Index, byte: u8, noise: Vec<u8>) {
        let mut bytes = text.into_bytes();
        opens(&bytes);
        assert!(!opens(&bytes[..at.index(bytes.len())]) && !opens(&noise));
        *at.get_mut(&mut bytes) = byte;
        opens(&bytes);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    #[ignore = "takes long"]
    fn whatever_opens_can_be_drawn_and_compared(text in odd_results(8)) {
        let workdir = Workdir::new();
        workdir.write("odd/results.json", &text).write("usual/results.json", FORMAT_1);
        workdir.run("report odd").exits(if opens(text.as_bytes()) { 0 } else { 2 });
        assert!(workdir.run("compare usual odd").code <= 3);
    }
}
