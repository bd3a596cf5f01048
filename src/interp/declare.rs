//! How a library function is declared. One declaration gives its registration, the check of its
//! arguments, its help and an example that runs as a test.

/// Makes a [`NativeFn`](super::NativeFn) of a function or closure with typed parameters.
#[macro_export]
macro_rules! adapt {
    ($function:expr) => {
        |call, args, results| $crate::interp::Adapter::run($function, call, args, results)
    };
}

/// Declares library functions, and a table `BUILTINS` of them.
///
/// Each is a plain function, whose doc comment is its help (see [`help_lines`](super::Builtin::help_lines)). It may
/// take `&mut Call` first. Its other parameters are [`FromArg`](super::FromArg) types, then
/// `Option`s of them, then `Rest`; it returns a `Result` of an
/// [`IntoResults`](super::IntoResults) type. `#[names("a", "b")]` replaces the Rust name, and
/// `#[kernel(k)]` or `#[draw(f)]` adds a scalar form.
/// With round brackets around it, rustfmt formats the content.
#[macro_export]
macro_rules! builtins {
    ($(
        $(#[doc = $help:literal])+
        $(#[names($($name:literal),+)])?
        $(#[kernel($kernel:expr)])?
        $(#[draw($draw:expr)])?
        $vis:vis fn $function:ident $params:tt -> $result:ty $body:block
    )+) => {
        $($vis fn $function $params -> $result $body)+

        pub const BUILTINS: &[$crate::interp::Builtin] = &[$(
            $crate::interp::Builtin::new(
                $crate::builtins!(@names $function $($($name)+)?),
                concat!($($help, "\n"),+),
                $crate::adapt!($function),
            )$(.with_kernel($kernel))?$(.with_draw($draw))?
        ),+];
    };
    (@names $function:ident) => { &[stringify!($function)] };
    (@names $function:ident $($name:literal)+) => { &[$($name),+] };
}
