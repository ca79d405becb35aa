//! The named cats, colony by colony, and what the player knows of each.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game,
    names::{formats, words},
};
use level::{named_cats, stories::STORIES, wardrobe::Look};
use lucide_icons::Icon;
use sim::valley::{Life, VALLEY, VALLEY_TEXT};
use view::{Framing, Thumbnail};

use super::{binding::PAGE, inspect};
use crate::{
    features::valley::wording,
    menus::pictures::{head, label, nothing_yet, picture, picture_or_shadow, tile},
    text::{formatted, phrase, word},
    theme::*,
};

/// The best friend, until another is chosen.
fn looked_at<'a>(life: &'a Life, chosen: Option<&'a str>) -> Option<&'a str> {
    let best_friend = life.bonds.iter().max_by_key(|(_, bond)| bond.points).map(|(id, _)| id.as_str());
    chosen.filter(|id| life.bonds.contains_key(*id)).or(best_friend)
}

pub(super) fn hearts(level: usize, size: f32) -> impl Bundle {
    let heart = move |heart| icon(if heart < level { Icon::Heart } else { Icon::Dot }, size, WINE);
    (row(0.0), Children::spawn(SpawnIter((0..VALLEY.friends.levels.len()).map(heart))))
}

pub(super) fn list_cats(page: &mut ChildSpawnerCommands, game: &Game, chosen: Option<&str>) {
    let (life, chosen) = (game.sim().life(), looked_at(game.sim().life(), chosen));
    for colony in named_cats::RIVALS.map(Some).into_iter().chain([None]) {
        let about = colony.map(|colony| &VALLEY.colonies[colony]);
        let flag = icon(Icon::Flag, 20.0, about.map_or(INK, |it| paint(it.colour)));
        page.spawn((row(6.0), children![flag, heading(about.map_or(word(words::LONERS), |it| &it.title))]));
        page.spawn(grid(RepeatedGridTrack::flex(7, 1.0), 3.0)).with_children(|grid| {
            for (id, cat) in named_cats::all().iter().filter(|(_, cat)| cat.colony.as_deref() == colony) {
                if life.bonds.contains_key(id) {
                    let name = label(cat.name.rsplit(' ').next().unwrap_or_default(), 12.0);
                    let parts = children![picture(head(cat.look()), 58.0), name, hearts(life.friendship(id), 11.0)];
                    grid.spawn((tile(inspect(id.clone()), chosen == Some(id)), parts));
                } else {
                    let parts = children![
                        picture_or_shadow(head(Look::default()), 58.0, false),
                        plain(word(words::UNMET), 13.0)
                    ];
                    grid.spawn((pill(Node { height: px(93), ..centred(0.0) }, OAT.with_alpha(0.35)), parts));
                }
            }
        });
    }
}

pub(super) fn describe(page: &mut ChildSpawnerCommands, game: &Game, chosen: Option<&str>) {
    let life = game.sim().life();
    match looked_at(life, chosen) {
        Some(id) => describe_cat(page, game, id),
        None => {
            _ = page.spawn(nothing_yet(
                Thumbnail::Cat(game.sim().progress().look.clone(), Framing::Whole),
                words::NOBODY_MET,
            ))
        }
    }
}

fn describe_cat(page: &mut ChildSpawnerCommands, game: &Game, id: &str) {
    let (life, cat) = (game.sim().life(), &named_cats::all()[id]);
    let standing = match () {
        () if life.family.mate.as_deref() == Some(id) => word(words::YOUR_MATE),
        () if life.family.engaged.as_deref() == Some(id) => word(words::YOUR_INTENDED),
        () if life.family.is_kin(id) => word(words::YOUR_KIN),
        () => &VALLEY_TEXT.friendships[life.friendship(id)],
    };
    let loves: Vec<_> = cat.loves.iter().map(|item| VALLEY_TEXT.item(item)).collect();
    let loves = if life.knows_loves_of(id) {
        phrase(words::LOVES, &[&loves.join(word(words::COMMA))])
    } else {
        phrase(words::LOVES_UNKNOWN, &[&cat.name])
    };
    let haunts: std::collections::BTreeSet<_> =
        cat.round.iter().filter(|(_, id)| id != "home").map(|(_, id)| game.level().title_or_id(id)).collect();
    let [from, to] = cat.sleeps.map(wording::time);
    let round = phrase(words::DAILY_ROUND, &[&from, &to, &Vec::from_iter(haunts).join(word(words::COMMA))]);
    let mount = Node {
        align_self: AlignSelf::Center,
        border: UiRect::all(px(6)),
        padding: UiRect::horizontal(px(24)),
        ..centred(0.0)
    };
    let likeness = children![picture(Thumbnail::Cat(cat.look(), Framing::Whole), 176.0)];
    page.spawn((
        pill(mount, paint(cat.colour)),
        BorderColor::all(Color::WHITE),
        UiTransform::from_rotation(Rot2::degrees(2.5)),
        likeness,
    ));
    page.spawn((
        row(10.0),
        children![heading(formatted(formats::PAIR, &[&cat.name, &standing])), hearts(life.friendship(id), 20.0)],
    ));
    for (words, size) in [(cat.about.clone(), 18.0), (loves, 16.0), (round, 16.0)] {
        page.spawn(paragraph(words, size, PAGE.x));
    }
    if let Some(partner) = life.partner_of(id).and_then(|partner| life.profile(partner)) {
        page.spawn(paragraph(phrase(words::PAIRED_WITH, &[&partner.name]), 16.0, PAGE.x));
    }
    if let Some(caper) = STORIES.capers.get(id) {
        let done = life.caper_of(id).scenes_done;
        let title =
            formatted(formats::LABELLED, &[&caper.title, &formatted(formats::OUT_OF, &[&done, &caper.scenes.len()])]);
        page.spawn((row(6.0), children![icon(Icon::Star, 20.0, WINE), bold(title, 18.0, INK)]));
        page.spawn(paragraph(state_of_caper(id, game), 16.0, PAGE.x));
    }
}

/// What has come of a cat's caper, or what the next of its scenes is waiting for.
pub(super) fn state_of_caper(cat: &str, game: &Game) -> String {
    let (life, scenes, name) = (game.sim().life(), &STORIES.capers[cat].scenes, &named_cats::all()[cat].name);
    let done = life.caper_of(cat).scenes_done;
    match scenes.last().filter(|_| life.has_ended_caper(cat)) {
        Some(last) => last.done.clone(),
        None if life.open_scene(cat, game.level()).is_some() => phrase(words::CAPER_IS_OPEN, &[name]),
        None if VALLEY.stories.scenes_open_at.get(done).is_some_and(|wanted| life.friendship(cat) < *wanted) => {
            phrase(words::CAPER_NEEDS_FRIENDSHIP, &[name])
        }
        None => phrase(words::CAPER_NEEDS_TIME, &[name]),
    }
}
