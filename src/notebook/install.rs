//! Telling Jupyter about the kernel.

use std::path::PathBuf;

use serde_json::json;

use crate::error::{Error, Result};

fn jupyter_data_folder() -> Option<PathBuf> {
    match std::env::var_os("JUPYTER_DATA_DIR") {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ if cfg!(target_os = "macos") => Some(dirs::home_dir()?.join("Library/Jupyter")),
        _ => Some(dirs::data_dir()?.join("jupyter")),
    }
}

/// Registers this binary for the current user, and gives the folder of the registration.
pub fn install() -> Result<PathBuf> {
    let failed = |cause| Error::new(format!("cannot install the kernel: {cause}"));
    let folder = jupyter_data_folder()
        .ok_or_else(|| Error::new("cannot install the kernel: set JUPYTER_DATA_DIR or HOME"))?
        .join("kernels/mini-octave");
    let program = std::env::current_exe().map_err(failed)?;
    let spec = json!({
        "argv": [program.to_string_lossy(), "--kernel", "{connection_file}"],
        "display_name": "mini-octave",
        "language": "octave",
        "interrupt_mode": "message",
    });
    std::fs::create_dir_all(&folder).map_err(failed)?;
    std::fs::write(folder.join("kernel.json"), format!("{spec:#}\n")).map_err(failed)?;
    Ok(folder)
}
