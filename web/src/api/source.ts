// A run's pages read from a source: the server, or the handout inside a page that stands alone.
import { link, type Part, type Query } from "../route";
import { get, getBytes } from "./client";
import type {
  Analysis,
  Charts,
  Company,
  ContestHandout,
  Decision,
  EvolutionHandout,
  Filter,
  FrameWanted,
  GamePage,
  GameRow,
  Handout,
  JsonValue,
  LifeHandout,
  Replay,
  Report,
  RuleUse,
  Scores,
  Screening,
  Slips,
  Status,
  Summary,
} from "./types";

/** A comparison's summary also has the fields of its decision. */
export type RunSummary = Summary & Partial<Decision>;

export interface RunSource {
  file: string;
  /** The address of one of this run's views. */
  link: (path: Part[], query?: Query) => string;
  status: () => Promise<Status>;
  games: (filter: Filter) => Promise<GamePage>;
  /** A contest's game, or a round of a generation. */
  replay: (game: number, screening?: Screening) => Promise<Replay>;
  closeUps: (game: number, subject: number, screening?: Screening) => Promise<JsonValue[]>;
  analysis: (game: number) => Promise<Analysis | null>;
  /** In a stretch of the player's games, from number `first` on. */
  slips: (player: number, first: number) => Promise<Slips>;
  /** By player. */
  ruleUses: () => Promise<RuleUse[][]>;
  curves: () => Promise<Scores[]>;
  /** Where a generation spends its time, as the address of a picture. */
  map: (generation: number, company: Company) => Promise<string>;
  charts: () => Promise<Charts>;
  frame: (wanted: FrameWanted) => Promise<Uint8Array>;
}

export const handout: Handout | null = JSON.parse(document.getElementById("handout")?.textContent ?? "null");
export const contestHandout = handout?.kind === "contest" ? handout : undefined;

/** The server keeps the world that each page last showed. */
export const viewer = Math.random().toString(36).slice(2);

const PER_PAGE = 100;
const PNG = "data:image/png;base64,";

export function runSource(file: string): RunSource {
  const served: RunSource = {
    file,
    link: (path, query) => link(["runs", file, ...path], query),
    status: () => get(["runs", file]),
    games: (filter) => get(["runs", file, "games"], filter),
    replay: (game, screening) => get(["runs", file, "games", game], { ...screening }),
    closeUps: (game, subject, screening) => get(["runs", file, "games", game, "close-ups", subject], { ...screening }),
    analysis: (game) => get(["runs", file, "games", game, "analysis"]),
    slips: (player, first) => get(["runs", file, "players", player, "slips", first]),
    ruleUses: () => get(["runs", file, "rules"]),
    curves: () => get(["runs", file, "curves"]),
    map: async (at, company) => {
      const bytes = await getBytes(["runs", file, "export", "map.png"], { at, company });
      return PNG + btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    },
    charts: () => get(["runs", file, "charts"]),
    frame: (wanted) => getBytes(["runs", file, "frame"], { ...wanted, viewer }),
  };
  if (!handout) return served;
  const of = (report: Report, parts: Partial<RunSource> = {}): RunSource => {
    const status = async (): Promise<Status> => ({
      report,
      live: false,
      outlook: null,
      max_speed: null,
      failure: null,
    });
    return { ...served, file: report.run, link, status, closeUps: async () => [], ...parts };
  };
  if (handout.kind === "contest") return of({ kind: "contest", ...handout.summary }, ofContest(handout));
  if (handout.kind === "simulation") return of({ kind: "simulation", ...handout.totals }, ofSimulation(handout));
  if (handout.kind === "evolution") return of({ kind: "evolution", ...handout.evolved }, ofEvolution(handout));
  return of({ kind: "sweep", ...handout.findings });
}

function ofSimulation({ charts, frames, totals }: LifeHandout): Partial<RunSource> {
  return {
    charts: async () => charts,
    frame: async ({ turn = totals.steps, colour }) => {
      const misfit = ([at, kind]: (typeof frames)[number]): number => Math.abs(at - turn) + (kind === colour ? 0 : 0.1);
      const [, , text] = frames.reduce((best, frame) => (misfit(frame) < misfit(best) ? frame : best));
      return Uint8Array.from(atob(text), (symbol) => symbol.charCodeAt(0));
    },
  };
}

function ofEvolution({ curves, rounds }: EvolutionHandout): Partial<RunSource> {
  const nearest = (generation: number): (typeof rounds)[number] =>
    rounds.reduce((best, round) => (Math.abs(round[0] - generation) < Math.abs(best[0] - generation) ? round : best));
  return {
    curves: async () => curves,
    replay: async (generation) => JSON.parse(nearest(generation)[1]),
    map: async (generation) => PNG + nearest(generation)[2],
  };
}

function ofContest({ rows, replays, analyses, rule_uses, player: owner }: ContestHandout): Partial<RunSource> {
  const analysisAt = (index: number): Analysis | null => JSON.parse(analyses[index] ?? "null");
  return {
    ruleUses: async () => rule_uses,
    analysis: async (game) => analysisAt(rows.findIndex((row) => row.game === game)),
    slips: async (player) => {
      const analysed = player === owner ? rows.slice(0, analyses.length) : [];
      const slips = analysed.flatMap(({ game, seats }, index) =>
        (analysisAt(index)?.slips ?? []).flatMap(({ seat, step }): Slips["slips"] =>
          seats[seat] === player ? [[game, step]] : [],
        ),
      );
      return { games: analysed.length, slips, next: null };
    },
    games: async (filter) => {
      const admitted = rows.filter((row) => admits(filter, row));
      const start = (filter.page ?? 0) * PER_PAGE;
      return { total: admitted.length, per_page: PER_PAGE, rows: admitted.slice(start, start + PER_PAGE) };
    },
    replay: async (game) => {
      const replay = replays[rows.findIndex((row) => row.game === game)];
      if (replay === undefined) throw new Error(`Game ${game} is not on this page.`);
      return JSON.parse(replay);
    },
  };
}

function admits({ player, opponent, loser, board, reason }: Filter, row: GameRow): boolean {
  return (
    [player, opponent, loser].every((wanted) => wanted === undefined || row.seats.includes(wanted)) &&
    (loser === undefined || (row.winner ?? loser) !== loser) &&
    (board ?? row.board) === row.board &&
    (reason ?? row.reason) === row.reason
  );
}
