// A portal, with a cube that circles through it, and bloom.

import { load } from "spritz-fx";
import { SpritzObject } from "spritz-fx/three";
import {
  BoxGeometry,
  Color,
  Mesh,
  MeshNormalMaterial,
  PerspectiveCamera,
  Scene,
  Timer,
  Vector2,
  WebGLRenderer,
} from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";

const [renderer, scene, camera] = [
  new WebGLRenderer(),
  new Scene(),
  new PerspectiveCamera(45, 4 / 3),
];
renderer.setSize(640, 480);
document.body.append(renderer.domElement);
scene.background = new Color("#101018");
camera.position.set(2.5, 1, 6);
camera.lookAt(0, 0, 0);

const [cube, effects] = [new Mesh(new BoxGeometry(), new MeshNormalMaterial()), new SpritzObject()];
// A hundred of the effect's pixels take one unit of the scene.
effects.scale.setScalar(0.01);
effects.play(await load("portal"));
scene.add(cube, effects);

const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new UnrealBloomPass(new Vector2(640, 480), 0.25, 0.3, 0.9));
composer.addPass(new OutputPass());

const timer = new Timer();
renderer.setAnimationLoop((millis) => {
  effects.advance(Math.max(timer.update(millis).getDelta(), 0));
  cube.position.set(1.5 - 1.5 * Math.cos(millis / 1000), 0, 1.5 * Math.sin(millis / 1000));
  composer.render();
});
