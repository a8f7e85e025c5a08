fn main() {
    let folder = std::env::var("DEP_IGRA_INCLUDE").expect("Igra's build script names the header's folder");
    let header = std::fs::read_to_string(format!("{folder}/igra.h")).unwrap();
    assert!(header.contains("igra_abi_version"));
}
