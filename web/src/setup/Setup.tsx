// The frame of every set-up page: who takes part on the left, the settings on the right, and one button below.
import type { ComponentChildren } from "preact";
import { openJob } from "../api/client";
import type { About, Job, JobRequest } from "../api/types";
import { Action, NumberField } from "../controls";
import { readOptional } from "../format";
import { type Change, useDraft, useTask } from "../hooks";
import { Card, Failure } from "../parts";
import { type Choices, NO_CHOICES, SettingsForm } from "./SettingsForm";
import { NO_SWEEP, type SweepDraft, SweepFields, swept } from "./SweepFields";

interface SetupProps {
  /** The label of the button. */
  verb?: string;
  /** What must be done before it can start. */
  lack?: string | false;
  start: () => Promise<void>;
  settings: ComponentChildren;
  children: ComponentChildren;
}

export function Setup({ verb = "Start", lack, start, settings, children }: SetupProps) {
  const task = useTask();
  return (
    <>
      <div class="setup">
        <div class="stack">{children}</div>
        <Card title="Settings">{settings}</Card>
      </div>
      <footer class="launch">
        <Failure error={task.error} />
        {lack && <p class="muted">{lack}</p>}
        <Action task={task} work={start} look="primary large" disabled={Boolean(lack)}>
          {task.busy ? "Starting…" : verb}
        </Action>
      </footer>
    </>
  );
}

interface JobDraft {
  seed: string;
  choices: Choices;
  sweep: SweepDraft;
}

export interface JobSetup<Own> {
  draft: Own & JobDraft;
  change: Change<Own & JobDraft>;
  /** The fields that every job has. */
  settings: ComponentChildren;
  /** Starts the job, or a sweep of it, and opens its run. */
  start: (job: Job, parts: Partial<JobRequest>) => Promise<void>;
}

export function useJobSetup<Own>(page: string, world: About, own: Own): JobSetup<Own> {
  const initial = { ...own, seed: "", choices: NO_CHOICES, sweep: NO_SWEEP };
  const [draft, change] = useDraft<Own & JobDraft>(`${page} ${world.name}`, initial);
  const [{ seed, choices, sweep }, set] = [draft, change as Change<JobDraft>];
  return {
    draft,
    change,
    settings: (
      <SettingsForm world={world} choices={choices} onChange={(choices) => set({ choices })}>
        <div class="setting">
          <NumberField label="Seed" placeholder="a new one" value={seed} onChange={(seed) => set({ seed })} />
          <span class="muted small">The same seed gives the same run.</span>
        </div>
        <SweepFields draft={sweep} onChange={(sweep) => set({ sweep })} />
      </SettingsForm>
    ),
    start: (job, parts) =>
      openJob({ world: world.name, job: swept(job, sweep), seed: readOptional("Seed", seed), ...choices, ...parts }),
  };
}
