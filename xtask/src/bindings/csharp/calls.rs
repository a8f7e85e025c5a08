//! The handles, the constants and the calls.
//!
//! Each export is imported with the plain types that Burst and IL2CPP can pass. An inline wrapper of the same name
//! takes Igra's own C# types, so that the compiler checks every view and class against the header.

use super::indented;
use super::names::{local_name, type_of};
use crate::header::{Function, Header, Length, Struct};

/// With its prefix, since on Windows `igra.dll` would be the assembly `Igra.dll`.
const LIBRARY: &str = "libigra";
const STATICALLY_LINKED: &str = "!UNITY_EDITOR && (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL)";

/// Single values that a call reads as well as writes, or writes only in part.
const IN_AND_OUT: &[&str] = &["random", "options"];

pub fn write(header: &Header) -> String {
    let mut handles = String::new();
    for handle in header.structs.iter().filter(|found| found.is_handle()) {
        handles += &format!("internal struct {} {{ public ulong bits; }}\n", handle.name);
    }
    let mut members = String::new();
    for constant in &header.constants {
        let kind = if i32::try_from(constant.value).is_ok() { "int" } else { "uint" };
        members += &format!("public const {kind} {} = {};\n", constant.name, constant.value);
    }
    let mut imports = format!(
        "#if {STATICALLY_LINKED}\nprivate const string Library = \"__Internal\";\n\
         #else\nprivate const string Library = \"{LIBRARY}\";\n#endif\n"
    );
    for function in &header.functions {
        let call = Call::new(header, function);
        members += &call.wrapper(function);
        imports += &call.import(function);
    }
    members += &format!("\nprivate static class Imports\n{{\n{}}}\n", indented(&imports));
    format!("{handles}\ninternal static unsafe class NativeMethods\n{{\n{}}}\n", indented(&members))
}

#[derive(Default)]
struct Call {
    imported: Vec<String>,
    wrapped: Vec<String>,
    arguments: Vec<String>,
    /// The type and name of each `out` parameter.
    outputs: Vec<(String, String)>,
}

impl Call {
    fn new(header: &Header, function: &Function) -> Self {
        let mut call = Self::default();
        for (index, parameter) in function.parameters.iter().enumerate() {
            let is_handle = header.find_struct(&parameter.base_type).is_some_and(Struct::is_handle);
            let kind =
                if is_handle { parameter.base_type.clone() } else { type_of(&parameter.base_type, &parameter.name) };
            let name = local_name(&parameter.name);
            call.imported.push(format!("{} {name}", if parameter.is_pointer { "void*" } else { &kind }));
            let is_written = parameter.is_pointer && !parameter.is_const && kind != "void";
            if is_written && matches!(function.length(index), Length::Elements("1")) && !IN_AND_OUT.contains(&&*name) {
                call.wrapped.push(format!("out {kind} {name}"));
                call.arguments.push(format!("&{name}Value"));
                call.outputs.push((kind, name));
            } else {
                call.wrapped.push(format!("{kind}{} {name}", if parameter.is_pointer { "*" } else { "" }));
                // Views cannot throw, and a negative capacity must not pass as a huge one.
                let is_capacity = parameter.name.ends_with("capacity");
                call.arguments.push(if is_capacity { format!("{name} < 0 ? 0 : {name}") } else { name });
            }
        }
        call
    }

    fn import(&self, function: &Function) -> String {
        let returns = if function.returns == "IgraStatus" { "int".to_owned() } else { type_of(&function.returns, "") };
        format!(
            "\n[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n\
             public static extern {returns} {}({});\n",
            function.name,
            self.imported.join(", ")
        )
    }

    /// Outputs go through locals, which need no pinning and are zero after a failure.
    fn wrapper(&self, function: &Function) -> String {
        let (name, returns) = (&function.name, type_of(&function.returns, ""));
        let head = format!(
            "\n[MethodImpl(MethodImplOptions.AggressiveInlining)]\npublic static {returns} {name}({})",
            self.wrapped.join(", ")
        );
        let call = format!("({returns})Imports.{name}({})", self.arguments.join(", "));
        if self.outputs.is_empty() {
            return format!("{head} =>\n    {call};\n");
        }
        let (mut before, mut after) = (String::new(), String::new());
        for (kind, name) in &self.outputs {
            before += &format!("{kind} {name}Value = default;\n");
            after += &format!("{name} = {name}Value;\n");
        }
        format!(
            "{head}\n{{\n{}}}\n",
            indented(&format!("{before}{returns} returned = {call};\n{after}return returned;"))
        )
    }
}
