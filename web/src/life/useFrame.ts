import { useEffect, useRef, useState } from "preact/hooks";
import { handout, type RunSource } from "../api/source";
import type { FrameWanted } from "../api/types";
import { messageOf, useLatest } from "../hooks";
import { type Frame, readFrame } from "../worlds/life";

/** Milliseconds between frames, at the least. */
const INTERVAL = 30;

function nextPaint(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/**
 * The frame that is wanted, or on the way to it. One request is out at a time, so a slow page skips frames.
 * It keeps asking while the world is `moving`, and asks again when `version` changes.
 */
export function useFrame(
  source: RunSource,
  wanted: FrameWanted,
  moving: boolean,
  version: string,
): { frame?: Frame; error?: string } {
  const [state, setState] = useState<{ frame?: Frame; error?: string }>({});
  const key = JSON.stringify([wanted, moving, version]);
  const latest = useLatest({ source, wanted, moving, key });
  const loop = useRef({ running: false, closed: false });

  useEffect(() => {
    const fetchFrames = async (): Promise<void> => {
      for (let again = true; again && !loop.current.closed; ) {
        const [asked, started] = [latest.current, performance.now()];
        const frame = readFrame(await asked.source.frame(asked.wanted));
        setState({ frame });
        const isShort =
          !handout && !asked.wanted.roughly && frame.turn < Math.min(asked.wanted.turn ?? 0, frame.newest);
        while (!isShort && performance.now() - started < INTERVAL - 8) await nextPaint();
        again = isShort || latest.current.moving || latest.current.key !== asked.key;
      }
    };
    if (loop.current.running) return;
    loop.current.running = true;
    fetchFrames()
      .catch((error) => setState((before) => ({ ...before, error: messageOf(error) })))
      .finally(() => Object.assign(loop.current, { running: false }));
  }, [key, latest]);
  useEffect(() => () => Object.assign(loop.current, { closed: true }), []);
  return state;
}
