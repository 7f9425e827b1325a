//! The walking solvers, one idea to a file.
//!
//! Each sets up its arrays in [`Solver::prepare`](slidebench_model::Solver::prepare), and solves a
//! single board by preparing it and asking one query.

mod a_star;
mod bidirectional;
mod dijkstra;
mod frontier;
mod hierarchy;
mod jps;
mod jps_plus;
mod jumping;
mod landmarks;
mod pathfinding;
mod stepping;

pub use self::pathfinding::Pathfinding;
pub use a_star::AStar;
pub use bidirectional::Bidirectional;
pub use dijkstra::Dijkstra;
pub use hierarchy::Hierarchy;
pub use jps::Jps;
pub use jps_plus::JpsPlus;
pub use landmarks::Landmarks;
