//! The options that several commands share. A command takes one with `#[command(flatten)]`.

use super::Output;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    #[value(alias = "tex")]
    Latex,
    #[value(alias = "md")]
    Markdown,
    Html,
}

#[derive(clap::Args)]
pub struct FormatOption {
    /// The form of the result; LaTeX is a fragment for \input [default: text]
    #[arg(long, ignore_case = true, display_order = 90)]
    format: Option<Format>,
}

impl FormatOption {
    pub fn chosen(&self, out: &Output) -> Format {
        out.format(self.format).unwrap_or_default()
    }
}

// `--assume` and `--set`. The structs carry no doc comments, which clap would show as help.
#[derive(clap::Args)]
pub struct Changes {
    /// Add an assumption, such as "k << sqrt(n)"
    #[arg(long, value_name = "COMPARISON", display_order = 81)]
    pub assume: Vec<String>,

    /// Override a name of the file's [let] table
    #[arg(long, value_name = "NAME=EXPR", display_order = 82)]
    pub set: Vec<String>,
}

// For commands about a family: it is their first argument.
#[derive(clap::Args)]
pub struct FamilyArgument {
    /// A family file, or the name of a built-in family such as tensor-pca
    pub family: String,

    #[command(flatten)]
    pub changes: Changes,
}

// For commands about shapes, where the family is optional.
#[derive(clap::Args)]
pub struct FamilyOption {
    /// A family file or built-in name [default: simple graphs on n vertices]
    #[arg(long, display_order = 80)]
    pub family: Option<String>,

    #[command(flatten)]
    pub changes: Changes,
}
