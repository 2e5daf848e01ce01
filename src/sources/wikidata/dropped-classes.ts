/**
 * Classes whose instances no text about work names, and which make up much of Wikidata. People, places, taxa,
 * chemicals and organisations are not here: other domains need them, and pruning removes them where they do not.
 */
export const DROPPED_CLASSES: readonly string[] = [
  // Publications
  "Q13442814", // scholarly article
  "Q18918145", // academic journal article
  "Q7318358", // review article
  "Q23927052", // conference paper
  "Q580922", // preprint
  "Q1348305", // erratum
  "Q871232", // editorial
  "Q2782326", // case report
  "Q1266946", // thesis
  "Q187685", // doctoral thesis
  "Q1907875", // master's thesis
  "Q5707594", // news article
  "Q13433827", // encyclopedia article
  "Q19389637", // biographical article
  "Q30612", // clinical trial
  "Q253623", // patent
  // Wikimedia's own pages
  "Q4167836", // category
  "Q15647814", // administration category
  "Q59542487", // set category
  "Q20010800", // user language category
  "Q4167410", // disambiguation page
  "Q22808320", // human name disambiguation page
  "Q13406463", // list article
  "Q11266439", // template
  "Q11753321", // navigational template
  "Q19887878", // infobox template
  "Q15184295", // module
  "Q4663903", // portal
  "Q14204246", // project page
  "Q17633526", // Wikinews article
  // Catalogues of the sky
  "Q523", // star
  "Q1457376", // eclipsing binary star
  "Q318", // galaxy
  "Q83373", // quasar
  "Q3863", // asteroid
  "Q1931185", // astronomical radio source
  "Q2154519", // astrophysical X-ray source
  "Q67206691", // infrared source
];
