//! Grids of cats to begin from.

use bevy::prelude::*;
use level::{
    design::{Design, Part},
    wardrobe::{Look, WARDROBE},
};
use view::{Framing, Thumbnail};

use super::{change_to, meow, traits::OF_THE_BODY};
use crate::{
    menus::{
        handlers::on_pick,
        pictures::{About, about_line, label, picture, tile},
    },
    theme::*,
};

fn whole(design: Design) -> Thumbnail {
    Thumbnail::Cat(Look::of(design), Framing::Whole)
}

/// A breed takes the place of the whole cat.
pub(super) fn list_breeds(page: &mut ChildSpawnerCommands, own: Design) {
    page.spawn(grid(RepeatedGridTrack::flex(5, 1.0), 6.0)).with_children(|grid| {
        for breed in &WARDROBE.breeds {
            let design = breed.design();
            let parts = children![picture(whole(design), 118.0), label(&breed.title, 13.5)];
            grid.spawn((tile(change_to(design).and(on_pick(meow)), design == own), parts));
        }
    });
}

/// A coat leaves the body and the eyes as they are.
pub(super) fn list_coats(page: &mut ChildSpawnerCommands, own: Design) {
    page.spawn(grid(RepeatedGridTrack::flex(6, 1.0), 6.0)).with_children(|grid| {
        for coat in &WARDROBE.coats {
            let mut design = coat.design();
            OF_THE_BODY.into_iter().for_each(|of| design[of] = own[of]);
            [Part::LeftEye, Part::RightEye].into_iter().for_each(|eye| design[eye] = own[eye]);
            let (title, name) = (About(coat.title.clone()), Name::new(coat.title.clone()));
            grid.spawn((tile(change_to(design), design == own), title, name, children![picture(whole(design), 96.0)]));
        }
    });
    page.spawn(about_line(19.0, 1));
}
