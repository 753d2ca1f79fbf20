import type { Standing } from "../api/types";
import { Pager } from "../controls";
import { Card } from "../parts";
import { numberIn } from "../route";
import type { RunView } from "./ContestPage";

const ROWS = 50;
/** With more players than this, columns have numbers for names. */
const NAMED = 10;

export function CrossTable({ source, summary, query }: RunView) {
  const { standings } = summary;
  const page = numberIn(query, "page") ?? 0;
  const cell = (row: Standing, column: Standing) => {
    const [wins, losses, draws] = row.against[column.player] ?? [0, 0, 0];
    const games = wins + losses + draws;
    if (games === 0) return <td key={column.player} class={row === column ? "self" : ""} />;
    const lead = (wins - losses) / games;
    const background = `color-mix(in srgb, var(--${lead > 0 ? "won" : "fault"}) ${Math.abs(lead) * 38}%, transparent)`;
    return (
      <td key={column.player} style={{ background }}>
        <a
          href={source.link(["games"], { player: row.player, opponent: column.player })}
          title={`${row.name} against ${column.name}`}
        >
          {wins}–{losses}
        </a>
      </td>
    );
  };
  return (
    <Card hint="The row's wins and losses against the column. Choose a cell to see those games.">
      <div class="scroll">
        <table class={standings.length > NAMED ? "cross crowded" : "cross"}>
          <thead>
            <tr>
              <td />
              {standings.map((column, index) => (
                <th key={column.player} title={column.name}>
                  {standings.length > NAMED ? index + 1 : column.name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {standings.slice(page * ROWS, (page + 1) * ROWS).map((row, index) => (
              <tr key={row.player}>
                <th scope="row" title={row.name}>
                  <span class="muted">{page * ROWS + index + 1}</span>{" "}
                  <a href={source.link(["players", row.player])}>{row.name}</a>
                </th>
                {standings.map((column) => cell(row, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Pager
        page={page}
        perPage={ROWS}
        total={standings.length}
        linkTo={(to) => source.link(["cross"], { page: to })}
      />
    </Card>
  );
}
