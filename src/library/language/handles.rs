//! Functions as values.

use crate::error::{Error, Result};
use crate::interp::{Call, Callee, Rest};
use crate::value::{Handle, Struct, Tensor, Value, Values};
use crate::{bail, builtins, ensure};

#[rustfmt::skip]
const OPERATOR_NAMES: [(&str, &str); 22] = [
    ("+", "plus"), ("-", "minus"), ("*", "mtimes"), ("/", "mrdivide"), ("\\", "mldivide"), ("^", "mpower"),
    (".*", "times"), ("./", "rdivide"), (".\\", "ldivide"), (".^", "power"), ("<", "lt"), ("<=", "le"),
    (">", "gt"), (">=", "ge"), ("==", "eq"), ("!=", "ne"), ("~=", "ne"), ("&", "and"), ("|", "or"),
    ("!", "not"), ("~", "not"), ("'", "ctranspose"),
];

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
