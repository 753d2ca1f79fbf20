use crate::drawing;

/// Of an army of 6 pikemen, 4 archers, 4 knights and two of each other type.
fn drawn(lines: &str) -> String {
    let army =
        "army \"A\"\n start with 6 pikemen, 4 archers, 4 knights, the rest scouts\n group g: all, follows raid\nend";
    drawing(&format!("use standard\nformation drawn\n{}\nend\n{army}", lines.replace(';', "\n")))
}

#[test]
fn rows_columns_blocks_and_rings_have_their_shapes() {
    for (lines, expected) in [
        ("row of 3 knights gap 1", "K.K.K"),
        ("column of 5 units, 2 wide", "UU UU U."),
        ("row of 7 archers, 3 wide", "AAA AAA .A."),
        ("2 rows of 5", "UUUUU UUUUU"),
        ("2 rows of 3 knights gap 1", "K.K.K ..... K.K.K"),
        ("3 columns of 2 archers", "AAA AAA"),
        ("2 rows of pikemen", "PPP PPP"),
        ("block of all pikemen, 3 deep", "PP PP PP"),
        ("row of archers", "AAAA"),
        ("3 knights as horse; 1 scout in front of the horse", ".S. KKK"),
        ("block of 9 fighters", "FFF FFF FFF"),
        ("ring of 8 pikemen", "PPP P.P PPP"),
        ("ring of 4 pikemen", ".P. P.P .P."),
        ("row of 2 archers as core; ring of 10 pikemen around core", "PPPP PAAP PPPP"),
        ("row of 2 (column of 2 knights) gap 1", "K.K K.K"),
        ("echelon(3, archer)", "A.. .A. ..A"),
        ("echelon(3, archer) mirrored", "..A .A. A.."),
    ] {
        assert_eq!(drawn(lines), expected, "{lines}");
    }
}

#[test]
fn parts_stand_where_they_are_told() {
    let around =
        "row of 3 pikemen as middle; scout ahead of middle; archer 1 cell behind middle; knight left of middle";
    assert_eq!(drawn(&format!("{around}; column of 2 fighters right of middle")), "..S.. KPPPF ....F ..A..");
    assert_eq!(drawn("row of 3 pikemen; archer"), "PPP .A.");
    let turned =
        |how| drawing(&format!("formation l\n picture\n K.\n PA\n end\nend\nformation drawn\n l turned {how}\nend"));
    assert_eq!(["right", "around", "left"].map(turned), ["PK A.", "AP .K", ".A KP"]);
}

#[test]
fn amounts_take_from_the_units_at_hand_in_the_order_written() {
    assert_eq!(drawn("row of half pikemen; row of 25% archers; row of the rest pikemen"), "PPP .A. PPP");
    assert_eq!(drawn("row of all (column of 2 knights)"), "KK KK");
    assert_eq!(drawn("line").replace(['S', 'U'], "."), "KKPPPPPPKK ....FF.... ...AAAA...");
}

#[test]
fn names_are_in_any_script_and_words_in_any_case() {
    assert_eq!(drawing("FORMATION Żółw(сколько)\n Row Of Сколько PIKEMEN\nEND\nformation drawn\n żółw(2)\nend"), "PP");
}
