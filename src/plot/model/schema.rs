//! The kinds of objects and their properties.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::plot::color::{BLACK, COLOR_ORDER, INK, Rgb, WHITE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Root,
    Figure,
    Axes,
    Legend,
    Colorbar,
    Annotation,
    Text,
    Light,
    Line,
    Stair,
    Stem,
    ErrorBar,
    Scatter,
    Quiver,
    ConstantLine,
    Bar,
    Histogram,
    Area,
    Patch,
    Rectangle,
    Surface,
    Contour,
    Image,
}

/// What a property accepts, and its default.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    Number(f64),
    /// As many numbers as the default has.
    Numbers(&'static [f64]),
    /// A real array of any size, empty by default.
    Array,
    /// A real array that reads back as a row.
    Row,
    /// An increasing pair.
    Limits,
    /// One of these words; the first is the default.
    Choice(&'static str),
    /// A colour or one of the words. Without a default colour, the first word is the default.
    Color(Option<Rgb>, &'static str),
    /// A matrix of three columns.
    Palette,
    /// Text of any number of lines.
    Lines,
    /// A text object that is made when it is first asked for.
    Label,
    /// `auto` while the property of this name without `mode` is not set.
    Mode,
    /// Only the library sets it.
    ReadOnly,
    /// Kept but not drawn. The default is a number, a word, or `[]` if this is empty.
    Stored(&'static str),
}

use Rule::{Array, Choice, Color, Label, Limits, Lines, Mode, Number, Numbers, ReadOnly, Row};

pub type Property = (&'static str, Rule);

const ON: Rule = Choice("on off");
const OFF: Rule = Choice("off on");
const DASHES: Rule = Choice("- -- : -. none");
const INTERPRETER: Rule = Choice("tex none latex");

/// The names of the properties that axes have for each dimension.
pub struct AxisNames {
    pub lim: &'static str,
    pub limit_method: &'static str,
    pub scale: &'static str,
    pub dir: &'static str,
    pub tick: &'static str,
    pub tick_label: &'static str,
    pub rotation: &'static str,
    pub grid: &'static str,
    pub minor_grid: &'static str,
    pub minor_tick: &'static str,
    pub color: &'static str,
    pub label: &'static str,
    pub data: &'static str,
    properties: &'static [Property],
}

macro_rules! axis {
    ($x:literal: $($field:ident $suffix:literal $rule:expr),+) => {
        AxisNames {
            $($field: concat!($x, $suffix),)+
            data: concat!($x, "data"),
            properties: &[
                $((concat!($x, $suffix), $rule),)+
                (concat!($x, "limmode"), Mode),
                (concat!($x, "tickmode"), Mode),
                (concat!($x, "ticklabelmode"), Mode),
                (concat!($x, "colormode"), Mode),
            ],
        }
    };
    ($x:literal) => {
        axis!($x:
            lim "lim" Limits,
            limit_method "limitmethod" Choice("tickaligned tight padded"),
            scale "scale" Choice("linear log"),
            dir "dir" Choice("normal reverse"),
            tick "tick" Row,
            tick_label "ticklabel" Lines,
            rotation "ticklabelrotation" Number(0.0),
            grid "grid" OFF,
            minor_grid "minorgrid" OFF,
            minor_tick "minortick" OFF,
            color "color" Color(Some(INK), "none"),
            label "label" Label
        )
    };
}

pub const AXIS: [AxisNames; 3] = [axis!("x"), axis!("y"), axis!("z")];

const COMMON: &[Property] = &[
    ("visible", ON),
    ("handlevisibility", Choice("on off callback")),
    ("tag", Lines),
    ("displayname", Lines),
    ("userdata", Rule::Stored("")),
    ("type", ReadOnly),
    ("parent", Number(0.0)),
    ("children", Array),
];
const FONT: &[Property] = &[
    ("fontsize", Number(10.0)),
    ("fontweight", Choice("normal bold light demi")),
    ("fontangle", Choice("normal italic oblique")),
];
const PEN: &[Property] = &[("linestyle", DASHES), ("linewidth", Number(0.5))];
const PEN_COLOR: &[Property] = &[("color", Color(Some(BLACK), "none"))];
const MARKER: &[Property] = &[
    (
        "marker",
        Choice("none + o * . x | _ s square d diamond ^ v > < p pentagram h hexagram"),
    ),
    ("markersize", Number(6.0)),
    ("markeredgecolor", Color(None, "auto none flat")),
    ("markerfacecolor", Color(None, "none auto flat")),
];
const POINTS: &[Property] = &[("xdata", Row), ("ydata", Row), ("zdata", Row)];
const ARRAYS: &[Property] = &[("xdata", Array), ("ydata", Array), ("zdata", Array)];
const FACE: &[Property] = &[
    ("facecolor", Color(None, "flat none interp texturemap auto")),
    ("edgecolor", Color(Some(BLACK), "none flat interp")),
    ("facealpha", Number(1.0)),
    ("edgealpha", Number(1.0)),
];
const MAPPED: &[Property] = &[("cdata", Array), ("cdatamapping", Choice("scaled direct"))];
const LIT: &[Property] = &[
    ("facelighting", Choice("flat none gouraud phong")),
    ("ambientstrength", Number(0.3)),
    ("diffusestrength", Number(0.6)),
];
const BASED: &[Property] = &[("basevalue", Number(0.0))];
const CAPTION: &[Property] = &[
    ("string", Lines),
    ("interpreter", INTERPRETER),
    ("horizontalalignment", Choice("left center right")),
    (
        "verticalalignment",
        Choice("middle top cap baseline bottom"),
    ),
    ("backgroundcolor", Color(None, "none")),
    ("edgecolor", Color(None, "none")),
    ("margin", Number(3.0)),
];
const ROOT: &[Property] = &[
    ("currentfigure", Number(0.0)),
    ("screensize", Numbers(&[1.0, 1.0, 1920.0, 1080.0])),
];
const FIGURE: &[Property] = &[
    ("position", Numbers(&[300.0, 200.0, 560.0, 420.0])),
    (
        "units",
        Choice("pixels normalized inches centimeters points"),
    ),
    ("color", Color(Some(WHITE), "none")),
    ("colormap", Rule::Palette),
    ("currentaxes", Number(0.0)),
    ("name", Lines),
    ("number", ReadOnly),
    ("paperposition", Numbers(&[1.342, 3.319, 5.816, 4.362])),
    ("paperpositionmode", Mode),
    ("paperunits", Choice("inches centimeters points normalized")),
    ("paperorientation", Choice("portrait landscape")),
];
const AXES: &[Property] = &[
    ("nextplot", Choice("replace add replacechildren")),
    ("colororder", Rule::Palette),
    ("colororderindex", Number(1.0)),
    ("title", Label),
    ("view", Numbers(&[0.0, 90.0])),
    ("box", OFF),
    ("color", Color(Some(WHITE), "none")),
    ("position", Numbers(&[0.13, 0.11, 0.775, 0.815])),
    ("outerposition", Numbers(&[0.0, 0.0, 1.0, 1.0])),
    (
        "units",
        Choice("normalized pixels inches centimeters points"),
    ),
    ("clim", Limits),
    ("climmode", Mode),
    ("colormap", Rule::Palette),
    ("dataaspectratio", Numbers(&[1.0; 3])),
    ("dataaspectratiomode", Mode),
    ("plotboxaspectratio", Numbers(&[1.0; 3])),
    ("plotboxaspectratiomode", Mode),
    ("linewidth", Number(0.5)),
    ("layer", Choice("bottom top")),
    ("tickdir", Choice("in out both")),
    ("ticklength", Numbers(&[0.01, 0.025])),
    ("ticklabelinterpreter", INTERPRETER),
    ("gridcolor", Color(Some(INK), "none")),
    ("gridalpha", Number(0.15)),
    ("gridlinestyle", DASHES),
    ("minorgridcolor", Color(Some([0.1; 3]), "none")),
    ("minorgridalpha", Number(0.25)),
    ("minorgridlinestyle", Choice(": - -- -. none")),
    ("xaxislocation", Choice("bottom top origin")),
    ("yaxislocation", Choice("left right origin")),
    ("labelfontsizemultiplier", Number(1.1)),
    ("titlefontsizemultiplier", Number(1.1)),
    ("titlefontweight", Choice("bold normal")),
    ("coordinates", Choice("cartesian polar")),
    ("rtick", Row),
    ("legend", ReadOnly),
    ("colorbar", ReadOnly),
    ("twin", ReadOnly),
];
const LEGEND_LOCATIONS: &str = "northeast north south east west northwest southeast southwest \
    best northoutside southoutside eastoutside westoutside northeastoutside northwestoutside \
    southeastoutside southwestoutside bestoutside none";
const LEGEND: &[Property] = &[
    ("string", Lines),
    ("location", Choice(LEGEND_LOCATIONS)),
    ("position", Numbers(&[0.0; 4])),
    ("orientation", Choice("vertical horizontal")),
    ("numcolumns", Number(1.0)),
    ("box", ON),
    ("color", Color(Some(WHITE), "none")),
    ("edgecolor", Color(Some(INK), "none")),
    ("textcolor", Color(Some(BLACK), "none")),
    ("interpreter", INTERPRETER),
    ("autoupdate", ON),
    ("title", Label),
    ("entries", ReadOnly),
];
const COLORBAR: &[Property] = &[
    (
        "location",
        Choice("eastoutside westoutside northoutside southoutside east west north south"),
    ),
    ("position", Numbers(&[0.0; 4])),
    ("title", Label),
    ("ticklabelinterpreter", INTERPRETER),
];
const ANNOTATION: &[Property] = &[
    ("shape", ReadOnly),
    ("position", Numbers(&[0.3, 0.3, 0.1, 0.1])),
    ("facecolor", Color(None, "none")),
    ("facealpha", Number(1.0)),
    ("headlength", Number(10.0)),
    ("fitboxtotext", ON),
];
const TEXT: &[Property] = &[
    ("position", Array),
    (
        "units",
        Choice("data normalized pixels inches centimeters points"),
    ),
    ("rotation", Number(0.0)),
];
const LIGHT: &[Property] = &[
    ("position", Numbers(&[1.0, 0.0, 1.0])),
    ("color", Color(Some(WHITE), "")),
];
const ERROR_BAR: &[Property] = &[
    ("ldata", Array),
    ("udata", Array),
    ("xldata", Array),
    ("xudata", Array),
    ("capsize", Number(6.0)),
];
const SCATTER: &[Property] = &[
    ("sizedata", Array),
    ("markerfacealpha", Number(1.0)),
    ("markeredgealpha", Number(1.0)),
];
const QUIVER: &[Property] = &[
    ("udata", Array),
    ("vdata", Array),
    ("wdata", Array),
    ("autoscale", ON),
    ("autoscalefactor", Number(0.9)),
    ("showarrowhead", ON),
    ("maxheadsize", Number(0.2)),
];
const CONSTANT_LINE: &[Property] = &[
    ("value", Number(0.0)),
    ("interceptaxis", Choice("x y")),
    ("label", Lines),
    ("interpreter", INTERPRETER),
    ("alpha", Number(0.7)),
];
/// A series that shares its place with others: how many there are, and what lies under it.
const GROUPED: &[Property] = &[("group", ReadOnly), ("stackedon", ReadOnly)];
const BAR: &[Property] = &[("barwidth", Number(0.8)), ("horizontal", OFF)];
const HISTOGRAM: &[Property] = &[
    ("data", ReadOnly),
    ("values", ReadOnly),
    ("bincounts", ReadOnly),
    ("binedges", ReadOnly),
    ("numbins", ReadOnly),
    ("binwidth", ReadOnly),
    ("binlimits", ReadOnly),
    ("normalization", ReadOnly),
    ("orientation", Choice("vertical horizontal")),
    ("displaystyle", Choice("bar stairs")),
];
const PATCH: &[Property] = &[
    ("faces", Array),
    ("vertices", Array),
    ("facevertexcdata", Array),
];
const RECTANGLE: &[Property] = &[
    ("position", Numbers(&[0.0, 0.0, 1.0, 1.0])),
    ("curvature", Row),
    ("facecolor", Color(None, "none")),
];
const CONTOUR: &[Property] = &[
    ("levellist", Row),
    ("contourmatrix", ReadOnly),
    ("fill", OFF),
    ("linecolor", Color(None, "auto none flat")),
    ("showtext", OFF),
    ("labelcolor", Color(Some(INK), "")),
    ("textlist", Row),
    ("labelspacing", Number(144.0)),
    ("zlevel", Number(0.0)),
    ("zlevelmode", Choice("none auto manual")),
];
const IMAGE: &[Property] = &[
    ("cdatamapping", Choice("direct scaled")),
    ("alphadata", Array),
];
const SERIES_COLOR: &[Property] = &[("color", Color(Some(COLOR_ORDER[0]), "none"))];

/// Real properties that have no effect on the picture, as `name` or `name=default`.
const STORED_BY_ALL: &str = "beingdeleted=off busyaction=queue buttondownfcn clipping=on \
    contextmenu createfcn deletefcn hittest=on interruptible=on pickableparts=visible selected=off \
    selectionhighlight=on uicontextmenu";
const STORED_FONT: &str = "fontname=* fontsmoothing=on fontunits=points";
const STORED_SERIES: &str = "linejoin=round linesmoothing=on erasemode=normal markerindices \
    xdatasource ydatasource zdatasource cdatasource showbaseline=on barlayout=grouped \
    labelhorizontalalignment=right labelverticalalignment=top labelorientation=aligned \
    baseline hittestarea=off ldatasource udatasource vdatasource wdatasource sizedatasource";
const STORED_FACES: &str = "alphadata=1 alphadatamapping=scaled backfacelighting=reverselit \
    edgelighting=none facenormals facevertexalphadata meshstyle=both specularcolorreflectance=1 \
    specularexponent=10 specularstrength=0.9 vertexnormals facenormalsmode=auto \
    vertexnormalsmode=auto";
const STORED_ROOT: &str = "callbackobject fixedwidthfontname=Courier monitorpositions \
    pointerlocation screendepth=24 screenpixelsperinch=96 showhiddenhandles=off units=pixels \
    pointerwindow=0";
const STORED_FIGURE: &str = "alphamap closerequestfcn=closereq currentcharacter currentobject \
    currentpoint dockcontrols=on doublebuffer=on filename graphicssmoothing=on innerposition \
    integerhandle=on inverthardcopy=on keypressfcn keyreleasefcn menubar=figure nextplot=add \
    numbertitle=on outerposition papersize papertype=usletter pointer=arrow renderer=opengl \
    renderermode=auto resize=on resizefcn selectiontype=normal sizechangedfcn toolbar=auto \
    windowbuttondownfcn windowbuttonmotionfcn windowbuttonupfcn windowkeypressfcn \
    windowkeyreleasefcn windowscrollwheelfcn windowstate=normal windowstyle=normal \
    pointershapecdata pointershapehotspot";
const STORED_AXES: &str = "activepositionproperty=outerposition alim alimmode=auto alphamap \
    ambientlightcolor boxstyle=back cameraposition camerapositionmode=auto cameratarget \
    cameratargetmode=auto cameraupvector cameraupvectormode=auto cameraviewangle=6.6086 \
    cameraviewanglemode=auto clippingstyle=3dbox colorscale=linear currentpoint drawmode=normal \
    fontsizemode=auto gridalphamode=auto gridcolormode=auto linestyleorder=- linestyleorderindex=1 \
    looseinset positionconstraint=outerposition projection=orthographic sortmethod=depth \
    tickdirmode=auto tightinset alphascale=linear minorgridalphamode=auto minorgridcolormode=auto \
    mousewheelzoom=0.5 nextseriesindex=1 interactions toolbar";
const STORED_KEYS: &str = "units=normalized textposition=right itemtokensize linewidth=0.5 \
    tickdir=in axislocation=out box=on";
const STORED_ANNOTATION: &str = "headstyle=vback2 headwidth=10 textcolor units=normalized";
const STORED_CONTOUR: &str = "levellistmode=auto levelstep levelstepmode=auto textlistmode=auto \
    textstep textstepmode=auto";

impl Kind {
    #[rustfmt::skip]
    pub const ALL: [Kind; 23] = {
        use Kind::*;
        [
            Root, Figure, Axes, Legend, Colorbar, Annotation, Text, Light, Line, Stair, Stem, ErrorBar,
            Scatter, Quiver, ConstantLine, Bar, Histogram, Area, Patch, Rectangle, Surface, Contour, Image,
        ]
    };

    pub fn name(self) -> String {
        format!("{self:?}").to_ascii_lowercase()
    }

    /// As `get (h, "type")` gives it. Octave builds many series out of simpler objects.
    pub fn type_name(self) -> String {
        use Kind::*;
        match self {
            Stair | Stem | ErrorBar | Quiver | Bar | Area | Rectangle | Contour | Annotation => {
                "hggroup".into()
            }
            _ => self.name(),
        }
    }

    /// Whether it is drawn inside axes, as opposed to being axes or an attachment of them.
    pub fn is_content(self) -> bool {
        self as u8 >= Kind::Text as u8
    }

    /// Groups of properties. Where two have a name, the first counts.
    fn groups(self) -> &'static [&'static [Property]] {
        const X: &[Property] = AXIS[0].properties;
        const Y: &[Property] = AXIS[1].properties;
        const Z: &[Property] = AXIS[2].properties;
        match self {
            Kind::Root => &[ROOT, COMMON],
            Kind::Figure => &[FIGURE, COMMON],
            Kind::Axes => &[AXES, X, Y, Z, FONT, COMMON],
            Kind::Legend => &[LEGEND, &[("fontsize", Number(9.0))], FONT, COMMON],
            Kind::Colorbar => &[COLORBAR, Y, FONT, COMMON],
            Kind::Annotation => &[ANNOTATION, CAPTION, PEN_COLOR, PEN, FONT, COMMON],
            Kind::Text => &[TEXT, CAPTION, PEN_COLOR, FONT, PEN, COMMON],
            Kind::Light => &[LIGHT, COMMON],
            Kind::Line | Kind::Stair => &[POINTS, PEN_COLOR, PEN, MARKER, COMMON],
            Kind::Stem => &[ARRAYS, SERIES_COLOR, PEN, MARKER, BASED, COMMON],
            Kind::ErrorBar => &[ARRAYS, ERROR_BAR, SERIES_COLOR, PEN, MARKER, COMMON],
            Kind::Scatter => &[ARRAYS, SCATTER, MAPPED, MARKER, PEN, COMMON],
            Kind::Quiver => &[ARRAYS, QUIVER, SERIES_COLOR, PEN, MARKER, COMMON],
            Kind::ConstantLine => &[CONSTANT_LINE, PEN_COLOR, PEN, FONT, COMMON],
            Kind::Bar => &[ARRAYS, BAR, GROUPED, FACE, MAPPED, PEN, BASED, COMMON],
            Kind::Histogram => &[HISTOGRAM, FACE, PEN, COMMON],
            Kind::Area => &[POINTS, GROUPED, FACE, PEN, BASED, COMMON],
            Kind::Patch => &[ARRAYS, PATCH, FACE, MAPPED, LIT, PEN, MARKER, COMMON],
            Kind::Rectangle => &[RECTANGLE, FACE, PEN, COMMON],
            Kind::Surface => &[ARRAYS, FACE, MAPPED, LIT, PEN, MARKER, COMMON],
            Kind::Contour => &[ARRAYS, CONTOUR, PEN, FONT, COMMON],
            Kind::Image => &[IMAGE, POINTS, MAPPED, COMMON],
        }
    }

    fn stored_groups(self) -> &'static [&'static str] {
        match self {
            Kind::Root => &[STORED_ROOT],
            Kind::Figure => &[STORED_FIGURE],
            Kind::Axes => &[STORED_AXES, STORED_FONT],
            Kind::Legend | Kind::Colorbar => &[STORED_KEYS, STORED_FONT],
            Kind::Annotation => &[STORED_ANNOTATION, STORED_FONT],
            Kind::Text => &[STORED_FONT, "editing=off"],
            Kind::Light => &["style=infinite"],
            Kind::Patch | Kind::Surface | Kind::Image => &[STORED_FACES, STORED_SERIES],
            Kind::Contour => &[STORED_CONTOUR, STORED_SERIES],
            _ => &[STORED_SERIES],
        }
    }

    pub fn properties(self) -> impl Iterator<Item = Property> {
        let lists = self.stored_groups().iter().chain(&[STORED_BY_ALL]);
        let stored = lists.flat_map(|list| list.split_whitespace()).map(|entry| {
            let (name, default) = entry.split_once('=').unwrap_or((entry, ""));
            (name, Rule::Stored(default))
        });
        self.groups()
            .iter()
            .copied()
            .flatten()
            .copied()
            .chain(stored)
    }

    /// The property with exactly this name.
    pub fn declared(self, name: &str) -> Option<Property> {
        type Table = FxHashMap<&'static str, Rule>;
        static TABLES: [OnceLock<Table>; Kind::ALL.len()] = [const { OnceLock::new() }; _];
        // Of two declarations the first counts.
        let table = TABLES[self as usize].get_or_init(|| {
            let all: Vec<Property> = self.properties().collect();
            all.into_iter().rev().collect()
        });
        table.get_key_value(name).map(|(&name, &rule)| (name, rule))
    }

    /// The property that a name in any case, an alias or an unambiguous beginning stands for.
    pub fn property(self, name: &str) -> Option<Property> {
        self.declared(name)
            .or_else(|| {
                let name = name.to_ascii_lowercase();
                if let Some(found) = self
                    .declared(&name)
                    .or_else(|| self.declared(self.alias(&name)?))
                {
                    return Some(found);
                }
                let mut begun = self
                    .properties()
                    .filter(|(known, _)| known.starts_with(&name));
                let first = begun.next()?;
                begun.all(|(other, _)| other == first.0).then_some(first)
            })
            .or_else(|| {
                // In Octave these are axes, so programs set any property of axes on them.
                let is_axes = matches!(self, Kind::Legend | Kind::Colorbar);
                let (name, _) = is_axes.then(|| Kind::Axes.property(name))??;
                Some((name, Rule::Stored("")))
            })
    }

    fn alias(self, name: &str) -> Option<&'static str> {
        Some(match (self, name) {
            (Kind::Axes, "innerposition") => "position",
            (Kind::Axes, "xticklabels") => "xticklabel",
            (Kind::Axes, "yticklabels") => "yticklabel",
            (Kind::Axes, "zticklabels") => "zticklabel",
            (Kind::Colorbar, "ticks" | "xtick") => "ytick",
            (Kind::Colorbar, "ticklabels" | "xticklabel") => "yticklabel",
            (Kind::Colorbar, "label" | "xlabel") => "ylabel",
            (Kind::Colorbar, "limits" | "xlim") => "ylim",
            (Kind::Colorbar, "direction") => "ydir",
            (Kind::Colorbar, "tickdirection") => "tickdir",
            (Kind::Colorbar, "limitsmode") => "ylimmode",
            (Kind::Colorbar, "color" | "xcolor") => "ycolor",
            (Kind::Contour, "color" | "edgecolor") => "linecolor",
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Kind, Rule};

    #[test]
    fn the_manual_lists_what_is_not_drawn() {
        let manual = include_str!("../../../docs/plotting.md");
        for (name, rule) in Kind::ALL.into_iter().flat_map(Kind::properties) {
            let listed = manual.contains(&format!("`{name}`"));
            assert!(listed || !matches!(rule, Rule::Stored(_)), "{name}");
        }
    }
}
