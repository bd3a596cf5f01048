//! Talking to the person at the keyboard.

use std::time::{Duration, Instant};

use crate::error::{Cause, Error, Result};
use crate::interp::{Call, Rest, Stream};
use crate::value::Value;
use crate::{bail, builtins, format};

#[derive(Default)]
struct Pausing {
    is_off: bool,
}

fn ask(call: &mut Call, prompt: &str) -> Result<String> {
    let who = call.name;
    call.show_figures()?;
    let line = call.host.read_line(prompt);
    call.check_interrupt()?;
    line.ok_or_else(|| Error::new(format!("{who}: reading user-input failed!")))
}

fn sleep(call: &mut Call, seconds: f64) -> Result<()> {
    call.host.flush();
    let start = Instant::now();
    while let Ok(left) =
        Duration::try_from_secs_f64((seconds - start.elapsed().as_secs_f64()).min(0.05))
    {
        std::thread::sleep(left);
        call.check_interrupt()?;
    }
    Ok(())
}

builtins!(
    /// X = input (PROMPT)
    /// TEXT = input (PROMPT, "s")
    ///
    /// Show PROMPT and read a line. It is evaluated as an expression unless "s" is given.
    /// >> try, input ("Age? "); catch, disp ("no answer"), end
    /// Age? no answer
    fn input(call: &mut Call, prompt: Value, as_text: Option<String>) -> Result<Value> {
        let prompt = format::template_of("input", &prompt)?;
        let line = ask(call, &String::from_utf8_lossy(&prompt))?;
        if as_text.is_some() {
            return Ok(line.into());
        }
        let workspace = call.workspace();
        Ok(match line.trim() {
            "" => Value::empty(),
            code => call
                .eval_text(code, workspace, 1)?
                .pop()
                .unwrap_or_else(Value::empty),
        })
    }

    /// CHOICE = menu (TITLE, OPTION, ...)
    ///
    /// Show numbered options, given as strings or in one cell array, and read the number of one.
    /// >> try, menu ("Pick", "tea"); catch, disp ("no answer"), end
    /// Pick
    ///   [ 1] tea
    /// Select a number: no answer
    fn menu(call: &mut Call, title: String, options: Rest) -> Result<usize> {
        let options = match &options[..] {
            [] => return Err(Error::usage()),
            [Value::Cell(cells)] => cells,
            all => all,
        };
        let mut text = if title.is_empty() {
            title
        } else {
            title + "\n"
        };
        for (position, option) in options.iter().enumerate() {
            let option = option
                .as_str()
                .ok_or_else(|| Error::new("menu: All OPTIONS must be strings"))?;
            text += &format!("  [{:2}] {option}\n", position + 1);
        }
        loop {
            call.print(format!("{text}\n"))?;
            match ask(call, "Select a number: ")?.trim().parse() {
                Ok(choice) if (1..=options.len()).contains(&choice) => return Ok(choice),
                _ => call.print("\nerror: input invalid or out of range\n\n")?,
            }
        }
    }

    /// pause ()
    /// pause (SECONDS)
    /// STATE = pause ("on" | "off" | "query")
    ///
    /// Wait for some time, or for a key if the input is a terminal. "off" skips all later pauses.
    /// >> pause (0.01); disp (pause ("query"))
    /// on
    fn pause(call: &mut Call, how: Option<Value>) -> Result<Option<&'static str>> {
        let was_off = call.state::<Pausing>().is_off;
        if let Some(word) = how.as_ref().and_then(Value::as_str) {
            call.state::<Pausing>().is_off = match &*word {
                "query" => was_off,
                "on" | "off" => word == "off",
                _ => bail!("pause: first argument must be \"query\", \"on\" or \"off\""),
            };
            return Ok((call.nargout > 0 || word == "query").then_some(if was_off {
                "off"
            } else {
                "on"
            }));
        }
        call.show_figures()?;
        let seconds = how.map_or(Some(f64::INFINITY), |seconds| seconds.as_f64());
        match seconds.ok_or_else(|| Error::new("pause: N must be a scalar double"))? {
            _ if was_off => {}
            f64::INFINITY => call.host.wait_for_key(),
            seconds => sleep(call, seconds.max(0.0))?,
        }
        call.check_interrupt().map(|()| None)
    }

    /// clc ()
    ///
    /// Clear the screen, if the output is a terminal.
    /// >> clc; disp ("fresh")
    /// fresh
    #[names("clc", "home")]
    fn clc(call: &mut Call) -> Result<()> {
        call.host.clear_screen();
        Ok(())
    }

    /// keyboard ()
    /// keyboard (PROMPT)
    ///
    /// Stop and run typed commands among the current variables, until "dbcont", "return" or the
    /// end of the input. "dbquit" abandons the program.
    /// >> keyboard ("? "); disp ("on")
    /// ? on
    fn keyboard(call: &mut Call, prompt: Option<String>) -> Result<()> {
        let (prompt, workspace) = (prompt.as_deref().unwrap_or("keyboard> "), call.workspace());
        let mut code = String::new();
        call.show_figures()?;
        while let Some(line) = call.host.read_line(prompt) {
            match line.trim().trim_end_matches(';') {
                "dbcont" | "return" if code.is_empty() => break,
                "dbquit" => return Err(Error::new("interrupted").because(Cause::Interrupt)),
                _ => code += &(line + "\n"),
            }
            if call.needs_more_input(&code) {
                continue;
            }
            match call.eval_text(&std::mem::take(&mut code), workspace, 0) {
                Err(error) if error.is_catchable() => {
                    call.write(Stream::Error, format!("error: {error}\n").as_bytes())?;
                }
                outcome => _ = outcome?,
            }
            call.show_figures()?;
        }
        call.check_interrupt()
    }
);
