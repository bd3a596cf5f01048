//! MAT versions 5 to 7. After a header, a file is a series of elements: a type, a length and data.
//! An array is an element that holds further elements: flags, dimensions, a name and its contents.

mod read;
mod write;

pub use read::{is_little_endian, read, recognises};
pub use write::{header, write};

use crate::value::Kind::{self, *};

const HEADER_LEN: usize = 128;

const INT8: u32 = 1;
const INT32: u32 = 5;
const UINT32: u32 = 6;
const ARRAY: u32 = 14;
const COMPRESSED: u32 = 15;
const UTF8: u32 = 16;
const UTF16: u32 = 17;
const UTF32: u32 = 18;

const CELL_CLASS: u32 = 1;
const STRUCT_CLASS: u32 = 2;
const OBJECT_CLASS: u32 = 3;
const CHAR_CLASS: u32 = 4;
const SPARSE_CLASS: u32 = 5;
const OPAQUE_CLASS: u32 = 17;

const LOGICAL_FLAG: u32 = 0x200;
const GLOBAL_FLAG: u32 = 0x400;
const COMPLEX_FLAG: u32 = 0x800;

/// Each kind of number with its element type and its array class.
const NUMBERS: [(Kind, u32, u32); 10] = [
    (Double, 9, 6),
    (Single, 7, 7),
    (I8, INT8, 8),
    (U8, 2, 9),
    (I16, 3, 10),
    (U16, 4, 11),
    (I32, INT32, 12),
    (U32, UINT32, 13),
    (I64, 12, 14),
    (U64, 13, 15),
];
