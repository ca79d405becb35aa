//! The grafting bench: a part for each slot, chosen beside the walking result.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Happened, Screen,
    names::{sounds, words},
};
use level::{
    Kind,
    grafts::{Creation, Graft, Part, Slot},
    noise,
};
use lucide_icons::Icon;
use sim::{Choice, Deed, ThingEvent, chimeras::Chimeras};
use view::{Portrait, PortraitSubject, Sound};

use crate::{
    Request,
    menus::{
        MenuSystems,
        focus::FirstFocus,
        handlers::{Handler, Turn, on_pick, on_turn, open_page},
        pictures::{clear_portrait, mirror},
        widgets::{back, dial, entry, item, page, wide},
    },
    text::{TEXT, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GraftDraft>().init_resource::<Shuffles>().add_systems(OnEnter(Screen::Bench), open);
    app.add_systems(OnExit(Screen::Bench), clear_portrait);
    let at_the_bench = show_parts.run_if(in_state(Screen::Bench));
    app.add_systems(Update, (open_when_used, at_the_bench).in_set(MenuSystems));
}

/// What lies on the bench. It may have parts that the player has yet to find.
#[derive(Resource, Default)]
pub(crate) struct GraftDraft(pub Creation);

#[derive(Component)]
struct PartName(Slot);

/// Says what a slot's part does, or where it is to be had.
#[derive(Component)]
struct Note(Slot);

/// How many there have been, which makes each differ while the game is paused.
#[derive(Resource, Default)]
struct Shuffles(i32);

/// Is there while a part is missing.
#[derive(Component)]
struct Refusal;

/// Opens the page when the player uses a bench.
fn open_when_used(
    game: Res<Game>,
    mut happened: MessageReader<Happened>,
    mut graft: ResMut<GraftDraft>,
    mut next: ResMut<NextState<Screen>>,
) {
    let is_bench = |id: &str| game.level().thing(id).is_some_and(|thing| matches!(thing.kind, Kind::Bench(_)));
    if happened
        .read()
        .any(|event| matches!(event.get(), Some(ThingEvent::Used { target, .. }) if is_bench(target.as_str())))
    {
        let first = || Creation { name: TEXT.chimera_names[0].clone(), parts: Graft::OWLWOLF };
        graft.0 = game.sim().saved::<Chimeras>().own.clone().unwrap_or_else(first);
        next.set(Screen::Bench);
    }
}

fn open(mut commands: Commands, graft: Res<GraftDraft>, portrait: Res<Portrait>) {
    let labels = [
        (Icon::Bone, words::BODY),
        (Icon::Dog, words::HEAD),
        (Icon::Eye, words::EYES),
        (Icon::Hand, words::FORELIMBS),
        (Icon::Footprints, words::HIND_LIMBS),
        (Icon::Feather, words::ON_ITS_BACK),
        (Icon::Spline, words::TAIL),
    ];
    let dials = Slot::ALL.into_iter().zip(labels).map(|(slot, (symbol, label))| {
        let under = Node { margin: UiRect::left(px(44)), width: px(400), height: px(22), ..default() };
        let note = (Note(slot), plain("", 16.0), TextLayout::no_wrap(), under);
        (
            column(0.0),
            children![(dial(change_part(slot), symbol, label, 20.0, PartName(slot)), FirstFocus(slot as usize)), note],
        )
    });
    let name = (bold(&graft.0.name, 22.0, INK), TextLayout::no_wrap());
    let name = children![
        icon(Icon::Pencil, 23.0, INK),
        (Node { width: px(340), overflow: Overflow::clip(), ..default() }, children![name])
    ];
    let result = children![mirror(&portrait, 420.0), (item(open_page(Screen::NamingChimera), wide()), name)];
    let jobs = children![
        entry(on_pick(make_graft), Icon::Zap, words::GRAFT),
        entry(on_pick(shuffle), Icon::Dices, words::SHUFFLE),
        back()
    ];
    let refusal = (Refusal, bold(word(words::PARTS_MISSING), 17.0, WINE), TextLayout::no_wrap());
    let halves = children![(column(8.0), result), (column(2.0), Children::spawn((SpawnIter(dials), Spawn(refusal))))];
    let jobs = (Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) }, jobs);
    let halves = (Node { align_items: AlignItems::Start, ..row(18.0) }, halves);
    commands.spawn(page(Screen::Bench, words::BENCH, children![halves, jobs]));
}

fn change_part(slot: Slot) -> Handler {
    on_turn(move |In(turn): In<Turn>, mut graft: ResMut<GraftDraft>, mut sounds: MessageWriter<Sound>| {
        let parts = graft.0.parts;
        graft.0.parts = parts.with(turn.among(&parts.part(slot), &slot.parts().collect::<Vec<_>>()));
        sounds.write(Sound::here(sounds::GRAFT_SNIP));
    })
}

/// Among the parts that the player has, once they have any.
fn shuffle(
    game: Res<Game>,
    mut graft: ResMut<GraftDraft>,
    mut shuffles: ResMut<Shuffles>,
    mut sounds: MessageWriter<Sound>,
) {
    let progress = game.sim().progress();
    let is_offered = |part: &&Part| progress.has_part(part) || !progress.can_graft(Graft::OWLWOLF);
    shuffles.0 += 1;
    graft.0.parts = Slot::ALL.into_iter().fold(graft.0.parts, |mix, slot| {
        let offered: Vec<_> = slot.parts().filter(is_offered).collect();
        let roll = noise::hash(ivec3(shuffles.0, slot as i32, game.now().tick as i32));
        mix.with(offered[(roll * offered.len() as f32) as usize % offered.len()])
    });
    sounds.write(Sound::here(sounds::GRAFT_SNIP));
}

fn make_graft(
    (game, graft): (Res<Game>, Res<GraftDraft>),
    mut next: ResMut<NextState<Screen>>,
    (mut requests, mut sounds): (MessageWriter<Request>, MessageWriter<Sound>),
) {
    if game.sim().progress().can_graft(graft.0.parts) {
        requests.write(Request::Choose(Choice::Do(Deed::Graft(graft.0.clone()))));
        next.set(Screen::Playing);
    } else {
        sounds.write(Sound::here(sounds::WRONG));
    }
}

fn show_parts(
    game: Res<Game>,
    graft: Res<GraftDraft>,
    mut portrait: ResMut<Portrait>,
    mut values: Query<(&PartName, &mut Text), Without<Note>>,
    mut notes: Query<(&Note, &mut Text, &mut TextColor)>,
    mut refusal: Single<&mut Node, With<Refusal>>,
) {
    let (parts, progress) = (graft.0.parts, game.sim().progress());
    portrait.subject = Some(PortraitSubject::Chimera(parts));
    for (PartName(slot), mut text) in &mut values {
        write(&mut text, &parts.part(*slot).title);
    }
    for (Note(slot), mut text, mut colour) in &mut notes {
        let part = parts.part(*slot);
        let (words, ink) = if progress.has_part(part) { (&*part.blurb, INK) } else { (part.clue(), WINE) };
        write(&mut text, words);
        colour.set_if_neq(TextColor(ink));
    }
    show(&mut refusal, !progress.can_graft(parts));
}
