//! A core for each game.

use std::collections::BTreeSet;
use std::fs;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// One processor of each physical core that this thread may use: two that share a core slow each other down.
fn processors() -> Vec<usize> {
    let Ok(allowed) = sched_getaffinity(None) else { return Vec::new() };
    let mut cores = BTreeSet::new();
    let is_new_core = |processor: &usize| {
        let siblings = format!("/sys/devices/system/cpu/cpu{processor}/topology/thread_siblings_list");
        fs::read_to_string(siblings).map_or(true, |siblings| cores.insert(siblings))
    };
    (0..CpuSet::MAX_CPU).filter(|&processor| allowed.is_set(processor)).filter(is_new_core).collect()
}

/// How many games between programs can run at once.
pub fn cores() -> usize {
    processors().len().clamp(1, std::thread::available_parallelism().map_or(1, usize::from))
}

/// A core for one game at a time.
pub struct Core {
    processor: usize,
    /// None if another job has it too.
    claim: Option<UnixDatagram>,
}

impl Core {
    /// Up to `count` different cores. Those that no other job has come first.
    pub fn claim(count: usize) -> Vec<Self> {
        let (mut cores, mut claimed) = (Vec::new(), 0);
        for processor in processors().into_iter().rev() {
            // An abstract socket's name is a lock that every user sees and that leaves no file behind.
            let name = SocketAddr::from_abstract_name(format!("ludarium-core-{processor}"));
            let claim = name.ok().filter(|_| claimed < count).and_then(|name| UnixDatagram::bind_addr(&name).ok());
            claimed += usize::from(claim.is_some());
            cores.push(Self { processor, claim });
        }
        cores.sort_by_key(|core| core.claim.is_none());
        cores.truncate(count);
        cores
    }

    /// Pins this thread, for the rest of its life, and so the programs that it launches.
    pub fn pin(&self) {
        let mut only = CpuSet::new();
        only.set(self.processor);
        // If that is not allowed the game runs unpinned, and the clock still refunds what others take.
        let _ = sched_setaffinity(None, &only);
        ask_for_short_turns();
    }
}

/// Since Linux 6.12 a thread with a short time slice is run as soon as it wakes, even among hundreds that spin.
fn ask_for_short_turns() {
    let attributes = libc::sched_attr {
        size: size_of::<libc::sched_attr>() as u32,
        sched_policy: libc::SCHED_OTHER as u32,
        sched_flags: libc::SCHED_FLAG_RESET_ON_FORK as u64,
        sched_nice: rustix::process::getpriority_process(None).unwrap_or(0),
        sched_priority: 0,
        sched_runtime: 100_000,
        sched_deadline: 0,
        sched_period: 0,
    };
    // SAFETY: the kernel only reads `attributes`, which states its own size. Older kernels ignore the slice.
    unsafe { libc::syscall(libc::SYS_sched_setattr, 0, &raw const attributes, 0) };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jobs_games_get_different_cores_even_while_another_job_holds_one() {
        let (_other_job, own) = (Core::claim(1), Core::claim(cores()));
        assert_eq!(own.iter().map(|core| core.processor).collect::<BTreeSet<_>>().len(), cores());
    }
}
