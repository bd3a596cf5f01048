//! Functions that are given as the text of a formula.

use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::syntax::is_identifier;
use crate::value::{Object, Tensor, Value};
use crate::{builtins, ensure};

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

    /// NAMES = symvar (FORMULA)
    ///
    /// The variables in the text of a formula, as a sorted cell array.
    /// >> symvar ("y * sin (x) + pi"){1}
    /// ans = x
    fn symvar(formula: String) -> Result<Tensor<Value>> {
        let names: Vec<Value> = free_variables(&formula)
            .into_iter()
            .map(Value::from)
            .collect();
        Ok(Tensor::new((names.len(), names.len().min(1)), names))
    }
);
