use ludarium_army::{Army, Highlight, Question, Role, analyse, format};

use crate::ask;

#[test]
fn formatting_lays_lines_out_and_keeps_comments() {
    let untidy = "\u{feff}\r\n# top\r\nFORMATION  Wedge ( n,Who )#head\r\nIF n<=0\r\nWho\r\nElse\r\n\tpicture\r\nP.p\r\nend\r\nend\r\nend\r\n\r\n\r\n\
        plan p\nalways when health below 40 %:RADIO Help(here)\nstage a\n   # why\nform Wedge(1,Knight)\nstage b\nend\narmy “A  b”\nend";
    let tidy = "# top\nformation Wedge(n, Who)  #head\n  if n <= 0\n    Who\n  else\n    picture\n      P . p\n    end\n  end\nend\n\n\
        plan p\n  always when health below 40%: radio Help(here)\n  stage a\n    # why\n    form Wedge(1, knight)\n  stage b\nend\n\
        army \"A  b\"\nend\n";
    assert_eq!(format("", untidy).unwrap(), tidy);
    assert!(format("", "plan p\n  whn it is day: hold\nend").unwrap_err().contains("`when`"));
}

#[test]
fn completions_are_what_the_grammar_and_the_names_allow() {
    let offers = |line: &str| {
        let text =
            format!("use standard\ntune alarm = 1 between 1 and 2\nplan p(goal)\n stage one\n {line}\n stage two\nend");
        ask(&text).completions.into_iter().map(|it| it.text).collect::<Vec<_>>()
    };
    assert_eq!(offers("when it is |"), ["clear", "day", "mist", "night", "rain", "storm"]);
    assert_eq!(offers("when it is ni|"), ["clear", "day", "mist", "night", "rain", "storm"]);
    assert_eq!(offers("switch to |"), ["one", "two"]);
    for (line, offer) in [
        ("|", "when"),
        ("when we |", "see"),
        ("move to |", "goal"),
        ("follow |", "raid"),
        ("form |", "wedge"),
        ("when round > |", "alarm"),
    ] {
        assert!(offers(line).contains(&offer.into()), "{line}");
    }
    assert!(offers("hold # to |").is_empty() && ask("plan p\n hold\nend|").completions.is_empty());
}

#[test]
fn places_are_counted_as_javascript_counts_them() {
    let Highlight(from, to, role) = ask("# 😀\nplan żółw\nend").highlights[2];
    assert_eq!((from, to, role), (10, 14, Role::Name));
}

#[test]
fn a_formation_is_drawn_at_any_facing_and_a_transition_is_played() {
    let text = "formation a\n row of 3 pikemen\n archer\nend\nformation b\n row of all archers\n row of all pikemen\nend\n\
        transition from a to b\n first archers\nend";
    let picture = |cursor, facing| analyse(&Question { text: text.into(), cursor, facing }, &|_| None).picture.unwrap();
    let cells = |facing| picture(3, facing).frames[0].iter().map(|place| (place.0, place.1)).collect::<Vec<_>>();
    assert_eq!(cells(0), [(-1, -1), (0, -1), (0, 0), (1, -1)]);
    assert_eq!(cells(2), [(1, -1), (1, 0), (0, 0), (1, 1)]);

    let frames = picture(text.len() - 5, 0).frames;
    let rows = |kind: &str| {
        let of_kind = frames[frames.len() - 1].iter().filter(|place| place.2.unwrap().name() == kind);
        of_kind.map(|place| place.1).collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    assert!((5..60).contains(&frames.len()) && rows("archer") == [rows("pikeman")[0] - 1]);
}

#[test]
fn retuning_changes_only_the_numbers() {
    let text = "tune a = 3 between 1 and 100  # mine\r\nplan p\n hold\nend\narmy \"A\"\n tune b=10 between 0 and 10\n group g: all, follows p\nend";
    let army = Army::read("", text).unwrap().retuned([42, -5].into_iter());
    assert_eq!(army.text(), text.replace("= 3", "= 42").replace("=10", "=0"));
}
