//! A file keeps its comments, its order and its form.

use level::KindName;
use proptest::prelude::*;
use whiskerwatt_editor::{Action, Brush, Tool};

use crate::{Maker, ground, seeded};

const IN_LINES: &str = r#"# The garden, by Zoë
format = 1
name = 'Garden'   # for now

things = [
    # The ground
    { kind = "block", size = [40, 1.0, 40], at = [0, -0.5, 0] },
    { kind = "player", at = [-15, 0, -15] },  # by the gate
    # Something to break
    { at = [2, 0, 2], kind = "crate" }  # the last
]
# The end
"#;

const IN_TABLES: &str = r#"# The garden, by Zoë
format = 1

# The ground
[[things]]
kind = "block"
size = [40, 1.0, 40]  # wide
at = [0, -0.5, 0]

# Something to break
[[things]]
at = [2, 0, 2]  # by the path
kind = "crate"

[[things]]
kind = "player"
at = [-15, 0, -15]
# The end
"#;

fn forms() -> Vec<String> {
    let from_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![IN_LINES.into(), IN_TABLES.into(), from_windows(IN_LINES), from_windows(IN_TABLES)]
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once("# ")?.1)).collect()
}

#[test]
fn a_move_changes_only_the_place() {
    for text in forms() {
        let mut maker = Maker::of(&text);
        let old = maker.text();
        let thing = maker.all(KindName::Crate).remove(0);
        maker.select(&thing);
        maker.act(Action::Lift(1.5));
        maker.save();
        assert_eq!(maker.store.text(crate::LEVEL), old.replace("[2, 0, 2]", "[2, 1.5, 2]"));
    }
}

#[test]
fn a_new_thing_is_written_as_the_others_are() {
    for text in forms() {
        let mut maker = Maker::of(&text);
        maker.place("Lever", ground(5.0, 0.0));
        let new = maker.text();
        assert_eq!((comments(&new), maker.faults()), (comments(&text), Vec::new()));
        assert_eq!(new.contains("[[things]]\r\nkind = \"lever\""), text.contains("[[things]]\r\n"));
        assert_eq!(
            new.contains("\n    { kind = \"lever\", id = \"lever_1\", at = [5, 0, 0] },"),
            text.contains("= [\n") || text.contains("= [\r")
        );
    }
}

#[test]
fn deleting_keeps_the_comments_about_other_things() {
    for text in forms() {
        let mut maker = Maker::of(&text);
        let thing = maker.all(KindName::Crate).remove(0);
        maker.select(&thing);
        maker.act(Action::Delete);
        let new = maker.text();
        let lost: Vec<_> = comments(&text).into_iter().filter(|it| !new.contains(it)).collect();
        assert!(matches!(lost[..], ["the last"] | ["by the path"]), "{lost:?}");
        assert!(!new.contains("crate") && maker.faults().is_empty());
    }
}

fn apply(maker: &mut Maker, (what, [x, z, to_x, to_z]): (usize, [i8; 4])) {
    let (from, to) = (ground(x.into(), z.into()), ground(to_x.into(), to_z.into()));
    let titles = ["Door", "Target", "Speaker", "Platform", "Fence", "Group", "Oak"];
    let tools =
        [Tool::Select, Tool::Wire, Tool::Draw(KindName::Room), Tool::Shape(Brush::Raise), Tool::Shape(Brush::Path)];
    let actions = [
        Action::Turn(90.0),
        Action::Scale(1.25),
        Action::Copy,
        Action::Delete,
        Action::ToggleGoal,
        Action::NewItem,
        Action::Undo,
        Action::Redo,
    ];
    match (what % 3, what / 3) {
        (0, which) => _ = maker.place(titles[which % titles.len()], from),
        (1, which) => _ = maker.click(from) | maker.drag(tools[which % tools.len()].clone(), from, to),
        (_, which) => _ = maker.act(actions[which % actions.len()].clone()),
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn whatever_is_done_stays_toml_and_can_all_be_undone(
        text in prop::sample::select(forms()),
        steps in prop::collection::vec((0..840_usize, prop::array::uniform4(-4..4_i8)), 1..16),
    ) {
        let mut maker = Maker::of(&text);
        let first = maker.text();
        for step in steps {
            apply(&mut maker, step);
            prop_assert_eq!(maker.all(KindName::Player).len(), 1, "{}", maker.text());
        }
        let last = maker.text();
        prop_assert!(last.contains("by Zoë") && last.contains("# The end"));
        let undone = std::iter::repeat_with(|| maker.editor.act(Action::Undo)).take_while(|it| *it).count();
        prop_assert_eq!(maker.text(), first);
        (0..undone).for_each(|_| _ = maker.editor.act(Action::Redo));
        prop_assert_eq!(maker.text(), last);
    }
}
