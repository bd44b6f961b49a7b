//! What must hold for any input to each reader.

mod certificates;
mod expressions;
mod files;
mod shapes;

pub use certificates::certificates;
pub use expressions::expressions;
pub use files::files;
pub use shapes::shapes;
