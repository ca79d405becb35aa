//! The lists of all that there is to get up to: mischiefs, toys, capers, nap spots and races, and the poses that have been learned.

use bevy::prelude::*;
use game::{
    Game, Screen,
    names::{WordId, formats, words},
};
use level::{Kind, TICK_RATE, poses, stories::STORIES, things_of_the_valley};
use lucide_icons::Icon;
use sim::{
    Choice, Deed,
    challenges::{Challenges, MISCHIEFS},
};
use view::{Framing, Thumbnail};

use super::{Book, binding::PAGE, cats::state_of_caper, journal::number_pages};
use crate::{
    Request,
    menus::{
        focus::Chosen,
        handlers::{Handler, on_pick},
        pictures::{picture, prop},
        widgets::item,
    },
    text::{formatted, word},
    theme::*,
};

const FEATS_A_PAGE: usize = 7;

pub(super) struct Chapter {
    title: WordId,
    about: WordId,
    picture: Thumbnail,
    feats: Vec<Feat>,
}

struct Feat {
    title: String,
    words: String,
    is_done: bool,
    /// What picking it does.
    deed: Option<Deed>,
}

impl Feat {
    fn new(title: &str, words: &str, is_done: bool) -> Self {
        Self { title: title.to_owned(), words: words.to_owned(), is_done, deed: None }
    }

    fn unknown(words: WordId) -> Self {
        Self::new(word(words::UNKNOWN_FEAT), word(words), false)
    }
}

fn mischiefs(done: &Challenges) -> Vec<Feat> {
    let feats = MISCHIEFS.iter().map(|mischief| {
        match (done.mischiefs.contains(&mischief.id), done.tallies.get(&mischief.id)) {
            (false, _) if mischief.secret => Feat::unknown(words::SECRET_MISCHIEF),
            (false, Some(tally)) => {
                let title = formatted(
                    formats::LABELLED,
                    &[&mischief.title, &formatted(formats::OUT_OF, &[&tally.len(), &mischief.times])],
                );
                Feat::new(&title, &mischief.clue, false)
            }
            (is_done, _) => Feat::new(&mischief.title, &mischief.clue, is_done),
        }
    });
    feats.collect()
}

pub(super) fn chapters(game: &Game) -> Vec<Chapter> {
    let (done, progress, found) = (game.sim().saved::<Challenges>(), game.sim().progress(), &game.sim().life().found);
    let things = if game.level().calendar.is_some() { &game.level().things } else { things_of_the_valley() };
    let (mut toys, mut naps, mut races) = (Vec::new(), Vec::new(), Vec::new());
    for thing in things {
        match &thing.kind {
            Kind::Find(find) if let Some(toy) = &find.toy => toys.push(match done.toys.contains(&thing.id) {
                true => Feat::new(&find.name, &toy.done, true),
                false if found.contains(&thing.id) => Feat::new(&find.name, &toy.clue, false),
                false => Feat::unknown(words::UNFOUND_TOY),
            }),
            Kind::NapSpot(spot) if done.naps.contains(&thing.id) => {
                naps.push(Feat::new(&spot.name, &spot.remark, true))
            }
            Kind::NapSpot(spot) => naps.push(Feat::new(&spot.name, &spot.clue, false)),
            Kind::Race(race) => {
                let best = done.races.get(&thing.id).map(|ticks| format!("{:.1} s", *ticks as f32 / TICK_RATE as f32));
                let title =
                    best.as_ref().map_or(race.name.clone(), |best| formatted(formats::LABELLED, &[&race.name, best]));
                races.push(Feat::new(&title, &race.clue, best.is_some()));
            }
            _ => {}
        }
    }
    // What can be done next comes first.
    toys.sort_by_key(|toy| (toy.title == word(words::UNKNOWN_FEAT), toy.is_done));
    let poses = poses::all().iter().map(|pose| match progress.has(&pose.id) {
        true => {
            Feat { deed: Some(Deed::Pose(pose.id.clone())), ..Feat::new(&pose.title, word(words::PICK_TO_POSE), true) }
        }
        false => Feat::new(&pose.title, &pose.clue, false),
    });
    let life = game.sim().life();
    let capers = STORIES.capers.iter().map(|(cat, caper)| match life.bond(cat) {
        Some(_) => Feat::new(&caper.title, &state_of_caper(cat, game), life.has_ended_caper(cat)),
        None => Feat::unknown(words::UNMET_CAPER),
    });
    let mut capers: Vec<_> = capers.collect();
    capers.sort_by_key(|caper| (caper.title == word(words::UNKNOWN_FEAT), caper.is_done));
    let cat = |framing| Thumbnail::Cat(progress.look.clone(), framing);
    let chapter = |title, about, picture, feats| Chapter { title, about, picture, feats };
    vec![
        chapter(words::MISCHIEFS, words::ABOUT_MISCHIEFS, prop("flower_pot"), mischiefs(done)),
        chapter(words::TOYS, words::ABOUT_TOYS, prop("cardboard_rocket"), toys),
        chapter(words::CAPERS, words::ABOUT_CAPERS, prop("notice_board"), capers),
        chapter(words::NAP_SPOTS, words::ABOUT_NAP_SPOTS, cat(Framing::Asleep), naps),
        chapter(words::RACES, words::ABOUT_RACES, prop("race_flag"), races),
        chapter(words::POSES, words::ABOUT_POSES, cat(Framing::Whole), poses.collect()),
    ]
}

fn open<'a>(chapters: &'a [Chapter], chosen: Option<&str>) -> &'a Chapter {
    chapters.iter().find(|chapter| Some(chapter.title.name()) == chosen).unwrap_or(&chapters[0])
}

pub(super) fn list_chapters(page: &mut ChildSpawnerCommands, chapters: &[Chapter], chosen: Option<&str>) {
    for chapter in chapters {
        let (title, done) = (chapter.title, chapter.feats.iter().filter(|feat| feat.is_done).count());
        let turn_to =
            on_pick(move |mut book: ResMut<Book>| (book.chosen, book.turned) = (Some(title.name().to_owned()), 0));
        let words =
            children![bold(word(title), 20.0, INK), paragraph(word(chapter.about).to_owned(), 14.0, PAGE.x - 184.0)];
        page.spawn((
            item(turn_to, Node { padding: UiRect::axes(px(6), px(3)), ..row(8.0) }),
            Chosen(title == open(chapters, chosen).title),
            children![
                picture(chapter.picture.clone(), 72.0),
                (Node { width: px(PAGE.x - 180.0), ..column(0.0) }, words),
                (bold(formatted(formats::OUT_OF, &[&done, &chapter.feats.len()]), 19.0, WINE), TextLayout::no_wrap()),
            ],
        ));
    }
}

pub(super) fn list_feats(page: &mut ChildSpawnerCommands, chapters: &[Chapter], chosen: Option<&str>, turned: usize) {
    let chapter = open(chapters, chosen);
    page.spawn(heading(word(chapter.title)));
    for feat in chapter.feats.iter().skip(turned * FEATS_A_PAGE).take(FEATS_A_PAGE) {
        let (symbol, colour) = if feat.is_done { (Icon::PawPrint, WINE) } else { (Icon::Circle, TOAST) };
        let words = children![bold(&feat.title, 16.0, INK), paragraph(feat.words.clone(), 14.0, PAGE.x - 50.0)];
        let (layout, parts) = (
            Node { padding: UiRect::axes(px(4), px(0)), ..row(8.0) },
            children![icon(symbol, 24.0, colour), (column(0.0), words)],
        );
        match &feat.deed {
            Some(deed) => page.spawn((item(strike(deed.clone()), layout), parts)),
            None => page.spawn((layout, parts)),
        };
    }
    number_pages(page, turned, chapter.feats.len().div_ceil(FEATS_A_PAGE), |book| &mut book.turned);
}

/// The book closes, so that the pose is seen.
fn strike(deed: Deed) -> Handler {
    on_pick(move |mut requests: MessageWriter<Request>, mut next: ResMut<NextState<Screen>>| {
        requests.write(Request::Choose(Choice::Do(deed.clone())));
        next.set(Screen::Playing);
    })
}
