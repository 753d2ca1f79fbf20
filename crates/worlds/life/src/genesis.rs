//! `NAME_matrix.gns`: a world saved by the Python program My_Genesis.
//!
//! Each line is a row, and each cell follows a `;`. A cell is 0 (empty), 1 (wall), 2 (organics) or a bot:
//! `slot-genes-energy-minerals-direction-[r, g, b]-left-right-counter`.

use ludarium_core::text::{count, quote};

use crate::{Creature, Place, Setup};

const WIDTH: usize = 180;
const HEIGHT: usize = 96;

/// The world's cells, for a field of the default size.
pub fn import(text: &str, seed: u64) -> Result<Setup, String> {
    let text = text.replace("\r\n", "\n");
    let rows: Vec<_> = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty()).collect();
    if rows.len() != HEIGHT {
        return Err(format!("a saved world has {HEIGHT} rows, and this has {}", count(rows.len() as u64, "row")));
    }
    let mut setup = Setup { seed, ..Setup::default() };
    for (y, (number, line)) in (0..).zip(rows) {
        let cells: Vec<_> = line.trim().trim_matches(';').split(';').map(str::trim).collect();
        if cells.len() != WIDTH {
            return Err(format!("line {number} has {}, and a row has {WIDTH}", count(cells.len() as u64, "cell")));
        }
        for (x, cell) in (0..).zip(cells) {
            let place = Place { x, y };
            match cell {
                "0" => {}
                "1" => setup.walls.push(place),
                "2" => setup.organics.push(place),
                _ => setup
                    .bots
                    .push((place, read_bot(cell).map_err(|cause| format!("line {number}, cell {}: {cause}", x + 1))?)),
            }
        }
    }
    Ok(setup)
}

fn read_bot(cell: &str) -> Result<Creature, String> {
    let parts: Vec<_> = cell.split('-').collect();
    let [_slot, genes, energy, minerals, direction, colour, _left, _right, counter] = parts[..] else {
        return Err(format!("{} is not 0, 1, 2 or a bot with nine parts", quote(cell)));
    };
    let number = |what: &str, text: &str, least: u16, most: u16| {
        let read = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        read.ok_or_else(|| format!("{what} is from {least} to {most}, not {}", quote(text)))
    };
    // That program senses light with gene 44, and sometimes writes 64.
    let gene = |text| {
        Ok(match number("a gene", text, 1, 64)? as u8 {
            43 => 44,
            44 => 43,
            gene => gene.min(63),
        })
    };
    let channels =
        colour.trim_matches(['[', ']', ' ']).split(',').map(|text| Ok(number("a colour", text, 0, 255)? as u8));
    Ok(Creature {
        genome: genes.split(',').map(gene).collect::<Result<Vec<_>, String>>()?.try_into()?,
        energy: number("energy", energy, 1, 999)? as i16,
        minerals: number("an amount of minerals", minerals, 0, 999)? as i16,
        counter: (number("a counter", counter, 0, u16::MAX)? % 64) as u8,
        // Its direction 0 is north-east.
        direction: ((number("a direction", direction, 0, 7)? + 2) % 8) as u8,
        colour: channels.collect::<Result<Vec<_>, String>>()?.try_into().map_err(|_| "a colour has three numbers")?,
    })
}
