import { useState } from "preact/hooks";
import { handout } from "../api/source";
import type { Changes } from "../api/types";
import { useTask } from "../hooks";
import { Card, Failure } from "../parts";
import { AddPlayers, onlyOne } from "../setup/AddPlayers";
import { Details } from "../setup/Details";
import type { RunView } from "./ContestPage";
import { resume } from "./resume";

export function Entries({ source, summary, live, onChange }: RunView & { live: boolean; onChange: () => void }) {
  const [mending, setMending] = useState<string | undefined>(undefined);
  const task = useTask();
  const mayChange = !handout && !live;
  const change = async (changes: Partial<Changes>): Promise<void> => {
    await task.run(() => resume(source.file, changes).then(() => setMending(undefined)));
    onChange();
  };
  return (
    <>
      <Failure error={task.error} />
      {mayChange && summary.job.kind === "tournament" && (
        <Card title="A late entry" hint="Only its own games are played.">
          <AddPlayers
            world={summary.world}
            verb="Add"
            onFound={(cards) => change({ add: cards.map(({ name, source }) => ({ name, source })) })}
          />
        </Card>
      )}
      <Card>
        <ul class="entries">
          {summary.players.map((card, player) => (
            <li key={card.name}>
              <div class="row spread">
                <div class="grow">
                  <a class="strong" href={source.link(["players", player])}>
                    {card.name}
                  </a>
                  <Details card={card} />
                </div>
                {mayChange && (
                  <button
                    type="button"
                    aria-label={`Replace ${card.name}`}
                    onClick={() => setMending(mending === card.name ? undefined : card.name)}
                  >
                    {mending === card.name ? "Cancel" : "Replace"}
                  </button>
                )}
              </div>
              {mayChange && mending === card.name && (
                <div class="inset">
                  <p class="muted hint">The new version takes its place, and its games are played again.</p>
                  <AddPlayers
                    world={summary.world}
                    verb="Replace"
                    initial={card.source}
                    onFound={(cards) => change({ replace: [{ name: card.name, source: onlyOne(cards).source }] })}
                  />
                </div>
              )}
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
