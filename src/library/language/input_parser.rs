//! `inputParser`: required, optional and named arguments for users' functions.

use std::cell::RefCell;

use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::value::{Object, Struct, Tensor, Value};
use crate::{bail, builtins, ensure};

/// In the order in which a caller gives them.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Style {
    Required,
    Optional,
    Named,
    Switch,
}

#[derive(Clone, Debug)]
struct Parameter {
    name: String,
    style: Style,
    default: Value,
    validator: Option<Value>,
}

#[derive(Debug)]
struct InputParser {
    parameters: RefCell<Vec<Parameter>>,
    properties: RefCell<Struct>,
}

const SWITCHES: [(&str, bool); 4] = [
    ("CaseSensitive", false),
    ("KeepUnmatched", false),
    ("PartialMatching", true),
    ("StructExpand", true),
];
const METHODS: [&str; 6] = [
    "addRequired",
    "addOptional",
    "addParameter",
    "addParamValue",
    "addSwitch",
    "parse",
];

fn cell_row<'a>(names: impl Iterator<Item = &'a str>) -> Value {
    let cells: Vec<Value> = names.map(Value::from).collect();
    Tensor::new((usize::from(!cells.is_empty()), cells.len()), cells).into()
}

fn sorted(record: &Struct) -> Struct {
    let mut names: Vec<_> = record.fields().iter().cloned().collect();
    names.sort();
    record.conformed(&names.into_iter().collect())
}

impl Object for InputParser {
    fn class_name(&self) -> &str {
        "inputParser"
    }

    fn describe(&self) -> String {
        let switches: String = SWITCHES
            .iter()
            .map(|(name, _)| format!("   {name:15} : {}\n", self.is_on(name)))
            .collect();
        let names: Vec<String> = self
            .parameters
            .borrow()
            .iter()
            .map(|parameter| parameter.name.clone())
            .collect();
        format!(
            "inputParser object with properties:\n\n   FunctionName    : \"{}\"\n{switches}\nDefined parameters:\n\n   {{{}}}\n",
            self.function_name(),
            names.join(", ")
        )
    }

    fn has_method(&self, name: &str) -> bool {
        METHODS.contains(&name)
    }

    fn property(&self, name: &str) -> Result<Value> {
        if name == "Parameters" {
            let parameters = self.parameters.borrow();
            let mut names: Vec<&str> = parameters
                .iter()
                .map(|parameter| &*parameter.name)
                .collect();
            names.sort();
            return Ok(cell_row(names.into_iter()));
        }
        let found = self.properties.borrow().get(name).cloned();
        found.ok_or_else(|| Error::new(format!("inputParser: unknown property '{name}'")))
    }

    fn set_property(&self, name: &str, value: Value) -> Result<()> {
        let is_settable =
            name == "FunctionName" || SWITCHES.iter().any(|(switch, _)| *switch == name);
        ensure!(is_settable, "inputParser: property '{name}' cannot be set");
        self.properties.borrow_mut().set(name, value);
        Ok(())
    }
}

impl InputParser {
    fn of<'a>(who: &str, value: &'a Value) -> Result<&'a InputParser> {
        value
            .as_object()
            .ok_or_else(|| Error::new(format!("{who}: the first argument must be an inputParser")))
    }

    fn is_on(&self, switch: &str) -> bool {
        self.property(switch)
            .and_then(|value| value.is_true())
            .unwrap_or(false)
    }

    fn function_name(&self) -> String {
        self.property("FunctionName")
            .ok()
            .and_then(|name| name.as_str().map(String::from))
            .unwrap_or_default()
    }

    fn fault(&self, message: String) -> Error {
        match self.function_name() {
            none if none.is_empty() => Error::new(message),
            function => Error::new(format!("{function}: {message}")),
        }
    }

    fn add(&self, who: &str, parameter: Parameter) -> Result<()> {
        let mut parameters = self.parameters.borrow_mut();
        let latest = parameters.last().map_or(Style::Required, |last| last.style);
        match parameter.style {
            Style::Required if latest > Style::Required => {
                bail!(
                    "inputParser.addRequired: can't have a Required argument after Optional, Parameter, or Switch"
                )
            }
            Style::Optional if latest > Style::Optional => {
                bail!(
                    "inputParser.addOptional: can't have Optional arguments after Parameter or Switch"
                )
            }
            _ if parameters.iter().any(|known| known.name == parameter.name) => {
                bail!(
                    "inputParser.{who}: argname '{}' has already been declared",
                    parameter.name
                )
            }
            _ => parameters.push(parameter),
        }
        Ok(())
    }

    /// The named parameter or switch that a word stands for, in full or by its start.
    fn named<'a>(&self, parameters: &'a [Parameter], word: &str) -> Result<Option<&'a Parameter>> {
        let fold = |text: &str| {
            if self.is_on("CaseSensitive") {
                text.to_owned()
            } else {
                text.to_lowercase()
            }
        };
        let candidates = || {
            parameters
                .iter()
                .filter(|parameter| parameter.style >= Style::Named)
        };
        if let Some(exact) = candidates().find(|parameter| fold(&parameter.name) == fold(word)) {
            return Ok(Some(exact));
        }
        let is_start = |parameter: &&Parameter| {
            !word.is_empty() && fold(&parameter.name).starts_with(&fold(word))
        };
        let mut partial = candidates()
            .filter(|_| self.is_on("PartialMatching"))
            .filter(is_start);
        match (partial.next(), partial.next()) {
            (_, Some(_)) => {
                Err(self.fault(format!("argument '{word}' matches more than one parameter")))
            }
            (only, None) => Ok(only),
        }
    }

    /// A validator rejects a value by giving false or by raising an error.
    fn validate(&self, call: &mut Call, parameter: &Parameter, value: &Value) -> Result<()> {
        let Some(validator @ Value::Function(handle)) = &parameter.validator else {
            return Ok(());
        };
        let name = &parameter.name;
        match call.catching(|interp| interp.call(validator, &mut [value.clone()], 0))? {
            Ok(verdict) if verdict.first().map_or(Ok(true), Value::is_true)? => Ok(()),
            Ok(_) => Err(self.fault(format!(
                "failed validation of '{name}'.  Checked with \"{}\"",
                handle.text()
            ))),
            Err(error) => Err(self.fault(format!("failed validation of '{name}'.  {error}"))),
        }
    }

    fn parse(&self, call: &mut Call, args: &[Value]) -> Result<()> {
        let parameters = self.parameters.borrow().clone();
        let (mut results, mut unmatched) = (Struct::default(), Struct::default());
        let expands = |arg: &Value| self.is_on("StructExpand") && matches!(arg, Value::Struct(_));
        let has_named = parameters
            .iter()
            .any(|parameter| parameter.style >= Style::Named);
        let mut args: std::collections::VecDeque<Value> = args.iter().cloned().collect();
        for parameter in parameters
            .iter()
            .filter(|parameter| parameter.style <= Style::Optional)
        {
            let is_required = parameter.style == Style::Required;
            let Some(arg) = args.front() else {
                if is_required {
                    return Err(self.fault("inputParser.parse: not enough input arguments".into()));
                }
                break;
            };
            let is_name = arg.as_str().is_some_and(|word| {
                self.named(&parameters, &word)
                    .is_ok_and(|found| found.is_some())
            });
            if !is_required && (is_name || has_named && expands(arg)) {
                break;
            }
            match self.validate(call, parameter, arg) {
                Err(_) if !is_required && has_named && arg.is_char() => break,
                verdict => verdict?,
            }
            results.set(&*parameter.name, args.pop_front().unwrap_or_default());
        }
        while let Some(arg) = args.pop_front() {
            if let (true, Value::Struct(record)) = (expands(&arg), &arg) {
                let pairs: Vec<Value> = record
                    .iter()
                    .flat_map(|(name, value)| [Value::text(&**name), value.clone()])
                    .collect();
                pairs
                    .into_iter()
                    .rev()
                    .for_each(|item| args.push_front(item));
                continue;
            }
            let word = arg
                .as_str()
                .ok_or_else(|| self.fault("Parameter or Switch name must be a string".into()))?;
            let mut next_value = || {
                args.pop_front()
                    .ok_or_else(|| self.fault(format!("no value for parameter '{word}'")))
            };
            match self.named(&parameters, &word)? {
                Some(switch) if switch.style == Style::Switch => results.set(&*switch.name, true),
                Some(parameter) => {
                    let value = next_value()?;
                    self.validate(call, parameter, &value)?;
                    results.set(&*parameter.name, value);
                }
                None if self.is_on("KeepUnmatched") => unmatched.set(&*word, next_value()?),
                None => {
                    return Err(self.fault(format!(
                        "argument '{word}' is not a declared parameter or switch"
                    )));
                }
            }
        }
        let defaulted: Vec<&Parameter> = parameters
            .iter()
            .filter(|parameter| results.get(&parameter.name).is_none())
            .collect();
        defaulted
            .iter()
            .for_each(|parameter| results.set(&*parameter.name, parameter.default.clone()));
        let mut properties = self.properties.borrow_mut();
        properties.set("Results", sorted(&results));
        properties.set("Unmatched", unmatched);
        properties.set(
            "UsingDefaults",
            cell_row(defaulted.iter().map(|parameter| &*parameter.name)),
        );
        Ok(())
    }
}

builtins!(
    /// P = inputParser ()
    ///
    /// Make a parser for a function's arguments. Declare them with `addRequired`, `addOptional`,
    /// `addParameter` and `addSwitch`, call `parse`, and read P.Results, P.UsingDefaults and
    /// P.Unmatched. P.FunctionName, P.CaseSensitive, P.KeepUnmatched, P.PartialMatching and
    /// P.StructExpand can be set.
    /// >> p = inputParser (); p.addParameter ("Tol", 1); p.parse ("tol", 2); disp (p.Results.Tol)
    /// 2
    #[names("inputParser")]
    fn input_parser() -> Result<Value> {
        let mut properties: Struct = SWITCHES.into_iter().collect();
        properties.set("FunctionName", "");
        properties.set("Results", Struct::default());
        properties.set("Unmatched", Struct::default());
        properties.set("UsingDefaults", Tensor::<Value>::empty());
        Ok(Value::object(InputParser {
            parameters: RefCell::default(),
            properties: properties.into(),
        }))
    }

    /// addRequired (P, NAME, VALIDATOR)
    ///
    /// Declare an argument that must be given. VALIDATOR is an optional handle that checks it.
    /// >> p = inputParser (); addRequired (p, "n", @isnumeric); parse (p, 4); disp (p.Results.n)
    /// 4
    #[names("addRequired")]
    fn add_required(
        call: &mut Call,
        parser: Value,
        name: String,
        validator: Option<Value>,
    ) -> Result<()> {
        let parameter = Parameter {
            name,
            style: Style::Required,
            default: Value::empty(),
            validator,
        };
        InputParser::of(call.name, &parser)?.add(call.name, parameter)
    }

    /// addParameter (P, NAME, DEFAULT, VALIDATOR)
    /// addOptional (P, NAME, DEFAULT, VALIDATOR)
    ///
    /// Declare an argument that is given after its name, or one that is given by position and may
    /// be left out. VALIDATOR is an optional handle that checks it.
    /// >> p = inputParser (); addOptional (p, "n", 9); parse (p); disp (p.Results.n)
    /// 9
    #[names("addParameter", "addParamValue", "addOptional")]
    fn add_defaulted(
        call: &mut Call,
        parser: Value,
        name: String,
        default: Value,
        validator: Option<Value>,
    ) -> Result<()> {
        let style = if call.name == "addOptional" {
            Style::Optional
        } else {
            Style::Named
        };
        InputParser::of(call.name, &parser)?.add(
            call.name,
            Parameter {
                name,
                style,
                default,
                validator,
            },
        )
    }

    /// addSwitch (P, NAME)
    ///
    /// Declare a word whose result is true if it is among the arguments.
    /// >> p = inputParser (); addSwitch (p, "loud"); parse (p, "loud"); disp (p.Results.loud)
    /// 1
    #[names("addSwitch")]
    fn add_switch(call: &mut Call, parser: Value, name: String) -> Result<()> {
        let parameter = Parameter {
            name,
            style: Style::Switch,
            default: false.into(),
            validator: None,
        };
        InputParser::of(call.name, &parser)?.add(call.name, parameter)
    }

    /// parse (P, ARG, ...)
    ///
    /// Match arguments against what an `inputParser` declares.
    /// >> p = inputParser (); p.KeepUnmatched = true; parse (p, "a", 1); disp (p.Unmatched.a)
    /// 1
    fn parse(call: &mut Call, parser: Value, args: Rest) -> Result<()> {
        InputParser::of("parse", &parser)?.parse(call, &args)
    }
);
