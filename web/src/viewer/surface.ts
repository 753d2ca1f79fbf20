// A canvas as large as its element, on which a scene is drawn after each render.
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { SEAT_COLOURS, useTheme } from "../theme";
import type { Drawable, Palette, Point } from "../worlds/world";

interface View {
  /** The point of the world in the middle. */
  centre: Point;
  /** Pixels in one unit of the world. */
  scale: number;
}

interface Surface {
  canvas: RefObject<HTMLCanvasElement | null>;
  scale: number;
  toWorld: (pixel: Point) => Point;
}

function paletteNow(): Palette {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  const seats = SEAT_COLOURS.map(colour);
  return {
    card: colour("card"),
    ground: colour("board"),
    line: colour("line"),
    block: colour("block"),
    ink: colour("ink"),
    muted: colour("muted"),
    food: colour("won"),
    seat: (seat) => seats[seat % seats.length] ?? "",
  };
}

export function useSurface(
  scene: Drawable,
  step: number,
  aim: Point | undefined,
  viewOf: (size: Point) => View,
): Surface {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [size, setSize] = useState({ x: 0, y: 0 });
  const palette = useMemo(paletteNow, [useTheme()]);
  const { centre, scale } = viewOf(size);
  const toWorld = ({ x, y }: Point): Point => ({
    x: centre.x + (x - size.x / 2) / scale,
    y: centre.y + (y - size.y / 2) / scale,
  });

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize({ x: entry.contentRect.width, y: entry.contentRect.height });
    });
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    // An opaque canvas is cheaper to show, but black until it is drawn.
    const context = size.x > 0 && canvas.current?.getContext("2d", { alpha: false });
    if (!context) return;
    const [width, height] = [Math.round(size.x * devicePixelRatio), Math.round(size.y * devicePixelRatio)];
    if (context.canvas.width !== width || context.canvas.height !== height)
      Object.assign(context.canvas, { width, height });
    const [from, to] = [toWorld({ x: 0, y: 0 }), toWorld(size)];
    context.reset();
    context.fillStyle = palette.card;
    context.fillRect(0, 0, width, height);
    context.scale(scale * devicePixelRatio, scale * devicePixelRatio);
    context.translate(-from.x, -from.y);
    scene.draw({ context, scale, from, to, palette }, step, aim);
  });
  return { canvas, scale, toWorld };
}
