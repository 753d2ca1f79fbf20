// A canvas that shows a scene, and can be panned, zoomed and pointed at.
import { useRef, useState } from "preact/hooks";
import { useKeys } from "../keys";
import type { Drawable, Point } from "../worlds/world";
import { useSurface } from "./surface";

/** Room around the world for its labels, in pixels. */
const MARGIN = 28;
const LARGEST_SCALE = 140;
/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 5;

interface Camera {
  /** 1 fits the whole world. */
  zoom: number;
  /** The point in the middle. */
  centre: Point;
}

export interface StageProps {
  scene: Drawable;
  step: number;
  aim?: Point;
  onPoint?: (point?: Point) => void;
  onClick?: (point: Point) => void;
  /** With this, dragging draws and does not pan. It gets each point, and then nothing. */
  onDraw?: (point?: Point) => void;
  /** For the wheel with Shift or Alt held. */
  onWheel?: (event: WheelEvent) => void;
  margin?: number;
}

/** A picture with no controls. One that `fills` its place is cropped to it. */
export function Still({ scene, step, fills }: Pick<StageProps, "scene" | "step"> & { fills?: boolean }) {
  const { canvas } = useSurface(scene, step, undefined, (size) => ({
    centre: middleOf(scene),
    scale: Math[fills ? "max" : "min"](size.x / scene.width, size.y / scene.height) * (fills ? 1.02 : 0.98),
  }));
  return <canvas ref={canvas} class="still" />;
}

function middleOf({ width, height }: Drawable): Point {
  return { x: width / 2, y: height / 2 };
}

export function Stage({ scene, step, aim, onPoint, onClick, onDraw, onWheel, margin = MARGIN }: StageProps) {
  const whole: Camera = { zoom: 1, centre: middleOf(scene) };
  const press = useRef<{ at: Point; camera: Camera; dragged: boolean } | undefined>(undefined);
  const [camera, setCamera] = useState(whole);
  const { canvas, scale, toWorld } = useSurface(scene, step, aim, ({ x, y }) => ({
    centre: camera.centre,
    scale: camera.zoom * Math.max(0.01, Math.min((x - 2 * margin) / scene.width, (y - 2 * margin) / scene.height)),
  }));

  /** The further out, the nearer the middle of the world the centre must stay. */
  const look = (zoom: number, centre: Point): void => {
    const within = (at: number, length: number): number =>
      Math.max(length / 2 / zoom, Math.min(length - length / 2 / zoom, at));
    setCamera({ zoom, centre: { x: within(centre.x, scene.width), y: within(centre.y, scene.height) } });
  };
  const zoomBy = (factor: number, anchor: Point = camera.centre): void => {
    const zoom = Math.max(1, Math.min((LARGEST_SCALE * camera.zoom) / scale, camera.zoom * factor));
    const closer = (centre: number, fixed: number): number => fixed + ((centre - fixed) * camera.zoom) / zoom;
    look(zoom, { x: closer(camera.centre.x, anchor.x), y: closer(camera.centre.y, anchor.y) });
  };
  const zoomKeys = {
    "+": () => zoomBy(1.5),
    "-": () => zoomBy(1 / 1.5),
    "0": () => setCamera(whole),
  };
  useKeys({ "Fit, and zoom in or out": zoomKeys });

  const pixelOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
  const move = (event: PointerEvent): void => {
    const [at, start] = [pixelOf(event), press.current];
    if (start && onDraw) onDraw(toWorld(at));
    else if (start && (start.dragged || Math.hypot(at.x - start.at.x, at.y - start.at.y) > CLICK_SLACK)) {
      start.dragged = true;
      const { x, y } = start.camera.centre;
      look(camera.zoom, { x: x - (at.x - start.at.x) / scale, y: y - (at.y - start.at.y) / scale });
    }
    onPoint?.(start?.dragged ? undefined : toWorld(at));
  };
  return (
    <div class="stage">
      <canvas
        ref={canvas}
        aria-label="The board"
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          press.current = { at: pixelOf(event), camera, dragged: false };
          onDraw?.(toWorld(pixelOf(event)));
        }}
        onPointerMove={move}
        onPointerUp={(event) => {
          if (press.current && onDraw) onDraw();
          else if (press.current?.dragged === false) onClick?.(toWorld(pixelOf(event)));
          press.current = undefined;
        }}
        onPointerLeave={() => onPoint?.(undefined)}
        onWheel={(event) => {
          event.preventDefault();
          if (onWheel && (event.shiftKey || event.altKey)) onWheel(event);
          else zoomBy(Math.exp(-event.deltaY / 400), toWorld(pixelOf(event)));
        }}
      />
      <div class="zoom">
        <button type="button" aria-label="Zoom in" title="Zoom in (+)" onClick={zoomKeys["+"]}>
          +
        </button>
        <button type="button" aria-label="Zoom out" title="Zoom out (−)" onClick={zoomKeys["-"]}>
          −
        </button>
        <button type="button" title="Show all (0)" onClick={zoomKeys["0"]}>
          Fit
        </button>
      </div>
    </div>
  );
}
