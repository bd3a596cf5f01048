//! Templates for `printf`, `scanf` and their kin, and regular expressions.

use libtest_mimic::Failed;

use super::mutate::mutant;
use super::{campaign, sandbox};

/// The first line of an input is a template or a pattern, and the rest is text to apply it to.
fn fuzz(seeds: &[&str], words: &[&str], uses: &str) -> Result<(), Failed> {
    let seeds: Vec<Vec<u8>> = seeds.iter().map(|&seed| seed.into()).collect();
    let attempt = format!(
        "whole = fileread(file); cut = find([whole, 10] == 10, 1);
         t = whole(1:cut - 1); text = whole(cut + 1:end);
         {uses}"
    );
    campaign(|random, tally| {
        let inputs: Vec<_> = (0..400).map(|_| mutant(random, &seeds, words)).collect();
        sandbox::try_each(&attempt, &inputs, tally);
    })
}

#[rustfmt::skip]
pub fn templates() -> Result<(), Failed> {
    fuzz(
        &[
            "%d %5.2f %s\\n\n12 3.5 abc\n-4 1e3 é\n", "%-+08.3e|%#10.4g|%c\n1.5e-3|Inf|x",
            "%*d %.*f %%\n1 2 3 4", "%x,%o,%u,%i\nff,17,3,0x1f", "%3s%2c%*s%ld\nabcde fg 77",
            "%[a-z]%[^,],%5[]0-9]\nabc123,45]6", "%f%f%q\n1,2,\"a \"\"b\"\"\"\n3,,c\n",
            "%d8 %u16 %f32 %n %5.1f\n1 2 3 4+2i 5.55\n", "x=%g;%a %E %G\nx=NaN;NA -Inf 1d2",
            "yyyy-mm-dd HH:MM:SS.FFF AM\n2020-02-29 11:59:58.123 PM",
        ],
        &[
            "%", "%%", "%s", "%d", "%f", "%g", "%e", "%c", "%x", "%a", "%q", "%[", "%[^", "]", "*", ".",
            "-", "+", "#", " ", "0", "l", "64", "$", "\\", "\\x", "\\777", "\\n", "é", "\"", ",", "\n",
            "mmm", "ddd", "QQ", "e", "i",
        ],
        "values = {1, -2.5, text, 1e300, NaN, int8([-3 4]), [], intmax('uint64'), 2i, true, 5e-324, -Inf};
         values = circshift(values, k);
         try, sprintf(t); end
         try, sprintf(t, values{1:mod(k, 5) + 1}); end
         try, num2str([1.5 -20; 3 NaN], t); end
         try, error(t, values{1:2}); end
         try, datestr(738000.75, t); end
         try, datevec(text, t); end
         try, [a, b, c] = sscanf(text, t, 'C'); end
         try, sscanf(text, t, [2 Inf]); end
         try, textscan(text, t); end
         try, textscan(text, t, 2, 'Delimiter', ',', 'CollectOutput', true); end
         try, [a, b, c] = strread(text, t); end
         [a, count, message, next] = sscanf(text, t);",
    )
}

#[rustfmt::skip]
pub fn patterns() -> Result<(), Failed> {
    fuzz(
        &[
            "(\\w+)\\s*=\\s*(\\d{1,3})\nrate = 12, size=4", "(?<year>\\d+)-(?<day>[^-]*)?\n2020-é-",
            "^(a|b)*?\\1$\nabab\nbb", "(?<=x*)y(?!z)\\>\nxxy xyz", "(?i)[[:alpha:]é]+\\b(?#note)\nÉté à",
            "(?:(a)|(b))++\\o{101}\\x41\naAA", "$1\\$\\n$0\nab", "(?<n>a)|(?<n>b)\\k<n>\nabb",
        ],
        &[
            "(", ")", "[", "]", "[^", "{", "}", "{2,}", "*", "+", "?", "|", "^", "$", ".", "\\", "\\1",
            "\\b", "\\<", "\\K", "\\G", "\\x{", "\\o", "(?<", "(?<=", "(?<!", "(?=", "(?>", "(?(1)", "(?x)",
            "()", "$9", "é", "\n",
        ],
        "try, regexprep(text, '(a)(x)?', t); end
         try, regexprep(text, t, '<$1$2>', 'emptymatch', 'ignorecase'); end
         try, strsplit(text, t, 'DelimiterType', 'RegularExpression'); end
         [a, b, c, d, e, f, g] = regexp(text, t, {'once', 'emptymatch', 'lineanchors'}{mod(k, 3) + 1});",
    )
}
