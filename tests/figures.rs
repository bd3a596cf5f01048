//! Figures as files and on terminals. The gallery's SVGs are goldens, which `BLESS=1` rewrites.

use std::fs;
use std::path::Path;
use std::process::Command;

use libtest_mimic::{Failed, Trial};

use crate::support::{expect_text, project_path, run_in};

fn require(holds: bool, what: &str) -> Result<(), Failed> {
    if holds { Ok(()) } else { Err(what.into()) }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .map(|entry| entry.file_name().to_string_lossy().into())
        .collect();
    names.sort();
    names
}

/// Compressed pixels and fonts change with the libraries that pack them.
fn without_embedded_files(svg: &str) -> String {
    let mut pieces = svg.split("base64,");
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.trim_start_matches(|c| c != '"' && c != ')'));
    first.into_iter().chain(rest).collect()
}

fn compare_with_golden(drawn: &Path, name: &str) -> Result<(), Failed> {
    let golden = project_path("docs/gallery").join(name);
    if std::env::var_os("BLESS").is_some() {
        fs::copy(drawn, &golden)?;
    }
    let [expected, actual] = [&golden, drawn]
        .map(|path| fs::read_to_string(path).map(|svg| without_embedded_files(&svg)));
    expect_text(&expected?, &actual?)
}

fn run_script(folder: &Path, options: &[&str], script: &str) -> Result<(), Failed> {
    let script = project_path(script).display().to_string();
    let outcome = run_in(folder, &[options, &[&script]].concat(), "");
    require(
        outcome.status == Some(0) && outcome.stderr.is_empty(),
        &outcome.stderr,
    )
}

fn gallery() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    run_script(folder.path(), &[], "scripts/gallery.m")?;
    let names = names_in(folder.path());
    require(names.len() == 7, "the gallery has seven sheets")?;
    names
        .iter()
        .try_for_each(|name| compare_with_golden(&folder.path().join(name), name))
}

fn regression() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    run_script(
        folder.path(),
        &["--figures", ".", "--figure-format", "svg"],
        "scripts/ex1.m",
    )?;
    require(
        names_in(folder.path()).len() == 5,
        "ex1.m draws five figures",
    )?;
    compare_with_golden(&folder.path().join("figure-003.svg"), "regression.svg")
}

fn each_state_is_saved_before_it_is_lost() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let code = "plot(1:2); title one; plot(1:3); hold on; plot(1:4); title two; clf; \
        subplot(121); bar(1:2); subplot(122); bar(1:3); title three; close; \
        figure; figure; plot(1:2); title four; error('stop')";
    run_in(
        folder.path(),
        &["--figures", "out", "--figure-format", "svg", "--eval", code],
        "",
    );
    let out = folder.path().join("out");
    require(names_in(&out).len() == 4, "four figures are saved")?;
    for (name, title) in names_in(&out)
        .iter()
        .zip([">one<", ">two<", ">three<", ">four<"])
    {
        require(fs::read_to_string(out.join(name))?.contains(title), title)?;
    }
    Ok(())
}

fn one_note_without_a_terminal() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let outcome = run_in(
        folder.path(),
        &["--eval", "plot(1:2); drawnow; plot(1:3); disp done"],
        "",
    );
    outcome.expect("done\n")?;
    require(
        outcome.stderr.lines().count() == 1 && outcome.stderr.contains("--figures DIR"),
        &outcome.stderr,
    )?;
    require(names_in(folder.path()).is_empty(), "nothing is written")
}

fn files_have_their_format_and_text() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let code = "plot(1:2); title('<b> & \\alpha'); print('-S200,100', 'a.png'); print -dpdf a; saveas(gca, 'a', 'svg'); \
        print('-S200,100', 'a.jpg'); assert(size(imread('a.jpg')), [100 200 3]); print -depsc a";
    run_in(folder.path(), &["--eval", code], "").expect("")?;
    let read = |name| fs::read(folder.path().join(name));
    require(
        read("a.png")?[16..24] == [0, 0, 0, 200, 0, 0, 0, 100],
        "the PNG has the size that was asked for",
    )?;
    require(
        read("a.eps")?.starts_with(b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 420 315\n"),
        "the EPS has the figure's size",
    )?;
    let [pdf, svg] =
        [read("a.pdf")?, read("a.svg")?].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    require(
        pdf.starts_with("%PDF") && pdf.contains("/FontFile2") && pdf.contains("<03B1>"),
        "the PDF has its font and letters",
    )?;
    require(
        svg.contains(">&lt;b&gt; &amp; α<") && svg.contains("@font-face"),
        "the SVG has its font and text",
    )
}

fn terminals_get_their_own_kind_of_picture() -> Result<(), Failed> {
    let cache = tempfile::tempdir()?;
    let signs = [
        ("kitty", "\x1b_Ga=T,f=100"),
        ("iterm", "\x1b]1337;File=inline=1"),
        ("sixel", "\x1bPq"),
        ("text", "θ₀"),
    ];
    for (protocol, sign) in signs {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mini-octave"));
        command
            .env("MINI_OCTAVE_GRAPHICS", protocol)
            .env("HOME", cache.path())
            .env_remove("XDG_CACHE_HOME");
        let output = command
            .args([
                "--eval",
                "plot(1:3); xlabel('\\theta_0'); drawnow; pause(0)",
            ])
            .output()?;
        let shown = String::from_utf8(output.stdout)?;
        require(shown.matches(sign).count() == 1, protocol)?;
        let png = shown
            .split_once("Figure 1: ")
            .map(|(_, path)| Path::new(path.trim_end()).is_file());
        require(
            png == (protocol == "text").then_some(true),
            "only a preview names a PNG",
        )?;
    }
    Ok(())
}

fn awkward_data_is_drawn() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let script = project_path("tests/awkward_figures.m")
        .display()
        .to_string();
    run_in(folder.path(), &[&script], "").expect("")
}

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("figures/gallery", gallery),
        Trial::test("figures/regression", regression),
        Trial::test(
            "figures/each-state-is-saved",
            each_state_is_saved_before_it_is_lost,
        ),
        Trial::test(
            "figures/one-note-without-a-terminal",
            one_note_without_a_terminal,
        ),
        Trial::test("figures/files", files_have_their_format_and_text),
        Trial::test("figures/terminals", terminals_get_their_own_kind_of_picture),
        Trial::test("figures/awkward-data", awkward_data_is_drawn),
    ]
}
