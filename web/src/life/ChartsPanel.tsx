import { useMemo } from "preact/hooks";
import type { Charts, Diet, Sample } from "../api/types";
import { LineChart, type Series, type TimeAxis } from "../charts/LineChart";
import { Card } from "../parts";
import { DIETS } from "../worlds/life";

export type Axis = Omit<TimeAxis, "last">;

function linesOf(samples: Sample[]): Record<string, Series[]> {
  const level = (key: keyof Omit<Sample, "clades">, label: string, colour: string): Series => ({
    label,
    colour,
    points: samples.map((sample) => [sample.steps, sample[key]]),
  });
  const rate = (key: "births" | "kills", colour: string): Series => ({
    label: key,
    colour,
    points: samples.slice(1).map((sample, index) => {
      const before = samples[index] ?? sample;
      return [sample.steps, (sample[key] - before[key]) / (sample.steps - before.steps)];
    }),
  });
  return {
    Population: [
      level("bots", "bots", "var(--ink)"),
      level("bonded", "in colonies", "var(--violet)"),
      level("organics", "organics", "var(--lost)"),
    ],
    Diet: (Object.keys(DIETS) as Diet[]).map((diet) => level(`on_${diet}`, diet, DIETS[diet])),
    "Births and kills a turn": [rate("births", "var(--won)"), rate("kills", "var(--fault)")],
  };
}

export function ChartsPanel({ charts, axis }: { charts: Charts; axis: Axis }) {
  const lines = useMemo(() => linesOf(charts.samples), [charts]);
  return (
    <Card fills>
      {Object.entries(lines).map(([title, series]) => (
        <LineChart key={title} title={title} isTitled series={series} {...axis} />
      ))}
    </Card>
  );
}
