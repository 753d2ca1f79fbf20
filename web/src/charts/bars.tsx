// Marks for a row about one player or cause: its results as a bar, and its rating as a whisker.
import type { Elo, Filter, Standing } from "../api/types";
import { figure, interval, signed } from "../format";
import { Legend } from "../parts";
import type { Scale } from "./scale";

const KINDS = { won: "Won", drawn: "Drawn", lost: "Lost", fault: "Lost by a fault" };
type Kind = keyof typeof KINDS;

export type Results = Partial<Record<Kind, number>>;

const ALL = Object.keys(KINDS) as Kind[];

function total(results: Results): number {
  return ALL.reduce((sum, kind) => sum + (results[kind] ?? 0), 0);
}

export function longestOf(rows: Results[]): number {
  return Math.max(1, ...rows.map(total));
}

export function ResultBar({ results, longest }: { results: Results; longest: number }) {
  return (
    <div class="track">
      {ALL.map((kind) => (
        <span
          key={kind}
          class="bar"
          title={`${KINDS[kind]}: ${results[kind] ?? 0}`}
          style={{ width: `${(100 * (results[kind] ?? 0)) / longest}%`, background: `var(--${kind})` }}
        />
      ))}
    </div>
  );
}

export function ResultLegend({ rows }: { rows: Results[] }) {
  const kinds = ALL.filter((kind) => rows.some((row) => row[kind]));
  return <Legend entries={kinds.map((kind) => [KINDS[kind], `var(--${kind})`])} />;
}

type Row = Results & { label: string; href: string };

/** A player's results against each of `names` that it has met. */
export function byOpponent(
  { player, against }: Standing,
  names: string[],
  linkTo: (games: Filter) => string,
): (Row & { opponent: number })[] {
  return against
    .map(([won, lost, drawn], opponent) => ({
      won,
      lost,
      drawn,
      opponent,
      label: names[opponent] ?? "",
      href: linkTo({ player, opponent }),
    }))
    .filter((row) => total(row) > 0);
}

export function ResultChart({ rows }: { rows: Row[] }) {
  const longest = longestOf(rows);
  return (
    <>
      <div class="row-chart">
        {rows.flatMap((row) => [
          <a key={row.href} href={row.href} title={row.label}>
            {row.label}
          </a>,
          <ResultBar key={`bar ${row.href}`} results={row} longest={longest} />,
          <span key={`figure ${row.href}`} class="figure muted">
            {row.won === undefined ? figure(total(row)) : `${figure(row.won)}–${figure(row.lost ?? 0)}`}
          </span>,
        ])}
      </div>
      <ResultLegend rows={rows} />
    </>
  );
}

/** A rating below the scale is an arrow at its end. */
export function Whisker({ rating, scale }: { rating: Elo; scale: Scale }) {
  const at = (elo: number): number => Math.max(0, Math.min(100, scale.at(elo)));
  return (
    <div class="track" title={interval(rating)}>
      <span class="zero" style={{ left: `${at(0)}%` }} />
      <span class="whisker" style={{ left: `${at(rating.elo_low)}%`, right: `${100 - at(rating.elo_high)}%` }} />
      <span class={scale.at(rating.elo) < 0 ? "dot below" : "dot"} style={{ left: `${at(rating.elo)}%` }} />
    </div>
  );
}

export function RatingAxis({ scale }: { scale: Scale }) {
  return (
    <div class="axis">
      {scale.ticks.map((tick) => (
        <span key={tick} style={{ left: `${scale.at(tick)}%` }}>
          {signed(tick)}
        </span>
      ))}
    </div>
  );
}
