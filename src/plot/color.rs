//! Colours and their names.

use crate::value::{Tensor, Value};

/// Red, green and blue from 0 to 1.
pub type Rgb = [f64; 3];

pub const BLACK: Rgb = [0.0; 3];
pub const WHITE: Rgb = [1.0; 3];
pub const INK: Rgb = [0.15; 3];

/// The colours that successive series take.
pub const COLOR_ORDER: [Rgb; 7] = [
    [0.0, 0.447, 0.741],
    [0.85, 0.325, 0.098],
    [0.929, 0.694, 0.125],
    [0.494, 0.184, 0.556],
    [0.466, 0.674, 0.188],
    [0.301, 0.745, 0.933],
    [0.635, 0.078, 0.184],
];

/// A colour's name, a beginning of the name, `k`, `#rgb` or `#rrggbb`.
pub fn parse_color(text: &str) -> Option<Rgb> {
    const NAMES: [(&str, Rgb); 9] = [
        ("blue", [0.0, 0.0, 1.0]),
        ("black", BLACK),
        ("k", BLACK),
        ("red", [1.0, 0.0, 0.0]),
        ("green", [0.0, 1.0, 0.0]),
        ("yellow", [1.0, 1.0, 0.0]),
        ("magenta", [1.0, 0.0, 1.0]),
        ("cyan", [0.0, 1.0, 1.0]),
        ("white", WHITE),
    ];
    if let Some(digits) = text.strip_prefix('#') {
        let bits = [(3, 4), (6, 8)]
            .iter()
            .find(|(len, _)| *len == digits.len())?
            .1;
        let (all, full) = (u32::from_str_radix(digits, 16).ok()?, (1 << bits) - 1);
        return Some([2, 1, 0].map(|k| f64::from(all >> (k * bits) & full) / f64::from(full)));
    }
    let text = text.to_ascii_lowercase();
    let named = NAMES.iter().find(|(name, _)| name.starts_with(&text));
    named.filter(|_| !text.is_empty()).map(|&(_, rgb)| rgb)
}

pub fn color_value(rgb: Rgb) -> Value {
    Tensor::row(rgb.to_vec()).into()
}

/// A colour as it is drawn, with its opacity last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const CLEAR: Rgba = Rgba([0; 4]);

    pub fn new([red, green, blue]: Rgb, alpha: f64) -> Rgba {
        Rgba([red, green, blue, alpha].map(|level| (level * 255.0 + 0.5) as u8))
    }

    pub fn alpha(self) -> u8 {
        self.0[3]
    }
}

impl From<Rgb> for Rgba {
    fn from(rgb: Rgb) -> Rgba {
        Rgba::new(rgb, 1.0)
    }
}
