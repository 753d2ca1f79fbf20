import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { streamBytes } from "../api/client";
import { handout, type RunSource, viewer } from "../api/source";
import type { FrameWanted } from "../api/types";
import { messageOf, useLatest } from "../hooks";
import { type Frame, readFrame } from "../worlds/life";

/** Milliseconds between requests, at the least. */
const INTERVAL = 22;
/** Milliseconds between renders of the whole page while a world is moving. Only its picture needs every frame. */
const CALM = 500;

/** The newest frame, which may be newer than the last render. */
export interface Feed {
  frame?: Frame;
  onFrame?: () => void;
}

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
): { feed: Feed; error?: string } {
  const [state, setState] = useState<{ error?: string }>({});
  const key = JSON.stringify([wanted, moving, version]);
  const latest = useLatest({ source, wanted, moving, key });
  const feed = useRef<Feed>({}).current;
  const loop = useRef({ running: false, closed: false, stream: new AbortController() }).current;

  useLayoutEffect(() => {
    let rendered = 0;
    const show = (bytes: Uint8Array, isUrgent: boolean): Frame => {
      feed.frame = readFrame(bytes);
      if (isUrgent || performance.now() - rendered > CALM) {
        rendered = performance.now();
        setState({});
      } else feed.onFrame?.();
      return feed.frame;
    };
    const fetchFrames = async (): Promise<void> => {
      for (let again = true; again && !loop.closed; ) {
        const [{ source, wanted, moving, key }, started] = [latest.current, performance.now()];
        loop.stream = new AbortController();
        const frame = show(await source.frame(wanted), true);
        if (moving) {
          const frames = streamBytes(["runs", source.file, "frames"], { ...wanted, viewer }, loop.stream.signal);
          for await (const bytes of frames) show(bytes, false);
        }
        const isShort = !handout && !wanted.roughly && frame.turn < Math.min(wanted.turn ?? 0, frame.newest);
        // A hidden page is never painted, and so stops asking.
        while (!isShort && (document.hidden || performance.now() - started < INTERVAL)) await nextPaint();
        again = isShort || latest.current.moving || latest.current.key !== key;
      }
    };
    loop.stream.abort();
    if (loop.running) return;
    loop.running = true;
    fetchFrames()
      .catch((error) => setState({ error: messageOf(error) }))
      .finally(() => Object.assign(loop, { running: false }));
  }, [key, latest, feed, loop]);
  useEffect(
    () => () => {
      loop.closed = true;
      loop.stream.abort();
    },
    [loop],
  );
  return { feed, ...state };
}
