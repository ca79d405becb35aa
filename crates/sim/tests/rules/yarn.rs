//! A maker's Yarn: each ordinary feature of Yarn 2 works, and nothing in it can panic or hang the game.

use level::{Own, Source};
use proptest::prelude::*;
use whiskerwatt_sim::{
    Choice, Sim, Start, ThingState, check_dialogue,
    talk::{TalkStage, check_yarn},
};

use crate::play::*;

/// The cat stands by Fern, whose talk begins at the node `Start`.
fn by_fern(yarn: &str) -> Result<Play, String> {
    let things = "{ kind = 'talker', id = 'fern', who = 'fern', node = 'Start', at = [0, 0, 0.9] },
        { kind = 'cue', id = 'yes', at = [0, 0, 0] }, { kind = 'mark', id = 'there', at = [3, 0, 3] },
        { kind = 'door', id = 'gate', at = [0, 1, 8], size = [2, 2, 0.3], opens_with = ['yes'] }";
    let head = "format = 1\ndialogue = ['talk.yarn']\ncast.fern = { name = 'Fern' }\nitems.key = { title = 'Key', prop = 'bell' }";
    let text = format!("{head}\nthings = [{FLOOR}, {CAT}, {things}]");
    let level = level_among(&[("level.toml", &text), ("talk.yarn", yarn)]).map_err(|it| it.to_string())?;
    check_dialogue(&level).map_err(|it| it.to_string())?;
    Ok(Play::of(Sim::new(level, Start::default())))
}

/// The body of `Start`, whose first line is the third of its file, and a second node.
fn node(body: &str) -> String {
    format!("title: Start\n---\n{body}\n===\ntitle: Other\ntags: a b\nposition: 1,-2\n---\nElsewhere.\n===\n")
}

/// Every line, with its answers in brackets, when each question gets its last answer.
#[track_caller]
fn transcript(yarn: &str) -> String {
    let said = by_fern(yarn).unwrap_or_else(|fault| panic!("{fault}\n{yarn}")).talk(9);
    let line = |speech: &whiskerwatt_sim::talk::Speech| {
        let answers: String = speech.answers.iter().map(|answer| format!(" ({answer})")).collect();
        format!("{}{}{answers}", speech.speaker.as_ref().map(|who| format!("{who}> ")).unwrap_or_default(), speech.text)
    };
    said.iter().map(line).collect::<Vec<_>>().join(" | ")
}

const FEATURES: [(&str, &str); 31] = [
    ("Fern: Hello.\nPip: Squeak.\nA pause.", "fern> Hello. | pip> Squeak. | A pause."),
    ("Fern: Café, 猫 and 🐟 at 12:30 - or 1/2 > \"0\".", "fern> Café, 猫 and 🐟 at 12:30 - or 1/2 > \"0\"."),
    ("// A note.\nOne. // Another.\n\n  Two.", "One. | Two."),
    ("One. #line:a1 #happy", "One."),
    (r"\#1 \{a\} \[b\] \\ \<\< http:\/\/x", r"#1 {a} [b] \ << http://x"),
    (r"Note\: nobody speaks.", "Note: nobody speaks."),
    ("Well?\n-> A\n    No.\n-> B\n    Yes.\nAfter.", "Well? (A) (B) | Yes. | After."),
    ("Well?\n-> A\n\tAnd?\n\t-> B\n\t-> C\n\t\tDeep.\nOut.", "Well? (A) | And? (B) (C) | Deep. | Out."),
    ("Well?\n-> A <<if true>> #tag\n-> B <<if 1 > 2>>", "Well? (A)"),
    ("Well?\n-> A\n    <<if true>>\n        In.\n    <<endif>>\nOut.", "Well? (A) | In. | Out."),
    ("<<if true>>\n    Well?\n    -> A\n    -> B\n<<endif>>\nOut.", "Well? (A) (B) | Out."),
    ("<<if false>>\nA\n<<elseif 2 is 2>>\nB\n<<else>>\nC\n<<endif>>", "B"),
    ("<<declare $n = 2>>\n<<declare $s = \"a\" as string>>\n{$n} {$s} {not true}", "2 a false"),
    ("<<set $n to 1>>\n<<set $n = $n + 2>>\n<<set $n *= 1 + 1>>\n<<set $n -= 1>>\n{$n}", "5"),
    ("{(1 + 2) * 3 - 8 / 2} {7 % 4} {-1.5}", "5 3 -1.5"),
    ("{1 lt 2 and 2 gte 2 && !(1 eq 2)} {true xor true} {false or 1 != 2}", "true false true"),
    ("<<set $s to \"a [b] \\\"c\\\"\" + \" #d\">>\n{$s}", "a [b] \"c\" #d"),
    ("One.\n<<jump Other>>\nNever.", "One. | Elsewhere."),
    ("<<set $to to \"Other\">>\n<<jump {$to}>>", "Elsewhere."),
    ("One.\n<<stop>>\nNever.", "One."),
    (
        "<<if visited_count(\"Start\") < 2>>\n<<jump Start>>\n<<endif>>\n{visited(\"Start\")} {visited(\"Other\")}",
        "true false",
    ),
    ("<<declare $n = 0>>\n<<set $n += 1>>\n<<if $n < 500>>\n<<jump Start>>\n<<endif>>\n{$n}", "500"),
    (
        "{round(1.6)} {floor(1.6)} {ceil(1.2)} {inc(1.5)} {dec(1.5)} {int(1.9)} {decimal(1.5)} {round_places(1.26, 1)}",
        "2 1 2 2 1 1 0.5 1.3",
    ),
    (
        "{number(\"2\") + 1} {string(2) + \"x\"} {bool(\"true\")} {number(\"many\")} {bool(\"perhaps\")}",
        "3 2x true 0 false",
    ),
    ("{dice(1)} {random_range(4, 4)} {random() < 1}", "1 4 true"),
    ("[b]Bold[/b] and [wave size=2]wavy[/] [pause/] words.", "Bold and wavy words."),
    (
        "[plural value={1} one=\"a pie\" other=\"% pies\" /], [plural value={3} one=\"a pie\" other=\"% pies\" /]",
        "a pie, 3 pies",
    ),
    (
        "[ordinal value={22} one=\"%st\" two=\"%nd\" other=\"%th\" /] [select value={\"f\"} m=\"he\" f=\"she\" /]",
        "22nd she",
    ),
    ("{has(\"key\")}\n<<give key>>\nTaken.\nSo.\n<<give \"key\">>", "false | Taken. | So."),
    ("<<set $who to \"Fern\">>\n{$who}: Me.", "fern> Me."),
    ("", ""),
];

#[test]
fn each_ordinary_feature_of_yarn_works_with_either_line_end() {
    for (body, expected) in FEATURES {
        assert_eq!(transcript(&node(body)), expected);
        assert_eq!(transcript(&format!("\u{feff}#file_tag\r\n{}", node(body).replace('\n', "\r\n"))), expected);
    }
}

#[test]
fn an_answer_works_a_door_and_the_other_does_not() {
    for (answer, state) in [(0, ThingState::OPEN), (1, ThingState::CLOSED)] {
        let mut play = by_fern(&node("Fern: Well?\n-> Please.\n    <<turn_on yes>>\n-> No.")).unwrap();
        play.talk(answer);
        assert_eq!(play.steps("{ ticks = 2 }").thing("gate").state, state);
    }
}

#[test]
fn each_mistake_is_named_with_its_line_and_all_at_once() {
    let mistakes = [
        ("<<if $a = 1>>\n<<endif>>", "`==`"),
        ("<<set $a to 'b'>>", "double quotes"),
        ("<<set a to 1>>", "$name"),
        ("{count}", "`$count`"),
        ("{dice()}", "takes 1"),
        ("{visited(\"Othr\")}", "`Other`"),
        ("Hello {1", "`}`"),
        ("Hello [b", "never closed"),
        ("Number #1", "`\\#`"),
        ("C:\\cats", "backslash"),
        ("<<once>>", "command `once`"),
        ("=> Hello.", "Yarn 3"),
        ("Hello. <<if true>>", "only an answer"),
        ("<<set $b to 1>><<jump Other>>", "line to itself"),
        ("Fren: Hello.", "`Fern`"),
        ("<<give kye>>", "`key`"),
        ("<<turn_on there>>", "cue"),
        ("<<declare $c = 1 + 1>>", "one number"),
        ("{1 + true}", ""),
    ];
    let body = mistakes.map(|(lines, _)| lines).join("\n");
    let (faults, mut number) = (by_fern(&node(&body)).err().unwrap(), 3);
    for (lines, cause) in mistakes {
        let is_it = |fault: &&str| fault.starts_with(&format!("pack/talk.yarn:{number}:")) && fault.contains(cause);
        assert!(faults.lines().any(|fault| is_it(&fault)), "{lines} in\n{faults}");
        number += lines.lines().count();
    }
    for (yarn, place) in [
        (node("<<if true>>"), ":3: this `if`"),
        (node("Hello.").replace('\n', "\r"), ":1: it has an old Mac's line end"),
        (node("<<endif>>"), ":3: no `<<if>>`"),
        (node("-> A\n    <<if true>>\n<<endif>>"), ":4: this `if`"),
        ("title: Start\n---\nHello.".into(), ":1: the node `Start` must end"),
        ("title: Start\nHello there.\n===".into(), ":2: a node begins"),
        (node("A") + "title: Start\n---\n===", ":11: another node"),
        (node(&"{1 + 1 + 1 + 1}\n".repeat(300)), ":1: the node `Start` is too long"),
    ] {
        assert!(by_fern(&yarn).err().is_some_and(|fault| fault.contains(place)), "{place}: {:?}", by_fern(&yarn).err());
    }
}

#[test]
fn a_talk_that_goes_round_in_circles_ends_and_frees_the_player() {
    for (body, seconds) in [
        ("<<jump Start>>", 1),
        ("<<turn_on yes>>\n<<jump Start>>", 1),
        ("<<declare $s = \"ab\">>\n<<set $s to $s + $s>>\n<<jump Start>>", 1),
        ("<<wait 1>>\n<<jump Start>>", 125),
    ] {
        let mut play = by_fern(&node(body)).unwrap();
        play.steps(&format!("{{ ticks = 1 }}, {{ seconds = {seconds}, press = ['interact'] }}"));
        assert!(play.sim.talk_stage() == TalkStage::Over && play.cat().state != ThingState::TALK, "{body}");
    }
    let mut patient = by_fern(&node("Fern: Again.\n<<jump Start>>")).unwrap();
    patient.steps("{ ticks = 1 }, { seconds = 125, press = ['interact'] }");
    assert_eq!(patient.sim.talk_stage(), TalkStage::Line);
}

#[test]
fn a_command_that_is_worked_out_in_play_is_checked_then() {
    for (cue, state) in [("yes", ThingState::OPEN), ("gate", ThingState::CLOSED)] {
        let mut play = by_fern(&node(&format!("<<turn_on {{\"{cue}\"}}>>\nDone."))).unwrap();
        play.talk(0);
        assert_eq!(play.states_of("gate").last(), Some(&state));
    }
}

const SIGNS: [&str; 44] = [
    "", " ", "\n", "\n\n", "\n    ", "\n\t", "<<", ">>", "{", "}", "(", ")", "\"", "\\", "[", "]", "#", "//", "->",
    "-", "=", "===", "---", "$n", "$s", "1", "1e9", ".", ",", ":", "é", "𝒳", "²", "\r", "\u{a0}", "true", "null",
    " as ", " to ", "if ", "else", "dice(", "+", "!",
];

/// The lines of the features above, in any order and at any depth, with a few signs changed.
fn any_yarn() -> impl Strategy<Value = String> {
    let snippets: Vec<_> = FEATURES.iter().flat_map(|(body, _)| body.lines().chain([*body])).collect();
    let line = (0..5_usize, prop::sample::select(snippets))
        .prop_map(|(depth, line)| "  ".repeat(depth.saturating_sub(2)) + line);
    let slip = (any::<prop::sample::Index>(), 0..3_usize, prop::sample::select(&SIGNS[..]));
    (prop::collection::vec(line, 1..7), prop::collection::vec(slip, 0..3)).prop_map(|(lines, slips)| {
        slips.into_iter().fold(node(&lines.join("\n")), |text, (at, cut, sign)| {
            let at = at.index(text.len());
            format!("{}{sign}{}", &text[..text.floor_char_boundary(at)], &text[text.ceil_char_boundary(at + cut)..])
        })
    })
}

proptest! {
    #![proptest_config(seeded(400, 22))]

    #[test]
    fn any_yarn_is_refused_with_a_line_or_can_be_played(yarn in any_yarn(), answer in 0..2_usize) {
        if let Err(faults) = check_yarn(&[Source::new("any.yarn", yarn.clone())], &Own::default()) {
            prop_assert!(faults.split().iter().all(|fault| fault.line.is_some()));
        }
        if let Ok(mut play) = by_fern(&yarn) {
            play.steps("{ ticks = 1 }, { ticks = 2, press = ['interact'] }");
            (0..12).for_each(|_| _ = play.choose(Choice::Continue).choose(Choice::Answer(answer)));
            prop_assert_eq!(play.choose(Choice::Leave).sim.talk_stage(), TalkStage::Over);
        }
    }
}
