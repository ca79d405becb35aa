//! Listens to the system's default microphone, for as long as it is allowed and of use. Only a loudness leaves the callback.

use std::{
    sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError},
    thread,
};

use anyhow::{Context, Result};
use bevy::{platform::cell::SyncCell, prelude::*};
use cpal::{
    StreamError,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use ui::{Microphone, Notice, Screen, Settings};
use view::{Game, Posing};

/// Not every system says that a device has gone, so one that sends nothing for this many seconds is taken to have.
const PATIENCE: f32 = 4.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, listen);
}

struct Capture {
    amplitudes: SyncCell<Receiver<f32>>,
    /// Dropping it closes the device.
    _hold: Sender<()>,
    silent_for: f32,
}

impl Capture {
    /// On a thread of its own, since opening may wait for the system to ask the player.
    fn open() -> Self {
        let ((heard, amplitudes), (hold, held)) = (mpsc::sync_channel(1024), mpsc::channel());
        thread::spawn(move || match stream(heard) {
            Ok(_stream) => _ = held.recv(),
            Err(cause) => eprintln!("The microphone cannot be opened: {cause:#}"),
        });
        Self { amplitudes: SyncCell::new(amplitudes), _hold: hold, silent_for: 0.0 }
    }

    /// The loudest since the last frame. A frame that is shorter than the device's buffer hears what the last did.
    fn hear(&mut self, before: Microphone, seconds: f32) -> Microphone {
        match self.amplitudes.get().try_recv() {
            Ok(first) => {
                self.silent_for = 0.0;
                Microphone::Hears(self.amplitudes.get().try_iter().fold(first, f32::max))
            }
            Err(TryRecvError::Empty) if self.silent_for < PATIENCE => {
                self.silent_for += seconds.min(0.1);
                // A device that has stalled in a scream must not go on screaming.
                if self.silent_for > 0.3 && before != Microphone::Closed { Microphone::Hears(0.0) } else { before }
            }
            Err(TryRecvError::Empty) => {
                eprintln!("The microphone has stopped sending sound");
                Microphone::Missing
            }
            Err(TryRecvError::Disconnected) => Microphone::Missing,
        }
    }
}

fn stream(heard: SyncSender<f32>) -> Result<cpal::Stream> {
    let device = cpal::default_host().default_input_device().context("the system has none")?;
    let config = device.default_input_config()?.config();
    let on_sound = move |samples: &[f32], _: &_| _ = heard.try_send(amplitude(samples));
    let stream = device.build_input_stream(&config, on_sound, |_: StreamError| {}, None)?;
    stream.play()?;
    Ok(stream)
}

/// The root mean square about the mean, since cheap microphones rest off zero.
fn amplitude(samples: &[f32]) -> f32 {
    let count = samples.len().max(1) as f32;
    let mean = samples.iter().sum::<f32>() / count;
    (samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f32>() / count).sqrt().max(0.0)
}

fn listen(
    (time, settings, screen): (Res<Time<Real>>, Res<Settings>, Res<State<Screen>>),
    (game, posing): (Res<Game>, Res<Posing>),
    mut capture: Local<Option<Capture>>,
    mut microphone: ResMut<Microphone>,
    mut notices: MessageWriter<Notice>,
) {
    let is_on_its_page = **screen == Screen::Microphone;
    if !settings.microphone || !is_on_its_page && (game.sim().probes().is_none() || posing.0) {
        (*capture, *microphone) = (None, Microphone::Closed);
    } else if *microphone != Microphone::Missing {
        *microphone = capture.get_or_insert_with(Capture::open).hear(*microphone, time.delta_secs());
        if *microphone == Microphone::Missing {
            *capture = None;
            notices.write_batch((!is_on_its_page).then(|| Notice::Passing(ui::wording("microphone_lost", &[]))));
        }
    }
}
