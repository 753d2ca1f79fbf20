import { handout } from "../api/source";
import { byOpponent, ResultChart } from "../charts/bars";
import { FAULTS, figure, interval, reasonText, signed } from "../format";
import { Card, DeadEnd, Empty, Pairs, Prose } from "../parts";
import { numberIn } from "../route";
import { Details } from "../setup/Details";
import { moduleOf } from "../worlds";
import type { RunView } from "./ContestPage";
import { Download } from "./Exports";
import { GameList } from "./Games";
import { RuleUses } from "./RuleUses";
import { SlipCount } from "./SlipCount";

export function PlayerPage({ player, ...view }: RunView & { player: number }) {
  const { source, summary, query } = view;
  const card = summary.players[player];
  if (!card) return <DeadEnd error="This run has no such player." />;
  const standing = summary.standings.find((it) => it.player === player);
  const heading = (
    <div class="row spread">
      <div class="grow">
        <h2 class="player-name">{card.name}</h2>
        <Details card={card} />
      </div>
      {!handout && (
        <Download
          file={source.file}
          name="report.html"
          query={{ player }}
          tag={card.name}
          label="Report for this player"
        />
      )}
    </div>
  );
  if (!standing) return <Card>{heading}</Card>;

  const placeOf = (other: number): number => summary.standings.findIndex((it) => it.player === other);
  const names = summary.players.map(({ name }) => name);
  const opponents = byOpponent(standing, names, (games) => source.link(["games"], games)).sort(
    (a, b) => placeOf(a.opponent) - placeOf(b.opponent),
  );
  const causes = Object.entries(standing.losses_by_reason)
    .sort(([, a], [, b]) => b - a)
    .map(([reason, losses]) => ({
      label: reasonText(reason),
      href: source.link(["games"], { loser: player, reason }),
      [FAULTS.includes(reason) ? "fault" : "lost"]: losses,
    }));
  const figures = {
    Place: `${standing.rank} of ${summary.standings.length}`,
    ...(summary.is_rated && { [`Elo (${interval(standing)})`]: signed(standing.elo) }),
    Won: figure(standing.wins),
    Lost: figure(standing.losses),
    ...(standing.draws > 0 && { Drawn: figure(standing.draws) }),
    Faults: figure(standing.faults),
  };
  const fault = standing.first_fault;
  return (
    <>
      <Card>
        {heading}
        <Pairs look="figures" pairs={figures} />
        {fault && (
          <p class="notice bad">
            In <a href={source.link(["games", fault.game])}>game {figure(fault.game)}</a> it{" "}
            <Prose text={fault.fault?.explanation} />.
          </p>
        )}
      </Card>
      <div class="columns">
        {opponents.length > 0 && (
          <Card title="By opponent">
            <ResultChart rows={opponents} />
          </Card>
        )}
        <div class="stack">
          <Card title="By cause of loss">
            {causes.length > 0 ? <ResultChart rows={causes} /> : <Empty>It has lost no game.</Empty>}
          </Card>
          {moduleOf(summary.world).AnalysisPanel && <SlipCount key={player} {...view} player={player} />}
        </div>
      </div>
      {moduleOf(summary.world).hasRules && <RuleUses {...view} player={player} />}
      <Card title="Games">
        <GameList
          {...view}
          filter={{ player, page: numberIn(query, "page") }}
          linkTo={(page) => source.link(["players", player], { page })}
        />
      </Card>
    </>
  );
}
