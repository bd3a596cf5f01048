//! Input and output: printing, open files and data files.

mod access;
mod binary;
mod colours;
mod files;
mod json;
mod load;
mod media;
mod print;
mod read_tables;
mod save;
mod scan;
mod streams;
mod style;
mod write_tables;

pub(super) use access::write_file;
pub(super) use colours::black_and_white;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    print::BUILTINS,
    style::BUILTINS,
    files::BUILTINS,
    binary::BUILTINS,
    scan::BUILTINS,
    load::BUILTINS,
    save::BUILTINS,
    read_tables::BUILTINS,
    write_tables::BUILTINS,
    json::BUILTINS,
    media::BUILTINS,
    colours::BUILTINS,
];
