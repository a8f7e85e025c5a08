//! A function for each export. It takes counts and strides from its arrays, checks the other arrays against them,
//! returns what the export writes, and throws what the export refuses.

use super::{Type, camel_case, comment, function_name};
use crate::header::{Function, Header, Length, Parameter, Struct};

pub fn write(header: &Header) -> String {
    header.functions.iter().filter_map(|function| Wrapper::new(header, function)).map(Wrapper::write).collect()
}

struct Wrapper<'a> {
    header: &'a Header,
    function: &'a Function,
    /// Each parameter's name and type.
    parameters: Vec<(String, String)>,
    /// Statements that copy the inputs. Their lengths are known after these.
    inputs: Vec<String>,
    /// The integer arguments that the caller leaves out, and their values.
    derived: Vec<(&'a str, String)>,
    outputs: Vec<String>,
    /// Each result's name, type and expression.
    results: Vec<(String, String, String)>,
    /// The result of unknown size, which is fetched again if its buffer was too small.
    list: Option<&'a Parameter>,
}

impl<'a> Wrapper<'a> {
    /// There is none for an export that takes callbacks, or whose arrays follow a tree's dimensions.
    fn new(header: &'a Header, function: &'a Function) -> Option<Self> {
        let mut wrapper = Self {
            header,
            function,
            parameters: Vec::new(),
            inputs: Vec::new(),
            derived: Vec::new(),
            outputs: Vec::new(),
            results: Vec::new(),
            list: list_of(function),
        };
        for (index, parameter) in function.parameters.iter().enumerate().filter(|(_, found)| found.is_pointer) {
            wrapper.add_pointer(parameter, function.length(index))?;
        }
        Some(wrapper)
    }

    fn add_pointer(&mut self, pointer: &'a Parameter, length: Length<'a>) -> Option<()> {
        let layout = self.header.find_struct(&pointer.base_type);
        if layout.is_some_and(Struct::holds_pointers) {
            return None;
        }
        let is_options = layout.is_some_and(Struct::is_options);
        let (name, kind) = (&pointer.name, Type::of(&pointer.base_type)?);
        match length {
            Length::Elements(elements) if elements.contains("dimensions") => return None,
            Length::Strided { count, stride, each } => {
                // Points of any dimension fit a Vec3.
                let kind = if each == "1" { kind } else { Type::of("IgraVec3")? };
                self.add_array(pointer, &kind, count);
                self.derive(stride, format!("{}.size", kind.layout));
            }
            Length::Elements("1") if pointer.is_const => {
                let absent = if is_options || self.may_be_null(name) { " | null" } else { "" };
                self.parameters.push((name.clone(), format!("Init<{}>{absent}", kind.name)));
                self.inputs.push(format!("const ${name} = call.value({}, {});", kind.layout, local(name)));
            }
            Length::Elements("1") if name == "random" => {
                self.parameters.push((name.clone(), format!("NativeArray<{}>", kind.name)));
                self.inputs.push(format!("const ${name} = call.items({}, {name}).atLeast(1, '{name}');", kind.layout));
            }
            Length::Elements(elements) if pointer.is_const || self.is_changed_in_place(name) => {
                self.add_array(pointer, &kind, elements);
            }
            Length::Elements(_) if self.list.is_some() && name == "needed" => {}
            Length::Elements(elements) => {
                if is_options {
                    self.derive("size", format!("{}.size", kind.layout));
                }
                self.add_result(pointer, &kind, elements);
            }
        }
        Some(())
    }

    /// An array of the caller's. One that the export writes to must already lie in the module's memory.
    fn add_array(&mut self, pointer: &Parameter, kind: &Type, elements: &'a str) {
        let name = &pointer.name;
        let holder = if pointer.is_const { "Items" } else { "NativeArray" };
        let may_be_null = self.may_be_null(name);
        self.parameters
            .push((name.clone(), format!("{holder}<{}>{}", kind.name, if may_be_null { " | null" } else { "" })));
        self.inputs.push(format!("const ${name} = call.items({}, {});", kind.layout, local(name)));
        let is_argument = self.function.parameters.iter().any(|parameter| parameter.name == elements);
        if !(is_argument && self.derive(elements, format!("${name}.length"))) {
            let condition = if may_be_null { format!("if ({}) ", local(name)) } else { String::new() };
            self.outputs.push(format!("{condition}${name}.atLeast({elements}, '{name}');"));
        }
    }

    fn add_result(&mut self, pointer: &Parameter, kind: &Type, elements: &str) {
        let name = &pointer.name;
        if self.list.is_none_or(|list| list.name != *name) {
            self.outputs.push(format!("const ${name} = call.output({}, {elements});", kind.layout));
        }
        let (kind, read) = match (elements, kind.layout) {
            ("1", _) => (kind.name.to_owned(), "get(0)"),
            (_, "u8") => ("Uint8Array<ArrayBuffer>".to_owned(), "toBytes()"),
            _ => (format!("{}[]", kind.name), "toArray()"),
        };
        self.results.push((camel_case(name), kind, format!("${name}.{read}")));
    }

    /// Returns false if the argument has a value already.
    fn derive(&mut self, argument: &'a str, value: String) -> bool {
        let is_new = self.derived.iter().all(|(name, _)| *name != argument);
        self.derived.extend(is_new.then_some((argument, value)));
        is_new
    }

    fn may_be_null(&self, name: &str) -> bool {
        self.function
            .doc
            .split(". ")
            .any(|sentence| sentence.contains("NULL") && sentence.contains(&format!("`{name}`")))
    }

    fn is_changed_in_place(&self, name: &str) -> bool {
        CHANGED_IN_PLACE.iter().any(|(part, array)| self.function.name.contains(part) && *array == name)
    }

    fn signature(&self) -> String {
        let is_left_out = |name: &str| {
            self.derived.iter().any(|(derived, _)| *derived == name) || (self.list.is_some() && name == "capacity")
        };
        let declared = self.function.parameters.iter().filter_map(|parameter| {
            let kind = match parameter.is_pointer {
                true => &self.parameters.iter().find(|(name, _)| *name == parameter.name)?.1,
                false if is_left_out(&parameter.name) => return None,
                false => Type::of(&parameter.base_type)?.name,
            };
            Some(format!("{}: {kind}", local(&parameter.name)))
        });
        declared.collect::<Vec<_>>().join(", ")
    }

    fn write(self) -> String {
        let Function { name, doc, parameters, returns } = self.function;
        let arguments = parameters.iter().map(|parameter| match parameter.is_pointer {
            true => format!("${}.address", parameter.name),
            false => local(&parameter.name),
        });
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        let (mut returned, mut result) = match &self.results[..] {
            [] => ("void".to_owned(), None),
            [(_, kind, value)] => (kind.clone(), Some(value.clone())),
            many => {
                let kinds: Vec<_> = many.iter().map(|(name, kind, _)| format!("{name}: {kind}")).collect();
                let values: Vec<_> = many.iter().map(|(name, _, value)| format!("{name}: {value}")).collect();
                (format!("{{ {} }}", kinds.join("; ")), Some(format!("{{ {} }}", values.join(", "))))
            }
        };
        let mut body = self.inputs.clone();
        body.extend(self.derived.iter().map(|(name, value)| format!("const {name} = {value};")));
        body.extend(self.outputs.iter().cloned());
        match (self.list.and_then(|list| Some((&list.name, Type::of(&list.base_type)?))), Type::of(returns)) {
            (Some((list, kind)), _) => body.push(format!(
                "const ${list} = call.list('{name}', {}, (${list}, capacity, $needed) => [{arguments}]);",
                kind.layout
            )),
            (None, Some(kind)) if returns != "IgraStatus" => {
                returned = kind.name.to_owned();
                result = Some(format!("call.invoke('{name}', [{arguments}]) as {returned}"));
            }
            _ => body.push(format!("call.check('{name}', [{arguments}]);")),
        }
        body.extend(result.map(|result| format!("return {result};")));
        format!(
            "\n{}\nexport function {}({}): {returned} {{\n    return withCall((call) => {{\n        {}\n    }});\n}}\n",
            comment(doc),
            function_name(name),
            self.signature(),
            body.join("\n        ")
        )
    }
}

/// Arrays without a stride that an export reads as well as writes: a part of its name, and the array.
const CHANGED_IN_PLACE: &[(&str, &str)] =
    &[("_choose", "targets"), ("transform_advance", "positions"), ("transform_advance", "rotations"), ("", "impacts")];

/// The one buffer that `capacity` and `needed` describe.
fn list_of(function: &Function) -> Option<&Parameter> {
    let [.., buffer, capacity, needed] = &function.parameters[..] else { return None };
    let has_capacity = |index: &usize| {
        function.parameters[*index].is_pointer && matches!(function.length(*index), Length::Elements("capacity"))
    };
    let is_alone = (0..function.parameters.len()).filter(has_capacity).count() == 1;
    (is_alone && buffer.is_pointer && capacity.name == "capacity" && needed.name == "needed").then_some(buffer)
}

/// Arguments keep the header's names, in which lengths are written, unless JavaScript reserves them.
fn local(name: &str) -> String {
    let is_taken = ["function", "in", "new", "default", "call", "array", "handle", "struct"].contains(&name);
    if is_taken { format!("{name}_") } else { name.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapper(name: &str) -> String {
        let header = Header::read().unwrap();
        let function = header.functions.iter().find(|function| function.name == name).unwrap();
        Wrapper::new(&header, function).unwrap().write()
    }

    #[test]
    fn a_batch_takes_its_count_from_an_array_and_returns_its_list() {
        let text = wrapper("igra_grid_find_paths");
        let signature = "gridFindPaths(grid: Grid, requests: Items<PathRequest>, options: Init<PathOptions> | null): \
            { paths: Path[]; cells: Cell[] }";
        assert!(text.contains(signature) && text.contains("const count = $requests.length;"), "{text}");
    }

    #[test]
    fn every_further_array_is_checked_against_the_count() {
        assert!(wrapper("igra_grid_set_cells").contains("$terrain.atLeast(count, 'terrain');"));
        assert!(wrapper("igra_mesh_create").contains("$indices.atLeast(3 * triangle_count, 'indices');"));
        assert!(wrapper("igra_world_move").contains("if (rotations) $rotations.atLeast(count, 'rotations');"));
    }
}
