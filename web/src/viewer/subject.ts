// The one thing in a match that is looked at closely.

import { useCallback, useState } from "preact/hooks";
import type { JsonValue } from "../api/types";
import { useLoaded } from "../hooks";
import { useKeys } from "../keys";
import type { Drawable, Emphasis, Overlay, Scene, Subject } from "../worlds/world";

/** In each new `match` the choice is `usual` again. */
export function useSubject(
  load: (id: number) => Promise<JsonValue[]>,
  match: string,
  usual?: number,
): [Subject | undefined, (id?: number) => void] {
  const [choice, setChoice] = useState<{ match: string; id?: number } | undefined>(undefined);
  const id = choice?.match === match ? choice.id : usual;
  const key = `${match} ${id}`;
  const loaded = useLoaded(async () => ({ key, closeUps: id === undefined ? [] : await load(id) }), key).value;
  const choose = (chosen?: number): void => setChoice({ match, id: chosen });
  useKeys({ "Clear the choice": { Escape: () => choose(undefined) } });
  return [id === undefined ? undefined : { id, closeUps: loaded?.key === key ? loaded.closeUps : [] }, choose];
}

export function useOverlay(): [Overlay | undefined, (overlay?: Overlay) => void] {
  const [overlay, setOverlay] = useState<Overlay | undefined>(undefined);
  return [overlay, useCallback((next) => setOverlay(() => next), [])];
}

export function emphasised(scene: Scene, emphasis: Emphasis): Drawable {
  return {
    width: scene.width,
    height: scene.height,
    draw: (canvas, step, aim) => scene.draw(canvas, step, aim, emphasis),
  };
}
