// CodeMirror, with the language supplied by the server: the parser that plays an army also colours and checks it.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  gutter,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { ArmyAnalysis, RuleUse } from "../api/types";
import { figure, percent } from "../format";
import { breakLine } from "./indentation";

export interface Editor {
  /** Shows an analysis, unless the text has changed since it was asked for. */
  annotate: (text: string, analysis: ArmyAnalysis) => void;
  showUses: (text: string, ruleLines: number[], uses: RuleUse[]) => void;
  replace: (text: string) => void;
  select: (place: number) => void;
  destroy: () => void;
}

interface Hooks {
  onChange: (text: string, cursor: number) => void;
  analyse: (text: string, cursor: number) => Promise<ArmyAnalysis>;
}

/** Ranges that move with the text until they are set anew. */
function following<T extends Decoration | GutterMarker>() {
  const set = StateEffect.define<RangeSet<T>>();
  const field = StateField.define<RangeSet<T>>({
    create: () => RangeSet.empty,
    update: (ranges, { effects, changes }) => effects.find((it) => it.is(set))?.value ?? ranges.map(changes),
  });
  return { set, field };
}

const colours = following<Decoration>();
const uses = following<GutterMarker>();

class UseMarker extends GutterMarker {
  private readonly use: Pick<RuleUse, "fired" | "tried">;

  constructor(use: Pick<RuleUse, "fired" | "tried">) {
    super();
    this.use = use;
  }

  override toDOM(): Node {
    const { fired, tried } = this.use;
    return Object.assign(document.createElement("span"), {
      className: fired > 0 ? "fired" : "fired never",
      textContent: fired > 0 ? percent(fired / tried) : "never",
      title: `Counted for each unit in each round, this rule was tried ${figure(tried)} times and fired ${figure(fired)}`,
    });
  }
}

export function createEditor(parent: Element, doc: string, cursor: number, { onChange, analyse }: Hooks): Editor {
  const complete = async (context: CompletionContext): Promise<CompletionResult | null> => {
    const word = context.matchBefore(/[\p{L}\p{M}\p{N}_]+/u);
    if (!word && !context.explicit && !context.matchBefore(/\S $/)) return null;
    const { completions } = await analyse(context.state.doc.toString(), context.pos);
    const options = completions.map(({ text, rest, about, is_name }) => ({
      ...{ label: text, detail: rest, info: about.replaceAll("`", "") || undefined },
      ...{ apply: rest ? `${text} ` : text, boost: is_name ? 1 : 0 },
    }));
    return { from: word?.from ?? context.pos, options, validFor: /^[\p{L}\p{M}\p{N}_]*$/u };
  };
  const view = new EditorView({
    ...{ parent, doc, selection: { anchor: cursor } },
    extensions: [
      lineNumbers(),
      gutter({ class: "uses", markers: ({ state }) => state.field(uses.field) }),
      [lintGutter(), history(), highlightActiveLine(), EditorView.lineWrapping, colours.field, uses.field],
      EditorView.decorations.from(colours.field),
      // Enter is for a new line until one of the offers has been picked.
      autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "Enter", run: breakLine },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      EditorView.contentAttributes.of({ "aria-label": "The army" }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged || selectionSet) onChange(state.doc.toString(), state.selection.main.head);
      }),
    ],
  });
  const isCurrent = (text: string): boolean => view.state.doc.toString() === text;
  return {
    annotate(text, { highlights, problems }) {
      if (!isCurrent(text)) return;
      const marks = highlights.map(([from, to, role]) => Decoration.mark({ class: `is-${role}` }).range(from, to));
      const diagnostics = problems.map(({ from, to, message, help, is_warning }) => ({
        ...{ from, to, message: `${message}\n${help}`.trim() },
        severity: is_warning ? ("warning" as const) : ("error" as const),
      }));
      view.dispatch({ effects: colours.set.of(RangeSet.of(marks)) }, setDiagnostics(view.state, diagnostics));
    },
    showUses(text, ruleLines, counted) {
      if (!isCurrent(text)) return;
      const marker = (line: number) =>
        new UseMarker(counted.find((it) => it.file === "" && it.line === line) ?? { fired: 0, tried: 0 });
      const markers = ruleLines.map((line) => marker(line).range(view.state.doc.line(line).from));
      view.dispatch({ effects: uses.set.of(RangeSet.of(markers, true)) });
    },
    replace(insert) {
      const anchor = Math.min(insert.length, view.state.selection.main.head);
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, selection: { anchor } });
    },
    select(place) {
      view.dispatch({ selection: { anchor: Math.min(place, view.state.doc.length) }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
