//! The launcher's descendants, as `/proc` shows them. Orphans are among them, since it adopts those.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, SysconfVar, sysconf};

pub(super) fn is_visible() -> bool {
    Path::new("/proc/thread-self/children").exists()
}

/// A process may end at any moment, and then has nothing to read.
fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

/// The fields of a `stat` file after the name, which may hold anything. proc(5) numbers the first 3.
fn stat(folder: &Path) -> String {
    let bytes = fs::read(folder.join("stat")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).rsplit(')').next().unwrap_or_default().trim().to_owned()
}

/// Whether any thread runs, or waits for a core or for the disk.
pub(super) fn is_awake() -> bool {
    descendants().into_iter().flat_map(threads).any(|thread| stat(&thread).starts_with(['R', 'D']))
}

fn descendants() -> Vec<Pid> {
    let mut family = vec![Pid::this()];
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        for thread in threads(parent) {
            let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
            family.extend(
                children.split_whitespace().filter_map(|id| id.parse().ok()).map(Pid::from_raw),
            );
        }
        next += 1;
    }
    family.split_off(1)
}

/// What the descendants use together.
#[derive(Default)]
pub(super) struct Load {
    pub(super) cpu: Duration,
    pub(super) resident_bytes: u64,
}

pub(super) fn load() -> Load {
    let setting = |name: SysconfVar, usual: u64| {
        sysconf(name).ok().flatten().map_or(usual, |value| value as u64)
    };
    let (ticks_a_second, page_bytes) =
        (setting(SysconfVar::CLK_TCK, 100), setting(SysconfVar::PAGE_SIZE, 4096));
    let mut load = Load::default();
    for pid in descendants() {
        let stat = stat(format!("/proc/{pid}").as_ref());
        let fields: Vec<&str> = stat.split_whitespace().collect();
        let field = |number: usize| -> u64 {
            fields.get(number - 3).and_then(|text| text.parse().ok()).unwrap_or(0)
        };
        load.cpu +=
            Duration::from_millis(1000 * (14..=17).map(field).sum::<u64>() / ticks_a_second);
        load.resident_bytes += field(24) * page_bytes;
    }
    load
}

/// Kills and reaps every descendant, even one that has left the command's process group.
pub(super) fn end_all(group: u32) {
    loop {
        match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            Err(Errno::ECHILD) => return,
            Ok(WaitStatus::StillAlive) => {
                // These fail for a process that has just ended, which is as good.
                let _ = killpg(Pid::from_raw(group as i32), Signal::SIGKILL);
                descendants().into_iter().for_each(|pid| _ = kill(pid, Signal::SIGKILL));
                std::thread::sleep(Duration::from_micros(200));
            }
            _ => {}
        }
    }
}
