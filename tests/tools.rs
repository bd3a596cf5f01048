//! Help, the reference page, users' tests, the profiler, Octave's flags and embedding.

use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use libtest_mimic::{Failed, Trial};
use mini_octave::interp::{Builtin, Host, Interpreter, Stream};
use mini_octave::library::LIBRARY;

use crate::support::{expect_file, expect_text, run_with};

type Verdict = Result<(), Failed>;

const TWICE: &str = "\
function r = twice(x)
  % Doubles a quantity. Any size will do.
  r = 2 * x;
end
%!shared a
%! a = 3;
%!function y = helper(x)
%!  y = x;
%!endfunction
%!test
%! own = twice(a);
%! assert(own, helper(6))
%!assert(exist('own'), 0)
%!error <undefined> twice()
%!error id=Octave:invalid-fun-call twice(1, 2)
%!warning <odd> warning('odd one')
%!error <other> error('this')
%!assert (2, 3)
";

fn help_covers_all_kinds_of_names() -> Verdict {
    let code = "printf('%s', help('twice')); disp(lookfor('QUANTITY'){end})
        for n = {'while', '.*', 'sin', '1'}, disp(isempty(strfind(help(n{1}), strrep(n{1}, '1', 'eval')))), end";
    run_with(&[("twice.m", TWICE)], &["--eval", code], "")
        .expect(" Doubles a quantity. Any size will do.\ntwice\n0\n0\n0\n0\n")?;
    run_with(&[("twice.m", TWICE)], &["--eval", "type -q twice"], "").expect(&format!("{TWICE}\n"))
}

fn help_reads_block_comments_and_any_line_end() -> Verdict {
    let files = [
        ("a.m", "%{\n  In a block.\n%}\nx = 1;\n"),
        ("b.m", "function b\r% One.\r% Two.\rend\r"),
    ];
    run_with(
        &files,
        &["--eval", "printf('%s', help('a'), help('b'))"],
        "",
    )
    .expect("  In a block.\n One.\n Two.\n")
}

fn test_runs_the_blocks_of_a_file() -> Verdict {
    let code =
        "a = 1; test twice; [n, m] = test('twice'); disp([a n m test('twice') exist('helper')])";
    run_with(&[("twice.m", TWICE)], &["--eval", code], "").expect(
        "***** error <other> error('this')\n!!!!! test failed at line 17\nexpected <other>, but got <this>\n\
         ***** assert (2, 3)\n!!!!! test failed at line 18\nASSERT errors for:  assert (2,3)\n\n  \
         Location  |  Observed  |  Expected  |  Reason\n     \
         ()           2            3         Abs err 1 exceeds tol 0 by 1\n\
         PASSES 5 out of 7 tests\n   1   5   7   0   0\n",
    )
}

fn profile_counts_calls() -> Verdict {
    let files = [("twice.m", TWICE)];
    let code = "profile on; twice(twice(1)); profile off; twice(1); t = profile('info').FunctionTable(1); printf('%s %d', t.FunctionName, t.NumCalls)";
    run_with(&files, &["--eval", code], "").expect("twice 2")?;
    let outcome = run_with(
        &files,
        &["--profile", "--eval", "cellfun(@twice, {1, 2, 3});"],
        "",
    );
    assert!(outcome.stderr.contains(" 3  twice\n"), "{}", outcome.stderr);
    outcome.expect("")
}

fn flags_of_octave_are_accepted() -> Verdict {
    let flags = "-qfWH --no-gui --norc --no-init-file --silent -p other:lib -e disp(twice(2))";
    run_with(
        &[("lib/twice.m", TWICE)],
        &flags.split(' ').collect::<Vec<_>>(),
        "",
    )
    .expect("4\n")
}

fn shebang_script_runs() -> Verdict {
    let folder = tempfile::tempdir()?;
    let (draft, script) = (folder.path().join("draft"), folder.path().join("greet"));
    std::fs::write(
        &draft,
        "#!/usr/bin/env mini-octave\nprintf('%s|', argv(){:})\n",
    )?;
    std::fs::set_permissions(&draft, PermissionsExt::from_mode(0o755))?;
    // A file written here may be held open by another test's fork, and then cannot be executed.
    Command::new("cp").args([&draft, &script]).status()?;
    let binaries = Path::new(env!("CARGO_BIN_EXE_mini-octave")).with_file_name("");
    let output = Command::new(script)
        .args(["-q", "a b"])
        .env("PATH", binaries)
        .output()?;
    expect_text("-q|a b|", &String::from_utf8(output.stdout)?)
}

fn panic_leaves_the_workspace() -> Verdict {
    struct Faulty;
    impl Host for Faulty {
        fn write(&mut self, _: Stream, _: &[u8]) -> io::Result<()> {
            std::panic::resume_unwind(Box::new("a fault"))
        }
    }
    let mut interp = Interpreter::new(LIBRARY, Box::new(Faulty));
    let outcome = interp.run_typed("function f(), x = 0; eval('disp(x)'); end; x = 4; f");
    assert_eq!(outcome.unwrap_err().message, "internal error");
    interp.run_typed("x += 1;")?;
    assert_eq!(interp.variable("x").and_then(|x| x.as_f64()), Some(5.0));
    Ok(())
}

fn reference_entry(builtin: &&Builtin) -> String {
    let help: Vec<&str> = builtin.help_lines().map(str::trim_end).collect();
    format!(
        "\n### {}\n\n```text\n{}\n```\n",
        builtin.names.join(", "),
        help.join("\n")
    )
}

fn reference_is_current() -> Verdict {
    let mut page = String::from(
        "# Function reference\n\nThe same text as `help NAME`. This page is generated from the functions' declarations by\n\
         `BLESS=1 cargo test --test main reference`, and each example runs as a test.\n\n",
    );
    for (title, _) in LIBRARY.topics {
        page += &format!(
            "- [{title}](#{})\n",
            title.to_lowercase().replace(',', "").replace(' ', "-")
        );
    }
    for (title, tables) in LIBRARY.topics {
        let mut builtins: Vec<&Builtin> = tables.iter().copied().flatten().collect();
        builtins.sort_by_key(|builtin| builtin.names[0].to_lowercase());
        page += &format!("\n## {title}\n");
        page.extend(builtins.iter().map(reference_entry));
    }
    expect_file("docs/reference.md", &page)
}

pub fn trials() -> Vec<Trial> {
    crate::trials_of!(
        "tools":
        help_covers_all_kinds_of_names,
        help_reads_block_comments_and_any_line_end,
        test_runs_the_blocks_of_a_file,
        profile_counts_calls,
        flags_of_octave_are_accepted,
        shebang_script_runs,
        panic_leaves_the_workspace,
        reference_is_current,
    )
}
