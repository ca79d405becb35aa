//! Plays the mix on the system's sound device, and opens that again whenever it has gone.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use bevy::prelude::{App, Last, Res};
use cpal::{
    BufferSize, Device, FromSample, SizedSample, StreamConfig, SupportedBufferSize,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use rodio::source::UniformSourceIterator;
use view::{SoundFrame, SoundMixer, SoundOutput};

use super::sound_devices::{is_fatal, with_sample_type};

/// About 45 ms, which outlasts the waits of a busy processor.
const BUFFER_FRAMES: u32 = 2_048;
/// Not every system says that a device has gone, so one that asks for no sound for this long is taken to have.
const PATIENCE: Duration = Duration::from_secs(5);
const RETRY_AFTER_A_LOSS: Duration = Duration::from_secs(1);
/// A machine without sound is asked seldom, since ALSA prints a complaint each time.
const RETRY_WITH_NONE_YET: Duration = Duration::from_secs(30);

pub fn plugin(app: &mut App) {
    let ((sender, frames), mixer) = (mpsc::channel(), SoundMixer::default());
    play(mixer.output());
    thread::spawn(move || mix(mixer, frames));
    app.add_systems(Last, move |frame: Res<SoundFrame>| _ = sender.send(frame.clone()));
}

/// Keeps the mixer up with the game, and between frames makes the sounds that it lacks.
fn mix(mut mixer: SoundMixer, frames: Receiver<SoundFrame>) {
    while let Ok(frame) = frames.recv() {
        mixer.follow(frame);
        while mixer.synthesise() {
            frames.try_iter().last().into_iter().for_each(|frame| mixer.follow(frame));
        }
    }
}

/// On a thread of its own, since opening and closing a device can both be slow.
fn play(output: SoundOutput) {
    thread::spawn(move || {
        let host = cpal::default_host();
        let open_usual = || Playing::on(&host.default_output_device().context("the system has none")?, &output);
        // Only at the start: later, another device would be taken from under a sound server that is coming back.
        let any_other = || host.output_devices().ok()?.filter(is_real).find_map(|it| Playing::on(&it, &output).ok());
        let (mut playing, mut retry) = (open_usual().ok().or_else(any_other), RETRY_WITH_NONE_YET);
        loop {
            if let Some(playing) = playing {
                super::complain(format_args!(
                    "The sound stopped, and will return with a device: {}",
                    playing.until_lost()
                ));
                retry = RETRY_AFTER_A_LOSS;
            }
            thread::sleep(retry);
            playing = open_usual().ok();
        }
    });
}

/// ALSA lists a device that swallows sound as fast as it can be made.
fn is_real(device: &Device) -> bool {
    device.description().is_ok_and(|about| about.driver().is_some_and(|driver| driver != "null"))
}

struct Playing {
    _stream: cpal::Stream,
    faults: Receiver<cpal::Error>,
    was_asked: Arc<AtomicBool>,
}

impl Playing {
    fn on(device: &Device, output: &SoundOutput) -> Result<Self> {
        let usual = device.default_output_config()?;
        let buffer_size = match *usual.buffer_size() {
            SupportedBufferSize::Range { min, max } if (min..=max).contains(&BUFFER_FRAMES) => {
                BufferSize::Fixed(BUFFER_FRAMES)
            }
            _ => BufferSize::Default,
        };
        with_sample_type!(usual.sample_format(), open(device, StreamConfig { buffer_size, ..usual.config() }, output))
    }

    /// Returns the cause, with the stream closed.
    fn until_lost(self) -> String {
        loop {
            match self.faults.recv_timeout(PATIENCE) {
                Ok(fault) => return fault.to_string(),
                Err(RecvTimeoutError::Timeout) if self.was_asked.swap(false, Ordering::Relaxed) => {}
                Err(_) => return "the device asks for no more".into(),
            }
        }
    }
}

fn open<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    output: &SoundOutput,
) -> Result<Playing> {
    let mut samples =
        UniformSourceIterator::new(output.listen(), config.channels.try_into()?, config.sample_rate.try_into()?);
    let (was_asked, (report, faults)) = (Arc::new(AtomicBool::new(false)), mpsc::sync_channel(1));
    let asked = was_asked.clone();
    let fill = move |buffer: &mut [T], _: &_| {
        asked.store(true, Ordering::Relaxed);
        buffer.iter_mut().zip(&mut samples).for_each(|(out, sample)| *out = T::from_sample(sample));
    };
    let on_error = move |error| {
        if is_fatal(&error) {
            let _ = report.try_send(error);
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None)?;
    stream.play()?;
    Ok(Playing { _stream: stream, faults, was_asked })
}
