//! What `docs/limits.md` promises. Everything runs under caps on memory and processor time.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use libtest_mimic::{Failed, Trial};

use crate::support::{Outcome, capped, expect_text, run_command};

type Verdict = Result<(), Failed>;

const NO_MEMORY: &str = "out of memory or dimension too large";
const RECURSION: &str = "max_recursion_depth exceeded";
const TOO_DEEP: &str = "nested too deeply";

/// The binary with a gigabyte of addresses, and files of at most 50 kB.
fn confined(folder: &Path) -> Command {
    let mut command = capped(&[("-v", 1_000_000), ("-t", 300), ("-f", 100)]);
    command.current_dir(folder);
    command
}

fn run(folder: &Path, code: &str) -> Outcome {
    run_command(confined(folder).arg("--persist"), code)
}

/// Each line of `attempts` fails with `message`, inside `try` and at the prompt, which goes on.
fn refuses_in(folder: &Path, setup: &str, attempts: &[&str], message: &str) -> Verdict {
    let mut code = format!("kept = 42;\n{setup}\n");
    for attempt in attempts {
        code += &format!("try, {attempt}; disp('no error'); catch e, disp(e.message); end\n");
    }
    let outcome = run(folder, &format!("{code}{};\ndisp(kept)\n", attempts[0]));
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    let lines: Vec<_> = outcome.stdout.lines().collect();
    for (attempt, line) in attempts.iter().zip(&lines) {
        assert!(line.contains(message), "{attempt}: {line}");
    }
    assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
    expect_text("42", &lines[attempts.len()..].concat())
}

fn refuses(setup: &str, attempts: &[&str], message: &str) -> Verdict {
    refuses_in(tempfile::tempdir()?.path(), setup, attempts, message)
}

fn prints(code: &str, expected: &str) -> Verdict {
    run(tempfile::tempdir()?.path(), code).expect(expected)
}

fn endless_recursion() -> Verdict {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("again.m"), "again")?;
    let setup = "function r = plain(n), r = plain(n + 1) + 1; end
        function r = mapped(x), r = cellfun(@mapped, {x}); end
        function r = solved(x), r = fzero(@solved, [0 1]); end
        self = @(f) f(f); text = 'eval(text)';";
    let attempts = [
        "plain(1)",
        "mapped(1)",
        "solved(1)",
        "self(self)",
        "eval(text)",
        "again",
        "source again.m",
    ];
    refuses_in(scratch.path(), setup, &attempts, RECURSION)?;
    let raised = format!("{setup} max_recursion_depth(1e9);");
    refuses_in(scratch.path(), &raised, &attempts, RECURSION)
}

fn recursion_under_a_long_expression() -> Verdict {
    let setup = format!("function r = f(), r = f(){}; end", "+1".repeat(29_000));
    refuses(&setup, &["f()"], RECURSION)
}

fn nested_brackets_and_blocks() -> Verdict {
    let setup = "nest = @(open, close) [repmat(open, 1, 1e5), '1', repmat(close, 1, 1e5)]; x = 1;";
    let attempts = [
        "eval(nest('(', ')'))",
        "eval(nest('[', ']'))",
        "eval(nest('{', '}'))",
        "eval(nest('x(', ''))",
        "eval(nest('if 1, ', '; end'))",
    ];
    refuses(setup, &attempts, "nested more than 500 deep")?;
    let (open, close) = ("[(".repeat(250), ")]".repeat(250));
    prints(&format!("x = {open}7{close}\n"), "x = 7\n")
}

fn faults_deep_inside_are_found_quickly() -> Verdict {
    let attempts = [
        "@(x) x + ",
        "@(x) x(",
        "a ^ b(",
        "@() a = ",
        "if (a) (",
        "for (k = a(",
    ]
    .map(|level| format!("eval([repmat('{level}', 1, 100), '*'])"));
    refuses("", &attempts.each_ref().map(String::as_str), "syntax error")
}

fn chained_operators() -> Verdict {
    let attempts = [
        "eval(['1', repmat('+1', 1, 1e5)])",
        "eval([repmat('!', 1, 1e5), '1'])",
        "eval(['1', repmat('''', 1, 1e5)])",
        "eval([repmat('x=', 1, 1e5), '1'])",
        "eval([repmat('@()', 1, 1e5), '1'])",
    ];
    refuses("", &attempts, "chains too many operators")?;
    let sum = "+x".repeat(29_000);
    prints(
        &format!("f = @(x) x{sum}; disp([f(1), f([2 3]), numel(func2str(f))])\n"),
        "    29001    58002    87003   116006\n",
    )
}

fn arrays_past_memory() -> Verdict {
    let attempts = [
        "zeros(1e6)",
        "x(1e12) = 1",
        "x(1e6, 1e6) = 1",
        "repmat(1:3, 1e6, 1e6)",
        "y = [1:1e12, 1]",
        "(1:1e6)' * (1:1e6)",
        "cell(1e5)",
        "s(1e10).a = 1",
        "full(sparse(1e6, 1e6))",
        "sortrows(1:1e10)",
        "sortrows(sparse(1e5, 1e5))",
        "cellstr(zeros(1e10, 0))",
        "accumarray(zeros(0, 1e10), 1)",
        "cov(zeros(1e10, 0), 'omitrows')",
        "xcorr(zeros(0, 1e10))",
        // The machine may have room for this one, but the cap has not.
        "ones(2e4)",
    ];
    refuses("x = 1;", &attempts, NO_MEMORY)
}

fn copies_past_memory() -> Verdict {
    let attempts = [
        "B = A'",
        "B = A; B(1) = 1",
        "A(1) = 1i",
        "int64(A)",
        "inv(A)",
        "A \\ A",
        "cumsum(A)",
        "permute(A, [2 1])",
        "sort(A)",
        "svd(A)",
        "cellfun(@(x) x', {A})",
        "save file A",
        "for k = 1:1e4, if k == 9000, B = A'; end, end",
    ];
    refuses("A = zeros(6500);", &attempts, NO_MEMORY)
}

fn variables_that_grow_without_end() -> Verdict {
    for step in [
        "x = [x, x]",
        "c{end + 1} = zeros(300)",
        "c = {c, [text, 'a']}",
        "m(m.Count + 1) = [text, 'a']",
    ] {
        let setup = "x = blanks(1e6); c = {}; text = blanks(2e4);
            m = containers.Map('KeyType', 'double', 'ValueType', 'any');";
        let code = format!(
            "{setup}\ntry, while true, {step}; end, catch e, disp(e.identifier); end
            clear x c m; disp(numel(zeros(3000)))\n"
        );
        prints(&code, "Octave:bad-alloc\n9000000\n")?;
    }
    Ok(())
}

fn works_under_a_small_cap() -> Verdict {
    let code =
        "A = ones(500); s = 0; for k = 1:1e4, s += k; end, printf('%d %d', sum((A * A)(:)), s)";
    run_command(
        capped(&[("-v", 500_000), ("-t", 60)]).args(["--eval", code]),
        "",
    )
    .expect("125000000 50005000")
}

fn field_wider_than_any_use() -> Verdict {
    let attempts = [
        "sprintf('%2000000000d', 1)",
        "sprintf('%.*f', 1e9, 1)",
        "sprintf('%.2000000000s', 1e300)",
    ];
    refuses("", &attempts, "above the limit of 1000000")?;
    let code = r#"disp(sprintf('%.2000000000s', 'text')), disp(textscan('1 2', "%f\v%f"){2})"#;
    prints(code, "text\n2\n")
}

fn runaway_regular_expression() -> Verdict {
    let attempts = [
        r"regexp(text, '^(a+)+\1$')",
        r"regexprep(text, '^(a|aa)+\1$', '')",
    ];
    let setup = "text = [repmat('a', 1, 60), 'b'];";
    refuses(setup, &attempts, "the search was given up")?;
    let attempts = [
        "regexp('a', 'a{65536}')",
        "regexp('a', '(a)++b{1,18446744073709551615}c')",
        "regexp('a', '((((a{65535}){65535}){65535}){65535}){65535}')",
    ];
    refuses("", &attempts, "number too big")?;
    prints(
        &format!("{setup} disp(numel(regexp(text, '^(a+)+$')))\n"),
        "0\n",
    )
}

fn damaged_saved_files() -> Verdict {
    // `changed` writes a copy of a file with other bytes at one place, and none after `last`.
    let setup =
        "x = magic(4); save -v6 six x; save -v7 seven x; save -v4 four x; save -binary binary x;
        save -text text x; save -zip zip x; huge = typecast(int32([2^31 - 1, 2^31 - 1]), 'char');
        function name = changed(old, at, new, last)
          bytes = fileread(old); bytes(at:at + numel(new) - 1) = new; name = 'changed';
          file = fopen(name, 'w'); fwrite(file, bytes(1:end - last)); fclose(file);
        end";
    let mut attempts = ["six", "seven", "four", "binary", "text", "zip"]
        .map(|name| format!("load(changed('{name}', 1, '', 12))"))
        .to_vec();
    attempts.extend(
        [
            "'six', 161, huge",
            "'six', 133, huge(1:4)",
            "'four', 5, huge",
            "'binary', strfind(fileread('binary'), 'matrix') + 10, huge",
            "'text', strfind(fileread('text'), 'rows: ') + 6, \"9999999999\\n# columns: 9999999\\n\"",
            "'seven', 150, 'garbage'",
        ]
        .map(|change| format!("load(changed({change}, 0))")),
    );
    let attempts: Vec<_> = attempts.iter().map(String::as_str).collect();
    refuses(setup, &attempts, "load: cannot read 'changed'")
}

/// The cap on the size of files stands in for a full disk.
fn failed_save_keeps_the_old_file() -> Verdict {
    let scratch = tempfile::tempdir()?;
    let old = ["old", "old.png", "old.wav"].map(|name| scratch.path().join(name));
    old.iter().try_for_each(|path| fs::write(path, "1 2 3\n"))?;
    let attempts = [
        "save old big",
        "save -binary old big",
        "save -v7 old big",
        "save -ascii -append old big",
        "save new big",
        "csvwrite('old', big)",
        "writematrix(big, 'old', 'FileType', 'text')",
        "imwrite(big, 'old.png')",
        "audiowrite('old.wav', repmat(big(:), 4, 1), 8000)",
    ];
    refuses_in(scratch.path(), "big = rand(250);", &attempts, "too large")?;
    // Unlike a folder without write permission, these stop root too.
    let attempts = ["save old/inside kept", "save nowhere/file kept"];
    refuses_in(scratch.path(), "", &attempts, "unable to open output file")?;
    assert_eq!(fs::read_dir(scratch.path())?.count(), old.len());
    old.iter()
        .try_for_each(|path| expect_text("1 2 3\n", &fs::read_to_string(path)?))
}

/// As in Octave, some give NaN and some an error.
fn decompositions_of_nan_and_inf() -> Verdict {
    let code = "warning('off'); calls = 0;
        for f = {@lu, @qr, @chol, @eig, @svd, @schur, @hess, @balance, @inv, @pinv, @det, @rank, @null, ...
                 @orth, @cond, @rcond, @norm, @expm, @logm, @sqrtm, @poly, @(A) A ^ 0.5, @(A) 2 ^ A, @(A) A \\ A, ...
                 @(A) eig(A, A'), @(A) eig(eye(size(A)), A), @(A) qr(A, 0), @(A) eigs(A, 1), @(A) roots(A(:))}
          for bad = {NaN, Inf, complex(1, -Inf), single(NaN)}
            for A = {[4 1 0; 1 3 1; 0 1 2], magic(30), [1 2 3; 4 5 6], speye(20)}
              B = A{1}; B(2, 2) = ifelse(issparse(B), double(bad{1}), bad{1});
              for outputs = 1:3, try, [results{1:outputs}] = f{1}(B); end, calls++; end
            end
          end
        end, disp(calls)\n";
    prints(code, "1392\n")?;
    let attempts = ["eig([1 NaN; 2 3])", "svd([1 Inf; 2 3])"];
    refuses("", &attempts, "Inf or NaN")
}

fn values_nested_a_million_deep() -> Verdict {
    let code = "x = 1; for k = 1:1e6, x = {x}; end, clear x; disp('freed')\n";
    prints(code, "freed\n")
}

fn deep_values_of_every_kind() -> Verdict {
    let setup = "c = s = r = f = m = 1;
        for k = 1:2e4, c = {{{{{c}}}}}; s = struct('a', struct('a', s)); r = struct('a', {r, 1}); f = @() f; end
        for k = 1:1e4, m = containers.Map(1, {m}); end";
    let attempts = [
        "evalc('c')",
        "evalc('celldisp(c)')",
        "save file c",
        "save -v7 file s",
        "save -binary file f",
        "jsonencode(r)",
    ];
    refuses(setup, &attempts, TOO_DEEP)?;
    let setup = "c = 'a'; for k = 1:3e4, c = {{{{{{{{{{c}}}}}}}}}}; end";
    let attempts = [
        "isequal(c, c)",
        "assert(c, c)",
        "upper(c)",
        "char(c)",
        "switch 1, case c, end",
    ];
    refuses(setup, &attempts, TOO_DEEP)?;
    let cycles = "a = containers.Map(); a('self') = a; b = containers.Map(); b('self') = b;";
    refuses(cycles, &["isequal(a, b)"], TOO_DEEP)
}

fn closed_pipe_ends_quietly() -> Verdict {
    let scratch = tempfile::tempdir()?;
    let code = "fputs(fopen('log', 'w'), 'kept'); while true, try, disp(1); end, end";
    let mut command = confined(scratch.path());
    command.args(["--eval", code]).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn()?;
    child.stdout.take().ok_or("no pipe")?.read_exact(&mut [0])?;
    let output = child.wait_with_output()?;
    assert!(output.status.success() && output.stderr.is_empty());
    expect_text("kept", &fs::read_to_string(scratch.path().join("log"))?)
}

fn lost_output_is_a_failure() -> Verdict {
    let scratch = tempfile::tempdir()?;
    let mut command = confined(scratch.path());
    command.stdout(fs::File::create(scratch.path().join("output"))?);
    let output = command.args(["--eval", "puts(blanks(6e4))"]).output()?;
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr)?.contains("cannot write the output"));
    Ok(())
}

fn open_files_are_flushed() -> Verdict {
    for ending in ["", "exit(3)", "error('stop')", "f = @(f) f(f); f(f)"] {
        let scratch = tempfile::tempdir()?;
        let code = format!("fprintf(fopen('log', 'w'), '%d', 1:3); printf('said'); {ending}");
        let outcome = run_command(confined(scratch.path()).args(["--eval", &code]), "");
        expect_text("said", &outcome.stdout)?;
        expect_text("123", &fs::read_to_string(scratch.path().join("log"))?)?;
    }
    Ok(())
}

pub fn trials() -> Vec<Trial> {
    crate::trials_of!(
        "limits":
        endless_recursion,
        recursion_under_a_long_expression,
        nested_brackets_and_blocks,
        faults_deep_inside_are_found_quickly,
        chained_operators,
        arrays_past_memory,
        copies_past_memory,
        variables_that_grow_without_end,
        works_under_a_small_cap,
        field_wider_than_any_use,
        runaway_regular_expression,
        damaged_saved_files,
        failed_save_keeps_the_old_file,
        decompositions_of_nan_and_inf,
        values_nested_a_million_deep,
        deep_values_of_every_kind,
        closed_pipe_ends_quietly,
        lost_output_is_a_failure,
        open_files_are_flushed,
    )
}
