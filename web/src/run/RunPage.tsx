import { handout, type RunSource, type RunSummary } from "../api/source";
import { jobTitle } from "../format";
import { useLoaded, useTitle } from "../hooks";
import { Failure, Waiting } from "../parts";
import type { Route } from "../route";
import { CrossTable } from "./CrossTable";
import { Entries } from "./Entries";
import { Games } from "./Games";
import { PlayerPage } from "./PlayerPage";
import { ReplayPage } from "./ReplayPage";
import { RunHeader } from "./RunHeader";
import { Standings } from "./Standings";

/** What each of a run's views is given. */
export interface RunView {
  source: RunSource;
  summary: RunSummary;
  query: URLSearchParams;
}

const TABS = { standings: "Standings", cross: "Cross-table", games: "Games", entries: "Entries" };

export function RunPage({ source, route }: { source: RunSource; route: Route }) {
  const pause = (live: boolean, finished: boolean): number => (live ? 400 : finished ? 10_000 : 2000);
  const status = useLoaded(
    source.status,
    source.file,
    handout ? undefined : (it) => pause(it.live, it.summary.finished),
  );
  useTitle(status.value ? `${jobTitle(status.value.summary.job)} ${source.file}` : "");
  if (!status.value) return <Waiting error={status.error} />;

  const own = handout?.player ?? undefined;
  const [tab = own === undefined ? "standings" : "players", id = own] = route.path;
  const view: RunView = { source, summary: status.value.summary, query: route.query };
  if (tab === "games" && route.path.length > 1) return <ReplayPage key={id} {...view} game={Number(id)} />;
  const isOwn = tab === "players" && Number(id) === own;
  return (
    <>
      <RunHeader source={source} status={status.value} onChange={status.reload} />
      <Failure error={status.error ?? status.value.failure} />
      <nav class="tabs">
        {own !== undefined && (
          <a href={source.link(["players", own])} aria-current={isOwn && "page"}>
            {view.summary.players[own]?.name}
          </a>
        )}
        {Object.entries(TABS).map(([name, title]) => (
          <a key={name} href={source.link([name])} aria-current={name === tab && "page"}>
            {title}
          </a>
        ))}
      </nav>
      {tab === "standings" && <Standings {...view} />}
      {tab === "cross" && <CrossTable {...view} />}
      {tab === "games" && <Games {...view} />}
      {tab === "entries" && <Entries {...view} live={status.value.live} onChange={status.reload} />}
      {tab === "players" && <PlayerPage key={id} {...view} player={Number(id)} />}
    </>
  );
}
