// Written from the Rust types by `UPDATE=1 cargo test`.
export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
export type Field = { key: string, about: string, kind: Kind,
/**
 * Whether it takes several values.
 */
list: boolean, };
export type Kind = { "type": "switch" } | { "type": "number", whole: boolean, min: number, max: number, } | { "type": "bytes", min: number, max: number, } | { "type": "choice", words: Array<string>, };
export type About = { name: string, about: string, fields: Array<Field>, presets: Array<PresetValues>,
/**
 * The first is the sparring partner of `check`.
 */
built_ins: Array<Named>,
/**
 * The words of its protocol that a player may respell.
 */
words: Array<string>, };
export type PresetValues = { name: string, about: string, values: Record<string, JsonValue>, };
export type Named = { name: string, about: string, };
export type Job = { "kind": "play", games: number, } | { "kind": "tournament", rounds: number, gauntlet: boolean, } | { "kind": "compare", elo0: number, elo1: number, max_games: number, };
export type PlayerSpec = { name: string | null, source: string, };
export type PlayerCard = { name: string, source: string,
/**
 * None for a built-in.
 */
command: string | null, authors: Array<string>, note: string | null,
/**
 * Why it does not play.
 */
problem: string | null, };
export type JobRequest = { world: string, job: Job, players: Array<PlayerSpec>, seed: number | null, preset: string | null,
/**
 * Laid over the preset, in order.
 */
settings: Record<string, JsonValue>, };
export type Changes = {
/**
 * Late entries.
 */
add: Array<PlayerSpec>,
/**
 * Mended entries. Each takes the place of the player with its name, whose games are played again.
 */
replace: Array<PlayerSpec>,
/**
 * A new total, of rounds for a tournament and of games for any other job.
 */
rounds: number | null, games: number | null,
/**
 * Whether to launch the file's programs even if this user has never run them.
 */
trusted: boolean, };
export type Outlook = {
/**
 * For `compare`, at most.
 */
games_left: number, planned: number, at_once: number,
/**
 * If every program took all the time that it may. None if only built-ins play.
 */
longest_seconds: number | null, };
export type Summary = { run: string, world: string, job: Job, seed: number, hash: string, agent_steps: number, games: number,
/**
 * For `compare`, the most that it may play.
 */
planned: number, finished: boolean, settings: Record<string, JsonValue>, boards: Array<string>,
/**
 * As given. Elsewhere a player is an index into this.
 */
players: Array<PlayerCard>,
/**
 * Best first, without the players that cannot play.
 */
standings: Array<Standing>,
/**
 * What moving first is worth.
 */
first_move: Elo, };
export type Standing = {
/**
 * From 1. Players with the same rating share a place.
 */
rank: number, name: string, player: number, losses_by_reason: Record<string, number>,
/**
 * Its faults, and the first game with one.
 */
faults: number, first_fault: GameRow | null,
/**
 * Wins, losses and draws against each player.
 */
against: Array<[number, number, number]>, wins: number, losses: number, draws: number, elo: number, elo_low: number, elo_high: number, };
export type Elo = { elo: number, elo_low: number, elo_high: number, };
export type Decision = { verdict: Verdict, llr: number,
/**
 * The ratio, either side of 0, at which the test decides.
 */
llr_bound: number, distinct_games: number,
/**
 * Whether it ended because games kept repeating.
 */
repeating: boolean,
/**
 * Games and the ratio after them, evenly thinned.
 */
trace?: Array<[number, number]>, elo: number, elo_low: number, elo_high: number, };
export type Verdict = "better" | "not-better" | "undecided";
export type RunCard = { world: string, job: Job, players: Array<string>, games: number, planned: number, finished: boolean,
/**
 * Seconds since 1970.
 */
modified: number, };
export type GameRow = { game: number, board: number, seats: Array<number>, winner: number | null, reason: string, steps: number, fault: GameFault | null, };
export type GameFault = { player: number,
/**
 * Continues a sentence about the player.
 */
explanation: string, };
export type Filter = { player?: number, opponent?: number, loser?: number, board?: number, reason?: string,
/**
 * From 0.
 */
page?: number, };
export type GamePage = {
/**
 * On all pages.
 */
total: number, per_page: number, rows: Array<GameRow>, };
export type Replay = {
/**
 * One for each step from 0, or only the last if that holds them all.
 */
frames: Array<JsonValue>,
/**
 * For each action. Empty if no program played.
 */
microseconds: Array<number>, logs: Array<PlayerLog>, game: number, board: number, seats: Array<number>, winner: number | null, reason: string, steps: number, fault: GameFault | null, };
export type PlayerLog = { player: number, stderr: string, lines: Array<Line>, };
export type Line = { from_program: boolean, text: string, };
export type Handout = { summary: Summary,
/**
 * The player that it is for, if only one.
 */
player: number | null,
/**
 * Each game's [`Replay`] as JSON, left for the page to parse when it is wanted.
 */
replays: Array<string>, rows: Array<GameRow>,
/**
 * The games that did not fit.
 */
left_out: number, };
export type Checkup = { sound: boolean,
/**
 * The games that it played, which stop at its first fault.
 */
trials: Array<Trial>, advice: Array<string>,
/**
 * From the game with the fault.
 */
log: PlayerLog | null, name: string, source: string,
/**
 * None for a built-in.
 */
command: string | null, authors: Array<string>, note: string | null,
/**
 * Why it does not play.
 */
problem: string | null, };
export type Trial = { board: string, seat: number, won: boolean, reason: string, steps: number,
/**
 * Its slowest action, in seconds.
 */
slowest: number, fault: string | null, };
export type SessionRequest = { world: string,
/**
 * By seat. None is a person.
 */
seats: Array<PlayerSpec | null>, preset: string | null,
/**
 * Laid over the preset, in order.
 */
settings: Record<string, JsonValue>, };
export type Position = { world: string, names: Array<string>, people: Array<boolean>, frame: JsonValue, steps: number,
/**
 * The seat of the person to act, until the game is over.
 */
to_act: number | null, result: GameRow | null, logs: Array<PlayerLog>, can_undo: boolean, };
export type Refusal = { error: string,
/**
 * The commands that the user must approve first.
 */
untrusted: Array<string>, };
export type Listing = { folder: string,
/**
 * Newest first.
 */
runs: Array<Listed>, };
export type Listed = { file: string, live: boolean, card: RunCard | null,
/**
 * Why it has no card.
 */
error: string | null, };
export type Status = { summary: Summary, live: boolean,
/**
 * As the job started, if this server started it.
 */
outlook: Outlook | null, failure: string | null, };
export type Wanted = { world: string,
/**
 * As on the command line.
 */
player: string, };
export type CheckRequest = { world: string, player: PlayerSpec, preset: string | null,
/**
 * Laid over the preset, in order.
 */
settings: Record<string, JsonValue>, };
export type CramFrame = { size: number, wraps: boolean,
/**
 * The number that programs give to the first row and column.
 */
origin: number,
/**
 * How programs write a move, with `#` for each number.
 */
notation: string,
/**
 * `x, y` for each filled cell.
 */
filled: Array<number>,
/**
 * `x, y, x, y` for each move so far.
 */
moves: Array<number>, };
