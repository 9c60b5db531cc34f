import Spritz from "shared/Effects/Spritz";
import coins from "shared/Effects/coins";
import hatch from "shared/Effects/egg-hatch";
import reward from "shared/Effects/reward";

const button = new Instance("TextButton");
Spritz.play(reward, button);
Spritz.play(coins, button, { target: new Vector2(0, -200) }).Arrived.Connect((count) => print(count + 1));

const run = Spritz.play(hatch, button, { parameters: { pet: 1234, pet_name: "Rex" }, widgets: { egg: button } });
run.Cue.Connect((name) => print(name === "crack"));
run.Set("pet_name", "Tom");
