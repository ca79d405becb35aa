//! The named cats, as they are written.

use std::collections::BTreeSet;

use level::{
    Level,
    named_cats::{self, NamedCat, Occasion, Reply, Role, Task},
    props,
};

fn all_lines(cat: &NamedCat) -> Vec<&String> {
    let favours =
        cat.favours.iter().chain(&cat.test).flat_map(|it| it.ask.iter().chain([&it.remind]).chain(&it.thanks));
    let dates = cat.romance.iter().flat_map(|it| &it.dates).map(|date| &date.ask);
    let romance = cat.romance.iter().flat_map(|it| it.proposal.iter().chain(&it.born).chain(&it.adopted));
    cat.lines
        .iter()
        .map(|line| &line.say)
        .chain(cat.replies.values().flatten())
        .chain(favours)
        .chain(dates)
        .chain(romance)
        .collect()
}

#[test]
fn there_are_two_dozen_and_each_has_sixty_lines_that_nobody_else_says() {
    let cats = named_cats::all();
    assert!(cats.len() >= 24 && cats.values().filter(|cat| cat.romance.is_some()).count() >= 15);
    let mut said = BTreeSet::new();
    for (id, cat) in cats {
        assert!(all_lines(cat).len() >= 60 && cat.favours.len() == 2, "{id}");
        for line in all_lines(cat) {
            assert!(said.insert(line.to_lowercase()), "{id} repeats `{line}`");
            let blanks = ["name", "parent", "chimera", "partner", "kitten", "mate"].map(|blank| (blank, ""));
            assert!(!level::fill_marked(line, &blanks).contains(['%', '{', '}']), "{id}: {line}");
        }
        use Occasion::*;
        for occasion in [
            Spring, Summer, Autumn, Winter, Stranger, Friend, Close, Mill, Pumphouse, Mine, Mast, Heir, Yawny, Chimera,
            Town, Mischief,
        ] {
            assert!(cat.lines.iter().any(|line| line.when.contains(&occasion)), "{id} has nothing for {occasion:?}");
        }
        assert!(
            cat.lines.iter().any(|line| line.when.is_empty()) && cat.lines.iter().any(|line| line.knows.is_some()),
            "{id}"
        );
        let last_new_line = cat.lines.iter().filter_map(|line| line.wed).max();
        assert_eq!(last_new_line >= Some(28), cat.romance.is_some(), "{id} as a mate has something new for a year");
    }
}

#[test]
fn all_that_they_name_exists_and_they_have_every_reply_that_their_role_needs() {
    let valley = Level::built_in("valley").unwrap();
    for (id, cat) in named_cats::all() {
        let favours = || cat.favours.iter().chain(&cat.test);
        let mut items: Vec<_> =
            cat.loves.iter().chain(&cat.likes).chain(&cat.dislikes).chain(favours().flat_map(|it| &it.gift)).collect();
        let dates = cat.romance.iter().flat_map(|it| &it.dates).map(|date| &date.place);
        let mut places: Vec<_> =
            cat.round.iter().map(|(_, place)| place).filter(|it| *it != "home").chain(&cat.home).chain(dates).collect();
        for favour in favours() {
            match &favour.task {
                Task::Bring { bring: item, .. } | Task::Catch { catch: item, .. } => items.push(item),
                Task::Visit { visit } => places.push(visit),
                Task::Tell { tell } => assert!(named_cats::all().contains_key(tell) && favour.answer.is_some(), "{id}"),
                Task::Win { .. } => {}
            }
        }
        items
            .iter()
            .for_each(|item| assert!(props::items().get(*item).is_some_and(|it| it.sort.stacks()), "{id}: {item}"));
        places.iter().for_each(|place| {
            assert!(valley.thing(place).is_some_and(|it| it.kind.title().is_some()), "{id}: {place}")
        });
        assert_eq!(cat.look().check(), Ok(()));
        use Reply::*;
        let own: &[_] = match cat.role {
            Role::Trader => &[Shop],
            Role::Host => &[Festival, Won, Lost],
            _ => &[],
        };
        let needed = [Hello, Loved, Liked, Plain, Disliked, Woken, Follow, TooSoon, Dismiss].iter().chain(own);
        needed.for_each(|reply| {
            assert!(cat.replies.get(reply).is_some_and(|lines| !lines.is_empty()), "{id}: {reply:?}")
        });
        assert_eq!(cat.test.is_some(), cat.role == Role::Leader);
    }
}

#[test]
fn a_line_has_a_blank_only_on_an_occasion_that_fills_it_and_remembers_only_what_a_story_sets() {
    let yarn: String = level::cast::story_yarn().iter().map(level::Source::text).collect();
    let afterwords = level::stories::STORIES.lines.iter();
    for (id, lines) in named_cats::all().iter().map(|(id, cat)| (id, &cat.lines)).chain(afterwords) {
        assert!(named_cats::all().contains_key(id), "{id}");
        for line in lines {
            use Occasion::*;
            let needs: [(_, &[_]); 4] = [
                ("%parent%", &[Heir]),
                ("%chimera%", &[Chimera]),
                ("%partner%", &[Paired, Litter]),
                ("%kitten%", &[Parent]),
            ];
            let is_filled = |(blank, occasions): (&str, &[_])| {
                !line.say.contains(blank) || occasions.iter().any(|it| line.when.contains(it))
            };
            assert!(needs.into_iter().all(is_filled), "{id}: {}", line.say);
            assert!(line.knows.iter().all(|other| named_cats::all().contains_key(other)), "{id}: {}", line.say);
            assert!(line.remembers.iter().all(|name| yarn.contains(&format!("<<set ${name} "))), "{id}: {}", line.say);
        }
    }
}
