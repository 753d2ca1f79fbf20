// The frame of every page that shows a world: a screen with a bar above it, and a panel beside it.
import type { ComponentChildren } from "preact";
import { Segments } from "../controls";
import { useKeys } from "../keys";

interface ViewerProps {
  /** Where the world stands, at the left of the bar. */
  status: ComponentChildren;
  /** The rest of the bar. */
  tools?: ComponentChildren;
  panel: ComponentChildren;
  children: ComponentChildren;
}

export function Viewer({ status, tools, panel, children }: ViewerProps) {
  return (
    <div class="viewer">
      <div class="screen">
        <div class="toolbar">
          <output aria-live="off">{status}</output>
          {tools}
        </div>
        {children}
      </div>
      <aside>{panel}</aside>
    </div>
  );
}

interface ChoosingProps<T> {
  options: [value: T, text: string][];
  value: T;
  onChange: (value: T) => void;
}

/** The option that is `by` places on from `value`, going round. */
export function turned<T>(options: [T, string][], value: T, by: number): T {
  const place = options.findIndex(([option]) => option === value);
  return options.at((place + Math.sign(by)) % options.length)?.[0] ?? value;
}

/** A world's ways of being looked at. */
export function Lenses<T>({ options, value, onChange }: ChoosingProps<T>) {
  useKeys({
    "Choose what is shown": Object.fromEntries(options.map(([lens], place) => [place + 1, () => onChange(lens)])),
    "Show the next": { v: () => onChange(turned(options, value, 1)) },
  });
  return (
    <div onWheel={(event) => onChange(turned(options, value, event.deltaY))}>
      <Segments label="Show" {...{ options, value, onChange }} />
    </div>
  );
}

interface PanelTabsProps<T> extends Omit<ChoosingProps<T>, "options"> {
  names: readonly T[];
  /** What stands at their right. */
  children?: ComponentChildren;
}

export function PanelTabs<T extends string>({ names, value, onChange, children }: PanelTabsProps<T>) {
  return (
    <div class="panel-top">
      <nav class="tabs">
        {names.map((name) => (
          <button key={name} type="button" aria-current={name === value && "page"} onClick={() => onChange(name)}>
            {name}
          </button>
        ))}
      </nav>
      {children}
    </div>
  );
}
