//! Actions that run when a variable goes.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Interpreter, Workspace};
use crate::error::Error;
use crate::value::{Object, Value};

/// The functions of `onCleanup` objects that have gone, and the destructors of other objects with
/// their argument, waiting for a safe moment to run.
pub(super) type CleanupQueue = Rc<RefCell<Vec<(Value, Option<Value>)>>>;

#[derive(Debug)]
struct Cleanup {
    action: Value,
    queue: CleanupQueue,
}

impl Object for Cleanup {
    fn class_name(&self) -> &str {
        "onCleanup"
    }

    fn describe(&self) -> String {
        match &self.action {
            Value::Function(handle) => format!("onCleanup ({})\n", handle.text()),
            _ => String::new(),
        }
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        self.queue
            .borrow_mut()
            .push((std::mem::take(&mut self.action), None));
    }
}

impl Interpreter {
    /// A value that calls the handle `action` when its last copy goes.
    pub fn cleanup_guard(&self, action: Value) -> Value {
        Value::object(Cleanup {
            action,
            queue: self.cleanups.clone(),
        })
    }

    /// Calls the handle `action` when the running function returns, if there is one.
    pub fn at_function_exit(&mut self, action: Value) {
        if self.workspace() != Workspace::BASE {
            // Names that start with `~` are hidden.
            let hidden = (0..)
                .map(|k| format!("~exit{k}"))
                .find(|name| self.variable(name).is_none());
            self.set_variable(&hidden.unwrap_or_default(), self.cleanup_guard(action));
        }
    }

    #[inline]
    pub(super) fn run_cleanups(&mut self) {
        if !self.cleanups.borrow().is_empty() {
            self.run_queued_cleanups();
        }
    }

    #[cold]
    fn run_queued_cleanups(&mut self) {
        for (action, mut object) in self.cleanups.take() {
            if let Err(error) = self.call(&action, object.as_mut_slice(), 0) {
                let message =
                    format!("onCleanup: error caught while executing handler function:\n{error}");
                self.report_warning(&Error::new(message));
            }
        }
    }
}
