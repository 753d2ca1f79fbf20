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

export function featuredOf(world: string): Featured {
  return world === "life" ? featured : moduleOf(world).featured;
}

export function pageOf(world: string, page = ""): NonNullable<WorldModule["pages"]>[string] | undefined {
  return MODULES[world]?.pages?.[page];
}
