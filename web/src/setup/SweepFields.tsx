import type { Job } from "../api/types";
import { NumberField } from "../controls";
import { readNumber } from "../format";

export interface SweepDraft {
  vary: string;
  seeds: string;
}

export const NO_SWEEP: SweepDraft = { vary: "", seeds: "" };

const BUT = /^\s*but\s+/i;

/** `job` itself, unless the fields ask for a sweep of it. */
export function swept(job: Job, draft: SweepDraft): Job {
  const lines = draft.vary.split("\n").filter((line) => line.trim() !== "");
  if (lines.length === 0 && draft.seeds.trim() === "") return job;
  const pair = (text: string): [string, string] => {
    const [key = "", value] = text.split("=");
    if (value === undefined) throw new Error(`Write KEY=A,B or but KEY=VALUE, not “${text}”.`);
    return [key.trim(), value.trim()];
  };
  const vary = lines
    .filter((line) => !BUT.test(line))
    .map(pair)
    .map(([key, values]) => ({ key, values: values.split(/\s*,\s*/) }));
  const but = lines.filter((line) => BUT.test(line)).map((line) => line.replace(BUT, "").split(",").map(pair));
  return { kind: "sweep", job, vary, but, seeds: readNumber("Seeds for each", draft.seeds.trim() || "5") };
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
            placeholder={"key=a,b\nbut key=value"}
            value={draft.vary}
            onInput={(event) => onChange({ ...draft, vary: event.currentTarget.value })}
          />
        </label>
        <NumberField
          label="Seeds for each"
          placeholder="5"
          value={draft.seeds}
          onChange={(seeds) => onChange({ ...draft, seeds })}
        />
      </div>
    </details>
  );
}
