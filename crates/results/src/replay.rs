//! A replay as a results file and a page hold it.

use std::io::{self, BufReader, Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use slidebench_model::Replay;

/// A replay in a results file unpacks to a few megabytes.
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
/// A longer text is compressed less well, since the usual level would take many seconds.
const LONG_BYTES: usize = 4 << 20;

/// Its JSON, compressed by zlib, in base64. A browser unpacks that with no library.
pub fn packed(replay: &Replay) -> String {
    let pack = || -> io::Result<Vec<u8>> {
        let text = serde_json::to_vec(replay)?;
        let level =
            if text.len() > LONG_BYTES { Compression::new(2) } else { Compression::default() };
        let mut encoder = ZlibEncoder::new(Vec::new(), level);
        encoder.write_all(&text)?;
        encoder.finish()
    };
    BASE64_STANDARD.encode(pack().expect("plain data is written to memory"))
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
    serializer.serialize_str(&packed(replay))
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
