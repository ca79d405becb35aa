//! Going to bed: the cat curls up, a page tells the day, and it stretches as it wakes.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Screen,
    names::{sounds, words},
};
use level::{Moment, named_cats, noise};
use lucide_icons::Icon;
use sim::{
    Choice, Deed,
    valley::{EntryKind, JournalEntry, VALLEY, VALLEY_TEXT},
};
use view::{Act, Framing, Sound, Staging, Thumbnail};

use super::{errands::Errand, wording};
use crate::{
    Request,
    menus::{
        MenuSystems,
        focus::{FirstFocus, WayOut},
        handlers::{Handler, on_pick, resume},
        pictures::{head, picture},
        widgets::{Page, eared, entry, skip},
    },
    text::{TEXT, phrase, word},
    theme::*,
};

const NIGHT: Color = Color::srgb_u8(0x24, 0x22, 0x4a);
const MOST_LINES: usize = 6;
const MOST_FACES: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rest>()
        .add_systems(OnEnter(Screen::Bedtime), curl_up)
        .add_systems(OnEnter(Screen::Diary), tell_the_day);
    app.add_systems(Update, fall_asleep.run_if(in_state(Screen::Bedtime)).in_set(MenuSystems));
}

#[derive(Resource, Default)]
struct Rest {
    /// It is done once the light has faded.
    deed: Option<Deed>,
    is_for_the_night: bool,
}

pub(crate) fn go_to_bed(deed: Deed) -> Handler {
    on_pick(move |mut rest: ResMut<Rest>, mut next: ResMut<NextState<Screen>>| {
        *rest = Rest { is_for_the_night: deed == Deed::Sleep, deed: Some(deed.clone()) };
        next.set(Screen::Bedtime);
    })
}

fn curl_up(mut commands: Commands, mut staging: ResMut<Staging>, mut sounds: MessageWriter<Sound>) {
    staging.begin(Act::Bedtime);
    sounds.write(Sound::here(sounds::LULLABY));
    commands.spawn((
        Page,
        DespawnOnExit(Screen::Bedtime),
        overlay(AlignItems::End, JustifyContent::End, 24.0),
        children![skip()],
    ));
}

fn fall_asleep(
    mut commands: Commands,
    (game, staging): (Res<Game>, Res<Staging>),
    mut rest: ResMut<Rest>,
    mut requests: MessageWriter<Request>,
    mut next: ResMut<NextState<Screen>>,
) {
    match rest.deed.take_if(|_| staging.is_over()) {
        Some(deed) => _ = requests.write(Request::Choose(Choice::Do(deed))),
        // The den's talk ends as the clock moves on.
        None if !staging.is_over() || game.now().speech().is_some() => {}
        None if rest.is_for_the_night => next.set(Screen::Diary),
        None => {
            commands.run_system_cached(wake);
            next.set(Screen::Playing);
        }
    }
}

fn wake(mut staging: ResMut<Staging>, mut sounds: MessageWriter<Sound>) {
    staging.begin(Act::Waking);
    sounds.write(Sound::here(sounds::THRUSH));
}

/// What is worth getting up for.
fn outlook(game: &Game) -> Option<String> {
    let now = game.sim().life().now;
    let festival = now.festival().map(|season| phrase(words::TODAY_FESTIVAL, &[&VALLEY_TEXT.games[&season].title]));
    let season = (now.day_of_season() == 0).then(|| phrase(words::TODAY_SEASON, &[&TEXT.seasons[&now.season()]]));
    let life = game.sim().life();
    let is_new = |id: &str| life.stories.happenings[id].came_on == now.day();
    let happening = life.happenings().find(|(id, _)| is_new(id)).map(|(_, it)| it.news.clone());
    // These last for days, so they take turns.
    let standing = [
        Errand::followed(game).map(|errand| errand.text(game)),
        game.sim().leads().first().map(|lead| lead.text.clone()),
        Some(word(words::TODAY_NOTICES).to_owned()),
    ];
    let standing: Vec<_> = standing.into_iter().flatten().collect();
    festival.or(happening).or(season).or_else(|| standing.get(now.day() as usize % standing.len()).cloned())
}

fn tell_the_day(mut commands: Commands, game: Res<Game>) {
    let life = game.sim().life();
    let day = life.now.day().saturating_sub(u64::from(life.now.hour() < VALLEY.den.bedtime));
    let line = |symbol, text| (row(8.0), children![icon(symbol, 18.0, WINE), paragraph(text, 19.0, 480.0)]);
    let mut story = commands.spawn(column(6.0));
    story.with_children(|story| {
        story.spawn(bold(wording::date(Moment::on(day, 0.0)), 32.0, WINE));
        let mut done: Vec<_> = life.journal.iter().filter(|entry| entry.day >= day).collect();
        while done.len() > MOST_LINES {
            let is_slight =
                |it: &&JournalEntry| matches!(it.what, EntryKind::Found | EntryKind::FoundDen | EntryKind::Met);
            done.remove(done.iter().position(is_slight).unwrap_or(0));
        }
        done.iter().for_each(|entry| _ = story.spawn(line(Icon::PawPrint, wording::headline(entry))));
        if done.is_empty() {
            story.spawn(line(Icon::PawPrint, TEXT.quiet_days[day as usize % TEXT.quiet_days.len()].clone()));
        }
        let company: Vec<_> =
            life.bonds.iter().filter(|(_, bond)| bond.talked_on >= Some(day)).take(MOST_FACES).collect();
        if !company.is_empty() {
            let faces: Vec<_> =
                company.iter().map(|(cat, _)| picture(head(named_cats::all()[*cat].look()), 60.0)).collect();
            story.spawn(heading(word(words::GOOD_COMPANY)));
            story.spawn((row(2.0), Children::spawn(SpawnIter(faces.into_iter()))));
        }
        if let Some(outlook) = outlook(&game) {
            story.spawn(heading(word(words::IN_THE_MORNING)));
            story.spawn(line(Icon::Sunrise, outlook));
        }
        story.spawn((entry(on_pick(wake).and(resume()), Icon::Sun, words::WAKE_UP), FirstFocus(0), WayOut));
    });
    let story = story.id();
    let bed = Node { border_radius: BorderRadius::MAX, padding: UiRect::all(px(14)), ..default() };
    let moon = (icon(Icon::MoonStar, 44.0, GINGER), floating(Node { right: px(44), top: px(20), ..default() }));
    let asleep = picture(Thumbnail::Cat(game.sim().progress().look.clone(), Framing::Asleep), 210.0);
    let contents = Children::spawn((
        Spawn((bed, BackgroundColor(NIGHT.lighter(0.05)), children![moon, asleep])),
        WithOneRelated(story),
    ));
    let stars = (0..40).map(|star| {
        let [x, y, size] = [0, 1, 2].map(|axis| noise::hash(ivec3(star, axis, 0)));
        (
            icon(Icon::Sparkle, 10.0 + (size * 2.0).floor() * 8.0, CREAM.with_alpha(0.6)),
            floating(Node { left: percent(x * 97.0), top: percent(y * 95.0), ..default() }),
        )
    });
    commands.spawn((
        (Page, DespawnOnExit(Screen::Diary), GlobalZIndex(1)),
        (overlay(AlignItems::Center, JustifyContent::Center, 10.0), BackgroundColor(NIGHT)),
        Children::spawn((SpawnIter(stars), Spawn(eared((card(row(24.0), 20.0), contents))))),
    ));
}
