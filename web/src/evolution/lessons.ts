import { openJob, send } from "../api/client";
import { go, link } from "../route";
import { moduleOf } from "../worlds";

export const USUAL_GENERATIONS = 100;

/** What starts and shows each of a world's ready-made evolutions, by its label. */
export function lessonsOf(world: string): Record<string, () => Promise<void>> {
  const job = { kind: "evolve", generations: USUAL_GENERATIONS } as const;
  const lessons = Object.entries(moduleOf(world).lessons ?? {});
  return Object.fromEntries(lessons.map(([label, choices]) => [label, () => openJob({ world, job, ...choices })]));
}

/** Starts a person's game against the champion of a run. */
export async function challenge(run: string): Promise<void> {
  go(link(["sessions", await send<number>(["runs", run, "challenge"], null)], { run }));
}
