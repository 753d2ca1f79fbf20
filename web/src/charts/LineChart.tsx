import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { compact, figure } from "../format";
import { Legend } from "../parts";
import { scaleOver, timeScale } from "./scale";

export interface Series {
  /** `x`, `y`, and perhaps half the height of a band around `y`. */
  points: [x: number, y: number, band?: number][];
  colour: string;
  label?: string;
}

export interface TimeAxis {
  first: number;
  last: number;
  unit: string;
  isLogarithmic?: boolean;
  /** An upright line. */
  cursor?: number;
  onPick?: (x: number) => void;
}

/** The frame of any chart whose horizontal axis is time. */
export function Plot({
  first,
  last,
  unit,
  isLogarithmic,
  cursor,
  onPick,
  children,
}: TimeAxis & { children: ComponentChildren }) {
  const time = timeScale(first, last, isLogarithmic);
  const pick = (event: PointerEvent): void => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    onPick?.(time.from((100 * (event.clientX - left)) / width));
  };
  return (
    <>
      <div class={onPick ? "plot pickable" : "plot"} onPointerUp={pick}>
        {children}
        {cursor !== undefined && (
          <div class="cursor" style={{ left: `${Math.max(0, Math.min(100, time.at(cursor)))}%` }} />
        )}
      </div>
      <div class="ends muted">
        <span>{figure(first)}</span>
        {time.ticks.map((tick) => (
          <span key={tick} class="between" style={{ left: `${time.at(tick)}%` }}>
            {compact(tick)}
          </span>
        ))}
        <span>
          {figure(last)} {unit}
        </span>
      </div>
    </>
  );
}

interface LineChartProps extends Omit<TimeAxis, "first" | "last"> {
  title: string;
  /** Whether the title is shown, and not only read out. */
  isTitled?: boolean;
  series: Series[];
  first?: number;
  /** Dashed lines across the chart. */
  levels?: { y: number; label: string }[];
  format?: (y: number) => string;
}

export function LineChart({ title, isTitled, series, first = 0, levels, format = compact, ...axis }: LineChartProps) {
  // A live view moves the cursor many times a second, and the lines seldom.
  const [last, drawing] = useMemo(() => {
    const points = series.flatMap((line) => line.points);
    const end = points.reduce((most, [x]) => Math.max(most, x), first + 1);
    // A band around something that is never negative stops at 0.
    const floor = points.every(([, y]) => y >= 0) ? 0 : Number.NEGATIVE_INFINITY;
    const heights = [
      ...points.flatMap(([, y, band = 0]) => [Math.max(floor, y - band), y + band]),
      ...(levels ?? []).map(({ y }) => y),
    ];
    const [scale, time] = [scaleOver(heights, 4), timeScale(first, end, axis.isLogarithmic)];
    const top = (y: number): string => `${100 - scale.at(y)}%`;
    const edge = (line: Series, side: number): string[] =>
      line.points.map(([x, y, band = 0]) => `${10 * time.at(x)},${100 - scale.at(Math.max(floor, y + side * band))}`);
    // The label of a level stands at the end where the last line is further from it.
    const [begins = 0, ends = 0] = [0, -1].map((place) => series.at(-1)?.points.at(place)?.[1]);
    return [
      end,
      <>
        {scale.ticks.map((tick) => (
          <div key={tick} class="grid" style={{ top: top(tick) }}>
            <span>{format(tick)}</span>
          </div>
        ))}
        {levels?.map(({ y, label }) => (
          <div
            key={label}
            class={Math.abs(y - begins) < Math.abs(y - ends) ? "level right" : "level"}
            style={{ top: top(y) }}
          >
            <span>{label}</span>
          </div>
        ))}
        <svg viewBox="0 0 1000 100" preserveAspectRatio="none" role="img" aria-label={title}>
          {series.map((line, index) => (
            <g key={index}>
              {line.points[0]?.[2] !== undefined && (
                <polygon fill={line.colour} points={[...edge(line, 1), ...edge(line, -1).reverse()].join(" ")} />
              )}
              <polyline stroke={line.colour} points={edge(line, 0).join(" ")} />
            </g>
          ))}
        </svg>
      </>,
    ];
  }, [title, series, first, levels, format, axis.isLogarithmic]);
  return (
    <div class="line-chart">
      <Legend entries={series.flatMap(({ label, colour }) => (label ? [[label, colour]] : []))}>
        {isTitled && <h3>{title}</h3>}
      </Legend>
      <Plot first={first} last={last} {...axis}>
        {drawing}
      </Plot>
    </div>
  );
}
