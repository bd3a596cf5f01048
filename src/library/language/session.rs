//! Settings and services of an interactive session, which scripts often call in passing.

use std::collections::HashSet;
use std::fs::File;

use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest};
use crate::library::arguments::exchange;
use crate::library::system::{reason, user_path};
use crate::value::{C64, Tensor, Values};
use crate::{bail, builtins, ensure};

/// The names of the switches that are on, among those that change nothing.
#[derive(Default)]
struct Switches(HashSet<&'static str>);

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
        let old = exchange(&mut state, wanted, nargout);
        switches.extend(state.then_some(name));
        Ok(old)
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

    /// echo on
    /// echo off
    /// echo
    ///
    /// Start or stop listing the lines of script files as they run, each after a "+". With no
    /// argument, switch to the other state. "all" may follow, but functions are never listed.
    /// >> echo off; disp ("quiet")
    /// quiet
    fn echo(call: &mut Call, state: Option<String>, scope: Option<String>) -> Result<()> {
        let wanted = match (state.as_deref(), scope.as_deref()) {
            (None, _) => None,
            (Some(state @ ("on" | "off")), None | Some("all")) => Some(state == "on"),
            _ => return Err(Error::usage()),
        };
        call.set_echo(wanted);
        Ok(())
    }

    /// history -c
    ///
    /// Accepted for programs that start by clearing the list of typed commands. They add nothing to
    /// that list, and the prompt keeps it; the arrow keys and Ctrl-R search it.
    /// >> history -c; disp ("running")
    /// running
    fn history(option: Option<String>) -> Result<()> {
        ensure!(
            option.as_deref() == Some("-c"),
            "history: only 'history -c' is accepted"
        );
        Ok(())
    }

    /// workspace
    /// commandwindow
    ///
    /// Accepted for programs that bring a panel of the GUI to the front. As in Octave without its
    /// GUI, nothing happens.
    /// >> workspace; disp ("running")
    /// running
    #[names("workspace", "commandwindow")]
    fn show_panel() -> Result<()> {
        Ok(())
    }

    /// NAME = graphics_toolkit ()
    /// graphics_toolkit (NAME)
    ///
    /// Accepted for programs that choose one of Octave's ways to draw. There is only one here.
    /// >> graphics_toolkit ("gnuplot"); graphics_toolkit ()
    /// ans = mini-octave
    fn graphics_toolkit(call: &mut Call, name: Option<String>) -> Result<Option<&'static str>> {
        Ok((name.is_none() || call.nargout > 0).then_some("mini-octave"))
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

    /// dbstop if error
    /// dbclear if error
    /// dbclear all
    ///
    /// Accepted for programs that ask for the debugger in case they fail. There is no debugger: an
    /// error shows its line and calls as usual, and a breakpoint is refused.
    /// >> dbstop if error; disp ("running")
    /// running
    #[names("dbstop", "dbclear")]
    fn dbstop(call: &mut Call, first: String, event: Option<String>) -> Result<()> {
        match (call.name, &*first, event.as_deref()) {
            (_, "if", Some("error")) | ("dbclear", "all", None) => Ok(()),
            (who, ..) => bail!("{who}: there is no debugger, so only 'if error' is accepted"),
        }
    }

    /// more on
    /// more off
    ///
    /// Accepted for programs that switch Octave's pager. Output is never paged.
    /// >> more off; disp ("unpaged")
    /// unpaged
    fn more(state: Option<String>) -> Result<()> {
        ensure!(
            matches!(state.as_deref(), None | Some("on" | "off")),
            "more: argument must be \"on\" or \"off\""
        );
        Ok(())
    }
);
