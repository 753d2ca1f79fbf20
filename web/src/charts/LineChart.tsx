import { figure } from "../format";
import { scaleOver } from "./scale";

interface LineChartProps {
  title: string;
  /** In the colours of the seats. */
  series: [x: number, y: number][][];
  /** Dashed lines across the chart. */
  levels?: { y: number; label: string }[];
  /** An upright line. */
  cursor?: number;
  unit: string;
  format: (y: number) => string;
}

export function LineChart({ title, series, levels = [], cursor, unit, format }: LineChartProps) {
  const points = series.flat();
  const last = Math.max(1, ...points.map(([x]) => x));
  const scale = scaleOver([...points.map(([, y]) => y), ...levels.map(({ y }) => y)], 4);
  const top = (y: number): string => `${100 - scale.at(y)}%`;
  return (
    <div class="line-chart">
      <div class="plot">
        {scale.ticks.map((tick) => (
          <div key={tick} class="grid" style={{ top: top(tick) }}>
            <span>{format(tick)}</span>
          </div>
        ))}
        {levels.map(({ y, label }) => (
          <div key={label} class="level" style={{ top: top(y) }}>
            {label}
          </div>
        ))}
        <svg viewBox={`0 0 ${last} 100`} preserveAspectRatio="none" role="img" aria-label={title}>
          {series.map((line, seat) => (
            <polyline
              key={seat}
              class={`seat-${seat}`}
              points={line.map(([x, y]) => `${x},${100 - scale.at(y)}`).join(" ")}
            />
          ))}
          {cursor !== undefined && <line x1={cursor} x2={cursor} y1={0} y2={100} />}
        </svg>
      </div>
      <div class="ends muted">
        <span>0</span>
        <span>
          {figure(last)} {unit}
        </span>
      </div>
    </div>
  );
}
