import { useEffect, useState } from "preact/hooks";
import { send } from "../api/client";
import type { ReadGenome } from "../api/types";
import { FileButton } from "../controls";
import { useTask } from "../hooks";
import { Failure } from "../parts";

/** An empty text is the first bot's genome. */
export function readGenome(text: string): Promise<ReadGenome> {
  return send<ReadGenome, string>(["genomes"], text);
}

/** The genome that is being worked on. It is the same on every page, and survives a reload. */
export function useGenomeDraft(): [string, (text: string) => void] {
  const [text, setText] = useState(localStorage.getItem("genome") ?? "");
  useEffect(() => localStorage.setItem("genome", text), [text]);
  return [text, setText];
}

export function SaveText({ text }: { text: string }) {
  return (
    <a class="button" download="bot.genome" href={`data:text/plain;charset=utf-8,${encodeURIComponent(text)}`}>
      Save the genome
    </a>
  );
}

export function GenomeEditor({ text, onChange }: { text: string; onChange: (text: string) => void }) {
  const task = useTask();
  const tidy = (): Promise<void> => task.run(async () => onChange((await readGenome(text)).text));
  return (
    <div class="stack genome">
      <textarea
        aria-label="Genome"
        rows={9}
        wrap="off"
        spellcheck={false}
        placeholder="Empty is the first bot. Check writes it out."
        value={text}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <div class="row">
        <button type="button" title="Reads it, and writes its comments anew" onClick={tidy}>
          Check
        </button>
        <FileButton label="Open…" onFiles={([file]) => file.text().then(onChange)} />
        {text !== "" && <SaveText text={text} />}
      </div>
      <Failure error={task.error} />
    </div>
  );
}
