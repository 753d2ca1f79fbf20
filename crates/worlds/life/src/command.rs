//! The genes that are commands. Any other is a jump by its own value.
//!
//! A command that aims has two genes: one turns from the bot's direction, and one (`_TO`) names a direction outright.

pub(crate) const TURN: u8 = 23;
pub(crate) const TURN_TO: u8 = 24;
pub(crate) const PHOTOSYNTHESISE: u8 = 25;
pub(crate) const MOVE: u8 = 26;
pub(crate) const MOVE_TO: u8 = 27;
pub(crate) const EAT: u8 = 28;
pub(crate) const EAT_TO: u8 = 29;
pub(crate) const LOOK: u8 = 30;
pub(crate) const LOOK_TO: u8 = 31;
pub(crate) const SHARE: u8 = 32;
pub(crate) const SHARE_TO: u8 = 33;
pub(crate) const GIVE: u8 = 34;
pub(crate) const GIVE_TO: u8 = 35;
pub(crate) const LEVEL_OUT: u8 = 36;
pub(crate) const IF_HIGH: u8 = 37;
pub(crate) const IF_ENERGY_BELOW: u8 = 38;
pub(crate) const IF_MINERALS_BELOW: u8 = 39;
pub(crate) const DIVIDE_BONDED: u8 = 40;
pub(crate) const DIVIDE: u8 = 41;
pub(crate) const SHARE_2: u8 = 42;
pub(crate) const IF_LIGHT: u8 = 43;
pub(crate) const IF_BONDED: u8 = 46;
pub(crate) const BURN_MINERALS: u8 = 47;
pub(crate) const MUTATE: u8 = 48;
pub(crate) const ATTACK_GENES: u8 = 49;
pub(crate) const GIVE_2: u8 = 50;
pub(crate) const SHARE_TO_2: u8 = 51;
pub(crate) const GIVE_TO_2: u8 = 52;

/// As a genome file spells them.
pub(crate) const NAMES: [(u8, &str); 28] = [
    (TURN, "turn"),
    (TURN_TO, "turn-to"),
    (PHOTOSYNTHESISE, "photosynthesise"),
    (MOVE, "move"),
    (MOVE_TO, "move-to"),
    (EAT, "eat"),
    (EAT_TO, "eat-to"),
    (LOOK, "look"),
    (LOOK_TO, "look-to"),
    (SHARE, "share"),
    (SHARE_TO, "share-to"),
    (GIVE, "give"),
    (GIVE_TO, "give-to"),
    (LEVEL_OUT, "level-out"),
    (IF_HIGH, "if-high"),
    (IF_ENERGY_BELOW, "if-energy-below"),
    (IF_MINERALS_BELOW, "if-minerals-below"),
    (DIVIDE_BONDED, "divide-bonded"),
    (DIVIDE, "divide"),
    (SHARE_2, "share-2"),
    (IF_LIGHT, "if-light"),
    (IF_BONDED, "if-bonded"),
    (BURN_MINERALS, "burn-minerals"),
    (MUTATE, "mutate"),
    (ATTACK_GENES, "attack-genes"),
    (GIVE_2, "give-2"),
    (SHARE_TO_2, "share-to-2"),
    (GIVE_TO_2, "give-to-2"),
];

#[inline]
pub(crate) fn is_jump(gene: u8) -> bool {
    const COMMANDS: u64 = {
        let (mut commands, mut index) = (0, 0);
        while index < NAMES.len() {
            commands |= 1 << NAMES[index].0;
            index += 1;
        }
        commands
    };
    COMMANDS >> (gene % 64) & 1 == 0
}

#[inline]
pub(crate) fn is_action(gene: u8) -> bool {
    const ACTIONS: u64 = 1 << PHOTOSYNTHESISE
        | 1 << MOVE
        | 1 << MOVE_TO
        | 1 << EAT
        | 1 << EAT_TO
        | 1 << BURN_MINERALS
        | 1 << ATTACK_GENES;
    ACTIONS >> (gene % 64) & 1 == 1
}

#[inline]
pub(crate) fn is_relative(gene: u8) -> bool {
    const RELATIVE: u64 =
        1 << TURN | 1 << MOVE | 1 << EAT | 1 << LOOK | 1 << SHARE | 1 << SHARE_2 | 1 << GIVE | 1 << GIVE_2;
    RELATIVE >> (gene % 64) & 1 == 1
}
