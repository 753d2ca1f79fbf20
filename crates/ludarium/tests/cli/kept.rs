//! Run files that earlier builds made. They are never made again: a build that fails here has broken people's files.

use crate::bench::{ACTOR, Bench};

pub struct Kept {
    pub file: &'static str,
    hash: &'static str,
    /// What to export, and the file to write.
    exports: &'static [(&'static str, &'static str)],
    /// The options that make it go on.
    more: &'static str,
    /// Where the rules alone decide it, and no built-in that may be improved.
    resumed_hash: Option<&'static str>,
}

const TABLES: &[(&str, &str)] = &[("standings", "out.csv"), ("games", "out.json")];

pub const KEPT: [Kept; 9] = [
    Kept {
        file: "tournament",
        hash: "129a41160a077b419540918ade6b35e1",
        exports: TABLES,
        more: "--rounds 2 --replace steady --replace faulty=mirror",
        resumed_hash: None,
    },
    Kept {
        file: "play",
        hash: "ff50848149b784d91b08e410df1bb6c7",
        exports: TABLES,
        more: "--games 9",
        resumed_hash: Some("c7bcd4a5916429d21898318950bfa01a"),
    },
    Kept {
        file: "compare",
        hash: "90c448c320881cfa9f8605b11dad5894",
        exports: TABLES,
        more: "--max-games 40",
        resumed_hash: Some("aeb26c37520345165d2b2347bd1fc6a4"),
    },
    Kept {
        file: "agar",
        hash: "55802cbcf66e8859b41e2c41c109f290",
        exports: &[("games", "out.csv"), ("round", "out.gif")],
        more: "--games 3",
        resumed_hash: Some("4dc60486d4623b99fcd80e1a16bcd9d3"),
    },
    Kept {
        file: "battle",
        hash: "97b3165524ee5ddc2e6dd4842efc991e",
        exports: &[("games", "out.csv"), ("rules", "out.csv"), ("round", "out.gif")],
        more: "--games 3",
        resumed_hash: None,
    },
    Kept {
        file: "life",
        hash: "96d42ee54a598b2523b32c621b0914d4",
        exports: &[("stats", "out.svg"), ("phylogeny", "out.csv"), ("genome", "out.genome"), ("picture", "out.png")],
        more: "--steps 1200",
        resumed_hash: Some("4417f1562d31b7b09533c143dafb375b"),
    },
    Kept {
        file: "evolve-agar",
        hash: "90233d6a8b43bc2ad8bd215164573871",
        exports: &[("champion", "out.brain"), ("stats", "out.csv"), ("round", "out.png"), ("map", "out.png")],
        more: "--generations 4",
        resumed_hash: Some("39ac546fbb5e2724a852b863cc258368"),
    },
    Kept {
        file: "evolve-battle",
        hash: "6eb9f0a6cac259fbbe225c525c4e8195",
        exports: &[("champion", "out.army"), ("stats", "out.svg"), ("round", "out.png")],
        more: "--generations 3",
        resumed_hash: None,
    },
    Kept {
        file: "sweep",
        hash: "a232676fb97569de0ca8ad1fd459703c",
        exports: &[("outcomes", "out.csv"), ("curves", "out.json")],
        more: "",
        resumed_hash: Some("a232676fb97569de0ca8ad1fd459703c"),
    },
];

/// A bench with a copy of each, as `kept/NAME.lud`.
pub fn bench_with_kept_runs() -> Bench {
    let bench = Bench::new();
    bench.shell(&format!("cp -R '{}/tests/kept' .", env!("CARGO_MANIFEST_DIR")));
    bench
}

#[test]
fn each_reports_exports_and_verifies_as_it_did_and_is_left_unchanged() {
    let bench = bench_with_kept_runs();
    for Kept { file, hash, exports, .. } in KEPT {
        let path = format!("kept/{file}.lud");
        let before = std::fs::read(bench.path(&path)).unwrap();
        assert_eq!(bench.json(&format!("report {path}"))["hash"], hash, "{file}");
        assert_eq!(bench.json(&format!("verify {path}"))["hash"], hash, "{file}");
        bench.ok(&format!("report {path} --html page.html"));
        assert!(bench.read("page.html").contains(hash), "{file}");
        for (what, out) in exports {
            bench.ok(&format!("export {path} {what} -o {out}"));
            assert!(bench.path(out).metadata().unwrap().len() > 0, "{file} {what}");
        }
        assert!(std::fs::read(bench.path(&path)).unwrap() == before, "{file}");
    }
}

#[test]
fn each_goes_on_from_where_it_ended() {
    let bench = bench_with_kept_runs();
    bench.write("steady/bot.py", ACTOR);
    bench.alter("kept/sweep.lud", "DELETE FROM outcomes WHERE run = 2; UPDATE run SET hash = NULL");
    bench.alter("kept/sweep.runs/2.lud", "DELETE FROM matches WHERE game > 1; UPDATE run SET hash = NULL");
    for Kept { file, more, resumed_hash, .. } in KEPT {
        let resumed = bench.json(&format!("resume kept/{file}.lud {more}"));
        assert!(resumed["finished"] == true && resumed_hash.is_none_or(|hash| resumed["hash"] == hash), "{resumed}");
        assert_eq!(bench.json(&format!("verify kept/{file}.lud"))["hash"], resumed["hash"], "{file}");
    }
}

#[test]
fn the_tournament_still_tells_of_its_authors_and_its_fault() {
    let bench = bench_with_kept_runs();
    assert_eq!(bench.json("report kept/tournament.lud")["players"][0]["authors"][0], "Żółw");
    assert!(bench.ok("report kept/tournament.lud").stdout.contains("exited with code 3"));
    bench.ok("report kept/tournament.lud --html page.html");
    assert!(bench.read("page.html").contains("out of ideas"));
}
