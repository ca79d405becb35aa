//! Listens to the system's default microphone, for as long as it is allowed and of use. Only a loudness leaves the callback.

use std::{
    sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError},
    thread,
};

use anyhow::{Context, Result};
use bevy::{platform::cell::SyncCell, prelude::*};
use cpal::{
    Device, FromSample, SizedSample, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use game::{
    Game, Microphone, Posing, Screen, Settings,
    controls::HasFocus,
    names::{NoticeId, notices},
};
use ui::Notice;

use super::{is_fatal, with_sample_type};

/// Not every system says that a device has gone, so one that sends nothing for this many seconds is taken to have.
/// One that sends only zeros for as long is muted, or has been refused by macOS, which gives no error for that.
const PATIENCE: f32 = 4.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(Opener(Box::new(Capture::open))).add_systems(PreUpdate, listen);
}

/// How a capture begins.
#[derive(Resource)]
pub struct Opener(pub Box<dyn Fn() -> Capture + Send + Sync>);

pub struct Capture {
    amplitudes: SyncCell<Receiver<f32>>,
    /// Closes the device.
    stop: Sender<()>,
    stalled_for: f32,
    /// The seconds since it opened, until it first sends anything but zeros.
    blank_for: Option<f32>,
}

impl Drop for Capture {
    fn drop(&mut self) {
        let _ = self.stop.send(());
    }
}

impl Capture {
    pub fn new(amplitudes: Receiver<f32>, stop: Sender<()>) -> Self {
        Self { amplitudes: SyncCell::new(amplitudes), stop, stalled_for: 0.0, blank_for: Some(0.0) }
    }

    /// On a thread of its own, since opening may wait for the system to ask the player.
    fn open() -> Self {
        let ((heard, amplitudes), (stop, stopped)) = (mpsc::sync_channel(1024), mpsc::channel());
        let on_fault = stop.clone();
        thread::spawn(move || match open_usual(heard, on_fault) {
            Ok(_stream) => _ = stopped.recv(),
            Err(cause) => crate::complain(format_args!("The microphone cannot be opened: {cause:#}")),
        });
        Self::new(amplitudes, stop)
    }

    /// The loudest since the last frame. A frame that is shorter than the device's buffer hears what the last did.
    fn hear(&mut self, before: Microphone, seconds: f32) -> Microphone {
        let seconds = seconds.min(0.1);
        self.blank_for = self.blank_for.map(|blank| blank + seconds);
        match self.amplitudes.get().try_recv() {
            Ok(first) => {
                let loudest = self.amplitudes.get().try_iter().fold(first, f32::max);
                (self.stalled_for, self.blank_for) = (0.0, self.blank_for.filter(|_| loudest == 0.0));
                if self.blank_for > Some(PATIENCE) { Microphone::Silent } else { Microphone::Hears(loudest) }
            }
            Err(TryRecvError::Empty) if self.stalled_for < PATIENCE => {
                self.stalled_for += seconds;
                // A device that has stalled in a scream must not go on screaming.
                let has_stalled = self.stalled_for > 0.3 && matches!(before, Microphone::Hears(_));
                if has_stalled { Microphone::Hears(0.0) } else { before }
            }
            Err(TryRecvError::Empty) => {
                crate::complain("The microphone has stopped sending sound");
                Microphone::Missing
            }
            Err(TryRecvError::Disconnected) => Microphone::Missing,
        }
    }
}

fn open_usual(heard: SyncSender<f32>, stop: Sender<()>) -> Result<cpal::Stream> {
    let device = cpal::default_host().default_input_device().context("the system has none")?;
    let usual = device.default_input_config()?;
    with_sample_type!(usual.sample_format(), open(&device, usual.config(), heard, stop))
}

fn open<T>(device: &Device, config: StreamConfig, heard: SyncSender<f32>, stop: Sender<()>) -> Result<cpal::Stream>
where
    T: SizedSample,
    f32: FromSample<T>,
{
    let on_sound = move |samples: &[T], _: &_| _ = heard.try_send(amplitude(samples));
    let mut stop = Some(stop);
    let on_error = move |error| {
        if let Some(stop) = stop.take_if(|_| is_fatal(&error)) {
            crate::complain(format_args!("The microphone has stopped: {error}"));
            let _ = stop.send(());
        }
    };
    let stream = device.build_input_stream(config, on_sound, on_error, None)?;
    stream.play()?;
    Ok(stream)
}

/// The root mean square about the mean, since cheap microphones rest off zero.
fn amplitude<T: SizedSample>(samples: &[T]) -> f32
where
    f32: FromSample<T>,
{
    let (count, levels) = (samples.len().max(1) as f32, samples.iter().map(|sample| sample.to_sample::<f32>()));
    let mean = levels.clone().sum::<f32>() / count;
    (levels.map(|level| (level - mean).powi(2)).sum::<f32>() / count).sqrt().max(0.0)
}

/// Opens and closes the microphone as it is needed, and keeps [`Microphone`] up to date.
fn listen(
    (time, settings, screen): (Res<Time<Real>>, Res<Settings>, Res<State<Screen>>),
    (game, posing, focus, opener): (Res<Game>, Res<Posing>, Res<HasFocus>, Res<Opener>),
    (mut capture, mut last_told): (Local<Option<Capture>>, Local<Option<NoticeId>>),
    mut microphone: ResMut<Microphone>,
    mut notices: MessageWriter<Notice>,
) {
    let is_among_roaches = **screen == Screen::Playing && game.sim().probes().is_some() && !posing.0;
    if !(settings.microphone && focus.0 && (is_among_roaches || **screen == Screen::Microphone)) {
        (*capture, *microphone) = (None, Microphone::Closed);
    } else if *microphone != Microphone::Missing {
        *microphone = capture.get_or_insert_with(&opener.0).hear(*microphone, time.delta_secs());
        capture.take_if(|_| *microphone == Microphone::Missing);
    }
    // It opens again after every pause, and the same trouble is told only once. Its own page has words for each.
    let trouble = match *microphone {
        Microphone::Missing => notices::MICROPHONE_LOST,
        Microphone::Silent => notices::MICROPHONE_SILENT,
        Microphone::Hears(amplitude) if amplitude > 0.0 => return *last_told = None,
        _ => return,
    };
    if is_among_roaches && last_told.replace(trouble) != Some(trouble) {
        notices.write(Notice::Passing(ui::wording(trouble, &[])));
    }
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
