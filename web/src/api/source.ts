// A run's pages read from a source: the server, or the handout inside a page that stands alone.
import { link, type Part, type Query } from "../route";
import { get } from "./client";
import type { Decision, Filter, GamePage, GameRow, Handout, Replay, Status, Summary } from "./types";

/** A comparison's summary also has the fields of its decision. */
export type RunSummary = Summary & Partial<Decision>;

export interface RunSource {
  file: string;
  status: () => Promise<Status>;
  games: (filter: Filter) => Promise<GamePage>;
  replay: (game: number) => Promise<Replay>;
  /** The address of one of this run's views. */
  link: (path: Part[], query?: Query) => string;
}

export const handout: Handout | null = JSON.parse(document.getElementById("handout")?.textContent ?? "null");

const PER_PAGE = 100;

export function runSource(file: string): RunSource {
  if (handout) return fromHandout(file, handout);
  return {
    file,
    status: () => get(["runs", file]),
    games: (filter) => get(["runs", file, "games"], filter),
    replay: (game) => get(["runs", file, "games", game]),
    link: (path, query) => link(["runs", file, ...path], query),
  };
}

function fromHandout(file: string, { summary, rows, replays }: Handout): RunSource {
  return {
    file,
    link,
    status: async () => ({ summary, live: false, outlook: null, failure: null }),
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
