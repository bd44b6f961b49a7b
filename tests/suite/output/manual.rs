//! The commands in the README and the manual print what those pages say they do.

#[test]
fn console_blocks_are_true() {
    trycmd::TestCases::new()
        .register_bin("shapeproof", std::path::Path::new(crate::support::PROGRAM))
        .case("README*.md")
        .case("docs/*.md");
}
