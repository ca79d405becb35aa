//! What the speakers and the microphone have in common.

use cpal::ErrorKind;

/// Calls a function that is generic over a sample type, with the type that a sound device uses.
macro_rules! with_sample_type {
    ($format:expr, $function:ident $arguments:tt) => {
        with_sample_type!($format, $function $arguments:
            I8 i8, I16 i16, I24 cpal::I24, I32 i32, I64 i64,
            U8 u8, U16 u16, U24 cpal::U24, U32 u32, U64 u64, F32 f32, F64 f64)
    };
    ($format:expr, $function:ident $arguments:tt: $($name:ident $sample:ty),+) => {
        match $format {
            $(cpal::SampleFormat::$name => $function::<$sample> $arguments,)+
            other => Err(anyhow::anyhow!("its samples are {other}, which the game cannot use")),
        }
    };
}
pub(super) use with_sample_type;

/// Whether a stream is past carrying on. After such an error ALSA's thread spins until the stream is dropped.
pub fn is_fatal(error: &cpal::Error) -> bool {
    !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
}
