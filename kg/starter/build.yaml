# The recipe of the starter graph. It is small enough to keep whole.
esco: esco
wikidata: wikidata.json
prune:
  enabled: false
