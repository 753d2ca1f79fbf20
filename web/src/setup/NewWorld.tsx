import { useState } from "preact/hooks";
import type { Start } from "../api/types";
import { Choice, FileButton, NumberField, optionsOf } from "../controls";
import { readOptional } from "../format";
import { GenomeEditor, readGenome, useGenomeDraft } from "../life/GenomeEditor";
import { Card } from "../parts";
import { WATCHABLE } from "../worlds/life";
import type { PageProps } from "../worlds/world";
import { Setup, useJobSetup } from "./Setup";

const BEGINNINGS = {
  first: { title: "The first bot", about: "One bot at the surface, which can only photosynthesise." },
  genome: { title: "A genome", about: "One bot at the surface, with this genome." },
  evolved: { title: "An evolved world", about: "A sea that has had 12,000 turns already." },
  saved: { title: "A saved world", about: "A file NAME_matrix.gns from the program My_Genesis." },
};

export function NewWorld({ world, query }: PageProps) {
  const { draft, change, settings, start } = useJobSetup("new", world, { steps: "", flatOut: false });
  const [from, setFrom] = useState<keyof typeof BEGINNINGS>(query.get("from") === "genome" ? "genome" : "first");
  const [genome, setGenome] = useGenomeDraft();
  const [saved, setSaved] = useState<File | undefined>(undefined);

  const beginning = async (): Promise<Start | undefined> => {
    if (from === "genome") return { kind: from, text: (await readGenome(genome)).text };
    if (from === "saved") return { kind: from, text: (await saved?.text()) ?? "" };
    return from === "evolved" ? { kind: from } : undefined;
  };
  const begin = async (): Promise<void> =>
    start(
      { kind: "simulate", steps: readOptional("Turns", draft.steps) },
      { start: await beginning(), max_speed: draft.flatOut ? undefined : WATCHABLE },
    );
  return (
    <Setup settings={settings} lack={from === "saved" && !saved && "Choose the saved world's file."} start={begin}>
      <Card title="World">
        <Choice
          label="Start from"
          options={optionsOf(BEGINNINGS)}
          about={BEGINNINGS[from].about}
          value={from}
          onChange={setFrom}
        />
        {from === "genome" && <GenomeEditor text={genome} onChange={setGenome} />}
        {from === "saved" && (
          <div class="row">
            <FileButton label="Choose the file…" onFiles={([file]) => setSaved(file)} />
            {saved?.name}
          </div>
        )}
        <Choice
          label="Speed"
          options={[
            [false, "Slow enough to watch"],
            [true, "Flat out"],
          ]}
          value={draft.flatOut}
          onChange={(flatOut) => change({ flatOut })}
        />
        <div class="numbers">
          <NumberField
            label="Turns"
            placeholder="until stopped"
            value={draft.steps}
            onChange={(steps) => change({ steps })}
          />
        </div>
      </Card>
    </Setup>
  );
}
