# A build of apex's graph: `apex build --config kg/build.yaml`. Every value but `download` is the default.
# Paths are relative to this file. Options on the command line override it. docs/building.md explains the stages.

# Sources
esco: [] #                  ESCO's zips, their folder, or its SKOS export
# wikidata: latest-all.json.gz
graphs: {} #                more graphs by name, as in {onet: [occupations.txt, titles.txt]}
download: true #            fetch ESCO and Wikidata where no file is given for them
# contact: you@example.org  # Wikidata's services ask for yours; without it, the build takes the starter's items
languages: [en] #           whose names to keep; labels come from the first
# droppedClasses: [Q13442814]  # replaces the Wikidata classes whose instances are left out

# Another domain than jobs
# domain: other             # makes `exact` the default mode
# model: Xenova/all-MiniLM-L6-v2  # a stock encoder from the hub, or ./a/folder; implies `domain: other`

services:
  # escoUrl: https://example.org/esco.zip  # a mirror, or another release
  sparqlUrl: https://query.wikidata.org/sparql
  apiUrl: https://www.wikidata.org/w/api.php
  maxRequests: 2000 #       queries, API calls and retries together
  maxFanIn: 300 #           how many of the items that point at one item are followed
  requestsPerMinute: 180
  cacheMaxAgeHours: 72 #    a build within this time reuses the replies
  retryWaitMs: 5000
  timeoutMs: 90000

align:
  enabled: true
  # pairs: [[onet, esco]]   # defaults to every two graphs
  mappings: [] #            SSSOM files whose rows override the predictions
  method: linker #          or jaccard, the baseline
  predictions: 4 #          ranked matches for each concept
  keepAbove: 0.5 #          the confidence from which the first is kept as sameAs
  shortlist: 45000 #        the most Wikidata items to encode as candidates

prune:
  enabled: true
  targetSize: 60000 #       the most Wikidata items to keep
  seedIdFiles: [] #         files whose lines start with a Q-id to keep
  seedDocuments: [] #       text, HTML or JSONL files, or folders, whose entities are seeds
  watchIdFiles: [] #        items that the report measures recall on
  seeds:
    alignmentRanks: 2 #     how many of each concept's predictions are seeds
    known: true #           the items that the model was trained on
    leastMentions: 1 #      how often the seed documents must name an item
    heldOutShare: 0.1 #     known items that are added last, to measure recall on
  enrich: #                 adds all children of the types that are richest in seeds
    enabled: true
    types: 25
    leastChildren: 100
    mostChildren: 10000
    leastSeedShare: 0.3
  pageRank: #               adds the cluster around the seeds
    enabled: true
    alpha: 0.5
    share: 0.05 #           of the room that is left
    # rhoPerSeed: 0.1       # a fixed rho times the number of seeds, in place of `share`
  resemble: #               fills the rest with items that are worded like the domain
    enabled: true
    shortlist: 2 #          items to encode for each place left
    vectorWeight: 1
  communities:
    enabled: true
    resolution: 3 #         higher gives smaller communities
    leastSize: 10
    exclude: [] #           communities to drop, each by a member's id or label

# `apex serve --config` reads the same file. Its settings, the rebuild schedule among them, go under `serve`.
# docs/operations.md lists them.
