//! Photos are PNG files in one folder. A favourite is one that lies in the folder `favourites` within it.

use std::{
    fs,
    io::{self, Cursor},
    path::{Path, PathBuf},
};

use image::{DynamicImage, ImageFormat};

use super::{files_in, number_of, write_whole};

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
        let mut photos = [files_in(&self.0)?, files_in(&self.favourites())?].concat();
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
        let marked = fs::read_to_string(self.bookmark()).ok().map(PathBuf::from);
        let next = self.list()?.iter().chain(&marked).filter_map(|photo| number(photo)).max().unwrap_or(0) + 1;
        Ok(format!("photo-{next:04}.png"))
    }

    pub fn add(&self, picture: &DynamicImage) -> io::Result<PathBuf> {
        let name = self.next_name()?;
        let (path, mut png) = (vacant(self.0.join(&name))?, Cursor::new(Vec::new()));
        picture.to_rgb8().write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
        write_whole(&self.bookmark(), name.as_bytes())?;
        write_whole(&path, png.get_ref()).map(|()| path)
    }

    /// Makes a photo a favourite, or no longer one.
    pub fn favour(&self, photo: &Path) -> io::Result<()> {
        let folder = if self.is_favourite(photo) { self.0.clone() } else { self.favourites() };
        fs::create_dir_all(&folder)?;
        fs::rename(photo, vacant(folder.join(photo.file_name().unwrap_or_default()))?)
    }
}

fn number(photo: &Path) -> Option<u64> {
    number_of(photo, "photo-", ".png")
}

fn vacant(path: PathBuf) -> io::Result<PathBuf> {
    if path.exists() { Err(io::ErrorKind::AlreadyExists.into()) } else { Ok(path) }
}
