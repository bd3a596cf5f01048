//! Complex scalars in compiled code. A pair of registers is a real number when its imaginary part
//! is zero, as a value is in the tree-walker.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::F64;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value as Register};

use super::emit::{Emitter, Lowered, Stop, require};
use super::form::Class;
use super::plan::word;
use super::runtime;
use super::scalar::Scalar;
use crate::syntax::{BinaryOp, UnaryOp};

#[derive(Clone, Copy, Debug)]
pub struct Complex {
    pub re: Register,
    pub im: Register,
}

extern "C" fn modulus(re: f64, im: f64) -> f64 {
    re.hypot(im)
}

impl Emitter<'_> {
    pub fn complex_of(&mut self, scalar: Scalar) -> Lowered<Complex> {
        require(scalar.class == Class::Double)?;
        Ok(Complex {
            re: self.float_of(scalar),
            im: self.ins().f64const(0.0),
        })
    }

    pub fn load_complex(&mut self, address: Register) -> Complex {
        let [re, im] = [0, 8].map(|offset| {
            self.ins()
                .load(F64, MemFlagsData::trusted(), address, offset)
        });
        Complex { re, im }
    }

    /// A real number might leave the whole array real, which is for the tree-walker to find out.
    pub fn store_complex(&mut self, address: Register, z: Complex) {
        let zero = self.ins().f64const(0.0);
        let is_complex = self.ins().fcmp(FloatCC::NotEqual, z.im, zero);
        self.guard(is_complex);
        for (part, offset) in [(z.re, 0), (z.im, 8)] {
            self.ins()
                .store(MemFlagsData::trusted(), part, address, offset);
        }
    }

    pub fn complex_unary(&mut self, op: UnaryOp, Complex { re, im }: Complex) -> Lowered<Complex> {
        Ok(match op {
            UnaryOp::Plus | UnaryOp::Transpose => Complex { re, im },
            UnaryOp::Negate => Complex {
                re: self.ins().fneg(re),
                im: self.ins().fneg(im),
            },
            UnaryOp::Adjoint => Complex {
                re,
                im: self.ins().fneg(im),
            },
            UnaryOp::Not => return Err(Stop::Unsupported),
        })
    }

    /// `real`, `imag` or `abs`
    pub fn real_function(&mut self, name: &str, z: Complex) -> Option<Scalar> {
        let zero = self.ins().f64const(0.0);
        Some(Scalar::float(match name {
            "real" => z.re,
            // Adding turns the -0 of a real number into 0.
            "imag" => self.ins().fadd(z.im, zero),
            "abs" => self.call_host(modulus as *const (), &[z.re, z.im], F64),
            _ => return None,
        }))
    }

    /// Calls a function of the runtime that turns complex arguments into one, or fails.
    pub fn complex_call(
        &mut self,
        function: runtime::EntryPoint,
        number: usize,
        args: &[Complex],
    ) -> Complex {
        for (k, part) in args.iter().flat_map(|z| [z.re, z.im]).enumerate() {
            self.store_word(word::ARGS + k, part);
        }
        let succeeded = self.call_runtime(function, number);
        self.guard(succeeded);
        Complex {
            re: self.load_word(F64, word::ARGS),
            im: self.load_word(F64, word::ARGS + 1),
        }
    }

    fn complex_operation(&mut self, op: BinaryOp, operands: [Complex; 2]) -> Lowered<Complex> {
        let number = runtime::COMPLEX_OPERATORS
            .iter()
            .position(|&known| known == op);
        Ok(self.complex_call(
            runtime::operate_complex,
            number.ok_or(Stop::Unsupported)?,
            &operands,
        ))
    }

    pub fn complex_binary(
        &mut self,
        op: BinaryOp,
        [a, b]: [Complex; 2],
        is_square: bool,
    ) -> Lowered<Complex> {
        let factor = match op {
            BinaryOp::Add => {
                return Ok(Complex {
                    re: self.ins().fadd(a.re, b.re),
                    im: self.ins().fadd(a.im, b.im),
                });
            }
            BinaryOp::Sub => {
                return Ok(Complex {
                    re: self.ins().fsub(a.re, b.re),
                    im: self.ins().fsub(a.im, b.im),
                });
            }
            BinaryOp::Mul => b,
            BinaryOp::Pow if is_square => a,
            _ => return self.complex_operation(op, [a, b]),
        };
        let [rr, ii, ri, ir] = [
            (a.re, factor.re),
            (a.im, factor.im),
            (a.re, factor.im),
            (a.im, factor.re),
        ]
        .map(|(x, y)| self.ins().fmul(x, y));
        let product = Complex {
            re: self.ins().fsub(rr, ii),
            im: self.ins().fadd(ri, ir),
        };
        // Infinities and the sign of a zero depend on whether a factor counts as real.
        let (zero, size) = (
            self.ins().f64const(0.0),
            self.ins().fmul(product.re, product.im),
        );
        let (finite, nonzero) = (
            self.ins().fsub(size, size),
            self.ins().fcmp(FloatCC::NotEqual, product.re, zero),
        );
        let is_finite = self.ins().fcmp(FloatCC::Ordered, finite, finite);
        let parts = [(); 2].map(|()| self.builder.declare_var(F64));
        let (special, done) = (self.builder.create_block(), self.builder.create_block());
        let settle = |e: &mut Self, z: Complex| {
            e.builder.def_var(parts[0], z.re);
            e.builder.def_var(parts[1], z.im);
            e.ins().jump(done, &[]);
        };
        self.builder.set_cold_block(special);
        self.continue_if(is_finite, special);
        self.continue_if(nonzero, special);
        settle(self, product);
        self.enter(special);
        let exact = self.complex_operation(op, [a, b])?;
        settle(self, exact);
        self.enter(done);
        Ok(Complex {
            re: self.builder.use_var(parts[0]),
            im: self.builder.use_var(parts[1]),
        })
    }
}
