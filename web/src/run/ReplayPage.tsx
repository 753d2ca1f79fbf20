import { useMemo, useState } from "preact/hooks";
import type { Replay } from "../api/types";
import { LineChart } from "../charts/LineChart";
import { duration, figure, jobTitle } from "../format";
import { useLoaded } from "../hooks";
import { Card, Seat, Waiting } from "../parts";
import { seatColour } from "../theme";
import { isRushing, SPEEDS, usePlayhead, useStepInAddress } from "../viewer/playhead";
import { Scoreboard } from "../viewer/Scoreboard";
import { Stage } from "../viewer/Stage";
import { emphasised, useOverlay, useSubject } from "../viewer/subject";
import { Timeline } from "../viewer/Timeline";
import { moduleOf } from "../worlds";
import type { Point, Scene } from "../worlds/world";
import type { RunView } from "./ContestPage";

/** A long game's chart has this many points for each seat, each the slowest of its moves. */
const TIME_POINTS = 120;
/** At the first speed, a whole match takes at most this many seconds. */
const PATIENCE = 25;

export function ReplayPage({ game, ...view }: RunView & { game: number }) {
  // A game that is still being played appears once it has been recorded.
  const replay = useLoaded(
    () => view.source.replay(game),
    String(game),
    () => 0,
  );
  return (
    <>
      <nav class="crumbs">
        <a href={view.source.link([])}>
          {jobTitle(view.summary.job)} {view.source.file}
        </a>
        <a href={view.source.link(["games"])}>Games</a>
        <h1>
          Game {game} <span class="muted">{view.summary.boards[replay.value?.board ?? -1]}</span>
        </h1>
      </nav>
      {replay.value ? <Viewer {...view} replay={replay.value} /> : <Waiting error={replay.error} />}
    </>
  );
}

function Viewer({ source, summary, query, replay }: RunView & { replay: Replay }) {
  const world = moduleOf(summary.world);
  const scene = useMemo(() => world.scene(replay.frame), [world, replay]);
  const [subject, choose] = useSubject(
    async (id) => (world.CloseUp ? source.closeUps(replay.game, id) : []),
    String(replay.game),
  );
  const [lens, setLens] = useState(query.get("show") ?? undefined);
  const [overlay, setOverlay] = useOverlay();
  const times = useMemo(() => timesBySeat(scene, replay), [scene, replay]);
  const linked = query.has("step")
    ? Math.max(0, Math.min(replay.steps, Math.floor(Number(query.get("step")) || 0)))
    : undefined;
  const head = usePlayhead({
    first: 0,
    last: replay.steps,
    initial: linked ?? (replay.fault ? replay.steps : 0),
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
  return (
    <div class="viewer">
      <div class="card screen">
        <Stage
          scene={emphasised(scene, { isRushing: isRushing(head), subject, lens, overlay })}
          step={step}
          onClick={(point) => (scene.pick ? choose(scene.pick(point, step)) : setChosen(point))}
        />
        <Timeline head={head} />
      </div>
      <aside>
        <Scoreboard
          names={names}
          seats={replay.seats}
          result={replay}
          logs={replay.logs}
          step={summary.step}
          scores={scene.scores?.(step)}
          linkTo={(player) => source.link(["players", player])}
        />
        {world.Panel ? (
          <world.Panel
            {...{ frame: replay.frame, subject, step, lens }}
            names={seated}
            onLens={setLens}
            seek={head.seek}
          />
        ) : world.CloseUp ? (
          <Card>
            {subject ? (
              <world.CloseUp frame={replay.frame} subject={subject} step={step} names={seated} />
            ) : (
              <p class="muted">Click the picture to look closer.</p>
            )}
          </Card>
        ) : (
          scene.describe && (
            <Card title={move ? `Move ${figure(step)}` : "Before the first move"}>
              {move && (
                <p class="move">
                  <Seat seat={move.seat} />
                  {names[replay.seats[move.seat] ?? -1]} played <code>{move.text}</code>
                  {spent !== undefined && ` in ${duration(spent / 1e6)}`}
                </p>
              )}
              <p class="muted inspection">
                {(chosen && scene.inspect?.(chosen, step)) ?? "Click the board to inspect it."}
              </p>
            </Card>
          )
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
              unit="moves"
              format={(time) => (time ? duration(time) : "0")}
            />
          </Card>
        )}
      </aside>
    </div>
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
