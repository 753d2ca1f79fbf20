import { useState } from "preact/hooks";
import { send } from "../api/client";
import { handout, viewer } from "../api/source";
import type { Colouring, Edit, EditAnswer, EditRequest, Place, Totals } from "../api/types";
import { count, figure, sentence } from "../format";
import { useLoaded, useTask } from "../hooks";
import { useKeys } from "../keys";
import { Empty, Failure, Opening } from "../parts";
import { go, link } from "../route";
import type { RunProps } from "../run/RunPage";
import { SPEEDS } from "../viewer/playhead";
import { changeSpeed, Timeline } from "../viewer/Timeline";
import { Lenses, PanelTabs, turned, Viewer } from "../viewer/Viewer";
import { COLOURINGS, SEASONS } from "../worlds/life";
import type { Point } from "../worlds/world";
import { BotPanel } from "./BotPanel";
import { ChartsPanel } from "./ChartsPanel";
import { EditPanel, TOOL_NAMES, type Tool } from "./EditPanel";
import { readGenome, useGenomeDraft } from "./GenomeEditor";
import { LineagePanel } from "./LineagePanel";
import { Sea, SeaLegend } from "./Sea";
import { useWatching } from "./useWatching";

const MODES = Object.keys(COLOURINGS).map((mode): [Colouring, string] => [mode as Colouring, sentence(mode)]);
const LIFE_SPEEDS = [...SPEEDS, Number.POSITIVE_INFINITY];
/** In milliseconds, while the world runs. */
const CHARTS_PAUSE = 2000;
const PANELS = ["Charts", "Lineage", "Bot", "Edit"] as const;

export function LifePage({ totals, ...run }: RunProps & { totals: Totals }) {
  const { source, status } = run;
  // An edit that makes a branch hands its tool on to the page of that branch.
  const carried = TOOL_NAMES.find((name) => name === run.route.query.get("tool"));
  const [colour, setColour] = useState<Colouring>("diet");
  const [bonds, setBonds] = useState(false);
  const [isLogarithmic, setLogarithmic] = useState(false);
  const [focus, setFocus] = useState<number | undefined>(undefined);
  const [chosen, setChosen] = useState<Place | undefined>(undefined);
  const [panel, setPanel] = useState<(typeof PANELS)[number]>(carried ? "Edit" : "Charts");
  const [tool, setTool] = useState<Tool>(carried ?? "look");
  const [stroke, setStroke] = useState<Place[]>([]);
  const [genome, setGenome] = useGenomeDraft();
  const watching = useWatching(run, totals, { colour, focus, ...(panel === "Bot" ? chosen : {}) });
  const { value: charts, error } = useLoaded(
    source.charts,
    status.live ? "" : totals.hash,
    status.live ? () => CHARTS_PAUSE : undefined,
  );
  const task = useTask();
  const { feed, head, following } = watching;
  const { frame } = feed;

  const clear = (): void => {
    setFocus(undefined);
    setChosen(undefined);
  };
  useKeys({
    Bonds: { b: () => setBonds(!bonds) },
    "Follow the run": { l: watching.follow },
    "Clear the choice": { Escape: clear },
  });
  if (!frame) return <Opening error={watching.error} />;

  const shownTurn = (): number => (feed.frame ?? frame).turn;
  const isNewest = following || (!status.live && frame.turn === totals.steps);
  const editsInPlace = isNewest && (!status.live || status.outlook !== null);
  const edit = (edits: () => Promise<Edit[]>): Promise<void> =>
    task.run(async () => {
      const request: EditRequest = { viewer, turn: editsInPlace ? null : shownTurn(), edits: await edits() };
      const { file } = await send<EditAnswer, EditRequest>(["runs", source.file, "edit"], request);
      if (file !== source.file) go(link(["runs", file], { tool }));
      watching.refresh();
      run.onChange();
    });
  const cellAt = ({ x, y }: Point): Place => ({
    x: Math.max(0, Math.min(frame.width - 1, Math.floor(x))),
    y: Math.max(0, Math.min(frame.height - 1, Math.floor(y))),
  });
  const activeTool = panel === "Edit" ? tool : "look";
  const click = (point: Point): void => {
    const place = cellAt(point);
    if (activeTool === "drop") {
      edit(async () => [{ kind: "drop", place, genome: (await readGenome(genome)).program.map((gene) => gene.value) }]);
    } else if (!handout) {
      head.seek(shownTurn());
      setChosen(place);
      setPanel("Bot");
    }
  };
  const draw = (point?: Point): void => {
    if (point) setStroke((before) => [...before, cellAt(point)]);
    else
      edit(async () => [{ kind: activeTool === "wall" ? "wall" : "erase", through: stroke }]).then(() => setStroke([]));
  };
  const wheel = (event: WheelEvent): void => {
    const amount = event.deltaY || event.deltaX;
    if (event.altKey) setColour(turned(MODES, colour, amount));
    else changeSpeed(head, -amount, LIFE_SPEEDS);
  };
  const pickClade = (id?: number): void => {
    setFocus(id === focus ? undefined : id);
    setColour("clade");
  };
  const axis = { first: totals.first_step, unit: "turns", isLogarithmic, cursor: frame.turn, onPick: head.seek };
  const isSeeking = !handout && !following && !head.playing && head.step - frame.turn > 0;

  const standing = (
    <>
      <strong>Turn {figure(frame.turn)}</strong>
      <span class="muted">
        {SEASONS[frame.season]} · {count(frame.bots, "bot")}
      </span>
    </>
  );
  const tools = (
    <>
      <Lenses options={MODES} value={colour} onChange={setColour} />
      <button type="button" title="Bonds (B)" aria-pressed={bonds} onClick={() => setBonds(!bonds)}>
        Bonds
      </button>
    </>
  );
  const isCharted = panel === "Charts" || panel === "Lineage";
  const hasPast = charts !== undefined && charts.samples.length > 1;
  const beside = (
    <>
      <PanelTabs names={PANELS.slice(0, handout ? 2 : 4)} value={panel} onChange={setPanel}>
        {isCharted && (
          <button
            type="button"
            class="chip"
            title="A logarithmic axis, which stretches the early turns"
            aria-pressed={isLogarithmic}
            onClick={() => setLogarithmic(!isLogarithmic)}
          >
            Log time
          </button>
        )}
      </PanelTabs>
      <Failure error={task.error ?? (run.error ? undefined : (watching.error ?? error))} />
      {isCharted && charts && !hasPast && <Empty>The charts fill in as this world runs.</Empty>}
      {panel === "Charts" && hasPast && <ChartsPanel charts={charts} axis={axis} />}
      {panel === "Lineage" && hasPast && (
        <LineagePanel file={source.file} charts={charts} axis={axis} focus={focus} onPick={pickClade} />
      )}
      {panel === "Bot" && (
        <BotPanel
          file={source.file}
          inspection={frame.inspection}
          onPick={pickClade}
          onSeek={head.seek}
          onEdit={(text) => {
            setGenome(text);
            setTool("drop");
            setPanel("Edit");
          }}
        />
      )}
      {panel === "Edit" && (
        <EditPanel
          {...{ source, totals, charts, tool, setTool, genome, setGenome, edit }}
          turn={frame.turn}
          inPlace={editsInPlace}
        />
      )}
    </>
  );
  return (
    <Viewer status={standing} tools={tools} panel={beside}>
      <Sea
        feed={feed}
        overlay={{ bonds, stroke, chosen: panel === "Bot" ? chosen : undefined }}
        onClick={click}
        onDraw={activeTool === "wall" || activeTool === "erase" ? draw : undefined}
        onWheel={wheel}
      />
      {isSeeking ? (
        <div class="legend">
          <span class="row waiting">
            Replaying to turn {figure(head.step)}: {count(head.step - frame.turn, "turn")} to go
            <button type="button" class="quiet" onClick={() => head.seek(frame.turn)}>
              Cancel
            </button>
          </span>
        </div>
      ) : (
        <SeaLegend frame={frame} colour={colour}>
          {focus !== undefined && (
            <button type="button" class="quiet" onClick={() => setFocus(undefined)}>
              Only clade {focus} and its descendants ✕
            </button>
          )}
        </SeaLegend>
      )}
      <Timeline head={head} speeds={LIFE_SPEEDS} onDrag={watching.setDragging}>
        <button
          type="button"
          title="Follow the run (L)"
          hidden={!status.live}
          aria-pressed={following}
          onClick={watching.follow}
        >
          Live
        </button>
      </Timeline>
    </Viewer>
  );
}
