//! The languages that can be built from source, and a judge's usual flags for each.

use std::fmt;
use std::path::Path;

use super::MIB;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "lower")]
pub(crate) enum Language {
    C,
    #[value(alias = "c++")]
    Cpp,
    Python,
    PyPy,
    Java,
    Rust,
    JavaScript,
}

impl Language {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "py" => Self::Python,
            "java" => Self::Java,
            "rs" => Self::Rust,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            _ => return None,
        })
    }

    /// The compiler or interpreter.
    pub(super) fn tool(self) -> &'static str {
        match self {
            Self::C => "gcc",
            Self::Cpp => "g++",
            Self::Python => "python3",
            Self::PyPy => "pypy3",
            Self::Java => "javac",
            Self::Rust => "rustc",
            Self::JavaScript => "node",
        }
    }

    /// The flags that `--flags` replaces: the compiler's, or for Java and the scripting
    /// languages the runtime's.
    pub(super) fn flags(self, memory_bytes: u64) -> String {
        match self {
            Self::C => "-O2 -std=gnu11 -DONLINE_JUDGE -lm".to_owned(),
            Self::Cpp => "-O2 -std=gnu++20 -DONLINE_JUDGE".to_owned(),
            Self::Python | Self::PyPy => "-W ignore".to_owned(),
            Self::Java => format!(
                "-Xmx{}m -Xss256m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1",
                (memory_bytes / MIB).max(8)
            ),
            Self::Rust => "-O --edition 2021 --cfg ONLINE_JUDGE".to_owned(),
            Self::JavaScript => "--stack-size=65500".to_owned(),
        }
    }

    /// Memory that a runtime takes before the program has done anything, with room for its
    /// garbage. Java's heap is held to the limit by `-Xmx`.
    pub(super) fn runtime_bytes(self) -> u64 {
        match self {
            Self::Java => 256 * MIB,
            Self::PyPy | Self::JavaScript => 128 * MIB,
            Self::C | Self::Cpp | Self::Python | Self::Rust => 0,
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Python => "Python",
            Self::PyPy => "PyPy",
            Self::Java => "Java",
            Self::Rust => "Rust",
            Self::JavaScript => "JavaScript",
        })
    }
}
