// Paint a map, and fight on it.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { send, watchJob } from "../api/client";
import type { About, JsonValue, MapRequest } from "../api/types";
import { Action, Segments } from "../controls";
import { useDraft, useTask } from "../hooks";
import { useKeys } from "../keys";
import { Card, Failure, Seat, Swatch } from "../parts";
import { type Choices, NO_CHOICES, presetOf, SettingsForm } from "../setup/SettingsForm";
import { Stage } from "../viewer/Stage";
import { Viewer } from "../viewer/Viewer";
import type { Point } from "../worlds/world";
import { ArmyChoice } from "./ArmyChoice";
import { colourOf, GROUNDS } from "./ground";
import { type Brush, blank, drawingOf, paint } from "./painting";

const TOOLS = { ...GROUNDS, "1": "Blue's start", "2": "Orange's start", "": "Move the map" };
const TOOL_ORDER = [".", "#", "~", ",", "T", "1", "2", ""] as const;
const MOST_UNDONE = 100;

interface Draft extends Brush {
  map: string;
  players: string[];
  choices: Choices;
}

export function ScenarioPage({ world }: { world: About }) {
  const [draft, change] = useDraft<Draft>("scenario", {
    ...{ map: "", sign: "#", width: 3, isMirrored: true },
    players: ["legion", "foxes"],
    choices: NO_CHOICES,
  });
  const [history, setHistory] = useState<string[]>([]);
  const stroke = useRef<Point | undefined>(undefined);
  const task = useTask();
  const preset = presetOf(world, draft.choices);
  const size = Number(draft.choices.settings.size ?? preset?.values.size);
  const map = draft.map || blank(size, size);
  const scene = useMemo(() => drawingOf(map), [map]);
  const settings = { ...draft.choices.settings, map };

  const remember = (): void => setHistory([...history.slice(-MOST_UNDONE), map]);
  const replace = (other: string): void => {
    if (draft.map) remember();
    change({ map: other });
  };
  const undo = (): void => {
    change({ map: history.at(-1) ?? map });
    setHistory(history.slice(0, -1));
  };
  const draw = (point?: Point): void => {
    const from = stroke.current;
    stroke.current = point;
    if (!point || (from && "12".includes(draft.sign))) return;
    if (!from) remember();
    change((before) => ({ map: paint(before.map || map, from ?? point, point, before) }));
  };
  const generate = async (): Promise<void> =>
    replace(await send<string, MapRequest>(["battle", "maps"], draft.choices));
  const fight = (): Promise<void> => watchJob(world.name, draft.players, { preset: draft.choices.preset, settings });
  useKeys({ Undo: { u: undo, z: undo } });
  useEffect(() => void (draft.map || task.run(generate)), []);

  const tools = (
    <>
      <button type="button" disabled={history.length === 0} onClick={undo} title="Undo (U)">
        Undo
      </button>
      <Action task={task} work={generate}>
        Generate
      </Action>
      <button type="button" onClick={() => replace(blank(size, size))} disabled={!(size >= 8 && size <= 512)}>
        Clear
      </button>
      <a class="button" download="scenario.toml" href={tomlAddress(world, { ...preset?.values, ...settings })}>
        Save as a file
      </a>
    </>
  );
  const panel = (
    <>
      <Brushes brush={draft} onChange={change} />
      <Card>
        <div class="row trial">
          {draft.players.map((player, seat) => (
            <ArmyChoice
              key={seat}
              world={world}
              label={["Blue", "Orange"][seat] ?? ""}
              value={player}
              onChange={(it) => change({ players: draft.players.with(seat, it) })}
            />
          ))}
        </div>
        <Action task={task} work={fight} look="primary">
          Fight on this map
        </Action>
        <Failure error={task.error} />
      </Card>
      <Card title="Settings" hint="Generate and Clear go by these too.">
        <SettingsForm
          world={{ ...world, fields: world.fields.filter(({ key }) => key !== "map") }}
          choices={draft.choices}
          onChange={(choices) => change({ choices })}
        />
      </Card>
    </>
  );
  const shape = `${scene.width}x${scene.height}`;
  return (
    <Viewer status={<strong>A map of {shape}</strong>} {...{ tools, panel }}>
      <Stage key={shape} scene={scene} step={0} onDraw={draft.sign ? draw : undefined} />
    </Viewer>
  );
}

function Brushes({ brush, onChange }: { brush: Brush; onChange: (part: Partial<Brush>) => void }) {
  return (
    <Card>
      <div class="row chips">
        {TOOL_ORDER.map((sign) => (
          <button
            key={sign}
            type="button"
            class="chip"
            aria-pressed={brush.sign === sign}
            onClick={() => onChange({ sign })}
          >
            {sign in GROUNDS ? <Swatch colour={colourOf(sign)} /> : sign && <Seat seat={Number(sign) - 1} />}
            {TOOLS[sign]}
          </button>
        ))}
      </div>
      <div class="row spread">
        <Segments
          label="Brush"
          options={[
            [1, "Fine"],
            [3, "Medium"],
            [7, "Broad"],
          ]}
          value={brush.width}
          onChange={(width) => onChange({ width })}
        />
        <button
          type="button"
          aria-pressed={brush.isMirrored}
          onClick={() => onChange({ isMirrored: !brush.isMirrored })}
        >
          Both halves
        </button>
      </div>
      <p class="muted small">A side starts at one of its sites, drawn by lot. The fine brush rubs a site out.</p>
    </Card>
  );
}

/** A scenario file with the settings that differ from the defaults. */
function tomlAddress({ presets, fields }: About, values: Record<string, JsonValue>): string {
  const line = ({ key, kind }: About["fields"][number]): string => {
    const value = kind.type === "number" ? Number(values[key]) : values[key];
    if (String(value) === String(presets[0]?.values[key])) return "";
    return key === "map" ? `map = """\n${value}"""\n` : `${key} = ${JSON.stringify(value)}\n`;
  };
  return `data:application/toml,${encodeURIComponent(fields.map(line).join(""))}`;
}
