//! The table of open files. Writes go straight to the system, so nothing is left to flush when a
//! program fails or another one reads the file. Reads are buffered.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use crate::datafile::raw::Order;
use crate::error::{Error, Result};
use crate::interp::{Call, Stream};
use crate::library::system::reason;
use crate::value::{Value, memory};

const READ_AHEAD: usize = 1 << 16;

pub struct OpenFile {
    pub name: String,
    pub mode: String,
    pub order: Order,
    /// A read has met the end.
    pub at_end: bool,
    /// The standard streams have none: the host serves them.
    file: Option<File>,
    buffer: Vec<u8>,
    /// How much of `buffer` has been consumed.
    start: usize,
    /// `buffer` reaches to the end of the file, so a scan need not look for more.
    scanned_to_end: bool,
}

impl OpenFile {
    pub fn new(name: &str, mode: &str, order: Order, file: Option<File>) -> OpenFile {
        OpenFile {
            name: name.into(),
            mode: mode.into(),
            order,
            at_end: false,
            file,
            buffer: Vec::new(),
            start: 0,
            scanned_to_end: false,
        }
    }

    fn allows(&self, reading: bool) -> bool {
        self.mode.contains('+') || self.mode.starts_with('r') == reading
    }

    fn failure(&self, cause: io::Error) -> Error {
        Error::new(format!(
            "input or output failed on '{}': {}",
            self.name,
            reason(&cause)
        ))
    }

    /// The bytes ahead: at least `len` of them, unless the file ends first.
    pub fn peek(&mut self, len: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.start < len
            && self.allows(true)
            && let Some(mut file) = self.file.as_ref()
        {
            self.buffer.drain(..std::mem::take(&mut self.start));
            let old = self.buffer.len();
            let step = READ_AHEAD.max(old.min(len - old));
            memory::reserve(&mut self.buffer, step)?;
            self.buffer.resize(old + step, 0);
            let outcome = file.read(&mut self.buffer[old..]);
            self.buffer
                .truncate(old + outcome.as_ref().map_or(0, |&count| count));
            if outcome.map_err(|cause| self.failure(cause))? == 0 {
                break;
            }
        }
        Ok(&self.buffer[self.start..])
    }

    /// Lets `scan` take what it wants off the front of all the remaining text.
    pub fn scan<R>(&mut self, scan: impl FnOnce(&mut &[u8]) -> R) -> Result<R> {
        if !self.scanned_to_end {
            self.peek(usize::MAX)?;
        }
        let mut rest = &self.buffer[self.start..];
        let result = scan(&mut rest);
        (self.at_end, self.scanned_to_end) = (rest.is_empty(), !rest.is_empty());
        self.start = self.buffer.len() - rest.len();
        Ok(result)
    }

    /// Up to `len` bytes.
    pub fn read(&mut self, len: usize) -> Result<&[u8]> {
        let found = self.peek(len)?.len().min(len);
        self.at_end |= found < len;
        self.start += found;
        Ok(&self.buffer[self.start - found..self.start])
    }

    /// The next line with its end, but no more than `limit` bytes.
    pub fn read_line(&mut self, limit: usize) -> Result<&[u8]> {
        let mut wanted = 1;
        let len = loop {
            let ahead = self.peek(wanted)?;
            let rest = crate::text::split_line(&ahead[..ahead.len().min(limit)]).1;
            let len = ahead.len().min(limit) - rest.len();
            // One more byte shows that the line is whole, and that the file goes on.
            if len < ahead.len() || ahead.len() < wanted {
                self.at_end = len == ahead.len() && (len == 0 || self.file.is_some());
                break len;
            }
            wanted = ahead.len() + 1;
        };
        self.read(len)
    }

    pub fn position(&mut self) -> Option<u64> {
        let ahead = (self.buffer.len() - self.start) as u64;
        self.file
            .as_ref()?
            .stream_position()
            .ok()?
            .checked_sub(ahead)
    }

    pub fn len(&self) -> Option<u64> {
        Some(self.file.as_ref()?.metadata().ok()?.len())
    }

    pub fn seek(&mut self, position: u64) -> Option<()> {
        self.file.as_ref()?.seek(SeekFrom::Start(position)).ok()?;
        self.buffer.clear();
        (self.start, self.at_end, self.scanned_to_end) = (0, false, false);
        Some(())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<bool> {
        if !self.buffer.is_empty() && self.allows(false) {
            self.position().and_then(|position| self.seek(position));
        }
        match self.file.as_ref().filter(|_| self.allows(false)) {
            Some(mut file) => file
                .write_all(bytes)
                .map(|()| true)
                .map_err(|cause| self.failure(cause)),
            None => Ok(false),
        }
    }
}

pub struct Files(pub BTreeMap<usize, OpenFile>);

pub const FIRST_FILE: usize = 3;

impl Default for Files {
    fn default() -> Files {
        let standard = [("stdin", "r"), ("stdout", "w"), ("stderr", "w")];
        let open = standard.map(|(name, mode)| OpenFile::new(name, mode, Order::NATIVE, None));
        Files((0..).zip(open).collect())
    }
}

impl Files {
    pub fn add(&mut self, file: OpenFile) -> usize {
        let number = (FIRST_FILE..)
            .find(|number| !self.0.contains_key(number))
            .unwrap_or_default();
        self.0.insert(number, file);
        number
    }
}

pub fn invalid_stream(who: &str, number: f64) -> Error {
    let error = Error::new(format!("{who}: invalid stream number = {number}"));
    match number {
        -1.0 => error
            .hint("fopen gives -1 when it cannot open a file; [fid, msg] = fopen (...) tells why"),
        _ => error,
    }
}

/// The number of the open file that `id` gives by number or by name.
pub fn number_of(call: &mut Call, id: &Value) -> Result<usize> {
    let who = call.name;
    let files = &call.state::<Files>().0;
    let number = match id.as_str() {
        Some(name) => files
            .iter()
            .find(|entry| entry.1.name == name)
            .map_or(-1.0, |entry| *entry.0 as f64),
        None => id.as_f64().ok_or_else(|| {
            Error::new("file id must be a file object, std::string, or integer value")
        })?,
    };
    match number as usize {
        whole if whole as f64 == number && files.contains_key(&whole) => Ok(whole),
        _ => Err(invalid_stream(who, number)),
    }
}

pub fn file<'a>(call: &'a mut Call, id: &Value) -> Result<&'a mut OpenFile> {
    let (who, number) = (call.name, number_of(call, id)?);
    call.state::<Files>()
        .0
        .get_mut(&number)
        .ok_or_else(|| invalid_stream(who, number as f64))
}

/// A file to read. Standard input gets lines from the host until `enough` is content with them.
pub fn input<'a>(
    call: &'a mut Call,
    id: &Value,
    enough: &dyn Fn(&[u8]) -> bool,
) -> Result<&'a mut OpenFile> {
    while number_of(call, id)? == 0 && !enough(file(call, id)?.peek(0)?) {
        let Some(line) = call.host.read_line("") else {
            break;
        };
        file(call, id)?.buffer.extend(line.bytes().chain([b'\n']));
    }
    file(call, id)
}

/// Tells whether the file is open for writing.
pub fn write(call: &mut Call, id: &Value, bytes: &[u8]) -> Result<bool> {
    match id.as_f64() {
        Some(1.0) => call.print(bytes).map(|()| true),
        Some(2.0) => call.write(Stream::Error, bytes).map(|()| true),
        _ => file(call, id)?.write(bytes),
    }
}
