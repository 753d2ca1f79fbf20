//! One bot's turn.

use ludarium_core::bits;
use ludarium_core::random::Stream;

use crate::Settings;
use crate::bot::{Body, Diet, FULL, Papers, cap};
use crate::command::*;
use crate::field::{Cells, Content, DOWN, Mark};

const MOST_COMMANDS: u32 = 15;
const COST_OF_A_CHILD: i32 = 150;

/// What a bot's row gives it in one season.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    light: i32,
    minerals: i32,
}

impl Row {
    pub(crate) fn all(settings: &Settings, season: usize) -> Vec<Self> {
        let minerals =
            |y: u32| if settings.depth_minerals { (y * 6 / settings.height).saturating_sub(2) as i32 } else { 0 };
        (0..settings.height).map(|y| Self { light: settings.light(season, y), minerals: minerals(y) }).collect()
    }
}

/// What has happened, counted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Events {
    pub(crate) bot_turns: u64,
    pub(crate) births: u64,
    pub(crate) kills: u64,
    /// The latest turn in which a bot ran.
    pub(crate) last_active: u64,
}

impl Events {
    pub(crate) fn add(&mut self, more: Self) {
        self.bot_turns += more.bot_turns;
        self.births += more.births;
        self.kills += more.kills;
        self.last_active = self.last_active.max(more.last_active);
    }
}

/// The surroundings that the bots of one strip share in one turn.
pub(crate) struct Water<'a> {
    pub(crate) cells: Cells<'a>,
    pub(crate) settings: &'a Settings,
    pub(crate) rows: &'a [Row],
    pub(crate) turn: u64,
    pub(crate) stream: Stream,
    pub(crate) events: Events,
}

/// The bot whose turn it is. Its most used figures are kept here, and written back when the turn ends.
struct Actor<'a, 'w> {
    water: &'a mut Water<'w>,
    at: usize,
    y: usize,
    energy: i32,
    minerals: i32,
    counter: u32,
    direction: u8,
}

/// The bot is gone, and does nothing more.
struct Dead;

type Lives = Result<(), Dead>;

impl Water<'_> {
    /// Runs the bot in cell `at`, which is in row `y`.
    #[inline(always)]
    pub(crate) fn run_bot(&mut self, at: usize, y: usize) {
        self.events.bot_turns += 1;
        self.cells.set_mark(at, Mark::bot_after(self.turn));
        let Body { energy, minerals, counter, direction, .. } = *self.cells.body(at);
        let (energy, minerals, counter) = (energy.into(), minerals.into(), counter.into());
        let mut actor = Actor { water: self, at, y, energy, minerals, counter, direction };
        if actor.run_commands().and_then(|()| actor.keep_house()).is_ok() {
            let Actor { at, energy, minerals, counter, direction, .. } = actor;
            let body = self.cells.body(at);
            (body.energy, body.minerals, body.counter, body.direction) =
                (energy as i16, minerals as i16, counter as u8 % 64, direction);
        }
    }

    /// Gives the child half of the parent's energy and minerals, and returns the rest. None if the parent dies instead.
    ///
    /// It is kept out of line, which leaves the loop over commands its registers.
    #[inline(never)]
    fn bear_child(
        &mut self,
        at: usize,
        facing: u8,
        (energy, minerals): (i32, i32),
        bonded: bool,
    ) -> Option<(i32, i32)> {
        let Self { cells, stream, events, turn, .. } = self;
        let empty =
            (0..8).fold(0u8, |empty, way| empty | u8::from(cells.mark(cells.neighbour(at, way)) == Mark::EMPTY) << way);
        if empty == 0 || energy <= 0 {
            return None;
        }
        let way = (facing + empty.rotate_right(facing.into()).trailing_zeros() as u8) % 8;
        let (cradle, parent) = (cells.neighbour(at, way), cells.body(at));
        parent.bonds |= u8::from(bonded) << way;
        let child = Body {
            colour: parent.colour,
            energy: (energy / 2) as i16,
            minerals: (minerals / 2) as i16,
            counter: 0,
            direction: stream.below(8) as u8,
            bonds: u8::from(bonded) << (way ^ 4),
        };
        let (genome, papers) = (*cells.genome(at), Papers { born: *turn as u32, ..*cells.papers(at) });
        cells.put(cradle, Mark::bot_after(*turn), child, genome, papers);
        if stream.below(4) == 0 {
            cells.genome(cradle).mutate(stream);
        }
        events.births += 1;
        if child.energy == 0 {
            cells.remove(cradle, Mark::ORGANICS);
        }
        Some((energy - energy / 2, minerals - minerals / 2))
    }
}

impl Actor<'_, '_> {
    #[inline(always)]
    fn run_commands(&mut self) -> Lives {
        let mut actions = self.water.settings.actions;
        let mut commands = MOST_COMMANDS;
        loop {
            let (genome, mut counter) = (&*self.water.cells.genome(self.at), self.counter % 64);
            let mut gene = genome.at(counter);
            // Most genes that run are jumps, and this is cheaper than the table below.
            while is_jump(gene) {
                (counter, commands) = ((counter + u32::from(gene)) % 64, commands - 1);
                if commands == 0 {
                    self.counter = counter;
                    return Ok(());
                }
                gene = genome.at(counter);
            }
            self.counter = counter;
            match gene {
                PHOTOSYNTHESISE => self.photosynthesise()?,
                MOVE | MOVE_TO => self.step(gene),
                EAT | EAT_TO => self.eat(gene)?,
                BURN_MINERALS => self.burn_minerals(),
                ATTACK_GENES => self.attack_genes()?,
                DIVIDE | DIVIDE_BONDED => {
                    self.counter += 1;
                    return self.divide(gene == DIVIDE_BONDED);
                }
                MUTATE => {
                    self.counter += 1;
                    self.mutate(self.at);
                    break;
                }
                TURN | TURN_TO => {
                    self.turn(gene);
                    self.counter += 2;
                }
                LEVEL_OUT => {
                    (self.direction, self.counter) = ([7, 3][self.water.stream.below(2) as usize], self.counter + 1)
                }
                LOOK | LOOK_TO => _ = self.look(gene),
                SHARE | SHARE_TO | SHARE_2 | SHARE_TO_2 => {
                    self.pass_on(gene, |own, its| ((own + its + 1) >> 1, (own + its) >> 1))
                }
                GIVE | GIVE_TO | GIVE_2 | GIVE_TO_2 => {
                    self.pass_on(gene, |own, its| (own - own / 4, cap(its + own / 4)))
                }
                IF_HIGH => {
                    self.counter += 3 - u32::from(self.y < usize::from(self.gene(1)) * self.water.rows.len() / 64)
                }
                IF_ENERGY_BELOW => self.counter += 3 - u32::from(self.energy < i32::from(self.gene(1)) * 15),
                IF_MINERALS_BELOW => self.counter += 3 - u32::from(self.minerals < i32::from(self.gene(1)) * 15),
                IF_LIGHT => self.counter += 2 - u32::from(self.row().light > 0),
                IF_BONDED => self.counter += 2 - u32::from(self.body().bonds != 0),
                _ => unreachable!("any other gene is a jump"),
            }
            (actions, commands) = (actions - u32::from(is_action(gene)), commands - 1);
            if actions == 0 || commands == 0 {
                break;
            }
        }
        Ok(())
    }

    /// What follows the commands in every turn.
    #[inline(always)]
    fn keep_house(&mut self) -> Lives {
        let settings = self.water.settings;
        if self.body().bonds != 0 {
            self.pool();
        }
        if self.energy == FULL && settings.auto_divide {
            self.divide(false)?;
        }
        self.pay(settings.upkeep)?;
        self.minerals = cap(self.minerals + self.row().minerals);
        if self.y < settings.radiation_rows as usize {
            self.mutate(self.at);
        }
        Ok(())
    }

    #[inline(always)]
    fn photosynthesise(&mut self) -> Lives {
        self.counter += 1;
        let light = self.row().light;
        if light <= 0 {
            return self.pay(-light);
        }
        self.energy = cap(self.energy + light);
        self.body().colour.tint(Diet::Light);
        Ok(())
    }

    #[inline(always)]
    fn step(&mut self, gene: u8) {
        let (target, content) = self.look(gene);
        if content == Content::Empty && self.body().bonds == 0 {
            let (cells, from) = (&mut self.water.cells, self.at);
            let (body, genome, papers) = (*cells.body(from), *cells.genome(from), *cells.papers(from));
            cells.put(target, Mark::bot_after(self.water.turn), body, genome, papers);
            cells.set_mark(from, Mark::EMPTY);
            (self.at, self.y) = (target, self.y.wrapping_add_signed(DOWN[usize::from(self.direction % 8)]));
        }
    }

    #[inline(always)]
    fn eat(&mut self, gene: u8) -> Lives {
        match self.aim(gene) {
            (target, Content::Bot) => self.fight(target)?,
            (target, Content::Organics) => {
                (self.energy, self.minerals) = (cap(self.energy + 100), cap(self.minerals + 150));
                self.water.cells.set_mark(target, Mark::EMPTY);
            }
            _ => return Ok(()),
        }
        self.body().colour.tint(Diet::Prey);
        Ok(())
    }

    /// A victim's minerals are its shell, and an attacker too weak to break it is eaten instead.
    #[inline(always)]
    fn fight(&mut self, target: usize) -> Lives {
        self.water.events.kills += 1;
        let victim = self.water.cells.body(target);
        let (energy, minerals) = (i32::from(victim.energy), i32::from(victim.minerals));
        let shell = (minerals - self.minerals).max(0);
        if self.energy <= 2 * shell {
            (victim.energy, victim.minerals) =
                (cap(energy + 100 + self.energy / 2) as i16, (shell - self.energy / 2) as i16);
            victim.colour.tint(Diet::Prey);
            return self.die(Mark::EMPTY);
        }
        self.energy = cap(self.energy - 2 * shell + 100 + energy / 2);
        self.minerals = cap((self.minerals - minerals).max(0) + minerals / 2);
        self.water.cells.remove(target, Mark::EMPTY);
        Ok(())
    }

    /// `split` turns the actor's and the target's amounts into their new ones.
    #[inline(always)]
    fn pass_on(&mut self, gene: u8, split: impl Fn(i32, i32) -> (i32, i32)) {
        if let (target, Content::Bot) = self.aim(gene) {
            let other = self.water.cells.body(target);
            let (energy, minerals) =
                (split(self.energy, other.energy.into()), split(self.minerals, other.minerals.into()));
            (self.energy, self.minerals, other.energy, other.minerals) =
                (energy.0, minerals.0, energy.1 as i16, minerals.1 as i16);
        }
    }

    #[inline(always)]
    fn burn_minerals(&mut self) {
        let burnt = self.minerals.min(100);
        (self.counter, self.minerals, self.energy) =
            (self.counter + 1, self.minerals - burnt, cap(self.energy + 4 * burnt));
        if burnt > 0 {
            self.body().colour.tint(Diet::Minerals);
        }
    }

    #[inline(always)]
    fn attack_genes(&mut self) -> Lives {
        self.counter += 1;
        let target = self.water.cells.neighbour(self.at, self.direction);
        if self.water.cells.mark(target).content() == Content::Bot {
            self.pay(10)?;
            self.mutate(target);
        }
        Ok(())
    }

    #[inline(always)]
    fn divide(&mut self, bonded: bool) -> Lives {
        let kept =
            self.water.bear_child(self.at, self.direction, (self.energy - COST_OF_A_CHILD, self.minerals), bonded);
        let Some(kept) = kept else { return self.die(Mark::ORGANICS) };
        (self.energy, self.minerals) = kept;
        Ok(())
    }

    /// Levels energy and minerals with the bonded neighbours, and keeps the remainders.
    #[inline(always)]
    fn pool(&mut self) {
        let (bonds, at, cells) = (self.body().bonds, self.at, &mut self.water.cells);
        let (mut energy, mut minerals, mut others) = (self.energy, self.minerals, 0);
        for way in bits(bonds.into()) {
            let other = cells.body(cells.neighbour(at, way as u8));
            (energy, minerals, others) =
                (energy + i32::from(other.energy), minerals + i32::from(other.minerals), others + 1);
        }
        let (energy_each, minerals_each) = (energy / (others + 1), minerals / (others + 1));
        for way in bits(bonds.into()) {
            let other = cells.body(cells.neighbour(at, way as u8));
            (other.energy, other.minerals) = (energy_each as i16, minerals_each as i16);
        }
        (self.energy, self.minerals) = (cap(energy - others * energy_each), cap(minerals - others * minerals_each));
    }

    #[inline(always)]
    fn turn(&mut self, gene: u8) {
        self.direction = (self.direction * u8::from(is_relative(gene)) + self.gene(1)) % 8;
    }

    /// Turns, and adds to the counter by what is there.
    #[inline(always)]
    fn aim(&mut self, gene: u8) -> (usize, Content) {
        self.turn(gene);
        let target = self.water.cells.neighbour(self.at, self.direction);
        let content = self.water.cells.mark(target).content();
        self.counter += 2 + content as u32;
        (target, content)
    }

    /// Like `aim`, but it also tells kin from strangers.
    #[inline(always)]
    fn look(&mut self, gene: u8) -> (usize, Content) {
        let ((target, content), cells) = (self.aim(gene), &mut self.water.cells);
        self.counter += u32::from(content == Content::Bot && { *cells.genome(target) }.is_kin(cells.genome(self.at)));
        (target, content)
    }

    #[inline(always)]
    fn pay(&mut self, energy: i32) -> Lives {
        self.energy -= energy;
        if self.energy > 0 { Ok(()) } else { self.die(Mark::ORGANICS) }
    }

    #[inline(always)]
    fn die(&mut self, leaving: Mark) -> Lives {
        self.water.cells.remove(self.at, leaving);
        Err(Dead)
    }

    #[inline(always)]
    fn mutate(&mut self, bot: usize) {
        self.water.cells.genome(bot).mutate(&mut self.water.stream);
    }

    /// The gene this far after the counter.
    #[inline(always)]
    fn gene(&mut self, ahead: u32) -> u8 {
        self.water.cells.genome(self.at).at(self.counter + ahead)
    }

    #[inline(always)]
    fn body(&mut self) -> &mut Body {
        self.water.cells.body(self.at)
    }

    #[inline(always)]
    fn row(&self) -> Row {
        self.water.rows[self.y]
    }
}
