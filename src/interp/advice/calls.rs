//! Calls that do not match the function.

use super::{Scene, counted};
use crate::interp::code::{Callee, Code, Ident, Role};

fn header(code: &Code) -> &str {
    code.source
        .text
        .get(code.header.range())
        .unwrap_or_default()
        .trim()
}

impl Scene<'_> {
    pub(super) fn explain_call(&mut self, ident: &Ident) {
        let name = &*ident.name;
        match self.interp.callee(ident) {
            Ok(Some(Callee::User(code) | Callee::Closure(code, _))) if !code.source.is_library => {
                self.explain_own_call(name, &code)
            }
            Ok(Some(_)) if self.says("Invalid call to") => {
                self.hint(format!("`help {name}` describes it and gives an example"))
            }
            _ => {}
        }
    }

    fn explain_own_call(&mut self, name: &str, code: &Code) {
        let hint = if self.says("max_recursion_depth") {
            format!(
                "{name} is called again and again; it needs a case in which it returns without a further call"
            )
        } else if code.role == Role::Script {
            format!(
                "{name}.m is a script, which has no arguments or results; a function file starts with `function`"
            )
        } else if self.says("too many inputs") {
            format!(
                "`{}` takes {}",
                header(code),
                counted(code.params.len(), "argument")
            )
        } else if self.says("too many outputs") && code.outputs.is_empty() {
            format!(
                "`{}` gives no result; one that does starts `function result = {name}(...)` and assigns result",
                header(code)
            )
        } else if self.says("too many outputs") {
            format!(
                "`{}` gives {}",
                header(code),
                counted(code.outputs.len(), "result")
            )
        } else if let Some(&slot) = code.outputs.first()
            && self.says("right hand side")
        {
            self.error.hints.clear();
            format!(
                "`{}` ended without assigning {}",
                header(code),
                code.names[slot]
            )
        } else {
            return;
        };
        self.hint(hint);
        if self.interp.builtin(name).is_some()
            && code
                .source
                .path
                .as_ref()
                .is_some_and(|path| path.ends_with(format!("{name}.m")))
        {
            self.hint(format!("your file {name}.m hides the built-in function {name}; rename the file to call that"));
        }
    }
}
