import { get, send } from "../api/client";
import { useLoaded, useTask } from "../hooks";
import { Failure } from "../parts";
import { Remove } from "./Details";

type Table = Record<string, string>;

export function Launchers({ onChange }: { onChange: () => Promise<void> }) {
  const { value: table = {}, error, reload } = useLoaded(() => get<Table>(["launchers"]), "");
  const task = useTask();
  const save = async (changed: Table): Promise<void> => {
    await send(["launchers"], changed, "PUT");
    reload();
    await onChange();
  };
  const add = (form: HTMLFormElement): void => {
    const typed = new FormData(form);
    task.run(() =>
      save({ ...table, [String(typed.get("extension"))]: String(typed.get("command")) }).then(() => form.reset()),
    );
  };
  return (
    <details>
      <summary>Launchers for other kinds of file</summary>
      <p class="muted small">
        Python, Java, JavaScript, C, C++, Rust and executables need none. Write {"{}"} for the file. They are kept for
        all your jobs.
      </p>
      {Object.entries(table).map(([extension, command]) => (
        <div key={extension} class="row spread">
          <code>
            .{extension} → {command}
          </code>
          <Remove
            name={extension}
            onClick={() =>
              task.run(() => save(Object.fromEntries(Object.entries(table).filter(([other]) => other !== extension))))
            }
          />
        </div>
      ))}
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          add(event.currentTarget);
        }}
      >
        <input name="extension" aria-label="Extension" placeholder="exe" size={6} required />
        <input name="command" aria-label="Command" placeholder="mono {}" class="grow" required />
        <button type="submit">Save</button>
      </form>
      <Failure error={task.error ?? error} />
    </details>
  );
}
