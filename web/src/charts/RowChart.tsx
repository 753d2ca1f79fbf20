// Charts with one row for each player or cause.
import type { ComponentChildren } from "preact";
import type { Elo } from "../api/types";
import { figure, interval, signed } from "../format";
import { type Scale, scaleOver } from "./scale";

interface Row {
  label: string;
  href?: string;
}

interface FrameProps<T> {
  rows: T[];
  scale?: Scale;
  marks: (row: T) => ComponentChildren;
  value: (row: T) => string;
}

function Frame<T extends Row>({ rows, scale, marks, value }: FrameProps<T>) {
  const ticks = (draw: (tick: number) => ComponentChildren) =>
    scale?.ticks.map((tick) => (
      <span key={tick} class={tick === 0 ? "tick zero" : "tick"} style={{ left: `${scale.at(tick)}%` }}>
        {draw(tick)}
      </span>
    ));
  return (
    <div class="row-chart">
      {rows.map((row) => (
        <div key={row.label} class="chart-row">
          <a class="label" href={row.href} title={row.label}>
            {row.label}
          </a>
          <div class="track">
            {ticks(() => null)}
            {marks(row)}
          </div>
          <span class="value">{value(row)}</span>
        </div>
      ))}
      {scale && (
        <div class="axis">
          {ticks((tick) => (
            <span>{signed(tick)}</span>
          ))}
        </div>
      )}
    </div>
  );
}

export function RatingChart({ rows }: { rows: (Row & Elo)[] }) {
  const scale = scaleOver(rows.flatMap((row) => [row.elo_low, row.elo_high]));
  const marks = (row: Elo) => (
    <>
      <span
        class="whisker"
        title={interval(row)}
        style={{ left: `${scale.at(row.elo_low)}%`, right: `${100 - scale.at(row.elo_high)}%` }}
      />
      <span class="dot" style={{ left: `${scale.at(row.elo)}%` }} />
    </>
  );
  return <Frame rows={rows} scale={scale} marks={marks} value={(row) => signed(row.elo)} />;
}

const KINDS = { won: "Won", drawn: "Drawn", lost: "Lost", fault: "Lost by a fault" };

type Bar = Row & Partial<Record<keyof typeof KINDS, number>>;

export function ResultChart({ rows }: { rows: Bar[] }) {
  const kinds = (Object.keys(KINDS) as (keyof typeof KINDS)[]).filter((kind) => rows.some((row) => row[kind]));
  const total = (row: Bar): number => kinds.reduce((sum, kind) => sum + (row[kind] ?? 0), 0);
  const longest = Math.max(1, ...rows.map(total));
  const marks = (row: Bar) =>
    kinds.map((kind) => (
      <span
        key={kind}
        class={`bar ${kind}`}
        title={`${KINDS[kind]}: ${row[kind] ?? 0}`}
        style={{ width: `${(100 * (row[kind] ?? 0)) / longest}%` }}
      />
    ));
  const value = (row: Bar): string =>
    row.won === undefined ? figure(total(row)) : `${figure(row.won)}–${figure((row.lost ?? 0) + (row.fault ?? 0))}`;
  return (
    <>
      <Frame rows={rows} marks={marks} value={value} />
      <p class="legend">
        {kinds.map((kind) => (
          <span key={kind}>
            <span class={`swatch ${kind}`} />
            {KINDS[kind]}
          </span>
        ))}
      </p>
    </>
  );
}
