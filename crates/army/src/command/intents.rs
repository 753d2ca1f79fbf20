//! The actions that each unit does by itself.

use ludarium_battlefield::groups::{Intent, Spot};
use ludarium_battlefield::{Cell, Ground, Kinds, Order, Trail};

use super::turn::Turn;
use crate::evaluate::{Facts, Outcome, Target};
use crate::term::{Action, Term};

const OUT_OF_REACH: &str = "it cannot hit {} from where it stands";

impl Turn<'_> {
    /// For the subject.
    pub(super) fn intent(&mut self, action: Action, term: &Term) -> Outcome<Intent> {
        let (unit, knowledge) = (self.subject, self.knowledge);
        let Some(place) = term.args.first() else {
            return Ok(match action {
                Action::Explore => Intent::Go(self.staff.explorer.goal_of(knowledge, &unit)),
                Action::Hold => self.fight_back().unwrap_or(Intent::Stay),
                _ => Intent::Stay,
            });
        };
        let (target, terrain) = (self.target(place)?, &knowledge.terrain);
        let (cell, lacks) = (target.cell, |cause| Err(place.snag(cause)));
        match action {
            Action::Attack => self.strike(target).ok_or(place.snag(OUT_OF_REACH)),
            Action::Charge => Ok(self
                .strike(target)
                .unwrap_or_else(|| Intent::Go(knowledge.approach(&unit, terrain.open_near(cell))))),
            Action::Shoot if knowledge.can_hit(&unit, cell) => Ok(Intent::Do(Order::AttackCell(cell))),
            Action::Shoot => lacks(OUT_OF_REACH),
            Action::Flee => self.way_from(cell).map(Intent::Go).ok_or(place.snag("it has no room to flee from {}")),
            Action::Hide if terrain.ground(cell) != Ground::Grass => lacks("{} is not grass"),
            Action::Eat if unit.health >= knowledge.roster[unit.kind].health => lacks("it is not hurt"),
            Action::Eat if knowledge.fruit(cell) == 0 => lacks("there is no fruit at {}"),
            Action::Eat if cell == unit.cell => Ok(Intent::Do(Order::Eat)),
            Action::Swap => {
                let is_beside = |it: &Spot| it.cell == cell && cell.distance(unit.cell) == 1;
                let ally =
                    self.staff.intelligence.allies(knowledge).nearest(cell, Kinds::MOBILE, |_| true).filter(is_beside);
                ally.and(unit.cell.bearing(cell))
                    .map(|way| Intent::Do(Order::Swap(way)))
                    .ok_or(place.snag("{} is no ally next to it"))
            }
            _ => Ok(Intent::Go(terrain.open_near(cell))),
        }
    }

    /// A blow at that enemy, or at whichever is in view in that cell, if the subject can hit it.
    fn strike(&mut self, Target { cell, enemy }: Target) -> Option<Intent> {
        let (knowledge, intelligence) = (self.knowledge, &mut self.staff.intelligence);
        let there = || intelligence.enemies.nearest(cell, Kinds::ALL, |_| true).filter(|it| it.cell == cell);
        let id = enemy.or_else(|| knowledge.can_hit(&self.subject, cell).then(there).flatten().map(|it| it.id))?;
        let enemy = knowledge.sightings[usize::from(id)];
        (enemy.trail == Trail::InView && knowledge.can_hit(&self.subject, enemy.cell)).then(|| {
            let doom = &mut intelligence.doom[usize::from(id)];
            *doom = doom.saturating_add(knowledge.expected_damage(self.subject.kind, &enemy));
            Intent::Do(Order::Attack(id))
        })
    }

    pub(super) fn fight_back(&mut self) -> Option<Intent> {
        self.best_target().and_then(|target| self.strike(target))
    }

    /// The neighbouring cell that is furthest from danger. A step that is under way is kept if it leads away at all.
    fn way_from(&self, danger: Cell) -> Option<Cell> {
        let (unit, terrain) = (self.subject, &self.knowledge.terrain);
        let away = terrain.exits(unit.cell).filter(|&way| (unit.cell + way).spread(danger) > unit.cell.spread(danger));
        let worth = |way| {
            let (next, is_begun) = (unit.cell + way, unit.step.is_some_and(|step| step.direction == way));
            (
                is_begun,
                terrain.ground(next) != Ground::River,
                next.distance(danger),
                terrain.exits(next).count() > 5,
                next.spread(danger),
            )
        };
        away.max_by_key(|&way| worth(way)).map(|way| unit.cell + way)
    }
}
