//! Making cell arrays, and cutting arrays into them and back.

use super::apply::packed;
use crate::error::{Error, Result};
use crate::interp::{Call, Dim, Rest};
use crate::library::arguments::dim_or_first;
use crate::library::arrays::requested_shape;
use crate::library::strings::unpadded;
use crate::library::wording::subscripts;
use crate::value::{Dims, Index, Indexes, Joining, Kind, Shape, Tensor, Value, concat, memory};
use crate::{bail, builtins, ensure};

/// The blocks of `array` for every choice of one subscript from each dimension's list.
fn blocks(array: &Value, cuts: &[Vec<Index>]) -> Result<Tensor<Value>> {
    let shape = Shape::new(&cuts.iter().map(Vec::len).collect::<Dims>());
    let mut blocks = memory::with_capacity(shape.numel())?;
    for mut position in 0..shape.numel() {
        let choose = |cut: &Vec<Index>| {
            let index = cut[position % cut.len()].clone();
            position /= cut.len();
            index
        };
        blocks.push(array.index(&cuts.iter().map(choose).collect::<Indexes>())?);
    }
    Ok(Tensor::new(shape, blocks))
}

/// Joins the cells along each of `dims` in turn, until one is left.
fn joined(mut cells: Tensor<Value>, dims: impl Iterator<Item = usize>) -> Result<Value> {
    for dim in dims {
        let lanes = cells.shape().lanes(dim);
        if lanes.len == 1 {
            continue;
        }
        let join = |start: usize| {
            let lane = cells[start..].iter().step_by(lanes.stride).take(lanes.len);
            concat(dim, &lane.cloned().collect::<Vec<_>>(), Joining::Cat)
        };
        let parts = lanes.starts().map(join).collect::<Result<_>>()?;
        cells = Tensor::new(cells.shape().with_dim(dim, 1)?, parts);
    }
    Ok(cells[0].clone())
}

fn show_contents(call: &mut Call, name: &str, value: &Value) -> Result<()> {
    let Value::Cell(cells) = value else {
        call.print(format!("{name} = \n\n"))?;
        call.call_builtin("disp", &mut [value.clone()], 0)?;
        return call.print("\n");
    };
    // The name grows with each level.
    crate::ensure!(name.len() < 2000, "value is nested too deeply to display");
    for (position, content) in cells.iter().enumerate() {
        let place = subscripts(cells.shape(), position);
        show_contents(call, &format!("{name}{{{place}}}"), content)?;
    }
    Ok(())
}

builtins!(
    /// C = cell (N)
    /// C = cell (ROWS, COLS, ...)
    /// C = cell (SZ)
    ///
    /// A cell array of empty matrices.
    /// >> numel (cell (2, 3))
    /// ans = 6
    fn cell(lengths: Rest) -> Result<Tensor<Value>> {
        match lengths.is_empty() {
            true => Ok(Tensor::empty()),
            false => Tensor::filled(requested_shape("cell", &lengths)?, Value::empty()),
        }
    }

    /// C = cellstr (TEXT)
    ///
    /// A column of the rows of a character matrix, without their trailing spaces.
    /// >> cellstr (["a "; "bc"]){1}
    /// ans = a
    fn cellstr(text: Value) -> Result<Value> {
        let rows = match text.text_rows() {
            _ if text.is_cellstr() => return Ok(text),
            _ if text.is_empty() && text.shape().rows() == 0 => vec![Vec::new()],
            Some(rows) => rows,
            None if let Value::Cell(cells) = &text => {
                let string = |cell: &Value| Ok(Value::chars(cell.to_chars()?));
                return Ok(cells.try_map(string)?.into());
            }
            None if text.kind().is_arithmetic() => return cellstr(Value::chars(text.to_chars()?)),
            None => bail!("cellstr: argument STRING must be a 2-D character array"),
        };
        let cells = rows.iter().map(|row| Value::text(unpadded(row, b" ")));
        Ok(Tensor::column(cells.collect()).into())
    }

    /// A = cell2mat (C)
    ///
    /// Join the contents of the cells into one array.
    /// >> numel (cell2mat ({1, [2, 3]}))
    /// ans = 3
    fn cell2mat(cells: Value) -> Result<Value> {
        let Value::Cell(cells) = cells else {
            bail!("cell2mat: C must be a cell array");
        };
        if cells.iter().all(|x| matches!(x, Value::Num(_))) {
            return packed(cells);
        }
        let family = |x: &Value| match x.kind() {
            kind if kind.is_numeric() || kind == Kind::Logical => Kind::Double,
            kind => kind,
        };
        let mut families = cells.iter().filter(|x| !x.is_empty()).map(family);
        let first = families.next().unwrap_or(Kind::Double);
        ensure!(
            !matches!(first, Kind::Function | Kind::Object) && families.all(|other| other == first),
            "cell2mat: wrong type elements or mixed cells, structs, and matrices"
        );
        // Blocks may line up in columns or in rows.
        let dims = 0..cells.shape().ndims();
        joined(cells.clone(), dims.clone())
            .or_else(|error| joined(cells, dims.rev()).map_err(|_| error))
    }

    /// C = num2cell (A)
    /// C = num2cell (A, DIMS)
    ///
    /// A cell for each element of A, or for each slice that spans the dimensions DIMS.
    /// >> num2cell ([4, 5]){2}
    /// ans = 5
    pub(super) fn num2cell(array: Value, dims: Option<Tensor<f64>>) -> Result<Tensor<Value>> {
        ensure!(
            !matches!(array, Value::Function(_) | Value::Object(_)),
            "num2cell: {}",
            array.wrong_type()
        );
        let (array, shape) = (array.clone().into_dense()?, array.shape());
        let Some(dims) = dims else {
            let mut elements = memory::with_capacity(shape.numel())?;
            for k in 0..shape.numel() {
                elements.push(array.element(k)?);
            }
            return Ok(Tensor::new(&shape, elements));
        };
        ensure!(
            dims.iter().all(|&dim| dim >= 1.0),
            "num2cell: dimension indices must be positive"
        );
        let cut = |(dim, &len): (usize, &usize)| match dims.contains(&(dim as f64 + 1.0)) {
            true => vec![Index::All],
            false => {
                memory::demand::<Index>(len);
                (0..len).map(Index::At).collect()
            }
        };
        blocks(
            &array,
            &shape.iter().enumerate().map(cut).collect::<Vec<_>>(),
        )
    }

    /// C = mat2cell (A, HEIGHTS, WIDTHS, ...)
    ///
    /// Cut A into blocks of the given lengths along each dimension.
    /// >> numel (mat2cell (1:5, 1, [2, 3]){2})
    /// ans = 3
    fn mat2cell(array: Value, lengths: Rest) -> Result<Tensor<Value>> {
        if lengths.is_empty() {
            return Err(Error::usage());
        }
        let shape = array.shape();
        let mut cuts = vec![vec![Index::All]; shape.ndims().max(lengths.len())];
        for (dim, lengths) in lengths.iter().enumerate() {
            let lengths = lengths.to_tensor::<f64>()?;
            ensure!(
                lengths.iter().all(|&len| len >= 0.0 && len.fract() == 0.0),
                "mat2cell: the lengths must be non-negative integers"
            );
            let (total, wanted) = (
                lengths.iter().fold(0.0, |sum, len| sum + len),
                shape.dim(dim),
            );
            ensure!(
                total == wanted as f64,
                "mat2cell: mismatch on dimension {} ({wanted} != {total})",
                dim + 1
            );
            let span = |start: &mut usize, &len: &f64| {
                *start += len as usize;
                Some(Index::span(*start - len as usize, len as usize))
            };
            cuts[dim] = lengths.iter().scan(0, span).collect();
        }
        blocks(&array, &cuts)
    }

    /// C = cellslices (A, FIRST, LAST)
    /// C = cellslices (A, FIRST, LAST, DIM)
    ///
    /// A row of the slices of A from each FIRST to its LAST.
    /// >> numel (cellslices (1:5, [1, 3], [2, 5]){2})
    /// ans = 3
    fn cellslices(
        array: Value,
        first: Tensor<f64>,
        last: Tensor<f64>,
        dim: Option<Dim>,
    ) -> Result<Tensor<Value>> {
        ensure!(
            first.len() == last.len(),
            "cellslices: the lengths of LB and UB must match"
        );
        let dim = dim_or_first(dim, &array.shape());
        ensure!(
            dim < array.shape().ndims(),
            "cellslices: DIM must be a valid dimension"
        );
        let slice = |(&first, &last): (&f64, &f64)| {
            let span = match last < first {
                true => Index::span(0, 0),
                false => {
                    let position = |x: f64| Index::new(&x.into(), 0, 1).map(|at| at.position(0));
                    Index::span(position(first)?, position(last)? - position(first)? + 1)
                }
            };
            array.index_along(dim, span)
        };
        let slices = first.iter().zip(last.iter()).map(slice);
        Ok(Tensor::row(slices.collect::<Result<_>>()?))
    }

    /// B = cellindexmat (C, INDEX, ...)
    ///
    /// Index the array in each cell of C in the same way.
    /// >> cellindexmat ({[4, 5]}, 2){1}
    /// ans = 5
    fn cellindexmat(cells: Tensor<Value>, subscripts: Rest) -> Result<Tensor<Value>> {
        let indexes = Index::parse_all(&subscripts)?;
        cells.try_map(|array| array.index(&indexes))
    }

    /// celldisp (C)
    /// celldisp (C, NAME)
    ///
    /// Show the contents of each cell under its subscripts.
    /// >> celldisp ({})
    fn celldisp(call: &mut Call, cells: Tensor<Value>, name: Option<String>) -> Result<()> {
        let written = call.argument_texts().into_iter().next();
        let written = written.filter(|text| crate::syntax::is_identifier(text));
        let name = name.or(written).unwrap_or_default();
        show_contents(call, &name, &cells.into())
    }
);
