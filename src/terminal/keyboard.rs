//! Ctrl-C, and waiting for the keyboard in a way that Ctrl-C can end.

use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::termios::{LocalFlags, SetArg, SpecialCharacterIndices, tcgetattr, tcsetattr};

/// The status with which a shell reports a program that Ctrl-C has ended.
pub const INTERRUPTED: i32 = 130;

/// How often a wait looks for an interrupt, in milliseconds.
const PATIENCE: u8 = 50;

static INTERRUPT: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// Makes Ctrl-C set `flag`. `if_unheeded` runs if the flag is still set from the time before.
pub fn catch_interrupts(flag: Arc<AtomicBool>, if_unheeded: fn()) {
    let flag = INTERRUPT.get_or_init(|| flag);
    _ = ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            if_unheeded();
        }
    });
}

/// Waits until a terminal has input. False if Ctrl-C came first.
pub fn await_input() -> bool {
    let stdin = io::stdin();
    while !INTERRUPT
        .get()
        .is_some_and(|flag| flag.load(Ordering::Relaxed))
    {
        let mut watched = [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)];
        if !stdin.is_terminal()
            || !matches!(poll(&mut watched, PATIENCE), Ok(0) | Err(Errno::EINTR))
        {
            return true;
        }
    }
    false
}

/// Takes one key without showing it, if the input is a terminal.
pub fn take_key(when_ready: impl FnOnce()) {
    let stdin = io::stdin();
    let Ok(usual) = tcgetattr(&stdin) else {
        return when_ready();
    };
    let mut single = usual.clone();
    single
        .local_flags
        .remove(LocalFlags::ICANON | LocalFlags::ECHO);
    single.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
    _ = tcsetattr(&stdin, SetArg::TCSANOW, &single);
    when_ready();
    if await_input() {
        // An arrow key is several bytes.
        _ = nix::unistd::read(&stdin, &mut [0; 8]);
    }
    _ = tcsetattr(&stdin, SetArg::TCSANOW, &usual);
}
