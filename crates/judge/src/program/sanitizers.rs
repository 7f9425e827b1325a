//! What a C or C++ program shows when it is rebuilt with checks of its memory and arithmetic.
//!
//! It is built twice, with its variables and its heap starting as zeros and as a pattern. If the
//! two builds differ on a board, it reads memory that it never set.

use std::time::Duration;

use slidebench_model::Output;

use super::{Ending, Language, Limits, MIB, Program, ProgramError, Run, RunRequest};

const FLAGS: &str =
    "-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";
/// A leak harms no answer. The rest keeps the report short, and gives an abort its line.
const ADDRESS_OPTIONS: &str = "detect_leaks=0:handle_abort=1:print_legend=0:malloc_context_size=0:\
                               stack_trace_format=%S:max_malloc_fill_size=2000000000";
const UNDEFINED_OPTIONS: &str = "print_stacktrace=1:stack_trace_format=%S";
/// The checks make a program many times slower and larger.
const TIME: Duration = Duration::from_millis(1500);
const EXTRA_MEMORY: u64 = 512 * MIB;
/// How often each build must do the same again, before a difference between them counts.
const REPEATS: usize = 3;

/// The two builds.
pub struct Sanitized {
    zeros: Program,
    pattern: Program,
}

/// What the two builds show on one board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inspection {
    pub fault: Option<Fault>,
    pub(crate) reads_unset_memory: bool,
    /// False if a run did not get to its end, so that finding nothing says nothing.
    pub is_complete: bool,
}

/// Where a sanitizer stopped the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// In the sanitizer's own words.
    pub what: String,
    pub line: Option<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub number: usize,
    pub text: String,
}

impl Inspection {
    pub(crate) fn has_fault(&self) -> bool {
        self.fault.is_some() || self.reads_unset_memory
    }

    /// What is wrong with the program, as a clause without its subject.
    pub(crate) fn clause(&self) -> Option<String> {
        match &self.fault {
            Some(Fault { what, line: Some(SourceLine { number, .. }) }) => {
                Some(format!("is stopped by a sanitizer at line {number}, for {what}"))
            }
            Some(Fault { what, .. }) => Some(format!("is stopped by a sanitizer, for {what}")),
            None => self.reads_unset_memory.then(|| "reads memory that it never set".to_owned()),
        }
    }
}

impl Program {
    pub(crate) fn can_be_sanitized(&self) -> bool {
        self.source.iter().any(|(file, _)| matches!(file.language, Language::C | Language::Cpp))
    }

    /// It is `None` if the compiler lacks the sanitizers.
    pub(crate) fn sanitized(&self, is_cancelled: &(dyn Fn() -> bool + Sync)) -> Option<Sanitized> {
        let (file, dialect) = self.source.as_ref()?;
        let limits = Limits {
            time: TIME,
            memory_bytes: self.limits.memory_bytes + EXTRA_MEMORY,
            ..self.limits
        };
        let build = |variables: &str, heap_byte: u8| -> Option<Program> {
            let mut dialect = dialect.clone();
            dialect.flags.extend(FLAGS.split(' ').map(str::to_owned));
            dialect.flags.push(format!("-ftrivial-auto-var-init={variables}"));
            let mut program = file.build_as(dialect, limits, is_cancelled).ok()?.ok()?;
            program.environment.extend([
                ("ASAN_OPTIONS", format!("{ADDRESS_OPTIONS}:malloc_fill_byte={heap_byte}").into()),
                ("UBSAN_OPTIONS", UNDEFINED_OPTIONS.into()),
            ]);
            Some(Program { files: self.files.clone(), ..program })
        };
        Some(Sanitized { zeros: build("zero", 0)?, pattern: build("pattern", 0xfe)? })
    }
}

impl Sanitized {
    pub fn inspect(
        &self,
        input: &str,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Inspection, ProgramError> {
        let source = self.zeros.source.as_ref().map_or("", |(file, _)| &file.text);
        let outcome = |program: &Program| -> Result<Outcome, ProgramError> {
            Ok(Outcome::of(
                &program.run(RunRequest {
                    input: input.as_bytes(),
                    timeout: TIME,
                    is_cancelled,
                })?,
                source,
            ))
        };
        let zeros = outcome(&self.zeros)?;
        if zeros == Outcome::Unfinished {
            return Ok(Inspection::default());
        }
        let pattern = outcome(&self.pattern)?;
        let is_complete = pattern != Outcome::Unfinished;
        let mut reads_unset_memory = is_complete && zeros != pattern;
        // A program that draws random numbers differs from itself as well.
        for _ in 0..REPEATS {
            reads_unset_memory = reads_unset_memory
                && outcome(&self.zeros)? == zeros
                && outcome(&self.pattern)? == pattern;
        }
        let fault = [zeros, pattern].into_iter().find_map(|outcome| match outcome {
            Outcome::Stopped(fault) => Some(fault),
            _ => None,
        });
        Ok(Inspection { fault, reads_unset_memory, is_complete })
    }
}

#[derive(PartialEq, Eq)]
enum Outcome {
    Printed(Output),
    Stopped(Fault),
    Unfinished,
}

impl Outcome {
    fn of(run: &Run, source: &str) -> Self {
        match (fault(&run.errors, source), &run.usage.ending) {
            (Some(fault), _) => Self::Stopped(fault),
            // A sanitizer that cannot start says so, and exits.
            (None, Ending::Exited(_)) if !run.errors.contains("Sanitizer") => {
                Self::Printed(run.output.clone())
            }
            (None, _) => Self::Unfinished,
        }
    }
}

/// Reads a sanitizer's report.
fn fault(errors: &str, source: &str) -> Option<Fault> {
    let after = |mark: &str| errors.lines().find_map(|line| Some(line.split_once(mark)?.1));
    let what = match (after("runtime error: "), after("ERROR: AddressSanitizer: ")) {
        // An address differs from run to run, and says nothing.
        (Some(undefined), _) => undefined.split(" 0x").next()?.to_owned(),
        (_, Some(address)) => match (address.split(' ').next()?, after("Assertion ")) {
            ("ABRT", Some(check)) => format!("the assertion {}", check.trim_end_matches('.')),
            ("ABRT", None) => "an abort, or an exception that nothing catches".to_owned(),
            ("SEGV", _) => "a bad index or pointer".to_owned(),
            (kind, _) => kind.to_owned(),
        },
        (None, None) => return None,
    };
    let number_in = |line: &str| -> Option<usize> {
        let (_, place) = line.split_once("main.cpp:").or_else(|| line.split_once("main.c:"))?;
        place.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    let line = errors.lines().find_map(number_in).and_then(|number| {
        let text = source.lines().nth(number.checked_sub(1)?)?.trim().to_owned();
        Some(SourceLine { number, text })
    });
    Some(Fault { what, line })
}
