//! How large a file may be. Each limit is checked before the work that it bounds. Together they keep the reading of any
//! file within 1 GB.

pub const MIB: u64 = 1 << 20;

/// The newest `format` of levels, scripts and settings that this release reads.
pub const FORMAT: i64 = 1;
pub const LEVEL_BYTES: u64 = 8 * MIB;
/// Of a script, and of any text file before it is read.
pub const TEXT_BYTES: u64 = 32 * MIB;
pub const SAVE_BYTES: u64 = 4 * MIB;
/// Of a level, or of any TOML that is parsed in one go. The parser takes over a kilobyte for each table.
pub const TOML_TABLES: usize = 150_000;
pub const TOML_VALUES: usize = 1_500_000;
/// The words, signs, gaps and line ends in a script's head or in one of its steps.
pub const SCRIPT_PIECE_TOKENS: usize = 1_000_000;
/// A recording reaches [`TEXT_BYTES`] first.
pub const SCRIPT_STEPS: usize = 1_000_000;
/// Of the JSON in a glTF file.
pub const GLTF_OBJECTS: usize = 500_000;
pub const GLTF_VALUES: usize = 5_000_000;
pub const SCENERY_BYTES: u64 = 256 * MIB;
pub const THINGS: usize = 50_000;
/// Metres from the origin along each axis, and the longest side of anything.
pub const WORLD_METRES: f32 = 5_000.0;
/// Of all the scenery of a level together.
pub const TRIANGLES: usize = 2_000_000;
pub const TEXTURE_PIXELS_A_SIDE: u32 = 8_192;
/// Of all the scenery of a level together: eight textures of 4,096 a side.
pub const TEXTURE_PIXELS: usize = 8 * 4_096 * 4_096;
pub const TERRAIN_METRES: f32 = 1_000.0;
/// Hills, flats and path points of a terrain together.
pub const TERRAIN_FEATURES: usize = 1_000;
/// Of all the scatters of a level together.
pub const SCATTERED_PROPS: usize = 400_000;
pub const TERRITORIES: usize = 200;
/// Ninjas, Amigos and pillars together. Their rules have no range, so each must look at all the others.
pub const ARENA_THINGS: usize = 200;
pub const PROPS_IN_ROWS: usize = 20_000;
/// Of the things that come with props. Any further prop is only its model.
pub const HELD_THINGS: usize = 2_000;
pub const MOVER_KEYS: usize = 200;
pub const ROOMS_AND_OPENINGS: usize = 1_000;
/// 24 hours.
pub const SCRIPT_TICKS: u64 = 24 * 3600 * crate::TICK_RATE as u64;
pub const NAME_LETTERS: usize = 24;

/// Metres a second.
pub const CURRENT_SPEED: f32 = 50.0;
/// Of a town. At both limits, a save is under [`SAVE_BYTES`].
pub const PIECES: usize = 4_000;
pub const RESIDENTS: usize = 2_000;
/// That are reported of one level.
pub const FAULTS: usize = 100;
/// Of levels that lead to each other, and of the files that one `uses`.
pub const LEVEL_FILES: usize = 24;
/// Of all of a level's own Yarn.
pub const YARN_BYTES: u64 = 128 << 10;
/// Of a file's own props, of its items and of its cast.
pub const OWN_DEFINITIONS: usize = 200;
/// Of all of a level's own props, as they are written.
pub const OWN_PARTS: usize = 1_000;
/// Of the parts of one of those, counting repeats and mirrors.
pub const COPIES_IN_A_PROP: usize = 200;
pub const PACK_BYTES: u64 = 32 * MIB;
pub const PACK_UNPACKED_BYTES: u64 = 64 * MIB;
pub const PACK_FILES: usize = 500;

/// What scenery may take, in a level and all that it leads to.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// Of one file, and of its buffers once they are unpacked.
    pub file_bytes: u64,
    pub triangles: usize,
    pub pixels: usize,
}

impl Budget {
    pub const FOLDER: Self = Self { file_bytes: SCENERY_BYTES, triangles: TRIANGLES, pixels: TEXTURE_PIXELS };
    /// A pack must also fit in a browser.
    pub const PACK: Self = Self { file_bytes: PACK_UNPACKED_BYTES, triangles: 500_000, pixels: 2 * 4_096 * 4_096 };
}
