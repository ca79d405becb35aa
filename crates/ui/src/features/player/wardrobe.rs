//! Hats and accessories, tried on beside a cat that the player turns.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Happened, Screen,
    names::{clips, formats, words},
};
use level::wardrobe::{Garment, Look, Peg, WARDROBE};
use lucide_icons::Icon;
use sim::{Choice, PlayerEvent, Progress};
use view::{Framing, Portrait, PortraitSubject, Thumbnail};

use crate::{
    Request,
    menus::{
        MenuSystems,
        focus::FirstFocus,
        handlers::{open_page, send},
        pictures::{About, about_line, clear_portrait, picture_or_shadow, tile, turntable},
        widgets::{back, clear_page, entry, item, page, wide},
    },
    text::{formatted, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = |screen: Res<State<Screen>>, mut happened: MessageReader<Happened>| {
        let has_dressed =
            happened.read().filter(|it| matches!(it.get(), Some(PlayerEvent::Dressed { .. }))).count() > 0;
        **screen == Screen::Wardrobe && (screen.is_changed() || has_dressed)
    };
    app.add_systems(Update, (clear_page, open).chain().run_if(is_stale).in_set(MenuSystems));
    app.add_systems(OnExit(Screen::Wardrobe), clear_portrait);
}

/// A tile for wearing none of these garments, and one for each. `slot` is where a look holds the one that is worn.
fn rack<'a>(
    progress: &Progress,
    garments: impl Iterator<Item = &'a Garment>,
    slot: fn(&mut Look) -> &mut Option<String>,
) -> Vec<impl Bundle> {
    let offer = |garment: Option<&Garment>| {
        let (mut worn, mut shown) = (progress.look.clone(), Look::of(progress.look.design()));
        [&mut worn, &mut shown].into_iter().for_each(|look| *slot(look) = garment.map(|it| it.id.clone()));
        let title = garment.map_or(word(words::NOTHING), |it| &it.title);
        let clue =
            garment.filter(|it| !progress.has_earned(it)).map(|it| it.clue.as_deref().unwrap_or(word(words::TO_EARN)));
        let about = clue.map_or_else(|| title.to_owned(), |clue| formatted(formats::LABELLED, &[&title, &clue]));
        let framing = match garment.map(|it| it.on) {
            Some(Peg::Back | Peg::Tail) => Framing::Rear,
            Some(Peg::Neck) => Framing::Whole,
            _ => Framing::Head,
        };
        let lock = clue.map(|_| (icon(Icon::Lock, 22.0, CREAM), floating(default())));
        let parts = (
            Spawn(picture_or_shadow(Thumbnail::Cat(shown, framing), 55.0, clue.is_none())),
            SpawnIter(lock.into_iter()),
        );
        let (is_worn, wear) = (worn == progress.look, send(Request::Choose(Choice::Wear(worn))));
        (tile(wear, is_worn), About(about), Name::new(title.to_owned()), Children::spawn(parts))
    };
    [None].into_iter().chain(garments.map(Some)).map(offer).collect()
}

fn open(mut commands: Commands, game: Res<Game>, screen: Res<State<Screen>>, mut portrait: ResMut<Portrait>) {
    let progress = game.sim().progress();
    portrait.subject = Some(PortraitSubject::Cat(progress.look.clone()));
    portrait.gesture = (!screen.is_changed()).then_some(clips::MEOW);
    let name = (
        Node { width: px(235), overflow: Overflow::clip(), ..default() },
        children![(bold(progress.cat_name(), 22.0, INK), TextLayout::no_wrap())],
    );
    let left = children![
        turntable(&portrait, 300.0),
        (
            item(open_page(Screen::Renaming), wide()),
            Name::new(word(words::NAME)),
            children![icon(Icon::Pencil, 23.0, INK), name]
        ),
        (entry(open_page(Screen::Editor), Icon::Palette, words::EDIT_CAT), FirstFocus(0)),
        back(),
    ];
    let shelf = || grid(RepeatedGridTrack::auto(11), 4.0);
    let right = children![
        heading(word(words::HATS)),
        (shelf(), Children::spawn(SpawnIter(rack(progress, WARDROBE.hats(), |look| &mut look.hat).into_iter()))),
        heading(word(words::ACCESSORIES)),
        (
            shelf(),
            Children::spawn(SpawnIter(rack(progress, WARDROBE.accessories(), |look| &mut look.accessory).into_iter()))
        ),
        about_line(20.0, 1),
    ];
    commands.spawn(page(
        Screen::Wardrobe,
        words::WARDROBE,
        children![(row(18.0), children![(column(6.0), left), (column(6.0), right)])],
    ));
}
