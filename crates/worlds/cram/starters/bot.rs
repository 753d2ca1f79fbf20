//! A Cram player that speaks all three dialects. Make `choose` cleverer.

/// Column and row, from 0.
type Cell = (usize, usize);

struct Board {
    size: usize,
    wraps: bool,
    covered: Vec<[bool; 255]>,
}

impl Board {
    fn is_free(&self, (x, y): Cell) -> bool {
        (self.wraps || x.max(y) < self.size) && !self.covered[x % self.size][y % self.size]
    }

    /// Every legal move, in reading order from cell number `first` and round again.
    fn moves(&self, first: usize) -> impl Iterator<Item = [Cell; 2]> + '_ {
        let size = self.size;
        let cells = (first..first + size * size).map(move |cell| (cell % size, cell / size % size));
        cells
            .flat_map(|(x, y)| [[(x, y), (x + 1, y)], [(x, y), (x, y + 1)]])
            .filter(|&[a, b]| self.is_free(a) && self.is_free(b))
            .map(move |[a, (x, y)]| [a, (x % size, y % size)])
    }
}

/// Called only when there is a legal move. Debug with `eprintln!`.
fn choose(board: &Board, random: &mut u64) -> [Cell; 2] {
    *random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    board.moves((*random >> 40) as usize).next().expect("a legal move")
}

fn main() {
    // Seeded, so that a game can be played again.
    let mut random = std::env::var("LUDARIUM_SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(0);
    let mut board = Board { size: 0, wraps: false, covered: vec![[false; 255]; 255] };
    let (mut origin, mut after_bare_size) = (0, false);
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let word = line.trim().to_uppercase();
        let numbers: Vec<usize> = word.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok()).collect();
        if word == "PING" {
            origin = 1;
            println!("PONG");
            continue;
        }
        let mut greeting = board.size == 0;
        if greeting {
            board.size = numbers[0];
        } else if after_bare_size && (word.is_empty() || word.starts_with('{')) {
            (board.wraps, greeting) = (true, true);
        } else if numbers.is_empty() && word != "ZACZYNAJ" && word != "START" {
            return;
        }
        after_bare_size = numbers.len() == 1 && origin == 0;
        for cell in numbers.rchunks_exact(2) {
            board.covered[cell[0] - origin][cell[1] - origin] = true;
        }
        if !greeting {
            let [(x1, y1), (x2, y2)] = choose(&board, &mut random);
            board.covered[x1][y1] = true;
            board.covered[x2][y2] = true;
            let reply = match (origin, board.wraps) {
                (1, _) => format!("{} {} {} {}", x1 + 1, y1 + 1, x2 + 1, y2 + 1),
                (_, false) => format!("{x1}x{y1}_{x2}x{y2}"),
                (_, true) => format!("{{{x1};{y1}}},{{{x2};{y2}}}"),
            };
            println!("{reply}");
        } else if origin == 0 {
            println!("ok");
        }
    }
}
