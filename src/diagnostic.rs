//! How errors and warnings are shown: the message, the source line, hints and the call stack.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::error::{Error, Location};
use crate::syntax::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// A longer call stack loses its middle.
const MOST_CALLERS: usize = 12;

/// The file as the user would name it: from the current folder if it is below that.
fn file_name(source: &Source) -> Option<String> {
    let path = source.path.as_ref()?;
    let here = std::env::current_dir().unwrap_or_default();
    Some(
        path.strip_prefix(here)
            .unwrap_or(path)
            .display()
            .to_string(),
    )
}

fn excerpt<'a>(
    location: &'a Location,
    labels: &'a [(Span, String)],
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let text = &location.source.text;
    let clamp = |span: Span| {
        text.floor_char_boundary(span.start as usize)..text.ceil_char_boundary(span.end as usize)
    };
    let mut primary = clamp(location.span);
    // Of a block, the first line is enough.
    if let Some(line_end) = text[primary.clone()].find(['\r', '\n']) {
        primary.end = primary.start + line_end;
    }
    let inside = |span: &Span| location.span.start <= span.start && span.end <= location.span.end;
    let mut snippet = Snippet::source(location.source.text_with_line_feeds())
        .fold(true)
        .path(file_name(&location.source));
    if !labels.iter().any(|(span, _)| inside(span)) {
        snippet = snippet.annotation(AnnotationKind::Primary.span(primary));
    }
    snippet.annotations(labels.iter().map(|(span, label)| {
        let kind = if inside(span) {
            AnnotationKind::Primary
        } else {
            AnnotationKind::Context
        };
        kind.span(clamp(*span)).label(label)
    }))
}

fn caller_line(location: &Location) -> Option<String> {
    let name = location.name.as_ref()?;
    let (line, column) = location.source.position(location.span);
    Some(match file_name(&location.source) {
        Some(file) => format!("{name} at {file}:{line}:{column}"),
        None => name.to_string(),
    })
}

fn call_stack(trace: &[Location]) -> Option<String> {
    let callers: Vec<String> = trace.iter().filter_map(caller_line).collect();
    let once = |same: &[String]| match same.len() {
        1 => same[0].clone(),
        count => format!("{} ({count} times)", same[0]),
    };
    let mut lines: Vec<String> = callers.chunk_by(String::eq).map(once).collect();
    if lines.len() > MOST_CALLERS {
        let hidden = MOST_CALLERS / 2..lines.len() - MOST_CALLERS / 2;
        let summary = format!("... {} more calls ...", hidden.len());
        lines.splice(hidden, [summary]);
    }
    (trace.len() > 1 && !lines.is_empty()).then(|| format!("in {}", lines.join("\ncalled from ")))
}

/// The report for a terminal or a log, ending in a newline.
pub fn render(error: &Error, severity: Severity, colour: bool) -> String {
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let (title, more) = error
        .message
        .split_once('\n')
        .unwrap_or((&error.message, ""));
    let mut group = Group::with_title(level.primary_title(title));
    // The library's own text is not the user's to mend.
    if let Some(depth) = error
        .trace
        .iter()
        .position(|location| !location.source.is_library)
    {
        let labels = if depth == 0 { &error.labels[..] } else { &[] };
        group = group.element(excerpt(&error.trace[depth], labels));
    }
    if !more.trim().is_empty() {
        group = group.element(Level::NOTE.no_name().message(more.trim_matches('\n')));
    }
    group = group.elements(
        error
            .hints
            .iter()
            .map(|hint| Level::HELP.with_name("hint").message(hint)),
    );
    group =
        group.elements(call_stack(&error.trace).map(|stack| Level::NOTE.no_name().message(stack)));
    let renderer = if colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    renderer.render(&[group]) + "\n"
}
