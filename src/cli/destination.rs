//! One place that a result goes to: a stream, or a file that is written whole or not at all.

use same_file::Handle;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

/// More links in a row than any system follows.
const MAX_LINKS: usize = 64;

pub(crate) enum Destination {
    Standard,
    /// Standard error, a pipe, a device or an inherited descriptor. It is added to, never replaced.
    Stream(Box<dyn Write + Send>),
    /// A nameless file, so that a killed run leaves nothing behind, and the path that it is for.
    Draft(File, PathBuf),
}

impl Destination {
    /// Fails now if writing would fail later.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        if path == "-" || is_stream(path, Handle::stdout()) {
            return Ok(Self::Standard);
        } else if is_stream(path, Handle::stderr()) {
            return Ok(Self::Stream(Box::new(io::stderr())));
        }
        let (target, append) = (target(path)?, || OpenOptions::new().append(true).open(path));
        match path.metadata() {
            Ok(old) if !old.is_file() || is_descriptor(&target) => {
                return Ok(Self::Stream(Box::new(append()?)));
            }
            // A rename would go ahead, and so would the superuser.
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::other("the file is read-only"));
            }
            Ok(_) => drop(append()?),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(ErrorKind::IsADirectory.into());
            }
            Err(_) => {}
        }
        let draft = tempfile::tempfile_in(folder(&target))?;
        Ok(Self::Draft(draft, target))
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Standard => io::stdout().write(bytes),
            Self::Stream(stream) => stream.write(bytes),
            Self::Draft(draft, _) => draft.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Standard => io::stdout().flush(),
            Self::Stream(stream) => stream.flush(),
            Self::Draft(..) => Ok(()),
        }
    }
}

/// Whether `path` is a plain file, and the one behind a standard stream.
pub(crate) fn is_stream(path: &Path, stream: io::Result<Handle>) -> bool {
    path.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|f| f == stream))
}

fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|p| !p.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// The full path that `path` leads to, whether or not a file is there. So a link stays a link.
fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = folder(&path).canonicalize()?;
        path = folder.join(path.file_name().ok_or(ErrorKind::IsADirectory)?);
        match path.read_link() {
            Ok(next) if !is_descriptor(&path) => path = folder.join(next),
            _ => break,
        }
    }
    Ok(path)
}

/// Puts a draft in place by one rename, once it is safely on the disk.
pub(crate) fn publish(draft: &mut File, path: &Path) -> io::Result<()> {
    let mut copy = tempfile::Builder::new().make_in(folder(path), |p| File::create_new(p))?;
    if let Ok(old) = path.metadata() {
        copy.as_file().set_permissions(old.permissions())?;
    }
    draft.rewind()?;
    io::copy(draft, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    copy.persist(path)?;
    Ok(())
}
