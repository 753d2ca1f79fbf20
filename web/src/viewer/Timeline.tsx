// Play, pause, step, speed and a timeline to scrub.
import { useLayoutEffect, useState } from "preact/hooks";
import { figure } from "../format";
import { useKeys, useLatest } from "../hooks";

/** Steps a second. */
const SPEEDS = [1, 2, 4, 10, 30, 100, 300, 1000, 3000];
/** At the first speed, a whole match takes at most this many seconds. */
const PATIENCE = 25;

const ICONS = {
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M11 3v10L4 8z",
  play: "M4 2v12l10-6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  forward: "M5 3v10l7-5z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
};

interface TimelineProps {
  step: number;
  steps: number;
  autoplay: boolean;
  onStep: (step: number) => void;
}

export function Timeline({ step, steps, autoplay, onStep }: TimelineProps) {
  const [playing, setPlaying] = useState(autoplay);
  const [speed, setSpeed] = useState(SPEEDS.find((rate) => rate > 1 && steps / rate <= PATIENCE) ?? 3000);
  const latest = useLatest({ step, onStep });

  useLayoutEffect(() => {
    if (!playing) return;
    const [first, started] = [latest.current.step, performance.now()];
    let frame = requestAnimationFrame(function advance() {
      const next = Math.min(steps, first + Math.floor(((performance.now() - started) / 1000) * speed));
      latest.current.onStep(next);
      if (next < steps) frame = requestAnimationFrame(advance);
      else setPlaying(false);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, speed, steps, latest]);

  const seek = (target: number): void => {
    setPlaying(false);
    onStep(Math.max(0, Math.min(steps, target)));
  };
  const toggle = (): void => {
    if (!playing && step === steps) onStep(0);
    setPlaying(!playing);
  };
  const changeSpeed = (by: number): void => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
  const stride = (event: KeyboardEvent): number => (event.shiftKey ? Math.max(10, Math.round(steps / 100)) : 1);
  useKeys({
    " ": toggle,
    ArrowLeft: (event) => seek(step - stride(event)),
    ArrowRight: (event) => seek(step + stride(event)),
    ArrowUp: () => changeSpeed(1),
    ArrowDown: () => changeSpeed(-1),
    Home: () => seek(0),
    End: () => seek(steps),
  });

  const control = (icon: keyof typeof ICONS, label: string, key: string, action: () => void) => (
    <button
      type="button"
      class={key === "Space" ? "icon primary" : "icon"}
      title={`${label} (${key})`}
      onClick={action}
    >
      <svg viewBox="0 0 16 16" role="img" aria-label={label}>
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
  return (
    <div class="timeline">
      {control("start", "To the start", "Home", () => seek(0))}
      {control("back", "Step back", "←", () => seek(step - 1))}
      {control(playing ? "pause" : "play", playing ? "Pause" : "Play", "Space", toggle)}
      {control("forward", "Step forward", "→", () => seek(step + 1))}
      {control("end", "To the end", "End", () => seek(steps))}
      <input
        type="range"
        aria-label="Step"
        max={steps}
        value={step}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <output>
        {figure(step)} / {figure(steps)}
      </output>
      <select
        aria-label="Speed"
        title="Speed (↑ ↓)"
        value={speed}
        onChange={(event) => setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((rate) => (
          <option key={rate} value={rate}>
            {figure(rate)} a second
          </option>
        ))}
      </select>
    </div>
  );
}
