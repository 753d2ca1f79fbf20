// What a world's drawing module gives the shared viewer.
import type { JobRequest, JsonValue } from "../api/types";

export interface Point {
  x: number;
  y: number;
}

export interface Palette {
  ground: string;
  line: string;
  block: string;
  ink: string;
  muted: string;
  seats: [string, string];
}

/** The context is scaled to the world's units. */
export interface Canvas {
  context: CanvasRenderingContext2D;
  /** Screen pixels in one unit. */
  scale: number;
  /** The corners of what is in view. */
  from: Point;
  to: Point;
  palette: Palette;
}

export interface Drawable {
  width: number;
  height: number;
  /** With `aim`, it also shows the action that a click there would take. */
  draw: (canvas: Canvas, step: number, aim?: Point) => void;
}

/** The settings that most people change, with the values to offer for a list. */
export type Featured = Record<string, { label: string; offers?: number[] }>;

/** A match's frames, made ready to be drawn at any step. */
export interface Scene extends Drawable {
  /** The seat that acted to reach `step`, and what it did. */
  describe: (step: number) => { seat: number; text: string } | undefined;
  inspect: (point: Point, step: number) => string | undefined;
  /** The action that a person takes by a click, after the last step. */
  actionAt: (point: Point) => JsonValue | undefined;
}

export interface WorldModule {
  scene: (frames: JsonValue[]) => Scene;
  /** A picture for the home page. */
  cover: { frames: JsonValue[]; step: number };
  /** A job whose first game is worth watching. */
  showcase: Pick<JobRequest, "players" | "settings">;
  featured: Featured;
  /** How a person acts. */
  instructions: string;
}
