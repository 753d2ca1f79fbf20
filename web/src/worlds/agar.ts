import { Panel } from "../agar/Panel";
import { AgarScene } from "../agar/scene";
import type { AgarFrame } from "../api/types";
import type { WorldModule } from "./world";

const COVER_TICKS = 14;
/** Where each cell of the cover is, its heading in radians, how it curves, and its radius. */
const COVER_CELLS = [
  [-0.05, 0.05, 0.4, 0.07, 0.17],
  [0.38, 0.26, 0.6, -0.09, 0.07],
  [-0.66, -0.12, 2.2, 0.1, 0.1],
  [0.72, -0.2, -0.2, -0.08, 0.12],
  [-0.42, 0.32, 0.1, 0.05, 0.06],
] as const;

const cover: AgarFrame = {
  wraps: true,
  fineness: 1,
  first: 0,
  last: COVER_TICKS,
  pellet_radius: 0,
  cells: COVER_CELLS.map(([x, y, heading, curve, radius], seat) => ({
    seat,
    sizes: [[0, 1, radius]],
    path: Array.from({ length: COVER_TICKS + 1 }, (_, tick) => COVER_TICKS - tick).flatMap((back) => [
      x - 0.035 * back * Math.cos(heading - curve * back),
      y - 0.035 * back * Math.sin(heading - curve * back),
    ]),
  })),
  pellets: Array.from({ length: 26 }, (_, index) => ({
    x: ((index * 1.51) % 1.86) - 0.93,
    y: ((index * index * 0.37) % 1.06) - 0.53,
    from: 0,
    until: null,
  })),
};

const PUZZLE =
  "These cells never learn. Their outputs run from 0 to 1, so they can only go right and up: between walls into a corner, and on a torus round and round. Yet mending that alone cures nothing. Click a cell: its senses are tiny or jump about, and breeding shrinks its weights toward 0.";

export const agar: WorldModule = {
  scene: (frame) => new AgarScene(frame as AgarFrame),
  Panel,
  rounds: 50,
  score: "Mass",
  hasCloseUps: true,
  hasPictures: true,
  cover: { frame: cover, step: COVER_TICKS },
  lessons: {
    "Watch cells learn": { preset: null, settings: {} },
    "Watch the classic rules": { preset: "classic", settings: { edges: "walls" } },
  },
  remark: ({ outputs, mutation, optimiser }) =>
    outputs === "positive" && mutation === "multiply" && optimiser === "elitist" ? PUZZLE : undefined,
  map: "Where this generation spends its time while food remains. Brighter is longer.",
  figures: { wins: "Share of wins", food: "Pellets eaten", survival: "Survival", alone: "Pellets eaten alone" },
  featured: { edges: { label: "Edges" }, cells: { label: "Cells", isForJobs: true } },
  realTime: { speed: 30, opponents: 9 },
  instructions:
    "Your cell is the blue one with a ring. It follows the pointer, or the arrow keys. Eat pellets and lighter cells.",
};
