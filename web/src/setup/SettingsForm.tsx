// A form for any world's settings, from the fields that the server describes.
import type { ComponentChildren } from "preact";
import type { About, Field, JsonValue } from "../api/types";
import { Choice } from "../controls";
import { sentence } from "../format";
import { Prose } from "../parts";
import { featuredOf } from "../worlds";

export interface Choices {
  preset: string | null;
  /** Only those that were changed. */
  settings: Record<string, JsonValue>;
}

export const NO_CHOICES: Choices = { preset: null, settings: {} };

export function presetOf({ presets }: About, choices: Choices): About["presets"][number] | undefined {
  return presets.find(({ name }) => name === choices.preset) ?? presets[0];
}

interface FormProps {
  world: About;
  choices: Choices;
  /** Whether it is for a single game, in which a list may hold only one value. */
  single?: boolean;
  onChange: (choices: Choices) => void;
  /** Fields that are not settings of the world. */
  children?: ComponentChildren;
}

export function SettingsForm({ world, choices, single, onChange, children }: FormProps) {
  const featured = featuredOf(world.name);
  const preset = presetOf(world, choices);
  const values = { ...preset?.values, ...choices.settings };
  const isFeatured = ({ key }: Field): boolean => key in featured && !(single && featured[key]?.isForJobs);
  const input = (field: Field) => {
    const { label = sentence(field.key.replace(/[_.]/g, " ")), offers } = featured[field.key] ?? {};
    const set = (value: JsonValue): void =>
      onChange({ ...choices, settings: { ...choices.settings, [field.key]: value } });
    const props = { key: field.key, field, label, value: values[field.key] ?? null, onChange: set };
    if (!field.list) return <ValueInput {...props} />;
    if (field.kind.type === "choice") return <WordsInput {...props} words={field.kind.words} />;
    return <ListInput {...props} offers={offers ?? []} single={single} />;
  };
  // A preset decides the settings in which presets differ, and leaves the rest as they were chosen.
  const choosePreset = (name: string): void => {
    const isCommon = (key: string): boolean =>
      world.presets.every((it) => String(it.values[key]) === String(preset?.values[key]));
    onChange({
      preset: name,
      settings: Object.fromEntries(Object.entries(choices.settings).filter(([key]) => isCommon(key))),
    });
  };
  return (
    <div class="stack">
      {world.presets.length > 1 && (
        <Choice
          label="Preset"
          options={world.presets.map(({ name }) => [name, sentence(name)])}
          about={preset?.about}
          value={preset?.name ?? ""}
          onChange={choosePreset}
        />
      )}
      {world.fields.filter(isFeatured).map(input)}
      {children}
      <details>
        <summary>More settings</summary>
        <div class="stack">{world.fields.filter((field) => !isFeatured(field)).map(input)}</div>
      </details>
    </div>
  );
}

interface InputProps {
  field: Field;
  label: string;
  value: JsonValue;
  onChange: (value: JsonValue) => void;
}

function ValueInput({ field: { kind, about }, label, value, onChange }: InputProps) {
  return (
    <div class={kind.type === "text" ? "field" : "setting"}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: each kind of setting has one control, below */}
      <label class="field">
        {label}
        {kind.type === "switch" && (
          <input type="checkbox" checked={value === true} onChange={(event) => onChange(event.currentTarget.checked)} />
        )}
        {kind.type === "number" && (
          <input
            type="number"
            min={kind.min}
            max={kind.max}
            step={kind.whole ? 1 : "any"}
            value={String(value)}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        )}
        {kind.type === "bytes" && (
          <input value={String(value)} onInput={(event) => onChange(event.currentTarget.value)} />
        )}
        {kind.type === "text" && (
          <textarea
            rows={Math.min(8, String(value).split("\n").length)}
            wrap="off"
            value={String(value)}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        )}
        {kind.type === "choice" && (
          <select value={String(value)} onChange={(event) => onChange(event.currentTarget.value)}>
            {kind.words.map((word) => (
              <option key={word}>{word}</option>
            ))}
          </select>
        )}
      </label>
      <span class="muted small">
        <Prose text={about} />
      </span>
    </div>
  );
}

function WordsInput({ label, value, words, onChange }: InputProps & { words: string[] }) {
  const chosen = [value].flat();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="row chips">
        {words.map((word) => (
          <button
            key={word}
            type="button"
            class="chip"
            aria-pressed={chosen.includes(word)}
            onClick={() => onChange(words.filter((it) => chosen.includes(it) !== (it === word)))}
          >
            {word}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

function ListInput({ label, value, offers, single, onChange }: InputProps & { offers: number[]; single?: boolean }) {
  const chosen = [value].flat().map(Number);
  const ascending = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);
  const add = (number: number): void => onChange(single ? [number] : ascending([...chosen, number]));
  const remove = (number: number): void => onChange(chosen.length > 1 ? chosen.filter((it) => it !== number) : chosen);
  return (
    <fieldset class="field">
      <legend>{single ? label.replace(/s$/, "") : label}</legend>
      <div class="row chips">
        {ascending([...offers, ...chosen]).map((number) => (
          <button
            key={number}
            type="button"
            class="chip"
            aria-pressed={chosen.includes(number)}
            onClick={() => (chosen.includes(number) ? remove : add)(number)}
          >
            {number}
          </button>
        ))}
        <input
          class="other"
          inputMode="numeric"
          placeholder="other"
          aria-label={`${label}: another`}
          onChange={({ currentTarget }) => {
            if (/^\s*\d+\s*$/.test(currentTarget.value)) add(Number(currentTarget.value));
            currentTarget.value = "";
          }}
        />
      </div>
    </fieldset>
  );
}
