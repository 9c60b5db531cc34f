// A click sends coins to the counter.

import * as Phaser from "phaser";
import { load } from "spritz-fx";
import { SpritzLayer, withWebGL2 } from "spritz-fx/phaser";

const coins = await load("coins");

class Level extends Phaser.Scene {
  create(): void {
    let balance = 0;
    const counter = this.add.text(560, 48, "0", { font: "bold 32px sans-serif" }).setOrigin(0.5);
    this.add.text(320, 440, "Click anywhere", { font: "18px sans-serif" }).setOrigin(0.5);
    const effects = new SpritzLayer(this);

    this.input.on("pointerdown", ({ worldX, worldY }: Phaser.Input.Pointer) => {
      const run = effects.play(coins, { x: worldX, y: worldY, target: counter });
      run.addEventListener("arrive", ({ count }) => {
        counter.text = document.title = String((balance += count));
      });
    });
  }
}

new Phaser.Game(withWebGL2({ width: 640, height: 480, backgroundColor: "#101018", scene: Level }));
