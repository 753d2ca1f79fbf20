// What a world's drawing module gives the shared viewer.
import type { ComponentType } from "preact";
import type { About, Analysis, JobRequest, JsonValue } from "../api/types";

export interface Point {
  x: number;
  y: number;
}

export interface Palette {
  card: string;
  ground: string;
  line: string;
  block: string;
  ink: string;
  muted: string;
  food: string;
  seat: (seat: number) => string;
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
export type Featured = Record<string, { label: string; offers?: number[]; isForJobs?: boolean }>;

/** One thing in a match, such as a cell, with what the game tells of it at each step. */
export interface Subject {
  id: number;
  /** Empty until they have loaded. */
  closeUps: JsonValue[];
}

/** Draws over a scene. */
export type Overlay = (canvas: Canvas, step: number) => void;

export interface Emphasis {
  overlay?: Overlay;
  subject?: Subject;
  /** One of the world's own ways to look at a match. */
  lens?: string;
  /** Whether steps go by too quickly for changes of light, which would flash. */
  isRushing?: boolean;
  /** The seat whose colour a seat takes, if not its own. */
  colourOf?: (seat: number) => number;
}

/** A match's frame, made ready to be drawn at any step. */
export interface Scene extends Drawable {
  draw: (canvas: Canvas, step: number, aim?: Point, emphasis?: Emphasis) => void;
  /** In a game of turns: the seat that acted to reach `step`, and what it did. */
  describe?: (step: number) => { seat: number; text: string } | undefined;
  /** What else there is to say of a step, in a few words. */
  caption?: (step: number) => string;
  /** The step that begins the stretch of this length in which most happens, if not the first. */
  liveliest?: (length: number) => number;
  inspect?: (point: Point, step: number) => string | undefined;
  /** The subject that a click means. */
  pick?: (point: Point, step: number) => number | undefined;
  /** A subject that belongs to this seat. */
  firstOf?: (seat: number) => number | undefined;
  /** Each seat's score so far. */
  scores?: (step: number) => number[];
  /** The action that a person takes by pointing, after the last step. */
  actionAt?: (point: Point) => JsonValue | undefined;
  /** In a game that does not wait: the action for a person who holds keys in this direction. */
  actionToward?: (direction: Point) => JsonValue;
}

export interface PanelProps extends Pick<Emphasis, "subject" | "colourOf"> {
  frame: JsonValue;
  scene: Scene;
  step: number;
  /** In the whole match. */
  steps: number;
  /** By seat. */
  names: string[];
  onLens: (lens: string) => void;
  seek: (step: number) => void;
}

export interface AnalysisProps {
  frame: JsonValue;
  step: number;
  /** By seat. */
  names: string[];
  isOver: boolean;
  /** Null if there is none to be had. */
  load: () => Promise<Analysis | null>;
  /** In a replay. */
  seek?: (step: number) => void;
  onOverlay: (overlay?: Overlay) => void;
}

export interface PageProps {
  world: About;
  query: URLSearchParams;
}

/** By their address. */
export type Pages = Record<string, { title: string; Page: ComponentType<PageProps> }>;

export interface WorldModule {
  scene: (frame: JsonValue) => Scene;
  /** What stands beside a replay. */
  Panel?: ComponentType<PanelProps>;
  /** The rounds that a tournament needs for ratings that mean something, if more than one. */
  rounds?: number;
  /** What the score of a seat is. */
  score?: string;
  /** Whether the server tells more of a subject than the frame does. */
  hasCloseUps?: boolean;
  /** Steps a second at which a replay begins, if not by its length. */
  speed?: number;
  /** Whether its players say which of their rules gave each order. */
  hasRules?: boolean;
  /** Its own ways to look at a match, with their labels. The first is the usual one. */
  lenses?: [lens: string, label: string][];
  /** Whether a match can be exported as a picture. */
  hasPictures?: boolean;
  pages?: Pages;
  /** For a game with a solver. */
  AnalysisPanel?: ComponentType<AnalysisProps>;
  /** A picture for the home page. */
  cover?: { frame: JsonValue; step: number };
  /** What one of its games is called, if not that. */
  match?: string;
  /** A game that is worth watching. */
  showcase?: { players: string[]; settings?: JobRequest["settings"] };
  /** Evolutions that are worth watching, by the label of their button. */
  lessons?: Record<string, Pick<JobRequest, "preset" | "settings">>;
  /** What an evolution needs of the player that it starts from, if it cannot start from nothing. */
  ancestor?: string;
  /** What to notice in an evolution with these settings. */
  remark?: (settings: Record<string, JsonValue>) => string | undefined;
  /** What the map of a generation shows. A world without one also has no rounds alone. */
  map?: string;
  /** What the figures of an exam are called. */
  figures?: Record<string, string>;
  /** For a game that does not wait for a person: steps a second, and how many bots the person meets. */
  realTime?: { speed: number; opponents: number };
  featured: Featured;
  /** How a person acts, if one can play. */
  instructions?: string;
}
