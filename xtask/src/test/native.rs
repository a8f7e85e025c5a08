//! Compiles a C99, C++11 or (with igra.hpp) C++17 program against the built library, with warnings as errors, and runs it.

use crate::library::Library;
use crate::project::{relative, shell, stem, step};
use anyhow::{Context, Result};
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

pub struct Compiler {
    shell: Shell,
    host: String,
    /// Holds a copy of the library, so that Windows finds it beside the programs.
    folder: PathBuf,
    /// For generated headers. Among the programs, `limits` would hide the standard header of that name.
    pub headers: PathBuf,
    import_library: PathBuf,
}

impl Compiler {
    pub fn new(library: &Library) -> Result<Self> {
        let shell = shell()?;
        let host = cmd!(shell, "rustc --print host-tuple").read()?;
        let folder = shell.create_dir(library.folder.join("programs"))?;
        library.copy_for_c(&folder)?;
        let headers = shell.create_dir(folder.join("include"))?;
        Ok(Self { shell, host, folder, headers, import_library: library.import_library() })
    }

    pub fn run(&self, source: &Path, arguments: &[&str]) -> Result<()> {
        step(format_args!("Testing {}", relative(source).display()));
        let is_cpp = source.extension().is_some_and(|extension| extension == "cpp");
        let mut build = cc::Build::new();
        build.host(&self.host).target(&self.host).opt_level(1).debug(false).cargo_metadata(false).cpp(is_cpp);
        build.include("include").include("tests/c").include(&self.headers);
        // GCC and Clang do the linting. MSVC also warns of what C defines well, such as a 1 that initialises a float.
        let is_linted = !self.host.ends_with("msvc");
        build.warnings(is_linted).warnings_into_errors(is_linted);
        let tool = build.try_get_compiler().context("no C compiler")?;

        let (folder, program) = (&self.folder, self.folder.join(stem(source)).with_extension(EXE_EXTENSION));
        let compile = self.shell.cmd(tool.path()).envs(tool.get_envs()).args(tool.args()).arg(source);
        let compile = if tool.is_like_msvc() {
            let outputs =
                [format!("/Fe{}", program.display()), format!("/Fo{}", program.with_extension("obj").display())];
            let language: &[&str] = if is_cpp { &["/std:c++17", "/EHsc"] } else { &["/std:c11"] };
            compile.args(language).arg("/utf-8").args(outputs).arg(&self.import_library)
        } else {
            let standard: &[&str] = match is_cpp {
                true if self.shell.read_file(source)?.contains("<igra.hpp>") => &["-std=c++17", "-fno-exceptions"],
                true => &["-std=c++11"],
                false => &["-std=c99"],
            };
            let search = [format!("-L{}", folder.display()), format!("-Wl,-rpath,{}", folder.display())];
            compile
                .args(standard)
                .args(["-pedantic", "-pthread", "-o"])
                .arg(&program)
                .args(search)
                .args(["-ligra", "-lm"])
        };
        compile.quiet().run()?;
        // Cargo puts its own build folders on the search path, and they may hold another build of the library.
        let run = self.shell.cmd(program).args(arguments).env_remove("LD_LIBRARY_PATH");
        Ok(run.quiet().run()?)
    }
}
