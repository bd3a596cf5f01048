//! The data of axes as scene items. With depth, they are painted from the back to the front.

use super::annotation::arrow_head;
use super::clip::{self, between, is_inside};
use super::frame::Frame;
use super::tracer::Tracer;
use crate::plot::color::{Rgb, Rgba, WHITE};
use crate::plot::model::{Kind, Object, number_text};
use crate::plot::scene::{Image, Item, Mark, Marks, Path, Point, Rect, Shape, Stroke, point};
use crate::plot::series::part::{
    Colors, Markers, Mesh, Palette, Part, Pen, Points, Source, Tint, Vertex,
};
use crate::plot::text::Block;
use crate::plot::vector::{dot, normalised, unit_normal};

const LONG_LINE: usize = 4000;
/// Lines and markers that lie on a surface are brought this far forward to stay visible.
const LIFT: f64 = 0.05;
/// Blended colours are drawn as tiles of about this size.
const TILE: f64 = 2.5;
/// Larger images are sampled down to this many pixels a side.
const MOST_PIXELS: usize = 2400;

struct Painter<'a> {
    frame: &'a Frame<'a>,
    palette: &'a Palette,
    /// Faces may hide other things, so everything is cut into pieces and sorted.
    sorts: bool,
    lights: Vec<(Vertex, Rgb)>,
    items: Vec<(f64, Item)>,
    captions: Vec<Rect>,
}

pub fn paint(frame: &Frame) -> Vec<Item> {
    let series = &frame.contents.series;
    let has_faces = series
        .iter()
        .flat_map(|series| &series.parts)
        .any(|part| matches!(part, Part::Faces { .. }));
    let lights = series
        .iter()
        .map(|series| series.object)
        .filter(|object| object.kind == Kind::Light);
    let light = |light: &Object| {
        (
            normalised(light.numbers("position")),
            light.color("color").map_or(WHITE, |(rgb, _)| rgb),
        )
    };
    let mut painter = Painter {
        frame,
        palette: &frame.contents.palette,
        sorts: has_faces && frame.view.shows(2),
        lights: lights.map(light).collect(),
        items: Vec::new(),
        captions: Vec::new(),
    };
    for series in series {
        series
            .parts
            .iter()
            .for_each(|part| painter.part(series.object, part));
    }
    let mut items = painter.items;
    if painter.sorts {
        items.sort_by_cached_key(|(nearness, _)| (nearness * 1e9) as i64);
    }
    items.into_iter().map(|(_, item)| item).collect()
}

impl Painter<'_> {
    fn part(&mut self, object: &Object, part: &Part) {
        let frame = self.frame;
        match part {
            Part::Curve {
                points,
                pen,
                rooted,
            } => {
                let units = points.iter().map(|at| {
                    if *rooted {
                        self.rooted(at)
                    } else {
                        frame.unit(at)
                    }
                });
                let pieces = self.curve(units, pen, points.count() > LONG_LINE);
                self.items.extend(pieces);
            }
            Part::Level { dim, value, pen } => {
                let mut ends = [[0.0; 3], [1.0, 1.0, 0.0]];
                ends.iter_mut()
                    .for_each(|end| end[*dim] = frame.contents.scales[*dim].unit(*value));
                self.items.extend(self.curve(ends.into_iter(), pen, false));
            }
            Part::Marks { points, markers } => self.marks(points, markers),
            Part::Arrows {
                tails,
                tips,
                pen,
                head,
            } => self.arrows(tails, tips, pen, *head),
            Part::Faces { mesh, fill, edge } => {
                self.faces(object, mesh, fill.as_ref(), edge.as_ref())
            }
            Part::Region { mesh, fill } => {
                let mut path = Path::default();
                for face in &mesh.faces {
                    let corners = clip::polygon(
                        face.iter()
                            .map(|&k| self.rooted(mesh.vertices[k]))
                            .collect(),
                    );
                    path.add_polygon(corners.into_iter().map(|at| frame.view.place(at)));
                }
                self.items.push((
                    f64::NEG_INFINITY,
                    Item::shape(path, fill.at(0, self.palette), None),
                ));
            }
            Part::Image {
                edges,
                size,
                colors,
                alpha,
            } => self.image(*edges, *size, colors, alpha),
            Part::Caption { points, level } => self.caption(object, points, *level),
        }
    }

    /// Like [`Frame::unit`], but what a log axis cannot show lies far below it.
    fn rooted(&self, mut at: Vertex) -> Vertex {
        for (x, scale) in at.iter_mut().zip(&self.frame.contents.scales) {
            *x = if scale.log && *x <= 0.0 {
                f64::MIN_POSITIVE
            } else {
                *x
            };
        }
        self.frame.unit(at)
    }

    fn stroke(&self, pen: &Pen, k: usize) -> Option<Stroke> {
        Some(Stroke {
            color: pen.tint.at(k, self.palette)?,
            width: pen.width,
            dashes: pen.dashes,
        })
    }

    fn curve(
        &self,
        units: impl Iterator<Item = Vertex>,
        pen: &Pen,
        thins: bool,
    ) -> Vec<(f64, Item)> {
        let (view, stroke) = (&self.frame.view, self.stroke(pen, 0));
        let mut pieces = Vec::new();
        let mut tracer = Tracer::new(thins);
        let (mut previous, mut is_joined) = ([f64::NAN; 3], false);
        let splits = self.sorts && pen.dashes.is_empty();
        for at in units {
            if is_joined && is_inside(at) && !splits {
                tracer.go(view.place(at));
            } else if let Some([from, to]) = clip::segment(previous, at) {
                if splits {
                    let count = ((view.place(to) - view.place(from)).length() / 8.0) as usize + 1;
                    for ends in (0..count)
                        .map(|k| [k, k + 1].map(|k| between(from, to, k as f64 / count as f64)))
                    {
                        let path = Path::line(ends.map(|end| view.place(end)));
                        pieces.push((
                            view.nearness(ends[0]).max(view.nearness(ends[1])) + LIFT,
                            Item::shape(path, None, stroke),
                        ));
                    }
                } else {
                    if !is_joined {
                        tracer.start(view.place(from));
                    }
                    tracer.go(view.place(to));
                }
                is_joined = to == at;
            } else {
                is_joined = false;
            }
            previous = at;
        }
        let path = tracer.finish();
        pieces
            .extend((!path.0.is_empty()).then(|| (f64::INFINITY, Item::shape(path, None, stroke))));
        pieces
    }

    fn marks(&mut self, points: &Points, markers: &Markers) {
        let view = &self.frame.view;
        let mark = |(k, at): (usize, Vertex)| {
            let (at, size) = (
                self.frame.unit(at),
                markers.sizes[k.min(markers.sizes.len() - 1)],
            );
            let [fill, edge] =
                [&markers.fill, &markers.edge].map(|tint| tint.as_ref()?.at(k, self.palette));
            let mark = Mark {
                at: view.place(at),
                size: size.min(1000.0),
                fill,
                edge,
            };
            (is_inside(at) && size > 0.0).then(|| (view.nearness(at) + LIFT, mark))
        };
        let mut marks: Vec<_> = points.iter().enumerate().filter_map(mark).collect();
        if view.shows(2) {
            marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        for group in marks.chunks(if self.sorts { 1 } else { usize::MAX }) {
            let marks = group.iter().map(|&(_, mark)| mark).collect();
            self.items.push((
                group[0].0,
                Item::Marks(Marks {
                    symbol: markers.symbol,
                    line_width: markers.line_width,
                    marks,
                }),
            ));
        }
    }

    fn arrows(&mut self, tails: &Points, tips: &Points, pen: &Pen, head: f64) {
        let (frame, stroke) = (self.frame, self.stroke(pen, 0));
        let shafts = tails
            .iter()
            .zip(tips.iter())
            .filter_map(|(tail, tip)| clip::segment(frame.unit(tail), frame.unit(tip)));
        let shafts: Vec<_> = shafts.filter(|[tail, tip]| tail != tip).collect();
        for group in shafts.chunks(if self.sorts { 1 } else { usize::MAX }) {
            let mut path = Path::default();
            for [tail, tip] in group
                .iter()
                .map(|ends| ends.map(|end| frame.view.place(end)))
            {
                path.add_line([tail, tip]);
                path.add_line(arrow_head(
                    tail,
                    tip,
                    ((tip - tail).length() * head).clamp(0.0, 9.0),
                ));
            }
            self.items.push((
                frame.view.nearness(group[0][1]) + LIFT,
                Item::shape(path, None, stroke),
            ));
        }
    }

    /// How much of each primary a face reflects, given its ambient and diffuse strengths.
    fn lighting(&self, [ambient, diffuse]: [f64; 2], corners: &[Vertex]) -> Rgb {
        let (view, count) = (&self.frame.view, corners.len());
        let span = |from: usize, to: usize| {
            [0, 1, 2].map(|dim| (corners[to % count][dim] - corners[from][dim]) * view.sides[dim])
        };
        let normal = unit_normal(span(0, count / 2), span(1, count / 2 + 1));
        let facing = dot(normal, view.toward).signum();
        // The gain stands in for the highlights, which are not drawn.
        let lit = |c: usize| {
            self.lights
                .iter()
                .map(|(from, rgb)| (facing * dot(normal, *from)).max(0.0) * rgb[c])
                .sum::<f64>()
        };
        [0, 1, 2].map(|c| 1.2 * (ambient + diffuse * lit(c)))
    }

    fn faces(&mut self, object: &Object, mesh: &Mesh, fill: Option<&Tint>, edge: Option<&Pen>) {
        let view = &self.frame.view;
        let units: Vec<Vertex> = mesh.vertices.iter().map(|&at| self.rooted(at)).collect();
        let is_lit = !self.lights.is_empty()
            && matches!(object.word("facelighting"), "flat" | "gouraud" | "phong");
        let strengths = ["ambientstrength", "diffusestrength"].map(|name| object.number(name));
        let is_surface = object.kind == Kind::Surface;
        // The outlines of many small faces would cover their colours.
        let spacing =
            (view.bounds.size().x * view.bounds.size().y / mesh.faces.len() as f64).sqrt();
        let crowding = if is_surface {
            spacing / 20.0
        } else {
            view.bounds.size().x / mesh.faces.len() as f64 / 4.0
        };
        let is_crowdable = matches!(object.kind, Kind::Surface | Kind::Bar | Kind::Histogram);
        let thinning = match edge {
            Some(pen) if is_crowdable && !object.is_set("linewidth") => {
                crowding.clamp(if pen.tint.data().is_some() { 1.0 } else { 0.05 }, 1.0)
            }
            _ => 1.0,
        };
        for (number, face) in mesh
            .faces
            .iter()
            .enumerate()
            .filter(|(_, face)| face.len() >= 2)
        {
            let corners: Vec<Vertex> = face.iter().map(|&k| units[k]).collect();
            let index = |tint: &Tint, corner: usize| match tint.data() {
                Some(colors) if colors.count() < units.len() => number,
                _ => face[corner],
            };
            let light = if is_lit {
                self.lighting(strengths, &corners)
            } else {
                WHITE
            };
            let shaded =
                |rgb: Rgb, tint: &Tint| Rgba::new([0, 1, 2].map(|c| rgb[c] * light[c]), tint.alpha);
            let stroke = |corner: usize| {
                let stroke = self.stroke(edge?, index(&edge?.tint, corner))?;
                Some(Stroke {
                    width: stroke.width * thinning,
                    ..stroke
                })
            };
            let is_whole = corners.iter().all(|&at| is_inside(at));
            let is_finite = is_whole || corners.as_flattened().iter().all(|x| x.is_finite());
            let has_one_stroke =
                face.len() <= 4 || edge.is_none_or(|pen| pen.tint.data().is_none());
            let mut shapes = smallvec::SmallVec::<[Shape; 2]>::new();
            match fill.filter(|_| is_finite) {
                Some(
                    tint @ Tint {
                        source: Source::Smooth(colors),
                        ..
                    },
                ) => {
                    shapes.extend(self.blended(face, &units, colors, &|rgb| shaded(rgb, tint)));
                }
                Some(tint) if let Some(rgb) = tint.rgb(index(tint, 0), self.palette) => {
                    shapes.push(self.filled(corners.clone(), shaded(rgb, tint), is_surface));
                }
                // A surface has a hole where its colour is NaN.
                Some(_) if is_surface => continue,
                _ => {}
            }
            if is_whole && has_one_stroke {
                match &mut shapes[..] {
                    [only] => only.stroke = stroke(0),
                    _ if edge.is_none() => {}
                    _ => shapes.push(Shape::new(
                        Path::polygon(corners.iter().map(|&at| view.place(at))),
                        None,
                        stroke(0),
                    )),
                }
            } else if edge.is_some() {
                let sides = (0..face.len()).filter_map(|k| {
                    Some((k, clip::segment(corners[k], corners[(k + 1) % face.len()])?))
                });
                shapes.extend(sides.map(|(k, ends)| {
                    Shape::new(Path::line(ends.map(|at| view.place(at))), None, stroke(k))
                }));
            }
            // Two ends of a long outline, such as a waterfall's curtain, place it better than its middle.
            let probes = if face.len() <= 4 {
                &corners[..]
            } else {
                &[corners[0], corners[face.len() - 1]]
            };
            let nearness =
                probes.iter().map(|&at| view.nearness(at)).sum::<f64>() / probes.len() as f64;
            self.items.extend(
                shapes
                    .into_iter()
                    .map(|shape| (nearness, Item::Shape(shape))),
            );
        }
    }

    fn filled(&self, corners: Vec<Vertex>, color: Rgba, tiled: bool) -> Shape {
        let corners = if corners.iter().all(|&at| is_inside(at)) {
            corners
        } else {
            clip::polygon(corners)
        };
        let path = Path::polygon(corners.into_iter().map(|at| self.frame.view.place(at)));
        Shape {
            path,
            fill: Some(color),
            stroke: None,
            tiled,
        }
    }

    /// A face whose colour data varies between its corners, as small tiles of one colour each.
    fn blended(
        &self,
        face: &[usize],
        units: &[Vertex],
        colors: &Colors,
        shaded: &dyn Fn(Rgb) -> Rgba,
    ) -> Vec<Shape> {
        let mut tiles = Vec::new();
        for first in (1..face.len() - 1).step_by(2) {
            let quad =
                [0, first, first + 1, (first + 2).min(face.len() - 1)].map(|corner| face[corner]);
            let (corners, samples) = (quad.map(|k| units[k]), quad.map(|k| colors.sample(k)));
            let across = |[a, b, c, d]: [Vertex; 4], u: f64, v: f64| {
                between(between(a, b, u), between(d, c, u), v)
            };
            let size = Rect::around(corners.map(|at| self.frame.view.place(at))).size();
            let count = (size.x.max(size.y) / TILE).round().clamp(1.0, 100.0) as usize;
            // Neighbours may be cut differently, which would leave pinholes between their tiles.
            let mean = self
                .palette
                .color(colors.meaning, across(samples, 0.5, 0.5))
                .map(shaded);
            let backing = mean.filter(|color| count > 1 && color.alpha() == u8::MAX);
            tiles.extend(backing.map(|color| self.filled(corners.to_vec(), color, true)));
            for (u, v) in (0..count * count).map(|k| ((k % count) as f64, (k / count) as f64)) {
                let at = |values, du: f64, dv: f64| {
                    across(values, (u + du) / count as f64, (v + dv) / count as f64)
                };
                let tile = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                    .map(|(du, dv)| at(corners, du, dv));
                let color = self.palette.color(colors.meaning, at(samples, 0.5, 0.5));
                tiles.extend(color.map(|rgb| self.filled(tile.to_vec(), shaded(rgb), true)));
            }
        }
        tiles
    }

    /// The pixels that are within the limits, turned the way the axes run.
    fn image(&mut self, edges: [[f64; 2]; 2], size: [usize; 2], colors: &Colors, alpha: &[f64]) {
        let (frame, view) = (self.frame, &self.frame.view);
        let [(mut cols, x), (mut rows, y)] = [0, 1].map(|dim| {
            let [first, last] = edges[dim];
            let edge = |k: usize| {
                frame.contents.scales[dim]
                    .unit(first + (last - first) * k as f64 / size[dim] as f64)
            };
            let shown: Vec<usize> = (0..size[dim])
                .filter(|&k| edge(k).max(edge(k + 1)) > 0.0 && edge(k).min(edge(k + 1)) < 1.0)
                .collect();
            let ends = [shown.first().copied(), shown.last().map(|k| k + 1)]
                .map(|k| k.map_or(0.0, edge).clamp(-1e3, 1e3));
            let count = shown.len().min(MOST_PIXELS);
            (
                (0..count)
                    .map(|k| shown[k * shown.len() / count])
                    .collect::<Vec<_>>(),
                ends,
            )
        });
        let (start, end) = (view.place([x[0], y[0], 0.0]), view.place([x[1], y[1], 0.0]));
        if cols.is_empty() || rows.is_empty() || !(end - start).length().is_finite() {
            return;
        }
        [(&mut cols, start.x > end.x), (&mut rows, start.y > end.y)]
            .into_iter()
            .filter(|(_, flips)| *flips)
            .for_each(|(order, _)| order.reverse());
        let pixel = |k: usize| {
            let opacity = alpha.get(k).or(alpha.first()).copied().unwrap_or(1.0);
            self.palette
                .color(colors.meaning, colors.sample(k))
                .map_or(Rgba::CLEAR, |rgb| Rgba::new(rgb, opacity))
        };
        let pixels = rows
            .iter()
            .flat_map(|row| cols.iter().map(move |col| row + col * size[1]))
            .map(pixel)
            .collect();
        let image = Image {
            bounds: Rect::around([start, end]),
            clip: view.bounds,
            width: cols.len(),
            height: rows.len(),
            pixels,
        };
        self.items
            .push((f64::NEG_INFINITY, Item::Image(Box::new(image))));
    }

    /// Writes a level along its curve, wherever there is room.
    fn caption(&mut self, contour: &Object, points: &Points, level: f64) {
        let (frame, view) = (self.frame, &self.frame.view);
        let style = frame.style(contour, "labelcolor", "", 0.75);
        let block = Block::new(&[number_text(level, 3)], style, 0.5);
        let places: Vec<Point> = points.iter().map(|at| view.place(frame.unit(at))).collect();
        let length: f64 = places
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).length())
            .sum();
        let spacing = 2.0 * contour.number("labelspacing");
        let mut until_next = if length > 3.0 * block.size.x {
            length.min(spacing) / 3.0
        } else {
            f64::INFINITY
        };
        for pair in places.windows(2) {
            let step = pair[1] - pair[0];
            until_next -= step.length();
            if until_next > 0.0 || step.length() == 0.0 {
                continue;
            }
            let text = block.place(
                pair[0].toward(pair[1], 0.5),
                point(0.5, 0.5),
                -(step.y / step.x).atan().to_degrees(),
            );
            let is_free = !self
                .captions
                .iter()
                .any(|other| other.overlaps(text.bounds));
            if is_free
                && text
                    .bounds
                    .corners()
                    .into_iter()
                    .all(|corner| view.bounds.contains(corner))
            {
                until_next = spacing;
                self.captions.push(text.bounds);
                let outline = Rect::sized(Point::default(), block.size)
                    .corners()
                    .map(|corner| text.origin + corner.turned(text.angle));
                let backing =
                    Item::shape(Path::polygon(outline), Some(Rgba::new(WHITE, 0.85)), None);
                self.items
                    .extend([(f64::INFINITY, backing), (f64::INFINITY, Item::Text(text))]);
            }
        }
    }
}
