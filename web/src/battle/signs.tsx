// Each type of unit has one sign, on the map and in text.
import type { UnitKind } from "../api/types";
import type { Point } from "../worlds/world";

export const KINDS: UnitKind[] = ["fighter", "archer", "knight", "pikeman", "scout", "base"];

type Mark = UnitKind | "any" | "fallen";

/** Outlines in a square from -1 to 1. */
const OUTLINES: Record<Mark, string> = {
  fighter: "M-.72-.72H.72V.72H-.72Z",
  archer: "M0-.95.92.75H-.92Z",
  knight: "M0-1 1 0 0 1-1 0Z",
  pikeman: "M-.3-.92H.3V-.3H.92V.3H.3V.92H-.3V.3H-.92V-.3H-.3Z",
  scout: "M-.62 0A.62.62 0 1 0 .62 0 .62.62 0 1 0-.62 0Z",
  base: "M-1.3 1.2V-1.3H-.75V-.7H-.28V-1.3H.28V-.7H.75V-1.3H1.3V1.2Z",
  any: "M-.45-.8H.45L.9 0 .45.8H-.45L-.9 0Z",
  fallen: "M-.6-.45-.45-.6 0-.15.45-.6.6-.45.15 0 .6.45.45.6 0 .15-.45.6-.6.45-.15 0Z",
};
const PATHS = Object.fromEntries(Object.entries(OUTLINES).map(([kind, outline]) => [kind, new Path2D(outline)]));

export function plural(kind: UnitKind): string {
  return kind === "pikeman" ? "pikemen" : `${kind}s`;
}

/** Adds a sign to a path, for the cell whose corner is `at`. */
export function addSign(path: Path2D, kind: Mark, at: Point): void {
  path.addPath(PATHS[kind] as Path2D, { a: 0.46, d: 0.46, e: at.x + 0.5, f: at.y + 0.5 });
}

export function Sign({ kind, colour = "currentColor" }: { kind: Mark; colour?: string }) {
  return (
    <svg class="sign" viewBox="-1.3 -1.3 2.6 2.6" aria-hidden="true">
      <path d={OUTLINES[kind]} fill={colour} />
    </svg>
  );
}
