import type { ComponentChildren } from "preact";

interface HeadingProps {
  /** The pages above this one. */
  trail?: [href: string, title: string][];
  title: string;
  /** What stands beside the title. */
  note?: ComponentChildren;
  /** What can be done with the whole page. */
  children?: ComponentChildren;
}

/** The first line of every page. */
export function Heading({ trail = [], title, note, children }: HeadingProps) {
  return (
    <header class="heading">
      {trail.map(([href, above]) => (
        <a key={href} class="crumb" href={href}>
          {above}
        </a>
      ))}
      <h1>{title}</h1>
      <div class="note">{note}</div>
      {children}
    </header>
  );
}
