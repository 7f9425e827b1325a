//! Building a git revision of the project in the current folder, to be a baseline.
//!
//! A repository gets one clone in the user's cache, so that its checkout is never touched, and a
//! second revision compiles only what differs from the first.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use etcetera::BaseStrategy;
use serde::Deserialize;

use slidebench_model::stable_hash;
use slidebench_workbench::catalog::Build;

/// Why git or cargo gave nothing.
#[derive(Debug, thiserror::Error)]
pub enum RevisionError {
    #[error("cannot start {program}: {cause}")]
    NotStarted { program: &'static str, cause: io::Error },
    #[error("git says: {0}")]
    Git(String),
    #[error("{0} is neither a file nor a revision of a git repository in this folder")]
    Unknown(String),
    #[error("the revision {0} does not build; cargo's messages are above")]
    NotBuilt(String),
    #[error("the revision {revision} builds no binary that is named {name}")]
    NoBinary { revision: String, name: String },
    #[error("cannot keep a baseline in the cache: {0}")]
    Cache(#[from] io::Error),
}

/// What git prints when it is run in a folder.
pub fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, RevisionError> {
    let mut command = Command::new("git");
    if folder != Path::new(".") {
        // A hook has these set, and they would point git at the user's checkout.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    }
    let output = command.current_dir(folder).args(arguments).output();
    let output = output.map_err(|cause| RevisionError::NotStarted { program: "git", cause })?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(RevisionError::Git(String::from_utf8_lossy(&output.stderr).trim().to_owned())),
    }
}

/// The same in the current folder, as text without its last line feed.
pub fn git_text(arguments: &[&str]) -> Result<String, RevisionError> {
    Ok(String::from_utf8_lossy(&git(Path::new("."), arguments)?).trim_end_matches('\n').to_owned())
}

/// A commit of the repository in the current folder.
pub struct Revision {
    pub commit: String,
    repository: String,
    /// The current folder within the checkout.
    prefix: PathBuf,
    /// This binary, which the revision should have too.
    own: PathBuf,
    build: Build,
    /// The repository's folder in the cache.
    pub cache: PathBuf,
}

impl Revision {
    pub fn find(name: &str, build: Build) -> Result<Self, RevisionError> {
        let peeled = format!("{name}^{{commit}}");
        let commit = git_text(&["rev-parse", "--verify", "--end-of-options", &peeled]);
        let commit = commit.map_err(|_| RevisionError::Unknown(name.to_owned()))?;
        let repository = git_text(&["rev-parse", "--show-toplevel"])?;
        let cache = etcetera::choose_base_strategy().map_err(io::Error::other)?.cache_dir();
        let key = format!("{:016x}", stable_hash(repository.as_bytes()));
        Ok(Self {
            commit,
            prefix: git_text(&["rev-parse", "--show-prefix"])?.into(),
            own: std::env::current_exe()?,
            cache: cache.join("slidebench").join("baselines").join(key),
            repository,
            build,
        })
    }

    fn own_name(&self) -> &OsStr {
        self.own.file_stem().unwrap_or_default()
    }

    /// Where its binary is kept. Another compiler or other flags make another binary.
    pub fn binary(&self) -> PathBuf {
        let (Build { compiler, profile, .. }, flags) = (self.build, std::env::var_os("RUSTFLAGS"));
        let how = format!("{compiler} {profile} {flags:?} {:?}", self.own_name());
        self.cache.join(format!("{}-{:08x}", self.commit, stable_hash(how.as_bytes()) as u32))
    }

    /// Builds its binary as this one was built. Cargo's messages go to standard error.
    pub fn build(&self) -> Result<(), RevisionError> {
        let clone = self.cache.join("clone");
        fs::create_dir_all(&clone)?;
        let lock = File::create(self.cache.join("lock"))?;
        lock.lock()?;
        if !clone.join(".git").exists() {
            git(&clone, &["clone", "--quiet", "--shared", "--no-checkout", &self.repository, "."])?;
        }
        git(&clone, &["checkout", "--quiet", "--force", "--detach", &self.commit])?;

        let mut cargo = Command::new("cargo");
        let folder = self.prefix.ancestors().map(|part| clone.join(part)).find(|at| at.is_dir());
        cargo.current_dir(folder.unwrap_or(clone)).stderr(Stdio::inherit());
        cargo.args(["build", "--message-format=json-render-diagnostics", "--target-dir"]);
        cargo.arg(self.cache.join("target"));
        cargo.args((self.build.profile == "release").then_some("--release"));
        if self.own.parent().is_some_and(|folder| folder.ends_with("examples")) {
            cargo.arg("--example").arg(self.own_name());
        }
        let built = cargo.output();
        let built = built.map_err(|cause| RevisionError::NotStarted { program: "cargo", cause })?;
        if !built.status.success() {
            return Err(RevisionError::NotBuilt(self.commit.clone()));
        }
        let partial = self.cache.join("partial");
        fs::copy(self.among(&String::from_utf8_lossy(&built.stdout))?, &partial)?;
        Ok(fs::rename(partial, self.binary())?)
    }

    /// Of the binaries in cargo's messages, the one with this one's name, or else the only one.
    fn among(&self, messages: &str) -> Result<PathBuf, RevisionError> {
        #[derive(Deserialize)]
        struct Artifact {
            executable: PathBuf,
        }
        let artifacts = messages.lines().filter_map(|line| serde_json::from_str(line).ok());
        let all: Vec<PathBuf> = artifacts.map(|Artifact { executable }| executable).collect();
        let is_it = |path: &&PathBuf| all.len() == 1 || path.file_stem() == Some(self.own_name());
        all.iter().find(is_it).cloned().ok_or_else(|| RevisionError::NoBinary {
            revision: self.commit.clone(),
            name: self.own_name().to_string_lossy().into_owned(),
        })
    }
}
