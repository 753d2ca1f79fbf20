use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};

/// A workbench where programs live, fight and evolve. With no command it opens the app on the folder runs/.
///
/// A PLAYER is a built-in's name, a file, a folder (one entry, or a class of them) or cmd:COMMAND, with an optional
/// NAME= in front.
#[derive(Parser)]
#[command(name = "ludarium", version, max_term_width = 110)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the app on a folder of runs, or on one run
    Open(Open),
    #[command(flatten)]
    Job(JobCommand),
    /// Run a job for many seeds and settings, and compare the outcomes
    Sweep {
        /// A setting, or `preset`, and the values to try. Several give every combination
        #[arg(long, global = true, value_name = "KEY=A,B")]
        vary: Vec<String>,
        /// Also run every combination with these changes, each --but by itself
        #[arg(long, global = true, value_name = "KEY=VALUE,...")]
        but: Vec<String>,
        /// How many seeds for each, counting up from --seed
        #[arg(long, global = true, value_name = "N", default_value_t = 5)]
        seeds: u64,
        #[command(subcommand)]
        job: JobCommand,
    },
    /// Make a new run from a past turn of a simulation
    Branch(Branch),
    /// Change a simulation at its newest turn. If a job is running it, this makes a branch
    Edit {
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        edits: EditOptions,
    },
    /// Make a run of a world that My_Genesis saved as NAME_matrix.gns
    Import {
        file: PathBuf,
        /// Run it up to this turn
        #[arg(long, value_name = "N")]
        steps: Option<u64>,
        #[command(flatten)]
        job: JobOptions,
    },
    /// Go on with a stopped job, lengthen one, or change a tournament's players
    Resume(Resume),
    /// Print a job's summary again, or write it as a web page
    Report(Report),
    /// Write a run's tables, pictures, genomes or champion, or a copy of its file
    Export(ExportOptions),
    /// Play a run's recordings again and check their hashes
    Verify {
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Find out whether players are sound, and if not, what should change
    Check {
        game: String,
        #[arg(required = true, value_name = "PLAYER")]
        players: Vec<OsString>,
        /// The same seed gives the same trial games
        #[arg(long)]
        seed: Option<u64>,
        #[command(flatten)]
        settings: SettingOptions,
        #[command(flatten)]
        host: HostOptions,
    },
    /// Write a starter player that works
    New {
        game: String,
        /// python, java, c or rust; for life, genome; for battle, army
        language: String,
        /// The folder to make [default: GAME-LANGUAGE]
        #[arg(short, long, value_name = "FOLDER")]
        out: Option<PathBuf>,
    },
    /// Lay out .army files, keeping their comments
    Fmt {
        #[arg(required = true, value_name = "FILE.army")]
        files: Vec<PathBuf>,
        /// Change nothing, and fail if a file is not laid out
        #[arg(long)]
        check: bool,
    },
    /// Run a built-in player on standard input and output
    Bot {
        game: String,
        name: String,
        /// The protocol to speak [default: the one that it is greeted in]
        #[arg(long)]
        preset: Option<String>,
        /// [default: LUDARIUM_SEED, or a new one]
        #[arg(long)]
        seed: Option<u64>,
        /// The time that the referee gives it for a move [default: LUDARIUM_MOVE_TIME, or 0.5]
        #[arg(long, value_name = "SECONDS")]
        move_time: Option<f64>,
    },
    /// Work out who wins a position of cram, and with what move
    Solve(super::solve::Solve),
    /// Print every setting of a world, commented, as a TOML file to edit
    Settings {
        world: String,
        #[command(flatten)]
        settings: SettingOptions,
    },
}

#[derive(Subcommand)]
pub enum JobCommand {
    /// Run a world without players, for so many turns or until it is stopped
    Simulate(Simulate),
    /// Play games between the same players, who move up one seat each game
    Play {
        game: String,
        #[arg(required = true, value_name = "PLAYER")]
        players: Vec<OsString>,
        /// How many games [default: one on each board]
        #[arg(long, value_name = "N")]
        games: Option<u64>,
        #[command(flatten)]
        job: JobOptions,
    },
    /// Play everyone against everyone, and rate them
    Tournament {
        game: String,
        #[arg(required = true, value_name = "PLAYER")]
        players: Vec<OsString>,
        /// A round is each pair on both seats, on each board
        #[arg(long, value_name = "N", default_value_t = 1)]
        rounds: u64,
        /// Play only the first player against each of the others
        #[arg(long)]
        gauntlet: bool,
        #[command(flatten)]
        job: JobOptions,
    },
    /// Play pairs of games until a sequential test says whether NEW is better than OLD
    Compare {
        game: String,
        new: OsString,
        old: OsString,
        /// An advantage of this much Elo counts as not better
        #[arg(long, value_name = "ELO", default_value_t = 0.0, allow_negative_numbers = true)]
        elo0: f64,
        /// An advantage of this much Elo counts as better
        #[arg(long, value_name = "ELO", default_value_t = 10.0, allow_negative_numbers = true)]
        elo1: f64,
        /// End undecided after this many games
        #[arg(long, value_name = "N", default_value_t = 40_000)]
        max_games: u64,
        #[command(flatten)]
        job: JobOptions,
    },
    /// Breed a player, generation by generation
    Evolve {
        game: String,
        /// The player to start from [default: random genes]
        player: Option<OsString>,
        #[arg(long, value_name = "N", default_value_t = 100)]
        generations: u64,
        /// An opponent in training and exams. Several take turns [default: greedy in agar, legion in battle]
        #[arg(long, value_name = "PLAYER")]
        against: Vec<OsString>,
        #[command(flatten)]
        job: JobOptions,
    },
}

#[derive(Args)]
pub struct Simulate {
    pub world: String,
    /// The turn to end at [default: until stopped]
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// Go on with the file named by --out, if it exists
    #[arg(long = "continue", requires = "out")]
    pub go_on: bool,
    /// Found the world with this genome
    #[arg(long, value_name = "FILE")]
    pub genome: Option<PathBuf>,
    /// Begin with the evolved world that ships with Ludarium
    #[arg(long, conflicts_with = "genome")]
    pub evolved: bool,
    /// At most this many turns a second
    #[arg(long, value_name = "TURNS")]
    pub max_speed: Option<f64>,
    #[command(flatten)]
    pub job: JobOptions,
}

#[derive(Args)]
pub struct Branch {
    pub file: PathBuf,
    /// The turn to begin from [default: the newest]
    #[arg(long, value_name = "STEP")]
    pub at: Option<u64>,
    /// Gives it another future [default: the same seed]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Run it up to this turn
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// The run file to make [default: beside FILE]
    #[arg(short, long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub host: HostOptions,
    #[command(flatten)]
    pub edits: EditOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Edits of a simulation")]
pub struct EditOptions {
    /// Change a setting from here on
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Draw a wall through these cells, whose columns and rows count from 0
    #[arg(long, value_name = "X,Y,X,Y...")]
    pub wall: Vec<String>,
    /// Take away the walls along this line
    #[arg(long, value_name = "X,Y,X,Y...")]
    pub erase: Vec<String>,
    /// Put a bot with this genome in this cell
    #[arg(long, value_name = "FILE@X,Y")]
    pub drop: Vec<String>,
}

#[derive(Args)]
pub struct ExportOptions {
    pub file: PathBuf,
    /// standings, games, rules or round of a contest; stats, phylogeny, descent, genome or picture of a simulation;
    /// champion, stats, round or map of an evolution; outcomes or curves of a sweep; or a copy of any run, even a live one
    pub what: String,
    /// Its extension gives the format: csv, json, svg, png, gif, genome or brain [default: text on standard output]
    #[arg(short, long, value_name = "OUT")]
    pub out: Option<PathBuf>,
    /// The turn, game or generation [default: the newest turn, game 1, or the champion's generation]
    #[arg(long, value_name = "N")]
    pub at: Option<u64>,
    /// Whom a generation's leader is shown with
    #[arg(long, default_value = "kin", value_parser = ["kin", "opponents", "alone"])]
    pub company: String,
    /// The first step of a GIF
    #[arg(long, value_name = "STEP")]
    pub from: Option<u64>,
    /// The last step of a GIF, or the step of a round's PNG
    #[arg(long, value_name = "STEP")]
    pub to: Option<u64>,
    /// The frames of a GIF [default: 100]
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// What a picture's colours show
    #[arg(long, alias = "color", default_value = "diet", value_parser = ["diet", "energy", "minerals", "age", "clade"])]
    pub colour: String,
    /// Pixels to a cell of life, or times the usual size of a round
    #[arg(long, value_name = "N")]
    pub scale: Option<u32>,
    /// The bot whose genome is wanted [default: one with the commonest]
    #[arg(long, value_name = "X,Y")]
    pub cell: Option<String>,
    /// The clade whose descent or genome is wanted: its number, or prey, light or minerals for the greatest on that diet
    #[arg(long, value_name = "N|DIET", conflicts_with_all = ["cell", "at"])]
    pub clade: Option<String>,
}

#[derive(Args, Default)]
pub struct Open {
    /// [default: runs]
    #[arg(value_name = "FILE|FOLDER")]
    pub path: Option<PathBuf>,
    /// [default: any free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    pub no_browser: bool,
    /// Run programs with all your rights. Only for programs that you trust
    #[arg(long)]
    pub unconfined: bool,
}

#[derive(Args)]
pub struct Resume {
    pub file: PathBuf,
    /// Enter a late player in a tournament
    #[arg(long, value_name = "PLAYER")]
    pub add: Vec<OsString>,
    /// Put a mended player in the place of the one with its name, and play its games again
    #[arg(long, value_name = "PLAYER")]
    pub replace: Vec<OsString>,
    /// A tournament's new total of rounds
    #[arg(long, value_name = "N")]
    pub rounds: Option<u64>,
    /// The new total of games, for play and compare
    #[arg(long, value_name = "N", visible_alias = "max-games")]
    pub games: Option<u64>,
    /// A simulation's new total of turns
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// An evolution's new total of generations
    #[arg(long, value_name = "N")]
    pub generations: Option<u64>,
    /// At most this many turns a second
    #[arg(long, value_name = "TURNS")]
    pub max_speed: Option<f64>,
    /// Launch the file's programs even if you have not run them here before
    #[arg(long)]
    pub yes: bool,
    /// Do the work on the Dask scheduler at this address
    #[arg(long, value_name = "ADDRESS")]
    pub cluster: Option<String>,
    /// Launchers for the new players
    #[arg(long, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub host: HostOptions,
    #[command(flatten)]
    pub edits: EditOptions,
}

#[derive(Args)]
pub struct Report {
    #[arg(required_unless_present = "html")]
    pub file: Option<PathBuf>,
    /// Write one page that stands alone, with tables, charts and replays [default: beside FILE]
    #[arg(long, value_name = "OUT.html", num_args = 0..=1)]
    pub html: Option<Option<PathBuf>>,
    /// Where the page goes, or with --hand-out the folder
    #[arg(short, long, value_name = "OUT", requires = "html")]
    pub out: Option<PathBuf>,
    /// Put only this player's games on the page, and nobody else's output
    #[arg(long, value_name = "NAME", requires = "html")]
    pub player: Option<String>,
    /// Write a folder of pages to hand out: one for each player, and everyone.html, with all games and nobody's output
    #[arg(long, requires = "html", conflicts_with = "player")]
    pub hand_out: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct JobOptions {
    /// The same seed gives the same result [default: a new one, which is shown]
    #[arg(long)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub settings: SettingOptions,
    /// The run file to make [default: a new one in runs/]
    #[arg(short, long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Watch in the app, which stays open afterwards until Ctrl-C
    #[arg(long)]
    pub open: bool,
    /// Do the work on the Dask scheduler at this address
    #[arg(long, value_name = "ADDRESS")]
    pub cluster: Option<String>,
    #[command(flatten)]
    pub host: HostOptions,
}

#[derive(Args)]
pub struct SettingOptions {
    /// A named set of settings; `ludarium settings WORLD` lists them
    #[arg(long)]
    pub preset: Option<String>,
    /// Settings and launchers, which beat the preset
    #[arg(long, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
    /// One setting, which beats the config
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

#[derive(Args)]
pub struct HostOptions {
    /// For games between programs, at most one a core [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Run programs with all your rights. Only for programs that you trust
    #[arg(long)]
    pub unconfined: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}
