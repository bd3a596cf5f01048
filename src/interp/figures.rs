//! The interpreter's figures: offering them to the host, and `h.Property` on their handles.

use std::any::TypeId;

use super::Interpreter;
use super::classes::class_of;
use crate::error::Result;
use crate::plot::{Figure, Graphics, Id, Occasion};
use crate::value::{Change, Subscript, Value, Values, change_variable};

impl Interpreter {
    pub fn graphics(&mut self) -> &mut Graphics {
        self.state()
    }

    fn existing_graphics(&self) -> Option<&Graphics> {
        self.library_state
            .get(&TypeId::of::<Graphics>())?
            .downcast_ref()
    }

    /// Hands a figure to the host if this occasion has not seen it as it now is.
    pub fn offer_figure(&mut self, id: Id, occasion: Occasion) -> Result<()> {
        if !self.graphics().take_news(id, occasion) {
            return Ok(());
        }
        let graphics = self
            .library_state
            .get(&TypeId::of::<Graphics>())
            .and_then(|state| state.downcast_ref());
        graphics.map_or(Ok(()), |graphics| {
            self.host.show_figure(Figure::new(graphics, id), occasion)
        })
    }

    fn offer_figures(&mut self, occasion: Occasion) -> Result<()> {
        let mut figures = self
            .existing_graphics()
            .map(|graphics| graphics[Id::ROOT].children.clone())
            .unwrap_or_default();
        figures.sort();
        figures
            .into_iter()
            .try_for_each(|figure| self.offer_figure(figure, occasion))
    }

    /// Shows the figures that have changed. For whoever is about to wait for the user.
    pub fn show_figures(&mut self) -> Result<()> {
        self.offer_figures(Occasion::View)
    }

    /// Shows the figures and lets the host keep them, at the end of a program.
    pub fn release_figures(&mut self) -> Result<()> {
        self.show_figures()
            .and_then(|()| self.offer_figures(Occasion::Discard))
    }

    /// The object whose property `value.name` means. Since figure handles are small whole numbers,
    /// those count only with the name of a real property.
    #[inline]
    fn property_owner(&self, value: &Value, name: &str) -> Option<Id> {
        let &Value::Num(handle) = value else {
            return None;
        };
        let object = self.existing_graphics()?.find(handle)?;
        (handle < 0.0 || object.kind.property(name).is_some()).then_some(object.id)
    }

    /// Appends `value.name`, which may be a field or a property of a graphics object.
    #[inline]
    pub(super) fn read_field(
        &mut self,
        value: &Value,
        name: &str,
        list: &mut Values,
    ) -> Result<()> {
        if let Some(class) = class_of(value) {
            return self.read_property(class, value, name, list);
        }
        match self.property_owner(value, name) {
            Some(id) => self
                .graphics()
                .get(id, name)
                .map(|property| list.push(property)),
            None => value.read_field(name, list),
        }
    }

    /// Makes a change whose path goes through a graphics handle. `None` if it does not.
    #[cold]
    pub(super) fn change_property(
        &mut self,
        mut value: Value,
        path: &[Subscript],
        new: Value,
    ) -> Option<Result<()>> {
        for (depth, subscript) in path.iter().enumerate() {
            if let Subscript::Field(name) = subscript
                && let Some(id) = self.property_owner(&value, name)
            {
                return Some(self.change_part_of_property(id, name, &path[depth + 1..], new));
            }
            let mut list = Values::new();
            value.read(subscript, &mut list).ok()?;
            value = list.pop().filter(|_| list.is_empty())?;
        }
        None
    }

    fn change_part_of_property(
        &mut self,
        id: Id,
        name: &str,
        path: &[Subscript],
        new: Value,
    ) -> Result<()> {
        if path.is_empty() {
            return self.graphics().set(id, name, new);
        }
        let old = self.graphics().get(id, name)?;
        self.change_property(old.clone(), path, new.clone())
            .unwrap_or_else(|| {
                let mut property = Some(old);
                change_variable(&mut property, path, Change::Store(new))?;
                self.graphics().set(id, name, property.unwrap_or_default())
            })
    }
}
