//! What `master` plays while it knows no winning move.
//!
//! It wants one region that it will solve before its opponent can, and none other that is hard. So it cuts up all but the
//! largest, and takes from that as little as it can.

use ludarium_core::random::Stream;

use crate::part::Part;

use crate::{Board, Cram, Domino};

/// In a region with more cells, one move is as good as another.
const FAR_OFF: usize = 150;
/// How many places are compared.
const SAMPLE: usize = 16;

/// There must be a part.
pub(crate) fn steer(game: &Cram, parts: &[Part], stream: &mut Stream) -> Domino {
    let board = game.board();
    if let Some(place) = against_mirroring(game) {
        return place;
    }
    let mut unsolved: Vec<_> = parts.iter().filter(|part| part.value.is_none()).collect();
    unsolved.sort_by_key(|part| part.places);
    match unsolved[..] {
        [.., second, _] => best_of_sample(board, second, stream, |left| -left),
        [only] => best_of_sample(board, only, stream, |left| left),
        // The position is lost, and what hope there is lies in keeping it hard.
        [] => best_of_sample(board, parts.iter().min_by_key(|part| part.places).expect("a part"), stream, |left| left),
    }
}

/// An opponent that mirrors needs to see nothing to win. If it has just done so, a move that it cannot mirror.
fn against_mirroring(game: &Cram) -> Option<Domino> {
    let (board, &[Domino(a, b), Domino(c, d)]) = (game.board(), game.moves().last_chunk()?);
    let image = |a, b| [board.turn(a), board.turn(b)];
    let has_no_answer =
        |&Domino(a, b): &Domino| image(a, b).iter().any(|&cell| cell == a || cell == b || !board.is_free(cell));
    [[c, d], [d, c]].contains(&image(a, b)).then(|| board.places().find(has_no_answer))?
}

/// `merit` is given the number of places in the largest piece that a move leaves.
fn best_of_sample(board: &Board, part: &Part, stream: &mut Stream, merit: impl Fn(i64) -> i64) -> Domino {
    let mut draw = || loop {
        let cell = part.cells[stream.below(part.cells.len() as u32) as usize];
        let other = board.neighbours(cell)[stream.below(2) as usize];
        if board.is_free(other) {
            return Domino(cell, other);
        }
    };
    if part.cells.len() > FAR_OFF {
        return draw();
    }
    let largest_piece = |Domino(a, b)| {
        let (mut after, mut left) = (board.clone(), part.cells.clone());
        after.cover(a);
        after.cover(b);
        let mut take = |cell| left.iter().position(|&it| it == cell).map(|at| left.swap_remove(at)).is_some();
        let starts = [a, b].into_iter().flat_map(|cell| board.neighbours(cell)).filter(|&cell| after.is_free(cell));
        starts.filter_map(|start| Part::around(&after, start, &mut take)).map(|piece| piece.places).max().unwrap_or(0)
    };
    (0..SAMPLE).map(|_| draw()).max_by_key(|&place| merit(largest_piece(place).into())).expect("a sample")
}
