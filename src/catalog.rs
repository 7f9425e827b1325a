//! The one list of puzzles, solvers, families and studies, and the lookup of names in it.

#[cfg(feature = "cli")]
mod detect;
#[cfg(feature = "cli")]
mod error;
#[cfg(feature = "cli")]
mod plan;
#[cfg(feature = "cli")]
mod puzzles;
#[cfg(feature = "cli")]
mod select;
#[cfg(feature = "cli")]
mod settings;
mod studies;

#[cfg(feature = "cli")]
pub(crate) use self::{
    detect::{Detected, read_any},
    plan::GivenBoards,
    select::find_solvers,
    settings::Settings,
};
#[cfg(feature = "cli")]
pub use self::{error::SelectError, plan::BenchRequest, puzzles::Catalog};
use crate::generators;
use crate::model::Question;
use crate::puzzles::ice::{self, Ice};
use crate::puzzles::laser::{self, Laser};
use crate::search::{BinaryHeap, BucketRing, FourAryHeap, RadixHeap};
use crate::workbench::Roster;
#[cfg(feature = "cli")]
use crate::{model::Size, workbench::Showcase};

/// The ice maze with its solvers, specimens and families.
pub fn ice() -> Roster<Ice> {
    let roster = Roster::new(ice::rules::oracle)
        .solver(ice::solvers::Bfs)
        .solver(ice::solvers::Dijkstra)
        .solver(ice::solvers::ForwardGraph)
        .solver(ice::solvers::ReverseGraph)
        .solver(ice::solvers::Dial)
        .solver(ice::solvers::Simd::default())
        .solver(ice::solvers::Pathfinding)
        .solver(ice::solvers::Petgraph)
        .solver(ice::solvers::Dijkstra::with_queue::<FourAryHeap>(
            "dijkstra-4ary",
            "Like dijkstra, with a 4-ary heap",
        ))
        .solver(ice::solvers::Dijkstra::with_queue::<RadixHeap>(
            "dijkstra-radix",
            "Like dijkstra, with a radix heap",
        ))
        .solver(ice::solvers::Dijkstra::with_queue::<BucketRing>(
            "dijkstra-buckets",
            "Like dijkstra, with a ring of buckets",
        ))
        .solver(ice::solvers::AStar)
        .solver(ice::solvers::Bidirectional)
        .solver(ice::solvers::PrefixSums)
        .solver(ice::solvers::TwoSlides)
        .solver(ice::solvers::VectorSlides::<BinaryHeap>::new(
            "vector-slides",
            "Like two-slides, but a slide is one vector load",
        ))
        .solver(ice::solvers::VectorSlides::<BucketRing>::new(
            "vector-buckets",
            "Like vector-slides, with a ring of buckets",
        ))
        .family(generators::ice::RANDOM)
        .family(generators::ice::SPARSE)
        .family(generators::ice::DENSE)
        .family(generators::ice::STAIRS)
        .family(generators::ice::RELABEL)
        .family(generators::ice::SNAKE)
        .family(generators::ice::ZEROS)
        .family(generators::ice::CLIFFS)
        .family(generators::ice::SEALED)
        .question(Question::new(
            "On which boards does it pay to build the graph backwards first?",
            "reverse-graph",
            &["dijkstra", "bfs", "forward-graph"],
        ));
    let roster = studies::ice().into_iter().fold(roster, Roster::study);
    #[cfg(feature = "cli")]
    let roster = roster
        .statement(ice::problem::STATEMENT)
        .known_worst(include_str!("../generators/known-worst/ice.jsonl"))
        .showcase(Showcase {
            family: "stairs",
            size: Size::new(167, 22),
            solvers: &["dijkstra", "reverse-graph"],
        });
    ice::specimens::ALL.into_iter().fold(roster, Roster::solver)
}

/// The laser puzzle with its solvers, specimens and families.
pub fn laser() -> Roster<Laser> {
    let roster = Roster::new(laser::rules::oracle)
        .solver(laser::solvers::CellHeap)
        .solver(laser::solvers::Dijkstra)
        .solver(laser::solvers::ZeroOneBfs)
        .solver(laser::solvers::RayBfs)
        .solver(laser::solvers::Bitboard::default())
        .solver(laser::solvers::Pathfinding)
        .solver(laser::solvers::Petgraph)
        .solver(laser::solvers::Dijkstra::with_queue::<FourAryHeap>(
            "dijkstra-4ary",
            "Like dijkstra, with a 4-ary heap",
        ))
        .solver(laser::solvers::Dijkstra::with_queue::<RadixHeap>(
            "dijkstra-radix",
            "Like dijkstra, with a radix heap",
        ))
        .solver(
            laser::solvers::Dijkstra::with_queue::<BucketRing>(
                "dijkstra-buckets",
                "Like dijkstra, with a ring of buckets",
            )
            .linear(),
        )
        .solver(laser::solvers::AStar)
        .solver(laser::solvers::Bidirectional)
        .family(generators::laser::RANDOM)
        .family(generators::laser::SPARSE)
        .family(generators::laser::DENSE)
        .family(generators::laser::CHAIN)
        .family(generators::laser::MAZE)
        .family(generators::laser::ZIGZAG)
        .family(generators::laser::ROOMS);
    let roster = studies::laser().into_iter().fold(roster, Roster::study);
    #[cfg(feature = "cli")]
    let roster = roster
        .statement(laser::problem::STATEMENT)
        .known_worst(include_str!("../generators/known-worst/laser.jsonl"))
        .showcase(Showcase {
            family: "rooms",
            size: Size::new(64, 48),
            solvers: &["dijkstra", "ray-bfs", "bitboard"],
        })
        .specimen_forms(|| laser::specimens::ALL.into_iter().flat_map(|one| one.forms()).collect());
    laser::specimens::ALL.into_iter().fold(roster, Roster::solver)
}

#[cfg(test)]
mod back_ends;
#[cfg(all(test, feature = "cli"))]
mod claims;
