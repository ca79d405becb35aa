//! The seeds. Each pick sows one plot.

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::{props, town};
use sim::{Order, town::Refusal};

use crate::{
    features::town::order,
    menus::pictures::{About, label, picture_or_shadow, prop, tile},
    text::{TEXT, formatted, phrase, word},
    theme::*,
};

pub(super) fn fill(body: &mut ChildSpawnerCommands, game: &Game) {
    let (town, life) = (game.sim().town(), game.sim().life());
    let plots = town.pieces.values().filter(|piece| piece.kind.plot).count();
    let wording = if plots > 0 && town.plantings.len() == plots { words::PLOTS_FULL } else { words::PLOTS_SOWN };
    body.spawn(heading(phrase(wording, &[&town.plantings.len(), &plots])));
    let mut crops: Vec<_> = town::crops().iter().collect();
    crops.sort_by_key(|(_, crop)| crop.residents);
    body.spawn(grid(RepeatedGridTrack::flex(5, 1.0), 6.0)).with_children(|grid| {
        for (name, crop) in crops {
            let item = &props::items()[name];
            let seasons: Vec<_> = item.seasons.iter().map(|season| TEXT.seasons[season].as_str()).collect();
            let seasons =
                if seasons.is_empty() { word(words::ALL_YEAR).into() } else { seasons.join(word(words::COMMA)) };
            let plot = town.plot_for(name, life.now.season());
            let refusal = match plot {
                Err(Refusal::Locked) => phrase(words::AT_RESIDENTS, &[&crop.residents]),
                outcome => outcome.err().map(|reason| TEXT.refusals[&reason].clone()).unwrap_or_default(),
            };
            let about = phrase(words::CROP_ABOUT, &[&item.remark, &crop.harvest, &crop.days, &seasons, &refusal]);
            let growing = town.plantings.values().filter(|planting| planting.crop == *name).count();
            let state = match plot {
                Err(Refusal::OutOfSeason) => phrase(words::NOT_IN_SEASON, &[&life.larder.count(name)]),
                _ => phrase(words::GROWING, &[&growing, &life.larder.count(name)]),
            };
            let parts = children![
                picture_or_shadow(prop(name), 72.0, crop.residents <= town.counted),
                label(&item.title, 17.0),
                plain(state, 14.0),
            ];
            let about = About(formatted(formats::LABELLED, &[&item.title, &about]));
            grid.spawn((tile(order(Order::Sow(name.clone())), growing > 0), about, parts));
        }
    });
}
