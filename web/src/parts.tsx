// Small pieces that many pages show.

import type { ComponentChildren } from "preact";
import type { PlayerLog } from "./api/types";
import { FAULTS, reasonText, sentence } from "./format";
import { link } from "./route";
import { seatColour } from "./theme";

/** The product's own sentences, in which backticks mark what a program said or should say. */
export function Prose({ text }: { text?: string | null }) {
  return <>{text?.split("`").map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>;
}

/** A message that begins with the name of a file or a player keeps its first letter. */
export function Failure({ error }: { error?: string | null }) {
  return error ? (
    <p class="notice bad" role="alert">
      <Prose text={/^\S*[./]| cannot play:/.test(error) ? error : sentence(error)} />
    </p>
  ) : null;
}

export function Waiting({ error }: { error?: string }) {
  return error ? <Failure error={error} /> : <p class="empty waiting">Loading…</p>;
}

/** In place of a page that cannot be shown. */
export function DeadEnd({ error }: { error: string }) {
  return (
    <section class="dead-end">
      <h2>This cannot be shown</h2>
      <Failure error={error} />
      <a class="button" href={link([])}>
        Back to the start
      </a>
    </section>
  );
}

/** In place of a page that has not loaded. */
export function Opening({ error }: { error?: string }) {
  return error ? <DeadEnd error={error} /> : <Waiting />;
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}

interface CardProps {
  title?: string;
  hint?: string;
  /** Whether it takes the height that is left, and shares it among its charts. */
  fills?: boolean;
  children?: ComponentChildren;
}

export function Card({ title, hint, fills, children }: CardProps) {
  return (
    <section class={fills ? "card fills" : "card"}>
      {title && <h2>{title}</h2>}
      {hint && <p class="muted hint">{hint}</p>}
      {children}
    </section>
  );
}

/** Labelled values: a list of them, or with `look` a row of figures. */
export function Pairs({ pairs, look = "pairs" }: { pairs: Record<string, ComponentChildren>; look?: string }) {
  return (
    <dl class={look}>
      {Object.entries(pairs).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Swatch({ colour }: { colour: string }) {
  return <span class="swatch" style={{ background: colour }} />;
}

export function Legend({
  entries,
  children,
}: {
  entries: [label: string, colour: string][];
  children?: ComponentChildren;
}) {
  return (
    <div class="legend">
      {children}
      {entries.map(([label, colour]) => (
        <span key={label}>
          <Swatch colour={colour} />
          {label}
        </span>
      ))}
    </div>
  );
}

export function State({ live, finished }: { live: boolean; finished: boolean }) {
  if (live) return <span class="pill live">Running</span>;
  return finished ? <span class="pill good">Finished</span> : <span class="pill warn">Stopped</span>;
}

export function Reason({ reason }: { reason: string }) {
  return <span class={FAULTS.includes(reason) ? "pill bad" : "muted"}>{reasonText(reason)}</span>;
}

export function Seat({ seat }: { seat: number }) {
  return <Swatch colour={seatColour(seat)} />;
}

export function Log({ name, log, open }: { name: string; log: PlayerLog; open: boolean }) {
  return (
    <details class="log" open={open}>
      <summary>What {name} wrote</summary>
      {log.lines.length > 0 && (
        <table>
          <tbody>
            {log.lines.map((line, index) => (
              <tr key={index} class={line.from_program ? "" : "muted"}>
                <th scope="row">{line.from_program ? "said" : "was told"}</th>
                <td>{line.text}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {log.stderr && <h3>The end of its stderr</h3>}
      {log.stderr && <pre>{log.stderr}</pre>}
    </details>
  );
}
