//! Translating expressions.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::types::I8;

use super::array::Numeric;
use super::complex::Complex;
use super::emit::{Int, Lowered, Stop, require};
use super::form::{Class, Form, three_lengths};
use super::plan::Step;
use super::scalar::{EXACT, Repr, Scalar, promoted};
use super::slice::{Span, Subscript};
use super::translator::{Certainty, Label, Operand, Translator};
use crate::interp::code::{Args, Expr, ExprKind, Link, RangeExpr};
use crate::syntax::{BinaryOp, UnaryOp};
use crate::value::{Element, Value};
use crate::with_number_type;

impl Translator<'_> {
    pub fn value(&mut self, expr: &Expr) -> Lowered<Numeric> {
        self.operand(expr).and_then(|operand| self.numeric(operand))
    }

    /// Operands are checked in the order in which the tree-walker would find fault with them.
    pub fn loaded_value(&mut self, expr: &Expr) -> Lowered<Operand> {
        self.operand(expr).and_then(|operand| self.loaded(operand))
    }

    pub fn scalar(&mut self, expr: &Expr) -> Lowered<Scalar> {
        self.value(expr)?.scalar()
    }

    pub fn operand(&mut self, expr: &Expr) -> Lowered<Operand> {
        self.gain(2);
        let numeric = match &expr.kind {
            ExprKind::Name(_) | ExprKind::Apply(_) | ExprKind::Chain(..) => {
                return self.results(expr, 1)?.pop().ok_or(Stop::Unsupported);
            }
            ExprKind::Num(x) => Numeric::Scalar(self.number(*x)),
            ExprKind::Constant(Value::Complex(z)) if let [z] = **z => {
                return Ok(Operand::Complex(Complex {
                    re: self.ins().f64const(z.re),
                    im: self.ins().f64const(z.im),
                }));
            }
            ExprKind::Constant(value) => self.constant(value)?,
            ExprKind::End => {
                Numeric::Scalar(Scalar::whole(self.end_value.ok_or(Stop::Unsupported)?))
            }
            ExprKind::Unary(op, operand) => {
                let (op, operand) = match self.loaded_value(operand)? {
                    Operand::Complex(z) => return self.complex_unary(*op, z).map(Operand::Complex),
                    other => (*op, self.numeric(other)?),
                };
                match op {
                    UnaryOp::Transpose | UnaryOp::Adjoint => self.transposed(operand)?,
                    UnaryOp::Not => {
                        self.map(Class::Logical, operand, move |e, x| e.unary(op, x))?
                    }
                    _ => self.map(
                        promoted(operand.class(), Class::Double)?,
                        operand,
                        move |e, x| e.unary(op, x),
                    )?,
                }
            }
            ExprKind::Binary(op, operands) => {
                let (left, right) = (
                    self.loaded_value(&operands[0])?,
                    self.loaded_value(&operands[1])?,
                );
                return self.apply_operator(*op, left, right);
            }
            ExprKind::AndAnd(_) | ExprKind::OrOr(_) => Numeric::Scalar(self.short_circuit(expr)?),
            ExprKind::Range(range) => {
                let (span, one) = (self.whole_range(range)?, self.int(1));
                let size = [one, span.count];
                self.build(Class::Double, size, move |e, _, col| {
                    Ok(Scalar::whole(e.span_at(span, col)))
                })?
            }
            ExprKind::Matrix(rows) => {
                let row = |row: &Vec<Expr>| row.iter().map(|item| self.value(item)).collect();
                let literal = rows.iter().map(row).collect::<Lowered<_>>()?;
                self.concatenated(literal)?
            }
            _ => return Err(Stop::Unsupported),
        };
        if let Numeric::Array(_) = numeric {
            self.gain(25);
        }
        Ok(Operand::Numeric(numeric))
    }

    pub fn apply_operator(
        &mut self,
        op: BinaryOp,
        left: Operand,
        right: Operand,
    ) -> Lowered<Operand> {
        let (left, right) = match (self.loaded(left)?, self.loaded(right)?) {
            (Operand::Numeric(left), Operand::Numeric(right)) => (left, right),
            (Operand::Diagonal(left), Operand::Numeric(Numeric::Array(right)))
            | (Operand::Numeric(Numeric::Array(left)), Operand::Diagonal(right)) => {
                require(matches!(op, BinaryOp::Add | BinaryOp::Sub))?;
                self.guard_same(left.rows, right.rows)
                    .and(self.guard_same(left.cols, right.cols))?;
                (Numeric::Array(left), Numeric::Array(right))
            }
            (left, right) => {
                return self
                    .complex_operator(op.elementwise(), left, right)
                    .map(Operand::Complex);
            }
        };
        let result = match (op, &left, &right) {
            (BinaryOp::MatLeftDiv, Numeric::Array(_), _) => {
                self.library_call("mldivide", vec![left, right])
            }
            (BinaryOp::MatDiv, _, Numeric::Array(_)) => {
                self.library_call("mrdivide", vec![left, right])
            }
            _ => self.operate(op, left, right),
        };
        if let Ok(Numeric::Array(_)) = result {
            self.gain(25);
        }
        result.map(Operand::Numeric)
    }

    fn complex_operator(
        &mut self,
        op: BinaryOp,
        left: Operand,
        right: Operand,
    ) -> Lowered<Complex> {
        let is_square = matches!(right, Operand::Numeric(Numeric::Scalar(exponent)) if exponent.constant() == Some(2));
        let operands = [self.complex(left)?, self.complex(right)?];
        self.gain(50);
        self.complex_binary(op, operands, is_square)
    }

    /// The value must outlive the code.
    pub fn constant(&mut self, value: &Value) -> Lowered<Numeric> {
        let class = Class::of(value).ok_or(Stop::Unsupported)?;
        if let Some(x) = value.as_f64() {
            require(class != Class::Single && (!class.is_wide() || x.abs() <= EXACT.1 as f64))?;
            return Ok(Numeric::Scalar(Scalar {
                class,
                ..self.number(x)
            }));
        }
        let elements = with_number_type!(value.kind(), |T| T::stored(value).map(|t| t.as_ptr().cast::<u8>()), _ => None);
        let (elements, lengths) = elements
            .zip(three_lengths(&value.shape()))
            .ok_or(Stop::Unsupported)?;
        let (address, lengths) = (
            self.address(elements),
            lengths.map(|len| self.int(len as i64)),
        );
        Ok(Numeric::Array(self.packed(class, address, lengths)))
    }

    /// The start, step and stop of a range of doubles.
    pub fn range_ends(&mut self, range: &RangeExpr) -> Lowered<[Scalar; 3]> {
        let start = self.scalar(&range.start)?;
        let step = match &range.step {
            Some(step) => self.scalar(step)?,
            None => self.number(1.0),
        };
        let ends = [start, step, self.scalar(&range.stop)?];
        require(ends.iter().all(|end| end.class == Class::Double)).map(|()| ends)
    }

    fn whole_range(&mut self, range: &RangeExpr) -> Lowered<Span> {
        let ends = self.range_ends(range)?;
        // A fractional constant would fail the guard every time.
        let mut written = [&range.start, &range.stop].into_iter().chain(&range.step);
        require(!written.any(|end| matches!(end.kind, ExprKind::Num(x) if x.fract() != 0.0)))?;
        let [first, step, stop] = ends.map(|end| self.guard_whole(end));
        Ok(self.span(first, step, stop))
    }

    fn short_circuit(&mut self, expr: &Expr) -> Lowered<Scalar> {
        let ([yes, no, done], truth) =
            ([(); 3].map(|()| self.label()), self.builder.declare_var(I8));
        self.test(expr, false, yes, no)?;
        for (label, value) in [(yes, 1), (no, 0)] {
            self.land(label);
            let value = self.ins().iconst(I8, value);
            self.builder.def_var(truth, value);
            self.jump(done);
        }
        self.land(done);
        Ok(Scalar::bit(self.builder.use_var(truth)))
    }

    /// Ends the block with a jump to `yes` or `no`. In a statement's own condition, `&` and `|`
    /// stop early too.
    pub fn test(&mut self, expr: &Expr, is_condition: bool, yes: Label, no: Label) -> Lowered<()> {
        let (operands, is_and, is_lazy_logic) = match &expr.kind {
            ExprKind::AndAnd(operands) => (operands, true, false),
            ExprKind::OrOr(operands) => (operands, false, false),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), operands) if is_condition => {
                (operands, *op == BinaryOp::And, true)
            }
            _ => {
                let value = self.value(expr)?;
                // An array beside `&` or `|` would change their meaning, and here it cannot be told apart.
                let scalar = if is_condition {
                    value.scalar()?
                } else {
                    self.all_true(value)?
                };
                match scalar.repr {
                    Repr::Whole(n) if let Some(n) = n.constant() => {
                        self.jump(if n == 0 { no } else { yes })
                    }
                    _ => {
                        let truth = self.truth_of(scalar);
                        self.branch(truth, yes, no);
                    }
                }
                return Ok(());
            }
        };
        let second = self.label();
        self.test(
            &operands[0],
            is_lazy_logic,
            if is_and { second } else { yes },
            if is_and { no } else { second },
        )?;
        self.land(second);
        self.test(&operands[1], is_lazy_logic, yes, no)
    }

    /// The condition of `if`, `while` or `until`.
    pub fn condition(&mut self, expr: &Expr, yes: Label, no: Label) -> Lowered<()> {
        self.test(
            expr,
            matches!(expr.kind, ExprKind::Binary(BinaryOp::And | BinaryOp::Or, _)),
            yes,
            no,
        )
    }

    /// The first `count` values of a name, a call or an index.
    pub fn results(&mut self, expr: &Expr, count: usize) -> Lowered<Vec<Operand>> {
        let site = expr.span.start;
        let (ident, args) = match &expr.kind {
            ExprKind::Name(ident) => (&**ident, None),
            ExprKind::Apply(apply) => (&apply.0, Some(&apply.1)),
            ExprKind::Chain(base, links) => {
                // A function at the start of a chain would take the first link as its arguments.
                let base = match &base.kind {
                    ExprKind::Name(ident) => self.variable(ident.slot)?.ok_or(Stop::Unsupported)?,
                    _ => self.operand(base)?,
                };
                return self.follow(base, links, site, count);
            }
            _ => return require(count == 1).and_then(|()| Ok(vec![self.operand(expr)?])),
        };
        match (self.variable(ident.slot)?, args) {
            (None, _) => self.call_name(
                &ident.name,
                args.map_or(&[], |args| &args.exprs),
                site,
                count,
            ),
            (Some(variable), Some(args)) => self.apply(variable, args, site, count),
            (Some(variable), None) => require(count == 1).map(|()| vec![variable]),
        }
    }

    /// `operand(args)`
    fn apply(
        &mut self,
        operand: Operand,
        args: &Args,
        site: u32,
        count: usize,
    ) -> Lowered<Vec<Operand>> {
        if let Operand::Place(var, subscripts) = &operand
            && let Form::Function(target) = self.form(*var)?
        {
            require(!args.uses_end)?;
            self.check(*var, subscripts, Certainty::Valid)?;
            let args = self.operands(&args.exprs)?;
            return self.call_handle(&target, (*var, subscripts), args, site, count);
        }
        require(count == 1)?;
        if let Operand::Place(var, path) = &operand
            && self.form(*var)? == Form::ComplexArray
        {
            let address = self.complex_element(*var, path, args, Certainty::Valid)?;
            return Ok(vec![Operand::Complex(self.load_complex(address))]);
        }
        let array = self
            .numeric(operand)
            .map(|numeric| self.array_of(numeric))?;
        let subscripts = self.subscripts(args, [array.rows, array.cols, array.pages])?;
        self.gain(
            if subscripts
                .iter()
                .all(|s| matches!(s, Subscript::Value(Numeric::Scalar(_))))
            {
                3
            } else {
                40
            },
        );
        Ok(vec![Operand::Numeric(self.index(array, &subscripts)?)])
    }

    pub fn operands(&mut self, exprs: &[Expr]) -> Lowered<Vec<Operand>> {
        exprs.iter().map(|expr| self.loaded_value(expr)).collect()
    }

    pub fn subscripts(&mut self, args: &Args, lengths: [Int; 3]) -> Lowered<Vec<Subscript>> {
        let outer = self.end_value;
        let subscript = |(dim, arg): (usize, &Expr)| {
            self.end_value = Some(self.extent(lengths, dim, args.exprs.len()));
            match &arg.kind {
                ExprKind::Colon => Ok(Subscript::All),
                ExprKind::Range(range) => self.whole_range(range).map(Subscript::Span),
                _ => self.value(arg).map(Subscript::Value),
            }
        };
        let subscripts = args.exprs.iter().enumerate().map(subscript).collect();
        self.end_value = outer;
        subscripts
    }

    /// Follows the links that lead from a container to a part of it, and gives the others.
    pub fn descend<'l>(
        &mut self,
        mut operand: Operand,
        mut links: &'l [Link],
        site: u32,
    ) -> Lowered<(Operand, &'l [Link])> {
        while let (Operand::Place(var, outer), false) = (&operand, links.is_empty()) {
            let (var, mut subscripts) = (*var, outer.clone());
            if self.form(var)? != Form::Container {
                break;
            }
            let (step, args, rest) = match links {
                [Link::Field(name), rest @ ..] => (Step::Field(name.clone()), None, rest),
                [Link::Brace(args), rest @ ..] => (
                    Step::Cell {
                        subscripts: args.exprs.len(),
                        site,
                    },
                    Some(args),
                    rest,
                ),
                [Link::Paren(args), Link::Field(name), rest @ ..] => (
                    Step::Record {
                        subscripts: args.exprs.len(),
                        site,
                        field: name.clone(),
                    },
                    Some(args),
                    rest,
                ),
                _ => return Err(Stop::Unsupported),
            };
            if let Some(args) = args {
                require(matches!(args.exprs.len(), 1 | 2))?;
                if args.uses_end || self.plan.draft.drawing.contains(&self.statement) {
                    self.check(var, &subscripts, Certainty::Valid)?;
                }
                let lengths = self.lengths(var, &Form::Container);
                for subscript in self.subscripts(args, lengths)? {
                    let Subscript::Value(Numeric::Scalar(scalar)) = subscript else {
                        return Err(Stop::Unsupported);
                    };
                    subscripts.push(self.position_of(scalar)?);
                }
            }
            self.gain(10);
            (operand, links) = (self.part(var, step, subscripts)?, rest);
        }
        Ok((operand, links))
    }

    fn follow(
        &mut self,
        base: Operand,
        links: &[Link],
        site: u32,
        count: usize,
    ) -> Lowered<Vec<Operand>> {
        match self.descend(base, links, site)? {
            (operand, []) => require(count == 1).map(|()| vec![operand]),
            (operand, [Link::Paren(args)]) => self.apply(operand, args, site, count),
            _ => Err(Stop::Unsupported),
        }
    }
}
