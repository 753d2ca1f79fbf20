// Which step is shown, and how that moves on.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useLatest } from "../hooks";

/** Steps a second. */
export const SPEEDS = [1, 2, 4, 10, 30, 60, 100, 300, 1000, 3000];
/** What "flat out" comes to in a replay. */
const FASTEST = 30_000;

export interface Playhead {
  step: number;
  first: number;
  last: number;
  playing: boolean;
  speed: number;
  /** Also pauses. */
  seek: (step: number) => void;
  toggle: () => void;
  setSpeed: (speed: number) => void;
}

interface Options extends Pick<Playhead, "first" | "last" | "speed"> {
  initial: number;
  autoplay: boolean;
  /** Called when playing reaches the last step. */
  onEnd?: () => void;
  /** When this changes, playing begins again from `initial`. */
  reel?: unknown;
}

export function usePlayhead({ first, last, initial, autoplay, onEnd, reel, ...options }: Options): Playhead {
  const [step, setStep] = useState(initial);
  const [playing, setPlaying] = useState(autoplay);
  const [speed, setSpeed] = useState(options.speed);
  const [loaded, setLoaded] = useState(reel);
  if (loaded !== reel) {
    setLoaded(reel);
    setStep(initial);
    setPlaying(true);
  }
  const latest = useLatest({ step, last, onEnd });

  useLayoutEffect(() => {
    if (!playing) return;
    const [from, started] = [latest.current.step, performance.now()];
    let frame = requestAnimationFrame(function advance() {
      const next = from + Math.floor(((performance.now() - started) / 1000) * Math.min(speed, FASTEST));
      setStep(Math.min(latest.current.last, next));
      if (next < latest.current.last) {
        frame = requestAnimationFrame(advance);
      } else {
        setPlaying(false);
        latest.current.onEnd?.();
      }
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, speed, latest, loaded]);

  const seek = (target: number): void => {
    setPlaying(false);
    setStep(Math.max(first, Math.min(last, Math.round(target))));
  };
  const toggle = (): void => {
    if (!playing && step >= last) setStep(first);
    setPlaying(!playing);
  };
  return { step, first, last, playing, speed, seek, toggle, setSpeed };
}

export function isRushing({ playing, speed }: Playhead): boolean {
  return playing && speed > 10;
}

/** Writes `address` into the location once it has settled, and follows a step that someone else puts there. */
export function useStepInAddress(address: string, linked: number | undefined, seek: (step: number) => void): void {
  const latest = useLatest(seek);
  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, "", address), 600);
    return () => clearTimeout(timer);
  }, [address]);
  useEffect(() => {
    if (linked !== undefined) latest.current(linked);
  }, [linked, latest]);
}
