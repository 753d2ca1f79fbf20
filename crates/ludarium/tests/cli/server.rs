use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use rustix::process::Signal;

use crate::bench::{Bench, eventually, finish, signal};

struct Server {
    child: Child,
    host: String,
    token: String,
}

impl Server {
    fn start(bench: &Bench) -> Self {
        let (mut child, mut line) = (bench.spawn("open runs --no-browser"), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let (host, token) = line.trim().split_once("http://").unwrap().1.split_once("/?token=").unwrap();
        Self { child, host: host.into(), token: token.into() }
    }

    fn raw(&self, target: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let request =
            format!("{target} HTTP/1.1\r\n{headers}\r\nContent-Type: application/json\r\nConnection: close\r\n");
        stream.write_all(format!("{request}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn ask(&self, target: &str, body: &str) -> (u16, String) {
        self.raw(&format!("{target}?token={}", self.token), &format!("Host: {}", self.host), body)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn bench_with_a_run() -> Bench {
    let bench = Bench::new();
    bench.ok("play cram first first -o runs/inside.lud");
    bench
}

#[test]
fn it_answers_only_its_own_page_with_the_token() {
    let bench = bench_with_a_run();
    let server = Server::start(&bench);
    assert!(server.host.starts_with("127.0.0.1:"));
    let with_token = format!("GET /api/runs?token={}", server.token);
    for (target, headers, status) in [
        (with_token.as_str(), "Host: localhost:9\r\nOrigin: http://localhost:9", 200),
        (&with_token, "Host: [::1]:9", 200),
        ("GET /", "Host: localhost", 403),
        ("GET /api/runs?token=wrong", "Host: localhost", 403),
        (&with_token, "Host: example.test", 403),
        (&with_token, "Host: localhost.example.test", 403),
        (&with_token, "Host: localhost:9\r\nOrigin: http://localhost:8", 403),
        (&with_token, "Host: localhost:9\r\nOrigin: null", 403),
    ] {
        assert_eq!(server.raw(target, headers, "").0, status, "{target} {headers}");
    }
}

#[test]
fn it_serves_and_writes_only_in_its_folder() {
    let bench = bench_with_a_run();
    bench.shell("cp runs/inside.lud outside.lud; ln -s ../outside.lud runs/link.lud");
    let server = Server::start(&bench);
    let status = |target| server.ask(target, "x").0;
    assert_eq!(
        ["GET /api/runs/inside.lud", "GET /api/runs/..%2Foutside.lud", "GET /api/runs/link.lud"].map(status),
        [200, 400, 400]
    );
    assert_eq!(
        ["PUT /api/entries/a/bot.py", "PUT /api/entries/a/bot.py", "PUT /api/entries/..%2F..%2Fx"].map(status),
        [200, 400, 400]
    );
    assert_eq!(bench.read("runs/entries/a/bot.py"), "x");
}

#[test]
fn it_stops_a_job_of_the_command_line_resumes_it_and_saves_on_a_signal() {
    let bench = bench_with_a_run();
    let mut server = Server::start(&bench);
    let job = bench.spawn("play cram actor.py random --games 100000 -o runs/long.lud");
    eventually("a game", || bench.games("runs/long.lud") > 0);
    assert!(server.ask("GET /api/runs/long.lud", "").1.contains("\"live\":true"));
    server.ask("POST /api/runs/long.lud/stop", "");
    assert_eq!(finish(job).code, Some(143));

    let games = bench.games("runs/long.lud");
    assert_eq!(server.ask("POST /api/runs/long.lud/resume", r#"{"add": [], "replace": [], "trusted": false}"#).0, 200);
    eventually("more games", || bench.games("runs/long.lud") > games);
    signal(&server.child, Signal::TERM);
    server.child.wait().unwrap();
    assert_eq!((bench.list("runs"), bench.survivors()), (vec!["inside.lud".to_owned(), "long.lud".to_owned()], 0));
}

#[test]
fn files_that_cannot_be_read_are_listed_with_the_cause_beside_the_rest() {
    let bench = bench_with_a_run();
    bench.shell("cd runs; head -c 9000 inside.lud > cut.lud; echo hello > foreign.lud; cp inside.lud newer.lud");
    bench.alter("runs/newer.lud", "PRAGMA user_version = 2");
    let (status, listing) = Server::start(&bench).ask("GET /api/runs", "");
    let told = ["cut.lud is damaged", "foreign.lud is not a Ludarium", "newer.lud is in format 2", "\"finished\":true"];
    assert!(status == 200 && told.iter().all(|text| listing.contains(text)), "{listing}");
}

#[test]
fn many_pages_on_a_running_world_change_nothing() {
    let (bench, job) = (bench_with_a_run(), "simulate life --seed 1 --steps 600 --set width=40 --set height=30");
    let (server, mut running) = (Server::start(&bench), bench.spawn(&format!("{job} --max-speed 600 -o runs/sea.lud")));
    eventually("its file", || bench.path("runs/sea.lud").exists());
    while running.try_wait().unwrap().is_none() {
        std::thread::scope(|scope| {
            for part in ["", "/charts", "/export/stats.csv"].repeat(3) {
                let server = &server;
                scope.spawn(move || assert_eq!(server.ask(&format!("GET /api/runs/sea.lud{part}"), "").0, 200));
            }
        });
    }
    assert_eq!(bench.json("verify runs/sea.lud")["hash"], bench.json(&format!("{job} -o alone.lud"))["hash"]);
    assert_eq!(bench.list("runs"), ["inside.lud", "sea.lud"]);
}

#[test]
fn of_pages_that_save_one_army_together_only_one_succeeds() {
    let bench = bench_with_a_run();
    let server = &Server::start(&bench);
    for army in 0..20 {
        let save = move |page: usize| {
            let saving = serde_json::json!({ "text": page.to_string().repeat(100_000) });
            server.ask(&format!("PUT /api/battle/armies/{army}"), &saving.to_string()).0
        };
        let statuses = std::thread::scope(|scope| {
            [0, 1, 2, 3].map(|page| scope.spawn(move || save(page))).map(|page| page.join().unwrap())
        });
        assert_eq!(statuses.iter().filter(|&&status| status == 200).count(), 1);
    }
}
