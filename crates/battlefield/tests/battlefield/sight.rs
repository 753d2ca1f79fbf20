use ludarium_core::random::Stream;

use crate::*;

/// Walks the line in steps so fine that they meet every cell and every corner on it.
fn is_clear_by_walking(terrain: &Terrain, from: Cell, to: Cell) -> bool {
    let [x, y] = [to.x - from.x, to.y - from.y].map(i32::from);
    let parts = 4 * x.abs().max(1) * y.abs().max(1);
    (0..=parts).all(|part| {
        let at = [(from.x, x), (from.y, y)].map(|(start, length)| i32::from(start) * parts + length * part + parts / 2);
        let cell = Cell::new((at[0] / parts) as i16, (at[1] / parts) as i16);
        let is_mountain = |left: i16, up: i16| !terrain.is_open(cell - Cell::new(left, up));
        match at.map(|along| along % parts == 0) {
            [false, false] => !is_mountain(0, 0),
            [true, true] => !(is_mountain(0, 0) && is_mountain(1, 1) || is_mountain(0, 1) && is_mountain(1, 0)),
            _ => true,
        }
    })
}

#[test]
fn views_and_shots_agree_with_walking_the_line_from_either_end() {
    for seed in 0..40 {
        let mut stream = Stream::new(seed);
        let share = [0.03, 0.1, 0.3, 0.5][seed as usize % 4];
        let ground = (0..100 * 24).map(|_| if stream.chance(share) { Ground::Mountain } else { Ground::Plain });
        let terrain = Terrain::new(100, ground.collect());
        let mut open: Vec<_> = terrain.cells().filter(|&cell| terrain.is_open(cell)).collect();
        stream.shuffle(&mut open);
        let mut scenario = Scenario::open();
        scenario.scout.prowess.sight = 1 + stream.below(31);
        let field =
            deploy(scenario.clone(), terrain.clone(), [0, 1].map(|side| vec![(open[side], Kind::Scout)]), None, 1);
        for (side, &cell) in open.iter().flat_map(|cell| [(0, cell), (1, cell)]) {
            let (eye, is_clear) = (open[side], is_clear_by_walking(&terrain, open[side], cell));
            let is_seen = knowledge(&field, side).in_view.contains(field.terrain().in_frame(side, cell));
            assert_eq!(is_seen, is_clear && eye.distance(cell) <= scenario.scout.sight, "{seed} {eye:?} {cell:?}");
            assert_eq!([terrain.is_line_clear(eye, cell), terrain.is_line_clear(cell, eye)], [is_clear; 2]);
        }
    }
}
