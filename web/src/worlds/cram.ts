import type { CramFrame, JsonValue } from "../api/types";
import { AnalysisPanel } from "../cram/AnalysisPanel";
import { type Domino, moveAt, outline, pixel, SMALLEST_DRAWN, spelled, trace, write } from "../cram/drawing";
import type { Canvas, Emphasis, Point, Scene, WorldModule } from "./world";

/** What `coveredAt` holds for a filled cell, and for one that no move covers. */
const FILLED = 0;
const NEVER = 1 << 30;

class CramScene implements Scene {
  readonly width: number;
  readonly height: number;
  private readonly frame: CramFrame;
  /** The step that covers each cell. */
  private readonly coveredAt: Int32Array;
  private readonly dots: OffscreenCanvas;

  constructor(frame: CramFrame) {
    const { size, filled, moves } = frame;
    this.frame = frame;
    this.width = this.height = size;
    this.dots = new OffscreenCanvas(size, size);
    this.coveredAt = new Int32Array(size * size).fill(NEVER);
    const cover = (cells: number[], at: number, step: number): void => {
      this.coveredAt[(cells[at + 1] ?? 0) * size + (cells[at] ?? 0)] = step;
    };
    for (let at = 0; at < filled.length; at += 2) cover(filled, at, FILLED);
    for (let at = 0; at < moves.length; at += 2) cover(moves, at, (at >> 2) + 1);
  }

  draw(canvas: Canvas, step: number, aim?: Point, emphasis?: Emphasis): void {
    const { context, scale, palette } = canvas;
    if (scale < SMALLEST_DRAWN) this.drawDots(canvas, step);
    else this.drawCells(canvas, step);
    this.drawLabels(canvas);
    const [last, aimed] = [moveAt(this.frame, step), aim && this.placeAt(aim)];
    if (last) outline(context, last, scale, palette.ink);
    emphasis?.overlay?.(canvas, step);
    if (aimed) {
      context.beginPath();
      trace(context, aimed);
      context.globalAlpha = 0.45;
      context.fillStyle = palette.seat(step % 2);
      context.fill();
      context.globalAlpha = 1;
    }
  }

  describe(step: number): { seat: number; text: string } | undefined {
    const move = moveAt(this.frame, step);
    return move && { seat: (step - 1) % 2, text: spelled(this.frame, move) };
  }

  inspect(point: Point, step: number): string | undefined {
    const cell = { x: Math.floor(point.x), y: Math.floor(point.y) };
    const covered = this.stepOf(cell);
    if (covered === undefined) return undefined;
    const place = `Column ${cell.x + this.frame.origin}, row ${cell.y + this.frame.origin}`;
    if (covered === FILLED) return `${place}: filled from the start`;
    return covered <= step ? `${place}: covered by move ${covered}` : `${place}: free`;
  }

  actionAt(point: Point): JsonValue | undefined {
    return this.placeAt(point)?.map(({ x, y }) => ({ x, y }));
  }

  private stepOf({ x, y }: Point): number | undefined {
    return Math.min(x, y) >= 0 && Math.max(x, y) < this.width ? this.coveredAt[y * this.width + x] : undefined;
  }

  /** The cell under `point`, with the free neighbour that it leans toward. */
  private placeAt(point: Point): Domino | undefined {
    const cell = { x: Math.floor(point.x), y: Math.floor(point.y) };
    const wrap = (at: number): number => (this.frame.wraps ? (at + this.width) % this.width : at);
    const lean = ({ x, y }: Point): number => x * (point.x - cell.x - 0.5) + y * (point.y - cell.y - 0.5);
    const ways = [
      { x: 1, y: 0 },
      { x: 0, y: 1 },
      { x: -1, y: 0 },
      { x: 0, y: -1 },
    ].sort((a, b) => lean(b) - lean(a));
    const neighbours = ways.map(({ x, y }) => ({ x: wrap(cell.x + x), y: wrap(cell.y + y) }));
    const other = neighbours.find((neighbour) => this.stepOf(neighbour) === NEVER);
    return other && this.stepOf(cell) === NEVER ? [cell, other] : undefined;
  }

  private drawCells({ context, scale, from, to, palette }: Canvas, step: number): void {
    const size = this.width;
    const [left, top] = [Math.max(0, Math.floor(from.x)), Math.max(0, Math.floor(from.y))];
    const [right, bottom] = [Math.min(size, Math.ceil(to.x)), Math.min(size, Math.ceil(to.y))];
    context.fillStyle = palette.ground;
    context.fillRect(0, 0, size, size);
    context.fillStyle = palette.line;
    for (let x = left; x <= right; x++) context.fillRect(x - 0.5 / scale, 0, 1 / scale, size);
    for (let y = top; y <= bottom; y++) context.fillRect(0, y - 0.5 / scale, size, 1 / scale);
    const shown = new Set<number>();
    context.fillStyle = palette.block;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const covered = this.coveredAt[y * size + x] ?? NEVER;
        if (covered === FILLED) context.fillRect(x, y, 1, 1);
        else if (covered <= step) shown.add(covered);
      }
    }
    context.font = "600 14px Inter";
    for (const covered of shown) {
      const domino = moveAt(this.frame, covered);
      if (!domino) continue;
      context.beginPath();
      trace(context, domino);
      context.fillStyle = palette.seat((covered - 1) % 2);
      context.fill();
      if (scale < 34) continue;
      const [a, b] = domino;
      const middle = Math.abs(a.x - b.x + a.y - b.y) === 1 ? { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 } : a;
      context.fillStyle = "#fff";
      write(context, String(covered), middle.x + 0.5, middle.y + 0.5, covered < 1000 ? 52 : 64);
    }
  }

  private drawDots({ context, palette }: Canvas, step: number): void {
    const image = new ImageData(this.width, this.height);
    const pixels = new Uint32Array(image.data.buffer);
    const [free, filled] = [pixel(palette.ground), pixel(palette.block)];
    const [first, second] = [pixel(palette.seat(0)), pixel(palette.seat(1))];
    this.coveredAt.forEach((covered, cell) => {
      if (covered === FILLED) pixels[cell] = filled;
      else pixels[cell] = covered > step ? free : covered % 2 === 1 ? first : second;
    });
    this.dots.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.dots, 0, 0);
  }

  /** Columns and rows, as the programs number them. */
  private drawLabels({ context, scale, palette }: Canvas): void {
    const every = [1, 2, 5, 10, 20].find((cells) => cells * scale >= (this.width > 99 ? 32 : 22)) ?? 50;
    context.font = "11px Inter";
    context.fillStyle = palette.muted;
    for (let at = 0; at < this.width; at++) {
      const label = at + this.frame.origin;
      if (label % every !== 0) continue;
      write(context, String(label), at + 0.5, -11 / scale, scale);
      write(context, String(label), -14 / scale, at + 0.5, scale);
    }
  }
}

const COVER_MOVES = "4454 2333 6566 1415 7383 3545 5363 8485 0304 2636 9596 4656".replaceAll(" ", "");

export const cram: WorldModule = {
  scene: (frame) => new CramScene(frame as CramFrame),
  AnalysisPanel,
  cover: {
    frame: { size: 10, wraps: false, origin: 1, notation: "", filled: [], moves: [...COVER_MOVES].map(Number) },
    step: COVER_MOVES.length / 4,
  },
  showcase: { players: ["random", "mirror"], settings: { size: [21] } },
  featured: {
    size: { label: "Board sizes", offers: [5, 7, 9, 15, 21, 55, 255] },
    move_time: { label: "Seconds a move" },
  },
  instructions:
    "Point at a free cell, leaning toward its neighbour, and click. Or move with the arrows, turn with R and place with Enter.",
};
