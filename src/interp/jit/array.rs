//! Arrays in compiled code. None is allocated: an array is a view of memory, a list of registers,
//! or a formula that is evaluated where its elements are consumed.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F32, F64, I8, I16, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Type, Value as Register};

use super::emit::{Emitter, Int, Lowered, MOST_UNROLLED, Stop, require};
use super::form::{Class, Form};
use super::scalar::{Repr, Scalar};
use crate::linalg::TINY_PRODUCT_LIMIT;
use crate::value::Kind;

/// Larger results are left to the tree-walker, whose kernels use vector instructions.
pub const MOST_ELEMENTS: i64 = TINY_PRODUCT_LIMIT as i64;

pub type Formula = Rc<dyn Fn(&mut Emitter, Int, Int) -> Lowered<Scalar>>;

/// Elements at `address`, `row_step` and `col_step` elements apart.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    pub address: Register,
    pub row_step: Int,
    pub col_step: Int,
    /// It is all of a column-major block, so a linear subscript is an offset.
    pub is_packed: bool,
}

#[derive(Clone)]
pub enum Elements {
    Stored(Memory),
    Listed(Rc<[Scalar]>),
    Computed(Formula),
}

#[derive(Clone)]
pub struct Array {
    pub class: Class,
    pub rows: Int,
    pub cols: Int,
    /// Only a variable has more than one, and then it can only be indexed and measured.
    pub pages: Int,
    pub elements: Elements,
}

/// A real value. An array whose size is known to be 1x1 is always a scalar.
#[derive(Clone)]
pub enum Numeric {
    Scalar(Scalar),
    Array(Array),
}

impl Numeric {
    pub fn class(&self) -> Class {
        match self {
            Numeric::Scalar(scalar) => scalar.class,
            Numeric::Array(array) => array.class,
        }
    }

    pub fn scalar(&self) -> Lowered<Scalar> {
        match self {
            Numeric::Scalar(scalar) => Ok(*scalar),
            Numeric::Array(_) => Err(Stop::Unsupported),
        }
    }
}

impl Array {
    pub fn form(&self) -> Form {
        let lengths =
            [self.rows, self.cols, self.pages].map(|len| len.constant().map(|len| len as usize));
        Form::packed(self.class, lengths)
    }

    pub fn is_vector(&self) -> bool {
        self.pages.is(1) && (self.rows.is(1) || self.cols.is(1))
    }
}

fn storage_type(class: Class) -> Type {
    match class.kind() {
        Kind::Double => F64,
        Kind::Single => F32,
        Kind::I32 | Kind::U32 => I32,
        Kind::I16 | Kind::U16 => I16,
        _ => I8,
    }
}

impl Emitter<'_> {
    pub fn packed(
        &mut self,
        class: Class,
        address: Register,
        [rows, cols, pages]: [Int; 3],
    ) -> Array {
        let memory = Memory {
            address,
            row_step: self.int(1),
            col_step: rows,
            is_packed: true,
        };
        Array {
            class,
            rows,
            cols,
            pages,
            elements: Elements::Stored(memory),
        }
    }

    pub fn array_of(&mut self, value: Numeric) -> Array {
        let one = self.int(1);
        match value {
            Numeric::Array(array) => array,
            Numeric::Scalar(x) => Array {
                class: x.class,
                rows: one,
                cols: one,
                pages: one,
                elements: Elements::Listed([x].into()),
            },
        }
    }

    /// The same for an operand, which must be a matrix.
    pub fn matrix_of(&mut self, value: Numeric) -> Lowered<Array> {
        let array = self.array_of(value);
        require(array.pages.is(1)).map(|()| array)
    }

    pub fn collapsed(&mut self, array: Array) -> Lowered<Numeric> {
        if !(array.rows.is(1) && array.cols.is(1) && array.pages.is(1)) {
            return Ok(Numeric::Array(array));
        }
        let first = self.int(0);
        self.element(&array, first, first).map(Numeric::Scalar)
    }

    pub fn count(&mut self, array: &Array) -> Int {
        let per_page = self.mul(array.rows, array.cols);
        let count = self.mul(per_page, array.pages);
        // The array exists, so the product cannot overflow.
        Int {
            most: count.most.min(1 << 48),
            ..count
        }
    }

    /// The number of elements, guarded to be small.
    pub fn small_count(&mut self, array: &Array) -> Lowered<Int> {
        let count = self.count(array);
        require(count.least <= MOST_ELEMENTS)?;
        Ok(self.guard_within(count, (0, MOST_ELEMENTS)))
    }

    pub fn advanced(&mut self, class: Class, address: Register, offset: Int) -> Register {
        let size = self.int(storage_type(class).bytes().into());
        let bytes = self.mul(offset, size);
        self.ins().iadd(address, bytes.register)
    }

    pub fn element_address(
        &mut self,
        class: Class,
        memory: Memory,
        row: Int,
        col: Int,
    ) -> Register {
        // The column comes first, so that its part can leave a loop over rows.
        let (across, down) = (
            self.mul(col, memory.col_step),
            self.mul(row, memory.row_step),
        );
        let column = self.advanced(class, memory.address, across);
        self.advanced(class, column, down)
    }

    pub fn load(&mut self, class: Class, address: Register) -> Scalar {
        let raw = self
            .ins()
            .load(storage_type(class), MemFlagsData::trusted(), address, 0);
        let repr = match class.bounds() {
            _ if class == Class::Double => Repr::Float(raw),
            _ if class == Class::Single => Repr::Float(self.ins().fpromote(F64, raw)),
            bounds @ (0, _) => Repr::Whole(Int::new(self.ins().uextend(I64, raw), bounds)),
            bounds => Repr::Whole(Int::new(self.ins().sextend(I64, raw), bounds)),
        };
        Scalar { class, repr }
    }

    /// The scalar must be of the array's class already.
    pub fn store(&mut self, class: Class, address: Register, scalar: Scalar) {
        let raw = match self.whole_of(scalar) {
            _ if class == Class::Single => {
                let x = self.float_of(scalar);
                self.ins().fdemote(F32, x)
            }
            Some(n) if class.kind() != Kind::Double => {
                self.ins().ireduce(storage_type(class), n.register)
            }
            _ => self.float_of(scalar),
        };
        self.ins().store(MemFlagsData::trusted(), raw, address, 0);
    }

    /// The subscripts must be within bounds.
    pub fn element(&mut self, array: &Array, row: Int, col: Int) -> Lowered<Scalar> {
        match &array.elements {
            Elements::Computed(formula) => formula(self, row, col),
            Elements::Stored(memory) => {
                let address = self.element_address(array.class, *memory, row, col);
                Ok(self.load(array.class, address))
            }
            Elements::Listed(scalars) => match (row.constant(), col.constant()) {
                (Some(row), Some(col)) => scalars
                    .get((row + col * array.rows.most) as usize)
                    .copied()
                    .ok_or(Stop::Unsupported),
                _ => {
                    let stored = self.copied(array)?;
                    self.element(&stored, row, col)
                }
            },
        }
    }

    pub fn copy_into(&mut self, memory: Memory, class: Class, source: &Array) -> Lowered<()> {
        self.for_each(source.rows, source.cols, &mut |e, row, col| {
            let (scalar, address) = (
                e.element(source, row, col)?,
                e.element_address(class, memory, row, col),
            );
            e.store(class, address, scalar);
            Ok(())
        })
    }

    /// A packed copy on the machine stack.
    pub fn copied(&mut self, array: &Array) -> Lowered<Array> {
        require(array.pages.is(1) && array.class != Class::Either && !array.class.is_wide())?;
        let count = self.small_count(array)?;
        let address = self.scratch(count.most);
        let copy = self.packed(array.class, address, [array.rows, array.cols, array.pages]);
        let memory = self.memory_of(&copy)?;
        self.copy_into(memory, array.class, array).map(|()| copy)
    }

    pub fn memory_of(&mut self, array: &Array) -> Lowered<Memory> {
        match array.elements {
            Elements::Stored(memory) => Ok(memory),
            _ => self.copied(array).and_then(|copy| self.memory_of(&copy)),
        }
    }

    /// The address of the elements in column-major order.
    pub fn packed_address(&mut self, array: &Array) -> Lowered<Register> {
        match array.elements {
            Elements::Stored(memory) if memory.is_packed => Ok(memory.address),
            _ => self
                .copied(array)
                .and_then(|copy| self.packed_address(&copy)),
        }
    }

    /// The same elements, all evaluated, so that reading one costs little and cannot fail.
    pub fn evaluated(&mut self, array: Array) -> Lowered<Array> {
        match array.elements {
            Elements::Computed(_) => self.copied(&array),
            _ => Ok(array),
        }
    }

    /// The same elements, in a place that no assignment changes.
    pub fn snapshot(&mut self, array: Array) -> Lowered<Array> {
        require(array.pages.is(1))?;
        match is_tiny(array.rows, array.cols) {
            true => self.listed(array),
            false => self.copied(&array),
        }
    }

    fn listed(&mut self, array: Array) -> Lowered<Array> {
        let mut scalars = Vec::new();
        self.for_each(array.rows, array.cols, &mut |e, row, col| {
            e.element(&array, row, col).map(|x| scalars.push(x))
        })?;
        Ok(Array {
            elements: Elements::Listed(scalars.into()),
            ..array
        })
    }

    /// An array of `formula(row, col)`. A tiny one goes straight into registers.
    pub fn build(
        &mut self,
        class: Class,
        [rows, cols]: [Int; 2],
        formula: impl Fn(&mut Emitter, Int, Int) -> Lowered<Scalar> + 'static,
    ) -> Lowered<Numeric> {
        require(!class.is_wide())?;
        // Whole-number tricks gain nothing in an array of doubles.
        let in_floats = move |e: &mut Emitter, row, col| {
            let was_careful = std::mem::replace(&mut e.is_careful, true);
            let element = formula(e, row, col);
            e.is_careful = was_careful;
            element
        };
        let mut array = Array {
            class,
            rows,
            cols,
            pages: self.int(1),
            elements: Elements::Computed(Rc::new(in_floats)),
        };
        self.small_count(&array)?;
        if is_tiny(rows, cols) {
            array = self.listed(array)?;
        } else {
            self.has_formula = true;
        }
        self.collapsed(array)
    }

    /// The same elements, cheap to read at subscripts that are not constants.
    pub fn addressable(&mut self, array: Array) -> Lowered<Array> {
        match &array.elements {
            Elements::Listed(scalars) if scalars.len() != 1 => self.copied(&array),
            _ => Ok(array),
        }
    }

    pub fn map(
        &mut self,
        class: Class,
        value: Numeric,
        f: impl Fn(&mut Emitter, Scalar) -> Lowered<Scalar> + 'static,
    ) -> Lowered<Numeric> {
        if let Numeric::Scalar(scalar) = value {
            return f(self, scalar).map(Numeric::Scalar);
        }
        let array = self.matrix_of(value)?;
        self.build(class, [array.rows, array.cols], move |e, row, col| {
            let element = e.element(&array, row, col)?;
            f(e, element)
        })
    }

    /// Combines element by element, with broadcasting along the lengths that are known to be 1.
    pub fn zip(
        &mut self,
        class: Class,
        a: Numeric,
        b: Numeric,
        f: impl Fn(&mut Emitter, Scalar, Scalar) -> Lowered<Scalar> + 'static,
    ) -> Lowered<Numeric> {
        if let (&Numeric::Scalar(a), &Numeric::Scalar(b)) = (&a, &b) {
            return f(self, a, b).map(Numeric::Scalar);
        }
        let (mut a, mut b) = (self.matrix_of(a)?, self.matrix_of(b)?);
        let mut stretch = |a: Int, b: Int| {
            if a.is(1) {
                Ok(b)
            } else if b.is(1) {
                Ok(a)
            } else {
                self.guard_same(a, b)
            }
        };
        let (rows, cols) = (stretch(a.rows, b.rows)?, stretch(a.cols, b.cols)?);
        if !is_tiny(rows, cols) {
            (a, b) = (self.addressable(a)?, self.addressable(b)?);
        }
        self.build(class, [rows, cols], move |e, row, col| {
            let first = e.int(0);
            let mut element = |array: &Array| {
                e.element(
                    array,
                    if array.rows.is(1) { first } else { row },
                    if array.cols.is(1) { first } else { col },
                )
            };
            let (x, y) = (element(&a)?, element(&b)?);
            f(e, x, y)
        })
    }

    pub fn transposed(&mut self, value: Numeric) -> Lowered<Numeric> {
        let array = self.matrix_of(value)?;
        let (rows, cols) = (array.cols, array.rows);
        let Elements::Stored(memory) = array.elements else {
            return self.build(array.class, [rows, cols], move |e, row, col| {
                e.element(&array, col, row)
            });
        };
        let is_packed = memory.is_packed && array.is_vector();
        let flipped = Memory {
            row_step: memory.col_step,
            col_step: memory.row_step,
            is_packed,
            ..memory
        };
        Ok(Numeric::Array(Array {
            rows,
            cols,
            elements: Elements::Stored(flipped),
            ..array
        }))
    }

    /// `choices[position]`, for a position within bounds.
    pub fn pick(&mut self, choices: &[Int], position: Int) -> Int {
        if let Some(&choice) = position.constant().and_then(|k| choices.get(k as usize)) {
            return choice;
        }
        let none = self.int(0);
        choices
            .iter()
            .enumerate()
            .fold(none, |others, (k, &choice)| {
                let is_chosen = self.compare_to(position.register, IntCC::Equal, k as i64);
                self.select(is_chosen, choice, others)
            })
    }
}

/// The size is known, and small enough for registers.
pub fn is_tiny(rows: Int, cols: Int) -> bool {
    rows.constant()
        .zip(cols.constant())
        .is_some_and(|(rows, cols)| rows.max(cols).max(rows.saturating_mul(cols)) <= MOST_UNROLLED)
}
