import { Action } from "../controls";
import { challenge } from "../evolution/lessons";
import { sentence } from "../format";
import { useTask, useTitle } from "../hooks";
import { Failure } from "../parts";
import { go, link } from "../route";
import { Heading } from "../shell/Heading";

/** `run` is the run whose champion the person meets, if so. */
export function SessionHeading({ world, run, isOver }: { world: string; run: string | null; isOver: boolean }) {
  const task = useTask();
  const back = link(run ? ["runs", run] : ["play", world]);
  useTitle(`A game of ${world}`);
  return (
    <>
      <Heading trail={[[back, run ?? sentence(world)]]} title="Your game">
        <Action task={task} work={async () => (run ? challenge(run) : go(back))} look={isOver ? "primary" : ""}>
          New game
        </Action>
      </Heading>
      <Failure error={task.error} />
    </>
  );
}
