// What stands beside a round in the viewer: what a cell senses, its network firing, and who is growing.

import { handout } from "../api/source";
import type { AgarFrame, CloseUp, Glimpse, Thought } from "../api/types";
import { Card, Empty } from "../parts";
import { ScoreChart } from "../viewer/ScoreChart";
import type { PanelProps, Point } from "../worlds/world";
import { cellAt } from "./scene";

const WIDTH = 380;
const COLUMNS = [158, 242, 322];

export function Panel(props: PanelProps) {
  return (
    <>
      <Cell {...props} />
      <Card title="Mass">
        <ScoreChart {...props} title="Mass" unit="ticks" />
      </Card>
    </>
  );
}

function Cell({ frame, subject, step, names }: PanelProps) {
  if (!subject) return <Empty>Click a cell to see what it senses, and its network firing.</Empty>;
  const { id, closeUps } = subject;
  const [track, cell] = [(frame as AgarFrame).cells[id], cellAt(frame as AgarFrame, id, step)];
  const [first, now] = [closeUps[0], closeUps[step]] as (CloseUp | null | undefined)[];
  return (
    <Card>
      <h2>
        A cell of {names[track?.seat ?? 0]}{" "}
        <span class="muted">
          {cell ? `has mass ${cell.mass}` : `was eaten in tick ${(track?.path.length ?? 0) / 2}`}
        </span>
      </h2>
      {first?.brain && <Network brain={first.brain} thought={now?.thought} heading={now?.heading} />}
      {first && (
        <p class="muted small">
          {first.brain
            ? "Blue is positive and orange negative. A link is as strong as what it carries now. "
            : "It has no network, and follows a fixed rule. "}
          In the dish, dotted lines lead to what it senses, and the solid line is its move.
        </p>
      )}
      {handout && <p class="muted small">Networks are shown in the app, which has the run file.</p>}
    </Card>
  );
}

function colourOf(value: number): string {
  return value < 0 ? "var(--second)" : "var(--first)";
}

function Network({ brain, thought, heading }: { brain: Glimpse; thought?: Thought | null; heading?: number[] }) {
  const hidden = brain.neurons.slice(0, -2);
  const layers = [brain.senses, hidden.map(() => ""), ["right", "up"]];
  const values = [thought?.inputs, thought?.hidden, heading];
  const rows = Math.max(brain.senses.length, hidden.length / 1.5);
  const height = rows * (rows > 12 ? 16 : 30);
  const placeOf = (layer: number, index: number): Point => ({
    x: COLUMNS[layer] ?? 0,
    y: (height * (index + 0.5)) / (layers[layer]?.length ?? 1),
  });
  const links = [hidden, brain.neurons.slice(-2)].flatMap((neurons, layer) => {
    const strongest = Math.max(1e-9, ...neurons.flatMap((neuron) => neuron.slice(1).map(Math.abs)));
    return neurons.flatMap(([, ...weights], to) =>
      weights.map((weight, from) => {
        const [start, end] = [placeOf(layer, from), placeOf(layer + 1, to)];
        const signal = (weight * (values[layer]?.[from] ?? 0)) / strongest;
        const strength = Math.min(1, Math.abs(signal));
        return (
          <path
            key={`${layer} ${from} ${to}`}
            d={`M${start.x} ${start.y}L${end.x} ${end.y}`}
            stroke={strength < 0.02 ? "var(--line)" : colourOf(signal)}
            stroke-width={0.6 + 3.4 * strength}
            opacity={strength < 0.02 ? 0.6 : 0.3 + 0.6 * strength}
          />
        );
      }),
    );
  });
  const radius = rows > 12 ? 5 : 10;
  return (
    <svg class="network" viewBox={`0 0 ${WIDTH} ${height}`} role="img" aria-label="The cell's network">
      {links}
      {layers.map((labels, layer) =>
        labels.map((label, index) => {
          const [{ x, y }, value] = [placeOf(layer, index), values[layer]?.[index]];
          const fill = `color-mix(in srgb, ${colourOf(value ?? 0)} ${100 * Math.min(1, Math.abs(value ?? 0))}%, var(--card))`;
          return (
            <g key={`${layer} ${index}`}>
              <circle cx={x} cy={y} r={radius} style={{ fill }} />
              {layer !== 1 && (
                <text x={layer === 0 ? 0 : x + 16} y={layer === 0 ? y : y - 7}>
                  {label}
                </text>
              )}
              {layer !== 1 && (
                <text
                  class="value"
                  x={layer === 0 ? x - 16 : x + 16}
                  y={layer === 0 ? y : y + 8}
                  text-anchor={layer === 0 ? "end" : "start"}
                >
                  {value?.toFixed(value !== 0 && Math.abs(value) < 0.01 ? 3 : 2)}
                </text>
              )}
            </g>
          );
        }),
      )}
    </svg>
  );
}
