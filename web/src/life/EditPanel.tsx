import { useState } from "preact/hooks";
import { get } from "../api/client";
import type { RunSource } from "../api/source";
import type { About, Charts, Edit, Totals } from "../api/types";
import { Choice, optionsOf } from "../controls";
import { figure } from "../format";
import { useLoaded } from "../hooks";
import { Card } from "../parts";
import { link } from "../route";
import { Download } from "../run/Exports";
import { NO_CHOICES, SettingsForm } from "../setup/SettingsForm";
import { GenomeEditor } from "./GenomeEditor";

const TOOLS = {
  look: { title: "Look", about: "A click on the map shows a bot." },
  wall: { title: "Wall", about: "Drag on the map to draw a wall." },
  erase: { title: "Erase", about: "Drag over walls to take them away." },
  drop: { title: "Drop a bot", about: "Click the map to drop a bot with this genome." },
};
export type Tool = keyof typeof TOOLS;
export const TOOL_NAMES = Object.keys(TOOLS) as Tool[];

const FIXED_SETTINGS = ["width", "height", "sample_every"];

interface EditProps {
  source: RunSource;
  totals: Totals;
  charts?: Charts;
  turn: number;
  /** Whether an edit changes this run, and does not make a branch. */
  inPlace: boolean;
  tool: Tool;
  setTool: (tool: Tool) => void;
  genome: string;
  setGenome: (text: string) => void;
  edit: (edits: () => Promise<Edit[]>) => Promise<void>;
}

function describe(edit: Edit): string {
  if (edit.kind === "set")
    return Object.entries(edit.settings)
      .map(([key, value]) => `${key} = ${value}`)
      .join(", ");
  if (edit.kind === "drop") return `a bot at ${edit.place.x}, ${edit.place.y}`;
  return edit.kind === "wall" ? "a wall" : "walls erased";
}

export function EditPanel({
  source,
  totals,
  charts,
  turn,
  inPlace,
  tool,
  setTool,
  genome,
  setGenome,
  edit,
}: EditProps) {
  const about = useLoaded(() => get<About[]>(["worlds"]), "").value?.find(({ name }) => name === totals.world);
  const [choices, setChoices] = useState(NO_CHOICES);
  const changeable = about && {
    ...about,
    fields: about.fields.filter(({ key }) => !FIXED_SETTINGS.includes(key)),
    presets: [{ name: "now", about: "", values: totals.settings }],
  };
  return (
    <>
      <Card>
        <p class={inPlace ? "notice live" : "notice warn"}>
          {inPlace
            ? "Edits change this run from now on, and are recorded."
            : `An edit makes a new run that branches off at turn ${figure(turn)}.`}
        </p>
        <Choice label="Tool" options={optionsOf(TOOLS)} about={TOOLS[tool].about} value={tool} onChange={setTool} />
        {tool === "drop" && <GenomeEditor text={genome} onChange={setGenome} />}
        {tool === "drop" && <a href={link(["new", totals.world], { from: "genome" })}>Found a new world with it</a>}
        <div class="row">
          <button type="button" onClick={() => edit(async () => [])}>
            Branch from this turn
          </button>
          <Download
            file={source.file}
            name="picture.png"
            query={{ at: Math.min(turn, totals.steps) }}
            tag={String(turn)}
            label="Save a picture"
          />
        </div>
      </Card>
      <Card title="Settings">
        {changeable && <SettingsForm world={changeable} choices={choices} onChange={setChoices} />}
        <button
          type="button"
          class="primary"
          disabled={Object.keys(choices.settings).length === 0}
          onClick={() =>
            edit(async () => [{ kind: "set", settings: choices.settings }]).then(() => setChoices(NO_CHOICES))
          }
        >
          Change the settings
        </button>
      </Card>
      {charts && charts.edits.length > 0 && (
        <Card title="Edits so far">
          <ul class="muted small">
            {charts.edits.map((made, index) => (
              <li key={index}>
                <a href={source.link([], { step: made.step })}>Turn {figure(made.step)}</a>: {describe(made.edit)}
              </li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
