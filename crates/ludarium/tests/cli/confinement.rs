use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Signal, geteuid};
use serde_json::json;

use crate::bench::{BINARY, Bench, actor, eventually, finish, signal};

const NOBODY: u32 = 65534;

/// What `probe.py` manages to do, when `user` runs the job with these options.
fn probe(user: Option<u32>, options: &str) -> String {
    let bench = Bench::new();
    let as_user = |mut command: Command| {
        if let Some(user) = user {
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        command
    };
    let (port, _socket) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UnixListener::bind(bench.path("socket")).unwrap());
    let mut victim = as_user(bench.command("sleep", "99")).spawn().unwrap();
    let targets = json!({
        "own": bench.path("class/probe/probe.py"), "other": bench.path("class/other/bot.py"), "run": bench.path("run.lud"),
        "victim": victim.id(), "port": port.local_addr().unwrap().port(), "socket": bench.path("socket"),
    });
    bench.write("class/probe/probe.py", include_str!("../bots/probe.py"));
    bench.write("class/probe/targets.json", targets.to_string());
    bench.write("class/other/bot.py", crate::bench::ACTOR);
    bench.shell(&format!("ln -s \"$PWD/class/other/bot.py\" class/probe/shortcut; cp '{BINARY}' ludarium"));
    user.inspect(|user| bench.shell(&format!("chown -hR {user} .")));
    let original = || bench.path("class/probe/probe.py").metadata().map(|it| (it.mode(), it.mtime(), it.len())).ok();
    let before = original();

    let mut job = as_user(
        bench.command(bench.path("ludarium"), &format!("play cram class/probe class/other -o run.lud {options}")),
    );
    let ran = finish(job.env("TEACHERS_SECRET", "1").env("PYTHONUNBUFFERED", "1").spawn().unwrap());
    victim.kill().and_then(|()| victim.wait()).unwrap();
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    assert_eq!(original() == before, options.is_empty());
    bench.query::<String>("run.lud", "SELECT stderr FROM logs WHERE player = 0").concat()
}

#[test]
fn a_program_can_write_in_its_own_folder_and_do_nothing_else() {
    assert_eq!(probe(None, ""), "write in its own folder");
    if geteuid().is_root() {
        assert_eq!(probe(Some(NOBODY), ""), "write in its own folder");
    }
}

#[test]
fn the_same_attempts_succeed_when_the_user_asks_for_no_confinement() {
    let succeeded = probe(None, "--unconfined");
    for attempt in
        ["read another entry through a link", "read the run file", "connect,", "signal,", "renice", "pin", "limit"]
    {
        assert!(succeeded.contains(attempt), "{attempt} is not among: {succeeded}");
    }
}

#[test]
fn ordinary_python_runs_unchanged_also_from_a_virtual_environment() {
    let bench = Bench::new();
    bench.write("ordinary.py", include_str!("../bots/ordinary.py"));
    bench.shell(
        "python3 -m venv --without-pip venv; cd venv/lib/*/site-packages; echo 'print(\"PONG\")' > installed.py",
    );
    bench.ok("play cram ordinary.py first -o plain.lud --set start_time=50");
    assert_eq!(bench.query::<String>("plain.lud", "SELECT stderr FROM logs"), ["all worked"]);
    bench.ok("play cram 'cmd:venv/bin/python -m installed' first -o venv.lud");
    assert!(bench.query::<String>("venv.lud", "SELECT lines FROM logs")[0].contains("PONG"));
}

const LEAVES_CHILDREN: &str =
    "start=subprocess.run('setsid sh -c \"nohup sleep 99 &\" >/dev/null 2>&1', shell=True, start_new_session=True)";

#[test]
fn nothing_that_a_program_started_outlives_its_game() {
    let bench = Bench::new();
    bench.ok(&format!("play cram {} first --set size=5", actor(&[LEAVES_CHILDREN])));
    eventually("the children to go", || bench.survivors() == 0);
}

#[test]
fn nothing_outlives_a_killed_referee_and_the_next_job_clears_its_folder() {
    let (bench, thinker) = (Bench::new(), actor(&[LEAVES_CHILDREN, "move=open('thinking', 'w'); time.sleep(99)"]));
    let job = bench.spawn(&format!("play cram {thinker} {thinker} --set move_time=99"));
    eventually("the first move", || !bench.command("find", "tmp -name thinking").output().unwrap().stdout.is_empty());
    assert_eq!(bench.survivors(), 4);
    signal(&job, Signal::KILL);
    finish(job);
    eventually("the programs to go", || bench.survivors() == 0);
    bench.ok("play cram actor.py first --set size=5");
    assert!(bench.list("tmp").is_empty());
}

#[test]
fn a_build_is_confined_too() {
    let bench = Bench::new();
    bench.write("answer.h", "int main(void) { return 0; }");
    bench.write("copier.c", format!("#include {:?}\n", bench.path("answer.h")));
    bench.refuses("play cram copier.c first", 1, "Permission denied");
}

#[test]
fn without_landlock_programs_are_refused_and_built_ins_play() {
    let bench = Bench::new();
    let hide_landlock = "#include <errno.h>\n#include <linux/filter.h>\n#include <linux/seccomp.h>\n#include <sys/prctl.h>\n#include <unistd.h>
        int main(int count, char **words) {
            struct sock_filter code[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, 444, 0, 1),
                BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
            struct sock_fprog filter = {4, code};
            prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
            return execv(words[1], words + 1);
        }";
    bench.write("old.c", hide_landlock);
    bench.shell("cc -o old old.c");
    let on_old_kernel = |arguments| {
        finish(bench.command(bench.path("old"), &format!("'{BINARY}' play cram {arguments}")).spawn().unwrap())
    };
    let refused = on_old_kernel("actor.py first");
    assert!(refused.code == Some(1) && refused.stderr.contains("--unconfined"), "{}", refused.stderr);
    assert_eq!([on_old_kernel("actor.py first --unconfined").code, on_old_kernel("first first").code], [Some(0); 2]);
}
