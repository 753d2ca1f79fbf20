import { contestHandout, type RunSource, type RunSummary } from "../api/source";
import { Tabs } from "../controls";
import { DeadEnd } from "../parts";
import { CrossTable } from "./CrossTable";
import { Entries } from "./Entries";
import { Games } from "./Games";
import { PlayerPage } from "./PlayerPage";
import { ReplayPage } from "./ReplayPage";
import type { RunProps } from "./RunPage";
import { Standings } from "./Standings";

/** What each of a contest's views is given. */
export interface RunView {
  source: RunSource;
  summary: RunSummary;
  query: URLSearchParams;
}

const TABS = { standings: "Standings", cross: "Cross-table", games: "Games", entries: "Entries" };

export function ContestPage({ source, route, status, onChange, summary }: RunProps & { summary: RunSummary }) {
  const own = contestHandout?.player ?? undefined;
  const [tab = own === undefined ? "standings" : "players", id = own] = route.path;
  const view: RunView = { source, summary, query: route.query };
  if (tab === "games" && route.path.length > 1) return <ReplayPage key={id} {...view} game={Number(id)} />;
  const tabs = Object.entries(TABS)
    .filter(([name]) => name !== "cross" || summary.is_rated)
    .map(([name, title]): [string, string] => [source.link([name]), title]);
  const shown = tab === "players" ? Number(id) : undefined;
  for (const player of new Set([own, shown])) {
    const name = summary.players[player ?? -1]?.name;
    if (name !== undefined) tabs.push([source.link(["players", player ?? 0]), name]);
  }
  return (
    <>
      <Tabs tabs={tabs} current={source.link(shown === undefined ? [tab] : [tab, shown])} />
      {tab === "standings" && <Standings {...view} />}
      {tab === "cross" && <CrossTable {...view} />}
      {tab === "games" && <Games {...view} />}
      {tab === "entries" && <Entries {...view} live={status.live} onChange={onChange} />}
      {shown !== undefined && <PlayerPage key={id} {...view} player={shown} />}
      {shown === undefined && !Object.hasOwn(TABS, tab) && <DeadEnd error="There is no such page." />}
    </>
  );
}
