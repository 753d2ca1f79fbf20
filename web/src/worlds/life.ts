import type { Clade, Colouring, Diet, FrameHeader, Place } from "../api/types";
import type { Canvas, Drawable, Featured } from "./world";

/** Turns a second at which the eye can follow a world. */
export const WATCHABLE = 100;

export const featured: Featured = {
  width: { label: "Width" },
  upkeep: { label: "Upkeep" },
  light_gain: { label: "Light gain" },
};

export const SEASONS = ["Summer", "Autumn", "Winter", "Spring"];
export const DIETS: Record<Diet, string> = { light: "#3cb957", prey: "#f0584b", minerals: "#4096f5" };

/** Each colouring, with what the two ends of its scale mean if it has one. */
export const COLOURINGS: Record<Colouring, [low: string, high: string] | undefined> = {
  diet: undefined,
  energy: ["0", "999"],
  minerals: ["0", "999"],
  age: ["new", "10,000 turns"],
  clade: undefined,
};

/** Where the bots' shades begin in a palette. */
const FIRST_SHADE = 40;
/** Directions 2 to 5. The other four are the same bonds from their other ends. */
const BONDS = [
  [4, 1, -1],
  [8, 1, 0],
  [16, 1, 1],
  [32, 0, 1],
] as const;
/** With cells smaller than this many pixels, bonds would hide them. */
const SMALLEST_BONDED = 3;

export interface Frame extends FrameHeader {
  pixels: Uint8Array;
  bonds: Uint8Array;
}

export function readFrame(bytes: Uint8Array): Frame {
  const start = 4 + new DataView(bytes.buffer).getUint32(0, true);
  const header: FrameHeader = JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)));
  const middle = start + header.width * header.height;
  return { ...header, pixels: bytes.subarray(start, middle), bonds: bytes.subarray(middle) };
}

/** As in the frames: one of three tones, which tell near hues apart. */
export function cladeColour({ hue, id }: Clade): string {
  return `color-mix(in srgb, hsl(${hue} 65% 58%), ${["#fff 0%", "#fff 55%", "#000 25%"][id % 3]})`;
}

/** The scale of a frame's colouring, as a CSS gradient. */
export function gradientOf({ palette }: Frame): string {
  const stop = (shade: number): string =>
    `rgb(${palette.slice(3 * (FIRST_SHADE + shade), 3 * (FIRST_SHADE + shade + 1))})`;
  return `linear-gradient(90deg, ${[0, 54, 72, 108, 143, 162, 215].map((shade) => `${stop(shade)} ${shade / 2.15}%`)})`;
}

export interface Overlay {
  bonds: boolean;
  chosen?: Place;
  /** A line that is being drawn. */
  stroke: Place[];
}

const dots = new OffscreenCanvas(1, 1);

export function seaOf(frame: Frame, overlay: Overlay): Drawable {
  const { width, height } = frame;
  const draw = (canvas: Canvas): void => {
    const { context, scale } = canvas;
    paint(frame);
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(dots, 0, 0);
    if (overlay.bonds && scale >= SMALLEST_BONDED) drawBonds(frame, canvas);
    context.strokeStyle = "#fff";
    context.beginPath();
    for (const { x, y } of overlay.stroke) context.lineTo(x + 0.5, y + 0.5);
    context.lineWidth = 1;
    context.stroke();
    if (!overlay.chosen) return;
    context.beginPath();
    context.arc(overlay.chosen.x + 0.5, overlay.chosen.y + 0.5, Math.max(0.9, 9 / scale), 0, 2 * Math.PI);
    for (const [colour, pixels] of [
      ["#000", 5],
      ["#fff", 2],
    ] as const) {
      context.strokeStyle = colour;
      context.lineWidth = pixels / scale;
      context.stroke();
    }
  };
  return { width, height, draw };
}

function paint({ width, height, palette, pixels }: Frame): void {
  const bytes = new Uint8Array(1024).fill(255);
  for (let at = 0; at < palette.length; at++) bytes[at + Math.floor(at / 3)] = palette[at] ?? 0;
  const [colours, image] = [new Uint32Array(bytes.buffer), new ImageData(width, height)];
  const painted = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < pixels.length; cell++) painted[cell] = colours[pixels[cell] ?? 0] ?? 0;
  if (dots.width !== width || dots.height !== height) Object.assign(dots, { width, height });
  dots.getContext("2d")?.putImageData(image, 0, 0);
}

function drawBonds({ width, height, bonds }: Frame, { context, scale, from, to }: Canvas): void {
  context.beginPath();
  for (let y = Math.max(0, Math.floor(from.y)); y < Math.min(height, to.y); y++) {
    for (let x = Math.max(0, Math.floor(from.x)); x < Math.min(width, to.x); x++) {
      for (const [bit, across, down] of BONDS) {
        if (((bonds[y * width + x] ?? 0) & bit) === 0) continue;
        const reach = x + across < width ? 1 : 0.5;
        context.moveTo(x + 0.5, y + 0.5);
        context.lineTo(x + 0.5 + across * reach, y + 0.5 + down * reach);
      }
    }
  }
  context.lineWidth = Math.max(1 / scale, 0.12);
  context.strokeStyle = "#000a";
  context.stroke();
}
