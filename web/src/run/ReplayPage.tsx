import { useMemo, useState } from "preact/hooks";
import { handout } from "../api/source";
import type { Replay } from "../api/types";
import { LineChart } from "../charts/LineChart";
import { duration, figure, runTitle, sentence } from "../format";
import { useLoaded } from "../hooks";
import { useKeys } from "../keys";
import { Card, DeadEnd, Opening, Seat } from "../parts";
import { go, numberIn } from "../route";
import { Heading } from "../shell/Heading";
import { seatColour } from "../theme";
import { isRushing, SPEEDS, usePlayhead, useStepInAddress } from "../viewer/playhead";
import { Scoreboard } from "../viewer/Scoreboard";
import { Stage } from "../viewer/Stage";
import { emphasised, useOverlay, useSubject } from "../viewer/subject";
import { Timeline } from "../viewer/Timeline";
import { Lenses, Viewer } from "../viewer/Viewer";
import { moduleOf } from "../worlds";
import type { Point, Scene } from "../worlds/world";
import type { RunView } from "./ContestPage";
import { ExportMenu } from "./Exports";
import { neighboursOf } from "./Games";

/** A long game's chart has this many points for each seat, each the slowest of its moves. */
const TIME_POINTS = 120;
/** At the first speed, a whole match takes at most this many seconds. */
const PATIENCE = 25;

export function ReplayPage({ game, ...view }: RunView & { game: number }) {
  const { source, summary } = view;
  const isNumber = Number.isSafeInteger(game) && game > 0;
  // A game that is still being played appears once it has been recorded.
  const { value, error } = useLoaded(
    async () => (isNumber ? source.replay(game) : undefined),
    String(game),
    () => 0,
  );
  const neighbours = neighboursOf(source.file, game).map((other) => other && source.link(["games", other]));
  const visit = (place: number) => () => neighbours[place] && go(neighbours[place]);
  useKeys(neighbours.some(Boolean) ? { "The game before or after": { "[": visit(0), "]": visit(1) } } : {});
  if (!isNumber) return <DeadEnd error="There is no such game." />;
  return (
    <>
      <Heading
        trail={[
          [source.link([]), runTitle(summary)],
          [source.link(["games"]), "Games"],
        ]}
        title={`Game ${figure(game)}`}
        note={<p>{[summary.boards[value?.board ?? -1], source.file].filter(Boolean).join(" · ")}</p>}
      >
        {neighbours.some(Boolean) &&
          ["Previous", "Next"].map((label, place) => (
            <button key={label} type="button" disabled={!neighbours[place]} onClick={visit(place)}>
              {label}
            </button>
          ))}
        {!handout && moduleOf(summary.world).hasPictures && (
          <ExportMenu
            file={source.file}
            query={{ at: game }}
            tag={String(game)}
            exports={{ "round.gif": "This game, GIF", "round.png": "Its end, PNG" }}
          />
        )}
      </Heading>
      {value ? <Replaying {...view} replay={value} /> : <Opening error={error} />}
    </>
  );
}

function Replaying({ source, summary, query, replay }: RunView & { replay: Replay }) {
  const world = moduleOf(summary.world);
  const scene = useMemo(() => world.scene(replay.frame), [world, replay]);
  const [subject, choose] = useSubject(
    async (id) => (world.hasCloseUps ? source.closeUps(replay.game, id) : []),
    String(replay.game),
  );
  const [lens, setLens] = useState(query.get("show") ?? undefined);
  const [overlay, setOverlay] = useOverlay();
  const times = useMemo(() => timesBySeat(scene, replay), [scene, replay]);
  const linked = numberIn(query, "step");
  const head = usePlayhead({
    first: 0,
    last: replay.steps,
    initial: Math.min(replay.steps, linked ?? (replay.fault ? replay.steps : 0)),
    autoplay: linked === undefined && !replay.fault,
    speed:
      world.speed ??
      world.realTime?.speed ??
      SPEEDS.find((rate) => rate > 1 && replay.steps / rate <= PATIENCE) ??
      Math.max(...SPEEDS),
  });
  const { step } = head;
  const [chosen, setChosen] = useState<Point | undefined>(undefined);
  useStepInAddress(source.link(["games", replay.game], { step, show: lens }), linked, head.seek);

  const names = summary.players.map((player) => player.name);
  const seated = replay.seats.map((player) => names[player] ?? "");
  const [move, spent] = [scene.describe?.(step), replay.microseconds[step - 1]];
  const caption = (chosen && scene.inspect?.(chosen, step)) ?? scene.caption?.(step);
  const status = (
    <>
      <strong>
        {sentence(summary.step)} {figure(step)} of {figure(replay.steps)}
      </strong>
      {move && (
        <span class="clipped">
          <Seat seat={move.seat} />
          {seated[move.seat]} played <code>{move.text}</code>
          {spent !== undefined && ` in ${duration(spent / 1e6)}`}
        </span>
      )}
      {caption && <span class="muted">{caption}</span>}
    </>
  );
  const panel = (
    <>
      <Scoreboard
        names={names}
        seats={replay.seats}
        result={replay}
        logs={replay.logs}
        step={summary.step}
        scores={scene.scores?.(step)}
        score={world.score}
        linkTo={(player) => source.link(["players", player])}
      />
      {world.Panel && (
        <world.Panel
          {...{ scene, subject, step }}
          steps={replay.steps}
          frame={replay.frame}
          names={seated}
          onLens={setLens}
          seek={head.seek}
        />
      )}
      {world.AnalysisPanel && (
        <world.AnalysisPanel
          key={replay.game}
          frame={replay.frame}
          step={step}
          names={seated}
          isOver={!replay.fault}
          load={() => source.analysis(replay.game)}
          seek={head.seek}
          onOverlay={setOverlay}
        />
      )}
      {scene.describe && replay.microseconds.length > 1 && (
        <Card title="Time for each move">
          <LineChart
            title="Time for each move"
            series={times.map((points, seat) => ({ points, colour: seatColour(seat) }))}
            cursor={step}
            onPick={head.seek}
            unit={`${summary.step}s`}
            format={(time) => (time ? duration(time) : "0")}
          />
        </Card>
      )}
    </>
  );
  const tools = world.lenses && (
    <Lenses options={world.lenses} value={lens ?? world.lenses[0]?.[0]} onChange={setLens} />
  );
  return (
    <Viewer {...{ status, tools, panel }}>
      <Stage
        scene={emphasised(scene, { isRushing: isRushing(head), subject, lens, overlay })}
        step={step}
        onClick={(point) => (scene.pick ? choose(scene.pick(point, step)) : setChosen(point))}
      />
      <Timeline head={head} />
    </Viewer>
  );
}

function timesBySeat(scene: Scene, { seats, microseconds }: Replay): [number, number][][] {
  const series = seats.map((): [number, number][] => []);
  const width = Math.ceil(microseconds.length / TIME_POINTS);
  microseconds.forEach((time, index) => {
    const points = series[scene.describe?.(index + 1)?.seat ?? 0];
    const [last, step] = [points?.at(-1), Math.min(microseconds.length, (Math.floor(index / width) + 1) * width)];
    if (last?.[0] === step) last[1] = Math.max(last[1], time / 1e6);
    else points?.push([step, time / 1e6]);
  });
  return series;
}
