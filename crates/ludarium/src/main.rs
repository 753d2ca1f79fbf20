fn main() -> std::process::ExitCode {
    ludarium::main(ludarium_lab::WORLDS, std::env::args_os())
}
