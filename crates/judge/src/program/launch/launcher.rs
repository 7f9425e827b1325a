//! The launcher: starts one command, watches it, and leaves none of its processes behind.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::prctl::set_child_subreaper;
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::signal::{SigSet, Signal};
use nix::sys::signalfd::{SfdFlags, SignalFd};
use nix::sys::time::TimeValLike;

use super::{Caps, Ending, STDERR, STDIN, STDOUT, Usage, tree};

/// Memory can overshoot its cap by what a program can touch in this time, a few MiB.
const WATCH_EVERY_MS: u8 = 5;
/// A shorter sleep is not counted, since runtimes take such naps as they start and end.
const SHORTEST_SLEEP: Duration = Duration::from_millis(100);

pub(super) fn run(command: &[OsString], streams: &Path, caps: Caps) -> io::Result<Usage> {
    let (program, args) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    set_child_subreaper(true)?;
    // The command inherits these. A cap on address space would keep a JVM from starting.
    let inherited = [
        (Resource::RLIMIT_CORE, Some(0)),
        (Resource::RLIMIT_FSIZE, Some(caps.file_bytes)),
        (Resource::RLIMIT_STACK, caps.stack_bytes),
    ];
    for (resource, wanted) in inherited {
        let (usual, most) = getrlimit(resource)?;
        setrlimit(resource, wanted.map_or(usual, |bytes| most.min(bytes as _)), most)?;
    }
    let (output, errors) =
        (File::create(streams.join(STDOUT))?, File::create(streams.join(STDERR))?);
    let mut command = Command::new(program);
    command.args(args).process_group(0).stdin(File::open(streams.join(STDIN))?);
    // Naming our own group changes nothing, but makes the standard library fork. Otherwise the
    // child shares our memory until it starts, and some 4 MiB of ours count as its peak.
    command.gid(std::fs::metadata("/proc/self")?.gid());
    command.stdout(output.try_clone()?).stderr(errors.try_clone()?);

    let mut watch = Watch::new(caps, output, errors);
    let mut child = command.spawn()?;
    let ending = watch.until_end(&mut child);
    let wall = watch.started.elapsed();
    tree::end_all(child.id());

    let used = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let cpu =
        Duration::from_micros((used.user_time() + used.system_time()).num_microseconds() as u64);
    // A short burst can slip between two looks, but not past the kernel's own records.
    watch.peak_bytes = watch.peak_bytes.max(1024 * used.max_rss() as u64);
    let ending = watch.broken_cap().map_or(ending, Ok)?;
    Ok(Usage {
        ending,
        cpu: cpu.max(watch.cpu),
        wall,
        idle: watch.idle(),
        peak_bytes: watch.peak_bytes,
    })
}

struct Watch {
    caps: Caps,
    output: File,
    errors: File,
    started: Instant,
    peak_bytes: u64,
    cpu: Duration,
    /// The first and the last look of a row of looks at which it was asleep. The time around them
    /// does not count, since the launcher may have had to wait for a core itself.
    asleep: Option<Range<Duration>>,
    earlier_sleep: Duration,
}

impl Watch {
    fn new(caps: Caps, output: File, errors: File) -> Self {
        let [cpu, earlier_sleep] = [Duration::ZERO; 2];
        Self {
            caps,
            output,
            errors,
            started: Instant::now(),
            peak_bytes: 0,
            cpu,
            asleep: None,
            earlier_sleep,
        }
    }

    fn until_end(&mut self, child: &mut Child) -> io::Result<Ending> {
        // Blocked only now, so that the command does not inherit that. An end before this point is
        // seen by the first `try_wait`.
        let mask = SigSet::from(Signal::SIGCHLD);
        mask.thread_block()?;
        let (signals, orders) = (SignalFd::with_flags(&mask, SfdFlags::SFD_NONBLOCK)?, io::stdin());
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(ending_of(status));
            }
            let mut events =
                [signals.as_fd(), orders.as_fd()].map(|fd| PollFd::new(fd, PollFlags::POLLIN));
            poll(&mut events, WATCH_EVERY_MS)?;
            if events[1].any() != Some(false) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if signals.read_signal()?.is_some()
                && let Some(status) = child.try_wait()?
            {
                return Ok(ending_of(status));
            }
            if let Some(ending) = self.look() {
                return Ok(ending);
            }
        }
    }

    /// Measures the processes, and says which cap they have broken, if any.
    fn look(&mut self) -> Option<Ending> {
        let (load, wall) = (tree::load(), self.started.elapsed());
        self.peak_bytes = self.peak_bytes.max(load.resident_bytes);
        if load.cpu > self.cpu || tree::is_awake() {
            (self.cpu, self.earlier_sleep) = (load.cpu.max(self.cpu), self.idle());
            self.asleep = None;
        } else {
            self.asleep.get_or_insert(wall..wall).end = wall;
        }
        let is_late = (self.cpu + self.idle()).min(wall) > self.caps.time;
        self.broken_cap().or(is_late.then_some(Ending::OutOfTime))
    }

    fn idle(&self) -> Duration {
        let sleep = self.asleep.as_ref().map(|looks| looks.end - looks.start);
        self.earlier_sleep + sleep.filter(|&sleep| sleep > SHORTEST_SLEEP).unwrap_or_default()
    }

    fn broken_cap(&self) -> Option<Ending> {
        let len = |file: &File| file.metadata().map_or(0, |about| about.len());
        if self.peak_bytes > self.caps.memory_bytes {
            Some(Ending::OutOfMemory)
        } else if len(&self.output) > self.caps.output_bytes {
            Some(Ending::FloodedOutput)
        } else {
            (len(&self.errors) >= self.caps.file_bytes).then_some(Ending::FloodedErrors)
        }
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    let name = |number: i32| {
        Signal::try_from(number)
            .map_or_else(|_| format!("signal {number}"), |signal| signal.to_string())
    };
    status.signal().map_or_else(
        || Ending::Exited(status.code().unwrap_or(-1)),
        |number| Ending::Signalled(name(number)),
    )
}
