//! One line of a label as runs of styled characters. Markup that makes no sense shows as it is.

use super::font::Font;
use crate::plot::color::{Rgba, parse_color};
use crate::plot::model::Object;
use crate::plot::scene::{Run, point};

const SYMBOLS: &str = "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ \
    vartheta ϑ iota ι kappa κ lambda λ mu μ nu ν xi ξ o ο pi π varpi ϖ rho ρ sigma σ varsigma ς \
    tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π \
    Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω aleph ℵ wp ℘ Re ℜ Im ℑ partial ∂ infty ∞ prime ′ nabla ∇ \
    surd √ angle ∠ forall ∀ exists ∃ neg ¬ clubsuit ♣ diamondsuit ♦ heartsuit ♥ spadesuit ♠ int ∫ \
    sum ∑ prod ∏ pm ± mp ∓ cdot ⋅ times × ast ∗ circ ° deg ° bullet ∙ div ÷ cap ∩ cup ∪ vee ∨ \
    wedge ∧ otimes ⊗ oplus ⊕ oslash ⊘ leq ≤ le ≤ geq ≥ ge ≥ ll ≪ gg ≫ subset ⊂ subseteq ⊆ supset ⊃ \
    supseteq ⊇ in ∈ notin ∉ ni ∋ mid ∣ equiv ≡ sim ∼ simeq ≃ approx ≈ cong ≅ neq ≠ ne ≠ propto ∝ \
    perp ⊥ leftarrow ← Leftarrow ⇐ rightarrow → to → Rightarrow ⇒ leftrightarrow ↔ \
    Leftrightarrow ⇔ uparrow ↑ downarrow ↓ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ \
    ldots … dots … cdots … copyright © hbar ℏ ell ℓ 0 ∅ sin sin cos cos tan tan exp exp log log \
    ln ln lim lim min min max max";

/// Commands that act on what follows.
const COMMANDS: &str = "bf it sl rm color fontsize fontname frac sqrt mathbf textbf mathit textit \
    mathrm textrm text mathcal hat dot ddot bar overline tilde left right quad";

/// Deeper groups are shown as they are, which bounds the recursion.
const DEEPEST: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    None,
    Tex,
    Latex,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub size: f64,
    pub bold: bool,
    pub italic: bool,
    pub color: Rgba,
    markup: Markup,
    /// How far the baseline is raised.
    rise: f64,
}

impl Style {
    /// The font of an object, with the colour and the markup that two of its properties name.
    pub fn of(object: &Object, color: &str, interpreter: &str) -> Style {
        Style {
            size: object.number("fontsize").clamp(1.0, 500.0),
            bold: matches!(object.word("fontweight"), "bold" | "demi"),
            italic: object.word("fontangle") != "normal",
            color: object.paint(color).unwrap_or(Rgba::CLEAR),
            markup: match object.word(interpreter) {
                "none" => Markup::None,
                "latex" => Markup::Latex,
                _ => Markup::Tex,
            },
            rise: 0.0,
        }
    }

    /// For labels that we write ourselves.
    pub fn in_tex(self) -> Style {
        Style {
            markup: Markup::Tex,
            ..self
        }
    }
}

struct Typesetter<'a> {
    rest: &'a str,
    runs: Vec<Run>,
    x: f64,
    /// The style of the last run, while more can be added to it.
    open: Option<Style>,
    depth: usize,
}

/// The runs of a line that starts at the origin, and its width.
pub fn typeset(line: &str, mut style: Style) -> (Vec<Run>, f64) {
    let mut setter = Typesetter {
        rest: line,
        runs: Vec::new(),
        x: 0.0,
        open: None,
        depth: 0,
    };
    while !setter.rest.is_empty() {
        setter.atom(&mut style);
    }
    (setter.runs, setter.x)
}

impl<'a> Typesetter<'a> {
    fn write(&mut self, text: &str, style: Style) {
        if self.open.replace(style) != Some(style) {
            let Style {
                size,
                bold,
                italic,
                color,
                ..
            } = style;
            let offset = point(self.x, -style.rise);
            self.runs.push(Run {
                text: String::new(),
                offset,
                size,
                bold,
                italic,
                color,
            });
        }
        let Some(run) = self.runs.last_mut() else {
            return;
        };
        for letter in text.chars() {
            let is_printable = !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
            let letter = if is_printable { letter } else { ' ' };
            run.text.push(letter);
            self.x += Font::get(style.bold).advance(letter) * style.size;
        }
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    /// One character, command or group. A command may change the style of what follows.
    fn atom(&mut self, style: &mut Style) {
        let Some(letter) = self.rest.chars().next() else {
            return;
        };
        let text;
        (text, self.rest) = self.rest.split_at(letter.len_utf8());
        self.depth += 1;
        match letter {
            _ if style.markup == Markup::None || self.depth > DEEPEST => self.write(text, *style),
            '$' if style.markup == Markup::Latex => {}
            '\\' => self.command(style),
            '^' | '_' if !self.rest.is_empty() => self.scripts(letter, *style),
            '{' => {
                let mut inner = *style;
                while !self.rest.is_empty() && !self.eat("}") {
                    self.atom(&mut inner);
                }
            }
            _ => self.write(text, *style),
        }
        self.depth -= 1;
    }

    /// A subscript and a superscript in a row stand one above the other.
    fn scripts(&mut self, first: char, style: Style) {
        let script = |sign: char| Style {
            size: style.size * 0.72,
            rise: style.rise + style.size * if sign == '^' { 0.4 } else { -0.2 },
            ..style
        };
        let start = self.x;
        self.atom(&mut script(first));
        let (second, sign) = if first == '^' { ('_', "_") } else { ('^', "^") };
        if self.eat(sign) {
            let end = std::mem::replace(&mut self.x, start);
            self.atom(&mut script(second));
            self.x = self.x.max(end);
        }
    }

    fn braced(&mut self) -> &'a str {
        let parts = self
            .rest
            .strip_prefix('{')
            .and_then(|rest| rest.split_once('}'));
        let inside;
        (inside, self.rest) = parts.unwrap_or(("", self.rest));
        inside
    }

    /// A part of a fraction or root, in brackets unless it is one number or name.
    fn operand(&mut self, mut style: Style) {
        let inside = self
            .rest
            .strip_prefix('{')
            .and_then(|rest| rest.split_once('}'));
        let is_compound = inside.is_some_and(|(inside, _)| inside.contains(['+', '-', ' ', '/']));
        self.write(if is_compound { "(" } else { "" }, style);
        self.atom(&mut style);
        self.write(if is_compound { ")" } else { "" }, style);
    }

    fn command(&mut self, style: &mut Style) {
        let words: Vec<&str> = SYMBOLS.split_whitespace().collect();
        let symbols = words.chunks(2).map(|pair| (pair[0], pair[1]));
        let escapes = ["\\", "{", "}", "^", "_", "%", "$", "&", "#", " "].map(|sign| (sign, sign));
        let commands = COMMANDS.split_whitespace().map(|name| (name, ""));
        let known = symbols
            .chain(escapes)
            .chain([(",", " "), (";", " ")])
            .chain(commands);
        // Octave needs no space after a name, as in `\mum`.
        let longest = known
            .filter(|(name, _)| self.rest.starts_with(name))
            .max_by_key(|(name, _)| name.len());
        let Some((name, symbol)) = longest else {
            return self.write("\\", *style);
        };
        self.eat(name);
        let accent = match name {
            "hat" => "\u{302}",
            "tilde" => "\u{303}",
            "bar" | "overline" => "\u{304}",
            "dot" => "\u{307}",
            "ddot" => "\u{308}",
            _ => "",
        };
        match name {
            "bf" => style.bold = true,
            "it" | "sl" => style.italic = true,
            "rm" => (style.bold, style.italic) = (false, false),
            "mathbf" | "textbf" => self.atom(&mut Style {
                bold: true,
                ..*style
            }),
            "mathit" | "textit" => self.atom(&mut Style {
                italic: true,
                ..*style
            }),
            "fontname" => _ = self.braced(),
            "fontsize" => {
                style.size = self
                    .braced()
                    .trim()
                    .parse::<u8>()
                    .map_or(style.size, |size| size.max(1).into())
            }
            "color" => {
                self.eat("[rgb]");
                let given = self.braced();
                let levels: Vec<f64> = given.split([' ', ',']).flat_map(str::parse).collect();
                let rgb = levels.first_chunk().copied().or_else(|| parse_color(given));
                style.color = rgb.map_or(style.color, Rgba::from);
            }
            "frac" => {
                self.operand(*style);
                self.write("/", *style);
                self.operand(*style);
            }
            "sqrt" => {
                self.write("√", *style);
                self.operand(*style);
            }
            "quad" => self.write("  ", *style),
            _ if !accent.is_empty() => {
                self.atom(style);
                self.write(accent, *style);
            }
            _ => self.write(symbol, *style),
        }
    }
}
