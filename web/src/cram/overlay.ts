// The analysis, drawn over the board.
import type { CramFindings, CramFrame } from "../api/types";
import type { Canvas, Overlay } from "../worlds/world";
import { dominoOf, moveAt, outline, pixel, SMALLEST_DRAWN, write } from "./drawing";
import { middleOf, type Region, regionsAt } from "./regions";

/** From value 0 up, in hues that neither player has. They serve both themes. */
const COLOURS = ["#8892a4", "#1f9a68", "#9566db", "#d65ba8", "#b8960c", "#12a3b4", "#7a9a1f", "#9a6a44"];
const SLIP = "#dc4440";
const SMALLEST_LABELLED = 13;

export function colourOf(value: number): string {
  return COLOURS[value && 1 + ((value - 1) % (COLOURS.length - 1))] ?? "";
}

export interface Shown {
  values: boolean;
  hint: boolean;
  /** The steps whose moves are marked as slips. */
  slips: number[];
}

export function overlayOf(frame: CramFrame, findings: CramFindings, { values, hint, slips }: Shown): Overlay {
  return (canvas, step) => {
    const { context, scale, palette } = canvas;
    if (values) {
      const regions = regionsAt(frame, findings, step);
      // The value of a board that is all one region is in the panel.
      if (regions.length > 1) tint(canvas, frame.size, regions);
      if (regions.length > 1 && scale >= SMALLEST_LABELLED) label(canvas, frame.size, regions);
    }
    const slip = slips.includes(step) && moveAt(frame, step);
    if (slip) outline(context, slip, scale, SLIP);
    const better = hint && dominoOf(findings.hints[step]);
    if (better) {
      context.setLineDash(scale < SMALLEST_DRAWN ? [] : [0.16, 0.1]);
      outline(context, better, scale, palette.seat(step % 2));
      context.setLineDash([]);
    }
  };
}

function tint({ context }: Canvas, size: number, regions: Region[]): void {
  const [image, dots] = [new ImageData(size, size), new OffscreenCanvas(size, size)];
  const [pixels, inks] = [new Uint32Array(image.data.buffer), [] as number[]];
  for (const { cells, value } of regions) {
    if (value === undefined) continue;
    inks[value] ??= pixel(colourOf(value));
    for (const cell of cells) pixels[cell] = inks[value];
  }
  dots.getContext("2d")?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.globalAlpha = 0.36;
  context.drawImage(dots, 0, 0);
  context.globalAlpha = 1;
}

function label({ context, scale, from, to, palette }: Canvas, size: number, regions: Region[]): void {
  context.font = "700 14px Inter";
  for (const { cells, value } of regions) {
    const middle = middleOf(cells, size);
    if (middle.x + 1 < from.x || middle.x > to.x || middle.y + 1 < from.y || middle.y > to.y) continue;
    context.fillStyle = value === undefined ? palette.muted : palette.ink;
    write(context, String(value ?? "?"), middle.x + 0.5, middle.y + 0.5, Math.min(30, scale * 1.1));
  }
}
