//! Reading and writing raw numbers.

use super::scan::Size;
use super::streams;
use crate::datafile::raw::{self, Order};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest, convert_arg};
use crate::value::{Kind, Shape, Value, memory};
use crate::{bail, builtins};

pub fn order_named(who: &str, name: &str) -> Result<Order> {
    Ok(match name {
        "native" | "n" => Order::NATIVE,
        "ieee-le" | "l" | "ieee-le.l64" | "a" => Order::Little,
        "ieee-be" | "b" | "ieee-be.l64" | "s" => Order::Big,
        _ => bail!("{who}: invalid architecture type specified"),
    })
}

fn kind_named(name: &str) -> Option<Kind> {
    Some(match &*name.to_lowercase().replace(' ', "") {
        "char*1" => Kind::Char,
        "uchar" | "unsignedchar" => Kind::U8,
        "schar" | "signedchar" | "integer*1" => Kind::I8,
        "short" | "integer*2" => Kind::I16,
        "ushort" | "unsignedshort" => Kind::U16,
        "int" | "integer*4" => Kind::I32,
        "uint" | "unsignedint" => Kind::U32,
        "long" | "longlong" | "integer*8" => Kind::I64,
        "ulong" | "unsignedlong" | "ulonglong" => Kind::U64,
        "float" | "float32" | "real*4" => Kind::Single,
        "float64" | "real*8" => Kind::Double,
        class => return Kind::from_class_name(class),
    })
}

/// How numbers lie in a file.
struct Layout {
    stored: Kind,
    returned: Kind,
    /// How many numbers come between gaps.
    block: usize,
    gap: usize,
    order: Option<Order>,
}

impl Layout {
    /// From the arguments PRECISION, SKIP and ORDER.
    fn new(who: &str, args: &[Value]) -> Result<Layout> {
        let precision: String = args.first().map_or(Ok("uchar".into()), |arg| {
            convert_arg(who, "PRECISION", arg.clone())
        })?;
        let (gap, order) = match args.get(1..).unwrap_or_default() {
            [] => (None, None),
            [order] if order.is_char() => (None, Some(order)),
            [gap] => (Some(gap), None),
            [gap, order] => (Some(gap), Some(order)),
            _ => return Err(Error::usage()),
        };
        let counted = precision
            .split_once('*')
            .and_then(|(count, rest)| Some((count.trim().parse().ok()?, rest)));
        let (block, types) = counted.unwrap_or((1, &precision));
        let (stored, returned) = match types.strip_prefix('*') {
            Some(both) => (both, both),
            None => types.split_once("=>").unwrap_or((types, "double")),
        };
        let (Some(stored), Some(kind), 1..) = (kind_named(stored), kind_named(returned), block)
        else {
            bail!("{who}: invalid PRECISION specified");
        };
        let order = order.map(|name| order_named(who, &name.as_str().unwrap_or_default()));
        Ok(Layout {
            stored,
            returned: if returned.contains("char") {
                Kind::Char
            } else {
                kind
            },
            block,
            gap: gap.map_or(Ok(0), |gap| convert_arg(who, "SKIP", gap.clone()))?,
            order: order.transpose()?,
        })
    }

    fn block_bytes(&self) -> usize {
        self.block.saturating_mul(raw::size_of_kind(self.stored))
    }
}

builtins!(
    /// [X, COUNT] = fread (FID)
    /// [X, COUNT] = fread (FID, SIZE, PRECISION, SKIP, ORDER)
    ///
    /// Read raw numbers: all, SIZE of them or a [ROWS, COLS] matrix. PRECISION is the stored type,
    /// "uchar" by default; the result is double unless it has the form "*int16" or "int16=>single".
    /// SKIP bytes are passed after each number, or after each N with "N*type".
    /// >> csvwrite ("t.csv", 7); fread (fopen ("t.csv"), 1)
    /// ans = 55
    fn fread(call: &mut Call, id: Value, mut args: Rest) -> Result<(Value, usize)> {
        let size = args
            .first()
            .is_some_and(|arg| !arg.is_char())
            .then(|| args.remove(0));
        let (size, layout) = (Size::new("fread", size)?, Layout::new("fread", &args)?);
        let wanted = size
            .limit()
            .saturating_mul(raw::size_of_kind(layout.stored));
        let file = streams::input(call, &id, &|ahead| ahead.len() >= wanted)?;
        let order = layout.order.unwrap_or(file.order);
        let mut blocks = Vec::new();
        while layout.gap > 0 && blocks.len() < wanted {
            match file.read(layout.block_bytes().min(wanted - blocks.len()))? {
                [] => break,
                block => blocks.extend_from_slice(block),
            }
            if blocks.len().is_multiple_of(layout.block_bytes()) {
                file.read(layout.gap)?;
            }
        }
        let bytes = if layout.gap > 0 {
            &blocks
        } else {
            file.read(wanted)?
        };
        let count = bytes.len() / raw::size_of_kind(layout.stored);
        let stored = match (layout.stored, layout.returned) {
            (Kind::Char | Kind::I8 | Kind::U8, Kind::Char) => Kind::Char,
            (Kind::Char, _) => Kind::I8,
            (stored, _) => stored,
        };
        let numbers =
            raw::decode(bytes, stored, order, &Shape::matrix(count, 1))?.cast(layout.returned)?;
        Ok((size.arrange(numbers, Shape::EMPTY)?, count))
    }

    /// COUNT = fwrite (FID, X)
    /// COUNT = fwrite (FID, X, PRECISION, SKIP, ORDER)
    ///
    /// Write the elements of X as raw numbers of type PRECISION, "uchar" by default. SKIP bytes are
    /// passed before each number.
    /// >> fwrite (fopen ("raw.bin", "w"), [1 2 3], "int16")
    /// ans = 3
    fn fwrite(call: &mut Call, id: Value, data: Value, args: Rest) -> Result<f64> {
        let layout = Layout::new("fwrite", &args)?;
        let order = layout.order.unwrap_or(streams::file(call, &id)?.order);
        let stored = match layout.stored {
            Kind::I8 if data.is_char() => Kind::U8,
            stored => stored,
        };
        let mut bytes = Vec::new();
        raw::encode(&mut bytes, &data, stored, order)?;
        for block in bytes.chunks(if layout.gap > 0 {
            layout.block_bytes()
        } else {
            usize::MAX
        }) {
            let mut lacking = layout.gap;
            let file = streams::file(call, &id)?;
            if lacking > 0
                && let Some((position, len)) = file.position().zip(file.len())
            {
                let passed = len.saturating_sub(position).min(lacking as u64);
                file.seek(position + passed);
                lacking -= passed as usize;
            }
            if !streams::write(call, &id, &memory::zeroed(lacking)?)?
                || !streams::write(call, &id, block)?
            {
                return Ok(-1.0);
            }
        }
        Ok(data.numel() as f64)
    }
);
