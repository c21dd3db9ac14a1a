fn main() -> std::process::ExitCode {
    gehennom::main()
}
