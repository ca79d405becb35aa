//! Measures how loud the system's default microphone is.

use std::{
    sync::mpsc::{Receiver, Sender, SyncSender},
    thread,
};

use anyhow::{Context, Result};
use cpal::{
    Device, FromSample, SizedSample, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::{
    complain,
    sound_devices::{is_fatal, with_sample_type},
};
use crate::input;

/// Sends amplitudes to `heard` until it is `stopped`. It has a thread, since the system may first ask the player.
pub fn open(heard: SyncSender<f32>, stop: Sender<()>, stopped: Receiver<()>) {
    thread::spawn(move || match open_usual(heard, stop) {
        Ok(_stream) => _ = stopped.recv(),
        Err(cause) => complain(format_args!("The microphone cannot be opened: {cause:#}")),
    });
}

fn open_usual(heard: SyncSender<f32>, stop: Sender<()>) -> Result<cpal::Stream> {
    let device = cpal::default_host().default_input_device().context("the system has none")?;
    let usual = device.default_input_config()?;
    with_sample_type!(usual.sample_format(), record(&device, usual.config(), heard, stop))
}

fn record<T>(device: &Device, config: StreamConfig, heard: SyncSender<f32>, stop: Sender<()>) -> Result<cpal::Stream>
where
    T: SizedSample,
    f32: FromSample<T>,
{
    let on_sound = move |samples: &[T], _: &_| _ = heard.try_send(amplitude(samples));
    let mut stop = Some(stop);
    let on_error = move |error| {
        if let Some(stop) = stop.take_if(|_| is_fatal(&error)) {
            complain(format_args!("The microphone has stopped: {error}"));
            let _ = stop.send(());
        }
    };
    let stream = device.build_input_stream(config, on_sound, on_error, None)?;
    stream.play()?;
    Ok(stream)
}

fn amplitude<T: SizedSample>(samples: &[T]) -> f32
where
    f32: FromSample<T>,
{
    input::microphone::amplitude(samples.iter().map(|sample| sample.to_sample()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_is_as_loud_in_any_sample_format_and_silence_is_zero() {
        let half = [amplitude(&[0.5_f32, -0.5]), amplitude(&[16_384_i16, -16_384]), amplitude(&[192_u8, 64])];
        assert_eq!((half, amplitude(&[128_u8; 9]), amplitude(&[0_i32; 9])), ([0.5; 3], 0.0, 0.0));
    }
}
