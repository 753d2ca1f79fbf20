import { handout, type RunSource } from "../api/source";
import type { Status } from "../api/types";
import { EvolutionPage } from "../evolution/EvolutionPage";
import { useLoaded, useTitle } from "../hooks";
import { LifePage } from "../life/LifePage";
import { Failure, Opening } from "../parts";
import type { Route } from "../route";
import { SweepPage } from "../sweep/SweepPage";
import { ContestPage } from "./ContestPage";
import { RunHeader } from "./RunHeader";

/** What the page of each kind of run is given. */
export interface RunProps {
  source: RunSource;
  status: Status;
  route: Route;
  /** Why the status is out of date, if it is. */
  error?: string;
  /** Reads the status again. */
  onChange: () => void;
}

function pauseAfter({ live, report }: Status): number {
  if (live) return report.kind === "contest" || report.kind === "evolution" ? 400 : 1000;
  return report.finished ? 10_000 : 2000;
}

export function RunPage({ source, route }: { source: RunSource; route: Route }) {
  const status = useLoaded(source.status, source.file, handout ? undefined : pauseAfter);
  useTitle(source.file);
  if (!status.value) return <Opening error={status.error} />;
  const props: RunProps = { source, route, status: status.value, error: status.error, onChange: status.reload };
  const { report, failure } = status.value;
  const isReplay = report.kind === "contest" && route.path[0] === "games" && route.path.length > 1;
  return (
    <>
      {!isReplay && <RunHeader {...props} />}
      <Failure error={status.error ?? failure} />
      {report.kind === "contest" && <ContestPage {...props} summary={report} />}
      {report.kind === "simulation" && <LifePage {...props} totals={report} />}
      {report.kind === "evolution" && <EvolutionPage {...props} evolved={report} />}
      {report.kind === "sweep" && <SweepPage {...props} findings={report} />}
    </>
  );
}
