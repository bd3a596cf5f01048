//! Bytes as Base64 text.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::error::{Error, Result};
use crate::interp::Text;
use crate::value::{Kind, Tensor, Value};
use crate::{builtins, ensure};

builtins!(
    /// TEXT = matlab.net.base64encode (BYTES)
    ///
    /// A string, or a vector of numbers from 0 to 255, as Base64 text.
    /// >> matlab.net.base64encode ("Hi!")
    /// ans = SGkh
    #[names("matlab.net.base64encode")]
    fn encode(bytes: Tensor<f64>) -> Result<String> {
        ensure!(
            bytes.shape().is_vector() || bytes.is_empty(),
            "base64encode: IN must be a numeric or character vector"
        );
        ensure!(
            bytes.iter().all(|&x| x == f64::from(x as u8)),
            "base64encode: IN must consist of integers from 0 to 255"
        );
        Ok(BASE64_STANDARD.encode(bytes.map(|&x| x as u8).into_vec()))
    }

    /// BYTES = matlab.net.base64decode (TEXT)
    ///
    /// The row of uint8 that Base64 text stands for.
    /// >> char (matlab.net.base64decode ("SGkh"))
    /// ans = Hi!
    #[names("matlab.net.base64decode")]
    fn decode(text: Text) -> Result<Value> {
        let bytes = BASE64_STANDARD
            .decode(&*text)
            .map_err(|_| Error::new("base64_decode: input was not valid base64"))?;
        super::row(bytes).cast(Kind::U8)
    }
);
