import { cram } from "./cram";
import type { WorldModule } from "./world";

const MODULES: Record<string, WorldModule> = { cram };

export function moduleOf(world: string): WorldModule {
  const module = MODULES[world];
  if (!module) throw new Error(`This page cannot draw the world ${world}.`);
  return module;
}
