//! Titles, labels, free text, legends and annotations.

use super::args::{Args, Pairs, pairs, row};
use super::figures::chosen_figure;
use super::handles::objects;
use super::target::{add, apply, attachment, chosen_axes, current_figure, handles, new_legend};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest};
use crate::plot::{Id, Kind, text_lines};
use crate::value::Value;
use crate::{bail, builtins, ensure};

/// Takes the labels of a legend, and leaves its property pairs.
fn legend_labels(args: &mut Args) -> Result<Vec<String>> {
    const OPTIONS: &str = "location orientation fontsize fontname fontweight fontangle interpreter numcolumns box \
        color textcolor edgecolor position autoupdate textposition units linewidth visible";
    let starts_pairs = |args: &Args| {
        let name = args.rest[0].as_str().unwrap_or_default();
        // A label may happen to be a property's name, such as "Position", if no suitable value follows.
        let is_known = OPTIONS
            .split_whitespace()
            .any(|option| option.eq_ignore_ascii_case(&name));
        is_known
            && args.rest.get(1).is_some_and(|value| {
                name.eq_ignore_ascii_case("location") || Kind::Legend.accepts(&name, value)
            })
    };
    let mut labels = Vec::new();
    while !args.rest.is_empty() && !starts_pairs(args) {
        let Some(next) = args
            .rest
            .pop_front_if(|next| next.is_char() || next.is_cell() || next.is_empty())
        else {
            break;
        };
        let lines =
            text_lines(&next).ok_or_else(|| Error::new("legend: labels must be strings"))?;
        labels.extend(if lines.is_empty() && !next.is_cell() {
            vec![String::new()]
        } else {
            lines
        });
    }
    Ok(labels)
}

/// The legend of axes, made from the names of their series if there is none.
fn default_legend(call: &mut Call, axes: Id) -> Id {
    attachment(call, axes, "legend").unwrap_or_else(|| {
        let graphics = call.graphics();
        let series = graphics.legend_candidates(axes);
        let is_unnamed = series
            .iter()
            .all(|series| series.lines("displayname").is_empty());
        let ids: Vec<Id> = series.iter().map(|series| series.id).collect();
        for (k, &id) in ids.iter().enumerate().filter(|_| is_unnamed) {
            graphics
                .edit(id)
                .put("displayname", format!("data{}", k + 1));
        }
        new_legend(call, axes, &ids)
    })
}

builtins!(
    /// H = title (TEXT, PROPERTY, VALUE, ...)
    /// H = xlabel (TEXT, ...)
    /// H = ylabel (AXES, TEXT, ...)
    ///
    /// Set the title or an axis label of axes or of a colour bar. The text may have TeX markup,
    /// as in '\theta_0' and 'x^2', and a cell array gives several lines.
    /// >> get (title ("Cost"), "string")
    /// ans = Cost
    #[names("title", "xlabel", "ylabel", "zlabel")]
    fn title(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let owner = args
            .handle(call, &[Kind::Colorbar, Kind::Legend])
            .unwrap_or_else(|| chosen_axes(call, &args));
        let text = args.rest.pop_front().ok_or_else(Error::usage)?;
        let label = call.graphics().get(owner, args.name)?;
        let label = objects(call, &label)?;
        apply(
            call,
            label[0],
            pairs!["string" => text].then(&args.pairs()?),
        )?;
        Ok(handles(call, &label))
    }

    /// H = sgtitle (TEXT, PROPERTY, VALUE, ...)
    ///
    /// Set a title above all the subplots of a figure.
    /// >> get (sgtitle ("Results"), "string")
    /// ans = Results
    fn sgtitle(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let figure = if args.rest.len() > 1 {
            chosen_figure(call, &mut args)
        } else {
            current_figure(call)
        };
        let text = args.rest.pop_front().ok_or_else(Error::usage)?;
        call.graphics()
            .remove_children(figure, |child| child.kind == Kind::Text);
        let setup = pairs!["string" => text, "fontsize" => 13.0, "fontweight" => "bold", "handlevisibility" => "off"];
        let title = add(call, figure, Kind::Text, setup.then(&args.pairs()?))?;
        Ok(handles(call, &[title]))
    }

    /// H = text (X, Y, TEXT, PROPERTY, VALUE, ...)
    /// H = text (X, Y, Z, TEXT, ...)
    ///
    /// Write text at points of the axes: one line for each point, or the same text at all.
    /// >> numel (text ([0.2, 0.6], [0.5, 0.5], {"left", "right"}))
    /// ans = 2
    fn text(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (axes, mut coordinates) = (chosen_axes(call, &args), args.arrays()?);
        let string = match coordinates.len() {
            0 => Value::from(""),
            3 | 4 if args.rest.len().is_multiple_of(2) => {
                coordinates.pop().ok_or_else(Error::usage)?.into()
            }
            2 | 3 => args.rest.pop_front().ok_or_else(Error::usage)?,
            _ => return Err(Error::usage()),
        };
        let (count, pairs) = (
            coordinates
                .iter()
                .map(|along| along.len())
                .max()
                .unwrap_or(1),
            args.pairs()?,
        );
        ensure!(
            coordinates
                .iter()
                .all(|along| along.len() == count || along.len() == 1),
            "text: number of points must match"
        );
        let lines = text_lines(&string).filter(|lines| count > 1 && lines.len() == count);
        let one = |k: usize| {
            let position = [0, 1, 2].map(|dim| {
                coordinates
                    .get(dim)
                    .map_or(0.0, |along| along[k.min(along.len() - 1)])
            });
            let own = lines
                .as_ref()
                .map_or_else(|| string.clone(), |lines| lines[k].as_str().into());
            add(
                call,
                axes,
                Kind::Text,
                pairs!["position" => row(&position), "string" => own].then(&pairs),
            )
        };
        let texts = (0..count).map(one).collect::<Result<Vec<_>>>()?;
        Ok(handles(call, &texts))
    }

    /// H = legend (LABEL, ...)
    /// H = legend (SERIES, LABELS)
    /// H = legend (..., "location", WHERE, PROPERTY, VALUE, ...)
    /// legend show | hide | toggle | off | boxon | boxoff
    ///
    /// Name the series of the axes. WHERE is a compass point such as "northwest", with "outside"
    /// appended for a place beside the axes. By default the legend goes where it hides least.
    /// >> plot ([1, 2; 3, 4]); get (legend ("a", "b"), "string"){2}
    /// ans = b
    fn legend(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let owner = args
            .handle(call, &[Kind::Legend])
            .map(|legend| call.graphics()[legend].parent);
        let chosen = args
            .numeric()
            .map(|series| objects(call, &series))
            .transpose()?;
        let of_series = chosen
            .iter()
            .flatten()
            .next()
            .and_then(|&first| call.graphics().ancestor(first, Kind::Axes));
        let mut axes = owner
            .or(args.axes)
            .or(of_series)
            .unwrap_or_else(|| chosen_axes(call, &args));
        // Twins share one legend.
        axes = attachment(call, axes, "twin").map_or(axes, |twin| twin.max(axes));
        let command = if args.rest.len() == 1 {
            args.flag("show on hide toggle off boxon boxoff left right")
        } else {
            None
        };
        let (labels, mut pairs) = (legend_labels(&mut args)?, Pairs::default());
        if let Some(place) = args.numeric().and_then(|place| place.as_f64()) {
            const OLD_PLACES: [&str; 6] = [
                "northeastoutside",
                "best",
                "northeast",
                "northwest",
                "southwest",
                "southeast",
            ];
            pairs.add(
                "location",
                *OLD_PLACES
                    .get((place + 1.0) as usize)
                    .ok_or_else(Error::usage)?,
            );
        }
        let existing = attachment(call, axes, "legend");
        match command {
            Some("off") => {
                existing
                    .into_iter()
                    .for_each(|legend| call.graphics().remove(legend));
                return Ok(handles(call, &[]));
            }
            Some("toggle") => pairs.add(
                "visible",
                existing.is_none_or(|legend| !call.graphics()[legend].is_on("visible")),
            ),
            Some(word @ ("show" | "on" | "hide")) => pairs.add("visible", word != "hide"),
            Some(word @ ("boxon" | "boxoff")) => pairs.add("box", word == "boxon"),
            Some(side) => pairs.add("textposition", side),
            None => {}
        }
        if chosen.is_some() || !labels.is_empty() {
            let mut entries = chosen.unwrap_or_else(|| {
                call.graphics()
                    .legend_candidates(axes)
                    .iter()
                    .map(|series| series.id)
                    .collect()
            });
            if labels.len() > entries.len() {
                call.warn(
                    "Octave:legend:extra-labels",
                    "legend: ignoring extra labels",
                )?;
            } else if !labels.is_empty() {
                entries.truncate(labels.len());
            }
            entries
                .iter()
                .zip(labels)
                .for_each(|(&entry, label)| call.graphics().edit(entry).put("displayname", label));
            new_legend(call, axes, &entries);
        }
        let legend = default_legend(call, axes);
        apply(call, legend, pairs.then(&args.pairs()?))?;
        Ok(handles(call, &[legend]))
    }

    /// H = annotation ("line" | "arrow" | "doublearrow" | "textarrow", [X1, X2], [Y1, Y2], ...)
    /// H = annotation ("textbox" | "rectangle" | "ellipse", [LEFT, BOTTOM, WIDTH, HEIGHT], ...)
    ///
    /// Draw on the figure itself, in shares of its width and height. Property pairs may follow.
    /// >> h = annotation ("textarrow", [0.3, 0.5], [0.6, 0.5], "string", "here"); get (h, "string")
    /// ans = here
    fn annotation(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let figure = chosen_figure(call, &mut args);
        let Some(shape) = args.flag("line arrow doublearrow textarrow textbox rectangle ellipse")
        else {
            bail!(
                "annotation: TYPE must be line, arrow, doublearrow, textarrow, textbox, rectangle or ellipse"
            );
        };
        let mut setup = pairs!["edgecolor" => "k", "verticalalignment" => "top"];
        match &args.arrays()?[..] {
            [] => {}
            [position] => setup.add("position", position.clone()),
            [x, y] if x.len() == 2 && y.len() == 2 => {
                setup.add("position", row(&[x[0], y[0], x[1] - x[0], y[1] - y[0]]))
            }
            _ => return Err(Error::usage()),
        }
        let note = add(call, figure, Kind::Annotation, setup.then(&args.pairs()?))?;
        call.graphics().edit(note).put("shape", shape);
        Ok(handles(call, &[note]))
    }
);
