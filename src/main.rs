use mini_octave::resources::Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    mini_octave::terminal::main()
}
