//! The numbers and places that rules ask about in a battle.

use ludarium_battlefield::groups::Spot;
use ludarium_battlefield::{Cell, Kind, Kinds, ROUNDS_A_DAY, Sighting};

use super::intelligence::count;
use super::turn::Turn;
use crate::evaluate::{Facts, MISSING, Outcome, Target, Value};
use crate::term::{Each, Op, Side, Term, We, World};

const FURTHEST: i64 = 1000;

impl Facts for Turn<'_> {
    fn look_up(&mut self, term: &Term) -> Outcome<Value> {
        let value = match term.op {
            Op::Tune(tune) => Some(Value::Number(self.army.tunes[tune])),
            Op::Param(param) => Some(self.group.frames[self.depth].params[param].clone()),
            Op::Memory(memory) => {
                return self.group.memory.get(&memory).cloned().ok_or(term.snag("{} has not been remembered"));
            }
            Op::Heard(message) => self.staff.intelligence.heard[message].1.map(place),
            Op::World(what) => self.of_the_world(what, &term.args)?,
            Op::We(what) => self.of_the_group(what, &term.args),
            Op::Each(what) => self.of_the_unit(what, &term.args)?,
            _ => None,
        };
        value.ok_or(term.snag(MISSING))
    }

    fn test(&mut self, term: &Term) -> Outcome {
        let holds = match term.op {
            Op::World(what) => self.is_so_of_the_world(what, &term.args),
            Op::We(what) => {
                let subject = std::mem::replace(&mut self.subject, self.captain);
                let holds = self.is_so_of_the_group(what, &term.args);
                self.subject = subject;
                holds
            }
            Op::Each(what) => self.is_so_of_the_unit(what, &term.args),
            _ => Ok(false),
        };
        term.is(holds?)
    }
}

fn place(cell: Cell) -> Value {
    Value::Place(cell.into())
}

fn enemy(spot: Spot) -> Target {
    Target { cell: spot.cell, enemy: Some(spot.id) }
}

impl Turn<'_> {
    /// The types that a term for enemies means to the subject.
    pub(super) fn enemies(&self, term: &Term) -> Kinds {
        let (roster, own) = (&self.knowledge.roster, self.subject.kind);
        match term.op {
            Op::Threats => roster[own].weak_to,
            Op::Prey => Kind::MOBILE.into_iter().filter(|&kind| roster[kind].weak_to.contains(own)).collect(),
            _ => term.kinds(),
        }
    }

    pub(super) fn cells(&mut self, term: &Term) -> Outcome<u32> {
        Ok(self.number(term)?.clamp(0, FURTHEST) as u32)
    }

    fn percent(&self, kind: Kind, health: u32) -> i64 {
        100 * i64::from(health) / i64::from(self.knowledge.roster[kind].health)
    }

    pub(super) fn sighting(&mut self, term: &Term) -> Outcome<Option<Sighting>> {
        Ok(self.target(term)?.enemy.map(|id| self.knowledge.sightings[usize::from(id)]))
    }

    pub(super) fn members(&self, kinds: Kinds) -> i64 {
        count(&self.census.by_type, kinds)
    }

    pub(super) fn unexplored(&mut self) -> Cell {
        self.staff.explorer.goal(self.knowledge, self.group.centre, &mut self.group.errand)
    }

    /// Of the enemies that the subject can hit, the one with the greatest worth. Of equals the nearest.
    fn in_range(&self, kinds: Kinds, worth: impl Fn(&Sighting, u32) -> i64) -> Option<Target> {
        let (knowledge, intelligence, unit, mut best) = (self.knowledge, &self.staff.intelligence, &self.subject, None);
        intelligence.enemies.each_within(unit.cell, knowledge.roster[unit.kind].range, kinds, |spot| {
            let id = usize::from(spot.id);
            let rank = (-worth(&knowledge.sightings[id], intelligence.doom[id]), unit.cell.spread(spot.cell), spot.id);
            if best.is_none_or(|(best, _)| rank < best) && knowledge.can_hit(unit, spot.cell) {
                best = Some((rank, *spot));
            }
        });
        best.map(|(_, spot)| enemy(spot))
    }

    /// The most of an enemy's striking power that a blow would take away. One that is already doomed comes last.
    pub(super) fn best_target(&self) -> Option<Target> {
        self.in_range(Kinds::ALL, |enemy, doom| {
            let (blow, power) =
                (self.knowledge.expected_damage(self.subject.kind, enemy), self.knowledge.roster[enemy.kind].damage);
            let left = enemy.health.saturating_sub(doom);
            if left == 0 { 0 } else { 1 + 1000 * i64::from(blow.min(left)) * i64::from(power) / i64::from(left) }
        })
    }

    fn of_the_world(&mut self, what: World, args: &[Term]) -> Outcome<Option<Value>> {
        let (knowledge, intelligence) = (self.knowledge, &self.staff.intelligence);
        let (terrain, number) = (&knowledge.terrain, |number: i64| Some(Value::Number(number)));
        let on_map = |cell| Some(place(terrain.clamp(cell)));
        Ok(match (what, args) {
            (World::Ours, [units]) => number(count(&intelligence.ours, units.kinds())),
            (World::EnemiesSeen, [enemies]) => number(count(&intelligence.seen, self.enemies(enemies))),
            (World::EnemiesInView, [enemies]) => number(count(&intelligence.in_view, self.enemies(enemies))),
            (World::Round, _) => number(knowledge.round.into()),
            (World::Hour, _) => number(((6 + 24 / ROUNDS_A_DAY * (knowledge.round - 1)) % 24).into()),
            (World::RoundsLeft, _) => number(i64::from(knowledge.round_limit) + 1 - i64::from(knowledge.round)),
            (World::Reserve, _) => number(knowledge.reserve.into()),
            (World::BaseHealth, _) => knowledge.base().and_then(|base| number(self.percent(base.kind, base.health))),
            (World::HealthOf, [enemy]) => self.sighting(enemy)?.and_then(|it| number(self.percent(it.kind, it.health))),
            (World::FruitAt, [at]) => number(knowledge.fruit(self.cell(at)?).into()),
            (World::Between, [a, b]) => number(self.cell(a)?.distance(self.cell(b)?).into()),
            (World::OurBase, _) => on_map(knowledge.home),
            (World::EnemyBase, _) => intelligence
                .enemy_base
                .map(|id| Value::Place(Target { cell: knowledge.sightings[usize::from(id)].cell, enemy: Some(id) })),
            (World::Centre, _) => on_map(terrain.centre()),
            (World::FarSide, _) => on_map(terrain.turn(knowledge.home)),
            (World::Spot, [across, down]) => {
                let along = |percent: u32, side: i16| (percent.min(100) * side as u32 / 100) as i16;
                on_map(Cell::new(
                    along(self.cells(across)?, terrain.width()),
                    along(self.cells(down)?, terrain.height()),
                ))
            }
            (World::Offset, [cells, Term { op: Op::Side(side), .. }, of]) => {
                let (cells, of) = (self.cells(cells)?, self.cell(of)?);
                on_map(self.offset(*side, cells, of))
            }
            (World::Toward, [cells, from, to]) => {
                let (steps, from, to) =
                    (self.cells(cells)?, terrain.open_near(self.cell(from)?), terrain.open_near(self.cell(to)?));
                on_map(self.staff.traffic.routes.walk(from, to, steps))
            }
            (World::Halfway, [a, b]) => Cell::centre([self.cell(a)?, self.cell(b)?]).and_then(on_map),
            _ => None,
        })
    }

    fn offset(&self, side: Side, cells: u32, of: Cell) -> Cell {
        let (home, far) = (self.knowledge.home, self.knowledge.terrain.turn(self.knowledge.home));
        let Cell { x, y } = if of == home { far - home } else { of - home };
        let way = match side {
            Side::Ahead => Cell::new(x, y),
            Side::Behind => Cell::new(-x, -y),
            Side::Left => Cell::new(y, -x),
            Side::Right => Cell::new(-y, x),
            Side::Around => self.subject.cell - of,
        };
        let along = |part: i16| (i32::from(part) * cells as i32 / way.distance(Cell::default()).max(1) as i32) as i16;
        of + Cell::new(along(way.x), along(way.y))
    }

    fn of_the_group(&mut self, what: We, args: &[Term]) -> Option<Value> {
        Some(match (what, args) {
            (We::Health, _) => Value::Number(self.census.health),
            (We::Count, [units]) => Value::Number(self.members(units.kinds())),
            (We::RoundsInStage, _) => {
                Value::Number(i64::from(self.knowledge.round) - i64::from(self.group.frames[self.depth].since))
            }
            (We::Group, [group]) => place(self.staff.intelligence.banners[group.index()].1?),
            _ => place(self.unexplored()),
        })
    }

    fn of_the_unit(&mut self, what: Each, args: &[Term]) -> Outcome<Option<Value>> {
        let (unit, knowledge) = (self.subject, self.knowledge);
        let (number, kinds) =
            (|number: i64| Ok(Some(Value::Number(number))), args.first().map_or(Kinds::ALL, |it| self.enemies(it)));
        let target = match (what, args) {
            (Each::Health, _) => return number(self.percent(unit.kind, unit.health)),
            (Each::DistanceTo, [to]) => return number(self.cell(to)?.distance(unit.cell).into()),
            (Each::EnemiesWithin, [_, cells]) => {
                let (range, mut found) = (self.cells(cells)?, 0);
                self.staff.intelligence.enemies.each_within(unit.cell, range, kinds, |_| found += 1);
                return number(found);
            }
            (Each::AlliesWithin, [cells]) => {
                let (range, mut found) = (self.cells(cells)?, 0);
                self.staff
                    .intelligence
                    .allies(knowledge)
                    .each_within(unit.cell, range, Kinds::MOBILE, |it| found += i64::from(it.id != unit.number));
                return number(found);
            }
            (Each::Nearest, _) => self.staff.intelligence.enemies.nearest(unit.cell, kinds, |_| true).map(enemy),
            (Each::LastSeen, _) => {
                self.staff.intelligence.remembered(knowledge).nearest(unit.cell, kinds, |_| true).map(enemy)
            }
            (Each::NearestInRange, _) => self.in_range(kinds, |_, _| 0),
            (Each::Weakest, _) => self.in_range(kinds, |enemy, _| -i64::from(enemy.health)),
            (Each::Strongest, _) => self.in_range(kinds, |enemy, _| enemy.health.into()),
            (Each::Best, _) => self.best_target(),
            (Each::NearestGround, [Term { op: Op::Ground(ground), .. }]) => {
                self.staff.intelligence.nearest_ground(knowledge, *ground, unit.cell).map(Target::from)
            }
            (Each::NearestAlly, _) => self
                .staff
                .intelligence
                .allies(knowledge)
                .nearest(unit.cell, kinds, |it| it.id != unit.number)
                .map(|it| it.cell.into()),
            _ => Some(unit.cell.into()),
        };
        Ok(target.map(Value::Place))
    }
}
