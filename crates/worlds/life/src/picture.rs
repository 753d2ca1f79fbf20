//! A world in at most 256 colours, for the viewer, PNG and GIF alike.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::bot::FULL;
use crate::field::Mark;
use crate::{CladeId, Life};

type Rgb = [u8; 3];

/// The palette: shades of water, then these three, then the bots' shades.
const WATERS: usize = 32;
const WALL: u8 = 32;
const ORGANICS: u8 = 33;
const DIMMED: u8 = 34;
const FIRST_SHADE: u8 = 40;
const SHADES: usize = 216;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Colouring {
    #[default]
    Diet,
    Energy,
    Minerals,
    Age,
    Clade,
}

impl Colouring {
    pub const ALL: [Self; 5] = [Self::Diet, Self::Energy, Self::Minerals, Self::Age, Self::Clade];
}

#[derive(Clone, Serialize)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub palette: Vec<Rgb>,
    /// Row by row, places in the palette.
    pub pixels: Vec<u8>,
    /// Row by row, one bit for each direction.
    pub bonds: Vec<u8>,
}

impl Life {
    /// With `focus`, bots that do not descend from that clade are dimmed.
    pub fn picture(&self, colouring: Colouring, focus: Option<CladeId>) -> Picture {
        let (width, height) = (self.settings.width as usize, self.settings.height as usize);
        let (mut pixels, mut bonds) = (vec![0; width * height], vec![0; width * height]);
        let waters: Vec<_> = (0..height).map(|y| (y * WATERS / height) as u8).collect();
        for (x, column) in self.field.columns().enumerate() {
            for (y, &mark) in column.iter().enumerate() {
                pixels[y * width + x] = [waters[y], WALL, ORGANICS, DIMMED][Mark(mark).content() as usize];
            }
        }
        let is_shown =
            |&id: &CladeId| focus.is_none_or(|focus| self.lineage.tree.descent(id).any(|clade| clade.id == focus));
        let shown: Vec<_> = self.lineage.living.iter().map(is_shown).collect();
        for index in self.field.bots() {
            let ((body, _, papers), place) = (self.field.bot(index), self.field.place(index));
            let (pixel, clade) = (place.y as usize * width + place.x as usize, self.lineage.clade_of(papers.family));
            let amount = |amount: i16| amount as usize * (SHADES - 1) / FULL as usize;
            let shade = match colouring {
                Colouring::Diet => {
                    body.colour.channels().iter().fold(0, |shade, &it| 6 * shade + (usize::from(it) + 25) / 51)
                }
                Colouring::Energy => amount(body.energy),
                Colouring::Minerals => amount(body.minerals),
                // From newborn to 10,000 turns.
                Colouring::Age => {
                    ((libm::log10f(self.age(papers) as f32 + 1.0) * SHADES as f32 / 4.0) as usize).min(SHADES - 1)
                }
                Colouring::Clade => clade % SHADES,
            };
            bonds[pixel] = body.bonds;
            if shown[clade] {
                pixels[pixel] = FIRST_SHADE + shade as u8;
            }
        }
        Picture {
            width: self.settings.width,
            height: self.settings.height,
            palette: self.palette(colouring),
            pixels,
            bonds,
        }
    }

    fn palette(&self, colouring: Colouring) -> Vec<Rgb> {
        let water = |shade: usize| ramp(&[[22, 64, 98], [10, 30, 54], [5, 12, 26]], shade as f32 / (WATERS - 1) as f32);
        let mut palette: Vec<_> = (0..WATERS).map(water).chain([[226, 228, 235], [66, 60, 58], [44, 66, 88]]).collect();
        palette.resize(FIRST_SHADE.into(), [0; 3]);
        palette.extend((0..SHADES).map(|shade| {
            let share = shade as f32 / (SHADES - 1) as f32;
            match colouring {
                Colouring::Diet => mix([shade / 36, shade / 6 % 6, shade % 6]),
                Colouring::Energy => ramp(&[[110, 30, 110], [226, 84, 52], [255, 240, 130]], share),
                Colouring::Minerals => ramp(&[[70, 70, 160], [50, 170, 230], [235, 255, 255]], share),
                Colouring::Age => ramp(&[[250, 240, 120], [60, 190, 140], [90, 110, 230], [230, 90, 200]], share),
                Colouring::Clade => {
                    let clade = self.lineage.living.get(shade).and_then(|&id| self.lineage.tree.get(id));
                    clade.map_or([0; 3], |clade| clade_colour(clade.hue, clade.id))
                }
            }
        }));
        palette
    }
}

fn ramp(stops: &[Rgb], share: f32) -> Rgb {
    let along = share * (stops.len() - 1) as f32;
    let first = (along as usize).min(stops.len() - 2);
    let between = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * (along - first as f32);
    std::array::from_fn(|channel| between(stops[first][channel], stops[first + 1][channel]).round() as u8)
}

/// A bot's own colour, as a mixture of three that are easier on the eye than pure red, green and blue.
fn mix(amounts: [usize; 3]) -> Rgb {
    const DIETS: [[usize; 3]; 3] = [[255, 84, 72], [84, 214, 104], [72, 160, 255]];
    let total = amounts.iter().sum::<usize>();
    let channel =
        |channel: usize| (0..3).map(|diet| amounts[diet] * DIETS[diet][channel]).sum::<usize>().checked_div(total);
    std::array::from_fn(|index| channel(index).unwrap_or(150) as u8)
}

/// CSS's `hsl(degrees 65% 58%)`, in one of three tones that tell near hues apart. The app's charts do the same.
fn clade_colour(degrees: u16, id: CladeId) -> Rgb {
    let wheel =
        [[218, 78, 78], [218, 218, 78], [78, 218, 78], [78, 218, 218], [78, 78, 218], [218, 78, 218], [218, 78, 78]];
    let plain = ramp(&wheel, f32::from(degrees % 360) / 360.0);
    [plain, ramp(&[plain, [255; 3]], 0.55), ramp(&[plain, [0; 3]], 0.25)][id as usize % 3]
}
