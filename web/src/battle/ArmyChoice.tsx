import type { ComponentChildren } from "preact";
import { get } from "../api/client";
import type { About, Armies } from "../api/types";
import { useLoaded } from "../hooks";

interface ArmyChoiceProps {
  world: About;
  label: string;
  /** As on the command line. */
  value: string;
  onChange: (value: string) => void;
  /** Further options. */
  children?: ComponentChildren;
}

export function ArmyChoice({ world, label, value, onChange, children }: ArmyChoiceProps) {
  const saved = useLoaded(() => get<Armies>(["battle", "armies"]), "").value?.saved ?? [];
  return (
    <label class="field grow">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {world.built_ins.map(({ name, about }) => (
          <option key={name} value={name} title={about}>
            {name}
          </option>
        ))}
        {saved.map(([name, path]) => (
          <option key={path} value={path}>
            {name}.army
          </option>
        ))}
        {children}
      </select>
    </label>
  );
}
