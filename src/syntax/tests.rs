//! Tables of text and what it means. Readings that Octave accepts were checked against it.

use super::ast::{Block, Expr, ExprKind, Program, StmtKind};
use super::*;

fn parsed(text: &str) -> Program {
    parse(text, &|_| false).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn refused(text: &str) -> SyntaxError {
    parse(text, &|_| false).expect_err(text)
}

fn expression(text: &str) -> Expr {
    match parsed(text).body.remove(0).kind {
        StmtKind::Expr { expr, .. } => expr,
        other => panic!("{other:?}"),
    }
}

/// The expression with each operator's operands in angle brackets.
fn grouping(expr: &Expr, text: &str) -> String {
    let group = |symbol: &str, parts: &[&Expr]| {
        let parts: Vec<_> = parts.iter().map(|part| grouping(part, text)).collect();
        format!("<{symbol} {}>", parts.join(" "))
    };
    match &expr.kind {
        ExprKind::Unary(op, operand) => group(op.symbol(), &[operand]),
        ExprKind::Binary(op, left, right) => group(op.symbol(), &[left, right]),
        ExprKind::AndAnd(left, right) => group("&&", &[left, right]),
        ExprKind::OrOr(left, right) => group("||", &[left, right]),
        ExprKind::Range {
            start,
            step: Some(step),
            stop,
        } => group(":", &[start, step, stop]),
        ExprKind::Range { start, stop, .. } => group(":", &[start, stop]),
        _ => unparse(expr, text),
    }
}

/// The statements on one line, with bodies in angle brackets.
fn outline(block: &Block, text: &str) -> String {
    let expr = |expr| unparse(expr, text);
    let body = |block| format!("<{}>", outline(block, text));
    let arms = |arms: &[(Expr, Block)]| -> String {
        let arm = |(test, block): &(Expr, Block)| {
            format!("{} <{}> ", unparse(test, text), outline(block, text))
        };
        arms.iter().map(arm).collect()
    };
    let lines = block.iter().map(|stmt| match &stmt.kind {
        StmtKind::Expr { expr: value, show } => expr(value) + if *show { "," } else { ";" },
        StmtKind::If {
            branches,
            otherwise,
        } => format!("if {}{}", arms(branches), body(otherwise)),
        StmtKind::Switch {
            subject,
            cases,
            otherwise,
        } => format!(
            "switch {} {}{}",
            expr(subject),
            arms(cases),
            body(otherwise)
        ),
        StmtKind::For {
            target,
            values,
            body: block,
        } => format!("for {} {} {}", target.name, expr(values), body(block)),
        StmtKind::ForFields {
            value, key, record, ..
        } => format!("fields {} {} {}", value.name, key.name, expr(record)),
        StmtKind::While {
            condition,
            body: block,
        } => format!("while {} {}", expr(condition), body(block)),
        StmtKind::DoUntil {
            body: block,
            condition,
        } => format!("do {} {}", body(block), expr(condition)),
        StmtKind::Try {
            body: block,
            error_name,
            handler,
        } => {
            format!(
                "try {} {} {}",
                body(block),
                error_name.as_deref().unwrap_or("-"),
                body(handler)
            )
        }
        StmtKind::UnwindProtect {
            body: block,
            cleanup,
        } => format!("protect {} {}", body(block), body(cleanup)),
        StmtKind::Global(names) | StmtKind::Persistent(names) => format!("declare {}", names.len()),
        StmtKind::Class(class) => format!("class {}", class.name),
        StmtKind::Function(f) => format!(
            "[{}]={}/{} {}",
            f.outputs.join(" "),
            f.name,
            f.params.len(),
            body(&f.body)
        ),
        other => format!("{other:?}"),
    });
    lines.collect::<Vec<_>>().join(" ")
}

/// The rows of a table whose columns are divided by `  =>  `. `⏎` stands for a line break.
fn rows(table: &str) -> impl Iterator<Item = (String, &str)> {
    table.trim().lines().map(|line| {
        let (text, expected) = line.split_once("  =>  ").expect(line);
        (text.trim().replace('⏎', "\n"), expected)
    })
}

/// Checks each row with all three kinds of line break.
fn check_outlines(table: &str) {
    for (text, expected) in rows(table) {
        for line_break in ["\n", "\r\n", "\r"] {
            let text = text.replace('\n', line_break);
            assert_eq!(outline(&parsed(&text).body, &text), expected, "{text:?}");
        }
    }
}

#[test]
fn operators_group_by_precedence() {
    let table = r"
        a || b && c | d & e  =>  <|| a <&& b <| c <& d e>>>>
        a < b:c + d * -e  =>  << a <: b <+ c <* d <- e>>>>>
        a * b + c : d == e  =>  <== <: <+ <* a b> c> d> e>
        8 / 4 \ 2 - 1 - 1  =>  <- <- <\ </ 8 4> 2> 1> 1>
        -2^-1^2  =>  <- <^ <^ 2 <- 1>> 2>>
        !a == b  =>  <== <! a> b>
        a'^2'  =>  <' <^ <' a> 2>>
        2 ** 3 .** 4  =>  <.^ <^ 2 3> 4>
        1:2+3:4:5  =>  <: <: 1 <+ 2 3> 4> 5>
        1./x + 1.' + 1..^2  =>  <+ <+ <./ 1 x> <.' 1>> <.^ 1. 2>>
        a--b + --2  =>  <+ <- a <- b>> <- <- 2>>>
        a+++1  =>  <+ a++ 1>";
    for (text, expected) in rows(table) {
        assert_eq!(grouping(&expression(&text), &text), expected);
    }
}

#[test]
fn blanks_and_quotes_depend_on_brackets() {
    check_outlines(
        r#"
        [a -b, a - b, a- b, (a -b), v (2), v(a -b)]  =>  [a, -b, a - b, a - b, (a - b), v, (2), v(a - b)],
        [a ~b, a ~= b, a .5, a .b, a @f]  =>  [a, !b, a != b, a, .5, a.b, a, @f],
        [a' b.' c 'd' "e"]'  =>  [a', b.', c, 'd', "e"]',
        x = a ' * c{a -1}'  =>  x = a' * c {a - 1}',
        [,a,;;b % c⏎ % d⏎⏎ c ...⏎ % e⏎ -d]  =>  [a; b; c, -d],
        {@(x) x +1, @() 'a' @(y) y (1)⏎ b c}  =>  {@(x)x + 1, @()'a', @(y)y(1); b, c},
        f(a,⏎ % b⏎ c)  =>  f (a, c),
        x([1 end], :){end}.end.if  =>  x ([1, end], :) {end}.end.if,"#,
    );
}

#[test]
fn comments_and_continuations() {
    check_outlines(
        "
        #!/bin/x⏎a # b⏎c % d  =>  a, c,
        %{⏎a⏎ #{⏎b⏎ #}⏎c⏎%}⏎d  =>  d,
        %{ not a block⏎a⏎%}  =>  a,
        a⏎%{⏎b  =>  a,
        x = 1 + ... it's [⏎% note⏎2;  =>  x = 1 + 2;
        x = 1...⏎+2 ...⏎% note⏎y  =>  x = 1 + 2, y,
        x = \"a\\⏎b\"  =>  x = \"ab\",",
    );
}

#[test]
fn assignments() {
    check_outlines(
        "
        a = b += c(2).d .^= 3;,  =>  a = b += c (2).d .^= 3;
        [a b(1) ~] = f(),;  =>  [a, b(1), ~] = f (),
        [~, s.a] = [c] = g  =>  [~, s.a] = [c] = g,
        [a b] == c  =>  [a, b] == c,
        (a).b = 1; x(end)++; --y  =>  a.b = 1; x (end)++; --y,",
    );
}

#[test]
fn command_syntax() {
    check_outlines(
        r#"
        hold on; f -x 1, g ../a.b % c  =>  hold ('on'); f ('-x', '1'), g ('../a.b'),
        f a'b c'd "e\x41" '' g(1, 2) end  =>  f ('ab cd', 'eA', 'g(1, 2)', 'end'),
        f ...⏎ a...⏎b  =>  f ('a', 'b'),
        f - 1, f (1), f ==1, pi -1  =>  f - 1, f (1), f ('==1'), pi - 1,
        x = 1; x -1, x +=2; x '  =>  x = 1; x - 1, x += 2; x',
        function f(ls), ls -l, end⏎ls -l  =>  []=f/1 <ls - l,> ls ('-l'),
        if (a) hold on, else hold off, end  =>  if (a) <hold ('on'),> <hold ('off'),>"#,
    );
    let known = parse("x -1", &|name| name == "x").unwrap();
    assert_eq!(outline(&known.body, "x -1"), "x - 1,");
}

#[test]
fn blocks_and_functions() {
    check_outlines(
        "
        if a b, elseif (c) ++d; else e; endif  =>  if a <b,> (c) <++d;> <e;>
        switch x⏎case {a b} c⏎otherwise⏎d⏎end  =>  switch x {a, b} <c,> <d,>
        for (k = 1:3) -k, end, for k = (1:3) break, endfor  =>  for k 1:3 <-k,> for k (1:3) <Break>
        parfor (k = x, 4) endparfor⏎for [v, k] = s, end  =>  for k x <> fields v k s
        while a continue end, do a++ until b  =>  while a <Continue> do <a++,> b
        try a; catch err, b, end  =>  try <a;> err <b,>
        try, a, catch, b, end_try_catch  =>  try <a,> - <b,>
        try, catch f(1), end, try, end  =>  try <> - <f (1),> try <> - <>
        unwind_protect a⏎unwind_protect_cleanup b⏎end  =>  protect <a,> <b,>
        global a b = 2 c; persistent d  =>  declare 3 declare 1
        function f⏎a⏎function [x y] = g(~, b = 2)⏎return  =>  []=f/0 <a,> [x y]=g/2 <Return>
        a⏎function r = f()⏎function g⏎end⏎b⏎endfunction  =>  a, [r]=f/0 <[]=g/0 <> b,>
        function f(x)⏎arguments⏎x (1,:) double {ok} = 3⏎end⏎x⏎end  =>  []=f/1 <x,>
        function n = end(a), if a[b] = c, end, end  =>  [n]=end/1 <if a <[b] = c,> <>>
        function f⏎arguments = 1  =>  []=f/0 <arguments = 1,>",
    );
    assert!(parsed("% help\nfunction f\nend\nfunction g\nend;").is_function_file);
    assert!(!parsed("1;\nfunction f\nend").is_function_file);
    assert!(!parsed("function f\nend\nf").is_function_file);
}

#[test]
fn listing_rules_apply_only_where_octave_fails() {
    let listings = r"
        for in in in, end  =>  for in in <>
        for (k in 'ab') end  =>  for k 'ab' <>
        x = a\_b; a\_b = c\_d  =>  x = a_b; a_b = c \ _d,
        [a\_b(1), ~, end\_t] = f  =>  [a_b(1), ~, end_t] = f,
        function o\_p = f\_g(a, n\_i), n\_i, end  =>  [o_p]=f_g/2 <n_i,>
        for k\_1 in @(a\_b) a\_b, end  =>  for k_1 @(a_b) a_b <>";
    let programs = r"
        in = 1; for k = in, end  =>  in = 1; for k in <>
        a_b = 1; a\_b  =>  a_b = 1; a \ _b,
        x(a\_b) = 1; [y(a\_b), z] = f  =>  x (a \ _b) = 1; [y(a \ _b), z] = f,
        function f(x = a\_b), end % a\_b = 1  =>  []=f/1 <>";
    for (table, is_listing) in [(listings, true), (programs, false)] {
        check_outlines(table);
        rows(table)
            .for_each(|(text, _)| assert_eq!(parsed(&text).is_listing, is_listing, "{text}"));
    }
    assert!(parse(r"a\_b", &|name| name == "a_b").unwrap().is_listing);
    assert!(!parse(r"a\_b", &|_| true).unwrap().is_listing);
}

#[test]
fn literals() {
    let table = r#"
        1_000.5  =>  Number(1000.5)
        1.e3  =>  Number(1000.0)
        .5D-1j  =>  Imaginary(0.05)
        1e400  =>  Number(inf)
        0x01F  =>  Integer { pattern: 31, bits: 16, signed: false }
        0b1_01s32  =>  Integer { pattern: 5, bits: 32, signed: true }
        '''\n'  =>  Text([39, 92, 110], Single)
        "\t""\1011\x4142\q"  =>  Text([9, 34, 65, 49, 66, 113], Double)"#;
    for (text, expected) in rows(table) {
        assert_eq!(format!("{:?}", expression(&text).kind), expected);
    }
    assert_eq!(expand_escapes(br#"\n\x4142\0""\\\"#), b"\nA42\0\"\"\\\\");
    assert!(is_identifier("_a1") && !["", "1a", "a b", "é"].into_iter().any(is_identifier));
    assert!(is_keyword("endwhile") && !is_keyword("in"));
}

#[test]
fn anonymous_functions_are_written_as_octave_writes_them() {
    let table = r#"
        @(x,~,y=1)~x~=1.50e0  =>  @(x, ~, y = 1) !x != 1.50e0
        @(x)x(1,:).a{end}.(b)'  =>  @(x) x (1, :).a {end}.((b))'
        @()[x(g(1)) (x(1));@(y)y(1),"a\n"]  =>  @() [x(g (1)), (x (1)); @(y)y(1), "a\n"]
        @()[1 2]+[1 -2]+["a" 1]+{1:3,@a.b}  =>  @() ([1, 2]) + [1, -2] + ["a", 1] + {1:3, @a.b}
        @()([x y])+[(a+y(1))]+(x.a)(1)  =>  @() [x, y] + [(a + y(1))] + (x.a (1))
        @()f('ab' ',2 .x)  =>  @() f (('ab')', (2).x)
        @()f([],'it''s',0x1F)  =>  @() f ([], 'it''s', 0x1F)"#;
    for (text, expected) in rows(table) {
        assert_eq!(unparse(&expression(&text), &text), expected);
    }
}

#[test]
fn errors_name_the_cause() {
    let table = r#"
        x = 'abc  =>  string is never closed
        x = [a ']  =>  to transpose, remove the space
        x = 'it's'  =>  write a quote twice
        x = f(1, 2⏎y = 3  =>  '(' is missing its ')'
        x = [1 2)  =>  ')' cannot close '['
        x = 1)  =>  no opening bracket
        while 1⏎endif  =>  'endif' cannot close 'while'
        x⏎end  =>  no block to close
        else  =>  has no 'if'
        if a⏎else⏎elseif b⏎end  =>  cannot come after 'else'
        if a⏎else if b⏎end  =>  write 'elseif'
        if a⏎end if  =>  written as one word
        do⏎end  =>  missing its 'until'
        if x:⏎  y  =>  does not start with ':'
        if (x) {⏎}  =>  not written in braces
        for (k = 0; k < 3; k++)  =>  runs over a range
        for k 1:3, end  =>  expected '='
        x = 1; // c  =>  a comment starts with
        if x[1] > 0, end  =>  written in parentheses
        !ls -l a  =>  run a shell command
        y = x[1]  =>  written in parentheses
        x = a !== b  =>  '!==' is not an operator
        if a and b, end  =>  write a && b
        y = 2x  =>  a product needs
        x = ‘a’  =>  a straight quote
        x = 1 − 2  =>  U+2212
        x = 1 +⏎2  =>  end the line with '...'
        a + 1 = 2  =>  invalid left hand side
        end = 1  =>  is a keyword
        grid = 1; grid on  =>  cannot be used as a command
        f = @() x = 1  =>  cannot assign
        function f(a, a), end  =>  more than once
        function f(1), end  =>  function's first line
        function f, end⏎function g  =>  all of them need one
        for k = 1, function f, break, end, end  =>  within a loop
        switch x⏎y⏎end  =>  expected 'case'
        0x1FFu8  =>  too many digits
        x = 1⏎classdef a⏎end  =>  first statement"#;
    for (text, expected) in rows(table) {
        let error = refused(&text);
        let said = format!("{error} {}", error.hint.as_deref().unwrap_or_default());
        assert!(said.contains(expected), "{text:?}: {said}");
    }
}

#[test]
fn indentation_finds_the_block_without_an_end() {
    let table = "
        for k = x⏎  while a⏎    if b⏎  end⏎end  =>  if
        for k = x⏎  while a⏎    if b⏎    end⏎end  =>  while
        for k = x⏎  while a⏎  end  =>  for
        if a⏎  for k = x⏎else⏎end  =>  for";
    for (text, expected) in rows(table) {
        assert_eq!(&text[refused(&text).opened.unwrap().range()], expected);
    }
}

#[test]
fn old_files_read_like_new_ones() {
    assert_eq!(parsed("\u{feff}a\rb\r\0\0").body.len(), 2);
    let source = Source::inline("a\rb\r\nc\n d = $");
    assert_eq!(source.position(refused(&source.text).span), (4, 6));
}

#[test]
fn typed_text_may_be_incomplete() {
    let incomplete = |text| {
        parse_interactive(text, &|_| false)
            .expect_err(text)
            .incomplete
    };
    for text in [
        "if x\n",
        "x = [1 2\n",
        "f(1,\n",
        "%{\n",
        "x = 1 ...\n",
        "x = 1 + ...",
        "function f\n",
        "do",
        "\"a\\\n",
    ] {
        assert!(incomplete(text), "{text:?}");
    }
    for text in ["if x:\n", "x = 1 +\n", "x = 'a\n", "if x\n y = (]\n", "end"] {
        assert!(!incomplete(text), "{text:?}");
    }
}

#[test]
fn pieces_are_classified() {
    let text = "if x(end)' > 1 % c\n é 'a";
    let pieces: Vec<_> = classify(text)
        .iter()
        .map(|(span, class)| format!("{}:{class:?}", &text[span.range()]))
        .collect();
    let expected = "if:Keyword x:Name (:Bracket end:Keyword ):Bracket ':Operator >:Operator 1:Number % c:Comment 'a:String";
    assert_eq!(pieces.join(" "), expected);
}

#[test]
fn depth_is_limited() {
    let check = || {
        let nest = |open: &str, close: &str, count| {
            format!("{}1{}", open.repeat(count), close.repeat(count))
        };
        parsed(&nest("-x+", "", 10_000));
        parsed(&nest("[(", ")]", 200));
        parsed(&nest("if 1\n", "\nend", 256));
        parsed(&"function f\n".repeat(2_000));
        let shapes = [
            ("(", ")"),
            ("{", ""),
            ("!", ""),
            ("", "'"),
            ("", "^2"),
            ("a=", ""),
            ("@()", ""),
            ("if 1\n", "\nend"),
            ("function f\n", "\nend"),
        ];
        for (open, close) in shapes {
            let message = refused(&nest(open, close, 50_000)).message;
            assert!(
                message.contains("nested") || message.contains("too many"),
                "{message}"
            );
        }
        refused(&nest("(", &("+1".repeat(1_000) + ")"), 100));
    };
    std::thread::Builder::new()
        .stack_size(1 << 30)
        .spawn(check)
        .unwrap()
        .join()
        .unwrap();
}
