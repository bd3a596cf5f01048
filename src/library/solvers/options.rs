//! The structs that hold a solver's options. Names match in any case, and `[]` means the default.

use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest, convert_arg};
use crate::value::{Struct, Value};
use crate::{bail, builtins, ensure};

#[rustfmt::skip]
const OPTIMIZATION: &[&str] = &[
    "AutoScaling", "ComplexEqn", "Display", "FinDiffType", "FunValCheck", "GradObj", "Jacobian",
    "MaxFunEvals", "MaxIter", "OutputFcn", "TolFun", "TolX", "TypicalX", "Updating",
];

#[rustfmt::skip]
const INTEGRATION: &[&str] = &[
    "AbsTol", "BDF", "Events", "InitialSlope", "InitialStep", "JConstant", "JPattern", "Jacobian",
    "MStateDependence", "Mass", "MassSingular", "MaxOrder", "MaxStep", "MvPattern", "NonNegative",
    "NormControl", "OutputFcn", "OutputSel", "Refine", "RelTol", "Stats", "Vectorized",
];

/// The names in MATLAB's `optimoptions`, and the older ones that the solvers read.
const SYNONYMS: &[(&str, &str)] = &[
    ("FiniteDifferenceType", "FinDiffType"),
    ("FunctionTolerance", "TolFun"),
    ("MaxFunctionEvaluations", "MaxFunEvals"),
    ("MaxIterations", "MaxIter"),
    ("OptimalityTolerance", "TolFun"),
    ("SpecifyObjectiveGradient", "GradObj"),
    ("StepTolerance", "TolX"),
];

/// Each solver's options: a number, a word, or nothing for `[]`.
const DEFAULTS: &[(&str, &str)] = &[
    (
        "fzero",
        "Display=notify FunValCheck=off MaxFunEvals=inf MaxIter=inf OutputFcn= TolX=2.220446049250313e-16",
    ),
    (
        "fminbnd",
        "Display=notify FunValCheck=off MaxFunEvals=500 MaxIter=500 OutputFcn= TolX=1e-4",
    ),
    (
        "fminsearch",
        "Display=notify FunValCheck=off MaxFunEvals= MaxIter= OutputFcn= TolFun=1e-4 TolX=1e-4",
    ),
    (
        "fminunc",
        "AutoScaling=off FunValCheck=off FinDiffType=forward GradObj=off MaxFunEvals= MaxIter=400 \
                 OutputFcn= TolFun=1e-6 TolX=1e-6 TypicalX=",
    ),
    (
        "fsolve",
        "AutoScaling=off ComplexEqn=off FunValCheck=off FinDiffType=forward Jacobian=off MaxFunEvals= \
                MaxIter=400 OutputFcn= Updating=off TolFun=1e-6 TolX=1e-6 TypicalX=",
    ),
    ("lsqnonneg", "MaxIter=1e5"),
    ("qp", "MaxIter=200 TolX=1.4901161193847656e-8"),
];

fn defaults(solver: &str) -> Option<Struct> {
    let mut options = Struct::default();
    let (_, settings) = DEFAULTS.iter().find(|(name, _)| *name == solver)?;
    for (name, text) in settings
        .split(' ')
        .filter_map(|setting| setting.split_once('='))
    {
        let word = if text.is_empty() {
            Value::empty()
        } else {
            text.into()
        };
        options.set(name, text.parse().map_or(word, Value::Num));
    }
    Some(options)
}

/// What a solver was given, over its defaults.
#[derive(Default)]
pub struct Options(Struct);

impl Options {
    pub fn new(solver: &str, given: Option<Value>) -> Result<Options> {
        let mut options = defaults(solver).unwrap_or_default();
        // Octave's fminunc works to a tighter tolerance than `optimset ("fminunc")` shows.
        if solver == "fminunc" {
            options.set("TolFun", Value::Num(1e-7));
            options.set("TolX", Value::Num(1e-7));
        }
        if let Some(given) = given.filter(|given| !given.is_empty()) {
            let given: Struct = convert_arg(solver, "OPTIONS", given)?;
            for (name, value) in given.iter().filter(|(_, value)| !value.is_empty()) {
                let synonym = SYNONYMS
                    .iter()
                    .find(|(new, _)| new.eq_ignore_ascii_case(name));
                let known = OPTIMIZATION
                    .iter()
                    .chain(INTEGRATION)
                    .find(|known| known.eq_ignore_ascii_case(name));
                let name: &str = synonym
                    .map(|pair| pair.1)
                    .or(known.copied())
                    .unwrap_or(name);
                options.set(name, value.clone());
            }
        }
        Ok(Options(options))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| !value.is_empty())
    }

    pub fn number(&self, solver: &str, name: &str, otherwise: f64) -> Result<f64> {
        self.get(name)
            .map_or(Ok(otherwise), |x| convert_arg(solver, name, x.clone()))
    }

    pub fn is(&self, name: &str, word: &str) -> bool {
        self.get(name)
            .and_then(Value::as_str)
            .is_some_and(|text| text.eq_ignore_ascii_case(word))
    }
}

/// The known name that `name` spells or begins.
fn spelled<'a>(function: &str, known: &[&'a str], name: &str) -> Result<Option<&'a str>> {
    let lower = name.to_lowercase();
    let matches: Vec<&str> = known
        .iter()
        .copied()
        .filter(|k| k.to_lowercase().starts_with(&lower))
        .collect();
    match matches.iter().find(|known| known.len() == name.len()) {
        Some(exact) => Ok(Some(exact)),
        None if matches.len() > 1 => bail!(
            "{function}: ambiguous option: '{name}' ({})",
            matches.join(", ")
        ),
        None => Ok(matches.first().copied()),
    }
}

fn blank(names: &[&str]) -> Struct {
    let mut options = Struct::default();
    names
        .iter()
        .for_each(|&name| options.set(name, Value::empty()));
    options
}

/// Applies structs and name-value pairs in turn. A later struct's `[]` changes nothing.
fn updated(call: &mut Call, mut options: Struct, known: &[&str], args: &[Value]) -> Result<Struct> {
    let mut remaining = args.iter();
    while let Some(argument) = remaining.next() {
        let settings: Vec<(String, &Value)> = match (argument, argument.as_str()) {
            (Value::Struct(more), _) => {
                let is_news = |(name, value): &(&crate::value::Name, &Value)| {
                    !value.is_empty() || options.get(name).is_none()
                };
                more.iter()
                    .filter(is_news)
                    .map(|(name, value)| (name.to_string(), value))
                    .collect()
            }
            _ if argument.is_empty() => continue,
            (_, Some(name)) => vec![(name.into(), remaining.next().ok_or_else(Error::usage)?)],
            _ => bail!("{}: option names must be strings", call.name),
        };
        for (name, value) in settings {
            let proper = spelled(call.name, known, &name)?;
            match call.name {
                _ if proper.is_some() || !argument.is_char() => {}

                "odeset" => call.warn(
                    "Octave:invalid-input-arg",
                    &format!("odeset: unknown option \"{name}\""),
                )?,
                who => call.warn("", &format!("{who}: unrecognized option: '{name}'"))?,
            }
            options.set(proper.unwrap_or(&name), value.clone());
        }
    }
    Ok(options)
}

fn setting(options: &Value, name: &str, otherwise: Option<Value>) -> Value {
    let found = match options {
        Value::Struct(options) => options
            .iter()
            .find(|(field, _)| field.eq_ignore_ascii_case(name)),
        _ => None,
    };
    let value = found
        .map(|(_, value)| value.clone())
        .filter(|value| !value.is_empty());
    value.or(otherwise).unwrap_or_else(Value::empty)
}

builtins!(
    /// options = optimset (name, value, ...)
    /// options = optimset (old, name, value, ...)
    /// options = optimset (old, new)
    /// options = optimset (solver)
    ///
    /// Options for fzero, fminbnd, fminsearch, fminunc and fsolve, such as TolX, TolFun, MaxIter,
    /// MaxFunEvals, GradObj, Jacobian, OutputFcn and Display; or a solver's defaults. Alone, it
    /// lists the names.
    /// >> optimset ("MaxIter", 50).MaxIter
    /// ans = 50
    fn optimset(call: &mut Call, args: Rest) -> Result<Option<Struct>> {
        match &args[..] {
            [] if call.nargout == 0 => {
                let names: String = OPTIMIZATION
                    .iter()
                    .map(|name| format!("  {name}\n"))
                    .collect();
                call.print(format!("\nAll possible optimization options:\n\n{names}\n"))
                    .map(|()| None)
            }
            [] => Ok(Some(blank(OPTIMIZATION))),
            [solver] if let Some(name) = solver_name(solver) => match defaults(&name) {
                None => bail!("optimset: no defaults for function '{name}'"),
                found => Ok(found),
            },
            _ => updated(call, Struct::default(), OPTIMIZATION, &args).map(Some),
        }
    }

    /// options = optimoptions (solver, name, value, ...)
    /// options = optimoptions (old, name, value, ...)
    ///
    /// Options in MATLAB's newer spelling, such as MaxIterations, OptimalityTolerance,
    /// StepTolerance and SpecifyObjectiveGradient. The names of optimset work as well. Each
    /// solver has one method, so Algorithm changes nothing.
    /// >> optimoptions ("fminunc", "MaxIterations", 50).MaxIterations
    /// ans = 50
    fn optimoptions(call: &mut Call, first: Value, args: Rest) -> Result<Struct> {
        let old = if let Value::Struct(old) = first {
            old
        } else {
            Struct::default()
        };
        let known: Vec<&str> = OPTIMIZATION
            .iter()
            .copied()
            .chain(SYNONYMS.iter().map(|pair| pair.0))
            .chain(["Algorithm"])
            .collect();
        updated(call, old, &known, &args)
    }

    /// value = optimget (options, name)
    /// value = optimget (options, name, default)
    ///
    /// One of the options that optimset made, or the default if it is not set.
    /// >> optimget (optimset (), "TolX", 0.5)
    /// ans = 0.5000
    fn optimget(
        call: &mut Call,
        options: Value,
        name: String,
        otherwise: Option<Value>,
    ) -> Result<Value> {
        let proper = spelled("optimget", OPTIMIZATION, &name)?;
        if proper.is_none() {
            call.warn("", &format!("optimget: unrecognized option: '{name}'"))?;
        }
        Ok(setting(&options, proper.unwrap_or(&name), otherwise))
    }

    /// options = odeset (name, value, ...)
    /// options = odeset (old, name, value, ...)
    /// options = odeset (old, new)
    ///
    /// Options for ode45, ode23 and ode23s: RelTol (1e-3), AbsTol (1e-6), NormControl,
    /// InitialStep, MaxStep, Refine, Events, Mass, Jacobian, NonNegative, OutputFcn, OutputSel
    /// and Stats.
    /// >> odeset ("RelTol", 0.5).RelTol
    /// ans = 0.5000
    fn odeset(call: &mut Call, args: Rest) -> Result<Struct> {
        updated(call, blank(INTEGRATION), INTEGRATION, &args)
    }

    /// value = odeget (options, name)
    /// value = odeget (options, name, default)
    ///
    /// One of the options that odeset made, or the default if it is not set.
    /// >> odeget (odeset (), "Refine", 4)
    /// ans = 4
    fn odeget(options: Value, name: String, otherwise: Option<Value>) -> Result<Value> {
        let own = options
            .fields()
            .into_iter()
            .flat_map(|fields| fields.iter().map(|name| &**name));
        ensure!(
            own.chain(INTEGRATION.iter().copied()).any(|known| known.eq_ignore_ascii_case(&name)),
            id: "Octave:odeget:InvalidPropName",
            "odeget: Unrecognized property name \"{name}\"."
        );
        Ok(setting(&options, &name, otherwise))
    }

    /// [f, options] = __solver_setup__ (solver, f, options)
    ///
    /// For the solvers written in Octave: f as something to call, and every option, with the
    /// solver's default where none is given.
    /// >> [f, options] = __solver_setup__ ("fminunc", "cos", []); options.MaxIter
    /// ans = 400
    fn __solver_setup__(
        call: &mut Call,
        solver: String,
        f: Value,
        options: Value,
    ) -> Result<(Value, Struct)> {
        let mut all = blank(OPTIMIZATION);
        Options::new(&solver, Some(options))?
            .0
            .iter()
            .for_each(|(name, value)| all.set(name.clone(), value.clone()));
        Ok((super::callback::callable(call, &solver, f)?, all))
    }
);

fn solver_name(solver: &Value) -> Option<String> {
    match solver {
        Value::Function(handle) => Some(handle.text().to_string()),
        _ => solver.as_str().map(String::from),
    }
}
