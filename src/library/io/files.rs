//! Opening files, moving about in them and reading their lines.

use std::fs::OpenOptions;

use super::access::{located, path_of, read_text};
use super::binary::order_named;
use super::streams::{self, FIRST_FILE, Files, OpenFile};
use crate::datafile::raw::Order;
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::arguments::Named;
use crate::library::strings::row;
use crate::library::system::reason;
use crate::text;
use crate::value::{Tensor, Value, Values};
use crate::{bail, builtins, ensure};

fn open(call: &mut Call, name: &str, mode: &str, order: Order) -> Result<Values> {
    let access = mode.replace(['b', 't'], "").to_lowercase();
    let mut options = OpenOptions::new();
    options
        .read(access.contains(['r', '+']))
        .write(access.contains('+'));
    match access.trim_end_matches('+') {
        "r" => &mut options,
        "w" => options.write(true).create(true).truncate(true),
        "a" => options.append(true).create(true),
        _ => bail!("invalid mode specified"),
    };
    let path = if access == "r" {
        located(call, name)
    } else {
        path_of(name)
    };
    let opened = match options.open(&path) {
        _ if path.is_dir() => Err("invalid stream object".into()),
        opened => opened.map_err(|cause| reason(&cause)),
    };
    let (number, message) = match opened {
        Err(message) => (-1.0, message),
        Ok(file) => {
            let mode = if mode.contains('t') {
                access.clone()
            } else {
                format!("{access}b")
            };
            let mut file = OpenFile::new(name, &mode, order, Some(file));
            if access == "a" {
                file.len().and_then(|len| file.seek(len));
            }
            (call.state::<Files>().add(file) as f64, String::new())
        }
    };
    Ok(smallvec::smallvec![number.into(), message.into()])
}

fn describe(call: &mut Call, id: &Value) -> Values {
    let words = streams::file(call, id).map(|file| {
        let order = if file.order == Order::Little {
            "ieee-le"
        } else {
            "ieee-be"
        };
        [&*file.name, &file.mode, order]
    });
    words
        .unwrap_or_default()
        .into_iter()
        .map(Value::from)
        .collect()
}

fn next_line(
    call: &mut Call,
    id: &Value,
    limit: Option<usize>,
    with_end: bool,
) -> Result<(Value, usize)> {
    let file = streams::input(call, id, &|ahead| !ahead.is_empty())?;
    Ok(match file.read_line(limit.unwrap_or(usize::MAX))? {
        [] if limit != Some(0) => ((-1.0).into(), 0),
        line if with_end => (Value::text(line), line.len()),
        line => {
            let line = text::split_line(line).0;
            (Value::text(line), line.len())
        }
    })
}

fn status(outcome: Option<()>) -> f64 {
    if outcome.is_some() { 0.0 } else { -1.0 }
}

builtins!(
    /// [FID, MESSAGE] = fopen (NAME)
    /// [FID, MESSAGE] = fopen (NAME, MODE, ORDER)
    /// FIDS = fopen ("all")
    /// [NAME, MODE, ORDER] = fopen (FID)
    ///
    /// Open a file to read ("r", the default), to write anew ("w") or to append ("a"); a "+" allows
    /// both reading and writing. ORDER is "native", "ieee-le" or "ieee-be". FID is -1 on failure.
    /// >> [fid, message] = fopen ("no such file"); disp (message)
    /// No such file or directory
    fn fopen(
        call: &mut Call,
        name: Value,
        mode: Option<String>,
        order: Option<String>,
        encoding: Option<String>,
    ) -> Result<Values> {
        ensure!(
            encoding.is_none_or(|name| matches!(
                &*name.to_lowercase(),
                "utf-8" | "utf8" | "system" | ""
            )),
            "fopen: only the encoding \"utf-8\" is supported"
        );
        match (name.as_str(), mode) {
            (None, None) => Ok(describe(call, &name)),
            (None, _) => bail!("fopen: file name must be a string"),
            (Some(all), None) if all == "all" && call.nargout < 2 => {
                let numbers: Vec<f64> = call
                    .state::<Files>()
                    .0
                    .range(FIRST_FILE..)
                    .map(|entry| *entry.0 as f64)
                    .collect();
                Ok(smallvec::smallvec![
                    Tensor::new((numbers.len(), numbers.len().min(1)), numbers).into()
                ])
            }
            (Some(name), mode) => {
                let order = order.map_or(Ok(Order::NATIVE), |name| order_named("fopen", &name))?;
                open(call, &name, mode.as_deref().unwrap_or("r"), order)
            }
        }
    }

    /// STATUS = fclose (FID)
    /// STATUS = fclose ("all")
    ///
    /// Close one open file, or all of them.
    /// >> fclose (fopen ("notes.txt", "w"))
    /// ans = 0
    fn fclose(call: &mut Call, id: Value) -> Result<f64> {
        if id.as_bytes() == Some(b"all") {
            call.state::<Files>()
                .0
                .retain(|&number, _| number < FIRST_FILE);
            return Ok(0.0);
        }
        match streams::number_of(call, &id)? {
            number @ ..FIRST_FILE => Err(streams::invalid_stream("fclose", number as f64)),
            number => Ok(status(call.state::<Files>().0.remove(&number).map(drop))),
        }
    }

    /// STATUS = fflush (FID)
    ///
    /// Show the output that is waiting. Files need no flushing: each write reaches them at once.
    /// >> fflush (stdout)
    /// ans = 0
    fn fflush(call: &mut Call, id: Value) -> Result<f64> {
        if streams::number_of(call, &id)? < FIRST_FILE {
            call.host.flush();
        }
        Ok(0.0)
    }

    /// [LINE, LEN] = fgetl (FID)
    /// [LINE, LEN] = fgetl (FID, MOST)
    ///
    /// The next line of a file without its end, or -1 when there is none.
    /// >> csvwrite ("t.csv", [1 2; 3 4]); fgetl (fopen ("t.csv"))
    /// ans = 1,2
    fn fgetl(call: &mut Call, id: Value, limit: Option<usize>) -> Result<(Value, usize)> {
        next_line(call, &id, limit, false)
    }

    /// [LINE, LEN] = fgets (FID)
    /// [LINE, LEN] = fgets (FID, MOST)
    ///
    /// The next line of a file with its end, or -1 when there is none.
    /// >> csvwrite ("t.csv", [1 2; 3 4]); numel (fgets (fopen ("t.csv")))
    /// ans = 4
    fn fgets(call: &mut Call, id: Value, limit: Option<usize>) -> Result<(Value, usize)> {
        next_line(call, &id, limit, true)
    }

    /// SKIPPED = fskipl (FID)
    /// SKIPPED = fskipl (FID, COUNT)
    ///
    /// Pass over one line, COUNT lines or, with Inf, all of them.
    /// >> csvwrite ("t.csv", [1; 2; 3]); fskipl (fopen ("t.csv"), Inf)
    /// ans = 3
    fn fskipl(call: &mut Call, id: Value, count: Option<f64>) -> Result<usize> {
        let count = count.unwrap_or(1.0);
        ensure!(count >= 0.0, "fskipl: invalid number of lines specified");
        let mut skipped = 0;
        while skipped < count as usize {
            let line =
                streams::input(call, &id, &|ahead| !ahead.is_empty())?.read_line(usize::MAX)?;
            if !matches!(line.last(), Some(b'\n' | b'\r')) {
                break;
            }
            skipped += 1;
        }
        Ok(skipped)
    }

    /// TF = feof (FID)
    ///
    /// Whether reading has met the end of a file.
    /// >> csvwrite ("t.csv", 1); fid = fopen ("t.csv"); fgetl (fid); feof (fid)
    /// ans = 1
    fn feof(call: &mut Call, id: Value) -> Result<f64> {
        Ok(u8::from(streams::file(call, &id)?.at_end).into())
    }

    /// TF = is_valid_file_id (FID)
    ///
    /// True if FID is the number of an open file.
    /// >> is_valid_file_id (-1)
    /// ans = 0
    fn is_valid_file_id(call: &mut Call, id: Value) -> Result<bool> {
        Ok(!id.is_char() && streams::number_of(call, &id).is_ok())
    }

    /// POSITION = ftell (FID)
    ///
    /// How many bytes lie before the current place in a file.
    /// >> fid = fopen ("notes.txt", "w"); fputs (fid, "abc"); ftell (fid)
    /// ans = 3
    fn ftell(call: &mut Call, id: Value) -> Result<f64> {
        Ok(streams::file(call, &id)?
            .position()
            .map_or(-1.0, |position| position as f64))
    }

    /// STATUS = fseek (FID, OFFSET)
    /// STATUS = fseek (FID, OFFSET, ORIGIN)
    ///
    /// Move to OFFSET bytes from the beginning ("bof" or SEEK_SET), the current place ("cof" or
    /// SEEK_CUR) or the end ("eof" or SEEK_END). STATUS is -1 if that is outside the file.
    /// >> csvwrite ("t.csv", [1 2]); fid = fopen ("t.csv"); fseek (fid, -2, "eof"); fgetl (fid)
    /// ans = 2
    fn fseek(call: &mut Call, id: Value, offset: isize, origin: Option<Value>) -> Result<f64> {
        let file = streams::file(call, &id)?;
        let origin = origin.unwrap_or(Value::Num(-1.0));
        let base = match (origin.as_bytes(), origin.as_f64()) {
            (Some(b"bof"), _) | (None, Some(-1.0)) => Some(0),
            (Some(b"cof"), _) | (None, Some(0.0)) => file.position(),
            (Some(b"eof"), _) | (None, Some(1.0)) => file.len(),
            _ => bail!("fseek: invalid value for origin"),
        };
        let target = base.and_then(|base| base.checked_add_signed(offset as i64));
        Ok(status(
            target
                .filter(|&target| Some(target) <= file.len())
                .and_then(|target| file.seek(target)),
        ))
    }

    /// STATUS = frewind (FID)
    ///
    /// Move to the beginning of a file.
    /// >> fid = fopen ("notes.txt", "w+"); fputs (fid, "abc"); frewind (fid); fgetl (fid)
    /// ans = abc
    fn frewind(call: &mut Call, id: Value) -> Result<Option<f64>> {
        let outcome = streams::file(call, &id)?.seek(0);
        Ok((call.nargout > 0).then(|| status(outcome)))
    }

    /// ORIGIN = SEEK_SET ()
    /// ORIGIN = SEEK_CUR ()
    /// ORIGIN = SEEK_END ()
    ///
    /// The origins of fseek: the beginning, the current place and the end.
    /// >> SEEK_END
    /// ans = 1
    #[names("SEEK_SET", "SEEK_CUR", "SEEK_END")]
    fn origin(call: &mut Call) -> Result<f64> {
        Ok(match call.name {
            "SEEK_SET" => -1.0,
            "SEEK_CUR" => 0.0,
            _ => 1.0,
        })
    }

    /// FID = stdin ()
    /// FID = stdout ()
    /// FID = stderr ()
    ///
    /// The numbers of standard input, standard output and standard error: 0, 1 and 2.
    /// >> stdout
    /// ans = 1
    #[names("stdout", "stdin", "stderr")]
    fn standard_stream(call: &mut Call) -> Result<usize> {
        Ok(match call.name {
            "stdin" => 0,
            "stdout" => 1,
            _ => 2,
        })
    }

    /// S = fileread (NAME)
    /// S = fileread (NAME, "encoding", ENCODING)
    ///
    /// The whole of a file as one string: its bytes, or its text converted from ENCODING.
    /// >> csvwrite ("t.csv", [1 2]); printf ("%s", fileread ("t.csv"))
    /// 1,2
    fn fileread(call: &mut Call, name: String, options: Rest) -> Result<Value> {
        let label = Named::new("fileread", &options, &["encoding"])?.get::<String>("encoding")?;
        let bytes = std::fs::read(located(call, &name)).map_err(|cause| {
            Error::new("fileread: cannot open file").hint(format!("{name}: {}", reason(&cause)))
        })?;
        match label.map(|label| encoding_rs::Encoding::for_label(label.as_bytes()).ok_or(label)) {
            None => Ok(row(bytes)),
            Some(Ok(encoding)) => Ok(row(encoding.decode(&bytes).0.into_owned())),
            Some(Err(label)) => bail!("fileread: unknown encoding '{label}'"),
        }
    }

    /// LINES = readlines (NAME)
    /// LINES = readlines (NAME, "EmptyLineRule", "skip")
    ///
    /// The lines of a file, as a column cell array of strings. A final line end gives an empty last
    /// line, unless empty lines are skipped.
    /// >> csvwrite ("t.csv", [1 2; 3 4]); readlines ("t.csv"){2}
    /// ans = 3,4
    fn readlines(call: &mut Call, name: String, options: Rest) -> Result<Tensor<Value>> {
        let rule = Named::new("readlines", &options, &["emptylinerule"])?
            .get::<String>("emptylinerule")?;
        let skip = rule.as_deref() == Some("skip");
        ensure!(
            skip || rule.is_none_or(|rule| rule == "read"),
            "readlines: EmptyLineRule must be \"read\" or \"skip\""
        );
        let text = read_text(call, &name)?;
        let last = matches!(text.last(), None | Some(b'\n' | b'\r')).then_some(&[][..]);
        let lines = text::lines(&text)
            .chain(last)
            .filter(|line| !skip || !line.trim_ascii().is_empty());
        Ok(Tensor::column(lines.map(Value::text).collect()))
    }
);
