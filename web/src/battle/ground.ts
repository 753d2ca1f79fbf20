// The map, drawn from its text.
import type { Canvas } from "../worlds/world";

export const GROUNDS = { ".": "Plain", "#": "Mountain", "~": "River", ",": "Grass", T: "Fruit tree" } as const;

const COLOURS = {
  light: { ".": "#efe9d3", "#": "#8d8478", "~": "#9ccbe8", ",": "#c3d99c", T: "#3f8f4c", mark: "#00000038" },
  dark: { ".": "#383d36", "#": "#77767c", "~": "#285a85", ",": "#415c33", T: "#57b066", mark: "#ffffff38" },
};
/** With fewer pixels to a cell than this, ground is drawn without its marks. */
const SMALLEST_MARKED = 7;
/** Polylines in a cell's own square. */
const MARKS: Record<string, number[][]> = {
  "#": [[0.18, 0.72, 0.5, 0.26, 0.82, 0.72]],
  "~": [[0.15, 0.55, 0.38, 0.4, 0.62, 0.58, 0.85, 0.43]],
  ",": [
    [0.28, 0.42, 0.4, 0.72],
    [0.5, 0.3, 0.5, 0.72],
    [0.72, 0.42, 0.6, 0.72],
  ],
};

export function colourOf(sign: string): string {
  const colours = COLOURS[document.documentElement.dataset.theme === "dark" ? "dark" : "light"];
  return sign in colours ? colours[sign as keyof typeof colours] : colours["."];
}

export class Ground {
  readonly rows: string[];
  readonly width: number;
  readonly height: number;
  /** One pixel for each cell, in the colours of a theme. */
  private sheet?: { plain: string; canvas: OffscreenCanvas };

  constructor(map: string) {
    this.rows = map.trim().split("\n");
    this.width = this.rows[0]?.length ?? 0;
    this.height = this.rows.length;
  }

  at(x: number, y: number): string | undefined {
    return this.rows[Math.floor(y)]?.[Math.floor(x)];
  }

  draw({ context, scale, from, to }: Canvas): void {
    context.imageSmoothingEnabled = false;
    context.drawImage(this.painted(), 0, 0);
    if (scale < SMALLEST_MARKED / 2) return;
    const [marks, trees] = [new Path2D(), new Path2D()];
    for (let y = Math.max(0, Math.floor(from.y)); y < Math.min(this.height, to.y); y++) {
      for (let x = Math.max(0, Math.floor(from.x)); x < Math.min(this.width, to.x); x++) {
        const sign = this.at(x, y) ?? "";
        if (sign === "T") trees.roundRect(x + 0.04, y + 0.04, 0.92, 0.92, 0.46);
        if (scale < SMALLEST_MARKED || (sign !== "#" && (x + y) % 2 === 1)) continue;
        for (const line of MARKS[sign] ?? []) {
          for (let at = 0; at < line.length; at += 2)
            marks[at === 0 ? "moveTo" : "lineTo"](x + (line[at] ?? 0), y + (line[at + 1] ?? 0));
        }
      }
    }
    context.lineCap = context.lineJoin = "round";
    context.lineWidth = 0.09;
    context.strokeStyle = colourOf("mark");
    context.stroke(marks);
    context.fillStyle = colourOf("T");
    context.fill(trees);
  }

  private painted(): OffscreenCanvas {
    if (this.sheet?.plain === colourOf(".")) return this.sheet.canvas;
    const canvas = new OffscreenCanvas(this.width, this.height);
    const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    this.rows.forEach((row, y) => {
      for (const { 0: run, index } of row.matchAll(/(.)\1*/g)) {
        context.fillStyle = colourOf(run[0] === "T" ? "," : (run[0] ?? ""));
        context.fillRect(index, y, run.length, 1);
      }
    });
    this.sheet = { plain: colourOf("."), canvas };
    return canvas;
  }
}
