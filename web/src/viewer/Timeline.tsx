// Play, pause, step, speed and a timeline to scrub.
import type { ComponentChildren } from "preact";
import { figure } from "../format";
import { useKeys } from "../keys";
import { type Playhead, SPEEDS } from "./playhead";

const ICONS = {
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M11 3v10L4 8z",
  play: "M4 2v12l10-6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  forward: "M5 3v10l7-5z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
};

interface TimelineProps {
  head: Playhead;
  speeds?: number[];
  /** Told whether the slider is being held. */
  onDrag?: (held: boolean) => void;
  children?: ComponentChildren;
}

export function changeSpeed(head: Playhead, by: number, speeds = SPEEDS): void {
  const next = by > 0 ? speeds.find((speed) => speed > head.speed) : speeds.findLast((speed) => speed < head.speed);
  if (next) head.setSpeed(next);
}

export function Timeline({ head, speeds = SPEEDS, onDrag, children }: TimelineProps) {
  const { step, first, last, playing, seek, toggle } = head;
  const stride = (event: KeyboardEvent): number =>
    event.shiftKey ? Math.max(10, Math.round((last - first) / 100)) : 1;
  useKeys({
    "Play or pause": { " ": toggle },
    "Step, or with Shift stride": {
      ArrowLeft: (event) => seek(step - stride(event)),
      ArrowRight: (event) => seek(step + stride(event)),
    },
    "To the start or the end": { Home: () => seek(first), End: () => seek(last) },
    "Faster or slower": { ArrowUp: () => changeSpeed(head, 1, speeds), ArrowDown: () => changeSpeed(head, -1, speeds) },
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
      {control("start", "To the start", "Home", () => seek(first))}
      {control("back", "Step back", "←", () => seek(step - 1))}
      {control(playing ? "pause" : "play", playing ? "Pause" : "Play", "Space", toggle)}
      {control("forward", "Step forward", "→", () => seek(step + 1))}
      {control("end", "To the end", "End", () => seek(last))}
      <input
        type="range"
        aria-label="Step"
        min={first}
        max={last}
        value={step}
        onPointerDown={() => onDrag?.(true)}
        onPointerUp={() => onDrag?.(false)}
        onPointerCancel={() => onDrag?.(false)}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      {children}
      <select
        aria-label="Speed"
        title="Speed (↑ ↓)"
        value={head.speed}
        onChange={(event) => head.setSpeed(Number(event.currentTarget.value))}
        onWheel={(event) => {
          event.preventDefault();
          changeSpeed(head, -event.deltaY, speeds);
        }}
      >
        {speeds.map((speed) => (
          <option key={speed} value={speed}>
            {Number.isFinite(speed) ? `${figure(speed)} a second` : "Flat out"}
          </option>
        ))}
      </select>
    </div>
  );
}
