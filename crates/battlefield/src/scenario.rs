//! All that an army may not choose.

use ludarium_core::random::Stream;
use ludarium_core::settings::Flaw;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::terrain::UNREACHED;
use crate::{Drawing, Kind, Kinds, Prowess, Roster, Stats, Weather};

/// On one side, at the start.
const MOST_UNITS: u32 = 20_000;
/// Each is an order to record.
const MOST_UNIT_STEPS: u64 = 60_000_000;
const MOST_SITES: usize = 64;
/// So that two bases never share a neighbouring cell.
const LEAST_BETWEEN_SITES: u32 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Scenario {
    /// The units that each army chooses at the start.
    #[schemars(range(min = 1, max = 20_000))]
    pub units: u32,
    /// The first seat's units, such as "8 pikemen, 4 archers", in place of a choice.
    pub first_force: String,
    /// The second seat's units, in place of a choice.
    pub second_force: String,
    /// Whether each side has a base. Without one it has no reserve, and cannot be cut off.
    pub bases: bool,
    /// The units that each base can train.
    #[schemars(range(min = 0, max = 20_000))]
    pub reserve: u32,
    /// The defenders that a base counts as by itself when enemies come to jam it.
    #[schemars(range(min = 0, max = 24))]
    pub garrison: u32,
    /// After this many rounds the side with more value left wins. A day has twelve.
    #[schemars(range(min = 1, max = 20_000))]
    pub round_limit: u32,
    /// A drawn map in place of a generated one: `.` plain, `#` mountain, `~` river, `,` grass, `T` fruit tree, and `1`
    /// and `2` where each seat may start.
    pub map: String,
    /// The side of a generated map, in cells.
    #[schemars(range(min = 8, max = 512))]
    pub size: u32,
    /// The share of a generated map that is mountains.
    #[schemars(range(min = 0, max = 0.4))]
    pub mountains: f64,
    /// The share of a generated map that is tall grass.
    #[schemars(range(min = 0, max = 0.9))]
    pub grass: f64,
    /// The share of a generated map that is fruit trees.
    #[schemars(range(min = 0, max = 0.2))]
    pub orchards: f64,
    /// The width of the river between the sides, in cells.
    #[schemars(range(min = 0, max = 32))]
    pub river: u32,
    /// The width of a mountain ridge between the sides, in cells.
    #[schemars(range(min = 0, max = 32))]
    pub ridge: u32,
    /// The fords through the river, or passes through the ridge.
    #[schemars(range(min = 1, max = 16))]
    pub crossings: u32,
    /// The width of each, in cells.
    #[schemars(range(min = 1, max = 32))]
    pub crossing_width: u32,
    /// The sites that each side's start is drawn from.
    #[schemars(range(min = 1, max = 8))]
    pub sites: u32,
    /// How far apart the sides start, as a share of a generated map's side.
    #[schemars(range(min = 0.2, max = 1))]
    pub apart: f64,
    /// How often the weather is clear, against the next three.
    #[schemars(range(min = 0, max = 1000))]
    pub clear: u32,
    /// How often it rains, which makes a step take one more round.
    #[schemars(range(min = 0, max = 1000))]
    pub rain: u32,
    /// How often it storms, which makes a step take two more rounds.
    #[schemars(range(min = 0, max = 1000))]
    pub storm: u32,
    /// How often mist halves sight.
    #[schemars(range(min = 0, max = 1000))]
    pub mist: u32,
    pub fighter: Stats,
    pub archer: Stats,
    pub knight: Stats,
    pub pikeman: Stats,
    pub scout: Stats,
    pub base: Prowess,
}

impl Default for Scenario {
    fn default() -> Self {
        use Kind::*;
        let stats = |[health, damage, range, sight, move_cost, training]: [u32; 6], weak_to: &[Kind]| Stats {
            prowess: Prowess { health, damage, range, sight },
            move_cost,
            training,
            weak_to: weak_to.iter().copied().collect(),
        };
        Self {
            units: 30,
            first_force: String::new(),
            second_force: String::new(),
            bases: true,
            reserve: 15,
            garrison: 0,
            round_limit: 720,
            map: String::new(),
            size: 64,
            mountains: 0.08,
            grass: 0.14,
            orchards: 0.012,
            river: 2,
            ridge: 0,
            crossings: 3,
            crossing_width: 4,
            sites: 3,
            apart: 0.78,
            clear: 14,
            rain: 3,
            storm: 1,
            mist: 2,
            fighter: stats([1000, 80, 1, 8, 2, 3], &[Archer, Knight]),
            archer: stats([480, 65, 5, 10, 2, 4], &[Knight]),
            knight: stats([950, 120, 1, 9, 1, 6], &[Pikeman]),
            pikeman: stats([1000, 68, 2, 8, 2, 3], &[Archer, Fighter]),
            scout: stats([400, 40, 1, 18, 1, 2], &[Fighter, Archer, Knight, Pikeman]),
            base: Prowess { health: 8000, damage: 100, range: 5, sight: 12 },
        }
    }
}

impl Scenario {
    /// Bare ground in clear weather, with no bases.
    pub fn open() -> Self {
        let bare = Self { mountains: 0.0, grass: 0.0, orchards: 0.0, river: 0, ..Self::default() };
        Self { bases: false, reserve: 0, sites: 1, apart: 0.5, rain: 0, storm: 0, mist: 0, ..bare }
    }

    pub fn roster(&self) -> Roster {
        let base = Stats { prowess: self.base, move_cost: 1, training: 1, weak_to: Kinds::default() };
        Roster([self.fighter, self.archer, self.knight, self.pikeman, self.scout, base])
    }

    /// Empty if the army chooses.
    pub(crate) fn force(&self, side: usize) -> Vec<(u32, Kind)> {
        Kind::read_force([&self.first_force, &self.second_force][side]).unwrap_or_default()
    }

    /// The units that a side starts with.
    pub fn count(&self, side: usize) -> u32 {
        self.force(side).iter().map(|(count, _)| *count).reduce(u32::saturating_add).unwrap_or(self.units)
    }

    pub fn is_drawn(&self) -> bool {
        !self.map.trim().is_empty()
    }

    pub(crate) fn draw_weather(&self, stream: &mut Stream) -> Weather {
        let lot = stream.below(self.clear + self.rain + self.storm + self.mist);
        match lot {
            _ if lot < self.clear => Weather::Clear,
            _ if lot < self.clear + self.rain => Weather::Rain,
            _ if lot < self.clear + self.rain + self.storm => Weather::Storm,
            _ => Weather::Mist,
        }
    }

    /// Refuses a scenario that cannot be played.
    pub fn check(&self) -> Result<(), Flaw> {
        if self.clear + self.rain + self.storm + self.mist == 0 {
            return Err(Flaw::new("clear", "`clear`, `rain`, `storm` and `mist` cannot all be 0"));
        }
        let roster = self.roster();
        let has_weakness = |kind: Kind| Kind::MOBILE.iter().any(|&it| it != kind && roster[kind].weak_to.contains(it));
        if let Some(kind) = Kind::MOBILE.into_iter().find(|&kind| !has_weakness(kind)) {
            let why = format!("{} must be weak to at least one other type that moves", kind.plural());
            return Err(Flaw::new(format!("{}.weak_to", kind.name()), why));
        }
        let room = if self.is_drawn() { self.check_map()? } else { [self.room_when_generated(); 2] };
        for (side, (key, force)) in
            [("first_force", &self.first_force), ("second_force", &self.second_force)].into_iter().enumerate()
        {
            let is_listed = !Kind::read_force(force).map_err(|why| Flaw::new(key, why))?.is_empty();
            let (key, count) = (if is_listed { key } else { "units" }, self.count(side));
            if !(1..=MOST_UNITS).contains(&count) {
                return Err(Flaw::new(key, format!("a side has from 1 to {MOST_UNITS} units, not {count}")));
            }
            if count as usize > room[side] {
                let why =
                    format!("side {} has {count} units, and room for {} on its part of the map", side + 1, room[side]);
                return Err(Flaw::new(key, why));
            }
        }
        let unit_rounds = self.most_unit_steps();
        if unit_rounds > MOST_UNIT_STEPS {
            let why = format!(
                "all units, with the reserves, times `round_limit` may come to {MOST_UNIT_STEPS}, not {unit_rounds}"
            );
            return Err(Flaw::new("round_limit", why));
        }
        Ok(())
    }

    pub fn most_unit_steps(&self) -> u64 {
        let later = if self.bases { self.reserve + 1 } else { 0 };
        (0..2).map(|side| u64::from(self.count(side)) + u64::from(later)).sum::<u64>() * u64::from(self.round_limit)
    }

    /// The room that each side has.
    fn check_map(&self) -> Result<[usize; 2], Flaw> {
        let flaw = |line, why| Flaw { line: Some(line), ..Flaw::new("map", why) };
        let drawing = Drawing::read(&self.map).map_err(|(line, why)| flaw(line, why))?;
        if let Some(side) = drawing.sites.iter().position(|sites| !(1..=MOST_SITES).contains(&sites.len())) {
            let why = format!("the map needs a `{0}` where side {0} starts, and takes up to {MOST_SITES}", side + 1);
            return Err(Flaw::new("map", why));
        }
        let steps = drawing.terrain.steps_from(&drawing.sites[0][..1]);
        for (side, site) in (0..2).flat_map(|side| drawing.sites[side].iter().map(move |&site| (side, site))) {
            let fault = match () {
                () if steps[drawing.terrain.index(site)] == UNREACHED => "cannot be reached from the first `1`",
                () if drawing.sites[1 - side].iter().any(|it| it.distance(site) < LEAST_BETWEEN_SITES) => {
                    "needs two cells between it and the other side's sites"
                }
                () => continue,
            };
            let line = Drawing::rows(&self.map).nth(site.y as usize).map_or(0, |(line, _)| line);
            return Err(flaw(line, format!("the `{}` in row {}, column {} {fault}", side + 1, site.y + 1, site.x + 1)));
        }
        Ok(drawing.territories().map(|territory| territory.len().saturating_sub(1)))
    }

    /// On any map that these settings can give.
    fn room_when_generated(&self) -> usize {
        let area = f64::from(self.size * self.size);
        let open = area * (1.0 - self.mountains) - f64::from(self.size * (self.ridge + self.ridge.min(1) * 3));
        (open / 2.0 - 3.0).max(0.0) as usize
    }
}
