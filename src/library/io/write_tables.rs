//! Writing delimited tables.

use std::io::Write;

use super::access::{cannot_write, path_of, write_file};
use super::read_tables::text_of;
use super::streams;
use crate::error::{Error, Result};
use crate::format;
use crate::interp::{Call, Rest, convert_arg};
use crate::library::arguments::Named;
use crate::library::strings::unescaped;
use crate::text::number;
use crate::value::{C64, Value, digits};
use crate::{bail, builtins, ensure};

/// How a table is written.
struct Writer {
    delimiter: Vec<u8>,
    newline: Vec<u8>,
    /// A `printf` template. Without one, numbers get the digits that read back exactly.
    template: Option<Vec<u8>>,
    offset: (usize, usize),
    append: bool,
}

impl Writer {
    fn new(delimiter: &[u8], template: Option<&[u8]>) -> Writer {
        Writer {
            delimiter: delimiter.into(),
            newline: b"\n".into(),
            template: template.map(Vec::from),
            offset: (0, 0),
            append: false,
        }
    }

    /// Takes the arguments of `dlmwrite`.
    fn with_options(
        mut self,
        who: &str,
        mut args: &[Value],
        mut position: usize,
    ) -> Result<Writer> {
        while let Some(arg) = args.split_off_first() {
            let word = arg.as_str().unwrap_or_default().to_lowercase();
            let is_named = [
                "delimiter",
                "newline",
                "precision",
                "roffset",
                "coffset",
                "append",
            ]
            .contains(&&*word);
            let (name, value) = match is_named {
                true => (&*word, args.split_off_first().ok_or_else(Error::usage)?),
                false if word == "-append" => ("append", arg),
                false => {
                    position += 1;
                    (
                        *["delimiter", "roffset", "coffset"]
                            .get(position - 1)
                            .ok_or_else(Error::usage)?,
                        arg,
                    )
                }
            };
            match (name, value.as_bytes()) {
                ("delimiter", _) => self.delimiter = text_of(who, name, value)?,
                ("newline", Some(b"unix")) => self.newline = b"\n".into(),
                ("newline", Some(b"pc")) => self.newline = b"\r\n".into(),
                ("newline", Some(b"mac")) => self.newline = b"\r".into(),
                ("newline", _) => self.newline = text_of(who, name, value)?,
                ("precision", Some(template)) => self.template = Some(unescaped(template, value)),
                ("precision", None) => {
                    self.template = Some(
                        format!("%.{}g", convert_arg::<usize>(who, name, value.clone())?).into(),
                    )
                }
                ("roffset", _) => self.offset.0 = convert_arg(who, name, value.clone())?,
                ("coffset", _) => self.offset.1 = convert_arg(who, name, value.clone())?,
                (_, Some(b"on" | b"-append")) => self.append = true,
                (_, Some(b"off")) => self.append = false,
                _ => bail!("{who}: append must be \"on\" or \"off\""),
            }
        }
        Ok(self)
    }

    fn number(&self, out: &mut Vec<u8>, who: &str, x: f64, single: bool) -> Result<()> {
        if let Some(template) = &self.template {
            return format::printf(out, who, template, &[x.into()]);
        }
        let start = out.len();
        for precision in if single { 7..=9 } else { 15..=17 } {
            out.truncate(start);
            digits::number(out, x, precision);
            if number::real(&out[start..])
                .is_some_and(|back| back == x || single && back as f32 == x as f32)
            {
                break;
            }
        }
        Ok(())
    }

    fn lines(&self, who: &str, data: &Value) -> Result<Vec<u8>> {
        ensure!(
            data.kind().is_arithmetic(),
            "{who}: the data must be a numeric or character matrix"
        );
        let (numbers, kind) = (data.to_tensor::<C64>()?, data.kind());
        let (rows, cols) = (numbers.rows(), numbers.shape().folded_dim(1, 2));
        let mut out = Vec::new();
        let margin = (self.offset.0.saturating_add(rows))
            .saturating_mul(self.offset.1.saturating_add(cols).saturating_add(1));
        crate::value::memory::reserve(
            &mut out,
            margin.saturating_mul(self.delimiter.len() + self.newline.len()),
        )?;
        for _ in 0..self.offset.0 {
            out.extend(
                self.delimiter
                    .repeat((self.offset.1 + cols).saturating_sub(1)),
            );
            out.extend(&self.newline);
        }
        for k in 0..numbers.len() {
            let (z, col) = (numbers[k / cols + k % cols * rows], k % cols);
            (0..if col == 0 { self.offset.1 } else { 1 }).for_each(|_| out.extend(&self.delimiter));
            match data.is_char() {
                true => out.push(z.re as u8),
                false => self.number(&mut out, who, z.re, kind.is_single())?,
            }
            if kind.is_complex() {
                out.push(if z.im < 0.0 { b'-' } else { b'+' });
                self.number(&mut out, who, z.im.abs(), kind.is_single())?;
                out.push(b'i');
            }
            if col + 1 == cols {
                out.extend(&self.newline);
            }
        }
        Ok(out)
    }

    fn write(&self, call: &mut Call, target: &Value, data: &Value) -> Result<()> {
        let text = self.lines(call.name, data)?;
        let Some(name) = target.as_str() else {
            ensure!(
                streams::write(call, target, &text)?,
                "{}: the file is not open for writing",
                call.name
            );
            return Ok(());
        };
        if !self.append {
            return write_file(call, &name, &text);
        }
        let file = std::fs::OpenOptions::new()
            .append(true)
            .create(true)
            .open(path_of(&name));
        file.and_then(|mut file| file.write_all(&text))
            .map_err(|cause| cannot_write(call, &name, &cause))
    }
}

builtins!(
    /// dlmwrite (FILE, X)
    /// dlmwrite (FILE, X, SEPARATOR, R0, C0)
    /// dlmwrite (FILE, X, "-append", OPTION, VALUE, ...)
    ///
    /// Write a matrix as a table, after R0 empty rows and C0 empty columns. The options are
    /// "delimiter", "newline", "roffset", "coffset" and "precision" (digits or a printf template).
    /// >> dlmwrite (stdout, [pi 2], "delimiter", ";", "precision", 3)
    /// 3.14;2
    fn dlmwrite(call: &mut Call, target: Value, data: Value, options: Rest) -> Result<()> {
        Writer::new(b",", Some(b"%.16g"))
            .with_options("dlmwrite", &options, 0)?
            .write(call, &target, &data)
    }

    /// csvwrite (FILE, X)
    /// csvwrite (FILE, X, R0, C0)
    ///
    /// Write a matrix as a comma-separated table. It takes the options of dlmwrite.
    /// >> csvwrite (stdout, [1 2.5])
    /// 1,2.5
    fn csvwrite(call: &mut Call, target: Value, data: Value, options: Rest) -> Result<()> {
        Writer::new(b",", Some(b"%.16g"))
            .with_options("csvwrite", &options, 1)?
            .write(call, &target, &data)
    }

    /// writematrix (X, FILE)
    /// writematrix (X, FILE, "Delimiter", SEPARATOR, "WriteMode", "append")
    ///
    /// Write a matrix as a table, with commas unless told otherwise, so that it reads back exactly.
    /// >> writematrix ([0.1 2], "t.csv"); printf ("%s", fileread ("t.csv"))
    /// 0.1,2
    fn writematrix(call: &mut Call, data: Value, name: String, options: Rest) -> Result<()> {
        let options = Named::new(
            "writematrix",
            &options,
            &["delimiter", "writemode", "filetype"],
        )?;
        let is_text = match options.word("filetype")? {
            Some(kind) => kind == "text",
            None => !std::path::Path::new(&name.to_lowercase())
                .extension()
                .is_some_and(|extension| extension.as_encoded_bytes().starts_with(b"xls")),
        };
        ensure!(
            is_text,
            "writematrix: spreadsheet files are not supported; write a .csv file"
        );
        let mut writer = Writer::new(
            &text_of(
                "writematrix",
                "Delimiter",
                &options.get("delimiter")?.unwrap_or(Value::from(",")),
            )?,
            None,
        );
        writer.append = match options.get::<String>("writemode")?.as_deref() {
            None | Some("overwrite") => false,
            Some("append") => true,
            _ => bail!("writematrix: WriteMode must be \"overwrite\" or \"append\""),
        };
        if data.is_char() {
            writer.delimiter.clear();
        }
        writer.write(call, &name.into(), &data)
    }
);
