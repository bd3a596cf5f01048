//! Running text: files, typed code and `eval`.

use std::path::Path;
use std::rc::Rc;

use super::Interpreter;
use super::builtin::Request;
use super::code::{Callee, Code, Role, Scope, StmtKind};
use super::exec::Flow;
use super::frame::{Frame, Workspace};
use super::resolve::Unit;
use crate::error::{Error, Result};
use crate::resources::shielded;
use crate::syntax::{self, Name, Source, Span, SyntaxError, ast};
use crate::value::{Value, Values};

fn syntax_error(fault: SyntaxError, source: &Rc<Source>) -> Error {
    let mut error = Error::with_id(
        "Octave:parse-error",
        format!("syntax error: {}", fault.message),
    );
    error.hints.extend(fault.hint);
    error
        .labels
        .extend(fault.opened.map(|span| (span, "opened here".into())));
    error.at(fault.span).leaving(source, None)
}

/// The `private` folder that the code of a file may use.
fn private_folder(file: &Path) -> Option<std::path::PathBuf> {
    let folder = file.parent()?;
    let private = if folder.ends_with("private") {
        folder.to_owned()
    } else {
        folder.join("private")
    };
    private.is_dir().then_some(private)
}

impl Interpreter {
    /// Parses text that is to run in `workspace`, or in a new one.
    pub fn parse(&self, source: &Rc<Source>, workspace: Option<Workspace>) -> Result<ast::Program> {
        let is_defined =
            |name: &str| workspace.is_some_and(|own| self.variable_in(own, name).is_some());
        syntax::parse(&source.text, &is_defined).map_err(|fault| syntax_error(fault, source))
    }

    fn unit(&self, source: Rc<Source>, program: &ast::Program) -> Unit<'_> {
        Unit {
            source,
            is_listing: program.is_listing,
            field_names: &self.field_names,
        }
    }

    /// A script, a function file or a class's constructor, which goes by `name`.
    pub(super) fn compile_file(&mut self, source: Source, name: &str) -> Result<Rc<Code>> {
        let private = source.path.as_deref().and_then(private_folder);
        let scope = Rc::new(Scope {
            private,
            ..Scope::default()
        });
        let source = Rc::new(source);
        let program = self.parse(&source, None)?;
        if let [first, functions @ ..] = &program.body[..]
            && let ast::StmtKind::Class(class) = &first.kind
        {
            let constructor = self.define_class(name, class, functions, &source, scope);
            return constructor.map_err(|error| error.leaving(&source, None));
        }
        let unit = self.unit(source, &program);
        let function = program
            .is_function_file
            .then(|| unit.function_file(&program.body, name.into(), scope.clone()));
        Ok(function
            .flatten()
            .unwrap_or_else(|| unit.script(&program.body, Some(name.into()), scope)))
    }

    fn compile_source(&self, source: Source, workspace: Workspace) -> Result<Rc<Code>> {
        let source = Rc::new(source);
        let program = self.parse(&source, Some(workspace))?;
        Ok(self
            .unit(source, &program)
            .script(&program.body, None, self.frame().code.scope.clone()))
    }

    /// Whether more lines could complete what has been typed so far.
    pub fn needs_more_input(&self, text: &str) -> bool {
        let is_defined = |name: &str| self.variable(name).is_some();
        syntax::parse_interactive(text, &is_defined).is_err_and(|fault| fault.incomplete)
    }

    /// Runs a file in the current workspace.
    pub fn run_file(&mut self, path: &Path) -> Result<()> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let code = self.load_file(path, &name)?;
        let request = Request::new(0, self.call_site);
        if code.role == Role::Script {
            return self
                .run_script(&code, self.workspace(), request.span)
                .map(drop);
        }
        // A file of functions defines them all, and runs the first. Unless it is the program, that
        // is only if it can do without arguments.
        for function in code
            .scope
            .functions
            .get()
            .into_iter()
            .flat_map(|all| all.iter())
        {
            self.define_as(function.0, function.1);
        }
        let is_program = self.frames.len() == 1;
        if !is_program && !code.params.is_empty() && !code.names.contains("nargin") {
            return Ok(());
        }
        let mut results = Values::new();
        self.call_callee(&Callee::User(code), &mut [], request, &mut results)?;
        results
            .first()
            .filter(|_| is_program)
            .map_or(Ok(()), |result| self.display("ans", result))
    }

    /// Runs code as if it were typed at the prompt.
    pub fn run_text(&mut self, text: &str) -> Result<()> {
        self.rescan_functions();
        let code = self.compile_source(Source::inline(text), self.workspace())?;
        self.run_script(&code, self.workspace(), Span::default())
            .map(drop)
    }

    /// [`Self::run_text`] for a session that goes on whatever happens. An interrupt that came
    /// earlier does not count, and a panic becomes an error that leaves the workspace in place.
    pub fn run_typed(&mut self, text: &str) -> Result<()> {
        _ = self.check_interrupt();
        shielded(|| self.run_text(text))
    }

    /// Runs code in a new workspace that starts with `variables`, and updates those.
    pub fn run_apart(&mut self, source: Source, variables: &mut [(Name, Value)]) -> Result<()> {
        let (workspace, no_code) = (Workspace(self.frames.len()), self.frames[0].code.clone());
        self.frames.push(Frame::new(
            no_code,
            self.stack.len(),
            workspace,
            self.call_site,
        ));
        for (name, value) in &*variables {
            self.set_variable(name, value.clone());
        }
        let code = self.compile_source(source, workspace);
        let outcome = code.and_then(|code| self.run_script(&code, workspace, Span::default()));
        for (name, value) in variables {
            *value = self.variable(name).unwrap_or_else(Value::empty);
        }
        self.drop_frame();
        self.run_cleanups();
        outcome.map(drop)
    }

    fn drop_frame(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.stack.truncate(frame.base);
        }
        self.base = self.frame().base;
    }

    /// `eval`: runs statements, or gives the values of an expression if `nargout` is not 0.
    pub fn eval_text(
        &mut self,
        text: &str,
        workspace: Workspace,
        nargout: usize,
    ) -> Result<Values> {
        let code = self.compile_source(Source::inline(text), workspace)?;
        let mut results = Values::new();
        if nargout == 0 {
            self.eval_returned = self.run_script(&code, workspace, self.call_site)? == Flow::Return;
            return Ok(results);
        }
        self.in_script(&code, workspace, self.call_site, |interp| {
            match code.body.first().map(|stmt| &stmt.kind) {
                Some(StmtKind::Expr { expr, .. }) => {
                    interp.eval_many(expr, Request::new(nargout, expr.span), &mut results)
                }
                Some(StmtKind::Assign(assignment)) => interp
                    .assign_and_give(assignment)
                    .map(|value| results.push(value)),
                _ => Err(Error::new("eval: invalid use of statement list")),
            }
        })?;
        Ok(results)
    }

    /// The value of an expression that sees no variables, such as the text of an anonymous function.
    pub fn eval_isolated(&mut self, text: &str) -> Result<Value> {
        let source = Rc::new(Source::inline(format!("@() {text}")));
        let program = self.parse(&source, None)?;
        let code = self.unit(source, &program).script(
            &program.body,
            None,
            self.frame().code.scope.clone(),
        );
        let Some(StmtKind::Expr { expr, .. }) = code.body.first().map(|stmt| &stmt.kind) else {
            return Err(Error::new("invalid expression"));
        };
        let super::code::ExprKind::Lambda(lambda, slots) = &expr.kind else {
            return Err(Error::new("invalid expression"));
        };
        let captured = vec![None; slots.len()].into();
        self.call1(
            &crate::value::Handle::Anonymous {
                code: lambda.clone(),
                captured,
            }
            .into(),
            &mut [],
        )
    }

    pub(super) fn run_script(
        &mut self,
        code: &Rc<Code>,
        workspace: Workspace,
        call_site: Span,
    ) -> Result<Flow> {
        // MATLAB scripts keep their functions at the end.
        for stmt in &code.body {
            if let StmtKind::Define(function) = &stmt.kind {
                self.functions
                    .defined_later
                    .insert(function.title().into(), function.clone());
                self.rescan_functions();
            }
        }
        let outer_line = std::mem::replace(&mut self.echo.next_line, self.echo.is_on.then_some(1));
        let outcome = self.in_script(code, workspace, call_site, |interp| {
            let flow = interp.exec_block(&code.body)?;
            if flow == Flow::Next && interp.echo.is_on {
                interp.echo_through(None)?;
            }
            Ok(flow)
        });
        self.echo.next_line = outer_line.filter(|_| self.echo.is_on);
        outcome
    }

    fn in_script<R>(
        &mut self,
        code: &Rc<Code>,
        workspace: Workspace,
        call_site: Span,
        run: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<R> {
        self.check_call()?;
        self.enter_script(code, workspace, call_site);
        let outer_end = self.end_value.take();
        let outcome = shielded(|| run(self)).map_err(|error| self.advise(error));
        self.end_value = outer_end;
        self.leave_script();
        outcome.map_err(|error| error.leaving(&code.source, code.name.as_ref()))
    }
}
