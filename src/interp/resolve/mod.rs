//! From the syntax tree to [`Code`]: numbers the names, so that a variable costs no lookup.

mod expressions;

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::code::*;
use crate::syntax::{Name, Quote, Source, Span, ast};

/// What all the code of one text has in common.
pub struct Unit<'a> {
    pub source: Rc<Source>,
    pub is_listing: bool,
    /// Field names are interned, so that most comparisons are of addresses.
    pub field_names: &'a RefCell<FxHashSet<Name>>,
}

impl Unit<'_> {
    pub fn script(&self, body: &[ast::Stmt], name: Option<Name>, scope: Rc<Scope>) -> Rc<Code> {
        let mut resolver = Resolver::new(self, Role::Script, name, scope);
        resolver.code.body = resolver.block(body);
        Rc::new(resolver.code)
    }

    /// The first function of a file, which goes by `name` whatever its header says.
    pub fn function_file(
        &self,
        body: &[ast::Stmt],
        name: Name,
        scope: Rc<Scope>,
    ) -> Option<Rc<Code>> {
        let mut name = Some(name);
        let functions: Vec<Rc<Code>> = definitions(body)
            .map(|function| {
                let name = name.take().unwrap_or_else(|| function.name.clone());
                self.function(function, name, &scope, &[])
            })
            .collect();
        let declared = definitions(body).map(|function| function.name.clone());
        // A method is reached through its object, so `@a/size.m` may call the library's `size`.
        let folder = self.source.path.as_deref().and_then(Path::parent);
        let folder = folder.and_then(|folder| folder.file_name()?.to_str());
        let is_method = folder.is_some_and(|folder| folder.starts_with('@'));
        let local = declared
            .zip(functions.iter().cloned())
            .skip(is_method.into());
        _ = scope.functions.set(local.collect());
        functions.into_iter().next()
    }

    /// The functions that follow a `classdef` in its file.
    pub fn local_functions(&self, body: &[ast::Stmt], scope: &Rc<Scope>) {
        let local = definitions(body).map(|function| {
            let name = &function.name;
            (
                name.clone(),
                self.function(function, name.clone(), scope, &[]),
            )
        });
        _ = scope.functions.set(local.collect());
    }

    /// `around` holds the names that the enclosing functions use.
    pub fn function(
        &self,
        function: &ast::Function,
        name: Name,
        scope: &Rc<Scope>,
        around: &[Name],
    ) -> Rc<Code> {
        let is_nested = scope.outer.is_some();
        let scope = match definitions(&function.body).next() {
            None => scope.clone(),
            Some(_) => Rc::new(Scope {
                functions: OnceCell::new(),
                outer: Some(scope.clone()),
                private: scope.private.clone(),
            }),
        };
        let role = if is_nested {
            Role::Nested
        } else {
            Role::Function
        };
        let mut resolver = Resolver::new(self, role, Some(name), scope.clone());
        resolver.code.header = function.header;
        resolver.params(&function.params);
        for (position, output) in function.outputs.iter().enumerate() {
            let slot = resolver.slot(output);
            match &**output {
                "varargout" if position + 1 == function.outputs.len() => {
                    resolver.code.varargout = Some(slot)
                }
                _ => resolver.code.outputs.push(slot),
            }
        }
        let own_slots = resolver.code.names.len();
        resolver.defaults(&function.params);
        resolver.code.body = resolver.block(&function.body);
        let mut code = resolver.code;
        code.inspects_caller = ["evalin", "inputname", "eval"]
            .iter()
            .any(|name| code.names.contains(*name));
        let is_borrowed =
            |slot: &usize| around.contains(&code.names[*slot]) && &*code.names[*slot] != "ans";
        code.borrowed_slots = (own_slots..code.names.len()).filter(is_borrowed).collect();
        if definitions(&function.body).next().is_some() {
            let visible: Vec<Name> = around.iter().chain(&code.names).cloned().collect();
            let nested = definitions(&function.body).map(|inner| {
                (
                    inner.name.clone(),
                    self.function(inner, inner.name.clone(), &scope, &visible),
                )
            });
            _ = scope.functions.set(nested.collect());
            code.lent_slots = (0..code.names.len())
                .filter(|&slot| is_used_inside(&scope, &code.names[slot]))
                .collect();
        }
        Rc::new(code)
    }
}

fn definitions(body: &[ast::Stmt]) -> impl Iterator<Item = &ast::Function> {
    body.iter().filter_map(|stmt| match &stmt.kind {
        ast::StmtKind::Function(function) => Some(&**function),
        _ => None,
    })
}

/// Whether a function nested in `scope`, at any depth, shares the variable.
fn is_used_inside(scope: &Rc<Scope>, name: &Name) -> bool {
    scope
        .functions
        .get()
        .into_iter()
        .flatten()
        .any(|(_, inner)| {
            inner
                .borrowed_slots
                .iter()
                .any(|&slot| inner.names[slot] == *name)
                || !Rc::ptr_eq(&inner.scope, scope) && is_used_inside(&inner.scope, name)
        })
}

struct Resolver<'a> {
    unit: &'a Unit<'a>,
    code: Code,
    next_id: u32,

    ends_seen: usize,
    /// How many `try` or `unwind_protect` bodies are open.
    protection: usize,
    open_loops: usize,
}

impl<'a> Resolver<'a> {
    fn new(unit: &'a Unit, role: Role, name: Option<Name>, scope: Rc<Scope>) -> Resolver<'a> {
        let code = Code {
            role,
            name,
            source: unit.source.clone(),
            header: Span::default(),
            scope,
            names: IndexSet::with_hasher(FxBuildHasher),
            params: Vec::new(),
            has_varargin: false,
            outputs: Vec::new(),
            varargout: None,
            body: Vec::new(),
            is_listing: unit.is_listing,
            inspects_caller: false,
            lent_slots: Vec::new(),
            borrowed_slots: Vec::new(),
            persistents: RefCell::default(),
            mentions: Vec::new(),
            mention_starts: Vec::new(),
            declared_shared: Vec::new(),
            hot: Default::default(),
        };
        Resolver {
            unit,
            code,
            next_id: 0,

            ends_seen: 0,
            protection: 0,
            open_loops: 0,
        }
    }

    fn mention(&mut self, name: &Name, is_write: bool) -> Ident {
        let slot = self.code.names.insert_full(name.clone()).0;
        self.code.mentions.push(Mention {
            slot,
            is_write,
            is_in_loop: self.open_loops > 0,
        });
        Ident {
            slot,
            name: name.clone(),
            callee: RefCell::new(None),
            is_last_use: false,
        }
    }

    fn ident(&mut self, name: &Name) -> Ident {
        self.mention(name, false)
    }

    fn slot(&mut self, name: &Name) -> usize {
        self.ident(name).slot
    }

    fn params(&mut self, params: &[ast::Param]) {
        for (position, param) in params.iter().enumerate() {
            // An ignored or repeated parameter still needs a slot of its own.
            let name = param
                .name
                .clone()
                .filter(|name| !self.code.names.contains(name));
            let name = name.unwrap_or_else(|| format!("~{position}").into());
            self.slot(&name);
            match &*name {
                "varargin" if position + 1 == params.len() => self.code.has_varargin = true,
                _ => self.code.params.push(None),
            }
        }
    }

    fn defaults(&mut self, params: &[ast::Param]) {
        for (position, param) in params.iter().enumerate().take(self.code.params.len()) {
            self.code.params[position] = param.default.as_ref().map(|value| self.expr(value));
        }
    }

    fn block(&mut self, stmts: &[ast::Stmt]) -> Block {
        let mut block = Vec::with_capacity(stmts.len());
        for stmt in stmts {
            self.stmt(stmt, &mut block);
        }
        block
    }

    fn protected(&mut self, stmts: &[ast::Stmt]) -> Block {
        self.protection += 1;
        let block = self.block(stmts);
        self.protection -= 1;
        block
    }

    fn numbered(&mut self, span: Span, build: impl FnOnce(&mut Self) -> StmtKind) -> Stmt {
        let id = self.next_id;
        self.next_id += 1;
        self.code.mention_starts.push(self.code.mentions.len());
        let kind = build(self);
        Stmt {
            kind,
            span,
            id,
            end_id: self.next_id,
        }
    }

    fn stmt(&mut self, stmt: &ast::Stmt, block: &mut Block) {
        let span = stmt.span;
        match &stmt.kind {
            ast::StmtKind::Expr { expr, show } => self.expr_stmt(expr, *show, span, block),
            ast::StmtKind::If {
                branches,
                otherwise,
            } => block.extend(self.branches(branches, otherwise, span)),
            ast::StmtKind::Global(declarations) | ast::StmtKind::Persistent(declarations) => {
                let declare = match stmt.kind {
                    ast::StmtKind::Global(_) => StmtKind::Global,
                    _ => StmtKind::Persistent,
                };
                for ast::Declaration { name, initial } in declarations {
                    block.push(self.numbered(span, |r| {
                        let variable = r.mention(name, true);
                        r.code.declared_shared.push(variable.slot);
                        declare(variable, initial.as_ref().map(|e| r.expr(e)))
                    }));
                }
            }
            // A class file is not run as a script, so this was typed or evaluated.
            ast::StmtKind::Class(class) => {
                let expr = |kind| ast::Expr { kind, span };
                let message = format!(
                    "classdef must be saved in a file of its own, {}.m",
                    class.name
                );
                let args = vec![expr(ast::ExprKind::Text(message.into(), Quote::Single))];
                let callee = Box::new(expr(ast::ExprKind::Name("error".into())));
                let call = expr(ast::ExprKind::Index(callee, vec![ast::Access::Paren(args)]));
                self.expr_stmt(&call, false, span, block)
            }
            ast::StmtKind::Function(_) if self.code.role != Role::Script => {}
            kind => {
                let is_loop = matches!(
                    kind,
                    ast::StmtKind::For { .. }
                        | ast::StmtKind::While { .. }
                        | ast::StmtKind::DoUntil { .. }
                );
                self.open_loops += usize::from(is_loop);
                block.push(self.numbered(span, |r| r.compound(kind)));
                self.open_loops -= usize::from(is_loop);
            }
        }
    }

    fn compound(&mut self, kind: &ast::StmtKind) -> StmtKind {
        let looping = |header, body| {
            StmtKind::Loop(Box::new(Loop {
                header,
                body,
                hot: Default::default(),
            }))
        };
        match kind {
            ast::StmtKind::Switch {
                subject,
                cases,
                otherwise,
            } => StmtKind::Switch {
                subject: self.expr(subject),
                cases: cases
                    .iter()
                    .map(|(label, body)| (self.expr(label), self.block(body)))
                    .collect(),
                otherwise: self.block(otherwise),
            },
            ast::StmtKind::For {
                target,
                values,
                body,
            } => looping(
                LoopHeader::For(self.target(target), self.expr(values)),
                self.block(body),
            ),
            ast::StmtKind::While { condition, body } => {
                looping(LoopHeader::While(self.expr(condition)), self.block(body))
            }
            ast::StmtKind::DoUntil { body, condition } => {
                looping(LoopHeader::DoUntil(self.expr(condition)), self.block(body))
            }
            ast::StmtKind::ForFields {
                value,
                key,
                record,
                body,
            } => StmtKind::ForFields {
                value: self.target(value),
                key: self.target(key),
                record: self.expr(record),
                body: self.block(body),
            },
            ast::StmtKind::Try {
                body,
                error_name,
                handler,
            } => StmtKind::Try {
                body: self.protected(body),
                error_slot: error_name
                    .as_ref()
                    .map(|name| self.mention(name, true).slot),
                handler: self.block(handler),
            },
            ast::StmtKind::UnwindProtect { body, cleanup } => StmtKind::UnwindProtect {
                body: self.protected(body),
                cleanup: self.block(cleanup),
            },
            ast::StmtKind::Function(function) => {
                let scope = Rc::new(Scope {
                    private: self.code.scope.private.clone(),
                    ..Scope::default()
                });
                StmtKind::Define(
                    self.unit
                        .function(function, function.name.clone(), &scope, &[]),
                )
            }
            ast::StmtKind::Break => StmtKind::Break,
            ast::StmtKind::Continue => StmtKind::Continue,
            ast::StmtKind::Return => StmtKind::Return,
            ast::StmtKind::Expr { .. }
            | ast::StmtKind::If { .. }
            | ast::StmtKind::Class(_)
            | ast::StmtKind::Global(_)
            | ast::StmtKind::Persistent(_) => {
                unreachable!("resolved by `stmt`")
            }
        }
    }

    fn branches(
        &mut self,
        branches: &[(ast::Expr, ast::Block)],
        otherwise: &[ast::Stmt],
        span: Span,
    ) -> Block {
        let Some(((condition, then), rest)) = branches.split_first() else {
            return self.block(otherwise);
        };
        vec![self.numbered(span, |r| StmtKind::If {
            condition: r.expr(condition),
            then: r.block(then),
            otherwise: r.branches(rest, otherwise, span),
        })]
    }

    fn expr_stmt(&mut self, expr: &ast::Expr, show: bool, span: Span, block: &mut Block) {
        let stmt = self.numbered(span, |r| match r.expr(expr) {
            Expr {
                kind: ExprKind::Assign(mut assignment),
                ..
            } => {
                r.mark_last_use(&assignment.target, &mut assignment.value, assignment.form);
                StmtKind::Assign(*assignment)
            }
            Expr {
                kind: ExprKind::MultiAssign(mut assignment),
                ..
            } if !show => {
                for target in assignment.targets.iter().flatten() {
                    r.mark_last_use(target, &mut assignment.value, Form::Plain);
                }
                StmtKind::MultiAssign(*assignment)
            }
            expr => StmtKind::Expr {
                expr,
                ans: r.mention(&"ans".into(), true).slot,
                show,
            },
        });
        let shown = match &stmt.kind {
            StmtKind::Assign(assignment) if show => Some(assignment.target.variable.name.clone()),
            _ => None,
        };
        block.push(stmt);
        block.extend(shown.map(|name| self.numbered(span, |r| StmtKind::Show(r.ident(&name)))));
    }

    /// In `x = f(x)`, nothing can see `x` between the call and the assignment unless the call fails.
    fn mark_last_use(&self, target: &Target, value: &mut Expr, form: Form) {
        let slot = target.variable.slot;
        let own = self.code.mentions_in(self.next_id - 1..self.next_id);
        let mentions = own.iter().filter(|mention| mention.slot == slot).count();
        if self.protection > 0 || form != Form::Plain || !target.path.is_empty() || mentions != 2 {
            return;
        }
        if let ExprKind::Apply(apply) = &mut value.kind {
            for arg in &mut apply.1.exprs {
                if let ExprKind::Name(ident) = &mut arg.kind {
                    ident.is_last_use |= ident.slot == slot;
                }
            }
        }
    }
}
