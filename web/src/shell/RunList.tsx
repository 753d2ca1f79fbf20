import { get } from "../api/client";
import type { Listed, Listing } from "../api/types";
import { count, lengthOf, runTitle } from "../format";
import { useLoaded } from "../hooks";
import { Card, Empty, State, Waiting } from "../parts";
import { link } from "../route";

const NAMES_SHOWN = 4;

export function RunList() {
  const { value, error } = useLoaded(
    () => get<Listing>(["runs"]),
    "",
    () => 2000,
  );
  return (
    <Card title="Runs" hint={value?.folder}>
      {!value || error ? (
        <Waiting error={error} />
      ) : value.runs.length === 0 ? (
        <Empty>No runs yet. Those that you start here or on the command line will appear.</Empty>
      ) : (
        <table class="runs">
          <thead>
            <tr>
              <th>Run</th>
              <th>Job</th>
              <th>Players</th>
              <th class="figure">Length</th>
              <th>State</th>
              <th class="figure">Changed</th>
            </tr>
          </thead>
          <tbody>{value.runs.map(row)}</tbody>
        </table>
      )}
    </Card>
  );
}

function row({ file, live, card, error }: Listed) {
  return (
    <tr key={file}>
      <td>
        <a class="whole-row" href={link(["runs", file])} title={file}>
          {file}
        </a>
      </td>
      {card ? (
        <>
          <td>{runTitle(card)}</td>
          <td class="muted">
            {card.players.length > NAMES_SHOWN ? count(card.players.length, "player") : card.players.join(", ")}
          </td>
          <td class="figure">{lengthOf(card)}</td>
          <td>
            <State live={live} finished={card.finished} />
          </td>
          <td class="muted figure">
            {new Date(card.modified * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
          </td>
        </>
      ) : (
        <>
          <td colSpan={3} class="muted">
            {error}
          </td>
          <td colSpan={2}>
            <span class="pill bad">Unreadable</span>
          </td>
        </>
      )}
    </tr>
  );
}
