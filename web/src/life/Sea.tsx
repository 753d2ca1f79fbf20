// A world's picture, and the line below it that explains its colours.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Colouring } from "../api/types";
import { Legend } from "../parts";
import { Stage, type StageProps } from "../viewer/Stage";
import { COLOURINGS, DIETS, type Frame, gradientOf, type Overlay, seaOf } from "../worlds/life";
import type { Feed } from "./useFrame";

const ORGANICS = "#5b524f";

/** It follows the feed by itself, between the renders of the page. */
export function Sea({
  feed,
  overlay,
  ...stage
}: { feed: Feed; overlay: Overlay } & Omit<StageProps, "scene" | "step">) {
  const [, setFrame] = useState(feed.frame);
  feed.onFrame = () => setFrame(feed.frame);
  return feed.frame ? <Stage scene={seaOf(feed.frame, overlay)} step={0} margin={6} {...stage} /> : null;
}

interface SeaLegendProps {
  frame: Frame;
  colour: Colouring;
  /** What to say of the clades, if not the usual. */
  children?: ComponentChildren;
}

export function SeaLegend({ frame, colour, children }: SeaLegendProps) {
  const ends = COLOURINGS[colour];
  const diets = Object.entries(colour === "diet" ? DIETS : {});
  return (
    <Legend
      entries={[...diets.map(([diet, shade]): [string, string] => [`Lives on ${diet}`, shade]), ["Organics", ORGANICS]]}
    >
      {children || (colour === "clade" && <span>Each colour is a clade. Pick one out under Lineage</span>)}
      {colour === "diet" && <span class="last">Mixed diets mix the colours</span>}
      {ends && (
        <span class="row">
          {ends[0]} <span class="ramp" style={{ background: gradientOf(frame) }} /> {ends[1]}
        </span>
      )}
    </Legend>
  );
}
