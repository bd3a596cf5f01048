//! Programs with their expected output.

use std::path::Path;

use libtest_mimic::Trial;

use crate::support::{project_path, run_with};

fn read(path: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(path).expect("a test file")).into_owned()
}

/// The name and text of each section that starts with a line `%% name`.
pub fn sections(text: &str) -> Vec<(String, String)> {
    let is_name = |name: &&str| {
        !name.is_empty()
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || "-_".contains(c))
    };
    let mut found: Vec<(String, String)> = Vec::new();
    for line in text.split_inclusive('\n') {
        let title = line
            .strip_prefix("%% ")
            .and_then(|rest| rest.strip_suffix('\n'));
        match (title.filter(is_name), found.last_mut()) {
            (Some(name), _) => found.push((name.into(), String::new())),
            (None, Some((_, body))) => body.push_str(line),
            (None, None) => {}
        }
    }
    found
}

fn trial(name: String, file: String, code: String, expected: String, folder: &Path) -> Trial {
    let folder = folder.display().to_string();
    let with_tier = move |tier: &str| {
        let outcome = run_with(
            &[(&file, &code)],
            &["--jit", tier, "--path", &folder, &file],
            "",
        );
        outcome.expect(&expected).map_err(|fault| {
            format!("with --jit {tier}: {}", fault.message().unwrap_or_default()).into()
        })
    };
    Trial::test(name, move || {
        ["off", "auto", "eager", "unlucky"]
            .into_iter()
            .try_for_each(&with_tier)
    })
}

fn trials_in(expected_file: &Path) -> Vec<Trial> {
    let source = expected_file.with_extension("m");
    let folder = source.parent().expect("it is in a folder");
    let relative = source
        .strip_prefix(project_path("tests"))
        .expect("it is a test");
    let name = relative.with_extension("").display().to_string();
    let (code, expected) = (read(&source), read(expected_file));
    let (cases, outputs) = (sections(&code), sections(&expected));
    if cases.is_empty() {
        let file = source
            .file_name()
            .expect("it has a name")
            .display()
            .to_string();
        return vec![trial(name, file, code, expected, folder)];
    }
    let titles =
        |parts: &[(String, String)]| parts.iter().map(|part| part.0.clone()).collect::<Vec<_>>();
    assert_eq!(
        titles(&cases),
        titles(&outputs),
        "{name}.out is out of date"
    );
    let case = |((case, code), (_, output))| {
        trial(
            format!("{name}/{case}"),
            "golden_case.m".into(),
            code,
            output,
            folder,
        )
    };
    cases.into_iter().zip(outputs).map(case).collect()
}

pub fn trials() -> Vec<Trial> {
    let files = ["golden", "differences"].into_iter().flat_map(|kind| {
        let folder = glob::Pattern::escape(&project_path("tests").to_string_lossy());
        glob::glob(&format!("{folder}/{kind}/**/*.out")).expect("a valid pattern")
    });
    files
        .flat_map(|file| trials_in(&file.expect("a readable folder")))
        .collect()
}
