//! Assignment. A variable is changed where it lies, so an unshared array is never copied.
//! As in Octave, the subscripts on the left are evaluated before the right side.

use smallvec::SmallVec;

use super::Interpreter;
use super::builtin::Request;
use super::call::only_value;
use super::classes::class_of;
use super::code::{Args, Assignment, Expr, ExprKind, Form, Link, MultiAssignment, Target};
use super::frame::Slot;
use super::quick::element_position;
use crate::error::{At, Error, Result};
use crate::syntax::BinaryOp;
use crate::value::{
    Change, Index, Joining, Shape, Subscript, Tensor, Value, Values, change_variable, concat,
    selected_block,
};
use crate::{bail, ensure, ops};

type Path = SmallVec<[Subscript; 3]>;

fn end_of_nothing() -> Error {
    Error::new("invalid use of 'end': may only be used to index existing value")
}

impl Interpreter {
    /// The one value at the end of a path.
    fn read_path(&mut self, mut value: Value, path: &[Subscript]) -> Result<Value> {
        for subscript in path {
            let mut list = Values::new();
            match subscript {
                Subscript::Field(name) => self.read_field(&value, name, &mut list)?,
                Subscript::Paren(_) if class_of(&value).is_some() && value.is_scalar() => {
                    list.push(value.clone())
                }
                _ => value.read(subscript, &mut list)?,
            }
            value = only_value(list)?;
        }
        Ok(value)
    }

    #[inline]
    pub(super) fn assign(&mut self, assignment: &Assignment) -> Result<()> {
        let Assignment {
            target,
            form,
            value,
        } = assignment;
        match form {
            Form::Plain
                if target.path.is_empty()
                    && let Some(x) = self.quick_number(value) =>
            {
                self.store_number(target.variable.slot, x);
                Ok(())
            }
            Form::Plain => match &target.path[..] {
                [] => self
                    .eval_source(value)
                    .and_then(|value| self.store(target, value)),
                [Link::Paren(args)] => self.assign_elements(target, args, value),
                _ => self.assign_part(target, value),
            },
            Form::Update(op) => self.update(target, *op, value),
            Form::Delete => self.change(target, Change::Delete),
            Form::Append(dim) => self.append(target, *dim, value),
        }
    }

    /// An assignment inside an expression, whose value is what it stored.
    pub(super) fn assign_and_give(&mut self, assignment: &Assignment) -> Result<Value> {
        match assignment.form {
            Form::Update(_) => self
                .assign(assignment)
                .and_then(|()| self.read_target(&assignment.target)),
            Form::Delete => self.assign(assignment).map(|()| Value::empty()),
            Form::Plain | Form::Append(_) => {
                let path = self.eval_path(&assignment.target)?;
                let value = self.eval_source(&assignment.value)?;
                self.change_at(&assignment.target, &path, Change::Store(value.clone()))
                    .map(|()| value)
            }
        }
    }

    /// The right side, of which a comma-separated list gives its first value.
    #[inline]
    fn eval_source(&mut self, expr: &Expr) -> Result<Value> {
        if !matches!(expr.kind, ExprKind::Chain(..)) {
            return self.eval(expr);
        }
        let mut values = Values::new();
        self.eval_many(expr, Request::new(1, expr.span), &mut values)?;
        let first = values.into_iter().next();
        first.ok_or_else(|| {
            Error::new("invalid number of elements on RHS of assignment").at(expr.span)
        })
    }

    pub(super) fn read_target(&mut self, target: &Target) -> Result<Value> {
        let variable = self
            .slot(target.variable.slot)
            .get()
            .ok_or_else(end_of_nothing)?;
        let path = self.eval_path(target)?;
        self.read_path(variable, &path)
            .map_err(|error| error.naming(&target.variable.name))
    }

    #[inline]
    pub(super) fn store(&mut self, target: &Target, value: Value) -> Result<()> {
        let slot = target.variable.slot;
        match (&target.path[..], value) {
            ([], Value::Num(x)) => self.store_number(slot, x),
            ([], value) => {
                self.slot_mut(slot).set(value);
                self.run_cleanups();
            }
            (_, value) => return self.change(target, Change::Store(value)),
        }
        Ok(())
    }

    #[inline(always)]
    fn store_number(&mut self, slot: usize, x: f64) {
        match self.slot_mut(slot) {
            Slot::Own(Value::Num(old)) => *old = x,
            other => {
                other.set_number(x);
                self.run_cleanups();
            }
        }
    }

    fn assign_part(&mut self, target: &Target, source: &Expr) -> Result<()> {
        let path = self.eval_path(target)?;
        let value = self.eval_source(source)?;
        self.change_at(target, &path, Change::Store(value))
    }

    /// `x(args) = source`
    fn assign_elements(&mut self, target: &Target, args: &Args, source: &Expr) -> Result<()> {
        let naming = |error: Error| error.naming(&target.variable.name);
        let shape = match self.slot(target.variable.slot) {
            Slot::Own(array) if !matches!(array, Value::Object(_)) => array.shape(),
            _ => return self.assign_part(target, source),
        };
        if let Some((first, second)) = self.quick_args(args) {
            let value = self.eval_source(source)?;
            if let Value::Num(x) = value
                && let Slot::Own(Value::Double(array)) = self.slot_mut(target.variable.slot)
                && let Some(position) = element_position(array, first, second)
            {
                array.set(position, x);
                return Ok(());
            }
            let numbers = [first, second.unwrap_or_default()].map(Value::Num);
            let indexes = Index::parse_all(&numbers[..args.exprs.len()]).map_err(naming)?;
            return self.store_elements(target, &indexes, value);
        }
        // A subscript that is no position is refused only after the right side has run.
        let indexes = match self.eval_indexes(args, &shape) {
            Err(error) if error.span.is_some() => return Err(error),
            outcome => outcome,
        };
        let value = self.eval_source(source)?;
        self.store_elements(target, &indexes.map_err(naming)?, value)
    }

    fn store_elements(&mut self, target: &Target, indexes: &[Index], value: Value) -> Result<()> {
        match self.slot_mut(target.variable.slot) {
            Slot::Own(array)
                if !matches!(array, Value::Object(_)) && class_of(&value).is_none() =>
            {
                let outcome = array.assign(indexes, value);
                self.run_cleanups();
                outcome.map_err(|error| error.naming(&target.variable.name))
            }
            _ => {
                let args = indexes.iter().map(Index::to_value).collect::<Result<_>>()?;
                self.change_at(target, &[Subscript::Paren(args)], Change::Store(value))
            }
        }
    }

    fn change(&mut self, target: &Target, change: Change) -> Result<()> {
        let path = self.eval_path(target)?;
        self.change_at(target, &path, change)
    }

    fn change_at(&mut self, target: &Target, path: &[Subscript], change: Change) -> Result<()> {
        let has_classes = !self.functions.classes.is_empty();
        let slot = self.slot_mut(target.variable.slot);
        if has_classes
            && slot.update(|variable| Self::meets_object(variable.as_mut(), path, &change))
        {
            let mut value = slot.update(Option::take).unwrap_or_else(Value::empty);
            self.call_site = target.span;
            let outcome = self.change_value(&mut value, path, change);
            self.slot_mut(target.variable.slot).set(value);
            self.run_cleanups();
            return outcome.map_err(|error| error.naming(&target.variable.name));
        }
        let stored = match (path, &change) {
            ([], Change::Store(value)) => {
                slot.set(value.clone());
                self.run_cleanups();
                return Ok(());
            }
            (_, Change::Store(value)) => Some(value.clone()),
            _ => None,
        };
        let outcome = slot.update(|variable| change_variable(variable, path, change));
        self.run_cleanups();
        outcome.or_else(|error| {
            // A number has no fields, but it may be a graphics handle.
            let parts = self.slot(target.variable.slot).get().zip(stored);
            let retried = parts.and_then(|(whole, new)| self.change_property(whole, path, new));
            retried.unwrap_or_else(|| Err(error.naming(&target.variable.name)))
        })
    }

    /// What the path so far leads to.
    fn value_at(&mut self, target: &Target, path: &[Subscript]) -> Result<Value> {
        let variable = self
            .slot(target.variable.slot)
            .get()
            .ok_or_else(end_of_nothing)?;
        self.read_path(variable, path)
            .map_err(|error| error.naming(&target.variable.name))
    }

    /// `shape` is asked for only if the subscripts use `end`.
    #[inline]
    pub(super) fn eval_link(
        &mut self,
        link: &Link,
        shape: impl FnOnce(&mut Self, &Args) -> Result<Shape>,
    ) -> Result<Subscript> {
        Ok(match link {
            Link::Field(name) => Subscript::Field(name.clone()),
            Link::DynamicField(name) => Subscript::Field(self.eval_field_name(name)?),
            Link::Paren(args) | Link::Brace(args) => {
                let shape = args.uses_end.then(|| shape(self, args));
                let values = self.eval_subscripts(args, || shape.unwrap_or(Ok(Shape::EMPTY)))?;
                match link {
                    Link::Paren(_) => Subscript::Paren(values),
                    _ => Subscript::Brace(values),
                }
            }
        })
    }

    #[inline]
    fn eval_path(&mut self, target: &Target) -> Result<Path> {
        let mut path = Path::new();
        for link in &target.path {
            path.push(self.eval_link(link, |interp, args| {
                let indexed = interp.value_at(target, &path).at(target.span)?;
                interp.index_shape(&indexed, args)
            })?);
        }
        Ok(path)
    }

    /// `target op= operand`
    fn update(&mut self, target: &Target, op: BinaryOp, operand: &Expr) -> Result<()> {
        let path = self.eval_path(target)?;
        let operand = self.eval(operand)?;
        let slot = target.variable.slot;
        if let (Slot::Own(Value::Num(x)), Value::Num(y), []) =
            (self.slot(slot), &operand, &target.path[..])
            && let Some(result) = ops::scalar(op, *x, *y)
        {
            return self.store(target, result);
        }
        let indexed = if target.path.is_empty() {
            ""
        } else {
            "(index)"
        };
        ensure!(
            self.slot(slot).is_defined(),
            "in computed assignment A{indexed} OP= X, A must be defined first"
        );
        self.call_site = target.span;
        // The part leaves its place while it is updated, so that it stays unshared.
        let take_part = |variable: &mut Option<Value>| {
            let part = variable.as_mut()?.part_mut(&path)?;
            (class_of(part).is_none() && class_of(&operand).is_none()).then(|| std::mem::take(part))
        };
        if let Some(mut part) = self.slot_mut(slot).update(take_part) {
            let outcome = ops::update(op, &mut part, operand, self);
            self.change_at(target, &path, Change::Store(part))?;
            return outcome;
        }
        let part = self.value_at(target, &path)?;
        let result = match class_of(&part).or(class_of(&operand)) {
            Some(_) => self.object_binary(op, [part, operand])?,
            None => ops::binary(op, part, operand, self)?,
        };
        self.change_at(target, &path, Change::Store(result))
    }

    /// `target = [target, ...]` or `target = [target; ...]`
    fn append(&mut self, target: &Target, dim: usize, literal: &Expr) -> Result<()> {
        let ExprKind::Matrix(rows) = &literal.kind else {
            unreachable!("the resolver finds this form in matrix literals");
        };
        let mut items = Values::new();
        self.eval_item(&rows[0][0], &mut items)?;
        let heads = items.len();
        self.eval_list(if dim == 0 { &rows[1] } else { &rows[0][1..] }, &mut items)?;
        let path = self.eval_path(target)?;
        if heads == 1 && items[1..].iter().all(|tail| tail.kind() == items[0].kind()) {
            let tail = match &items[1..] {
                [only] => Ok(only.clone()),
                tails => concat(1, tails, Joining::Brackets),
            };
            let grow = |variable: &mut Option<Value>| {
                let (part, tail) = (variable.as_mut()?.part_mut(&path)?, tail.ok()?);
                if !part.shares_storage(&items[0]) {
                    return None;
                }
                items[0] = Value::default();
                let grown = part.append(dim, &tail);
                if !matches!(grown, Ok(true)) {
                    items[0] = part.clone();
                }
                Some(grown)
            };
            if self
                .slot_mut(target.variable.slot)
                .update(grow)
                .transpose()?
                == Some(true)
            {
                return Ok(());
            }
        }
        let row_ends = [heads, items.len()];
        let joined = self.matrix_of(&items, &row_ends[dim..]).at(literal.span)?;
        self.change_at(target, &path, Change::Store(joined))
    }

    /// How many values a target takes: several for `c{1:3}` or the field of a struct array.
    fn places(&mut self, target: &Target, path: &[Subscript]) -> Result<usize> {
        let mut shape_before = |depth: usize| {
            self.value_at(target, &path[..depth])
                .map(|value| value.shape())
        };
        match path {
            [before @ .., Subscript::Brace(args)]
            | [before @ .., Subscript::Paren(args), Subscript::Field(_)] => {
                let indexes =
                    Index::parse_all(args).map_err(|error| error.naming(&target.variable.name))?;
                Ok(selected_block(
                    &indexes,
                    &shape_before(before.len()).unwrap_or(Shape::EMPTY),
                )
                .numel())
            }
            [before @ .., Subscript::Field(_)] => {
                let holder = self
                    .slot(target.variable.slot)
                    .get()
                    .and_then(|variable| self.read_path(variable, before).ok());
                Ok(holder
                    .filter(|holder| holder.fields().is_some() || class_of(holder).is_some())
                    .map_or(1, |records| records.numel()))
            }
            _ => Ok(1),
        }
    }

    /// `[a, ~, c{1:2}] = value`. Gives the first value, and shows each variable if asked.
    pub(super) fn assign_many(
        &mut self,
        assignment: &MultiAssignment,
        show: bool,
    ) -> Result<Option<Value>> {
        let mut places = SmallVec::<[(Path, usize); 3]>::new();
        for target in &assignment.targets {
            places.push(match target {
                Some(target) if !target.path.is_empty() => {
                    let path = self.eval_path(target)?;
                    let count = self.places(target, &path).at(target.span)?;
                    (path, count)
                }
                _ => (Path::new(), 1),
            });
        }
        let nargout = places
            .iter()
            .fold(0usize, |sum, (_, count)| sum.saturating_add(*count));
        let value = &assignment.value;
        ensure!(
            nargout <= 1 || !matches!(value.kind, ExprKind::Num(_) | ExprKind::Constant(_)),
            "invalid number of output arguments for constant expression"
        );
        let targets = if places.iter().all(|(_, count)| *count == 1) {
            &assignment.names[..]
        } else {
            &[]
        };
        let mut values = Values::new();
        self.eval_many(
            value,
            Request {
                nargout,
                targets,
                span: value.span,
            },
            &mut values,
        )?;
        let (given, first) = (values.len(), values.first().cloned());
        let is_list = matches!(value.kind, ExprKind::Chain(..));
        let mut values = values.into_iter();
        for (target, (mut path, count)) in assignment.targets.iter().zip(places) {
            let Some(target) = target else {
                values.next();
                continue;
            };
            let change = match (count, path.last()) {
                _ if values.len() < count && count > 1 => {
                    bail!("some elements undefined in return list")
                }
                _ if values.len() < count && given == 0 && !is_list => {
                    bail!("value on right hand side of assignment is undefined")
                }
                _ if values.len() < count => {
                    bail!("element number {} undefined in return list", given + 1)
                }
                // `[varargout{1:nargout}] = f()` keeps a value that comes although none was wanted.
                (0, Some(Subscript::Brace(_))) if nargout == 0 && given > 0 => {
                    path.pop();
                    Change::Store(Tensor::scalar(values.next().unwrap_or_default()).into())
                }
                (1, _) => Change::Store(values.next().unwrap_or_default()),
                _ => Change::StoreEach(values.by_ref().take(count).collect()),
            };
            self.change_at(target, &path, change).at(target.span)?;
            if show {
                self.show_variable(&target.variable)?;
            }
        }
        Ok(first)
    }
}
