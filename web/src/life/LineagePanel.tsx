// The clades over time, as a Muller plot and as a tree. Choosing one picks it out on the map.

import { useMemo } from "preact/hooks";
import { handout } from "../api/source";
import type { Charts, Clade } from "../api/types";
import { Plot } from "../charts/LineChart";
import { timeScale } from "../charts/scale";
import { count, figure } from "../format";
import { Card } from "../parts";
import { cladeColour } from "../worlds/life";
import type { Axis } from "./ChartsPanel";
import { DescentMenu } from "./Descent";

/** In hundredths of the tree. */
const NAME_HEIGHT = 10;

interface Branch {
  clade: Clade;
  /** Its bots and its descendants', at each sample. */
  total: number[];
  own: number[];
  children: Branch[];
}

function rootsOf({ clades, samples }: Charts): Branch[] {
  const counts = samples.map((sample) => new Map(sample.clades));
  const branches = new Map<number, Branch>();
  for (const clade of clades) {
    const own = counts.map((bots) => bots.get(clade.id) ?? 0);
    branches.set(clade.id, { clade, own, total: [...own], children: [] });
  }
  const roots: Branch[] = [];
  for (const branch of [...branches.values()].reverse()) {
    const parent = branches.get(branch.clade.parent ?? 0);
    (parent?.children ?? roots).unshift(branch);
    if (parent) parent.total = parent.total.map((bots, at) => bots + (branch.total[at] ?? 0));
  }
  return roots;
}

/** Each clade's band, parents first. A child's lies inside its parent's, whose own bots fill the gaps. */
function bands(branches: Branch[], floor: number[], gap: number[]): { clade: Clade; low: number[]; high: number[] }[] {
  let level = floor;
  return branches.flatMap(({ clade, total, own, children }) => {
    const low = level.map((bots, at) => bots + (gap[at] ?? 0));
    level = low.map((bots, at) => bots + (total[at] ?? 0));
    const band = { clade, low, high: level };
    return [
      band,
      ...bands(
        children,
        low,
        own.map((bots) => bots / (children.length + 1)),
      ),
    ];
  });
}

/** Each clade between its earlier and its later children, which keeps lines short and from crossing. */
function rows(branch: Branch): Clade[] {
  const latestFirst = branch.children.toSorted((a, b) => b.clade.origin - a.clade.origin);
  const side = (parity: number): Branch[] => latestFirst.filter((_, index) => index % 2 === parity);
  return [...side(1).reverse().flatMap(rows), branch.clade, ...side(0).flatMap(rows)];
}

/** Those that there is room to name: the picked one, and then those that mattered most. */
function named(clades: Clade[], heightOf: (id: number) => number, focus?: number): Clade[] {
  const chosen: Clade[] = [];
  for (const clade of clades.toSorted((a, b) => Number(b.id === focus) - Number(a.id === focus) || b.weight - a.weight))
    if (chosen.every(({ id }) => Math.abs(heightOf(id) - heightOf(clade.id)) > NAME_HEIGHT)) chosen.push(clade);
  return chosen;
}

export function describeClade({ id, diet, origin, end, peak }: Clade): string {
  const span = end === null ? `since turn ${figure(origin)}` : `from turn ${figure(origin)} to ${figure(end)}`;
  return `Clade ${id} lives on ${diet}, ${span}${peak > 0 ? `, with up to ${count(peak, "bot")}` : ""}`;
}

interface LineageProps {
  file: string;
  charts: Charts;
  axis: Axis;
  focus?: number;
  onPick: (clade: number) => void;
}

export function LineagePanel({ file, charts, axis, focus, onPick }: LineageProps) {
  const { first, isLogarithmic } = axis;
  const last = charts.samples.at(-1)?.steps ?? first;
  const [muller, tree, names] = useMemo(() => {
    const { samples, clades } = charts;
    const roots = rootsOf(charts);
    const x = (turn: number): number => 10 * Math.max(0, timeScale(first, last, isLogarithmic).at(turn));
    const parents = new Map(clades.map((clade) => [clade.id, clade.parent]));
    const isPicked = (id?: number | null): boolean => id === focus || (!!id && isPicked(parents.get(id) ?? null));
    const colour = (clade: Clade): string =>
      focus === undefined || isPicked(clade.id) ? cladeColour(clade) : "var(--line)";

    const all = samples.map((_, at) => roots.reduce((bots, root) => bots + (root.total[at] ?? 0), 0));
    const edge = (levels: number[]): string[] =>
      levels.map(
        (bots, at) => `${x(samples[at]?.steps ?? 0).toFixed(1)},${((100 * bots) / (all[at] || 1)).toFixed(2)}`,
      );
    const nothing = samples.map(() => 0);
    const areas = bands(roots, nothing, nothing).map(({ clade, low, high }) => (
      <path
        key={clade.id}
        data-clade={clade.id}
        fill={colour(clade)}
        d={`M${[...edge(low), ...edge(high).reverse()].join(" ")}`}
      >
        <title>{describeClade(clade)}</title>
      </path>
    ));

    const order = roots.flatMap(rows);
    const y = (id: number | null): number => (100 * (order.findIndex((clade) => clade.id === id) + 0.5)) / order.length;
    const lines = order.map((clade) => (
      <g key={clade.id} data-clade={clade.id} stroke={colour(clade)}>
        <title>{describeClade(clade)}</title>
        <path d={`M${x(clade.origin)} ${y(clade.parent ?? clade.id)}V${y(clade.id)}`} />
        <path
          stroke-width={Math.min(7, 200 / order.length)}
          d={`M${x(clade.origin)} ${y(clade.id)}H${x(clade.end ?? last)}`}
        />
      </g>
    ));
    const labels = named(order, y, focus).map((clade) => {
      const place = x(clade.end ?? last) / 10;
      const side = place > 75 ? { right: `${100 - place}%` } : { left: `${place}%` };
      return (
        <span key={clade.id} class="clade-name" style={{ top: `${y(clade.id)}%`, ...side }}>
          {clade.id} {clade.diet}
        </span>
      );
    });
    return [areas, lines, labels];
  }, [charts, focus, first, last, isLogarithmic]);

  const pick = (event: PointerEvent): void => {
    const id = (event.target as Element).closest("[data-clade]")?.getAttribute("data-clade");
    if (id) onPick(Number(id));
  };
  const chart = (title: string, shapes: typeof muller, labels?: typeof names) => (
    <section class="lineage" onPointerUp={pick}>
      <h3>{title}</h3>
      <Plot {...axis} last={last}>
        <svg viewBox="0 0 1000 100" preserveAspectRatio="none" role="img" aria-label={title}>
          {shapes}
        </svg>
        {labels}
      </Plot>
    </section>
  );
  const picked = charts.clades.find((clade) => clade.id === focus);
  return (
    <Card fills>
      <p class="muted small">
        {picked ? `${describeClade(picked)}.` : "Click a clade to see it on the map at that turn."}
      </p>
      {!handout && (
        <div class="row">
          {picked && <DescentMenu label="How did it arise?" file={file} clade={picked.id} />}
          {!picked && charts.clades.some(({ diet }) => diet === "prey") && (
            <DescentMenu label="How did predators arise?" file={file} clade="prey" />
          )}
        </div>
      )}
      {chart("Shares, each clade inside its parent", muller)}
      {chart("Tree of descent", tree, names)}
    </Card>
  );
}
