//! Instructions, guards and counted loops, over Cranelift's builder.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{
    AbiParam, Block, InstBuilder, MemFlagsData, Signature, StackSlotData, StackSlotKind, Type,
    Value as Register,
};
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder};

use super::plan::word;
use super::runtime::EntryPoint;

/// Why a piece of code has no translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Unsupported,
    /// It uses a variable that has had no value yet, so it has probably never run.
    Unreached,
}

pub type Lowered<T> = Result<T, Stop>;

pub fn require(condition: bool) -> Lowered<()> {
    if condition {
        Ok(())
    } else {
        Err(Stop::Unsupported)
    }
}

/// A 64-bit integer, with bounds that hold for certain.
#[derive(Clone, Copy, Debug)]
pub struct Int {
    pub register: Register,
    pub least: i64,
    pub most: i64,
}

impl Int {
    pub fn new(register: Register, (least, most): (i64, i64)) -> Int {
        Int {
            register,
            least,
            most,
        }
    }

    pub fn constant(self) -> Option<i64> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn is(self, value: i64) -> bool {
        self.constant() == Some(value)
    }

    pub fn is_within(self, (least, most): (i64, i64)) -> bool {
        least <= self.least && self.most <= most
    }
}

/// A loop of at most this many passes, if that is known, is written out.
pub const MOST_UNROLLED: i64 = 16;

type FoldStep<'s, 'a> =
    dyn FnMut(&mut Emitter<'a>, Int, Vec<Register>) -> Lowered<Vec<Register>> + 's;

pub struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    /// The address of the shared words.
    pub words: Register,
    /// Where the failed guards of the current statement go, once there is one.
    pub bail: Option<Block>,
    /// Keep to floating point rather than guard that whole numbers stay small.
    pub is_careful: bool,
    /// The statement has an array whose elements, and so its guards, come later.
    pub has_formula: bool,
    /// Make guards fail now and then, for tests.
    pub is_unlucky: bool,
}

impl<'a> Emitter<'a> {
    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    pub fn int(&mut self, value: i64) -> Int {
        Int::new(self.ins().iconst(I64, value), (value, value))
    }

    pub fn address<T>(&mut self, pointer: *const T) -> Register {
        self.ins().iconst(I64, pointer as i64)
    }

    /// Combines two integers, without an instruction if the result is known.
    fn bounded(&mut self, least: i64, most: i64, make: impl FnOnce(&mut Self) -> Register) -> Int {
        if least == most && least != i64::MAX && least != i64::MIN {
            self.int(least)
        } else {
            Int::new(make(self), (least, most))
        }
    }

    pub fn add(&mut self, a: Int, b: Int) -> Int {
        self.bounded(
            a.least.saturating_add(b.least),
            a.most.saturating_add(b.most),
            |e| e.ins().iadd(a.register, b.register),
        )
    }

    pub fn sub(&mut self, a: Int, b: Int) -> Int {
        self.bounded(
            a.least.saturating_sub(b.most),
            a.most.saturating_sub(b.least),
            |e| e.ins().isub(a.register, b.register),
        )
    }

    pub fn offset(&mut self, a: Int, by: i64) -> Int {
        let by = self.int(by);
        self.add(a, by)
    }

    pub fn mul(&mut self, a: Int, b: Int) -> Int {
        let corners = [a.least, a.most].map(|x| [b.least, b.most].map(|y| x.saturating_mul(y)));
        let corners = corners.as_flattened().iter().copied();
        let (least, most) = (
            corners.clone().fold(i64::MAX, i64::min),
            corners.fold(i64::MIN, i64::max),
        );
        self.bounded(least, most, |e| e.ins().imul(a.register, b.register))
    }

    pub fn max(&mut self, a: Int, b: Int) -> Int {
        self.bounded(a.least.max(b.least), a.most.max(b.most), |e| {
            e.ins().smax(a.register, b.register)
        })
    }

    pub fn min(&mut self, a: Int, b: Int) -> Int {
        self.bounded(a.least.min(b.least), a.most.min(b.most), |e| {
            e.ins().smin(a.register, b.register)
        })
    }

    pub fn select(&mut self, condition: Register, a: Int, b: Int) -> Int {
        self.bounded(a.least.min(b.least), a.most.max(b.most), |e| {
            e.ins().select(condition, a.register, b.register)
        })
    }

    pub fn compare_to(&mut self, a: Register, relation: IntCC, b: i64) -> Register {
        self.ins().icmp_imm_s(relation, a, b)
    }

    pub fn bail_block(&mut self) -> Block {
        *self.bail.get_or_insert_with(|| {
            let block = self.builder.create_block();
            self.builder.set_cold_block(block);
            block
        })
    }

    /// Gives up a translation that has stopped halfway. The current block, and those that it has
    /// made since there were `blocks_before` and not begun, lead to where failed guards go.
    pub fn abandon(&mut self, blocks_before: usize) {
        let bail = self.bail_block();
        self.ins().jump(bail, &[]);
        for block in (blocks_before..self.builder.func.dfg.num_blocks())
            .map(|number| Block::from_u32(number as u32))
        {
            if block != bail && self.builder.func.layout.first_inst(block).is_none() {
                self.builder.switch_to_block(block);
                self.ins().jump(bail, &[]);
            }
        }
    }

    /// Goes on in a new block that only `condition` leads to.
    pub fn continue_if(&mut self, condition: Register, otherwise: Block) {
        let next = self.builder.create_block();
        self.ins().brif(condition, next, &[], otherwise, &[]);
        self.enter(next);
    }

    /// Starts a block whose predecessors are all known.
    pub fn enter(&mut self, block: Block) {
        self.builder.seal_block(block);
        self.builder.switch_to_block(block);
    }

    /// Gives up on the statement unless `condition` holds. Nothing may be committed before it.
    pub fn guard(&mut self, condition: Register) {
        let bail = self.bail_block();
        self.continue_if(condition, bail);
        if self.is_unlucky {
            let count = self.load_word(I64, word::GUARDS);
            let count = self.ins().iadd_imm_s(count, 1);
            self.store_word(word::GUARDS, count);
            let period = self.int(13).register;
            let luck = self.ins().urem(count, period);
            self.continue_if(luck, bail);
        }
    }

    pub fn guard_within(&mut self, a: Int, (least, most): (i64, i64)) -> Int {
        if a.is_within((least, most)) {
            return a;
        }
        let fits = if (least, most) == (i32::MIN.into(), i32::MAX.into()) {
            let low = self
                .ins()
                .ireduce(cranelift_codegen::ir::types::I32, a.register);
            let extended = self.ins().sextend(I64, low);
            self.ins().icmp(IntCC::Equal, extended, a.register)
        } else {
            let above = self.ins().iadd_imm_s(a.register, -least);
            self.compare_to(above, IntCC::UnsignedLessThanOrEqual, most - least)
        };
        self.guard(fits);
        Int::new(
            a.register,
            (a.least.clamp(least, most), a.most.clamp(least, most)),
        )
    }

    /// Guards `0 <= position < len`.
    pub fn guard_position(&mut self, position: Int, len: Int) -> Int {
        if !position.is_within((0, len.least - 1)) {
            let inside = self
                .ins()
                .icmp(IntCC::UnsignedLessThan, position.register, len.register);
            self.guard(inside);
        }
        let last = (len.most - 1).max(0);
        Int::new(
            position.register,
            (position.least.clamp(0, last), position.most.clamp(0, last)),
        )
    }

    /// Guards that two lengths agree, and gives the one that is better known.
    pub fn guard_same(&mut self, a: Int, b: Int) -> Lowered<Int> {
        require(a.least <= b.most && b.least <= a.most)?;
        if a.register != b.register && (a.constant().is_none() || b.constant().is_none()) {
            let same = self.ins().icmp(IntCC::Equal, a.register, b.register);
            self.guard(same);
        }
        Ok(if b.constant().is_some() { b } else { a })
    }

    pub fn guard_differs(&mut self, a: Int, value: i64) {
        if (a.least..=a.most).contains(&value) {
            let differs = self.compare_to(a.register, IntCC::NotEqual, value);
            self.guard(differs);
        }
    }

    pub fn guard_not_nan(&mut self, x: Register) -> Register {
        let is_number = self.ins().fcmp(FloatCC::Ordered, x, x);
        self.guard(is_number);
        x
    }

    pub fn load_word(&mut self, kind: Type, word: usize) -> Register {
        let words = self.words;
        self.ins()
            .load(kind, MemFlagsData::trusted(), words, word as i32 * 8)
    }

    /// A word that stays the same while the code runs, so the load may leave any loop.
    pub fn load_fixed_word(&mut self, kind: Type, word: usize) -> Register {
        let (words, flags) = (
            self.words,
            MemFlagsData::trusted().with_readonly().with_can_move(),
        );
        self.ins().load(kind, flags, words, word as i32 * 8)
    }

    pub fn store_word(&mut self, word: usize, value: Register) {
        let words = self.words;
        self.ins()
            .store(MemFlagsData::trusted(), value, words, word as i32 * 8);
    }

    pub fn store_constant(&mut self, word: usize, value: u64) {
        let value = self.int(value as i64);
        self.store_word(word, value.register);
    }

    /// Room for `count` elements of any class on the machine stack.
    pub fn scratch(&mut self, count: i64) -> Register {
        let data = StackSlotData::new(StackSlotKind::ExplicitSlot, 8 * count.max(1) as u32, 3);
        let slot = self.builder.create_sized_stack_slot(data);
        self.ins().stack_addr(I64, slot, 0)
    }

    /// Calls an `extern "C"` function whose parameters have the types of `args`.
    pub fn call_host(&mut self, function: *const (), args: &[Register], result: Type) -> Register {
        let mut signature = Signature::new(self.builder.func.signature.call_conv);
        let types = args
            .iter()
            .map(|&arg| AbiParam::new(self.builder.func.dfg.value_type(arg)));
        signature.params.extend(types);
        signature.returns.push(AbiParam::new(result));
        let (signature, function) = (
            self.builder.import_signature(signature),
            self.address(function),
        );
        let call = self.ins().call_indirect(signature, function, args);
        self.builder.inst_results(call)[0]
    }

    /// Calls a function of the runtime, which takes the shared words and a number.
    pub fn call_runtime(&mut self, function: EntryPoint, number: usize) -> Register {
        let args = [self.words, self.int(number as i64).register];
        self.call_host(function as *const (), &args, I64)
    }

    /// Passes floating-point accumulators through `step` for each position below `count`.
    pub fn fold(
        &mut self,
        count: Int,
        most_unrolled: i64,
        mut totals: Vec<Register>,
        step: &mut FoldStep<'_, 'a>,
    ) -> Lowered<Vec<Register>> {
        if let Some(count) = count.constant().filter(|&count| count <= most_unrolled) {
            for position in 0..count {
                let position = self.int(position);
                totals = step(self, position, totals)?;
            }
            return Ok(totals);
        }
        let counter = self.builder.declare_var(I64);
        let carried: Vec<_> = totals
            .iter()
            .map(|_| self.builder.declare_var(F64))
            .collect();
        let carry = |e: &mut Self, position: Int, totals: Vec<Register>| {
            e.builder.def_var(counter, position.register);
            carried
                .iter()
                .zip(totals)
                .for_each(|(&variable, total)| e.builder.def_var(variable, total));
        };
        let current = |e: &mut Self| {
            carried
                .iter()
                .map(|&variable| e.builder.use_var(variable))
                .collect::<Vec<_>>()
        };
        let (body, done, first) = (
            self.builder.create_block(),
            self.builder.create_block(),
            self.int(0),
        );
        carry(self, first, totals);
        self.ins().brif(count.register, body, &[], done, &[]);
        self.builder.switch_to_block(body);
        // The bounds are never equal, or the position would pass for a constant.
        let position = Int::new(self.builder.use_var(counter), (0, (count.most - 1).max(1)));
        let totals = current(self);
        let totals = step(self, position, totals)?;
        let next = self.offset(position, 1);
        carry(self, next, totals);
        let more = self
            .ins()
            .icmp(IntCC::SignedLessThan, next.register, count.register);
        self.ins().brif(more, body, &[], done, &[]);
        self.builder.seal_block(body);
        self.enter(done);
        Ok(current(self))
    }

    /// Runs `visit(row, col)` for each element, in column-major order.
    pub fn for_each(
        &mut self,
        rows: Int,
        cols: Int,
        visit: &mut dyn FnMut(&mut Self, Int, Int) -> Lowered<()>,
    ) -> Lowered<()> {
        let is_tiny = rows.most.saturating_mul(cols.most) <= MOST_UNROLLED;
        let (outer, inner) = if is_tiny {
            (MOST_UNROLLED, MOST_UNROLLED)
        } else {
            (1, 4)
        };
        let mut column = |e: &mut Self, col, none| {
            e.fold(rows, inner, none, &mut |e, row, none| {
                visit(e, row, col).map(|()| none)
            })
        };
        self.fold(cols, outer, Vec::new(), &mut column).map(drop)
    }
}
