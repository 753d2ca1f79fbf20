import type { BattleFrame, UnitKind, UnitTrack } from "../api/types";
import { ArmyPage } from "../battle/ArmyPage";
import { Panel } from "../battle/Panel";
import { ScenarioPage } from "../battle/ScenarioPage";
import { BattleScene, DAMAGE, TRUTH } from "../battle/scene";
import type { WorldModule } from "./world";

const COVER_MAP = `
##,,....~~......,,
#,,......~~....,,T
,,.......~~.....,,
..................
..................
..................
..................
..................
.T.......~~......#
TT,.....~~......##
,,,......~~....###
`;
const COVER_UNITS = [
  "......K......k",
  "....A.P....f.a",
  "....A.P...f..a",
  "....A.P...f..a.s",
  "....A.F....f.a",
  "......K......k",
];
const LETTERS: Record<string, UnitKind> = { f: "fighter", a: "archer", k: "knight", p: "pikeman", s: "scout" };

const cover: BattleFrame = {
  map: COVER_MAP,
  roster: [],
  units: COVER_UNITS.flatMap((row, y) =>
    [...row.matchAll(/\w/g)].map(
      ({ 0: letter, index: x }): UnitTrack => ({
        side: Number(letter in LETTERS),
        number: 0,
        kind: LETTERS[letter.toLowerCase()] ?? "base",
        changes: [[0, x, y + 2, 1, 0, 0, 0, 0, 0]],
      }),
    ),
  ),
  ...{ rounds: [], fruit: [], notes: [[], []], deeds: [], reports: null },
};

export const battle: WorldModule = {
  scene: (frame) => new BattleScene(frame as BattleFrame),
  Panel,
  lenses: [
    [TRUTH, "Truth"],
    ["0", "Blue knows"],
    ["1", "Orange knows"],
    [DAMAGE, "Damage"],
  ],
  rounds: 10,
  score: "Strength",
  hasPictures: true,
  speed: 10,
  ancestor: "Its tune numbers are what evolves.",
  hasRules: true,
  figures: { wins: "Share of wins" },
  pages: {
    army: { title: "Write an army", Page: ArmyPage },
    scenario: { title: "Paint a scenario", Page: ScenarioPage },
  },
  cover: { frame: cover, step: 0 },
  match: "battle",
  showcase: { players: ["legion", "bulls"] },
  featured: { units: { label: "Units on each side" }, size: { label: "Size of the map" } },
};
