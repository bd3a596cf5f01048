//! The running calls: their arguments, their results and their stack.

use crate::error::{Error, Result};
use crate::interp::{Call, Callee, Code, Frame, Rest, Role};
use crate::library::arguments::exchange;
use crate::syntax::is_identifier;
use crate::value::{
    Fields, Index, Joining, Struct, StructArray, Tensor, Value, Values, concat, memory,
};
use crate::{bail, builtins, ensure};

fn running_function<'a>(call: &'a Call) -> Result<&'a Frame> {
    call.function_frame(call.workspace())
        .ok_or_else(|| Error::new(format!("'{}' undefined at top level", call.name)))
}

/// How many inputs or outputs a function declares; negative if the last is variable.
fn declared_count(
    call: &mut Call,
    function: &Value,
    side: &str,
    count: fn(&Code) -> (usize, bool),
) -> Result<f64> {
    let who = call.name;
    let callee = match function {
        Value::Function(handle) => call.handle_target(handle)?,
        Value::Object(object) if let Some(inner) = object.as_function() => {
            return declared_count(call, &inner, side, count);
        }
        _ => {
            let name = function.as_str().ok_or_else(|| {
                Error::new(format!("{who}: FCN must be a string or function handle"))
            })?;
            let missing = || Error::new(format!("{who}: invalid function name: {name}"));
            call.find_function(&name)?.ok_or_else(missing)?
        }
    };
    match callee {
        Callee::Native(_) => {
            bail!("{who}: number of {side} arguments unavailable for built-in function objects")
        }
        Callee::User(code) | Callee::Closure(code, _) => Ok(match count(&code) {
            (named, true) => -1.0 - named as f64,
            (named, false) => named as f64,
        }),
    }
}

builtins!(
    /// N = nargin ()
    /// N = nargin (FUNCTION)
    ///
    /// How many arguments the running function got, or how many FUNCTION declares (negative if
    /// the last is `varargin`). Outside a function, the number of command-line arguments.
    /// >> nargin (@(x, y) x + y)
    /// ans = 2
    fn nargin(call: &mut Call, function: Option<Value>) -> Result<f64> {
        match (function, call.function_frame(call.workspace())) {
            (Some(function), _) => declared_count(call, &function, "input", |code| {
                (code.params.len(), code.has_varargin)
            }),
            (None, Some(frame)) => Ok(frame.nargin as f64),
            (None, None) => Ok(call.arguments.len().saturating_sub(1) as f64),
        }
    }

    /// N = nargout ()
    /// N = nargout (FUNCTION)
    ///
    /// How many results the caller wants, or how many FUNCTION declares (negative if the last is
    /// `varargout`).
    /// >> function [a, b] = f (), a = nargout; b = 0; end
    /// >> [n, ~] = f ()
    /// n = 2
    fn nargout(call: &mut Call, function: Option<Value>) -> Result<f64> {
        let outputs = |code: &Code| {
            (
                code.outputs.len(),
                code.varargout.is_some() || code.role == Role::Lambda,
            )
        };
        match function {
            Some(function) => declared_count(call, &function, "output", outputs),
            None => Ok(running_function(call)?.nargout as f64),
        }
    }

    /// TF = isargout (K)
    ///
    /// True if the caller wants output K and did not write `~` for it.
    /// >> function [a, b] = f (), a = 0; b = isargout (1); end
    /// >> [~, first_wanted] = f ()
    /// first_wanted = 0
    fn isargout(call: &mut Call, positions: Tensor<f64>) -> Result<Tensor<bool>> {
        let frame = running_function(call)?;
        positions.try_map(|&k| {
            ensure!(
                k >= 1.0 && k.fract() == 0.0,
                "isargout: K must be a positive integer"
            );
            let is_ignored = frame
                .ignored_outputs
                .checked_shr(k as u32 - 1)
                .is_some_and(|bits| bits & 1 == 1);
            Ok(k <= frame.nargout.max(1) as f64 && !is_ignored)
        })
    }

    /// NAME = inputname (K)
    /// TEXT = inputname (K, false)
    ///
    /// The variable that the caller passed as argument K, or "" if that was another expression.
    /// With false, the text of the expression.
    /// >> function f (x), disp (inputname (1)); end
    /// >> speed = 3; f (speed)
    /// speed
    fn inputname(call: &mut Call, position: usize, names_only: Option<bool>) -> Result<String> {
        ensure!(position >= 1, "inputname: N out of range");
        running_function(call)?;
        let text = call.caller_argument_texts().into_iter().nth(position - 1);
        let is_variable = |text: &String| {
            is_identifier(text) && call.variable_in(call.caller_workspace(), text).is_some()
        };
        Ok(text
            .filter(|text| names_only == Some(false) || is_variable(text))
            .unwrap_or_default())
    }

    /// narginchk (LEAST, MOST)
    ///
    /// Raise an error unless the running function got from LEAST to MOST arguments.
    /// >> function f (varargin), narginchk (1, 2); end
    /// >> try, f (); catch err, disp (err.message), end
    /// narginchk: not enough input arguments
    fn narginchk(call: &mut Call, least: f64, most: f64) -> Result<()> {
        ensure!(least <= most, "narginchk: MINARGS must be <= MAXARGS");
        let count = running_function(call)?.nargin as f64;
        ensure!(count >= least, "narginchk: not enough input arguments");
        ensure!(count <= most, "narginchk: too many input arguments");
        Ok(())
    }

    /// nargoutchk (LEAST, MOST)
    /// MESSAGE = nargchk (LEAST, MOST, COUNT)
    /// ERR = nargchk (LEAST, MOST, COUNT, "struct")
    ///
    /// Raise an error unless the caller wants from LEAST to MOST results. With COUNT, both
    /// functions give a message for `error` instead, which is empty if COUNT is in range.
    /// >> disp (nargchk (1, 2, 3))
    /// too many input arguments
    #[names("nargoutchk", "nargchk")]
    fn nargoutchk(
        call: &mut Call,
        least: f64,
        most: f64,
        count: Option<f64>,
        form: Option<String>,
    ) -> Result<Option<Value>> {
        let who = call.name;
        ensure!(least <= most, "{who}: MINARGS must be <= MAXARGS");
        let (side, capitals) = match (who, count) {
            ("nargchk", _) => ("input", ["not", "too"]),
            (_, Some(_)) => ("output", ["not", "too"]),
            (_, None) => ("output", ["Not", "Too"]),
        };
        let actual = match count {
            Some(count) => count,
            None if who == "nargchk" => return Err(Error::usage()),
            None => running_function(call)?.nargout as f64,
        };
        let fault = (actual < least)
            .then_some((capitals[0], "enough"))
            .or((actual > most).then_some((capitals[1], "many")));
        let message = fault.map(|(first, second)| format!("{first} {second} {side} arguments"));
        let identifier = fault.map(|(first, second)| {
            format!("Octave:{who}:{}-{second}-{side}s", first.to_lowercase())
        });
        Ok(Some(match (count, message, form.as_deref()) {
            (None, Some(message), _) => bail!("{who}: {message}"),
            (None, None, _) => return Ok(None),
            (_, message, None | Some("string")) => message.unwrap_or_default().into(),
            (_, message, Some("struct")) => {
                let fields: Fields = ["message", "identifier"].into_iter().collect();
                let record = |(message, id): (String, String)| {
                    Struct::new(fields.clone(), vec![message.into(), id.into()])
                };
                let records =
                    Tensor::column(message.zip(identifier).map(record).into_iter().collect());
                StructArray::new(fields, records).into()
            }
            _ => bail!("{who}: output type must be either \"string\" or \"struct\""),
        }))
    }

    /// [A, B, ...] = deal (X, Y, ...)
    /// [A, B, ...] = deal (X)
    ///
    /// Copy the arguments to the outputs, or one argument to all of them.
    /// >> [a, b] = deal (1, 2); [a, b] = deal (b, a); a
    /// a = 2
    fn deal(call: &mut Call, values: Rest) -> Result<Values> {
        match &values[..] {
            [] => Err(Error::usage()),
            [only] => Ok(memory::filled(call.nargout, only.clone())?.into()),
            all if all.len() == call.nargout => Ok(values.0),
            _ => bail!("deal: nargin > 1 and nargin != nargout"),
        }
    }

    /// Y = nthargout (N, FUNCTION, ...)
    /// Y = nthargout (N, TOTAL, FUNCTION, ...)
    ///
    /// Output N of a call, made with TOTAL outputs if that is given. Several N give a cell array.
    /// >> nthargout (2, @max, [4, 9, 1])
    /// ans = 2
    fn nthargout(call: &mut Call, positions: Tensor<f64>, mut args: Rest) -> Result<Value> {
        let largest = positions.iter().copied().fold(0.0, f64::max);
        let total = match args.first() {
            Some(total) if total.kind().is_numeric() => args.remove(0).as_f64().unwrap_or_default(),
            _ => largest,
        };
        let is_valid = |&k: &f64| k >= 1.0 && k.fract() == 0.0 && k <= total;
        ensure!(
            positions.iter().all(is_valid),
            "nthargout: N and NTOT must be positive integers"
        );
        let (function, args) = args.split_first_mut().ok_or_else(Error::usage)?;
        let results = call.call(function, args, total as usize)?;
        ensure!(
            results.len() as f64 >= total,
            "element number {} undefined in return list",
            results.len() + 1
        );
        let chosen = positions.map(|&k| results[k as usize - 1].clone());
        Ok(if chosen.len() == 1 {
            chosen[0].clone()
        } else {
            chosen.into()
        })
    }

    /// Y = merge (MASK, IF_TRUE, IF_FALSE)
    ///
    /// Choose between two values, or element by element if MASK is an array.
    /// >> merge ([true, false], 1, [8, 9])
    /// ans =
    ///    1   9
    #[names("merge", "ifelse")]
    fn merge(mask: Value, if_true: Value, if_false: Value) -> Result<Value> {
        ensure!(
            mask.kind().is_arithmetic(),
            "merge: first argument must be logical"
        );
        if mask.is_scalar() {
            return Ok(if mask.is_true()? { if_true } else { if_false });
        }
        let fits = |value: &Value| value.is_scalar() || value.shape() == mask.shape();
        ensure!(
            fits(&if_true) && fits(&if_false),
            "merge: MASK, TVAL, and FVAL dimensions must match"
        );
        let (chosen, split) = (mask.to_logical()?, if_true.numel());
        if let (Value::Double(_) | Value::Num(_), Value::Double(_) | Value::Num(_)) =
            (&if_true, &if_false)
        {
            let (xs, ys) = (
                if_true.into_tensor::<f64>()?,
                if_false.into_tensor::<f64>()?,
            );
            let (xs, ys, truths) = (&*xs, &*ys, &*chosen);
            let at = |side: &[f64], k: usize| side[k.min(side.len() - 1)];
            let either =
                |k: usize| std::hint::select_unpredictable(truths[k], at(xs, k), at(ys, k));
            return Ok(Tensor::generate(mask.shape(), either)?.into());
        }
        let (true_step, false_step) = (usize::from(split > 1), usize::from(if_false.numel() > 1));
        let position = |k: usize| {
            if chosen[k] {
                k * true_step
            } else {
                split + k * false_step
            }
        };
        let columns = [
            if_true.index(&[Index::All])?,
            if_false.index(&[Index::All])?,
        ];
        let both = concat(0, &columns, Joining::Cat)?;
        both.index(&[Index::listed(Tensor::generate(mask.shape(), position)?)])?
            .reshaped(mask.shape())
    }

    /// DEPTH = max_recursion_depth ()
    /// max_recursion_depth (DEPTH)
    ///
    /// Get or set how deep calls may nest: 256 at first, and at most 20000.
    /// >> max_recursion_depth ()
    /// ans = 256
    fn max_recursion_depth(call: &mut Call, depth: Option<usize>) -> Result<Option<usize>> {
        let depth = depth.map(|depth| depth.min(20_000));
        Ok(exchange(
            &mut call.interp.max_recursion_depth,
            depth,
            call.nargout,
        ))
    }

    /// [STACK, INDEX] = dbstack ()
    /// [STACK, INDEX] = dbstack (N)
    ///
    /// The running functions, innermost first and without the first N, as structs with the fields
    /// file, name, line and column. With no result, list them.
    /// >> numel (dbstack (9))
    /// ans = 0
    fn dbstack(call: &mut Call, options: Rest) -> Result<Option<(StructArray, usize)>> {
        let mut omitted = 0;
        for option in options
            .iter()
            .filter(|option| option.as_bytes() != Some(b"-completenames"))
        {
            let number = option
                .as_str()
                .map_or(option.as_f64(), |text| text.parse().ok());
            let Some(count @ 0.0..) = number else {
                bail!("dbstack: N must be a non-negative integer");
            };
            omitted = count as usize;
        }
        let whole = call.call_stack(&Error::new(""));
        let calls = whole.records().get(omitted..).unwrap_or_default();
        if call.nargout > 0 {
            let stack = StructArray::new(whole.fields().clone(), Tensor::column(calls.to_vec()));
            return Ok(Some((stack, usize::from(omitted == 0))));
        }
        for entry in calls {
            let [file, name] = [0, 1].map(|k| entry.values()[k].as_str().unwrap_or_default());
            let line = entry.values()[2].as_f64().unwrap_or_default();
            call.print(format!("  {name} at line {line} [{file}]\n"))?;
        }
        Ok(None)
    }
);
