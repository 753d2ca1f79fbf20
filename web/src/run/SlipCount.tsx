// The won positions that a player let slip, counted while the page is open.
import { useEffect, useState } from "preact/hooks";
import type { Slips } from "../api/types";
import { count, figure } from "../format";
import { messageOf, useLatest } from "../hooks";
import { Card, Failure } from "../parts";
import type { RunView } from "./ContestPage";

const LINKED = 12;

interface Tally {
  games: number;
  slips: number;
  /** The last slip in each game that has any. */
  lasts: Map<number, number>;
  isDone: boolean;
}

function added({ games, slips, lasts }: Tally, stretch: Slips): Tally {
  return {
    games: games + stretch.games,
    slips: slips + stretch.slips.length,
    lasts: new Map([...lasts, ...stretch.slips]),
    isDone: stretch.next === null,
  };
}

export function SlipCount({ source, summary, player }: RunView & { player: number }) {
  const [tally, setTally] = useState<Tally | undefined>(undefined);
  const [error, setError] = useState<string | undefined>(undefined);
  const latest = useLatest(source);
  useEffect(() => {
    let isWanted = true;
    const addUp = async (): Promise<void> => {
      let sum: Tally = { games: 0, slips: 0, lasts: new Map(), isDone: false };
      for (let first: number | null = 1; first !== null && isWanted; ) {
        const stretch: Slips = await latest.current.slips(player, first);
        [sum, first] = [added(sum, stretch), stretch.next];
        if (isWanted) setTally(sum);
      }
    };
    addUp().catch((failure) => isWanted && setError(messageOf(failure)));
    return () => {
      isWanted = false;
    };
  }, [latest, player, summary.finished]);

  if (error) return <Failure error={error} />;
  if (!tally?.games) return null;
  const { games, slips, lasts, isDone } = tally;
  return (
    <Card
      title="Won positions let slip"
      hint="Moves that turned a sure win into a loss against perfect play, late enough in a game to be solved at once."
    >
      <p>
        <strong>{slips > 0 ? figure(slips) : "None"}</strong> in {slips > 0 && `${figure(lasts.size)} of `}
        {count(games, "game")}
        {isDone ? "." : " so far…"}
      </p>
      <p class="links" hidden={slips === 0}>
        {[...lasts].slice(0, LINKED).map(([game, step]) => (
          <a key={game} href={source.link(["games", game], { step })}>
            Game {figure(game)}, move {figure(step)}
          </a>
        ))}
      </p>
    </Card>
  );
}
