//! The exported script, run in Luau against a stand-in for Roblox and for Spray.

use mlua::{Lua, Table, Value};

use super::*;

/// Records each call as `emitter.Method(argument)`. `step` plays a frame.
const STAND_IN: &str = r#"
calls = {}
local Spray = {}
function Spray.New(emitter)
    table.insert(calls, `New({emitter.Name})`)
    local spray = {}
    for _, method in { "UseRandom", "RandomSeed", "Pause", "Emit", "SetTime" } do
        spray[method] = function(self, argument)
            assert(self == spray and type(argument) ~= "string")
            table.insert(calls, `{emitter.Name}.{method}({if argument == nil then "" else argument})`)
        end
    end
    return spray
end
local services = {
    ReplicatedStorage = { WaitForChild = function(_, name) return name end },
    RunService = { RenderStepped = { Connect = function(_, listener) step = listener end } },
}
game = { GetService = function(_, name) return services[name] end }
function require(module) return assert(module == "Spray" and Spray) end
for _, it in descendants do
    function it:IsA(class) return self.ClassName == class end
    function it:GetAttribute(name) return self.attributes[name] end
end
script = { Parent = { GetDescendants = function() return descendants end } }
"#;

/// The script's source, and its calls through two frames.
fn run(effect: &Effect) -> (String, Vec<String>) {
    let folder = TempDir::new().unwrap();
    let (files, _) = export(effect, folder.path(), &folder.path().join("a.rbxmx"), false);
    let tree = rbx_xml::from_reader_default(fs::read(&files[0]).unwrap().as_slice()).unwrap();

    let (lua, mut sources) = (Lua::new(), Vec::new());
    let table = |instance: &rbx_dom_weak::Instance| -> Table {
        let value = |value: &Variant| match value {
            Variant::Float64(number) => Value::Number(*number),
            Variant::BinaryString(text) => {
                Value::String(lua.create_string(text.as_ref() as &[u8]).unwrap())
            }
            _ => Value::Nil,
        };
        let attributes = match instance.properties.get(&"Attributes".into()) {
            Some(Variant::Attributes(it)) => {
                it.iter().map(|it| (it.0.clone(), value(it.1))).collect()
            }
            _ => Vec::new(),
        };
        if let Some(Variant::String(source)) = instance.properties.get(&"Source".into()) {
            assert_eq!(instance.class, "LocalScript");
            sources.push(source.clone());
        }
        let table = lua
            .create_table_from([
                ("Name", instance.name.as_str()),
                ("ClassName", instance.class.as_str()),
            ])
            .unwrap();
        table.set("attributes", lua.create_table_from(attributes).unwrap()).unwrap();
        table
    };
    let descendants: Vec<_> = tree.descendants().map(table).collect();
    let [source] = <[String; 1]>::try_from(sources).unwrap();
    lua.globals().set("descendants", descendants).unwrap();
    for code in [STAND_IN, &source, "step(0.25) step(0.5)"] {
        lua.load(code).exec().unwrap();
    }
    (source, lua.globals().get("calls").unwrap())
}

#[test]
fn the_script_fixes_each_seed_and_fires_each_burst_in_order() {
    let (_, calls) = run(&effect(
        "seed = 4294967295\n\
         [[emitter]]\nname = 'a'\nseed = 8\nrate = 5\n\
         [[emitter]]\nname = 'off'\nenabled = false\n\
         [[emitter]]\nname = 'b'\nseed = 0\n\
         bursts = [{ time = 1.5, count = 12 }, { count = 0 }, { time = 0.1, count = 3, times = 2, every = 0.2 }]",
    ));
    let expected = "New(a) a.UseRandom(false) a.RandomSeed(7) a.Pause() a.Emit(0) a.SetTime(0) \
        New(b) b.UseRandom(false) b.RandomSeed(4294967295) b.Pause() b.Emit(0) \
        b.SetTime(1.5) b.Emit(12) b.SetTime(0.1) b.Emit(3) b.SetTime(0.3) b.Emit(3) b.SetTime(0) \
        a.SetTime(0.25) b.SetTime(0.25) a.SetTime(0.75) b.SetTime(0.75)";
    assert_eq!(calls.join(" "), expected);
}

#[test]
fn a_name_stays_a_name() {
    let mut effect = effect("[[emitter]]\nrate = 1");
    let (plain_source, _) = run(&effect);
    let name = "\"]]> </string> ]] error('run') --";
    (effect.name, effect.emitters[0].name) = (name.to_owned(), format!(" {name}\0"));
    let (source, calls) = run(&effect);
    assert_eq!((source, &calls[0]), (plain_source, &format!("New({name})")));
}
