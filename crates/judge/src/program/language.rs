//! The languages that can be built from source, and a judge's usual flags for each.

use std::fmt;
use std::path::Path;

use super::MIB;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "lower")]
pub enum Language {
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
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Some(match ending.to_ascii_lowercase().to_str()? {
            "c" if ending == "C" => Self::Cpp,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "py" => Self::Python,
            "java" => Self::Java,
            "rs" => Self::Rust,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            _ => return None,
        })
    }

    pub(super) fn is_script(self) -> bool {
        matches!(self, Self::Python | Self::PyPy | Self::JavaScript)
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
    /// languages the runtime's. If a source does not build with the first set, the next is tried.
    pub(super) fn flags(self, memory_bytes: u64) -> Vec<String> {
        let mib = memory_bytes / MIB;
        match self {
            Self::C => vec!["-O2 -std=gnu11 -DONLINE_JUDGE -DBOJ -lm".to_owned()],
            Self::Cpp => {
                [20, 17].map(|year| format!("-O2 -std=gnu++{year} -DONLINE_JUDGE -DBOJ")).into()
            }
            Self::Python | Self::PyPy => vec!["-W ignore".to_owned()],
            // Memory is measured from outside, so the heap may be larger than the limit. Its
            // starting sizes keep garbage from filling the limit before it is ever collected.
            Self::Java => vec![format!(
                "-Xms{}m -Xmn{}m -Xmx{}m -Xss512m -XX:+UseSerialGC -XX:-UsePerfData \
                 -DONLINE_JUDGE=1 -DBOJ=1",
                (mib / 2).min(1024),
                (mib / 4).min(256),
                (2 * mib).max(1920)
            )],
            Self::Rust => vec!["-O --edition 2021 --cfg ONLINE_JUDGE".to_owned()],
            Self::JavaScript => vec!["--stack-size=65500".to_owned()],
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
