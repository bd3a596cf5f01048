//! The settings of how values are shown.

use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest};
use crate::library::arguments::exchange;
use crate::value::{Value, Values};
use crate::{builtins, ensure};

builtins!(
    /// format
    /// format OPTION ...
    /// [NUMBERS, SPACING, CASE] = format ()
    ///
    /// Choose how values are shown: short or long, each alone or with e, g or eng; bank, rat, hex,
    /// bit, + or free; compact or loose; uppercase or lowercase. With no option, restore the default.
    /// >> format long; pi
    /// ans = 3.141592653589793
    #[names("format")]
    fn set_format(call: &mut Call, words: Rest) -> Result<Values> {
        let mut old = Values::new();
        if call.nargout > 0 {
            old.push(call.style.name().into());
            old.push(
                if call.style.compact {
                    "compact"
                } else {
                    "loose"
                }
                .into(),
            );
            old.push(
                if call.style.uppercase {
                    "uppercase"
                } else {
                    "lowercase"
                }
                .into(),
            );
        }
        if call.nargout > 0 && !words.is_empty() {
            call.warn(
                "",
                "format: cannot query and set format at the same time, ignoring set operation",
            )?;
        }
        if call.nargout == 0 {
            let words: Option<Vec<_>> = words.iter().map(Value::as_str).collect();
            call.style.apply(&words.ok_or_else(Error::usage)?)?;
        }
        Ok(old)
    }

    /// DIGITS = output_precision ()
    /// OLD = output_precision (DIGITS)
    ///
    /// How many significant digits are shown, from 1 to 16.
    /// >> output_precision (3); pi
    /// ans = 3.14
    fn output_precision(call: &mut Call, digits: Option<usize>) -> Result<Option<usize>> {
        ensure!(
            digits != Some(0),
            "output_precision: arg must be greater than 1"
        );
        ensure!(
            digits <= Some(16),
            "output_precision: arg must be less than or equal to 16"
        );
        Ok(exchange(
            &mut call.interp.style.precision,
            digits,
            call.nargout,
        ))
    }

    /// LEVELS = struct_levels_to_print ()
    /// OLD = struct_levels_to_print (LEVELS)
    ///
    /// How many levels of nested structs are shown with their values.
    /// >> struct_levels_to_print ()
    /// ans = 2
    fn struct_levels_to_print(call: &mut Call, levels: Option<usize>) -> Result<Option<usize>> {
        Ok(exchange(
            &mut call.interp.style.struct_levels,
            levels,
            call.nargout,
        ))
    }

    /// TF = split_long_rows ()
    /// OLD = split_long_rows (TF)
    ///
    /// Whether a wide matrix is shown in blocks of columns.
    /// >> split_long_rows (false); sum (disp (1:40) == "\n")
    /// ans = 1
    fn split_long_rows(call: &mut Call, wanted: Option<bool>) -> Result<Option<bool>> {
        Ok(exchange(
            &mut call.interp.style.splits_rows,
            wanted,
            call.nargout,
        ))
    }

    /// TF = print_empty_dimensions ()
    /// OLD = print_empty_dimensions (TF)
    ///
    /// Whether an empty array is shown with its size.
    /// >> print_empty_dimensions (false); x = []
    /// x = []
    fn print_empty_dimensions(call: &mut Call, wanted: Option<bool>) -> Result<Option<bool>> {
        Ok(exchange(
            &mut call.interp.style.shows_empty_size,
            wanted,
            call.nargout,
        ))
    }
);
