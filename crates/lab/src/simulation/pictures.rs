//! A turn as PNG, and a span as GIF.

use std::io::Write;

use ludarium_life::{Life, Picture};

use super::handout::spread;
use super::history::crew_for;
use crate::{Error, Export, Format, History, Result};

const USUAL_WIDTH: u32 = 720;
const LONGEST_SIDE: u32 = 65_535;
const MOST_PIXELS: u64 = 100_000_000;
const USUAL_FRAMES: u64 = 100;
const MOST_FRAMES: u64 = 5000;
const HUNDREDTHS_A_FRAME: u16 = 8;

impl History {
    pub(super) fn export_picture(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        match export.format {
            Format::Png if export.from.or(export.to).or(export.frames).is_none() => {
                png(&picture(&self.world_at(export.at)?, export)?, out)
            }
            Format::Gif if export.at.is_none() => self.gif(export, out),
            _ => {
                Err(export
                    .wrong_format(".png for the turn given by --at, or .gif for the span given by --from and --to"))
            }
        }
    }

    fn gif(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let (from, to) =
            (export.from.map_or_else(|| super::history::first_step(&self.file), Ok)?, self.vet(export.to)?);
        let frames = export.frames.unwrap_or(USUAL_FRAMES);
        if from > to || !(1..=MOST_FRAMES).contains(&frames) {
            return Err(Error::Usage(format!("an animation runs forward, in 1 to {MOST_FRAMES} frames")));
        }
        let mut life = self.world_at(Some(from))?;
        let (crew, Picture { width, height, .. }) = (crew_for(&life), picture(&life, export)?);
        let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &[]).map_err(Error::unwritten)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::unwritten)?;
        for turn in spread(from, to, frames) {
            self.wind(&mut life, turn, &crew)?;
            let Picture { pixels, palette, .. } = picture(&life, export)?;
            let mut frame =
                gif::Frame::from_palette_pixels(width as u16, height as u16, pixels, palette.into_flattened(), None);
            frame.delay = HUNDREDTHS_A_FRAME;
            encoder.write_frame(&frame).map_err(Error::unwritten)?;
        }
        encoder.into_inner().map(drop).map_err(Error::unwritten)
    }
}

/// Enlarged to the scale that was asked for.
fn picture(life: &Life, export: &Export) -> Result<Picture> {
    let small = life.picture(export.colour, None);
    let scale = export.scale.unwrap_or((USUAL_WIDTH / small.width.max(small.height)).max(1));
    let (width, height) = (small.width.saturating_mul(scale), small.height.saturating_mul(scale));
    if scale == 0 || width.max(height) > LONGEST_SIDE || u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(Error::Usage(format!("a picture cannot be {width} by {height} pixels; choose another --scale")));
    }
    let enlarge = |row: &[u8]| {
        row.iter()
            .flat_map(|&pixel| std::iter::repeat_n(pixel, scale as usize))
            .collect::<Vec<_>>()
            .repeat(scale as usize)
    };
    Ok(Picture {
        width,
        height,
        pixels: small.pixels.chunks(small.width as usize).flat_map(enlarge).collect(),
        ..small
    })
}

fn png(picture: &Picture, out: &mut dyn Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width, picture.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(picture.palette.as_flattened());
    let mut writer = encoder.write_header().map_err(Error::unwritten)?;
    writer.write_image_data(&picture.pixels).and_then(|()| writer.finish()).map_err(Error::unwritten)
}
