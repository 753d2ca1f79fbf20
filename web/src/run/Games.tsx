import { contestHandout } from "../api/source";
import type { Filter } from "../api/types";
import { Pager } from "../controls";
import { count, figure, reasonText, sentence } from "../format";
import { useLoaded } from "../hooks";
import { Card, Empty, Prose, Reason, Seat, Waiting } from "../parts";
import { go, numberIn } from "../route";
import type { RunView } from "./ContestPage";

let listed = { file: "", games: [] as number[] };

/** The games before and after one, in the list that was last shown. So a filter carries over into the replays. */
export function neighboursOf(file: string, game: number): [before?: number, after?: number] {
  const place = listed.file === file ? listed.games.indexOf(game) : -1;
  return place < 0 ? [] : [listed.games[place - 1], listed.games[place + 1]];
}

export function Games(view: RunView) {
  const { source, summary, query } = view;
  const filter: Filter = { reason: query.get("reason") ?? undefined };
  for (const key of ["player", "opponent", "loser", "board", "page"] as const) filter[key] = numberIn(query, key);
  const players = summary.standings.map(({ player, name }): [number, string] => [player, name]);
  const reasons = [
    ...new Set(summary.standings.flatMap((it) => Object.keys(it.losses_by_reason)).concat(filter.reason ?? [])),
  ].sort();
  const choice = (key: keyof Filter, label: string, options: [number | string, string][]) => (
    <label class="field">
      {label}
      <select
        value={filter[key] ?? ""}
        onChange={(event) =>
          go(source.link(["games"], { ...filter, page: undefined, [key]: event.currentTarget.value }))
        }
      >
        <option value="">Any</option>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <Card>
      <div class="row filters">
        {choice("player", "Player", players)}
        {choice("opponent", "Against", players)}
        {choice("loser", "Lost by", players)}
        {summary.boards.length > 1 && choice("board", "Board", [...summary.boards.entries()])}
        {choice(
          "reason",
          "Ending",
          reasons.map((reason) => [reason, reasonText(reason)]),
        )}
      </div>
      <GameList {...view} filter={filter} linkTo={(page) => source.link(["games"], { ...filter, page })} />
    </Card>
  );
}

export function GameList({
  source,
  summary,
  filter,
  linkTo,
}: RunView & { filter: Filter; linkTo: (page: number) => string }) {
  const games = useLoaded(() => source.games(filter), JSON.stringify([filter, summary.hash]));
  if (!games.value) return <Waiting error={games.error} />;
  const { rows, total, per_page } = games.value;
  listed = { file: source.file, games: rows.map(({ game }) => game) };
  const name = (player: number | null | undefined): string | undefined => summary.players[player ?? -1]?.name;
  if (total === 0) return <Empty>There are no such games{summary.finished ? "" : " yet"}.</Empty>;
  return (
    <>
      <table class="games">
        <thead>
          <tr>
            <th class="short">Replay</th>
            <th class="short">Board</th>
            {(summary.is_rated ? ["First", "Second"] : ["Winner"]).map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
            <th class="figure short">{sentence(summary.step)}s</th>
            <th>Ending</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.game}>
              <td>
                <a class="whole-row" href={source.link(["games", row.game])}>
                  Game {figure(row.game)}
                </a>
              </td>
              <td class="muted">{summary.boards[row.board]}</td>
              {!summary.is_rated && <td class="strong">{name(row.winner)}</td>}
              {row.seats
                .filter(() => summary.is_rated)
                .map((player, seat) => (
                  <td key={player} class={player === row.winner ? "strong" : "muted"}>
                    <div class="seated">
                      <Seat seat={seat} />
                      <span class="clipped">{name(player)}</span>
                      {player === row.winner && <span class="pill good">Won</span>}
                    </div>
                  </td>
                ))}
              <td class="figure">{figure(row.steps)}</td>
              <td>
                {row.winner === null && <span class="pill warn">Draw</span>} <Reason reason={row.reason} />
                {row.fault && (
                  <span class="muted small">
                    {" "}
                    {summary.is_rated ? "The loser" : name(row.fault.player)} <Prose text={row.fault.explanation} />.
                  </span>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Pager page={filter.page ?? 0} perPage={per_page} total={total} linkTo={linkTo} />
      {contestHandout?.left_out ? (
        <p class="muted">The run file has {count(contestHandout.left_out, "more game")} than fit on this page.</p>
      ) : null}
    </>
  );
}
