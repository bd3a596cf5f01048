//! Damaged data files. Whatever is read from one must be a sound value, so it is put to use.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use libtest_mimic::Failed;

use super::mutate::mutant;
use super::{campaign, sandbox};
use crate::support::{Random, run_in};

/// The files that `code` writes.
fn written_by(code: &str) -> Result<Vec<Vec<u8>>, Failed> {
    let scratch = tempfile::tempdir()?;
    run_in(scratch.path(), &["--eval", code], "").expect("")?;
    let entries = fs::read_dir(scratch.path())?.flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths.iter().flat_map(fs::read).collect())
}

fn fuzz(attempt: &str, mut input: impl FnMut(&mut Random) -> Vec<u8>) -> Result<(), Failed> {
    campaign(|random, tally| {
        let inputs: Vec<_> = (0..500).map(|_| input(random)).collect();
        sandbox::try_each(attempt, &inputs, tally);
    })
}

const SAVE_SAMPLES: &str = "
warning('off'); a = 2;
values = {1.5, magic(3), single([1 2i]), int8([1 -2; 3 4]), uint64(7), true(2), 'text', ['ab'; 'cd'], 'é', ...
  zeros(0, 3), ones(2, 1, 2), 1:5, eye(3), eye(3)(:, [2 3 1]), sparse([1 0; 2 3]), sparse([1i 0]), ...
  sparse([true false]), {1, 'a'; [], {2}}, struct('a', 1, 'b', struct('c', 'x')), struct('a', {1, 2}), ...
  struct(), struct('a', {}), cell(1, 0), repmat('a', [1 2 2]), @sin, @(x) a * x, containers.Map('k', 1)};
for k = 1:numel(values)
  x = values{k};
  for format = {'-text', '-binary', '-v6', '-v4'}
    try, save(format{1}, sprintf('%d%s', k, format{1}), 'x', 'a'); end
  end
end";

#[rustfmt::skip]
const SAVED_WORDS: &[&str] = &[
    "matrix", "scalar", "complex matrix", "bool", "bool matrix", "string", "sq_string", "cell", "struct",
    "scalar struct", "sparse matrix", "double_range", "range", "diagonal matrix", "permutation matrix",
    "int8 matrix", "null_matrix", "global ", "ndims", "rows", "columns", "length", "elements", "nnz",
    "# ndims: 3\n", "# name: y\n", "(", ",", " ", "\r", "\n",
];

/// A MAT v5 file with all that follows its header as one compressed element.
fn compressed_mat(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let (header, body) = bytes.split_at(bytes.len().min(128));
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(body)?;
    let body = encoder.finish()?;
    let tag = [15, body.len() as u32].map(u32::to_le_bytes);
    Ok([header, tag.as_flattened(), &body].concat())
}

fn gzipped(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes)?;
    encoder.finish()
}

pub fn saved_files() -> Result<(), Failed> {
    let seeds = written_by(SAVE_SAMPLES)?;
    let attempt = "
        s = load(file);
        % A few bytes can rightly hold millions of empty rows, which take long to show.
        for [x, name] = s, if (rows(x) > 1e6) return; end, end
        isequal(s, s); text = save('-', '-struct', 's'); evalc('s');
        for [x, name] = s, try, x(end); x'; [x, x]; x + x; end, end";
    fuzz(attempt, |random| {
        let bytes = mutant(random, &seeds, SAVED_WORDS);
        let packed = match random.below(8) {
            0 => gzipped(&bytes),
            1 | 2 if bytes.starts_with(b"MATLAB") => compressed_mat(&bytes),
            _ => return bytes,
        };
        let packed = packed.expect("memory takes any bytes");
        match random.below(3) {
            0 => mutant(random, &[packed], SAVED_WORDS),
            _ => packed,
        }
    })
}

#[rustfmt::skip]
pub fn tables() -> Result<(), Failed> {
    let seeds = [
        "1,2,3\n4,5,6\n7,8,9\n", "1.5e3 -2\t3\n% note\n4 NaN Inf\n", "x;y\r\n1,5;2,25\r\n3,0;4,75\r\n",
        "Title\n\n\"name\",\"a, b\",c\n\"x \"\"y\"\"\",1,2\nz,,3\n", "\u{feff}a\tb\n1\t2\n\n3\t\n",
        "sep=;\n1;2\n3;4", "1+2i,3-4j\n5,6i\n", "date,cost,share\n2020-01-02,\"$1,234.50\",5%\n",
        "1|2\r3|4\r", "  1.0D+01  2 ...\n 3 # end\n",
    ].map(Vec::from);
    let words = [
        ",", ";", "\t", " ", "\n", "\r\n", "\r", "\"", "\"\"", "'", "%", "#", ".", "-", "+", "e", "i", "NA",
        "é", "−", "\u{a0}", "\u{feff}", "€", "(", ")", "\0", "sep=",
    ];
    let attempt = "
        try, x = load(file); end
        try, csvread(file); end
        try, dlmread(file, '', mod(k, 3), mod(k, 2), 'emptyvalue', NaN); end
        try, dlmread(file, ',', [1 0 2 mod(k, 4)]); end
        try, [a, b, c] = importdata(file); end
        try, importdata(file, ',', mod(k, 3)); end
        try, readlines(file); end
        try, textscan(fileread(file), ''); end
        try, textscan(fileread(file), '%q %f %d', 'Delimiter', ',;', 'HeaderLines', mod(k, 2), 'CommentStyle', '%'); end
        try, [a, b] = textread(file, '%s %f'); end
        try, str2double(strsplit(fileread(file), ',')); end
        readmatrix(file);";
    fuzz(attempt, |random| mutant(random, &seeds, &words))
}

pub fn json_and_media() -> Result<(), Failed> {
    let seeds = written_by(
        r#"x = uint8(magic(4) * 15); rgb = cat(3, x, x', x);
        imwrite(x, 'a.png'); imwrite(rgb, 'b.png', 'Alpha', x); imwrite(uint16(x), 'c.png');
        imwrite(uint8([0 1; 2 1]), gray(3), 'd.png'); imwrite(x, 'e.jpg'); imwrite(rgb, 'f.jpg');
        audiowrite('g.wav', [0 0.5; -0.5 1], 8000); audiowrite('h.wav', [0; 0.5], 8000, 'BitsPerSample', 32);
        texts = {'{"a":[[1,2],[3,null]],"b c":"\u00e9\ud83d\ude00\n"}', '[{"a":1},{"a":[true,false]},{}]', ...
          '[[[1.5e3,-2]],[[NaN,Infinity]],"x",[]]', "P2\n# c\n2 2\n255\n1 2 3 4\n", "P6 1 1 255\nabc"};
        for k = 1:numel(texts), fputs(fopen(num2str(k), 'w'), texts{k}); end, fclose('all');"#,
    )?;
    let words = ["[", "]", "{", "}", ",", ":", "\"", "\\u", "null", "[]", "é"];
    let attempt = "
        try, [x, map, alpha] = imread(file); end
        try, [x, rate] = audioread(file); end
        jsonencode(jsondecode(fileread(file)), 'PrettyPrint', true);";
    fuzz(attempt, |random| mutant(random, &seeds, &words))
}
