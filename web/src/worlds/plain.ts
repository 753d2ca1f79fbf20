// For a game with no drawing module: its frame as text. A frame that is a list has one item for each step.
import type { JsonValue } from "../api/types";
import type { Canvas, Scene, WorldModule } from "./world";

/** The room of one character, in pixels of the font. */
const CELL = { x: 9.7, y: 20 };
const FONT = '16px ui-monospace, "DejaVu Sans Mono", monospace';
/** A short text is not blown up beyond this many lines to the screen. */
const FEWEST_LINES = 10;

function linesOf(value: JsonValue): string[] {
  if (typeof value === "string") return value.trimEnd().split("\n");
  const parts = value && typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : [["", value]];
  return parts.flatMap(([key, part]) => `${key && `${key}: `}${JSON.stringify(part)}`.match(/.{1,80}/gu) ?? []);
}

function textScene(frame: JsonValue): Scene {
  const pages = (Array.isArray(frame) ? frame : [frame]).map(linesOf);
  const columns = pages.flat().reduce((most, line) => Math.max(most, line.length), 1);
  const rows = pages.reduce((most, lines) => Math.max(most, lines.length), 1);
  const [width, height] = [columns * CELL.x, Math.max(rows, FEWEST_LINES) * CELL.y];
  const draw = ({ context, palette }: Canvas, step: number): void => {
    Object.assign(context, { font: FONT, textBaseline: "middle", fillStyle: palette.ink });
    for (const [row, line] of (pages[step] ?? pages.at(-1) ?? []).entries())
      context.fillText(line, 0, height / 2 + (row + 0.5 - rows / 2) * CELL.y);
  };
  return { width, height, draw };
}

export const plain: WorldModule = { scene: textScene, featured: {} };
