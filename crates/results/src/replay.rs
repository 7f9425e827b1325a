//! Recorded searches on one board, which the explorer replays.

use std::io::{self, BufReader, BufWriter, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Legend;
use slidebench_model::{Grid, Pos, Recording, as_rows};

/// A replay in a results file unpacks to a few megabytes.
const MOST_UNPACKED_BYTES: u64 = 256 << 20;

/// Several solvers' searches on one board. A tick is the same number of steps in all of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub title: String,
    pub legend: Legend,
    #[serde(with = "as_rows")]
    pub board: Grid,
    pub steps_per_tick: u32,
    pub searches: Vec<Search>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub solver: String,
    pub idea: String,
    /// How it failed, if it did.
    pub failure: Option<String>,
    /// Whether its expansions and its queue are seen. A library may hide them.
    pub counts_expansions: bool,
    pub counts_queue: bool,
    /// Its first cell, its turns and its last cell, or nothing if it gave no route.
    pub route: Vec<Pos>,
    pub recording: Recording,
}

impl Search {
    /// Its scans, expansions and pushes.
    pub fn counts(&self) -> [u64; 3] {
        let Recording { scanned, expanded, pushed, .. } = &self.recording;
        [scanned, expanded, pushed].map(|ticks| ticks.iter().copied().map(u64::from).sum())
    }
}

impl Replay {
    /// Its JSON, compressed by zlib, in base64. A browser unpacks that with no library.
    pub fn packed(&self) -> String {
        let pack = || -> io::Result<Vec<u8>> {
            let mut writer = BufWriter::new(ZlibEncoder::new(Vec::new(), Compression::default()));
            serde_json::to_writer(&mut writer, self)?;
            writer.into_inner()?.finish()
        };
        BASE64_STANDARD.encode(pack().expect("plain data is written to memory"))
    }

    pub fn search(&self, solver: &str) -> Option<&Search> {
        self.searches.iter().find(|search| search.solver == solver)
    }
}

/// The replay that a run keeps for one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplayEntry {
    pub puzzle: String,
    /// The family of its board.
    pub family: String,
    #[serde(serialize_with = "pack", deserialize_with = "unpack")]
    pub replay: Replay,
}

fn pack<S: Serializer>(replay: &Replay, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&replay.packed())
}

fn unpack<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Replay, D::Error> {
    let damaged = |cause: &dyn std::fmt::Display| D::Error::custom(format!("in a replay, {cause}"));
    let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?);
    let bytes = bytes.map_err(|cause| damaged(&cause))?;
    let text = BufReader::new(ZlibDecoder::new(bytes.as_slice()).take(MOST_UNPACKED_BYTES));
    let replay: Replay = serde_json::from_reader(text).map_err(|cause| damaged(&cause))?;
    let cells = replay.board.size().cells();
    if replay.searches.iter().all(|search| search.recording.fits(cells)) {
        Ok(replay)
    } else {
        Err(damaged(&"a recording does not fit its board"))
    }
}
