//! Indexing arrays in compiled code. Anything out of bounds fails a guard.

use cranelift_codegen::ir::{InstBuilder, Value as Register};

use super::array::{Array, Elements, Memory, Numeric};
use super::emit::{Emitter, Int, Lowered, MOST_UNROLLED, Stop, require};
use super::form::Class;
use super::scalar::Scalar;

/// Evenly spaced whole numbers.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub first: Int,
    pub step: Int,
    pub count: Int,
}

/// One subscript, counted from 1 as in the program.
#[derive(Clone)]
pub enum Subscript {
    All,
    Span(Span),
    Value(Numeric),
}

/// The checked positions that a subscript selects.
#[derive(Clone)]
enum Axis {
    Even(Span),
    Listed(Vec<Int>),
}

/// What subscripts select from an array in memory.
pub struct Selection {
    class: Class,
    memory: Memory,
    axes: [Axis; 2],
    pub rows: Int,
    pub cols: Int,
    /// There is one subscript, so an assignment needs only the same number of elements.
    is_linear: bool,
    /// The elements had to be copied into order, so writing to them would change nothing.
    is_copy: bool,
}

impl Emitter<'_> {
    /// `start:step:stop` of whole numbers. A step that is not a constant must not be 0.
    pub fn span(&mut self, first: Int, step: Int, stop: Int) -> Span {
        self.guard_differs(step, 0);
        let distance = self.sub(stop, first);
        let steps = match step.constant() {
            Some(1) => self.offset(distance, 1),
            Some(-1) => {
                let back = self.sub(first, stop);
                self.offset(back, 1)
            }
            Some(0) => step,
            Some(step) if let Some(distance) = distance.constant() => {
                self.int((distance + step) / step)
            }
            _ => {
                let reach = self.add(distance, step);
                let most = reach
                    .least
                    .saturating_abs()
                    .max(reach.most.saturating_abs())
                    .max(1);
                Int::new(
                    self.ins().sdiv(reach.register, step.register),
                    (-most, most),
                )
            }
        };
        let none = self.int(0);
        Span {
            first,
            step,
            count: self.max(steps, none),
        }
    }

    pub fn span_at(&mut self, span: Span, position: Int) -> Int {
        let distance = self.mul(position, span.step);
        self.add(span.first, distance)
    }

    /// The length that subscript `dim` of `count` runs over.
    pub fn extent(&mut self, [rows, cols, pages]: [Int; 3], dim: usize, count: usize) -> Int {
        let lengths = [rows, cols, pages];
        let covered = if dim + 1 == count {
            lengths.get(dim..)
        } else {
            lengths.get(dim..=dim)
        };
        let one = self.int(1);
        let extent = covered
            .unwrap_or(&[])
            .iter()
            .fold(one, |product, &len| self.mul(product, len));
        Int {
            most: extent.most.min(1 << 48),
            ..extent
        }
    }

    fn axis(&mut self, subscript: &Subscript, len: Int) -> Lowered<(Axis, Int)> {
        let (zero, one) = (self.int(0), self.int(1));
        let span = match subscript {
            Subscript::All => Span {
                first: zero,
                step: one,
                count: len,
            },
            Subscript::Value(Numeric::Scalar(scalar)) => {
                let position = self.position_of(*scalar)?;
                Span {
                    first: self.guard_position(position, len),
                    step: one,
                    count: one,
                }
            }
            Subscript::Span(span) => {
                // An empty span may lie anywhere, so it is moved to where it is surely in bounds.
                let (from_zero, steps) = (self.offset(span.first, -1), self.offset(span.count, -1));
                let last = self.span_at(
                    Span {
                        first: from_zero,
                        ..*span
                    },
                    steps,
                );
                let [first, _] = [from_zero, last].map(|end| {
                    let end = if span.count.least > 0 {
                        end
                    } else {
                        self.select(span.count.register, end, zero)
                    };
                    self.guard_position(end, len)
                });
                Span { first, ..*span }
            }
            Subscript::Value(Numeric::Array(list)) => {
                let count = self.count(list);
                require(
                    list.is_vector()
                        && count.constant().is_some_and(|count| count <= MOST_UNROLLED),
                )?;
                let mut positions = Vec::new();
                self.for_each(list.rows, list.cols, &mut |e, row, col| {
                    let position = e
                        .element(list, row, col)
                        .and_then(|element| e.position_of(element))?;
                    positions.push(e.guard_position(position, len));
                    Ok(())
                })?;
                return Ok((Axis::Listed(positions), count));
            }
        };
        Ok((Axis::Even(span), span.count))
    }

    pub fn select_from(&mut self, array: &Array, subscripts: &[Subscript]) -> Lowered<Selection> {
        let lengths = [array.rows, array.cols, array.pages];
        let mut axes = Vec::new();
        for (dim, subscript) in subscripts.iter().enumerate() {
            let len = self.extent(lengths, dim, subscripts.len());
            axes.push(self.axis(subscript, len)?);
        }
        let (class, mut memory) = (array.class, self.memory_of(array)?);
        let (zero, one) = (self.int(0), self.int(1));
        let only = (
            Axis::Even(Span {
                first: zero,
                step: one,
                count: one,
            }),
            one,
        );
        let is_copy = subscripts.len() == 1 && !array.is_vector() && !memory.is_packed;
        let [(down, rows), (across, cols)] = match (&axes[..], subscripts) {
            ([down, across], _) => [down.clone(), across.clone()],
            ([down, across, (Axis::Even(page), count)], _) if count.is(1) => {
                let skipped = self.extent([array.rows, array.cols, page.first], 0, 1);
                memory.address = self.advanced(class, memory.address, skipped);
                [down.clone(), across.clone()]
            }
            ([along], [subscript]) => {
                let step = match memory {
                    _ if array.is_vector() => {
                        if array.rows.is(1) {
                            memory.col_step
                        } else {
                            memory.row_step
                        }
                    }
                    _ => {
                        memory.address = self.packed_address(array)?;
                        one
                    }
                };
                memory = Memory {
                    row_step: step,
                    col_step: step,
                    is_packed: step.is(1),
                    ..memory
                };
                match self.gives_row(array, subscript)? {
                    true => [only, along.clone()],
                    false => [along.clone(), only],
                }
            }
            _ => return Err(Stop::Unsupported),
        };
        Ok(Selection {
            class,
            memory,
            axes: [down, across],
            rows,
            cols,
            is_linear: subscripts.len() == 1,
            is_copy,
        })
    }

    /// Whether `array(subscript)` is a row: a vector keeps its direction, and a matrix takes the
    /// subscript's.
    fn gives_row(&mut self, array: &Array, subscript: &Subscript) -> Lowered<bool> {
        let own_is_row = match subscript {
            Subscript::All | Subscript::Value(Numeric::Scalar(_)) => return Ok(false),
            Subscript::Span(_) => true,
            Subscript::Value(Numeric::Array(list)) => list.rows.is(1),
        };
        require(array.pages.is(1))?;
        for len in [array.rows, array.cols]
            .into_iter()
            .filter(|len| !len.is(1))
        {
            self.guard_differs(len, 1);
        }
        Ok(if array.rows.is(1) == array.cols.is(1) {
            own_is_row
        } else {
            array.rows.is(1)
        })
    }

    fn selected_address(&mut self, selection: &Selection, row: Int, col: Int) -> Register {
        let [row, col] =
            [(&selection.axes[0], row), (&selection.axes[1], col)].map(|(axis, k)| match axis {
                Axis::Even(span) => self.span_at(*span, k),
                Axis::Listed(positions) => self.pick(positions, k),
            });
        self.element_address(selection.class, selection.memory, row, col)
    }

    /// `array(subscripts)`, as a view where the positions are evenly spaced.
    pub fn index(&mut self, array: Array, subscripts: &[Subscript]) -> Lowered<Numeric> {
        if let (Elements::Listed(scalars), [Subscript::Value(Numeric::Scalar(subscript))]) =
            (&array.elements, subscripts)
            && let Some(position) = self.position_of(*subscript)?.constant()
            && let Some(&scalar) = scalars.get(position as usize)
        {
            return Ok(Numeric::Scalar(scalar));
        }
        let selection = self.select_from(&array, subscripts)?;
        let Selection {
            class,
            memory,
            rows,
            cols,
            ..
        } = selection;
        let [Axis::Even(down), Axis::Even(across)] = selection.axes else {
            return self.build(class, [rows, cols], move |e, row, col| {
                let address = e.selected_address(&selection, row, col);
                Ok(e.load(class, address))
            });
        };
        let (row_step, col_step) = (
            self.mul(down.step, memory.row_step),
            self.mul(across.step, memory.col_step),
        );
        let is_packed = cols.is(1) && row_step.is(1) || rows.is(1) && col_step.is(1);
        let address = self.element_address(class, memory, down.first, across.first);
        let elements = Elements::Stored(Memory {
            address,
            row_step,
            col_step,
            is_packed,
        });
        let pages = self.int(1);
        self.collapsed(Array {
            class,
            rows,
            cols,
            pages,
            elements,
        })
    }

    /// Checks and evaluates the right side of `array(subscripts) = value`.
    pub fn fit(&mut self, selection: &Selection, value: Numeric) -> Lowered<Numeric> {
        let class = selection.class;
        // That assignment changes the class of the array.
        require((class, value.class()) != (Class::Logical, Class::Single))?;
        let converted = match value {
            Numeric::Array(_) if value.class() == class => value,
            _ => self.map(class, value, move |e, element| e.convert(element, class))?,
        };
        let Numeric::Array(mut source) = converted else {
            return Ok(converted);
        };
        let is_crosswise = selection.rows.is(1) && !source.rows.is(1) && source.cols.is(1)
            || selection.cols.is(1) && !source.cols.is(1) && source.rows.is(1);
        if is_crosswise {
            let flipped = self.transposed(Numeric::Array(source))?;
            source = self.array_of(flipped);
        }
        require(source.is_vector() || !selection.is_linear)?;
        let (rows, cols) = (
            self.guard_same(source.rows, selection.rows)?,
            self.guard_same(source.cols, selection.cols)?,
        );
        self.snapshot(Array {
            rows,
            cols,
            ..source
        })
        .map(Numeric::Array)
    }

    /// Stores what [`Emitter::fit`] gave. It has no guards.
    pub fn scatter(&mut self, selection: &Selection, value: &Numeric) -> Lowered<()> {
        require(!selection.is_copy)?;
        let (rows, cols) = match value {
            Numeric::Scalar(_) => (selection.rows, selection.cols),
            Numeric::Array(source) => (source.rows, source.cols),
        };
        self.for_each(rows, cols, &mut |e, row, col| {
            let element: Scalar = match value {
                Numeric::Scalar(scalar) => *scalar,
                Numeric::Array(source) => e.element(source, row, col)?,
            };
            let address = e.selected_address(selection, row, col);
            e.store(selection.class, address, element);
            Ok(())
        })
    }
}
