//! Every colour, line width and size of type. TikZ gets them as named styles, which a paper can change.

use itertools::Itertools;

/// A colour under its xcolor name, and in hexadecimal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ink(&'static str, pub(super) &'static str);

const BLACK: Ink = Ink("black", "#000");
const WHITE: Ink = Ink("white", "#fff");
const GREY: Ink = Ink("black!60", "#666");
const PALE_GREY: Ink = Ink("black!12", "#e0e0e0");
const BLUE: Ink = Ink("blue!65!cyan!70!black", "#003eb3");
const PALE_BLUE: Ink = Ink("blue!65!cyan!25", "#bfd6ff");
const RED: Ink = Ink("red!70!black", "#b30000");
const PALE_RED: Ink = Ink("red!25", "#ffbfbf");
const PALE_VIOLET: Ink = Ink("violet!30", "#d9b3d9");
const MIST: Ink = Ink("blue!65!cyan!16", "#d6e5ff");
const GREEN: Ink = Ink("green!40!black", "#006600");
const PALE_GREEN: Ink = Ink("green!60!black!14", "#dbf1db");
const ROSE: Ink = Ink("red!12", "#ffe0e0");
const AMBER: Ink = Ink("yellow!60!orange!45", "#ffe88c");

/// One option of a style.
#[derive(Clone, Copy, Debug)]
enum Setting {
    /// The colour of lines, of words, and of a `Solid` inside.
    Colour(Ink),
    /// A line of this width.
    Line(f64),
    /// Lengths that are drawn and skipped in turn.
    Dashes(&'static [f64]),
    Solid,
    Fill(Ink),
    Opacity(f64),
    /// In points; TeX's fonts come in whole sizes.
    Font(u8),
}

#[derive(Debug)]
pub(crate) struct Style {
    pub(super) name: &'static str,
    settings: &'static [Setting],
    /// The TikZ options that `black and white` adds.
    in_grey: &'static str,
}

macro_rules! styles {
    ($($constant:ident $name:literal $settings:tt $in_grey:literal;)*) => {
        use Setting::*;
        $(pub const $constant: &Style = &Style { name: $name, settings: &$settings, in_grey: $in_grey };)*
        const ALL: &[&Style] = &[$($constant),*];
    };
}

styles! {
    VERTEX "vertex" [Colour(BLACK), Line(0.6), Fill(WHITE)] "";
    SEPARATOR "separator" [Fill(AMBER)] "fill=black!20";
    LEFTMOST "leftmost" [Fill(PALE_BLUE)] "fill=white, line width=1.5pt";
    RIGHTMOST "rightmost" [Fill(PALE_RED)] "fill=black!25";
    BOTH "both separators" [Fill(PALE_VIOLET)] "fill=black!25, line width=1.5pt";
    EDGE "edge" [Line(0.7)] "";
    KIND_2 "kind 2" [Dashes(&[3.5, 2.0])] "";
    KIND_3 "kind 3" [Dashes(&[0.9, 1.4])] "";
    KIND_4 "kind 4" [Dashes(&[4.5, 1.5, 0.9, 1.5])] "";
    KIND_5 "kind 5" [Dashes(&[7.0, 2.0])] "";
    KIND_6 "kind 6" [Dashes(&[4.5, 1.5, 0.9, 1.5, 0.9, 1.5])] "";
    LEFT_PART "left part" [Colour(BLUE)] "color=black, line width=1.5pt";
    RIGHT_PART "right part" [Colour(RED)] "color=black!45, line width=1.5pt";
    DOT "dot" [Solid] "";
    GROUND "ground" [Fill(WHITE)] "";
    U "U" [Colour(BLUE)] "color=black";
    V "V" [Colour(RED)] "color=black, densely dashed";
    OUTLINE "outline" [Line(0.5), Solid, Opacity(0.06)] "";
    VERTEX_LABEL "vertex label" [Colour(BLACK), Font(8)] "";
    EDGE_LABEL "edge label" [Font(7)] "";
    DOT_LABEL "dot label" [Colour(WHITE), Font(7)] "";
    END_NUMBER "end number" [Colour(GREY), Font(5)] "";
    NOTE "note" [Font(7)] "";
    LABEL "label" [Font(8)] "";
    NAME "name" [Font(10)] "";
    AXIS "axis" [Line(0.6)] "";
    GRID "grid" [Colour(PALE_GREY), Line(0.4)] "";
    REGION "region" [Fill(MIST)] "fill=black!22";
    HARD "low degree fails" [Fill(PALE_GREEN)] "fill=black!12";
    TESTED "test succeeds" [Fill(ROSE)] "fill=black!5";
    FACE "face" [Colour(BLUE), Line(1.1)] "color=black";
    FACE_LABEL "face label" [Colour(BLUE), Font(9)] "color=black";
    OPEN "open" [Fill(WHITE)] "";
    NO_MODEL "no model" [Fill(PALE_GREY)] "fill=black!40";
    HARD_FACE "low degree face" [Colour(GREEN)] "color=black";
    ASSUMED "assumed" [Fill(AMBER), Opacity(0.6)] "fill=black, fill opacity=0.25";
    ASSUMED_BOUNDARY "assumed boundary" [Colour(RED), Line(0.8), Dashes(&[3.0, 2.0])] "color=black";
}

/// The styles of one item. A later one overrides an earlier one, as in TikZ.
pub(crate) type Styles = smallvec::SmallVec<[&'static Style; 3]>;

/// What some styles come to together.
pub(super) struct Look {
    pub colour: Ink,
    pub line: Option<f64>,
    pub dashes: &'static [f64],
    pub fill: Option<Ink>,
    pub opacity: f64,
    pub font: f64,
}

impl Look {
    pub(crate) fn of(styles: &Styles) -> Self {
        let mut look = Self {
            colour: BLACK,
            line: None,
            dashes: &[],
            fill: None,
            opacity: 1.0,
            font: 10.0,
        };
        for setting in styles.iter().flat_map(|style| style.settings) {
            match *setting {
                Colour(ink) => (look.colour, look.fill) = (ink, look.fill.map(|_| ink)),
                Line(width) => look.line = Some(width),
                Dashes(dashes) => look.dashes = dashes,
                Solid => look.fill = Some(look.colour),
                Fill(ink) => look.fill = Some(ink),
                Opacity(opacity) => look.opacity = opacity,
                Font(size) => look.font = size.into(),
            }
        }
        look
    }
}

impl Setting {
    fn tikz(&self) -> String {
        match self {
            Colour(ink) => format!("color={}", ink.0),
            Line(width) => format!("draw, line width={width}pt"),
            Dashes(dashes) => {
                let dashes = dashes.iter().tuples();
                let mut dashes = dashes.map(|(on, off)| format!("on {on}pt off {off}pt"));
                format!("dash pattern={}", dashes.join(" "))
            }
            Solid => "fill".to_owned(),
            Fill(ink) => format!("fill={}", ink.0),
            Opacity(opacity) => format!("fill opacity={opacity}"),
            Font(size) => format!("font=\\fontsize{{{size}}}{{0}}\\normalfont"),
        }
    }
}

/// The `\tikzset` that must come before any picture.
pub(crate) fn definitions() -> String {
    let style = |style: &&Style| {
        let settings = style.settings.iter().map(Setting::tikz).join(", ");
        format!("  shapeproof/{}/.style={{{settings}}},\n", style.name)
    };
    let grey = ALL.iter().filter(|style| !style.in_grey.is_empty());
    let grey = grey.map(|Style { name, in_grey, .. }| {
        format!("    shapeproof/{name}/.append style={{{in_grey}}}")
    });
    format!(
        "% Change these in the preamble: \\tikzset{{every shapeproof/.style={{shapeproof/black and white}}}}\n\
         \\tikzset{{\n  shapeproof/.style={{x=1pt, y=1pt, baseline=-0.58ex, inner sep=0pt, \
         line join=round, anchor=mid, every shapeproof/.try}},\n\
         {}  shapeproof/black and white/.style={{\n{}}}}}%\n",
        ALL.iter().map(style).join(""),
        grey.format(",\n"),
    )
}
