//! Results go to standard output; notes and errors go to standard error.

use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::CliError;
use crate::files::Notice;
use slidebench_report::terminal::{BAD, BOLD};
use slidebench_report::text::printable;

const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// A reader that has seen enough is no error, and does not change the exit code.
fn finish(written: io::Result<()>) -> Result<(), CliError> {
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(CliError::Output(cause)),
        _ => Ok(()),
    }
}

/// Prints text as it is.
pub(crate) fn plain(text: &str) -> Result<(), CliError> {
    let mut out = io::stdout().lock();
    finish(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// Prints text with styles, which are dropped unless a terminal wants them.
pub(crate) fn styled(text: &str) -> Result<(), CliError> {
    let mut out = anstream::stdout().lock();
    finish(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

pub(crate) fn json(document: &impl Serialize) -> Result<(), CliError> {
    let text = serde_json::to_string_pretty(document).expect("every key is a string");
    plain(&(text + "\n"))
}

fn to_stderr(style: Style, label: &str, message: &str) {
    // If standard error is gone, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}

/// Several lines for standard error, which the caller has made printable.
pub(crate) fn diagnostic(lines: &str) {
    let _ = write!(anstream::stderr(), "{lines}");
}

pub(crate) fn note(message: &str) {
    to_stderr(BOLD, "note", message);
}

pub(crate) fn warning(message: &str) {
    to_stderr(WARNING, "warning", message);
}

pub(crate) fn could_not_tell(message: &str) {
    to_stderr(WARNING, "could not tell", message);
}

pub(crate) fn notice(notice: Notice<'_>) {
    if notice.is_warning() { warning(&notice.to_string()) } else { note(&notice.to_string()) }
}

pub(crate) fn error(message: &str) {
    to_stderr(BAD, "error", message);
}

/// A path as one word of a shell command, which no command can take for a flag.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    shell_words::quote(&text).into_owned()
}

/// What the user typed to start this program, which need not be on the search path.
pub(crate) fn own_name() -> String {
    let typed = std::env::args_os().next().unwrap_or_else(|| "slidebench".into());
    shell_word(Path::new(&typed))
}
