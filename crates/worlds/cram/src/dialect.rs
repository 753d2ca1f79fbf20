//! How each of the three protocols spells cells and moves.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Cell, Cram, Domino, Misfit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Dialect {
    Default,
    Obstacles,
    Torus,
}

impl Dialect {
    pub(crate) fn wraps(self) -> bool {
        self == Self::Torus
    }

    /// The number of the first row and column.
    pub(crate) fn origin(self) -> u8 {
        u8::from(self == Self::Default)
    }

    /// A move, with `#` for each number.
    pub(crate) fn notation(self) -> &'static str {
        match self {
            Self::Default => "# # # #",
            Self::Obstacles => "#x#_#x#",
            Self::Torus => "{#;#},{#;#}",
        }
    }

    /// A cell, and what stands between two cells: the two parts of the notation.
    fn cell_notation(self) -> (&'static str, char) {
        let notation = self.notation();
        let middle = notation.len() / 2;
        (&notation[..middle], char::from(notation.as_bytes()[middle]))
    }

    pub(crate) fn write_cells(self, cells: &[Cell], line: &mut String) {
        let (pattern, separator) = self.cell_notation();
        for (index, cell) in cells.iter().enumerate() {
            if index > 0 {
                line.push(separator);
            }
            let mut numbers = [cell.x, cell.y].into_iter();
            for symbol in pattern.chars() {
                match (symbol == '#').then(|| numbers.next()).flatten() {
                    Some(number) => line.push_str(itoa::Buffer::new().format(number + self.origin())),
                    None => line.push(symbol),
                }
            }
        }
    }

    pub(crate) fn write_move(self, Domino(a, b): Domino, line: &mut String) {
        self.write_cells(&[a, b], line);
    }

    /// Numbers that no board has give a cell that is on no board.
    pub(crate) fn read_move(self, text: &str) -> Option<Domino> {
        let [ax, ay, bx, by] = self.read_numbers(self.notation(), text)?;
        Some(Domino(Cell { x: ax, y: ay }, Cell { x: bx, y: by }))
    }

    pub(crate) fn read_cells(self, text: &str) -> Option<Vec<Cell>> {
        let (pattern, separator) = self.cell_notation();
        let cells = text.split(separator).filter(|cell| !cell.trim().is_empty());
        cells.map(|cell| self.read_numbers(pattern, cell).map(|[x, y]| Cell { x, y })).collect()
    }

    /// Reads `text` by `pattern`, allowing blanks around every number and sign.
    fn read_numbers<const N: usize>(self, pattern: &str, text: &str) -> Option<[u8; N]> {
        let (mut numbers, mut count, mut rest) = ([0; N], 0, text.trim_ascii());
        for symbol in pattern.bytes() {
            let trimmed = rest.trim_ascii_start();
            rest = match symbol {
                b' ' => (trimmed.len() < rest.len()).then_some(trimmed)?,
                b'#' => {
                    let unsigned = trimmed.strip_prefix('-').unwrap_or(trimmed);
                    let digits = unsigned.bytes().take_while(u8::is_ascii_digit).count();
                    let (number, after) = trimmed.split_at(trimmed.len() - unsigned.len() + digits);
                    let from_zero = number.parse::<u8>().ok().and_then(|number| number.checked_sub(self.origin()));
                    numbers[count] = from_zero.unwrap_or(u8::MAX);
                    count += 1;
                    (digits > 0).then_some(after)?
                }
                _ => trimmed.strip_prefix(|found: char| found.eq_ignore_ascii_case(&char::from(symbol)))?,
            };
        }
        rest.is_empty().then_some(numbers)
    }

    /// Why a domino does not fit, in the numbers that this dialect's programs use.
    pub(crate) fn explain(self, misfit: Misfit, game: &Cram) -> String {
        let origin = self.origin();
        match misfit {
            Misfit::OffBoard => {
                let last = game.board().columns() - 1 + origin;
                format!("it is off the board, whose columns and rows run from {origin} to {last}")
            }
            Misfit::Apart => "its two cells are not side by side".into(),
            Misfit::Covered(cell) => {
                let state =
                    if game.filled().contains(&cell) { "was filled from the start" } else { "is already covered" };
                format!("the cell in column {}, row {} {state}", cell.x + origin, cell.y + origin)
            }
        }
    }
}
