//! Operators and matrix literals on arrays in compiled code.

use super::array::{Array, Elements, MOST_ELEMENTS, Memory, Numeric, is_tiny};
use super::emit::{Emitter, Int, Lowered, MOST_UNROLLED, Stop, require};
use super::form::Class;
use super::scalar::{Scalar, promoted};
use crate::syntax::BinaryOp;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, Value as Register};

impl Emitter<'_> {
    /// Any binary operator but a true matrix division or power.
    pub fn operate(&mut self, op: BinaryOp, a: Numeric, b: Numeric) -> Lowered<Numeric> {
        let (a_is_scalar, b_is_scalar) = (a.scalar().is_ok(), b.scalar().is_ok());
        match op {
            BinaryOp::MatMul if !a_is_scalar && !b_is_scalar => return self.product(a, b),
            BinaryOp::MatDiv => require(b_is_scalar)?,
            BinaryOp::MatLeftDiv => require(a_is_scalar)?,
            BinaryOp::MatPow => require(a_is_scalar && b_is_scalar)?,
            BinaryOp::Pow if !a_is_scalar => return self.array_power(a, b),
            _ => {}
        }
        let is_logical = op.is_comparison() || matches!(op, BinaryOp::And | BinaryOp::Or);
        let class = if is_logical {
            Class::Logical
        } else {
            promoted(a.class(), b.class())?
        };
        self.zip(class, a, b, move |e, x, y| e.binary(op, x, y))
    }

    /// As in `ops`, an array's cube and reciprocal are multiplied out.
    fn array_power(&mut self, base: Numeric, exponent: Numeric) -> Lowered<Numeric> {
        let array = self.matrix_of(base.clone())?;
        let (count, exponent) = (self.count(&array), exponent.scalar()?);
        require(promoted(array.class, exponent.class)? == Class::Double)?;
        let steps: fn(&mut Emitter, Scalar) -> Lowered<Scalar> = match exponent.constant() {
            Some(3) => |e, x| {
                e.binary(BinaryOp::Mul, x, x)
                    .and_then(|square| e.binary(BinaryOp::Mul, square, x))
            },
            Some(-1) => |e, x| {
                let one = e.number(1.0);
                e.binary(BinaryOp::Div, one, x)
            },
            known => {
                for special in [3.0, -1.0].into_iter().filter(|_| known.is_none()) {
                    let (y, special) = (self.float_of(exponent), self.ins().f64const(special));
                    let differs = self.ins().fcmp(FloatCC::NotEqual, y, special);
                    self.guard(differs);
                }
                return self.map(Class::Double, base, move |e, x| {
                    e.binary(BinaryOp::Pow, x, exponent)
                });
            }
        };
        self.guard_differs(count, 1);
        self.map(Class::Double, base, steps)
    }

    /// The sums are grouped and fused as in `linalg`'s tiny products.
    fn product(&mut self, a: Numeric, b: Numeric) -> Lowered<Numeric> {
        require(promoted(a.class(), b.class())? == Class::Double)?;
        let (mut a, mut b) = (self.matrix_of(a)?, self.matrix_of(b)?);
        let (rows, inner, cols) = (a.rows, self.guard_same(a.cols, b.rows)?, b.cols);
        let [rows_within, inner, cols_within] =
            [rows, inner, cols].map(|len| self.guard_within(len, (1, MOST_ELEMENTS)));
        let work = self.mul(rows_within, inner);
        let work = self.mul(work, cols_within);
        require(
            rows.least
                .saturating_mul(a.cols.least)
                .saturating_mul(cols.least)
                <= MOST_ELEMENTS,
        )?;
        self.guard_within(work, (1, MOST_ELEMENTS));
        if !cols.is(1) {
            a = self.evaluated(a)?;
        }
        if !rows.is(1) {
            b = self.evaluated(b)?;
        }
        let most_unrolled = if work.most <= 4 * MOST_UNROLLED {
            MOST_UNROLLED
        } else {
            4
        };
        if !is_tiny(rows, cols) || inner.constant().is_none_or(|len| len > most_unrolled) {
            (a, b) = (self.addressable(a)?, self.addressable(b)?);
        }
        let lengths = [rows_within, inner, cols_within];
        let known_fused = match lengths.iter().any(|len| len.is(1)) {
            true => Some(false),
            false => lengths.iter().all(|len| len.least > 1).then_some(true),
        };
        let [tall, deep, wide] =
            lengths.map(|len| self.compare_to(len.register, IntCC::NotEqual, 1));
        let is_fused = self.ins().band(tall, wide);
        let is_fused = self.ins().band(is_fused, deep);
        // Sums that advance together keep the processor's adders busy.
        let sums = move |e: &mut Emitter, places: &[(Int, Int)]| {
            // Adding to -0 changes nothing, so a plain sum starts from its first term.
            let (zero, minus_zero) = (e.ins().f64const(0.0), e.ins().f64const(-0.0));
            let start = match known_fused {
                Some(true) => zero,
                Some(false) => minus_zero,
                None => e.ins().select(is_fused, zero, minus_zero),
            };
            let add_term =
                |e: &mut Emitter, k: Int, places: &[(Int, Int)], mut totals: Vec<Register>| {
                    for (total, &(row, col)) in totals.iter_mut().zip(places) {
                        let (x, y) = (e.element(&a, row, k)?, e.element(&b, k, col)?);
                        let (x, y) = (e.float_of(x), e.float_of(y));
                        let term = e.ins().fmul(x, y);
                        let plain = if k.is(0) {
                            term
                        } else {
                            e.ins().fadd(*total, term)
                        };
                        let fused = e.ins().fma(x, y, *total);
                        *total = match known_fused {
                            Some(true) => fused,
                            Some(false) => plain,
                            None => e.ins().select(is_fused, fused, plain),
                        };
                    }
                    Ok(totals)
                };
            if cols_within.least > 1 || rows_within.most < 4 || inner.most < 4 {
                let starts = vec![start; places.len()];
                return e.fold(inner, most_unrolled, starts, &mut |e, k, totals| {
                    add_term(e, k, places, totals)
                });
            }
            let mut totals = Vec::new();
            for &(row, col) in places {
                let grouped = e.grouped_length(lengths, row);
                let (sum, done) = e.grouped_sum([&a, &b], row, grouped, start)?;
                let left = e.sub(inner, done);
                let left = Int::new(left.register, (left.least.max(0), left.most));
                totals.extend(e.fold(left, MOST_UNROLLED, vec![sum], &mut |e, k, total| {
                    let k = e.add(done, k);
                    add_term(e, k, &[(row, col)], total)
                })?);
            }
            Ok(totals)
        };
        if !is_tiny(rows, cols) {
            return self.build(Class::Double, [rows, cols], move |e, row, col| {
                Ok(Scalar::float(sums(e, &[(row, col)])?[0]))
            });
        }
        let mut places = Vec::new();
        self.for_each(rows, cols, &mut |_, row, col| {
            places.push((row, col));
            Ok(())
        })?;
        let scalars = sums(self, &places)?
            .into_iter()
            .map(Scalar::float)
            .collect();
        let pages = self.int(1);
        self.collapsed(Array {
            class: Class::Double,
            rows,
            cols,
            pages,
            elements: Elements::Listed(scalars),
        })
    }

    /// How many terms of this row may go in groups: all, if it is in a block of four rows of a
    /// matrix times a column, and otherwise none.
    fn grouped_length(&mut self, [rows, inner, cols]: [Int; 3], row: Int) -> Int {
        let none = self.int(0);
        if let Some(rows) = rows.constant().filter(|_| cols.is(1)) {
            if rows % 4 == 0 || row.most < rows / 4 * 4 {
                return inner;
            } else if row.least >= rows / 4 * 4 {
                return none;
            }
        }
        let block_end = self.ins().bor_imm_u(row.register, 3);
        let is_in_block = self
            .ins()
            .icmp(IntCC::SignedLessThan, block_end, rows.register);
        let is_column = self.compare_to(cols.register, IntCC::Equal, 1);
        let is_grouped = self.ins().band(is_in_block, is_column);
        self.select(is_grouped, inner, none)
    }

    /// Adds the groups of four and of two among the first `length` terms, and gives their count.
    fn grouped_sum(
        &mut self,
        [matrix, column]: [&Array; 2],
        row: Int,
        length: Int,
        start: Register,
    ) -> Lowered<(Register, Int)> {
        let (mut total, mut done) = (vec![start], self.int(0));
        let fours = self.ins().ushr_imm_u(length.register, 2);
        let twos = self.ins().ushr_imm_u(length.register, 1);
        let twos = self.ins().band_imm_u(twos, 1);
        let known_twos = length.constant().map(|length| length / 2 % 2);
        let groups = [
            (4, Int::new(fours, (length.least / 4, length.most / 4))),
            (2, Int::new(twos, known_twos.map_or((0, 1), |n| (n, n)))),
        ];
        for (size, count) in groups {
            let (stride, first_col) = (self.int(size), self.int(0));
            total = self.fold(count, MOST_UNROLLED / 4, total, &mut |e, group, total| {
                let first = e.mul(group, stride);
                let first = e.add(done, first);
                let mut halves = Vec::new();
                for place in 0..size {
                    let k = e.offset(first, place);
                    let (x, y) = (e.element(matrix, row, k)?, e.element(column, k, first_col)?);
                    let (x, y) = (e.float_of(x), e.float_of(y));
                    match halves.get_mut(place as usize % 2) {
                        Some(half) => *half = e.ins().fma(x, y, *half),
                        None => halves.push(e.ins().fmul(x, y)),
                    }
                }
                let group_sum = e.ins().fadd(halves[0], halves[1]);
                Ok(vec![e.ins().fadd(total[0], group_sum)])
            })?;
            let covered = self.mul(count, stride);
            done = self.add(done, covered);
        }
        Ok((total[0], done))
    }

    /// A matrix literal whose parts have known sizes.
    pub fn concatenated(&mut self, literal: Vec<Vec<Numeric>>) -> Lowered<Numeric> {
        let classes = || literal.iter().flatten().map(Numeric::class);
        require(
            classes().all(|class| matches!(class, Class::Double | Class::Logical | Class::Either)),
        )?;
        let class = if classes().any(|class| class == Class::Double) {
            Class::Double
        } else {
            Class::Logical
        };
        require(class == Class::Double || classes().all(|class| class == Class::Logical))?;
        // Each part, with the row and column where it starts.
        let mut parts = Vec::new();
        let (mut height, mut width) = (0, None);
        for row in literal {
            let (mut rows, mut cols) = (None, 0);
            for part in row {
                let part = self.matrix_of(part)?;
                let size = [part.rows, part.cols].map(|len| len.constant().filter(|&len| len > 0));
                let [Some(own_rows), Some(own_cols)] = size else {
                    return Err(Stop::Unsupported);
                };
                require(*rows.get_or_insert(own_rows) == own_rows)?;
                parts.push((height, cols, part));
                cols += own_cols;
            }
            require(*width.get_or_insert(cols) == cols)?;
            height += rows.ok_or(Stop::Unsupported)?;
        }
        let width = width.ok_or(Stop::Unsupported)?;
        let size = [height, width, 1].map(|len| self.int(len));
        if is_tiny(size[0], size[1]) {
            return self.build(class, [size[0], size[1]], move |e, row, col| {
                let (top, left, part) = parts
                    .iter()
                    .rfind(|(top, left, _)| *top <= row.most && *left <= col.most)
                    .ok_or(Stop::Unsupported)?;
                let (row, col) = (e.offset(row, -top), e.offset(col, -left));
                e.element(part, row, col)
                    .and_then(|element| e.convert(element, class))
            });
        }
        require(height * width <= MOST_ELEMENTS)?;
        let address = self.scratch(height * width);
        let joined = self.packed(class, address, size);
        let memory = self.memory_of(&joined)?;
        for (top, left, part) in parts {
            let (top, left) = (self.int(top), self.int(left));
            let address = self.element_address(class, memory, top, left);
            self.copy_into(Memory { address, ..memory }, class, &part)?;
        }
        Ok(Numeric::Array(joined))
    }
}
