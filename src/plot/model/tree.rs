//! The tree of graphics objects.

use rustc_hash::FxHashMap;

use super::object::{Id, Object};
use super::schema::Kind;
use crate::value::Value;

/// Why a figure is offered to whoever shows figures. Each occasion sees each state of it once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// The program waits, asks for a redraw or ends.
    View,
    /// The figure is about to be cleared, replaced or closed, or the program ends.
    Discard,
}

/// What has happened to a figure since it last changed.
#[derive(Clone, Copy, Debug, Default)]
struct News {
    offered: [bool; 2],
    printed: bool,
}

#[derive(Debug)]
pub struct Graphics {
    objects: FxHashMap<Id, Object>,
    last_id: i64,
    news: FxHashMap<Id, News>,
    /// Values for new objects in the root or a figure, from `set (0, "DefaultAxesFontSize", 14)`.
    pub(in crate::plot) defaults: Vec<(Id, Kind, &'static str, Value)>,
}

impl Default for Graphics {
    fn default() -> Graphics {
        let root = Object::new(Id::ROOT, Kind::Root, Id::ROOT);
        Graphics {
            objects: FxHashMap::from_iter([(Id::ROOT, root)]),
            last_id: 0,
            news: FxHashMap::default(),
            defaults: Vec::new(),
        }
    }
}

impl std::ops::Index<Id> for Graphics {
    type Output = Object;

    fn index(&self, id: Id) -> &Object {
        &self.objects[&id]
    }
}

impl Graphics {
    pub fn find(&self, handle: f64) -> Option<&Object> {
        self.objects.get(&Id::from_handle(handle)?)
    }

    /// The living object that a property refers to.
    pub fn linked(&self, object: &Object, name: &str) -> Option<&Object> {
        self.objects.get(&object.link(name)?)
    }

    pub fn children(&self, id: Id) -> impl DoubleEndedIterator<Item = &Object> {
        self[id].children.iter().map(|&child| &self[child])
    }

    /// The object itself or the nearest of this kind above it.
    pub fn ancestor(&self, mut id: Id, kind: Kind) -> Option<Id> {
        while self[id].kind != kind {
            id = Some(self[id].parent).filter(|_| id != Id::ROOT)?;
        }
        Some(id)
    }

    /// An object to change. Its figure counts as changed.
    pub fn edit(&mut self, id: Id) -> &mut Object {
        if let Some(figure) = self.ancestor(id, Kind::Figure) {
            self.news.insert(figure, News::default());
        }
        self.quietly(id)
    }

    /// An object for a change that does not show.
    pub fn quietly(&mut self, id: Id) -> &mut Object {
        self.objects
            .get_mut(&id)
            .expect("ids are checked when they arrive")
    }

    pub fn add(&mut self, parent: Id, kind: Kind) -> Id {
        self.last_id -= 1;
        self.insert(Id(self.last_id), parent, kind)
    }

    /// A figure with this unused number, or else the lowest unused one.
    pub fn add_figure(&mut self, number: Option<u32>) -> Id {
        let unused = || (1..).find(|&n| !self.objects.contains_key(&Id(n)));
        let number = number.map(i64::from).or_else(unused).unwrap_or(1);
        self.insert(Id(number), Id::ROOT, Kind::Figure)
    }

    fn insert(&mut self, id: Id, parent: Id, kind: Kind) -> Id {
        self.objects.insert(id, Object::new(id, kind, parent));
        self.edit(parent).children.push(id);
        self.apply_defaults(id);
        id
    }

    fn apply_defaults(&mut self, id: Id) {
        let (kind, figure) = (self[id].kind, self.ancestor(id, Kind::Figure));
        for (holder, for_kind, name, value) in self.defaults.clone() {
            if for_kind == kind && (holder == Id::ROOT || Some(holder) == figure) {
                self.quietly(id).put(name, value);
            }
        }
    }

    /// Gives an object its default properties, except for some.
    pub fn reset(&mut self, id: Id, kept: &[&str]) {
        let mut values = std::mem::take(&mut self.edit(id).values);
        values.retain(|(name, _)| kept.contains(name));
        self.apply_defaults(id);
        values
            .into_iter()
            .for_each(|(name, value)| self.quietly(id).put(name, value));
    }

    /// Deletes an object other than the root, and all below it.
    pub fn remove(&mut self, id: Id) {
        if let Some(parent) = self.objects.get(&id).map(|object| object.parent) {
            self.edit(parent).children.retain(|&child| child != id);
            self.forget(id);
        }
    }

    pub fn remove_children(&mut self, id: Id, doomed: impl Fn(&Object) -> bool) {
        let (gone, kept): (Vec<Id>, _) = self[id]
            .children
            .iter()
            .partition(|&&child| doomed(&self[child]));
        self.edit(id).children = kept;
        gone.into_iter().for_each(|child| self.forget(child));
    }

    fn forget(&mut self, id: Id) {
        let Some(object) = self.objects.remove(&id) else {
            return;
        };
        if object.kind == Kind::Figure {
            self.news.remove(&id);
            self.defaults.retain(|(holder, ..)| *holder != id);
        }
        object
            .children
            .into_iter()
            .for_each(|child| self.forget(child));
    }

    /// The root's children are in the order in which they were last current.
    pub fn current_figure(&self) -> Option<Id> {
        let mut figures = self
            .children(Id::ROOT)
            .filter(|figure| figure.is_on("handlevisibility"));
        figures.next_back().map(|figure| figure.id)
    }

    pub fn current_axes(&self, figure: Id) -> Option<Id> {
        let newest = || {
            self.children(figure)
                .rfind(|child| child.kind == Kind::Axes)
        };
        self.linked(&self[figure], "currentaxes")
            .or_else(newest)
            .map(|axes| axes.id)
    }

    /// Makes a figure, or axes and their figure, current.
    pub fn select(&mut self, id: Id) {
        let Some(figure) = self.ancestor(id, Kind::Figure) else {
            return;
        };
        if self[id].kind == Kind::Axes {
            self.quietly(figure).put("currentaxes", id);
        }
        let figures = &mut self.quietly(Id::ROOT).children;
        figures.retain(|&other| other != figure);
        figures.push(figure);
    }

    /// Whether anything has been drawn in a figure or in axes.
    pub fn has_content(&self, id: Id) -> bool {
        self.children(id).any(|child| match child.kind {
            Kind::Axes => self.has_content(child.id),
            Kind::Text => child.is_on("handlevisibility"),
            kind => kind.is_content() || kind == Kind::Annotation,
        })
    }

    /// Whether a figure has something that this occasion has not seen. Now it has seen it.
    pub fn take_news(&mut self, figure: Id, occasion: Occasion) -> bool {
        let offered = &mut self.news.entry(figure).or_default().offered[occasion as usize];
        !std::mem::replace(offered, true) && self.has_content(figure)
    }

    pub fn mark_unseen(&mut self, figure: Id) {
        self.news.entry(figure).or_default().offered[Occasion::View as usize] = false;
    }

    pub fn mark_printed(&mut self, figure: Id) {
        self.news.entry(figure).or_default().printed = true;
    }

    pub fn is_printed(&self, figure: Id) -> bool {
        self.news.get(&figure).is_some_and(|news| news.printed)
    }
}
