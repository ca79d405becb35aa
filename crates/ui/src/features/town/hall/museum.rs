//! The museum: a case for each thing to collect, and after that a page for each photo of the field guide.

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::{props, town::Workshop};
use sim::{
    Order,
    story::{GUIDE, Guide},
    town::exhibits,
};

use crate::{
    features::town::order,
    menus::{
        Album,
        album::frame,
        pictures::{About, picture_or_shadow, prop, tile},
    },
    text::{TEXT, formatted, phrase, word},
    theme::*,
};

/// Each one's place in the album, and what it shows.
fn photos(game: &Game, album: &Album) -> Vec<(usize, String)> {
    let guide = game.sim().saved::<Guide>();
    let all = GUIDE.iter().flat_map(|subject| subject.behaviours.iter().map(move |behaviour| (subject, behaviour)));
    let hung = all.filter_map(|(subject, behaviour)| {
        Some((
            album.index_of(guide.photo(subject, behaviour)?)?,
            formatted(formats::LABELLED, &[&subject.title, &behaviour.title]),
        ))
    });
    hung.filter(|_| game.sim().town().has_workshop(Workshop::Museum)).collect()
}

/// Returns how many pages there are.
pub(super) fn fill(body: &mut ChildSpawnerCommands, game: &Game, album: &mut Album, page: usize) -> usize {
    let photos = photos(game, album);
    match page.checked_sub(1).and_then(|number| photos.get(number)) {
        Some((index, title)) => {
            // The program loads the photos round the open one.
            album.open = *index;
            body.spawn((
                centred(6.0),
                children![frame(&album.photos[*index], vec2(704.0, 396.0), GINGER), heading(title)],
            ));
        }
        None => list_cases(body, game),
    }
    1 + photos.len()
}

fn list_cases(body: &mut ChildSpawnerCommands, game: &Game) {
    let (town, life) = (game.sim().town(), game.sim().life());
    body.spawn(heading(match town.has_workshop(Workshop::Museum) {
        true => phrase(words::ON_SHOW, &[&town.exhibits.len(), &exhibits().count()]),
        false => TEXT.workshops[&Workshop::Museum].clone(),
    }));
    body.spawn(grid(RepeatedGridTrack::flex(11, 1.0), 4.0)).with_children(|grid| {
        for name in exhibits() {
            let (item, is_on_show, is_at_hand) =
                (&props::items()[name], town.exhibits.contains(name), town.check_exhibit(name, life).is_ok());
            let seasons: Vec<_> = item.seasons.iter().map(|season| TEXT.seasons[season].as_str()).collect();
            let about = match (is_on_show, is_at_hand) {
                (true, _) => item.remark.clone(),
                (_, true) => word(words::PICK_TO_EXHIBIT).to_owned(),
                _ if seasons.is_empty() => word(words::WANTED_ALL_YEAR).to_owned(),
                _ => phrase(words::WANTED_IN, &[&seasons.join(word(words::COMMA))]),
            };
            let about = About(formatted(formats::LABELLED, &[&item.title, &about]));
            let picture = picture_or_shadow(prop(name), 68.0, is_on_show || is_at_hand);
            grid.spawn((tile(order(Order::Exhibit(name.clone())), is_at_hand), about, children![picture]));
        }
    });
}
