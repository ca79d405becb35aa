//! Makes the game's fonts. Its typeface is Noto Sans, which has Greek and Cyrillic, a little fatter and with every corner
//! rounded. Its icons are Lucide's.
#![expect(clippy::disallowed_methods, reason = "it runs where the game is built")]

use std::{
    collections::BTreeSet,
    env,
    error::Error,
    fs, io,
    path::{Path, PathBuf},
};

use glam::{Vec2, vec2};
use lucide_icons::Icon;
use write_fonts::{
    FontBuilder,
    from_obj::ToOwnedTable,
    read::{FontRef, TableProvider, tables::glyf::CurvePoint},
    tables::{
        glyf::{Contour, GlyfLocaBuilder, Glyph},
        head::Head,
    },
    types::GlyphId,
};

/// In ems. An outer corner is cut back by up to half a bold stem, so that every stroke has a round end.
const OUTER: f32 = 0.1;
const INNER: f32 = 0.02;
/// In ems, on each side of a stroke.
const FATTENING: f32 = 0.011;
/// Radians. An outline that turns by less than this is already smooth.
const SLIGHTEST_TURN: f32 = 0.35;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    for (file, font) in [("regular.ttf", notosans::REGULAR_TTF), ("bold.ttf", notosans::BOLD_TTF)] {
        fs::write(folder.join(file), rounded(FontRef::new(font)?)?)?;
    }
    // A desktop can be given other content, which may name any icon.
    let is_for_a_browser = env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32";
    let icons = lucide_icons::LUCIDE_FONT_BYTES;
    fs::write(
        folder.join("icons.ttf"),
        if is_for_a_browser { only_named_icons(FontRef::new(icons)?)? } else { icons.into() },
    )?;
    Ok(())
}

/// Every word of every file under a path, spelt as an icon's name is: `Trash2` as `trash-2`.
fn add_words(path: &Path, words: &mut BTreeSet<String>) -> io::Result<()> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| add_words(&entry?.path(), words));
    }
    for word in String::from_utf8_lossy(&fs::read(path)?).split(|it: char| !it.is_ascii_alphanumeric() && it != '-') {
        let hyphens = [false].into_iter().chain(word.bytes().map(|before| before.is_ascii_alphabetic()));
        let letters = word.chars().zip(hyphens).flat_map(|(letter, may_have_one)| {
            let has_one = may_have_one && (letter.is_ascii_uppercase() || letter.is_ascii_digit());
            has_one.then_some('-').into_iter().chain([letter.to_ascii_lowercase()])
        });
        words.extend([letters.collect(), word.to_ascii_lowercase().replace('-', "")]);
    }
    Ok(())
}

/// Blanks each icon that neither this crate nor the content names, which takes a quarter of a megabyte off the download.
fn only_named_icons(font: FontRef) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut words = BTreeSet::new();
    for folder in ["src", "../../content"] {
        println!("cargo::rerun-if-changed={folder}");
        add_words(Path::new(folder), &mut words)?;
    }
    // An icon has one name of its own, and may have others.
    let all = ('\u{e000}'..='\u{f8ff}').filter_map(|letter| Icon::try_from(letter).ok());
    let by_own_name = all.filter(|icon| words.contains(&icon.to_string().replace('-', "")));
    let named = by_own_name.chain(words.iter().filter_map(|word| Icon::try_from(word.as_str()).ok()));
    let letters = font.cmap()?;
    let kept: BTreeSet<_> = named.filter_map(|icon| letters.map_codepoint(icon.unicode())).collect();
    with_glyphs(font, |id, glyph| if kept.contains(&id) { glyph } else { Glyph::Empty })
}

fn rounded(font: FontRef) -> Result<Vec<u8>, Box<dyn Error>> {
    let em = font.head()?.units_per_em().into();
    with_glyphs(font, |_, mut glyph| {
        if let Glyph::Simple(simple) = &mut glyph {
            simple.contours.iter_mut().for_each(|contour| *contour = reshaped(contour, em));
        }
        glyph
    })
}

/// The hints go, since they name points by their numbers.
fn with_glyphs(font: FontRef, change: impl Fn(GlyphId, Glyph) -> Glyph) -> Result<Vec<u8>, Box<dyn Error>> {
    let (outlines, places, mut head): (_, _, Head) = (font.glyf()?, font.loca(None)?, font.head()?.to_owned_table());
    let mut glyphs = GlyfLocaBuilder::new();
    for id in (0..font.maxp()?.num_glyphs()).map(GlyphId::from) {
        let mut glyph = change(id, places.get_glyf(id, &outlines)?.map_or(Glyph::Empty, |it| it.to_owned_table()));
        match &mut glyph {
            Glyph::Simple(simple) => simple.instructions.clear(),
            Glyph::Composite(composite) => composite.set_instructions(&[]),
            Glyph::Empty => {}
        }
        glyphs.add_glyph(&glyph)?;
    }
    let (outlines, places, format) = glyphs.build();
    head.index_to_loc_format = format as i16;
    let mut tables = FontBuilder::new();
    tables.add_table(&outlines)?.add_table(&places)?.add_table(&head)?;
    for tag in font.table_directory().table_records().iter().map(|record| record.tag()) {
        if !tables.contains(tag) && ![b"cvt ", b"fpgm", b"prep"].contains(&&tag.to_be_bytes()) {
            tables.add_raw(tag, font.table_data(tag).ok_or("a table is missing")?.as_bytes());
        }
    }
    Ok(tables.build())
}

/// A place, and whether it is on the curve.
type Point = (Vec2, bool);

fn reshaped(contour: &Contour, em: f32) -> Contour {
    let points: Vec<_> = contour.iter().map(|it| (vec2(it.x.into(), it.y.into()) / em, it.on_curve)).collect();
    let fat: Vec<_> = with_neighbours(&points).map(fatten).collect();
    let to_units =
        |(at, on_curve): Point| CurvePoint::new((at.x * em).round() as i16, (at.y * em).round() as i16, on_curve);
    with_neighbours(&fat).flat_map(round_off).map(to_units).collect::<Vec<_>>().into()
}

fn with_neighbours(points: &[Point]) -> impl Iterator<Item = [Point; 3]> {
    (0..points.len()).map(|index| [points.len() - 1, 0, 1].map(|step| points[(index + step) % points.len()]))
}

/// Outlines run clockwise, so outwards is to the left.
fn fatten([(before, _), (at, on_curve), (after, _)]: [Point; 3]) -> Point {
    let [coming, going] = [at - before, after - at].map(|way| way.normalize_or_zero().perp());
    (at + (coming + going) / (1.0 + coming.dot(going)).max(0.3) * FATTENING, on_curve)
}

/// A corner becomes an arc between its two sides.
fn round_off([(before, _), (at, on_curve), (after, _)]: [Point; 3]) -> Vec<Point> {
    /// Two control points this far from the corner make a quarter of a circle.
    const HANDLE: f32 = 0.586;
    let turn = (at - before).angle_to(after - at);
    if !on_curve || turn.is_nan() || turn.abs() < SLIGHTEST_TURN {
        return vec![(at, on_curve)];
    }
    let [from, to] =
        [before, after].map(|next| ((next - at) / 2.0).clamp_length_max(if turn < 0.0 { OUTER } else { INNER }));
    vec![(at + from, true), (at + from * HANDLE, false), (at + to * HANDLE, false), (at + to, true)]
}
