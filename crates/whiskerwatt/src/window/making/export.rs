//! Takes a level's picture, and hands the player its pack.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    window::PrimaryWindow,
};
use editor::Milestone;
use game::names::notices;
use image::{DynamicImage, ImageResult, codecs::jpeg::JpegEncoder};
use level::{Kind, Level, Pack, props::ItemSort};
use ui::{Editing, Making, Notice, Request, wording};

use super::{MakingSystems, Stores, requests_of, workshop};
use crate::{
    platform::files,
    window::{file_tasks::FileTasks, trouble},
};

const PICTURE: UVec2 = uvec2(480, 270);
/// In which the cards and the marks go.
const FRAMES_TO_POSE: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sitting>().init_resource::<FileTasks<Kept>>();
    app.add_systems(PostUpdate, (handle_requests, pose, finish).chain().in_set(MakingSystems));
}

#[derive(Resource, Default)]
struct Sitting {
    frames_left: u8,
    /// Whether the pack is wanted afterwards.
    exports: bool,
}

/// Whether a picture was taken, or why it was not kept.
struct Kept(Result<bool, String>);

fn path_of_the_picture(editing: &Editing, name: &str) -> String {
    level::files::beside(&editing.project.start, name)
}

fn handle_requests(
    mut requests: MessageReader<Request>,
    (editing, window): (Option<ResMut<Editing>>, Option<Single<(), With<PrimaryWindow>>>),
    (mut sitting, mut tasks): (ResMut<Sitting>, ResMut<FileTasks<Kept>>),
) {
    let asked =
        requests_of(&mut requests).filter(|making| matches!(making, Making::Export | Making::TakePicture)).last();
    let (Some(asked), Some(mut editing)) = (asked, editing.filter(|editing| !editing.is_posing)) else { return };
    let has_one =
        Pack::PICTURES.iter().any(|name| editing.project.store.stamp(&path_of_the_picture(&editing, name)).is_some());
    sitting.exports = *asked == Making::Export;
    if window.is_none() || sitting.exports && (has_one || editing.to_play().is_err()) {
        tasks.start(async { Kept(Ok(false)) });
    } else {
        (editing.is_posing, sitting.frames_left) = (true, FRAMES_TO_POSE);
    }
}

fn pose(mut commands: Commands, mut sitting: ResMut<Sitting>) {
    if sitting.frames_left == 1 {
        commands.spawn(Screenshot::primary_window()).observe(keep);
    }
    sitting.frames_left = sitting.frames_left.saturating_sub(1);
}

/// The middle of the screen, whatever its shape.
fn as_jpeg(screen: &DynamicImage) -> ImageResult<Vec<u8>> {
    let whole = uvec2(screen.width(), screen.height());
    let size =
        (PICTURE.as_vec2() * (whole.as_vec2() / PICTURE.as_vec2()).min_element() * 0.8).as_uvec2().max(UVec2::ONE);
    let (corner, mut jpeg) = ((whole - size) / 2, Vec::new());
    let picture = screen.crop_imm(corner.x, corner.y, size.x, size.y).thumbnail_exact(PICTURE.x, PICTURE.y);
    JpegEncoder::new_with_quality(&mut jpeg, 82).encode_image(&picture.into_rgb8()).map(|()| jpeg)
}

fn keep(captured: On<ScreenshotCaptured>, mut editing: If<ResMut<Editing>>, mut tasks: ResMut<FileTasks<Kept>>) {
    editing.is_posing = false;
    let screen = captured.image.clone().try_into_dynamic().map_err(|cause| cause.to_string());
    let jpeg = screen.and_then(|screen| as_jpeg(&screen).map_err(|cause| cause.to_string()));
    let (store, path) = (editing.project.store.clone(), path_of_the_picture(&editing, Pack::PICTURES[0]));
    tasks.start(async move {
        let written =
            files::transaction(|| store.write(&path, &jpeg?)).await.map_err(|cause| cause.to_string()).flatten();
        Kept(
            written
                .map(|()| true)
                .map_err(|cause| wording(notices::NOT_WRITTEN, &[("path", &path), ("cause", &cause)])),
        )
    });
}

fn can_be_won(level: &Level) -> bool {
    let has = |fits: fn(&Kind) -> bool| level.things.iter().any(|thing| fits(&thing.kind));
    level.goal.as_ref().is_some_and(|goal| goal.next.is_none())
        || level.items(ItemSort::Coil).next().is_some()
        || has(|kind| matches!(kind, Kind::Ninja(_)))
        || level.has_a_round && has(|kind| matches!(kind, Kind::Pen(_)))
}

fn finish(
    (mut tasks, sitting, stores): (ResMut<FileTasks<Kept>>, Res<Sitting>, Res<Stores>),
    mut editing: If<ResMut<Editing>>,
    mut packs: ResMut<workshop::Tasks>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(Kept(kept)) = tasks.take_done() else { return };
    match kept {
        Ok(true) if !sitting.exports => _ = notices.write(Notice::Passing(wording(notices::PICTURE_TAKEN, &[]))),
        Ok(_) => {}
        Err(text) => _ = notices.write(trouble(text)),
    }
    match sitting.exports.then(|| editing.to_pack()) {
        None => {}
        Some(Err(fault)) => _ = notices.write(trouble(wording(notices::HAS_A_FAULT, &[("fault", &fault.split()[0])]))),
        Some(Ok(pack)) => {
            notices.write(workshop::hand_over(&pack, &stores));
            let is_aimless = !editing.level.with_linked().any(can_be_won);
            let advice = if is_aimless { notices::CANNOT_BE_WON } else { notices::SEND_THE_PACK };
            notices.write(Notice::Passing(wording(advice, &[])));
            editing.follow_tutorial(Some(Milestone::Exported));
            packs.add(&stores, pack, None);
        }
    }
}
