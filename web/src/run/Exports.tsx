// What can be saved from a run.
import { getBlob } from "../api/client";
import type { Report } from "../api/types";
import { Action, Menu } from "../controls";
import { useTask } from "../hooks";
import { Failure } from "../parts";
import type { Query } from "../route";
import { moduleOf } from "../worlds";

/** The label of each export, by its name at the server. */
type Exports = Record<string, string>;

export function exportsOf(report: Report): Exports {
  const { hasRules, hasPictures, map } = moduleOf(report.world);
  const page = { "report.html": "Report, as one page" };
  switch (report.kind) {
    case "contest":
      return {
        ...page,
        "everyone.html": "Report to hand out, with nobody's output",
        "standings.csv": "Standings, CSV",
        "standings.json": "Standings, JSON",
        "games.csv": "Games, CSV",
        "games.json": "Games, JSON",
        ...(hasRules && { "rules.csv": "Rules that fired, CSV" }),
      };
    case "simulation":
      return {
        ...page,
        "stats.csv": "Figures, CSV",
        "stats.svg": "Population chart, SVG",
        "phylogeny.csv": "Phylogeny, CSV",
        "descent.txt": "Descent of the greatest living clade, text",
        "picture.png": "The newest turn, PNG",
        "picture.gif": "The whole run, GIF",
      };
    case "evolution":
      return {
        ...page,
        "stats.csv": "Figures, CSV",
        "stats.svg": "Fitness chart, SVG",
        [`champion.${report.strategy_file}`]: `The champion, as a .${report.strategy_file} file`,
        ...(hasPictures && { "round.gif": "A round of the champion, GIF" }),
        ...(map && { "map.png": "The champion's map, PNG" }),
      };
    case "sweep":
      return { ...page, "outcomes.csv": "Outcomes, CSV", "curves.csv": "Curves, CSV", "curves.svg": "Curves, SVG" };
  }
}

interface Source {
  file: string;
  query?: Query;
  /** What tells the saved file from others of its kind. */
  tag?: string;
}

export function ExportMenu({ exports, ...source }: Source & { exports: Exports }) {
  return (
    <Menu label="Export">
      {(close) => (
        <div class="choices">
          {Object.entries(exports).map(([name, label]) => (
            <Download key={name} {...source} {...{ name, label }} onSaved={close} />
          ))}
        </div>
      )}
    </Menu>
  );
}

/** Some exports take a while and some fail, which a plain link would not show. */
export function Download({
  file,
  query,
  tag,
  name,
  label,
  onSaved,
}: Source & { name: string; label: string; onSaved?: () => void }) {
  const task = useTask();
  const save = async (): Promise<void> => {
    const href = URL.createObjectURL(await getBlob(["runs", file, "export", name], query));
    const download = [file.replace(/\.lud$/, ""), tag, name].filter(Boolean).join("-");
    Object.assign(document.createElement("a"), { href, download }).click();
    URL.revokeObjectURL(href);
    onSaved?.();
  };
  return (
    <>
      <Action task={task} work={save}>
        {task.busy ? "Saving…" : label}
      </Action>
      <Failure error={task.error} />
    </>
  );
}
