//! What the terminal shows for beginners' mistakes.

use libtest_mimic::{Failed, Trial};

use crate::golden::sections;
use crate::support::{expect_file, expect_text, project_path, run_with};

fn mistakes_are_explained() -> Result<(), Failed> {
    let cases = std::fs::read_to_string(project_path("tests/diagnostics/mistakes.m"))?;
    let mut reports = String::new();
    for (name, code) in sections(&cases) {
        let file = format!("{name}.m");
        let outcome = run_with(&[(&file, &code)], &[&file], "");
        assert_eq!(outcome.status, Some(1), "{name}: {}", outcome.stderr);
        reports += &format!("%% {name}\n{}", outcome.stderr);
    }
    expect_file("tests/diagnostics/mistakes.out", &reports)
}

fn every_kind_of_line_end_renders_alike() -> Result<(), Failed> {
    let report = |end: &str| {
        let code = ["sum = 1;", "y = 2;", "z = sum([1 2]);", ""].join(end);
        run_with(&[("a.m", &code)], &["a.m"], "").stderr
    };
    assert!(report("\n").contains("3 | z = sum([1 2]);\n"));
    expect_text(&report("\n"), &report("\r"))?;
    expect_text(&report("\n"), &report("\r\n"))
}

fn explaining_runs_no_code_again() -> Result<(), Failed> {
    let code =
        "function k = noisy(), disp('once'); k = 9; end; v = 1:3; s.f = @noisy; v(noisy() + s.f())";
    expect_text("once\nonce\n", &run_with(&[], &["--eval", code], "").stdout)
}

fn files_nearby_are_considered() -> Result<(), Failed> {
    let files = [
        ("lib/helper.m", "1;"),
        ("computeCost.m", "1;"),
        ("mean.m", "1;"),
    ];
    for (code, hint) in [
        ("helper", "addpath('lib')"),
        ("computecost(1)", "did you mean computeCost?"),
        ("mean(1)", "your file mean.m hides the built-in function"),
    ] {
        let report = run_with(&files, &["--eval", code], "").stderr;
        assert!(report.contains(hint), "{report}");
    }
    Ok(())
}

fn check_reports_every_file_and_runs_none() -> Result<(), Failed> {
    let files = [("good.m", "disp(1)"), ("a.m", "if 1"), ("b.m", "x = (1")];
    run_with(&files, &["--check", "good.m"], "").expect("")?;
    let outcome = run_with(&files, &["--check", "a.m", "good.m", "b.m", "none.m"], "");
    assert_eq!((outcome.status, &*outcome.stdout), (Some(1), ""));
    for part in ["a.m:1", "b.m:1", "cannot read 'none.m'"] {
        assert!(outcome.stderr.contains(part), "{}", outcome.stderr);
    }
    Ok(())
}

pub fn trials() -> Vec<Trial> {
    crate::trials_of!(
        "diagnostics":
        mistakes_are_explained,
        every_kind_of_line_end_renders_alike,
        explaining_runs_no_code_again,
        files_nearby_are_considered,
        check_reports_every_file_and_runs_none,
    )
}
