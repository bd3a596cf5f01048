//! Putting together all that is written in and around axes.

use super::frame::{Decor, Frame, GAP};
use super::{annotation, clip, colorbar, legend, walls};
use crate::plot::model::{Kind, Object};
use crate::plot::scene::point;
use crate::plot::text::Block;

impl Frame<'_> {
    fn write_texts(&self, decor: &mut Decor) {
        let labels = ["title", "xlabel", "ylabel", "zlabel"].map(|name| self.axes.link(name));
        for object in self.contents.series.iter().map(|series| series.object) {
            if object.kind == Kind::Text
                && !labels.contains(&Some(object.id))
                && let Some(at) = self.text_anchor(object)
            {
                let style = self.style(object, "color", "interpreter", 1.0);
                let (backing, text) =
                    annotation::caption(object, style, at, object.number("rotation"));
                decor.front.extend(backing);
                decor.write(text);
            } else if object.kind == Kind::ConstantLine {
                self.write_line_label(decor, object);
            }
        }
    }

    fn write_line_label(&self, decor: &mut Decor, line: &Object) {
        let dim = usize::from(line.word("interceptaxis") == "y");
        let mut end = [1.0, 1.0, 0.0];
        end[dim] = self.contents.scales[dim].unit(line.number("value"));
        if clip::is_inside(end) {
            let block = Block::new(
                &line.lines("label"),
                self.style(line, "color", "interpreter", 0.9),
                1.0,
            );
            // The label lies on the side of the line that has more room.
            let is_before = (end[dim] > 0.8) == (dim == 0);
            let angle = if dim == 0 { 90.0 } else { 0.0 };
            let offset = point(-GAP, if is_before { -2.0 } else { 2.0 }).turned(angle);
            decor.write(block.place(
                self.view.place(end) + offset,
                point(1.0, is_before.into()),
                angle,
            ));
        }
    }

    pub fn decor(&self) -> Decor {
        let mut decor = Decor {
            back: Vec::new(),
            front: Vec::new(),
            bounds: self.view.bounds,
        };
        if self.axes.is_on("visible") {
            walls::draw(self, &mut decor);
        }
        self.write_texts(&mut decor);
        colorbar::draw(self, &mut decor);
        legend::outside(self, &mut decor);
        if let Some(title) = self.label(self.axes, "title", self.cell.size().x) {
            let at = point(
                self.view.bounds.at(0.5, 0.0).x,
                decor.bounds.min.y.min(self.view.bounds.min.y - 4.0) - 2.0,
            );
            self.write_label(&mut decor, title, at, point(0.0, -1.0), 0.0);
        }
        decor
    }
}
