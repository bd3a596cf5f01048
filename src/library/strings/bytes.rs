//! Numbers and text as the bytes that store them.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::row;
use crate::datafile::raw::{self, Order};
use crate::error::{Error, Result};
use crate::interp::Text;
use crate::value::{Kind, Tensor, Value};
use crate::{bail, builtins, ensure};

fn encoding_named(who: &str, label: Option<String>) -> Result<&'static Encoding> {
    let label = label.filter(|label| !label.is_empty());
    let label = label.as_deref().unwrap_or("utf-8");
    Encoding::for_label(label.as_bytes())
        .ok_or_else(|| Error::new(format!("{who}: unknown encoding '{label}'")))
}

/// Each element's bytes, the most significant first.
/// The web reads these names as Windows-1252, which has letters where they have control codes.
fn is_latin1(label: Option<&str>) -> bool {
    let names = ["latin1", "l1", "iso-8859-1", "iso8859-1", "iso_8859-1"];
    label.is_some_and(|label| names.iter().any(|name| name.eq_ignore_ascii_case(label)))
}

fn big_endian(who: &str, x: &Value) -> Result<Vec<u8>> {
    ensure!(
        x.kind().is_arithmetic() && !x.kind().is_complex(),
        "{who}: N must be real"
    );
    let mut bytes = Vec::new();
    raw::encode(&mut bytes, x, x.kind(), Order::Big)?;
    Ok(bytes)
}

/// The bytes of one element for each row of digits, which zeros fill up.
fn from_hex<'a>(rows: impl Iterator<Item = &'a [u8]>, kind: Kind) -> Result<Vec<u8>> {
    let (width, mut digits) = (2 * raw::size_of_kind(kind), Vec::new());
    for row in rows {
        ensure!(
            row.len() <= width,
            "hex2num: S must be no more than {width} characters"
        );
        digits.extend_from_slice(row);
        digits.resize(digits.len() + width - row.len(), b'0');
    }
    let mut bytes = vec![0; digits.len() / 2];
    hex::decode_to_slice(digits, &mut bytes)
        .map_err(|_| Error::new("hex2num: invalid character found in string S"))?;
    Ok(bytes)
}

builtins!(
    /// S = num2hex (X)
    /// S = num2hex (X, "cell")
    ///
    /// The bits that store each element, as a row of hexadecimal digits.
    /// >> num2hex (single (1))
    /// ans = 3f800000
    fn num2hex(x: Value, form: Option<String>) -> Result<Value> {
        let bytes = big_endian("num2hex", &x)?;
        let elements = bytes.chunks(raw::size_of_kind(x.kind()));
        let rows: Vec<String> = elements.map(hex::encode).collect();
        match form.as_deref() {
            None => Value::char_rows(&rows),
            Some("cell") => Ok(Tensor::row(rows.into_iter().map(Value::from).collect()).into()),
            Some(_) => bail!("num2hex: invalid second argument"),
        }
    }

    /// X = hex2num (S)
    /// X = hex2num (S, CLASS)
    ///
    /// The number of CLASS (double) that each row or cell of hexadecimal digits stores. Missing
    /// digits at the end are 0.
    /// >> hex2num ("4008")
    /// ans = 3
    fn hex2num(digits: Value, class: Option<String>) -> Result<Value> {
        let class = class.as_deref().unwrap_or("double");
        let Some(kind) = Kind::from_class_name(class).filter(|kind| kind.is_arithmetic()) else {
            bail!("hex2num: unrecognized CLASS '{class}'");
        };
        let rows = match &digits {
            Value::Char(text, _)
                if text.rows() > 1 && text.shape().is_matrix() && text.cols() > 0 =>
            {
                let joined = text.clone().transposed();
                let bytes = from_hex(
                    joined.chunks_exact(text.cols()).map(<[u8]>::trim_ascii_end),
                    kind,
                )?;
                return raw::decode(&bytes, kind, Order::Big, &(text.rows(), 1).into());
            }
            _ => super::as_cells(&digits),
        };
        let Some(rows) = rows else {
            bail!("hex2num: S must be a string or cellstring");
        };
        let bytes = from_hex(
            rows.iter().map(|row| row.as_bytes().unwrap_or_default()),
            kind,
        )?;
        raw::decode(&bytes, kind, Order::Big, rows.shape())
    }

    /// Y = swapbytes (X)
    ///
    /// Reverse the order of the bytes of each element.
    /// >> swapbytes (uint16 (1))
    /// ans = 256
    fn swapbytes(x: Value) -> Result<Value> {
        let bytes = big_endian("swapbytes", &x)?;
        raw::decode(&bytes, x.kind(), Order::Little, &x.shape())
    }

    /// BYTES = unicode2native (S)
    /// BYTES = unicode2native (S, ENCODING)
    ///
    /// The text as uint8 in ENCODING (UTF-8). A character that it lacks becomes "?".
    /// >> unicode2native ("é", "latin1")
    /// ans = 233
    fn unicode2native(text: Text, label: Option<String>) -> Result<Tensor<u8>> {
        let text = String::from_utf8_lossy(&text);
        if is_latin1(label.as_deref()) && !text.is_ascii() {
            let byte = |character: char| u8::try_from(character).unwrap_or(b'?');
            return Ok(Tensor::row(text.chars().map(byte).collect()));
        }
        let encoding = encoding_named("unicode2native", label)?;
        let encoded = |character: &str| match encoding.encode(character) {
            (_, _, true) => b"?".to_vec(),
            (bytes, ..) => bytes.into_owned(),
        };
        Ok(Tensor::row(if encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else if let (bytes, _, false) = encoding.encode(&text) {
            bytes.into_owned()
        } else {
            text.split_inclusive(|_| true).flat_map(encoded).collect()
        }))
    }

    /// S = native2unicode (BYTES)
    /// S = native2unicode (BYTES, ENCODING)
    ///
    /// The text that BYTES stand for in ENCODING (UTF-8).
    /// >> native2unicode (233, "latin1")
    /// ans = é
    fn native2unicode(bytes: Value, label: Option<String>) -> Result<Value> {
        let encoding = encoding_named("native2unicode", label.clone())?;
        if bytes.is_char() {
            return Ok(bytes);
        }
        let bytes = bytes.to_tensor::<u8>()?;
        let text = match is_latin1(label.as_deref()) {
            true => encoding_rs::mem::decode_latin1(&bytes),
            false => encoding.decode(&bytes).0,
        };
        Ok(row(text.into_owned()))
    }
);
