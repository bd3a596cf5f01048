//! Links the system's OpenBLAS, or says how to install it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, exit};

const MISSING: &str = "\
mini-octave needs the OpenBLAS library, which was not found. Run `make deps`, or install it:

  Debian, Ubuntu   sudo apt-get install libopenblas-dev
  Fedora           sudo dnf install openblas-devel
  Arch             sudo pacman -S openblas
  macOS            brew install openblas

If it is in an unusual place, set OPENBLAS_LIB_DIR to the folder that holds it.";

const FILE_NAMES: [&str; 2] = ["libopenblas.so", "libopenblas.dylib"];
const FORTRAN_RUNTIME: &str = "libgfortran.so.5";
const HOMEBREW_FOLDERS: [&str; 2] = [
    "/opt/homebrew/opt/openblas/lib",
    "/usr/local/opt/openblas/lib",
];

/// The folder where the C compiler's own search finds `file`.
fn folder_known_to_compiler(file: &str) -> Option<PathBuf> {
    let compiler = env::var_os("CC").unwrap_or_else(|| "cc".into());
    let output = Command::new(compiler)
        .arg(format!("-print-file-name={file}"))
        .output()
        .ok()?;
    let path = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
    path.parent().map(Path::to_path_buf)
}

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rerun-if-env-changed=OPENBLAS_LIB_DIR");
    let candidates: Vec<PathBuf> = match env::var_os("OPENBLAS_LIB_DIR") {
        Some(folder) => vec![folder.into()],
        None => FILE_NAMES
            .into_iter()
            .filter_map(folder_known_to_compiler)
            .chain(HOMEBREW_FOLDERS.map(PathBuf::from))
            .collect(),
    };
    let holds_library = |folder: &&PathBuf| FILE_NAMES.iter().any(|f| folder.join(f).is_file());
    let Some(folder) = candidates.iter().find(holds_library) else {
        eprintln!("{MISSING}");
        exit(1);
    };
    println!("cargo:rustc-link-search=native={}", folder.display());
    // Binding the shared library's 12,000 symbols would take a third of the start-up.
    let fortran = folder_known_to_compiler(FORTRAN_RUNTIME)
        .filter(|known| known.join(FORTRAN_RUNTIME).is_file());
    if fortran.is_some() && folder.join("libopenblas.a").is_file() {
        println!("cargo:rustc-link-lib=static:-bundle=openblas");
        println!("cargo:rustc-link-lib=dylib:+verbatim={FORTRAN_RUNTIME}");
        println!("cargo:rustc-link-arg-bins=-Wl,--export-dynamic-symbol=blas_thread_shutdown_");
    } else {
        println!("cargo:rustc-link-lib=dylib=openblas");
    }
}
