//! Cream cards with round corners, ink text and icons. Sizes are for a screen of 1280 by 720.

use bevy::{
    asset::uuid_handle,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use lucide_icons::Icon;

pub(crate) const INK: Color = Color::srgb_u8(0x3d, 0x26, 0x33);
pub(crate) const CREAM: Color = Color::srgb_u8(0xff, 0xf5, 0xe3);
pub(crate) const OAT: Color = Color::srgb_u8(0xec, 0xdb, 0xbd);
pub(crate) const TOAST: Color = Color::srgb_u8(0xcf, 0xb4, 0x88);
pub(crate) const GINGER: Color = Color::srgb_u8(0xff, 0xb2, 0x4d);
pub(crate) const SPARK: Color = Color::srgb_u8(0x1f, 0xbf, 0xb4);
pub(crate) const BERRY: Color = Color::srgb_u8(0xe8, 0x4d, 0x5f);
pub(crate) const LILAC: Color = Color::srgb_u8(0xc9, 0xa8, 0xf5);
/// For headings and warnings, on cream.
pub(crate) const WINE: Color = Color::srgb_u8(0xb3, 0x2d, 0x47);
/// For the ground behind a cat's picture.
pub(crate) const SKY: Color = Color::srgb_u8(0xbf, 0xe6, 0xe8);

/// `build.rs` makes these.
const REGULAR_TTF: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/regular.ttf"));
static BOLD_TTF: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bold.ttf"));
const ICONS_TTF: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/icons.ttf"));

const REGULAR: Handle<Font> = uuid_handle!("7d1f0c1e-52a1-4a0e-9a55-3c1b6a1e0001");
const BOLD: Handle<Font> = uuid_handle!("7d1f0c1e-52a1-4a0e-9a55-3c1b6a1e0002");
const ICONS: Handle<Font> = uuid_handle!("7d1f0c1e-52a1-4a0e-9a55-3c1b6a1e0003");

pub(crate) fn plugin(app: &mut App) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    for (handle, bytes) in [(REGULAR, REGULAR_TTF), (BOLD, BOLD_TTF), (ICONS, ICONS_TTF)] {
        fonts.insert(&handle, Font::from_bytes(bytes.to_vec())).expect("a handle with a UUID is always valid");
    }
}

/// Whether a name shows as itself, rather than as boxes or as nothing.
pub(crate) fn can_draw(name: &str) -> bool {
    use skrifa::MetadataProvider;
    let letters = skrifa::FontRef::new(BOLD_TTF).expect("the font is part of the program").charmap();
    !name.trim().is_empty() && name.chars().all(|letter| !letter.is_control() && letters.map(letter).is_some())
}

pub(crate) type Lettering = (Text, TextFont, TextColor);

fn lettering(text: impl Into<String>, font: Handle<Font>, size: f32, colour: Color) -> Lettering {
    (Text::new(text), TextFont { font: font.into(), font_size: size.into(), ..default() }, TextColor(colour))
}

pub(crate) fn plain(text: impl Into<String>, size: f32) -> Lettering {
    lettering(text, REGULAR, size, INK)
}

fn span(text: &str, size: f32, colour: Color) -> impl Bundle + use<> {
    (TextSpan::new(text), TextFont { font: REGULAR.into(), font_size: size.into(), ..default() }, TextColor(colour))
}

/// Goes on from a plain text, and takes up room without being seen.
pub(crate) fn unseen(text: &str, size: f32) -> impl Bundle + use<> {
    span(text, size, Color::NONE)
}

/// Goes on from any text, in plain type. It is empty until it is written.
pub(crate) fn aside(size: f32) -> impl Bundle {
    span("", size, INK)
}

pub(crate) fn bold(text: impl Into<String>, size: f32, colour: Color) -> Lettering {
    lettering(text, BOLD, size, colour)
}

pub(crate) fn icon(icon: Icon, size: f32, colour: Color) -> Lettering {
    glyph_of(icon.unicode(), size, colour)
}

pub(crate) fn glyph_of(icon: char, size: f32, colour: Color) -> Lettering {
    lettering(icon, ICONS, size, colour)
}

/// One of Lucide's icons, as content names it.
pub(crate) fn icon_named(name: &str) -> Icon {
    Icon::try_from(name).unwrap_or_else(|_| {
        level::content::report_missing("icon", name);
        Icon::CircleQuestionMark
    })
}

pub(crate) fn paint(colour: level::Colour) -> Color {
    LinearRgba::from_vec3(colour.0).into()
}

pub(crate) fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), ..default() }
}

pub(crate) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

pub(crate) fn grid(columns: Vec<RepeatedGridTrack>, gap: f32) -> Node {
    Node { display: Display::Grid, grid_template_columns: columns, row_gap: px(gap), column_gap: px(gap), ..default() }
}

pub(crate) fn card(layout: Node, padding: f32) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(padding * 1.4), px(padding)),
        border: UiRect { bottom: px(5), ..UiRect::all(px(2.5)) },
        border_radius: BorderRadius::all(px(12.0 + padding * 0.5)),
        ..layout
    };
    (node, BackgroundColor(CREAM), BorderColor::all(INK))
}

/// Is placed by its edges, and takes up no room.
pub(crate) fn floating(layout: Node) -> Node {
    Node { position_type: PositionType::Absolute, ..layout }
}

pub(crate) fn sized(width: f32, height: f32) -> Node {
    Node { width: px(width), height: px(height), flex_shrink: 0.0, ..default() }
}

/// A column that has its contents in the middle, both ways.
pub(crate) fn centred(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..column(gap) }
}

pub(crate) fn heading(text: impl Into<String>) -> Lettering {
    bold(text, 21.0, WINE)
}

/// An image of pixels in sRGB.
pub(crate) fn image_of(size: UVec2, pixels: Vec<[u8; 4]>) -> Image {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, pixels.into_flattened(), TextureFormat::Rgba8UnormSrgb, default())
}

/// A rounded patch of one colour.
pub(crate) fn pill(layout: Node, colour: Color) -> impl Bundle {
    (Node { border_radius: BorderRadius::all(px(9)), ..layout }, BackgroundColor(colour))
}

/// An icon on a patch of any colour, in whichever ink stands out.
pub(crate) fn icon_on(ground: Color, symbol: Icon, size: f32, padding: f32) -> impl Bundle {
    let ink = if ground.luminance() < 0.2 { CREAM } else { INK };
    (pill(Node { padding: UiRect::all(px(padding)), ..default() }, ground), children![icon(symbol, size, ink)])
}

/// The message of a file's fault, for the screen. The font draws a backtick as an accent on the next letter.
pub(crate) fn requoted(message: &str) -> String {
    message.replace('`', "\"")
}

/// Plain text that wraps at a width.
pub(crate) fn paragraph(text: String, size: f32, width: f32) -> impl Bundle {
    (Node { width: px(width), ..column(0.0) }, children![plain(text, size)])
}

/// A track, filled for a share of its length.
pub(crate) fn meter(share: f32, width: f32, colour: Color) -> impl Bundle {
    let fill = pill(Node { width: percent(share * 100.0), ..default() }, colour);
    (pill(Node { width: px(width), height: px(10), ..default() }, OAT), children![fill])
}

/// The name of a key or a button, drawn as one.
pub(crate) fn key_cap(name: String) -> impl Bundle {
    let layout = Node {
        padding: UiRect::axes(px(10), px(2)),
        min_width: px(32),
        justify_content: JustifyContent::Center,
        ..default()
    };
    (pill(layout, INK), children![bold(name, 18.0, CREAM)])
}

/// Covers the screen, and lays its children out in a column.
pub(crate) fn overlay(across: AlignItems, down: JustifyContent, margin: f32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        padding: UiRect::all(px(margin)),
        align_items: across,
        justify_content: down,
        ..column(10.0)
    }
}

pub(crate) fn show(node: &mut Mut<Node>, shown: bool) {
    let display = if shown { Display::Flex } else { Display::None };
    if node.display != display {
        node.display = display;
    }
}

/// Changes a text only if it differs, so that it is not laid out again.
pub(crate) fn write(text: &mut Mut<Text>, words: &str) {
    if text.0 != words {
        words.clone_into(&mut text.0);
    }
}

/// A circle that is placed by its edges, with its contents in the middle.
pub(crate) fn disc(size: f32, border: f32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: px(size),
        height: px(size),
        border: UiRect::all(px(border)),
        border_radius: BorderRadius::MAX,
        justify_content: JustifyContent::Center,
        ..row(0.0)
    }
}
