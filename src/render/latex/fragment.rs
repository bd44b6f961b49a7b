//! What surrounds the body of a fragment: its width, and the definitions that it uses.
//!
//! A fragment cannot know whether it lands in a float, a column or a frame, so TeX does the last
//! of the fitting. No definition has a parameter, since a beamer frame would reject its `#`.

use crate::render::scene::style;
use std::fmt::{self, Formatter};
use std::str::FromStr;

/// A TeX length that LaTeX output is to fit, such as `8cm` or `0.5\textwidth`.
#[derive(Clone, Debug)]
pub struct Width {
    length: String,
    /// About how much that is, in ems of ten points.
    ems: f64,
}

/// Why some text is not a [`Width`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum WidthError {
    #[error(r"write a number and a unit, such as 8cm, 240pt, 3.3in, 20em or 0.5\textwidth")]
    Unreadable,
    #[error("the width must be between 3cm and 100cm")]
    OutOfRange,
}

/// The widths of a line that layouts are planned for, in ems: a column, and the `article` class.
pub(super) const COLUMN: f64 = 23.0;
pub(super) const PAGE: f64 = 34.5;

const UNITS: [(&str, f64); 10] = [
    ("pt", 0.1),
    ("bp", 0.1004),
    ("pc", 1.2),
    ("mm", 0.28453),
    ("cm", 2.8453),
    ("in", 7.227),
    ("em", 1.0),
    (r"\columnwidth", COLUMN),
    (r"\linewidth", PAGE),
    (r"\textwidth", PAGE),
];

impl FromStr for Width {
    type Err = WidthError;

    fn from_str(text: &str) -> Result<Self, WidthError> {
        let text = text.trim();
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let (number, unit) = (&text[..text.len() - unit.len()], unit.trim_start());
        let known = UNITS.iter().find(|(name, _)| *name == unit);
        let factor = match number {
            "" if unit.starts_with('\\') => Some(1.0),
            _ => number.parse::<f64>().ok(),
        };
        let (factor, (_, size)) = factor.zip(known).ok_or(WidthError::Unreadable)?;
        let (length, ems) = (format!("{factor}{unit}"), factor * size);
        match (8.5..=285.0).contains(&ems) {
            true => Ok(Self { length, ems }),
            false => Err(WidthError::OutOfRange),
        }
    }
}

/// The least and the greatest width of the line, in ems.
#[derive(Clone, Copy)]
pub(super) struct Line(pub [f64; 2]);

impl Line {
    pub(crate) fn new(width: Option<&Width>) -> Self {
        Self(width.map_or([COLUMN, PAGE], |width| [width.ems; 2]))
    }
}

/// A box that shrinks if it is too wide for the line or too tall for the page.
pub(in crate::render) fn fitted(content: impl fmt::Display) -> String {
    format!("\\begin{{shapeprooffit}}{content}\\end{{shapeprooffit}}")
}

/// The empty rule makes beamer count the depth of the box when it splits a frame.
const FIT: &str = r"\def\shapeprooffit{\leavevmode\setbox0=\hbox\bgroup\begingroup\ignorespaces}%
\def\endshapeprooffit{\unskip\endgroup\egroup\dimen0=\dimexpr\textheight-8em\relax
  \ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi
  \ifdim\dimexpr\ht0+\dp0>\dimen0 \sbox0{\resizebox*{!}{\dimen0}{\usebox0}}\fi
  \box0\relax\ifinner\else\vadjust{\hrule height0pt}\fi}%
";

/// `\shapeproofhang` indents by `\dimen0`, and `\shapeprooflabel` puts box 0 in that margin.
const HANG: &str = r"\def\shapeproofhang{\par\ifdim\dimen0>.4\linewidth\dimen0=.4\linewidth\fi
  \raggedright\leftskip=\dimen0 \advance\linewidth-\dimen0 \lineskip=4pt \lineskiplimit=2pt }%
\def\shapeprooflabel{\noindent\hskip-\leftskip
  \ifdim\wd0>\leftskip\unhbox0 \else\hbox to\leftskip{\unhbox0\hfil}\fi}%
";

/// Sets box 0 as a row of a long table, under a new heading if it needs a new page or column.
const ROW: &str = r"\def\shapeproofline{{\parskip=0pt \lineskip=4pt \baselineskip=0pt \centering
  \leavevmode\box0\vadjust{\hrule height0pt}\par}}%
\def\shapeproofrow{\par\ifinner\else\ifdim\dimexpr\pagetotal+\ht0+\dp0+6pt>\pagegoal
  \newpage{\sbox0{\shapeproofhead}\shapeproofline}\fi\fi\shapeproofline}%
";

/// Statements are numbered with the paper's own lemmas or theorems, if it has any.
const NUMBER: &str = r"\ifcsname c@lemma\endcsname\def\shapeproofcounter{lemma}\else
\ifcsname c@theorem\endcsname\def\shapeproofcounter{theorem}\else\def\shapeproofcounter{shapeproof}%
\ifcsname c@shapeproof\endcsname\else\newcounter{shapeproof}\fi\fi\fi
\def\shapeproofnumber{\refstepcounter{\shapeproofcounter}\csname the\shapeproofcounter\endcsname}%
";

/// Our paragraphs are short and full of formulas, so they are spaced apart and may stretch. They
/// are not centred, whatever a float around them says.
const PARAGRAPHS: &str = r"\setlength{\parindent}{0pt}\setlength{\parskip}{0.5\baselineskip plus 2pt}%
\tolerance=1000 \setlength{\emergencystretch}{0.5\linewidth}\lineskiplimit=1pt \lineskip=2pt
\ifnum\gluestretchorder\leftskip>0 \leftskip=0pt \rightskip=0pt \parfillskip=0pt plus 1fil\relax\fi
";

/// Writes each definition before the first of `pieces` that uses it.
fn defining(f: &mut Formatter, pieces: impl Iterator<Item = String>) -> fmt::Result {
    let styles = style::definitions();
    let mut waiting = vec![
        ("\\begin{tikzpicture}", styles.as_str()),
        ("\\begin{shapeprooffit}", FIT),
        ("\\shapeproofhang", HANG),
        ("\\shapeproofrow", ROW),
        ("\\shapeproofnumber", NUMBER),
    ];
    for piece in pieces {
        for (_, definition) in waiting.extract_if(.., |(used, _)| piece.contains(*used)) {
            f.write_str(definition)?;
        }
        f.write_str(&piece)?;
    }
    Ok(())
}

/// Paragraphs, between equal margins if a `width` is given.
pub(in crate::render) fn paragraphs(
    f: &mut Formatter,
    width: Option<&Width>,
    pieces: impl Iterator<Item = String>,
) -> fmt::Result {
    f.write_str("\\par\\begingroup\n")?;
    if let Some(Width { length, .. }) = width {
        writeln!(
            f,
            "\\begin{{list}}{{}}{{\\setlength{{\\leftmargin}}{{\\dimexpr(\\linewidth-{length})/2\\relax}}%\n  \
             \\rightmargin=\\leftmargin \\topsep=0pt \\partopsep=0pt \\labelwidth=0pt \\labelsep=0pt}}\\item\\relax"
        )?;
    }
    f.write_str(PARAGRAPHS)?;
    defining(f, pieces)?;
    if width.is_some() {
        f.write_str("\\end{list}")?;
    }
    f.write_str("\\par\\endgroup\\ifinner\\else\\medskip\\fi\n")
}

/// One box, which can stand in a figure, a formula or a line of text.
pub(in crate::render) fn single(
    f: &mut Formatter,
    width: Option<&Width>,
    content: String,
) -> fmt::Result {
    // A wide box can have a line to itself, however short that leaves its neighbours.
    let may_break = r"\ifhmode\hfil\penalty100\hfilneg\null\fi";
    writeln!(f, "\\ifvmode\\noindent\\else{may_break}\\fi\\begingroup")?;
    if let Some(Width { length, .. }) = width {
        writeln!(f, "\\setlength{{\\linewidth}}{{{length}}}%")?;
    }
    defining(f, [content].into_iter())?;
    writeln!(f, "{may_break}\\endgroup%")
}
