import { expect, it } from "vitest";
import { splitGenderPair } from "../../src/sources/gender-pairs.js";

it.each<[string, string, boolean, string[]]>([
  ["Koch/Köchin", "de", false, ["Koch", "Köchin"]],
  ["monk/nun", "en", true, ["monk", "nun"]],
  ["head waiter/head waitress", "en", false, ["head waiter", "head waitress"]],
  ["Lehrer/in für Kunst", "de", false, ["Lehrer für Kunst", "Lehrerin für Kunst"]],
  ["Biologe/-in", "de", false, ["Biologe", "Biologin"]],
  ["técnico/a de redes", "es", true, ["técnico de redes", "técnica de redes"]],
  ["vendeur/vendeuse en ligne", "fr", true, ["vendeur en ligne", "vendeuse en ligne"]],
  ["dentista equino/equina", "es", false, ["dentista equino", "dentista equina"]],
  ["homme de quai/femme de quai", "fr", false, ["homme de quai", "femme de quai"]],
  ["Ein-/Verkäufer/Ein-/Verkäuferin", "de", true, ["Ein-/Verkäufer", "Ein-/Verkäuferin"]],
  ["/vendedora de ropa", "es", false, ["vendedora de ropa"]],
  ["Import-/Exportmanager", "de", true, []],
  ["UX/UI designer", "en", true, []],
  ["CAD/CAM", "en", false, []],
  ["verkoper hifi/audio/video", "nl", false, []],
  ["Lehrkraft für Kunst/Musik Grundschule", "de", true, []],
])("%s in %s", (name, language, isPreferred, forms) => {
  expect(splitGenderPair(name, language, isPreferred)).toEqual(forms);
});
