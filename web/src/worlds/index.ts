import { agar } from "./agar";
import { battle } from "./battle";
import { cram } from "./cram";
import { featured } from "./life";
import { plain } from "./plain";
import type { Featured, WorldModule } from "./world";

const MODULES: Record<string, WorldModule> = { cram, agar, battle };

export function moduleOf(world: string): WorldModule {
  return MODULES[world] ?? plain;
}

/** Life has no players, and so a viewer of its own. */
export function isGame(world: string): boolean {
  return world !== "life";
}

export function featuredOf(world: string): Featured {
  return isGame(world) ? moduleOf(world).featured : featured;
}
