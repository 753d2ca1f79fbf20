// Who sits where in a match, and how it ended.
import type { GameRow, PlayerLog } from "../api/types";
import { count, reasonText, rounded } from "../format";
import { Card, Log, Prose, Seat } from "../parts";

interface ScoreboardProps {
  /** By player. */
  names: string[];
  /** The player in each seat. */
  seats: number[];
  result: GameRow | null;
  logs: PlayerLog[];
  /** What a step is called. */
  step: string;
  /** By seat, as they stand. */
  scores?: number[];
  /** What a score is. */
  score?: string;
  linkTo?: (player: number) => string;
}

export function Scoreboard({ names, seats, result, logs, step, scores, score, linkTo }: ScoreboardProps) {
  return (
    <Card>
      <ul class={seats.length > 2 ? "seats many" : "seats"}>
        {scores && <li class="muted small score-name">{score} now</li>}
        {seats.map((player, seat) => (
          <li key={player}>
            <Seat seat={seat} />
            {linkTo ? <a href={linkTo(player)}>{names[player]}</a> : <span>{names[player]}</span>}
            {!scores && result?.winner === player && <span class="pill good">Won</span>}
            {scores && <span class="score">{rounded(scores[seat] ?? 0)}</span>}
          </li>
        ))}
      </ul>
      {result?.fault && (
        <p class="notice bad">
          <strong>{reasonText(result.reason)}.</strong> {names[result.fault.player]}{" "}
          <Prose text={result.fault.explanation} />.
        </p>
      )}
      {result && (
        <p class="muted">
          {result.winner === null ? "A draw. " : scores && `Winner: ${names[result.winner]}. `}
          {!result.fault && `${reasonText(result.reason)} after ${count(result.steps, step)}.`}
        </p>
      )}
      {logs.map((log) => (
        <Log key={log.player} name={names[log.player] ?? ""} log={log} open={log.player === result?.fault?.player} />
      ))}
    </Card>
  );
}
