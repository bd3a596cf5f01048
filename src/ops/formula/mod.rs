//! Element-wise expressions over large real arrays, held back until their value is needed.
//!
//! A formula runs in blocks that stay in the cache, so it makes no full-size temporaries, and a
//! sum or a matrix-vector product can consume it without its ever being stored. Each element goes
//! through the same arithmetic as in the ordinary operators. If some result would be complex, the
//! formula is run again through those.

mod consumers;
mod plan;

use super::elementary::{CONJ, mapper_named, pairing_named};
use super::{Mapper, Pairing};
use crate::error::{Result, Warn};
use crate::syntax::{BinaryOp, UnaryOp};
use crate::value::{Index, Shape, Structure, Tensor, Value};
use plan::{Plan, Window};

/// With fewer elements, temporaries stay in the cache anyway.
const LARGE: usize = 4096;

/// Bounds the depth of recursion and the scratch space.
const MOST_STEPS: usize = 48;

/// A value, or a formula that gives one.
pub enum Lazy {
    Ready(Value),
    Pending(Box<Formula>),
}

pub struct Formula {
    root: Node,
    /// The shape that `root` has. Its parts stretch to it.
    shape: Shape,
    /// The value is the transpose of what `root` gives.
    transposed: bool,
    logical: bool,
    steps: usize,
}

enum Node {
    Number(f64),
    /// Doubles, truth values or a range.
    Array(Value),
    Slice(Tensor<f64>, Window, Shape),
    Unary(UnaryOp, Box<Node>),
    Map(&'static Mapper, Box<Node>),
    Binary(BinaryOp, Box<[Node; 2]>),
    Pair(&'static Pairing, Box<[Node; 2]>),
}

/// Whether [`Lazy::call`] may do better than the library function that has no scalar kernel.
#[inline]
pub fn is_consumer(name: &str) -> bool {
    matches!(name, "sum" | "sumsq" | "mean" | "nnz")
}

/// Whether an operation on this value is worth holding back.
#[inline]
pub fn is_large(value: &Value) -> bool {
    match value {
        Value::Double(t) => t.len() >= LARGE && t.structure() == Structure::Full,
        Value::Logical(t) => t.len() >= LARGE,
        Value::Range(range) => (LARGE..u32::MAX as usize).contains(&range.len),
        _ => false,
    }
}

impl Lazy {
    #[inline(always)]
    pub fn force(self) -> Result<Value> {
        match self {
            Lazy::Ready(value) => Ok(value),
            Lazy::Pending(formula) => formula.evaluate(),
        }
    }

    #[inline]
    pub fn is_large(&self) -> bool {
        match self {
            Lazy::Ready(value) => is_large(value),
            Lazy::Pending(_) => true,
        }
    }

    pub fn shape(&self) -> Shape {
        match self {
            Lazy::Ready(value) => value.shape(),
            Lazy::Pending(f) if f.transposed => Shape::matrix(f.shape.cols(), f.shape.rows()),
            Lazy::Pending(f) => f.shape.clone(),
        }
    }

    /// `array(indexes)`, as a view if it is large and evenly spaced.
    pub fn slice(array: &Value, indexes: &[Index]) -> Result<Lazy> {
        if let Value::Double(tensor) = array
            && let Some(window) = Window::new(indexes, tensor.shape())
            && let shape = Index::result_shape(indexes, tensor.shape())?
            && shape.numel() >= LARGE
        {
            let root = Node::Slice(tensor.clone(), window, shape.clone());
            return Ok(Formula::leaf(root, shape, false).into());
        }
        array.index(indexes).map(Lazy::Ready)
    }

    pub fn unary(self, op: UnaryOp) -> Result<Lazy> {
        let applies = match op {
            UnaryOp::Transpose | UnaryOp::Adjoint => self.shape().is_matrix(),
            UnaryOp::Not => self.is_logical(),
            _ => op == UnaryOp::Negate,
        };
        if !applies || !self.is_large() {
            return super::unary(op, self.force()?).map(Lazy::Ready);
        }
        let mut formula = self.into_formula();
        if matches!(op, UnaryOp::Transpose | UnaryOp::Adjoint) {
            formula.transposed ^= true;
            if op == UnaryOp::Adjoint && formula.root.may_be_complex() {
                return formula.extended(false, |node| Node::Map(&CONJ, node));
            }
            return Ok(formula.into());
        }
        formula.extended(op == UnaryOp::Not, |node| Node::Unary(op, node))
    }

    #[inline]
    pub fn binary(op: BinaryOp, a: Lazy, b: Lazy, warn: &mut dyn Warn) -> Result<Lazy> {
        match a.is_large() || b.is_large() {
            true => Lazy::large_binary(op, a, b, warn),
            false => super::binary(op, a.force()?, b.force()?, warn).map(Lazy::Ready),
        }
    }

    fn large_binary(op: BinaryOp, a: Lazy, b: Lazy, warn: &mut dyn Warn) -> Result<Lazy> {
        let (a_is_scalar, b_is_scalar) = (a.shape().is_scalar(), b.shape().is_scalar());
        let connects = matches!(op, BinaryOp::And | BinaryOp::Or);
        let applies = match op {
            BinaryOp::MatMul if !a_is_scalar && !b_is_scalar => {
                return consumers::product(a, b).map(Lazy::Ready);
            }
            _ if connects => a.is_logical() && b.is_logical(),
            _ => super::is_elementwise(op, a_is_scalar, b_is_scalar),
        };
        if !applies || !Lazy::can_pair(&a, &b) {
            return super::binary(op, a.force()?, b.force()?, warn).map(Lazy::Ready);
        }
        let logical = connects || op.is_comparison();
        match op.elementwise() {
            BinaryOp::LeftDiv => Lazy::pair(b, a, false, |both| Node::Binary(BinaryOp::Div, both)),
            op => Lazy::pair(a, b, logical, |both| Node::Binary(op, both)),
        }
    }

    /// A call of the library function `name`, one of whose arguments is large. The arguments come
    /// back if the function has to be called after all.
    pub fn call(name: &str, first: Lazy, second: Option<Lazy>) -> Result<Called> {
        Ok(Called::Done(match (first, second) {
            (x, None) if let Some(mapper) = mapper_named(name) => x
                .into_formula()
                .extended(false, |node| Node::Map(mapper, node))?,
            (a, Some(b))
                if let Some(pairing) = pairing_named(name)
                    && a.is_real_double()
                    && b.is_real_double()
                    && Lazy::can_pair(&a, &b) =>
            {
                Lazy::pair(a, b, false, |both| Node::Pair(pairing, both))?
            }
            (Lazy::Pending(formula), dim)
                if let Some(total) = consumers::total(name, &formula, dim.as_ref())? =>
            {
                Lazy::Ready(total)
            }
            (first, second) => return Ok(Called::Declined(first, second)),
        }))
    }

    fn is_logical(&self) -> bool {
        match self {
            Lazy::Ready(value) => matches!(value, Value::Bool(_) | Value::Logical(_)),
            Lazy::Pending(formula) => formula.logical,
        }
    }

    fn is_real_double(&self) -> bool {
        !self.is_logical() && !matches!(self, Lazy::Pending(f) if f.root.may_be_complex())
    }

    fn can_pair(a: &Lazy, b: &Lazy) -> bool {
        let fits = |operand: &Lazy| match operand {
            Lazy::Ready(Value::Double(t)) => t.structure() == Structure::Full,
            Lazy::Ready(Value::Num(_) | Value::Bool(_) | Value::Logical(_)) => true,
            _ => operand.is_large(),
        };
        let has_elements = |shape: Shape| (1..u32::MAX as usize).contains(&shape.numel());
        fits(a) && fits(b) && a.shape().broadcast(&b.shape()).is_some_and(has_elements)
    }

    fn into_formula(self) -> Formula {
        let (shape, logical) = (self.shape(), self.is_logical());
        match self {
            Lazy::Pending(formula) => *formula,
            Lazy::Ready(value) => {
                let root = value.as_f64().map_or(Node::Array(value), Node::Number);
                Formula::leaf(root, shape, logical)
            }
        }
    }

    fn pair(
        a: Lazy,
        b: Lazy,
        logical: bool,
        node: impl FnOnce(Box<[Node; 2]>) -> Node,
    ) -> Result<Lazy> {
        let shape = super::broadcast::common_shape("", &a.shape(), &b.shape())?;
        let is_transposed = |operand: &Lazy| match operand {
            Lazy::Pending(formula) => formula.transposed && operand.shape() == shape,
            Lazy::Ready(value) => value.is_scalar(),
        };
        let transposed = is_transposed(&a) && is_transposed(&b);
        // A part that would be stretched is computed first, so that it is computed once.
        let part = |operand: Lazy| match &operand {
            Lazy::Pending(f) if f.transposed != transposed || operand.shape() != shape => {
                operand.force().map(Lazy::Ready)
            }
            _ => Ok(operand),
        };
        let (a, b) = (part(a)?, part(b)?);
        let turned_complex =
            |x: &Lazy| matches!(x, Lazy::Ready(value) if value.kind().is_complex());
        let is_real = !turned_complex(&a) && !turned_complex(&b);
        let (a, b) = (a.into_formula(), b.into_formula());
        let formula = Formula {
            root: node(Box::new([a.root, b.root])),
            shape: if transposed {
                Shape::matrix(shape.cols(), shape.rows())
            } else {
                shape
            },
            transposed,
            logical,
            steps: a.steps + b.steps + 1,
        };
        if is_real {
            formula.bounded()
        } else {
            formula.root.replay().map(Lazy::Ready)
        }
    }
}

/// The outcome of [`Lazy::call`].
pub enum Called {
    Done(Lazy),
    Declined(Lazy, Option<Lazy>),
}

impl From<Formula> for Lazy {
    fn from(formula: Formula) -> Lazy {
        Lazy::Pending(Box::new(formula))
    }
}

impl Formula {
    fn leaf(root: Node, shape: Shape, logical: bool) -> Formula {
        Formula {
            root,
            shape,
            transposed: false,
            logical,
            steps: 0,
        }
    }

    fn extended(self, logical: bool, node: impl FnOnce(Box<Node>) -> Node) -> Result<Lazy> {
        let (root, steps) = (node(Box::new(self.root)), self.steps + 1);
        Formula {
            root,
            logical,
            steps,
            ..self
        }
        .bounded()
    }

    fn bounded(self) -> Result<Lazy> {
        match self.steps < MOST_STEPS {
            true => Ok(self.into()),
            false => self.evaluate().map(Lazy::Ready),
        }
    }

    #[inline(never)]
    fn evaluate(self) -> Result<Value> {
        let transposed = self.transposed;
        let value = self.evaluate_root()?;
        if transposed {
            value.transposed()
        } else {
            Ok(value)
        }
    }

    fn evaluate_root(self) -> Result<Value> {
        if let Node::Slice(tensor, window, shape) = &self.root
            && let Some(start) = window.as_stretch()
        {
            let stretch = tensor.index(&[Index::span(start, shape.numel())])?;
            return Ok(stretch.reshaped(shape).into());
        }
        // One operation on whole arrays gains nothing, and may overwrite an unshared one.
        let fused = match self.steps <= 1 && self.root.has_only_stored_arrays(self.logical) {
            true => None,
            false => Plan::new(&self).evaluate()?,
        };
        fused.map_or_else(|| self.root.replay(), Ok)
    }
}

impl Node {
    fn may_be_complex(&self) -> bool {
        match self {
            Node::Number(_) | Node::Array(_) | Node::Slice(..) | Node::Pair(..) => false,
            Node::Unary(_, x) => x.may_be_complex(),
            Node::Map(mapper, x) => mapper.domain.0.is_finite() || x.may_be_complex(),
            Node::Binary(op, _)
                if op.is_comparison() || matches!(op, BinaryOp::And | BinaryOp::Or) =>
            {
                false
            }
            Node::Binary(op, both) => {
                let whole_exponent = matches!(both[1], Node::Number(y) if y.fract() == 0.0);
                *op == BinaryOp::Pow && !whole_exponent || both.iter().any(Node::may_be_complex)
            }
        }
    }

    /// Truth values count where they `give_truths`, which needs no conversion.
    fn has_only_stored_arrays(&self, give_truths: bool) -> bool {
        match self {
            Node::Number(_) | Node::Array(Value::Double(_)) => true,
            Node::Array(Value::Logical(_)) => give_truths,
            Node::Array(_) | Node::Slice(..) => false,
            Node::Unary(_, x) | Node::Map(_, x) => x.has_only_stored_arrays(give_truths),
            Node::Binary(_, both) | Node::Pair(_, both) => {
                both.iter().all(|x| x.has_only_stored_arrays(give_truths))
            }
        }
    }

    /// The value, by the ordinary operators.
    fn replay(self) -> Result<Value> {
        let both = |nodes: Box<[Node; 2]>| {
            let [a, b] = *nodes;
            a.replay().and_then(|a| Ok((a, b.replay()?)))
        };
        match self {
            Node::Number(x) => Ok(x.into()),
            Node::Array(value) => Ok(value),
            Node::Slice(tensor, window, shape) => {
                Ok(Tensor::generate(shape, |at| tensor[window.position(at)])?.into())
            }
            Node::Unary(op, x) => super::unary(op, x.replay()?),
            Node::Map(mapper, x) => mapper.apply(x.replay()?),
            Node::Binary(op, nodes) => both(nodes).and_then(|(a, b)| super::elementwise(op, a, b)),
            Node::Pair(pairing, nodes) => both(nodes).and_then(|(a, b)| pairing.apply(a, b)),
        }
    }
}
