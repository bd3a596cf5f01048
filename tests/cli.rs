//! The binary's interfaces, and the programs in `scripts/`.

use libtest_mimic::{Failed, Trial};

use crate::support::{Outcome, expect_text, project_path, run_in, run_with};

type Verdict = Result<(), Failed>;

fn expect_failure(outcome: &Outcome, stdout: &str, stderr: &str) -> Verdict {
    assert_eq!(outcome.status, Some(1), "{}", outcome.stderr);
    expect_text(stdout, &outcome.stdout)?;
    assert!(outcome.stderr.contains(stderr), "{}", outcome.stderr);
    Ok(())
}

fn warnings_in(outcome: &Outcome) -> usize {
    outcome
        .stderr
        .lines()
        .filter(|line| line.starts_with("warning:"))
        .count()
}

fn eval_runs_code() -> Verdict {
    run_with(&[], &["--eval", "x = 1 + 2"], "").expect("x = 3\n")
}

fn file_gets_its_arguments() -> Verdict {
    let files = [(
        "1.1.m",
        "printf('%s|', program_name(), argv(){:}); disp(nargin)",
    )];
    run_with(&files, &["1.1.m", "a", "--eval"], "").expect("1.1.m|a|--eval|2\n")
}

fn stdin_runs_block_by_block() -> Verdict {
    let code = "function r = f(x)\n r = [x\n 2];\nend\nfor k = f(1)'\n disp(k)\nend";
    run_with(&[], &[], code).expect("1\n2\n")?;
    expect_failure(
        &run_with(&[], &[], "disp(1)\nnope\ndisp(2)\n"),
        "1\n",
        "'nope' undefined",
    )
}

fn persist_keeps_the_workspace_after_errors() -> Verdict {
    let files = [("a.m", "x = 4; error('stop'); x = 5;")];
    run_with(
        &files,
        &["--persist", "a.m"],
        "y = x + 1;\nnope\n)\ndisp([x y])\n",
    )
    .expect("   4   5\n")
}

fn error_shows_line_caret_and_calls() -> Verdict {
    let files = [
        ("main.m", "disp(1)\ny = pick([1 2]);\n"),
        ("pick.m", "function r = pick(v)\n  r = v(3);\nend\n"),
    ];
    let outcome = run_with(&files, &["main.m"], "");
    for part in [
        "v(3): out of bound 2",
        "r = v(3);",
        "^ a 1x2 row",
        "pick at pick.m:2:7",
        "main at main.m:2:5",
    ] {
        expect_failure(&outcome, "1\n", part)?;
    }
    Ok(())
}

fn exit_sets_the_status() -> Verdict {
    let outcome = run_with(
        &[],
        &["--eval", "try, disp(1); exit(3); catch, disp(2); end"],
        "",
    );
    assert_eq!(outcome.status, Some(3));
    expect_text("1\n", &outcome.stdout)
}

fn script_folder_is_searched_last() -> Verdict {
    let files = [
        (
            "job/main.m",
            "disp([near() both() load('near.txt') load('both.txt') sum([1 2])])",
        ),
        ("job/near.m", "function r = near()\n r = 1;\n"),
        ("job/both.m", "function r = both()\n r = 0;\n"),
        ("job/sum.m", "function r = sum(x)\n r = 0;\n"),
        ("job/near.txt", "5"),
        ("job/both.txt", "0"),
        ("both.m", "function r = both()\n r = 2;\n"),
        ("both.txt", "6"),
    ];
    run_with(&files, &["job/main.m"], "").expect("   1   2   5   6   3\n")
}

fn private_and_package_folders() -> Verdict {
    let files = [
        ("lib/open.m", "function r = open()\n r = secret();\nend\n"),
        (
            "lib/private/secret.m",
            "function r = secret()\n r = 7;\nend\n",
        ),
        (
            "+geo/+flat/area.m",
            "function r = area(a, b)\n r = a * b;\nend\n",
        ),
    ];
    let code = "addpath lib; f = @geo.flat.area; disp([open() exist('secret') geo.flat.area(2, 3) f(1, 4)])";
    run_with(&files, &["--eval", code], "").expect("   7   0   6   4\n")
}

fn nested_functions_share_variables() -> Verdict {
    let counter = "function next = counter(n)\n next = @step; step();\n function r = step()\n n = n + 1; r = n;\n end\nend\n";
    let code = "a = counter(0); b = counter(10); a(); disp([a() b()])";
    run_with(&[("counter.m", counter)], &["--eval", code], "").expect("    3   12\n")
}

fn input_reads_stdin() -> Verdict {
    let code = "a = 2; x = input('x? '); s = input('s? ', 's'); pause; printf('%d %s\\n', x, s)";
    run_with(&[], &["--eval", code], "a + 1\r\nsome text\n").expect("x? s? 3 some text\n")
}

/// The expected text is what Octave prints.
fn regression_scripts_run() -> Verdict {
    for name in ["ex1", "ex1_multi"] {
        let script = project_path(&format!("scripts/{name}.m"));
        let expected = std::fs::read_to_string(project_path(&format!("tests/scripts/{name}.out")))?;
        run_with(&[], &[&script.to_string_lossy()], "").expect(&expected)?;
    }
    Ok(())
}

fn listing_defers_its_error() -> Verdict {
    let scripts = project_path("scripts");
    let outcome = run_in(&scripts, &["listing.m"], "");
    outcome.expect("Slope through the origin: 0.85125\n")?;
    assert_eq!(warnings_in(&outcome), 1);
    for used in [
        "disp(moved)",
        "moved",
        "if moved, end",
        "x(1) = moved;",
        "{moved};",
        "[moved 1];",
        "x(moved)",
        "abs(moved)",
        "1:moved",
        "moved > 1",
        "s.a = moved;",
        "save out.txt moved",
    ] {
        let outcome = run_in(
            &scripts,
            &[
                "--eval",
                &format!("source listing.m; moved = -moved * 2; {used}"),
            ],
            "",
        );
        assert_eq!(outcome.status, Some(1), "{used}");
        assert!(
            outcome
                .stderr
                .contains("error: path(201): out of bound 200"),
            "{used}: {}",
            outcome.stderr
        );
    }
    Ok(())
}

fn only_listings_defer_and_only_scalar_reads() -> Verdict {
    for code in [
        "v = 1:2; x = v(3);",
        "for k in 1, end; v = 1:2; x = v(2:3);",
        "for k in 1, end; v = 1:2; x = v(0);",
    ] {
        expect_failure(&run_with(&[], &["--eval", code], ""), "", "error: v(")?;
    }
    let code = "for k in 1, end; v = 1:2; try, x = v(3); catch, disp('caught'), end";
    run_with(&[], &["--eval", code], "").expect("caught\n")
}

/// The programs that the project was asked to run are other people's, and are checked where they lie.
fn seed_programs_run() -> Verdict {
    let seed = project_path("../shared/seed");
    let blog = std::fs::read_to_string(seed.join("blog.m"))?;
    let outcome = run_in(&seed, &["blog.m"], "");
    outcome.expect("")?;
    assert_eq!(warnings_in(&outcome), 1);
    let (show_theta, theta) = (
        "\nprintf('%.10f\\n', theta);",
        "-3.2414021443\n1.1272942024\n",
    );
    let sourced = run_in(
        &seed,
        &["--eval", &format!("source blog.m{show_theta} disp(J)")],
        "",
    );
    expect_failure(&sourced, theta, "error: theta(3): out of bound 2")?;
    run_in(&seed, &[], &format!("{blog}{show_theta}")).expect(theta)?;

    let mut lines: Vec<&str> = blog.lines().collect();
    lines.remove(14);
    let mended = run_in(
        &seed,
        &[],
        &format!("{}\nprintf('%.10f\\n', J);", lines.join("\n")),
    );
    mended.expect("4.5159555031\n")?;
    assert_eq!(warnings_in(&mended), 0);

    let figures = [
        (
            "ex1",
            "32.07273 54.24246 -3.63029 1.16636 4519.76787 45342.45013",
        ),
        (
            "ex1_multi",
            "340412.65957 109447.79559 -6578.35397 293081.46453 109447.79647 -6578.35485 293081.46433",
        ),
    ];
    for (name, numbers) in figures {
        let printed = run_in(
            &seed,
            &[&project_path(&format!("scripts/{name}.m")).to_string_lossy()],
            "",
        )
        .stdout;
        assert!(
            numbers.split(' ').all(|number| printed.contains(number)),
            "{printed}"
        );
    }
    Ok(())
}

pub fn trials() -> Vec<Trial> {
    let mut trials = crate::trials_of!(
        "cli":
        eval_runs_code,
        file_gets_its_arguments,
        stdin_runs_block_by_block,
        persist_keeps_the_workspace_after_errors,
        error_shows_line_caret_and_calls,
        exit_sets_the_status,
        script_folder_is_searched_last,
        private_and_package_folders,
        nested_functions_share_variables,
        input_reads_stdin,
        regression_scripts_run,
        listing_defers_its_error,
        only_listings_defer_and_only_scalar_reads,
    );
    let is_absent = !project_path("../shared/seed").is_dir();
    trials
        .push(Trial::test("cli/seed_programs_run", seed_programs_run).with_ignored_flag(is_absent));
    trials
}
