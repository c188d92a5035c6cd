version: 1
preset: none
reads: [find]
writes: [search_nodes]
deletes: [drop]
