// Page-wide keys. Each is declared with what it does, so that the list of keys is always that of the page.
import { useLayoutEffect } from "preact/hooks";
import { useLatest } from "./hooks";

/** By what they do, and then by `event.key`, with letters in lower case. */
export type Keys = Record<string, Record<string, (event: KeyboardEvent) => void>>;

const mounted = new Set<{ current: Keys }>();

const CAPS: Record<string, string> = {
  " ": "Space",
  "-": "−",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

export function useKeys(keys: Keys): void {
  const latest = useLatest(keys);
  useLayoutEffect(() => {
    mounted.add(latest);
    return () => mounted.delete(latest);
  }, [latest]);
}

/** What can be done now, with the caps of its keys. */
export function keysInUse(): [does: string, caps: string[]][] {
  const capOf = (key: string): string => CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return [...mounted]
    .reverse()
    .flatMap(({ current }) => Object.entries(current))
    .map(([does, actions]) => [does, Object.keys(actions).map(capOf)]);
}

/** Whether a control, an open menu or the browser would use the key itself. */
function isTaken({ key, target, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const pressable = [" ", "Enter"].includes(key) ? "button, a, summary, " : "";
  return (
    (target as Element).closest(`${pressable}select, textarea, input:not([type=range]), [contenteditable]`) !== null ||
    (key !== "?" && document.querySelector(":popover-open") !== null) ||
    altKey ||
    ((ctrlKey || metaKey) && key !== "z")
  );
}

addEventListener("keydown", (event) => {
  const key = event.key === "=" ? "+" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const actions = [...mounted].flatMap(({ current }) => Object.values(current)).flatMap((it) => it[key] ?? []);
  if (actions.length === 0 || isTaken(event)) return;
  event.preventDefault();
  for (const action of actions) action(event);
});
