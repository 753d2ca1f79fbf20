// The army editor.

import { useEffect, useRef, useState } from "preact/hooks";
import { get, send } from "../api/client";
import type { About, Armies, ArmyAnalysis, ArmyPicture, ArmyQuestion, RuleUse, Saving } from "../api/types";
import { Action } from "../controls";
import { sentence } from "../format";
import { useDraft, useLatest, useLoaded, useTask } from "../hooks";
import { Failure, Opening, Prose } from "../parts";
import { go, link } from "../route";
import { Viewer } from "../viewer/Viewer";
import type { PageProps } from "../worlds/world";
import type { Editor } from "./codeEditor";
import { FormationView } from "./FormationView";
import { Trial } from "./Trial";
import { useArmyFile } from "./useArmyFile";

const PROBLEMS_SHOWN = 5;

export function ArmyPage({ world, query }: PageProps) {
  const [wanted, opened] = [query.get("name"), query.get("opened")];
  const loaded = useLoaded(async () => {
    let armies = await get<Armies>(["battle", "armies"]);
    if (armies.saved.length === 0) {
      await create("mine", armies.examples[0]?.[1] ?? "");
      armies = await get<Armies>(["battle", "armies"]);
    }
    const [name, path] = armies.saved.find(([it]) => it === wanted) ?? armies.saved[0] ?? ["", ""];
    return { armies, name, path, opened, stored: await get<string>(["battle", "armies", name]) };
  }, `${wanted} ${opened}`);
  if (!loaded.value || loaded.error) return <Opening error={loaded.error} />;
  return <Workshop key={`${loaded.value.path} ${loaded.value.opened}`} world={world} {...loaded.value} />;
}

function create(name: string, text: string): Promise<null> {
  return send<null, Saving>(["battle", "armies", name], { text, replaces: null }, "PUT");
}

interface WorkshopProps {
  world: About;
  armies: Armies;
  name: string;
  path: string;
  stored: string;
}

function Workshop({ world, armies, name, path, stored }: WorkshopProps) {
  const file = useArmyFile(path, name, stored);
  const [host, editor] = [useRef<HTMLDivElement>(null), useRef<Editor | undefined>(undefined)];
  const [cursor, setCursor] = useState(Math.max(0, file.text.search(/^formation/m)));
  const [facing, setFacing] = useState(0);
  const [seen, setSeen] = useState<{ analysis?: ArmyAnalysis; picture?: ArmyPicture }>({});
  const [counted, setCounted] = useDraft<{ text: string; lines: number[]; uses: RuleUse[] }>(`uses ${path}`, {
    text: "",
    lines: [],
    uses: [],
  });
  const [isReady, setReady] = useState(false);
  const task = useTask();
  const analyse = (text: string, at: number): Promise<ArmyAnalysis> =>
    send<ArmyAnalysis, ArmyQuestion>(["battle", "analyses"], { text, cursor: at, facing });
  const latest = useLatest({ file, cursor, analyse });

  useEffect(() => {
    // Its libraries are not in a page that stands alone.
    import("./codeEditor").then(({ createEditor }) => {
      editor.current = createEditor(host.current as Element, latest.current.file.text, latest.current.cursor, {
        analyse: (text, at) => latest.current.analyse(text, at),
        onChange: (text, at) => {
          latest.current.file.edit(text);
          setCursor(at);
        },
      });
      setReady(true);
    });
    return () => editor.current?.destroy();
  }, [host, editor, latest]);
  useEffect(() => {
    let wanted = isReady;
    const show = (analysis: ArmyAnalysis): void => {
      if (!wanted) return;
      editor.current?.annotate(file.text, analysis);
      setSeen((before) => ({ analysis, picture: analysis.picture ?? before.picture }));
    };
    // A failure shows when the file is saved.
    if (wanted) latest.current.analyse(file.text, cursor).then(show, () => {});
    return () => {
      wanted = false;
    };
  }, [file.text, cursor, facing, isReady, editor, latest]);
  useEffect(() => editor.current?.showUses(counted.text, counted.lines, counted.uses), [counted, isReady, editor]);

  const open = (other: string): void => go(link(["army", world.name], { name: other, opened: Date.now() }));
  const copy = async (suggestion: string, text: string): Promise<void> => {
    const chosen = prompt("A name for the new army", suggestion)
      ?.trim()
      .replace(/\.army$/i, "");
    if (!chosen) return;
    await create(chosen, text);
    if (file.error) file.discard();
    open(chosen);
  };
  const startFrom = (example: string): Promise<void> =>
    copy(example ? `my_${example}` : `${name}_2`, armies.examples.find(([it]) => it === example)?.[1] ?? file.text);
  const tidy = async (): Promise<void> =>
    editor.current?.replace(await send<string, string>(["battle", "layouts"], file.text));
  const beginTrial = async () => {
    const { text } = file;
    const [{ rules }] = await Promise.all([analyse(text, 0), file.save()]);
    return (uses: RuleUse[]) => setCounted({ text, lines: rules, uses });
  };
  const problems = seen.analysis?.problems ?? [];
  const hasMistakes = problems.some(({ is_warning }) => !is_warning);
  const shipped = world.built_ins
    .map((it) => it.name)
    .filter((it) => armies.examples.some(([example]) => example === it));
  const status = (
    <>
      <strong>{name}.army</strong>
      <span class="muted clipped" title={path}>
        {file.isSaved ? "Saved in armies/" : file.error ? "Not saved" : "Saving…"}
      </span>
    </>
  );
  const tools = (
    <>
      <select aria-label="Army" value={name} onChange={(event) => open(event.currentTarget.value)}>
        {armies.saved.map(([it]) => (
          <option key={it}>{it}</option>
        ))}
      </select>
      <select
        aria-label="New army"
        value="new"
        onChange={({ currentTarget }) => {
          const example = currentTarget.value;
          currentTarget.value = "new";
          task.run(() => startFrom(example));
        }}
      >
        <option value="new" hidden>
          New army…
        </option>
        <option value="">A copy of this one</option>
        {armies.examples.map(([it]) => (
          <option key={it} value={it}>
            A copy of {it}
          </option>
        ))}
      </select>
      <Action task={task} work={tidy} disabled={hasMistakes}>
        Tidy
      </Action>
    </>
  );
  const panel = (
    <>
      <Failure error={file.error ?? task.error} />
      <FormationView picture={seen.picture} facing={facing} onFacing={setFacing} />
      <Trial world={world} path={path} shipped={shipped} canFight={!hasMistakes} onStart={beginTrial} />
    </>
  );
  return (
    <Viewer {...{ status, tools, panel }}>
      <div class="code" ref={host} />
      <ul class="problems" hidden={problems.length === 0}>
        {problems.slice(0, PROBLEMS_SHOWN).map(({ from, message, help, is_warning }) => (
          <li key={`${from} ${message}`}>
            <button
              type="button"
              class={is_warning ? "pill warn" : "pill bad"}
              onClick={() => editor.current?.select(from)}
            >
              Line {file.text.slice(0, from).split("\n").length}
            </button>{" "}
            <Prose text={sentence(message)} />.{" "}
            <span class="muted">
              <Prose text={sentence(help.split(/,.*\n/)[0] ?? "")} />
            </span>
          </li>
        ))}
        {problems.length > PROBLEMS_SHOWN && <li class="muted">And {problems.length - PROBLEMS_SHOWN} more.</li>}
      </ul>
      {counted.uses.length > 0 && (
        <p class="legend margin-note">
          The margin shows how often each rule fired in the last fight, of the rounds in which a unit came to it.
        </p>
      )}
    </Viewer>
  );
}
