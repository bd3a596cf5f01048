//! Functions as values.

use crate::error::{Error, Result};
use crate::interp::{Call, Callee, Rest};
use crate::syntax::is_identifier;
use crate::value::{Handle, Object, Struct, Tensor, Value, Values};
use crate::{bail, builtins, ensure};

#[rustfmt::skip]
const OPERATOR_NAMES: [(&str, &str); 22] = [
    ("+", "plus"), ("-", "minus"), ("*", "mtimes"), ("/", "mrdivide"), ("\\", "mldivide"), ("^", "mpower"),
    (".*", "times"), ("./", "rdivide"), (".\\", "ldivide"), (".^", "power"), ("<", "lt"), ("<=", "le"),
    (">", "gt"), (">=", "ge"), ("==", "eq"), ("!=", "ne"), ("~=", "ne"), ("&", "and"), ("|", "or"),
    ("!", "not"), ("~", "not"), ("'", "ctranspose"),
];

/// A formula with its parameters: the forerunner of anonymous functions.
#[derive(Debug)]
struct Inline {
    formula: String,
    parameters: Vec<String>,
    function: Value,
}

impl Object for Inline {
    fn class_name(&self) -> &str {
        "inline"
    }

    fn describe(&self) -> String {
        format!("inline function object:\n{}\n", self.formula)
    }

    fn as_function(&self) -> Option<Value> {
        Some(self.function.clone())
    }

    fn as_text(&self) -> Option<&str> {
        Some(&self.formula)
    }
}

fn new_inline(call: &mut Call, formula: String, parameters: Vec<String>) -> Result<Value> {
    let function = call.eval_isolated(&format!("@({}) {formula}", parameters.join(", ")))?;
    Ok(Value::object(Inline {
        formula,
        parameters,
        function,
    }))
}

fn as_inline<'a>(who: &str, value: &'a Value) -> Result<&'a Inline> {
    value
        .as_object()
        .ok_or_else(|| Error::new(format!("{who}: FUN must be an inline function")))
}

/// The names in a formula that are neither called nor constants, sorted.
fn free_variables(formula: &str) -> Vec<String> {
    const CONSTANTS: [&str; 12] = [
        "e", "eps", "i", "I", "inf", "Inf", "j", "J", "nan", "NaN", "NA", "pi",
    ];
    let tokens = crate::syntax::classify(formula);
    let is_called = |end: u32| formula[end as usize..].trim_start().starts_with('(');
    let words = tokens
        .iter()
        .filter(|(span, _)| !is_called(span.end))
        .map(|(span, _)| &formula[span.range()]);
    let mut names: Vec<String> = words
        .filter(|word| is_identifier(word) && !CONSTANTS.contains(word))
        .map(String::from)
        .collect();
    names.sort();
    names.dedup();
    names
}

fn with_dots(formula: &str) -> String {
    ["*", "/", "^"].iter().fold(formula.to_owned(), |text, op| {
        text.replace(&format!(".{op}"), op)
            .replace(op, &format!(".{op}"))
    })
}

builtins!(
    /// [...] = feval (FUNCTION, ...)
    ///
    /// Call a function that is given by a handle or by name.
    /// >> feval ("max", 2, 7)
    /// ans = 7
    fn feval(call: &mut Call, function: Value, mut args: Rest) -> Result<Values> {
        let nargout = call.nargout;
        call.call(&function, &mut args, nargout)
    }

    /// [...] = builtin (NAME, ...)
    ///
    /// Call a library function even if the program has its own of that name.
    /// >> builtin ("numel", [1, 2])
    /// ans = 2
    fn builtin(call: &mut Call, name: String, mut args: Rest) -> Result<Values> {
        let nargout = call.nargout;
        call.call_builtin(&name, &mut args, nargout)
    }

    /// TEXT = func2str (HANDLE)
    ///
    /// The name or the text of a function handle.
    /// >> disp (func2str (@(x) x+1))
    /// @(x) x + 1
    fn func2str(function: Value) -> Result<String> {
        match function {
            Value::Function(handle) => Ok(handle.text()),
            _ => bail!("func2str: FCN_HANDLE argument must be a function handle object"),
        }
    }

    /// HANDLE = str2func (TEXT)
    ///
    /// A handle from a function's name or from the text of an anonymous function.
    /// >> str2func ("@(x) 2 * x") (4)
    /// ans = 8
    fn str2func(call: &mut Call, text: Value, _global: Option<Value>) -> Result<Value> {
        let text = text
            .as_str()
            .ok_or_else(|| Error::new("str2func: FCN_NAME must be a string"))?;
        ensure!(!text.is_empty(), "str2func: invalid function name");
        if text.trim_start().starts_with('@') {
            let workspace = call.workspace();
            let made = call.eval_text(&text, workspace, 1)?.pop();
            return made.ok_or_else(|| Error::new("str2func: invalid function string"));
        }
        let operator = OPERATOR_NAMES.iter().find(|(symbol, _)| *symbol == text);
        call.named_handle(&operator.map_or(&*text, |(_, name)| name).into())
    }

    /// INFO = functions (HANDLE)
    ///
    /// A struct that describes a function handle, with the variables that it keeps.
    /// >> a = 2; disp (functions (@(x) a * x).workspace{1}.a)
    /// 2
    fn functions(call: &mut Call, function: Value) -> Result<Struct> {
        let Value::Function(handle) = function else {
            bail!("functions: FCN_HANDLE argument must be a valid function handle object");
        };
        let mut info = Struct::default();
        info.set("function", handle.text());
        if let Handle::Named { .. } = *handle {
            let file = match call.handle_target(&handle) {
                Ok(Callee::User(code)) => code.source.path.clone(),
                _ => None,
            };
            info.set("type", "simple");
            info.set("file", file.unwrap_or_default().display().to_string());
            return Ok(info);
        }
        let variables = handle
            .variables()
            .into_iter()
            .map(|(name, value)| (name.clone(), value.clone()));
        info.set("type", "anonymous");
        info.set("file", "");
        info.set(
            "workspace",
            Tensor::scalar(Value::from(variables.collect::<Struct>())),
        );
        info.set("within_file_path", "");
        Ok(info)
    }

    /// F = inline (FORMULA)
    /// F = inline (FORMULA, NAME, ...)
    /// F = inline (FORMULA, N)
    ///
    /// A function from a formula. Its parameters are the given names, or x, P1, ..., PN, or else
    /// the formula's variables in alphabetical order.
    /// >> f = inline ("x^2 + y"); f (3, 1)
    /// ans = 10
    fn inline(call: &mut Call, formula: String, names: Rest) -> Result<Value> {
        let mut parameters = match &names[..] {
            [] => free_variables(&formula),
            [Value::Num(count)] => {
                ensure!(
                    (0.0..1e4).contains(count) && count.fract() == 0.0,
                    "inline: N must be a positive integer or zero"
                );
                std::iter::once("x".into())
                    .chain((1..=*count as usize).map(|k| format!("P{k}")))
                    .collect()
            }
            names => {
                let names: Option<Vec<String>> = names
                    .iter()
                    .map(|name| name.as_str().map(String::from))
                    .collect();
                names.ok_or_else(|| Error::new("inline: additional arguments must be strings"))?
            }
        };
        if parameters.is_empty() {
            parameters.push("x".into());
        }
        new_inline(call, formula, parameters)
    }

    /// TEXT = formula (F)
    ///
    /// The formula of an inline function.
    /// >> disp (formula (inline ("2*x")))
    /// 2*x
    fn formula(function: Value) -> Result<String> {
        Ok(as_inline("formula", &function)?.formula.clone())
    }

    /// NAMES = argnames (F)
    ///
    /// The parameters of an inline function, in a cell column.
    /// >> disp (argnames (inline ("b + a")){1})
    /// a
    fn argnames(function: Value) -> Result<Tensor<Value>> {
        let names = &as_inline("argnames", &function)?.parameters;
        Ok(Tensor::column(
            names.iter().map(|name| name.as_str().into()).collect(),
        ))
    }

    /// G = vectorize (F)
    ///
    /// Put a dot before each `*`, `/` and `^` of a formula or an inline function.
    /// >> disp (vectorize ("x^2 / 3"))
    /// x.^2 ./ 3
    fn vectorize(call: &mut Call, function: Value) -> Result<Value> {
        if let Some(formula) = function.as_str() {
            return Ok(with_dots(&formula).into());
        }
        let inline = as_inline("vectorize", &function)?;
        new_inline(call, with_dots(&inline.formula), inline.parameters.clone())
    }

    /// GUARD = onCleanup (ACTION)
    ///
    /// Call the handle ACTION when GUARD goes: when it is cleared or its function ends, even by
    /// an error.
    /// >> guard = onCleanup (@() disp ("tidy")); clear guard
    /// tidy
    #[names("onCleanup")]
    fn on_cleanup(call: &mut Call, action: Value) -> Result<Value> {
        ensure!(
            matches!(action, Value::Function(_)),
            "onCleanup: argument must be a function handle"
        );
        Ok(call.cleanup_guard(action))
    }
);
