//! A tab of traits, over a picture of this cat with each option of the open one.

use bevy::prelude::*;
use game::names::words;
use level::{design::Trait, wardrobe::Look};
use lucide_icons::Icon;
use view::{Framing, Portrait, Thumbnail};

use super::{Editor, change_to, meow};
use crate::{
    menus::{
        handlers::{Handler, on_pick},
        pictures::{THREE_QUARTERS, label, picture, tile},
    },
    text::word,
    theme::*,
};

pub(super) const OF_THE_BODY: [Trait; 8] =
    [Trait::Build, Trait::Legs, Trait::Length, Trait::Tail, Trait::Face, Trait::Eyes, Trait::Ears, Trait::Voice];
pub(super) const MARKINGS: [Trait; 5] =
    [Trait::Pattern, Trait::Patches, Trait::Layout, Trait::Points, Trait::FaceMarks];

/// The view in which a trait shows best.
fn framing(of: Trait) -> Framing {
    use Trait::*;
    match of {
        Face | Eyes | Ears | Chin | Blaze | FaceMarks | Voice => Framing::Head,
        Tail | TailTip | Belly | HindPaws | Pattern | Patches | Layout => Framing::Rear,
        Legs | Build | Length | Chest | LeftPaw | RightPaw | Points => Framing::Whole,
    }
}

fn open_trait(of: Trait) -> Handler {
    on_pick(move |mut editor: ResMut<Editor>, mut portrait: ResMut<Portrait>| {
        editor.open_trait = Some(of);
        portrait.turn = Some(if framing(of) == Framing::Rear { 2.5 * THREE_QUARTERS } else { THREE_QUARTERS });
    })
}

pub(super) fn fill(page: &mut ChildSpawnerCommands, editor: &Editor, traits: &[Trait]) {
    let (own, open) = (editor.design, editor.open_trait.filter(|open| traits.contains(open)).unwrap_or(traits[0]));
    let columns = || grid(RepeatedGridTrack::flex(4, 1.0), 6.0);
    page.spawn(columns()).with_children(|grid| {
        for of in traits.iter().copied() {
            grid.spawn((
                tile(open_trait(of), of == open),
                children![label(of.title(), 18.0), plain(&own.option(of).title, 15.0)],
            ));
        }
    });
    page.spawn(pill(Node { height: px(4), flex_shrink: 0.0, ..default() }, TOAST));
    if open == Trait::Layout && !own.has(Trait::Patches) {
        page.spawn(plain(word(words::NO_PATCHES), 19.0));
        return;
    }
    page.spawn(columns()).with_children(|grid| {
        for (index, option) in (0..).zip(open.options()) {
            let mut design = own;
            design[open] = index;
            let handler = if open == Trait::Voice { change_to(design).and(on_pick(meow)) } else { change_to(design) };
            let mut tile = grid.spawn(tile(handler, design == own));
            match open {
                Trait::Voice => tile
                    .with_child((icon(Icon::AudioLines, 54.0, INK), Node { margin: UiRect::all(px(24)), ..default() })),
                _ => tile.with_child(picture(Thumbnail::Cat(Look::of(design), framing(open)), 130.0)),
            };
            tile.with_child(label(&option.title, 17.0));
        }
    });
}
