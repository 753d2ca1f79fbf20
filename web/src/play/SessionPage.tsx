// A person's game.
import { useMemo, useState } from "preact/hooks";
import { get, send } from "../api/client";
import type { JsonValue, Position } from "../api/types";
import { useLoaded, useTask } from "../hooks";
import { useKeys } from "../keys";
import { Card, Failure, Opening } from "../parts";
import { Scoreboard } from "../viewer/Scoreboard";
import { Stage } from "../viewer/Stage";
import { emphasised, useOverlay } from "../viewer/subject";
import { Viewer } from "../viewer/Viewer";
import { moduleOf } from "../worlds";
import type { Point } from "../worlds/world";
import { RealTimeGame } from "./RealTimeGame";
import { SessionHeading } from "./SessionHeading";

/** How far from the middle of a cell the keyboard's pointer leans. */
const LEAN = 0.3;

/** `run` is the run whose champion the person meets, if so. */
export function SessionPage({ id, run }: { id: string; run: string | null }) {
  const first = useLoaded(() => get<Position>(["sessions", id]), id);
  if (!first.value) return <Opening error={first.error} />;
  const { realTime } = moduleOf(first.value.world);
  return realTime ? (
    <RealTimeGame id={id} first={first.value} run={run} speed={realTime.speed} />
  ) : (
    <Game id={id} first={first.value} />
  );
}

function headline({ names, people, to_act, result }: Position, busy: boolean): string {
  const isAlone = people.filter(Boolean).length === 1;
  if (busy && isAlone) return `${names[people.indexOf(false)]} is thinking…`;
  if (to_act !== null) return isAlone ? "Your move" : `${names[to_act]} to move`;
  if (typeof result?.winner !== "number") return "A draw";
  return isAlone && people[result.winner] ? "You win" : `${names[result.winner]} wins`;
}

function Game({ id, first }: { id: string; first: Position }) {
  const [position, setPosition] = useState(first);
  const [aim, setAim] = useState<Point | undefined>(undefined);
  const [overlay, setOverlay] = useOverlay();
  const task = useTask();
  const world = moduleOf(position.world);
  const scene = useMemo(() => world.scene(position.frame), [world, position]);

  const mayAct = position.to_act !== null && !task.busy;
  const ask = (verb: string, body: JsonValue): Promise<void> =>
    task.run(async () => setPosition(await send<Position, JsonValue>(["sessions", id, verb], body)));
  const act = (point?: Point): void => {
    const action = point && scene.actionAt?.(point);
    if (action && mayAct) ask("act", action);
  };
  const undo = (): unknown => position.can_undo && ask("undo", null);
  const steer = (across: number, down: number, turns = false): void => {
    const from = aim ?? { x: scene.width / 2 + LEAN, y: scene.height / 2 };
    const isUpright = Math.abs((from.y % 1) - 0.5) > Math.abs((from.x % 1) - 0.5) !== turns;
    const moved = (at: number, by: number, length: number): number =>
      Math.max(0, Math.min(length - 1, Math.floor(at) + by)) + 0.5;
    setAim({
      x: moved(from.x, across, scene.width) + (isUpright ? 0 : LEAN),
      y: moved(from.y, down, scene.height) + (isUpright ? LEAN : 0),
    });
  };
  useKeys({
    "Move the piece": {
      ArrowLeft: () => steer(-1, 0),
      ArrowRight: () => steer(1, 0),
      ArrowUp: () => steer(0, -1),
      ArrowDown: () => steer(0, 1),
    },
    "Turn it": { r: () => steer(0, 0, true) },
    "Place it": { Enter: () => act(aim) },
    Undo: { u: undo, z: undo },
  });

  const tools = (
    <button type="button" title="Undo (U)" disabled={!position.can_undo || task.busy} onClick={undo}>
      Undo
    </button>
  );
  const panel = (
    <>
      <Scoreboard
        names={position.names}
        seats={[...position.names.keys()]}
        result={position.result}
        step="move"
        logs={position.logs}
      />
      <Card hint={world.instructions}>
        <Failure error={task.error} />
      </Card>
      {world.AnalysisPanel && (
        <world.AnalysisPanel
          frame={position.frame}
          step={position.steps}
          names={position.names}
          isOver={position.result !== null && !position.result.fault}
          load={() => get(["sessions", id, "analysis"])}
          onOverlay={setOverlay}
        />
      )}
    </>
  );
  return (
    <>
      <SessionHeading world={position.world} run={null} isOver={position.result !== null} />
      <Viewer status={<strong aria-live="polite">{headline(position, task.busy)}</strong>} {...{ tools, panel }}>
        <Stage
          scene={emphasised(scene, { overlay })}
          step={position.steps}
          aim={mayAct ? aim : undefined}
          onPoint={setAim}
          onClick={act}
        />
      </Viewer>
    </>
  );
}
