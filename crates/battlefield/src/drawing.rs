//! Maps as text.

use ludarium_core::text::count;

use crate::{Cell, Ground, Terrain};

const LONGEST_SIDE: usize = 512;
const SIGNS: [(char, Ground); 5] =
    [('.', Ground::Plain), ('#', Ground::Mountain), ('~', Ground::River), (',', Ground::Grass), ('T', Ground::Tree)];

/// A map as people draw it: the ground, and the sites where each side may start.
pub struct Drawing {
    pub terrain: Terrain,
    pub sites: [Vec<Cell>; 2],
}

impl Drawing {
    /// Empty lines and spaces are skipped. An error has the line of the text, from 0.
    pub fn read(text: &str) -> Result<Self, (usize, String)> {
        let (mut ground, mut sites, mut width) = (Vec::new(), [Vec::new(), Vec::new()], 0);
        for (y, (line, row)) in Self::rows(text).enumerate() {
            let signs = row.chars().filter(|sign| !sign.is_whitespace());
            let length = signs.clone().count();
            if y >= LONGEST_SIDE || length > LONGEST_SIDE {
                return Err((line, format!("a map is at most {LONGEST_SIDE} cells each way")));
            }
            if y > 0 && length != width {
                let length = count(length as u64, "cell");
                return Err((line, format!("row {} of the map has {length}, and the first has {width}", y + 1)));
            }
            width = length;
            for (x, sign) in signs.enumerate() {
                let site = ['1', '2'].iter().position(|&it| it == sign);
                site.into_iter().for_each(|side| sites[side].push(Cell::new(x as i16, y as i16)));
                let known = SIGNS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&sign)).map(|it| it.1);
                ground.push(known.or(site.map(|_| Ground::Plain)).ok_or_else(|| {
                    let legend = "`.` plain, `#` mountain, `~` river, `,` grass, `T` tree, `1` and `2` starting sites";
                    (line, format!("row {} of the map has `{}`; it takes {legend}", y + 1, sign.escape_debug()))
                })?);
            }
        }
        if width == 0 {
            return Err((0, "the map is empty".into()));
        }
        Ok(Self { terrain: Terrain::new(width, ground), sites })
    }

    /// Each with its line in the text.
    pub(crate) fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
        text.lines().enumerate().filter(|(_, row)| !row.trim().is_empty())
    }

    pub fn write(&self) -> String {
        let mut text = String::with_capacity(2 * self.terrain.area());
        for cell in self.terrain.cells() {
            let site = self.sites.iter().position(|sites| sites.contains(&cell));
            text.push(site.map_or(SIGNS[self.terrain.ground(cell) as usize].0, |side| ['1', '2'][side]));
            text.extend((cell.x == self.terrain.width() - 1).then_some('\n'));
        }
        text
    }
}

impl TryFrom<String> for Terrain {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Drawing::read(&text).map(|drawing| drawing.terrain).map_err(|(_, why)| why)
    }
}

impl From<Terrain> for String {
    fn from(terrain: Terrain) -> Self {
        Drawing { terrain, sites: Default::default() }.write()
    }
}
