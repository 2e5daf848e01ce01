/** One small, invented graph in both of ESCO's formats. */
export const E = "http://data.europa.eu/esco";

export const CONCEPT_TABLES = {
  "occupations_en.csv": `conceptType,conceptUri,iscoGroup,preferredLabel,altLabels,hiddenLabels,status,inScheme,description
Occupation,${E}/occupation/o1,110,kite pilot,"kite flyer
 kite\u00a0pilot ",kiter,released,${E}/concept-scheme/occupations,Flies kites.
Occupation,${E}/occupation/o1,110,kite pilot,,,released,,Flies kites.
Occupation,${E}/occupation/o2,0110,stunt kite pilot,,,released,,
Occupation,${E}/occupation/o3,0110,balloon boy,,,obsolete,,
`,
  "ISCOGroups_en.csv": `conceptType,conceptUri,code,preferredLabel\nISCOGroup,${E}/isco/C0110,110,Flyers\n`,
  "skills_en.csv": `conceptType,conceptUri,skillType,reuseLevel,preferredLabel,inScheme
KnowledgeSkillCompetence,${E}/skill/s1,skill/competence,cross-sector,launch/land kites,"${E}/concept-scheme/skills,
${E}/concept-scheme/green"
KnowledgeSkillCompetence,${E}/skill/s2,knowledge,,wind,
KnowledgeSkillCompetence,${E}/skill/s3,,,tie knots,
`,
  "skillGroups_en.csv": `conceptType,conceptUri,preferredLabel\nSkillGroup,${E}/skill/g1,air skills\n`,
  "digitalSkillsCollection_en.csv": `conceptUri,preferredLabel\n${E}/skill/s2,wind\n`,
  "dictionary_en.csv": "filename,data header\n",
};

export const RELATION_TABLES = {
  "broaderRelationsOccPillar.csv": `conceptUri,broaderUri
${E}/occupation/o1,${E}/isco/C0110
${E}/occupation/o2,${E}/occupation/o1
`,
  "broaderRelationsSkillPillar.csv": `conceptUri,broaderUri\n${E}/skill/s1,${E}/skill/g1\n${E}/skill/s1,${E}/skill/s1\n`,
  "occupationSkillRelations.csv": `occupationUri,occupationLabel,relationType,skillType,skillUri,skillLabel
${E}/occupation/o1,kite pilot,essential,,${E}/skill/s1,
${E}/occupation/o1,kite pilot,optional,,${E}/skill/gone,
`,
  "skillSkillRelations.csv": `originalSkillUri,relationType,relatedSkillUri\n${E}/skill/s1,optional,${E}/skill/s2\n`,
};

export const GERMAN_TABLES = {
  "occupations_de.csv": `conceptUri,iscoGroup,preferredLabel,description
${E}/occupation/o1,9999,Drachenpilot/Drachenpilotin,Lässt Drachen steigen.
`,
};

export const TURTLE = `@base <${E}/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix esco: <${E}/model#> .
@prefix dct: <http://purl.org/dc/terms/> .
<node-literal/1> a esco:NodeLiteral ; esco:language "de" ; esco:nodeLiteral "Lässt Drachen steigen." .
<node-literal/3> esco:nodeLiteral "Flies American kites." ; esco:language "en-us" .
<label/1> a xl:Label ; xl:literalForm "kite flyer"@en .
<occupation/o2> a skos:Concept, esco:Occupation ; skos:prefLabel "stunt kite pilot"@en ; skos:broader <occupation/o1> .
<occupation/o1> a skos:Concept, esco:Occupation ;
  skos:prefLabel "kite pilot"@en, "Drachenpilot/Drachenpilotin"@de, "cerf-voliste"@fr ;
  xl:altLabel <label/1>, <label/2> ; skos:hiddenLabel "kiter"@en ; skos:notation "2000.1" ;
  dct:description <node-literal/1>, <node-literal/3>, <node-literal/2> ;
  skos:broaderTransitive <isco/C0> ;
  esco:relatedEssentialSkill <skill/s1> ; esco:relatedOptionalSkill <skill/gone> .
<occupation/o3> a esco:Occupation ; skos:prefLabel "balloon boy"@en ; <http://purl.org/iso25964/skos-thes#status> "obsolete" .
<node-literal/2> esco:nodeLiteral "Flies kites." ; esco:language "en" .
<label/2> xl:literalForm "pilota di aquiloni"@it .
<isco/C0110> a skos:Concept ; skos:prefLabel "Flyers"@en ; skos:narrower <occupation/o1> .
<skill/g1> a skos:Concept ; skos:prefLabel "air skills"@en ; skos:inScheme <concept-scheme/skills-hierarchy> .
<skill/s1> a esco:Skill ; skos:prefLabel "launch/land kites"@en ; skos:broader <skill/g1>, <skill/s1> ;
  esco:skillType <skill-type/skill> ; esco:skillReuseLevel <skill-reuse-level/cross-sector> ;
  skos:inScheme <concept-scheme/skills>, <concept-scheme/green> ; esco:isEssentialSkillFor <occupation/o1> .
<skill/s2> a esco:Skill ; skos:prefLabel "wind"@en ; esco:skillType <skill-type/knowledge> ;
  skos:inScheme <concept-scheme/6c930acd-c104-4ece-acf7-f44fd7333036> ; esco:isOptionalSkillFor <skill/s1> .
<skill/s3> a esco:Skill ; skos:prefLabel "tie knots"@en .
<label-role/male> a skos:Concept ; skos:prefLabel "male"@en .
`;
