//! Why a name has no value.

use std::path::Path;

use super::{Scene, counted, nearest};
use crate::interp::Interpreter;
use crate::interp::code::{Ident, Role};
use crate::interp::frame::Workspace;

/// Paragraphs of names. The first line of each says where they come from.
const ABSENT: &str = include_str!("absent.txt");

/// Words of other languages, and how Octave says them.
const FOREIGN: &[(&[&str], &str)] = &[
    (&["True", "TRUE"], "true"),
    (&["False", "FALSE"], "false"),
    (&["None", "NULL", "nil"], "[]"),
    (&["len"], "numel(x)"),
    (&["ln"], "log(x)"),
    (&["pow"], "x .^ y"),
    (&["println", "console"], "disp(x) or printf(...)"),
    (&["str"], "num2str(x)"),
    (&["shape"], "size(x)"),
    (&["avg", "average"], "mean(x)"),
    (&["arange"], "first:step:last"),
    (&["arcsin", "arccos", "arctan"], "asin, acos or atan"),
    (&["elif", "elsif"], "elseif"),
    (&["def"], "function"),
];

fn origin_of(name: &str) -> Option<&'static str> {
    let mut groups = ABSENT
        .split("\n\n")
        .filter_map(|group| group.split_once('\n'));
    let (origin, _) =
        groups.find(|(_, names)| names.split_whitespace().any(|known| known == name))?;
    Some(origin)
}

/// A folder just below the current one that holds the function.
fn subfolder_with(name: &str) -> Option<String> {
    let mut folders = std::fs::read_dir(".")
        .ok()?
        .flatten()
        .map(|entry| entry.file_name());
    let found = folders.find(|folder| Path::new(folder).join(format!("{name}.m")).is_file())?;
    found
        .into_string()
        .ok()
        .filter(|name| !name.starts_with(['+', '@']) && name != "private")
}

impl Scene<'_> {
    /// The program means the name as a variable, but it is not set, so a function of that name ran.
    pub(super) fn is_unset_variable(&self, ident: &Ident) -> bool {
        self.variable(ident).is_none()
            && (ident.slot < self.code.params.len()
                || self.is("Octave:invalid-fun-call")
                    && !self.assignments_of(&ident.name).is_empty())
    }

    pub(super) fn explain_undefined(&mut self) {
        let name = self.text(self.span);
        if self.says(&format!("'{name}' undefined")) {
            self.explain_name(name);
        }
    }

    pub(super) fn explain_name(&mut self, name: &str) {
        if !self.is("Octave:undefined-function") {
            self.hint(format!(
                "the variable {name} has no value here, so the function {name} was called instead"
            ));
        }
        let position = self.code.names.get_index_of(name);
        if position.is_some_and(|slot| {
            (self.interp.frame().nargin..self.code.params.len()).contains(&slot)
        }) {
            return self.explain_missing_argument(name);
        }
        if let Some(hint) = self
            .why_unassigned(name)
            .or_else(|| self.why_out_of_reach(name))
            .or_else(|| self.interp.hint_for_unknown(name))
        {
            self.hint(hint);
        }
    }

    fn explain_missing_argument(&mut self, name: &str) {
        let (given, title) = (self.interp.frame().nargin, self.code.title());
        let params: Vec<&str> = self
            .code
            .names
            .iter()
            .take(self.code.params.len())
            .map(|name| &**name)
            .collect();
        let params = params.join(", ");
        self.label(self.span, "this argument was not given");
        let is_the_program = self.interp.frames.len() == 2;
        let hint = match self.code.role {
            Role::Lambda => format!(
                "this anonymous function takes ({params}), but was given {}",
                counted(given, "argument")
            ),
            _ if is_the_program => format!(
                "this file defines a function, which needs arguments; call it from a script or the prompt, or run\n\
                 mini-octave --eval \"{title}({params})\" with a value for each"
            ),
            _ if given == 0 => {
                format!("{title} was called without arguments; call it as {title}({params})")
            }
            _ => format!(
                "{title}({params}) was given {}; pass {name} too, or give it a default under `if nargin < {}`",
                counted(given, "argument"),
                given + 1
            ),
        };
        self.hint(hint);
    }

    /// This code assigns the variable, but has not done so yet.
    fn why_unassigned(&mut self, name: &str) -> Option<String> {
        let first = *self.assignments_of(name).first()?;
        let line = |span| self.code.source.position(span).0;
        let updates_itself = first.start < self.span.start
            && !self.text(first.to(self.span)).contains([';', '\n', '\r']);
        let hint = match updates_itself {
            true => {
                return Some(format!(
                    "{name} needs a value before it can be updated; start with {name} = 0 or {name} = []"
                ));
            }
            false if first.start > self.span.start => {
                format!("{name} is used before line {} assigns it", line(first))
            }
            false => format!(
                "line {} has not run, or {name} was cleared; give {name} a value on every path to here",
                line(first)
            ),
        };
        self.label(first, "assigned here");
        Some(hint)
    }

    /// The variable exists, in another workspace.
    fn why_out_of_reach(&self, name: &str) -> Option<String> {
        let interp = &self.interp;
        if interp.globals.contains_key(name) {
            return Some(format!(
                "{name} is a global variable; each function that uses it needs the line `global {name}`"
            ));
        }
        let others = [interp.caller_workspace(), Workspace::BASE];
        others
            .iter()
            .find_map(|&workspace| interp.variable_in(workspace, name))?;
        Some(match self.code.role {
            Role::Lambda => format!(
                "an anonymous function keeps the variables that exist when it is made; set {name} before this line"
            ),
            _ => format!(
                "a function does not see its caller's variables; pass {name} as an argument"
            ),
        })
    }
}

impl Interpreter {
    /// What may have been meant by a name that is neither a variable nor a function.
    pub fn hint_for_unknown(&self, name: &str) -> Option<String> {
        let suggestion = |other: &str| match other.eq_ignore_ascii_case(name) {
            true => format!("did you mean {other}? Upper and lower case differ"),
            false => format!("did you mean {other}?"),
        };
        if let Some(folder) = subfolder_with(name) {
            return Some(format!(
                "{name}.m is in the folder {folder}, which is searched only after addpath('{folder}')"
            ));
        }
        if let Some(variable) = nearest(name, self.variable_names()) {
            return Some(suggestion(&variable));
        }
        if let Some((_, ours)) = FOREIGN.iter().find(|(words, _)| words.contains(&name)) {
            return Some(format!("in Octave this is written {ours}"));
        }
        if let Some(origin) = origin_of(name) {
            return Some(format!(
                "{name} is a function of {origin} that mini-octave does not have"
            ));
        }
        nearest(name, self.function_names()).map(|function| suggestion(&function))
    }
}
