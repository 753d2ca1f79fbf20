// Where in a world's history the viewer is: following the newest turn, or at a playhead of its own.

import { useState } from "preact/hooks";
import { send } from "../api/client";
import { handout } from "../api/source";
import type { FrameWanted, Totals } from "../api/types";
import { numberIn } from "../route";
import type { RunProps } from "../run/RunPage";
import { type Playhead, usePlayhead, useStepInAddress } from "../viewer/playhead";
import { WATCHABLE } from "../worlds/life";
import { type Feed, useFrame } from "./useFrame";

export interface Watching {
  feed: Feed;
  error?: string;
  head: Playhead;
  following: boolean;
  follow: () => void;
  setDragging: (held: boolean) => void;
  /** Fetches the frame anew, after an edit. */
  refresh: () => void;
}

export function useWatching(
  { source, status, route, onChange }: RunProps,
  totals: Totals,
  look: FrameWanted,
): Watching {
  const linked = numberIn(route.query, "step");
  const [following, setFollowing] = useState(linked === undefined);
  const [dragging, setDragging] = useState(false);
  const [edits, setEdits] = useState(0);
  const [newestSeen, setNewestSeen] = useState(0);
  const last = status.live ? Math.max(totals.steps, newestSeen) : totals.steps;
  const isLive = following && status.live;
  const own = usePlayhead({
    first: totals.first_step,
    // A live picture may be ahead of the last render.
    last: isLive ? Number.POSITIVE_INFINITY : last,
    initial: linked ?? last,
    autoplay: false,
    speed: WATCHABLE,
    onEnd: () => setFollowing(true),
  });

  const wanted: FrameWanted = following ? look : { ...look, turn: own.step, roughly: dragging };
  const version = `${edits} ${following && !isLive && totals.hash}`;
  const { feed, error } = useFrame(source, wanted, isLive, version);
  const { frame } = feed;
  if (frame && frame.newest > newestSeen) setNewestSeen(frame.newest);

  const step = following ? (frame?.turn ?? last) : own.step;
  const seek = (target: number): void => {
    setFollowing(false);
    own.seek(target);
  };
  // While this app runs the world, the speed of the live view is the speed of the run.
  const steers = isLive && status.outlook !== null;
  const setSpeed = (speed: number): void => {
    if (steers) send(["runs", source.file, "speed"], Number.isFinite(speed) ? speed : null).finally(onChange);
    else own.setSpeed(speed);
  };
  const toggle = (): void => {
    if (following) seek(isLive ? (feed.frame?.turn ?? step) : totals.first_step);
    if (status.live && !following && !own.playing && own.step >= last) setFollowing(true);
    else if (!isLive) own.toggle();
  };
  const speed = steers ? (status.max_speed ?? Number.POSITIVE_INFINITY) : own.speed;
  useStepInAddress(source.link([], { step: following || handout ? undefined : own.step }), linked, seek);
  return {
    feed,
    error,
    head: { ...own, step, last, playing: isLive || own.playing, speed, seek, toggle, setSpeed },
    following,
    follow: () => {
      own.seek(last);
      setFollowing(true);
    },
    setDragging,
    refresh: () => setEdits((count) => count + 1),
  };
}
