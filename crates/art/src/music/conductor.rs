//! Steadies what the game asks for, so that the music does not flap at a border or in a lull.

use super::Danger;
use crate::soundscape::SOUNDSCAPE;

/// What suits this very moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MusicRequest {
    pub piece: &'static str,
    pub danger: Danger,
    /// Whether this is the open valley, where one piece gives way to another only in time.
    pub is_roaming: bool,
}

#[derive(Default)]
pub struct Conductor {
    granted: Option<MusicRequest>,
    /// Seconds for which another piece, and less danger, have been wished for.
    elsewhere: f32,
    safer: f32,
}

impl Conductor {
    /// What to play, `seconds` after the last call.
    pub fn follow(&mut self, request: MusicRequest, seconds: f32) -> MusicRequest {
        let granted = self.granted.get_or_insert(request);
        self.elsewhere = if request.piece == granted.piece { 0.0 } else { self.elsewhere + seconds };
        self.safer = if request.danger < granted.danger { self.safer + seconds } else { 0.0 };
        if request.danger > granted.danger || self.safer > SOUNDSCAPE.danger.lingers {
            (granted.danger, self.safer) = (request.danger, 0.0);
        }
        let is_cut = request.is_roaming != granted.is_roaming || !request.is_roaming && request.piece != granted.piece;
        let has_settled = self.elsewhere > SOUNDSCAPE.music.settles && granted.danger < Danger::Fight;
        if is_cut || has_settled {
            (*granted, self.elsewhere) = (request, 0.0);
        }
        *granted
    }
}
