//! Fitting a shape to the ground.

use crate::{Cell, Knowledge};

/// The free cells that one displaced place chooses among.
const MOST_CHOICES: usize = 128;

/// Moves each of `cells` that cannot be stood on, or is a long way round from the anchor, to a free cell on the anchor's
/// side of things. False if none had to move.
pub(super) fn pour(knowledge: &Knowledge, anchor: Cell, cells: &mut [Cell]) -> bool {
    let (terrain, base) = (&*knowledge.terrain, knowledge.base().map(|base| base.cell));
    // A cell beside the base is left free for recruits.
    let gate = base.filter(|_| knowledge.reserve > 0 || knowledge.training.is_some());
    let kept_clear = [base, gate.and_then(|base| Some(base + terrain.exits(base).last()?))];
    let is_plain = |cell: Cell| {
        terrain.contains(cell) && !terrain.has_mountain_between(anchor, cell) && !kept_clear.contains(&Some(cell))
    };
    if cells.iter().all(|&cell| is_plain(cell)) {
        return false;
    }
    let allowance = |cell: Cell| anchor.distance(cell) * 5 / 4 + 1;
    let furthest = cells.iter().filter(|&&it| terrain.is_open(it) && !is_plain(it)).map(|&it| allowance(it)).max();

    // Outward from the anchor, until the doubtful cells are settled and there is a choice of free ones.
    let (mut steps, mut reached, mut done) = (vec![0; terrain.area()], vec![anchor], 0);
    steps[terrain.index(anchor)] = 1u16;
    while let Some(&cell) = reached.get(done) {
        let here = steps[terrain.index(cell)];
        if u32::from(here) > furthest.unwrap_or(0) && reached.len() > 3 * cells.len() {
            break;
        }
        for next in terrain.exits(cell).map(|way| cell + way) {
            if steps[terrain.index(next)] == 0 {
                steps[terrain.index(next)] = here.saturating_add(1);
                reached.push(next);
            }
        }
        done += 1;
    }

    let is_handy =
        |cell| terrain.is_open(cell) && (1..=allowance(cell) + 1).contains(&steps[terrain.index(cell)].into());
    let (kept, mut spilt): (Vec<_>, Vec<_>) = (0..cells.len())
        .partition(|&it| !kept_clear.contains(&Some(cells[it])) && (is_plain(cells[it]) || is_handy(cells[it])));
    kept.iter()
        .map(|&place| cells[place])
        .chain(kept_clear.into_iter().flatten())
        .for_each(|taken| steps[terrain.index(taken)] = 0);
    let mut free = reached.into_iter().filter(|&cell| steps[terrain.index(cell)] != 0);
    let mut choice: Vec<_> = free.by_ref().take((2 * spilt.len()).min(MOST_CHOICES)).collect();
    spilt.sort_by_key(|&place| cells[place].spread(anchor));
    for &place in &spilt {
        choice.extend(free.next());
        let nearest = (0..choice.len()).min_by_key(|&it| choice[it].spread(cells[place]));
        cells[place] = nearest.map_or(anchor, |nearest| choice.swap_remove(nearest));
    }
    !spilt.is_empty()
}
