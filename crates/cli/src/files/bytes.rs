//! Reading a file or standard input, up to the size that a board can have.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::error::LoadError;
use super::notice::{Notice, Notify};
use slidebench_model::{MAX_TEXT_BYTES, ReadError, check_extent};

/// The path that means standard input.
pub(crate) const STDIN: &str = "-";

pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new(STDIN) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file or of standard input. More than [`MAX_TEXT_BYTES`] are refused.
pub(crate) fn bytes_of(path: &Path, notify: Notify) -> Result<Vec<u8>, LoadError> {
    let read = if path == Path::new(STDIN) { read_stdin(notify) } else { read_file(path) };
    read.map_err(|cause| LoadError::Unreadable { file: name_of(path), cause })
}

fn read_stdin(notify: Notify) -> io::Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        notify(Notice::WaitsForTerminal);
    }
    read_stream(io::stdin().lock())
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    match file.metadata()?.len() {
        // Pipes and devices have no length.
        0 => read_stream(file),
        len if len > MAX_TEXT_BYTES as u64 => Err(io::Error::other(ReadError::TooLong)),
        len => {
            let mut text = Vec::with_capacity(len as usize);
            file.take(MAX_TEXT_BYTES as u64).read_to_end(&mut text).map(|_| text)
        }
    }
}

/// Reads in ever larger steps, and gives up on an endless stream as soon as it shows itself.
fn read_stream(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut text: Vec<u8> = Vec::new();
    loop {
        let step = text.len().clamp(1 << 20, 64 << 20).min(MAX_TEXT_BYTES + 1 - text.len());
        text.try_reserve_exact(step)?;
        if source.by_ref().take(step as u64).read_to_end(&mut text)? < step {
            return Ok(text);
        }
        check_extent(&text).map_err(io::Error::other)?;
    }
}
