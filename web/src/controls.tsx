// The controls that every page shares.
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { figure } from "./format";
import type { Task } from "./hooks";
import { Prose } from "./parts";

interface ActionProps {
  task: Task;
  work: () => Promise<unknown>;
  look?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button that starts work, and cannot be pressed while its task is busy. */
export function Action({ task, work, look, disabled, children }: ActionProps) {
  return (
    <button type="button" class={look} disabled={task.busy || disabled} onClick={() => task.run(work)}>
      {children}
    </button>
  );
}

interface SegmentsProps<T> {
  label: string;
  options: [value: T, text: string][];
  value: T;
  onChange: (value: T) => void;
}

export function Segments<T>({ label, options, value, onChange }: SegmentsProps<T>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

/** Segments in a form, with a word about the chosen one. */
export function Choice<T>({ about, ...segments }: SegmentsProps<T> & { about?: string }) {
  return (
    <div class="field">
      {segments.label}
      <Segments {...segments} />
      {about && (
        <span class="muted small">
          <Prose text={about} />
        </span>
      )}
    </div>
  );
}

/** The options of a table whose rows have titles. */
export function optionsOf<Key extends string>(table: Record<Key, { title: string }>): [Key, string][] {
  return (Object.keys(table) as Key[]).map((key) => [key, table[key].title]);
}

interface NumberFieldProps {
  label: string;
  /** What an empty field means. */
  placeholder?: string;
  value: string;
  onChange: (value: string) => void;
}

export function NumberField({ label, placeholder, value, onChange }: NumberFieldProps) {
  return (
    <label class="field">
      {label}
      <input inputMode="numeric" {...{ placeholder, value }} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

interface FileButtonProps {
  label: string;
  takes?: "file" | "files" | "folder";
  onFiles: (files: [File, ...File[]]) => void;
}

export function FileButton({ label, takes = "file", onFiles }: FileButtonProps) {
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="hidden"
        {...{ file: {}, files: { multiple: true }, folder: { webkitdirectory: true } }[takes]}
        onChange={({ currentTarget }) => {
          const [first, ...more] = currentTarget.files ?? [];
          currentTarget.value = "";
          if (first) onFiles([first, ...more]);
        }}
      />
    </label>
  );
}

interface MenuProps {
  label: string;
  /** The id of its sheet, for something else that opens it. */
  id?: string;
  look?: string;
  /** Called only while it is open. */
  children: (close: () => void) => ComponentChildren;
}

export function Menu({ label, id: given, look, children }: MenuProps) {
  const [own, [isOpen, setOpen]] = [useId(), useState(false)];
  const id = given ?? own;
  return (
    <>
      <button type="button" class={look} popovertarget={id}>
        {label}
      </button>
      <div id={id} class="sheet" popover="auto" onBeforeToggle={(event) => setOpen(event.newState === "open")}>
        {isOpen && children(() => document.getElementById(id)?.hidePopover())}
      </div>
    </>
  );
}

/** Tabs that are addresses. */
export function Tabs({ tabs, current }: { tabs: [href: string, title: string][]; current?: string }) {
  return (
    <nav class="tabs">
      {tabs.map(([href, title]) => (
        <a key={href} href={href} aria-current={href === current && "page"}>
          {title}
        </a>
      ))}
    </nav>
  );
}

interface PagerProps {
  page: number;
  perPage: number;
  total: number;
  linkTo: (page: number) => string;
}

export function Pager({ page, perPage, total, linkTo }: PagerProps) {
  const last = Math.ceil(total / perPage) - 1;
  if (last < 1) return null;
  const button = (label: string, wanted: number) => {
    const target = Math.max(0, Math.min(last, wanted));
    return (
      <a class="button" href={linkTo(target)} aria-disabled={page === target}>
        {label}
      </a>
    );
  };
  return (
    <nav class="row pager">
      {button("First", 0)}
      {button("Previous", page - 1)}
      <span class="muted">
        {figure(page * perPage + 1)} to {figure(Math.min(total, (page + 1) * perPage))} of {figure(total)}
      </span>
      {button("Next", page + 1)}
      {button("Last", last)}
    </nav>
  );
}
