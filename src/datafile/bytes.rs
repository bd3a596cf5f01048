//! A file's bytes, whatever their format: compression, byte order marks and safe replacement.

use crate::bail;
use crate::error::Result;
use crate::value::memory;
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use std::borrow::Cow;
use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

/// Text without its byte order mark. The mark of UTF-16 makes it decoded.
pub fn without_mark(bytes: &[u8]) -> Cow<'_, [u8]> {
    match encoding_rs::Encoding::for_bom(bytes) {
        None => bytes.into(),
        Some((encoding, len)) if encoding == encoding_rs::UTF_8 => bytes[len..].into(),
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned().into_bytes().into(),
    }
}

/// The bytes inside a gzip file, or those of any other file as they are.
pub fn decompressed(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    Ok(match bytes.starts_with(b"\x1f\x8b") {
        true => inflate(MultiGzDecoder::new(bytes))?.into(),
        false => bytes.into(),
    })
}

pub fn gzipped(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

pub fn inflate(mut source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let step = bytes.len().max(1 << 12);
        memory::reserve(&mut bytes, step)?;
        match source.by_ref().take(step as u64).read_to_end(&mut bytes) {
            Ok(count) if count < step => return Ok(bytes),
            Ok(_) => {}
            Err(cause) => bail!("its compressed data is damaged ({cause})"),
        }
    }
}

/// Writes a file beside `path` and renames it, so that a failure leaves the old file whole.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let dangling_link = old.is_none() && path.is_symlink();
    if dangling_link || old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let mut target = path.to_path_buf();
    if old.is_some() {
        // A rename would get round the file's write protection and replace a link to it.
        fs::OpenOptions::new().append(true).open(path)?;
        target = fs::canonicalize(path)?;
    }
    let folder = target.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(target)?;
    Ok(())
}
