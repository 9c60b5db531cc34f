// An egg that hatches in a modal. The effect shakes the page's own egg, shows its pet, and says when that is out.

import { useEffect, useRef, useState } from "react";
import { Spritz } from "spritz-fx/react";

import { EGG, PET } from "./goods.js";

export function Hatch({ onClose }: { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isOut, setOut] = useState(false);
  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} onClose={onClose} aria-label="Your egg">
      <div className="nest">
        <Spritz
          src="fx/egg-hatch.toml"
          parameters={{ pet: PET.picture, pet_name: PET.name }}
          onCue={(cue) => cue.name === "crack" && setOut(true)}
          onError={() => setOut(true)}
        >
          <img src={EGG.picture} alt="" width={150} height={190} />
        </Spritz>
      </div>
      <button onClick={() => dialog.current?.close()}>
        {isOut ? `Take ${PET.name} home` : "Skip"}
      </button>
    </dialog>
  );
}
