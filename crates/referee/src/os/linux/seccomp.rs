//! The system calls that Landlock does not cover, as one seccomp filter.
//!
//! seccompiler was rejected: it gives a filter one action and cannot refuse a range of calls, and this needs both.

use libc::*;

#[cfg(target_arch = "x86_64")]
pub(super) const ARCHITECTURE: Option<u32> = Some(0xC000_003E);
#[cfg(target_arch = "aarch64")]
pub(super) const ARCHITECTURE: Option<u32> = Some(0xC000_00B7);
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(super) const ARCHITECTURE: Option<u32> = None;

/// The newest call that this filter was written against. To a program, later ones do not exist.
const FCHMODAT2: c_long = 452;
const MEMFD_SECRET: c_long = 447;
const F_SETOWN_EX: u32 = 15;
/// Stand-ins for numbers that are known only after the fork.
const OWN_PROCESS: u32 = 0x7FFF_FFF0;
const OWN_GROUP: u32 = 0x7FFF_FFF1;

/// A test of the low 32 bits of one argument: is it `value`, under `mask`?
#[derive(Clone, Copy)]
struct Argument {
    index: u32,
    mask: u32,
    value: u32,
}

fn is(index: u32, value: u32) -> Argument {
    Argument { index, mask: u32::MAX, value }
}

fn has(index: u32, mask: i32, value: i32) -> Argument {
    Argument { index, mask: mask as u32, value: value as u32 }
}

const ALLOW: u32 = SECCOMP_RET_ALLOW;
/// The call reports success and does nothing. An error would break ordinary libraries.
const PRETEND: u32 = SECCOMP_RET_ERRNO;

const fn fail(error: i32) -> u32 {
    SECCOMP_RET_ERRNO | error as u32
}

pub(super) struct Filter(Vec<sock_filter>);

impl Filter {
    /// The older the kernel's version of Landlock, the more is left to the filter.
    pub(super) fn new(landlock: u32) -> Self {
        let mut filter = Self(vec![
            load(4),
            jump(BPF_JEQ, ARCHITECTURE.unwrap_or(0), 1, 0),
            answer(SECCOMP_RET_KILL_PROCESS),
            load(0),
            // This also covers the x32 calls, which have bit 30 set.
            jump(BPF_JGT, FCHMODAT2 as u32, 0, 1),
            answer(fail(ENOSYS)),
        ]);
        filter.keep_to_itself();
        filter.leave_files_alone();
        filter.stay_on_the_clock();
        if landlock < 3 {
            filter.guard_truncation();
        }
        if landlock < 6 {
            filter.guard_signals();
        }
        filter.0.push(answer(ALLOW));
        filter
    }

    /// No network, no channel that outlives the game, and no namespaces.
    fn keep_to_itself(&mut self) {
        self.always(&[SYS_socket, SYS_unshare, SYS_setns, SYS_bpf, SYS_perf_event_open, SYS_userfaultfd], fail(EPERM));
        self.always(&[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl], fail(EPERM));
        self.always(&[SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink], fail(EPERM));
        self.always(&[SYS_add_key, SYS_request_key, SYS_keyctl, SYS_syslog], fail(EPERM));
        // A filter cannot see what these are asked to do. The C library falls back on `clone` and `openat`.
        self.always(&[SYS_io_uring_setup, SYS_clone3, SYS_openat2, MEMFD_SECRET], fail(ENOSYS));
        // A datagram socket could still send to any address.
        let connected = [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| (has(1, 0xF, kind), ALLOW));
        self.rule(SYS_socketpair, &connected, fail(EPERM));
        self.rule(SYS_clone, &[(has(0, CLONE_NEWUSER | CLONE_PARENT, 0), ALLOW)], fail(EPERM));
    }

    /// Landlock guards what is in files, but not their modes, owners, times and attributes.
    fn leave_files_alone(&mut self) {
        self.always(&[SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_fchown, SYS_fchownat, SYS_utimensat], PRETEND);
        self.always(&[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_fallocate], fail(EOPNOTSUPP));
        self.always(&[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr], fail(EOPNOTSUPP));
        // Only the requests of terminals and pipes.
        self.rule(SYS_ioctl, &[(has(1, 0xFF00, 0x5400), ALLOW)], fail(ENOTTY));
        #[cfg(target_arch = "x86_64")]
        self.always(&[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat], PRETEND);
    }

    /// It stays in its process group, on its core and at its priority, and changes nobody else's.
    fn stay_on_the_clock(&mut self) {
        self.always(&[SYS_setsid, SYS_setpgid], PRETEND);
        for call in [SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr] {
            self.rule(call, &[(is(0, 0), PRETEND), (is(0, OWN_PROCESS), PRETEND)], fail(EPERM));
        }
        for call in [SYS_setpriority, SYS_ioprio_set] {
            self.rule(call, &[(is(1, 0), PRETEND), (is(1, OWN_PROCESS), PRETEND)], fail(EPERM));
        }
        self.rule(SYS_prlimit64, &[(is(0, 0), ALLOW), (is(0, OWN_PROCESS), ALLOW)], fail(EPERM));
        // A timer could send SIGCONT to a paused program, and one that is not dumpable hides its open files.
        self.always(&[SYS_timer_create], fail(ENOSYS));
        self.rule(SYS_prctl, &[(is(0, PR_SET_DUMPABLE as u32), PRETEND)], ALLOW);
    }

    /// Before Linux 6.2, Landlock misses the ways to empty a file without opening it for writing.
    fn guard_truncation(&mut self) {
        let without_writing =
            |flags| [O_RDONLY, O_ACCMODE].map(|mode| (has(flags, O_ACCMODE | O_TRUNC, mode | O_TRUNC), fail(EPERM)));
        self.always(&[SYS_truncate], fail(EPERM));
        self.rule(SYS_openat, &without_writing(2), ALLOW);
        #[cfg(target_arch = "x86_64")]
        self.rule(SYS_open, &without_writing(1), ALLOW);
    }

    /// Before Linux 6.12, Landlock does not confine signals. A program can then signal only itself and its group.
    fn guard_signals(&mut self) {
        self.rule(SYS_kill, &[0, OWN_PROCESS, OWN_GROUP].map(|target| (is(0, target), ALLOW)), fail(EPERM));
        for call in [SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo] {
            self.rule(call, &[(is(0, OWN_PROCESS), ALLOW)], fail(EPERM));
        }
        self.always(&[SYS_pidfd_send_signal], fail(EPERM));
        self.rule(SYS_fcntl, &[F_SETOWN as u32, F_SETOWN_EX].map(|command| (is(1, command), fail(EPERM))), ALLOW);
    }

    fn always(&mut self, calls: &[c_long], action: u32) {
        calls.iter().for_each(|&call| self.rule(call, &[], action));
    }

    /// For `call`, the action of the first case that holds, or `otherwise`.
    fn rule(&mut self, call: c_long, cases: &[(Argument, u32)], otherwise: u32) {
        self.0.push(jump(BPF_JEQ, call as u32, 0, 4 * cases.len() as u8 + 1));
        for &(Argument { index, mask, value }, action) in cases {
            let masked = instruction(BPF_ALU | BPF_AND | BPF_K, mask);
            self.0.extend([load(16 + 8 * index), masked, jump(BPF_JEQ, value, 0, 1), answer(action)]);
        }
        self.0.push(answer(otherwise));
    }

    /// The finished filter for the process with this id. It allocates nothing.
    pub(super) fn for_process(&mut self, process: i32) -> sock_fprog {
        for instruction in &mut self.0 {
            match instruction.k {
                OWN_PROCESS => instruction.k = process as u32,
                OWN_GROUP => instruction.k = -process as u32,
                _ => {}
            }
        }
        sock_fprog { len: self.0.len() as u16, filter: self.0.as_mut_ptr() }
    }
}

fn instruction(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

/// A word of `seccomp_data`: the call at 0, the architecture at 4, and the arguments from 16.
fn load(offset: u32) -> sock_filter {
    instruction(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn jump(test: u32, value: u32, skip_if_true: u8, skip_if_false: u8) -> sock_filter {
    sock_filter { jt: skip_if_true, jf: skip_if_false, ..instruction(BPF_JMP | test | BPF_K, value) }
}

fn answer(action: u32) -> sock_filter {
    instruction(BPF_RET | BPF_K, action)
}
