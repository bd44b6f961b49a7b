fn main() -> std::process::ExitCode {
    shapeproof::cli::run(std::env::args_os()).into()
}
