use mini_octave::resources::Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// The loader calls this before the C libraries' own start-up code, except the allocator's.
#[cfg(target_os = "linux")]
#[used]
#[unsafe(link_section = ".init_array.00200")]
static BEFORE_MAIN: unsafe extern "C" fn() = mini_octave::resources::caps::fit_process;

fn main() -> std::process::ExitCode {
    mini_octave::terminal::main()
}
