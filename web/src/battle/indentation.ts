// Indentation as one types. Tidy lays a whole army out properly, but needs one without mistakes.
import type { EditorView } from "@codemirror/view";

const STEP = "  ";
const OPENS = /^\s*(formation|transition|plan|army|base|stage|if|else|picture)\b/i;
const CLOSES = /^\s*(end|else)\s*$/i;

function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

/** The indent of a line that comes after this one. */
function indentAfter(line: string): string {
  return indentOf(line) + (OPENS.test(line) ? STEP : "");
}

/** Enter. A line that closes a block first steps back out of it. */
export function breakLine(view: EditorView): boolean {
  const { doc, selection } = view.state;
  const [{ from, to }, line] = [selection.main, doc.lineAt(selection.main.from)];
  const above = doc.sliceString(0, line.from).trimEnd().split("\n").at(-1) ?? "";
  const typed = doc.sliceString(line.from, from);
  const stepsBack = CLOSES.test(typed) && indentOf(typed) === indentAfter(above);
  const kept = stepsBack ? typed.replace(/^ {2}/, "") : typed;
  const [insert, removed] = [`\n${indentAfter(kept)}`, typed.length - kept.length];
  const changes = [
    { from: line.from, to: line.from + removed },
    { from, to, insert },
  ];
  view.dispatch({
    changes,
    selection: { anchor: from - removed + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}
