import type { Job } from "../api/types";
import { readNumber } from "../format";

export interface SweepDraft {
  vary: string;
  seeds: string;
}

export const NO_SWEEP: SweepDraft = { vary: "", seeds: "" };

/** `job` itself, unless the fields ask for a sweep of it. */
export function swept(job: Job, draft: SweepDraft): Job {
  const lines = draft.vary.split("\n").filter((line) => line.trim() !== "");
  if (lines.length === 0 && draft.seeds.trim() === "") return job;
  const vary = lines.map((line) => {
    const [key = "", values] = line.split("=");
    if (values === undefined) throw new Error(`Write a setting to vary as KEY=A,B, not “${line}”.`);
    return { key: key.trim(), values: values.split(",").map((value) => value.trim()) };
  });
  return { kind: "sweep", job, vary, seeds: readNumber("Seeds for each", draft.seeds.trim() || "5") };
}

export function SweepFields({ draft, onChange }: { draft: SweepDraft; onChange: (draft: SweepDraft) => void }) {
  return (
    <details open={draft.vary !== "" || draft.seeds !== "" || undefined}>
      <summary>Sweep: run it many times, and compare</summary>
      <div class="numbers">
        <label class="field">
          Settings to vary
          <textarea
            rows={2}
            placeholder="key=a,b on each line"
            value={draft.vary}
            onInput={(event) => onChange({ ...draft, vary: event.currentTarget.value })}
          />
        </label>
        <label class="field">
          Seeds for each
          <input
            inputMode="numeric"
            placeholder="5"
            value={draft.seeds}
            onInput={(event) => onChange({ ...draft, seeds: event.currentTarget.value })}
          />
        </label>
      </div>
    </details>
  );
}
