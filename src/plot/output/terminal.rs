//! A scene for terminals that cannot show a PNG: as sixels, or as characters.

use std::collections::BTreeMap;

use super::bitmaps::on_white;
use super::raster::{self, Pixels};
use crate::error::Result;
use crate::plot::color::Rgba;
use crate::plot::scene::{Item, Point, Scene, Text, point};

/// The size of a character cell, in which text of the default size has its natural width.
pub const CELL: Point = point(6.0, 12.0);

/// The picture in 216 even colours and the greys between them.
pub fn sixels(pixels: &Pixels) -> String {
    let register = |color: [u8; 4]| match on_white(color).map(u32::from) {
        [red, green, blue] if red == green && green == blue => 216 + (red * 31 + 127) / 255,
        levels => levels
            .into_iter()
            .fold(0, |code, level| code * 6 + (level + 25) / 51),
    };
    let mut out = format!("\x1bPq\"1;1;{};{}", pixels.width, pixels.height);
    for code in 0..248 {
        let [red, green, blue] = if code < 216 {
            [36, 6, 1].map(|place| code / place % 6 * 20)
        } else {
            [(code - 216) * 100 / 31; 3]
        };
        out += &format!("#{code};2;{red};{green};{blue}");
    }
    for band in pixels.colors.chunks(6 * pixels.width) {
        let mut planes = BTreeMap::new();
        for (k, &color) in band.iter().enumerate() {
            planes
                .entry(register(color))
                .or_insert_with(|| vec![0u8; pixels.width])[k % pixels.width] |=
                1 << (k / pixels.width);
        }
        for (code, plane) in planes {
            out += &format!("#{code}");
            for run in plane.chunk_by(|a, b| a == b) {
                let sixel = char::from(b'?' + run[0]);
                out += &if run.len() > 3 {
                    format!("!{}{sixel}", run.len())
                } else {
                    sixel.to_string().repeat(run.len())
                };
            }
            out.push('$');
        }
        out.push('-');
    }
    out + "\x1b\\"
}

#[derive(Clone, Copy)]
struct Cell {
    letter: char,
    /// The colours of the letter and behind it; `None` for the terminal's own.
    colors: [Option<[u32; 3]>; 2],
}

/// Eight dots, by rows: Braille for lines, and a block where they are all inked.
fn dotted(dots: [[u32; 3]; 8], in_color: bool) -> Cell {
    const BRAILLE_BITS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
    let darkness = |dot: &[u32; 3]| 255 - dot.iter().min().unwrap_or(&0);
    let mean = |dots: &[[u32; 3]]| {
        [0, 1, 2].map(|c| dots.iter().map(|dot| dot[c]).sum::<u32>() / dots.len() as u32)
    };
    let inked = dots
        .iter()
        .zip(BRAILLE_BITS)
        .filter(|(dot, _)| darkness(dot) > 70);
    match inked.map(|(_, bit)| bit).sum() {
        0 => Cell {
            letter: ' ',
            colors: [None; 2],
        },
        0xff if in_color => Cell {
            letter: '▀',
            colors: [Some(mean(&dots[..4])), Some(mean(&dots[4..]))],
        },
        0xff => Cell {
            letter: ['█', '▓', '▒', '░'][(mean(&dots).iter().sum::<u32>() / 160).min(3) as usize],
            colors: [None; 2],
        },
        bits => {
            // Black lines take the terminal's own colour, which shows on any background.
            let darkest = dots
                .into_iter()
                .max_by_key(darkness)
                .filter(|[red, green, blue]| red.abs_diff(*green) + green.abs_diff(*blue) > 30);
            Cell {
                letter: char::from_u32(0x2800 + bits).unwrap_or(' '),
                colors: [darkest.filter(|_| in_color), None],
            }
        }
    }
}

/// The lines of a text, with raised and lowered digits for its scripts.
fn plain_lines(text: &Text) -> Vec<Vec<char>> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    let (mut baseline, mut size) = (f64::NEG_INFINITY, 0.0);
    for run in &text.runs {
        if run.offset.y - baseline > 0.7 * size {
            (baseline, size) = (run.offset.y, run.size);
            lines.push(Vec::new());
        }
        let scripts = if run.offset.y < baseline {
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
        } else if run.offset.y > baseline {
            "₀₁₂₃₄₅₆₇₈₉₋"
        } else {
            ""
        };
        let scripted = |letter| {
            "0123456789-"
                .find(letter)
                .and_then(|k| scripts.chars().nth(k))
                .unwrap_or(letter)
        };
        let spacing = run
            .text
            .chars()
            .filter(|letter| !('\u{300}'..'\u{370}').contains(letter));
        let last = lines.len() - 1;
        lines[last].extend(spacing.map(scripted));
    }
    lines
}

/// The scene in character cells of size [`CELL`].
pub fn characters(mut scene: Scene, in_color: bool) -> Result<String> {
    let texts: Vec<Item> = scene
        .items
        .extract_if(.., |item| matches!(item, Item::Text(_)))
        .collect();
    let zoom = 2.0 / CELL.x;
    for item in &mut scene.items {
        match item {
            Item::Shape(shape) if shape.fill.is_none() => shape
                .stroke
                .iter_mut()
                .for_each(|stroke| stroke.width = stroke.width.max(0.8 / zoom)),
            Item::Marks(marks) => marks.line_width = marks.line_width.max(0.6 / zoom),
            _ => {}
        }
    }
    scene.background = Rgba::CLEAR;
    let pixels = raster::render(&scene, zoom)?;
    let (cols, rows) = (pixels.width / 2, pixels.height / 4);
    let dots = |cell: usize| {
        std::array::from_fn(|k| {
            on_white(
                pixels.colors[(cell / cols * 4 + k / 2) * pixels.width + cell % cols * 2 + k % 2],
            )
            .map(u32::from)
        })
    };
    let mut cells: Vec<Cell> = (0..cols * rows)
        .map(|cell| dotted(dots(cell), in_color))
        .collect();
    for item in &texts {
        let Item::Text(text) = item else { continue };
        let (lines, middle) = (plain_lines(text), text.bounds.at(0.5, 0.5));
        let is_upright = text.angle.to_radians().sin().abs() > 0.9;
        let start = |middle: f64, count: usize, room: usize| {
            ((middle - count as f64 / 2.0).round() as usize).min(room.saturating_sub(count))
        };
        for (number, line) in lines.iter().enumerate() {
            let (size, offset) = if is_upright {
                ([lines.len(), line.len()], [number, 0])
            } else {
                ([line.len(), lines.len()], [0, number])
            };
            let (left, top) = (
                start(middle.x / CELL.x, size[0], cols) + offset[0],
                start(middle.y / CELL.y, size[1], rows) + offset[1],
            );
            let places = (0..).map(|k| {
                if is_upright {
                    (left, top + k)
                } else {
                    (left + k, top)
                }
            });
            for (&letter, (col, row)) in line
                .iter()
                .zip(places)
                .filter(|(_, (col, row))| *col < cols && *row < rows)
            {
                cells[row * cols + col] = Cell {
                    letter,
                    colors: [None; 2],
                };
            }
        }
    }
    let mut out = String::new();
    for row in cells.chunks(cols.max(1)) {
        for run in row.chunk_by(|a, b| a.colors == b.colors) {
            for (layer, color) in [38, 48].into_iter().zip(run[0].colors) {
                let code = color.map(|levels| {
                    16 + levels
                        .into_iter()
                        .fold(0, |code, level| code * 6 + level.saturating_sub(35) / 40)
                });
                out.extend(code.map(|code| format!("\x1b[{layer};5;{code}m")));
            }
            out.extend(run.iter().map(|cell| cell.letter));
            out += if run[0].colors == [None; 2] {
                ""
            } else {
                "\x1b[0m"
            };
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    Ok(out)
}
