//! Listens to the system's default microphone, for as long as it is allowed and of use. Only a loudness leaves the callback.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use bevy::{platform::cell::SyncCell, prelude::*};
use game::{
    Game, Microphone, OnTitle, Screen, Settings,
    controls::HasFocus,
    names::{NoticeId, notices},
};
use ui::Notice;

use crate::platform;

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

    fn open() -> Self {
        let ((heard, amplitudes), (stop, stopped)) = (mpsc::sync_channel(1024), mpsc::channel());
        platform::microphone::open(heard, stop.clone(), stopped);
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
                platform::complain("The microphone has stopped sending sound");
                Microphone::Missing
            }
            Err(TryRecvError::Disconnected) => Microphone::Missing,
        }
    }
}

/// The root mean square about the mean, since cheap microphones rest off zero.
pub fn amplitude(levels: impl ExactSizeIterator<Item = f32> + Clone) -> f32 {
    let count = levels.len().max(1) as f32;
    let mean = levels.clone().sum::<f32>() / count;
    (levels.map(|level| (level - mean).powi(2)).sum::<f32>() / count).sqrt().max(0.0)
}

/// Opens and closes the microphone as it is needed, and keeps [`Microphone`] up to date.
fn listen(
    (time, settings, screen): (Res<Time<Real>>, Res<Settings>, Res<State<Screen>>),
    (game, on_title, focus, opener): (Res<Game>, Res<OnTitle>, Res<HasFocus>, Res<Opener>),
    (mut capture, mut last_told): (Local<Option<Capture>>, Local<Option<NoticeId>>),
    mut microphone: ResMut<Microphone>,
    mut notices: MessageWriter<Notice>,
) {
    let is_among_roaches = **screen == Screen::Playing && game.sim().probes().is_some() && !on_title.0;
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
