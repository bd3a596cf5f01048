//! Answering the requests of a notebook.

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc;

use serde_json::{Value as Json, json};

use super::cell::Cell;
use super::network::{Channel, Network, kernel_info};
use super::wire::Request;
use crate::diagnostic::{Severity, render};
use crate::error::{Cause, Result};
use crate::interp::Interpreter;
use crate::syntax::Source;

struct Kernel<'a> {
    interp: &'a mut Interpreter,
    network: Network,
    cells_run: usize,
    /// The requests that were waiting when a cell failed.
    after_failure: VecDeque<Request>,
    is_done: bool,
}

/// The code before the cursor, whose position Jupyter counts in characters.
fn before_cursor(request: &Request) -> &str {
    let (code, cursor) = (request.code(), request.content["cursor_pos"].as_u64());
    let end = cursor.and_then(|cursor| code.char_indices().nth(cursor as usize));
    end.map_or(code, |(end, _)| &code[..end])
}

/// The name at the cursor, or else the one whose parentheses the cursor is in.
fn inspected_name(request: &Request) -> &str {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let word_at = |position: usize| {
        let (before, after) = request.code().split_at(position);
        let end = position + after.find(|c| !is_letter(c)).unwrap_or(after.len());
        &request.code()[before.trim_end_matches(is_letter).len()..end]
    };
    let before = before_cursor(request);
    match (word_at(before.len()), before.rsplit_once('(')) {
        ("", Some((call, _))) => word_at(call.trim_end().len()),
        (word, _) => word,
    }
}

impl Kernel<'_> {
    fn broadcast(&self, kind: &str, content: &Json) {
        self.network
            .outbox
            .lock()
            .send(Channel::Broadcast, kind, content);
    }

    /// Each cell has figures of its own, as with other kernels' inline figures.
    fn finish_figures(&mut self) -> Result<()> {
        let shown = self.interp.show_figures();
        self.interp
            .call_builtin("close", &mut ["all".into(), "force".into()], 0)
            .and(shown)
    }

    fn execute(&mut self, request: &Request) -> Json {
        let is_silent = request.content["silent"] == true;
        if !is_silent {
            self.cells_run += usize::from(request.content["store_history"] != false);
            self.broadcast(
                "execute_input",
                &json!({"code": request.code(), "execution_count": self.cells_run}),
            );
        }
        let outcome = self.interp.run_typed(request.code());
        let mut reply = match outcome.and(self.finish_figures()) {
            Ok(()) => json!({"status": "ok", "payload": [], "user_expressions": {}}),
            Err(error) if matches!(error.cause, Cause::Exit(_)) => {
                self.is_done = true;
                json!({"status": "ok", "payload": [{"source": "ask_exit", "keepkernel": false}], "user_expressions": {}})
            }
            Err(error) => {
                let report = render(&error, Severity::Error, true);
                let name = if error.identifier.is_empty() {
                    "error"
                } else {
                    &error.identifier
                };
                let mut failure = json!({"ename": name, "evalue": error.message, "traceback": report.lines().collect::<Vec<_>>()});
                self.broadcast("error", &failure);
                if !is_silent && request.content["stop_on_error"] != false {
                    self.after_failure.extend(self.network.requests.try_iter());
                }
                failure["status"] = "error".into();
                failure
            }
        };
        reply["execution_count"] = self.cells_run.into();
        reply
    }

    fn complete(&self, request: &Request) -> Json {
        let typed = before_cursor(request);
        let found = self.interp.complete(typed);
        json!({
            "status": "ok",
            "matches": found.words,
            "cursor_start": typed[..found.start].chars().count(),
            "cursor_end": typed.chars().count(),
            "metadata": {},
        })
    }

    fn inspect(&mut self, request: &Request) -> Json {
        let name = inspected_name(request);
        let text = self.interp.capture(|interp| match interp.variable(name) {
            Some(value) if value.numel() > 400 => interp.print(format!(
                "{name} is a {} {}",
                value.shape(),
                value.class_name()
            )),
            Some(value) => interp.display(name, &value),
            None => interp.call_builtin("help", &mut [name.into()], 0).map(drop),
        });
        let data = text.as_ref().map_or(
            json!({}),
            |text| json!({"text/plain": String::from_utf8_lossy(text)}),
        );
        json!({"status": "ok", "found": text.is_ok(), "data": data, "metadata": {}})
    }

    fn completeness(&self, code: &str) -> Json {
        if self.interp.needs_more_input(&format!("{code}\n")) {
            return json!({"status": "incomplete", "indent": "  "});
        }
        let parsed = self.interp.parse(
            &Rc::new(Source::inline(code)),
            Some(self.interp.workspace()),
        );
        json!({"status": if parsed.is_ok() { "complete" } else { "invalid" }})
    }

    fn answer(&mut self, request: &Request, follows_failure: bool) {
        self.network.outbox.lock().current = request.clone();
        self.broadcast("status", &json!({"execution_state": "busy"}));
        let reply = match request.kind() {
            "execute_request" if follows_failure => Some(json!({"status": "aborted"})),
            "execute_request" => Some(self.execute(request)),
            "complete_request" => Some(self.complete(request)),
            "inspect_request" => Some(self.inspect(request)),
            "is_complete_request" => Some(self.completeness(request.code())),
            "kernel_info_request" => Some(kernel_info()),
            "history_request" => Some(json!({"status": "ok", "history": []})),
            "comm_info_request" => Some(json!({"status": "ok", "comms": {}})),
            _ => None,
        };
        if let Some(reply) = reply {
            self.network
                .outbox
                .lock()
                .send(Channel::Shell, &request.reply_kind(), &reply);
        }
        self.broadcast("status", &json!({"execution_state": "idle"}));
    }
}

/// Becomes the interpreter's host, and runs cells until the notebook shuts the kernel down.
pub fn serve(interp: &mut Interpreter, connection_file: &Path) -> Result<()> {
    let (replies, answers) = mpsc::channel();
    let network = Network::start(connection_file, interp.interrupt_flag(), replies)?;
    interp.host = Box::new(Cell::new(
        network.outbox.clone(),
        answers,
        interp.interrupt_flag(),
    ));
    let mut kernel = Kernel {
        interp,
        network,
        cells_run: 0,
        after_failure: VecDeque::new(),
        is_done: false,
    };
    while !kernel.is_done {
        match kernel.after_failure.pop_front() {
            Some(request) => kernel.answer(&request, true),
            None if let Ok(request) = kernel.network.requests.recv() => {
                kernel.answer(&request, false)
            }
            None => break,
        }
    }
    Ok(())
}
