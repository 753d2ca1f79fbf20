//! Interpreters and compilers: where they really are, and which folders they need to read.
//!
//! Version managers put a script in front of the real tool, which is slow and reads the user's home. So each tool is
//! asked once where it lives, and is launched from there.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// The parts of an installation that running it needs. Its other folders, such as `~/.local/share`, may be private.
const PARTS: [&str; 8] = ["bin", "lib", "lib64", "libexec", "include", "conf", "jre", "pyvenv.cfg"];
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

const WHERE_IS_PYTHON: &str = "import site, sys; print(sys.executable); print(site.getuserbase())";

/// The interpreter, and the base of the packages that the user installed for it.
static PYTHON: LazyLock<Option<[PathBuf; 2]>> = LazyLock::new(|| {
    ["python3", "python"].into_iter().find_map(|name| ask(name, &["-I", "-c", WHERE_IS_PYTHON])?.try_into().ok())
});
static NODE: LazyLock<Option<PathBuf>> = LazyLock::new(|| ask("node", &["-p", "process.execPath"])?.pop());
static RUSTC: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| which::which(ask("rustc", &["--print", "sysroot"])?.pop()?.join("bin/rustc")).ok());

fn ask(tool: &str, arguments: &[&str]) -> Option<Vec<PathBuf>> {
    let output = Command::new(tool).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).collect())
}

/// The tool that a bare word names.
pub(crate) fn find(name: &str) -> Option<PathBuf> {
    match name {
        "python3" => PYTHON.as_ref().map(|[python, _]| python.clone()),
        "python" => find("python3"),
        "node" => NODE.clone(),
        "rustc" => RUSTC.clone(),
        _ => which::which(name).ok().and_then(|path| std::path::absolute(path).ok()),
    }
}

/// Whether `program` sits in an installation, such as a virtual environment, that it cannot be copied out of.
pub(crate) fn is_installed(program: &Path) -> bool {
    root_of(program, "shims").is_some() || root_of(program, "bin").is_some_and(|root| root.join("lib").is_dir())
}

pub(crate) fn is_python_installation(program: &Path) -> bool {
    let is_python = program.file_name().is_some_and(|name| name.to_string_lossy().starts_with("python"));
    is_python && is_installed(program)
}

fn root_of<'a>(program: &'a Path, folder: &str) -> Option<&'a Path> {
    program.parent().filter(|parent| parent.ends_with(folder))?.parent()
}

/// The tools that a program may use, as folders to read and as an environment.
#[derive(Default)]
pub(crate) struct Toolchain {
    pub(crate) readable: Vec<PathBuf>,
    path: Vec<PathBuf>,
    python_user_base: Option<PathBuf>,
}

impl Toolchain {
    pub(crate) fn add(&mut self, tool: &Path) {
        let real = tool.canonicalize().unwrap_or_else(|_| tool.into());
        for tool in [tool, &real] {
            self.readable.extend(root_of(tool, "shims").map(Path::to_owned));
            self.readable.extend(root_of(tool, "bin").into_iter().flat_map(|root| PARTS.map(|part| root.join(part))));
        }
        self.readable.push(real);
        self.path
            .extend(tool.parent().filter(|folder| !SYSTEM_PATH.map(Path::new).contains(folder)).map(Path::to_owned));
    }

    /// Lets a script or a build call these tools by name.
    pub(crate) fn add_named(&mut self, names: &[&str]) {
        names.iter().filter_map(|name| find(name)).for_each(|tool| self.add(&tool));
        if let Some([_, user_base]) = names.contains(&"python3").then(|| PYTHON.as_ref()).flatten() {
            self.readable.push(user_base.join("lib"));
            self.python_user_base = Some(user_base.clone());
        }
    }

    pub(crate) fn environment(&self) -> Vec<(&'static str, OsString)> {
        let folders = self.path.iter().cloned().chain(SYSTEM_PATH.map(PathBuf::from));
        let mut environment = vec![("PATH", std::env::join_paths(folders).unwrap_or_default())];
        environment.extend(self.python_user_base.clone().map(|base| ("PYTHONUSERBASE", base.into())));
        let inherited = ["PYENV_VERSION", "SYSTEMROOT"];
        environment.extend(inherited.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        environment
    }
}
