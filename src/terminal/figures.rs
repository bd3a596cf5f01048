//! What becomes of figures on the command line: shown in the terminal, saved in a folder, or neither.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use terminal_size::{Height, Width, terminal_size};

use crate::error::{Error, Result};
use crate::plot::{Figure, Format};

/// How a terminal is sent a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Protocol {
    Kitty,
    Iterm,
    Sixel,
    Text,
}

/// The way to show figures, if any. Asking the terminal itself would swallow what has been typed ahead.
fn protocol() -> Option<Protocol> {
    let variable = |name| std::env::var(name).unwrap_or_default().to_ascii_lowercase();
    let (term, program) = (variable("TERM"), variable("TERM_PROGRAM"));
    let is_any = |names: &[&str]| {
        names
            .iter()
            .any(|name| term.contains(name) || program.contains(name))
    };
    Some(match &*variable("MINI_OCTAVE_GRAPHICS") {
        "kitty" => Protocol::Kitty,
        "iterm" => Protocol::Iterm,
        "sixel" => Protocol::Sixel,
        "text" => Protocol::Text,
        "none" => return None,
        _ if !io::stdout().is_terminal() => return None,
        _ if is_any(&["tmux", "screen"]) => Protocol::Text,
        _ if is_any(&["kitty", "ghostty"]) => Protocol::Kitty,
        _ if is_any(&["iterm", "wezterm", "mintty"]) || variable("LC_TERMINAL") == "iterm2" => {
            Protocol::Iterm
        }
        _ if is_any(&["foot", "mlterm", "contour", "sixel"])
            || *variable("KONSOLE_VERSION") >= *"2204" =>
        {
            Protocol::Sixel
        }
        _ => Protocol::Text,
    })
}

fn save(figure: Figure, format: Format, folder: &Path, name: &str) -> Result<PathBuf> {
    let (path, bytes) = (
        folder.join(format!("{name}.{}", format.extension())),
        figure.render(format)?,
    );
    let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&path, bytes));
    written.map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))?;
    Ok(path)
}

/// Given only one of the two lengths, some versions of kitty stretch the picture.
fn kitty(png: &str, id: u32, columns: u16, lines: u16) -> String {
    let chunks: Vec<_> = png
        .as_bytes()
        .chunks(4096)
        .map(String::from_utf8_lossy)
        .collect();
    let command = |(k, chunk)| {
        let start = if k == 0 {
            format!("a=T,f=100,q=2,i={id},p=1,c={columns},r={lines},")
        } else {
            String::new()
        };
        format!(
            "\x1b_G{start}m={};{chunk}\x1b\\",
            u8::from(k + 1 < chunks.len())
        )
    };
    chunks
        .iter()
        .enumerate()
        .map(command)
        .chain(["\n".into()])
        .collect()
}

#[derive(Default)]
pub struct Figures {
    /// Where figures are saved, and as what.
    folder: Option<(PathBuf, Format)>,
    saved: usize,
    shown: u32,
    has_explained: bool,
    /// The number and height of the figure that is the last thing on the screen, so that the next
    /// frame of an animation can take its place.
    on_screen: Option<(f64, u16)>,
}

impl Figures {
    pub fn new(folder: Option<(PathBuf, Format)>) -> Figures {
        Figures {
            folder,
            ..Figures::default()
        }
    }

    pub fn screen_has_moved(&mut self) {
        self.on_screen = None;
    }

    /// The characters that show a figure, if there is a terminal.
    pub fn picture(&mut self, figure: Figure, in_color: bool) -> Result<Option<String>> {
        let Some(protocol) = figure.is_visible().then(protocol).flatten() else {
            return Ok(None);
        };
        let (Width(width), Height(height)) = terminal_size().unwrap_or((Width(80), Height(30)));
        // A cell is about twice as high as it is wide.
        let columns = width.clamp(21, 91) - 1;
        let lines = ((f64::from(columns) / figure.aspect() / 2.4) as u16)
            .min(height.saturating_sub(3))
            .clamp(5, 26);
        let mut out = match self.on_screen.take() {
            Some((number, lines)) if number == figure.number() => format!("\x1b[{lines}A\r\x1b[J"),
            _ => {
                self.shown += 1;
                String::new()
            }
        };
        let png = || {
            figure
                .render(Format::Png)
                .map(|bytes| BASE64_STANDARD.encode(bytes))
        };
        let mut used = lines;
        match protocol {
            Protocol::Kitty => {
                out += &kitty(
                    &png()?,
                    (std::process::id() << 12).wrapping_add(self.shown),
                    ((f64::from(lines) * figure.aspect() * 2.1) as u16).clamp(1, columns),
                    lines,
                )
            }
            Protocol::Iterm => {
                out += &format!("\x1b]1337;File=inline=1;height={lines}:{}\x07\n", png()?)
            }
            // Its height in lines is unknown, so each frame goes below the last.
            Protocol::Sixel => return Ok(Some(figure.with_resolution(110.0).sixels()? + "\n")),
            Protocol::Text => {
                out += &figure.preview(columns, lines, in_color)?;
                if !figure.is_dialog() {
                    let note = format!(
                        "Figure {}: {}",
                        figure.number(),
                        self.cached(figure)
                            .unwrap_or_else(|error| error.to_string())
                    );
                    used += note.chars().count().div_ceil(width.max(1).into()) as u16;
                    out += &(note + "\n");
                }
            }
        }
        self.on_screen = Some((figure.number(), used));
        Ok(Some(out))
    }

    /// Saves a figure in the user's cache. The names are reused, so the cache stays small.
    fn cached(&self, figure: Figure) -> Result<String> {
        let cache =
            dirs::cache_dir().ok_or_else(|| Error::new("there is no cache folder for a PNG"))?;
        let name = format!("figure-{}-{}", std::process::id() % 10, self.shown % 100);
        Ok(
            save(figure, Format::Png, &cache.join("mini-octave"), &name)?
                .display()
                .to_string(),
        )
    }

    /// Saves a figure that is about to go. If it would go unseen, gives a line that says what to do.
    pub fn keep(&mut self, figure: Figure) -> Result<Option<&'static str>> {
        if figure.is_dialog() {
            return Ok(None);
        }
        if let Some((folder, format)) = &self.folder {
            self.saved += 1;
            return save(
                figure,
                *format,
                folder,
                &format!("figure-{:03}", self.saved),
            )
            .map(|_| None);
        }
        let explains = !figure.is_printed()
            && figure.is_visible()
            && !std::mem::replace(&mut self.has_explained, true)
            && protocol().is_none();
        Ok(explains.then_some(
            "note: figures are not shown without a terminal; run with --figures DIR to save them\n",
        ))
    }
}
