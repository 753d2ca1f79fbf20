// A person's game that goes on by itself, a step each time that the page sends what the person is doing.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { send } from "../api/client";
import type { JsonValue, Position } from "../api/types";
import { Segments } from "../controls";
import { figure } from "../format";
import { messageOf, useLatest } from "../hooks";
import { useKeys } from "../keys";
import { Card, Failure } from "../parts";
import { Scoreboard } from "../viewer/Scoreboard";
import { Stage } from "../viewer/Stage";
import { emphasised } from "../viewer/subject";
import { Viewer } from "../viewer/Viewer";
import { moduleOf } from "../worlds";
import type { Point } from "../worlds/world";
import { SessionHeading } from "./SessionHeading";

const PACES: [share: number, label: string][] = [
  [0.25, "Slow"],
  [0.5, "Steady"],
  [1, "Fast"],
];
const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

interface RealTimeProps {
  id: string;
  first: Position;
  run: string | null;
  /** Steps a second, at the fastest. */
  speed: number;
}

export function RealTimeGame({ id, first, run, speed }: RealTimeProps) {
  const [position, setPosition] = useState(first);
  const [running, setRunning] = useState(false);
  const [pace, setPace] = useState(0.5);
  const [error, setError] = useState<string | undefined>(undefined);
  const controls = useRef<{ aim?: Point; held: Set<string> }>({ held: new Set() }).current;
  const world = moduleOf(position.world);
  const scene = useMemo(() => world.scene(position.frame), [world, position]);
  const [scores, { result, steps }] = [scene.scores?.(position.steps), position];
  const isOut = scores !== undefined && !scores[0];
  const latest = useLatest({ scene, pause: isOut ? 0 : 1000 / speed / pace });

  const hold = ({ key }: KeyboardEvent): void => {
    controls.aim = undefined;
    controls.held.add(key);
    setRunning(true);
  };
  useKeys({
    "Play or pause": { " ": () => setRunning(!running) },
    Steer: Object.fromEntries(ARROWS.map((key) => [key, hold])),
  });
  useEffect(() => {
    const release = ({ key }: KeyboardEvent): unknown => controls.held.delete(key);
    addEventListener("keyup", release);
    return () => removeEventListener("keyup", release);
  }, [controls]);

  const isMoving = running && result === null;
  useEffect(() => {
    let wanted = isMoving;
    const play = async (): Promise<void> => {
      while (wanted) {
        const { scene, pause } = latest.current;
        const [left = 0, right = 0, up = 0, down = 0] = ARROWS.map((key) => Number(controls.held.has(key)));
        const action = controls.aim
          ? scene.actionAt?.(controls.aim)
          : scene.actionToward?.({ x: right - left, y: down - up });
        const rest = new Promise((resolve) => setTimeout(resolve, pause));
        const next = await send<Position, JsonValue>(["sessions", id, "act"], action ?? null);
        latest.current.scene = world.scene(next.frame);
        setPosition(next);
        if (next.result) return;
        await rest;
      }
    };
    play().catch((failure) => setError(messageOf(failure)));
    return () => {
      wanted = false;
    };
  }, [isMoving, id, world, controls, latest]);

  const ending =
    result?.winner === 0
      ? "You win"
      : isOut
        ? "You were eaten"
        : `${position.names[result?.winner ?? -1] ?? "Nobody"} wins`;
  const state = running ? `Tick ${figure(steps)}` : `Click or press an arrow key to ${steps > 0 ? "go on" : "start"}`;
  const own = scene.firstOf?.(0);
  const isOver = result !== null || isOut;
  const panel = (
    <>
      <Scoreboard
        names={position.names}
        seats={[...position.names.keys()]}
        step="tick"
        score={world.score}
        logs={position.logs}
        {...{ result, scores }}
      />
      <Card hint={`${world.instructions} Space pauses.`}>
        <Failure error={error} />
      </Card>
    </>
  );
  return (
    <>
      <SessionHeading world={position.world} run={run} isOver={isOver} />
      <Viewer
        status={<strong>{isOver ? ending : state}</strong>}
        tools={<Segments label="Pace" options={PACES} value={pace} onChange={setPace} />}
        panel={panel}
      >
        <Stage
          scene={emphasised(scene, { subject: own === undefined ? undefined : { id: own, closeUps: [] } })}
          step={steps}
          onPoint={(point) => {
            controls.aim = point ?? controls.aim;
          }}
          onClick={() => setRunning(!running)}
        />
      </Viewer>
    </>
  );
}
