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
fn big_endian(who: &str, x: &Value) -> Result<Vec<u8>> {
    ensure!(
        x.kind().is_arithmetic() && !x.kind().is_complex(),
        "{who}: N must be real"
    );
    let mut bytes = Vec::new();
    raw::encode(&mut bytes, x, x.kind(), Order::Big)?;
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
        let Some(rows) = super::as_cells(&digits) else {
            bail!("hex2num: S must be a string or cellstring");
        };
        let (width, mut bytes) = (2 * raw::size_of_kind(kind), Vec::new());
        for text in rows.iter() {
            let text = text.as_str().unwrap_or_default();
            ensure!(
                text.len() <= width,
                "hex2num: S must be no more than {width} characters"
            );
            let element = hex::decode(format!("{text:0<width$}"))
                .map_err(|_| Error::new("hex2num: invalid character found in string S"))?;
            bytes.extend(element);
        }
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
        let encoding = encoding_named("unicode2native", label)?;
        let text = String::from_utf8_lossy(&text);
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
        let encoding = encoding_named("native2unicode", label)?;
        if bytes.is_char() {
            return Ok(bytes);
        }
        let bytes = bytes.to_tensor::<u8>()?;
        Ok(row(encoding.decode(&bytes).0.into_owned()))
    }
);
