// The clades over time, as a Muller plot and as a tree. Choosing one picks it out on the map.

import { useMemo } from "preact/hooks";
import type { Charts, Clade } from "../api/types";
import { Plot } from "../charts/LineChart";
import { count, figure } from "../format";
import { Card } from "../parts";
import { cladeColour } from "../worlds/life";
import type { Axis } from "./ChartsPanel";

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

export function describeClade({ id, diet, origin, end, peak }: Clade): string {
  const span = end === null ? `since turn ${figure(origin)}` : `from turn ${figure(origin)} to ${figure(end)}`;
  return `Clade ${id} lives on ${diet}, ${span}${peak > 0 ? `, with up to ${count(peak, "bot")}` : ""}`;
}

interface LineageProps {
  charts: Charts;
  axis: Axis;
  focus?: number;
  onPick: (clade: number) => void;
}

export function LineagePanel({ charts, axis, focus, onPick }: LineageProps) {
  const { first } = axis;
  const last = charts.samples.at(-1)?.steps ?? first;
  const [muller, tree] = useMemo(() => {
    const { samples, clades } = charts;
    const roots = rootsOf(charts);
    const x = (turn: number): number => (1000 * Math.max(0, turn - first)) / Math.max(1, last - first);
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
    return [areas, lines];
  }, [charts, focus, first, last]);

  const pick = (event: PointerEvent): void => {
    const id = (event.target as Element).closest("[data-clade]")?.getAttribute("data-clade");
    if (id) onPick(Number(id));
  };
  const chart = (title: string, shapes: typeof muller) => (
    <section class="lineage" onPointerUp={pick}>
      <h3>{title}</h3>
      <Plot {...axis} last={last}>
        <svg viewBox="0 0 1000 100" preserveAspectRatio="none" role="img" aria-label={title}>
          {shapes}
        </svg>
      </Plot>
    </section>
  );
  const picked = charts.clades.find((clade) => clade.id === focus);
  return (
    <Card fills>
      <p class="muted small">
        {picked ? `${describeClade(picked)}.` : "Click a clade to see it on the map at that turn."}
      </p>
      {chart("Shares, each clade inside its parent", muller)}
      {chart("Tree of descent", tree)}
    </Card>
  );
}
