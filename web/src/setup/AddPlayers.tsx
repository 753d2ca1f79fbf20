import { useState } from "preact/hooks";
import { send, upload } from "../api/client";
import type { Named, PlayerCard, Wanted } from "../api/types";
import { FileButton } from "../controls";
import { useTask } from "../hooks";
import { Failure } from "../parts";

const ANY_PLAYER = "The path of a folder or a file, or cmd:COMMAND";

interface AddPlayersProps {
  world: string;
  verb: string;
  initial?: string;
  placeholder?: string;
  builtIns?: Named[];
  onFound: (cards: PlayerCard[]) => unknown;
}

/** Copies what was chosen in the browser to the server's folder, and gives the paths of its top-level parts. */
async function keep(files: File[]): Promise<string[]> {
  const batch = new Date().toISOString().replace(/[:.]/g, "-");
  const paths = new Set<string>();
  for (const file of files) {
    const parts = (file.webkitRelativePath || file.name).split("/");
    if (!parts.includes(".git")) paths.add(`${await upload([batch, ...parts], file)}/${batch}/${parts[0]}`);
  }
  return [...paths];
}

/** `player` is as on the command line. */
export function findPlayers(world: string, player: string): Promise<PlayerCard[]> {
  return send<PlayerCard[], Wanted>(["players"], { world, player });
}

export function onlyOne([found, ...more]: PlayerCard[]): PlayerCard {
  if (!found || more.length > 0) throw new Error("That is a whole class. Choose one entry.");
  return found;
}

export function AddPlayers({
  world,
  verb,
  initial = "",
  placeholder = ANY_PLAYER,
  builtIns = [],
  onFound,
}: AddPlayersProps) {
  const [text, setText] = useState(initial);
  const task = useTask();
  const find = async (players: string[]): Promise<void> => {
    const found = await Promise.all(players.map((player) => findPlayers(world, player)));
    await onFound(found.flat());
  };
  const copy = (files: File[]): Promise<void> => task.run(async () => find(await keep(files)));
  return (
    <div class="add-players">
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          task.run(() => find([text.trim()]).then(() => setText("")));
        }}
      >
        <input
          class="grow"
          aria-label={`Player to ${verb.toLowerCase()}`}
          placeholder={placeholder}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" disabled={task.busy || text.trim() === ""}>
          {task.busy ? "Working…" : verb}
        </button>
        <FileButton label="Choose a folder…" takes="folder" onFiles={copy} />
        <FileButton label="Choose files…" takes="files" onFiles={copy} />
      </form>
      <div class="row chips" hidden={builtIns.length === 0}>
        <span class="muted small">Built in</span>
        {builtIns.map(({ name, about }) => (
          <button
            key={name}
            type="button"
            class="chip"
            title={about}
            disabled={task.busy}
            onClick={() => task.run(() => find([name]))}
          >
            + {name}
          </button>
        ))}
      </div>
      <Failure error={task.error} />
    </div>
  );
}
