//! Bevy keeps a megabyte of glyphs for every size that any text has ever had, so resizing the window would fill the memory.

use bevy::{
    platform::collections::HashSet,
    prelude::*,
    text::{FontAtlasSet, TextLayoutInfo},
};

/// This many sizes may be added before those that are not on the screen are dropped.
const SPARE_SIZES: usize = 10;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, drop_unused.run_if(resource_exists::<FontAtlasSet>));
}

/// A hidden text is laid out again when it is shown, and gets its glyphs back then.
fn drop_unused(
    mut atlases: ResMut<FontAtlasSet>,
    mut images: ResMut<Assets<Image>>,
    texts: Query<(&TextLayoutInfo, &ComputedNode)>,
    mut kept: Local<usize>,
) {
    if atlases.len() <= *kept + SPARE_SIZES {
        return;
    }
    let glyphs = texts.iter().filter(|(_, node)| node.size != Vec2::ZERO).flat_map(|(text, _)| &text.glyphs);
    let used: HashSet<_> = glyphs.map(|glyph| glyph.atlas_info.texture).collect();
    for (_, pages) in atlases.extract_if(|_, pages| !pages.iter().any(|page| used.contains(&page.texture.id()))) {
        // At once, or the renderer would first make two more copies.
        pages.iter().for_each(|page| _ = images.remove(&page.texture));
    }
    *kept = atlases.len();
}
