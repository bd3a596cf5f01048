//! The embedded font: a part of DejaVu Sans Condensed, in two weights (`assets/FONT-LICENSE`).

use std::collections::BTreeSet;
use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

use crate::error::{Error, Result};
use crate::plot::scene::Scene;

/// Italics are the upright letters, leaning by this much.
pub const SLANT: f64 = 0.2;

pub struct Font {
    bytes: &'static [u8],
    pub face: Face<'static>,
}

impl Font {
    pub fn get(bold: bool) -> &'static Font {
        static FONTS: LazyLock<[Font; 2]> = LazyLock::new(|| {
            let files: [&[u8]; 2] = [
                include_bytes!("../assets/regular.ttf"),
                include_bytes!("../assets/bold.ttf"),
            ];
            files.map(|bytes| Font {
                bytes,
                face: Face::parse(bytes, 0).expect("the font is sound"),
            })
        });
        &FONTS[usize::from(bold)]
    }

    /// An empty box stands for a character that the font lacks.
    pub fn glyph(&self, letter: char) -> GlyphId {
        self.face.glyph_index(letter).unwrap_or_default()
    }

    /// How far a character advances, in units of the font size.
    pub fn advance(&self, letter: char) -> f64 {
        let units = self.face.glyph_hor_advance(self.glyph(letter)).unwrap_or(0);
        f64::from(units) / f64::from(self.face.units_per_em())
    }

    /// The characters that a scene has in one weight.
    pub fn letters(scene: &Scene, bold: bool) -> BTreeSet<char> {
        let runs = scene.runs().filter(|run| run.bold == bold);
        runs.flat_map(|run| run.text.chars()).collect()
    }

    /// A font file with only these characters.
    pub fn subset(&self, letters: &BTreeSet<char>) -> Result<Vec<u8>> {
        let known = letters
            .iter()
            .copied()
            .filter(|&letter| self.face.glyph_index(letter).is_some());
        let known = known.chain([' ']).collect();
        let subset = font_subset::Font::opentype(self.bytes).and_then(|font| font.subset(&known));
        let subset =
            subset.map_err(|cause| Error::new(format!("cannot embed the font: {cause}")))?;
        Ok(subset.to_opentype())
    }
}
