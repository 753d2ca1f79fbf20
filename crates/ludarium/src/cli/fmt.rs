use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ludarium_lab::{Error, Result, has_extension, read_text, write_bytes};

use crate::console::say;

/// With `check` no file is changed, and one that would be is a failure.
pub fn fmt(files: &[PathBuf], check: bool) -> Result<ExitCode> {
    let mut has_failed = false;
    for file in files {
        let name = file.display();
        if !has_extension(file, "army") {
            return Err(Error::Usage(format!("`fmt` lays out .army files, and {name} is not one")));
        }
        let text = read_text(file, 1).map_err(|why| Error::Usage(format!("{name}: {why}")))?;
        match ludarium_army::format(&name.to_string(), &text) {
            Ok(tidy) if tidy == text => continue,
            Ok(tidy) if !check => {
                replace(file, &tidy)?;
                say(format!("Laid out {name}"))?;
                continue;
            }
            Ok(_) => say(format!("{name} is not laid out"))?,
            Err(mistakes) => say(format!("{mistakes}\n\n{name} is left as it was."))?,
        }
        has_failed = true;
    }
    Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// A link stays a link.
fn replace(file: &Path, text: &str) -> Result<()> {
    let file = file.canonicalize().map_err(Error::unwritten)?;
    write_bytes(&file, text)
}
