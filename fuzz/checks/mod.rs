//! What must hold for any input to each reader.

mod certificates;
mod expressions;
mod files;
mod lemmas;
mod shapes;

pub use certificates::certificates;
pub use expressions::expressions;
pub use files::files;
pub use lemmas::lemmas;
pub use shapes::shapes;
