import type { About, PlayerCard } from "../api/types";
import { NumberField } from "../controls";
import { USUAL_GENERATIONS } from "../evolution/lessons";
import { readNumber } from "../format";
import { Card } from "../parts";
import { moduleOf } from "../worlds";
import { AddPlayers, onlyOne } from "./AddPlayers";
import { Chosen } from "./Details";
import { Setup, useJobSetup } from "./Setup";

export function NewEvolution({ world }: { world: About }) {
  const { draft, change, settings, start } = useJobSetup("evolve", world, {
    generations: String(USUAL_GENERATIONS),
    players: [] as PlayerCard[],
    against: [] as PlayerCard[],
  });
  const [{ generations, players, against }, { ancestor }] = [draft, moduleOf(world.name)];
  const adding = { world: world.name, placeholder: `The path of a .${world.strategy_file} file, or of a run` };
  return (
    <Setup
      settings={settings}
      lack={ancestor && players.length === 0 && "Choose a player to start from."}
      start={async () =>
        start({ kind: "evolve", generations: readNumber("Generations", generations) }, { players, against })
      }
    >
      <Card title="Evolution">
        <div class="numbers">
          <NumberField label="Generations" value={generations} onChange={(generations) => change({ generations })} />
        </div>
      </Card>
      <Card
        title="Start from"
        hint={`A run stands for its champion. ${ancestor ?? "With none, the genes are random."}`}
      >
        <AddPlayers
          {...adding}
          verb="Use"
          builtIns={ancestor ? world.built_ins : []}
          onFound={(cards) => change({ players: [onlyOne(cards)] })}
        />
        <Chosen cards={players} onChange={(players) => change({ players })} />
      </Card>
      <Card
        title="Opponents"
        hint={`Candidates train and are examined against these. With none, ${world.yardsticks.at(-1)}.`}
      >
        <AddPlayers
          {...adding}
          verb="Add"
          builtIns={world.built_ins}
          onFound={(cards) => change({ against: [...against, ...cards] })}
        />
        <Chosen cards={against} onChange={(against) => change({ against })} />
      </Card>
    </Setup>
  );
}
