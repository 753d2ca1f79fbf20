//! The third phase of a round: all attacks at once.

use crate::battlefield::{Draw, NOBODY};
use crate::{Battlefield, Cell, Deed, Ground, Impossible, Kind, Order, Unit};

impl Battlefield {
    pub(crate) fn fight(&mut self) {
        let mut hits = Vec::new();
        for side in 0..2 {
            let is_attacking =
                |unit: &u32| matches!(self.units[*unit as usize].order, Order::Attack(_) | Order::AttackCell(_));
            let attackers: Vec<_> = self.armies[side].living.iter().copied().filter(is_attacking).collect();
            if !attackers.is_empty() {
                self.look_around(side);
            }
            for attacker in attackers {
                let deed = self.attack(&self.units[attacker as usize]).unwrap_or_else(Deed::Failed);
                let unit = &mut self.units[attacker as usize];
                unit.deed = deed;
                if let Deed::Attacked { target: Some(target), damage, .. } = deed {
                    hits.push((side, unit.kind, target as usize, damage));
                }
            }
        }
        for &(side, kind, target, damage) in &hits {
            let target = &mut self.units[target];
            target.health = target.health.saturating_sub(damage);
            self.armies[side].tally.damage[kind as usize][target.kind as usize] += u64::from(damage);
        }
        if hits.iter().any(|&(_, _, target, _)| self.units[target].health == 0) {
            self.bury();
        }
    }

    fn attack(&self, unit: &Unit) -> Result<Deed, Impossible> {
        if self.terrain.ground(unit.cell) == Ground::River {
            return Err(Impossible::InWater);
        }
        let cell = self.aim(unit).ok_or(Impossible::NotInView)?;
        if unit.cell.distance(cell) > self.roster[unit.kind].range {
            return Err(Impossible::OutOfRange);
        }
        if !self.terrain.is_line_clear(unit.cell, cell) {
            return Err(Impossible::MountainInTheWay);
        }
        let target = self.occupant(cell).filter(|target| target.side != unit.side);
        let damage = target.filter(|it| self.hits(unit, it)).map_or(0, |it| self.roster.damage(unit.kind, it.kind));
        Ok(Deed::Attacked { cell, target: target.map(|_| self.occupants[self.terrain.index(cell)]), damage })
    }

    /// The cell that an order names, if the army has what it names in view.
    fn aim(&self, unit: &Unit) -> Option<Cell> {
        let side = usize::from(unit.side);
        match unit.order {
            Order::Attack(alias) => {
                let target = &self.units[*self.armies[side].aliases.get(usize::from(alias))? as usize];
                (target.health > 0 && self.is_in_view(target)).then_some(target.cell)
            }
            Order::AttackCell(cell) if self.terrain.is_open(cell) => {
                self.armies[side].knowledge.in_view.contains(self.terrain.in_frame(side, cell)).then_some(cell)
            }
            _ => None,
        }
    }

    fn hits(&self, unit: &Unit, target: &Unit) -> bool {
        let [own, theirs] = [unit, target].map(|it| self.roster[it.kind].move_cost);
        unit.kind == Kind::Base || !target.is_on_the_move() || self.lots(Draw::Hit, unit).below(own + theirs) < theirs
    }

    fn bury(&mut self) {
        let is_dead = |unit: &mut u32| self.units[*unit as usize].health == 0;
        let dead: Vec<_> = self.armies.iter_mut().flat_map(|army| army.living.extract_if(.., is_dead)).collect();
        // Those who fall together still see each other fall.
        dead.iter().for_each(|&unit| self.witness_death(unit));
        for unit in dead.into_iter().map(|unit| &self.units[unit as usize]) {
            self.armies[usize::from(unit.side)].tally.lost[unit.kind as usize] += 1;
            self.occupants[self.terrain.index(unit.cell)] = NOBODY;
        }
    }
}
