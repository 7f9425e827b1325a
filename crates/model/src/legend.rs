//! What a picture needs to know of a puzzle, in a form that a results file can hold.

use serde::{Deserialize, Serialize};

use super::{Role, Spec, Tile};

/// The kinds of cell, and how a route is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Legend {
    pub keys: Vec<Key>,
    /// Whether a route has a mirror at each turn.
    pub pays_for_turns: bool,
}

/// One kind of cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub symbol: char,
    pub name: String,
    pub role: KeyRole,
    pub colour: [u8; 3],
}

/// A [`Role`], without the number of markers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KeyRole {
    Floor,
    Obstacle,
    Marker,
}

impl Legend {
    pub fn of(spec: &Spec) -> Self {
        let key = |&Tile { symbol, name, role, colour, .. }: &Tile| Key {
            symbol: symbol.into(),
            name: name.to_owned(),
            role: match role {
                Role::Floor => KeyRole::Floor,
                Role::Obstacle => KeyRole::Obstacle,
                Role::Marker(_) => KeyRole::Marker,
            },
            colour,
        };
        Self { keys: spec.tiles.iter().map(key).collect(), pays_for_turns: spec.pays_for_turns }
    }

    pub fn key(&self, symbol: u8) -> Option<&Key> {
        self.keys.iter().find(|key| key.symbol == char::from(symbol))
    }
}
