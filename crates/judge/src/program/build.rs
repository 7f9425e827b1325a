//! From a source file to a program, in a scratch folder. The user's own folder is never written to.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::launch::{Caps, Job, STDERR, STDIN, STDOUT, Variable};
use super::neighbours::{self, Python};
use super::{
    DataFiles, Ending, Language, Limits, MIB, Program, ProgramError, java, read_end,
    scratch_folder, source,
};

const MOST_SOURCE: u64 = 16 * MIB;
const BUILD_CAPS: Caps = Caps {
    time: Duration::from_secs(60),
    memory_bytes: 4096 * MIB,
    stack_bytes: None,
    output_bytes: 16 * MIB,
    file_bytes: 1024 * MIB,
};

/// A source that has been read, and whose tools are there.
#[derive(Clone, Debug)]
pub struct SourceFile {
    path: PathBuf,
    pub language: Language,
    /// The compiler gets these as they are.
    bytes: Vec<u8>,
    /// The same, for looking up names.
    pub(super) text: String,
    tool: PathBuf,
    /// Where Python looks for modules.
    module_path: Vec<PathBuf>,
}

/// A source that its compiler refuses.
#[derive(Debug)]
pub struct BuildFailure {
    pub name: String,
    pub how: String,
    /// What the compiler said.
    pub log: String,
    /// A likely cause that the compiler does not name.
    pub hint: Option<String>,
}

/// One way to build a source.
#[derive(Clone, Debug)]
pub(super) struct Dialect {
    pub(super) flags: Vec<String>,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Plain,
    /// JavaScript as an ES module.
    Module,
    /// Java with the sources beside it. Those could hide the library's classes, so it is tried last.
    WithNeighbours,
}

/// A file in the scratch folder, and the commands that check or compile it and that run it.
struct Steps {
    file: String,
    build: Vec<OsString>,
    run: Vec<OsString>,
    environment: Vec<Variable>,
}

impl SourceFile {
    pub fn read(path: &Path, language: Option<Language>) -> Result<Self, ProgramError> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MOST_SOURCE + 1).read_to_end(&mut bytes));
        let read = read.and_then(|len| {
            if len as u64 > MOST_SOURCE { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
        });
        read.map_err(|cause| ProgramError::Unreadable { path: path.to_owned(), cause })?;
        let language = language.or_else(|| Language::of(path));
        let language =
            language.ok_or_else(|| ProgramError::UnknownLanguage { path: path.to_owned() })?;
        let (tool, module_path) = locate(language).ok_or_else(|| ProgramError::MissingTool {
            path: path.to_owned(),
            language,
            tool: language.tool(),
        })?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Self { path: path.to_owned(), language, bytes, text, tool, module_path })
    }

    pub(super) fn with_text(&self, text: String) -> Self {
        Self { bytes: text.clone().into(), text, ..self.clone() }
    }

    /// Builds it in the first of its language's dialects that takes it. `flags` replace the
    /// language's usual ones.
    pub fn build(
        &self,
        flags: Option<&[String]>,
        limits: Limits,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Result<Program, BuildFailure>, ProgramError> {
        let mut first_failure: Option<BuildFailure> = None;
        for dialect in self.dialects(flags, limits) {
            match self.build_as(dialect, limits, is_cancelled)? {
                Ok(program) => return Ok(Ok(program)),
                Err(failure) => first_failure = first_failure.or(Some(failure)),
            }
        }
        Ok(Err(first_failure.expect("every language has a dialect")))
    }

    /// The likeliest comes first, since its errors are the ones that are shown.
    fn dialects(&self, flags: Option<&[String]>, limits: Limits) -> Vec<Dialect> {
        let words = |flags: String| flags.split(' ').map(str::to_owned).collect();
        let flag_sets: Vec<Vec<String>> = match flags {
            Some(flags) => vec![flags.to_vec()],
            None => self.language.flags(limits.memory_bytes).into_iter().map(words).collect(),
        };
        let forms: &[Form] = match self.language {
            Language::JavaScript if self.path.extension().is_some_and(|end| end == "mjs") => {
                &[Form::Module]
            }
            Language::JavaScript if self.text.lines().any(|line| line.starts_with("import ")) => {
                &[Form::Module, Form::Plain]
            }
            Language::JavaScript => &[Form::Plain, Form::Module],
            Language::Java => &[Form::Plain, Form::WithNeighbours],
            _ => &[Form::Plain],
        };
        let each = flag_sets
            .iter()
            .flat_map(|flags| forms.iter().map(|&form| Dialect { flags: flags.clone(), form }));
        each.collect()
    }

    pub(super) fn build_as(
        &self,
        dialect: Dialect,
        limits: Limits,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Result<Program, BuildFailure>, ProgramError> {
        let scratch = scratch_folder()?;
        let Steps { file, build, run, environment } = self.steps(&dialect, scratch.path())?;

        fs::write(scratch.path().join(file), &self.bytes)?;
        fs::write(scratch.path().join(STDIN), "")?;

        let name = self.path.display().to_string();
        let how = format!("{} && {}", shown(&build, scratch.path()), shown(&run, scratch.path()));
        // A compiler runs where the user is, so that the paths in `--flags` mean what they do there.
        let job = Job {
            command: &build,
            environment: &[],
            streams: scratch.path(),
            folder: self.language.is_script().then_some(scratch.path()),
            caps: BUILD_CAPS,
        };
        let ending = job.launch(is_cancelled)?.ending;
        if ending != Ending::Exited(0) {
            let mut log = [STDOUT, STDERR]
                .map(|name| read_end(&scratch.path().join(name), 16 * MIB).to_string())
                .join("\n")
                .trim()
                .replace(&format!("{}/", scratch.path().display()), "");
            if !matches!(ending, Ending::Exited(_)) {
                log = format!("the compiler {ending}\n{log}");
            }
            return Ok(Err(BuildFailure { name, how, log, hint: source::hint(&self.bytes) }));
        }
        Ok(Ok(Program {
            name,
            how,
            limits,
            files: DataFiles::default(),
            is_machine_code: matches!(self.language, Language::C | Language::Cpp | Language::Rust),
            command: run,
            environment,
            source: Some((self.clone(), dialect)),
            scratch,
            gppc: None,
        }))
    }

    fn steps(&self, dialect: &Dialect, scratch: &Path) -> io::Result<Steps> {
        let flags = &dialect.flags;
        let command = |first: &Path,
                       middle: &[&str],
                       flags: &[String],
                       last: &[OsString]|
         -> Vec<OsString> {
            let words =
                middle.iter().copied().chain(flags.iter().map(String::as_str)).map(OsString::from);
            std::iter::once(first.into()).chain(words).chain(last.iter().cloned()).collect()
        };
        let inside = |name: &str| OsString::from(scratch.join(name));
        let home = self.path.parent().filter(|home| *home != Path::new("")).unwrap_or(".".as_ref());
        let compiled = |file: &str, last: &[OsString]| {
            let mut build = command(&self.tool, &[], flags, last);
            build.splice(1..1, [inside(file), "-o".into(), inside("main")]);
            Steps {
                file: file.to_owned(),
                build,
                run: vec![inside("main")],
                environment: Vec::new(),
            }
        };
        let interpreted = |file: &str, check: &[&str], environment: Vec<Variable>| Steps {
            file: file.to_owned(),
            build: command(&self.tool, check, &[], &[file.into()]),
            run: command(&self.tool, &[], flags, &[inside(file)]),
            environment,
        };
        Ok(match self.language {
            Language::C => compiled("main.c", &["-iquote".into(), home.into()]),
            Language::Cpp => compiled("main.cpp", &["-iquote".into(), home.into()]),
            Language::Rust => {
                neighbours::link(home, scratch, &self.text, &["rs"])?;
                compiled("main.rs", &[])
            }
            Language::Python | Language::PyPy => {
                let environment = neighbours::python_variables(&self.module_path, home)?;
                interpreted("main.py", &["-m", "py_compile"], environment)
            }
            Language::JavaScript => {
                neighbours::link(home, scratch, &self.text, &["js", "cjs", "mjs", "json"])?;
                let file = if dialect.form == Form::Module { "main.mjs" } else { "main.cjs" };
                interpreted(file, &["--check"], Vec::new())
            }
            Language::Java => {
                let java::Names { file, main_class } = java::names(&self.text);
                let classes = || ["-cp".into(), inside("classes")];
                let mut last = vec!["-d".into(), inside("classes"), inside(&file)];
                last.extend(match dialect.form {
                    Form::WithNeighbours => ["-sourcepath".into(), home.into()],
                    _ => classes(),
                });
                // The runtime beside the compiler is sure to understand its classes.
                let mut run = command(&self.tool.with_file_name("java"), &[], flags, &classes());
                run.push(main_class.into());
                let build = command(&self.tool, &["-encoding", "UTF-8"], &[], &last);
                Steps { file, build, run, environment: Vec::new() }
            }
        })
    }
}

/// Where a language's tool is, and for Python where that looks for modules.
fn locate(language: Language) -> Option<(PathBuf, Vec<PathBuf>)> {
    let tool = std::path::absolute(which::which(language.tool()).ok()?).ok()?;
    if !matches!(language, Language::Python | Language::PyPy) {
        return Some((tool, Vec::new()));
    }
    Python::ask(&tool).map(|python| (python.executable, python.module_path))
}

/// A command as a user would type it, if the scratch folder were theirs.
fn shown(command: &[OsString], scratch: &Path) -> String {
    let word = |(index, word): (usize, &OsString)| -> String {
        let path = Path::new(word);
        match path.strip_prefix(scratch) {
            Ok(inside) => format!("./{}", inside.display()),
            Err(_) if index == 0 => path.file_name().unwrap_or(word).to_string_lossy().into_owned(),
            Err(_) => word.to_string_lossy().into_owned(),
        }
    };
    let plain = |word: String| {
        if word.contains([' ', '\'', '"', '$']) {
            shell_words::quote(&word).into_owned()
        } else {
            word
        }
    };
    command.iter().enumerate().map(word).map(plain).collect::<Vec<String>>().join(" ")
}
