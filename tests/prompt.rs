//! The prompt and Ctrl-C, on a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use libtest_mimic::{Failed, Trial};
use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};
use nix::pty::{Winsize, openpty};

type Verdict = Result<(), Failed>;

/// In milliseconds. Only a failing test waits this long.
const PATIENCE: u16 = 60_000;
/// The editor turns bracketed paste on when it starts to read.
const READY: &str = "\x1b[?2004h";
const CTRL_C: &str = "\x03";
const UP: &str = "\x1b[A";

struct Terminal {
    child: Child,
    device: File,
    /// What has been shown since the last expected text.
    unread: String,
}

impl Terminal {
    fn start(home: &Path, args: &[&str], no_color: &str) -> Result<Terminal, Failed> {
        let size = Winsize {
            ws_row: 40,
            ws_col: 120,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        let pair = openpty(&size, None)?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_mini-octave"));
        command.args(args).current_dir(home).stdin(pair.slave);
        command.env("HOME", home).env_remove("XDG_DATA_HOME");
        command.env("TERM", "xterm").env("NO_COLOR", no_color);
        // SAFETY: `login_tty` makes only system calls, so it may run between fork and exec.
        unsafe { command.pre_exec(|| Ok(Errno::result(nix::libc::login_tty(0)).map(drop)?)) };
        Ok(Terminal {
            child: command.spawn()?,
            device: pair.master.into(),
            unread: String::new(),
        })
    }

    fn at_prompt(home: &Path) -> Result<Terminal, Failed> {
        let mut terminal = Terminal::start(home, &[], "1")?;
        terminal.expect(READY)?;
        Ok(terminal)
    }

    /// Waits for `text`, and gives what came before it.
    fn expect(&mut self, text: &str) -> Result<String, Failed> {
        loop {
            if let Some((before, after)) = self.unread.split_once(text) {
                let before = before.to_owned();
                self.unread = after.to_owned();
                return Ok(before);
            }
            let mut bytes = [0; 4096];
            let count = match poll(
                &mut [PollFd::new(self.device.as_fd(), PollFlags::POLLIN)],
                PATIENCE,
            )? {
                0 => 0,
                _ => self.device.read(&mut bytes).unwrap_or(0),
            };
            if count == 0 {
                return Err(format!("expected {text:?}, saw {:?}", self.unread).into());
            }
            self.unread += &String::from_utf8_lossy(&bytes[..count]);
        }
    }

    fn press(&mut self, keys: &str, shown: &str) -> Result<String, Failed> {
        self.device.write_all(keys.as_bytes())?;
        self.expect(shown)
    }

    /// Types, and waits for `shown` and for the next prompt.
    fn enter(&mut self, keys: &str, shown: &str) -> Verdict {
        self.press(keys, shown)?;
        self.expect(READY).map(drop)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn paste_runs_as_one_block() -> Verdict {
    let home = tempfile::tempdir()?;
    let mut terminal = Terminal::at_prompt(home.path())?;
    terminal.enter(
        "\x1b[200~t = 0;\nfor k = 1:4\n\tt += k;\nend\nt\x1b[201~\r",
        "t = 10",
    )?;
    terminal.enter("printf('%d!', 6 * 7)\r", "42!\r\n")
}

fn block_is_edited_as_a_whole() -> Verdict {
    let home = tempfile::tempdir()?;
    let mut terminal = Terminal::at_prompt(home.path())?;
    terminal.enter("if 1\ry = 6 * 7\rend\r", "y = 42")?;
    terminal.enter(&format!("{UP}{UP}\x05 + 1\r"), "y = 43")
}

fn tab_completes() -> Verdict {
    let home = tempfile::tempdir()?;
    std::fs::write(home.path().join("readings.txt"), "77")?;
    let mut terminal = Terminal::at_prompt(home.path())?;
    terminal.enter("student.grade = 9;\r", "\n")?;
    terminal.enter("stude\t.gr\t + 1\r", "ans = 10")?;
    terminal.enter("factori\t(4)\r", "ans = 24")?;
    terminal.enter("load('readi\t') + 1\r", "ans = 78")
}

fn history_persists_and_is_searched() -> Verdict {
    let home = tempfile::tempdir()?;
    let mut first = Terminal::at_prompt(home.path())?;
    first.enter("early = 2 + 3\r", "early = 5")?;
    first.enter("late = 3 + 4\r", "late = 7")?;
    first.press("\x04", "\n")?;
    assert!(first.child.wait()?.success());
    let mut second = Terminal::at_prompt(home.path())?;
    second.enter(&format!("{UP}\r"), "late = 7")?;
    second.enter("\x12earl\r", "early = 5")
}

fn ctrl_c_keeps_the_workspace() -> Verdict {
    let home = tempfile::tempdir()?;
    let mut terminal = Terminal::at_prompt(home.path())?;
    terminal.enter("kept = 41;\r", "\n")?;
    terminal.enter(&format!("kept = 0{CTRL_C}"), "\n")?;
    for wait in [
        "while true, end",
        "n = 0; while true, n++; end",
        "input('')",
        "pause",
    ] {
        terminal.press(&format!("disp(upper('go')); {wait}\r"), "GO")?;
        terminal.enter(CTRL_C, "interrupted")?;
    }
    terminal.enter("kept + 1\r", "ans = 42")
}

fn ctrl_c_ends_a_script_with_its_files_written() -> Verdict {
    let home = tempfile::tempdir()?;
    let code = "f = fopen('log.txt', 'w'); fputs(f, 'saved'); disp go; while true, end";
    std::fs::write(home.path().join("a.m"), code)?;
    let mut terminal = Terminal::start(home.path(), &["a.m"], "1")?;
    terminal.expect("go")?;
    terminal.press(CTRL_C, "interrupted")?;
    assert_eq!(terminal.child.wait()?.code(), Some(130));
    assert_eq!(
        std::fs::read_to_string(home.path().join("log.txt"))?,
        "saved"
    );
    Ok(())
}

fn pause_takes_any_key() -> Verdict {
    let home = tempfile::tempdir()?;
    let mut terminal = Terminal::start(home.path(), &["--eval", "disp one; pause; disp two"], "1")?;
    terminal.expect("one")?;
    terminal.press("x", "two").map(drop)
}

fn edited_function_is_picked_up() -> Verdict {
    let home = tempfile::tempdir()?;
    let mut terminal = Terminal::at_prompt(home.path())?;
    for result in ["1", "22"] {
        std::fs::write(
            home.path().join("f.m"),
            format!("function r = f()\n r = {result};\n"),
        )?;
        terminal.enter("f\r", &format!("ans = {result}"))?;
    }
    Ok(())
}

fn colour_respects_no_color() -> Verdict {
    let home = tempfile::tempdir()?;
    for no_color in ["", "1"] {
        let mut terminal = Terminal::start(home.path(), &[], no_color)?;
        terminal.expect(READY)?;
        let shown = terminal.press("if (1), nope, end\r", "undefined")?;
        for style in ["\x1b[35mif", "\x1b[1;4m(", "\x1b[0m"] {
            assert_eq!(shown.contains(style), no_color.is_empty(), "{shown:?}");
        }
    }
    Ok(())
}

pub fn trials() -> Vec<Trial> {
    crate::trials_of!(
        "prompt":
        paste_runs_as_one_block,
        block_is_edited_as_a_whole,
        tab_completes,
        history_persists_and_is_searched,
        ctrl_c_keeps_the_workspace,
        ctrl_c_ends_a_script_with_its_files_written,
        pause_takes_any_key,
        edited_function_is_picked_up,
        colour_respects_no_color,
    )
}
