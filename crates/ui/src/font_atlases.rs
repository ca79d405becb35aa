//! Bevy keeps a megabyte of glyphs for every size that any text has ever had, so resizing the window would fill the memory.

use bevy::{
    platform::collections::HashSet,
    prelude::*,
    text::{FontAtlasSet, TextLayoutInfo},
};

/// With no more sizes than this, those that are not in use are kept for the next page.
const SIZES_WORTH_KEEPING: usize = 24;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, drop_unused.run_if(resource_exists::<FontAtlasSet>));
}

fn drop_unused(mut atlases: ResMut<FontAtlasSet>, texts: Query<&TextLayoutInfo>, mut kept: Local<usize>) {
    if atlases.len() > SIZES_WORTH_KEEPING.max(*kept) {
        let used: HashSet<_> =
            texts.iter().flat_map(|text| &text.glyphs).map(|glyph| glyph.atlas_info.texture).collect();
        atlases.retain(|_, pages| pages.iter().any(|page| used.contains(&page.texture.id())));
        *kept = atlases.len();
    }
}
