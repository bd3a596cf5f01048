//! The host that puts a program's output into a notebook's cell.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use encoding_rs::{Decoder, UTF_8};
use serde_json::json;
use uuid::Uuid;

use super::network::{Channel, SharedOutbox, TICK};
use super::wire::Request;
use crate::diagnostic::{Severity, render};
use crate::error::{Error, Result};
use crate::interp::{Host, Stream};
use crate::plot::{Figure, Format, Occasion};

pub struct Cell {
    outbox: SharedOutbox,
    answers: mpsc::Receiver<Request>,
    interrupt: Arc<AtomicBool>,
    /// One for each stream, since a write may end in the middle of a character.
    decoders: [Decoder; 2],
    /// The pictures that the next frame of a figure replaces, by figure number.
    displays: Vec<(f64, String)>,
}

impl Cell {
    pub fn new(
        outbox: SharedOutbox,
        answers: mpsc::Receiver<Request>,
        interrupt: Arc<AtomicBool>,
    ) -> Cell {
        let decoders = std::array::from_fn(|_| UTF_8.new_decoder_without_bom_handling());
        Cell {
            outbox,
            answers,
            interrupt,
            decoders,
            displays: Vec::new(),
        }
    }
}

impl Host for Cell {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let decoder = &mut self.decoders[stream as usize];
        let room = decoder
            .max_utf8_buffer_length(bytes.len())
            .ok_or(io::ErrorKind::OutOfMemory)?;
        let mut text = String::with_capacity(room);
        _ = decoder.decode_to_string(bytes, &mut text, false);
        self.outbox.lock().print(stream, &text);
        Ok(())
    }

    fn warn(&mut self, warning: &Error) {
        self.outbox
            .lock()
            .print(Stream::Error, &render(warning, Severity::Warning, false));
    }

    fn read_line(&mut self, prompt: &str) -> Option<String> {
        if self.outbox.lock().current.content["allow_stdin"] != true {
            return None;
        }
        // An answer to a question that was interrupted is not an answer to this one.
        self.answers.try_iter().for_each(drop);
        self.outbox.lock().send(
            Channel::Stdin,
            "input_request",
            &json!({"prompt": prompt, "password": false}),
        );
        while !self.interrupt.load(Ordering::Relaxed) {
            match self.answers.recv_timeout(TICK) {
                Ok(answer) => return answer.content["value"].as_str().map(String::from),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
        None
    }

    fn show_figure(&mut self, figure: Figure, occasion: Occasion) -> Result<()> {
        let number = figure.number();
        if occasion == Occasion::Discard {
            self.displays.retain(|(shown, _)| *shown != number);
            return Ok(());
        }
        if !figure.is_visible() {
            return Ok(());
        }
        let (kind, id) = match self.displays.iter().find(|(shown, _)| *shown == number) {
            Some((_, id)) => ("update_display_data", id.clone()),
            None => {
                let id = Uuid::new_v4().to_string();
                self.displays.push((number, id.clone()));
                ("display_data", id)
            }
        };
        let png = BASE64_STANDARD.encode(figure.render(Format::Png)?);
        let data = json!({"image/png": png, "text/plain": format!("Figure {number}")});
        let content = json!({"data": data, "metadata": {}, "transient": {"display_id": id}});
        self.outbox.lock().send(Channel::Broadcast, kind, &content);
        Ok(())
    }

    fn clear_screen(&mut self) {
        self.displays.clear();
        self.outbox
            .lock()
            .send(Channel::Broadcast, "clear_output", &json!({"wait": false}));
    }
}
