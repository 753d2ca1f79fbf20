import { useMemo, useState } from "preact/hooks";
import { handout, type RunSource } from "../api/source";
import type { Company, Evolved } from "../api/types";
import { LineChart, type Series } from "../charts/LineChart";
import { Action } from "../controls";
import { rounded } from "../format";
import { useLoaded, useTask } from "../hooks";
import { Card, Failure } from "../parts";
import { moduleOf } from "../worlds";
import { lessonsOf } from "./lessons";

interface LearningProps {
  source: RunSource;
  evolved: Evolved;
  generation: number;
  company: Company;
  onPick: (generation: number) => void;
}

/** An exam has a field for each of its game's figures. */
function figureOf(exam: object, name: string): number {
  return (exam as Record<string, number>)[name] ?? 0;
}

export function LearningPanel({ source, evolved, generation, company, onPick }: LearningProps) {
  const world = moduleOf(evolved.world);
  const [shown, setShown] = useState("fitness");
  const curves = useLoaded(source.curves, evolved.hash).value;
  const map = useLoaded(async () => world.map && source.map(generation, company), `${generation} ${company}`).value;
  const task = useTask();
  const [series, levels] = useMemo(() => {
    const line = (label: string, colour: string, name: string): Series => ({
      label,
      colour,
      points: (curves ?? []).map((scores) => [scores.generation, figureOf(scores, name)]),
    });
    const training =
      shown === "fitness" && evolved.settings.opponents === "players"
        ? [line("all, in training", "var(--lost)", "mean")]
        : [];
    return [
      [...training, line("the leader, in the exam", "var(--first)", shown)],
      evolved.yardsticks.map((yardstick) => ({ label: yardstick.name, y: figureOf(yardstick, shown) })),
    ];
  }, [curves, shown, evolved]);
  const remark = world.remark?.(evolved.settings);
  const [label, lesson] = Object.entries(lessonsOf(evolved.world))[remark ? 0 : 1] ?? [];
  return (
    <Card fills>
      {remark && <p class="notice warn">{remark}</p>}
      <select aria-label="Figure" value={shown} onChange={(event) => setShown(event.currentTarget.value)}>
        {Object.entries({ fitness: "Fitness", ...world.figures }).map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <LineChart
        title="Learning"
        {...{ series, levels, onPick }}
        first={1}
        unit="generations"
        cursor={generation}
        format={rounded}
      />
      {world.map && (
        <div class="map">
          {map && <img src={map} alt="A map of where this generation spends its time" />}
          <div class="stack">
            <p class="muted small">{world.map}</p>
            {lesson && !handout && (
              <Action task={task} work={lesson}>
                {label}
              </Action>
            )}
          </div>
        </div>
      )}
      <Failure error={task.error} />
    </Card>
  );
}
