//! Pictures, tables, reports and the command line.

mod manual;
