// The formation under the cursor, or its transition being played.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { ArmyPicture } from "../api/types";
import { Segments } from "../controls";
import { count } from "../format";
import { Card, Empty } from "../parts";
import { Still } from "../viewer/Stage";
import type { Drawable } from "../worlds/world";
import { addSign, KINDS, plural, Sign } from "./signs";

const ARROWS = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];
const MILLISECONDS_A_ROUND = 140;
/** In rounds, at each end of a transition. */
const REST = 6;
/** A small formation is not blown up beyond this many cells across. */
const SMALLEST = 9;

interface FormationViewProps {
  picture?: ArmyPicture;
  facing: number;
  onFacing: (facing: number) => void;
}

export function FormationView({ picture, facing, onFacing }: FormationViewProps) {
  const drawn = JSON.stringify(picture?.frames);
  const [scene, frames] = useMemo(() => [picture && sceneOf(picture), picture?.frames ?? []], [drawn]);
  const [beat, setBeat] = useState(0);
  useEffect(() => {
    setBeat(0);
    const timer = frames.length > 1 ? setInterval(() => setBeat((it) => it + 1), MILLISECONDS_A_ROUND) : 0;
    return () => clearInterval(timer);
  }, [frames]);
  if (!picture || !scene) return <Empty>Put the cursor in a formation or a transition to see it here.</Empty>;
  const round = Math.max(0, Math.min(frames.length - 1, (beat % (frames.length + 2 * REST)) - REST));
  const places = frames[0] ?? [];
  return (
    <Card fills>
      <div class="row spread">
        <h2>{picture.title}</h2>
        <span class="muted">
          {frames.length > 1 ? `Round ${round} of ${frames.length - 1}` : count(places.length, "place")}
        </span>
      </div>
      <Still scene={scene} step={round} />
      <p class="legend">
        {[...KINDS, null].map((kind) => {
          const number = places.filter((place) => place[2] === kind).length;
          const name = kind === null ? "of any type" : number === 1 ? kind : plural(kind);
          return (
            number > 0 && (
              <span key={kind}>
                <Sign kind={kind ?? "any"} /> {number} {name}
              </span>
            )
          );
        })}
      </p>
      <Segments label="Facing" options={ARROWS.map((arrow, way) => [way, arrow])} value={facing} onChange={onFacing} />
    </Card>
  );
}

function sceneOf({ frames }: ArmyPicture): Drawable {
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const along = [...new Set(frames.flatMap((places) => places.map((place) => Number(place[axis]))))];
    const [low, high] = [Math.min(0, ...along), Math.max(0, ...along)];
    const size = Math.max(SMALLEST - 3 * axis, high - low + 3);
    return [Math.round((low + high + 1 - size) / 2), size];
  }) as [[number, number], [number, number]];
  const draw: Drawable["draw"] = ({ context, palette, scale }, round) => {
    context.beginPath();
    for (let x = 0; x <= width && scale > 5; x++) context.rect(x, 0, 0, height);
    for (let y = 0; y <= height && scale > 5; y++) context.rect(0, y, width, 0);
    context.lineWidth = 1 / scale;
    context.strokeStyle = palette.line;
    context.stroke();
    for (const [x, y, kind, overlaps] of frames[round] ?? []) {
      const sign = new Path2D();
      addSign(sign, kind ?? "any", { x: x - left, y: y - top });
      context.fillStyle = palette.seat(overlaps ? 3 : 0);
      context.fill(sign);
    }
  };
  return { width, height, draw };
}
