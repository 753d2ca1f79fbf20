import { useState } from "preact/hooks";
import { send } from "../api/client";
import type { About, JobRequest, Start } from "../api/types";
import { readNumber, sentence } from "../format";
import { useDraft, useTask, useTitle } from "../hooks";
import { GenomeEditor, OpenText, readGenome, useGenomeDraft } from "../life/GenomeEditor";
import { Card, Failure, Segments } from "../parts";
import { go, link, useRoute } from "../route";
import { type Choices, SettingsForm } from "../setup/SettingsForm";
import { NO_SWEEP, type SweepDraft, SweepFields, swept } from "../setup/SweepFields";
import { WATCHABLE } from "../worlds/life";

const BEGINNINGS = {
  first: ["The first bot", "One bot at the surface, which can only photosynthesise."],
  genome: ["A genome", "One bot at the surface, with this genome."],
  evolved: ["An evolved world", "A sea that has had 12,000 turns already."],
  saved: ["A saved world", "A file NAME_matrix.gns from the program My_Genesis."],
} as const;
type Beginning = keyof typeof BEGINNINGS;

interface Draft {
  steps: string;
  seed: string;
  flatOut: boolean;
  choices: Choices;
  sweep: SweepDraft;
}

export function NewWorld({ world }: { world: About }) {
  const initial: Draft = {
    steps: "",
    seed: "",
    flatOut: false,
    choices: { preset: null, settings: {} },
    sweep: NO_SWEEP,
  };
  const [draft, setDraft] = useDraft(`job:${world.name}`, initial);
  const [from, setFrom] = useState<Beginning>(useRoute().query.get("from") === "genome" ? "genome" : "first");
  const [genome, setGenome] = useGenomeDraft();
  const [saved, setSaved] = useState({ text: "", name: "" });
  const change = (part: Partial<Draft>): void => setDraft((before) => ({ ...before, ...part }));
  const task = useTask();
  useTitle("A new world");

  const beginning = async (): Promise<Start | undefined> => {
    if (from === "genome") return { kind: from, text: (await readGenome(genome)).text };
    if (from === "saved") return { kind: from, text: saved.text };
    return from === "evolved" ? { kind: from } : undefined;
  };
  const start = async (): Promise<void> => {
    const optional = (label: string, text: string): number | null =>
      text.trim() === "" ? null : readNumber(label, text);
    const job = swept({ kind: "simulate", steps: optional("Turns", draft.steps) }, draft.sweep);
    const request: JobRequest = {
      world: world.name,
      job,
      players: [],
      seed: optional("Seed", draft.seed),
      ...draft.choices,
    };
    const body = { ...request, start: await beginning(), max_speed: draft.flatOut ? undefined : WATCHABLE };
    go(link(["runs", await send<string, JobRequest>(["runs"], body)]));
  };
  const input = (key: "steps" | "seed", label: string, placeholder: string) => (
    <label class="field">
      {label}
      <input
        inputMode="numeric"
        placeholder={placeholder}
        value={draft[key]}
        onInput={(event) => change({ [key]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <div class="narrow-page">
      <h1>{sentence(world.name)}: a new world</h1>
      <Card>
        <div class="stack">
          <div class="field">
            Begin with
            <Segments
              label="Begin with"
              options={Object.entries(BEGINNINGS).map(([name, [label]]) => [name as Beginning, label])}
              value={from}
              onChange={setFrom}
            />
            <span class="muted small">{BEGINNINGS[from][1]}</span>
          </div>
          {from === "genome" && <GenomeEditor text={genome} onChange={setGenome} />}
          {from === "saved" && (
            <div class="row">
              <OpenText label="Choose the file…" onText={(text, name) => setSaved({ text, name })} />
              {saved.name}
            </div>
          )}
          <div class="numbers">
            {input("steps", "Turns", "until stopped")}
            {input("seed", "Seed", "a new one")}
          </div>
          <div class="field">
            Speed
            <Segments
              label="Speed"
              options={[
                [false, "Slow enough to watch"],
                [true, "Flat out"],
              ]}
              value={draft.flatOut}
              onChange={(flatOut) => change({ flatOut })}
            />
          </div>
          <SettingsForm world={world} choices={draft.choices} onChange={(choices) => change({ choices })} />
          <SweepFields draft={draft.sweep} onChange={(sweep) => change({ sweep })} />
          <Failure error={task.error} />
          <button type="button" class="primary large" disabled={task.busy} onClick={() => task.run(start)}>
            Start
          </button>
        </div>
      </Card>
    </div>
  );
}
