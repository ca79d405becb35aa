//! Photos are PNG files in one folder. A favourite is one that lies in the folder `favourites` within it.

use std::{
    io::{self, Cursor},
    path::{Path, PathBuf},
};

use image::{DynamicImage, ImageFormat};
use level::limits::TEXT_BYTES;

use super::number_of;
use crate::platform::files;

#[derive(Clone)]
pub struct Photos(pub PathBuf);

impl Photos {
    fn favourites(&self) -> PathBuf {
        self.0.join("favourites")
    }

    pub fn is_favourite(&self, photo: &Path) -> bool {
        photo.starts_with(self.favourites())
    }

    /// Newest first.
    pub fn list(&self) -> io::Result<Vec<PathBuf>> {
        let mut photos = [files::list(&self.0)?, files::list(&self.favourites())?].concat();
        photos.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")));
        photos.sort_by_cached_key(|path| std::cmp::Reverse((number(path), path.file_name().map(ToOwned::to_owned))));
        Ok(photos)
    }

    /// It holds the newest photo's name.
    fn bookmark(&self) -> PathBuf {
        self.0.join(".newest")
    }

    /// The file name that the next photo will get. That of a deleted one is not used again, since a field guide may hold it.
    pub fn next_name(&self) -> io::Result<String> {
        let marked = files::read_text(&self.bookmark(), TEXT_BYTES).ok().map(|name| PathBuf::from(name.text()));
        let next = self.list()?.iter().chain(&marked).filter_map(|photo| number(photo)).max().unwrap_or(0) + 1;
        Ok(format!("photo-{next:04}.png"))
    }

    pub fn add(&self, picture: &DynamicImage) -> io::Result<PathBuf> {
        let name = self.next_name()?;
        let (path, mut png) = (vacant(self.0.join(&name))?, Cursor::new(Vec::new()));
        picture.to_rgb8().write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
        files::write(&self.bookmark(), name.as_bytes())?;
        files::write(&path, png.get_ref()).map(|()| path)
    }

    /// Makes a photo a favourite, or no longer one.
    pub fn favour(&self, photo: &Path) -> io::Result<()> {
        let folder = if self.is_favourite(photo) { self.0.clone() } else { self.favourites() };
        files::rename(photo, &vacant(folder.join(photo.file_name().unwrap_or_default()))?)
    }
}

fn number(photo: &Path) -> Option<u64> {
    number_of(photo, "photo-", ".png")
}

fn vacant(path: PathBuf) -> io::Result<PathBuf> {
    if files::exists(&path) { Err(io::ErrorKind::AlreadyExists.into()) } else { Ok(path) }
}
