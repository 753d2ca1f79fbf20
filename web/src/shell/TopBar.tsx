import type { About } from "../api/types";
import { Menu } from "../controls";
import { sentence } from "../format";
import { keysInUse, useKeys } from "../keys";
import { link } from "../route";
import { ThemeButton } from "../theme";

const KEYS = "keys";

/** `current` is the world whose own pages are open, if any. */
export function TopBar({ worlds, current }: { worlds: About[]; current?: About }) {
  useKeys({ "These keys": { "?": () => document.getElementById(KEYS)?.togglePopover({ source: opener() }) } });
  return (
    <header class="top">
      <a class="brand" href={link([])}>
        <span class="logo" />
        Ludarium
      </a>
      <nav class="grow">
        {worlds.map((world) => (
          <a key={world.name} href={link(["new", world.name])} aria-current={world === current && "page"}>
            {sentence(world.name)}
          </a>
        ))}
      </nav>
      <Menu label="Keys" id={KEYS} look="quiet">
        {() => (
          <dl class="pairs">
            {keysInUse().map(([does, caps]) => (
              <div key={does}>
                <dt>{does}</dt>
                <dd>
                  {caps.map((cap) => (
                    <kbd key={cap}>{cap}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        )}
      </Menu>
      <ThemeButton />
    </header>
  );
}

function opener(): HTMLElement | undefined {
  return document.querySelector<HTMLElement>(`[popovertarget=${KEYS}]`) ?? undefined;
}
