//! Reading and writing properties by name, including those that are worked out on demand.

use super::color::COLOR_ORDER;
use super::contents::Contents;
use super::model::{AXIS, Graphics, Id, Kind, Object, Rule, number_text, text_lines};
use super::series::{grid_of, mesh_of_patch};
use crate::error::{Error, Result};
use crate::value::{Struct, Tensor, Value};
use crate::{bail, ensure};

/// Roughly where the layout puts the labels of axes, as shares of each axis.
const LABEL_PLACES: [(&str, [f64; 3]); 4] = [
    ("title", [0.5, 1.04, 0.5]),
    ("xlabel", [0.5, -0.09, 0.0]),
    ("ylabel", [-0.09, 0.5, 0.0]),
    ("zlabel", [-0.09, 1.0, 0.5]),
];

fn row(numbers: &[f64]) -> Value {
    Tensor::row(numbers.to_vec()).into()
}

fn resolve(function: &str, kind: Kind, name: &str) -> Result<(&'static str, Rule)> {
    kind.property(name).ok_or_else(|| {
        let error = Error::new(format!(
            "{function}: unknown {} property {name}",
            kind.type_name()
        ));
        let name = name.to_ascii_lowercase();
        let distances = kind
            .properties()
            .map(|(known, _)| (strsim::osa_distance(known, &name), known));
        match distances
            .min()
            .filter(|(distance, _)| *distance <= name.len() / 3)
        {
            Some((_, nearest)) => error.hint(format!("did you mean \"{nearest}\"?")),
            None => error,
        }
    })
}

/// The kind and the property in a name such as `DefaultAxesFontSize`.
fn default_named(holder: Kind, name: &str) -> Option<(Kind, &'static str, Rule)> {
    let (start, rest) = name.split_at_checked("default".len())?;
    if !start.eq_ignore_ascii_case("default")
        || !matches!(holder, Kind::Root | Kind::Figure | Kind::Axes)
    {
        return None;
    }
    let rest = rest.to_ascii_lowercase();
    Kind::ALL.into_iter().find_map(|kind| {
        let (name, rule) = kind.property(rest.strip_prefix(&kind.name())?)?;
        Some((kind, name, rule))
    })
}

fn color_order() -> Result<Value> {
    Ok(Tensor::from_fn(COLOR_ORDER.len(), 3, |row, c| COLOR_ORDER[row][c])?.into())
}

impl Graphics {
    /// The text object of a title or axis label.
    pub fn label(&mut self, owner: Id, name: &'static str) -> Id {
        if let Some(label) = self.linked(&self[owner], name) {
            return label.id;
        }
        let label = self.add(owner, Kind::Text);
        self.quietly(label).put("handlevisibility", "off");
        self.quietly(label).put("horizontalalignment", "center");
        self.quietly(owner).put(name, label);
        label
    }

    /// The children that programs see, newest first.
    pub fn listed_children(&self, id: Id) -> Vec<Id> {
        let is_listed = |child: &&Object| {
            child.is_on("handlevisibility") && !matches!(child.kind, Kind::Legend | Kind::Colorbar)
        };
        self.children(id)
            .rev()
            .filter(is_listed)
            .map(|child| child.id)
            .collect()
    }

    pub fn get_all(&mut self, id: Id) -> Result<Struct> {
        let names = self[id].kind.properties().map(|(name, _)| name);
        names.map(|name| Ok((name, self.get(id, name)?))).collect()
    }

    pub fn get(&mut self, id: Id, name: &str) -> Result<Value> {
        if let Some((kind, name, rule)) = default_named(self[id].kind, name) {
            return match self
                .defaults
                .iter()
                .rfind(|entry| (entry.1, entry.2) == (kind, name))
            {
                Some((.., value)) => Ok(value.clone()),
                None if name == "colororder" => color_order(),
                None => Ok(rule.default_value()),
            };
        }
        let (name, rule) = resolve("get", self[id].kind, name)?;
        if let Rule::Label = rule {
            return Ok(self.label(id, name).into());
        }
        let object = &self[id];
        let handle = |id: Option<Id>| id.map_or_else(Value::empty, Value::from);
        Ok(match (object.kind, name, rule) {
            (_, _, Rule::Mode) if object.is_set(name.trim_end_matches("mode")) => "manual".into(),
            (_, _, Rule::Mode) => "auto".into(),
            (kind, "type", _) => kind.type_name().into(),
            (_, "parent", _) => handle(Some(object.parent).filter(|_| id != Id::ROOT)),
            (_, "children", _) => Tensor::column(
                self.listed_children(id)
                    .into_iter()
                    .map(Id::handle)
                    .collect(),
            )
            .into(),
            (_, "currentfigure", _) => handle(self.current_figure()),
            (_, "currentaxes", _) => handle(self.current_axes(id)),
            (_, "legend" | "colorbar" | "twin", _) => {
                handle(self.linked(object, name).map(|linked| linked.id))
            }
            (Kind::Figure, "innerposition" | "outerposition", _) if !object.is_set(name) => {
                object.value("position")
            }
            (_, "number", _) => id.into(),
            (_, "colormap", _) => self.colormap(id).into(),
            (_, "colororder", _) if !object.is_set(name) => color_order()?,
            (Kind::Legend, "string", _) => {
                let names = self
                    .legend_entries(object)
                    .into_iter()
                    .map(|entry| entry.value("displayname"));
                Tensor::row(names.collect()).into()
            }
            (_, "contourmatrix", _) => match grid_of(object) {
                Some(grid) => grid
                    .matrix(&object.array("levellist"), object.is_on("fill"))
                    .into(),
                None => Value::empty(),
            },
            (Kind::Patch, "vertices" | "faces" | "xdata" | "ydata", _) if !object.is_set(name) => {
                patch_form(object, name)?
            }
            (Kind::Axes | Kind::Colorbar, ..) | (Kind::Text, "position", _)
                if let Some(value) = self.automatic(object, name) =>
            {
                value
            }
            (_, _, Rule::Row) if object.given(name).is_some_and(|given| !given.is_empty()) => {
                row(&object.array(name))
            }
            _ => object.value(name),
        })
    }

    /// A property of axes, of their labels or of a colour bar that follows from the data.
    fn automatic(&self, object: &Object, name: &str) -> Option<Value> {
        let is_axes = object.kind == Kind::Axes;
        let contents = || Contents::of(self, if is_axes { object.id } else { object.parent });
        let scale = |dim: usize| match contents() {
            contents if is_axes => contents.scales[dim],
            contents => super::scale::Scale::spanning(
                contents.palette.limits[0],
                contents.palette.limits[1],
                false,
            ),
        };
        let dim = AXIS
            .iter()
            .position(|axis| [axis.lim, axis.tick, axis.tick_label].contains(&name));
        Some(match (name, dim) {
            (_, Some(dim)) if name == AXIS[dim].lim => {
                row(&[scale(dim)].map(|scale| [scale.low, scale.high])[0])
            }
            ("clim", _) => row(&contents().palette.limits),
            _ if object.is_set(name) => return None,
            (_, Some(dim)) if name == AXIS[dim].tick => row(&scale(dim).ticks(0)),
            (_, Some(dim)) => {
                let (scale, given) = (scale(dim), object.array(AXIS[dim].tick));
                let ticks = if object.is_set(AXIS[dim].tick) {
                    given.to_vec()
                } else {
                    scale.ticks(0)
                };
                let labels = if scale.log {
                    scale.labels(&ticks)
                } else {
                    ticks.iter().map(|&x| number_text(x, 6)).collect()
                };
                Tensor::column(labels.into_iter().map(Value::from).collect()).into()
            }
            ("position", _) if is_axes => {
                let [left, bottom, width, height] = object.numbers("outerposition");
                row(&[
                    left + 0.13 * width,
                    bottom + 0.11 * height,
                    0.775 * width,
                    0.815 * height,
                ])
            }
            ("position", _) if object.kind == Kind::Text => {
                let is_this =
                    |(link, _): &&(&str, _)| self[object.parent].link(link) == Some(object.id);
                let (_, shares) = LABEL_PLACES.iter().find(is_this)?;
                let scales = contents().scales;
                row(&[0, 1, 2].map(|dim| match (scales[dim], shares[dim]) {
                    (scale, share) if scale.log => scale.low * (scale.high / scale.low).powf(share),
                    (scale, share) => scale.low + (scale.high - scale.low) * share,
                }))
            }
            ("dataaspectratio", _) => {
                let lengths = contents().scales.map(|scale| scale.high - scale.low);
                let least = lengths.into_iter().fold(f64::INFINITY, f64::min);
                row(&lengths.map(|length| length / least))
            }
            _ => return None,
        })
    }

    pub fn set(&mut self, id: Id, name: &str, value: Value) -> Result<()> {
        if let Some((kind, name, rule)) = default_named(self[id].kind, name) {
            let holder = self.ancestor(id, Kind::Figure).unwrap_or(Id::ROOT);
            let is_removed = matches!(value.as_bytes(), Some(b"remove" | b"factory"));
            let value = if is_removed {
                None
            } else {
                Some(rule.accept(name, value)?)
            };
            self.defaults
                .retain(|entry| (entry.0, entry.1, entry.2) != (holder, kind, name));
            self.defaults
                .extend(value.map(|value| (holder, kind, name, value)));
            return Ok(());
        }
        let kind = self[id].kind;
        let (name, rule) = resolve("set", kind, name)?;
        if matches!(rule, Rule::Label)
            && value
                .as_f64()
                .and_then(Id::from_handle)
                .is_some_and(|label| self[id].link(name) == Some(label))
        {
            return Ok(());
        }
        let value = rule.accept(name, value)?;
        match (kind, name, rule) {
            (_, _, Rule::Stored(_)) | (_, "nextplot" | "colororderindex" | "tag", _) => {
                self.quietly(id).put(name, value)
            }
            (_, _, Rule::Label) => {
                let label = self.label(id, name);
                self.edit(label).put("string", value);
            }
            (_, _, Rule::Mode) => {
                let (name, _) = resolve("set", kind, name.trim_end_matches("mode"))?;
                let frozen = self.get(id, name)?;
                match value.as_bytes() {
                    Some(b"manual") => self.edit(id).put(name, frozen),
                    _ => self.edit(id).unset(name),
                }
            }
            (_, "parent", _) => self.adopt(id, &value)?,
            (_, "children", _) => self.reorder(id, &value.to_tensor()?)?,
            (_, "currentfigure" | "currentaxes", _) => {
                let wanted = if kind == Kind::Root {
                    Kind::Figure
                } else {
                    Kind::Axes
                };
                let found = value.as_f64().and_then(|handle| self.find(handle));
                match found.filter(|found| found.kind == wanted && found.parent == id) {
                    Some(found) => self.select(found.id),
                    None => bail!("set: invalid value for {name} property"),
                }
            }
            (Kind::Legend, "string", _) => {
                let entries: Vec<Id> = self
                    .legend_entries(&self[id])
                    .iter()
                    .map(|entry| entry.id)
                    .collect();
                for (entry, text) in entries
                    .into_iter()
                    .zip(text_lines(&value).unwrap_or_default())
                {
                    self.edit(entry).put("displayname", text);
                }
            }
            _ => {
                let object = self.edit(id);
                match (kind, name) {
                    (Kind::Axes, "outerposition") | (Kind::Legend | Kind::Colorbar, "location") => {
                        object.unset("position")
                    }
                    (Kind::Patch, "xdata" | "ydata") if object.is_set("vertices") => {
                        for name in ["xdata", "ydata"] {
                            let coordinates = patch_form(object, name)?;
                            object.put(name, coordinates);
                        }
                        object.unset("vertices");
                    }
                    (Kind::Patch, "vertices") if object.is_set("xdata") => {
                        if !object.is_set("faces") {
                            let faces = patch_form(object, "faces")?;
                            object.put("faces", faces);
                        }
                        object.unset("xdata");
                        object.unset("ydata");
                    }
                    _ => {}
                }
                object.put(name, value);
            }
        }
        Ok(())
    }

    fn adopt(&mut self, id: Id, parent: &Value) -> Result<()> {
        let old = self[id].parent;
        let new = parent.as_f64().and_then(|handle| self.find(handle));
        let Some(new) = new
            .filter(|new| new.kind == self[old].kind && id != Id::ROOT)
            .map(|new| new.id)
        else {
            bail!(
                "set: the parent of this {} must be a handle of type {}",
                self[id].kind.name(),
                self[old].kind.name()
            );
        };
        self.edit(old).children.retain(|&child| child != id);
        self.edit(new).children.push(id);
        self.quietly(id).parent = new;
        Ok(())
    }

    fn reorder(&mut self, id: Id, handles: &Tensor<f64>) -> Result<()> {
        let wanted: Vec<Id> = handles
            .iter()
            .rev()
            .filter_map(|&handle| Id::from_handle(handle))
            .collect();
        let listed = self.listed_children(id);
        let is_permutation =
            wanted.len() == listed.len() && listed.iter().all(|child| wanted.contains(child));
        ensure!(
            is_permutation,
            "set: new children must be a permutation of existing children"
        );
        let children = &mut self.edit(id).children;
        children.retain(|child| !listed.contains(child));
        children.extend(wanted);
        Ok(())
    }
}

/// A patch's shape in the form in which it was not given.
fn patch_form(patch: &Object, name: &str) -> Result<Value> {
    let mesh = mesh_of_patch(patch);
    let (count, corners) = (
        mesh.faces.len(),
        mesh.faces.iter().map(|face| face.len()).max().unwrap_or(0),
    );
    let corner = |face: usize, k: usize| mesh.faces[face].get(k).copied();
    let dims = if patch.is_set("zdata") { 3 } else { 2 };
    Ok(match name {
        "vertices" => Tensor::from_fn(mesh.vertices.len(), dims, |row, dim| {
            mesh.vertices[row][dim]
        }),
        "faces" => Tensor::from_fn(count, corners, |face, k| {
            corner(face, k).map_or(f64::NAN, |at| at as f64 + 1.0)
        }),
        _ => {
            let dim = usize::from(name == "ydata");
            Tensor::from_fn(corners, count, |k, face| {
                corner(face, k).map_or(f64::NAN, |at| mesh.vertices[at][dim])
            })
        }
    }?
    .into())
}
