//! Settings and services of an interactive session, which scripts often call in passing.

use std::collections::HashSet;
use std::fs::File;

use crate::error::{Cause, Error, Result, Warn};
use crate::interp::{Call, Rest, Stream};
use crate::library::system::{reason, user_path};
use crate::value::{C64, StructArray, Tensor, Values};
use crate::{bail, builtins};

/// The names of the switches that are on, among those that change nothing.
#[derive(Default)]
struct Switches(HashSet<&'static str>);

/// Gives the old state if that is what the call asks for.
fn switch(state: &mut bool, wanted: Option<bool>, nargout: usize) -> Option<bool> {
    let old = std::mem::replace(state, wanted.unwrap_or(*state));
    (wanted.is_none() || nargout > 0).then_some(old)
}

builtins!(
    /// TF = page_screen_output ()
    /// OLD = page_screen_output (TF)
    /// OLD = page_output_immediately (TF)
    ///
    /// Accepted for programs that switch Octave's pager. Output is never paged.
    /// >> page_screen_output ()
    /// ans = 0
    #[names("page_screen_output", "page_output_immediately")]
    fn paging(
        call: &mut Call,
        wanted: Option<bool>,
        _scope: Option<String>,
    ) -> Result<Option<bool>> {
        let (name, nargout) = (call.name, call.nargout);
        let switches = &mut call.state::<Switches>().0;
        let mut state = switches.remove(name);
        let old = switch(&mut state, wanted, nargout);
        switches.extend(state.then_some(name));
        Ok(old)
    }

    /// TF = split_long_rows ()
    /// OLD = split_long_rows (TF)
    ///
    /// Whether a wide matrix is shown in blocks of columns.
    /// >> split_long_rows (false); sum (disp (1:40) == "\n")
    /// ans = 1
    fn split_long_rows(call: &mut Call, wanted: Option<bool>) -> Result<Option<bool>> {
        Ok(switch(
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
        Ok(switch(
            &mut call.interp.style.shows_empty_size,
            wanted,
            call.nargout,
        ))
    }

    /// diary FILE
    /// diary on
    /// diary off
    /// [IS_ON, FILE] = diary ()
    ///
    /// Append a copy of the standard output to FILE, which is "diary" until another is named.
    /// With no argument and no result, switch the copying on or off.
    /// >> diary log.txt; disp (7); diary off; printf ("%s", fileread ("log.txt"))
    /// 7
    /// 7
    fn diary(call: &mut Call, word: Option<String>) -> Result<Values> {
        let is_query = call.nargout > 0;
        let diary = call.diary();
        let is_on = match word.as_deref() {
            _ if is_query => {
                return Ok([diary.file.is_some().into(), diary.name.as_str().into()]
                    .into_iter()
                    .collect());
            }
            None => diary.file.is_none(),
            Some(word @ ("on" | "off")) => word == "on",
            Some(name) => {
                diary.name = name.into();
                true
            }
        };
        let open = || {
            File::options()
                .append(true)
                .create(true)
                .open(user_path(diary.name.as_bytes()))
        };
        diary.file = is_on.then(open).transpose().map_err(|cause| {
            Error::new(format!(
                "diary: can't open file {}: {}",
                diary.name,
                reason(&cause)
            ))
        })?;
        Ok(Values::new())
    }

    /// echo off
    /// echo on
    ///
    /// Accepted for programs that switch the listing of their commands. Commands are never
    /// listed, and "on" warns of that.
    /// >> echo off; disp ("quiet")
    /// quiet
    fn echo(call: &mut Call, words: Rest) -> Result<()> {
        match words.iter().any(|word| word.as_bytes() == Some(b"off")) {
            true => Ok(()),
            false => call.warn(
                "mini-octave:no-echo",
                "echo: commands are not listed as they run",
            ),
        }
    }

    /// beep
    /// beep on
    /// beep off
    ///
    /// Ring the terminal's bell, or allow or forbid that.
    /// >> beep off; beep; disp ("silent")
    /// silent
    fn beep(call: &mut Call, state: Option<String>) -> Result<()> {
        const MUTED: &str = "beep off";
        let switches = &mut call.state::<Switches>().0;
        match state.as_deref() {
            None if switches.contains(MUTED) => {}
            None => call.print("\x07")?,
            Some("on") => _ = switches.remove(MUTED),
            Some("off") => _ = switches.insert(MUTED),
            Some(_) => return Err(Error::usage()),
        }
        Ok(())
    }

    /// sound (Y, FS)
    /// soundsc (Y, FS)
    ///
    /// There is no audio output: the first call warns of that, and the program goes on. audiowrite
    /// saves the samples for a player.
    /// >> sound (sin (1:100)); disp ("done")
    /// done
    #[names("sound", "soundsc")]
    fn sound(call: &mut Call, _samples: Tensor<C64>, _settings: Rest) -> Result<()> {
        if call.state::<Switches>().0.insert("sound") {
            let who = call.name;
            let message = "nothing is played; audiowrite (\"out.wav\", y, fs) saves the sound";
            call.warn("mini-octave:no-audio", &format!("{who}: {message}"))?;
        }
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
