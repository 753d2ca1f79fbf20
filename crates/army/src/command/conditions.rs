//! Whether what a rule asks about the battle is so.

use ludarium_battlefield::groups::Spot;
use ludarium_battlefield::{Kinds, Trail};

use super::intelligence::count;
use super::turn::Turn;
use crate::evaluate::{Facts, Outcome};
use crate::term::{Each, Op, Term, We, World};

/// A base is under attack when an enemy is this near.
const ALARM: u32 = 10;
/// A group is under attack for so many rounds after a wound.
const SMARTING: u32 = 3;

impl Turn<'_> {
    pub(super) fn is_so_of_the_world(&mut self, what: World, args: &[Term]) -> Outcome<bool> {
        let (knowledge, intelligence) = (self.knowledge, &self.staff.intelligence);
        Ok(match (what, args) {
            (World::Night, _) => knowledge.sky.is_night,
            (World::Day, _) => !knowledge.sky.is_night,
            (World::Weather, [weather]) => weather.op == Op::Weather(knowledge.sky.weather),
            (World::BaseAttacked, _) => knowledge.base().is_some_and(|base| {
                knowledge.jammed_for > 0 || intelligence.enemies.any_within(base.cell, ALARM, Kinds::TROOPS)
            }),
            (World::AnyNear, [enemies, cells, at]) => {
                let (at, range) = (self.cell(at)?, self.cells(cells)?);
                self.staff.intelligence.enemies.any_within(at, range, self.enemies(enemies))
            }
            (World::BaseJammed, _) => knowledge.jammed_for > 0,
            (World::BaseTraining, _) => knowledge.training.is_some(),
            (World::InView, [enemies]) => count(&intelligence.in_view, self.enemies(enemies)) > 0,
            (World::GroupHas, [group, how, number, units]) => {
                how.compares(count(&intelligence.banners[group.index()].0, units.kinds()), self.number(number)?)
            }
            (World::GroundAt, [at, ground]) => ground.op == Op::Ground(knowledge.terrain.ground(self.cell(at)?)),
            (World::CanSee, [at]) => knowledge.in_view.contains(self.cell(at)?),
            (World::IsMoving, [enemy]) => {
                self.sighting(enemy)?.is_some_and(|it| it.trail == Trail::InView && it.is_stepping)
            }
            _ => false,
        })
    }

    pub(super) fn is_so_of_the_group(&mut self, what: We, args: &[Term]) -> Outcome<bool> {
        let (round, sees) =
            (self.knowledge.round, |turn: &Self, enemies| count(&turn.group.sees, turn.enemies(enemies)));
        Ok(match (what, args) {
            (We::See, [enemies]) => sees(self, enemies) > 0,
            (We::SeeSoMany, [how, number, enemies]) => how.compares(sees(self, enemies), self.number(number)?),
            (We::HaveSeen, [enemies, rounds]) => {
                let last = self.enemies(enemies).iter().map(|kind| self.group.last_saw[kind as usize]).max();
                i64::from(round - last.unwrap_or(0)) < self.number(rounds)?.max(1)
            }
            (We::AreAt, [at]) => {
                let (cell, slack) = (
                    self.knowledge.terrain.open_near(self.cell(at)?),
                    1 + self.group.soldiers.len().isqrt() as u32 / 2,
                );
                cell.distance(self.group.centre) <= slack || self.group.drill.has_reached(cell, round)
            }
            (We::AreWithin, [cells, at]) => self.cell(at)?.distance(self.group.centre) <= self.cells(cells)?,
            (We::AreFormed, [shape]) => {
                let figure = self.figure(shape)?;
                self.group.drill.is_formed_as(&figure, &self.group.soldiers, round)
            }
            (We::AreAttacked, _) => self.is_recent(self.census.hurt, SMARTING),
            (We::AreHurt, _) => self.census.health < 100,
            (We::AreOutnumbered, _) => count(&self.group.sees, Kinds::MOBILE) > self.group.soldiers.len() as i64,
            (We::Have, [how, number, units]) => how.compares(self.members(units.kinds()), self.number(number)?),
            (We::HaveAny, [units]) => self.members(units.kinds()) > 0,
            (We::Heard | We::JustHeard, [message]) => {
                let (last, _) = self.staff.intelligence.heard[message.index()];
                last > self.group.forgot.get(&message.index()).copied().unwrap_or(0)
                    && (what == We::Heard || last == round)
            }
            (We::Know, [value]) => self.value(value).is_ok(),
            _ => false,
        })
    }

    pub(super) fn is_so_of_the_unit(&mut self, what: Each, args: &[Term]) -> Outcome<bool> {
        let unit = self.subject;
        Ok(match (what, args) {
            (Each::AnyInRange, [enemies]) => {
                let (range, is_hit) =
                    (self.knowledge.roster[unit.kind].range, |it: &Spot| self.knowledge.can_hit(&unit, it.cell));
                self.staff.intelligence.enemies.any_such_within(unit.cell, range, self.enemies(enemies), is_hit)
            }
            (Each::AnyWithin, [enemies, cells]) => {
                let range = self.cells(cells)?;
                self.staff.intelligence.enemies.any_within(unit.cell, range, self.enemies(enemies))
            }
            (Each::IsHurt, _) => unit.health < self.knowledge.roster[unit.kind].health,
            (Each::Is, [kind]) => kind.kinds().contains(unit.kind),
            (Each::IsHidden, _) => unit.is_hidden,
            (Each::IsOn, [ground]) => ground.op == Op::Ground(self.knowledge.terrain.ground(unit.cell)),
            (Each::IsAt, [at]) => self.cell(at)? == unit.cell,
            (Each::IsAttacked, _) => self.is_recent(self.staff.intelligence.wounds[usize::from(unit.number)].1, 1),
            (Each::IsMoving, _) => unit.step.is_some(),
            _ => false,
        })
    }

    fn is_recent(&self, hurt: u32, rounds: u32) -> bool {
        hurt > 0 && self.knowledge.round - hurt < rounds
    }
}
