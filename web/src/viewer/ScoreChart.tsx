import { useMemo } from "preact/hooks";
import { LineChart } from "../charts/LineChart";
import { seatColour } from "../theme";
import type { PanelProps } from "../worlds/world";

const MOST_POINTS = 250;

interface ScoreChartProps extends Pick<PanelProps, "scene" | "steps" | "step" | "seek" | "colourOf"> {
  title: string;
  unit: string;
}

/** Each seat's score through a match. */
export function ScoreChart({ title, unit, scene, steps, step, seek, colourOf }: ScoreChartProps) {
  const series = useMemo(() => {
    const points = Math.max(1, Math.min(MOST_POINTS, steps));
    const times = Array.from({ length: points + 1 }, (_, point) => Math.round((point * steps) / points));
    const scores = times.map((time) => scene.scores?.(time) ?? []);
    return (scores[0] ?? []).map((_, seat) => ({
      colour: seatColour(colourOf?.(seat) ?? seat),
      points: times.map((time, point): [number, number] => [time, scores[point]?.[seat] ?? 0]),
    }));
  }, [scene, steps]);
  return <LineChart {...{ title, series, unit }} cursor={step} onPick={seek} />;
}
