use ludarium_army::{Army, pack};

use crate::ask;

/// Each line with a comment `#! marked text: words` must have just that problem, and no other line any.
fn finds(text: &str) {
    let problems = ask(text).problems;
    let describe = |it: &ludarium_army::Problem| {
        (text[..it.from].matches('\n').count(), format!("{}: {}. {}", &text[it.from..it.to], it.message, it.help))
    };
    let found: Vec<_> = problems.iter().map(describe).collect();
    let expected = text.lines().enumerate().filter_map(|(place, line)| Some((place, line.split_once("#! ")?.1)));
    assert!(found.iter().map(|it| it.0).eq(expected.clone().map(|it| it.0)), "{found:#?}");
    for ((_, found), (_, expected)) in found.iter().zip(expected) {
        let (marked, words) = expected.split_once(": ").unwrap();
        assert!(found.starts_with(marked) && found.contains(words), "{found:?} is not {expected:?}");
    }
}

#[test]
fn each_unreadable_line_is_reported_with_what_was_probably_meant() {
    finds(
        "formaton wall                                      #! formaton: did you mean `formation`?
           row of all pikemen behnd front                   #! behnd: did you mean `behind`?
           hold here now                                    #! here: does not fit
         end
         plan fight
           when it is nigth: hold                           #! nigth: did you mean `night`?
           when it is night hold                            #! hold: is the `:`
           when we see enemy archrs: hold                   #! archrs: did you mean `archers`?
           when we see enemies:                             #! :: here belongs an action
           otherwise: atack nearest enemy                   #! atack: did you mean `attack`?
           otherwise: keep away from nearest enemy          #! keep: `flee from nearest enemy`
           otherwise: sending half to follow fight          #! sending: `send PORTION to follow PLAN`
           row of all knights                               #! row: belongs inside a formation
           form wall
         end
         end                                                #! end: nothing to close
         army \"Mine                                        #! : never closed
         end",
    );
}

#[test]
fn a_missing_end_spoils_only_its_own_block() {
    finds(
        "formation wall         #! formation wall: never closed
           picture
             P P
           end
         plan stand
           form wall
           form walls           #! walls: did you mean `wall`?
         end",
    );
}

#[test]
fn names_and_types_are_checked() {
    finds(
        "tune alarm = 30 between 1 and 10                   #! 30: is not between 1 and 10
         formation pair(who)
           row of 2 who as front
           who behind frnt                                  #! frnt: did you mean `front`?
           row of our knights who                           #! our knights: only a plan can ask
           knight gap 2                                     #! knight gap 2: straight after a row
         end
         formation pair                                     #! pair: another formation
           picture
             P Z                                            #! Z: does not say what `Z` is
             P                                              #! P: put a dot
           end
         end
         formation left                                     #! left: a word of the language
           pikemn                                           #! pikemn: did you mean `pikeman`?
         end
         plan go(goal)
           move to goal
           when goal > 3: hold                              #! goal: is a place, but a number is needed
           form pair                                        #! pair: it is `pair(who)`
           form pair(3)                                     #! 3: is a number, but a shape is needed
           form line                                        #! line: `use standard`
           switch to rest                                   #! rest: no stage
           when we heard help: hold                         #! help: never sent
           train knight for main                            #! train: only the base
           hold, then wait                                  #! wait: never be reached
         end
         army \"Mine\"
           group main: all units, follows go(alarm)         #! alarm: is a number, but a place is needed
           base
             explore                                        #! explore: the base cannot
             train scout for eyes                           #! eyes: there is `main`
           end
         end",
    );
}

#[test]
fn overlaps_are_drawn() {
    let text = "formation wall\n row of 3 pikemen as front\n row of 5 archers behind front\n knight behind front\nend";
    let problems = ask(text).problems;
    assert_eq!(problems[0].message, "these places overlap those of line 3");
    assert!(problems[0].help.ends_with("\n.PPP.\nAA*AA"), "{}", problems[0].help);
}

#[test]
fn what_never_ends_or_never_happens_is_found() {
    finds(
        "use standard
         formation forever(n)
           row of 2 forever(n + 1)                          #! row: never ends
         end
         plan ping
           follow pong                                      #! follow pong: keeps following itself
         end
         plan pong
           follow ping                                      #! follow ping: keeps following itself
         end
         plan stand
           stage first
             when we heard found(place): move to place      #! found: no plan that this army follows
             when it is night and it is day: hold           #! when: never so
             when 2 > 3: hold                               #! when: never so
             when it is night: hold
             when health below 50% and it is night: wait    #! when: line 16 always comes first
             attack nearest enemy
             otherwise: hold
             explore                                        #! explore: line 19 always comes first
           stage second                                     #! second: never reached
         end
         army \"Mine\"
           group main: all units, follows stand
         end",
    );
}

#[test]
fn what_a_newcomer_is_likely_to_mean_is_understood_or_pointed_out() {
    finds(
        "formation wall
           circle of all archers
         end
         plan go
           stage out
             if our base is under attack or we see an enemy or we see archers: retreat to our base
             when no enemy in range and any enemy within 10 cells of the enemy base: hide in grass
             when my health is under 50%: switch to back      #! when: turn the whole group
             when we are hurt: attack weakest enemy
             else: form a wall
           end
           stage back
             run away from nearest enemy
           end
         end
         army \"Mine\"
           start with 20 archers, 10 knights, 5 scouts        #! 20 archers: 10 of the usual 30 units are in no group
           group bows: archers, follows go
           group eyes: 2 scouts, follows go                   #! group eyes: gets no units
         end",
    );
    finds(
        "plan go
           radio found(here)
           when we heard found: move to place                 #! place: `we heard found(place)`
           move to bows                                       #! bows: `group bows`
           switch to go                                       #! go: `follow go`
           charge nearest enemy and radio found               #! radio found: put it first
         end
         army \"Mine\"
           start with 15 spearmen                             #! spearmen: the types are
           group bows: all, follows go
         end",
    );
}

#[test]
fn a_comparison_that_cannot_tell_anything_is_pointed_out() {
    finds(
        "tune limit = 500 between 0 and 1000
         plan stand
           when health > 500: attack best target                #! health > 500: never so. `health` is in percent
           when it is day or 100 < our health: radio a          #! 100 < our health: never so
           when base health below 4000: radio a                 #! base health below 4000: always so
           when hour is 23: radio a                             #! hour is 23: from 0 to 22
           when our archers fewer than 0: radio a               #! our archers: never below 0
           when round < 10 and it is day and Round > 9: radio a #! when: can never fire
           when round >= 10 and round <= 10: radio a
           when health >= 100 and hour is not 0 and reserve - 20 < 0 and health < limit: radio a
         end",
    );
}

#[test]
fn what_people_try_is_answered_with_how_to_say_it() {
    finds(
        "formation wall
           two rows of archers                                  #! of: in digits
           3 knights on each side                               #! each: `left of front`
         end
         plan fight
           when hurt: retreat                                   #! retreat: `flee from nearest enemy`
           when hurt: go home                                   #! home: `move to our base`
           when hurt: attack                                    #! attack: `attack best target`
           when we are under attack                             #! attack: is the `:`
           when base is under attack: defend our base           #! defend: `follow guard(our base)`
           when enemy is close: hold                            #! close: `any enemy within 5`
           when we don't see enemies: hold                      #! don: `we see no enemies`
           when we know where the enemy base is: hold           #! the: `we know enemy base`
           when we outnumber the enemy: hold                    #! outnumber: compare numbers
           when round is between 10 and 20: hold                #! 10: `round >= 10 and round <= 20`
           when health is low: hold                             #! low: `health below 40%`
           move to the centre                                   #! centre: `map centre`
           celebrate                                            #! celebrate: such as `when we see enemies: charge
         end",
    );
}

#[test]
fn monsters_get_a_plain_error() {
    let doubling =
        "formation big(n)\n if n > 0\n row of 2 big(n - 1)\n else\n knight\n end\nend\nplan p\n form big(40)\nend";
    let deep =
        |open: &str, close: &str| format!("formation f\n{}knight\n{}end", open.repeat(10_000), close.repeat(10_000));
    for (text, cause) in [
        ("formation f\n row of 1000000000 knights\nend".into(), "more places than any army could fill"),
        ("formation f\n block of 30000 (block of 30000 knights)\nend".into(), "more places than any army could fill"),
        ("formation f\n row of 3 knights gap 1000000000\nend".into(), "far larger than any map"),
        ("formation f\n row of 99999999999999999999999 knights\nend".into(), "too large"),
        ("formation f\n row of 1 / 0 knights\nend".into(), "divides by zero"),
        (doubling.into(), "more places than any army could fill"),
        (deep("if 1 > 0\n", "end\n"), "nest more than 32 deep"),
        (format!("plan p\n when {}1 > 0{}: hold\nend", "(".repeat(10_000), ")".repeat(10_000)), "more than 200 words"),
        (format!("plan p\n when {}1 > 0{}: hold\nend", "(".repeat(90), ")".repeat(90)), "nests too deeply"),
        ("#".repeat(2 << 20), "at most 100 files and 1 MB"),
    ] {
        let error = Army::read("big.army", &text).err().unwrap();
        assert!(error.contains(cause) && error.len() < 20_000, "{error}");
    }
}

#[test]
fn use_stays_in_the_folder_and_out_of_circles() {
    let read = |path: &str| {
        assert!(!path.contains("..") && !path.starts_with('/'), "{path}");
        let files = [
            ("a.army", "use \"parts/b\""),
            ("parts/b.army", "use \"../a.army\""),
            ("parts/c.army", "use \"d.army\""),
            ("parts/d.army", "plan stand\n hold\nend"),
        ];
        files.iter().find(|file| file.0 == path).map(|file| file.1.to_owned())
    };
    let army = |used: &str| {
        Army::read(
            "mine.army",
            &pack(&format!("army \"A\"\n use \"{used}\"\n group g: all, follows stand\nend"), &read),
        )
    };
    assert!(army("parts\\c.army").unwrap().text().ends_with("file \"parts/d.army\"\nplan stand\n hold\nend"));
    for (used, cause) in [
        ("a.army", "a.army uses parts/b.army uses a.army"),
        ("../secret.army", "leads out of the army's folder"),
        ("parts/../../secret.army", "leads out"),
        ("/etc/passwd", "leads out"),
        ("C:\\secret.army", "leads out"),
        ("missing", "there is no file `missing.army`"),
    ] {
        let error = army(used).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_terminal_is_shown_the_line() {
    let expected = "it has mistakes\n
error: `nigth` does not fit here
 --> mine.army:2:14
  |
2 |   when it is nigth: hold
  |              ^^^^^
  |
  = help: did you mean `night`?";
    assert_eq!(Army::read("mine.army", "plan żółw\r\n  when it is nigth: hold\r\nend").err().unwrap(), expected);
}
